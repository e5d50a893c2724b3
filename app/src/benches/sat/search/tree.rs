//! The search tree: a node for each decision, and a leaf for each conflict.
//!
//! After a backjump CDCL does not try a decision's other value. The literal that the learnt clause
//! forces starts a new branch instead, from the level to which it jumped.

use super::{Moment, View};
use crate::draw::{Edge, Graph, Layout, Node, Shape};
use stepcheck_protocol::sat::Step;
use stepcheck_words::grouped;
use yew::prelude::*;

/// Of a larger tree only the end of the current branch is drawn, with each closed part as one node.
const DRAWN_WHOLE: usize = 90;
const DRAWN_DEPTH: usize = 6;

struct Branch {
    /// The step that made it.
    step: usize,
    parent: usize,
    level: u32,
    /// How many conflicts there are in the closed subtrees under it.
    closed: u32,
}

struct Tree {
    nodes: Vec<Branch>,
    /// From the root to where the search is.
    path: Vec<usize>,
}

fn is_node(steps: &[Step], at: usize) -> bool {
    match steps[at] {
        Step::Decide { .. }
        | Step::Flip { .. }
        | Step::Conflict { .. }
        | Step::Restart
        | Step::Satisfied => true,
        Step::Propagate { .. } => matches!(steps[at - 1], Step::Backjump { .. }),
        _ => false,
    }
}

impl Tree {
    fn of(steps: &[Step]) -> Self {
        let mut tree =
            Self { nodes: vec![Branch { step: 0, parent: 0, level: 0, closed: 0 }], path: vec![0] };
        for (at, step) in steps.iter().enumerate() {
            let is_open = |node: &Branch| matches!(steps[node.step], Step::Decide { .. });
            match *step {
                Step::Backjump { level } => tree.close_above(level, steps),
                Step::Restart => tree.close_above(0, steps),
                Step::Flip { .. } => {
                    let decision =
                        tree.path.iter().map(|&node| &tree.nodes[node]).rfind(|node| is_open(node));
                    tree.close_above(decision.map_or(0, |decision| decision.level - 1), steps);
                }
                _ => {}
            }
            if is_node(steps, at) {
                let parent = tree.path[tree.path.len() - 1];
                let level = tree.nodes[parent].level
                    + u32::from(matches!(step, Step::Decide { .. } | Step::Flip { .. }));
                tree.path.push(tree.nodes.len());
                tree.nodes.push(Branch { step: at, parent, level, closed: 0 });
            }
        }
        tree
    }

    fn close_above(&mut self, level: u32, steps: &[Step]) {
        while let Some(last) = self.path.pop_if(|last| self.nodes[*last].level > level) {
            let Branch { step, parent, closed, .. } = self.nodes[last];
            self.nodes[parent].closed +=
                closed + u32::from(matches!(steps[step], Step::Conflict { .. }));
        }
    }
}

impl View<'_> {
    pub fn tree(&self) -> Html {
        let moment = &**self.moment;
        let steps = &moment.stepped.search.steps[..];
        let now = Tree::of(&steps[..=moment.at]);
        let (mut nodes, mut edges, mut focus) = (Vec::new(), Vec::new(), 0);
        let mut add = |node: Node, parent: Option<usize>| {
            let class =
                classes!(["hidden", "path"].into_iter().find(|class| node.class.contains(*class)));
            edges.extend(parent.map(|parent| Edge { class, ..Edge::new(parent, nodes.len()) }));
            focus = if node.class.contains("current") { nodes.len() } else { focus };
            nodes.push(node);
            nodes.len() - 1
        };
        let drawn = |index: usize, branch: &Branch| {
            let mut node = self.branch(moment, branch.step);
            node.class.push((branch.step > moment.at).then_some("hidden"));
            node.class.push(now.path.contains(&index).then_some("path"));
            node.class.push((now.path.last() == Some(&index)).then_some("current"));
            node
        };
        if (0..steps.len()).filter(|&at| is_node(steps, at)).nth(DRAWN_WHOLE).is_none() {
            for (index, branch) in Tree::of(steps).nodes.iter().enumerate() {
                add(drawn(index, branch), (index > 0).then_some(branch.parent));
            }
        } else {
            let (above, shown) = now.path.split_at(now.path.len().saturating_sub(DRAWN_DEPTH));
            let closed = |count: u32| Node {
                class: classes!("bad"),
                ..Node::text(format!("✗ × {}", grouped(count)))
            };
            let mut parent = (!above.is_empty()).then(|| add(Node::text("…"), None));
            let mut count = above.iter().map(|&index| now.nodes[index].closed).sum();
            for index in shown.iter().map(Some).chain([None]) {
                if count > 0 {
                    add(closed(count), parent);
                }
                if let Some(&index) = index {
                    (parent, count) = (
                        Some(add(drawn(index, &now.nodes[index]), parent)),
                        now.nodes[index].closed,
                    );
                }
            }
        }
        html! { <Graph label={self.words.say("sat-pane-tree")} layout={Layout::Tree} {nodes} {edges} {focus} /> }
    }

    fn branch(&self, moment: &Moment, step: usize) -> Node {
        let show = |literal| moment.problem().show(literal);
        let (text, shape, class) = match moment.stepped.search.steps[step] {
            Step::Decide { literal, .. } | Step::Flip { literal } => {
                (show(literal), Shape::Box, "decided")
            }
            Step::Propagate { literal, .. } => (show(literal), Shape::Pill, ""),
            Step::Conflict { .. } => ("✗".into(), Shape::Dot, "bad"),
            Step::Satisfied => ("✓".into(), Shape::Dot, "good"),
            Step::Restart => (self.words.say("sat-tree-restart"), Shape::Pill, "warn"),
            _ => (String::new(), Shape::Dot, ""),
        };
        Node { shape, class: classes!(class), ..Node::text(text) }
    }
}
