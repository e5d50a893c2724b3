//! What the abstraction keeps of memory: a few *cells*, and how long each list is.
//!
//! A cell is a scalar at a fixed offset of an object of which there is only ever one, such as
//! `stack.top`. It becomes a variable. Whatever else is loaded is arbitrary, except that following
//! a link makes `length` fall, if the links are known to have no cycle.

use super::Abstractor;
use super::code::COUNT;
use super::counts::{Cell, LENGTH, OBJECT, OFFSET, Parts, SIZE};
use crate::calls::walk_function;
use crate::limits;
use crate::pointers::{Object, Offset, Targets, may_overlap};
use stepcheck_c::ir::{CompareOp, Expr, ExprId, ExprKind, InstrKind, Scalar, Site, VarId};

impl Abstractor<'_> {
    /// Notes the objects of which no two are ever alive at once.
    pub fn find_single_objects(&mut self) {
        let (program, calls) = (self.program, self.calls);
        for (at, var) in program.vars.iter().enumerate() {
            let object = self.pointers.home(VarId::new(at));
            self.is_single[object.0] =
                object.0 == at && var.owner.is_none_or(|id| !calls.is_recursive(id));
        }
        // How often each function may run: 0, 1, or 2 for more.
        let mut runs = vec![0u8; program.functions.len()];
        let mut pending = vec![(program.entry, 1)];
        while let Some((id, more)) = pending.pop() {
            let before = runs[id.index()];
            runs[id.index()] = (before + more).min(2);
            let (function, total) = (&program[id], runs[id.index()]);
            for block in function.block_ids().filter(|_| total > before) {
                let repeats =
                    function.loops.iter().any(|each| (each.header..=each.latch).contains(&block));
                let times = if repeats { 2 } else { total };
                for instr in &function[block].instrs {
                    self.is_single[self.pointers.block(instr.site).0] = times == 1;
                    pending.extend(
                        calls.targets(program, &instr.kind).into_iter().map(|id| (id, times)),
                    );
                }
            }
        }
    }

    /// Makes a cell of each place that the user's code loads from by name.
    pub fn find_cells(&mut self) {
        let (program, pointers) = (self.program, self.pointers);
        let functions = self.calls.reachable(program.entry).into_iter().map(|id| &program[id]);
        for function in functions.filter(|function| !function.is_library && !pointers.are_unknown) {
            walk_function(program, function, &mut |id, &Expr { kind, ty, .. }| {
                let ExprKind::Load(address) = kind else { return };
                for (object, offset) in pointers.of(program, address) {
                    let Some(offset) = offset.exact().filter(|_| self.is_single[object.0]) else {
                        continue;
                    };
                    let is_it =
                        |cell: &Cell| (cell.object, cell.offset, cell.ty) == (object, offset, ty);
                    if !ty.is_float()
                        && self.cells.len() < limits::CELLS
                        && !self.cells.iter().any(is_it)
                    {
                        let vars = self.declare(&program.show(id), ty, None);
                        self.cells.push(Cell { object, offset, ty, vars });
                    }
                }
            });
        }
    }

    /// Points `var` to a new object. One of many gets some negative number, which no single one has.
    pub fn create(&mut self, var: VarId, object: Object, size: ExprId, is_zeroed: bool) {
        let number = match self.is_single[object.0] {
            true => self.code.count(object.0 as i64 + 1),
            false => {
                let any = self.code.arbitrary(COUNT);
                let (is_negative, instead) =
                    (self.code.is(any, CompareOp::Lt, 0), self.code.count(-1));
                self.code.select(is_negative, any, instead)
            }
        };
        let start =
            vec![number, self.code.count(0), self.as_count(size), self.code.arbitrary(COUNT)];
        self.set(Some(var), start);
        match is_zeroed {
            true => self.zero(object),
            false => self.clobber(&vec![(object, Offset::ANY)]),
        }
    }

    /// `malloc` gives null for more than there can be.
    pub fn refuse_excess(&mut self, result: VarId, size: ExprId) {
        let (bytes, zero) = (self.as_count(size), self.code.count(0));
        let is_granted = self.code.is(bytes, CompareOp::Le, self.program.types.largest_block());
        let (block, null) = (self.read(&self.vars_of(Some(result))), self.plain_pointer(zero));
        let pointer = self.select(is_granted, block, null);
        self.set(Some(result), pointer);
    }

    pub fn address_of(&mut self, var: VarId) -> Parts {
        let mut parts = self.read(&self.vars_of(Some(var)));
        let is_static = self.program[var].owner.is_none();
        if is_static {
            parts = vec![ExprId::default(); 4];
        }
        if is_static || self.is_single[var.index()] {
            parts[OBJECT] = self.code.count(var.0 + 1);
        }
        if let Some(size) = self.program.types.size(self.program[var].ty) {
            parts[SIZE] = self.code.count(size);
        } else if is_static {
            parts[SIZE] = self.code.arbitrary(COUNT);
        }
        (parts[OFFSET], parts[LENGTH]) = (self.code.count(0), self.code.arbitrary(COUNT));
        parts
    }

    /// The cells that an access may touch: for each, when it does, and when it starts with it.
    fn hits(
        &mut self,
        targets: &Targets,
        address: &Parts,
        ty: Scalar,
    ) -> Vec<(Cell, ExprId, ExprId)> {
        let (types, mut hits) = (&self.program.types, Vec::new());
        for cell in &self.cells {
            let (size, own_size) = (types.scalar_size(ty), types.scalar_size(cell.ty));
            let Some(&(_, offset)) = targets.iter().find(|&&(object, offset)| {
                object == cell.object
                    && may_overlap((offset, size), (Offset::at(cell.offset.into()), own_size))
            }) else {
                continue;
            };
            let code = &mut self.code;
            let is_there = match targets.len() {
                1 => code.truth(true),
                _ => code.is(address[OBJECT], CompareOp::Eq, cell.object.0 as i64 + 1),
            };
            let (at, start) = (
                offset.exact().map_or(address[OFFSET], |at| code.count(at)),
                i128::from(cell.offset),
            );
            let touches = [
                is_there,
                code.is(at, CompareOp::Gt, start - i128::from(size)),
                code.is(at, CompareOp::Lt, start + i128::from(own_size)),
            ];
            let matches = [is_there, code.is(at, CompareOp::Eq, start)];
            hits.push((cell.clone(), code.all(&touches), code.all(&matches)));
        }
        hits
    }

    pub fn load(&mut self, load: ExprId, address: ExprId) -> Parts {
        let (ty, from) = (self.program[load].ty, self.value(address));
        let mut value = self.arbitrary(ty);
        let is_link =
            self.shape.is_some_and(|shape| shape.is_link(self.program, self.pointers, load));
        if is_link {
            let code = &mut self.code;
            let falls = [
                code.is(value[LENGTH], CompareOp::Ge, 0),
                code.compare(value[LENGTH], CompareOp::Lt, from[LENGTH]),
            ];
            let falls = code.all(&falls);
            code.assume(falls);
        }
        for (cell, _, matches) in self.hits(&self.pointers.of(self.program, address), &from, ty) {
            if cell.ty == ty {
                let mut held = self.read(&cell.vars);
                if is_link {
                    // Both lengths are large enough, so the lesser is.
                    let is_less = self.code.compare(held[LENGTH], CompareOp::Lt, value[LENGTH]);
                    held[LENGTH] = self.code.select(is_less, held[LENGTH], value[LENGTH]);
                }
                value = self.select(matches, held, value);
            }
        }
        value
    }

    pub fn store(
        &mut self,
        site: Option<Site>,
        targets: &Targets,
        address: Parts,
        value: Parts,
        ty: Scalar,
    ) {
        let (address, value) = (self.saved(address), self.saved(value));
        if let (Some(site), Scalar::Pointer) = (site, ty) {
            // A link to something shorter leaves every length large enough.
            let may_grow = self.code.compare(value[LENGTH], CompareOp::Ge, address[LENGTH]);
            self.disturb(site, may_grow);
        }
        for (cell, touches, matches) in self.hits(targets, &address, ty) {
            for (at, &var) in cell.vars.iter().enumerate() {
                self.code.forget_if(touches, var);
                if cell.ty == ty {
                    self.code.assign_if(matches, var, value[at]);
                }
            }
        }
    }

    /// Forgets the lengths that an instruction may have added to.
    pub fn disturb(&mut self, site: Site, when: ExprId) {
        let Some(vars) = self.shape.and_then(|shape| shape.disturbed.get(&site)) else { return };
        let own = vars.iter().map(|var| &self.vars[var.index()]);
        for vars in own.chain(self.cells.iter().map(|cell| &cell.vars)) {
            vars.get(LENGTH).into_iter().for_each(|&length| self.code.forget_if(when, length));
        }
    }

    fn cells_in(&self, targets: &Targets) -> Vec<VarId> {
        let is_hit = |cell: &&Cell| targets.iter().any(|target| target.0 == cell.object);
        self.cells.iter().filter(is_hit).flat_map(|cell| cell.vars.clone()).collect()
    }

    /// Forgets all that some objects hold.
    pub fn clobber(&mut self, targets: &Targets) {
        self.cells_in(targets).into_iter().for_each(|var| self.code.forget(var));
    }

    fn zero(&mut self, object: Object) {
        for var in self.cells_in(&vec![(object, Offset::ANY)]) {
            let zero = self.code.expr(ExprKind::Int(0), self.code.type_of(var));
            self.code.assign(var, zero);
        }
    }

    /// A list that is taken apart ranks by its blocks, whatever its links are like.
    pub fn count_blocks(&mut self, kind: &InstrKind) {
        let Some(blocks) = self.blocks else { return };
        let count = self.code.read(blocks);
        let (when, change) = match *kind {
            InstrKind::Free(pointer) => {
                let size = self.value(pointer)[SIZE];
                let is_block = self.code.is(size, CompareOp::Gt, 0);
                let (has_any, is_null) =
                    (self.code.is(count, CompareOp::Gt, 0), self.code.not(is_block));
                let is_possible = self.code.or(is_null, has_any);
                self.code.assume(is_possible);
                (is_block, -1)
            }
            _ => (self.code.truth(true), 1),
        };
        let next = self.code.plus(count, change);
        self.code.assign_if(when, blocks, next);
    }
}
