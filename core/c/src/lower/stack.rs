//! The `limits` check: where a run may outgrow its stack.
//!
//! That takes a recursive call, an array of variable length, or frames that together pass the limit.

use super::*;
use crate::limits::STACK_BYTES;

/// The return address and the saved frame pointer.
pub const CALL_BYTES: u64 = 16;

pub struct StackPlan {
    /// The calls that close a circle. Every recursion makes one of them.
    recursive_calls: FxHashMap<Site, FunctionId>,
    has_large_frames: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    InProgress,
    Done,
}

impl StackPlan {
    pub fn new(program: &Program) -> Self {
        let frames = program.functions.iter().map(|function| function.frame_bytes);
        let has_large_frames = frames.fold(0, u64::saturating_add) > STACK_BYTES;
        let mut plan = Self { recursive_calls: FxHashMap::default(), has_large_frames };
        plan.search(program, program.entry, &mut vec![Visit::Unseen; program.functions.len()]);
        plan
    }

    /// Depth first through the user's functions. The library calls back only what a pointer may reach.
    fn search(&mut self, program: &Program, id: FunctionId, visits: &mut [Visit]) {
        visits[id.index()] = Visit::InProgress;
        for instr in program[id].instructions() {
            let InstrKind::Call { callee, ref args, .. } = instr.kind else { continue };
            let is_passed = |&other: &FunctionId| {
                args.iter().any(|&arg| program[arg].kind == ExprKind::Function(other))
            };
            let pointed = program.function_ids().filter(|&other| program[other].address_taken);
            let targets: Vec<_> = match callee {
                Callee::Direct(library) if program[library].is_library => {
                    pointed.filter(is_passed).collect()
                }
                Callee::Direct(own) => vec![own],
                Callee::Pointer(_) => pointed.collect(),
            };
            for target in targets {
                match visits[target.index()] {
                    Visit::Unseen => self.search(program, target, visits),
                    Visit::InProgress => drop(self.recursive_calls.insert(instr.site, target)),
                    Visit::Done => {}
                }
            }
        }
        visits[id.index()] = Visit::Done;
    }
}

impl Lowerer<'_> {
    /// Emits the check that goes before an instruction of the function in hand, if it needs one.
    pub(super) fn check_stack(&mut self, plan: &StackPlan, instr: &mut Instr) {
        let (function, span) = (&self.program[self.body.id], instr.span);
        let more = match instr.kind {
            _ if function.is_library => return,
            InstrKind::Allocate { region: Region::Stack, size, .. } => size,
            InstrKind::Declare { size, .. } => match self.program[size].kind {
                // The frame is there already. Its larger variables take the blame.
                ExprKind::Int(bytes)
                    if plan.has_large_frames
                        && bytes >= (function.frame_bytes / 64).max(1024).into() =>
                {
                    self.number(0, TypeId::LONG, span).expr
                }
                ExprKind::Int(_) => return,
                _ => size,
            },
            _ => match plan.recursive_calls.get(&instr.site) {
                Some(&callee) => {
                    let bytes = self.program[callee].frame_bytes.min(STACK_BYTES + 1);
                    self.number(bytes.into(), TypeId::of(IntKind::LongLong), span).expr
                }
                None => return,
            },
        };
        // An array of negative length asks for no room.
        let is_signed = self.program[more].ty.int().is_some_and(|int| int.signed);
        let more = if is_signed { more } else { self.cast(more, self.scalar(TypeId::LONG)) };
        let fits = self.expr(ExprKind::FitsStack(more), Scalar::Bool, span);
        self.body.starts = instr.starts.take().or(self.body.starts);
        self.check(CheckKind::Limits, fits, span);
    }
}
