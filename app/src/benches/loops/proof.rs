//! The last stage: what was proved under one integer model, and how.

use super::claim::OwnProof;
use super::record::{PROOF, Record};
use super::verdict::model_badge;
use crate::benches::BenchProps;
use crate::draw::{Chart, Series};
use crate::engine::Run;
use crate::frame::{Highlight, Pane, Prose, Segments, TypedInput};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{
    ClaimKind, Divergence, Evidence, LoopProof, Loops, Open, Proof, Verdict,
};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// A chart tells this many series apart.
const PARTS_PLOTTED: usize = 3;
/// A longer part goes by its number in the chart.
const LONGEST_KEY: usize = 26;

pub struct Shown<'a> {
    pub words: &'a Words,
    pub run: &'a Run<Loops>,
    pub record: &'a Record,
    pub ints: IntModel,
}

impl Shown<'_> {
    fn verdict(&self) -> Option<&Verdict> {
        self.record.verdict(self.ints)
    }

    pub fn caption(&self) -> String {
        say!(
            self.words,
            "loops-step-proof",
            ints = self.ints.to_string(),
            verdict = self.verdict().map_or("unknown", Verdict::word)
        )
    }

    pub fn highlights(&self) -> Vec<Highlight> {
        let lit = |class| move |span| Highlight { span, class };
        match self.verdict() {
            Some(Verdict::Diverges(run)) => vec![lit("bad")(run.span)],
            Some(Verdict::Terminates(proofs)) => {
                proofs.iter().map(|proof| proof.span).map(lit("good")).collect()
            }
            Some(Verdict::Unknown(open)) => open.span.map(lit("current")).into_iter().collect(),
            None => Vec::new(),
        }
    }

    pub fn panes(&self, props: &BenchProps<Loops>) -> Vec<Vec<Pane>> {
        let (words, ints) = (self.words, self.ints);
        let body = match self.verdict() {
            Some(Verdict::Diverges(run)) => self.divergence(run),
            Some(Verdict::Terminates(proofs)) if proofs.is_empty() => {
                self.sentences(&[Evidence::NoLoops])
            }
            Some(Verdict::Terminates(proofs)) => {
                proofs.iter().map(|proof| self.termination(proof)).collect()
            }
            Some(Verdict::Unknown(open)) => self.open(open),
            None => Html::default(),
        };
        let models = [IntModel::Ideal, IntModel::Machine]
            .map(|ints| (ints, words.say(&format!("loops-ints-{ints}"))));
        let choose = props.on_step(PROOF).reform(|ints| (ints == IntModel::Machine).into());
        let switch = html! { <Segments<IntModel> label={words.say("loops-ints")} options={models.to_vec()} value={ints} on_change={choose} /> };
        let body = html! { <div class="stack padded"><p>{ self.verdict().map(|verdict| model_badge(words, ints, verdict)) }</p>{ body }</div> };
        let mut columns = vec![vec![
            Pane::new(words.say("loops-stage-proof"), body).tools(switch).width(1.3).main(),
        ]];
        if let Some(graph) = &self.record.graph {
            let head = graph.loops[graph.focus as usize].head;
            let diverges = self.verdict().and_then(Verdict::divergence).is_some();
            let form = html! {
                <OwnProof run={self.run.clone()} {ints} focus={graph.focus} line={head.line(&self.run.request.program.source)}
                    suggested={if diverges { ClaimKind::RecurrentSet } else { ClaimKind::Ranking }} />
            };
            columns.push(vec![Pane::new(words.say("loops-own-proof"), form)]);
        }
        columns
    }

    fn sentences(&self, evidence: &[Evidence]) -> Html {
        evidence
            .iter()
            .map(|part| html! { <p><Prose text={self.words.fact(part)} /></p> })
            .collect()
    }

    fn divergence(&self, run: &Divergence) -> Html {
        let row = |(round, values): &(u32, Vec<String>)| {
            html! { <tr class={classes!((*round >= run.stem).then_some("bad"))}><td>{ round + 1 }</td>{ for values.iter().map(|value| html! { <td>{ value }</td> }) }</tr> }
        };
        let mut evidence = run.evidence();
        evidence.retain(|part| !matches!(part, Evidence::Input { .. }));
        html! {
            <>
                if let Some(cause) = &run.cause { <p class="note bad"><Prose text={self.words.fact(cause)} /></p> }
                <div class="loops-evidence">
                    if !run.rounds.names.is_empty() {
                        <table class="loops-rounds mono">
                            <thead><tr><th>{ self.words.say("loops-round") }</th>{ for run.rounds.names.iter().map(|name| html! { <th>{ name }</th> }) }</tr></thead>
                            <tbody>{ for run.rounds.rows.iter().map(row) }</tbody>
                        </table>
                    }
                    <div class="stack">
                        if !run.witness.stdin.is_empty() { <h4>{ self.words.say("input-title") }</h4><TypedInput bytes={run.witness.stdin.clone()} /> }
                        { self.sentences(&evidence) }
                    </div>
                </div>
            </>
        }
    }

    fn termination(&self, each: &LoopProof) -> Html {
        let (source, evidence) = (&self.run.request.program.source, each.evidence());
        let (shape, chart) = match &each.proof {
            Proof::Ranking { shape, parts, plot, .. } => {
                let name = |at: usize| match parts[at].len() {
                    ..=LONGEST_KEY => parts[at].clone(),
                    _ => say!(self.words, "loops-rank-part", number = at + 1),
                };
                let series = (0..parts.len())
                    .zip(plot)
                    .map(|(at, values)| Series { name: name(at), values: values.clone() });
                let series: Vec<_> =
                    series.filter(|series| series.values.len() > 1).take(PARTS_PLOTTED).collect();
                let chart = (!series.is_empty()).then(|| html! { <div class="loops-plot"><Chart label={self.words.say("loops-plot")} {series} /></div> });
                (self.words.fact(shape), chart)
            }
            Proof::Unwound { .. } => (self.words.say("loops-unwound"), None),
        };
        html! {
            <div class="loops-card">
                <h4><code>{ each.span.text(source) }</code></h4>
                <p class="soft">{ say!(self.words, "loops-proof-title", line = each.span.line(source), shape = shape) }</p>
                { self.sentences(&evidence) }
                if let (Proof::Ranking { parts, .. }, [Evidence::LongRank { .. }, ..]) = (&each.proof, &evidence[..]) {
                    <details><summary>{ self.words.say("loops-rank-whole") }</summary><ol class="lines">for part in parts { <li>{ part }</li> }</ol></details>
                }
                { chart }
            </div>
        }
    }

    fn open(&self, open: &Open) -> Html {
        html! {
            <>
                <p><Prose text={self.words.fact(&open.obstacle)} /></p>
                if !open.tried.is_empty() {
                    <h4>{ self.words.say("loops-tried-title") }</h4>
                    <ul class="loops-tried">{ for open.tried.iter().map(|method| html! { <li><Prose text={self.words.fact(method)} /></li> }) }</ul>
                }
            </>
        }
    }
}
