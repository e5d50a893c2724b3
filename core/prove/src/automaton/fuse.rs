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
        let is_idle = fuser.start_with_the_parameters();
        for node in nodes.clone().rev() {
            while fuser.automaton.nodes[node].head.is_none() && fuser.simplify(node) {}
        }
        if let Some(next) = fuser.sole_successor(Self::START).filter(|_| is_idle) {
            fuser.take_over(Self::START, next);
        }
        let Fuser { leaving, entering, .. } = fuser;
        let is_last = |node: usize| {
            self.nodes[node].outgoing.is_empty() && (entering[node] > 0 || !self.is_failure(node))
        };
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
    /// Returns whether that leaves the first edge with nothing to show.
    fn start_with_the_parameters(&mut self) -> bool {
        let is_unwritten = |edges: &[Edge]| match edges {
            [only] => only.statement.span == Span::default(),
            _ => false,
        };
        if !is_unwritten(&self.leaving[Automaton::START]) {
            return false;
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
        automaton.shown_updates(edge).all(|(_, value)| is_variable(value))
    }

    /// Returns whether anything has changed.
    fn simplify(&mut self, node: usize) -> bool {
        let arms = self.leaving[node].len();
        if let [only] = &self.leaving[node][..] {
            let next = self.sole_successor(node).filter(|_| self.sets_only_temporaries(only));
            return next.map(|next| self.take_over(node, next)).is_some();
        }
        let has_changed = (0..arms).any(|arm| (0..arm).any(|other| self.unite(node, other, arm)))
            || (0..arms).any(|arm| self.lengthen(node, arm) || self.check_earlier(node, arm));
        if has_changed {
            let fails = self.leaving[node].iter().any(|edge| self.automaton.is_failure(edge.to));
            self.automaton.nodes[node].kind = match self.leaving[node].len() {
                _ if fails => PointKind::Assertion,
                1 => PointKind::Statement,
                _ => PointKind::Branch,
            };
        }
        has_changed
    }

    fn is_plain(&self, edge: &Edge) -> bool {
        self.automaton.shown_updates(edge).next().is_none()
    }

    /// Makes one edge of two that differ only in temporaries, or that fail the same assertion.
    fn unite(&mut self, node: usize, first: usize, second: usize) -> bool {
        let (automaton, edges) = (&*self.automaton, &self.leaving[node]);
        let (one, other) = (&edges[first], &edges[second]);
        let (one, other) = if one.to < other.to { (other, one) } else { (one, other) };
        let fails = automaton.is_failure(one.to) && automaton.is_failure(other.to);
        let is_alike = match fails {
            true => automaton.span(one.to) == automaton.span(other.to),
            false => one.to == other.to && one.updates.len() + other.updates.len() > 0,
        };
        if !is_alike || !self.is_plain(one) || !self.is_plain(other) {
            return false;
        }
        let statement = if fails { &one.statement } else { &automaton.nodes[node].statement };
        let united = Edge { statement: statement.clone(), ..one.or(automaton.terms(), other) };
        self.entering[other.to] -= 1;
        self.leaving[node][first] = united;
        self.leaving[node].remove(second);
        true
    }

    /// Moves a check up to an earlier node of the same assertion.
    fn check_earlier(&mut self, node: usize, arm: usize) -> bool {
        let (automaton, edge) = (&*self.automaton, &self.leaving[node][arm]);
        let (check, later) = (edge.to, &self.leaving[edge.to]);
        let is_own = |next: &Edge| {
            automaton.is_failure(next.to) && automaton.span(next.to).contains(automaton.span(node))
        };
        if !later.iter().any(is_own)
            || later.iter().any(|next| !next.draws.is_empty())
            || !(self.entering[check] == 1 && self.can_go_on(edge) && self.is_plain(edge))
        {
            return false;
        }
        let joined = |next: &Edge| Edge {
            statement: next.statement.clone(),
            ..edge.then(automaton.terms(), next)
        };
        let joined: Vec<_> = later.iter().map(joined).collect();
        self.leaving[node].splice(arm..=arm, joined);
        self.leaving[check].clear();
        let nodes = &mut self.automaton.nodes;
        if nodes[check].statement.span.contains(nodes[node].statement.span) {
            nodes[node].statement = nodes[check].statement.clone();
        }
        true
    }

    fn sets_only_temporaries(&self, edge: &Edge) -> bool {
        edge.test == Term::TRUE && !edge.updates.is_empty() && self.is_plain(edge)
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
