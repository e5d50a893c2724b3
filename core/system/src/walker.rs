//! A program ready for symbolic execution, and what it means to step over a call.

use crate::CallGraph;
use crate::growth::Growth;
use std::rc::Rc;
use stepcheck_c::ir::{Instr, InstrKind, Program, Scalar, VarId};
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_protocol::loops::Assumptions;
use stepcheck_protocol::{IntModel, c::Checks};
use stepcheck_solver::{Sort, Term, Terms};
use stepcheck_symex::executor::{Executor, Frame, Path, Point};
use stepcheck_symex::{ObjectId, Pointer, Requirement, Settings, State, Symex, Trail, Value};

pub struct Walker {
    pub symex: Symex,
    pub calls: CallGraph,
    pub assumptions: Assumptions,
    /// Whether the question is if a check can fail, rather than if a run ends.
    pub(crate) is_for_safety: bool,
    /// The program on which witnesses are replayed, of which this one may be a slice.
    pub(crate) original: Rc<Program>,
    /// The variables of an abstraction that number an object.
    pub(crate) labels: Vec<VarId>,
    pub(crate) growth: Growth,
}

impl Walker {
    pub fn new(program: Rc<Program>, ints: IntModel, assumptions: Assumptions) -> Self {
        let settings = Settings {
            ints,
            checks: Checks::TERMINATION,
            count_input: true,
            ..Settings::default()
        };
        let symex = Symex::new(program, Rc::new(Terms::new()), settings);
        Self { is_for_safety: false, ..Self::for_safety(symex, assumptions) }
    }

    pub fn for_safety(symex: Symex, assumptions: Assumptions) -> Self {
        Self {
            calls: CallGraph::new(&symex.program),
            original: symex.program.clone(),
            symex,
            assumptions,
            is_for_safety: true,
            labels: Vec::new(),
            growth: Growth::default(),
        }
    }

    pub fn start(&self) -> (Point, State) {
        (vec![Frame::entry(self.symex.program.entry)], self.symex.initial())
    }

    /// What the user has assumed of the choices made between two trails.
    pub fn assumed(&self, since: Trail, until: Trail) -> Term {
        if since == until || self.assumptions == Assumptions::default() {
            return Term::TRUE;
        }
        let (symex, draws) = (&self.symex, self.symex.draws(since, until));
        let mut conditions = Vec::new();
        if self.assumptions.reads_succeed {
            conditions.push(symex.reads_succeed(&draws));
        }
        if self.assumptions.moderate_values {
            conditions.extend(symex.smallness(&draws, ORDINARY_INPUT));
        }
        symex.terms.all(conditions)
    }

    /// Executes any instruction but a call, for the runs that the user's assumptions leave.
    pub(crate) fn execute(
        &self,
        executor: &mut Executor<()>,
        path: &mut Path<()>,
        instr: &Instr,
    ) -> Option<Requirement> {
        let (symex, trail, state) = (&self.symex, path.state.trail, &mut path.state);
        if let InstrKind::Assign { value, .. } | InstrKind::Store { value, .. } = instr.kind
            && symex.sort(symex.program[value].ty) == Sort::Int
            && let Value::Term(term) = symex.evaluate(state, value)
            && self.growth.is_excessive(&symex.terms, term)
        {
            state.inexact = Term::TRUE;
        }
        let requirement = symex.execute(state, instr);
        if !self.is_for_safety {
            symex.assume(state, self.assumed(trail, state.trail));
            return requirement;
        }

        // Bugs takes fewer runs to be exceptional.
        let mut draws = symex.draws(trail, state.trail);
        if self.assumptions.reads_succeed {
            symex.assume(state, executor.ignored_reads_succeed(instr, &draws));
        }
        draws.retain(|draw| self.assumptions.moderate_values && draw.has_size());
        symex.assume(state, symex.terms.all(symex.smallness(&draws, ORDINARY_INPUT)));
        requirement
    }

    /// Gives the result of a call that was not followed some value of its type.
    pub fn assign_placeholder(&self, state: &mut State, result: Option<VarId>) {
        let (symex, program, terms) = (&self.symex, &self.symex.program, &self.symex.terms);
        if let Some((result, ty)) = result.and_then(|result| Some((result, program[result].plain?)))
        {
            let zero = terms.number(symex.sort(ty), 0);
            let placeholder = if ty == Scalar::Pointer {
                Pointer::to(ObjectId::NONE, zero).into()
            } else {
                Value::Term(zero)
            };
            symex.assign(state, result, placeholder);
        }
    }
}
