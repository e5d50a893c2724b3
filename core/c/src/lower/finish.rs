//! What can only be settled once the whole file has been read: which variables live in memory,
//! and whether calls that were made with no prototype match their functions.

use super::*;

/// The variable that receives what a call-like instruction yields.
pub fn result_of(kind: &mut InstrKind) -> Option<&mut VarId> {
    use InstrKind::*;
    match kind {
        Havoc { var, .. } | Allocate { result: var, .. } | ReadChar { result: var } => Some(var),
        Call { result, .. } | Scan { result, .. } | Print { result, .. } | Host { result, .. } => {
            result.as_mut()
        }
        _ => None,
    }
}

impl Lowerer<'_> {
    pub(super) fn finish(mut self) -> Program {
        for id in (0..self.program.exprs.len()).map(ExprId::new) {
            if let Expr { kind: ExprKind::Var(var), span, .. } = self.program[id]
                && self.program[var].plain.is_none()
            {
                self.program[id].kind = ExprKind::Load(self.address_of(var, span));
            }
        }
        self.complete_statics();
        self.notice_missing_returns();
        let plan = stack::StackPlan::new(&self.program);
        let entries: Vec<_> =
            self.program.function_ids().map(|id| self.move_parameters(id)).collect();
        for (id, mut prologue) in self.program.function_ids().zip(entries) {
            self.body = Body::new(id, TypeId::VOID, Span::default());
            let mut blocks = std::mem::take(&mut self.program[id].blocks);
            for block in &mut blocks {
                self.body.draft().instrs = std::mem::take(&mut prologue);
                for mut instr in std::mem::take(&mut block.instrs) {
                    let (sets_errno, span) = (instr.kind.effects().sets_errno, instr.span);
                    self.check_stack(&plan, &mut instr);
                    self.settle(instr);
                    if sets_errno {
                        self.note_error(span);
                    }
                }
                block.instrs = std::mem::take(&mut self.body.draft().instrs);
                block.exit.starts = block.exit.starts.or(self.body.starts.take());
            }
            self.program[id].blocks = blocks;
            self.program[id].locals.append(&mut self.body.locals);
        }
        self.add_strict_checks();
        self.program
    }

    fn notice_missing_returns(&mut self) {
        let mut is_result_used = vec![false; self.program.functions.len()];
        let mut missing = Vec::new();
        for id in self.program.function_ids() {
            for instr in self.program[id].instructions() {
                match instr.kind {
                    InstrKind::Call { result: Some(_), callee: Callee::Direct(callee), .. } => {
                        is_result_used[callee.index()] = true;
                    }
                    InstrKind::Havoc { origin: Origin::MissingReturn, .. } => {
                        missing.push((id, instr.span));
                    }
                    _ => {}
                }
            }
        }
        for (id, span) in missing.into_iter().filter(|(id, _)| is_result_used[id.index()]) {
            self.notice(span, Notice::MissingReturn { name: self.program[id].name.to_string() });
        }
    }

    /// An array never given a length has one element, and a struct never defined one byte.
    fn complete_statics(&mut self) {
        for index in 0..self.program.statics.len() {
            let var = self.program.statics[index].var;
            let ty = self.program[var].ty;
            let last = self.program.statics[index].cells.last();
            let end = last.map_or(0, |&(offset, cell)| {
                offset + self.types().scalar_size(self.program[cell].ty)
            });
            if let Some(size) = self.types().size(ty).filter(|&size| end > size) {
                // An initialised flexible member lies past the end of its struct.
                let length = Length::Fixed(end.div_ceil(size.max(1)));
                self.program[var].ty = self.program.types.intern(Type::Array(ty, length));
            } else if self.types().size(ty).is_none() {
                let element = self
                    .types()
                    .element(ty)
                    .filter(|&element| self.types().size(element).is_some());
                self.program[var].ty = self
                    .program
                    .types
                    .intern(Type::Array(element.unwrap_or(TypeId::CHAR), Length::Fixed(1)));
            }
        }
    }

    /// Gives each parameter that is in memory a plain twin, and the code that copies it in.
    fn move_parameters(&mut self, id: FunctionId) -> Vec<Instr> {
        self.body = Body::new(id, TypeId::VOID, Span::default());
        if self.starts_approximate && id == self.program.entry {
            self.note_rounding(TypeId::LONG_DOUBLE, Span::default());
        }
        for index in 0..self.program[id].params.len() {
            let var = self.program[id].params[index];
            if let Var { plain: None, ty, span, ref name, .. } = self.program[var] {
                let twin = self.new_local(name.clone(), ty, span);
                self.program[twin].is_temporary = true;
                self.program[id].params[index] = twin;
                self.program[id].locals.push(twin);
                let size =
                    self.number(self.types().size(ty).unwrap_or(0).into(), TypeId::SIZE, span).expr;
                self.emit(InstrKind::Declare { var, size, zeroed: true }, span);
                let value = self.read(twin, span).expr;
                let write = self.write(var, value, span);
                self.emit(write, span);
            }
        }
        std::mem::take(&mut self.body.draft().instrs)
    }

    pub(super) fn write(&mut self, var: VarId, value: ExprId, span: Span) -> InstrKind {
        match self.program[var].plain {
            Some(_) => InstrKind::Assign { var, value },
            None => InstrKind::Store { pointer: self.address_of(var, span), value },
        }
    }

    fn settle(&mut self, mut instr: Instr) {
        let span = instr.span;
        let is_plain = |this: &Self, var: VarId| this.program[var].plain.is_some();
        instr.starts = instr.starts.or(self.body.starts.take());
        // The type in which the instruction's result arrives, if that is not its variable's.
        let mut arrives_as = None;
        match &mut instr.kind {
            &mut (InstrKind::Release(var) | InstrKind::Declare { var, zeroed: true, .. })
                if is_plain(self, var) =>
            {
                self.body.starts = instr.starts;
                return;
            }
            &mut InstrKind::Declare { var, .. } if is_plain(self, var) => {
                instr.kind = InstrKind::Havoc { var, origin: Origin::Uninitialised };
            }
            &mut InstrKind::Assign { var, value } => instr.kind = self.write(var, value, span),
            InstrKind::Scan { items, .. } => {
                for item in items {
                    if let Some(Place::Var(var)) = item.target
                        && !is_plain(self, var)
                    {
                        item.target = Some(Place::Memory(self.address_of(var, span)));
                    }
                }
            }
            InstrKind::Call { result, callee: Callee::Direct(callee), args } => {
                self.match_arguments(*callee, args, span);
                let returns = self
                    .signature(self.function_types[callee.index()])
                    .map(|signature| signature.returns);
                match (*result, self.program[*callee].returns) {
                    (Some(var), None) => {
                        *result = None;
                        self.body.draft().instrs.push(instr);
                        let value = self.number(0, self.program[var].ty, span).expr;
                        let write = self.write(var, value, span);
                        return self.emit(write, span);
                    }
                    (Some(var), Some(scalar)) if scalar != self.scalar(self.program[var].ty) => {
                        arrives_as = returns
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        let Some(result) =
            result_of(&mut instr.kind).filter(|var| arrives_as.is_some() || !is_plain(self, **var))
        else {
            return self.body.draft().instrs.push(instr);
        };
        let (var, ty) = (*result, self.program[*result].ty);
        let arrival = self.new_local(
            format!("tmp_{}", self.program[var].name).into(),
            arrives_as.unwrap_or(ty),
            span,
        );
        (*result, self.program[arrival].is_temporary) = (arrival, true);
        self.body.draft().instrs.push(instr);
        let value = self.read(arrival, span).expr;
        let value = self.reinterpret(value, self.scalar(ty));
        let write = self.write(var, value, span);
        self.emit(write, span);
    }

    fn match_arguments(&mut self, callee: FunctionId, args: &mut Vec<ExprId>, span: Span) {
        let count = self.program[callee].params.len();
        args.resize_with(count, || self.number(0, TypeId::INT, span).expr);
        for (index, arg) in args.iter_mut().enumerate() {
            let ty = self.program[self.program[callee].params[index]].ty;
            *arg = self.reinterpret(*arg, self.scalar(ty));
        }
    }

    /// Converts between any two scalars, by way of an integer if need be.
    fn reinterpret(&mut self, value: ExprId, to: Scalar) -> ExprId {
        let from = self.program[value].ty;
        let is_direct = from.is_float() == to.is_float() || from.int().or(to.int()).is_some();
        let value = if is_direct { value } else { self.cast(value, self.scalar(TypeId::LONG)) };
        self.cast(value, to)
    }
}
