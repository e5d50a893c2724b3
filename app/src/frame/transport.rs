//! Moving along a timeline: by buttons, by keys, and by playing.

use super::keys::{self, Move};
use super::timeline::TimelineProps;
use super::{Cursor, Mode, Stage};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::EventTarget;
use yew::prelude::*;

const PLAY_MILLISECONDS: u32 = 900;

pub struct Transport {
    pub perform: Callback<Move>,
    pub playing: bool,
}

/// While more steps may come, the end of a stage is not yet the way to the next.
pub fn step_after(from: Cursor, stages: &[Stage], running: bool) -> Option<Cursor> {
    from.next(stages).filter(|next| !running || next.stage == from.stage)
}

/// `onward` is the next step, unless it is being held back.
#[hook]
pub fn use_transport(timeline: &TimelineProps, onward: Option<Cursor>) -> Transport {
    let (cursor, running, playing) = (timeline.cursor, timeline.running, use_state_eq(|| false));
    // Keys can come faster than renders, so a move starts from where the last one ended.
    let aimed = use_mut_ref(|| cursor);
    use_memo(cursor, |&cursor| aimed.replace(cursor));
    // A verdict can come before any step does; keys pressed meanwhile wait for the steps.
    let early = use_mut_ref(Vec::new);
    let has_steps = timeline.stages.iter().any(|stage| stage.steps > 0);
    let perform = {
        let (on_cursor, stages) = (timeline.on_cursor.clone(), timeline.stages.clone());
        let (playing, early) = (playing.clone(), early.clone());
        Callback::from(move |action| {
            if !has_steps {
                return early.borrow_mut().push(action);
            }
            playing.set(action == Move::PlayOrPause && !*playing);
            let from = *aimed.borrow();
            let next = step_after(from, &stages, running);
            let target = match action {
                Move::First => Some(Cursor { step: 0, ..from }),
                Move::Previous => from.previous(&stages),
                Move::PlayOrPause => next.is_none().then_some(Cursor { stage: 0, step: 0 }),
                Move::Next if from == cursor => onward,
                Move::Next => next,
                Move::Last => {
                    stages.get(from.stage).map(|stage| Cursor { step: stage.last(), ..from })
                }
            };
            if let Some(target) = target {
                aimed.replace(target);
                on_cursor.emit(target);
            }
        })
    };
    let catch_up = perform.clone();
    use_effect_with((has_steps, running), move |&(has_steps, running)| {
        if has_steps {
            early.take().into_iter().for_each(|action| catch_up.emit(action));
        } else if running {
            // They were meant for the run before.
            early.take();
        }
    });
    let on_key = use_latest(perform.clone());
    use_keys(&timeline.bench, on_key);
    let (pause, on_cursor) = (playing.setter(), use_latest(timeline.on_cursor.clone()));
    use_effect_with((*playing, onward), move |&(playing, onward)| {
        let play = |onward| Timeout::new(PLAY_MILLISECONDS, move || on_cursor.emit(onward));
        let timer = onward.filter(|_| playing).map(play);
        pause.set(timer.is_some());
        move || drop(timer)
    });
    Transport { perform, playing: *playing }
}

/// For listeners and timers, which outlive a render: calls whatever the latest one made.
#[hook]
fn use_latest<T: 'static>(callback: Callback<T>) -> Callback<T> {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(callback);
    Callback::from(move |value| {
        let callback = latest.borrow().clone();
        callback.emit(value);
    })
}

#[hook]
fn use_keys(bench: &NodeRef, perform: Callback<Move>) {
    let mode = use_context::<Mode>().unwrap_or_default();
    use_effect_with((bench.clone(), mode), move |(bench, mode)| {
        let target: Option<EventTarget> = if mode.embedded {
            bench.get().map(Into::into)
        } else {
            Some(gloo_utils::document().into())
        };
        let (mode, options) = (mode.clone(), EventListenerOptions::enable_prevent_default());
        let listener = target.map(|target| {
            EventListener::new_with_options(&target, "keydown", options, move |event| {
                if let Some(action) = event.dyn_ref().and_then(|event| keys::read(event, &mode)) {
                    event.prevent_default();
                    perform.emit(action);
                }
            })
        });
        move || drop(listener)
    });
}
