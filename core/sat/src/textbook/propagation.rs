//! Finds the clauses that are false or unit.
//!
//! A clause can become so only when one of its literals becomes false. The plain way is to visit
//! every clause that has that literal. With *watched literals*, each clause picks two literals that
//! are not false. While it has those it is neither false nor unit, so it is visited only when one
//! of the two becomes false, and then looks for another. Undoing assignments never spoils a watch.
//!
//! Both ways find the same clauses, so they differ only in the number of visits.

use std::collections::BTreeSet;
use stepcheck_protocol::sat::{Clause, ClauseId, ClauseState, Literal, Step, Trail};

pub struct Propagator {
    /// For each literal, the clauses to visit when it becomes false.
    listeners: Vec<Vec<ClauseId>>,
    /// Each clause's two watches, if literals are watched.
    watches: Option<Vec<Vec<Literal>>>,
    /// Clauses that were false, and clauses that were unit, when they were last visited.
    conflicting: BTreeSet<ClauseId>,
    unit: BTreeSet<ClauseId>,
    pub visits: u64,
}

impl Propagator {
    pub fn new(variables: usize, watches_literals: bool) -> Self {
        Self {
            listeners: vec![Vec::new(); 2 * variables],
            watches: watches_literals.then(Vec::new),
            conflicting: BTreeSet::new(),
            unit: BTreeSet::new(),
            visits: 0,
        }
    }

    /// The first two literals must be those that are free first when the trail is undone.
    pub fn add(&mut self, id: ClauseId, clause: &[Literal]) {
        let mut heard = clause;
        if let Some(watches) = &mut self.watches {
            heard = &clause[..clause.len().min(2)];
            watches.push(heard.to_vec());
        }
        heard.iter().for_each(|literal| self.listeners[literal.index()].push(id));
        if clause.is_empty() { &mut self.conflicting } else { &mut self.unit }.insert(id);
    }

    /// The first false clause, or else the first unit one.
    pub fn next(&mut self, clauses: &[Clause], trail: &Trail) -> Option<(ClauseId, ClauseState)> {
        // The trail may have changed since a clause was noted, so its state is worked out again.
        while let Some(id) = self.conflicting.pop_first() {
            if trail.state(&clauses[id.index()]) == ClauseState::Conflicting {
                return Some((id, ClauseState::Conflicting));
            }
        }
        let mut noted = std::iter::from_fn(|| self.unit.pop_first());
        noted.find_map(|id| match trail.state(&clauses[id.index()]) {
            unit @ ClauseState::Unit(_) => Some((id, unit)),
            _ => None,
        })
    }

    /// Visits the clauses that listen to a literal which has just become false.
    pub fn falsified(
        &mut self,
        literal: Literal,
        clauses: &[Clause],
        trail: &Trail,
        steps: &mut Vec<Step>,
    ) {
        let mut listeners = std::mem::take(&mut self.listeners[literal.index()]);
        listeners.sort();
        listeners.retain(|&id| {
            self.visits += 1;
            let clause = &clauses[id.index()];
            if let Some(to) = self.move_watch(id, literal, clause, trail) {
                steps.push(Step::Watch { clause: id, from: literal, to });
                return false;
            }
            match trail.state(clause) {
                ClauseState::Conflicting => _ = self.conflicting.insert(id),
                ClauseState::Unit(_) => _ = self.unit.insert(id),
                ClauseState::Satisfied | ClauseState::Open => {}
            }
            true
        });
        self.listeners[literal.index()] = listeners;
    }

    /// Moves a watch off a false literal, unless the other watch is true or there is nowhere to go.
    fn move_watch(
        &mut self,
        id: ClauseId,
        from: Literal,
        clause: &[Literal],
        trail: &Trail,
    ) -> Option<Literal> {
        let watched = &mut self.watches.as_mut()?[id.index()];
        if watched.iter().any(|&watch| trail.value(watch) == Some(true)) {
            return None;
        }
        let will_do = |each: &Literal| !watched.contains(each) && trail.value(*each) != Some(false);
        let to = clause.iter().copied().find(will_do)?;
        *watched.iter_mut().find(|watch| **watch == from)? = to;
        self.listeners[to.index()].push(id);
        Some(to)
    }
}
