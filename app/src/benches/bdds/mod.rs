//! The Bdds bench.

use super::BenchProps;
use crate::draw::{Chart, Edge, Graph, Node, Series};
use crate::engine::use_analysis;
use crate::frame::{Editor, Pane, Stage, Status, Verdict, Workbench, use_words};
use stepcheck_protocol::bdds::Bdds;
use yew::prelude::*;

#[component]
pub fn Bench(props: &BenchProps<Bdds>) -> Html {
    let words = use_words();
    let run = use_analysis::<Bdds>(&props.request);
    let status = Status::of(&run, &words, &props.request.source);
    let document = html! {
        <Editor language="" text={props.request.source.clone()} problems={status.problems()}
            on_text={props.edit(|request, text| request.source = text)} />
    };
    let nodes = vec![
        Node { tag: "B1".into(), ..Node::text("m != n") },
        Node { class: classes!("current"), ..Node::text("m -= n") },
        Node::text("return m"),
    ];
    let edges = vec![
        Edge { label: "true".into(), ..Edge::new(0, 1) },
        Edge { back: true, ..Edge::new(1, 0) },
        Edge::new(0, 2),
    ];
    let series = vec![Series { name: "states".into(), values: vec![1.0, 40.0, 900.0] }];
    let panes = vec![
        vec![Pane::new("Graph".into(), html! { <Graph label="graph" {nodes} {edges} /> })],
        vec![
            Pane::new("Chart".into(), html! { <Chart label="chart" {series} /> }),
            Pane::new("Text".into(), html! { <p class="padded">{ "Text" }</p> }),
        ],
    ];
    html! {
        <Workbench {document} document_title={words.say("editor-label")} {status} verdict={None::<Verdict>} {panes}
            stages={vec![Stage::new("one", "One".into(), 5), Stage::new("two", "Two".into(), run.events.len())]}
            view={props.view.clone()} on_view={&props.on_view} caption="A `caption`." />
    }
}
