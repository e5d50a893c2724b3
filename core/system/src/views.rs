//! The ways of looking at one program, from the coarsest to the exact one.

use crate::abstraction::{Abstraction, Bounds, Original};
use crate::calls::walk_function;
use crate::pointers::Pointers;
use crate::shape::Shape;
use crate::slice::slice;
use crate::{CallGraph, Visits, Walker, only_run};
use std::cell::OnceCell;
use std::rc::Rc;
use stepcheck_c::ir::{CheckKind, ExprKind, InstrKind, Program, Scalar};
use stepcheck_protocol::loops::Assumptions;
use stepcheck_protocol::{Budget, IntModel, Stop};

/// Each has every run of the program, so a loop that ends in any of them ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The abstraction, with each function that is called from several places looked at once.
    Loose,
    /// The same, but a run ends when it goes out of bounds.
    Bounded,
    /// The same, but with each call followed.
    Inlined,
    /// The slice, which has no other runs.
    Exact,
}

pub struct Views {
    program: Rc<Program>,
    slice: Rc<Program>,
    /// Of the slice.
    calls: CallGraph,
    pointers: Pointers,
    shape: OnceCell<Option<Shape>>,
    /// Whether the slice has anything that an abstraction leaves out.
    has_detail: bool,
    has_shared_loops: bool,
    /// Whether it computes with a type that the two integer models differ on.
    pub depends_on_model: bool,
}

/// Whether a run ends is judged as if the stack had room for anything.
fn with_unbounded_stack(program: &Program) -> Program {
    let mut program = program.clone();
    let blocks = program.functions.iter_mut().flat_map(|function| &mut function.blocks);
    for instr in blocks.flat_map(|block| &mut block.instrs) {
        if let InstrKind::Check { kind: CheckKind::Limits, .. } = instr.kind {
            instr.kind = InstrKind::Skip;
        }
    }
    program
}

impl Views {
    pub fn new(program: Rc<Program>) -> Self {
        let calls = CallGraph::new(&program);
        let pointers = Pointers::new(&program, &calls);
        let slice = slice(&program, &calls, Some(&pointers));
        let (calls, mut has_detail, mut depends_on_model) = (CallGraph::new(&slice), false, false);
        for function in calls.reachable(slice.entry).into_iter().map(|id| &slice[id]) {
            has_detail |=
                function.instructions().any(|instr| matches!(instr.kind, InstrKind::Host { .. }));
            walk_function(&slice, function, &mut |_, expr| {
                let is_constant = matches!(expr.kind, ExprKind::Int(_) | ExprKind::Float(_));
                has_detail |= !is_constant && !matches!(expr.ty, Scalar::Int(_) | Scalar::Bool);
                depends_on_model |= !is_constant
                    && (expr.ty == Scalar::Pointer || expr.ty.int().is_some_and(|int| int.ideal));
            });
        }
        let has_shared_loops = calls.clone().summarise_shared(&slice);
        let (slice, shape) = (Rc::new(slice), OnceCell::new());
        Self {
            program: Rc::new(with_unbounded_stack(&program)),
            slice,
            calls,
            pointers,
            shape,
            has_detail,
            has_shared_loops,
            depends_on_model,
        }
    }

    /// The coarsest view that is the same as `view`; `None` if it adds nothing to the exact one.
    pub fn distinct(&self, view: View) -> Option<View> {
        match view {
            View::Loose => (self.has_detail || self.has_shared_loops).then_some(view),
            View::Inlined if !self.has_shared_loops => self.distinct(View::Bounded),
            View::Bounded | View::Inlined => self.has_detail.then_some(view),
            View::Exact => Some(view),
        }
    }

    /// Follows the program's run to its end, if it has only one.
    pub fn only_run(&self, ints: IntModel, budget: &Budget) -> Result<Option<Visits>, Stop> {
        only_run::follow(
            &Walker::new(self.slice.clone(), ints, Assumptions::default()),
            &self.pointers,
            budget,
        )
    }

    pub fn walker(&self, view: View, ints: IntModel, assumptions: Assumptions) -> Option<Walker> {
        if view == View::Exact {
            let walker = Walker::new(self.slice.clone(), ints, assumptions);
            return Some(Walker { original: self.program.clone(), ..walker });
        }
        let Self { slice: program, calls, pointers, .. } = self;
        let shape = self.shape.get_or_init(|| Shape::new(program, calls, pointers)).as_ref();
        let bounds = if view == View::Loose { Bounds::Ignored } else { Bounds::Checked };
        let Abstraction { program, labels } = Abstraction::new(
            Original { program, calls, pointers, shape },
            ints,
            assumptions,
            bounds,
        )?;
        let mut walker = Walker::new(Rc::new(program), IntModel::Ideal, Assumptions::default());
        if view != View::Inlined {
            walker.calls.summarise_shared(&walker.symex.program);
        }
        Some(Walker { labels, ..walker })
    }
}
