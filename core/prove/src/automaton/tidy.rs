//! Makes an automaton fit to be read: without dead temporaries or edges that do nothing.

use super::{Automaton, Edge, Node, Variable};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::proofs::PointKind;
use stepcheck_solver::{Sort, Term};

impl Automaton {
    /// `order` has the nodes in the program's order.
    pub(super) fn tidied(mut self, order: &[usize], source: &str) -> Self {
        self.name_bound_variables();
        self.drop_dead_updates();
        self.skip_idle_edges(order);
        let left = self.fuse();
        self.drop_dead_updates();
        self.skip_idle_edges(&left);
        for edge in self.edges.iter().filter(|edge| edge.goes_round()) {
            let node = &mut self.nodes[edge.to];
            node.kind = PointKind::LoopHead;
            node.head.iter_mut().for_each(|head| head.last = head.last.max(edge.from));
        }
        self.name_variables(source);
        self.name_inputs();
        self.word_edges();
        self
    }

    /// Those of the user's numbers stay, to be seen.
    fn drop_dead_updates(&mut self) {
        self.link();
        self.find_live_variables();
        let is_array = |term| matches!(self.terms().sort(term), Sort::Array { .. });
        let is_read = |term| self.nodes.iter().any(|node| node.live.contains(&term));
        let is_set = |term| self.edges.iter().any(|edge| edge.value(term) != term);
        let shown = self.vars.iter().filter(|var| var.is_shown).map(|var| var.term);
        let shown: FxHashSet<Term> =
            shown.filter(|&var| is_read(var) || !is_array(var) && is_set(var)).collect();
        self.vars.iter_mut().for_each(|var| var.is_shown = shown.contains(&var.term));
        for edge in &mut self.edges {
            edge.updates
                .retain(|(var, _)| shown.contains(var) || self.nodes[edge.to].live.contains(var));
        }
    }

    /// An `assume` reads as a test, and an edge with no statement says what it assigns.
    fn word_edges(&mut self) {
        for at in 0..self.edges.len() {
            let (edge, terms) = (&self.edges[at], self.terms());
            let is_shown = |term| self.vars.iter().any(|var| var.is_shown && var.term == term);
            let is_assumption = edge.test != Term::TRUE
                && !edge.statement.is_test
                && self.shown_updates(edge).next().is_none()
                && terms.variables([edge.test]).into_iter().all(is_shown);
            if is_assumption {
                let text = self.show(edge.test);
                let statement = &mut self.edges[at].statement;
                (statement.text, statement.is_test) = (text, true);
            } else if edge.statement.text.is_empty() || self.keeps_old_values(edge) {
                let known = self.shown_updates(edge).filter(|it| !edge.inputs.contains(&it.1));
                let parts =
                    known.map(|(var, value)| format!("{} = {}", self.name(var), self.show(value)));
                let (text, from) = (parts.collect::<Vec<_>>().join(", "), edge.from);
                if self.nodes[from].statement.text == self.edges[at].statement.text {
                    self.nodes[from].statement.text.clone_from(&text);
                }
                self.edges[at].statement.text = text;
            }
        }
    }

    fn keeps_old_values(&self, edge: &Edge) -> bool {
        let is_old = |(var, _): (&Variable, Term)| self.name(var).starts_with("\\old(");
        edge.test == Term::TRUE && self.shown_updates(edge).map(is_old).min() == Some(true)
    }

    fn link(&mut self) {
        self.nodes.iter_mut().for_each(|node| (node.outgoing, node.incoming) = Default::default());
        for (at, edge) in self.edges.iter().enumerate() {
            self.nodes[edge.from].outgoing.push(at);
            self.nodes[edge.to].incoming.push(at);
        }
    }

    /// The usual backward data flow, which also finds the nodes that may fail.
    fn find_live_variables(&mut self) {
        let terms = self.walker.symex.terms.clone();
        let all: FxHashSet<Term> = self.vars.iter().map(|var| var.term).collect();
        let mut pending = Vec::from_iter(0..self.edges.len());
        for node in &mut self.nodes {
            let claimed = node.head.iter().flat_map(|head| head.invariants.iter().copied());
            node.live =
                terms.variables(claimed).into_iter().filter(|var| all.contains(var)).collect();
            node.may_fail = node.kind == PointKind::Failure;
        }
        while let Some(edge) = pending.pop().map(|at| &self.edges[at]) {
            let Node { live, may_fail, .. } = &self.nodes[edge.to];
            let value = |var| edge.value(var);
            let read =
                terms.variables(live.iter().copied().map(value).chain([edge.test, edge.no_fault]));
            let (may_fail, node) = (*may_fail, &mut self.nodes[edge.from]);
            let before = (node.live.len(), node.may_fail);
            node.live.extend(read.into_iter().filter(|var| all.contains(var)));
            node.may_fail |= may_fail;
            if before != (node.live.len(), node.may_fail) {
                pending.extend(&node.incoming);
            }
        }
    }

    /// Also puts the nodes in order.
    fn skip_idle_edges(&mut self, order: &[usize]) {
        let is_idle = |edge: &Edge| {
            (edge.test, edge.no_fault) == (Term::TRUE, Term::TRUE)
                && edge.updates.is_empty()
                && edge.draws.is_empty()
                && self.nodes[edge.from].head.is_none()
                && self.nodes[edge.from].outgoing.len() == 1
        };
        let mut destination = Vec::from_iter(0..self.nodes.len());
        let mut kept = Vec::new();
        for &node in order.iter().rev() {
            match self
                .outgoing(node)
                .next()
                .filter(|edge| is_idle(edge))
                .map(|edge| destination[edge.to])
            {
                // The start is never a loop head, so that a loop is always entered from somewhere.
                Some(next)
                    if node != Self::START
                        || self.nodes[next].head.is_none() && kept.last() == Some(&next) =>
                {
                    destination[node] = next
                }
                _ => kept.push(node),
            }
        }
        kept.reverse();
        let position: FxHashMap<usize, usize> =
            kept.iter().zip(0..).map(|(&node, at)| (node, at)).collect();
        let renumbered = |mut node: usize| {
            // A `goto` may lead to a node that was itself skipped later.
            for _ in 0..destination.len() {
                if let Some(&at) = position.get(&node) {
                    return Some(at);
                }
                node = destination[node];
            }
            None
        };
        let moved = |edge: Edge| {
            Some(Edge { from: *position.get(&edge.from)?, to: renumbered(edge.to)?, ..edge })
        };
        self.edges = std::mem::take(&mut self.edges).into_iter().filter_map(moved).collect();
        let mut nodes: Vec<_> = std::mem::take(&mut self.nodes).into_iter().map(Some).collect();
        self.nodes = kept.into_iter().filter_map(|node| nodes[node].take()).collect();
        self.link();
    }

    /// An input is called after the variable that receives it.
    fn name_inputs(&mut self) {
        let terms = self.walker.symex.terms.clone();
        for edge in &mut self.edges {
            let mut unnamed =
                (1..).map(|at| if at == 1 { "input".into() } else { format!("input{at}") });
            let mut used = vec![edge.test, edge.no_fault];
            used.extend(edge.updates.iter().map(|update| update.1));
            for draw in &mut edge.draws {
                draw.map_terms(|term| {
                    used.push(term);
                    term
                });
            }
            edge.inputs = terms.variables(used);
            edge.inputs.retain(|&input| self.vars.iter().all(|var| var.term != input));
            for &input in edge
                .inputs
                .iter()
                .filter(|input| !self.names.bound.contains(input))
                .collect::<Vec<_>>()
            {
                let receives =
                    |var: &&Variable| var.is_shown && edge.updates.contains(&(var.term, input));
                let receiver = self.vars.iter().find(receives);
                let name = receiver.map(|var| self.names.get(var.term).to_owned());
                self.names.set(input, name.or_else(|| unnamed.next()).unwrap_or_default());
            }
        }
    }
}
