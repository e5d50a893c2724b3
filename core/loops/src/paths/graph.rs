//! The control-flow graph as it is drawn, and which of its blocks bear on the loop.
//!
//! The tests that can leave a loop of the nest are relevant. So, in turn, is whatever assigns a
//! variable that something relevant reads, and any branch that decides whether something relevant
//! runs. Memory counts as one variable.

use super::nest::{Nest, class_of};
use crate::explain::text::one_line;
use crate::source::blocks_of;
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{self, BlockId, ExitKind, ExprId, ExprKind, Function, InstrKind, VarId};
use stepcheck_protocol::Span;
use stepcheck_protocol::loops::{Block, Graph, Link, LoopInfo};

pub fn draw(nest: &Nest) -> Graph {
    let (source, function, relevant) = (&nest.source, nest.function(), relevant_blocks(nest));
    let mut links = Vec::new();
    for (from, block) in (0..).zip(&function.blocks) {
        let ways = if matches!(block.exit.kind, ExitKind::Branch { .. }) {
            [Some(true), Some(false)]
        } else {
            [None; 2]
        };
        links.extend(block.exit.kind.successors().zip(ways).map(|(to, way)| Link {
            from,
            to: to.0,
            way,
        }));
    }
    let info = |&user: &crate::source::UserLoop| {
        let each = source.get(user);
        let blocks =
            (user.function == nest.tested().function).then_some((each.header.0, each.latch.0));
        LoopInfo {
            head: user.head,
            span: each.span,
            class: class_of(&source.program[user.function], each),
            blocks,
        }
    };
    Graph {
        function: function.name.to_string(),
        blocks: function
            .blocks
            .iter()
            .zip(relevant)
            .map(|(block, is_relevant)| describe(&source.text, block, is_relevant))
            .collect(),
        links,
        loops: source.loops.iter().map(info).collect(),
        focus: nest.focus as u32,
        is_inner: nest.outermost().header != nest.source.get(nest.tested()).header,
        max_times: nest.max_times,
    }
}

fn describe(text: &str, block: &ir::Block, is_relevant: bool) -> Block {
    let test = matches!(block.exit.kind, ExitKind::Branch { .. }).then_some(block.exit.span);
    let mut spans: Vec<Span> =
        block.instrs.iter().filter_map(|instr| instr.starts).chain(block.exit.starts).collect();
    spans.retain(|&span| {
        !matches!(span.text(text), "" | "}") && test.is_none_or(|test| !test.overlaps(span))
    });
    spans.dedup();
    let line = |span: Span| one_line(span.text(text).trim_end_matches(';'));
    Block {
        lines: spans.iter().copied().map(line).collect(),
        test: test.map(line),
        spans: spans.into_iter().chain(test).collect(),
        is_relevant,
    }
}

/// Plain variables, with `None` for memory and for whatever a call may change.
type Needed = FxHashSet<Option<VarId>>;

fn relevant_blocks(nest: &Nest) -> Vec<bool> {
    let (program, function) = (&nest.source.program, nest.function());
    let need = |needed: &mut Needed, expr: ExprId| {
        program.walk(expr, &mut |expr| match expr.kind {
            ExprKind::Var(var) => needed.extend([Some(var), program[var].owner.map(|_| var)]),
            ExprKind::Load(_) => _ = needed.insert(None),
            _ => {}
        });
    };
    let last = nest.outermost().latch;
    let (mut relevant, mut needed) = (vec![false; function.blocks.len()], Needed::default());
    function
        .loops
        .iter()
        .filter(|each| nest.includes(each))
        .for_each(|each| relevant[each.header.index()] = true);
    loop {
        let before = (needed.len(), relevant.clone());
        for id in function.block_ids().filter(|&id| id <= last).rev() {
            for instr in function[id].instrs.iter().rev() {
                let writes_memory = matches!(
                    instr.kind,
                    InstrKind::Store { .. }
                        | InstrKind::Copy { .. }
                        | InstrKind::Fill { .. }
                        | InstrKind::Call { .. }
                        | InstrKind::Scan { .. }
                );
                let is_needed = writes_memory && needed.contains(&None)
                    || instr.kind.written().iter().any(|&var| needed.contains(&Some(var)));
                if is_needed || matches!(instr.kind, InstrKind::Assume(_)) {
                    relevant[id.index()] = true;
                    instr
                        .kind
                        .operands()
                        .into_iter()
                        .for_each(|operand| need(&mut needed, operand));
                }
            }
            if let ExitKind::Branch { condition, then, otherwise } = function[id].exit.kind {
                let leaves = function.loops.iter().any(|each| {
                    nest.includes(each)
                        && blocks_of(each).contains(&then) != blocks_of(each).contains(&otherwise)
                });
                if leaves
                    || ahead(function, id, then, &relevant)
                        != ahead(function, id, otherwise, &relevant)
                {
                    relevant[id.index()] = true;
                    need(&mut needed, condition);
                }
            }
        }
        if before == (needed.len(), relevant.clone()) {
            return relevant;
        }
    }
}

/// The first relevant blocks that a run may come to along an edge.
fn ahead(function: &Function, from: BlockId, to: BlockId, relevant: &[bool]) -> FxHashSet<BlockId> {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![to]);
    while let Some(block) = pending.pop() {
        if seen.insert(block) && !relevant[block.index()] && block != from {
            pending.extend(function[block].exit.kind.successors());
        }
    }
    seen.retain(|block| relevant[block.index()]);
    seen
}
