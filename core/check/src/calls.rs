//! Which functions are recursive, and what a call may change.

use crate::components;
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{BlockId, Callee, Function, FunctionId, InstrKind, Program, VarId};

pub struct CallGraph {
    callees: Vec<Vec<FunctionId>>,
    recursive: Vec<bool>,
}

/// What a call may change, besides its own variables.
#[derive(Default)]
pub struct Effects {
    pub statics: FxHashSet<VarId>,
    pub memory: bool,
    pub input: bool,
}

fn instructions(function: &Function) -> impl Iterator<Item = &InstrKind> {
    function.blocks.iter().flat_map(|block| &block.instrs).map(|instr| &instr.kind)
}

impl CallGraph {
    pub fn new(program: &Program) -> Self {
        let taken: Vec<_> =
            program.function_ids().filter(|&id| program[id].address_taken).collect();
        let targets = |kind: &InstrKind| match kind {
            InstrKind::Call { callee: Callee::Direct(id), .. } => vec![*id],
            InstrKind::Call { .. } => taken.clone(),
            _ => Vec::new(),
        };
        let callees: Vec<Vec<_>> = program
            .functions
            .iter()
            .map(|function| instructions(function).flat_map(targets).collect())
            .collect();
        let edges = callees
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |to| (from, to.index())));
        let component = components(callees.len(), edges);
        let calls_back = |(from, all): (usize, &Vec<FunctionId>)| {
            all.iter().any(|to| component[to.index()] == component[from])
        };
        Self { recursive: callees.iter().enumerate().map(calls_back).collect(), callees }
    }

    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.recursive[function.index()]
    }

    /// Whether the start of a block is a loop head or the entry of a recursive function. Every
    /// endless run passes such places endlessly often.
    pub fn is_cut(&self, program: &Program, function: FunctionId, block: BlockId) -> bool {
        block == Function::ENTRY && self.is_recursive(function)
            || program[function].loops.iter().any(|each| each.header == block)
    }

    /// `root`, and every function that a call of it may run.
    pub fn reachable(&self, root: FunctionId) -> FxHashSet<FunctionId> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![root]);
        while let Some(function) = pending.pop() {
            if seen.insert(function) {
                pending.extend(&self.callees[function.index()]);
            }
        }
        seen
    }

    pub(crate) fn effects(&self, program: &Program, root: FunctionId) -> Effects {
        use InstrKind::*;
        let mut effects = Effects::default();
        for kind in
            self.reachable(root).into_iter().flat_map(|function| instructions(&program[function]))
        {
            effects
                .statics
                .extend(kind.written().into_iter().filter(|&var| program[var].owner.is_none()));
            effects.memory |=
                matches!(kind, Store { .. } | Copy { .. } | Fill { .. } | Free(_) | Scan { .. });
            effects.input |= matches!(kind, Scan { .. } | ReadChar { .. });
        }
        effects
    }
}
