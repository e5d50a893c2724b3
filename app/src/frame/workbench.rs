//! The layout of a bench. Where it is narrow, its document and panes become tabs.

use super::banner::Banner;
use super::panes::{Panes, Sharing, main_pane};
use super::timeline::Timeline;
use super::{Cursor, Icon, Pane, Question, Stage, Status, Verdict, icon, use_words};
use crate::engine::Phase;
use stepcheck_protocol::link::View;
use web_sys::HtmlElement;
use yew::prelude::*;

/// How the page around a bench wants it to behave.
#[derive(Clone, Default, PartialEq)]
pub struct Mode {
    pub hide_verdict: bool,
    /// It is on a projector, so the main picture gets the room.
    pub presenting: bool,
    /// It shares the page, so it takes keys only while it has the focus.
    pub embedded: bool,
    /// The clicker moves between a lecture's bookmarks.
    pub lecture: bool,
    /// Its request cannot be changed.
    pub frozen: bool,
}

/// What the page around a bench puts under its document. It is told whether the bench has its own
/// answer yet.
#[derive(Clone, PartialEq)]
pub struct Aside(pub Callback<bool, Html>);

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
    /// What is said instead while the verdict is hidden, if the caption would give it away.
    #[prop_or_default]
    pub concealed_caption: Option<AttrValue>,
    /// About the step after this one.
    #[prop_or_default]
    pub question: Option<Question>,
    /// Buttons beside the slider.
    #[prop_or_default]
    pub tools: Html,
}

#[component]
pub fn Workbench(props: &WorkbenchProps) -> Html {
    let (words, node, mode) =
        (use_words(), use_node_ref(), use_context::<Mode>().unwrap_or_default());
    let (revealed, with_controls) = (use_state_eq(|| false), use_state_eq(|| false));
    // Whoever is at work in the document is not taken away from it.
    let editing = use_state_eq(|| false);
    let conceal = revealed.setter();
    use_effect_with((props.status.stale, mode.hide_verdict), move |_| conceal.set(false));
    let concealed = mode.hide_verdict && !*revealed;

    let is_idle = match props.status.phase {
        Phase::Done => !props.status.stale,
        Phase::Stopped => true,
        _ => false,
    };
    let aside =
        use_context::<Aside>().filter(|_| !mode.embedded && !mode.presenting && !mode.hide_verdict);

    let cursor = Cursor::of(&props.stages, &props.view);
    // A view that names no stage means the first.
    let mut view = props.view.clone();
    if let Some(first) = props.stages.first().filter(|_| view.stage.is_empty()) {
        view.stage = first.id.into();
    }
    let (stages, from) = (props.stages.clone(), view.clone());
    let on_cursor = props.on_view.reform(move |cursor: Cursor| cursor.view(&stages, &from));
    let change = |change: fn(&mut View, u32)| {
        let view = view.clone();
        props.on_view.reform(move |pane| {
            let mut view = view.clone();
            change(&mut view, pane);
            view
        })
    };
    let on_choose = change(|view, pane| view.pane = Some(pane));
    let on_fill = change(|view, pane| (view.pane, view.filled) = (Some(pane), !view.filled));
    let on_fold =
        change(|view, _| (view.folded, view.filled) = (!view.folded && !view.filled, false));

    let titles = props.panes.iter().flatten().map(|pane| pane.title.as_str());
    let titles: Vec<&str> = std::iter::once(props.document_title.as_str()).chain(titles).collect();
    // A refusal points into the document, so that must be on show.
    let refused = props.status.phase == Phase::Refused;
    let chosen = view.pane.filter(|&pane| (pane as usize) < titles.len());
    let chosen =
        chosen.unwrap_or_else(|| if refused || *editing { 0 } else { main_pane(&props.panes) });
    let folded = (view.folded || view.filled) && !refused;
    let sharing = match mode.presenting {
        _ if view.filled => Sharing::Filled,
        true => Sharing::Hall,
        false => Sharing::Desk,
    };
    let tab = |(number, title): (u32, &&str)| {
        html! {
            <button type="button" aria-pressed={(number == chosen).to_string()} onclick={on_choose.reform(move |_| number)}>{ title.replace('`', "") }</button>
        }
    };
    let stage = |(index, stage): (usize, &Stage)| {
        let bench = node.clone();
        let onclick = on_cursor.reform(move |event: MouseEvent| {
            // A focus ring left on this button would look selected once stepping has moved on.
            if let Some(bench) = bench.cast::<HtmlElement>().filter(|_| event.detail() > 0) {
                let _ = bench.focus();
            }
            Cursor { stage: index, step: 0 }
        });
        let label = if concealed && stage.spoiler {
            words.say("stage-concealed")
        } else {
            stage.label.clone()
        };
        html! {
            <button type="button" aria-current={(index == cursor.stage).then_some("step")} aria-label={format!("{} {label}", index + 1)} {onclick}>
                <b>{ index + 1 }</b><span>{ label }</span>
            </button>
        }
    };
    let toggle = |sign, id: &str, pressed: bool, onclick: Callback<MouseEvent>| {
        html! { <button type="button" class={classes!("quiet", id.to_owned())} aria-label={words.say(id)} title={words.say(id)} aria-pressed={pressed.to_string()} {onclick}>{ icon(sign) }</button> }
    };
    let (reveal, controls) = (revealed.setter(), with_controls.clone());
    let edit = Callback::from(move |()| editing.set(true));
    let caption = props.concealed_caption.as_ref().filter(|_| concealed).unwrap_or(&props.caption);
    let class = classes!(
        "workbench",
        props.status.stale.then_some("stale"),
        (chosen == 0).then_some("on-document"),
        folded.then_some("folded"),
        concealed.then_some("concealed"),
        (mode.presenting && !*with_controls).then_some("bare"),
    );
    html! {
        <div class="bench" ref={node.clone()} tabindex="-1">
            <div {class}>
                <Banner status={props.status.clone()} verdict={props.verdict.clone()} {concealed} on_reveal={move |()| reveal.set(true)} />
                <div class="tabs" role="group" aria-label={words.say("bench-panes")}>{ for (0..).zip(&titles).map(tab) }</div>
                <section class="document" aria-label={&props.document_title} onfocusin={edit.reform(drop)} onpointerdown={edit.reform(drop)}>
                    { props.document.clone() }
                    <div class="options" inert={mode.frozen}>{ props.options.clone() }</div>
                    { aside.map(|aside| aside.0.emit(is_idle)).unwrap_or_default() }
                </section>
                <div class="stage-bar">
                    { toggle(Icon::Sidebar, "bench-fold", folded, on_fold.reform(|_| 0)) }
                    <nav class="stages" aria-label={words.say("bench-stages")}>
                        if props.stages.len() > 1 { { for props.stages.iter().enumerate().map(stage) } }
                    </nav>
                    if mode.presenting { { toggle(Icon::Sliders, "bench-controls", *with_controls, (move |_| controls.set(!*controls)).into()) } }
                </div>
                <Panes columns={props.panes.clone()} {sharing} {chosen} {concealed} on_choose={on_choose.clone()} {on_fill} />
                <Timeline stages={props.stages.clone()} {cursor} on_cursor={on_cursor.clone()} {caption}
                    question={props.question.clone().filter(|_| !props.status.stale)} tools={props.tools.clone()} bench={node.clone()} running={props.status.phase == Phase::Running} />
            </div>
        </div>
    }
}
