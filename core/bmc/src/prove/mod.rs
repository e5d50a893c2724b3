//! k-induction with inferred invariants.
//!
//! Each loop that unwinding did not finish is restarted from an arbitrary state (see
//! `unroll::loops`), of which some guessed invariants are assumed. Guesses that one round can break
//! are dropped until none can. A property that cannot fail then is proved. Recursion is treated
//! alike (see `unroll::recursion`).

mod algebra;
mod arrays;
mod candidates;
mod conserved;
mod houdini;
mod inductor;
mod recursion;
mod summary;
mod templates;

pub use inductor::{Frame, Inductor, Repeated};

use crate::decide::Decided;
use crate::engine::Task;
use crate::limits;
use crate::oracle::Oracle;
use crate::properties::PropertyId;
use crate::unroll::{Unrolled, Unroller};
use candidates::Candidate;
use inductor::Instance;
use stepcheck_protocol::bugs::{Induction, LoopProof, Progress, Status};
use stepcheck_protocol::{Budget, Stop, Watch};
use stepcheck_solver::{Outcome, Term};
use stepcheck_symex::Symex;

/// The attempt that proved most, if any could be made.
pub fn prove(task: &Task, base: &Decided, watch: &mut Watch<Progress>) -> Option<Induction> {
    let mut inductor = Inductor::default();
    inductor.take(&task.program, &base.unfinished);
    let mut best: Option<Induction> = None;
    for k in limits::INDUCTION_DEPTHS {
        let budget = Budget::new(limits::INDUCTION_WORK, watch.deadline.clone());
        let Ok(attempt) = attempt(task, base, &mut inductor, k, &budget, watch) else { break };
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
    let (mut bound, budget) =
        (base.bound, Budget::new(limits::EXHAUSTION_WORK, watch.deadline.clone()));
    while bound < limits::DEEPEST_BOUND {
        bound = bound.saturating_mul(3).max(4);
        let symex = task.symex(true);
        let terms = &*symex.terms;
        let unrolled =
            Unroller::new(&symex, &task.request, &task.properties, bound).run(&budget).ok()?;
        let mut oracle = Oracle::new(&symex, Progress { bound, ..Progress::default() }, watch);
        if oracle.find(&unrolled.cuts, &budget).ok()?.is_none() {
            let open =
                task.properties.ids().filter(|id| base.statuses[id.index()] == Status::Bounded);
            let goal = terms.any(
                open.map(|id| unrolled.fails(terms, id))
                    .chain(unrolled.gaps.iter().map(|&(.., gap)| gap)),
            );
            return oracle.ask(goal, &budget).ok()?.is_none().then_some(bound);
        }
    }
    None
}

fn attempt(
    task: &Task,
    base: &Decided,
    inductor: &mut Inductor,
    k: u32,
    budget: &Budget,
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

    let guesses = houdini::survivors(
        &mut oracle,
        candidates::all(&symex, &inductor.instances, goal),
        budget,
    )?;
    let mut algebra = candidates::algebra(
        terms,
        &inductor.instances,
        guesses.iter().rev().map(|guess| &guess.candidate),
    );
    open.iter_mut().for_each(|(_, fails)| {
        *fails = algebra.iter_mut().fold(*fails, |fails, rules| rules.simplify(fails))
    });
    let goal = terms.or(escapes, terms.any(open.iter().map(|&(_, fails)| fails)));
    let (switches, mut failing) = (houdini::switches(&guesses), Vec::new());
    let needed = match oracle.solver.check(terms, &[&switches[..], &[goal]].concat(), budget) {
        Outcome::Unsat(core) => {
            let budget = budget.afresh(limits::SUPPORT_WORK);
            houdini::support(&mut oracle, &guesses, (goal, core), &budget)
        }
        Outcome::Sat(_) => {
            switches.iter().for_each(|&switch| oracle.solver.assert(switch));
            if oracle.satisfy(&[escapes], budget)?.is_some() {
                return Err(Stop::Work);
            }
            oracle.sift(&mut open, budget, |property, _| failing.push(property.0))?;
            switches.iter().copied().take(limits::SHOWN_INVARIANTS).collect()
        }
        Outcome::Unknown(stop) => return Err(stop),
    };
    let shown = guesses.iter().filter(|guess| needed.contains(&guess.switch));
    let loops = describe(
        &symex,
        &mut oracle,
        &inductor.instances,
        shown.map(|guess| &guess.candidate),
        &switches,
    );
    Ok(Induction {
        k,
        loops,
        proved: open.iter().map(|&(property, _)| property.0).collect(),
        open: failing,
    })
}

/// The invariants as text, with those of all the instances of one loop together.
fn describe<'a>(
    symex: &Symex,
    oracle: &mut Oracle,
    instances: &[Instance],
    invariants: impl Iterator<Item = &'a Candidate>,
    switches: &[Term],
) -> Vec<LoopProof> {
    let (terms, mut loops) = (&*symex.terms, Vec::<LoopProof>::new());
    for instance in instances.iter().filter(|instance| instance.span.start < instance.span.end) {
        if loops.iter().all(|proof| proof.span != instance.span) {
            loops.push(LoopProof {
                span: instance.span,
                is_recursion: instance.summary.is_some(),
                changed: instance.changed_names(symex),
                invariants: Vec::new(),
            });
        }
    }
    for invariant in invariants {
        let instance = &instances[invariant.instance];
        let Some(proof) = loops.iter_mut().find(|proof| proof.span == instance.span) else {
            continue;
        };
        let false_on_entry =
            [switches, &[instance.entered, terms.not(invariant.at_entry)]].concat();
        let budget = Budget::new(limits::GUESS_WORK / 4, oracle.watch.deadline.clone());
        let outcome = oracle.solver.check(terms, &false_on_entry, &budget);
        let text = invariant.show(symex, instance, matches!(outcome, Outcome::Unsat(_)));
        if !proof.invariants.contains(&text) {
            proof.invariants.push(text);
        }
    }
    loops
}

/// Unrolls until the inductor knows which loops to take, and all that each changes.
fn unroll(
    task: &Task,
    bound: u32,
    inductor: &mut Inductor,
    k: u32,
    budget: &Budget,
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
        budget.spend_conflicts(1)?;
    }
}
