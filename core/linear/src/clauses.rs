//! The Boolean skeleton of formulas, as clauses for varisat.

use crate::formula::{Formula, Formulas, Node};
use crate::{Rational, Sum, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use varisat::{ExtendFormula, Lit};

#[derive(Default)]
pub struct Clauses {
    sat: varisat::Solver<'static>,
    literals: FxHashMap<usize, Lit>,
    /// The bounds met on each form, of which each implies the one below.
    ladders: FxHashMap<Sum, BTreeMap<Rational, Lit>>,
    /// How many definitions of each variable are among the clauses.
    defined: FxHashMap<Var, usize>,
    assignment: Vec<Lit>,
}

/// What makes some formulas true under the current assignment.
#[derive(Default)]
pub struct Cube {
    /// Atoms that hold, each with its meaning as a non-negative sum.
    pub atoms: Vec<(Formula, Sum)>,
    pub vars: Vec<Var>,
}

impl Clauses {
    pub fn size(&self) -> usize {
        self.literals.len()
    }

    fn known(&self, formula: Formula) -> Lit {
        self.literals[&formula.index()] ^ formula.is_negated()
    }

    /// Adds clauses for the formulas, and for the definitions of `vars` and all they mention.
    pub fn encode(&mut self, formulas: &Formulas, roots: &[Formula], mut vars: Vec<Var>) {
        let (mut pending, mut asserted, mut gates) = (roots.to_vec(), Vec::new(), Vec::new());
        loop {
            if let Some(var) = vars.pop() {
                let variable = &formulas.variables[var.index()];
                let done = self.defined.insert(var, variable.definitions.len());
                pending.extend(&variable.definitions[done.unwrap_or(0)..]);
                asserted.extend(&variable.definitions[done.unwrap_or(0)..]);
                if done.is_none() {
                    vars.extend(
                        variable.operation.iter().flat_map(|operation| operation.operands()),
                    );
                }
                continue;
            }
            let Some(formula) = pending.pop() else { break };
            if self.literals.contains_key(&formula.index()) {
                continue;
            }
            let mut literal = self.sat.new_lit();
            match &formulas.nodes[formula.index()] {
                Node::Free(_) => {}
                Node::AtLeast(form, bound) => {
                    // varisat tries false first. Making that the side with zero keeps models small.
                    literal = literal ^ !bound.is_positive();
                    self.add_rung(form, bound, literal);
                    vars.extend(form.vars());
                }
                Node::All(parts) => {
                    literal = !literal;
                    pending.extend(parts);
                    gates.push((literal, parts));
                }
            }
            self.literals.insert(formula.index(), literal);
        }
        for (gate, parts) in gates {
            let mut clause = vec![gate];
            for &part in parts {
                self.sat.add_clause(&[!gate, self.known(part)]);
                clause.push(!self.known(part));
            }
            self.sat.add_clause(&clause);
        }
        for definition in asserted {
            self.sat.add_clause(&[self.known(definition)]);
        }
    }

    fn add_rung(&mut self, form: &Sum, bound: &Rational, literal: Lit) {
        let ladder = self.ladders.entry(form.clone()).or_default();
        if let Some((_, &below)) = ladder.range(..bound).next_back() {
            self.sat.add_clause(&[!literal, below]);
        }
        if let Some((_, &above)) = ladder.range(bound..).next() {
            self.sat.add_clause(&[!above, literal]);
        }
        ladder.insert(bound.clone(), literal);
    }

    /// Rules out that all of `atoms` hold.
    pub fn forbid(&mut self, atoms: impl Iterator<Item = Formula>) {
        let clause: Vec<_> = atoms.map(|atom| !self.known(atom)).collect();
        self.sat.add_clause(&clause);
    }

    /// Finds an assignment, or else the positions of assumptions that clash.
    pub fn solve(&mut self, assumptions: &[Formula]) -> Result<(), Vec<usize>> {
        let literals: Vec<_> = assumptions.iter().map(|&formula| self.known(formula)).collect();
        self.sat.assume(&literals);
        if self.sat.solve().expect("only writing a proof can fail") {
            self.assignment = self.sat.model().unwrap_or_default();
            return Ok(());
        }
        let core = self.sat.failed_core().unwrap_or_default();
        Err((0..literals.len()).filter(|&position| core.contains(&literals[position])).collect())
    }

    pub fn holds(&self, formula: Formula) -> bool {
        let Some(&literal) = self.literals.get(&formula.index()) else { return false };
        let found = self.assignment.binary_search_by_key(&literal.var(), |assigned| assigned.var());
        let is_set = found.is_ok_and(|position| self.assignment[position].is_positive());
        (is_set == literal.is_positive()) != formula.is_negated()
    }

    /// The atoms that `roots` and the values of `vars` rest on: of a false conjunction only one
    /// false part, and the definitions of only those variables that are met.
    pub fn cube(&self, formulas: &Formulas, roots: &[Formula], mut vars: Vec<Var>) -> Cube {
        let (mut cube, mut pending) = (Cube::default(), roots.to_vec());
        let (mut seen, mut seen_vars) = (FxHashSet::default(), FxHashSet::default());
        loop {
            if let Some(var) = vars.pop() {
                if seen_vars.insert(var) {
                    let variable = &formulas.variables[var.index()];
                    cube.vars.push(var);
                    pending.extend(&variable.definitions[..self.defined[&var]]);
                    vars.extend(
                        variable.operation.iter().flat_map(|operation| operation.operands()),
                    );
                }
                continue;
            }
            let Some(formula) = pending.pop() else { break };
            if !seen.insert(formula) {
                continue;
            }
            match &formulas.nodes[formula.index()] {
                Node::Free(_) => {}
                Node::AtLeast(form, bound) => {
                    let excess = form.plus(-bound);
                    cube.atoms.push((
                        formula,
                        if formula.is_negated() { (-&excess).plus(-1) } else { excess },
                    ));
                    vars.extend(form.vars());
                }
                Node::All(parts) if formula.is_negated() => {
                    pending.extend(parts.iter().map(|&part| !part).find(|&part| self.holds(part)));
                }
                Node::All(parts) => pending.extend(parts),
            }
        }
        cube.vars.sort();
        cube
    }
}

impl Cube {
    /// The atoms, followed by the ranges of the variables.
    pub fn sums(&self, formulas: &Formulas) -> Vec<Sum> {
        let mut sums: Vec<_> = self.atoms.iter().map(|atom| atom.1.clone()).collect();
        for &var in &self.vars {
            let variable = &formulas.variables[var.index()];
            if variable.is_confined {
                sums.extend(variable.interval[0].iter().map(|least| Sum::from(var).plus(-least)));
                sums.extend(
                    variable.interval[1].iter().map(|most| (-&Sum::from(var)).plus(most.clone())),
                );
            }
        }
        sums
    }
}
