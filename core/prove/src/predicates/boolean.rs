//! The Boolean program: what each block does to the predicates' truths, and to nothing else.
//!
//! Every valuation of the predicates is tried. A condition on them is then written as a few short
//! cubes, which may also cover valuations that no state has.

use super::graph::{Abstraction, Cube};
use crate::limits;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::BooleanBlock;

/// `None` if it is too large.
pub fn program(abstraction: &mut Abstraction, budget: &Budget) -> Option<Vec<BooleanBlock>> {
    let (automaton, all) = (abstraction.automaton, Vec::from_iter(0..abstraction.predicates.len()));
    let (mut decider, mut program) = (Decider::new(automaton.terms()), Vec::new());
    for block in
        (0..abstraction.blocks.len()).take_while(|_| all.len() <= limits::BOOLEAN_VARIABLES)
    {
        let [before, after] =
            [abstraction.blocks[block].from, abstraction.blocks[block].to].map(|point| {
                all.iter()
                    .copied()
                    .filter(|&at| automaton.is_live(point, abstraction.predicates[at]))
                    .collect::<Vec<_>>()
            });
        let mut rows = Vec::new();
        for valuation in cubes(&before).into_iter().filter(|cube| cube.len() == before.len()) {
            let literals: Vec<_> =
                valuation.iter().map(|&literal| abstraction.literal(literal)).collect();
            if !decider.refutes(&literals, budget) {
                rows.push((
                    abstraction.successor(block, &valuation, &all, budget).ok()?,
                    valuation,
                ));
            }
        }
        let assumed = condition(
            &before,
            rows.iter().map(|(next, valuation)| (valuation, next.is_some())).collect(),
        );
        let assignment = |&at: &usize| {
            let taken =
                || rows.iter().filter_map(|(next, valuation)| Some((valuation, next.as_ref()?)));
            let [yes, no] = [true, false].map(|truth| {
                condition(
                    &before,
                    taken()
                        .map(|(valuation, next)| (valuation, next.contains(&(at, truth))))
                        .collect(),
                )
            });
            let stays = taken().all(|(valuation, next)| {
                valuation.iter().any(|literal| literal.0 == at && next.contains(literal))
            });
            let value = match (&*yes, &*no) {
                _ if stays => return None,
                _ if taken().all(|(_, next)| next.iter().any(|literal| literal.0 == at)) => yes,
                ("false", "false") => "*".into(),
                (_, "false") => format!("{yes} ? true : *"),
                ("false", _) => format!("{no} ? false : *"),
                _ => format!("{yes} ? true : {no} ? false : *"),
            };
            Some((format!("b{}", at + 1), value))
        };
        program.push(BooleanBlock {
            assumed,
            assignments: after.iter().filter_map(assignment).collect(),
        });
    }
    Some(program)
}

/// All cubes over some predicates, the shortest first.
fn cubes(predicates: &[usize]) -> Vec<Cube> {
    let mut cubes = vec![Cube::new()];
    for &at in predicates {
        let longer = cubes
            .iter()
            .flat_map(|cube| [true, false].map(|truth| [&cube[..], &[(at, truth)]].concat()));
        cubes.extend(longer.collect::<Vec<_>>());
    }
    cubes.sort_by_key(Vec::len);
    cubes
}

/// A condition that is true of just the valuations which are marked so.
fn condition(predicates: &[usize], rows: Vec<(&Cube, bool)>) -> String {
    let covers =
        |cube: &Cube, valuation: &Cube| cube.iter().all(|literal| valuation.contains(literal));
    let mut left: Vec<_> = rows.iter().filter(|row| row.1).map(|row| row.0).collect();
    let mut parts = Vec::new();
    for cube in cubes(predicates) {
        if left.iter().any(|valuation| covers(&cube, valuation))
            && rows.iter().all(|row| row.1 || !covers(&cube, row.0))
        {
            left.retain(|valuation| !covers(&cube, valuation));
            let literals = cube
                .iter()
                .map(|&(at, truth)| format!("{}b{}", if truth { "" } else { "!" }, at + 1));
            parts.push(if cube.is_empty() {
                "true".into()
            } else {
                literals.collect::<Vec<_>>().join(" && ")
            });
        }
    }
    if parts.is_empty() { "false".into() } else { parts.join(" || ") }
}
