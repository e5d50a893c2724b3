//! The layout of a bench. Where it is narrow, its document and panes become tabs.

use super::banner::Banner;
use super::timeline::Timeline;
use super::{Cursor, Prose, Question, Stage, Status, Verdict, use_words};
use crate::engine::Phase;
use stepcheck_protocol::link::View;
use yew::prelude::*;

/// How the page around a bench wants it to behave.
#[derive(Clone, Default, PartialEq)]
pub struct Mode {
    pub hide_verdict: bool,
    /// It shares the page, so it takes keys only while it has the focus.
    pub embedded: bool,
    /// The clicker moves between a lecture's bookmarks.
    pub lecture: bool,
    /// Its request cannot be changed.
    pub frozen: bool,
}

#[derive(Clone, PartialEq)]
pub struct Pane {
    title: String,
    body: Html,
    tools: Html,
    width: f64,
    height: f64,
}

impl Pane {
    pub fn new(title: String, body: Html) -> Self {
        Self { title, body, tools: Html::default(), width: 1.0, height: 1.0 }
    }

    /// Controls or figures beside the title.
    pub fn tools(self, tools: Html) -> Self {
        Self { tools, ..self }
    }

    /// The share of its row that this pane's column takes; 1 by default.
    pub fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// The share of its column that it takes; 1 by default, and 0 for just what it needs.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }
}

#[derive(Properties, PartialEq)]
pub struct WorkbenchProps {
    /// The editor or board, and below it the options.
    pub document: Html,
    pub document_title: AttrValue,
    #[prop_or_default]
    pub options: Html,
    pub status: Status,
    pub verdict: Option<Verdict>,
    /// Columns of panes, from the left.
    pub panes: Vec<Vec<Pane>>,
    pub stages: Vec<Stage>,
    pub view: View,
    pub on_view: Callback<View>,
    pub caption: AttrValue,
    /// About the step after this one.
    #[prop_or_default]
    pub question: Option<Question>,
    /// Buttons beside the slider.
    #[prop_or_default]
    pub tools: Html,
}

#[component]
pub fn Workbench(props: &WorkbenchProps) -> Html {
    let (words, node, chosen_tab) = (use_words(), use_node_ref(), use_state_eq(|| 0));
    let frozen = use_context::<Mode>().is_some_and(|mode| mode.frozen);
    let cursor = Cursor::of(&props.stages, &props.view);
    let stages = props.stages.clone();
    let on_cursor = props.on_view.reform(move |cursor: Cursor| cursor.view(&stages));

    let titles = props.panes.iter().flatten().map(|pane| pane.title.as_str());
    let titles: Vec<&str> = std::iter::once(props.document_title.as_str()).chain(titles).collect();
    let open_tab = (*chosen_tab).min(titles.len() - 1);
    let tab = |(index, title): (usize, &&str)| {
        let choose = chosen_tab.setter();
        html! {
            <button type="button" aria-pressed={(index == open_tab).to_string()} onclick={move |_| choose.set(index)}>{ title.replace('`', "") }</button>
        }
    };
    let stage = |(index, stage): (usize, &Stage)| {
        html! {
            <button type="button" aria-current={(index == cursor.stage).then_some("step")}
                onclick={on_cursor.reform(move |_| Cursor { stage: index, step: 0 })}>
                <b>{ index + 1 }</b><span>{ &stage.label }</span>
            </button>
        }
    };
    let mut number = 0;
    let mut pane = |pane: &Pane| {
        number += 1;
        let style = if pane.height > 0.0 {
            format!("flex: {} 1 0", pane.height * 10.0)
        } else {
            "flex: 0 1 auto".into()
        };
        html! {
            <section class={classes!("pane", (number == open_tab).then_some("open"))} {style}>
                <header><h3><Prose text={pane.title.clone()} /></h3>{ pane.tools.clone() }</header>
                <div class="pane-body" tabindex="0">{ pane.body.clone() }</div>
            </section>
        }
    };
    let column = |panes: &Vec<Pane>| {
        let width = panes.first().map_or(1.0, |pane| pane.width);
        html! { <div class="column" style={format!("flex: {} 1 0", width * 10.0)}>{ for panes.iter().map(&mut pane) }</div> }
    };
    html! {
        <div class="bench" ref={node.clone()} tabindex="-1">
            <div class={classes!("workbench", props.status.stale.then_some("stale"), (open_tab == 0).then_some("on-document"))}>
                <Banner status={props.status.clone()} verdict={props.verdict.clone()} />
                <div class="tabs" role="group" aria-label={words.say("bench-panes")}>{ for titles.iter().enumerate().map(tab) }</div>
                <section class="document" aria-label={&props.document_title}>
                    { props.document.clone() }
                    <div class="options" inert={frozen}>{ props.options.clone() }</div>
                </section>
                <nav class="stages" aria-label={words.say("bench-stages")}>
                    if props.stages.len() > 1 { { for props.stages.iter().enumerate().map(stage) } }
                </nav>
                <div class="panes">{ for props.panes.iter().map(column) }</div>
                <Timeline stages={props.stages.clone()} {cursor} on_cursor={on_cursor.clone()} caption={&props.caption}
                    question={props.question.clone().filter(|_| !props.status.stale)} tools={props.tools.clone()} bench={node} running={props.status.phase == Phase::Running} />
            </div>
        </div>
    }
}
