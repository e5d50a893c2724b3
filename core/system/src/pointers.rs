//! Where each pointer may point, anywhere in the program (Andersen's analysis).
//!
//! All the blocks of one `malloc` count as one object. Every assignment adds the targets of its
//! right side to those of its left, and that is repeated until nothing is added.

use crate::calls::{CallGraph, instructions, walk_function};
use crate::limits;
use stepcheck_c::ir::{
    ExitKind, ExprId, ExprKind, FunctionId, InstrKind, Program, Scalar, Site, VarId,
};

/// A variable that lives in memory, the blocks of one allocation, or all string literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub usize);

/// In bytes; `None` if it varies.
pub type Offset = Option<i64>;
pub type Targets = Vec<(Object, Offset)>;

pub struct Pointers {
    /// The object of each variable.
    homes: Vec<Object>,
    vars: Vec<Targets>,
    results: Vec<Targets>,
    /// For each object, the pointers that it holds at each offset.
    fields: Vec<Vec<(Offset, Targets)>>,
    /// Whether pointers may have other targets than these: there are too many to list, or the program
    /// may take a pointer apart into numbers and put another together.
    pub are_unknown: bool,
}

fn add(targets: &mut Targets, more: &[(Object, Offset)]) -> bool {
    let mut has_grown = false;
    for &(object, offset) in more {
        match targets.iter_mut().find(|target| target.0 == object) {
            Some((_, known)) => has_grown |= known.take_if(|at| Some(*at) != offset).is_some(),
            None => {
                targets.push((object, offset));
                has_grown = true;
            }
        }
    }
    has_grown
}

/// Whether accesses of these sizes, at these offsets of one object, may share a byte.
pub fn may_overlap((first, size): (Offset, u64), (second, other_size): (Offset, u64)) -> bool {
    first.zip(second).is_none_or(|(first, second)| {
        let gap = i128::from(second) - i128::from(first);
        -i128::from(other_size) < gap && gap < size.into()
    })
}

impl Pointers {
    pub fn new(program: &Program, calls: &CallGraph) -> Self {
        let (var_count, site_count) = (program.vars.len(), program.site_count as usize);
        let mut homes: Vec<_> = (0..var_count).map(Object).collect();
        for item in program.statics.iter().filter(|item| item.read_only && item.cells.is_empty()) {
            homes[item.var.index()] = Object(var_count + site_count);
        }
        let mut pointers = Self {
            homes,
            vars: vec![Targets::new(); var_count],
            results: vec![Targets::new(); program.functions.len()],
            fields: vec![Vec::new(); var_count + site_count + 1],
            are_unknown: false,
        };
        for item in &program.statics {
            for &(offset, value) in &item.cells {
                let value = pointers.of(program, value);
                match program[item.var].plain {
                    Some(_) => add(&mut pointers.vars[item.var.index()], &value),
                    None => {
                        pointers.store(&[(Object(item.var.index()), Some(offset as i64))], &value)
                    }
                };
            }
        }
        let has_grown = |pointers: &mut Self| {
            program.function_ids().filter(|&id| pointers.spread(program, calls, id)).count() > 0
        };
        let is_complete = (0..limits::SWEEPS).any(|_| !has_grown(&mut pointers));
        pointers.are_unknown =
            pointers.are_unknown || !is_complete || pointers.finds_punning(program);
        pointers
    }

    pub fn object_count(&self) -> usize {
        self.fields.len()
    }

    pub fn home(&self, var: VarId) -> Object {
        self.homes[var.index()]
    }

    pub fn block(&self, site: Site) -> Object {
        Object(self.homes.len() + site.0 as usize)
    }

    /// Of a plain variable.
    pub fn of_var(&self, var: VarId) -> &Targets {
        &self.vars[var.index()]
    }

    pub fn fields(&self, object: Object) -> &[(Offset, Targets)] {
        &self.fields[object.0]
    }

    pub fn of(&self, program: &Program, expr: ExprId) -> Targets {
        match program[expr].kind {
            _ if program[expr].ty != Scalar::Pointer => Targets::new(),
            ExprKind::Var(var) => self.of_var(var).clone(),
            ExprKind::AddressOf(var) => vec![(self.home(var), Some(0))],
            ExprKind::Load(address) => self.load(&self.of(program, address)),
            ExprKind::Offset { pointer, index, stride } => {
                let bytes = match program[index].kind {
                    ExprKind::Int(index) => i64::try_from(index * i128::from(stride)).ok(),
                    _ => None,
                };
                let mut targets = self.of(program, pointer);
                for (_, offset) in &mut targets {
                    *offset = offset.zip(bytes).and_then(|(start, bytes)| start.checked_add(bytes));
                }
                targets
            }
            kind => {
                let mut targets = Targets::new();
                kind.operands().for_each(|each| _ = add(&mut targets, &self.of(program, each)));
                targets
            }
        }
    }

    /// Any part of the objects that the expressions point to.
    pub fn within(&self, program: &Program, exprs: &[ExprId]) -> Targets {
        let mut targets = Targets::new();
        exprs.iter().for_each(|&expr| _ = add(&mut targets, &self.of(program, expr)));
        targets.iter_mut().for_each(|target| target.1 = None);
        targets
    }

    /// Those, and the objects that they point to in turn: all that a list of arguments offers.
    pub fn offered(&self, program: &Program, exprs: &[ExprId]) -> Targets {
        let mut targets = self.within(program, exprs);
        let held = self.load(&targets);
        add(&mut targets, &held);
        targets.iter_mut().for_each(|target| target.1 = None);
        targets
    }

    /// Where an instruction itself may write.
    pub fn written_by(&self, program: &Program, kind: &InstrKind) -> Targets {
        match kind {
            InstrKind::Store { pointer, .. } => self.of(program, *pointer),
            InstrKind::Copy { to, .. } | InstrKind::Fill { to, .. } => self.within(program, &[*to]),
            InstrKind::Scan { .. } => self.within(program, &kind.operands()),
            InstrKind::Host { args, .. } => self.offered(program, args),
            _ => Targets::new(),
        }
    }

    pub fn load(&self, address: &[(Object, Offset)]) -> Targets {
        let mut targets = Targets::new();
        for &(object, offset) in address {
            for (at, held) in self.fields(object) {
                if may_overlap((offset, 1), (*at, 1)) {
                    add(&mut targets, held);
                }
            }
        }
        targets
    }

    fn store(&mut self, address: &[(Object, Offset)], value: &Targets) -> bool {
        let mut has_grown = false;
        for &(object, offset) in address.iter().filter(|_| !value.is_empty()) {
            let fields = &mut self.fields[object.0];
            if fields.iter().all(|field| field.0 != offset) {
                fields.push((offset, Targets::new()));
            }
            for (_, held) in fields.iter_mut().filter(|field| field.0 == offset) {
                self.are_unknown |= held.len() > limits::TARGETS;
                has_grown |= add(held, value);
            }
        }
        has_grown
    }

    fn assign(&mut self, var: VarId, value: Targets) -> bool {
        self.are_unknown |= self.vars[var.index()].len() > limits::TARGETS;
        add(&mut self.vars[var.index()], &value)
    }

    /// Goes through a function once, and says whether anything was added.
    fn spread(&mut self, program: &Program, calls: &CallGraph, id: FunctionId) -> bool {
        let mut has_grown = false;
        for instr in instructions(&program[id]) {
            if self.are_unknown {
                return false;
            }
            has_grown |= match instr.kind {
                InstrKind::Assign { var, value } => self.assign(var, self.of(program, value)),
                InstrKind::Allocate { result, .. } => {
                    self.assign(result, vec![(self.block(instr.site), Some(0))])
                }
                InstrKind::Store { pointer, value } => {
                    self.store(&self.of(program, pointer), &self.of(program, value))
                }
                InstrKind::Copy { to, from, .. } => {
                    let held = self.load(&self.within(program, &[from]));
                    self.store(&self.within(program, &[to]), &held)
                }
                InstrKind::Call { result, ref args, .. } => {
                    for callee in calls.targets(program, &instr.kind) {
                        for (&param, &arg) in program[callee].params.iter().zip(args) {
                            has_grown |= self.assign(param, self.of(program, arg));
                        }
                        let returned = self.results[callee.index()].clone();
                        has_grown |= result.is_some_and(|result| self.assign(result, returned));
                    }
                    false
                }
                _ => false,
            };
        }
        for block in &program[id].blocks {
            if let ExitKind::Return(Some(value)) = block.exit.kind {
                let value = self.of(program, value);
                has_grown |= add(&mut self.results[id.index()], &value);
            }
        }
        has_grown
    }

    fn finds_punning(&self, program: &Program) -> bool {
        // A pointer may also go round through a file.
        let reads_back = program.functions.iter().any(|function| &*function.name == "fread");
        let mut is_punned = false;
        for function in &program.functions {
            if function.is_library && !(reads_back && &*function.name == "fwrite") {
                continue;
            }
            walk_function(program, function, &mut |_, expr| {
                is_punned |= match expr.kind {
                    _ if expr.ty == Scalar::Pointer => false,
                    ExprKind::Convert(value) => !self.of(program, value).is_empty(),
                    ExprKind::Load(address) => self.may_read_pointer(program, address, expr.ty),
                    _ => false,
                }
            });
        }
        // A call through a pointer may pass a pointer for a number.
        let is_number = |var: usize| program.vars[var].plain != Some(Scalar::Pointer);
        is_punned || (0..self.vars.len()).any(|var| is_number(var) && !self.vars[var].is_empty())
    }

    /// At an offset that varies only bytes and whole words are suspect: C lets no other type read a
    /// pointer. Nor is an element of a member, such as `p->name[i]`, which has its own bounds.
    fn may_read_pointer(&self, program: &Program, address: ExprId, ty: Scalar) -> bool {
        let (size, word) = (program.types.scalar_size(ty), program.types.pointer_size());
        // The front end gives a member's offset as an unsigned constant.
        let is_member = |expr: ExprId| {
            let ExprKind::Offset { index, stride: 1, .. } = program[expr].kind else {
                return false;
            };
            matches!(program[index].kind, ExprKind::Int(_))
                && program[index].ty.int().is_some_and(|int| !int.signed)
        };
        let address = match program[address].kind {
            ExprKind::Offset { pointer, .. } if !is_member(address) && is_member(pointer) => {
                pointer
            }
            _ => address,
        };
        let is_suspect = !is_member(address) && ty.int().is_some() && (size == 1 || size == word);
        self.of(program, address).into_iter().any(|(object, offset)| {
            self.fields(object).iter().any(|&(at, _)| {
                may_overlap((offset, size), (at, word)) && (is_suspect || offset.and(at).is_some())
            })
        })
    }
}
