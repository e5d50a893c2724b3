//! The state of the search at a conflict, for an exercise that asks what is learnt from it.

use super::search::{Moment, View};
use super::use_lights;
use crate::engine::use_analysis;
use crate::frame::{Prose, use_words};
use std::rc::Rc;
use stepcheck_protocol::link::Scene;
use stepcheck_protocol::sat::{Method, Sat, Stepped};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ConflictProps {
    pub scene: Scene,
    /// Counted from 1.
    pub conflict: u32,
}

/// The trail says which clause forced each literal, so the learnt clause is fixed.
#[component]
pub fn ConflictShown(ConflictProps { scene, conflict }: &ConflictProps) -> Html {
    let request = use_memo(scene.request.clone(), |_| {
        let mut request = scene.request::<Sat>().unwrap_or_default();
        request.settings.method = Method::Cdcl;
        request
    });
    let (words, run, lights) = (use_words(), use_analysis::<Sat>(&request), use_lights());
    let at_conflict = |stepped: &Rc<Stepped>| {
        Some(Moment::at(stepped, stepped.search.analysed_conflict(*conflict)?))
    };
    let Some(moment) = run.events.first().and_then(at_conflict) else { return Html::default() };
    let view = View { words: &words, moment: &moment, lights: &lights };
    html! {
        <div class="sat-exercise">
            <section><h4><Prose text={words.say("sat-pane-clauses")} /></h4>{ view.clauses() }</section>
            <section><h4><Prose text={words.say("sat-pane-trail")} /></h4>{ view.trail(usize::MAX) }</section>
        </div>
    }
}
