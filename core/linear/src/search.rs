//! Satisfiability of terms by DPLL(T), with varisat as the Boolean search.
//!
//! varisat proposes which atoms hold. Those that matter go to the arithmetic, which either solves
//! them or names a few that clash; these become a clause, and varisat proposes again. A solution
//! counts only once the original terms have been evaluated to true under it.

use crate::clauses::{Clauses, Cube};
use crate::formula::Formula;
use crate::integer::{self, Point, Solution};
use crate::lower::{Lowering, to_value};
use crate::presolve::{Constraint, Reasons};
use crate::{Polyhedron, Sum, Var, limits};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Op, Term, Terms, Value};

#[derive(Debug)]
pub enum Outcome {
    Sat(Model),
    /// The positions of some assumptions that cannot hold together.
    Unsat(Vec<usize>),
    /// Neither was shown. There may be a near miss: a solution of the linear relaxation.
    Unknown(Option<Model>),
}

impl Outcome {
    pub fn is_unsat(&self) -> bool {
        matches!(self, Self::Unsat(_))
    }

    pub fn model(self) -> Option<Model> {
        match self {
            Self::Sat(model) => Some(model),
            _ => None,
        }
    }
}

/// Keeps what it has learnt from one query to the next.
pub struct Search<'t> {
    lowering: Lowering<'t>,
    clauses: Clauses,
    observed: Vec<Sum>,
    /// The last solution, true or not.
    point: Point,
    /// Whether the last query ended on that solution.
    has_point: bool,
}

impl<'t> Search<'t> {
    /// `observed` are integer terms: the coordinates of [`Self::polyhedron`].
    pub fn new(terms: &'t Terms, observed: &[Term]) -> Self {
        let mut lowering = Lowering::new(terms);
        let observed = observed.iter().map(|&term| lowering.number(term)).collect();
        Self {
            lowering,
            clauses: Clauses::default(),
            observed,
            point: Point::default(),
            has_point: false,
        }
    }

    fn observed_vars(&self) -> Vec<Var> {
        self.observed.iter().flat_map(Sum::vars).collect()
    }

    /// Whether all of `assumptions` can hold at once.
    pub fn check(&mut self, assumptions: &[Term], budget: &Budget) -> Outcome {
        let roots: Vec<_> = assumptions.iter().map(|&term| self.lowering.truth(term)).collect();
        let known = self.clauses.size();
        self.clauses.encode(&self.lowering.formulas, &roots, self.observed_vars());
        _ = budget.spend(self.clauses.size() - known);
        let result = self.search(&roots, budget);
        self.has_point = result == Ok(Ok(()));
        match result {
            Ok(Ok(())) => {
                let model = self.model();
                let mut evaluator = model.evaluator(self.lowering.terms);
                let is_true = assumptions.iter().all(|&term| evaluator.holds(term));
                if is_true { Outcome::Sat(model) } else { Outcome::Unknown(Some(model)) }
            }
            Ok(Err(core)) => Outcome::Unsat(core),
            Err(_) => Outcome::Unknown(None),
        }
    }

    fn search(
        &mut self,
        roots: &[Formula],
        budget: &Budget,
    ) -> Result<Result<(), Vec<usize>>, Stop> {
        let mut refinements = 0;
        loop {
            budget.spend(10 + self.clauses.size() / 4)?;
            if let Err(core) = self.clauses.solve(roots) {
                return Ok(Err(core));
            }
            let cube = self.clauses.cube(&self.lowering.formulas, roots, self.observed_vars());
            // Each constraint carries a set with room for all the others.
            budget.spend(cube.atoms.len().saturating_pow(2) / 2_000)?;
            let formulas = &mut self.lowering.formulas;
            let numbered = cube.sums(formulas).into_iter().enumerate();
            let constraints: Vec<_> = numbered
                .map(|(number, sum)| Constraint { sum, reasons: Reasons::only(number) })
                .collect();
            match integer::solve(&constraints, budget)? {
                Solution::Found(point) => self.point = point,
                Solution::Impossible(reasons) => {
                    self.learn(&cube, &reasons);
                    continue;
                }
            }
            let mistaken = formulas.mistaken(&cube.vars, &self.point);
            if mistaken.is_empty() {
                return Ok(Ok(()));
            }
            if let Some(point) = formulas.pin(&constraints, &cube.vars, &self.point, budget) {
                self.point = point;
                return Ok(Ok(()));
            }
            if let Some(reasons) = formulas.refute_by_substitution(&constraints, budget) {
                self.learn(&cube, &reasons);
                continue;
            }
            refinements += 1;
            if refinements > limits::REFINEMENTS {
                return Ok(Ok(()));
            }
            mistaken.iter().for_each(|&var| formulas.add_lemma(var, &self.point));
            self.clauses.encode(formulas, &[], mistaken);
        }
    }

    fn learn(&mut self, cube: &Cube, reasons: &Reasons) {
        let clashing =
            cube.atoms.iter().enumerate().filter(|(number, _)| reasons.contains(*number));
        self.clauses.forbid(clashing.map(|(_, atom)| atom.0));
    }

    fn model(&self) -> Model {
        let Lowering { terms, truths, numbers, reads, .. } = &self.lowering;
        let value = |term: Term| match truths.get(&term) {
            Some(&truth) => Value::Bool(self.clauses.holds(truth)),
            None => to_value(&self.point.value(&numbers[&term]), terms.sort(term)),
        };
        let variables = truths
            .keys()
            .chain(numbers.keys())
            .filter(|&&term| matches!(terms.op(term), Op::Var(_)));
        let mut model = Model {
            scalars: variables.map(|&term| (term, value(term))).collect(),
            ..Model::default()
        };
        for &read in reads {
            let [array, index, _] = terms.node(read).operands;
            let index = model.evaluator(terms).value(index);
            model.elements.entry((array, index)).or_insert_with(|| value(read));
        }
        model
    }

    /// Whether a part of the last assumptions held in the last solution or near miss.
    pub fn held(&self, term: Term) -> Option<bool> {
        self.lowering
            .truths
            .get(&term)
            .filter(|_| self.has_point)
            .map(|&truth| self.clauses.holds(truth))
    }

    /// A convex set of solutions around the last solution or near miss, of just `assumptions`,
    /// which were among the last ones. Products are relaxed, so it may hold other points too.
    pub fn polyhedron(
        &mut self,
        assumptions: &[Term],
        budget: &Budget,
    ) -> Result<Option<Polyhedron>, Stop> {
        if !self.has_point {
            return Ok(None);
        }
        let roots: Vec<_> = assumptions.iter().map(|&term| self.lowering.truth(term)).collect();
        let formulas = &self.lowering.formulas;
        let cube = self.clauses.cube(formulas, &roots, self.observed_vars());
        Polyhedron::new(cube.sums(formulas), &self.observed, budget)
    }
}
