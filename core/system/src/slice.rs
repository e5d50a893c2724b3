//! A program without what cannot affect whether it ends.
//!
//! Loop heads, reads, assumptions and whatever can fault are needed. So, in turn, is whatever
//! writes a variable or an object that something needed reads, and any branch whose two ways come
//! to different needed things first. The rest goes. On the same input the slice passes the same
//! loop heads as the program, and stops when it does.

use crate::calls::CallGraph;
use crate::files::Files;
use crate::limits;
use crate::pointers::{Object, Pointers, Targets};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::{
    BlockId, Callee, ExitKind, Expr, ExprId, ExprKind, FunctionId, HostFn, Instr, InstrKind,
    Origin, Program, Scalar, VarId,
};
use stepcheck_symex::may_misuse_library;

struct Slicer<'a> {
    program: &'a Program,
    calls: &'a CallGraph,
    /// Without these every store is needed.
    pointers: Option<&'a Pointers>,
    vars: Vec<bool>,
    objects: Vec<bool>,
    exprs: Vec<bool>,
    /// For each function, whether its result is needed, and whether anything else in it is.
    results: Vec<bool>,
    bodies: Vec<bool>,
    /// Whether standard output may go to a file, and so be read again.
    is_redirected: bool,
    /// The assumptions that only give the range of what the world has chosen, each with its variable.
    ranges: FxHashMap<ExprId, VarId>,
    has_grown: bool,
}

pub fn slice(program: &Program, calls: &CallGraph, pointers: Option<&Pointers>) -> Program {
    let mut slicer = Slicer {
        program,
        calls,
        pointers: pointers.filter(|pointers| !pointers.are_unknown),
        vars: vec![false; program.vars.len()],
        objects: vec![false; pointers.map_or(0, Pointers::object_count)],
        exprs: vec![false; program.exprs.len()],
        results: program.functions.iter().map(|function| function.address_taken).collect(),
        bodies: program.function_ids().map(|id| calls.is_recursive(id)).collect(),
        is_redirected: Files::of(program, calls).reopens_to_write,
        ranges: ranges(program),
        has_grown: false,
    };
    let functions = calls.reachable(program.entry);
    let is_complete = (0..limits::SWEEPS).any(|_| {
        slicer.has_grown = false;
        functions.iter().for_each(|&id| _ = slicer.visit(id));
        !slicer.has_grown
    });
    let mut sliced = program.clone();
    functions.iter().filter(|_| is_complete).for_each(|&id| slicer.cut(id, &mut sliced));
    sliced
}

fn ranges(program: &Program) -> FxHashMap<ExprId, VarId> {
    let pairs = program.instructions().zip(program.instructions().skip(1));
    let range = |(first, second): (&Instr, &Instr)| match (&first.kind, &second.kind) {
        (
            InstrKind::Havoc { var, origin: Origin::Rand | Origin::Outside { .. } },
            InstrKind::Assume(range),
        ) => Some((*range, *var)),
        _ => None,
    };
    pairs.filter_map(range).collect()
}

fn mark(flag: &mut bool, has_grown: &mut bool) -> bool {
    let is_new = !std::mem::replace(flag, true);
    *has_grown |= is_new;
    is_new
}

impl Slicer<'_> {
    fn need(&mut self, root: ExprId) {
        let (program, mut pending) = (self.program, vec![root]);
        while let Some(expr) = pending.pop() {
            if !std::mem::replace(&mut self.exprs[expr.index()], true) {
                pending.extend(program[expr].kind.operands());
                match program[expr].kind {
                    ExprKind::Var(var) => {
                        _ = mark(&mut self.vars[var.index()], &mut self.has_grown)
                    }
                    kind if let Some(address) = kind.address_read() => {
                        self.read(|all| all.of(program, address))
                    }
                    _ => {}
                }
            }
        }
    }

    fn read(&mut self, targets: impl Fn(&Pointers) -> Targets) {
        for (Object(at), _) in self.pointers.map(targets).unwrap_or_default() {
            mark(&mut self.objects[at], &mut self.has_grown);
        }
    }

    fn is_wanted(&self, var: Option<VarId>) -> bool {
        var.is_some_and(|var| self.vars[var.index()])
    }

    fn is_needed(&self, kind: &InstrKind) -> bool {
        use InstrKind::*;
        match *kind {
            _ if kind.effects().is_unknown => true,
            Assume(range) if let Some(&var) = self.ranges.get(&range) => self.is_wanted(Some(var)),
            Assign { var, .. } | Havoc { var, .. } => self.is_wanted(Some(var)),
            Check { kind, .. } => kind.is_fatal(),
            Store { .. } | Copy { .. } | Fill { .. } => self.pointers.is_none_or(|pointers| {
                let targets = pointers.written_by(self.program, kind);
                targets.iter().any(|target| self.objects[target.0.0])
            }),
            Call { result, callee: Callee::Direct(id), .. } => {
                self.is_wanted(result) || self.bodies[id.index()]
            }
            Print { result, .. } => {
                self.is_redirected
                    || self.is_wanted(result)
                    || may_misuse_library(self.program, kind)
            }
            Host { result, function, .. }
                if function == HostFn::Error || function.effects() == Default::default() =>
            {
                self.is_wanted(result)
            }
            Skip => false,
            _ => true,
        }
    }

    /// Whether the argument at a position of a needed instruction matters.
    fn is_argument_needed(&self, kind: &InstrKind, at: usize) -> bool {
        match kind {
            &InstrKind::Call { callee: Callee::Direct(id), .. } => {
                self.is_wanted(self.program[id].params.get(at).copied())
            }
            InstrKind::Print { result, format, args } => {
                self.is_redirected
                    || self.is_wanted(*result)
                    || self.program[args[at]].ty == Scalar::Pointer
                    || format.contains(&b'*')
            }
            _ => true,
        }
    }

    fn keep(&mut self, kind: &InstrKind) {
        let (program, operands) = (self.program, kind.operands());
        for (at, &operand) in operands.iter().enumerate() {
            if self.is_argument_needed(kind, at) {
                self.need(operand);
            }
        }
        match *kind {
            InstrKind::Copy { from, .. } => self.read(|all| all.of(program, from)),
            _ if kind.effects().reads_memory => self.read(|all| all.offered(program, &operands)),
            InstrKind::Call { result, callee: Callee::Direct(id), .. }
                if self.is_wanted(result) =>
            {
                mark(&mut self.results[id.index()], &mut self.has_grown);
            }
            _ => {}
        }
    }

    /// Goes through a function backwards, and gives the blocks whose branch decides nothing.
    fn visit(&mut self, id: FunctionId) -> Vec<BlockId> {
        let (program, function) = (self.program, &self.program[id]);
        // The first needed block that a run comes to from each; `None` if it returns first.
        let mut ahead: Vec<_> = function.block_ids().map(Some).collect();
        let (mut idle, mut is_felt) = (Vec::new(), !function.loops.is_empty());
        for block in function.block_ids().rev() {
            let mut is_needed = self.calls.is_cut(program, id, block);
            let next = match function[block].exit.kind {
                ExitKind::Jump(next) => ahead[next.index()],
                ExitKind::Branch { then, otherwise, .. }
                    if ahead[then.index()] == ahead[otherwise.index()] =>
                {
                    idle.push(block);
                    ahead[then.index()]
                }
                ExitKind::Branch { condition: value, .. } => {
                    self.need(value);
                    Some(block)
                }
                ExitKind::Return(Some(value)) if self.results[id.index()] => {
                    self.need(value);
                    Some(block)
                }
                ExitKind::Return(_) => None,
                ExitKind::Halt(_) => {
                    is_felt = true;
                    Some(block)
                }
            };
            for instr in function[block].instrs.iter().rev() {
                if self.is_needed(&instr.kind) {
                    self.keep(&instr.kind);
                    is_needed = true;
                    is_felt |= !matches!(instr.kind, InstrKind::Assign { var, .. } if program[var].owner.is_some());
                }
            }
            ahead[block.index()] = if is_needed { Some(block) } else { next };
        }
        if is_felt {
            mark(&mut self.bodies[id.index()], &mut self.has_grown);
        }
        idle
    }

    fn cut(&mut self, id: FunctionId, sliced: &mut Program) {
        for block in self.visit(id) {
            let exit = &mut sliced[id][block].exit.kind;
            *exit = ExitKind::Jump(exit.successors().next().expect("a branch has a way"));
        }
        let exprs = &mut sliced.exprs;
        let mut blank = |expr: &mut ExprId| {
            let old = exprs[expr.index()];
            let kind = if old.ty.is_float() { ExprKind::Float(0.0) } else { ExprKind::Int(0) };
            *expr = ExprId::new(exprs.len());
            exprs.push(Expr { kind, ..old });
        };
        for block in &mut sliced.functions[id.index()].blocks {
            block.instrs.retain(|instr| self.is_needed(&instr.kind));
            for instr in &mut block.instrs {
                let original = instr.kind.clone();
                if let InstrKind::Call { args, .. } | InstrKind::Print { args, .. } =
                    &mut instr.kind
                {
                    let numbered = args.iter_mut().enumerate();
                    numbered
                        .filter(|(at, _)| !self.is_argument_needed(&original, *at))
                        .for_each(|(_, arg)| blank(arg));
                }
            }
            match &mut block.exit.kind {
                ExitKind::Return(Some(_)) if self.results[id.index()] => {}
                ExitKind::Return(Some(value)) | ExitKind::Halt(Some(value)) => blank(value),
                _ => {}
            }
        }
    }
}
