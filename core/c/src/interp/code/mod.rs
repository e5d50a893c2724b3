//! Turns control-flow graphs into register operations.
//!
//! A call's registers are its variables, then its constants and scratch values, all copied from
//! a template. A check and the instruction that it guards share their operands, so the value of
//! each expression is remembered until something is written.

mod expressions;
mod instructions;
mod resumptions;

use super::op::{Address, Label, Op, Order, Reg};
use super::{Position, Purpose, pointer};
use crate::ir::*;
use rustc_hash::FxHashMap;
use stepcheck_protocol::{DataModel, IntModel, Span, c::Fault};

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub sources: Vec<Source>,
    pub functions: Vec<Routine>,
    pub instructions: Vec<Instruction>,
    pub arguments: Vec<Vec<Reg>>,
    pub homes: Vec<Home>,
    /// For a trace: where each `Store` writes, and what type.
    pub stores: FxHashMap<Site, (Address, Scalar)>,
    /// Each scalar variable's type, and whether it is plain.
    pub scalars: Vec<Option<(Scalar, bool)>>,
    /// For watching: the register that says whether a variable has been given a value.
    pub set_flags: FxHashMap<VarId, Reg>,
    /// The operations from 0 give the static variables their values, using these registers.
    pub start_registers: Vec<u64>,
    pub start_length: usize,
    pub types: Types,
    /// Whether every access must look at the marks of its bytes.
    pub marks_bytes: bool,
    pub unset_origins: rustc_hash::FxHashSet<Site>,
    pub faults: FxHashMap<Site, (Fault, Option<VarId>)>,
    /// The variables of the string literals, in order.
    pub literals: Vec<VarId>,
    has_equal_literals: bool,
    ints: IntModel,
}

/// Where an operation came from.
#[derive(Clone, Copy)]
pub struct Source {
    pub position: Position,
    pub span: Span,
    /// The first operation of its instruction.
    pub is_first: bool,
    /// It computes the value that an overflow check is about.
    pub checks_overflow: bool,
    /// It is a call whose result is thrown away.
    pub ignores_result: bool,
}

impl Source {
    fn new(position: Position, span: Span) -> Self {
        Self { position, span, is_first: true, checks_overflow: false, ignores_result: false }
    }
}

#[derive(Default)]
pub struct Routine {
    pub start: usize,
    pub template: Vec<u64>,
    pub param_count: usize,
    pub variable_count: usize,
    pub frame_bytes: u64,
    /// The registers that hold the addresses of its objects.
    pub objects: Vec<Reg>,
}

/// An instruction too rare or too large to be an operation.
pub struct Instruction {
    pub kind: InstrKind,
    pub site: Site,
    /// As `InstrKind::operands` and `InstrKind::written` list them.
    pub operands: Vec<(Reg, Scalar)>,
    pub written: Vec<(Reg, Scalar)>,
}

#[derive(Clone, Copy)]
pub enum Home {
    Nowhere,
    Static(u32),
    /// A static object's address.
    Object(u64),
    /// The register of a plain variable, or of an object's address.
    Local(FunctionId, Reg),
}

impl Code {
    pub(super) fn new(program: &Program, ints: IntModel, purpose: Purpose) -> Self {
        let scalars = program
            .vars
            .iter()
            .map(|var| Some((program.types.scalar(var.ty)?, var.plain.is_some())));
        let mut literals: Vec<_> = program.literals().map(|item| item.var).collect();
        literals.sort_unstable();
        let texts: rustc_hash::FxHashSet<_> = program.literals().map(|item| &item.bytes).collect();
        let mut code = Self {
            has_equal_literals: texts.len() < literals.len(),
            literals,
            homes: vec![Home::Nowhere; program.vars.len()],
            scalars: scalars.collect(),
            types: program.types.clone(),
            marks_bytes: ints == IntModel::Ideal
                || matches!(purpose, Purpose::Audit | Purpose::Watch)
                || program.types.model != DataModel::Lp64,
            unset_origins: program.unset_origins.clone(),
            faults: program.faults.clone(),
            ints,
            ..Self::default()
        };
        // Memory is set up with one object for each function, then one for each static object.
        let mut objects = program.functions.len()..;
        for (index, Static { var, .. }) in (0..).zip(&program.statics) {
            let object = program[*var].plain.is_none().then(|| objects.next()).flatten();
            code.homes[var.index()] =
                object.map_or(Home::Static(index), |nth| Home::Object(pointer::nth_address(nth)));
        }
        code.start_registers = Writer::new(program, &mut code, purpose, program.entry).statics();
        code.start_length = code.ops.len();
        for id in program.function_ids() {
            let routine = Writer::new(program, &mut code, purpose, id).function(id);
            code.functions.push(routine);
        }
        code
    }

    pub fn is_ideal(&self, int: IntType) -> bool {
        int.ideal && self.ints == IntModel::Ideal
    }
}

struct Writer<'a> {
    program: &'a Program,
    code: &'a mut Code,
    purpose: Purpose,
    source: Source,
    template: Vec<u64>,
    constants: FxHashMap<u64, Reg>,
    scratch: Vec<Reg>,
    scratch_used: usize,
    computed: FxHashMap<ExprId, Reg>,
    /// What the plain load of some size from some pointer gave.
    loaded: FxHashMap<(ExprId, u64), Reg>,
}

impl<'a> Writer<'a> {
    fn new(
        program: &'a Program,
        code: &'a mut Code,
        purpose: Purpose,
        function: FunctionId,
    ) -> Self {
        let position = Position { function, block: Function::ENTRY, index: 0, site: Site(0) };
        let source = Source { is_first: false, ..Source::new(position, Span::default()) };
        let (constants, computed, loaded) = Default::default();
        Self {
            program,
            code,
            purpose,
            source,
            template: Vec::new(),
            constants,
            scratch: Vec::new(),
            scratch_used: 0,
            computed,
            loaded,
        }
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.sources.push(self.source);
        self.source.is_first = false;
    }

    fn new_register(&mut self, value: u64) -> Reg {
        self.template.push(value);
        self.template.len() as Reg - 1
    }

    fn constant(&mut self, value: u64) -> Reg {
        let register =
            self.constants.get(&value).copied().unwrap_or_else(|| self.new_register(value));
        *self.constants.entry(value).or_insert(register)
    }

    fn scratch(&mut self) -> Reg {
        if self.scratch_used == self.scratch.len() {
            let register = self.new_register(0);
            self.scratch.push(register);
        }
        self.scratch_used += 1;
        self.scratch[self.scratch_used - 1]
    }

    fn forget(&mut self) {
        self.computed.clear();
        self.loaded.clear();
        self.scratch_used = 0;
    }

    fn statics(mut self) -> Vec<u64> {
        for Static { var, cells, .. } in &self.program.statics {
            for &(offset, cell) in cells {
                let value = self.expr(cell);
                match self.code.homes[var.index()] {
                    Home::Object(address) => {
                        let pointer = self.constant(pointer::displace(address, offset as i64));
                        self.emit(Op::Store(pointer, value, self.program[cell].ty));
                    }
                    _ => self.assign(*var, value),
                }
                self.forget();
            }
        }
        self.source.is_first = true;
        self.emit(Op::Nothing);
        self.template
    }

    fn function(mut self, id: FunctionId) -> Routine {
        let function = &self.program[id];
        let mut routine = Routine {
            start: self.code.ops.len(),
            param_count: function.params.len(),
            frame_bytes: function.frame_bytes,
            ..Routine::default()
        };
        for &var in function.params.iter().chain(&function.locals) {
            if matches!(self.code.homes[var.index()], Home::Nowhere) {
                let register = self.new_register(0);
                self.code.homes[var.index()] = Home::Local(id, register);
                let Var { plain, is_temporary, .. } = self.program[var];
                routine.objects.extend(plain.is_none().then_some(register));
                if self.purpose == Purpose::Watch
                    && plain.is_some()
                    && !is_temporary
                    && !function.params.contains(&var)
                {
                    let flag = self.new_register(0);
                    self.code.set_flags.insert(var, flag);
                }
            }
        }
        routine.variable_count = self.template.len();
        let resumptions = match self.purpose {
            Purpose::Watch => resumptions::of(self.program, function),
            _ => FxHashMap::default(),
        };
        let starts = |own: Option<Span>, site| own.or_else(|| resumptions.get(&site).copied());
        let mut labels = Vec::new();
        for block in function.block_ids() {
            labels.push(self.code.ops.len() as Label);
            let Block { instrs, exit } = &function[block];
            let mut skipped_check = None;
            for (index, instr) in instrs.iter().enumerate() {
                let position = Position { function: id, block, index, site: instr.site };
                let next = instrs.get(index + 1).filter(|_| self.purpose == Purpose::Run);
                if next.is_some_and(|next| self.is_checked_by(instr, next)) {
                    skipped_check = Some(instr.span);
                    continue;
                }
                self.begin(
                    position,
                    skipped_check.take().unwrap_or(instr.span),
                    starts(instr.starts, instr.site),
                );
                self.instr(instr);
                if self.source.is_first && matches!(self.purpose, Purpose::Check | Purpose::Audit) {
                    self.emit(Op::Nothing);
                }
            }
            self.begin(
                Position { function: id, block, index: instrs.len(), site: exit.site },
                exit.span,
                starts(exit.starts, exit.site),
            );
            self.exit(exit.kind, block);
            self.forget();
        }
        self.code.ops[routine.start..]
            .iter_mut()
            .for_each(|op| op.relabel(|block| labels[block as usize]));
        if self.purpose == Purpose::Run {
            self.shorten_jumps(routine.start);
        }
        Routine { template: self.template, ..routine }
    }

    /// A jump to a branch or a return does that itself.
    fn shorten_jumps(&mut self, start: usize) {
        let ops = &mut self.code.ops;
        for at in (start..ops.len()).rev() {
            ops[at] = match (ops[at], ops.get(at + 1)) {
                (Op::Jump(target), _) => match ops[target as usize] {
                    op @ (Op::BranchLess(..) | Op::BranchEqual(..) | Op::Branch(..)) => op,
                    op @ Op::Return(_) => op,
                    _ => continue,
                },
                (Op::Move(to, from), Some(&Op::Return(value))) if to == value => Op::Return(from),
                _ => continue,
            };
        }
    }
}
