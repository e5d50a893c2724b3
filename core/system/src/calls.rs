//! Who calls whom: which functions are recursive, and what a call may change.

use crate::components;
use stepcheck_c::ir::{
    BlockId, Callee, Expr, ExprId, Function, FunctionId, InstrKind, Program, VarId,
};

#[derive(Clone)]
pub struct CallGraph {
    address_taken: Vec<FunctionId>,
    /// With an entry for every call.
    callees: Vec<Vec<FunctionId>>,
    recursive: Vec<bool>,
    summarised: Vec<bool>,
}

/// What a call may change, besides its own variables.
#[derive(Default)]
pub struct Effects {
    pub statics: Vec<VarId>,
    pub memory: bool,
    pub input: bool,
}

/// Shows `visit` every expression of a function.
pub fn walk_function(program: &Program, function: &Function, visit: &mut dyn FnMut(ExprId, &Expr)) {
    let exits = function.blocks.iter().filter_map(|block| block.exit.kind.operand());
    for root in function.instructions().flat_map(|instr| instr.kind.operands()).chain(exits) {
        let mut pending = vec![root];
        while let Some(expr) = pending.pop() {
            visit(expr, &program[expr]);
            pending.extend(program[expr].kind.operands());
        }
    }
}

impl CallGraph {
    pub fn new(program: &Program) -> Self {
        let address_taken =
            program.function_ids().filter(|&id| program[id].address_taken).collect();
        let (callees, recursive, summarised) = Default::default();
        let mut graph = Self { address_taken, callees, recursive, summarised };
        for function in &program.functions {
            let called =
                function.instructions().flat_map(|instr| graph.targets(program, &instr.kind));
            graph.callees.push(called.collect());
        }
        let calls = || graph.callees.iter().enumerate();
        let edges = calls().flat_map(|(from, all)| all.iter().map(move |to| (from, to.index())));
        let component = components(graph.callees.len(), edges);
        graph.recursive = calls()
            .map(|(from, all)| all.iter().any(|to| component[to.index()] == component[from]))
            .collect();
        graph.summarised.clone_from(&graph.recursive);
        graph
    }

    /// Summarises each function that can repeat and is called from several places, so that its
    /// loops are proved once rather than once for each chain of calls. Says whether there is any.
    pub fn summarise_shared(&mut self, program: &Program) -> bool {
        let mut callers = vec![0; self.callees.len()];
        for caller in self.reachable(program.entry) {
            self.callees[caller.index()].iter().for_each(|callee| callers[callee.index()] += 1);
        }
        for id in program.function_ids().filter(|id| callers[id.index()] > 1) {
            self.summarised[id.index()] = self.can_repeat(program, id);
        }
        self.summarised != self.recursive
    }

    /// The functions that an instruction may call.
    pub fn targets(&self, program: &Program, kind: &InstrKind) -> Vec<FunctionId> {
        match kind {
            InstrKind::Call { callee: Callee::Direct(id), .. } => vec![*id],
            InstrKind::Call { args, .. } => {
                let fits = |&id: &FunctionId| program[id].params.len() == args.len();
                self.address_taken.iter().copied().filter(fits).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.recursive[function.index()]
    }

    /// Whether calls of it are stepped over, and its body is looked at apart. So it is with every
    /// recursive function.
    pub fn is_summarised(&self, function: FunctionId) -> bool {
        self.summarised[function.index()]
    }

    /// Whether a call may meet a loop or a recursion.
    pub fn can_repeat(&self, program: &Program, root: FunctionId) -> bool {
        let repeats = |id| self.is_recursive(id) || !program[id].loops.is_empty();
        self.reachable(root).into_iter().any(repeats)
    }

    /// Whether the start of a block is a loop head or the entry of a recursive function. Every
    /// endless run passes such places endlessly often.
    pub fn is_cut(&self, program: &Program, function: FunctionId, block: BlockId) -> bool {
        block == Function::ENTRY && self.is_recursive(function)
            || program[function].loops.iter().any(|each| each.header == block)
    }

    /// `root`, and every function that a call of it may run.
    pub fn reachable(&self, root: FunctionId) -> Vec<FunctionId> {
        let (mut seen, mut found, mut pending) =
            (vec![false; self.callees.len()], Vec::new(), vec![root]);
        while let Some(function) = pending.pop() {
            if !std::mem::replace(&mut seen[function.index()], true) {
                found.push(function);
                pending.extend(&self.callees[function.index()]);
            }
        }
        found
    }

    /// Every instruction that a call of `root` may run.
    pub fn run_by<'p>(
        &self,
        program: &'p Program,
        root: FunctionId,
    ) -> impl Iterator<Item = &'p InstrKind> + use<'p> {
        let functions = self.reachable(root).into_iter();
        functions.flat_map(|function| program[function].instructions()).map(|instr| &instr.kind)
    }

    pub(crate) fn effects(&self, program: &Program, root: FunctionId) -> Effects {
        let mut effects = Effects::default();
        for kind in self.run_by(program, root) {
            for var in kind.written() {
                if program[var].owner.is_none() && !effects.statics.contains(&var) {
                    effects.statics.push(var);
                }
            }
            effects.memory |= kind.effects().writes_memory;
            effects.input |= kind.effects().changes_streams;
        }
        effects
    }
}
