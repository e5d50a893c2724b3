//! A failing run: its input, the steps that bear on the failure, and its arrays as rows.

use super::lights::{Hover, Sheet};
use super::listing::Look;
use super::panes::Scene;
use crate::benches::run::Replay;
use crate::frame::Code;
use crate::frame::{Pane, Prose, TypedInput};
use std::rc::Rc;
use stepcheck_protocol::bugs::{ArrayRow, Assignment, Column, Deed, Finding, Request, TraceStep};
use stepcheck_protocol::{Span, run};
use stepcheck_words::say;
use yew::prelude::*;

impl Scene<'_> {
    pub fn counterexample(&self, finding: &Finding) -> Vec<Vec<Pane>> {
        let Request { program, checks, malloc_may_fail, .. } = self.request.clone();
        let witness = Some(finding.witness.clone());
        let replay =
            run::Request { program, checks, malloc_may_fail, witness, ..run::Request::default() };
        let trace = self.pane("trace", self.trace(finding));
        vec![
            vec![self.pane("solution", self.listing(Sheet::Formula, Look::Values))],
            vec![
                self.pane("inputs", self.inputs(finding)).height(0.0).kept(),
                trace.tools(html! { <Replay request={Rc::new(replay)} /> }).main(),
            ],
        ]
    }

    fn line(&self, span: Span, class: &'static str, text: Html, note: String) -> Html {
        let line = span.line(&self.request.program.source);
        html! {
            <li {class} onmouseenter={self.on_hover.reform(move |_| Some(Hover::Source(span.start)))}>
                <small>{ say!(self.words, "bugs-line", line = line) }</small><span class="bugs-text">{ text }</span>
                if !note.is_empty() { <small class="bugs-aside">{ note }</small> }
            </li>
        }
    }

    fn inputs(&self, finding: &Finding) -> Html {
        let stdin = &finding.witness.stdin;
        let input = |Assignment { span, name, value }: Assignment| {
            self.line(
                span,
                "",
                html! { <Code text={format!("{name} = {value}")} /> },
                String::new(),
            )
        };
        html! {
            <>
                if !stdin.is_empty() { <div class="padded bugs-stdin"><TypedInput bytes={stdin.clone()} /></div> }
                if stdin.is_empty() && finding.inputs.is_empty() { <p class="padded soft">{ self.words.say("bugs-no-input") }</p> }
                <ol class="lines bugs-lines bugs-inputs" onmouseleave={self.on_hover.reform(|_| None)}>{ for finding.input_rows().into_iter().map(input) }</ol>
            </>
        }
    }

    fn trace(&self, finding: &Finding) -> Html {
        let (words, trace, mut last_round) = (self.words, &finding.trace, None);
        let step = |&TraceStep { span, ref deed, round }: &TraceStep| {
            let is_new = std::mem::replace(&mut last_round, round) != round;
            let round =
                round.filter(|_| is_new).map(|round| say!(words, "bugs-in-round", round = round));
            let is_input = matches!(deed, Deed::Reads { .. }).then(|| words.say("bugs-is-input"));
            let note = is_input.into_iter().chain(round).collect::<Vec<_>>().join(" · ");
            match deed {
                Deed::Sets { name, value } | Deed::Reads { name, value } => {
                    self.line(span, "", html! { <Code text={format!("{name} = {value}")} /> }, note)
                }
                Deed::Gap => {
                    html! { <li class="bugs-said soft"><small /><span class="bugs-text">{ words.fact(deed) }</span></li> }
                }
                Deed::Rounds { .. } => {
                    self.line(span, "bugs-said soft", words.fact(deed).into(), note)
                }
                _ => {
                    self.line(span, "bugs-said", html! { <Prose text={words.fact(deed)} /> }, note)
                }
            }
        };
        let failure = self.report.properties.get(finding.property as usize).map(|property| {
            self.line(
                property.span,
                "bad",
                html! { <Prose text={words.fact(&finding.fault)} /> },
                String::new(),
            )
        });
        html! {
            <>
                if trace.is_sliced { <p class="bugs-heading">{ words.say("bugs-trace-left-out") }</p> }
                <ol class="lines bugs-lines bugs-sheet-trace" onmouseleave={self.on_hover.reform(|_| None)}>{ for trace.steps.iter().map(step) }</ol>
                <div class="bugs-failure current">
                    <ol class="lines bugs-lines bugs-sheet-trace" onmouseleave={self.on_hover.reform(|_| None)}>{ failure }</ol>
                    { for trace.arrays.iter().map(|row| self.array(row)) }
                </div>
            </>
        }
    }

    fn array(&self, row: &ArrayRow) -> Html {
        let cell = |class: &'static str, index: i64, value: String| {
            html! { <li class={classes!(class, (row.failing == Some(index)).then_some("bad"))}><span>{ value }</span><small>{ index }</small></li> }
        };
        let column = |column| match column {
            Column::Cell(index, value) => cell("", index, value.into()),
            Column::Outside(index) => cell("outside", index, self.words.say("bugs-outside")),
            Column::Gap => html! { <li class="gap">{ "…" }</li> },
        };
        html! { <div class="bugs-array"><code>{ &row.name }</code><ol>{ for row.columns().into_iter().map(column) }</ol></div> }
    }
}
