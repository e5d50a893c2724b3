//! Shows that the links between objects never form a cycle, so that every list and tree is finite.
//!
//! For each pair of pointer variables it tracks whether they may be the *same* object, whether one
//! may *reach* the other by links, and whether they may *share* anything that they reach. The store
//! `p->next = q` closes a cycle only if `q` may be or reach `p`. A call is assumed to relink, in
//! any way that leaves no cycle, whatever it can reach; its body is checked for that once.

mod relations;

use crate::calls::{CallGraph, walk_function};
use crate::components;
use crate::pointers::{Object, Pointers};
use relations::{Relations, SLOTS, Set, members};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::{
    ExprId, ExprKind, FunctionId, Instr, InstrKind, Program, Scalar, Site, VarId,
};

/// Slots for the operands of one instruction.
const OPERANDS: usize = 8;

pub struct Shape {
    /// For each object, whether it is a node of a list or tree, or leads to one.
    is_linked: Vec<bool>,
    /// For each instruction that may change a link, the variables that may reach that link.
    pub disturbed: FxHashMap<Site, Vec<VarId>>,
}

struct Analysis<'a> {
    program: &'a Program,
    calls: &'a CallGraph,
    pointers: &'a Pointers,
    shape: Shape,
    /// Whether an object may lead to another of its own kind.
    is_node: Vec<bool>,
    statics: Vec<VarId>,
    /// The variables of the function in hand: the statics, then its own.
    slots: Vec<VarId>,
    entries: Vec<Option<Relations>>,
    pending: Vec<FunctionId>,
}

/// For each object, whether it lies on a cycle of kinds of object; `None` if none does.
pub fn nodes(pointers: &Pointers) -> Option<Vec<bool>> {
    let links: Vec<_> = links(pointers).collect();
    let component = components(pointers.object_count(), links.iter().copied());
    let mut is_node = vec![false; pointers.object_count()];
    links.iter().for_each(|&(from, to)| is_node[from] |= component[from] == component[to]);
    is_node.contains(&true).then_some(is_node)
}

fn links(pointers: &Pointers) -> impl Iterator<Item = (usize, usize)> {
    (0..pointers.object_count()).flat_map(|from| {
        let held = pointers.fields(Object(from)).iter().flat_map(|field| &field.1);
        held.map(move |target| (from, target.0.0))
    })
}

impl Shape {
    /// `None` if there are no lists, or there may be a cycle.
    pub fn new(program: &Program, calls: &CallGraph, pointers: &Pointers) -> Option<Self> {
        let is_node = nodes(pointers).filter(|_| !pointers.are_unknown)?;
        let mut is_linked = is_node.clone();
        while let Some((from, _)) =
            links(pointers).find(|&(from, to)| is_linked[to] && !is_linked[from])
        {
            is_linked[from] = true;
        }
        let shape = Self { is_linked, disturbed: FxHashMap::default() };
        let mut initial = program.statics.iter().flat_map(|item| &item.cells);
        if initial.any(|cell| shape.is_link(program, pointers, cell.1)) {
            return None;
        }
        let (statics, slots, entries) =
            (Vec::new(), Vec::new(), vec![None; program.functions.len()]);
        let pending = vec![program.entry];
        let mut analysis =
            Analysis { program, calls, pointers, shape, is_node, statics, slots, entries, pending };
        analysis.statics = analysis.tracked(program.statics.iter().map(|item| item.var));
        let mut start = Relations::default();
        for (slot, &var) in analysis.statics.iter().enumerate().take(SLOTS) {
            if program[var].plain.is_none() {
                start.allocate(slot);
            }
        }
        analysis.entries[program.entry.index()] = Some(start);
        while let Some(function) = analysis.pending.pop() {
            analysis.run(function)?;
        }
        Some(analysis.shape)
    }

    /// Whether a pointer may lead to a list or tree.
    pub fn is_link(&self, program: &Program, pointers: &Pointers, expr: ExprId) -> bool {
        pointers.of(program, expr).iter().any(|target| self.is_linked[target.0.0])
    }
}

impl Analysis<'_> {
    /// A variable that lives in memory stands for its own address.
    fn tracked(&self, vars: impl Iterator<Item = VarId>) -> Vec<VarId> {
        let is_linked = |object: Object| self.shape.is_linked[object.0];
        let leads_on = |&var: &VarId| {
            is_linked(self.pointers.home(var))
                || self.pointers.of_var(var).iter().any(|target| is_linked(target.0))
        };
        vars.filter(leads_on).collect()
    }

    fn slots_of(&self, function: FunctionId) -> Vec<VarId> {
        [self.statics.clone(), self.tracked(self.program[function].locals.iter().copied())].concat()
    }

    fn slot(&self, var: VarId) -> Option<usize> {
        self.slots.iter().position(|&each| each == var)
    }

    fn run(&mut self, id: FunctionId) -> Option<()> {
        self.slots = Some(self.slots_of(id)).filter(|slots| slots.len() + OPERANDS <= SLOTS)?;
        let function = &self.program[id];
        let mut states = vec![None; function.blocks.len()];
        let mut is_due = vec![false; function.blocks.len()];
        (states[0], is_due[0]) = (self.entries[id.index()].clone(), true);
        while let Some(block) = is_due.iter().position(|&is_due| is_due) {
            is_due[block] = false;
            let mut state = states[block].clone()?;
            for instr in &function.blocks[block].instrs {
                self.execute(&mut state, instr)?;
            }
            for next in function.blocks[block].exit.kind.successors() {
                is_due[next.index()] |= Relations::absorb(&mut states[next.index()], &state);
            }
        }
        Some(())
    }

    fn evaluate(&self, state: &mut Relations, expr: ExprId, slot: usize) {
        match self.program[expr].kind {
            _ if !self.shape.is_link(self.program, self.pointers, expr) => state.clear(slot),
            ExprKind::Var(var) | ExprKind::AddressOf(var) => state
                .copy(slot, self.slot(var).expect("a variable that leads to a list has a slot")),
            ExprKind::Load(address) => {
                self.evaluate(state, address, slot);
                state.follow(slot);
            }
            ExprKind::Select(_, then, otherwise) => {
                let mut other = state.clone();
                self.evaluate(&mut other, otherwise, slot);
                self.evaluate(state, then, slot);
                state.include(&other);
            }
            kind => kind.operands().take(1).for_each(|inner| self.evaluate(state, inner, slot)),
        }
    }

    fn is_linking(&self, kind: &InstrKind) -> bool {
        let targets = self.pointers.written_by(self.program, kind);
        let is_linked = || targets.iter().any(|target| self.shape.is_linked[target.0.0]);
        match *kind {
            InstrKind::Store { value, .. } => {
                self.shape.is_link(self.program, self.pointers, value)
            }
            InstrKind::Copy { from, .. } => {
                let held = self.pointers.load(&self.pointers.within(self.program, &[from]));
                is_linked() && held.iter().any(|target| self.shape.is_linked[target.0.0])
            }
            _ => false,
        }
    }

    /// Whether a store through `address` overwrites the only link that its object has.
    fn replaces_only_link(&self, address: ExprId) -> bool {
        self.pointers.of(self.program, address).into_iter().all(|(object, offset)| {
            self.pointers.fields(object).iter().all(|(at, held)| {
                offset.exact().is_some() && *at == offset
                    || held.iter().all(|target| !self.shape.is_linked[target.0.0])
            })
        })
    }

    fn execute(&mut self, state: &mut Relations, instr: &Instr) -> Option<()> {
        let [first, second] = [0, 1].map(|at| self.slots.len() + at);
        match instr.kind {
            InstrKind::Assign { var, value } => {
                let Some(slot) = self.slot(var) else { return Some(()) };
                self.evaluate(state, value, first);
                state.copy(slot, first);
            }
            InstrKind::Allocate { result: var, .. } | InstrKind::Declare { var, .. } => {
                self.slot(var).into_iter().for_each(|slot| state.allocate(slot))
            }
            InstrKind::Store { pointer: to, value: from } | InstrKind::Copy { to, from, .. } => {
                let is_store = matches!(instr.kind, InstrKind::Store { .. });
                self.evaluate(state, to, first);
                self.evaluate(state, from, second);
                if !is_store {
                    state.follow(second);
                }
                let is_pointer = self.program[from].ty == Scalar::Pointer;
                let owner = self
                    .owner(to)
                    .filter(|_| is_store && is_pointer && self.replaces_only_link(to));
                let is_linking = self.is_linking(&instr.kind);
                let is_in_node = self
                    .pointers
                    .of(self.program, to)
                    .iter()
                    .any(|target| self.is_node[target.0.0]);
                if is_linking && is_in_node && state.leads_to(second, first) {
                    return None;
                }
                owner.into_iter().for_each(|owner| state.unlink(owner));
                if is_linking {
                    self.disturb(instr.site, state.link(first, second));
                }
            }
            InstrKind::Call { result, ref args, .. } => {
                let is_link = |&arg: &ExprId| self.shape.is_link(self.program, self.pointers, arg);
                if args.iter().skip(OPERANDS).any(is_link) {
                    return None;
                }
                for (slot, &arg) in (first..).zip(args).take(OPERANDS) {
                    self.evaluate(state, arg, slot);
                }
                self.call(state, instr, result);
            }
            _ => {}
        }
        (first..first + OPERANDS).for_each(|slot| state.clear(slot));
        Some(())
    }

    /// The variable that points into the object of an address, if one is named.
    fn owner(&self, address: ExprId) -> Option<usize> {
        match self.program[address].kind {
            ExprKind::Var(var) | ExprKind::AddressOf(var) => self.slot(var),
            ExprKind::Offset { pointer, .. } => self.owner(pointer),
            _ => None,
        }
    }

    fn disturb(&mut self, site: Site, slots: Set) {
        let vars = members(slots).filter_map(|slot| self.slots.get(slot).copied());
        self.shape.disturbed.insert(site, vars.collect());
    }

    /// The arguments are in the slots for operands.
    fn call(&mut self, state: &mut Relations, instr: &Instr, result: Option<VarId>) {
        let (program, first) = (self.program, self.slots.len());
        let mut roots: Set = ((1 << OPERANDS) - 1) << first;
        let (mut outputs, mut is_linking) = (Vec::from_iter(result), false);
        for callee in self.calls.targets(program, &instr.kind) {
            let source = |(slot, var): (usize, &VarId)| {
                let param =
                    program[callee].params.iter().take(OPERANDS).position(|param| param == var);
                param.map(|at| first + at).or((slot < self.statics.len()).then_some(slot))
            };
            let sources: Vec<_> = self.slots_of(callee).iter().enumerate().map(source).collect();
            if Relations::absorb(&mut self.entries[callee.index()], &state.renamed(&sources)) {
                self.pending.push(callee);
            }
            for function in self.calls.reachable(callee).into_iter().map(|id| &program[id]) {
                for Instr { kind, .. } in function.instructions() {
                    is_linking = is_linking || self.is_linking(kind);
                    outputs.extend(
                        kind.written().into_iter().filter(|var| self.statics.contains(var)),
                    );
                }
                walk_function(program, function, &mut |_, expr| {
                    if let ExprKind::Var(var) | ExprKind::AddressOf(var) = expr.kind {
                        let slot = self.statics.iter().position(|&each| each == var);
                        roots |= slot.map_or(0, |slot| 1 << slot);
                    }
                });
            }
        }
        let outputs = outputs.into_iter().filter_map(|var| self.slot(var));
        let outputs = outputs.fold(0, |all: Set, slot| all | 1 << slot);
        let only_result =
            result.and_then(|var| self.slot(var)).filter(|&slot| slot >= self.statics.len());
        let touched = state.call(roots, outputs, only_result, is_linking);
        if is_linking {
            self.disturb(instr.site, touched);
        }
    }
}
