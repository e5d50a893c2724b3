//! An exercise: its problem, the student's answer, its mark, and hints one at a time.

use super::answers::{self, Answers, source};
use super::case::CaseDrawing;
use super::lesson::LiveBench;
use super::progress::ProgressTools;
use crate::benches::{self, ConflictShown, Position};
use crate::engine;
use crate::frame::{Editor, Prose, TextArea, TextField, Tone, submit_button, use_words};
use crate::shell::unsaved::Unsaved;
use crate::store::use_storage;
use std::rc::Rc;
use stepcheck_protocol::Kind;
use stepcheck_protocol::course::{Attempt, Exercise, Mark, Task};
use stepcheck_protocol::link::Scene;
use stepcheck_protocol::proofs::{self, Proofs};
use stepcheck_words::{Words, say};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CardProps {
    pub exercise: Rc<Exercise>,
    /// It has the page to itself.
    #[prop_or_default]
    pub alone: bool,
}

/// A callback that changes what is stored about `exercise`. A refusal shows as [`Unsaved`].
fn edit<T>(exercise: &Rc<Exercise>, change: impl Fn(&mut Answers, T) + 'static) -> Callback<T> {
    let exercise = exercise.clone();
    Callback::from(move |value| drop(answers::change(&exercise, |stored| change(stored, value))))
}

#[component]
pub fn ExerciseCard(CardProps { exercise, alone }: &CardProps) -> Html {
    let (words, marking, _) = (use_words(), use_marking(false), use_storage());
    let (typed, exploring) = (use_mut_ref(|| None::<String>), use_state_eq(|| false));
    let stored = Answers::to(exercise);
    let attempt = &stored.attempt;
    let on_answer = edit(exercise, move |stored, answer: String| {
        let typed_before = typed.replace(Some(answer.clone()));
        stored.answer(answer, typed_before.as_deref());
    });
    let on_hint = edit(exercise, |stored, _| stored.attempt.hints += 1);
    let asked = exercise.clone();
    let on_check = marking.check.reform(move |()| {
        let attempt = Answers::to(&asked).attempt;
        let answer = attempt.answer.clone();
        let record = edit(&asked, move |stored, right| {
            if stored.attempt.answer == answer {
                stored.attempt.right = right;
            }
        });
        (attempt, record)
    });
    let earlier = |answer: &String| {
        let restored = answer.clone();
        let onclick = edit(exercise, move |stored, _| stored.answer(restored.clone(), None));
        html! { <li><pre class="note">{ answer }</pre><button type="button" {onclick}>{ words.say("exercise-restore") }</button></li> }
    };
    let earlier: Vec<Html> = stored.earlier().map(earlier).collect();
    let (title, explore) = (words.text(&exercise.title).replace('`', ""), exploring.setter());
    let open = *exploring;
    html! {
        <>
            if *alone { <a href="#/lessons">{ words.say("nav-lessons") }</a><h1>{ &title }</h1> }
            <form class="exercise stack">
                if !alone { <h3><span class="badge info">{ words.say("exercise") }</span>{ &title }</h3> }
                <p><Prose text={words.text(&exercise.prompt).to_owned()} /></p>
                <AnswerField scene={exercise.scene.clone()} task={exercise.task.clone()} answer={attempt.answer.clone()} on_answer={&on_answer} />
                if !earlier.is_empty() {
                    <details class="earlier"><summary>{ say!(words, "exercise-earlier", count = earlier.len()) }</summary><ul class="stack">{ for earlier }</ul></details>
                }
                for hint in exercise.hints.iter().take(attempt.hints) { <p class="note info hint"><Prose text={words.text(hint).to_owned()} /></p> }
                <div class="row">
                    { submit_button(words.say("turn-check"), &on_check) }
                    if attempt.hints < exercise.hints.len() {
                        <button type="button" onclick={on_hint}>
                            { say!(words, "exercise-hint", number = attempt.hints + 1, count = exercise.hints.len()) }
                        </button>
                    }
                    <button type="button" class="quiet" aria-pressed={open.to_string()} onclick={move |_| explore.set(!open)}>{ words.say("exercise-explore") }</button>
                </div>
                <div role="status">{ marking.note(&words, attempt) }</div>
                <Unsaved message="progress-unsaved" />
            </form>
            if let Some(scene) = open.then(|| to_explore(exercise)).flatten() { <LiveBench {scene} hide_verdict=true /> }
            if *alone { <h2>{ words.say("progress-hand-in") }</h2><ProgressTools only={attempt.clone()} /> }
        </>
    }
}

/// The exercise's bench. In Proofs it opens where an answer can be tried, as it will be marked.
fn to_explore(exercise: &Exercise) -> Option<Scene> {
    let scene = benches::checked(exercise.scene.clone()).ok()?;
    let (stage, stepped_ints) = match exercise.task {
        Task::Invariant { ints } => ("invariant", ints),
        Task::Predicates { ints } => ("predicates", ints),
        _ => return Some(scene),
    };
    let request =
        proofs::Request { stepped_ints, refine: false, ..scene.request::<Proofs>().ok()? };
    Some(Scene { view: scene.view.at(stage, 0), ..Scene::of::<Proofs>(&request) })
}

/// The marking of an attempt, as it goes.
pub struct Marking {
    /// Takes the attempt, and whom to tell whether it was right.
    pub check: Callback<(Attempt, Callback<bool>)>,
    /// The attempt that was sent, and its mark once that is in.
    sent: Option<(Attempt, Option<Mark>)>,
}

/// A teacher's answer is right only if the exercise is also worth setting.
#[hook]
pub fn use_marking(is_teacher: bool) -> Marking {
    let sent = use_state(|| None);
    let setter = sent.setter();
    let check = Callback::from(move |(attempt, tell): (Attempt, Callback<bool>)| {
        setter.set(Some((attempt.clone(), None)));
        let (setter, marked) = (setter.clone(), attempt.clone());
        let done = move |mark: Mark| {
            tell.emit(mark.is_right() == Some(true));
            setter.set(Some((marked.clone(), Some(mark))));
        };
        engine::mark(&attempt, is_teacher, done.into());
    });
    Marking { check, sent: (*sent).clone() }
}

impl Marking {
    /// The mark of this very attempt, if it has been sent: `None` inside while it is being marked.
    pub fn of(&self, attempt: &Attempt) -> Option<Option<&Mark>> {
        let (sent, mark) = self.sent.as_ref()?;
        (sent.answer == attempt.answer
            && sent.exercise.fingerprint() == attempt.exercise.fingerprint())
        .then_some(mark.as_ref())
    }

    pub fn note(&self, words: &Words, attempt: &Attempt) -> Html {
        let mark = match self.of(attempt) {
            Some(Some(mark)) => mark,
            Some(None) => {
                return html! { <p class="note mark-note"><span class="spinner" />{ words.say("banner-running") }</p> };
            }
            None if attempt.right => &Mark::Right,
            None => return Html::default(),
        };
        let (tone, word) = mark.is_right().map_or((Tone::Unknown, "undecided"), |right| {
            if right { (Tone::Good, "right") } else { (Tone::Bad, "wrong") }
        });
        html! {
            <>
                <p class={classes!("note", "mark-note", tone.class())} data-mark={word}>{ tone.icon() }<span><Prose text={words.mark(mark)} /></span></p>
                if let Mark::ToldApart(case) = mark { <CaseDrawing case={case.clone()} /> }
            </>
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct AnswerProps {
    pub scene: Scene,
    pub task: Task,
    pub answer: AttrValue,
    pub on_answer: Callback<String>,
}

/// The problem's document, and the place to answer.
#[component]
pub fn AnswerField(AnswerProps { scene, task, answer, on_answer }: &AnswerProps) -> Html {
    let (words, text) = (use_words(), source(scene));
    let language = match scene.bench {
        Kind::Models => "ispl",
        Kind::Sat => "",
        _ => "c",
    };
    let lines = |text: &str| format!("--lines: {}", text.lines().count().clamp(2, 18) + 1);
    let document = match (task, scene.bench) {
        (Task::Repair { .. }, _) => {
            return html! { <div class="exercise-text editable" style={lines(&text)}><Editor {language} text={answer} on_text={on_answer.clone()} /></div> };
        }
        (Task::WinningMove | Task::LifeAndDeath, _) => {
            html! { <div class="exercise-board"><Position scene={scene.clone()} chosen={answer} on_point={on_answer} /></div> }
        }
        (Task::Formula { .. }, Kind::Games | Kind::Bdds) => Html::default(),
        (&Task::Learn { conflict }, _) => {
            html! { <ConflictShown scene={scene.clone()} {conflict} /> }
        }
        (_, Kind::Bdds) => html! { <pre class="note">{ text }</pre> },
        _ => {
            html! { <div class="exercise-text" style={lines(&text)}><Editor {language} {text} /></div> }
        }
    };
    let label = words.say(&format!("answer-{}", <&str>::from(task)));
    let on_change = on_answer.reform(|answer: AttrValue| answer.to_string());
    html! {
        <>
            { document }
            <div class="row mono-field">
                if let Task::Invariant { .. } | Task::Predicates { .. } = task {
                    <TextArea {label} value={answer} {on_change} placeholder={words.say(&format!("answer-{}-lines", <&str>::from(task)))} />
                } else {
                    <TextField {label} value={answer} {on_change} />
                }
            </div>
        </>
    }
}
