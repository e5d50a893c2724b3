//! The state of an execution: the calls in progress, the guards, and the runs that have ended.
//!
//! This is all that a client sees of the executor. The order in which blocks run is not decided here.

use super::guards::{Guard, Guards};
use super::stack::{Activation, Frame, Path, Point};
use crate::{Draw, Gap, State, Symex, limits};
use stepcheck_c::ir::{BlockId, Function, FunctionId, Instr, InstrKind, Program};
use stepcheck_protocol::{Budget, Span, Stop};
use stepcheck_solver::{Term, Terms};

/// Where to write that some runs have ended, at a fault, a false assumption or the bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Endings {
    /// In one conjunction that all paths share. Guards stay short, so this makes the smallest
    /// formula for a whole program.
    Shared,
    /// In the guard of their own path, so that each guard says all about its path and nothing
    /// about any other.
    InGuards,
}

/// A loop, by its header, or a recursive function, by its entry.
pub type CutPoint = (FunctionId, BlockId);

/// Runs that were cut off because they go past the bound.
#[derive(Clone, Copy)]
pub struct Cut {
    pub point: CutPoint,
    pub span: Span,
    pub when: Term,
}

pub struct Executor<'a, N> {
    pub symex: &'a Symex,
    pub(super) program: &'a Program,
    pub(super) terms: &'a Terms,
    /// How often a loop's body may run, and a function call itself.
    pub(super) bound: u32,
    endings: Endings,
    pub guards: Guards,
    /// That the run has not ended, as far as its guard does not say.
    pub alive: Term,
    pub cuts: Vec<Cut>,
    /// When a run does something that is not modelled.
    pub gaps: Vec<(Span, Option<Gap>, Term)>,
    /// The calls in progress, and how many of them each function has.
    pub(super) stack: Vec<Activation<N>>,
    pub(super) active: Vec<u32>,
    pub(super) waiting: usize,
    steps: u64,
    /// The work that has been taken from the budget, or was done before.
    paid: u64,
    pub budget: Budget,
    pub(super) stop: Option<Stop>,
}

impl<'a, N: Clone> Executor<'a, N> {
    pub fn new(symex: &'a Symex, bound: u32, endings: Endings, budget: &Budget) -> Self {
        Self {
            symex,
            program: &symex.program,
            terms: &symex.terms,
            bound,
            endings,
            guards: Guards::default(),
            alive: Term::TRUE,
            cuts: Vec::new(),
            gaps: Vec::new(),
            stack: Vec::new(),
            active: vec![0; symex.program.functions.len()],
            waiting: 0,
            steps: 0,
            paid: limits::UNITS_PER_TERM * symex.terms.count() as u64,
            budget: budget.clone(),
            stop: None,
        }
    }

    pub(super) fn may_go_on(&mut self) -> bool {
        self.steps += 1;
        self.pay(limits::UNITS_PER_PAYMENT);
        self.stop.is_none()
    }

    /// Pays for the work done, if it comes to `least`, and notes if there is a reason to stop.
    pub(super) fn pay(&mut self, least: u64) {
        let unpaid = self.steps + limits::UNITS_PER_TERM * self.terms.count() as u64 - self.paid;
        if unpaid >= least && self.stop.is_none() {
            self.paid += unpaid;
            let too_big = self.is_too_big().then_some(Stop::Size);
            self.stop = self.budget.spend(unpaid as usize).err().or(too_big);
        }
    }

    fn is_too_big(&self) -> bool {
        self.terms.count() > limits::TERMS
            || self.symex.object_count() > limits::OBJECTS
            || self.steps > limits::STEPS
            || self.stack.len() > limits::CALL_DEPTH
            || self.waiting > limits::WAITING_PATHS
            || self.waiting as u64 * self.symex.state_size() > limits::WAITING_BYTES
    }

    pub(super) fn top(&mut self) -> &mut Activation<N> {
        self.stack.last_mut().expect("a call is in progress")
    }

    pub fn function_id(&self) -> FunctionId {
        self.stack.last().expect("a call is in progress").function
    }

    pub fn function(&self) -> &'a Function {
        &self.program[self.function_id()]
    }

    /// Where to report something that happens at `span`: in library code, at the user's call.
    pub fn user_span(&self, span: Span) -> Span {
        self.stack.last().filter(|_| self.function().is_library).map_or(span, |call| call.user_span)
    }

    /// The start of a block of the innermost call.
    pub fn point(&self, block: BlockId) -> Point {
        let frame = |call: &Activation<N>| {
            let (block, next) = call.calling.as_ref().map_or((block, 1), |calling| calling.next);
            Frame { function: call.function, block, index: next - 1 }
        };
        self.stack.iter().map(frame).collect()
    }

    /// That a run is on this path.
    pub fn is_on(&self, path: &Path<N>) -> Term {
        self.terms.and(self.alive, self.guards[path.guard].term)
    }

    /// The state of a path, with that as its guard.
    pub fn state_of(&self, path: Path<N>) -> State {
        State { guard: self.is_on(&path), ..path.state }
    }

    pub(super) fn is_empty(&self, path: &Path<N>) -> bool {
        self.endings == Endings::InGuards && self.guards[path.guard].term == Term::FALSE
    }

    /// Ends the runs of this path in which `holds` is false.
    pub fn assume(&mut self, path: &mut Path<N>, holds: Term) {
        let (terms, guard) = (self.terms, self.guards[path.guard].term);
        match self.endings {
            _ if holds == Term::TRUE => {}
            Endings::InGuards => path.guard = self.guards.narrow(terms, path.guard, holds),
            Endings::Shared => {
                self.alive = terms.and(self.alive, terms.not(terms.and(guard, terms.not(holds))))
            }
        }
    }

    /// Takes over what an operation at `span` has left in the state: its gap, and what it assumed.
    pub fn settle(&mut self, path: &mut Path<N>, span: Span) {
        let inexact = std::mem::replace(&mut path.state.inexact, Term::FALSE);
        if inexact != Term::FALSE {
            let when = self.terms.and(self.is_on(path), inexact);
            self.gaps.push((self.user_span(span), self.symex.last_gap(), when));
            // A bug may yet be found after a gap, but no proof gets past one.
            if self.endings == Endings::InGuards {
                self.assume(path, self.terms.not(inexact));
            }
        }
        let assumed = std::mem::replace(&mut path.state.guard, Term::TRUE);
        self.assume(path, assumed);
    }

    /// Lets the guards of the other paths forget one whose runs have all ended.
    pub(super) fn release(&mut self, path: &Path<N>) {
        if self.endings == Endings::Shared {
            self.guards.release(path.guard, Guard::ROOT);
        }
    }

    /// That no read fails among the `draws` of an instruction, unless the user's code looks at
    /// the result.
    pub fn ignored_reads_succeed(&self, instr: &Instr, draws: &[Draw]) -> Term {
        let library =
            self.stack.iter().rev().take_while(|call| self.program[call.function].is_library);
        let is_ignored = match library.last() {
            Some(user_call) => user_call.result.is_none(),
            None => matches!(instr.kind, InstrKind::Scan { result: None, .. }),
        };
        let failures = draws.iter().filter(|_| is_ignored).filter_map(|draw| match draw {
            Draw::Read(read) => Some(self.terms.or(read.refused, read.ended)),
            _ => None,
        });
        self.terms.not(self.terms.any(failures))
    }
}
