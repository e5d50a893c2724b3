//! What the inner loop leaves aside: rare operations, and common ones that may be faults.

use super::op::{Address, Op, Question, Reg};
use super::*;
use crate::ir::{BinaryOp, CompareOp};
use stepcheck_protocol::c::World;

impl Machine {
    #[inline(never)]
    pub(super) fn rare_operation(&mut self, code: &Code, op: Op, fuel: &mut u64) -> Stopping<()> {
        let int = |bits| Scalar::Int(crate::ir::IntType { bits, signed: true, ideal: false });
        match op {
            Op::AddSigned(to, left, right, spare) => {
                self.overflow(to, BinaryOp::Add, left, right, spare)?
            }
            Op::AddInt(to, left, right) => self.overflow(to, BinaryOp::Add, left, right, 32)?,
            Op::SubInt(to, left, right) => self.overflow(to, BinaryOp::Sub, left, right, 32)?,
            Op::MulInt(to, left, right) => self.overflow(to, BinaryOp::Mul, left, right, 32)?,
            Op::Integer(to, left, right, op, spare, _) => {
                self.overflow(to, op, left, right, spare)?
            }
            Op::Ideal(to, left, right, op) => {
                let result = self.integers.binary(op, self.get(left), self.get(right))?;
                self.set(to, result);
                *fuel = fuel.saturating_sub(16);
            }
            Op::Math(to, first, second, function, is_single) => {
                let [first, second] =
                    [first, second].map(|operand| f64::from_bits(self.get(operand)));
                let mut result = function.apply(first, second);
                if !function.is_exact(result) {
                    self.presume(World::Rounding);
                    let units = self.rounding << if is_single { 29 } else { 0 };
                    result = f64::from_bits(result.to_bits().saturating_add_signed(units));
                }
                self.set(to, numbers::rounded(result, is_single));
            }
            Op::Convert(to, value, from, ty) => {
                self.has_used_address |=
                    from == Scalar::Pointer && pointer::split(self.get(value)).0 >= pointer::SLOTS;
                let result = self.convert(self.get(value), from, ty)?;
                self.set(to, result);
            }
            Op::LoadInt(to, from) => self.load_into(to, self.address(from), int(32))?,
            Op::LoadChar(to, from) => self.load_into(to, self.address(from), int(8))?,
            Op::LoadWord(to, from) => self.load_into(to, self.address(from), int(64))?,
            Op::Load(to, pointer, ty) => self.load_into(to, self.get(pointer), ty)?,
            Op::StoreInt(to, from) => self.store(self.address(to), self.get(from), int(32))?,
            Op::StoreChar(to, from) => self.store(self.address(to), self.get(from), int(8))?,
            Op::StoreWord(to, from) => self.store(self.address(to), self.get(from), int(64))?,
            Op::Store(pointer, from, ty) => self.store(self.get(pointer), self.get(from), ty)?,
            Op::Ask(to, pointer, other, question) => {
                self.set(to, self.answer(question, self.get(pointer), self.get(other)))
            }
            Op::Relate(to, left, right, op) => {
                let is_equality = matches!(op, Some(CompareOp::Eq | CompareOp::Ne));
                let [left, right] = self.comparable([self.get(left), self.get(right)], is_equality);
                self.set(
                    to,
                    op.map_or(left.wrapping_sub(right), |op| op.holds(left, right).into()),
                );
            }
            Op::IsSet(to, pointer, is_text) => {
                let is_set = self.is_set(self.address(pointer), is_text);
                self.set(to, is_set.into());
            }
            Op::RequireSet(pointer) if !self.is_set(self.address(pointer), false) => {
                self.note_slip(CheckKind::Uninitialised)
            }
            Op::UnsetUnless(_, pointer, size) => {
                let (object, range) =
                    self.memory.reach(self.address(pointer), size.into(), true)?;
                object.mark(range, memory::Mark::Unset);
            }
            Op::RequireStack(_) if self.settings.checks.reports(CheckKind::Limits) => {
                return fail(CheckKind::Limits, Fault::StackOverflow);
            }
            Op::Require(_, kind) if !kind.is_fatal() && !self.settings.checks.reports(kind) => {}
            Op::RequireWithinArray(holds) if self.get(holds) == 0 => {
                return fail(CheckKind::Library, Fault::PastArray);
            }
            Op::Require(_, kind) if kind.is_slip() => self.note_slip(kind),
            Op::Require(_, kind) => {
                let own = code.faults.get(&self.position().site).map(|(fault, _)| fault.clone());
                return fail(kind, own.unwrap_or(plain_fault(kind)));
            }
            Op::RequireBelow(index, limit, kind) => {
                let (value, limit) = (self.get(index) as i64, self.get(limit) as i64);
                return fail(
                    kind,
                    match kind {
                        CheckKind::Shift => Fault::ShiftCount { count: value, width: limit },
                        _ => Fault::OutOfBounds { index: value, length: limit },
                    },
                );
            }
            Op::RequireValid(pointer, size, write, kind) => {
                self.memory.require(self.get(pointer), self.get(size), write, kind)?
            }
            Op::RequireFreeable(pointer) => {
                self.memory
                    .free_fault(self.get(pointer))
                    .map_or(Ok(()), |fault| fail(CheckKind::Free, fault))?;
            }
            Op::CallPointer(_, pointer, list) => {
                let takes_them = |function: &FunctionId| {
                    code.functions[function.index()].param_count
                        == code.arguments[list as usize].len()
                };
                let Some(function) = self.memory.function(self.get(pointer)).filter(takes_them)
                else {
                    return fail(CheckKind::Pointer, Fault::BadCall);
                };
                *fuel = fuel.saturating_sub(1);
                return self
                    .call(code, function, list)
                    .map(drop)
                    .ok_or_else(|| Limit::CallDepth.into());
            }
            Op::Call(..) => return Err(Limit::CallDepth.into()),
            Op::Return(value) => return Err(Stop::End(self.finish(value)).into()),
            Op::Halt(status) => {
                let outcome = status
                    .map_or(Outcome::Aborted, |status| Outcome::Exited(self.get(status) as i32));
                return Err(Stop::End(outcome).into());
            }
            Op::Instruction(index) => {
                let work = self.instruction(&code.instructions[index as usize])?;
                *fuel = fuel.saturating_sub(work);
            }
            _ => {}
        }
        self.next += 1;
        Ok(())
    }

    pub(super) fn address(&self, Address { pointer, index, stride }: Address) -> u64 {
        pointer::indexed(self.get(pointer), self.get(index), stride)
    }

    fn load_into(&mut self, to: Reg, pointer: u64, ty: Scalar) -> Stopping<()> {
        let value = self.load(pointer, ty)?;
        self.set(to, value);
        Ok(())
    }

    fn overflow(
        &mut self,
        to: Reg,
        op: BinaryOp,
        left: Reg,
        right: Reg,
        spare: u8,
    ) -> Stopping<()> {
        let (left, right, kind) = (self.get(left), self.get(right), CheckKind::SignedOverflow);
        if self.code.sources[self.next].checks_overflow {
            if self.settings.checks.reports(kind) {
                let operation = format!("{} {} {}", left as i64, op.symbol(), right as i64);
                return fail(kind, Fault::Overflow { operation, bits: 64 - spare });
            }
            self.has_wrapped = true;
        }
        self.set(to, wrapping::integer(op, left, right, spare, true).0);
        Ok(())
    }

    fn answer(&self, question: Question, pointer: u64, other: u64) -> u64 {
        match question {
            Question::Readable => self.memory.is_valid(pointer, other, false).into(),
            Question::Writable => self.memory.is_valid(pointer, other, true).into(),
            Question::Freeable => self.memory.free_fault(pointer).is_none().into(),
            Question::Size => self.memory.object(pointer).map_or(0, |object| object.size),
            Question::Offset => pointer::split(pointer).1 as u64,
            Question::Terminated(length) => {
                let room = u64::from(length).saturating_sub(other) as usize;
                let text = self.memory.text(pointer::displace(pointer, other as i64), room);
                text.is_ok_and(|text| text.len() < room).into()
            }
            Question::SameObject => (pointer::split(pointer).0 == pointer::split(other).0).into(),
        }
    }
}

fn plain_fault(kind: CheckKind) -> Fault {
    match kind {
        CheckKind::Assert => Fault::Assertion,
        CheckKind::DivByZero => Fault::DivisionByZero,
        CheckKind::ShiftOfNegative => Fault::ShiftOfNegative,
        CheckKind::Library => Fault::LibraryArgument,
        CheckKind::Limits => Fault::StackOverflow,
        // An access. The other kinds have operations or faults of their own, which know more.
        _ => Fault::InvalidAccess,
    }
}
