//! Adds clauses to a problem, so that each has its origin and no literal twice.

use rustc_hash::FxHashSet;
use stepcheck_protocol::Span;
use stepcheck_protocol::sat::{Clause, Group, Literal, Problem, Rule};

/// Up to this length it is quicker to look through a clause than to hash its literals.
const SHORT: usize = 16;

pub fn add(
    problem: &mut Problem,
    literals: impl IntoIterator<Item = Literal>,
    origin: Option<Span>,
) {
    let mut clause: Clause = literals.into_iter().collect();
    let repeats = |at: usize| clause[..at].contains(&clause[at]);
    if clause.len() > SHORT || (1..clause.len()).any(repeats) {
        let mut seen = FxHashSet::default();
        clause.retain(|&literal| seen.insert(literal));
    }
    problem.clauses.push(clause);
    problem.origins.push(origin);
}

/// Puts down to `rule` the clauses that were added since the last group, if there are any.
pub fn close_group(problem: &mut Problem, rule: Rule) {
    let start = problem.groups.last().map_or(0, |group| group.clauses.end);
    let clauses = start..problem.clauses.len() as u32;
    if !clauses.is_empty() {
        problem.groups.push(Group { rule, clauses });
    }
}
