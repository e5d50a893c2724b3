//! The assignments of a replayed run. The interpreter gives the order and the variables' values;
//! the model gives the cell and the value of each write to memory.

use crate::limits;
use crate::stages::show_constant;
use crate::unroll::Store;
use std::collections::VecDeque;
use stepcheck_c::interp::{self, Machine};
use stepcheck_c::ir::{InstrKind, Origin, Program, Scalar};
use stepcheck_protocol::bugs::Assignment;
use stepcheck_solver::Evaluator;
use stepcheck_symex::{ObjectId, Pointer, Symex, Value};

pub struct Log<'a> {
    symex: &'a Symex,
    /// Those that the run has yet to pass.
    stores: std::slice::Iter<'a, Store>,
    values: Evaluator<'a>,
    pub inputs: Vec<Assignment>,
    pub trace: VecDeque<Assignment>,
    pub skipped: u64,
}

impl<'a> Log<'a> {
    pub fn new(symex: &'a Symex, stores: &'a [Store], values: Evaluator<'a>) -> Self {
        Self {
            symex,
            stores: stores.iter(),
            values,
            inputs: Vec::new(),
            trace: VecDeque::new(),
            skipped: 0,
        }
    }

    /// Notes the instruction at `position`, which has just run at call depth `depth`.
    pub fn note(&mut self, machine: &Machine, position: interp::Position, depth: usize) {
        let program: &Program = &self.symex.program;
        let function = &program[position.function];
        let Some(instr) = function[position.block].instrs.get(position.index) else { return };
        if let (InstrKind::Store { .. }, false) = (&instr.kind, function.is_library)
            && let Some((name, value)) = self.next_store()
        {
            self.push(Assignment { span: instr.span, name, value });
        }
        let written = match machine.depth() > depth {
            true => program[machine.position().function].params.clone(),
            false => instr.kind.written(),
        };
        for var in written {
            let declared = &program[var];
            let name = match &instr.kind {
                InstrKind::Havoc {
                    origin: Origin::Uninitialised | Origin::MissingReturn, ..
                } => continue,
                InstrKind::Havoc {
                    origin: Origin::Nondet(name) | Origin::Unknown { name, .. },
                    ..
                } if declared.is_temporary => format!("{name}()"),
                InstrKind::Havoc { origin: Origin::Rand, .. } if declared.is_temporary => {
                    "rand()".into()
                }
                InstrKind::Havoc { origin: Origin::Parameter, .. } => declared.name.to_string(),
                _ if declared.is_temporary => continue,
                _ => declared.name.to_string(),
            };
            let value = match machine.value(var) {
                Some(interp::Value::Int(integer)) => integer.to_string(),
                Some(interp::Value::Float(float)) if declared.plain == Some(Scalar::F32) => {
                    format!("{:?}", float as f32)
                }
                Some(interp::Value::Float(float)) => format!("{float:?}"),
                Some(interp::Value::Pointer { object: 0, offset: 0 }) => "NULL".into(),
                _ => continue,
            };
            let assignment = Assignment {
                span: if function.is_library { declared.span } else { instr.span },
                name,
                value,
            };
            if matches!(instr.kind, InstrKind::Havoc { .. })
                && self.inputs.len() < limits::TRACE_LENGTH
            {
                self.inputs.push(assignment.clone());
            }
            self.push(assignment);
        }
    }

    fn push(&mut self, assignment: Assignment) {
        self.trace.push_back(assignment);
        if self.trace.len() > limits::TRACE_LENGTH {
            self.trace.pop_front();
            self.skipped += 1;
        }
    }

    fn next_store(&mut self) -> Option<(String, String)> {
        let store = self.stores.find(|store| self.values.holds(store.guard))?;
        let value = match &store.value {
            Value::Term(term) => show_constant(
                &self.values.value(*term),
                self.symex.terms.width(*term),
                Some(store.ty),
            ),
            Value::Pointer(pointer) => {
                let (object, offset) = self.place(pointer)?;
                self.symex.address_name(object, offset)
            }
        };
        let (object, offset) = self.place(&store.pointer)?;
        Some((self.symex.cell_name(object, offset).0, value))
    }

    fn place(&mut self, pointer: &Pointer) -> Option<(ObjectId, i64)> {
        let target = pointer.targets().iter().find(|target| self.values.holds(target.when))?;
        Some((target.object, self.values.value(target.offset).bits() as i64))
    }
}
