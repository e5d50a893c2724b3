//! The interpreter's inner loop.

use super::code::Code;
use super::op::{Address, Op, Order, Reg};
use super::*;

impl Machine {
    /// Runs until the fuel is spent or it is time to pause. If it stops, `next` is the culprit.
    pub(super) fn execute<const ONE_STEP: bool>(&mut self, mut fuel: u64) -> Stopping<()> {
        let code = self.code.clone();
        loop {
            if self.common_operations::<ONE_STEP>(&code, &mut fuel) {
                return Ok(());
            }
            self.rare_operation(&code, code.ops[self.next], &mut fuel)?;
            if fuel == 0 || ONE_STEP && code.sources[self.next].is_first {
                return Ok(());
            }
        }
    }

    /// Runs calls, and what needs only registers and plain memory. True to pause; false at anything else,
    /// such as a check that is about to fail.
    #[inline(always)]
    fn common_operations<const ONE_STEP: bool>(&mut self, code: &Code, fuel: &mut u64) -> bool {
        let (ops, base) = (&code.ops[..], self.frame().base);
        let mut registers = &mut self.registers[base..];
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
            macro_rules! change_frame {
                ($change:expr) => {{
                    self.next = next;
                    let base = or_leave!($change);
                    registers = &mut self.registers[base..];
                    // A step goes on until the call's result has been put in its place.
                    if ONE_STEP && !code.sources[self.next].is_first {
                        next = self.next;
                        continue;
                    }
                    jump!(self.next)
                }};
            }
            macro_rules! int {
                ($to:expr, $left:ident.$method:ident($right:expr)) => {
                    at!($to) = or_leave!((at!($left) as i32).$method(at!($right) as i32)) as u64
                };
            }
            macro_rules! bytes {
                ($address:expr, $write:expr) => {{
                    let Address { pointer, index, stride } = $address;
                    or_leave!(self.memory.chunk(at!(pointer), at!(index), stride, $write))
                }};
            }
            macro_rules! is_set {
                ($address:expr) => {{
                    let Address { pointer, index, stride } = $address;
                    self.memory.is_set(pointer::indexed(at!(pointer), at!(index), stride))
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
                Op::AddInt(to, left, right) => int!(to, left.checked_add(right)),
                Op::SubInt(to, left, right) => int!(to, left.checked_sub(right)),
                Op::MulInt(to, left, right) => int!(to, left.checked_mul(right)),
                Op::AddSigned(to, left, right, spare) => {
                    let sum = (at!(left) as i64).checked_add(at!(right) as i64);
                    at!(to) = or_leave!(sum.filter(|&sum| sum << spare >> spare == sum)) as u64;
                }
                Op::AddUnsigned(to, left, right, spare) => {
                    at!(to) = at!(left).wrapping_add(at!(right)) << spare >> spare
                }
                Op::MulUnsigned(to, left, right, spare) => {
                    at!(to) = at!(left).wrapping_mul(at!(right)) << spare >> spare
                }
                Op::Integer(to, left, right, op, spare, signed) => {
                    let (result, overflows) =
                        wrapping::integer(op, at!(left), at!(right), spare, signed);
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
                    at!(to) = wrapping::wrap(at!(from), 64 - int.bits, int.signed)
                }
                Op::Saturate(to, from) => at!(to) = self.integers.saturate(at!(from)) as u64,
                Op::SignedToDouble(to, from) => at!(to) = (at!(from) as i64 as f64).to_bits(),
                Op::Offset(to, Address { pointer, index, stride }) => {
                    at!(to) = pointer::indexed(at!(pointer), at!(index), stride)
                }
                Op::LoadInt(to, from) => at!(to) = i32::from_le_bytes(*bytes!(from, false)) as u64,
                Op::LoadChar(to, from) => at!(to) = i8::from_le_bytes(*bytes!(from, false)) as u64,
                Op::LoadWord(to, from) => at!(to) = u64::from_le_bytes(*bytes!(from, false)),
                Op::StoreInt(to, from) => *bytes!(to, true) = (at!(from) as u32).to_le_bytes(),
                Op::StoreChar(to, from) => *bytes!(to, true) = [at!(from) as u8],
                Op::StoreWord(to, from) => *bytes!(to, true) = at!(from).to_le_bytes(),
                Op::IsSet(to, from, false) if is_set!(from) => at!(to) = 1,
                Op::RequireSet(from) if is_set!(from) => {}
                Op::UnsetUnless(is_set, ..) if at!(is_set) != 0 => {}
                Op::Require(condition, _) if at!(condition) != 0 => {}
                Op::RequireBelow(index, limit, _)
                    if (0..at!(limit) as i64).contains(&(at!(index) as i64)) => {}
                Op::RequireValid(pointer, size, write, _)
                    if self.memory.is_valid(at!(pointer), at!(size), write) => {}
                Op::RequireStack(more)
                    if self.frames.last().is_some_and(|frame| frame.has_room(at!(more))) => {}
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
                Op::Call(_, function, list) => change_frame!(self.call(code, function, list)),
                Op::Return(value) => change_frame!(self.leave(code, value)),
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
}
