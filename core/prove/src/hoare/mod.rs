//! Checks the user's own invariants, as Floyd and Hoare would.
//!
//! The loop heads cut the program into loop-free paths. What is claimed at the start of a path must
//! imply the *weakest precondition* of what is claimed at its end. At a loop head nothing is known
//! but the invariant, not even of the variables that the loop leaves alone.

mod derivation;
mod paths;

use crate::automaton::{Automaton, Symbolic};
use crate::search::Search;
use crate::small::Solution;
use crate::subject::{Evidence, Outcome, Subject, obstacle};
use crate::{bounded, claims, failure, limits};
use paths::Path;
use stepcheck_c::ir::LoopClaims;
use stepcheck_linear::{self as linear, Decider};
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{
    Duty, Failure, Method, Obstacle, OwnInvariant, OwnProof, VerificationCondition,
};
use stepcheck_solver::{Model, Term};
use stepcheck_system::{instantiate, read_indices};

/// `asserting` makes the subject in which the invariants are assertions.
pub fn run(
    subject: &Subject,
    asserting: &dyn Fn() -> Option<Subject>,
    is_lesson: bool,
    budget: &Budget,
) -> (OwnProof, Outcome) {
    let own = |each: &LoopClaims| OwnInvariant {
        annotations: each.annotations.clone(),
        errors: each.errors.clone(),
    };
    let mut work =
        OwnProof { loops: users_loops(subject).map(own).collect(), ..OwnProof::default() };
    if work.loops.iter().any(|each| !each.errors.is_empty()) {
        return (work, Err(Obstacle::Unreadable));
    }
    let outcome = subject.automaton().and_then(|automaton| {
        let (mut decider, mut paths) = (Decider::new(automaton.terms()), paths::all(automaton)?);
        paths.sort_by_key(|path| path.duty);
        let (mut broken, mut is_decided) = (None::<Duty>, true);
        for path in &paths {
            let condition = check(automaton, &mut decider, path, is_lesson, budget);
            budget.spend(0).map_err(obstacle)?;
            let (holds, is_first_flaw) = (condition.holds, broken.is_none());
            is_decided &= holds.is_some();
            broken = broken.or((holds == Some(false)).then_some(path.duty));
            if work.conditions.len() < limits::PATHS_LISTED || holds != Some(true) && is_first_flaw
            {
                work.conditions.push(condition);
            } else {
                work.unlisted += u32::from(holds == Some(true));
            }
        }
        match broken {
            Some(Duty::Exit) => bounded::failure_or(
                subject,
                2,
                if is_decided { Obstacle::TooWeak } else { Obstacle::Undecided },
                budget,
            ),
            Some(duty) => Err(match asserting().map(|it| is_it_true(it, &mut work, budget)) {
                // On a path from the start, a failed initiation is a real run.
                Some(Obstacle::TrueButNotInductive) if duty == Duty::Initiation => {
                    Obstacle::TooWeakForNext
                }
                obstacle => obstacle.unwrap_or(Obstacle::NotInductive),
            }),
            None if is_decided => subject.prove(
                Method::Invariants,
                claims::at_locations(subject.system(budget)?),
                0,
                budget,
            ),
            None => Err(Obstacle::Undecided),
        }
    });
    (work, outcome)
}

pub fn users_loops(subject: &Subject) -> impl Iterator<Item = &LoopClaims> {
    subject.program.claims.loops.iter().filter(|each| !each.is_generated)
}

fn check<'a>(
    automaton: &'a Automaton,
    decider: &mut Decider<'a>,
    path: &Path,
    is_lesson: bool,
    budget: &Budget,
) -> VerificationCondition {
    let (terms, any, mut state, mut names) =
        (automaton.terms(), [automaton.any_index], Symbolic::default(), automaton.names.clone());
    path.given.iter().for_each(|&fact| state.assume(fact, true));
    path.edges.iter().for_each(|edge| drop(state.take(terms, edge, &mut names)));
    let goals: Vec<_> = path.goal.iter().map(|&goal| state.evaluate(terms, goal)).collect();
    let premises: Vec<_> = state
        .path_condition()
        .into_iter()
        .flat_map(|premise| claims::conjuncts(terms, premise))
        .collect();
    let instances = |indices: &[Term]| {
        premises
            .iter()
            .map(|&premise| instantiate(terms, premise, &any, indices))
            .collect::<Vec<_>>()
    };
    let mut conditions =
        instances(&read_indices(terms, premises.iter().chain(&goals).copied(), &any));
    conditions.push(terms.not(terms.all(goals.iter().copied())));
    let mut shown = derivation::of(automaton, path, is_lesson);
    match decider.check(&conditions, budget) {
        linear::Outcome::Unsat(_) => shown.holds = Some(true),
        linear::Outcome::Unknown(_) => {}
        linear::Outcome::Sat(model) => {
            // The elements that are shown must obey the invariant too.
            let mut solution = Solution::new(terms, decider, &conditions, model, budget);
            let first: Vec<_> =
                (0..limits::ELEMENTS_SHOWN).map(|at| terms.like(any[0], at)).collect();
            if solution.prefer(terms.all(instances(&first))) {
                let model = solution.with_small_numbers();
                (shown.holds, shown.counter_state) =
                    (Some(false), Some(counter_state(automaton, path, &state, &model)));
            }
        }
    }
    shown
}

fn counter_state(
    automaton: &Automaton,
    path: &Path,
    end: &Symbolic,
    model: &Model,
) -> (Vec<String>, Vec<String>, String) {
    let (terms, mut values) = (automaton.terms(), model.evaluator(automaton.terms()));
    let goal = path
        .goal
        .iter()
        .copied()
        .find(|&goal| !values.holds(end.evaluate(terms, goal)))
        .unwrap_or(Term::FALSE);
    let indices = read_indices(
        terms,
        end.path_condition().into_iter().chain([end.evaluate(terms, goal)]),
        &[automaton.any_index],
    );
    let furthest = indices.into_iter().filter_map(|index| {
        i128::try_from(values.value(index).integer(terms.width(index), true)).ok()
    });
    let length = furthest
        .filter(|&index| index < limits::ELEMENTS_SHOWN)
        .max()
        .map_or(1, |index| index.max(0) + 1);
    let mut list = |state: &Symbolic, is_wanted: &dyn Fn(Term) -> bool| {
        let vars = automaton.vars.iter().filter(|var| var.is_shown && is_wanted(var.term));
        vars.map(|var| {
            format!(
                "{} = {}",
                automaton.names.get(var.term),
                automaton.value_text(var, state.value(var.term), &mut values, length)
            )
        })
        .collect::<Vec<_>>()
    };
    let (live, about_goal) =
        (&automaton.nodes[path.from].live, terms.variables(path.goal.iter().copied()));
    let before = list(&Symbolic::default(), &|var| live.contains(&var));
    let mut after =
        list(end, &|var| about_goal.contains(&var) || automaton.nodes[path.to].live.contains(&var));
    for index in terms.variables([goal]).into_iter().filter(|it| automaton.names.bound.contains(it))
    {
        let value = values.value(index).integer(terms.width(index), true);
        after.push(format!("{} = {value}", automaton.names.get(index)));
    }
    (before, after, automaton.show(goal))
}

/// Tells a false invariant from one that is only not inductive, by trying to prove it as an assertion.
fn is_it_true(mut asserting: Subject, work: &mut OwnProof, budget: &Budget) -> Obstacle {
    let heads: Vec<_> = users_loops(&asserting).map(|each| each.head).collect();
    asserting.only = Some(heads.clone());
    match Search::default().finish(&asserting, &budget.afresh(limits::TRUTH_WORK)) {
        Ok(Evidence::Proof(_)) => Obstacle::TrueButNotInductive,
        Ok(Evidence::Run(failure)) => {
            let at = heads.iter().position(|&head| head == failure.span).unwrap_or(0);
            work.refutation = Some((at as u32, rounds_before(&asserting, &failure), *failure));
            Obstacle::FalseOnARun
        }
        Err(_) => Obstacle::NotInductive,
    }
}

/// How often a run has gone round the loop whose invariant it then breaks, since it last entered it.
fn rounds_before(asserting: &Subject, failure: &Failure) -> u32 {
    let (program, mut machine) =
        (&*asserting.program, failure::machine(asserting, failure.witness.clone()));
    let span = users_loops(asserting).find(|each| each.head == failure.span).map(|each| each.span);
    let (mut rounds, mut last) = (0, machine.position());
    for _ in 0..limits::REPLAY_FUEL {
        if machine.step().is_some() {
            break;
        }
        let at = machine.position();
        if at.index == 0
            && program[at.function]
                .loops
                .iter()
                .any(|each| each.header == at.block && Some(each.span) == span)
        {
            rounds =
                if last.function == at.function && last.block >= at.block { rounds + 1 } else { 0 };
        }
        last = at;
    }
    rounds
}
