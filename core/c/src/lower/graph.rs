//! Tidies a function's blocks: skips empty ones, drops unreachable ones, joins straight runs.
//!
//! The header and first body block of a loop always stay, since unwinding counts them.

use super::*;

pub fn tidy(body: Body, function: &mut Function, every_statement: bool) {
    let halt =
        Exit { kind: ExitKind::Halt(None), site: Site(0), span: Span::default(), starts: None };
    let drafts = body.blocks.into_iter();
    let blocks = drafts
        .map(|draft| Block { instrs: draft.instrs, exit: draft.exit.unwrap_or(halt.clone()) });
    let mut graph = Graph { blocks: blocks.collect(), order: body.order, is_pinned: Vec::new() };
    if every_statement {
        graph.blocks.iter_mut().for_each(keep_bare_jump);
    }
    let loops = graph.real_loops(body.loops);
    graph.is_pinned = vec![false; graph.blocks.len()];
    for block in loops.iter().flat_map(|each| [each.header, each.body]).chain([Function::ENTRY]) {
        graph.is_pinned[block.index()] = true;
    }
    graph.skip_empty_blocks();
    graph.drop_unreachable();
    graph.join_runs();
    (function.params, function.locals) = (body.params, body.locals);
    graph.renumber(loops, function);
}

fn keep_bare_jump(Block { instrs, exit }: &mut Block) {
    if let (ExitKind::Jump(_), Some(_)) = (exit.kind, exit.starts) {
        instrs.push(Instr {
            kind: InstrKind::Skip,
            site: exit.site,
            span: exit.span,
            starts: exit.starts.take(),
        });
    }
}

fn retarget(exit: &mut ExitKind, mut new: impl FnMut(BlockId) -> BlockId) {
    match exit {
        ExitKind::Jump(target) => *target = new(*target),
        ExitKind::Branch { then, otherwise, .. } => {
            (*then, *otherwise) = (new(*then), new(*otherwise))
        }
        ExitKind::Return(_) | ExitKind::Halt(_) => {}
    }
}

struct Graph {
    blocks: Vec<Block>,
    order: Vec<BlockId>,
    is_pinned: Vec<bool>,
}

impl Graph {
    fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + use<> {
        self.blocks[block.index()].exit.kind.successors()
    }

    fn positions(&self) -> Vec<usize> {
        let mut positions = vec![usize::MAX; self.blocks.len()];
        self.order
            .iter()
            .enumerate()
            .for_each(|(position, block)| positions[block.index()] = position);
        positions
    }

    fn reachable(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.blocks.len()];
        let mut stack = vec![Function::ENTRY];
        while let Some(block) = stack.pop() {
            if !std::mem::replace(&mut is_reached[block.index()], true) {
                stack.extend(self.successors(block));
            }
        }
        is_reached
    }

    /// The loops that some reachable edge goes round, one for each header.
    fn real_loops(&self, candidates: Vec<Loop>) -> Vec<Loop> {
        let (positions, is_reached) = (self.positions(), self.reachable());
        let mut is_header = vec![false; self.blocks.len()];
        for &block in self.order.iter().filter(|block| is_reached[block.index()]) {
            for target in self.successors(block) {
                is_header[target.index()] |= positions[target.index()] <= positions[block.index()];
            }
        }
        let mut loops: Vec<_> =
            candidates.into_iter().filter(|each| is_header[each.header.index()]).collect();
        loops
            .sort_by_key(|each| (positions[each.header.index()], std::cmp::Reverse(each.span.end)));
        loops.dedup_by_key(|each| each.header);
        loops
    }

    fn skip_empty_blocks(&mut self) {
        let mut destination: Vec<_> = (0..self.blocks.len()).map(BlockId::new).collect();
        for &id in self.order.iter().rev().filter(|block| !self.is_pinned[block.index()]) {
            let block = &self.blocks[id.index()];
            if let (true, ExitKind::Jump(target)) = (block.instrs.is_empty(), block.exit.kind) {
                destination[id.index()] = destination[target.index()];
            }
        }
        for block in &mut self.blocks {
            retarget(&mut block.exit.kind, |target| destination[target.index()]);
        }
    }

    /// An unreachable assertion is kept, so that it can be reported as such.
    fn drop_unreachable(&mut self) {
        let is_reached = self.reachable();
        self.order.retain(|id| {
            let block = &mut self.blocks[id.index()];
            if !is_reached[id.index()] {
                block.instrs.retain(|instr| {
                    matches!(instr.kind, InstrKind::Check { kind: CheckKind::Assert, .. })
                });
                block.exit.kind = ExitKind::Halt(None);
            }
            is_reached[id.index()] || !block.instrs.is_empty()
        });
    }

    fn join_runs(&mut self) {
        let mut entries = vec![0; self.blocks.len()];
        self.order
            .iter()
            .flat_map(|&block| self.successors(block))
            .for_each(|target| entries[target.index()] += 1);
        self.order.dedup_by(|next, last| {
            let joins = self.blocks[last.index()].exit.kind == ExitKind::Jump(*next)
                && entries[next.index()] == 1
                && !self.is_pinned[next.index()];
            if joins
                && let Ok([last, next]) = self.blocks.get_disjoint_mut([last.index(), next.index()])
            {
                last.instrs.append(&mut next.instrs);
                last.exit = next.exit.clone();
            }
            joins
        });
    }

    fn renumber(mut self, mut loops: Vec<Loop>, function: &mut Function) {
        let positions = self.positions();
        let renumbered = |block: BlockId| BlockId::new(positions[block.index()]);
        let mut latches = vec![Function::ENTRY; self.order.len()];
        for &id in &self.order {
            let block = &mut self.blocks[id.index()];
            retarget(&mut block.exit.kind, renumbered);
            block
                .exit
                .kind
                .successors()
                .for_each(|target| latches[target.index()] = renumbered(id));
            function.blocks.push(Block {
                instrs: std::mem::take(&mut block.instrs),
                exit: block.exit.clone(),
            });
        }
        for each in &mut loops {
            // A `goto` into the middle of a loop can leave its first statement unreachable.
            let body =
                if positions[each.body.index()] == usize::MAX { each.header } else { each.body };
            (each.header, each.body) = (renumbered(each.header), renumbered(body));
            each.latch = latches[each.header.index()];
        }
        // An inner loop may leave straight for the outer header, from before its own body.
        for outer in (0..loops.len()).rev() {
            for inner in outer + 1..loops.len() {
                if loops[inner].header > loops[outer].latch {
                    break;
                }
                loops[outer].latch = loops[outer].latch.max(loops[inner].latch);
            }
        }
        function.loops = loops;
    }
}
