//! Checks that no value is used before it is set.
//!
//! A plain variable that some path leaves unset gets a flag:
//!
//! ```c
//! int max;                    // max_is_set = 0;
//! if (n > 0) max = n;         // max_is_set = 1;
//! printf("%d", max);          // assert(max_is_set); goes before this
//! ```
//!
//! Memory keeps track by itself, and is asked with [`ExprKind::IsSet`]. One more flag says whether
//! the latest call ended with a `return`.

use super::*;
use fixedbitset::FixedBitSet;

/// The variables that may be unset at some point, by their numbers in [`Plan::numbers`].
type Variables = FixedBitSet;

#[derive(Default)]
pub struct Plan {
    is_on: bool,
    /// The variables that may hold unset bytes. `None` stands for any, by a copy through a pointer.
    holders: FxHashSet<Option<VarId>>,
    /// The functions that can end without a value, and the flag that says that one has not.
    may_lack_result: FxHashSet<FunctionId>,
    has_result: Option<VarId>,
    /// Of the function in hand: the variables declared with no value, and the flags of some.
    numbers: FxHashMap<VarId, usize>,
    flags: FxHashMap<VarId, VarId>,
    /// At the instruction in hand.
    variables: Variables,
    lacks_result: bool,
}

impl Plan {
    pub fn enter_block(&mut self, variables: Variables) {
        (self.variables, self.lacks_result) = (variables, false);
    }

    /// Whether it is a check of a text that cannot be unset.
    pub fn is_needless(&self, program: &Program, instr: &InstrKind) -> bool {
        matches!(*instr, InstrKind::Check { holds, .. }
            if matches!(program[holds].kind, ExprKind::IsSet { pointer, .. }
                if !self.may_hold_unset(program, pointer)))
    }

    fn may_hold_unset(&self, program: &Program, pointer: ExprId) -> bool {
        let may_hold = |var| {
            !program.is_literal(var)
                && (self.holders.contains(&Some(var)) || self.holders.contains(&None))
        };
        program.tracks_unset() && program.base(pointer).is_none_or(may_hold)
    }

    /// The variable that a use reads, if it may be unset. Only its first use in a run is reported.
    fn read(&mut self, program: &Program, each: &Use) -> Option<VarId> {
        let ExprKind::Var(var) = program[each.expr].kind else { return None };
        let number = *self.numbers.get(&var).filter(|&&number| self.variables[number])?;
        self.variables.set(number, !each.guards.is_empty());
        Some(var)
    }

    /// The variables that an instruction sets or unsets, if that may be news.
    fn write(&mut self, instr: &InstrKind) -> Vec<(VarId, bool)> {
        let is_set = !matches!(instr, InstrKind::Havoc { origin: Origin::Uninitialised, .. });
        let news = instr.written().into_iter().filter(|var| {
            let Some(&number) = self.numbers.get(var) else { return false };
            let was_unset = self.variables[number];
            self.variables.set(number, !is_set);
            was_unset || !is_set
        });
        news.map(|var| (var, is_set)).collect()
    }

    /// Goes through a block, and notes the variables that it may read while they are unset.
    fn pass(&mut self, program: &Program, block: &Block, suspects: &mut Vec<VarId>) {
        for instr in &block.instrs {
            let uses = uses::of(program, instr.kind.operands());
            suspects.extend(uses.iter().filter_map(|each| self.read(program, each)));
            self.write(&instr.kind);
        }
        let uses = uses::of(program, block.exit.kind.operand());
        suspects.extend(uses.iter().filter_map(|each| self.read(program, each)));
    }
}

impl Lowerer<'_> {
    /// Finds the objects that start unset, and the functions that may give no result.
    pub(super) fn find_unset(&mut self, is_on: bool) -> Plan {
        let (mut plan, program) = (Plan { is_on, ..Plan::default() }, &self.program);
        let mut origins = FxHashSet::default();
        for id in program.function_ids().filter(|_| is_on) {
            for instr in program[id].instructions() {
                match instr.kind {
                    InstrKind::Declare { var, zeroed: false, .. } if !program[var].is_temporary => {
                        origins.insert(instr.site);
                        plan.holders.insert(Some(var));
                    }
                    // The library's other blocks are inputs, such as the arguments of `main`.
                    InstrKind::Allocate { region, zeroed: false, .. }
                        if region == Region::Heap || !program[id].is_library =>
                    {
                        origins.insert(instr.site);
                    }
                    InstrKind::Copy { to, .. } => drop(plan.holders.insert(program.base(to))),
                    InstrKind::Store { pointer, value }
                        if matches!(program[value].kind, ExprKind::Load(_)) =>
                    {
                        plan.holders.insert(program.base(pointer));
                    }
                    InstrKind::Havoc { origin: Origin::MissingReturn, .. } => {
                        plan.may_lack_result.extend((!program[id].is_library).then_some(id));
                    }
                    _ => {}
                }
            }
        }
        self.program.unset_origins = origins;
        if !plan.may_lack_result.is_empty() {
            let flag = self.new_var("has_result".into(), TypeId::CHAR, Span::default());
            self.program[flag].is_temporary = true;
            self.new_static(flag);
            plan.has_result = Some(flag);
        }
        plan
    }

    /// Gives flags to the variables of a function that need them. Returns what may be unset where
    /// each block starts, found by going round until nothing changes.
    pub(super) fn flag_variables(&mut self, plan: &mut Plan, id: FunctionId) -> Vec<Variables> {
        let (program, function) = (&self.program, &self.program[id]);
        plan.numbers.clear();
        for instr in function.instructions() {
            if let InstrKind::Havoc { var, origin: Origin::Uninitialised } = instr.kind
                && plan.is_on
                && !program[var].is_temporary
            {
                let next = plan.numbers.len();
                plan.numbers.entry(var).or_insert(next);
            }
        }
        let mut starts = vec![Variables::with_capacity(plan.numbers.len()); function.blocks.len()];
        starts.iter_mut().take(1).for_each(|entry| entry.insert_range(..));
        let (mut suspects, mut has_changed) = (Vec::new(), !plan.numbers.is_empty());
        while std::mem::take(&mut has_changed) {
            for block in function.block_ids() {
                plan.enter_block(starts[block.index()].clone());
                plan.pass(program, &function[block], &mut suspects);
                for next in function[block].exit.kind.successors() {
                    has_changed |=
                        next <= block && !plan.variables.is_subset(&starts[next.index()]);
                    starts[next.index()].union_with(&plan.variables);
                }
            }
        }
        suspects.sort_unstable();
        suspects.dedup();
        let flag = |var: VarId| {
            let name = format!("{}_is_set", self.program[var].name);
            let flag = self.new_local(name.into(), TypeId::CHAR, self.program[var].span);
            self.program[flag].is_temporary = true;
            (var, flag)
        };
        plan.flags = suspects.into_iter().map(flag).collect();
        starts
    }

    pub(super) fn check_is_set(&mut self, plan: &mut Plan, each: &Use) {
        let Expr { kind, span, .. } = self.program[each.expr];
        if let Some(var) = plan.read(&self.program, each) {
            let (flag, name) = (plan.flags[&var], self.program[var].name.to_string());
            let is_set = self.is_raised(flag, span);
            let holds = self.unless_skipped(each, is_set);
            self.strict.faults.insert(holds, (Fault::Unset { name }, Some(var)));
            self.emit_strict(InstrKind::Check { kind: CheckKind::Uninitialised, holds }, span);
            if each.guards.is_empty() {
                self.set_flag(flag, true, span);
            }
        } else if let ExprKind::Load(pointer) = kind
            && plan.may_hold_unset(&self.program, pointer)
            && !self.strict.idle_loads.contains(&each.expr)
        {
            let is_set = self.expr(ExprKind::IsSet { pointer, is_text: false }, Scalar::Bool, span);
            let fault = match self.program[self.body.id].is_library {
                true => Fault::UnsetInBlock,
                false => Fault::Unset { name: self.program.show_target(pointer) },
            };
            let holds = self.unless_skipped(each, is_set);
            self.check_strictly(CheckKind::Uninitialised, holds, fault, span);
        }
    }

    /// Keeps the flags up to date after an instruction.
    pub(super) fn note_effect(&mut self, plan: &mut Plan, instr: &Instr) {
        for (var, is_set) in plan.write(&instr.kind) {
            if let Some(&flag) = plan.flags.get(&var) {
                self.set_flag(flag, is_set, instr.span);
            }
        }
        match (&instr.kind, plan.has_result) {
            (InstrKind::Havoc { origin: Origin::MissingReturn, .. }, _) => plan.lacks_result = true,
            (&InstrKind::Call { result: Some(_), callee, .. }, Some(flag)) => {
                let name = match callee {
                    Callee::Direct(id) if plan.may_lack_result.contains(&id) => {
                        self.program[id].name.to_string()
                    }
                    Callee::Direct(_) => return,
                    Callee::Pointer(pointer) => self.program.show(pointer),
                };
                let (holds, fault) = (self.is_raised(flag, instr.span), Fault::NoResult { name });
                self.check_strictly(CheckKind::Uninitialised, holds, fault, instr.span);
            }
            _ => {}
        }
    }

    pub(super) fn note_exit(&mut self, plan: &Plan, exit: &Exit) {
        let id = self.body.id;
        if let (ExitKind::Return(_), Some(flag)) = (exit.kind, plan.has_result)
            && (plan.may_lack_result.contains(&id) || self.program[id].address_taken)
        {
            self.set_flag(flag, !plan.lacks_result, exit.span);
        }
    }

    fn is_raised(&mut self, flag: VarId, span: Span) -> ExprId {
        let (value, zero) = (self.read(flag, span).expr, self.number(0, TypeId::CHAR, span).expr);
        self.expr(ExprKind::Compare(CompareOp::Ne, value, zero), Scalar::Bool, span)
    }

    fn set_flag(&mut self, flag: VarId, is_set: bool, span: Span) {
        let value = self.number(is_set.into(), TypeId::CHAR, span).expr;
        self.emit_strict(InstrKind::Assign { var: flag, value }, span);
    }
}
