//! What came of a method, and the last stage: the accepted proof or the failing run.

use super::options::named;
use super::record::{METHODS, MODELS, PROOF};
use super::scene::{Scene, Shown, chips, code, lit};
use super::verdict::{cause, model_badge, replay, tone_of};
use crate::frame::{Highlight, Pane, Prose, Segments, badge};
use crate::glue;
use stepcheck_protocol::IntModel;
use stepcheck_protocol::bugs::LoopProof;
use stepcheck_protocol::proofs::{Answer, Failure, Method, Obstacle, Proof, Query, Verdict};
use stepcheck_words::{programs, say};
use yew::prelude::*;

pub fn paragraph(text: String) -> Html {
    html! { <p><Prose {text} /></p> }
}

impl Scene<'_> {
    pub fn closing_caption(&self, verdict: &Verdict) -> String {
        match verdict {
            _ if self.has_no_assertion() => self.words.say("proofs-headline-nothing-to-prove"),
            Verdict::Holds(_) => self.words.say(&format!("proofs-proved-{}", self.stage)),
            Verdict::Fails(run) => say!(self.words, "proofs-refuted", line = self.line(run.span)),
            Verdict::Unknown(Obstacle::TooWeak) if self.has_no_invariant() => {
                self.words.say("proofs-no-invariant")
            }
            Verdict::Unknown(Obstacle::Undecided) if self.lacks_an_interpolant() => {
                self.words.say("proofs-no-interpolant")
            }
            Verdict::Unknown(obstacle) => self.words.fact(obstacle),
        }
    }

    /// Whether this stage is refinement, and has stopped at a spurious counterexample.
    fn lacks_an_interpolant(&self) -> bool {
        let last = self.record.predicates.as_ref().and_then(|lesson| lesson.work.rounds.last());
        let found = last.and_then(|round| round.counterexample.as_ref());
        self.stage == "predicates" && found.is_some_and(|found| found.is_spurious)
    }

    fn has_no_assertion(&self) -> bool {
        self.record.report.as_ref().is_some_and(|report| report.assertions.is_empty())
    }

    pub fn outcome_badge(&self, verdict: &Verdict) -> Html {
        let id = match verdict {
            _ if self.has_no_assertion() => "nothing",
            Verdict::Unknown(Obstacle::TooWeak) if self.has_no_invariant() => "none-given",
            Verdict::Unknown(Obstacle::Unreadable) => "unreadable",
            Verdict::Unknown(Obstacle::FalseOnARun) => "false",
            Verdict::Unknown(Obstacle::TrueButNotInductive) => "true",
            Verdict::Unknown(Obstacle::NotInductive) => "not-inductive",
            Verdict::Unknown(Obstacle::TooWeak | Obstacle::TooWeakForNext) => "weak",
            _ => verdict.word(),
        };
        badge(tone_of(verdict), self.words.say(&format!("proofs-outcome-{id}")))
    }

    pub fn outcome(&self, verdict: &Verdict) -> Pane {
        let (words, ints) = (self.words, self.record.request.stepped_ints);
        let is_refused = self.record.lesson(self.stage).is_some_and(|it| it.0.marks().is_empty());
        let body = match verdict {
            Verdict::Unknown(_) if is_refused => paragraph(words.say("proofs-advice-refused")),
            Verdict::Unknown(Obstacle::Alarm) if self.stage == "merging" => {
                paragraph(words.say("proofs-advice-join"))
            }
            Verdict::Unknown(Obstacle::Undecided) if self.lacks_an_interpolant() => {
                paragraph(words.say("proofs-advice-interpolant"))
            }
            Verdict::Unknown(Obstacle::Climbs { .. }) => {
                paragraph(words.say("proofs-advice-widening"))
            }
            Verdict::Unknown(Obstacle::Spurious) => paragraph(words.say("proofs-advice-refine")),
            Verdict::Unknown(
                Obstacle::OutOfTime
                | Obstacle::TooBig
                | Obstacle::Undecided
                | Obstacle::NotModelled,
            ) => paragraph(words.say("proofs-advice-stuck")),
            Verdict::Unknown(_) => paragraph(words.say(&format!("proofs-advice-{}", self.stage))),
            _ => self.evidence(ints, verdict),
        };
        let model = say!(words, "proofs-under", ints = ints.to_string());
        let body = html! {
            <div class="stack padded proofs-outcome" data-outcome={verdict.word()}>
                <p class="row">{ self.outcome_badge(verdict) }<span class="soft"><Prose text={model} /></span></p>
                { body }
            </div>
        };
        Pane::new(words.say("proofs-outcome"), body).spoiler()
    }

    pub fn evidence_lights(&self, verdict: &Verdict) -> Vec<Highlight> {
        let assertions = self.record.report.iter().flat_map(|report| &report.assertions);
        match verdict {
            Verdict::Holds(_) => assertions.map(|&span| lit(span, "good")).collect(),
            Verdict::Fails(run) => vec![lit(run.span, "bad"), lit(run.span, "current")],
            Verdict::Unknown(_) => Vec::new(),
        }
    }

    fn evidence(&self, ints: IntModel, verdict: &Verdict) -> Html {
        match verdict {
            _ if self.has_no_assertion() => paragraph(self.words.say("proofs-add-an-assertion")),
            Verdict::Holds(proof) => self.certificate(proof),
            Verdict::Fails(run) => html! {
                <>
                    { paragraph(say!(self.words, "proofs-fails-at", line = self.line(run.span))) }
                    { self.failing_run(run) }
                    <p>{ replay(&self.record.request.program, ints, run) }</p>
                </>
            },
            Verdict::Unknown(obstacle) => paragraph(self.words.fact(obstacle)),
        }
    }

    pub fn failing_run(&self, run: &Failure) -> Html {
        html! {
            <>
                if !run.state.is_empty() { <p>{ chips(&run.state) }</p> }
                { cause(self.words, &self.record.request.program, run).map(paragraph) }
                if run.wraps { { paragraph(self.words.say("loops-evidence-needs-wrapping")) } }
            </>
        }
    }

    fn certificate(&self, proof: &Proof) -> Html {
        let card = |each: &LoopProof| {
            let [onmouseenter, onmouseleave] = self.hovering(each.span);
            let head = self.record.outline.loops.iter().find(|head| head.contains(each.span));
            let name = match each.is_recursion {
                true => say!(self.words, "bugs-recursion", line = self.line(each.span)),
                false => self.loop_name(head.copied().unwrap_or(each.span)),
            };
            let name =
                programs::in_calls(self.words, name, each, &self.record.request.program.source);
            html! {
                <div class="proofs-card" {onmouseenter} {onmouseleave}>
                    <p class="soft">{ name }</p>
                    for invariant in &each.invariants { <p>{ code(invariant) }</p> }
                </div>
            }
        };
        let needed = || proof.loops.iter().filter(|each| !each.invariants.is_empty());
        let has = if needed().next().is_some() { "yes" } else { "no" };
        let argument = match (proof.bound, proof.k) {
            (Some(0), _) => self.words.say("proofs-by-paths"),
            (None, _) if proof.loops.is_empty() => self.words.say("proofs-by-paths"),
            (None, 0) if needed().any(|each| each.is_recursion) => {
                self.words.say("proofs-by-summaries")
            }
            (Some(rounds), _) => say!(self.words, "proofs-by-unwinding", rounds = rounds),
            (None, 0) => say!(self.words, "proofs-by-invariants", has = has),
            (None, k) => say!(self.words, "proofs-by-induction", has = has, k = k),
        };
        html! { <>{ paragraph(argument) }{ for needed().map(card) }</> }
    }

    pub fn proof(&self) -> Shown {
        let (words, ints) = (self.words, MODELS[self.step]);
        let verdict = self.record.verdict(ints);
        let choose = self.props.on_step(PROOF).reform(|ints| (ints == IntModel::Machine).into());
        let switch = html! { <Segments<IntModel> label={words.say("loops-ints")} options={named(words, "loops-ints", &MODELS)} value={ints} on_change={choose} /> };
        let body = match verdict {
            None => html! { <p class="empty">{ words.say("proofs-no-verdict") }</p> },
            Some(verdict) => html! {
                <div class="stack padded">
                    if !self.has_no_assertion() { <p>{ model_badge(words, ints, verdict) }</p> }
                    { self.evidence(ints, verdict) }
                    if let (Verdict::Holds(proof), false) = (verdict, self.has_no_assertion()) {
                        <p class="soft"><Prose text={say!(words, "proofs-found-by", method = if proof.loops.is_empty() { Method::Merging } else { proof.method }.to_string())} /></p>
                        <p>{ self.export() }</p>
                    }
                </div>
            },
        };
        let stepped = self.record.request.stepped_ints.to_string();
        let word = verdict.map_or("unknown", Verdict::word);
        Shown {
            panes: vec![
                vec![
                    self.pane("proofs-stage-proof", body).tools(switch).width(1.4).main().spoiler(),
                ],
                vec![
                    Pane::new(say!(words, "proofs-methods", ints = stepped), self.methods())
                        .spoiler(),
                ],
            ],
            caption: match self.has_no_assertion() {
                true => words.say("proofs-headline-nothing-to-prove"),
                false => say!(words, "proofs-step-proof", ints = ints.to_string(), verdict = word),
            },
            highlights: verdict.map(|verdict| self.evidence_lights(verdict)).unwrap_or_default(),
            question: self.ask_of_machine().filter(|_| ints == IntModel::Ideal),
            concealed_caption: Some(words.say("pane-concealed")),
        }
    }

    fn ask_of_machine(&self) -> Option<crate::frame::Question> {
        let verdict = self.record.verdict(IntModel::Machine)?;
        let why = say!(self.words, "proofs-step-proof", ints = "machine", verdict = verdict.word());
        (!matches!(verdict, Verdict::Unknown(_)) && !self.has_no_assertion())
            .then(|| self.yes_or_no(self.words.say("proofs-ask-machine"), verdict.is_proof(), why))
    }

    /// How each method did by itself.
    fn methods(&self) -> Html {
        let row = |stage: &'static str| {
            let (work, verdict) = self.record.lesson(stage)?;
            Some(html! {
                <li>
                    <button type="button" onclick={self.props.go_to(stage, work.marks().len())}>
                        <span>{ self.words.say(&format!("proofs-stage-{stage}")) }</span>{ self.outcome_badge(verdict) }
                    </button>
                </li>
            })
        };
        html! { <ul class="proofs-list">{ for METHODS.into_iter().filter_map(row) }</ul> }
    }

    fn export(&self) -> Html {
        let save = Callback::from(|Answer::Certificate(script)| {
            script.inspect(|script| glue::save("certificate.smt2", script));
        });
        let (run, disabled) = (self.run.clone(), self.run.stale || self.run.report.is_none());
        let onclick = move |_| run.ask(&Query::Certificate, save.clone());
        html! { <button type="button" {disabled} {onclick}>{ self.words.say("bugs-export-certificate") }</button> }
    }
}
