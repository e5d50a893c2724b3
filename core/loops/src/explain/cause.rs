//! Recognises the usual mistakes, from the loop's text and the rounds of a run that never ends.

use crate::source::{Source, UserLoop, blocks_of};
use rustc_hash::FxHashSet;
use stepcheck_c::interp::Value;
use stepcheck_c::ir::{
    Block, CompareOp, ExitKind, ExprId, ExprKind, Instr, InstrKind, LoopKind, Program, Site, VarId,
};
use stepcheck_protocol::loops::{Binding, Cause, Divergence};
use stepcheck_system::Place;

pub fn find(
    source: &Source,
    place: Place,
    rounds: &Rounds,
    divergence: &Divergence,
) -> Option<Cause> {
    let in_text = source.loop_at(place).and_then(|each| Scene { source, each, rounds }.cause());
    rounds.failed_read.clone().or(in_text).or_else(|| match divergence.period? {
        1 => {
            let (names, (_, values)) = (&divergence.rounds.names, divergence.rounds.rows.last()?);
            let state: Vec<_> = names
                .iter()
                .zip(values)
                .map(|(name, value)| Binding { name: name.clone(), value: value.clone() })
                .collect();
            (!state.is_empty()).then(|| Cause::NoProgress { state: Binding::list(&state) })
        }
        period => Some(Cause::GoesInCircles { period }),
    })
}

fn blocks(source: &Source, each: UserLoop) -> &[Block] {
    let range = blocks_of(source.get(each));
    &source.program[each.function].blocks[range.start().index()..=range.end().index()]
}

/// The conditions that can take a run out of the loop, each with the outcome that keeps it in.
fn exits(source: &Source, each: UserLoop) -> Vec<(ExprId, bool)> {
    let (function, range) = (&source.program[each.function], blocks_of(source.get(each)));
    let stays = |block| {
        range.contains(&block)
            && function[block].exit.kind.successors().any(|next| range.contains(&next))
    };
    let exit = |block: &Block| match block.exit.kind {
        ExitKind::Branch { condition, then, otherwise } if stays(then) != stays(otherwise) => {
            Some((condition, stays(then)))
        }
        _ => None,
    };
    blocks(source, each)
        .iter()
        .filter_map(exit)
        .filter(|exit| !matches!(source.program[exit.0].kind, ExprKind::Int(_)))
        .collect()
}

/// The variables on which leaving the loop is decided.
pub fn tested(source: &Source, each: UserLoop) -> Vec<VarId> {
    let mut vars = Vec::new();
    for (condition, _) in exits(source, each) {
        source.program.walk(condition, &mut |expr| match expr.kind {
            ExprKind::Var(var) if !vars.contains(&var) => vars.push(var),
            _ => {}
        });
    }
    vars
}

struct Scene<'a> {
    source: &'a Source,
    each: UserLoop,
    rounds: &'a Rounds,
}

fn unconverted(program: &Program, mut expr: ExprId) -> ExprKind {
    while let ExprKind::Convert(inner) = program[expr].kind {
        expr = inner;
    }
    program[expr].kind
}

impl Scene<'_> {
    fn name(&self, var: VarId) -> String {
        self.source.program[var].name.to_string()
    }

    fn instructions(&self) -> impl Iterator<Item = &Instr> {
        blocks(self.source, self.each).iter().flat_map(|block| &block.instrs)
    }

    fn cause(&self) -> Option<Cause> {
        let (program, each, text) =
            (&self.source.program, self.source.get(self.each), &self.source.text);
        let (exits, vars) = (exits(self.source, self.each), tested(self.source, self.each));
        let has_calls =
            self.instructions().any(|instr| matches!(instr.kind, InstrKind::Call { .. }));
        if exits.is_empty() {
            return (!has_calls).then_some(Cause::NoWayOut);
        }
        let writes =
            |var| self.instructions().filter(move |instr| instr.kind.written().contains(&var));
        let mut reads_memory = false;
        exits.iter().for_each(|exit| {
            program.walk(exit.0, &mut |expr| reads_memory |= matches!(expr.kind, ExprKind::Load(_)))
        });
        let is_fixed = |&var: &VarId| {
            writes(var).next().is_none() && (program[var].owner.is_some() || !has_calls)
        };
        if !reads_memory && !vars.is_empty() && vars.iter().all(is_fixed) {
            let is_empty = each.kind != LoopKind::DoWhile && each.body_span.text(text) == ";";
            return Some(if is_empty {
                Cause::StraySemicolon
            } else {
                Cause::NeverChanged { names: vars.iter().map(|&var| self.name(var)).collect() }
            });
        }
        if let Some(cause) = vars.iter().find_map(|&var| self.of_float(var)) {
            return Some(cause);
        }
        let is_skipped = |&&var: &&VarId| {
            let follows_continue = |instr: &Instr| {
                text.get(each.body_span.start as usize..instr.span.start as usize)
                    .is_some_and(|before| before.contains("continue"))
            };
            writes(var).any(follows_continue)
                && writes(var).all(|instr| !self.rounds.sites.contains(&instr.site))
        };
        if let Some(&var) = vars.iter().find(is_skipped) {
            return Some(Cause::ContinueSkips { name: self.name(var) });
        }
        let &[(condition, stays)] = &exits[..] else { return None };
        let ExprKind::Compare(op, left, right) = program[condition].kind else { return None };
        let op = if stays { op } else { op.negated() };
        let mirrored =
            [op, op, CompareOp::Gt, CompareOp::Ge, CompareOp::Lt, CompareOp::Le][op as usize];
        self.of_counter(op, left, right).or_else(|| self.of_counter(mirrored, right, left))
    }

    /// For a float that has ceased to be a finite number.
    fn of_float(&self, var: VarId) -> Option<Cause> {
        let column = self.rounds.vars.iter().position(|&each| each == var)?;
        let Some(Value::Float(float)) = self.rounds.values.last()?[column] else { return None };
        let name = self.name(var);
        match float.is_nan() {
            true => Some(Cause::NotANumber { name }),
            false => float.is_infinite().then_some(Cause::Infinite { name }),
        }
    }

    /// The values of an integer variable or constant, round by round.
    fn series(&self, expr: ExprId) -> Option<Vec<i128>> {
        let value = |row: &Vec<Option<Value>>| match unconverted(&self.source.program, expr) {
            ExprKind::Int(constant) => Some(constant),
            ExprKind::Var(var) => {
                match &row[self.rounds.vars.iter().position(|&each| each == var)?] {
                    Some(Value::Int(integer)) => i128::try_from(integer)
                        .ok()
                        .filter(|value| value.unsigned_abs() >> 100 == 0),
                    _ => None,
                }
            }
            _ => None,
        };
        self.rounds.values.iter().map(value).collect()
    }

    /// For a loop that goes on while `counter op bound`.
    fn of_counter(&self, op: CompareOp, counter: ExprId, bound: ExprId) -> Option<Cause> {
        let program = &self.source.program;
        let ExprKind::Var(var) = unconverted(program, counter) else { return None };
        let (name, ty) = (self.name(var), program[var].plain?);
        if ty.is_float() {
            let moves = self.rounds.values.windows(2).any(|pair| pair[0] != pair[1]);
            return (op == CompareOp::Ne && moves).then_some(Cause::InexactFloat { name });
        }
        let (int, values, bounds) = (ty.int()?, self.series(counter)?, self.series(bound)?);
        let (first, limit) = (*values.first()?, *bounds.first()?);
        if bounds.iter().any(|&bound| bound != limit) || program[var].is_temporary {
            return None;
        }
        let wraps = !int.ideal || self.rounds.is_machine;
        match op {
            CompareOp::Ge if !int.signed && limit == 0 => {
                return Some(Cause::NeverNegative { name });
            }
            CompareOp::Lt | CompareOp::Le | CompareOp::Ne
                if wraps && limit + i128::from(op == CompareOp::Le) > int.max() =>
            {
                return Some(Cause::CannotReach { name, limit: int.max().to_string() });
            }
            _ => {}
        }
        let step = values.get(1)? - first;
        if step == 0 || values.windows(2).any(|pair| int.wrap(pair[1] - pair[0] - step) != 0) {
            return None;
        }
        match op {
            CompareOp::Ne if (limit - first) % step != 0 => {
                Some(Cause::StepsOver { name, step: step.abs().to_string() })
            }
            CompareOp::Eq => None,
            _ => (!wraps && (step > 0) == (first > limit || first == limit && op == CompareOp::Ge))
                .then_some(Cause::WrongWay { name }),
        }
    }
}

/// What the interpreter saw at the head of the loop, from the end of the stem on.
pub struct Rounds {
    pub vars: Vec<VarId>,
    pub values: Vec<Vec<Option<Value>>>,
    /// The instructions that those rounds ran.
    pub sites: FxHashSet<Site>,
    /// Why they fail to read, if they do.
    pub failed_read: Option<Cause>,
    pub is_machine: bool,
}
