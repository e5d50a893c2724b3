//! Unwinding, inlining and renaming in one pass, by symbolic execution of all paths at once.
//!
//! Blocks run in order. Paths wait at a block until all that lead to it have arrived, and are then
//! joined; paths that go round a loop wait until the rest of its body has run. Each path has a
//! guard. What ends a run, be it a fault, a false assumption or the bound, goes into one
//! conjunction, `alive`, which everything later is conditional on.

mod calls;
mod guards;
mod loops;
mod recursion;
mod step;

pub use guards::{Guard, Guards};

use crate::limits;
use crate::properties::{Properties, PropertyId};
use crate::prove::Inductor;
use crate::stages::{Recorder, Versions};
use calls::Activation;
use std::collections::BTreeSet;
use stepcheck_c::ir::{BlockId, ExitKind, Function, Program, Scalar, Site};
use stepcheck_protocol::bugs::{Doubt, Request};
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_protocol::{Budget, Span, Stop, c::Check};
use stepcheck_solver::{Term, Terms};
use stepcheck_symex::{Draw, Pointer, State, Symex, Trail, Value};

/// The questions that an unrolling leaves for the solver.
pub struct Unrolled {
    pub bound: u32,
    /// For each property, the times that it is checked and may fail.
    pub failures: Vec<Vec<Failure>>,
    /// For each property, that some run gets to it.
    pub reached: Vec<Term>,
    /// That a run goes past the bound, for each place where one may.
    pub cuts: Vec<(Span, Term)>,
    /// That a run does something that is not modelled.
    pub gaps: Vec<(Span, Doubt, Term)>,
    pub assumptions: Vec<Assumption>,
    /// The first of the user's writes to memory, in order, for a trace to name.
    pub stores: Vec<Store>,
    /// That no read fails whose result the program ignores.
    pub reads_succeed: Term,
    /// The checks that are off, though a run may end at one.
    pub unchecked: BTreeSet<Check>,
}

#[derive(Clone, Copy)]
pub struct Failure {
    pub happens: Term,
    /// As `happens`, but whether or not an earlier check has ended the run.
    pub happens_alone: Term,
    pub trail: Trail,
}

pub struct Store {
    pub guard: Term,
    pub pointer: Pointer,
    pub value: Value,
    pub ty: Scalar,
}

/// One of the user's assumptions: that some run gets to it, and that some run gets past.
pub struct Assumption {
    pub span: Span,
    pub reached: Term,
    pub passed: Term,
}

impl Unrolled {
    /// Every choice that a run may make before it fails the property.
    pub fn draws(&self, symex: &Symex, property: PropertyId) -> Vec<Draw> {
        let last = self.failures[property.index()].iter().map(|failure| failure.trail).max();
        symex.draws(Trail::START, last.unwrap_or(Trail::START))
    }

    /// That the property fails with no failed read and no extreme input.
    pub fn fails_ordinarily(&self, symex: &Symex, property: PropertyId) -> Term {
        let (terms, mut draws) = (&*symex.terms, self.draws(symex, property));
        draws.retain(Draw::has_size);
        terms.all(
            symex
                .smallness(&draws, ORDINARY_INPUT)
                .into_iter()
                .chain([self.reads_succeed, self.fails(terms, property)]),
        )
    }

    pub fn fails(&self, terms: &Terms, property: PropertyId) -> Term {
        terms.any(self.failures[property.index()].iter().map(|failure| failure.happens))
    }
}

#[derive(Clone)]
pub struct Path {
    pub state: State,
    pub guard: Guard,
    pub versions: Versions,
}

pub struct Unroller<'a> {
    symex: &'a Symex,
    program: &'a Program,
    terms: &'a Terms,
    request: &'a Request,
    properties: &'a Properties,
    bound: u32,
    guards: Guards,
    /// That the run has not ended.
    alive: Term,
    /// As `alive`, leaving out the checks. Only kept for a recorder.
    assumed: Term,
    /// The calls in progress, and how many of them each function has.
    stack: Vec<Activation>,
    active: Vec<u32>,
    waiting: usize,
    /// The places in the user's code that have allocated, by the number of the block.
    allocations: rustc_hash::FxHashMap<stepcheck_symex::ObjectId, Span>,
    assumption_sites: rustc_hash::FxHashMap<Site, usize>,
    steps: u64,
    /// How many steps have been taken from the budget.
    paid: u64,
    budget: Budget,
    stop: Option<Stop>,
    unrolled: Unrolled,
    pub recorder: Option<&'a mut Recorder>,
    pub inductor: Option<&'a mut Inductor>,
}

impl<'a> Unroller<'a> {
    pub fn new(
        symex: &'a Symex,
        request: &'a Request,
        properties: &'a Properties,
        bound: u32,
    ) -> Self {
        let count = properties.places.len();
        Self {
            symex,
            program: &symex.program,
            terms: &symex.terms,
            request,
            properties,
            bound,
            guards: Guards::default(),
            alive: Term::TRUE,
            assumed: Term::TRUE,
            stack: Vec::new(),
            active: vec![0; symex.program.functions.len()],
            waiting: 0,
            allocations: Default::default(),
            assumption_sites: Default::default(),
            steps: 0,
            paid: 0,
            budget: Budget::unlimited(),
            stop: None,
            unrolled: Unrolled {
                bound,
                failures: vec![Vec::new(); count],
                reached: vec![Term::FALSE; count],
                cuts: Vec::new(),
                gaps: Vec::new(),
                assumptions: Vec::new(),
                stores: Vec::new(),
                reads_succeed: Term::TRUE,
                unchecked: BTreeSet::new(),
            },
            recorder: None,
            inductor: None,
        }
    }

    pub fn run(mut self, budget: &Budget) -> Result<Unrolled, Stop> {
        self.budget = budget.clone();
        self.start();
        while !self.stack.is_empty() && self.alive != Term::FALSE && self.may_go_on() {
            if let Some((block, index, path)) = self.resume().or_else(|| self.next_block()) {
                self.run_block(block, index, path);
            } else {
                self.finish_call();
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.close();
        }

        self.stop.map_or(Ok(self.unrolled), Err)
    }

    /// Counts a step, and notes why the unrolling has to stop if it does.
    fn may_go_on(&mut self) -> bool {
        self.steps += 1;
        let unpaid = self.steps + limits::STEPS_PER_TERM * self.terms.count() as u64 - self.paid;
        if unpaid >= 2 * limits::STEPS_PER_WORK_UNIT && self.stop.is_none() {
            self.paid += unpaid;
            self.stop = self
                .budget
                .spend_conflicts(unpaid / limits::STEPS_PER_WORK_UNIT)
                .err()
                .or(self.is_too_big().then_some(Stop::Size));
        }
        self.stop.is_none()
    }

    fn is_too_big(&self) -> bool {
        self.terms.count() > limits::TERMS
            || self.symex.object_count() > limits::OBJECTS
            || self.steps > limits::STEPS
            || self.stack.len() > limits::CALL_DEPTH
            || self.waiting > limits::WAITING_PATHS
            || self.waiting as u64 * self.symex.state_size() > limits::WAITING_BYTES
    }

    fn top(&mut self) -> &mut Activation {
        self.stack.last_mut().expect("a call is in progress")
    }

    fn function(&self) -> &'a Function {
        &self.program[self.stack.last().expect("a call is in progress").function]
    }

    /// Where to report something that happens at `span`: in library code, at the user's call.
    fn user_span(&self, span: Span) -> Span {
        self.stack.last().filter(|_| self.function().is_library).map_or(span, |call| call.user_span)
    }

    /// The next block that paths wait at, and those paths as one.
    fn next_block(&mut self) -> Option<(BlockId, usize, Path)> {
        loop {
            self.go_round();
            let (block, paths) = self.top().ahead.pop_first()?;
            self.waiting -= paths.len();
            if let Some(path) =
                self.join(paths, Some(block)).and_then(|path| self.arrive(block, path))
            {
                return Some((block, 0, path));
            }
        }
    }

    fn run_block(&mut self, id: BlockId, first: usize, mut path: Path) {
        let block = &self.function()[id];
        for (index, instr) in block.instrs.iter().enumerate().skip(first) {
            match self.step(path, instr, (id, index + 1)) {
                Some(next) => path = next,
                None => return,
            }
        }
        let exit = &block.exit;
        match exit.kind {
            ExitKind::Jump(target) => self.jump(id, target, path),
            ExitKind::Branch { condition, then, otherwise } => {
                let mut test = self.symex.condition(&mut path.state, condition);
                self.note_gap(&mut path, exit.span);
                if let Some(recorder) = &mut self.recorder {
                    test = recorder.branch(self.symex, &path, exit, test);
                }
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
            ExitKind::Return(value) => self.leave(path, value, exit),
            ExitKind::Halt(_) => self.end(path, exit.span, step::Ending::Halt(exit)),
        }
    }

    /// Joins paths two at a time, those that parted last first.
    fn join(&mut self, mut paths: Vec<Path>, block: Option<BlockId>) -> Option<Path> {
        if paths.len() <= 1 {
            return paths.pop().map(|path| Path { guard: self.guards.shorten(path.guard), ..path });
        }
        let parting = |guards: &Guards, first: &Path, second: &Path| {
            guards.depth(guards.common(first.guard, second.guard))
        };
        let mut stack: Vec<Path> = Vec::new();
        for next in paths.into_iter().map(Some).chain([None]) {
            while let [.., below, top] = &stack[..]
                && next.as_ref().is_none_or(|next| {
                    parting(&self.guards, below, top) > parting(&self.guards, top, next)
                })
            {
                let (top, below) = (stack.pop()?, stack.pop().filter(|_| self.may_go_on())?);
                stack.push(self.join_two(below, top, block));
            }
            stack.extend(next);
        }
        stack.pop()
    }

    fn join_two(&mut self, mut first: Path, mut second: Path, block: Option<BlockId>) -> Path {
        let (guard, mut condition) = self.guards.join(self.terms, first.guard, second.guard);
        if self
            .recorder
            .as_ref()
            .is_some_and(|recorder| recorder.unwound.is_negated_test(condition))
        {
            (first, second, condition) = (second, first, self.terms.not(condition));
        }
        let state = self.symex.join_if(condition, first.state, &second.state, block);
        let mut path = Path { state, guard, versions: first.versions };
        if let Some(recorder) = &mut self.recorder {
            recorder.merge(self.symex, &mut path, &second.versions, condition);
        }
        path
    }
}
