//! Where each pointer may point, anywhere in the program (Andersen's analysis).
//!
//! All the blocks of one `malloc` count as one object. Every assignment adds the targets of its
//! right side to those of its left, and that is repeated until nothing is added.

use crate::calls::{CallGraph, walk_function};
use crate::limits;
use stepcheck_c::ir::{
    ExitKind, ExprId, ExprKind, FunctionId, InstrKind, Place, Program, Scalar, Site, VarId,
};
use stepcheck_symex::Stride;

/// A variable that lives in memory, the blocks of one allocation, or all string literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub usize);

/// In bytes. Those of `a[i].next` are all the same distance into their elements.
pub type Offset = Stride;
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
            Some((_, known)) => has_grown |= std::mem::replace(known, known.join(offset)) != *known,
            None => {
                targets.push((object, offset));
                has_grown = true;
            }
        }
    }
    has_grown
}

/// Whether accesses of these sizes, at these offsets of one object, may share a byte.
pub fn may_overlap((first, size): (Offset, u64), second: (Offset, u64)) -> bool {
    first.overlaps(size, second).next().is_some()
}

impl Pointers {
    pub fn new(program: &Program, calls: &CallGraph) -> Self {
        let (var_count, site_count) = (program.vars.len(), program.site_count as usize);
        let mut homes: Vec<_> = (0..var_count).map(Object).collect();
        for item in program.statics.iter().filter(|item| program.is_literal(item.var)) {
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
                    None => pointers
                        .store(&[(Object(item.var.index()), Offset::at(offset.into()))], &value),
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
            ExprKind::AddressOf(var) => vec![(self.home(var), Offset::at(0))],
            ExprKind::Load(address) => self.load(&self.of(program, address)),
            ExprKind::Offset { pointer, index, stride } => {
                let bytes = match program[index].kind {
                    ExprKind::Int(index) => Offset::at((index * i128::from(stride)) as i64 as i128),
                    _ => Offset::new(stride.into(), 0),
                };
                let mut targets = self.of(program, pointer);
                for (_, offset) in &mut targets {
                    *offset = offset.plus(bytes);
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
        targets.iter_mut().for_each(|target| target.1 = Offset::ANY);
        targets
    }

    /// Those, and the objects that they point to in turn: all that a list of arguments offers.
    pub fn offered(&self, program: &Program, exprs: &[ExprId]) -> Targets {
        let mut targets = self.within(program, exprs);
        let held = self.load(&targets);
        add(&mut targets, &held);
        targets.iter_mut().for_each(|target| target.1 = Offset::ANY);
        targets
    }

    /// Where an instruction itself may write.
    pub fn written_by(&self, program: &Program, kind: &InstrKind) -> Targets {
        match kind {
            InstrKind::Store { pointer, .. } => self.of(program, *pointer),
            InstrKind::Copy { to, .. } | InstrKind::Fill { to, .. } => self.within(program, &[*to]),
            InstrKind::Scan { .. } => self.within(program, &kind.operands()),
            InstrKind::Host { args, .. } if kind.effects().writes_memory => {
                self.offered(program, args)
            }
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
                self.are_unknown |= fields.len() > limits::TARGETS;
            }
            for (_, held) in fields.iter_mut().filter(|field| field.0 == offset) {
                self.are_unknown |= held.len() > limits::TARGETS;
                has_grown |= add(held, value);
            }
        }
        has_grown
    }

    /// Each pointer that is copied lands as far into the copy as it was into the source.
    fn copy(&mut self, program: &Program, to: ExprId, from: ExprId, size: ExprId) -> bool {
        let (mut has_grown, starts) = (false, self.of(program, to));
        for (object, start) in self.of(program, from) {
            for (at, held) in self.fields(object).to_vec() {
                if matches!(program[size].kind, ExprKind::Int(size) if !may_overlap((start, size.min(1 << 62) as u64), (at, 1)))
                {
                    continue;
                }
                let places: Targets =
                    starts.iter().map(|&(object, to)| (object, to.plus(at.minus(start)))).collect();
                has_grown |= self.store(&places, &held);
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
        for instr in program[id].instructions() {
            if self.are_unknown {
                return false;
            }
            has_grown |= match instr.kind {
                InstrKind::Assign { var, value } => self.assign(var, self.of(program, value)),
                InstrKind::Allocate { result, .. } => {
                    self.assign(result, vec![(self.block(instr.site), Offset::at(0))])
                }
                InstrKind::Store { pointer, value } => {
                    self.store(&self.of(program, pointer), &self.of(program, value))
                }
                InstrKind::Copy { to, from, size } => self.copy(program, to, from, size),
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

    /// Whether the program may read a pointer's bytes as a number, or write a number over them.
    fn finds_punning(&self, program: &Program) -> bool {
        // A pointer may also go round through a file.
        let reads_back = program.functions.iter().any(|function| &*function.name == "fread");
        let holds_pointers = |&text: &ExprId| {
            self.of(program, text).iter().any(|target| !self.fields(target.0).is_empty())
        };
        let mut is_punned = program.open_texts.iter().any(holds_pointers);
        for function in &program.functions {
            if function.is_library && !(reads_back && &*function.name == "fwrite") {
                continue;
            }
            walk_function(program, function, &mut |_, expr| {
                is_punned |= match expr.kind {
                    ExprKind::Convert(value) => !self.of(program, value).is_empty(),
                    ExprKind::Load(address) => self.may_pun(program, address, expr.ty),
                    _ => false,
                }
            });
            is_punned |= function.instructions().any(|instr| match &instr.kind {
                &InstrKind::Store { pointer, value } => self.may_pun(program, pointer, program[value].ty),
                InstrKind::Scan { items, .. } => items.iter().any(|item| {
                    matches!((item.target, item.conversion.stored_type()), (Some(Place::Memory(pointer)), Some(ty)) if self.may_pun(program, pointer, ty))
                }),
                _ => false,
            });
        }
        // A call through a pointer may pass a pointer for a number.
        let is_number = |var: usize| program.vars[var].plain != Some(Scalar::Pointer);
        is_punned || (0..self.vars.len()).any(|var| is_number(var) && !self.vars[var].is_empty())
    }

    /// Whether an access to a number may touch a pointer. That to `p->name[i]` stays within `name`.
    fn may_pun(&self, program: &Program, address: ExprId, ty: Scalar) -> bool {
        let touches = |(address, size): (ExprId, u64)| {
            self.of(program, address).into_iter().any(|(object, offset)| {
                let mut fields = self.fields(object).iter();
                fields
                    .any(|&(at, _)| may_overlap((offset, size), (at, program.types.pointer_size())))
            })
        };
        ty != Scalar::Pointer
            && touches((address, program.types.scalar_size(ty)))
            && program.bounded.get(&address).copied().is_none_or(touches)
    }
}
