//! Calls in the abstraction. A library function with a loop is replaced by its contract, if it has one.

use super::Abstractor;
use super::code::COUNT;
use super::counts::{OFFSET, Parts};
use crate::pointers::Targets;
use stepcheck_c::ir::{
    BinaryOp, Callee, CompareOp, ExprId, ExprKind, FunctionId, HostFn, Instr, InstrKind, Scalar,
    VarId,
};
use stepcheck_c::{Contract, Promise};

impl Abstractor<'_> {
    /// That of `qsort` holds only if no function that it might be handed can repeat or write.
    pub fn contract(&self, id: FunctionId) -> Option<Contract> {
        let (program, calls) = (self.program, self.calls);
        let is_harmless = |id: FunctionId| {
            let effects = calls.effects(program, id);
            let mut own = calls.reachable(id).into_iter().filter(|&id| !program[id].is_library);
            own.all(|id| program[id].loops.is_empty() && !calls.is_recursive(id))
                && !(effects.memory || effects.input)
                && effects.statics.is_empty()
        };
        let applies = program[id].is_library
            && calls.can_repeat(program, id)
            && calls.reachable(id).into_iter().all(|id| program[id].is_library || is_harmless(id))
            && !calls.run_by(program, id).any(|kind| kind.effects().is_unknown);
        stepcheck_c::contract(&program[id].name).filter(|_| applies)
    }

    /// `None` for a call through a pointer that may reach a function of another type.
    pub fn call(&mut self, instr: &Instr, result: Option<VarId>, args: &[ExprId]) -> Option<()> {
        let (program, targets) = (self.program, self.calls.targets(self.program, &instr.kind));
        let returned = result.and_then(|result| program[result].plain);
        let fits = |&id: &FunctionId| {
            let params = program[id].params.iter().map(|&param| program[param].plain);
            params.eq(args.iter().map(|&arg| Some(program[arg].ty)))
                && returned.is_none_or(|ty| program[id].returns == Some(ty))
        };
        let always = self.code.truth(true);
        let callee = match targets[..] {
            _ if !targets.iter().all(fits) => return None,
            [only] if let Some(contract) = self.contracts[only.index()] => {
                self.by_contract(only, contract, result, args);
                self.disturb(instr.site, always);
                return Some(());
            }
            [only] => Callee::Direct(only),
            _ if targets.iter().any(|id| self.contracts[id.index()].is_some()) => return None,
            _ => Callee::Pointer(self.any_of(&targets)),
        };
        let args = args.iter().flat_map(|&arg| self.value(arg)).collect();
        let supply = self.code.read(self.streams.input_left);
        let before = self.code.saved(supply);
        let number =
            self.vars_of(result).first().copied().filter(|_| returned != Some(Scalar::Pointer));
        let temporary = number.map(|var| self.code.temporary(self.code.type_of(var)));
        let copying = self.streams.copying.filter(|_| targets.len() == 1);
        let stays_fresh = copying.and_then(|copying| {
            copying.stays_fresh(&mut self.code, &self.streams.files, instr.site)
        });
        self.code.emit(InstrKind::Call { result: temporary, callee, args });
        if let Some((copying, stays_fresh)) = copying.zip(stays_fresh) {
            copying.refresh(&mut self.code, stays_fresh);
        }
        self.disturb(instr.site, always);
        let value = self.read(&temporary.map_or(self.returned.clone(), |var| vec![var]));
        self.set(result, value);
        if targets.len() == 1 {
            self.note_opening(instr.site, result);
        }
        // A call that is stepped over leaves arbitrary whatever it writes, but input only dwindles.
        let kinds = || targets.iter().flat_map(|&id| self.calls.run_by(program, id));
        if targets.iter().any(|&id| self.calls.can_repeat(program, id))
            && kinds().any(|kind| kind.effects().changes_streams)
            && !kinds().any(|kind| self.streams.may_refill_input(kind))
        {
            let has_grown = self.code.compare(supply, CompareOp::Gt, before);
            self.code.assign_if(has_grown, self.streams.input_left, before);
        }
        Some(())
    }

    fn any_of(&mut self, functions: &[FunctionId]) -> ExprId {
        let null = self.code.expr(ExprKind::Int(0), Scalar::Pointer);
        functions.iter().fold(null, |others, &id| {
            let (is_it, own) = (
                self.code.arbitrary(Scalar::Bool),
                self.code.expr(ExprKind::Function(id), Scalar::Pointer),
            );
            self.code.select(is_it, own, others)
        })
    }

    fn by_contract(
        &mut self,
        id: FunctionId,
        contract: Contract,
        result: Option<VarId>,
        args: &[ExprId],
    ) {
        let (program, pointers) = (self.program, self.pointers);
        let value = self.promised(contract.result, program[id].returns, args);
        let value = self.saved(value);
        let mut written = Targets::new();
        for kind in self.calls.run_by(program, id) {
            written.extend(pointers.written_by(program, kind));
            match *kind {
                InstrKind::Host { function: HostFn::Print | HostFn::Put, .. } => {
                    self.write(args.last().copied().filter(|_| contract.result == Promise::Fwrite))
                }
                InstrKind::Allocate { .. } => {
                    self.blocks.into_iter().for_each(|var| self.code.forget(var))
                }
                _ => {}
            }
        }
        // The rest of what its body may write was handed to other calls, unless it is the library's own.
        let offered = pointers.offered(program, args);
        written.retain(|&(object, _)| {
            let is_users = program.vars.get(object.0).is_some_and(|var| !var.is_temporary);
            contract.keeps_pointers || !is_users || offered.iter().any(|other| other.0 == object)
        });
        self.clobber(&written);
        self.calls.effects(program, id).statics.into_iter().for_each(|var| self.forget(Some(var)));
        self.set(result, value);
    }

    /// The result of a library function.
    fn promised(&mut self, promise: Promise, returns: Option<Scalar>, args: &[ExprId]) -> Parts {
        let Some(ty) = returns else { return Parts::new() };
        let (zero, one) = (self.code.count(0), self.code.count(1));
        let null = self.plain_pointer(zero);
        match (promise, args) {
            (Promise::Strlen, &[text]) => {
                let (text, length) = (self.value(text), self.arbitrary(ty));
                let count = self.code.convert(length[0], COUNT);
                let bytes = self.code.plus(count, 1);
                self.require_within(&text, bytes);
                length
            }
            (Promise::Strchr, &[text, _]) => {
                let (mut found, skipped) = (self.value(text), self.code.arbitrary(COUNT));
                let is_found = self.code.is(skipped, CompareOp::Ge, 0);
                found[OFFSET] = self.code.binary(BinaryOp::Add, found[OFFSET], skipped);
                let conditions = [is_found, self.is_within(&found, one)];
                let is_found = self.code.all(&conditions);
                self.select(is_found, found, null)
            }
            // Each token uses up some of the last text that was given.
            (Promise::Strtok, &[text, _]) => {
                let (text, left) = (self.value(text), self.code.read(self.tokens_left));
                let is_new = self.code.is(text[super::counts::OBJECT], CompareOp::Ne, 0);
                self.code.forget_if(is_new, self.tokens_left);
                let has_any = self.code.is(left, CompareOp::Gt, 0);
                let (has_any, fewer) = (self.code.saved(has_any), self.code.plus(left, -1));
                self.code.assign_if(has_any, self.tokens_left, fewer);
                let token = self.arbitrary(ty);
                self.select(has_any, token, null)
            }
            (Promise::Gets, &[line, ..]) => {
                let (line, gets) = (self.value(line), self.consume(None));
                self.select(gets, line, null)
            }
            (Promise::Fgets, &[line, size, stream]) => {
                let (line, size, stream) =
                    (self.value(line), self.number(size), self.stream(stream));
                let (gets, is_tiny) =
                    (self.consume(Some(stream)), self.code.is(size, CompareOp::Le, 1));
                let may_go_on = self.code.or(gets, is_tiny);
                self.note_end(Some(stream), may_go_on);
                let (line, any) = (self.select(gets, line, null), self.arbitrary(ty));
                self.select(is_tiny, any, line)
            }
            (Promise::Fread, &[_, size, count, stream]) => {
                let (size, count, stream) =
                    (self.number(size), self.number(count), self.stream(stream));
                let (gets, bytes) =
                    (self.consume(Some(stream)), self.code.binary(BinaryOp::Mul, size, count));
                let is_empty = self.code.is(bytes, CompareOp::Eq, 0);
                let may_go_on = self.code.or(gets, is_empty);
                self.note_end(Some(stream), may_go_on);
                let any = self.arbitrary(ty);
                let none = self.code.convert(zero, self.code.program[any[0]].ty);
                self.select(gets, any, vec![none])
            }
            (Promise::RestOfLine, _) => {
                self.consume(None);
                self.arbitrary(ty)
            }
            (Promise::Getline, &[.., stream]) => {
                let stream = self.stream(stream);
                let (gets, any) = (self.consume(Some(stream)), self.arbitrary(ty));
                let failure = self.code.expr(ExprKind::Int(-1), self.code.program[any[0]].ty);
                self.select(gets, any, vec![failure])
            }
            _ => self.arbitrary(ty),
        }
    }
}
