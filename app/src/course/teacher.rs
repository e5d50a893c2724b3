//! Turns whatever is on a bench into an exercise. The link is given once the teacher's own
//! answer has been marked right, so that nobody is set the impossible.

use super::exercise::{AnswerField, source, use_marking};
use crate::frame::{Dialog, Icon, NumberField, Select, TextField, icon, use_words};
use crate::shell::route;
use crate::shell::share::CopyField;
use std::rc::Rc;
use stepcheck_protocol::IntModel;
use stepcheck_protocol::course::{Attempt, Exercise, Mark, Task, Text};
use stepcheck_protocol::link::{Scene, View};
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct MakeExerciseProps {
    pub scene: Rc<Scene>,
}

#[derive(Clone, PartialEq)]
struct Form {
    task: Task,
    title: AttrValue,
    prompt: AttrValue,
    hints: [AttrValue; 3],
    answer: String,
}

impl Form {
    fn edit<T: 'static>(
        handle: &UseStateHandle<Self>,
        change: impl Fn(&mut Self, T) + 'static,
    ) -> Callback<T> {
        let handle = handle.clone();
        Callback::from(move |value| {
            let mut form = (*handle).clone();
            change(&mut form, value);
            handle.set(form);
        })
    }
}

#[component]
pub fn MakeExercise(MakeExerciseProps { scene }: &MakeExerciseProps) -> Html {
    let (words, open, marking) = (use_words(), use_state_eq(|| false), use_marking());
    let tasks = Task::for_bench(scene.bench);
    // The form outlives its dialog, so that closing that loses nothing.
    let form = use_state(|| Form {
        task: tasks[0].clone(),
        title: "".into(),
        prompt: "".into(),
        hints: Default::default(),
        answer: String::new(),
    });
    let setter = open.setter();
    let show = Callback::from(move |open| setter.set(open));
    let button = html! {
        <button type="button" class="quiet" aria-label={words.say("teacher")} title={words.say("teacher")} onclick={show.reform(|_| true)}>
            { icon(Icon::Check) }<span>{ words.say("teacher") }</span>
        </button>
    };
    let dialog = open.then(|| {
        let kind = |task: &Task| <&str>::from(task);
        let (name, usual_prompt) = (words.say(&format!("task-{}", kind(&form.task))), words.say(&format!("task-{}-prompt", kind(&form.task))));
        let mut task = form.task.clone();
        if let Task::Repair { model, .. } | Task::Formula { model } = &mut task {
            model.clone_from(&form.answer);
        }
        let or = |typed: &AttrValue, usual: &String| Text::Plain(if typed.is_empty() { usual.clone() } else { typed.to_string() });
        let exercise = Exercise {
            title: or(&form.title, &name),
            prompt: or(&form.prompt, &usual_prompt),
            hints: form.hints.iter().filter(|hint| !hint.is_empty()).map(|hint| Text::Plain(hint.to_string())).collect(),
            scene: Scene { view: View::default(), ..(**scene).clone() },
            task,
        };
        let attempt = Attempt { exercise, answer: form.answer.clone(), right: false, hints: 0 };
        let (choices, program) = (tasks.clone(), source(scene));
        let choose = Form::edit(&form, move |form, wanted: &'static str| {
            form.task = choices.iter().find(|task| kind(task) == wanted).unwrap_or(&form.task).clone();
            form.answer = if let Task::Repair { .. } = form.task { program.clone() } else { String::new() };
        });
        let number = |id: &str, value: f64, min: f64, set: fn(&mut Task, f64)| {
            html! { <NumberField label={words.say(id)} {value} {min} max=1e6 on_change={Form::edit(&form, move |form, value| set(&mut form.task, value))} /> }
        };
        let details = match form.task {
            Task::Repair { least, most, .. } => html! {
                <>
                    { number("teacher-least", least.into(), -1e6, |task, value| if let Task::Repair { least, .. } = task { *least = value as i32 }) }
                    { number("teacher-most", most.into(), -1e6, |task, value| if let Task::Repair { most, .. } = task { *most = value as i32 }) }
                </>
            },
            Task::Order { nodes } => number("teacher-nodes", nodes.into(), 1.0, |task, value| *task = Task::Order { nodes: value as u32 }),
            Task::Rank { ints } | Task::Recur { ints } => html! {
                <Select<IntModel> label={words.say("teacher-ints")} value={ints}
                    options={[IntModel::Ideal, IntModel::Machine].map(|ints| (ints, words.say(&format!("teacher-{ints}")))).to_vec()}
                    on_change={Form::edit(&form, |form, chosen| if let Task::Rank { ints } | Task::Recur { ints } = &mut form.task { *ints = chosen })} />
            },
            _ => Html::default(),
        };
        let asked = attempt.clone();
        html! {
            <Dialog title={words.say("teacher")} on_close={show.reform(|()| false)}>
                <div class="row">
                    <Select<&'static str> label={words.say("teacher-task")} value={kind(&form.task)} on_change={choose}
                        options={tasks.iter().map(|task| (kind(task), words.say(&format!("task-{}", kind(task))))).collect::<Vec<_>>()} />
                    { details }
                </div>
                <TextField label={words.say("teacher-title")} value={&form.title} placeholder={name} on_change={Form::edit(&form, |form, text| form.title = text)} />
                <TextField label={words.say("teacher-prompt")} value={&form.prompt} placeholder={usual_prompt} on_change={Form::edit(&form, |form, text| form.prompt = text)} />
                for (index, hint) in form.hints.iter().enumerate() {
                    <TextField label={say!(words, "teacher-hint", number = index + 1)} value={hint} on_change={Form::edit(&form, move |form, text| form.hints[index] = text)} />
                }
                <p>{ words.say("teacher-answer") }</p>
                <AnswerField scene={(**scene).clone()} task={form.task.clone()} answer={form.answer.clone()} on_answer={Form::edit(&form, |form, text| form.answer = text)} />
                <p><button type="button" class="primary" onclick={marking.check.reform(move |_| (asked.clone(), Callback::noop()))}>{ words.say("teacher-check") }</button></p>
                <div role="status">{ marking.note(&words, &attempt) }</div>
                if marking.of(&attempt) == Some(Some(&Mark::Right)) { <CopyField label={words.say("share-link")} text={route::address("", &attempt.exercise)} /> }
                <p class="soft">{ words.say("teacher-no-secret") }</p>
            </Dialog>
        }
    });
    html! { <>{ button }{ dialog }</> }
}
