//! The steps of the timeline: which lines each is about, and what there is to say of them.

use super::Recorder;
use crate::task::Task;
use std::ops::Range;
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::*;
use stepcheck_solver::Term;

/// How many lines with cases, get a step of their own.
const SAMPLES: usize = 2;

struct Steps<'a> {
    pipeline: &'a Pipeline,
    report: &'a Report,
    /// Where each line of the source starts.
    line_starts: Vec<u32>,
    steps: Vec<Step>,
}

pub fn list(
    task: &Task,
    report: &Report,
    focus: Focus,
    pipeline: &Pipeline,
    recorder: &Recorder,
) -> Vec<Step> {
    let line_starts = [0]
        .into_iter()
        .chain(task.request.program.source.match_indices('\n').map(|(at, _)| at as u32 + 1))
        .collect();
    let mut steps = Steps { pipeline, report, line_starts, steps: Vec::new() };
    steps.simplify(recorder);
    steps.unwind();
    steps.rename(recorder);
    steps.slice(focus);
    steps.formula(recorder);
    steps.solve();
    steps.conclude();
    steps.steps
}

fn one(index: usize) -> Range<u32> {
    index as u32..index as u32 + 1
}

/// The runs of neighbours that `together` accepts.
fn runs<T>(items: &[T], together: impl FnMut(&T, &T) -> bool) -> impl Iterator<Item = Range<u32>> {
    items.chunk_by(together).scan(0, |end, run| {
        *end += run.len() as u32;
        Some(*end - run.len() as u32..*end)
    })
}

impl Steps<'_> {
    fn add(&mut self, stage: Stage, caption: Caption, lines: Range<u32>) {
        self.steps.push(Step { stage, caption, lines });
    }

    fn line(&self, span: Option<Span>) -> u32 {
        self.line_starts.partition_point(|&start| start <= span.unwrap_or_default().start) as u32
    }

    fn simplify(&mut self, recorder: &Recorder) {
        let (listing, mut found) = (&recorder.simplified, Vec::new());
        for lines in runs(&listing.statements, |first, second| first.is_some() && first == second) {
            let line = self.line(listing.statements[lines.start as usize]);
            let checks = listing.added_checks.iter().filter(|check| lines.contains(check)).count();
            if lines.len() - checks > 1 {
                found.push((Caption::Split { line, count: lines.len() as u32 }, lines));
            } else if checks > 0 {
                found.push((Caption::CheckAdded { line }, lines));
            }
        }
        for &(last, span) in &listing.back_jumps {
            let inside = |line: &Line| line.span.is_none_or(|own| span.contains(own));
            let before = listing.lines[..last as usize]
                .iter()
                .rposition(|line| !inside(line) || line.text.ends_with('{'));
            found.push((
                Caption::LoopToGoto { line: self.line(Some(span)) },
                before.map_or(0, |before| before as u32 + 1)..last + 1,
            ));
        }
        found.sort_by_key(|(_, lines)| (lines.start, std::cmp::Reverse(lines.end)));
        self.add(Stage::Simplify, Caption::Simplified, 0..0);
        found.into_iter().for_each(|(caption, lines)| self.add(Stage::Simplify, caption, lines));
    }

    fn unwind(&mut self) {
        let lines = &self.pipeline.unwound;
        let (bound, checked) = (self.pipeline.bound, self.report.bound);
        let is_mark =
            |line: &Line| matches!(line.kind, LineKind::Round | LineKind::Call | LineKind::Cut);
        // A round starts at the test that lets it in.
        let start = |mark: usize| {
            mark - usize::from(
                mark > 0
                    && lines[mark - 1].kind == LineKind::Guard
                    && lines[mark - 1].span == lines[mark].span,
            )
        };
        let marks: Vec<usize> = (0..lines.len()).filter(|&index| is_mark(&lines[index])).collect();
        for (position, &mark) in marks.iter().enumerate() {
            let (Line { kind, text, depth, span, .. }, next) =
                (&lines[mark], marks.get(position + 1).map_or(lines.len(), |&next| start(next)));
            let inner = depth + u16::from(*kind == LineKind::Call);
            let end = (mark + 1..next)
                .find(|&index| lines[index].depth < inner || *kind == LineKind::Cut)
                .unwrap_or(next);
            let line = self.line(*span);
            let caption = match kind {
                LineKind::Round => Caption::Round { line, round: text.parse().unwrap_or(0) },
                LineKind::Call => Caption::Inline {
                    line,
                    name: text.split('(').next().unwrap_or_default().into(),
                },
                _ if bound < checked => Caption::CutShort { bound, checked },
                _ => Caption::Cut { line, bound },
            };
            self.add(Stage::Unwind, caption, start(mark) as u32..end.max(mark + 1) as u32);
        }
        if marks.is_empty() {
            self.add(Stage::Unwind, Caption::NothingToUnwind, 0..0);
        }
    }

    fn rename(&mut self, recorder: &Recorder) {
        let rows = &recorder.rows;
        let groups = runs(rows, |first, second| {
            first.line.kind == second.line.kind
                && (first.line.kind == LineKind::Merge
                    || first.line.parent.is_some() && first.line.parent == second.line.parent)
        });
        for lines in groups {
            let row = &rows[lines.start as usize];
            // A check that was folded to true appears with the next step.
            if row.defines.is_none()
                && row.terms == [Term::FALSE]
                && (lines.end as usize) < rows.len()
            {
                continue;
            }
            let (line, name) = (
                self.line(row.line.span),
                row.defines.as_ref().map(|(name, ..)| name.clone()).unwrap_or_default(),
            );
            let caption = match row.line.kind {
                LineKind::Input | LineKind::Statement if row.is_unset_index => {
                    Caption::UnsetIndex { name }
                }
                LineKind::Input => Caption::Input { name },
                LineKind::Guard => Caption::Guard { name },
                LineKind::Merge => Caption::Merge { count: lines.len() as u32 },
                LineKind::Assumption => Caption::Assumption { line },
                LineKind::Cut => Caption::CutAssumption,
                LineKind::Assertion => Caption::Assertion { line },
                _ if row.has_cases => Caption::Store { line },
                _ => Caption::Version { name },
            };
            self.add(Stage::Rename, caption, lines);
        }
        if rows.is_empty() {
            self.add(Stage::Rename, Caption::NothingToRename, 0..0);
        }
    }

    fn slice(&mut self, focus: Focus) {
        let rows = &self.pipeline.renamed;
        let struck = rows.iter().filter(|row| row.fate == Fate::Sliced).count() as u32;
        let caption = if focus.slice {
            Caption::Sliced { struck, total: rows.len() as u32 }
        } else {
            Caption::NotSliced
        };
        self.add(Stage::Slice, caption, 0..0);
    }

    fn formula(&mut self, recorder: &Recorder) {
        let Pipeline { formula, cnf, .. } = self.pipeline;
        let constraints = formula.iter().take_while(|line| line.kind != LineKind::Goal).count();
        let count =
            formula[..constraints].iter().filter(|line| line.kind != LineKind::Input).count()
                as u32;
        self.add(Stage::Formula, Caption::Constraints { count }, 0..constraints as u32);
        let has_cases = |line: &Line| {
            let row = line.parent.map(|row| &recorder.rows[row as usize]);
            row.is_some_and(|row| {
                row.has_cases || line.text.contains(" ? ") && !row.line.text.contains(" ? ")
            })
        };
        let mut cases: Vec<usize> =
            (0..constraints).filter(|&index| has_cases(&formula[index])).collect();
        cases.dedup_by_key(|&mut index| formula[index].span);
        for &index in cases.iter().take(SAMPLES) {
            self.add(
                Stage::Formula,
                Caption::Cases { line: self.line(formula[index].span) },
                one(index),
            );
        }
        self.add(Stage::Formula, Caption::Goal, constraints as u32..formula.len() as u32);
        let bits = cnf.clauses.iter().flatten().flatten().filter(|literal| literal.index.is_some());
        if let Some((line, name)) =
            bits.filter_map(|literal| Some((literal.line?, &literal.name))).min()
        {
            self.add(Stage::Cnf, Caption::Bits { name: name.clone() }, one(line as usize));
        }
        let costliest = (0..formula.len()).rev().max_by_key(|&index| cnf.costs[index]).unwrap_or(0);
        let (line, most) = (self.line(formula[costliest].span), cnf.costs[costliest]);
        self.add(
            Stage::Cnf,
            Caption::Clauses {
                variables: cnf.variable_count,
                clauses: cnf.clause_count,
                line,
                most,
            },
            one(costliest),
        );
    }

    fn solve(&mut self) {
        let Solving { satisfiable, conflicts, ref learnt, ref stepped, .. } = self.pipeline.solving;
        for at in stepped.iter().flat_map(|stepped| stepped.search.stops()) {
            self.add(Stage::Solve, Caption::Searching { at: at as u32 }, 0..0);
        }
        let is_settled = stepped.as_ref().is_some_and(|stepped| stepped.search.has_answer());
        if !is_settled && !learnt.is_empty() {
            self.add(Stage::Solve, Caption::Learnt, one(0));
        }
        let caption = match satisfiable {
            Some(true) => Caption::Satisfiable { conflicts },
            Some(false) => Caption::Unsatisfiable { conflicts },
            None => Caption::Unsolved,
        };
        self.add(Stage::Solve, caption, 0..0);
    }

    fn conclude(&mut self) {
        let (report, property) = (self.report, self.pipeline.property);
        if let Some(finding) =
            report.findings.iter().find(|finding| Some(finding.property) == property)
        {
            let line = self.line(Some(report.properties[finding.property as usize].span));
            let caption = match finding.bound {
                Some(_) => Caption::Replayed { line },
                None => Caption::Guided { line },
            };
            self.add(Stage::Counterexample, caption, 0..0);
        } else if let Some(Induction { k, proved, open, .. }) = &report.induction {
            let holds = property.map_or(open.is_empty(), |property| proved.contains(&property));
            self.add(Stage::Counterexample, Caption::Base { k: *k }, 0..1);
            self.add(
                Stage::Counterexample,
                if holds { Caption::StepHolds { k: *k } } else { Caption::StepFails },
                1..2,
            );
        } else {
            self.add(Stage::Counterexample, Caption::NoCounterexample, 0..0);
        }
    }
}
