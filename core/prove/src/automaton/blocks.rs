//! Runs of edges with no choice along them, which a picture shows as one.

use super::{Automaton, Edge, Names, Symbolic};
use stepcheck_protocol::proofs::Statement;

#[derive(Clone)]
pub struct Block {
    pub from: usize,
    pub to: usize,
    edges: Vec<usize>,
}

impl Automaton {
    /// The blocks that leave a node. Each ends at a choice, a loop head, or where `stops` says.
    pub fn blocks(&self, from: usize, stops: impl Fn(usize) -> bool) -> Vec<Block> {
        let block = |&first: &usize| {
            let (mut edges, mut edge) = (vec![first], &self.edges[first]);
            while let [only] = self.nodes[edge.to].outgoing[..]
                && self.nodes[edge.to].head.is_none()
                && !edge.goes_round()
                && !stops(edge.to)
            {
                edges.push(only);
                edge = &self.edges[only];
            }
            Block { from, to: edge.to, edges }
        };
        self.nodes[from].outgoing.iter().map(block).collect()
    }
}

impl Block {
    pub fn edges<'a>(
        &'a self,
        automaton: &'a Automaton,
    ) -> impl DoubleEndedIterator<Item = &'a Edge> {
        self.edges.iter().map(|&edge| &automaton.edges[edge])
    }

    pub fn statements(&self, automaton: &Automaton) -> Vec<Statement> {
        let all = self.edges(automaton).map(|edge| edge.statement.clone());
        all.filter(|statement| !statement.text.is_empty()).collect()
    }

    pub fn run(&self, automaton: &Automaton, mut state: Symbolic, names: &mut Names) -> Symbolic {
        self.edges(automaton).for_each(|edge| drop(state.take(automaton.terms(), edge, names)));
        state
    }
}
