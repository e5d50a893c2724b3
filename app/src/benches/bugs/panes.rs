//! The panes of each stage: what it makes, beside what it was given.

use super::lights::{Hover, Lights, Sheet};
use super::listing::Look;
use super::verdict::tone_of;
use crate::benches::BenchProps;
use crate::draw::{Bar, bars};
use crate::frame::{Pane, Prose, Switch, Tone, badge};
use std::rc::Rc;
use stepcheck_protocol::bugs::{Bugs, Caption, Pipeline, Property, Report, Request, Stage, Step};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

/// How many properties are listed, worst first.
const LISTED_PROPERTIES: usize = 200;

/// One step of one run.
pub struct Scene<'a> {
    pub words: &'a Words,
    pub props: &'a BenchProps<Bugs>,
    /// The request that the results are for, which the user may have edited since.
    pub request: &'a Request,
    pub report: &'a Report,
    pub pipeline: &'a Pipeline,
    pub step: &'a Step,
    /// Whether the step is the last of its stage.
    pub is_last: bool,
    pub lights: Rc<Lights>,
    pub on_hover: Callback<Option<Hover>>,
    /// The parts of long lists that have come into view.
    pub seen: &'a [String],
    pub on_seen: Callback<String>,
}

/// The properties with their indices, worst first, as many as are listed.
pub fn ranked(report: &Report) -> Vec<(u32, &Property)> {
    let mut properties: Vec<(u32, &Property)> = (0..).zip(&report.properties).collect();
    properties.sort_by_cached_key(|&(index, property)| {
        (property.status, report.findings.iter().position(|finding| finding.property == index))
    });
    properties.truncate(LISTED_PROPERTIES);
    properties
}

pub fn name_of(words: &Words, property: &Property, source: &str) -> String {
    say!(
        words,
        "bugs-property",
        kind = words.say(&format!("bugs-kind-{}", property.kind)),
        line = property.span.line(source)
    )
}

impl Scene<'_> {
    pub fn pane(&self, id: &str, body: Html) -> Pane {
        Pane::new(self.words.say(&format!("bugs-pane-{id}")), body)
    }

    pub fn panes(&self) -> Vec<Vec<Pane>> {
        let (words, focus) = (self.words, self.props.request.focus);
        let sheet = |sheet: Sheet, look| self.pane(sheet.into(), self.listing(sheet, look));
        let simplify = super::options::simplify(words, self.props, self.pipeline.is_folded);
        let slice = html! { <Switch label={words.say("bugs-slice")} value={focus.slice} on_change={self.props.edit(|request, on| request.focus.slice = on)} /> };
        let sliced =
            || self.pane("sliced", self.listing(Sheet::Renamed, Look::Sliced)).tools(slice.clone());
        let clauses = || self.pane("clauses", self.clauses());
        let (before, after) = match self.step.stage {
            Stage::Simplify => (
                sheet(Sheet::Simplified, Look::Plain).main(),
                vec![self.pane("properties", self.properties()).spoiler()],
            ),
            Stage::Unwind => {
                (sheet(Sheet::Simplified, Look::Plain), vec![sheet(Sheet::Unwound, Look::Growing)])
            }
            Stage::Rename => (
                sheet(Sheet::Unwound, Look::Plain),
                vec![sheet(Sheet::Renamed, Look::Growing).tools(simplify)],
            ),
            Stage::Slice => (
                sheet(Sheet::Renamed, Look::Plain),
                [sliced()].into_iter().chain(self.saving()).collect(),
            ),
            Stage::Formula => (sliced(), vec![sheet(Sheet::Formula, Look::Plain).tools(simplify)]),
            Stage::Cnf => (
                self.pane("costs", self.listing(Sheet::Formula, Look::Costs)),
                vec![clauses().tools(simplify)],
            ),
            Stage::Solve => {
                let solved = matches!(self.step.caption, Caption::Satisfiable { .. });
                let before = if solved {
                    self.pane("solution", self.listing(Sheet::Formula, Look::Values))
                } else {
                    clauses()
                };
                (before, vec![self.pane("search", self.search()).tools(self.outcome())])
            }
            Stage::Counterexample => return self.ending(),
        };
        vec![vec![before], after]
    }

    fn saving(&self) -> Option<Pane> {
        let (before, after) =
            (self.pipeline.cnf.unsliced_clause_count?, self.pipeline.cnf.clause_count);
        let bar = |id: &str, count: u64| Bar {
            label: self.words.say(id),
            value: count as f64,
            text: grouped(count),
        };
        Some(
            self.pane(
                "saving",
                bars(&[bar("bugs-unsliced", before), bar("bugs-with-slicing", after)]),
            )
            .height(0.0),
        )
    }

    pub fn properties(&self) -> Html {
        let (words, report, source) = (self.words, self.report, &self.request.program.source);
        let row = |(index, property): (u32, &Property)| {
            let exceptional = report
                .findings
                .iter()
                .any(|finding| finding.property == index && finding.exception.is_some());
            let status = if exceptional {
                badge(Tone::Warn, words.say("bugs-status-exception"))
            } else {
                badge(tone_of(property.status), words.fact(&property.status))
            };
            let start = property.span.start;
            html! {
                <li>
                    <button type="button" aria-pressed={(self.pipeline.property == Some(index)).to_string()}
                        onclick={self.props.edit(move |request, _| request.focus.property = Some(index))}
                        onmouseenter={self.on_hover.reform(move |_| Some(Hover::Source(start)))}>
                        <span>{ name_of(words, property, source) }</span>{ status }
                        <code>{ property.span.text(source).lines().next().unwrap_or_default() }</code>
                    </button>
                </li>
            }
        };
        let notes =
            report.remarks.iter().map(|remark| (remark.span, words.fact(&remark.fact), "warn"));
        let notes = notes.chain(
            report.notices.iter().map(|notice| (notice.span, words.fact(&notice.fact), "unknown")),
        );
        let note =
            |(span, text, tone): (Option<stepcheck_protocol::Span>, String, &'static str)| {
                let text = span.map_or(text.clone(), |span| {
                    say!(words, "bugs-note", line = span.line(source), note = text)
                });
                html! { <p class={classes!("note", tone)}><Prose {text} /></p> }
            };
        let unlisted = report.properties.len().saturating_sub(LISTED_PROPERTIES);
        html! {
            <div class="stack bugs-properties" onmouseleave={self.on_hover.reform(|_| None)}>
                { for notes.take(LISTED_PROPERTIES).map(note) }
                <ul>{ for ranked(report).into_iter().map(row) }</ul>
                if unlisted > 0 { <p class="soft">{ say!(words, "bugs-more-properties", count = grouped(unlisted)) }</p> }
            </div>
        }
    }
}
