//! The checks that only Bugs and Run make: of unset values, formats, overlapping copies, and floats
//! that do not fit an integer.
//!
//! A witness names instructions by their sites, and must fit the program with these checks or
//! without them. So their instructions get sites last, after everything else.

mod calls;
mod formats;
mod notes;
mod unset;
mod uses;

pub use notes::Notes;

use super::*;
use stepcheck_protocol::c::{Check, Fault};
use uses::Use;

/// The site of an instruction that has yet to get one.
const LATE: Site = Site(u32::MAX);

impl Lowerer<'_> {
    fn emit_strict(&mut self, kind: InstrKind, span: Span) {
        if self.options.strict.is_some() {
            let instr = Instr { kind, site: LATE, span, starts: self.body.starts.take() };
            self.body.draft().instrs.push(instr);
        }
    }

    fn check_strictly(&mut self, kind: CheckKind, holds: ExprId, fault: Fault, span: Span) {
        if self.known_truth(holds) != Some(true) {
            self.strict.faults.insert(holds, (fault, None));
            self.emit_strict(InstrKind::Check { kind, holds }, span);
        }
    }

    /// Goes through the finished program, and puts a check before each use that needs one.
    pub(super) fn add_strict_checks(&mut self) {
        let Some(strict) = self.options.strict else { return };
        let wants_unset = strict.checks.has(Check::Uninitialised);
        let is_idiom = wants_unset && self.strict.is_for_verifier && !strict.insists_on_unset;
        let mut unset = self.find_unset(wants_unset && !is_idiom);
        self.program.unset_is_input = is_idiom;
        for id in self.program.function_ids() {
            self.body = Body::new(id, TypeId::VOID, Span::default());
            let variables = self.flag_variables(&mut unset, id);
            let mut blocks = std::mem::take(&mut self.program[id].blocks);
            for (block, variables) in blocks.iter_mut().zip(variables) {
                unset.enter_block(variables);
                // A check and the instruction that it guards share their operands.
                let mut checked = FxHashSet::default();
                for mut instr in std::mem::take(&mut block.instrs) {
                    self.body.starts = instr.starts.take().or(self.body.starts);
                    if unset.is_needless(&self.program, &instr.kind) {
                        continue;
                    }
                    let uses = uses::of_instruction(&self.program, id, &instr.kind);
                    self.check_uses(&mut unset, uses, &mut checked);
                    instr.starts = self.body.starts.take();
                    if !matches!(instr.kind, InstrKind::Check { .. }) {
                        checked.clear();
                    }
                    self.body.draft().instrs.push(instr.clone());
                    self.note_effect(&mut unset, &instr);
                }
                self.body.starts = block.exit.starts.take().or(self.body.starts);
                let uses = uses::of(&self.program, block.exit.kind.operand());
                self.check_uses(&mut unset, uses, &mut checked);
                self.note_exit(&unset, &block.exit);
                block.exit.starts = self.body.starts.take();
                block.instrs = std::mem::take(&mut self.body.draft().instrs);
                block.instrs.iter_mut().for_each(|instr| self.give_site(instr));
            }
            self.program[id].blocks = blocks;
            self.program[id].locals.append(&mut self.body.locals);
        }
    }

    fn give_site(&mut self, instr: &mut Instr) {
        if instr.site == LATE {
            instr.site = self.new_site();
            if let InstrKind::Check { holds, .. } = instr.kind {
                let fault = self.strict.faults.get(&holds);
                self.program.faults.extend(fault.map(|fault| (instr.site, fault.clone())));
            }
        }
    }

    fn check_uses(
        &mut self,
        unset: &mut unset::Plan,
        uses: Vec<Use>,
        checked: &mut FxHashSet<ExprId>,
    ) {
        for each in uses.into_iter().filter(|each| checked.insert(each.expr)) {
            match self.program[each.expr].kind {
                ExprKind::Convert(float) => self.check_conversion(&each, float),
                _ => self.check_is_set(unset, &each),
            }
        }
    }

    /// That `holds`, or else that the use is in an arm of `?:`, `&&` or `||` that does not count.
    fn unless_skipped(&mut self, each: &Use, holds: ExprId) -> ExprId {
        let span = self.program[each.expr].span;
        each.guards.iter().rfold(holds, |holds, &(test, counts_if)| {
            let skips = match counts_if {
                true => self.expr(ExprKind::Unary(UnaryOp::Not, test), Scalar::Bool, span),
                false => test,
            };
            self.either(skips, holds)
        })
    }

    fn either(&mut self, first: ExprId, second: ExprId) -> ExprId {
        let span = self.program[first].span;
        self.expr(ExprKind::Binary(BinaryOp::Or, first, second), Scalar::Bool, span)
    }

    /// The float's whole part must lie in the integer's range. NaN fails both tests.
    fn check_conversion(&mut self, each: &Use, float: ExprId) {
        let (Expr { ty: to, span, .. }, ty) = (self.program[each.expr], self.program[float].ty);
        let is_on = self.options.strict.is_some_and(|on| on.checks.reports(CheckKind::Conversion));
        let Some(int) = to.int().filter(|_| is_on && !self.program[self.body.id].is_library) else {
            return;
        };
        let digits = if ty == Scalar::F32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
        // Where floats lie further apart than 1, the least integer is also the least float that fits.
        let least = match int.signed && u32::from(int.bits) > digits {
            true => (CompareOp::Ge, int.min()),
            false => (CompareOp::Gt, int.min() - 1),
        };
        let [above, below] = [least, (CompareOp::Lt, int.max() + 1)].map(|(op, limit)| {
            let limit = self.expr(ExprKind::Float(limit as f64), ty, span);
            self.expr(ExprKind::Compare(op, float, limit), Scalar::Bool, span)
        });
        let fits = self.expr(ExprKind::Binary(BinaryOp::And, above, below), Scalar::Bool, span);
        let (holds, fault) =
            (self.unless_skipped(each, fits), Fault::FloatTooLarge { bits: int.bits });
        self.check_strictly(CheckKind::Conversion, holds, fault, span);
    }
}
