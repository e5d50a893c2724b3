//! The abstract reachability graph, grown breadth first.
//!
//! A node is a point of the program with a *cube*: the predicates that are known there to be true
//! or false. Its successor along a block has those that the solver can show to hold afterwards.

use crate::automaton::{Automaton, Block, Symbolic};
use crate::limits;
use crate::subject::obstacle;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{AbstractNode, Fate, Obstacle, Round};
use stepcheck_solver::Term;
use stepcheck_system::System;

/// Predicates by position, in order, each with its truth.
pub type Cube = Vec<(usize, bool)>;

pub struct Abstraction<'a> {
    pub automaton: &'a Automaton,
    pub predicates: Vec<Term>,
    /// Only those from which a failure can be reached.
    pub blocks: Vec<Block>,
    effects: Vec<Effect<'a>>,
}

/// What one block does, and what has been asked about it.
struct Effect<'a> {
    after: Symbolic,
    decider: Decider<'a>,
    /// Each predicate as it is afterwards, in terms of before; `None` if its variables are dead then.
    predicates: Vec<Option<Term>>,
    /// Whether a cube implies that a predicate has a truth afterwards. With none, that it rules out the block.
    implied: FxHashMap<(Cube, Option<usize>), Option<bool>>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    expansions: Vec<u32>,
    failure: Option<usize>,
}

pub struct Node {
    point: usize,
    /// With the block from there.
    pub parent: Option<(usize, usize)>,
    cube: Cube,
    fate: Fate,
}

impl Graph {
    /// The nodes from the root to a failure.
    pub fn counterexample(&self) -> Option<Vec<usize>> {
        let mut path: Vec<_> =
            std::iter::successors(self.failure, |&node| Some(self.nodes[node].parent?.0)).collect();
        path.reverse();
        self.failure.map(|_| path)
    }
}

impl<'a> Abstraction<'a> {
    pub fn new(automaton: &'a Automaton) -> Self {
        let (mut blocks, mut pending, mut names) =
            (Vec::<Block>::new(), vec![Automaton::START], automaton.names.clone());
        while let Some(from) = pending.pop() {
            if blocks.iter().all(|block| block.from != from) {
                let own = automaton
                    .blocks(from, |_| false)
                    .into_iter()
                    .filter(|block| automaton.nodes[block.to].may_fail);
                blocks.extend(own.inspect(|block| pending.push(block.to)));
            }
        }
        blocks.sort_by_key(|block| block.from);
        let effect = |block: &Block| Effect {
            after: block.run(automaton, Symbolic::default(), &mut names),
            decider: Decider::new(automaton.terms()),
            predicates: Vec::new(),
            implied: FxHashMap::default(),
        };
        Self {
            automaton,
            predicates: Vec::new(),
            effects: blocks.iter().map(effect).collect(),
            blocks,
        }
    }

    /// A learned predicate is dropped once the program will not read one of its variables again.
    /// The user's is not, as `s == 2 * i` and `i == n` still say something of `s` and `n` then.
    pub fn add(&mut self, predicate: Term, is_users: bool) {
        let (automaton, terms) = (self.automaton, self.automaton.terms());
        if terms.is_const(predicate)
            || [predicate, terms.not(predicate)].iter().any(|each| self.predicates.contains(each))
        {
            return;
        }
        self.predicates.push(predicate);
        let is_shown = |term| automaton.vars.iter().any(|var| var.term == term && var.is_shown);
        let stays = is_users && terms.variables([predicate]).into_iter().all(is_shown);
        for (block, effect) in self.blocks.iter().zip(&mut self.effects) {
            let is_kept =
                stays && !automaton.is_failure(block.to) || automaton.is_live(block.to, predicate);
            effect.predicates.push(is_kept.then(|| effect.after.evaluate(terms, predicate)));
        }
    }

    pub fn literal(&self, (at, truth): (usize, bool)) -> Term {
        if truth { self.predicates[at] } else { self.automaton.terms().not(self.predicates[at]) }
    }

    /// What is known of the `used` predicates after a block; `None` if the cube rules it out.
    pub fn successor(
        &mut self,
        block: usize,
        cube: &Cube,
        used: &[usize],
        budget: &Budget,
    ) -> Result<Option<Cube>, Obstacle> {
        let (terms, mut given) =
            (self.automaton.terms(), self.effects[block].after.path_condition());
        given.extend(cube.iter().map(|&literal| self.literal(literal)));
        let Effect { decider, predicates, implied, .. } = &mut self.effects[block];
        let tracked = || used.iter().filter_map(|&at| Some((at, predicates[at]?)));
        let key = |at| (cube.clone(), at);
        let open: Vec<_> =
            tracked().filter(|&(at, _)| !implied.contains_key(&key(Some(at)))).collect();
        let is_impossible = implied.get(&key(None)).map(Option::is_some);
        if is_impossible.is_none() || is_impossible == Some(false) && !open.is_empty() {
            let mut ask = |more: Term| {
                decider.check(&[&given[..], &[more]].concat(), &budget.portion(limits::QUERY_WORK))
            };
            // One solution gives the only truths that could be implied, and each further one drops some.
            let first = ask(Term::TRUE);
            let is_impossible = first.is_unsat();
            let literal = |(at, after), truth: bool| {
                (at, truth, if truth { after } else { terms.not(after) })
            };
            let mut hopeful: Vec<_> = match &first.model() {
                Some(model) => {
                    let mut values = model.evaluator(terms);
                    open.iter().map(|&each| literal(each, values.holds(each.1))).collect()
                }
                None if is_impossible => Vec::new(),
                None => open
                    .iter()
                    .flat_map(|&each| [literal(each, true), literal(each, false)])
                    .collect(),
            };
            while !hopeful.is_empty() {
                match ask(terms.not(terms.all(hopeful.iter().map(|each| each.2)))) {
                    Outcome::Unsat(_) => break,
                    Outcome::Sat(model) => {
                        let mut values = model.evaluator(terms);
                        hopeful.retain(|each| values.holds(each.2));
                    }
                    Outcome::Unknown(_) => {
                        hopeful.retain(|each| ask(terms.not(each.2)).is_unsat());
                        break;
                    }
                }
            }
            budget.spend(1).map_err(obstacle)?;
            implied.insert(key(None), is_impossible.then_some(false));
            for (at, _) in open {
                implied.insert(
                    key(Some(at)),
                    hopeful.iter().find(|each| each.0 == at).map(|each| each.1),
                );
            }
        }
        budget.spend(1 + used.len()).map_err(obstacle)?;
        let known =
            || tracked().filter_map(|(at, _)| Some((at, implied[&key(Some(at))]?))).collect();
        Ok(implied[&key(None)].is_none().then(known))
    }

    /// Stops at the first failure.
    pub fn explore(
        &mut self,
        used: &[usize],
        most_nodes: usize,
        budget: &Budget,
    ) -> Result<Graph, Obstacle> {
        let root =
            Node { point: Automaton::START, parent: None, cube: Vec::new(), fate: Fate::Reached };
        let (mut graph, mut pending) =
            (Graph { nodes: vec![root], ..Graph::default() }, VecDeque::from([0]));
        while let Some(parent) = pending.pop_front().filter(|_| graph.failure.is_none()) {
            graph.expansions.push(parent as u32);
            let (from, before) = (graph.nodes[parent].point, graph.nodes[parent].cube.clone());
            for block in (0..self.blocks.len())
                .filter(|&block| self.blocks[block].from == from)
                .collect::<Vec<_>>()
            {
                let (point, cube) =
                    (self.blocks[block].to, self.successor(block, &before, used, budget)?);
                let covers = |other: &Node, cube: &Cube| {
                    other.point == point
                        && other.fate == Fate::Reached
                        && other.cube.iter().all(|literal| cube.contains(literal))
                };
                let fate = cube.as_ref().map_or(Fate::Impossible, |cube| {
                    let cover = graph.nodes.iter().position(|other| covers(other, cube));
                    cover.map_or(Fate::Reached, |cover| Fate::Covered(cover as u32))
                });
                match fate {
                    Fate::Reached if self.automaton.is_failure(point) => {
                        graph.failure = Some(graph.nodes.len())
                    }
                    Fate::Reached => pending.push_back(graph.nodes.len()),
                    _ => {}
                }
                graph.nodes.push(Node {
                    point,
                    parent: Some((parent, block)),
                    cube: cube.unwrap_or_default(),
                    fate,
                });
            }
            if graph.nodes.len() > most_nodes {
                return Err(Obstacle::TooBig);
            }
        }
        Ok(graph)
    }

    /// At each loop head: what all its nodes know, and that one of them applies.
    pub fn invariants(&self, graph: &Graph, system: &System) -> Vec<Vec<Term>> {
        let terms = system.terms();
        self.automaton.invariants(system, |point, translation| {
            if !self.automaton.nodes[point].may_fail {
                return Vec::new();
            }
            let own =
                graph.nodes.iter().filter(|node| node.point == point && node.fate == Fate::Reached);
            let restated = |node: &Node| {
                node.cube
                    .iter()
                    .filter_map(|&literal| translation.of(self.literal(literal)))
                    .collect()
            };
            let all: Vec<Vec<Term>> = own.map(restated).collect();
            let is_stronger = |at: usize| {
                all[at + 1..]
                    .iter()
                    .any(|later| later.iter().all(|literal| all[at].contains(literal)))
            };
            let cubes: Vec<_> =
                (0..all.len()).filter(|&at| !is_stronger(at)).map(|at| &all[at]).collect();
            let is_common = |literal: &Term| cubes.iter().all(|cube| cube.contains(literal));
            let rest = |cube: &&Vec<Term>| {
                terms.all(cube.iter().copied().filter(|literal| !is_common(literal)))
            };
            let common =
                cubes.iter().take(1).flat_map(|cube| cube.iter().copied().filter(is_common));
            common.chain([terms.any(cubes.iter().map(rest))]).collect()
        })
    }

    pub fn shown(&self, graph: &Graph) -> Round {
        let literal = |&(at, truth): &(usize, bool)| {
            (at as u32, truth, self.automaton.show(self.literal((at, truth))))
        };
        let node = |node: &Node| AbstractNode {
            point: node.point as u32,
            parent: node.parent.map(|(parent, block)| (parent as u32, block as u32)),
            literals: node.cube.iter().map(literal).collect(),
            fate: node.fate,
        };
        let nodes = graph.nodes.iter().map(node).collect();
        Round {
            predicates: self.predicates.len() as u32,
            nodes,
            expansions: graph.expansions.clone(),
            ..Round::default()
        }
    }
}
