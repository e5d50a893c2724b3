//! A replayed run as a reader wants it: its inputs, and the assignments that bear on its failure.
//!
//! The [`Log`] follows the interpreter one instruction at a time. At the end it keeps the dynamic
//! slice of the failing step, folds the middle of each long loop away, and draws the arrays.

mod dependence;
mod rounds;
mod steps;
mod values;

use crate::limits;
use dependence::{Dependences, Node};
use rounds::{RoundId, Rounds};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_c::interp::{Machine, Position};
use stepcheck_c::ir::{CheckKind, ExprKind, InstrKind, Program, VarId};
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Assignment, Deed, Trace, TraceStep};
use values::{Access, Writer};

pub struct Log<'a> {
    program: &'a Program,
    writer: Writer<'a>,
    dependences: Dependences,
    rounds: Rounds<'a>,
    entries: Vec<Entry>,
    /// By the depth of a call in progress, the variable that gets its result.
    results: FxHashMap<usize, Option<VarId>>,
    /// The temporary that holds the latest input, until it is given to a variable.
    fresh_input: Option<VarId>,
    library_call: Option<LibraryCall>,
    /// The instruction that ran last, unless it went by unseen.
    last: Option<Position>,
    pub inputs: Vec<Assignment>,
}

struct Entry {
    /// `None` if it is shown whether or not it bears on the failure.
    node: Option<Node>,
    round: Option<RoundId>,
    step: TraceStep,
    is_pointer: bool,
}

/// What the library does is shown as one step of its caller's, such as `line = "abc"`.
#[derive(Clone, Copy)]
struct LibraryCall {
    node: Node,
    span: Span,
    input_left: usize,
    written: Option<u32>,
}

impl<'a> Log<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (dependences, rounds, entries, results, inputs) = Default::default();
        let (fresh_input, library_call, last) = Default::default();
        let writer = Writer { program, blocks: Default::default() };
        Self {
            program,
            writer,
            dependences,
            rounds,
            entries,
            results,
            fresh_input,
            library_call,
            last,
            inputs,
        }
    }

    /// Runs one instruction and notes it. False if the run has ended.
    pub fn step(&mut self, machine: &mut Machine) -> bool {
        let (position, depth) = (machine.position(), machine.depth());
        self.rounds.arrive(self.program, position, depth);
        self.dependences.arrive(position, depth);
        self.last = Some(position);
        let block = &self.program[position.function][position.block];
        match block.instrs.get(position.index) {
            Some(instr) => self.instruction(machine, instr),
            None => self.exit(machine, &block.exit),
        }
        machine.outcome().is_none()
    }

    /// A bound for unwinding that has room for the run so far.
    pub fn rounds(&self) -> u32 {
        self.rounds.most.max(1)
    }

    /// Part of the run goes by unseen.
    pub fn skip(&mut self) {
        self.rounds.lose_count();
        (self.library_call, self.last) = (None, None);
        self.push(None, Span::default(), Deed::Gap);
    }

    fn push(&mut self, node: Option<Node>, span: Span, deed: Deed) {
        let is_pointer = match &deed {
            Deed::Sets { value, .. } => value.starts_with('&') || value == "NULL",
            other => matches!(other, Deed::Frees { .. }),
        };
        let node = node.filter(|_| !matches!(deed, Deed::Reads { .. } | Deed::ReadFails));
        let step = TraceStep { span, deed, round: self.rounds.number() };
        self.entries.push(Entry { node, round: self.rounds.now, step, is_pointer });
    }

    /// The trace of a run whose last step has made a failure of this kind.
    pub fn trace(&mut self, machine: &Machine, kind: CheckKind) -> Trace {
        if self.last.is_none() {
            return self.start_alone();
        }
        // No step is to blame for a leak, but what became of the pointers is.
        let pointers =
            self.entries.iter().filter(|entry| entry.is_pointer && kind == CheckKind::Leak);
        let roots = pointers.filter_map(|entry| entry.node).chain(self.dependences.last());
        let bears = self.dependences.slice(roots);
        let kept = self.entries.iter().filter(|entry| entry.node.is_none_or(|node| bears[node]));
        let kept: Vec<_> = kept.map(|entry| (entry.round, entry.step.clone())).collect();

        let (access, mut seen) = (self.failing_access(machine), FxHashSet::default());
        let objects =
            access.map(|access| access.start.0).into_iter().chain(self.dependences.objects(&bears));
        let objects = objects.filter(|&object| seen.insert(object));
        let arrays = objects.map(|object| self.writer.rows(machine, object, access));
        Trace {
            arrays: arrays
                .filter(|rows| !rows.is_empty())
                .take(limits::ARRAYS_SHOWN)
                .flatten()
                .collect(),
            steps: self.rounds.fold(&kept),
            is_sliced: kept.len() < self.entries.len(),
        }
    }

    /// With the failing step unseen nothing is known to bear on it, so this has how the run begins.
    fn start_alone(&self) -> Trace {
        let first = self.entries.iter().map(|entry| entry.step.clone());
        let first = first.take_while(|step| step.deed != Deed::Gap).take(limits::TRACE_LENGTH / 4);
        Trace { steps: first.chain([rounds::gap()]).collect(), ..Trace::default() }
    }

    /// The element that the failed check was about, if any.
    fn failing_access(&self, machine: &Machine) -> Option<Access> {
        let (program, last) = (self.program, self.last?);
        let block = &program[last.function][last.block];
        let whole =
            |pointer| Some(Access { start: machine.locate(program, pointer)?, size: 0, index: 0 });
        let InstrKind::Check { holds, kind } = block.instrs.get(last.index)?.kind else {
            return None;
        };
        match program[holds].kind {
            ExprKind::Valid { pointer, .. } | ExprKind::IsSet { pointer, is_text: false } => {
                whole(pointer)
            }
            _ if kind != CheckKind::Bounds => None,
            // A check of bounds has only the index. The array is in an instruction that follows.
            _ => {
                let later =
                    block.instrs[last.index..].iter().flat_map(|instr| instr.kind.operands());
                let mut found = None;
                for operand in later.chain(block.exit.kind.operand()) {
                    program.walk(operand, &mut |expr| {
                        if let ExprKind::Offset { pointer, index, stride: size } = expr.kind
                            && found.is_none()
                            && expr.span == program[holds].span
                            && let Some(index) = machine.integer(program, index)
                        {
                            let start = machine.locate(program, pointer);
                            found = start.map(|start| Access { start, size, index: index as i64 });
                        }
                    });
                }
                found
            }
        }
    }
}
