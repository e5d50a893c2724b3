//! Which plain locals may still be read at the start of each block: the usual backward data flow,
//! repeated until nothing changes.

use crate::Symex;
use crate::data::Liveness;
use fixedbitset::FixedBitSet;
use stepcheck_c::ir::{BlockId, ExprId, ExprKind, FunctionId, InstrKind, VarId};

impl Symex {
    /// Whether the value that `var` has at the start of `block` may yet matter. It always may for
    /// a static or an object.
    pub fn is_live(&self, var: VarId, block: BlockId) -> bool {
        let declared = &self.program[var];
        declared.plain.and(declared.owner).is_none_or(|function| {
            self.liveness(function).live[block.index()]
                .contains(self.positions[var.index()] as usize)
        })
    }

    pub(crate) fn liveness(&self, function: FunctionId) -> &Liveness {
        self.liveness[function.index()].get_or_init(|| self.find_liveness(function))
    }

    fn find_liveness(&self, id: FunctionId) -> Liveness {
        let (program, function) = (&*self.program, &self.program[id]);
        let local = |var: VarId| program[var].owner.map(|_| self.positions[var.index()] as usize);
        let read = |expr: ExprId, live: &mut FixedBitSet| {
            program.walk(expr, &mut |expr| {
                if let ExprKind::Var(var) = expr.kind {
                    live.extend(local(var));
                }
            });
        };
        let mut live =
            vec![FixedBitSet::with_capacity(function.locals.len()); function.blocks.len()];
        let mut killed = live.clone();
        for (index, block) in function.blocks.iter().enumerate() {
            block.exit.kind.operand().into_iter().for_each(|expr| read(expr, &mut live[index]));
            for instr in block.instrs.iter().rev() {
                let mut written = instr.kind.written();
                // A read that fails leaves its target as it was.
                if let InstrKind::Scan { result, .. } = instr.kind {
                    written = result.into_iter().collect();
                }
                for position in written.into_iter().filter_map(local) {
                    live[index].remove(position);
                    killed[index].insert(position);
                }
                instr.kind.operands().into_iter().for_each(|expr| read(expr, &mut live[index]));
            }
        }
        for each in &function.loops {
            for invariant in program.claims.invariants(each) {
                let live = &mut live[each.header.index()];
                read(invariant.holds, live);
                invariant.bound.iter().filter_map(|&var| local(var)).for_each(|at| live.remove(at));
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, block) in function.blocks.iter().enumerate().rev() {
                for successor in block.exit.kind.successors() {
                    let mut passing = live[successor.index()].clone();
                    passing.difference_with(&killed[index]);
                    changed |= !passing.is_subset(&live[index]);
                    live[index].union_with(&passing);
                }
            }
        }
        let at_entry = live[0].ones().map(|position| function.locals[position]);
        Liveness { unset: at_entry.filter(|var| !function.params.contains(var)).collect(), live }
    }
}
