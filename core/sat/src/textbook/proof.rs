//! The resolutions of a search, from which a refutation is cut.
//!
//! A false clause stays false when it is resolved with the clause that forced one of its literals.
//! Done for the literal that was assigned last, again and again, this traces a conflict back along
//! the trail. With no decision in the way, it ends at the empty clause.

use std::collections::{BTreeMap, BTreeSet};
use stepcheck_protocol::sat::{
    Assignment, Clause, ClauseId, Premise, Reason, Refutation, Resolution, Trail, Variable, resolve,
};

pub struct Proof<'a> {
    given: &'a [Clause],
    /// Every resolution so far, whether or not a refutation will need it.
    all: Refutation,
    /// The line of each learnt clause.
    learnt: Vec<Premise>,
    /// For each flipped variable, the clause that its first value made false.
    flips: Vec<Option<Premise>>,
    pub literal_count: usize,
}

impl<'a> Proof<'a> {
    pub fn new(given: &'a [Clause], variables: usize) -> Self {
        let (all, learnt) = Default::default();
        Self { given, all, learnt, flips: vec![None; variables], literal_count: 0 }
    }

    pub fn premise(&self, id: ClauseId) -> Premise {
        id.index().checked_sub(self.given.len()).map_or(Premise::Given(id), |at| self.learnt[at])
    }

    pub fn clause(&self, premise: Premise) -> &Clause {
        self.all.clause(premise, self.given)
    }

    pub fn learn(&mut self, id: ClauseId, derived: Premise) {
        if let Premise::Line(line) = derived {
            self.all.lines[line as usize].learnt = Some(id);
        }
        self.learnt.push(derived);
    }

    pub fn explain_flip(&mut self, variable: Variable, cause: Premise) {
        self.flips[variable.index()] = Some(cause);
    }

    /// Resolves a false clause on its literal that was assigned last, which must be no decision.
    pub fn resolve_latest(&mut self, falsified: Premise, trail: &Trail) -> (Premise, Assignment) {
        let positions =
            self.clause(falsified).iter().filter_map(|each| trail.position(each.variable()));
        let latest = trail.assignments()[positions.max().expect("the clause is not empty")];
        let pivot = latest.literal.variable();
        let reason = match latest.reason {
            Reason::Forced(clause) => self.premise(clause),
            _ => self.flips[pivot.index()].expect("a decision is not resolved away"),
        };
        // DPLL also flips a decision that played no part in the conflict. The cause then stands.
        if !self.clause(reason).contains(&latest.literal) {
            return (reason, latest);
        }
        let resolvent = resolve(self.clause(falsified), self.clause(reason), pivot);
        self.literal_count += resolvent.len();
        self.all.lines.push(Resolution {
            premises: [falsified, reason],
            pivot,
            resolvent,
            learnt: None,
        });
        (Premise::Line(self.all.lines.len() as u32 - 1), latest)
    }

    /// Just what the empty clause depends on.
    pub fn refutation(&self, empty: Premise) -> Refutation {
        let (mut needed, mut pending) = (BTreeSet::new(), vec![empty]);
        while let Some(premise) = pending.pop() {
            if let (true, Premise::Line(line)) = (needed.insert(premise), premise) {
                pending.extend(self.all.lines[line as usize].premises);
            }
        }
        let (mut kept, mut renumbered) = (Refutation::default(), BTreeMap::new());
        for premise in needed {
            match premise {
                Premise::Given(id) => kept.core.push(id),
                Premise::Line(line) => {
                    let old = &self.all.lines[line as usize];
                    let premises = old.premises.map(|each| *renumbered.get(&each).unwrap_or(&each));
                    renumbered.insert(premise, Premise::Line(kept.lines.len() as u32));
                    kept.lines.push(Resolution { premises, ..old.clone() });
                }
            }
        }
        kept
    }
}
