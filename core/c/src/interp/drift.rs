//! Skips the rounds of a loop in which nothing changes but counters.
//!
//! `while ((c = getchar()) != '\n') sum += c - '0';` takes 43 million rounds to overflow at the end
//! of input. A *counter* is a variable that the loop only adds to or prints, so it decides nothing
//! until it overflows. If all else is the same after a round as before it, then every later round
//! moves the counters just as that one did.

use super::*;
use crate::ir::{BinaryOp, Block, ExprId, ExprKind, InstrKind, IntType, Loop};

/// The instructions within which a round must be over.
const ROUND_STEPS: usize = 2_000;
/// How many of the loops around the run are tried, from the innermost.
const LOOPS_TRIED: usize = 3;

/// What skipping ahead has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drift {
    /// The run may yet end, or fail.
    Open,
    Endless,
}

/// A loop that a call in progress is in.
#[derive(Clone, Copy)]
struct Around<'a> {
    depth: usize,
    function: FunctionId,
    each: &'a Loop,
}

struct Counter {
    register: usize,
    int: IntType,
    /// What a round adds to it.
    step: i128,
}

impl Machine {
    /// Moves on to the round in which a counter overflows, if the run is in such a loop. It may take
    /// some steps in any case.
    pub fn skip_ahead(&mut self, program: &Program) -> Drift {
        if self.weight() > crate::limits::COPIED_BYTES {
            return Drift::Open;
        }
        let calls = self.frames.iter().skip(1).map(|frame| frame.call).chain([self.next]);
        let mut loops = Vec::new();
        for (depth, at) in (1..).zip(calls).skip(self.depth().saturating_sub(LOOPS_TRIED)) {
            let Position { function, block, .. } = self.code.sources[at].position;
            let own = program[function].loops.iter();
            let own = own.filter(|each| (each.header..=each.latch).contains(&block));
            loops.extend(own.map(|each| Around { depth, function, each }));
        }
        let mut inner_first = loops.into_iter().rev().take(LOOPS_TRIED);
        inner_first.find_map(|around| self.skip_rounds(program, around)).unwrap_or(Drift::Open)
    }

    /// `None` if the rounds of this loop do not repeat.
    fn skip_rounds(&mut self, program: &Program, around: Around) -> Option<Drift> {
        self.go_round(program, around)?;
        let base = self.frame().base;
        let (start, before) = (self.registers[base..].to_vec(), self.snapshot());
        let blocks = self.go_round(program, around)?;
        let counter = |(var, int): (VarId, IntType)| {
            let Home::Local(_, register) = self.code.homes[var.index()] else { return None };
            let [old, new] = [start[register as usize], self.get(register)].map(|bits| bits as i64);
            let (register, step) = (base + register as usize, i128::from(new) - i128::from(old));
            (step != 0 && !self.code.is_ideal(int)).then_some(Counter { register, int, step })
        };
        let counters: Vec<_> = counters(program, &blocks).into_iter().filter_map(counter).collect();
        if self.after_rounds(&counters, -1).snapshot() != before {
            return None;
        }
        let room = counters.iter().map(|&Counter { register, int, step }| {
            let limit = if step > 0 { int.max() } else { int.min() };
            (limit - i128::from(self.registers[register] as i64)) / step
        });
        let may_overflow = self.settings.checks.reports(CheckKind::SignedOverflow);
        let Some(most) = room.min().filter(|_| may_overflow) else { return Some(Drift::Endless) };
        // Every sum moves steadily, so if a later round goes well, then so do all before it.
        let (mut fewest, mut most) = (0, most);
        while fewest < most {
            let middle = fewest.midpoint(most);
            match self.after_rounds(&counters, middle).go_round(program, around) {
                Some(_) => fewest = middle + 1,
                None => most = middle,
            }
        }
        *self = self.after_rounds(&counters, fewest);
        Some(Drift::Open)
    }

    fn after_rounds(&self, counters: &[Counter], rounds: i128) -> Self {
        let mut later = self.clone();
        for &Counter { register, step, .. } in counters {
            later.registers[register] =
                later.registers[register].wrapping_add((step * rounds) as u64);
        }
        later
    }

    /// Steps to the loop's header, and gives the loop's blocks that it passes. `None` if the run
    /// leaves the loop, or takes too long.
    fn go_round<'a>(&mut self, program: &'a Program, around: Around) -> Option<Vec<&'a Block>> {
        let (Around { depth, function, each }, mut blocks) = (around, Vec::new());
        for _ in 0..ROUND_STEPS {
            if self.step().is_some() || self.depth() < depth {
                break;
            }
            let at = self.position();
            if self.depth() > depth || at.index > 0 {
                continue;
            } else if at.function != function || !(each.header..=each.latch).contains(&at.block) {
                break;
            }
            blocks.push(&program[function][at.block]);
            if at.block == each.header {
                return Some(blocks);
            }
        }
        None
    }
}

/// The signed variables that some blocks use only as in `v = v + a - b` and `printf(…, v)`.
fn counters(program: &Program, blocks: &[&Block]) -> Vec<(VarId, IntType)> {
    let (mut counters, mut barred, mut read) = (Vec::new(), Vec::new(), Vec::new());
    for block in blocks {
        // Going backwards, the sums are known before their checks for overflow.
        let mut sums = Vec::new();
        for instr in block.instrs.iter().rev() {
            match instr.kind {
                InstrKind::Assign { var, value }
                    if let Some(int) = program[value].ty.int().filter(|int| int.ideal)
                        && let Some(terms) = added_to(program, var, value) =>
                {
                    counters.push((var, int));
                    sums.extend(terms.iter().map(|term| term.0));
                    read.extend(terms.iter().map(|term| term.1));
                }
                InstrKind::Check { holds, .. } if matches!(program[holds].kind, ExprKind::Fits(sum) if sums.contains(&sum)) =>
                    {}
                InstrKind::Print { result: None, ref args, .. } => {
                    let is_bare = |arg: &&ExprId| matches!(program[**arg].kind, ExprKind::Var(_));
                    read.extend(args.iter().filter(|arg| !is_bare(arg)));
                }
                ref other => {
                    read.extend(other.operands());
                    barred.extend(other.written());
                }
            }
        }
        read.extend(block.exit.kind.operand());
    }
    for expr in read {
        program.walk(expr, &mut |part| {
            if let ExprKind::Var(var) = part.kind {
                barred.push(var);
            }
        });
    }
    counters.retain(|(var, _)| !barred.contains(var));
    counters.sort_unstable_by_key(|counter| counter.0);
    counters.dedup();
    counters
}

/// If `sum` only adds to `var` and takes from it: each partial sum, with its other term.
fn added_to(program: &Program, var: VarId, sum: ExprId) -> Option<Vec<(ExprId, ExprId)>> {
    let (op, left, right) = match program[sum].kind {
        ExprKind::Var(own) if own == var => return Some(Vec::new()),
        ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), left, right) => (op, left, right),
        _ => return None,
    };
    let mut orders =
        [(left, right), (right, left)].into_iter().take(1 + usize::from(op == BinaryOp::Add));
    orders.find_map(|(inner, term)| {
        Some([added_to(program, var, inner)?, vec![(sum, term)]].concat())
    })
}
