//! What the engine has sent so far, arranged for looking things up.

use crate::engine::Run;
use crate::frame::{Stage, Tone};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{Ending, Event, Graph, Loops, Node, NodeId, Step, Verdict};
use stepcheck_words::Words;

/// The five stages of the method, as permalinks name them.
pub const STAGES: [&str; 5] = ["graph", "paths", "feasibility", "classes", "patterns"];
pub const PROOF: &str = "proof";

#[derive(Default)]
pub struct Record {
    pub graph: Option<Graph>,
    pub steps: Vec<Step>,
    /// By id. Node `n` is visited at step `n - 1` of its stage.
    pub nodes: Vec<Node>,
    /// The nodes at which a pattern is matched.
    pub suspects: Vec<NodeId>,
    /// Until then, a graph may yet come.
    is_complete: bool,
    ideal: Option<Verdict>,
    machine: Option<Verdict>,
}

impl Record {
    pub fn new(run: &Run<Loops>) -> Self {
        let mut record = Self { is_complete: run.report.is_some(), ..Self::default() };
        for event in run.events.iter() {
            match &**event {
                Event::Settled(IntModel::Ideal, verdict) => record.ideal = Some(verdict.clone()),
                Event::Settled(IntModel::Machine, verdict) => {
                    record.machine = Some(verdict.clone())
                }
                Event::Graph(graph) => record.graph = Some((**graph).clone()),
                Event::Root(node) => record.nodes.push(node.clone()),
                Event::Step(step) => {
                    match step {
                        Step::Branch { node, .. } => record.nodes.push(node.clone()),
                        Step::Pattern(pattern) => record.suspects.push(pattern.node),
                        _ => {}
                    }
                    record.steps.push(step.clone());
                }
            }
        }
        if let Some(report) = &run.report {
            (record.ideal, record.machine) =
                (Some(report.ideal.clone()), Some(report.machine.clone()));
        }
        record
    }

    pub fn verdict(&self, ints: IntModel) -> Option<&Verdict> {
        if ints == IntModel::Ideal { self.ideal.as_ref() } else { self.machine.as_ref() }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// From the root down.
    pub fn path_to(&self, id: NodeId) -> Vec<&Node> {
        let mut path: Vec<_> =
            std::iter::successors(Some(self.node(id)), |node| Some(self.node(node.parent?)))
                .collect();
        path.reverse();
        path
    }

    pub fn is_suspect(&self, node: &Node) -> bool {
        node.repeats || self.suspects.contains(&node.id)
    }

    pub fn stages(&self, words: &Words) -> Vec<Stage> {
        let stage = |id: &'static str, steps| {
            Stage::new(id, words.say(&format!("loops-stage-{id}")), steps)
        };
        let of_method = |(number, id)| {
            let steps: Vec<_> = self.steps.iter().filter(|step| step.stage() == number).collect();
            let mark = |(at, step): (usize, &&Step)| match step {
                Step::Branch { node, .. } if self.is_suspect(node) => Some((at, Tone::Warn)),
                Step::Branch { node: Node { ending: Ending::Pruned(_), .. }, .. } => {
                    Some((at, Tone::Bad))
                }
                _ => None,
            };
            Stage {
                marks: steps.iter().enumerate().filter_map(mark).collect(),
                ..stage(id, steps.len())
            }
        };
        let method =
            (1..).zip(STAGES).filter(|_| self.graph.is_some() || !self.is_complete).map(of_method);
        method.chain([stage(PROOF, 2)]).collect()
    }
}
