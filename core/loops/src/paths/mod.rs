//! Path analysis of one loop, after Ruan, Yan and Zhang, in five stages.
//!
//! 1. [`graph`]: the control-flow graph and its loops.
//! 2. [`count`]: the test paths that go round 0, 1, ... `max_times` times.
//! 3. [`tester`]: which of them are feasible, decided branch by branch.
//! 4. [`classes`]: classes of input, with the irrelevant blocks left out.
//! 5. [`patterns`]: classes that can keep going round and cannot get out.

mod classes;
mod count;
mod examples;
mod graph;
mod inputs;
mod nest;
mod patterns;
mod tester;
mod written;

use crate::limits;
use crate::source::Source;
use nest::Nest;
use std::collections::VecDeque;
use std::rc::Rc;
use stepcheck_protocol::loops::{Event, Graph, Node, NodeId, Order, Request, Step};
use stepcheck_protocol::sat::Problem;
use stepcheck_protocol::{Budget, Deadline, IntModel, Watch};
use stepcheck_system::Walker;
use tester::{Path, Tester};

/// Branches tried between two looks at the user's queries.
const NODES_PER_SLICE: usize = 64;

pub struct PathAnalysis {
    tester: Tester,
    graph: Graph,
    order: Order,
    root: Option<Rc<Path>>,
    nodes: Vec<Rc<Node>>,
    /// The ways out of branches that are yet to be tried.
    frontier: VecDeque<(NodeId, Rc<Path>, bool)>,
    spent: u64,
    is_done: bool,
}

impl PathAnalysis {
    /// Goes through the first two stages.
    pub fn new(
        source: Rc<Source>,
        focus: usize,
        request: &Request,
        watch: &mut Watch<Event>,
    ) -> Self {
        let walker = Walker::new(source.program.clone(), IntModel::Machine, request.assumptions);
        let nest = Nest::new(source, focus, request.max_times.clamp(1, Request::MOST_TIMES));
        let graph = graph::draw(&nest);
        watch.emit(|| Event::Graph(Box::new(graph.clone())));
        let loops = (0..)
            .zip(&graph.loops)
            .filter(|(_, each)| each.blocks.is_some())
            .map(|(at, _)| Step::Loop(at));
        for step in [Step::Blocks].into_iter().chain(loops).chain(count::candidates(&nest)) {
            watch.emit(|| Event::Step(step));
        }
        let tester = Tester { nest, walker, examples: Default::default() };
        let (node, path) =
            tester.root(&Budget::new(limits::UNITS_FOR_PATHS, watch.deadline.clone()));
        watch.emit(|| Event::Root(node.clone()));
        let root = path.map(Rc::new);
        let mut analysis = Self {
            tester,
            graph,
            order: request.order,
            root,
            nodes: vec![node.into()],
            frontier: VecDeque::new(),
            spent: 0,
            is_done: false,
        };
        analysis.branch(NodeId(0), analysis.root.clone());
        analysis
    }

    /// A stack and a queue are all that tell the two orders apart.
    fn branch(&mut self, id: NodeId, path: Option<Rc<Path>>) {
        let Some(path) = path else { return };
        match self.order {
            Order::DepthFirst => [false, true]
                .into_iter()
                .for_each(|way| self.frontier.push_front((id, path.clone(), way))),
            Order::BreadthFirst => {
                self.frontier.extend([true, false].map(|way| (id, path.clone(), way)))
            }
        }
    }

    /// Does a slice of the last three stages, and says whether there was any left.
    pub fn advance(&mut self, watch: &mut Watch<Event>) -> bool {
        if self.is_done {
            return false;
        }
        for _ in 0..NODES_PER_SLICE {
            let has_room = self.nodes.len() < limits::PATH_NODES
                && self.spent < limits::UNITS_FOR_PATHS
                && !watch.deadline.passed();
            let Some((parent, path, way)) = self.frontier.pop_front_if(|_| has_room) else {
                self.conclude(watch);
                break;
            };
            let (id, budget) = (
                NodeId(self.nodes.len() as u32),
                Budget::new(limits::UNITS_PER_BRANCH, watch.deadline.clone()),
            );
            let (node, path) = self.tester.child(&path, way, &budget);
            self.spent += budget.spent();
            self.nodes.push(Node { id, parent: Some(parent), ..node }.into());
            self.branch(id, path.map(Rc::new));
            let frontier = self.frontier.len() as u32;
            watch.emit(|| {
                Event::Step(Step::Branch { node: self.nodes[id.0 as usize].clone(), frontier })
            });
        }
        true
    }

    fn conclude(&mut self, watch: &mut Watch<Event>) {
        let tree =
            classes::Tree { nest: &self.tester.nest, graph: &self.graph, nodes: &self.nodes };
        let mut steps = Vec::from_iter(
            (!self.frontier.is_empty())
                .then_some(Step::Stopped { frontier: self.frontier.len() as u32 }),
        );
        steps.push(Step::Abstraction);
        steps.extend(tree.classes().into_iter().map(Step::Class));
        let patterns = patterns::matches(&tree);
        steps.extend(patterns.is_empty().then_some(Step::NoPattern));
        steps
            .into_iter()
            .chain(patterns.into_iter().map(Step::Pattern))
            .for_each(|step| watch.emit(|| Event::Step(step)));
        self.frontier.clear();
        self.is_done = true;
    }

    /// The nodes of the one path that takes these ways.
    pub fn walk(&self, ways: &[bool], deadline: &Deadline) -> Vec<Node> {
        let (mut nodes, mut path) = (vec![Node::clone(&self.nodes[0])], self.root.clone());
        for (&way, parent) in ways.iter().zip(0..) {
            let Some(from) = path else { break };
            let (node, next) = self.tester.child(
                &from,
                way,
                &Budget::new(limits::UNITS_PER_BRANCH, deadline.clone()),
            );
            nodes.push(Node { id: NodeId(parent + 1), parent: Some(NodeId(parent)), ..node });
            path = next.map(Rc::new);
        }
        nodes
    }

    /// The conditions that clash on the path that takes these ways, as clauses.
    pub fn clash(&self, ways: &[bool], deadline: &Deadline) -> Option<Problem> {
        let budget = || Budget::new(limits::UNITS_PER_BRANCH, deadline.clone());
        let (&last, before) = ways.split_last()?;
        let onward = |path: Path, &way| self.tester.child(&path, way, &budget()).1;
        let path = before.iter().try_fold(Path::clone(self.root.as_ref()?), onward)?;
        self.tester.clash(&path, last, &budget())
    }
}
