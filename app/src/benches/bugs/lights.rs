//! What is lit in each listing and in the source. A line lights what it came from and what it became.

use crate::frame::Highlight;
use std::collections::BTreeSet;
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Caption, Fate, Line, Pipeline, Report, Stage, Step};

/// The four listings, each of whose lines has its parent in the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Sheet {
    Simplified,
    Unwound,
    Renamed,
    Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hover {
    /// A byte of the source, which stands for its line.
    Source(u32),
    Line(Sheet, u32),
    /// The clauses of a line of the formula.
    Clauses(u32),
}

/// Some lines of each sheet.
type Lit = [BTreeSet<u32>; 4];

#[derive(PartialEq)]
pub struct Lights {
    current: Lit,
    hovered: Lit,
    pub hover: Option<Hover>,
    pub in_source: Vec<Highlight>,
}

impl Sheet {
    pub fn lines(self, pipeline: &Pipeline) -> &[Line] {
        sheets(pipeline)[self as usize]
    }
}

fn sheets(pipeline: &Pipeline) -> [&[Line]; 4] {
    [&pipeline.simplified, &pipeline.unwound, &pipeline.renamed, &pipeline.formula]
}

fn matching(lines: &[Line], test: impl Fn(&Line) -> bool) -> BTreeSet<u32> {
    (0..).zip(lines).filter(|(_, line)| test(line)).map(|(index, _)| index).collect()
}

/// These lines of one sheet, with their ancestors and descendants.
fn family(pipeline: &Pipeline, sheet: Sheet, lines: BTreeSet<u32>) -> Lit {
    let (sheets, mut lit, own) = (sheets(pipeline), Lit::default(), sheet as usize);
    lit[own] = lines;
    for level in (0..own).rev() {
        lit[level] = lit[level + 1]
            .iter()
            .filter_map(|&line| sheets[level + 1].get(line as usize)?.parent)
            .collect();
    }
    for level in own + 1..sheets.len() {
        lit[level] = matching(sheets[level], |line| {
            line.parent.is_some_and(|parent| lit[level - 1].contains(&parent))
        });
    }
    lit
}

fn source_line(source: &str, byte: u32) -> Option<Span> {
    let (before, after) = source.split_at_checked(byte as usize)?;
    Some(Span::new(
        before.rfind('\n').map_or(0, |end| end + 1),
        before.len() + after.find('\n').unwrap_or(after.len()),
    ))
}

impl Lights {
    pub fn new(
        pipeline: &Pipeline,
        report: &Report,
        step: &Step,
        hover: Option<Hover>,
        source: &str,
    ) -> Self {
        let spans = |sheet: Sheet, lit: &Lit| -> BTreeSet<Span> {
            lit[sheet as usize]
                .iter()
                .filter_map(|&line| sheet.lines(pipeline).get(line as usize)?.span)
                .collect()
        };
        let mut in_source = Vec::new();
        let mut show = |spans: BTreeSet<Span>, class| {
            in_source.extend(spans.into_iter().map(|span| Highlight { span, class }))
        };
        let sheet = match step.stage {
            Stage::Simplify => Some(Sheet::Simplified),
            Stage::Unwind => Some(Sheet::Unwound),
            Stage::Rename | Stage::Slice => Some(Sheet::Renamed),
            Stage::Formula | Stage::Cnf => Some(Sheet::Formula),
            Stage::Solve | Stage::Counterexample => None,
        };
        let current = sheet
            .map(|sheet| family(pipeline, sheet, step.lines.clone().collect()))
            .unwrap_or_default();
        sheet.into_iter().for_each(|sheet| show(spans(sheet, &current), "current"));
        let property = pipeline
            .property
            .and_then(|index| report.properties.get(index as usize))
            .map(|property| property.span);
        match step.caption {
            Caption::Sliced { .. } => {
                let with_fate = |sliced| {
                    pipeline
                        .renamed
                        .iter()
                        .filter(move |line| (line.fate == Fate::Sliced) == sliced)
                        .filter_map(|line| line.span)
                };
                let kept: BTreeSet<Span> = with_fate(false).collect();
                show(
                    with_fate(true)
                        .filter(|span| !kept.iter().any(|kept| kept.overlaps(*span)))
                        .collect(),
                    "struck",
                );
                show(property.into_iter().collect(), "current");
            }
            Caption::Replayed { .. } | Caption::Guided { .. } => {
                show(property.into_iter().collect(), "current");
                show(property.into_iter().collect(), "bad");
            }
            Caption::Base { .. } | Caption::StepHolds { .. } | Caption::StepFails => {
                show(
                    report
                        .induction
                        .iter()
                        .flat_map(|induction| &induction.loops)
                        .map(|proof| proof.span)
                        .collect(),
                    "current",
                );
            }
            _ => {}
        }
        let mut light = |sheet, line| {
            let lit = family(pipeline, sheet, [line].into());
            show(spans(sheet, &lit), "hover");
            lit
        };
        let hovered = match hover {
            Some(Hover::Line(sheet, line)) => light(sheet, line),
            Some(Hover::Clauses(line)) => light(Sheet::Formula, line),
            Some(Hover::Source(byte)) => {
                let line = source_line(source, byte).unwrap_or_default();
                show([line].into(), "hover");
                sheets(pipeline).map(|lines| {
                    matching(lines, |own| {
                        own.span.is_some_and(|span| line.range().contains(&(span.start as usize)))
                    })
                })
            }
            None => Lit::default(),
        };
        Self { current, hovered, hover, in_source }
    }

    /// The first line of the step's, and the first that is hovered.
    pub fn first(&self, sheet: Sheet) -> [Option<u32>; 2] {
        [&self.current, &self.hovered].map(|lit| lit[sheet as usize].first().copied())
    }

    pub fn class(&self, sheet: Sheet, line: u32) -> yew::Classes {
        let has = |lit: &Lit| lit[sheet as usize].contains(&line);
        yew::classes!(
            has(&self.current).then_some("current"),
            has(&self.hovered).then_some("hover")
        )
    }
}
