//! Turns whatever is on a bench into an exercise. The link is given once the teacher's own
//! answer has been marked right, so that nobody is set the impossible.

use super::answers::blank_answer;
use super::exercise::{AnswerField, use_marking};
use crate::frame::{Dialog, Icon, NumberField, Select, TextField, icon, use_note, use_words};
use crate::shell::share::LinkField;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use stepcheck_protocol::IntModel;
use stepcheck_protocol::course::{Attempt, Exercise, Mark, Task, Text};
use stepcheck_protocol::link::{self, Scene, View};
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct MakeExerciseProps {
    pub scene: Rc<Scene>,
}

/// The form is a note of the document's draft. Each kind of task has its own settings and answer,
/// so that trying another kind loses nothing.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Form {
    kind: String,
    tasks: BTreeMap<String, Task>,
    answers: BTreeMap<String, String>,
    title: String,
    prompt: String,
    hints: [String; 3],
}

fn kind(task: &Task) -> &'static str {
    task.into()
}

#[component]
pub fn MakeExercise(MakeExerciseProps { scene }: &MakeExerciseProps) -> Html {
    let (words, open) = (use_words(), use_state_eq(|| false));
    let setter = open.setter();
    let show = Callback::from(move |open| setter.set(open));
    html! {
        <>
            <button type="button" class="quiet" aria-label={words.say("teacher")} title={words.say("teacher")} onclick={show.reform(|_| true)}>
                { icon(Icon::Check) }<span>{ words.say("teacher") }</span>
            </button>
            if *open {
                <Dialog title={words.say("teacher")} on_close={show.reform(|()| false)}><ExerciseForm {scene} /></Dialog>
            }
        </>
    }
}

#[component]
fn ExerciseForm(MakeExerciseProps { scene }: &MakeExerciseProps) -> Html {
    let (words, marking, note) = (use_words(), use_marking(true), use_note::<Form>("exercise"));
    let (form, tasks) = (&note.value, Task::for_scene(scene));
    let usual = tasks.iter().find(|task| kind(task) == form.kind).unwrap_or(&tasks[0]);
    let chosen = kind(usual);
    let task = form.tasks.get(chosen).unwrap_or(usual);
    let answer = form.answers.get(chosen).cloned().unwrap_or_else(|| blank_answer(task, scene));
    let (name, usual_prompt) =
        (words.say(&format!("task-{chosen}")), words.say(&format!("task-{chosen}-prompt")));

    let or = |typed: &String, usual: &String| {
        Text::Plain(if typed.is_empty() { usual } else { typed }.clone())
    };
    let mut exercise = Exercise {
        title: or(&form.title, &name),
        prompt: or(&form.prompt, &usual_prompt),
        hints: form
            .hints
            .iter()
            .filter(|hint| !hint.is_empty())
            .cloned()
            .map(Text::Plain)
            .collect(),
        scene: Scene { view: View::default(), ..(**scene).clone() },
        task: task.clone(),
    };
    if let Task::Repair { model, .. } | Task::Formula { model } = &mut exercise.task {
        model.clone_from(&answer);
    }
    // What the teacher has tried on the bench would give the answer away.
    if let Task::Invariant { .. } | Task::Predicates { .. } = task {
        exercise.scene.keep_only_the_program();
    }
    let attempt = Attempt { exercise, answer: answer.clone(), right: false, hints: 0 };
    let asked = attempt.clone();

    let on_task = note.edit(move |form, task| drop(form.tasks.insert(chosen.into(), task)));
    let on_answer = note.edit(move |form, text| drop(form.answers.insert(chosen.into(), text)));
    let kinds = tasks.iter().map(|task| (kind(task), words.say(&format!("task-{}", kind(task)))));
    html! {
        <>
            <div class="row">
                <Select<&'static str> label={words.say("teacher-task")} value={chosen} options={kinds.collect::<Vec<_>>()}
                    on_change={note.edit(|form, kind: &'static str| form.kind = kind.into())} />
                <Settings task={task.clone()} {on_task} />
            </div>
            <TextField label={words.say("teacher-title")} value={form.title.clone()} placeholder={name}
                on_change={note.edit(|form, text: AttrValue| form.title = text.to_string())} />
            <TextField label={words.say("teacher-prompt")} value={form.prompt.clone()} placeholder={usual_prompt}
                on_change={note.edit(|form, text: AttrValue| form.prompt = text.to_string())} />
            for (index, hint) in form.hints.iter().enumerate() {
                <TextField label={say!(words, "teacher-hint", number = index + 1)} value={hint.clone()}
                    on_change={note.edit(move |form, text: AttrValue| form.hints[index] = text.to_string())} />
            }
            <p>{ words.say("teacher-answer") }</p>
            <AnswerField scene={(**scene).clone()} task={task.clone()} {answer} {on_answer} />
            <p><button type="button" class="primary" onclick={marking.check.reform(move |_| (asked.clone(), Callback::noop()))}>{ words.say("teacher-check") }</button></p>
            <div role="status">{ marking.note(&words, &attempt) }</div>
            if marking.of(&attempt).flatten().and_then(Mark::is_right) == Some(true) { <LinkField label={words.say("share-link")} fragment={link::pack(&attempt.exercise)} /> }
            <p class="soft">{ words.say("teacher-no-secret") }</p>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct SettingsProps {
    task: Task,
    on_task: Callback<Task>,
}

/// The fields for whatever a kind of task lets the teacher choose.
#[component]
fn Settings(SettingsProps { task, on_task }: &SettingsProps) -> Html {
    let words = use_words();
    let number = |id: &str, value: f64, min: f64, on_change: Callback<f64>| {
        html! { <NumberField label={words.say(id)} {value} {min} max=1e6 {on_change} /> }
    };
    let integers = |value: IntModel, task: fn(IntModel) -> Task| {
        let options = [IntModel::Ideal, IntModel::Machine]
            .map(|ints| (ints, words.say(&format!("teacher-{ints}"))));
        html! { <Select<IntModel> label={words.say("teacher-ints")} {value} options={options.to_vec()} on_change={on_task.reform(task)} /> }
    };
    let repair = |least, most| Task::Repair { model: String::new(), least, most };
    match *task {
        Task::Repair { least, most, .. } => html! {
            <>
                { number("teacher-least", least.into(), -1e6, on_task.reform(move |least| repair(least as i32, most))) }
                { number("teacher-most", most.into(), -1e6, on_task.reform(move |most| repair(least, most as i32))) }
            </>
        },
        Task::Order { nodes } => {
            let on_change = on_task.reform(|nodes| Task::Order { nodes: nodes as u32 });
            number("teacher-nodes", nodes.into(), 1.0, on_change)
        }
        Task::Learn { conflict } => {
            let on_change = on_task.reform(|conflict| Task::Learn { conflict: conflict as u32 });
            number("teacher-conflict", conflict.into(), 1.0, on_change)
        }
        Task::Rank { ints } => integers(ints, |ints| Task::Rank { ints }),
        Task::Recur { ints } => integers(ints, |ints| Task::Recur { ints }),
        Task::Invariant { ints } => integers(ints, |ints| Task::Invariant { ints }),
        Task::Predicates { ints } => integers(ints, |ints| Task::Predicates { ints }),
        _ => Html::default(),
    }
}
