//! The transport, the slider and the caption of the step on show.

use super::keys::Move;
use super::question::QuestionCard;
use super::transport::{Transport, step_after, use_transport};
use super::{Cursor, Icon, Prose, Question, Stage, Switch, icon, use_words};
use stepcheck_words::{grouped, say};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MAX_MARKS: usize = 120;

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub stages: Vec<Stage>,
    pub cursor: Cursor,
    pub on_cursor: Callback<Cursor>,
    pub caption: AttrValue,
    pub question: Option<Question>,
    pub tools: Html,
    /// More steps may come.
    pub running: bool,
    /// The bench, whose keys these are when it shares the page with others.
    pub bench: NodeRef,
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let (words, predicting) = (use_words(), use_state_eq(|| false));
    let (answered, score) = (use_state_eq(|| None), use_state(|| (0, 0)));
    let (cursor, stages) = (props.cursor, &props.stages);
    let stage = stages.get(cursor.stage).cloned().unwrap_or_default();
    let last = stage.last();
    let (previous, next) = (cursor.previous(stages), step_after(cursor, stages, props.running));
    let question = props.question.clone().filter(|_| *predicting && next.is_some());
    // Stepping on would give the answer away.
    let onward = next.filter(|_| question.is_none() || *answered == Some(cursor));
    let Transport { perform, playing } = use_transport(props, onward);

    let button = |action, sign, id: &str, enabled: bool| {
        html! {
            <button type="button" class={if action == Move::Next { "primary" } else { "quiet" }} aria-label={words.say(id)} title={words.say(id)}
                aria-disabled={(!enabled).to_string()} onclick={perform.reform(move |_| action)}>{ icon(sign) }</button>
        }
    };
    let (play_sign, play_id) =
        if playing { (Icon::Pause, "timeline-pause") } else { (Icon::Play, "timeline-play") };
    let oninput = props.on_cursor.reform(move |event: InputEvent| Cursor {
        step: event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize,
        ..cursor
    });
    let share = |step: usize| format!("--at: {}", step as f64 / last.max(1) as f64);
    let marks =
        stage.marks.iter().filter(|_| !*predicting).step_by(stage.marks.len() / MAX_MARKS + 1);
    let on_answer = {
        let (answered, score) = (answered.setter(), score.clone());
        move |right: bool| {
            answered.set(Some(cursor));
            score.set((score.0 + u32::from(right), score.1 + 1));
        }
    };
    let position = say!(
        words,
        "timeline-position",
        step = grouped(cursor.step + 1),
        steps = grouped(last + 1)
    );
    let set_predicting = predicting.setter();
    html! {
        <div class={classes!("timeline", predicting.then_some("predicting"))} data-step={cursor.step.to_string()} data-stage={stage.id} data-steps={stage.steps.to_string()}>
            <div class="timeline-question">
                if let Some(question) = question {
                    <QuestionCard key={format!("{} {} {}", cursor.stage, cursor.step, question.prompt)} question={question.clone()} {on_answer} on_continue={perform.reform(|()| Move::Next)} />
                }
            </div>
            <p class="caption" aria-live="polite"><Prose text={&props.caption} /></p>
            <div class="transport">
                <div class="transport-buttons">
                    { button(Move::First, Icon::First, "timeline-first", cursor.step > 0) }
                    { button(Move::Previous, Icon::Previous, "timeline-previous", previous.is_some()) }
                    { button(Move::PlayOrPause, play_sign, play_id, true) }
                    { button(Move::Next, Icon::Next, "timeline-next", onward.is_some()) }
                    { button(Move::Last, Icon::Last, "timeline-last", cursor.step < last) }
                </div>
                <div class="slider" style={share(cursor.step)}>
                    for (step, tone) in marks { <i class={tone.class()} style={share(*step)} /> }
                    <input type="range" min="0" max={last.to_string()} value={cursor.step.to_string()} {oninput}
                        aria-label={words.say("timeline-slider")} aria-valuetext={position.clone()} />
                </div>
                <span class="position">{ position }</span>
                <div class="row">
                    { props.tools.clone() }
                    <Switch label={words.say("turn")} value={*predicting} on_change={move |on| set_predicting.set(on)} />
                    if *predicting && score.1 > 0 { <span class="position">{ say!(words, "turn-score", right = score.0, asked = score.1) }</span> }
                </div>
            </div>
        </div>
    }
}
