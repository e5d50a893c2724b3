//! Proofs of safety: cutting one down to what it needs, having it checked, and writing it out.

use crate::limits;
use std::rc::Rc;
use stepcheck_check::{SafetyProof, Script};
use stepcheck_invariants::{push_new, support};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::bugs::LoopProof;
use stepcheck_protocol::proofs::{Method, Proof};
use stepcheck_protocol::{Budget, Span};
use stepcheck_solver::Term;
use stepcheck_symex::Part;
use stepcheck_symex::executor::Frame;
use stepcheck_system::{Fault, LocationId, Place, System, Variable};

/// A proof that the checker has accepted.
#[derive(Clone)]
pub struct Certificate {
    pub method: Method,
    pub system: Rc<System>,
    pub proof: SafetyProof,
    /// For a system that is unwound.
    pub bound: Option<u32>,
}

impl Certificate {
    pub fn shown(&self) -> Proof {
        let loops = describe(&self.system, &self.proof.invariants, usize::MAX);
        Proof { method: self.method, loops, k: self.proof.k, bound: self.bound }
    }

    pub fn write(&self, script: &mut Script, source: &str) {
        let is_assertion = |fault: &Fault| fault.kind == stepcheck_c::ir::CheckKind::Assert;
        if let Ok(obligations) = self.proof.obligations(&self.system, &is_assertion) {
            script.add_all(&self.system, &obligations, source);
        }
    }
}

/// Whether the invariants, taken on trust, rule out the `claimed` faults by k-induction. `None` if
/// the solver cannot tell.
pub fn is_inductive(
    system: &System,
    proof: &SafetyProof,
    claimed: &dyn Fn(&Fault) -> bool,
    budget: &Budget,
) -> Option<bool> {
    let mut decider = Decider::new(system.terms()).bits_first(true);
    for obligation in proof.induction(system, claimed).iter().rev() {
        match decider.check(&obligation.conditions, budget) {
            Outcome::Unsat(_) => {}
            Outcome::Sat(_) => return Some(false),
            Outcome::Unknown(_) => return None,
        }
    }
    Some(true)
}

/// The proof with no more invariants than it needs, if the checker accepts it.
pub fn certify(
    system: &System,
    proof: &SafetyProof,
    claimed: &dyn Fn(&Fault) -> bool,
    budget: &Budget,
) -> Option<SafetyProof> {
    let short = cut_down(system, proof, claimed, &budget.afresh(limits::SUPPORT_WORK))
        .map(|short| without_spares(system, short, claimed, &budget.afresh(limits::TRIMMING_WORK)));
    let proofs = short
        .map(|short| (short, limits::SUPPORT_WORK))
        .into_iter()
        .chain([(proof.clone(), limits::CHECKING_WORK)]);
    { proofs }
        .find(|(proof, work)| proof.check(system, claimed, &budget.afresh(*work)).is_ok())
        .map(|pair| pair.0)
}

fn cut_down(
    system: &System,
    proof: &SafetyProof,
    claimed: &dyn Fn(&Fault) -> bool,
    budget: &Budget,
) -> Option<SafetyProof> {
    let (terms, k) = (system.terms(), proof.k);
    if proof.invariants.iter().all(Vec::is_empty) {
        return None;
    }
    let fails = |id: LocationId| {
        terms.any(system[id].faults.iter().filter(|fault| claimed(fault)).map(|fault| fault.when))
    };
    let mut goals: Vec<_> = system.ids().map(|id| (id, vec![system[id].gap])).collect();
    let mut assumed = SafetyProof { k, invariants: vec![Vec::new(); system.locations.len()] };
    if k == 0 {
        goals.extend(system.ids().map(|id| (id, vec![fails(id)])));
    } else {
        assumed = assumed_by_induction(system, proof, claimed, budget);
        for edge in system.edges() {
            let broken = assumed.invariants[edge.to.0]
                .iter()
                .map(|&fact| terms.not(system.after(edge, fact)));
            goals.extend(broken.map(|broken| (edge.from, vec![edge.guard, broken])));
        }
    }
    let edges: Vec<_> = system.edges().map(|edge| (edge, Term::TRUE)).collect();
    let needed = support(system, &proof.invariants, &edges, goals, budget)?;
    for (own, more) in assumed.invariants.iter_mut().zip(needed) {
        more.into_iter().for_each(|fact| push_new(own, fact));
    }
    Some(assumed)
}

/// A goal is met with the first facts that will do, and one that is needed later may make those spare.
fn without_spares(
    system: &System,
    mut proof: SafetyProof,
    claimed: &dyn Fn(&Fault) -> bool,
    budget: &Budget,
) -> SafetyProof {
    for id in system.ids() {
        for at in (0..proof.invariants[id.0].len()).rev() {
            let mut fewer = proof.clone();
            fewer.invariants[id.0].remove(at);
            let own = &fewer.invariants[id.0];
            if !own.is_empty() && budget.left() > 0 && fewer.check(system, claimed, budget).is_ok()
            {
                proof = fewer;
            }
        }
    }
    proof
}

/// Few of the invariants, with which k-induction still works. Ever smaller runs of them are left out.
fn assumed_by_induction(
    system: &System,
    proof: &SafetyProof,
    claimed: &dyn Fn(&Fault) -> bool,
    budget: &Budget,
) -> SafetyProof {
    let (mut kept, budget) = (proof.clone(), budget.portion(budget.left() / 2));
    for id in system.ids() {
        let mut length = kept.invariants[id.0].len();
        while length > 0 && budget.left() > 0 {
            for start in (0..kept.invariants[id.0].len()).step_by(length).rev() {
                let mut fewer = kept.clone();
                let own = &mut fewer.invariants[id.0];
                own.drain(start..own.len().min(start + length));
                if is_inductive(system, &fewer, claimed, &budget) == Some(true) {
                    kept = fewer;
                }
            }
            length /= 2;
        }
    }
    kept
}

/// The user's loops and recursive functions, each with at `most` so many of its invariants.
pub fn describe(system: &System, invariants: &[Vec<Term>], most: usize) -> Vec<LoopProof> {
    let (program, mut loops) = (&system.walker.symex.program, Vec::<LoopProof>::new());
    for id in system.ids() {
        let Some(function) = system[id].place.function().map(|function| &program[function]) else {
            continue;
        };
        let is_here = |each: &&stepcheck_c::ir::Loop| matches!(system[id].place, Place::Loop(_, header) if header == each.header);
        let each = function.loops.iter().find(is_here);
        let span = each.map_or(function.span, |each| each.condition.unwrap_or(each.span));
        let is_generated = |each: &stepcheck_c::ir::Loop| {
            program.claims.loops.iter().any(|own| own.span == each.span && own.is_generated)
        };
        if function.is_library || span.start >= span.end || each.is_some_and(is_generated) {
            continue;
        }
        // A loop has a location for each chain of calls, and a function one for its returns.
        let calls = distinguishing_calls(system, id, invariants);
        let is_same = |proof: &LoopProof| proof.span == span && proof.calls == calls;
        let at = loops.iter().position(is_same).unwrap_or_else(|| {
            let is_shown = |var: &&Variable| {
                var.entry != var.term
                    && var.part != Part::NextByte
                    && var.source.is_none_or(|var| !program[var].is_temporary)
            };
            let mut changed: Vec<_> =
                system[id].vars.iter().filter(is_shown).map(|var| var.name.clone()).collect();
            changed.dedup();
            loops.push(LoopProof {
                span,
                is_recursion: each.is_none(),
                calls: calls.clone(),
                changed,
                invariants: Vec::new(),
            });
            loops.len() - 1
        });
        for &fact in invariants[id.0].iter().take(most) {
            push_new(&mut loops[at].invariants, system.show(id, fact));
        }
    }
    loops
}

/// The calls by which a loop's location differs from its others, unless all have the same invariants.
fn distinguishing_calls(system: &System, id: LocationId, invariants: &[Vec<Term>]) -> Vec<Span> {
    let (program, own) = (&system.walker.symex.program, &system[id]);
    let shown =
        |id: LocationId| Vec::from_iter(invariants[id.0].iter().map(|&it| system.show(id, it)));
    let alike = || system.ids().filter(|&other| other != id && system[other].place == own.place);
    if !matches!(own.place, Place::Loop(..)) || alike().all(|other| shown(other) == shown(id)) {
        return Vec::new();
    }
    let callers = own.point.iter().take(own.point.len().saturating_sub(1));
    let differing =
        callers.filter(|frame| alike().any(|other| !system[other].point.contains(frame)));
    let call =
        |frame: &Frame| Some(program[frame.function][frame.block].instrs.get(frame.index)?.span);
    differing.filter_map(call).collect()
}
