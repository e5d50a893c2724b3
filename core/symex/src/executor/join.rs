//! Joining the paths that wait at one place.

use super::{Client, Event, Executor, Guards, Path};
use stepcheck_c::ir::BlockId;

impl<N: Clone> Executor<'_, N> {
    /// Joins paths two at a time, those that parted last first.
    pub(super) fn join(
        &mut self,
        client: &mut dyn Client<N>,
        mut paths: Vec<Path<N>>,
        block: Option<BlockId>,
    ) -> Option<Path<N>> {
        if paths.len() <= 1 {
            return paths.pop().map(|path| Path { guard: self.guards.shorten(path.guard), ..path });
        }
        let parting = |guards: &Guards, first: &Path<N>, second: &Path<N>| {
            guards.depth(guards.common(first.guard, second.guard))
        };
        let mut stack: Vec<Path<N>> = Vec::new();
        for next in paths.into_iter().map(Some).chain([None]) {
            while let [.., below, top] = &stack[..]
                && next.as_ref().is_none_or(|next| {
                    parting(&self.guards, below, top) > parting(&self.guards, top, next)
                })
            {
                let (top, below) = (stack.pop()?, stack.pop().filter(|_| self.may_go_on())?);
                stack.push(self.join_two(client, below, top, block));
            }
            stack.extend(next);
        }
        stack.pop()
    }

    fn join_two(
        &mut self,
        client: &mut dyn Client<N>,
        mut first: Path<N>,
        mut second: Path<N>,
        block: Option<BlockId>,
    ) -> Path<N> {
        let (guard, mut condition) = self.guards.join(self.terms, first.guard, second.guard);
        if client.prefers_negation(condition) {
            (first, second, condition) = (second, first, self.terms.not(condition));
        }
        let state = self.symex.join_if(condition, first.state, &second.state, block);
        let mut path = Path { state, guard, notes: first.notes };
        client.notice(self, &mut path, Event::Joined(&second.notes, condition));
        path
    }
}
