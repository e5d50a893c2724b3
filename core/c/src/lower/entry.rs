//! Chooses where a run starts, and supplies that function's arguments.

use super::operands::Lvalue;
use super::*;
use stepcheck_protocol::c::World;

impl Lowerer<'_> {
    pub(super) fn choose_entry(&mut self) -> Result<()> {
        let mut is_called = vec![false; self.program.functions.len()];
        let mut is_recursive = is_called.clone();
        for (caller, function) in self.program.functions.iter().enumerate() {
            for instr in function.instructions() {
                if let InstrKind::Call { callee: Callee::Direct(callee), .. } = instr.kind {
                    let calls =
                        if callee.index() == caller { &mut is_recursive } else { &mut is_called };
                    calls[callee.index()] = true;
                }
            }
        }
        let named = |name: &str| self.function_ids.get(&(name.into(), false)).copied();
        let own = self.program.function_ids().filter(|&id| !self.program[id].is_library);
        let outermost = own.max_by_key(|&id| (!is_called[id.index()], self.program[id].span));
        let id = match (self.options.entry, named(self.options.entry.unwrap_or("main"))) {
            (Some(name), None) => {
                return Err(Diagnostic::general(Error::NoSuchFunction { name: name.into() }).into());
            }
            (_, found) => found.or(outermost).ok_or(Diagnostic::general(Error::NoCode))?,
        };
        self.program.entry = id;
        let Function { ref name, ref params, span, address_taken, .. } = self.program[id];
        // Verifiers' examples give `main` any parameters, and mean them as inputs.
        let is_count = |&var: &VarId| self.is_integer(self.program[var].ty);
        let is_main = &**name == "main" && params.first().is_none_or(is_count);
        let params = params.clone();
        let is_reentered = address_taken || is_called[id.index()] || is_recursive[id.index()];
        let is_used = |var: &VarId| {
            self.program[*var].plain.is_none()
                || self.program.exprs.iter().any(|expr| expr.kind == ExprKind::Var(*var))
        };
        let reads_arguments = is_main && params.get(1).is_some_and(is_used);
        let is_simple = match is_main {
            true => !params.iter().any(is_used),
            false => params
                .iter()
                .map(|&var| &self.program[var])
                .all(|var| !var.is_temporary && self.is_arithmetic(var.ty)),
        };
        if &**name != "main" && self.options.entry.is_none() {
            // The function's own span starts with its contract.
            let first = params.iter().map(|&var| &self.program[var]).find(|var| !var.is_temporary);
            let place = first.map_or(Span { end: span.start, ..span }, |var| var.span);
            self.notice(place, Notice::NoMain { name: name.to_string() });
        }
        if let Some([one, other]) = self.alike_pointers(&params) {
            let span = self.program[other].span;
            let [one, other] = [one, other].map(|var| self.program[var].name.to_string());
            self.notice(span, Notice::SeparateArrays { one, other });
        }
        self.assume_preconditions(id, is_reentered);
        if is_simple && !is_reentered && !self.uses_atexit {
            self.program[id].params.clear();
            for &var in params.iter().rev().filter(|_| !is_main) {
                let (kind, span) =
                    (InstrKind::Havoc { var, origin: Origin::Parameter }, self.program[var].span);
                let havoc = Instr { kind, site: self.new_site(), span, starts: None };
                let size = self.size_of(self.program[var].ty, span)?.expr;
                let declare = Instr {
                    kind: InstrKind::Declare { var, size, zeroed: true },
                    site: self.new_site(),
                    ..havoc
                };
                self.program[id][Function::ENTRY].instrs.splice(..0, [declare, havoc]);
            }
        } else if !params.is_empty() || self.uses_atexit {
            self.within_library(|this| this.wrap_entry(id, is_main, reads_arguments))?;
        }
        Ok(())
    }

    /// Two parameters that point to the same type, if the program writes to memory at all.
    fn alike_pointers(&self, params: &[VarId]) -> Option<[VarId; 2]> {
        let writes = |instr: &Instr| {
            instr.kind.effects().writes_memory || matches!(instr.kind, InstrKind::Call { .. })
        };
        self.program.instructions().find(|instr| writes(instr))?;
        let element = |var: VarId| self.types().element(self.program[var].ty);
        params.iter().enumerate().find_map(|(at, &other)| {
            let is_alike =
                |&&one: &&VarId| element(one).is_some() && element(one) == element(other);
            Some([*params[..at].iter().find(is_alike)?, other])
        })
    }

    fn wrap_entry(
        &mut self,
        function: FunctionId,
        is_main: bool,
        reads_arguments: bool,
    ) -> Result<()> {
        let ty = self.unprototyped(TypeId::INT);
        let span = Span::default();
        self.program.entry = self.function_id(&"_start".into(), ty, true);
        self.build(self.program.entry, span, |this| {
            let args = if is_main {
                this.command_line(reads_arguments)?
            } else {
                this.arbitrary_arguments(function)?
            };
            let result = this.result(TypeId::INT, is_main, span);
            this.emit(InstrKind::Call { result, callee: Callee::Direct(function), args }, span);
            let status = match result {
                Some(var) => this.read(var, span),
                None => this.number(0, TypeId::INT, span),
            };
            let status = this.run_exit_handlers(status, span)?;
            this.return_value(Some(status), span)
        })
    }

    /// Calls what `atexit` was given, and gives the exit status as it was before.
    pub(super) fn run_exit_handlers(&mut self, status: Value, span: Span) -> Result<Value> {
        if !self.uses_atexit {
            return Ok(status);
        }
        let status = self.protect(status);
        self.call_library("__run_exit_handlers", Vec::new(), span)?;
        Ok(status)
    }

    pub(super) fn call_library(&mut self, name: &str, args: Vec<ExprId>, span: Span) -> Result<()> {
        if let Some(Symbol::Function(ty)) = self.library_symbol(name)? {
            let callee = Callee::Direct(self.function_id(&name.into(), ty, true));
            self.emit(InstrKind::Call { result: None, callee, args }, span);
        }
        Ok(())
    }

    fn arbitrary_arguments(&mut self, function: FunctionId) -> Result<Vec<ExprId>> {
        let Some(signature) = self.signature(self.function_types[function.index()]) else {
            return Ok(Vec::new());
        };
        let result = Some(signature.returns).filter(|&ty| self.is_record(ty));
        let params = self.program[function].params.clone();
        let declared = signature
            .params
            .clone()
            .unwrap_or(params.iter().map(|&var| self.program[var].ty).collect());
        let args = result.into_iter().chain(declared).zip(params).map(|(ty, param)| {
            let (name, span) = (self.program[param].name.clone(), Span::default());
            let element = self.types().element(ty);
            let is_data = |ty| self.types().size(ty).is_some() && self.signature(ty).is_none();
            let (is_array, holds_pointers) =
                (element.is_some_and(is_data), self.holds_pointers(element.unwrap_or(ty)));
            // What those lead to, and whether they form circles, is for a `main` to say.
            if holds_pointers || element.is_some() && !is_array {
                self.emit_host(HostFn::Unmodelled, span);
            }
            let value = match is_array {
                true => self.arbitrary_array(ty, name.clone())?,
                false => self.arbitrary(ty, Origin::Parameter, span)?,
            };
            if let ExprKind::Var(var) = self.program[value.expr].kind {
                self.program[var].is_temporary =
                    self.program[param].is_temporary && name.starts_with("tmp");
                self.program[var].name = name;
            }
            Ok(value.expr)
        });
        args.collect()
    }

    fn holds_pointers(&self, ty: TypeId) -> bool {
        match self.types()[self.types().innermost(ty)] {
            Type::Record(id) => {
                self.types()[id].fields.iter().any(|field| self.holds_pointers(field.ty))
            }
            ref other => matches!(other, Type::Pointer(_)),
        }
    }

    /// A pointer of type `ty` to one element or more, of any contents. An array of `char` is a string.
    fn arbitrary_array(&mut self, ty: TypeId, name: Rc<str>) -> Result<Value> {
        let (element, span) = (self.types().element(ty).unwrap_or(TypeId::CHAR), Span::default());
        let most = self.types().largest_block() / self.fixed_size(element, span)?.max(1);
        let last = self.outside(World::Caller, name, [0, i128::from(most) - 1], span)?;
        let (one, each) = (self.number(1, TypeId::LONG, span), self.size_of(element, span)?);
        let count = self.arithmetic(BinaryOp::Add, last, one, span)?;
        let size = self.arithmetic(BinaryOp::Mul, count, each, span)?;
        let array = Value { ty, ..self.allocate(Region::Stack, size.expr, false, span)? };
        self.guess_element(array, ty);
        if element == TypeId::CHAR {
            let (end, zero) = (self.advance(array, last, 1, span)?, self.number(0, element, span));
            self.store(Lvalue::at(end.expr, element, true, span), zero, false, span)?;
        }
        Ok(array)
    }

    /// `argc` and `argv`. With no witness there is one argument, the program's name.
    fn command_line(&mut self, is_read: bool) -> Result<Vec<ExprId>> {
        let span = Span::default();
        let extra = self.arbitrary(TypeId::INT, Origin::Parameter, span)?;
        let most = (self.types().int_type(IntKind::Int).max() - 2).min(1 << 20);
        self.assume_up_to(extra, most, span)?;
        let one = self.number(1, TypeId::INT, span);
        let count = self.arithmetic(BinaryOp::Add, extra, one, span)?;
        let slots = self.arithmetic(BinaryOp::Add, count, one, span)?;
        let each = self.size_of(TypeId::CHAR_POINTER, span)?;
        let size = self.arithmetic(BinaryOp::Mul, slots, each, span)?;
        let vector = self.allocate(Region::Stack, size.expr, false, span)?;
        let ty = self.pointer_to(TypeId::CHAR_POINTER);
        self.guess_element(vector, ty);
        let args = vec![count.expr, vector.expr];
        if !is_read {
            return Ok(args);
        }
        self.call_library("__set_arguments", args.clone(), span)?;
        Ok(args)
    }
}
