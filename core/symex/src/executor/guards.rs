//! Guards as a tree of branch conditions, so that they shrink again where paths meet.
//!
//! A guard only has to be right about runs that have not ended. So once all that is left of a node's
//! runs is on one path, whether the others have joined it or ended, its guard is that node again.

use stepcheck_solver::{Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guard(u32);

impl Guard {
    pub const ROOT: Self = Self(0);
}

pub struct Node {
    pub parent: Guard,
    pub condition: Term,
    /// The conjunction of the conditions from the root down to here.
    pub term: Term,
    depth: u32,
    /// How many children still have a path under them.
    children: u32,
    /// Whether some of its runs have joined a path outside it.
    leaked: bool,
}

pub struct Guards(Vec<Node>);

impl std::ops::Index<Guard> for Guards {
    type Output = Node;

    fn index(&self, guard: Guard) -> &Node {
        &self.0[guard.0 as usize]
    }
}

impl Default for Guards {
    fn default() -> Self {
        Self(vec![Node {
            parent: Guard::ROOT,
            condition: Term::TRUE,
            term: Term::TRUE,
            depth: 0,
            children: 0,
            leaked: false,
        }])
    }
}

impl Guards {
    fn node(&mut self, guard: Guard) -> &mut Node {
        &mut self.0[guard.0 as usize]
    }

    /// A path that splits must give each of its runs to one child, or end it.
    pub fn child(&mut self, terms: &Terms, parent: Guard, condition: Term) -> Guard {
        self.node(parent).children += 1;
        let (term, depth) = (terms.and(self[parent].term, condition), self[parent].depth + 1);
        self.0.push(Node { parent, condition, term, depth, children: 0, leaked: false });
        Guard(self.0.len() as u32 - 1)
    }

    /// The guard of those of a path's runs in which `condition` holds. The others count as a path
    /// that never comes back, so the guard cannot shrink past this node.
    pub fn narrow(&mut self, terms: &Terms, guard: Guard, condition: Term) -> Guard {
        self.node(guard).children += 1;
        self.child(terms, guard, condition)
    }

    /// Notes that a path has ended, or has left for `ancestor`.
    pub fn release(&mut self, mut guard: Guard, ancestor: Guard) {
        while guard != ancestor && self[guard].children == 0 {
            guard = self[guard].parent;
            self.node(guard).children -= 1;
        }
    }

    /// The shortest guard for the same path.
    pub fn shorten(&mut self, mut guard: Guard) -> Guard {
        while guard != Guard::ROOT
            && self[self[guard].parent].children == 1
            && !self[self[guard].parent].leaked
        {
            guard = self[guard].parent;
            self.node(guard).children = 0;
        }
        guard
    }

    pub fn common(&self, mut first: Guard, mut second: Guard) -> Guard {
        while first != second {
            let deeper =
                if self[first].depth >= self[second].depth { &mut first } else { &mut second };
            *deeper = self[*deeper].parent;
        }
        first
    }

    pub fn depth(&self, guard: Guard) -> u32 {
        self[guard].depth
    }

    /// The nodes below `ancestor` down to `guard`.
    pub fn between(&self, ancestor: Guard, mut guard: Guard) -> Vec<Guard> {
        let mut nodes = Vec::new();
        while guard != ancestor {
            nodes.push(guard);
            guard = self[guard].parent;
        }
        nodes.reverse();
        nodes
    }

    /// The guard of two paths together, and a condition that tells the first from the second.
    pub fn join(&mut self, terms: &Terms, first: Guard, second: Guard) -> (Guard, Term) {
        let common = self.common(first, second);
        let sides = [first, second].map(|guard| self.between(common, guard));
        let conjunction = |guards: &Self, side: &[Guard]| {
            terms.all(side.iter().map(|&node| guards[node].condition))
        };
        let heads = [0, 1].map(|side| self[sides[side][0]].condition);
        let condition = if terms.not(heads[0]) == heads[1] {
            heads[0]
        } else if sides[0].len() <= sides[1].len() {
            conjunction(self, &sides[0])
        } else {
            terms.not(conjunction(self, &sides[1]))
        };
        self.release(first, common);
        self.release(second, common);
        if self[common].children == 0 && !self[common].leaked {
            return (self.shorten(common), condition);
        }
        sides.iter().flatten().for_each(|&node| self.node(node).leaked = true);
        let either = terms.or(conjunction(self, &sides[0]), conjunction(self, &sides[1]));
        (self.child(terms, common, either), condition)
    }
}
