//! The incremental solver for Boolean, bit-vector, float and array terms.

mod model;

use crate::blast::Blaster;
use crate::circuit::Wire;
use crate::cnf::Encoder;
use crate::cone::Cone;
use crate::search::{Answer, Search};
use crate::{Clauses, Model, Term, Terms, limits, sample};
use stepcheck_protocol::{Budget, Stop};
use varisat::Lit;

/// Keeps its circuit and what it has learnt from one question to the next. Use it with one
/// [`Terms`] only. It stays usable after any [`Stop`].
#[derive(Default)]
pub struct Solver {
    blaster: Blaster,
    encoder: Encoder,
    search: Search,
    /// Assertions that are not yet clauses.
    pending: Vec<Term>,
    /// The other assertions, with their wires.
    asserted: Vec<(Term, Wire)>,
    /// Whether to run the circuit on some sample inputs before varisat is asked.
    pub samples_first: bool,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Sat(Model),
    /// With the assumptions that are to blame. That is only a hint: after many questions, varisat
    /// can leave some out.
    Unsat(Vec<Term>),
    Unknown(Stop),
}

impl Solver {
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses neither value ranges nor polarity, so that its clauses are a textbook's.
    pub fn plain() -> Self {
        let mut solver = Self::default();
        (solver.blaster.plain, solver.encoder.plain) = (true, true);
        solver
    }

    /// Makes `term` part of every later question.
    pub fn assert(&mut self, term: Term) {
        self.pending.push(term);
    }

    /// Can the assertions and the assumptions all hold?
    pub fn check(&mut self, terms: &Terms, assumptions: &[Term], budget: &Budget) -> Outcome {
        self.decide(terms, assumptions, budget).unwrap_or_else(Outcome::Unknown)
    }

    /// Turns the assertions into clauses without solving, and returns the assumptions' literals.
    pub fn encode(
        &mut self,
        terms: &Terms,
        assumptions: &[Term],
        budget: &Budget,
    ) -> Result<Vec<Lit>, Stop> {
        while let Some(&term) = self.pending.last() {
            let wire = self.blaster.blast(terms, term, budget)?;
            self.encoder.assert(&self.blaster.circuit, wire, term, budget)?;
            self.asserted.push((term, wire));
            self.pending.pop();
        }
        let mut literals = Vec::with_capacity(assumptions.len());
        for &term in assumptions {
            let wire = self.blaster.blast(terms, term, budget)?;
            literals.push(self.encoder.literal(&self.blaster.circuit, wire, budget)?);
        }
        Ok(literals)
    }

    /// Adds clauses for all of a term's circuit, whether or not a question needs it.
    pub fn define(&mut self, terms: &Terms, term: Term, budget: &Budget) -> Result<(), Stop> {
        self.blaster.blast(terms, term, budget)?;
        for &wire in
            self.blaster.word(term).unwrap_or_default().iter().filter(|wire| !wire.is_const())
        {
            self.encoder.literal(&self.blaster.circuit, wire, budget)?;
            self.encoder.literal(&self.blaster.circuit, !wire, budget)?;
        }
        Ok(())
    }

    fn decide(
        &mut self,
        terms: &Terms,
        assumptions: &[Term],
        budget: &Budget,
    ) -> Result<Outcome, Stop> {
        if assumptions.contains(&Term::FALSE) {
            return Ok(Outcome::Unsat(vec![Term::FALSE]));
        }
        if self.samples_first
            && let Some(outcome) = self.sample(terms, assumptions, budget)?
        {
            return Ok(outcome);
        }
        self.search(terms, assumptions, budget)
    }

    fn sample(
        &mut self,
        terms: &Terms,
        assumptions: &[Term],
        budget: &Budget,
    ) -> Result<Option<Outcome>, Stop> {
        let mut goals: Vec<Wire> = self.asserted.iter().map(|&(_, wire)| wire).collect();
        for &term in self.pending.iter().chain(assumptions) {
            goals.push(self.blaster.blast(terms, term, budget)?);
        }
        let circuit = &self.blaster.circuit;
        let cone = Cone::new(circuit, &goals);
        let words: Vec<&[Wire]> =
            self.blaster.inputs.iter().filter_map(|&term| self.blaster.word(term)).collect();
        budget.spend_conflicts(
            limits::SAMPLE_PASSES * cone.steps_per_pass() / limits::STEPS_PER_WORK_UNIT,
        )?;
        Ok(sample::try_some(&cone, &words, |sample| self.sampled(terms, assumptions, sample)))
    }

    fn search(
        &mut self,
        terms: &Terms,
        assumptions: &[Term],
        budget: &Budget,
    ) -> Result<Outcome, Stop> {
        loop {
            let literals = self.encode(terms, assumptions, budget)?;
            budget.spend_conflicts(
                1 + (self.encoder.variable_count / limits::GATES_PER_WORK_UNIT) as u64,
            )?;
            match self.search.solve(&self.encoder.clauses, &literals, budget)? {
                Answer::Unsat(core) => {
                    let blamed =
                        assumptions.iter().zip(literals).filter(|(_, lit)| core.contains(lit));
                    return Ok(Outcome::Unsat(blamed.map(|(&term, _)| term).collect()));
                }
                Answer::Sat(values) => {
                    let is_set = |wire| {
                        self.encoder
                            .known_literal(wire)
                            .is_some_and(|lit| values.get(lit.index()) == Some(&true))
                    };
                    match self.model(terms, assumptions, &is_set) {
                        Ok(model) => return Ok(Outcome::Sat(model)),
                        Err(lemmas) => self.pending = lemmas,
                    }
                }
            }
        }
    }

    pub fn clauses(&self) -> &Clauses {
        &self.encoder.clauses
    }

    pub fn variable_count(&self) -> usize {
        self.encoder.variable_count
    }

    pub fn conflicts(&self) -> u64 {
        self.search.conflicts()
    }

    /// The first `count` short clauses that varisat learnt.
    pub fn learnt(&self, count: usize) -> Vec<Vec<Lit>> {
        self.search.learnt(count)
    }

    /// The literal of each bit of `term`, lowest first, where the clauses have one.
    pub fn literals(&self, term: Term) -> impl Iterator<Item = Option<Lit>> {
        let word = self.blaster.word(term).unwrap_or_default();
        word.iter().map(|&wire| self.encoder.known_literal(wire).filter(|_| !wire.is_const()))
    }
}
