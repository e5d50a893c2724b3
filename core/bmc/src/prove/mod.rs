//! k-induction with inferred invariants.
//!
//! Each loop that unwinding did not finish is restarted from an arbitrary state (see
//! `unroll::loops`), of which some guessed invariants are assumed. Guesses that one round can break
//! are dropped until none can (Houdini). A property that cannot fail then is proved.

mod arrays;
mod candidates;
mod inductor;
mod linear;

pub use inductor::{Frame, Inductor};

use crate::decide::Decided;
use crate::engine::Task;
use crate::limits;
use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::unroll::{Unrolled, Unroller};
use candidates::Candidate;
use stepcheck_protocol::Watch;
use stepcheck_protocol::bugs::{Induction, LoopProof, Progress, Status};
use stepcheck_solver::{Budget, Outcome, Sort, Stop, Term};
use stepcheck_symex::Symex;

/// The attempt that proved most, if any could be made.
pub fn prove(task: &Task, base: &Decided, watch: &mut Watch<Progress>) -> Option<Induction> {
    let mut inductor = Inductor::default();
    inductor.take(&task.program, &base.unfinished);
    let mut best: Option<Induction> = None;
    for k in limits::INDUCTION_DEPTHS {
        let mut budget = Budget::new(limits::INDUCTION_WORK, &watch.deadline);
        let Ok(attempt) = attempt(task, base, &mut inductor, k, &mut budget, watch) else { break };
        let done = attempt.open.is_empty();
        if best.as_ref().is_none_or(|best| attempt.open.len() < best.open.len()) {
            best = Some(attempt);
        }
        if done {
            break;
        }
    }
    best
}

/// Some loops that defeat induction do end. Returns a bound at which every run has, with no failure
/// that `base` lacks.
pub fn exhaust(task: &Task, base: &Decided, watch: &mut Watch<Progress>) -> Option<u32> {
    let (mut bound, mut budget) =
        (base.bound, Budget::new(limits::EXHAUSTION_WORK, &watch.deadline));
    while bound < limits::DEEPEST_BOUND {
        bound = bound.saturating_mul(3).max(4);
        let symex = task.symex(true);
        let terms = &*symex.terms;
        let unrolled =
            Unroller::new(&symex, &task.request, &task.properties, bound).run(&mut budget).ok()?;
        let mut oracle = Oracle::new(&symex, Progress { bound, ..Progress::default() }, watch);
        if oracle.find(&unrolled.cuts, &mut budget).ok()?.is_none() {
            let open =
                task.properties.ids().filter(|id| base.statuses[id.index()] == Status::Bounded);
            let goal = terms.any(
                open.map(|id| unrolled.fails(terms, id))
                    .chain(unrolled.gaps.iter().map(|&(.., gap)| gap)),
            );
            return oracle.ask(goal, &mut budget).ok()?.is_none().then_some(bound);
        }
    }
    None
}

fn attempt(
    task: &Task,
    base: &Decided,
    inductor: &mut Inductor,
    k: u32,
    budget: &mut Budget,
    watch: &mut Watch<Progress>,
) -> Result<Induction, Stop> {
    let progress = Progress { bound: k, inducting: true, ..Progress::default() };
    watch.emit(|| progress);
    let (symex, unrolled) = unroll(task, base.bound, inductor, k, budget)?;
    let terms = &*symex.terms;
    let mut oracle = Oracle::new(&symex, progress, watch);
    // Sampling gives no core, and a core says which invariants matter.
    (oracle.solver.shortcuts, oracle.narrows) = (false, false);
    let wanted = task.properties.ids().filter(|id| base.statuses[id.index()] == Status::Bounded);
    let mut open: Vec<(PropertyId, Term)> =
        wanted.map(|id| (id, unrolled.fails(terms, id))).collect();
    let escapes = terms.any(
        unrolled.cuts.iter().map(|&(_, cut)| cut).chain(unrolled.gaps.iter().map(|&(.., gap)| gap)),
    );
    let goal = terms.or(escapes, terms.any(open.iter().map(|&(_, fails)| fails)));

    let mut guesses: Vec<(Term, Candidate)> = Vec::new();
    for candidate in candidates::all(&symex, &inductor.instances, goal) {
        let switch = terms.var(Sort::Bool);
        oracle.solver.assert(terms.implies(
            terms.and(switch, inductor.instances[candidate.instance].invariant),
            candidate.assumed,
        ));
        guesses.push((switch, candidate));
    }
    let guesses = houdini(&mut oracle, guesses, budget)?;
    let switches: Vec<Term> = guesses.iter().map(|&(switch, _)| switch).collect();
    let (mut needed, mut failing) = (switches.clone(), Vec::new());
    if oracle.satisfy(&[&switches[..], &[goal]].concat(), budget)?.is_none() {
        needed = support(
            &mut oracle,
            &guesses,
            goal,
            &mut Budget::new(limits::REMARK_WORK, &budget.deadline),
        )
        .unwrap_or(needed);
    } else {
        switches.iter().for_each(|&switch| oracle.solver.assert(switch));
        if oracle.satisfy(&[escapes], budget)?.is_some() {
            return Err(Stop::Work);
        }
        oracle.sift(&mut open, budget, |property, _| failing.push(property.0))?;
        needed.truncate(limits::SHOWN_INVARIANTS);
    }
    let mut loops: Vec<LoopProof> = Vec::new();
    for (index, instance) in inductor.instances.iter().enumerate() {
        let position =
            loops.iter().position(|proof| proof.span == instance.span).unwrap_or_else(|| {
                loops.push(LoopProof {
                    span: instance.span,
                    changed: instance.changed_names(&symex),
                    invariants: Vec::new(),
                });
                loops.len() - 1
            });
        for (_, candidate) in guesses
            .iter()
            .filter(|(switch, candidate)| candidate.instance == index && needed.contains(switch))
        {
            let unconditional = oracle.solver.check(
                terms,
                &[&switches[..], &[instance.entered, terms.not(candidate.at_entry)]].concat(),
                &mut Budget::new(100, &budget.deadline),
            );
            let text = candidate.show(&symex, instance, matches!(unconditional, Outcome::Unsat(_)));
            if !loops[position].invariants.contains(&text) {
                loops[position].invariants.push(text);
            }
        }
    }
    loops.retain(|proof| proof.span.start < proof.span.end);
    Ok(Induction {
        k,
        loops,
        proved: open.iter().map(|&(property, _)| property.0).collect(),
        open: failing,
    })
}

/// Unrolls until the inductor knows which loops to take, and all that each changes.
fn unroll(
    task: &Task,
    bound: u32,
    inductor: &mut Inductor,
    k: u32,
    budget: &mut Budget,
) -> Result<(Symex, Unrolled), Stop> {
    loop {
        let symex = task.symex(true);
        inductor.restart(k);
        let mut unroller = Unroller::new(&symex, &task.request, &task.properties, bound);
        unroller.inductor = Some(inductor);
        let unrolled = unroller.run(budget)?;
        inductor
            .take(&task.program, &unrolled.cuts.iter().map(|&(span, _)| span).collect::<Vec<_>>());
        if !inductor.has_learnt {
            return Ok((symex, unrolled));
        }
        budget.spend(1)?;
    }
}

/// The switches of a few guesses that rule out `goal`, and that a round cannot break.
fn support(
    oracle: &mut Oracle,
    guesses: &[(Term, Candidate)],
    goal: Term,
    budget: &mut Budget,
) -> Option<Vec<Term>> {
    let (terms, mut needed, mut pending) = (oracle.terms.clone(), Vec::new(), vec![goal]);
    while let Some(bad) = pending.pop() {
        let others =
            guesses.iter().map(|&(switch, _)| switch).filter(|switch| !needed.contains(switch));
        let mut assumed: Vec<Term> = needed.iter().copied().chain([bad]).collect();
        if let Outcome::Unsat(_) = oracle.solver.check(&terms, &assumed, budget) {
            continue;
        }
        assumed.extend(others);
        let Outcome::Unsat(mut core) = oracle.solver.check(&terms, &assumed, budget) else {
            return None;
        };
        // What is not needed yet is tried for removal first.
        core.reverse();
        let core = oracle.solver.minimal_core(&terms, core, budget);
        for (switch, guess) in guesses.iter().filter(|(switch, _)| core.contains(switch)) {
            if !needed.contains(switch) {
                needed.push(*switch);
                pending.push(guess.broken);
            }
        }
    }
    Some(needed)
}

/// The largest set of the guesses that a round cannot break if it starts with all of them true.
fn houdini(
    oracle: &mut Oracle,
    mut guesses: Vec<(Term, Candidate)>,
    budget: &mut Budget,
) -> Result<Vec<(Term, Candidate)>, Stop> {
    let terms = oracle.terms.clone();
    // One at a time each question is small, and one that is too hard costs only its own guess.
    let (mut next, mut unbroken) = (0, 0);
    while unbroken < guesses.len() {
        next %= guesses.len();
        let goals: Vec<Term> =
            guesses.iter().map(|&(switch, _)| switch).chain([guesses[next].1.broken]).collect();
        let granted = budget.work.min(limits::GUESS_WORK);
        let mut share = Budget::new(granted, &budget.deadline);
        let outcome = oracle.satisfy(&goals, &mut share);
        budget.spend(granted - share.work)?;
        match outcome {
            Ok(None) => (next, unbroken) = (next + 1, unbroken + 1),
            Ok(Some(model)) => {
                let mut values = model.evaluator(&terms);
                guesses.remove(next);
                guesses.retain(|(_, guess)| !values.holds(guess.broken));
                unbroken = 0;
            }
            Err(_) => {
                guesses.remove(next);
                unbroken = 0;
            }
        }
    }
    Ok(guesses)
}
