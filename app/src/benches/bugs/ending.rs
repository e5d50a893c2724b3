//! The last stage: the counterexample, or else the induction, or else where each property stands.

use super::lights::{Hover, Sheet};
use super::listing::Look;
use super::panes::Scene;
use crate::frame::Code;
use crate::frame::{Pane, Prose, Tone, badge};
use stepcheck_protocol::bugs::{Caption, Induction};
use stepcheck_words::{programs, say};
use yew::prelude::*;

impl Scene<'_> {
    pub fn ending(&self) -> Vec<Vec<Pane>> {
        let finding = self
            .report
            .findings
            .iter()
            .find(|finding| Some(finding.property) == self.pipeline.property);
        match (finding, &self.report.induction) {
            (Some(finding), _) => self.counterexample(finding),
            (None, Some(induction)) => self.induction(induction),
            (None, None) => vec![
                vec![self.pane("formula", self.listing(Sheet::Formula, Look::Plain))],
                vec![self.pane("properties", self.properties())],
            ],
        }
    }

    fn induction(&self, induction: &Induction) -> Vec<Vec<Pane>> {
        let (words, source, k) = (self.words, &self.request.program.source, induction.k);
        let holds = self
            .pipeline
            .property
            .map_or(induction.open.is_empty(), |property| induction.proved.contains(&property));
        let at_base = matches!(self.step.caption, Caption::Base { .. });
        let invariants = |with_changed: bool| {
            let loops = induction
                .loops
                .iter()
                .filter(move |proof| with_changed || !proof.invariants.is_empty());
            loops.map(move |proof| {
                let (start, changed) = (proof.span.start, proof.changed.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", "));
                let ids = if proof.is_recursion { ["bugs-recursion", "bugs-recursion-changes"] } else { ["bugs-loop", "bugs-loop-changes"] };
                let heading = say!(words, ids[usize::from(with_changed)], line = proof.span.line(source), changed = changed);
                let heading = programs::in_calls(words, heading, proof, source);
                html! {
                    <section class="bugs-invariants" onmouseenter={self.on_hover.reform(move |_| Some(Hover::Source(start)))} onmouseleave={self.on_hover.reform(|_| None)}>
                        <h4><Prose text={heading} /></h4>
                        for invariant in &proof.invariants { <p class="mono"><Code text={invariant.clone()} /></p> }
                    </section>
                }
            })
        };
        let rounds = |start: &str, assumed: u32, checked: u32| {
            let round =
                |class: &'static str, id: &str| html! { <li {class}>{ words.say(id) }</li> };
            html! {
                <ol class="bugs-rounds">
                    { round("info", start) }
                    { for (0..assumed).map(|_| round("unknown", "bugs-round-assumed")) }
                    { for (0..checked).map(|_| round(if start == "bugs-round-entry" || holds { "good" } else { "warn" }, "bugs-round-checked")) }
                </ol>
            }
        };
        let recurses = induction.loops.iter().any(|proof| proof.is_recursion);
        let about_recursion =
            |id: &str| html! { if recurses { <p><Prose text={words.say(id)} /></p> } };
        let mut facts = induction.loops.iter().flat_map(|each| &each.invariants);
        let speaks_of_unset = facts.any(|fact| fact.contains("unset("));
        let base = html! {
            <div class={classes!("stack", "padded", "bugs-case", at_base.then_some("current"))}>
                { rounds("bugs-round-entry", 0, k) }
                <p><Prose text={say!(words, "bugs-base", k = k)} /></p>
                { about_recursion("bugs-recursion-base") }
                { for invariants(false) }
                if speaks_of_unset { <p class="note"><Prose text={words.say("bugs-unset-explained")} /></p> }
            </div>
        };
        let step = html! {
            <div class={classes!("stack", "padded", "bugs-case", if at_base { "bugs-ahead" } else { "current" })}>
                { rounds("bugs-round-any", k, 1) }
                <p><Prose text={say!(words, "bugs-inductive-step", k = k)} /></p>
                { about_recursion("bugs-recursion-explained") }
                { for invariants(true) }
                if !holds { <p class="note warn"><Prose text={words.say("bugs-step-open")} /></p> }
            </div>
        };
        let outcome = if holds {
            badge(Tone::Good, words.say("bugs-status-holds"))
        } else {
            badge(Tone::Warn, words.say("bugs-not-proved"))
        };
        vec![
            vec![self.pane("base", base).kept()],
            vec![self.pane("step", step).tools(if at_base { Html::default() } else { outcome })],
        ]
    }
}
