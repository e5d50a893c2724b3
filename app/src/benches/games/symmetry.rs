//! The Orbit and Folding stages: symmetric positions, and the game graph as they merge.

use super::sheet::Sheet;
use super::{Context, Shown};
use crate::draw::{Edge, Graph, Layout, Node};
use crate::frame::{Choice, Pane, Question};
use std::collections::BTreeSet;
use stepcheck_board::Bits;
use stepcheck_protocol::games::{FoldNode, Image, Opening};
use stepcheck_words::say;
use yew::prelude::*;

/// The longer side of a board in the graph.
const BOARD: f64 = 54.0;

/// The leading digits are enough to tell which hash is the least.
fn short(hash: u64) -> String {
    format!("{:06x}", hash >> 40)
}

pub fn orbit(context: &Context) -> Option<Shown> {
    let Context { words, step, .. } = *context;
    let Opening { orbit, representative, .. } = context.digest.opening.as_ref()?;
    let twin = |index: usize| {
        orbit
            .iter()
            .take(index)
            .find(|earlier| Some(earlier.state) == orbit.get(index).map(|image| image.state))
    };
    let chosen = step >= orbit.len();
    let card = |(index, image): (usize, &Image)| {
        let current = if chosen { index == *representative } else { index == step };
        html! {
            <figure class={classes!("image", current.then_some("current"), twin(index).map(|_| "twin"), (index > step).then_some("to-come"))}>
                { context.picture(image.state).small() }
                <figcaption>{ words.fact(&image.symmetry) }<code>{ short(image.hash) }</code></figcaption>
            </figure>
        }
    };
    let caption = |step: usize| match (orbit.get(step), twin(step)) {
        (Some(image), _) if step == 0 => say!(words, "games-orbit-start", hash = short(image.hash)),
        (Some(image), Some(twin)) => say!(
            words,
            "games-orbit-same",
            symmetry = words.fact(&image.symmetry),
            twin = words.fact(&twin.symmetry)
        ),
        (Some(image), None) => say!(
            words,
            "games-orbit-new",
            symmetry = words.fact(&image.symmetry),
            hash = short(image.hash)
        ),
        (None, _) => {
            let size = (0..orbit.len()).filter(|&index| twin(index).is_none()).count();
            say!(
                words,
                "games-orbit-least",
                size = size,
                hash =
                    orbit.get(*representative).map(|image| short(image.hash)).unwrap_or_default()
            )
        }
    };
    let question = orbit.get(step + 1).map(|next| Question {
        prompt: say!(words, "games-ask-image", symmetry = words.fact(&next.symmetry)),
        choices: [("games-answer-new", true), ("games-answer-seen", false)]
            .map(|(id, new)| Choice::new(words.say(id), new == twin(step + 1).is_none()))
            .to_vec(),
        several: false,
        why: caption(step + 1),
    });
    let body = html! { <div class="orbit">{ for orbit.iter().enumerate().map(card) }</div> };
    let exported = |image: &Image| {
        (context.picture(image.state), vec![words.fact(&image.symmetry), short(image.hash)])
    };
    let cards: Vec<_> = orbit.iter().take(step + 1).map(exported).collect();
    let sheet = html! { <Sheet label={words.say("games-orbit")} {cards} /> };
    Some(Shown {
        panes: vec![vec![Pane::new(words.say("games-orbit"), body).tools(sheet)]],
        caption: caption(step),
        question,
        ..Shown::default()
    })
}

/// The nodes that merge into an earlier one, in order.
fn merges(opening: &Opening) -> Vec<usize> {
    (0..opening.folding.len()).filter(|&index| opening.folding[index].twin.is_some()).collect()
}

/// Where nothing merges there is no quotient to show either.
pub fn folding_steps(opening: &Opening) -> usize {
    match merges(opening).len() {
        0 => 1,
        merges => merges + 2,
    }
}

/// Step 0 is the whole graph, each further step merges one node, and the last is the quotient.
pub fn folding(context: &Context) -> Option<Shown> {
    let Context { words, step, .. } = *context;
    let opening = context.digest.opening.as_ref()?;
    let (nodes, merges) = (&opening.folding, merges(opening));
    let merging = |step: usize| {
        let &index = merges.get(step.checked_sub(1)?)?;
        nodes.get(index)?.twin.map(|(twin, symmetry)| (index, twin, symmetry))
    };
    let (now, folded) = (merging(step), step > merges.len());
    let merged = |index: usize| merges.iter().take(step).any(|&other| other == index);
    let class_of =
        |index: usize| nodes.get(index).and_then(|node| node.twin).map_or(index, |(twin, _)| twin);
    let kept: Vec<usize> = (0..nodes.len()).filter(|&index| !folded || !merged(index)).collect();
    let place = |index: usize| {
        kept.iter().position(|&other| other == if folded { class_of(index) } else { index })
    };
    let node = |&index: &usize| {
        let weight =
            1 + (0..nodes.len()).filter(|&other| merged(other) && class_of(other) == index).count();
        let class = match now {
            Some((joiner, ..)) if joiner == index => "current warn joining",
            Some((_, twin, _)) if twin == index => "joined",
            _ if merged(index) => "faint",
            _ => "",
        };
        Node {
            tag: if weight > 1 { format!("×{weight}") } else { String::new() },
            class: classes!(class),
            ..context.picture(nodes[index].state).node(BOARD)
        }
    };
    let pairs =
        kept.iter().flat_map(|&from| nodes[from].successors.iter().map(move |&to| (from, to)));
    let pairs: BTreeSet<_> = pairs
        .filter_map(|(from, to)| {
            Some((place(from)?, place(to)?, !folded && (merged(from) || merged(to))))
        })
        .collect();
    let edges: Vec<Edge> = pairs
        .into_iter()
        .map(|(from, to, gone)| Edge {
            back: to < from,
            class: classes!(gone.then_some("faint")),
            ..Edge::new(from, to)
        })
        .collect();
    let is_tree = edges.len() + 1 == kept.len() && edges.iter().all(|edge| !edge.back);
    let caption = |step: usize| match merging(step) {
        Some((.., symmetry)) => say!(
            words,
            "games-fold-merge",
            symmetry = words.fact(&symmetry),
            left = nodes.len() - step
        ),
        None if merges.is_empty() => say!(words, "games-fold-none", count = nodes.len()),
        None if step == 0 => say!(words, "games-fold-start", count = nodes.len()),
        None => say!(
            words,
            "games-fold-done",
            count = nodes.len(),
            classes = nodes.len() - merges.len()
        ),
    };
    let question = merging(step + 1).map(|(joiner, twin, _)| {
        let stones = |node: &FoldNode| node.state.occupied().count();
        let rivals = (0..nodes.len()).filter(|&index| index != twin && nodes[index].twin.is_none() && stones(&nodes[index]) == stones(&nodes[twin]));
        let options: BTreeSet<usize> = rivals.filter(|&index| nodes[index].state.stones != nodes[twin].state.stones).take(2).chain([twin]).collect();
        let choice = |index: usize| Choice::new(html! { <span class="sample">{ context.picture(nodes[index].state).small() }</span> }, index == twin);
        Question {
            prompt: say!(words, "games-ask-twin", rows = nodes[joiner].state.rows(&context.record.rules.grid)),
            choices: options.into_iter().map(choice).collect(),
            several: false,
            why: caption(step + 1),
        }
    });
    let graph = html! {
        <Graph label={words.say("games-game-graph")} nodes={kept.iter().map(node).collect::<Vec<_>>()} {edges}
            layout={if is_tree { Layout::Tree } else { Layout::Downwards }} focus={now.map(|(joiner, ..)| joiner)} />
    };
    Some(Shown {
        panes: vec![vec![Pane::new(words.say("games-game-graph"), graph)]],
        caption: caption(step),
        question,
        ..Shown::default()
    })
}
