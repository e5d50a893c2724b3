//! Unwinding every loop and recursion up to a bound. It finds short failures, and it is a proof if
//! no run goes further.

use crate::certificate::Certificate;
use crate::small::Solution;
use crate::subject::{self, Evidence, Outcome, Subject, obstacle};
use crate::{failure, limits, runs};
use stepcheck_c::ir::{CheckKind, Expr, ExprId, ExprKind, InstrKind, Scalar};
use stepcheck_check::SafetyProof;
use stepcheck_linear::{self as linear, Decider};
use stepcheck_protocol::proofs::{Method, Obstacle};
use stepcheck_protocol::{Budget, Span};
use stepcheck_symex::Trail;
use stepcheck_system::{CutPoints, LocationId, System};

pub fn unwind(subject: &Subject, bound: u32, budget: &Budget) -> Outcome {
    let walker = subject::walker(&subject.program, subject.ints, false);
    let system = System::cut_at(CutPoints::Unwound { bound }, walker, budget).map_err(obstacle)?;
    let (symex, terms, start) = (&system.walker.symex, system.terms(), &system[LocationId::START]);
    let faults = || start.faults.iter().filter(|fault| subject.is_claimed(fault));
    let (fails, mut decider) =
        ([terms.any(faults().map(|fault| fault.when))], Decider::new(terms).bits_first(true));
    match decider.check(&fails, budget) {
        linear::Outcome::Sat(model) => {
            let draws = symex.draws(
                Trail::START,
                faults().map(|fault| fault.trail).max().unwrap_or(Trail::START),
            );
            let small = Solution::new(terms, &mut decider, &fails, model.clone(), budget)
                .with_ordinary_inputs(symex, &draws);
            let replayed = [small, model].into_iter().find_map(|model| {
                let mut values = model.evaluator(terms);
                let fault = faults().find(|fault| values.holds(fault.when))?;
                failure::replay(subject, symex.witness(fault.trail, &model), budget.deadline())
            });
            replayed.ok_or(Obstacle::Undecided)
        }
        linear::Outcome::Unknown(_) => Err(Obstacle::Undecided),
        linear::Outcome::Unsat(_) if !decider.refutes(&[start.gap], budget) => {
            Err(Obstacle::Unbounded { rounds: bound })
        }
        linear::Outcome::Unsat(_) => {
            drop(decider);
            let proof = SafetyProof { invariants: vec![Vec::new()], k: 0 };
            let checked = proof.check(
                &system,
                &|fault| subject.is_claimed(fault),
                &budget.afresh(limits::CHECKING_WORK),
            );
            checked.map_err(|_| Obstacle::Undecided)?;
            Ok(Evidence::Proof(Certificate {
                method: Method::Merging,
                system: system.into(),
                proof,
                bound: Some(bound),
            }))
        }
    }
}

/// A failing run, within the bound or on random inputs, or else the `obstacle` that a method has met.
pub fn failure_or(subject: &Subject, bound: u32, obstacle: Obstacle, budget: &Budget) -> Outcome {
    let found = unwind(subject, bound, &budget.afresh(limits::LESSON_WORK));
    let (count, fuel) = limits::SHORT_RUNS;
    let found = found.ok().filter(|evidence| matches!(evidence, Evidence::Run(_)));
    found.or_else(|| runs::find_failure(subject, count, fuel, budget.deadline())).ok_or(obstacle)
}

/// Whether a short run gets to an assertion: made false, it must then fail.
pub fn reaches(subject: &Subject, assertion: Span, budget: &Budget) -> bool {
    let mut program = (*subject.program).clone();
    let never = ExprId(program.exprs.len() as u32);
    program.exprs.push(Expr { kind: ExprKind::Int(0), ty: Scalar::Bool, span: assertion });
    let blocks = program.functions.iter_mut().flat_map(|function| &mut function.blocks);
    for instr in blocks.flat_map(|block| &mut block.instrs).filter(|instr| instr.span == assertion)
    {
        if let InstrKind::Check { kind: CheckKind::Assert, holds } = &mut instr.kind {
            *holds = never;
        }
    }
    let falsified = Subject::new(&program.into(), &subject.source, subject.ints, false);
    matches!(unwind(&falsified, limits::REACHING_ROUNDS, budget), Ok(Evidence::Run(_)))
}
