//! The loop-free paths from the start or a loop head, to the next loop head or to an assertion.

use crate::automaton::{Automaton, Edge};
use crate::claims::conjuncts;
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_protocol::proofs::{Duty, Obstacle, Statement};
use stepcheck_solver::{Op, Term};
use stepcheck_system::operands;

pub struct Path {
    pub duty: Duty,
    pub from: usize,
    pub to: usize,
    /// The conjuncts of what is claimed at either end.
    pub given: Vec<Term>,
    pub goal: Vec<Term>,
    pub edges: Vec<Edge>,
}

/// Those with nothing to show are left out.
pub fn all(automaton: &Automaton) -> Result<Vec<Path>, Obstacle> {
    let (terms, mut paths, mut tried) = (automaton.terms(), Vec::new(), 0);
    let invariants = |node: usize| {
        automaton.nodes[node].head.as_ref().map_or(Vec::new(), |head| head.invariants.clone())
    };
    let heads = automaton
        .heads()
        .map(|(node, _)| node)
        .filter(|&node| assumption(automaton, node).is_none());
    for from in [Automaton::START].into_iter().chain(heads) {
        let mut pending: Vec<Vec<Edge>> =
            automaton.outgoing(from).rev().map(|edge| vec![edge.clone()]).collect();
        while let Some(mut edges) = pending.pop() {
            tried += 1;
            if tried > 10 * limits::PATHS || paths.len() > limits::PATHS {
                return Err(Obstacle::TooBig);
            }
            let last = edges.len() - 1;
            let (to, goes_round) = (edges[last].to, edges[last].goes_round());
            let (duty, goal) = if let Some(shortcut) = assumption(automaton, to) {
                edges.push(shortcut);
                pending.push(edges);
                continue;
            } else if automaton.is_failure(to) {
                let failing = std::mem::replace(&mut edges[last].test, Term::TRUE);
                // The goal speaks of this edge's inputs, so they must keep their names.
                (edges[last].updates, edges[last].inputs) = Default::default();
                edges[last].statement = Statement::default();
                let ways = operands(terms, Op::Or, failing).into_iter();
                (Duty::Exit, conjuncts(terms, terms.all(ways.map(|way| terms.not(way)))))
            } else if automaton.nodes[to].head.is_some() || goes_round {
                (if goes_round { Duty::Preservation } else { Duty::Initiation }, invariants(to))
            } else {
                pending.extend(
                    automaton
                        .outgoing(to)
                        .rev()
                        .map(|edge| [&edges[..], std::slice::from_ref(edge)].concat()),
                );
                continue;
            };
            paths.extend((!goal.is_empty()).then(|| Path {
                duty,
                from,
                to,
                given: invariants(from),
                goal,
                edges,
            }));
        }
    }
    Ok(paths)
}

/// A `requires \forall` runs as a loop that tries each index. Here that is one edge, whose test is
/// the loop's invariant with its counter at the limit.
fn assumption(automaton: &Automaton, node: usize) -> Option<Edge> {
    let (terms, head) = (automaton.terms(), automaton.nodes[node].head.as_ref()?);
    if !automaton.walker.symex.program.claims.loops[head.claims?].is_generated {
        return None;
    }
    let exit = automaton.outgoing(node).max_by_key(|edge| edge.to)?;
    let [counter, limit, _] = terms.operands_of(Op::Lt, terms.not(exit.test))?;
    let is_general = |&&fact: &&Term| terms.variables([fact]).contains(&automaton.any_index);
    let general = terms.all(head.invariants.iter().filter(is_general).copied());
    let test = terms.substitute(general, &mut FxHashMap::from_iter([(counter, limit)]));
    let statement = Statement {
        text: super::derivation::claim(automaton, &automaton.names, &[test]),
        ..exit.statement.clone()
    };
    Some(Edge { test, updates: vec![(counter, limit)], statement, ..exit.clone() })
}
