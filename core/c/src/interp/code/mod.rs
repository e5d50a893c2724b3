//! Turns control-flow graphs into register operations.
//!
//! A call's registers are its variables, then its constants and scratch values, all copied from
//! a template. A check and the instruction that it guards share their operands, so the value of
//! each expression is remembered until something is written.

mod expressions;

use super::op::{Label, Op, Order, Reg};
use super::{Position, Purpose, memory};
use crate::ir::*;
use rustc_hash::FxHashMap;
use stepcheck_protocol::{DataModel, IntModel, Span};

pub struct Code {
    pub ops: Vec<Op>,
    pub sources: Vec<Source>,
    pub functions: Vec<Routine>,
    pub instructions: Vec<Instruction>,
    pub arguments: Vec<Vec<Reg>>,
    pub homes: Vec<Home>,
    /// Each scalar variable's type, and whether it is plain.
    pub scalars: Vec<Option<(Scalar, bool)>>,
    /// For watching: the register that says whether a variable has been given a value.
    pub set_flags: FxHashMap<VarId, Reg>,
    /// The operations from 0 give the static variables their values, using these registers.
    pub start_registers: Vec<u64>,
    pub start_length: usize,
    pub types: Types,
    pub marks_bytes: bool,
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
}

#[derive(Default)]
pub struct Routine {
    pub start: usize,
    pub template: Vec<u64>,
    pub param_count: usize,
    pub variable_count: usize,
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
        let mut code = Self {
            ops: Vec::new(),
            sources: Vec::new(),
            functions: Vec::new(),
            instructions: Vec::new(),
            arguments: Vec::new(),
            homes: vec![Home::Nowhere; program.vars.len()],
            scalars: scalars.collect(),
            set_flags: FxHashMap::default(),
            start_registers: Vec::new(),
            start_length: 0,
            types: program.types.clone(),
            marks_bytes: ints == IntModel::Ideal
                || purpose == Purpose::Watch
                || program.types.model != DataModel::Lp64,
            ints,
        };
        // Memory is set up with one object for each function, then one for each static object.
        let mut objects = program.functions.len()..;
        for (index, Static { var, .. }) in (0..).zip(&program.statics) {
            let object = program[*var].plain.is_none().then(|| objects.next()).flatten();
            code.homes[var.index()] =
                object.map_or(Home::Static(index), |nth| Home::Object(memory::nth_address(nth)));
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
        let source =
            Source { position, span: Span::default(), is_first: false, checks_overflow: false };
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
                        let pointer = self.constant(memory::displace(address, offset as i64));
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
        let mut labels = Vec::new();
        for block in function.block_ids() {
            labels.push(self.code.ops.len() as Label);
            let Block { instrs, exit } = &function[block];
            for (index, instr) in instrs.iter().enumerate() {
                self.begin(
                    Position { function: id, block, index, site: instr.site },
                    instr.span,
                    instr.starts,
                );
                self.instr(instr);
                if self.source.is_first && self.purpose == Purpose::Check {
                    self.emit(Op::Nothing);
                }
            }
            self.begin(
                Position { function: id, block, index: instrs.len(), site: exit.site },
                exit.span,
                exit.starts,
            );
            self.exit(exit.kind, block);
            self.forget();
        }
        self.code.ops[routine.start..]
            .iter_mut()
            .for_each(|op| op.relabel(|block| labels[block as usize]));
        Routine { template: self.template, ..routine }
    }

    fn begin(&mut self, position: Position, span: Span, starts: Option<Span>) {
        self.source = Source { position, span, is_first: true, checks_overflow: false };
        if let Some(statement) = starts.filter(|_| {
            self.purpose == Purpose::Watch && !self.program[position.function].is_library
        }) {
            self.source.span = statement;
            self.emit(Op::Statement);
            self.source.span = span;
        }
    }

    fn instr(&mut self, instr: &Instr) {
        match &instr.kind {
            InstrKind::Check { kind, holds } => return self.check(*kind, *holds),
            InstrKind::Skip => {}
            InstrKind::Assign { var, value } => {
                let value = self.expr(*value);
                self.assign(*var, value);
            }
            InstrKind::Store { pointer, value } => self.store(*pointer, *value),
            InstrKind::Call { result, callee, args } => {
                let args = args.iter().map(|&arg| self.expr(arg)).collect();
                self.code.arguments.push(args);
                let list = self.code.arguments.len() as u32 - 1;
                let to = match result {
                    Some(var) => self.variable(*var),
                    None => self.scratch(),
                };
                let call = match *callee {
                    Callee::Direct(function) => Op::Call(to, function, list),
                    Callee::Pointer(pointer) => Op::CallPointer(to, self.expr(pointer), list),
                };
                self.emit(call);
                result.iter().for_each(|&var| self.assign(var, to));
            }
            kind => {
                let operands = kind
                    .operands()
                    .into_iter()
                    .map(|expr| (self.expr(expr), self.program[expr].ty))
                    .collect();
                let vars = kind.written();
                let written: Vec<_> = vars
                    .iter()
                    .map(|&var| {
                        (self.variable(var), self.program[var].plain.unwrap_or(Scalar::Pointer))
                    })
                    .collect();
                self.emit(Op::Instruction(self.code.instructions.len() as u32));
                vars.iter()
                    .zip(&written)
                    .for_each(|(&var, &(register, _))| self.assign(var, register));
                self.code.instructions.push(Instruction {
                    kind: kind.clone(),
                    site: instr.site,
                    operands,
                    written,
                });
            }
        }
        if self.purpose == Purpose::Watch {
            let is_set =
                !matches!(instr.kind, InstrKind::Havoc { origin: Origin::Uninitialised, .. });
            for var in instr.kind.written() {
                if let Some(&flag) = self.code.set_flags.get(&var) {
                    let truth = self.constant(is_set.into());
                    self.emit(Op::Move(flag, truth));
                }
            }
        }
        self.forget();
    }

    fn assign(&mut self, var: VarId, value: Reg) {
        let may_redirect = self.purpose == Purpose::Run
            && self.scratch[..self.scratch_used].last() == Some(&value);
        match self.code.homes[var.index()] {
            Home::Static(index) => self.emit(Op::SetStatic(index, value)),
            Home::Local(_, register) if register != value => {
                match self.code.ops.last_mut().and_then(Op::result) {
                    Some(result) if may_redirect && *result == value => *result = register,
                    _ => self.emit(Op::Move(register, value)),
                }
            }
            _ => {}
        }
    }

    fn exit(&mut self, exit: ExitKind, block: BlockId) {
        let op = match exit {
            ExitKind::Jump(target) if target.0 == block.0 + 1 && self.purpose == Purpose::Run => {
                return;
            }
            ExitKind::Jump(target) => Op::Jump(target.0),
            ExitKind::Branch { condition, then, otherwise } => {
                self.branch(condition, then.0, otherwise.0)
            }
            ExitKind::Return(Some(value)) => Op::Return(self.expr(value)),
            ExitKind::Return(None) => Op::Return(self.constant(0)),
            ExitKind::Halt(status) => Op::Halt(status.map(|status| self.expr(status))),
        };
        self.emit(op);
    }

    fn branch(&mut self, condition: ExprId, then: Label, otherwise: Label) -> Op {
        let ExprKind::Compare(op, left, right) = self.program[condition].kind else {
            return Op::Branch(self.expr(condition), then, otherwise);
        };
        let order = self.order(self.program[left].ty);
        let (left, right) = (self.expr(left), self.expr(right));
        match op {
            CompareOp::Eq if order != Order::Float => Op::BranchEqual(left, right, then, otherwise),
            CompareOp::Ne if order != Order::Float => Op::BranchEqual(left, right, otherwise, then),
            CompareOp::Lt if order == Order::Signed => Op::BranchLess(left, right, then, otherwise),
            CompareOp::Gt if order == Order::Signed => Op::BranchLess(right, left, then, otherwise),
            CompareOp::Le if order == Order::Signed => Op::BranchLess(right, left, otherwise, then),
            CompareOp::Ge if order == Order::Signed => Op::BranchLess(left, right, otherwise, then),
            _ => Op::Branch(self.expr(condition), then, otherwise),
        }
    }
}
