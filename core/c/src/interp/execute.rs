//! The interpreter's inner loop, and calls.

use super::code::Code;
use super::op::{Op, Order, Question, Reg};
use super::*;
use crate::ir::BinaryOp;
use crate::limits;

impl Machine {
    /// Runs until the fuel is spent or it is time to pause. If it stops, `next` is the culprit.
    pub(super) fn execute<const ONE_STEP: bool>(&mut self, mut fuel: u64) -> Stopping<()> {
        let code = self.code.clone();
        loop {
            if self.common_operations::<ONE_STEP>(&code, &mut fuel) {
                return Ok(());
            }
            match code.ops[self.next] {
                Op::Call(_, function, list) => {
                    self.call(&code, function, list)?;
                    fuel = fuel.saturating_sub(1);
                }
                Op::Return(value) => self.leave(&code, value)?,
                op => self.rare_operation(&code, op, &mut fuel)?,
            }
            if fuel == 0 || ONE_STEP && code.sources[self.next].is_first {
                return Ok(());
            }
        }
    }

    /// Runs what needs only registers and plain memory. True to pause; false at anything else,
    /// such as a check that is about to fail.
    #[inline(always)]
    fn common_operations<const ONE_STEP: bool>(&mut self, code: &Code, fuel: &mut u64) -> bool {
        let base = self.frame().base;
        let (ops, registers, memory) =
            (&code.ops[..], &mut self.registers[base..], &mut self.memory);
        let (mut next, mut left) = (self.next, *fuel);
        macro_rules! at {
            ($register:expr) => {
                registers[$register as usize]
            };
        }
        let is_paused = loop {
            macro_rules! or_leave {
                ($attempt:expr) => {{
                    let Some(result) = $attempt else { break false };
                    result
                }};
            }
            macro_rules! jump {
                ($label:expr) => {{
                    next = $label as usize;
                    if ONE_STEP || left <= 1 {
                        break true;
                    }
                    left -= 1;
                    continue;
                }};
            }
            // A jump in each arm lets the processor predict it, rather than wait for the test.
            macro_rules! branch {
                ($test:expr, $then:expr, $otherwise:expr) => {
                    if $test {
                        std::hint::black_box(());
                        jump!($then)
                    } else {
                        jump!($otherwise)
                    }
                };
            }
            macro_rules! signed {
                ($to:expr, $left:ident.$method:ident($right:expr), $spare:expr) => {{
                    let exact = (at!($left) as i64).$method(at!($right) as i64);
                    at!($to) =
                        or_leave!(exact.filter(|&exact| exact << $spare >> $spare == exact)) as u64;
                }};
            }
            match ops[next] {
                Op::Nothing => {}
                Op::Statement => {
                    self.statements += 1;
                    if self.statements == self.pause_at {
                        next += 1;
                        break true;
                    }
                }
                Op::Move(to, from) => at!(to) = at!(from),
                Op::GetStatic(to, index) => at!(to) = self.statics[index as usize],
                Op::SetStatic(index, from) => self.statics[index as usize] = at!(from),
                Op::AddSigned(to, left, right, spare) => {
                    signed!(to, left.checked_add(right), spare)
                }
                Op::SubSigned(to, left, right, spare) => {
                    signed!(to, left.checked_sub(right), spare)
                }
                Op::MulSigned(to, left, right, spare) => {
                    signed!(to, left.checked_mul(right), spare)
                }
                Op::AddUnsigned(to, left, right, spare) => {
                    at!(to) = at!(left).wrapping_add(at!(right)) << spare >> spare
                }
                Op::MulUnsigned(to, left, right, spare) => {
                    at!(to) = at!(left).wrapping_mul(at!(right)) << spare >> spare
                }
                Op::Integer(to, left, right, op, spare, signed) => {
                    let (result, overflows) =
                        numbers::integer(op, at!(left), at!(right), spare, signed);
                    at!(to) = or_leave!((!overflows).then_some(result));
                }
                Op::Ideal(to, left, right, op) => {
                    at!(to) = or_leave!(ideal::small_binary(op, at!(left), at!(right)))
                }
                Op::Float(to, left, right, op, is_single) => {
                    at!(to) = numbers::float(op, at!(left), at!(right), is_single)
                }
                Op::Compare(to, left, right, op, order) => {
                    let (left, right) = (at!(left), at!(right));
                    at!(to) = u64::from(match order {
                        Order::Signed => op.holds(left as i64, right as i64),
                        Order::Unsigned => op.holds(left, right),
                        Order::Float => op.holds(f64::from_bits(left), f64::from_bits(right)),
                        Order::Ideal => self.integers.compare(op, left, right),
                    });
                }
                Op::Select(to, condition, otherwise) => {
                    at!(to) = at!(if at!(condition) != 0 { to } else { otherwise })
                }
                Op::Wrap(to, from, int) => {
                    at!(to) = numbers::wrap(at!(from), 64 - int.bits, int.signed)
                }
                Op::Saturate(to, from) => at!(to) = self.integers.saturate(at!(from)) as u64,
                Op::Offset(to, pointer, index, stride)
                    if let Some(moved) = memory::nudge(at!(pointer), at!(index), stride) =>
                {
                    at!(to) = moved
                }
                Op::Offset(to, pointer, index, stride) => {
                    at!(to) = memory::displace(
                        at!(pointer),
                        (at!(index) as i64).saturating_mul(stride.into()),
                    );
                }
                Op::LoadInt(to, pointer) => {
                    at!(to) = i32::from_le_bytes(*or_leave!(memory.chunk(at!(pointer)))) as u64
                }
                Op::LoadChar(to, pointer) => {
                    at!(to) = i8::from_le_bytes(*or_leave!(memory.chunk(at!(pointer)))) as u64
                }
                Op::LoadWord(to, pointer) => {
                    at!(to) = u64::from_le_bytes(*or_leave!(memory.chunk(at!(pointer))))
                }
                Op::StoreInt(pointer, from) => {
                    *or_leave!(memory.chunk(at!(pointer))) = (at!(from) as u32).to_le_bytes()
                }
                Op::StoreChar(pointer, from) => {
                    *or_leave!(memory.chunk(at!(pointer))) = [at!(from) as u8]
                }
                Op::StoreWord(pointer, from) => {
                    *or_leave!(memory.chunk(at!(pointer))) = at!(from).to_le_bytes()
                }
                Op::Require(condition, _) if at!(condition) != 0 => {}
                Op::RequireBelow(index, limit, _)
                    if (0..at!(limit) as i64).contains(&(at!(index) as i64)) => {}
                Op::RequireValid(pointer, size, write, _)
                    if memory.is_valid(at!(pointer), at!(size), write) => {}
                Op::Jump(label) => jump!(label),
                Op::Branch(condition, then, otherwise) => {
                    branch!(at!(condition) != 0, then, otherwise)
                }
                Op::BranchLess(left, right, then, otherwise) => {
                    branch!((at!(left) as i64) < at!(right) as i64, then, otherwise)
                }
                Op::BranchEqual(left, right, then, otherwise) => {
                    branch!(at!(left) == at!(right), then, otherwise)
                }
                _ => break false,
            }
            next += 1;
            if ONE_STEP && code.sources[next].is_first {
                break true;
            }
        };
        (self.next, *fuel) = (next, left);
        is_paused
    }

    pub(super) fn get(&self, register: Reg) -> u64 {
        self.registers[self.frame().base + register as usize]
    }

    pub(super) fn set(&mut self, register: Reg, value: u64) {
        let base = self.frame().base;
        self.registers[base + register as usize] = value;
    }

    #[inline(never)]
    fn rare_operation(&mut self, code: &Code, op: Op, fuel: &mut u64) -> Stopping<()> {
        let int = |bits| Scalar::Int(crate::ir::IntType { bits, signed: true, ideal: false });
        match op {
            Op::AddSigned(to, left, right, spare) => {
                self.overflow(to, BinaryOp::Add, left, right, spare)?
            }
            Op::SubSigned(to, left, right, spare) => {
                self.overflow(to, BinaryOp::Sub, left, right, spare)?
            }
            Op::MulSigned(to, left, right, spare) => {
                self.overflow(to, BinaryOp::Mul, left, right, spare)?
            }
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
                self.set(to, numbers::rounded(function.apply(first, second), is_single));
            }
            Op::Convert(to, value, from, ty) => {
                let result = self.convert(self.get(value), from, ty)?;
                self.set(to, result);
            }
            Op::LoadInt(to, pointer) => self.load_into(to, pointer, int(32))?,
            Op::LoadChar(to, pointer) => self.load_into(to, pointer, int(8))?,
            Op::LoadWord(to, pointer) => self.load_into(to, pointer, int(64))?,
            Op::Load(to, pointer, ty) => self.load_into(to, pointer, ty)?,
            Op::StoreInt(pointer, from) => {
                self.store(self.get(pointer), self.get(from), int(32))?
            }
            Op::StoreChar(pointer, from) => {
                self.store(self.get(pointer), self.get(from), int(8))?
            }
            Op::StoreWord(pointer, from) => {
                self.store(self.get(pointer), self.get(from), int(64))?
            }
            Op::Store(pointer, from, ty) => self.store(self.get(pointer), self.get(from), ty)?,
            Op::Ask(to, pointer, other, question) => {
                self.set(to, self.answer(question, self.get(pointer), self.get(other)))
            }
            Op::Require(_, kind) if !kind.is_fatal() && !self.settings.checks.reports(kind) => {}
            Op::Require(_, kind) => return fail(kind, plain_fault(kind)),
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
                return self.call(code, function, list);
            }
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

    fn load_into(&mut self, to: Reg, pointer: Reg, ty: Scalar) -> Stopping<()> {
        let value = self.load(self.get(pointer), ty)?;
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
        self.set(to, numbers::integer(op, left, right, spare, true).0);
        Ok(())
    }

    fn answer(&self, question: Question, pointer: u64, other: u64) -> u64 {
        match question {
            Question::Readable => self.memory.is_valid(pointer, other, false).into(),
            Question::Writable => self.memory.is_valid(pointer, other, true).into(),
            Question::Freeable => self.memory.free_fault(pointer).is_none().into(),
            Question::Size => self.memory.object(pointer).map_or(0, |object| object.size),
            Question::Offset => memory::split(pointer).1 as u64,
            Question::SameObject => (memory::split(pointer).0 == memory::split(other).0).into(),
        }
    }

    #[inline(always)]
    fn call(&mut self, code: &Code, function: FunctionId, list: u32) -> Stopping<()> {
        let (routine, caller, base) =
            (&code.functions[function.index()], self.frame().base, self.registers.len());
        if self.frames.len() >= limits::CALL_DEPTH || base >= limits::MEMORY_BYTES / 16 {
            return Err(Stop::from(Limit::CallDepth).into());
        }
        self.registers.extend_from_slice(&routine.template);
        for (param, &arg) in code.arguments[list as usize].iter().enumerate() {
            self.registers[base + param] = self.registers[caller + arg as usize];
        }
        self.frames.push(Frame { function, base, call: self.next, allocas: self.allocas.len() });
        self.next = routine.start;
        Ok(())
    }

    #[inline(always)]
    fn leave(&mut self, code: &Code, value: Reg) -> Stopping<()> {
        let (frame, value) = (self.frame(), self.get(value));
        self.returned = value;
        if self.frames.len() == 1 {
            return Err(Stop::End(
                self.leak().map_or(Outcome::Exited(value as i32), Outcome::Failed),
            )
            .into());
        }
        for &object in &code.functions[frame.function.index()].objects {
            self.memory.release(self.get(object));
        }
        while self.allocas.len() > frame.allocas
            && let Some(block) = self.allocas.pop()
        {
            self.memory.release(block);
        }
        self.frames.pop();
        self.registers.truncate(frame.base);
        if let Op::Call(to, ..) | Op::CallPointer(to, ..) = code.ops[frame.call] {
            self.set(to, value);
        }
        self.next = frame.call + 1;
        Ok(())
    }

    #[cold]
    fn leak(&self) -> Option<Failure> {
        let kind = CheckKind::Leak;
        let mut blocks = self.memory.live().filter(|_| self.settings.checks.reports(kind));
        blocks.find_map(|object| match object.owner {
            memory::Owner::Heap { site, span, .. } => Some(Failure {
                kind,
                site,
                span,
                fault: Fault::Leak { bytes: object.size },
                is_checked: true,
            }),
            _ => None,
        })
    }
}

pub(super) fn fail<T>(kind: CheckKind, fault: Fault) -> Stopping<T> {
    Err(Box::new(Stop::Fault(kind, fault)))
}

fn plain_fault(kind: CheckKind) -> Fault {
    match kind {
        CheckKind::Assert => Fault::Assertion,
        CheckKind::DivByZero => Fault::DivisionByZero,
        CheckKind::ShiftOfNegative => Fault::ShiftOfNegative,
        _ => Fault::InvalidAccess,
    }
}
