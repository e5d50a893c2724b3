//! What an instruction does to a state.

use crate::data::Requirement;
use crate::{Draw, Gap, ObjectId, Pointer, State, Storage, Symex, Value, may_misuse_library};
use stepcheck_c::ir::{
    CheckKind, CompareOp, ExprId, ExprKind, Instr, InstrKind, Region, Scalar, VarId,
};
use stepcheck_protocol::c::Check;
use stepcheck_solver::Term;

impl Symex {
    /// Executes any instruction but a call, and keeps only the runs that get past it.
    pub fn step(&self, state: &mut State, instr: &Instr) -> Option<Requirement> {
        let requirement = self.execute(state, instr)?;
        if requirement.ends_run() {
            self.assume(state, requirement.holds);
        }
        Some(requirement)
    }

    /// As [`Self::step`], but leaves the guard alone.
    pub fn execute(&self, state: &mut State, instr: &Instr) -> Option<Requirement> {
        let of_library = |holds| Requirement { kind: Some(CheckKind::Library), holds };
        let requirement = match &instr.kind {
            &InstrKind::Check { kind, holds } => (kind.is_fatal()
                || self.settings.checks.reports(kind))
            .then(|| Requirement { kind: Some(kind), holds: self.term(state, holds) }),
            &InstrKind::Assume(condition) => {
                let holds = self.term(state, condition);
                self.adopt_object(state, condition);
                Some(Requirement { kind: None, holds })
            }
            InstrKind::Scan { result, items } => self.scan(state, instr.site, *result, items),
            kind @ InstrKind::Print { result, format, args } => {
                let holds = may_misuse_library(&self.program, kind)
                    .then(|| self.print_given(state, format, args));
                self.forget(state, *result);
                holds.map(of_library)
            }
            kind @ InstrKind::Host { result, function, args } => {
                let holds = self.host(state, instr, *function, args, *result);
                may_misuse_library(&self.program, kind).then(|| of_library(holds))
            }
            _ => {
                self.update(state, instr);
                None
            }
        };
        self.settle_gaps(state);
        requirement
    }

    fn update(&self, state: &mut State, instr: &Instr) {
        match instr.kind {
            InstrKind::Assign { var, value } => self.assign(state, var, self.value(state, value)),
            InstrKind::Store { pointer, value } => {
                let (pointer, size) =
                    (self.pointer(state, pointer), self.shape(self.program[value].ty).size);
                let carried = match self.program[value].kind {
                    ExprKind::Load(source) if self.program.tracks_unset() => {
                        let source = self.pointer(state, source);
                        self.pick_up_unset(state, &source, self.offset(size.into()))
                    }
                    _ => Vec::new(),
                };
                self.store(state, &pointer, size, &self.value(state, value), Term::TRUE);
                self.put_down_unset(state, &pointer, self.offset(size.into()), &carried);
            }
            InstrKind::Havoc { var, ref origin } => {
                self.raise(Gap::UnknownFunction, instr.kind.effects().is_unknown.into());
                let Some(ty) = self.program[var].plain else { return };
                let (value, term) = self.arbitrary(ty);
                self.draw(
                    state,
                    Draw::Value { site: instr.site, var, origin: origin.clone(), term },
                );
                self.assign(state, var, value);
            }
            InstrKind::Declare { var, size, zeroed } => {
                self.release(state, var);
                let (size, site) = (self.bytes(state, size), (!zeroed).then_some(instr.site));
                let object =
                    self.create(state, Storage::Var(var), size, Some(self.program[var].ty), site);
                self.bind(state, var, Some(Pointer::to(object, self.offset(0)).into()));
            }
            InstrKind::Release(var) => self.release(state, var),
            InstrKind::Allocate { result, region, size, zeroed, element } => {
                let storage =
                    if region == Region::Heap { Storage::Heap(instr.site) } else { Storage::Stack };
                let (size, site) = (self.bytes(state, size), (!zeroed).then_some(instr.site));
                let object = self.create(state, storage, size, element, site);
                if let (Region::Stack, Some(frame)) = (region, state.frames.last_mut()) {
                    frame.blocks.push(object);
                }
                let (block, null) =
                    (Pointer::to(object, self.offset(0)).into(), self.constant(Scalar::Pointer, 0));
                let is_granted =
                    match region == Region::Heap && self.settings.checks.has(Check::Limits) {
                        true => self
                            .at_most(size, self.offset(self.program.types.largest_block() as i64)),
                        false => Term::TRUE,
                    };
                self.end(state, self.choose(is_granted, &null, &block).pointer());
                self.assign(state, result, self.choose(is_granted, &block, &null));
            }
            InstrKind::Free(pointer) => self.end(state, &self.pointer(state, pointer)),
            InstrKind::Copy { to, from, size } => {
                self.copy(
                    state,
                    &self.pointer(state, to),
                    &self.pointer(state, from),
                    self.bytes(state, size),
                );
            }
            InstrKind::Fill { to, byte, size } => {
                self.fill(
                    state,
                    &self.pointer(state, to),
                    self.term(state, byte),
                    self.bytes(state, size),
                );
            }
            InstrKind::ReadChar { result } => self.read_char(state, instr.site, result),
            InstrKind::Call { .. } => unreachable!("the caller follows calls"),
            InstrKind::Check { .. }
            | InstrKind::Assume(_)
            | InstrKind::Scan { .. }
            | InstrKind::Print { .. }
            | InstrKind::Host { .. }
            | InstrKind::Skip => {}
        }
    }

    /// After `assume(p == q)`, a `p` that was a plain number points where `q` does.
    fn adopt_object(&self, state: &mut State, condition: ExprId) {
        let ExprKind::Compare(CompareOp::Eq, left, right) = self.program[condition].kind else {
            return;
        };
        for (own, other) in [(left, right), (right, left)] {
            if let (ExprKind::Var(var), Value::Pointer(pointer)) =
                (self.program[own].kind, self.value(state, own))
                && pointer.targets().iter().all(|target| target.object == ObjectId::NONE)
            {
                return self.bind(state, var, Some(self.value(state, other)));
            }
        }
    }

    /// Gives a variable a value that is unknown, and that no witness can choose.
    pub(crate) fn forget(&self, state: &mut State, var: Option<VarId>) {
        if let Some(var) = var
            && let Some(ty) = self.program[var].plain
        {
            self.bind(state, var, Some(self.arbitrary(ty).0));
        }
    }

    pub(crate) fn release(&self, state: &mut State, var: VarId) {
        if let Some(address) = self.var(state, var).cloned() {
            self.end(state, address.pointer());
        }
    }
}
