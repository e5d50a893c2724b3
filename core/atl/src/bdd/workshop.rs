//! Where one operation makes its nodes, within the work and the room that it is allowed.

use super::Guard;
use super::tables::{FALSE, Index, Memo, Node, Nodes, TRUE};
use crate::limits;
use biodivine_lib_bdd::Bdd;

/// They are kept from one operation to the next, as fresh memory is slow to get.
#[derive(Default)]
pub struct Tables {
    pub nodes: Nodes,
    pub results: Memo,
    unions: Memo,
}

pub struct Workshop<'g> {
    guard: &'g Guard,
    pub tables: Tables,
    most_nodes: usize,
    /// Pairs to visit before the guard is asked again.
    fuel: u32,
    /// Every call now returns at once, and the result means nothing.
    halted: bool,
}

impl<'g> Workshop<'g> {
    pub fn open(guard: &'g Guard, mut tables: Tables, levels: u16, most_nodes: usize) -> Self {
        tables.nodes.reset(levels);
        tables.unions.reset(0);
        Self { guard, tables, most_nodes, fuel: limits::WORK_BETWEEN_CHECKS, halted: false }
    }

    /// The BDD below the root, unless the guard stopped the work or it made too many nodes.
    pub fn close(self, root: Index, litter: bool) -> (Option<Bdd>, Tables) {
        // Even an operation on constants counts, so that no loop can outrun the deadline.
        let finished =
            self.guard.spend(limits::WORK_BETWEEN_CHECKS - self.fuel + 1) && !self.halted;
        (finished.then(|| self.tables.nodes.extract(root, litter)), self.tables)
    }

    /// Two of the nodes made here, as tests of the higher of their variables.
    #[inline(always)]
    fn aligned(&self, one: Index, other: Index) -> (Node, Node) {
        let (first, second) = (self.tables.nodes[one], self.tables.nodes[other]);
        let level = first.level.min(second.level);
        (first.at(one, level), second.at(other, level))
    }

    #[inline(always)]
    pub fn or(&mut self, one: Index, other: Index) -> Index {
        match (one.max(other), one.min(other)) {
            (newer, older) if older == FALSE || older == newer => newer,
            (_, TRUE) => TRUE,
            (newer, older) => match self.tables.unions.get(newer, older) {
                Some(union) => union,
                None => self.unite(newer, older),
            },
        }
    }

    fn unite(&mut self, newer: Index, older: Index) -> Index {
        if !self.may_go_on() {
            return FALSE;
        }
        let (one, other) = self.aligned(newer, older);
        let (high, low) = (self.or(one.high, other.high), self.or(one.low, other.low));
        let result = self.make(Node { level: one.level, low, high });
        self.tables.unions.put(newer, older, result)
    }

    #[inline(always)]
    pub fn make(&mut self, node: Node) -> Index {
        let index = self.tables.nodes.share(node);
        self.halted |= index as usize >= self.most_nodes;
        index
    }

    /// Counts one unit of work.
    #[inline(always)]
    pub fn may_go_on(&mut self) -> bool {
        self.fuel -= 1;
        if self.fuel == 0 {
            self.fuel = limits::WORK_BETWEEN_CHECKS;
            self.halted |= !self.guard.spend(self.fuel);
        }
        !self.halted
    }
}
