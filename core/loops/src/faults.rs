//! Looks for undefined behaviour. A proof counts a fault as the end of a run, but the real program
//! may then do anything, so "always ends" also needs that there is no memory fault.
//!
//! The search is that of Bugs.

use crate::limits;
use std::rc::Rc;
use stepcheck_bmc::BugsEngine;
use stepcheck_c::ir::{CheckKind, InstrKind, Program};
use stepcheck_protocol::bugs::{self, Status};
use stepcheck_protocol::c::{Check, Checks};
use stepcheck_protocol::loops::{ReachedFault, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};
use stepcheck_symex::may_misuse_library;

const CHECKS: [Check; 5] =
    [Check::Bounds, Check::Pointer, Check::DivByZero, Check::Shift, Check::Limits];

pub struct FaultSearch {
    /// `None` if nothing can fault.
    engine: Option<BugsEngine>,
    steps: usize,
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
        let faults = program.instructions().filter_map(|instr| match instr.kind {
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
        let work =
            if is_thorough { limits::UNITS_PER_BOUND } else { limits::UNITS_FOR_BRIEF_SEARCH };
        let engine =
            (!faults.is_empty()).then(|| BugsEngine::within(program.clone(), &request, work));
        Self { engine, steps: 0 }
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
        Some(Faults { found, is_memory_safe })
    }
}
