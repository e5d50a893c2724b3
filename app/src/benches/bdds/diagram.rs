//! One diagram of a step, which can be explored if it is too large to draw whole.

use crate::engine::{Run, use_answer};
use crate::fixpoint::BddDrawing;
use stepcheck_protocol::bdds::{Answer, Bdds, Panel, Query};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct DiagramProps {
    pub run: Run<Bdds>,
    pub panel: Panel,
    pub bits: Option<Vec<bool>>,
    pub lit_group: Option<u32>,
    pub on_group: Callback<Option<u32>>,
}

#[component]
pub fn Diagram(props: &DiagramProps) -> Html {
    let explored = use_state_eq(|| None);
    let (panel, version) = (&props.panel, props.run.version);
    let here = panel.diagram.map(|diagram| (version, diagram));
    let from = (*explored).filter(|(place, _)| Some(*place) == here);
    let asked = use_answer(
        &props.run,
        from.map(|((_, diagram), from)| Query::View { diagram, from: Some(from) }),
    );
    let view = match asked.answer.as_deref() {
        Some(Answer::View(view)) => view,
        _ => &panel.view,
    };
    let on_explore = Callback::from(move |from| explored.set(here.zip(from)));
    html! {
        <BddDrawing view={view.clone()} marked={panel.marked.clone()} bits={props.bits.clone()}
            lit_group={props.lit_group} on_group={&props.on_group} {on_explore} />
    }
}
