//! The assignments of a replayed run.

use crate::limits;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use stepcheck_c::interp::{Machine, Position, Value};
use stepcheck_c::ir::{BlockId, InstrKind, Origin, Program, Scalar};
use stepcheck_protocol::bugs::Assignment;

pub struct Log<'a> {
    program: &'a Program,
    /// The objects that are no variables, in the order in which they were first named.
    blocks: Vec<u32>,
    /// By call depth and loop body: its rounds since the loop was entered. And the most of any.
    rounds: FxHashMap<(usize, BlockId), u32>,
    most_rounds: u32,
    pub inputs: Vec<Assignment>,
    pub trace: VecDeque<Assignment>,
    pub skipped: u64,
}

impl<'a> Log<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (blocks, rounds, inputs, trace) = Default::default();
        Self { program, blocks, rounds, most_rounds: 0, inputs, trace, skipped: 0 }
    }

    /// Runs one instruction and notes it. False if the run has ended.
    pub fn step(&mut self, machine: &mut Machine) -> bool {
        let (position, depth) = (machine.position(), machine.depth());
        self.count_round(position, depth);
        let goes_on = machine.step().is_none();
        if goes_on {
            self.note(machine, position, depth);
        }
        goes_on
    }

    /// A bound for unwinding that has room for the run so far.
    pub fn rounds(&self) -> u32 {
        self.most_rounds.max(1)
    }

    /// Part of the run goes by unseen, so what is known so far is no longer the latest.
    pub fn skip(&mut self) {
        self.skipped += self.trace.drain(..).len() as u64;
    }

    fn count_round(&mut self, Position { function, block, index, .. }: Position, depth: usize) {
        let function = &self.program[function];
        if index > 0 || function.is_library || self.most_rounds > limits::SHOWN_WHOLE_BOUND {
            return;
        }
        self.most_rounds = self.most_rounds.max(depth as u32 - 1);
        for each in &function.loops {
            let rounds = self.rounds.entry((depth, each.body)).or_default();
            let is_inside = (each.header..=each.latch).contains(&block);
            *rounds = if is_inside { *rounds + u32::from(block == each.body) } else { 0 };
            self.most_rounds = self.most_rounds.max(*rounds);
        }
    }

    /// Notes the instruction at `position`, which has just run at call depth `depth`.
    fn note(&mut self, machine: &Machine, position: Position, depth: usize) {
        let program = self.program;
        let function = &program[position.function];
        let Some(instr) = function[position.block].instrs.get(position.index) else { return };
        if let (&InstrKind::Store { value: stored, .. }, false) = (&instr.kind, function.is_library)
            && let Some([Value::Pointer { object, offset }, value]) = machine.stored(instr.site)
            && let Some(name) = self.cell_name(machine, (object, offset))
            && let Some(value) = self.show(machine, value, Some(program[stored].ty))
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
            let is_address = |value: &Value| matches!(value, Value::Pointer { object: 1.., .. });
            let value = machine.value(var).filter(|value| !is_address(value));
            let Some(value) = value.and_then(|value| self.show(machine, value, declared.plain))
            else {
                continue;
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

    fn show(&mut self, machine: &Machine, value: Value, ty: Option<Scalar>) -> Option<String> {
        Some(match value {
            Value::Int(integer) => integer.to_string(),
            Value::Float(float) if ty == Some(Scalar::F32) => format!("{:?}", float as f32),
            Value::Float(float) => format!("{float:?}"),
            Value::Pointer { object: 0, offset: 0 } => "NULL".into(),
            Value::Pointer { object, offset } => {
                let cell = self.cell_name(machine, (object, offset))?;
                let whole = cell.split(['[', '.', '@']).next().filter(|_| offset == 0);
                format!("&{}", whole.unwrap_or(&cell))
            }
        })
    }

    fn cell_name(&mut self, machine: &Machine, place: (u32, i64)) -> Option<String> {
        machine.cell_name(self.program, place, || {
            let known = self.blocks.iter().rposition(|&block| block == place.0);
            self.blocks.extend(known.is_none().then_some(place.0));
            format!("heap{}", known.map_or(self.blocks.len(), |known| known + 1))
        })
    }
}
