//! Hides the compiler's temporaries, so that one statement is one edge.
//!
//! `assert(i < 0 || a[i] > 0)` is compiled to a branch whose arms set a temporary, and then a check
//! of that. The two arms become one edge with a `?:`, and that is put in front of the check's edges.

use super::{Automaton, Edge};
use rustc_hash::FxHashMap;
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::PointKind;
use stepcheck_solver::{Op, Sort, Term, Terms};

struct Fuser<'a> {
    automaton: &'a mut Automaton,
    /// For each node, the edges that leave it and how many enter it.
    leaving: Vec<Vec<Edge>>,
    entering: Vec<usize>,
}

impl Automaton {
    /// The nodes must be in order. Returns those that are left.
    pub(super) fn fuse(&mut self) -> Vec<usize> {
        let nodes = 0..self.nodes.len();
        let leaving = nodes.clone().map(|node| self.outgoing(node).cloned().collect()).collect();
        let entering = self.nodes.iter().map(|node| node.incoming.len()).collect();
        let mut fuser = Fuser { automaton: self, leaving, entering };
        fuser.start_with_the_parameters();
        for node in nodes.clone().rev() {
            while fuser.automaton.nodes[node].head.is_none() && fuser.simplify(node) {}
        }
        let Fuser { leaving, .. } = fuser;
        let is_last = |node: usize| self.nodes[node].outgoing.is_empty();
        let left = nodes.filter(|&node| !leaving[node].is_empty() || is_last(node)).collect();
        self.edges = leaving.concat();
        left
    }
}

impl Edge {
    /// This edge and then `next`, under this one's name.
    fn then(&self, terms: &Terms, next: &Self) -> Self {
        let mut before: FxHashMap<_, _> = self.updates.iter().copied().collect();
        let next = next.substituted(terms, &mut before);
        let lasts = |own: &&(Term, Term)| next.updates.iter().all(|later| later.0 != own.0);
        Self {
            to: next.to,
            test: terms.and(self.test, next.test),
            no_fault: terms.and(self.no_fault, next.no_fault),
            updates: self.updates.iter().filter(lasts).chain(&next.updates).copied().collect(),
            draws: [&self.draws[..], &next.draws].concat(),
            ..self.clone()
        }
    }

    fn substituted(&self, terms: &Terms, values: &mut FxHashMap<Term, Term>) -> Self {
        let (mut edge, mut replace) = (self.clone(), |term| terms.substitute(term, values));
        (edge.test, edge.no_fault) = (replace(edge.test), replace(edge.no_fault));
        edge.updates.iter_mut().for_each(|update| update.1 = replace(update.1));
        edge.draws.iter_mut().for_each(|draw| draw.map_terms(&mut replace));
        edge
    }

    /// Either arm of a branch. They have the same ends, and make the same choices.
    fn or(&self, terms: &Terms, other: &Self) -> Self {
        let mut vars: Vec<_> = self.updates.iter().chain(&other.updates).map(|it| it.0).collect();
        vars.sort_unstable();
        vars.dedup();
        let either = |var| (var, terms.ite(self.test, self.value(var), other.value(var)));
        Self {
            test: terms.or(self.test, other.test),
            no_fault: terms.ite(self.test, self.no_fault, other.no_fault),
            updates: vars.into_iter().map(either).collect(),
            ..self.clone()
        }
    }
}

impl Fuser<'_> {
    /// A parameter needs no assignment: at the start, every variable may hold anything.
    fn start_with_the_parameters(&mut self) {
        let is_unwritten = |edges: &[Edge]| match edges {
            [only] => only.statement.span == Span::default(),
            _ => false,
        };
        if !is_unwritten(&self.leaving[Automaton::START]) {
            return;
        }
        while let Some(next) = self.sole_successor(Automaton::START)
            && is_unwritten(&self.leaving[next])
        {
            self.take_over(Automaton::START, next);
        }
        let (automaton, edge) = (&*self.automaton, &mut self.leaving[Automaton::START][0]);
        let terms = automaton.terms();
        let is_array = |term| matches!(terms.sort(term), Sort::Array { .. });
        let is_variable = |term| matches!(terms.op(term), Op::Var(_));
        edge.updates.retain(|update| automaton.nodes[edge.to].live.contains(&update.0));
        let inputs = edge.updates.iter().filter(|it| is_variable(it.1) && !is_array(it.1));
        *edge = edge.substituted(terms, &mut inputs.map(|&(var, input)| (input, var)).collect());
        edge.updates.retain(|(var, value)| var != value);
        // All that it tests is that the caller's arrays have a possible size.
        edge.no_fault = terms.and(edge.no_fault, std::mem::replace(&mut edge.test, Term::TRUE));
        let initialises = automaton.shown_updates(edge).any(|(_, value)| !is_variable(value));
        if let Some(next) = self.sole_successor(Automaton::START).filter(|_| !initialises) {
            self.take_over(Automaton::START, next);
        }
    }

    /// Returns whether anything has changed.
    fn simplify(&mut self, node: usize) -> bool {
        let automaton = &*self.automaton;
        let is_plain = |edge: &Edge| automaton.shown_updates(edge).next().is_none();
        match &self.leaving[node][..] {
            [only] if self.sets_only_temporaries(only) => {
                self.sole_successor(node).map(|next| self.take_over(node, next)).is_some()
            }
            [one, other] if one.to == other.to && is_plain(one) && is_plain(other) => {
                if one.updates.is_empty() && other.updates.is_empty() {
                    return false;
                }
                let statement = automaton.nodes[node].statement.clone();
                self.entering[one.to] -= 1;
                self.leaving[node] = vec![Edge { statement, ..one.or(automaton.terms(), other) }];
                self.automaton.nodes[node].kind = PointKind::Statement;
                true
            }
            [_, _] => self.lengthen(node, 0) || self.lengthen(node, 1),
            _ => false,
        }
    }

    fn sets_only_temporaries(&self, edge: &Edge) -> bool {
        edge.test == Term::TRUE
            && !edge.updates.is_empty()
            && self.automaton.shown_updates(edge).next().is_none()
    }

    /// Whether an edge may be joined to those after it, with every loop left as it is.
    fn can_go_on(&self, edge: &Edge) -> bool {
        let later = &self.leaving[edge.to];
        !edge.goes_round()
            && self.automaton.nodes[edge.to].head.is_none()
            && !later.is_empty()
            && later.iter().all(|next| next.goes_round() == (next.to <= edge.from))
    }

    /// The node that always comes after this one, and after no other.
    fn sole_successor(&self, node: usize) -> Option<usize> {
        let [only] = &self.leaving[node][..] else { return None };
        (self.can_go_on(only) && self.entering[only.to] == 1).then_some(only.to)
    }

    fn take_over(&mut self, node: usize, next: usize) {
        let nodes = &mut self.automaton.nodes;
        let (own, later) = (&nodes[node].statement, &nodes[next].statement);
        let is_own = later.span == Span::default() || own.span.contains(later.span);
        let statement = if is_own { own } else { later }.clone();
        (nodes[node].kind, nodes[node].state) = (nodes[next].kind, nodes[next].state.take());
        nodes[node].statement = statement.clone();
        let first = self.leaving[node].remove(0);
        let joined = |edge: Edge| Edge {
            statement: if edge.statement.is_test { &edge.statement } else { &statement }.clone(),
            ..first.then(self.automaton.terms(), &edge)
        };
        let later = std::mem::take(&mut self.leaving[next]);
        self.leaving[node] = later.into_iter().map(joined).collect();
    }

    /// Takes one arm of a branch past the setting of a temporary.
    fn lengthen(&mut self, node: usize, arm: usize) -> bool {
        let edge = &self.leaving[node][arm];
        let [next] = &self.leaving[edge.to][..] else { return false };
        let is_small = self.sets_only_temporaries(next) && next.draws.is_empty();
        if !is_small || !self.can_go_on(edge) || next.goes_round() {
            return false;
        }
        let (passed, longer) = (edge.to, edge.then(self.automaton.terms(), next));
        self.entering[passed] -= 1;
        match self.entering[passed] {
            0 => self.leaving[passed].clear(),
            _ => self.entering[longer.to] += 1,
        }
        self.leaving[node][arm] = longer;
        true
    }
}
