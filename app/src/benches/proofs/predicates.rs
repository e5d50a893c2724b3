//! Predicate abstraction: an abstract reachability graph for each round of refinement.

use super::predicate_list::PredicateList;
use super::scene::{Scene, Shown, Stepped, brief, code, lit, node_lines};
use crate::draw::{self, Edge, Layout, Shape, clipped};
use crate::frame::{Choice, Highlight, Pane, Question, Tone};
use stepcheck_protocol::proofs::{AbstractNode, Block, Fate, PointKind, Refinement, Round};
use stepcheck_words::say;
use yew::prelude::*;

/// The steps of one round, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Phase {
    Start,
    /// By position in the round's expansions.
    Expand(usize),
    Path,
    Formula,
    Interpolants,
}

fn steps(work: &Refinement) -> impl Iterator<Item = (usize, Phase)> {
    work.rounds.iter().enumerate().flat_map(|(number, round)| {
        let mut phases = vec![Phase::Start];
        phases.extend((0..round.expansions.len()).map(Phase::Expand));
        if let Some(found) = &round.counterexample {
            phases.extend([Phase::Path, Phase::Formula]);
            phases.extend((!found.interpolants.is_empty()).then_some(Phase::Interpolants));
        }
        phases.into_iter().map(move |phase| (number, phase))
    })
}

impl Stepped for Refinement {
    fn marks(&self) -> Vec<Option<Tone>> {
        let mark = |(_, phase)| match phase {
            Phase::Path => Some(Tone::Bad),
            Phase::Interpolants => Some(Tone::Info),
            _ => None,
        };
        steps(self).map(mark).collect()
    }

    fn show(&self, scene: &Scene, at: usize) -> Shown {
        let (words, view) = (scene.words, View::new(self, scene, at));
        let graph = scene
            .picture(say!(words, "proofs-graph-number", number = view.number + 1), view.graph());
        let path = if view.phase >= Phase::Formula { "proofs-path-formula" } else { "proofs-path" };
        let (learned, fresh) = view.learned();
        let is_current = scene.record.request.predicates == scene.props.request.predicates;
        let list = html! {
            <PredicateList own={scene.props.request.predicates.clone()} learned={learned.to_vec()} {fresh} frozen={scene.mode.frozen}
                unreadable={if is_current { self.unreadable.clone() } else { Vec::new() }}
                on_own={scene.props.edit(|request, own| request.predicates = own)}
                on_adopt={scene.props.edit(|request, own| (request.predicates, request.refine) = (own, false))} />
        };
        Shown {
            panes: vec![
                vec![graph.tools(scene.controls()).main()],
                vec![
                    Pane::new(words.say("proofs-predicates"), list).height(0.0).kept(),
                    scene.or_outcome(scene.pane(path, view.path_table())).kept(),
                    scene.pane("proofs-boolean-program", view.boolean_program()).behind(),
                ],
            ],
            caption: view.caption(),
            highlights: view.highlights(),
            ..Shown::default()
        }
    }

    fn question(&self, scene: &Scene, at: usize) -> Option<Question> {
        let (words, view) = (scene.words, View::new(self, scene, at));
        let (children, why) = (view.children(), view.caption());
        let node = |at: usize| &view.round.nodes[at];
        match (view.phase, &children[..]) {
            (Phase::Formula, _) => {
                let is_real = !view.round.counterexample.as_ref()?.is_spurious;
                Some(scene.yes_or_no(words.say("proofs-ask-real"), is_real, why))
            }
            (Phase::Expand(_), &[child]) if node(child).fate != Fate::Impossible => {
                // A predicate is not tracked where its variables are no longer needed.
                let all = self.rounds.iter().flat_map(|round| &round.nodes);
                let there = all.filter(|other| other.point == node(child).point);
                let tracked = there.flat_map(|other| &other.literals).map(|literal| literal.0);
                let newest = tracked.filter(|&at| at < view.round.predicates).max()?;
                let known = node(child).literals.iter().find(|it| it.0 == newest).map(|it| it.1);
                let choices = [("true", Some(true)), ("false", Some(false)), ("either", None)].map(
                    |(id, truth)| {
                        Choice::new(words.say(&format!("proofs-known-{id}")), truth == known)
                    },
                );
                let (by, predicate) =
                    (brief(&label(view.block(node(child))?)), &self.predicates[newest as usize]);
                let prompt = say!(words, "proofs-ask-known", by = by, predicate = predicate);
                Some(Question { prompt, choices: choices.to_vec(), several: false, why })
            }
            (Phase::Expand(_), [_, _, ..]) => {
                let choice = |&at: &usize| {
                    Some(Choice::new(
                        code(&brief(&label(view.block(node(at))?))),
                        node(at).fate != Fate::Impossible,
                    ))
                };
                let from = view.expanded()?;
                let prompt = say!(
                    words,
                    "proofs-ask-ways",
                    place = scene.place(from.point),
                    known = knowledge(from)
                );
                Some(Question {
                    prompt,
                    choices: children.iter().filter_map(choice).collect(),
                    several: true,
                    why,
                })
            }
            _ => None,
        }
    }
}

/// A block on one line, with its tests in brackets.
fn label(block: &Block) -> String {
    let statements = block.statements.iter().filter(|it| !it.text.is_empty());
    let texts =
        statements.map(|it| if it.is_test { format!("[{}]", it.text) } else { it.text.clone() });
    texts.collect::<Vec<_>>().join("; ")
}

fn literals(node: &AbstractNode) -> Vec<String> {
    match &node.literals[..] {
        _ if node.fate == Fate::Impossible => vec!["false".into()],
        [] => vec!["true".into()],
        literals => literals.iter().map(|literal| literal.2.clone()).collect(),
    }
}

pub fn knowledge(node: &AbstractNode) -> String {
    literals(node).join(" && ")
}

pub struct View<'a> {
    pub work: &'a Refinement,
    pub scene: &'a Scene<'a>,
    number: usize,
    pub round: &'a Round,
    pub phase: Phase,
}

impl<'a> View<'a> {
    fn new(work: &'a Refinement, scene: &'a Scene<'a>, at: usize) -> Self {
        let (number, phase) = steps(work).nth(at).expect("the step is one of the stage's");
        Self { work, scene, number, round: &work.rounds[number], phase }
    }

    pub fn block(&self, node: &AbstractNode) -> Option<&'a Block> {
        node.parent.map(|(_, block)| &self.work.blocks[block as usize])
    }

    fn expanded(&self) -> Option<&'a AbstractNode> {
        let Phase::Expand(at) = self.phase else { return None };
        Some(&self.round.nodes[self.round.expansions[at] as usize])
    }

    /// The nodes that this step makes.
    pub fn children(&self) -> Vec<usize> {
        let Phase::Expand(at) = self.phase else { return Vec::new() };
        let (nodes, parent) = (&self.round.nodes, self.round.expansions[at]);
        (0..nodes.len()).filter(|&at| nodes[at].parent.is_some_and(|it| it.0 == parent)).collect()
    }

    fn is_failure(&self, node: &AbstractNode) -> bool {
        self.scene.point(node.point).kind == PointKind::Failure
    }

    /// The node that the step is most about.
    fn focus(&self) -> usize {
        let interest = |&at: &usize| match &self.round.nodes[at] {
            node if self.is_failure(node) => 3,
            AbstractNode { fate: Fate::Covered(_), .. } => 2,
            node => i32::from(node.fate == Fate::Reached),
        };
        let last = || self.round.counterexample.as_ref()?.path.last().map(|&at| at as usize);
        match self.phase {
            Phase::Start => 0,
            Phase::Expand(at) => {
                let child = self.children().into_iter().rev().max_by_key(interest);
                child.unwrap_or(self.round.expansions[at] as usize)
            }
            _ => last().unwrap_or(0),
        }
    }

    /// From the root to that node.
    pub fn path(&self) -> Vec<usize> {
        let parent = |&at: &usize| self.round.nodes[at].parent.map(|it| it.0 as usize);
        let mut path: Vec<_> = std::iter::successors(Some(self.focus()), parent).collect();
        path.reverse();
        path
    }

    /// The predicates that refinement has added so far, and how many of the last are new.
    fn learned(&self) -> (&'a [String], usize) {
        let (own, now) = (self.work.rounds[0].predicates as usize, self.round.predicates as usize);
        let next = self.work.rounds.get(self.number + 1).map(|next| next.predicates as usize);
        let end = match self.phase {
            Phase::Interpolants => next.unwrap_or(self.work.predicates.len()),
            _ => now,
        };
        (&self.work.predicates[own..end], end - now)
    }

    fn caption(&self) -> String {
        let (scene, words, round) = (self.scene, self.scene.words, self.round);
        let node = &round.nodes[self.focus()];
        let (learned, fresh) = self.learned();
        let mut children = self.children().into_iter().map(|at| &round.nodes[at]);
        let ruled_out = children.find(|node| node.fate == Fate::Impossible);
        let is_spurious = round.counterexample.as_ref().is_some_and(|found| found.is_spurious);
        let id = match (self.phase, node.fate) {
            (Phase::Start, _) if self.number > 0 => "again",
            (Phase::Start, _) => "start",
            (Phase::Expand(_), _) if self.children().is_empty() => "ends",
            (Phase::Expand(_), Fate::Impossible) if self.is_failure(node) => "safe",
            (Phase::Expand(_), _) if self.is_failure(node) => "error",
            (Phase::Expand(_), Fate::Covered(_)) => "covered",
            (Phase::Expand(_), _) if ruled_out.is_some() => "ruled-out",
            (Phase::Expand(_), _) if self.children().len() > 1 => "both",
            (Phase::Expand(_), _) if node.literals.is_empty() => "nothing",
            (Phase::Expand(_), _) => "known",
            (Phase::Path, _) => "path",
            (Phase::Formula, _) if is_spurious => "spurious",
            (Phase::Formula, _) => "real",
            (Phase::Interpolants, _) => "interpolants",
        };
        let test =
            ruled_out.and_then(|node| self.block(node)?.statements.iter().find(|it| it.is_test));
        say!(
            words,
            &format!("proofs-abstraction-{id}"),
            count = round.predicates,
            from = self.expanded().map(|from| scene.place(from.point)).unwrap_or_default(),
            before = self.expanded().map(|from| brief(&knowledge(from))).unwrap_or_default(),
            place = scene.place(node.point),
            known = brief(&knowledge(node)),
            test = test.map(|test| brief(&test.text)).unwrap_or_default(),
            added = fresh,
            fresh = clipped(&learned[learned.len() - fresh..].join(", "), 40)
        )
    }

    fn highlights(&self) -> Vec<Highlight> {
        let nodes = self.path().into_iter().map(|at| &self.round.nodes[at]);
        let blocks =
            nodes.filter(|node| node.fate != Fate::Impossible).filter_map(|node| self.block(node));
        let formula = self.round.counterexample.iter().filter(|_| self.phase >= Phase::Formula);
        let clashes =
            formula.flat_map(|found| found.formula.iter().flatten()).filter(|it| it.clashes);
        let mut lights: Vec<_> = clashes.map(|conjunct| lit(conjunct.span, "bad")).collect();
        for statement in blocks.flat_map(|block| &block.statements) {
            if lights.iter().all(|light| light.span != statement.span) {
                lights.push(lit(statement.span, "path"));
            }
        }
        let node = self.expanded().unwrap_or(&self.round.nodes[self.focus()]);
        lights.push(lit(self.scene.point(node.point).span, "current"));
        lights
    }

    fn graph(&self) -> Html {
        let (scene, nodes) = (self.scene, &self.round.nodes);
        let expanded = match self.phase {
            Phase::Start => &[],
            Phase::Expand(at) => &self.round.expansions[..=at],
            _ => &self.round.expansions[..],
        };
        let (children, path, focus) = (self.children(), self.path(), self.focus());
        let is_hidden =
            |node: &AbstractNode| node.parent.is_some_and(|it| !expanded.contains(&it.0));
        let on_path = |at: usize| match self.phase {
            _ if !path.contains(&at) || nodes[at].fate == Fate::Impossible => None,
            Phase::Start | Phase::Expand(_) => Some("path"),
            _ => Some("bad"),
        };
        let draw_node = |(at, node): (usize, &AbstractNode)| {
            let covers =
                children.iter().any(|&child| nodes[child].fate == Fate::Covered(at as u32));
            let class = classes!(
                is_hidden(node).then_some("hidden"),
                (children.contains(&at) || at == focus).then_some("current"),
                covers.then_some("warn"),
                scene.is_hovered(scene.point(node.point).span).then_some("hover"),
            );
            let plain = |text: String, shape, own| draw::Node {
                shape,
                class: classes!(class.clone(), own),
                ..draw::Node::text(text)
            };
            match (node.fate, scene.point(node.point).kind) {
                (Fate::Impossible, _) => plain("✕".into(), Shape::Dot, "proofs-impossible"),
                (_, PointKind::Failure) => plain(scene.tag(node.point), Shape::Pill, "bad"),
                (_, PointKind::End) => plain(scene.tag(node.point), Shape::Pill, ""),
                (fate, _) => {
                    let (mut lines, is_covered) =
                        (node_lines(&literals(node)), fate != Fate::Reached);
                    lines.extend(is_covered.then(|| scene.words.say("proofs-covered")));
                    let class =
                        classes!(class, on_path(at), is_covered.then_some("proofs-covered"));
                    draw::Node { lines, tag: scene.tag(node.point), shape: Shape::Box, class }
                }
            }
        };
        let edge = |(at, node): (usize, &AbstractNode)| {
            Some(Edge {
                label: clipped(&label(self.block(node)?), 20),
                class: classes!(
                    is_hidden(node).then_some("hidden"),
                    on_path(at),
                    (node.fate == Fate::Impossible).then_some("dashed")
                ),
                ..Edge::new(node.parent?.0 as usize, at)
            })
        };
        html! {
            <draw::Graph label={scene.words.say("proofs-graph")} layout={Layout::Tree} {focus}
                nodes={nodes.iter().enumerate().map(draw_node).collect::<Vec<_>>()}
                edges={nodes.iter().enumerate().filter_map(edge).collect::<Vec<_>>()}
                on_hover={scene.hovering_nodes(nodes.iter().map(|node| node.point))} />
        }
    }
}
