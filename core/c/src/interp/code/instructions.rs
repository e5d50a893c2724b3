//! The operations for instructions, and for the ways out of a block.

use super::*;

impl Writer<'_> {
    pub(super) fn begin(&mut self, position: Position, span: Span, starts: Option<Span>) {
        self.source = Source::new(position, span);
        if let Some(statement) = starts.filter(|_| {
            self.purpose == Purpose::Watch && !self.program[position.function].is_library
        }) {
            self.source.span = statement;
            self.emit(Op::Statement);
            self.source.span = span;
        }
    }

    pub(super) fn instr(&mut self, instr: &Instr) {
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
                self.source.ignores_result = result.is_none();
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

    pub(super) fn assign(&mut self, var: VarId, value: Reg) {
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

    pub(super) fn exit(&mut self, exit: ExitKind, block: BlockId) {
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
        let kind = self.program[condition].kind;
        let (ExprKind::Compare(op, left, right), None) = (kind, self.relation(kind)) else {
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
