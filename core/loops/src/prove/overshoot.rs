//! Runs in which one number that is read is the largest of its type, and the input ends there.
//!
//! Every later read then fails at once, so a loop that reads `n` items goes on to the last of them,
//! and `i <= n` after it is never false.

use super::Recipe;
use stepcheck_check::Policy;
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Sort, Term};
use stepcheck_symex::{Draw, Read, Token, Trail};
use stepcheck_system::{LocationId, Run, System};

/// The reads that are tried, and the steps within which a run must get to one.
const READS: usize = 4;
const STEPS: usize = 400;

pub fn overshoots(system: &System, budget: &Budget) -> Vec<Recipe> {
    let largest = |draw: &Draw| match *draw {
        Draw::Read(Read { var: Some(_), token: Token::Number { value, ty, .. }, .. }) => {
            Some((value, ty.int()?.max()))
        }
        _ => None,
    };
    let mut reads: Vec<_> =
        system.ids().flat_map(|id| &system[id].draws).filter_map(largest).collect();
    reads.sort_unstable();
    reads.dedup();
    reads.truncate(READS);
    let with =
        |others| reads.iter().filter_map(move |&read| overshoot(system, read, others, budget));
    with(0).chain(with(1)).collect()
}

/// The run in which the number `value` is `largest`, and all `others` are the same.
fn overshoot(
    system: &System,
    (value, largest): (Term, i128),
    others: i128,
    budget: &Budget,
) -> Option<Recipe> {
    let (terms, symex) = (system.terms(), &system.walker.symex);
    let choice = |input: Term| match terms.sort(input) {
        Sort::Bool => Term::TRUE,
        _ if input == value => terms.like(input, largest),
        _ if input == system.input_length => terms.like(input, STEPS as i128),
        _ => terms.like(input, others),
    };
    let choices = |id: LocationId| {
        let inputs = system[id]
            .inputs
            .iter()
            .filter(|&&input| !matches!(terms.sort(input), Sort::Array { .. }));
        let scalars = inputs.filter_map(|&input| Some((input, terms.value(choice(input))?)));
        Model { scalars: scalars.collect(), ..Model::default() }
    };
    let (mut run, mut prefix, mut tokens) = (Run::new(system), Vec::new(), Vec::new());
    while !tokens
        .iter()
        .any(|token| matches!(*token, Token::Number { value: own, .. } if own == value))
    {
        budget.spend(system[run.at].cost).ok().filter(|()| prefix.len() < STEPS)?;
        prefix.push(choices(run.at));
        run.choose(prefix.last()?);
        let (edge, mut values) = (run.next_edge()?, run.evaluator());
        for draw in symex.drawn(Trail::START, edge.trail, &mut values) {
            if let Draw::Read(read) = draw
                && !matches!(read.token, Token::Space)
                && values.holds(read.ok)
            {
                tokens.push(read.token);
            }
        }
        run.follow(edge)?;
    }
    let length = terms.value(terms.like(system.input_length, tokens.len() as i128))?;
    prefix[0].scalars.insert(system.input_length, length);
    // No replay gets far enough to show a later choice, so the run may not depend on one.
    Some(Recipe { prefix, policy: Policy::default() })
}
