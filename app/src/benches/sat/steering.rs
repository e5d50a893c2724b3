//! The student takes the decisions.
//!
//! A choice is stored as the list of all decisions up to it. The solver then runs again, and since
//! it is deterministic, the steps before the choice stay as they were.

use super::SEARCH;
use super::search::Moment;
use crate::benches::BenchProps;
use stepcheck_protocol::sat::{Literal, Sat, Step};
use stepcheck_words::Words;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// Later variables can be typed under "Decisions".
const OFFERED_VARIABLES: usize = 100;

pub struct Steering<'a> {
    props: &'a BenchProps<Sat>,
    moment: &'a Moment,
}

impl<'a> Steering<'a> {
    pub fn new(props: &'a BenchProps<Sat>, moment: &'a Moment) -> Self {
        Self { props, moment }
    }

    /// Makes a literal the next step's decision, if that step is one.
    pub fn on_decide(&self) -> Option<Callback<Literal>> {
        let (stepped, next) = (self.moment.stepped.clone(), self.moment.at + 1);
        matches!(self.moment.next()?, Step::Decide { .. }).then_some(())?;
        let decide = self.props.edit(move |request, chosen: Literal| {
            let earlier = stepped.search.steps[..next].iter().filter_map(|step| match step {
                Step::Decide { literal, .. } => Some(*literal),
                _ => None,
            });
            let all = earlier.chain([chosen]).map(|literal| stepped.problem.show(literal));
            request.decisions = Vec::from_iter(all).join(", ");
        });
        let on_step = self.props.on_step(SEARCH);
        Some(Callback::from(move |literal| {
            decide.emit(literal);
            on_step.emit(next);
        }))
    }

    pub fn tools(&self, words: &Words) -> Html {
        let (steps, at) = (&self.moment.stepped.search.steps, self.moment.at);
        let jump = |id: &str, target: Option<usize>| {
            html! { <button type="button" class="quiet" disabled={target.is_none()} onclick={target.map(|step| self.props.go_to(SEARCH, step))}>{ words.say(id) }</button> }
        };
        let conflict =
            (at + 1..steps.len()).find(|&later| matches!(steps[later], Step::Conflict { .. }));
        let decision =
            (at + 1..steps.len()).find(|&later| matches!(steps[later], Step::Decide { .. }));
        html! {
            <span class="sat-steering">
                if let Some(on_decide) = self.on_decide() { { self.chooser(words, on_decide) } } else {
                    { jump("sat-next-decision", decision.map(|step| step - 1)) }
                }
                { jump("sat-next-conflict", conflict) }
            </span>
        }
    }

    fn chooser(&self, words: &Words, on_decide: Callback<Literal>) -> Html {
        let free = self.moment.trail.free().take(OFFERED_VARIABLES);
        let offered = Vec::from_iter(
            free.flat_map(|variable| [true, false].map(|value| variable.literal(value))),
        );
        let options =
            Vec::from_iter(offered.iter().map(
                |&literal| html! { <option>{ self.moment.problem().show(literal) }</option> },
            ));
        let onchange = move |event: Event| {
            let select: HtmlSelectElement = event.target_unchecked_into();
            let chosen = offered.get((select.selected_index() as usize).wrapping_sub(1));
            // The arrow keys must step again, and not choose another.
            select.set_selected_index(0);
            let _ = select.blur();
            chosen.into_iter().for_each(|&literal| on_decide.emit(literal));
        };
        html! { <select aria-label={words.say("sat-decide")} {onchange}><option selected=true>{ words.say("sat-decide") }</option>{ for options }</select> }
    }
}
