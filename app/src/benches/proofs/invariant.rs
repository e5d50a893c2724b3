//! The student's own invariants: a field for each loop, and the conditions that they must meet.

use super::derivation::{Phase, View};
use super::evidence::paragraph;
use super::induction::judged;
use super::scene::{Scene, Shown, Stepped, brief, chips, code, lit};
use crate::draw::clipped;
use crate::frame::{Pane, Prose, Question, TextField, Tone, badge};
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{
    Duty, Obstacle, OwnProof, Request, Verdict, VerificationCondition,
};
use stepcheck_words::say;
use yew::prelude::*;

/// The steps after the first, each with the position of its condition.
fn steps(work: &OwnProof) -> impl Iterator<Item = (usize, Phase)> {
    let conditions = work.conditions.iter().enumerate();
    conditions.flat_map(|(at, condition)| Phase::all(condition).map(move |phase| (at, phase)))
}

fn view<'a>(work: &'a OwnProof, scene: &'a Scene, step: usize) -> Option<(usize, View<'a>)> {
    let (at, phase) = steps(work).nth(step.checked_sub(1)?)?;
    Some((at, View { scene, condition: &work.conditions[at], phase }))
}

impl Stepped for OwnProof {
    fn marks(&self) -> Vec<Option<Tone>> {
        let mark = |(at, phase): (usize, Phase)| {
            (phase == Phase::Judge).then(|| judged(self.conditions[at].holds).0)
        };
        [None].into_iter().chain(steps(self).map(mark)).collect()
    }

    fn show(&self, scene: &Scene, step: usize) -> Shown {
        let words = scene.words;
        let view = view(self, scene, step).filter(|_| scene.closing().is_none());
        let verdict = scene.record.own.as_ref().map(|lesson| &lesson.verdict);
        let form = html! {
            <>
                <div class="stack proofs-form" inert={scene.mode.frozen}>{ fields(self, scene) }</div>
                <div class="proofs-results">{ conditions(self, scene, view.as_ref().map(|(at, view)| (*at, view.phase))) }</div>
            </>
        };
        let form = Pane::new(words.say("proofs-your-invariants"), form);
        let beside = match (&view, scene.closing()) {
            (Some((_, view)), _) => Pane::new(scene.condition_name(view.condition), view.picture()),
            (None, Some(verdict @ (Verdict::Holds(_) | Verdict::Fails(_)))) => {
                scene.outcome(verdict)
            }
            (None, _) => scene.pane(
                "proofs-outcome",
                verdict.map(|it| diagnosis(self, scene, it)).unwrap_or_default(),
            ),
        };
        let (form, beside) = if step == 0 && scene.closing().is_none() {
            (form.main(), beside.kept())
        } else {
            (form.kept(), beside.main())
        };
        let heads = scene.record.outline.loops.iter().map(|&head| lit(head, "path"));
        Shown {
            panes: vec![vec![form], vec![beside.width(1.15)]],
            caption: match &view {
                Some((_, view)) => view.caption(),
                None => say!(words, "proofs-own-start", loops = scene.record.outline.loops.len()),
            },
            highlights: view.map_or_else(|| heads.collect(), |(_, view)| view.highlights()),
            ..Shown::default()
        }
    }

    fn question(&self, scene: &Scene, step: usize) -> Option<Question> {
        view(self, scene, step)?.1.question()
    }
}

impl Scene<'_> {
    pub fn loop_name(&self, head: Span) -> String {
        say!(
            self.words,
            "loops-loop-name",
            line = self.line(head),
            head = clipped(head.text(self.source()), 32)
        )
    }

    /// Whether there are loops, and nothing has been said of any.
    pub fn has_no_invariant(&self) -> bool {
        let loops = self.record.own.as_ref().map_or(&[][..], |own| &own.work.loops);
        let mut typed = self.record.request.invariants.iter().take(loops.len());
        !loops.is_empty()
            && loops.iter().all(|each| each.annotations.is_empty())
            && typed.all(|text| text.trim().is_empty())
    }

    fn condition_name(&self, condition: &VerificationCondition) -> String {
        let from = match condition.from {
            Some(head) => say!(self.words, "proofs-place", name = self.line(head)),
            None => self.words.say("loops-start"),
        };
        say!(
            self.words,
            "proofs-condition-name",
            duty = self.words.say(&format!("proofs-duty-{}", condition.duty)),
            from = from,
            to = self.line(condition.to)
        )
    }
}

fn set_invariant(request: &mut Request, at: usize, text: &str) {
    let all = &mut request.invariants;
    all.resize(all.len().max(at + 1), String::new());
    all[at] = text.into();
    while all.pop_if(|last| last.is_empty()).is_some() {}
}

fn fields(work: &OwnProof, scene: &Scene) -> Html {
    let (words, heads) = (scene.words, &scene.record.outline.loops);
    let field = |(at, &head): (usize, &Span)| {
        let (own, value) = (
            work.loops.get(at),
            scene.props.request.invariants.get(at).cloned().unwrap_or_default(),
        );
        let annotations = own.map_or(&[][..], |own| &own.annotations);
        let errors = own.iter().flat_map(|own| &own.errors);
        let [onmouseenter, onmouseleave] = scene.hovering(head);
        let placeholder = words.say(if annotations.is_empty() {
            "proofs-type-invariant"
        } else {
            "proofs-type-more"
        });
        html! {
            <div key={at} class="stack mono-field proofs-loop" {onmouseenter} {onmouseleave}>
                <TextField label={scene.loop_name(head)} {value} {placeholder}
                    on_change={scene.props.edit(move |request, text: AttrValue| set_invariant(request, at, &text))} />
                <div class="stack proofs-errors">
                    for span in annotations { <p class="soft">{ code(span.text(scene.source())) }</p> }
                    for error in errors { <p class="note bad" role="alert"><Prose text={words.fact(&error.fact)} /></p> }
                </div>
            </div>
        }
    };
    match heads.is_empty() {
        true => html! { <p class="soft">{ words.say("proofs-no-loops") }</p> },
        false => heads.iter().enumerate().map(field).collect(),
    }
}

/// The tests that tell a condition's path from the others with the same ends.
fn turns(work: &OwnProof, condition: &VerificationCondition) -> Vec<String> {
    let ends = |each: &VerificationCondition| (each.duty, each.from, each.to);
    let alike = || work.conditions.iter().filter(|other| ends(other) == ends(condition));
    let tests = condition.derivation.iter().map(|step| &step.0).filter(|step| step.is_test);
    let own = tests.filter(|&test| alike().any(|it| it.derivation.iter().all(|it| it.0 != *test)));
    own.map(|test| brief(&test.text)).collect()
}

/// The list, by duty. What stepping has not come to is hidden from one who is to predict it.
fn conditions(work: &OwnProof, scene: &Scene, now: Option<(usize, Phase)>) -> Html {
    let item = |(at, condition): (usize, &VerificationCondition)| {
        let first = 1 + steps(work).position(|step| step.0 == at).unwrap_or(0);
        let is_judged =
            now.is_some_and(|(now, phase)| at < now || at == now && phase == Phase::Judge);
        let (tone, word) = judged(condition.holds);
        html! {
            <li class={classes!(now.is_some_and(|now| now.0 == at).then_some("current"))} data-holds={word}>
                <button type="button" onclick={scene.props.go_to(scene.stage, first)}>
                    <span>{ scene.condition_name(condition) }{ " " }{ chips(&turns(work, condition)) }</span>
                    <span class={classes!((!is_judged).then_some("ahead"))}>{ badge(tone, scene.words.say(&format!("proofs-judged-{word}"))) }</span>
                </button>
            </li>
        }
    };
    let mut conditions: Vec<_> = work.conditions.iter().enumerate().collect();
    conditions.sort_by_key(|(_, condition)| condition.duty);
    html! {
        <ul class="proofs-list">
            { for conditions.into_iter().map(item) }
            if work.unlisted > 0 { <li class="soft padded ahead">{ say!(scene.words, "proofs-unlisted", count = work.unlisted) }</li> }
        </ul>
    }
}

/// The verdict on the invariants, with the run or the state that shows it.
fn diagnosis(work: &OwnProof, scene: &Scene, verdict: &Verdict) -> Html {
    let words = scene.words;
    let failed = work.conditions.iter().enumerate().filter(|(_, it)| it.holds == Some(false));
    let failed = failed.min_by_key(|(_, condition)| condition.duty);
    let evidence = match (&work.refutation, failed, verdict) {
        (Some((at, rounds, run)), _, Verdict::Unknown(Obstacle::FalseOnARun)) => {
            let line =
                scene.record.outline.loops.get(*at as usize).map_or(0, |&head| scene.line(head));
            html! { <>{ paragraph(say!(words, "proofs-refutation", line = line, rounds = *rounds)) }{ scene.failing_run(run) }</> }
        }
        (.., Verdict::Fails(run)) => scene.failing_run(run),
        (_, Some((_, condition)), _) if !scene.has_no_invariant() => {
            View { scene, condition, phase: Phase::Judge }.counter_state()
        }
        _ => Html::default(),
    };
    let is_closing = scene.closing().is_some();
    let why = failed.and_then(|(at, _)| steps(work).position(|step| step == (at, Phase::Judge)));
    let duties = [Duty::Initiation, Duty::Preservation, Duty::Exit];
    html! {
        <div class="stack padded proofs-outcome" data-outcome={verdict.word()}>
            <div class={classes!("stack", (!is_closing).then_some("ahead"))} aria-live="polite">
                <p>{ scene.outcome_badge(verdict) }</p>
                if !is_closing { { paragraph(scene.closing_caption(verdict)) } }
                { evidence }
                if let Some(step) = why.filter(|_| !scene.has_no_invariant()) {
                    <p><button type="button" onclick={scene.props.go_to(scene.stage, step + 1)}>{ words.say("proofs-show-condition") }</button></p>
                }
            </div>
            if !is_closing && !scene.record.outline.loops.is_empty() {
                <dl class="proofs-facts proofs-duties">
                    for duty in duties {
                        <dt>{ words.say(&format!("proofs-duty-{duty}")) }</dt><dd>{ words.say(&format!("proofs-about-{duty}")) }</dd>
                    }
                </dl>
                <div class="soft">{ paragraph(words.say("proofs-about-invariants")) }</div>
            }
        </div>
    }
}
