//! The program as the textbook methods see it: a *control-flow automaton*. It has one set of
//! variables, a node before each statement, and on each edge a test and some assignments.
//!
//! Calls are inlined, and `symex` says what each statement does. Where runs meet, pointers are
//! taken to reach the same objects as on the first way there. That may be wrong, so nothing trusts
//! the automaton: what a method finds with it goes to the checker, or to the interpreter.

mod blocks;
mod build;
mod fuse;
mod names;
mod symbolic;
mod tidy;
mod translate;

pub use blocks::Block;
pub use names::Names;
pub use symbolic::Symbolic;

use rustc_hash::FxHashSet;
use std::rc::Rc;
use stepcheck_c::ir::Scalar;
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{self, PointKind, Statement};
use stepcheck_solver::{Sort, Term, Terms};
use stepcheck_symex::executor::Point;
use stepcheck_symex::{Draw, Slot, State};
use stepcheck_system::Walker;

pub struct Automaton {
    pub walker: Rc<Walker>,
    pub vars: Vec<Variable>,
    /// In the program's order, so the edges that go round a loop are those that lead backwards.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// In an invariant, it stands for every index.
    pub any_index: Term,
    /// The names of the variables, and of the inputs.
    pub names: Names,
}

pub struct Variable {
    pub term: Term,
    pub slot: Slot,
    /// Whether it is one of the user's, rather than a temporary.
    pub is_shown: bool,
}

pub struct Node {
    pub kind: PointKind,
    pub statement: Statement,
    /// Positions in [`Automaton::edges`].
    pub outgoing: Vec<usize>,
    pub incoming: Vec<usize>,
    /// All that the program holds here, in terms of the variables.
    state: Option<State>,
    pub head: Option<Head>,
    /// The variables whose values may yet be read.
    pub live: FxHashSet<Term>,
    /// Whether some path leads from here to a failure.
    pub may_fail: bool,
}

/// What a loop head has besides.
pub struct Head {
    point: Point,
    /// Its position in the program's `claims.loops`.
    pub claims: Option<usize>,
    /// The conjuncts of what is claimed there.
    pub invariants: Vec<Term>,
    /// The last node that goes round to it.
    pub last: usize,
}

#[derive(Clone)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub test: Term,
    /// That the statement has no other fault, such as a bad index. A run that has one ends.
    pub no_fault: Term,
    /// Made all at once. Like the test, they are in terms of the variables before, and the inputs.
    pub updates: Vec<(Term, Term)>,
    /// Chosen afresh each time.
    pub inputs: Vec<Term>,
    pub draws: Vec<Draw>,
    pub statement: Statement,
}

impl Variable {
    /// Whether it is signed, if it is a whole number.
    pub fn signedness(&self) -> Option<bool> {
        self.slot.ty.and_then(Scalar::int).map(|int| int.signed)
    }

    /// As an unbounded integer.
    pub fn number(&self, terms: &Terms) -> Option<Term> {
        Some(terms.convert(self.term, self.signedness()?, Sort::Int))
    }
}

impl Edge {
    pub fn goes_round(&self) -> bool {
        self.to <= self.from
    }

    /// What a variable is afterwards.
    pub fn value(&self, var: Term) -> Term {
        self.updates.iter().find(|update| update.0 == var).map_or(var, |update| update.1)
    }
}

impl Automaton {
    pub const START: usize = 0;

    pub fn terms(&self) -> &Terms {
        &self.walker.symex.terms
    }

    pub fn outgoing(&self, node: usize) -> impl DoubleEndedIterator<Item = &Edge> {
        self.nodes[node].outgoing.iter().map(|&edge| &self.edges[edge])
    }

    pub fn heads(&self) -> impl Iterator<Item = (usize, &Head)> {
        self.nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.head.as_ref()?)))
    }

    pub fn is_failure(&self, node: usize) -> bool {
        self.nodes[node].kind == PointKind::Failure
    }

    pub fn span(&self, node: usize) -> Span {
        self.nodes[node].statement.span
    }

    /// The user's variables that may yet be read at a node.
    pub fn shown_at(&self, node: usize) -> impl Iterator<Item = &Variable> {
        self.vars
            .iter()
            .filter(move |var| var.is_shown && self.nodes[node].live.contains(&var.term))
    }

    /// The user's variables that an edge assigns, with their new values.
    pub fn shown_updates(&self, edge: &Edge) -> impl Iterator<Item = (&Variable, Term)> {
        let shown = |&(term, value): &(Term, Term)| {
            Some((self.vars.iter().find(|var| var.is_shown && var.term == term)?, value))
        };
        edge.updates.iter().filter_map(shown)
    }

    /// Whether a term mentions only variables that are live at a node.
    pub fn is_live(&self, node: usize, term: Term) -> bool {
        self.terms().variables([term]).iter().all(|var| self.nodes[node].live.contains(var))
    }

    pub fn show(&self, term: Term) -> String {
        self.names.show(self.terms(), term)
    }

    /// The points and edges, for the page.
    pub fn outline(&self) -> (Vec<proofs::Point>, Vec<proofs::Edge>) {
        let point = |(at, node): (usize, &Node)| proofs::Point {
            kind: node.kind,
            span: node.statement.span,
            text: node.statement.text.clone(),
            depth: self.heads().filter(|&(first, head)| first < at && at <= head.last).count()
                as u32,
        };
        let edge = |edge: &Edge| proofs::Edge {
            from: edge.from as u32,
            to: edge.to as u32,
            step: edge.statement.clone(),
        };
        (self.nodes.iter().enumerate().map(point).collect(), self.edges.iter().map(edge).collect())
    }
}
