//! Symbolic execution of all paths at once: unwinding, inlining and renaming in one pass.
//!
//! Blocks run in order. Paths wait at a block until all that lead to it have arrived, and are then
//! joined; paths that go round a loop wait until the rest of its body has run. Each path has a
//! *guard*, the condition on which a run takes it.
//!
//! A [`Client`] says what an instruction does, and may take a path aside at a loop or a call.
//! Bounded model checking takes none. A transition system takes them all, so that each execution
//! leads from one loop head to the next.

mod calls;
mod client;
mod guards;
mod join;
mod loops;
mod stack;

pub use client::{Call, Client, Event};
pub use guards::{Guard, Guards};
pub use stack::{Frame, Path, Point};

use crate::{Gap, State, Symex, limits};
use stack::Activation;
use stepcheck_c::ir::{BlockId, Exit, ExitKind, Function, FunctionId, InstrKind, Program};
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
    program: &'a Program,
    terms: &'a Terms,
    /// How often a loop's body may run, and a function call itself.
    bound: u32,
    endings: Endings,
    pub guards: Guards,
    /// That the run has not ended, as far as its guard does not say.
    pub alive: Term,
    pub cuts: Vec<Cut>,
    /// When a run does something that is not modelled.
    pub gaps: Vec<(Span, Option<Gap>, Term)>,
    /// The calls in progress, and how many of them each function has.
    stack: Vec<Activation<N>>,
    active: Vec<u32>,
    waiting: usize,
    steps: u64,
    /// The work that has been taken from the budget, or was done before.
    paid: u64,
    pub budget: Budget,
    stop: Option<Stop>,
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

    /// Runs from `point`, the start of a block, until no path is left.
    pub fn run(
        &mut self,
        client: &mut dyn Client<N>,
        point: &[Frame],
        state: State,
        notes: N,
    ) -> Result<(), Stop> {
        self.restore(point);
        let mut path = Path { state, guard: Guard::ROOT, notes };
        self.settle(&mut path, Span::default());
        self.run_block(client, point[point.len() - 1].block, 0, path);
        while !self.stack.is_empty() && self.alive != Term::FALSE && self.may_go_on() {
            match self.resume(client).or_else(|| self.next_block(client)) {
                Some((block, index, path)) => self.run_block(client, block, index, path),
                None => self.finish_call(),
            }
        }
        self.pay(0);
        self.stop.map_or(Ok(()), Err)
    }

    fn may_go_on(&mut self) -> bool {
        self.steps += 1;
        self.pay(limits::UNITS_PER_PAYMENT);
        self.stop.is_none()
    }

    /// Pays for the work done, if it comes to `least`, and notes if there is a reason to stop.
    fn pay(&mut self, least: u64) {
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

    fn top(&mut self) -> &mut Activation<N> {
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

    fn run_block(
        &mut self,
        client: &mut dyn Client<N>,
        id: BlockId,
        first: usize,
        mut path: Path<N>,
    ) {
        let block = &self.function()[id];
        for (index, instr) in block.instrs.iter().enumerate().skip(first) {
            if !self.may_go_on() || self.is_empty(&path) {
                return;
            }
            if let InstrKind::Call { .. } = instr.kind {
                return self.call(client, path, instr, (id, index + 1));
            }
            let requirement = client.execute(self, &mut path, instr);
            self.settle(&mut path, instr.span);
            if let Some(requirement) = requirement {
                client.require(self, &mut path, requirement, instr);
                if requirement.holds == Term::FALSE {
                    return self.release(&path);
                }
            }
        }
        let exit = &block.exit;
        match exit.kind {
            _ if self.is_empty(&path) => {}
            ExitKind::Jump(target) => self.jump(id, target, path),
            ExitKind::Branch { condition, then, otherwise } => {
                let test = self.symex.condition(&mut path.state, condition);
                self.settle(&mut path, exit.span);
                let test = client.branch(self, &path, exit, test);
                if self.terms.is_const(test) {
                    return self.jump(id, if test == Term::TRUE { then } else { otherwise }, path);
                }
                self.top().forked = true;
                let taken =
                    Path { guard: self.guards.child(self.terms, path.guard, test), ..path.clone() };
                path.guard = self.guards.child(self.terms, path.guard, self.terms.not(test));
                self.jump(id, then, taken);
                self.jump(id, otherwise, path);
            }
            ExitKind::Return(value) => self.leave(client, path, value, exit),
            ExitKind::Halt(_) => self.end(client, path, exit.span, Some(exit)),
        }
    }

    /// That a run is on this path.
    pub fn is_on(&self, path: &Path<N>) -> Term {
        self.terms.and(self.alive, self.guards[path.guard].term)
    }

    /// The state of a path, with that as its guard.
    pub fn state_of(&self, path: Path<N>) -> State {
        State { guard: self.is_on(&path), ..path.state }
    }

    fn is_empty(&self, path: &Path<N>) -> bool {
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
    fn release(&mut self, path: &Path<N>) {
        if self.endings == Endings::Shared {
            self.guards.release(path.guard, Guard::ROOT);
        }
    }

    fn end(
        &mut self,
        client: &mut dyn Client<N>,
        mut path: Path<N>,
        span: Span,
        exit: Option<&Exit>,
    ) {
        client.notice(self, &mut path, Event::Ended(self.user_span(span), exit));
        self.assume(&mut path, Term::FALSE);
        self.release(&path);
    }

    fn cut(&mut self, client: &mut dyn Client<N>, path: Path<N>, point: CutPoint, span: Span) {
        self.cuts.push(Cut { point, span: self.user_span(span), when: self.is_on(&path) });
        self.end(client, path, span, None);
    }
}
