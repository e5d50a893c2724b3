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
mod execution;
mod guards;
mod join;
mod loops;
mod stack;

pub use client::{Call, Client, Event};
pub use execution::{Cut, CutPoint, Endings, Executor};
pub use guards::{Guard, Guards};
pub use stack::{Frame, Path, Point};

use crate::State;
use stepcheck_c::ir::{BlockId, Exit, ExitKind, InstrKind};
use stepcheck_protocol::{Span, Stop};
use stepcheck_solver::Term;

impl<N: Clone> Executor<'_, N> {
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
                if requirement.holds == Term::FALSE && requirement.ends_run() {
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
