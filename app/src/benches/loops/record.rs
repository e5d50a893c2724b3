//! What the engine has sent so far, arranged for looking things up.

use crate::engine::Run;
use crate::frame::{Stage, Tone};
use std::cell::OnceCell;
use std::rc::Rc;
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::{Ending, Event, Graph, Loops, Node, NodeId, Report, Step, Verdict};
use stepcheck_words::Words;

/// The five stages of the method, as permalinks name them.
pub const STAGES: [&str; 5] = ["graph", "paths", "feasibility", "classes", "patterns"];
pub const PROOF: &str = "proof";

#[derive(Default)]
pub struct Record {
    pub graph: Option<Graph>,
    pub steps: Vec<Step>,
    /// By id. Node `n` is visited at step `n - 1` of its stage.
    pub nodes: Vec<Rc<Node>>,
    /// The nodes at which a pattern is matched.
    pub suspects: Vec<NodeId>,
    /// It may be known before the last step.
    pub report: Option<Rc<Report>>,
    /// Until then, a graph may yet come.
    is_complete: bool,
    ideal: Option<Verdict>,
    machine: Option<Verdict>,
    depth_first_frontier: OnceCell<Vec<f64>>,
}

impl Record {
    pub fn new(run: &Run<Loops>) -> Self {
        let (report, is_complete) = (run.report.clone(), run.report.is_some());
        let mut record = Self { report, is_complete, ..Self::default() };
        for event in run.events.iter() {
            match &**event {
                Event::Settled(IntModel::Ideal, verdict) => record.ideal = Some(verdict.clone()),
                Event::Settled(IntModel::Machine, verdict) => {
                    record.machine = Some(verdict.clone())
                }
                Event::Judged(report) => record.report = Some(Rc::new((**report).clone())),
                Event::Graph(graph) => record.graph = Some((**graph).clone()),
                Event::Root(node) => record.nodes.push(node.clone().into()),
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
        record
    }

    pub fn verdict(&self, ints: IntModel) -> Option<&Verdict> {
        let report = self.report.as_deref();
        match ints {
            IntModel::Ideal => report.map(|report| &report.ideal).or(self.ideal.as_ref()),
            IntModel::Machine => report.map(|report| &report.machine).or(self.machine.as_ref()),
        }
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

    /// How many branches would be waiting after each, were the same tree searched depth first.
    pub fn depth_first_frontier(&self) -> &[f64] {
        self.depth_first_frontier.get_or_init(|| {
            let mut children = vec![[None; 2]; self.nodes.len()];
            for node in &self.nodes {
                if let Some(parent) = node.parent {
                    children[parent.0 as usize][usize::from(node.way)] = Some(node.id);
                }
            }
            let mut waiting = children.first().map_or(Vec::new(), |root| root.to_vec());
            let mut sizes = Vec::new();
            while let Some(next) = waiting.pop() {
                let Some(id) = next else { continue };
                if self.node(id).ending == Ending::Branches {
                    waiting.extend(children[id.0 as usize]);
                }
                sizes.push(waiting.len() as f64);
            }
            sizes
        })
    }

    pub fn stages(&self, words: &Words) -> Vec<Stage> {
        let stage = |id: &'static str, steps| {
            Stage::new(id, words.say(&format!("loops-stage-{id}")), steps)
        };
        let of_method = |(number, id)| {
            let [start, end] = [number, number + 1]
                .map(|first| self.steps.partition_point(|step| step.stage() < first));
            let mark = |(at, step): (usize, &Step)| match step {
                Step::Branch { node, .. } if self.is_suspect(node) => Some((at, Tone::Warn)),
                Step::Branch { node, .. } if matches!(node.ending, Ending::Pruned(_)) => {
                    Some((at, Tone::Bad))
                }
                _ => None,
            };
            let marks = self.steps[start..end].iter().enumerate().filter_map(mark).collect();
            Stage { marks, ..stage(id, end - start) }
        };
        let method =
            (1..).zip(STAGES).filter(|_| self.graph.is_some() || !self.is_complete).map(of_method);
        method.chain([stage(PROOF, 2)]).collect()
    }
}
