//! Looks for undefined behaviour. A proof counts a fault as the end of a run, but the real program
//! may then do anything, so "always ends" also needs that there is no memory fault.
//!
//! The search is that of Bugs. Where the first few bounds settle nothing, the interpreter also tries
//! large inputs, which reach the end of a long array sooner than unwinding does.

use crate::limits;
use std::rc::Rc;
use stepcheck_bmc::BugsEngine;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{CheckKind, ExprKind, InstrKind, Origin, Program, Scalar};
use stepcheck_protocol::bugs::{self, Status};
use stepcheck_protocol::c::{Check, Checks, Choices, Exception, ORDINARY_INPUT, Witness, World};
use stepcheck_protocol::loops::{ReachedFault, Request};
use stepcheck_protocol::{Deadline, Engine, IntModel, Watch};
use stepcheck_symex::may_misuse_library;
use stepcheck_system::all_instructions;

const CHECKS: [Check; 5] =
    [Check::Bounds, Check::Pointer, Check::DivByZero, Check::Shift, Check::Limits];

pub struct FaultSearch {
    program: Rc<Program>,
    /// `None` if nothing can fault.
    engine: Option<BugsEngine>,
    is_thorough: bool,
    steps: usize,
    probed: Option<ReachedFault>,
}

pub struct Faults {
    pub found: Option<ReachedFault>,
    pub is_memory_safe: bool,
}

fn is_of_memory(kind: CheckKind) -> bool {
    matches!(kind, CheckKind::Bounds | CheckKind::Pointer | CheckKind::Library | CheckKind::Free)
}

impl FaultSearch {
    /// It is brief, unless the verdict `reassures` and the program uses memory.
    pub fn new(program: Rc<Program>, request: &Request, reassures: bool) -> Self {
        let faults = all_instructions(&program).filter_map(|instr| match instr.kind {
            InstrKind::Check { kind, .. } => Some(kind).filter(|&kind| {
                kind != CheckKind::Assert && Checks::from_iter(CHECKS).reports(kind)
            }),
            InstrKind::Call { callee: stepcheck_c::ir::Callee::Pointer(_), .. } => {
                Some(CheckKind::Pointer)
            }
            ref kind => may_misuse_library(&program, kind).then_some(CheckKind::Library),
        });
        let faults: Vec<_> = faults.collect();
        let is_thorough = reassures && faults.iter().any(|&kind| is_of_memory(kind));
        let request = bugs::Request {
            program: request.program.clone(),
            unwind: (!is_thorough).then_some(limits::BRIEF_UNWINDING),
            checks: CHECKS.into_iter().collect(),
            prove: is_thorough,
            reads_succeed: request.assumptions.reads_succeed,
            ordinary_inputs: request.assumptions.moderate_values,
            ..bugs::Request::default()
        };
        let work = if is_thorough { u64::MAX } else { limits::UNITS_FOR_BRIEF_SEARCH };
        let engine =
            (!faults.is_empty()).then(|| BugsEngine::within(program.clone(), &request, work));
        Self { program, engine, is_thorough, steps: 0, probed: None }
    }

    /// Whether it has got past the quick part.
    pub fn is_slow(&self) -> bool {
        self.steps > limits::QUICK_BOUNDS
    }

    pub fn advance(&mut self, deadline: &Deadline) -> Option<Faults> {
        let Some(engine) = &mut self.engine else {
            return Some(Faults { found: None, is_memory_safe: true });
        };
        self.steps += 1;
        if self.is_thorough && self.steps == limits::QUICK_BOUNDS {
            self.probed = probe(&self.program, deadline);
            if let Some(found) = self.probed.take_if(|fault| fault.exception.is_none()) {
                return Some(Faults { found: Some(found), is_memory_safe: false });
            }
        }
        let report = engine.advance(&mut Watch::silent(deadline.clone()))?;
        let is_memory_safe = report.properties.iter().all(|property| {
            !is_of_memory(property.kind)
                || matches!(property.status, Status::Holds | Status::Unreachable)
        });
        let found = report.findings.into_iter().next().map(|finding| {
            let bugs::Finding { property, fault, witness, exception, conditions, .. } = finding;
            ReachedFault {
                span: report.properties[property as usize].span,
                fault,
                witness,
                exception,
                conditions,
            }
        });
        let is_open = self.is_thorough
            && !is_memory_safe
            && found.as_ref().is_none_or(|fault| fault.exception.is_some());
        if is_open && self.steps < limits::QUICK_BOUNDS {
            self.probed = probe(&self.program, deadline);
        }
        let found = found.into_iter().chain(self.probed.take()).min_by_key(|fault| fault.exception);
        Some(Faults { found, is_memory_safe })
    }
}

/// Tries each of the program's larger constants, and its successor, as a count that is followed by as many items.
fn probe(program: &Program, deadline: &Deadline) -> Option<ReachedFault> {
    let constants = program.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Int(number @ 8..ORDINARY_INPUT) if expr.span != Default::default() => {
            Some(number)
        }
        _ => None,
    });
    let mut counts: Vec<_> =
        constants.flat_map(|number| [number, number + 1]).chain([ORDINARY_INPUT]).collect();
    counts.sort_unstable();
    counts.dedup();
    counts.drain(..counts.len().saturating_sub(limits::PROBES));
    let mut found = None;
    for (count, form) in counts
        .into_iter()
        .flat_map(|count| [Form::Numbers, Form::Ones, Form::Word].map(|form| (count, form)))
    {
        if deadline.passed() {
            break;
        }
        let mut witness = form.witness(program, count);
        let settings = Settings {
            ints: IntModel::Machine,
            checks: CHECKS.into_iter().collect(),
            witness: witness.clone(),
        };
        let mut machine = Machine::new(program, &settings);
        let Some(Outcome::Failed(failure)) = machine.run(limits::FUEL_TO_FAULT) else { continue };
        if !is_of_memory(failure.kind) || machine.has_failed_read() {
            continue;
        }
        // One byte is kept, which a read may have looked at without taking it.
        witness
            .stdin
            .truncate(witness.stdin.len() + 1 - machine.input_left().min(witness.stdin.len()));
        if let Some(input) = machine.input_with_pending_read(program, limits::FUEL_TO_FAULT) {
            witness.stdin = input;
        }
        let conditions = machine.conditions_of_failure(program, limits::FUEL_TO_FAULT);
        let exception =
            (form == Form::Word && witness.stdin.len() > 1).then_some(Exception::ExtremeValue);
        let exception = exception.or((!conditions.is_empty()).then_some(Exception::World));
        let fault = ReachedFault {
            span: failure.span,
            fault: failure.fault,
            witness,
            exception,
            conditions,
        };
        if exception.is_none() {
            return Some(fault);
        }
        found = found.or(Some(fault));
    }
    found
}

/// What follows the count in the input.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Numbers,
    Ones,
    /// There is no count, but a word of that length.
    Word,
}

impl Form {
    fn witness(self, program: &Program, count: i128) -> Witness {
        let text = match self {
            Self::Numbers => format!("{count} ").repeat(count as usize + 3),
            Self::Ones => format!("{count} ") + &"1 ".repeat(count as usize + 2),
            Self::Word => "a".repeat(count as usize) + "\n",
        };
        let mut witness =
            Witness { stdin: text.clone().into(), file: text.into(), ..Witness::default() };
        for instr in all_instructions(program) {
            let InstrKind::Havoc { var, ref origin } = instr.kind else { continue };
            let value = match (origin, program[var].plain) {
                (Origin::Parameter | Origin::Nondet(_) | Origin::Rand, Some(Scalar::Int(int))) => {
                    count.min(int.max())
                }
                (Origin::Outside { world: World::File, .. }, _) => 1,
                (Origin::Outside { world: World::Caller, .. }, _) => 2 * ORDINARY_INPUT,
                _ => continue,
            };
            witness.values.insert(instr.site, Choices { first: Vec::new(), repeat: vec![value] });
        }
        witness
    }
}
