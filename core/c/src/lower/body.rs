//! The function being built: its blocks, its temporaries, and which variables are alive.

use super::draft::{Body, Lifetime, Live};
use super::*;

impl Lowerer<'_> {
    pub(super) fn new_site(&mut self) -> Site {
        self.program.site_count += 1;
        Site(self.program.site_count - 1)
    }

    pub(super) fn emit(&mut self, kind: InstrKind, span: Span) {
        let instr = Instr { kind, site: self.new_site(), span, starts: self.body.starts.take() };
        self.body.draft().instrs.push(instr);
    }

    /// Ends the current block. Another must be started before anything more is emitted.
    pub(super) fn end_block(&mut self, kind: ExitKind, span: Span) {
        let exit = Exit { kind, site: self.new_site(), span, starts: self.body.starts.take() };
        self.body.draft().exit = Some(exit);
    }

    /// Ends the current block in a way that what follows cannot be reached from.
    pub(super) fn leave(&mut self, kind: ExitKind, span: Span) {
        self.end_block(kind, span);
        let unreachable = self.body.new_block();
        self.body.start(unreachable);
    }

    pub(super) fn fall_into(&mut self, block: BlockId, span: Span) {
        self.end_block(ExitKind::Jump(block), span);
        self.body.start(block);
    }

    pub(super) fn check(&mut self, kind: CheckKind, holds: ExprId, span: Span) {
        if self.omits_checks {
            return;
        } else if kind == CheckKind::Assert {
            self.predicates_here();
        } else if let Some(head) = self.asserted_invariant
            && matches!(kind, CheckKind::Bounds | CheckKind::DivByZero | CheckKind::Shift)
        {
            // A fault would end the run before the invariant could be found false.
            return self.check(CheckKind::Assert, holds, head);
        }
        if kind == CheckKind::Assert || self.known_truth(holds) != Some(true) {
            let is_access = matches!(kind, CheckKind::Bounds | CheckKind::Pointer);
            let kind = if is_access && self.in_library { CheckKind::Library } else { kind };
            if kind.is_fatal() || !(self.in_library && self.library_wraps) {
                self.emit(InstrKind::Check { kind, holds }, span);
            }
        }
    }

    pub(super) fn new_var(&mut self, name: Rc<str>, ty: TypeId, span: Span) -> VarId {
        let (plain, scope) =
            (self.types().scalar(ty), Span { start: span.start, ..self.body.scope });
        let is_temporary = self.in_library;
        self.program.vars.push(Var { name, ty, plain, owner: None, is_temporary, span, scope });
        VarId::new(self.program.vars.len() - 1)
    }

    pub(super) fn new_local(&mut self, name: Rc<str>, ty: TypeId, span: Span) -> VarId {
        let var = self.new_var(name, ty, span);
        self.program[var].owner = Some(self.body.id);
        self.body.locals.push(var);
        var
    }

    pub(super) fn temporary(&mut self, ty: TypeId, span: Span) -> VarId {
        self.body.temporaries += 1;
        let var = self.new_local(format!("tmp{}", self.body.temporaries).into(), ty, span);
        self.program[var].is_temporary = true;
        var
    }

    /// A temporary object that lasts until the function returns or this point is reached again.
    pub(super) fn temporary_object(
        &mut self,
        ty: TypeId,
        zeroed: bool,
        span: Span,
    ) -> Result<Value> {
        let var = self.temporary(ty, span);
        let size = self.size_of(ty, span)?.expr;
        self.emit(InstrKind::Declare { var, size, zeroed }, span);
        Ok(Value { expr: self.address_of(var, span), ty })
    }

    pub(super) fn read(&mut self, var: VarId, span: Span) -> Value {
        let ty = self.program[var].ty;
        self.value(ExprKind::Var(var), ty, span)
    }

    pub(super) fn assign(&mut self, var: VarId, value: ExprId, span: Span) {
        // `tmp = f(); x = tmp;` is `x = f();`.
        if let ExprKind::Var(source) = self.program[value].kind
            && self.program[source].is_temporary
            && self.body.locals.last() == Some(&source)
            && self.program[source].name.starts_with("tmp")
            && let Some(last) = self.body.draft().instrs.last_mut()
            && let Some(result) =
                finish::result_of(&mut last.kind).filter(|result| **result == source)
        {
            *result = var;
            last.span = span;
            self.body.locals.pop();
            self.body.temporaries -= 1;
            return;
        }
        self.emit(InstrKind::Assign { var, value }, span);
    }

    /// Copies a value to a temporary, where no later side effect can change it.
    pub(super) fn save(&mut self, value: Value) -> Value {
        let Expr { span, kind, ty } = self.program[value.expr];
        let is_saved = matches!(kind, ExprKind::Var(var) if self.program[var].name.starts_with("tmp") && self.program[var].is_temporary);
        if is_saved || value.ty == TypeId::VOID || self.constants[value.expr.index()].is_some() {
            return value;
        }
        let held_as = if self.is_record(value.ty) { TypeId::VOID_POINTER } else { value.ty };
        let var = self.temporary(held_as, span);
        let stored = if ty == Scalar::Bool {
            self.cast(value.expr, self.scalar(held_as))
        } else {
            value.expr
        };
        self.emit(InstrKind::Assign { var, value: stored }, span);
        let saved = self.read(var, span).expr;
        self.inner_arrays.extend(self.inner_arrays.get(&value.expr).map(|&bytes| (saved, bytes)));
        self.odd_widths.extend(self.odd_widths.get(&value.expr).map(|&width| (saved, width)));
        Value { expr: saved, ..value }
    }

    /// Saves a value if a call could change it.
    pub(super) fn protect(&mut self, value: Value) -> Value {
        let mut is_exposed = false;
        self.program.walk(value.expr, &mut |expr| match expr.kind {
            ExprKind::Load(_) => is_exposed = true,
            ExprKind::Var(var) => {
                let Var { owner, name, .. } = &self.program[var];
                is_exposed |= owner.is_none() || self.maybe_addressed.contains(name);
            }
            _ => {}
        });
        if is_exposed { self.save(value) } else { value }
    }

    /// Saves a value from the operands that are evaluated after it. Like gcc, computes an operation
    /// at once but reads a bare variable late, so `++i + ++i + ++i` gives what a student sees.
    pub(super) fn protect_from(&mut self, value: Value, is_assigned_later: bool) -> Value {
        let mut operation = value.expr;
        while let ExprKind::Convert(inner) = self.program[operation].kind {
            operation = inner;
        }
        let is_operation = self.program[operation].kind.operands().next().is_some();
        if is_assigned_later && is_operation { self.save(value) } else { self.protect(value) }
    }

    /// Lowers something that is never run, such as the operand of `sizeof`.
    pub(super) fn unevaluated<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let scratch = Body::new(self.body.id, self.body.returns, self.body.scope);
        let outer = std::mem::replace(&mut self.body, scratch);
        let result = lower(self);
        self.body = outer;
        result
    }

    pub(super) fn begin_lifetime(&mut self, var: VarId, size: ExprId) {
        let (outer, own) = (self.body.live, self.types().size(self.program[var].ty).unwrap_or(0));
        let bytes = outer.map_or(0, |outer| self.body.lifetimes[outer].bytes).saturating_add(own);
        self.body.variable_bytes = self.body.variable_bytes.max(bytes);
        self.body.lifetimes.push(Lifetime { var, size, outer, bytes });
        self.body.live = Some(self.body.lifetimes.len() - 1);
    }

    /// Ends the variables that a jump leaves the scope of, and begins those that it skips into.
    pub(super) fn move_between(&mut self, mut from: Live, mut to: Live, span: Span) -> Result<()> {
        let mut entered = Vec::new();
        while let Some(latest) = from.max(to).filter(|_| from != to) {
            let Lifetime { var, size, outer, .. } = self.body.lifetimes[latest];
            self.other_work += 1;
            if from > to {
                let Var { name, plain, .. } = &self.program[var];
                if plain.is_none() || self.maybe_addressed.contains(name) || self.in_library {
                    self.emit(InstrKind::Release(var), span);
                }
                from = outer;
            } else {
                entered.push(InstrKind::Declare { var, size, zeroed: false });
                to = outer;
            }
        }
        entered.into_iter().rev().for_each(|declare| self.emit(declare, span));
        self.check_program_size(span)
    }

    pub(super) fn check_program_size(&self, span: Span) -> Result<()> {
        let limit = crate::limits::PROGRAM_NODES;
        if self.program.exprs.len() + self.program.site_count as usize + self.other_work > limit {
            return refuse(span, Error::ProgramTooLarge { limit });
        }
        Ok(())
    }
}
