//! The path formula: each assignment makes a new version of its variable, and each test must hold.
//! It has a solution just if some run takes the path.

use crate::automaton::{Automaton, Block, Names};
use crate::claims::conjuncts;
use crate::small::Solution;
use crate::subject::obstacle;
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::c::Witness;
use stepcheck_protocol::proofs::{Conjunct, Obstacle};
use stepcheck_protocol::{Budget, Span};
use stepcheck_solver::{Model, Sort, Term, Terms};
use stepcheck_symex::Draw;

pub struct PathFormula {
    parts: Vec<Part>,
    blocks: usize,
    names: Names,
    draws: Vec<Draw>,
    /// A solution, or else the positions of some parts that clash.
    answer: Result<Model, Vec<usize>>,
}

struct Part {
    block: usize,
    span: Span,
    holds: Term,
    /// For an assignment, the new version and its value.
    assigns: Option<(Term, Term)>,
    is_shown: bool,
}

impl PathFormula {
    /// If it `is_shown`, the clash is made as small as can be.
    pub fn new(
        automaton: &Automaton,
        blocks: &[Block],
        is_shown: bool,
        budget: &Budget,
    ) -> Result<Self, Obstacle> {
        let terms = automaton.terms();
        let mut path = Self {
            parts: Vec::new(),
            blocks: blocks.len(),
            names: automaton.names.clone(),
            draws: Vec::new(),
            answer: Err(Vec::new()),
        };
        let mut state = automaton.start(&mut path.names);
        for (block, edge) in blocks
            .iter()
            .enumerate()
            .flat_map(|(at, block)| block.edges(automaton).map(move |edge| (at, edge)))
        {
            let (mut before, span) =
                (state.take(terms, edge, &mut path.names), edge.statement.span);
            for mut draw in edge.draws.iter().cloned() {
                draw.map_terms(|term| terms.substitute(term, &mut before));
                path.draws.push(draw);
            }
            for condition in state.conditions.drain(..) {
                let part = |holds| Part {
                    block,
                    span,
                    holds,
                    assigns: None,
                    is_shown: condition.is_shown,
                };
                path.parts.extend(conjuncts(terms, condition.holds).into_iter().map(part));
            }
            for &(var, old) in edge
                .updates
                .iter()
                .filter(|update| !matches!(terms.sort(update.0), Sort::Array { .. }))
            {
                // An input is a new version already.
                if !edge.inputs.contains(&old) {
                    let (value, version) = (state.value(var), path.names.version(terms, var));
                    path.parts.push(Part {
                        block,
                        span,
                        holds: terms.eq(version, value),
                        assigns: Some((version, value)),
                        is_shown: true,
                    });
                    state.values.insert(var, version);
                }
            }
        }
        let (all, mut decider) = (path.conditions(), Decider::new(terms));
        path.answer = match decider.check(&all, budget) {
            Outcome::Sat(model) => Ok(model),
            Outcome::Unknown(_) => {
                return Err(budget.spend(0).map_or_else(obstacle, |()| Obstacle::Undecided));
            }
            Outcome::Unsat(mut clash) => {
                for spare in clash.clone().into_iter().filter(|_| is_shown) {
                    let others: Vec<_> =
                        clash.iter().filter(|&&at| at != spare).map(|&at| all[at]).collect();
                    if decider.refutes(&others, budget) {
                        clash.retain(|&at| at != spare);
                    }
                }
                Err(clash)
            }
        };
        Ok(path)
    }

    fn conditions(&self) -> Vec<Term> {
        self.parts.iter().map(|part| part.holds).collect()
    }

    pub fn is_spurious(&self) -> bool {
        self.answer.is_err()
    }

    /// In blocks.
    pub fn length(&self) -> usize {
        self.blocks
    }

    /// The choices of a run that takes the path.
    pub fn witness(&self, automaton: &Automaton, budget: &Budget) -> Witness {
        let (symex, terms, model) =
            (&automaton.walker.symex, automaton.terms(), self.answer.clone().unwrap_or_default());
        let small =
            Solution::new(terms, &mut Decider::new(terms), &self.conditions(), model, budget)
                .with_ordinary_inputs(symex, &self.draws);
        symex.witness_of(&self.draws, &small)
    }

    pub fn shown(&self, terms: &Terms) -> Vec<Vec<Conjunct>> {
        let (mut blocks, show) =
            (vec![Vec::new(); self.blocks], |term| self.names.show(terms, term));
        for (at, part) in self.parts.iter().enumerate() {
            let clashes = self.answer.as_ref().is_err_and(|clash| clash.contains(&at));
            let text = || {
                part.assigns.map_or_else(
                    || show(part.holds),
                    |(version, value)| format!("{} == {}", show(version), show(value)),
                )
            };
            blocks[part.block].extend((part.is_shown || clashes).then(|| Conjunct {
                span: part.span,
                text: text(),
                clashes,
            }));
        }
        blocks
    }
}
