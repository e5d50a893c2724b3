//! Unwinding: counting each loop's rounds, and cutting off the runs that want too many.

use super::{Client, Event, Executor, Path};
use crate::limits;
use stepcheck_c::ir::BlockId;

impl<N: Clone> Executor<'_, N> {
    pub(super) fn jump(&mut self, from: BlockId, to: BlockId, path: Path<N>) {
        if self.is_empty(&path) {
            return;
        }
        let loops = &self.function().loops;
        self.waiting += 1;
        let top = self.top();
        if to > from {
            return top.ahead.entry(to).or_default().push(path);
        }
        let index = loops.partition_point(|each| each.header < to);
        if top.loops[index].waiting.is_empty() {
            top.turning.push(index);
        }
        top.loops[index].waiting.push(path);
    }

    /// The next block that paths wait at, and those paths as one.
    pub(super) fn next_block(
        &mut self,
        client: &mut dyn Client<N>,
    ) -> Option<(BlockId, usize, Path<N>)> {
        loop {
            let turning = self.turning_loop();
            let (block, paths) = match turning {
                Some(index) => self.go_round(index),
                None => self.top().ahead.pop_first()?,
            };
            self.waiting -= paths.len();
            let path = self.join(client, paths, Some(block));
            if let Some(path) = path.and_then(|path| self.arrive(client, block, path, turning)) {
                return Some((block, 0, path));
            }
        }
    }

    /// The innermost loop that paths wait to go round, if its body has nothing left to run.
    fn turning_loop(&mut self) -> Option<usize> {
        let (loops, top) = (&self.function().loops, self.top());
        let next = top.ahead.first_key_value().map(|(&block, _)| block);
        let nesting = |&index: &usize| (loops[index].latch, std::cmp::Reverse(index));
        let innermost = top.turning.iter().copied().min_by_key(nesting);
        innermost.filter(|&index| next.is_none_or(|next| next > loops[index].latch))
    }

    /// Counts a round. Returns the loop's header, and the paths that go there.
    fn go_round(&mut self, index: usize) -> (BlockId, Vec<Path<N>>) {
        let (function, top) = (self.function(), self.top());
        top.turning.retain(|&other| other != index);
        let turning = &function.loops[index];
        let inner =
            function.loops[index + 1..].iter().take_while(|each| each.header <= turning.latch);
        top.loops[index + 1..].iter_mut().zip(inner).for_each(|(rounds, _)| rounds.count = 0);
        // The library's loops are not the user's to bound, as long as they have no choice.
        let is_free = function.is_library && !std::mem::take(&mut top.forked);
        top.loops[index].count += u32::from(!is_free);
        (turning.header, std::mem::take(&mut top.loops[index].waiting))
    }

    fn limit(&self) -> u32 {
        self.bound.saturating_add(match self.function().is_library {
            true if self.library_is_cheap() => limits::LIBRARY_ROUNDS,
            is_library => is_library.into(),
        })
    }

    /// Returns the path, unless the client takes it or this block starts a round too many.
    /// `turning` is the loop that it has just gone round, if any.
    fn arrive(
        &mut self,
        client: &mut dyn Client<N>,
        block: BlockId,
        mut path: Path<N>,
        turning: Option<usize>,
    ) -> Option<Path<N>> {
        let loops = &self.function().loops;
        if let Some(each) = loops.iter().find(|each| each.header == block) {
            path = client.at_header(self, path, each, turning.is_some())?;
        }
        for (index, each) in loops.iter().enumerate() {
            let (count, starts_round) = (self.top().loops[index].count, each.body == block);
            if starts_round && count >= self.limit()
                || turning == Some(index) && count > self.limit()
            {
                self.cut(client, path, (self.function_id(), each.header), each.span);
                return None;
            }
            if starts_round {
                client.notice(self, &mut path, Event::Round(each, count + 1));
            }
        }
        Some(path)
    }
}
