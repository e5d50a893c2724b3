//! The dynamic slice of a run: which of its steps bear on which.
//!
//! Each step is a node, with an edge to each step that it depends on:
//!
//! - *data*: the last to write a variable or a cell that it reads;
//! - *control*: the branch or the call because of which it runs at all;
//! - *omission*: the last branch that could have led to a write of a variable that it reads. So
//!   `if (x > max) max = x;` bears on `max` even when its test is false.
//!
//! The slice is whatever can be reached from the failing step.

use crate::limits;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use stepcheck_c::interp::{Location, Machine, Position};
use stepcheck_c::ir::{BlockId, ExitKind, ExprId, ExprKind, Function, Program, Site, VarId};

pub type Node = usize;

/// A branch or a call that is in force until the run comes to the block `join`, or returns.
struct Control {
    depth: usize,
    join: usize,
    node: Node,
}

/// Where the ways of a branch meet again, and the variables that may be written before that.
struct Region {
    join: usize,
    written: Vec<VarId>,
}

#[derive(Default)]
pub struct Dependences {
    /// For each node, its part of `edges`, and an object that it uses.
    nodes: Vec<(Range<usize>, Option<u32>)>,
    edges: Vec<Node>,
    /// By the depth of its call: a variable's last write, and the last branch since that might have
    /// led to one.
    vars: FxHashMap<(usize, VarId), [Option<Node>; 2]>,
    cells: BTreeMap<Location, Node>,
    /// By object: the last write to many of its cells at once, and what made or freed it.
    blocks: FxHashMap<u32, Node>,
    lives: FxHashMap<u32, Node>,
    controls: Vec<Control>,
    regions: FxHashMap<Site, Rc<Region>>,
}

fn key(program: &Program, depth: usize, var: VarId) -> (usize, VarId) {
    (if program[var].owner.is_some() { depth } else { 0 }, var)
}

impl Dependences {
    /// Ends the branches and calls that the run has left behind.
    pub fn arrive(&mut self, position: Position, depth: usize) {
        let is_over = |control: &mut Control| {
            control.depth > depth
                || control.depth == depth && control.join <= position.block.index()
        };
        while self.controls.pop_if(is_over).is_some() {}
    }

    /// A node for a step that is about to evaluate these expressions.
    pub fn add(&mut self, program: &Program, machine: &Machine, operands: &[ExprId]) -> Node {
        let (start, mut used) = (self.edges.len(), None);
        self.edges.extend(self.controls.last().map(|control| control.node));
        for &operand in operands {
            program.walk(operand, &mut |expr| {
                let (pointer, is_read, is_whole) = match expr.kind {
                    ExprKind::Var(var) => {
                        let writers = self.vars.get(&key(program, machine.depth(), var));
                        return self.edges.extend(writers.into_iter().flatten().flatten());
                    }
                    ExprKind::Load(pointer) => (pointer, true, false),
                    ExprKind::IsSet { pointer, is_text } => (pointer, true, is_text),
                    ExprKind::Terminated { array, .. } => (array, true, true),
                    ExprKind::Valid { pointer, .. }
                    | ExprKind::Freeable(pointer)
                    | ExprKind::ObjectSize(pointer) => (pointer, false, false),
                    _ => return,
                };
                let Some((object, offset)) = machine.locate(program, pointer) else { return };
                if is_read {
                    used = Some(object);
                    self.read(object, offset..if is_whole { i64::MAX } else { offset + 1 });
                } else {
                    self.edges.extend(self.lives.get(&object));
                }
            });
        }
        self.nodes.push((start..self.edges.len(), used));
        self.nodes.len() - 1
    }

    fn read(&mut self, object: u32, bytes: Range<i64>) {
        let cells = self.cells.range((object, bytes.start)..(object, bytes.end.max(bytes.start)));
        self.edges.extend(
            cells
                .take(limits::CELLS_FOLLOWED)
                .map(|(_, node)| node)
                .chain(self.blocks.get(&object)),
        );
    }

    /// The newest node reads these bytes too.
    pub fn also_reads(&mut self, (object, offset): Location, size: i64) {
        self.read(object, offset..offset.saturating_add(size));
        self.close();
    }

    fn close(&mut self) {
        if let Some((edges, _)) = self.nodes.last_mut() {
            edges.end = self.edges.len();
        }
    }

    pub fn writes_var(&mut self, node: Node, program: &Program, depth: usize, var: VarId) {
        self.vars.insert(key(program, depth, var), [Some(node), None]);
    }

    pub fn writes_cell(&mut self, node: Node, location: Location) {
        self.cells.insert(location, node);
        self.nodes[node].1 = Some(location.0);
    }

    /// The newest node writes some of an object, and leaves the rest as it was.
    pub fn writes_block(&mut self, object: u32) {
        let node = self.nodes.len() - 1;
        self.edges.extend(self.blocks.insert(object, node));
        self.nodes[node].1 = Some(object);
        self.close();
    }

    /// The newest node makes or frees an object.
    pub fn changes_life(&mut self, object: u32) {
        self.edges.extend(self.lives.insert(object, self.nodes.len() - 1));
        self.close();
    }

    /// `depth` is that of the function that is called.
    pub fn calls(&mut self, node: Node, depth: usize) {
        self.controls.push(Control { depth, join: usize::MAX, node });
    }

    pub fn branches(&mut self, node: Node, program: &Program, position: Position, depth: usize) {
        let fresh = || Rc::new(Region::of(&program[position.function], position.block));
        let region = self.regions.entry(position.site).or_insert_with(fresh).clone();
        for &var in &region.written {
            self.vars.entry(key(program, depth, var)).or_default()[1] = Some(node);
        }
        // The new node depends on the one that it replaces, so a loop does not pile them up.
        self.controls.pop_if(|control| (control.depth, control.join) == (depth, region.join));
        self.controls.push(Control { depth, join: region.join, node });
    }

    pub fn last(&self) -> Option<Node> {
        self.nodes.len().checked_sub(1)
    }

    /// For each node, whether it bears on one of the roots.
    pub fn slice(&self, roots: impl Iterator<Item = Node>) -> Vec<bool> {
        let mut bears = vec![false; self.nodes.len()];
        roots.for_each(|root| bears[root] = true);
        // Edges only lead back in time.
        for (node, (edges, _)) in self.nodes.iter().enumerate().rev() {
            if bears[node] {
                self.edges[edges.clone()].iter().for_each(|&earlier| bears[earlier] = true);
            }
        }
        bears
    }

    /// The objects that a slice uses, the latest first, with repeats.
    pub fn objects<'a>(&'a self, bears: &'a [bool]) -> impl Iterator<Item = u32> {
        self.nodes
            .iter()
            .zip(bears)
            .rev()
            .filter_map(|((_, object), &bears)| object.filter(|_| bears))
    }
}

impl Region {
    /// Blocks are in source order, so the ways meet at the first block that none jumps past.
    fn of(function: &Function, branch: BlockId) -> Self {
        let (mut join, mut written) = (branch.index() + 1, Vec::new());
        for (index, block) in function.blocks.iter().enumerate().skip(branch.index()) {
            if index >= join {
                break;
            }
            let instrs = block.instrs.iter().filter(|_| index > branch.index());
            written.extend(instrs.flat_map(|instr| instr.kind.written()));
            join = match block.exit.kind {
                ExitKind::Return(_) | ExitKind::Halt(_) => function.blocks.len(),
                exit => exit.successors().map(BlockId::index).fold(join, usize::max),
            };
        }
        written.sort_unstable();
        written.dedup();
        Self { join, written }
    }
}
