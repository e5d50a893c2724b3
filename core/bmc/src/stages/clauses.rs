//! The clauses, with variables named by the bits that they stand for, and traced to their lines.

use super::Staged;
use super::formula::Listing;
use super::recorder::Row;
use crate::limits;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use stepcheck_c::ir::Scalar;
use stepcheck_protocol::bugs::{Clause, Cnf, LineKind, Literal};
use stepcheck_protocol::sat::Problem;
use stepcheck_sat::{Named, STEPPED_CLAUSES, problem_of};
use stepcheck_solver::{Lit, Solver, Sort};
use stepcheck_symex::Value;

/// For each variable that is a bit of a named value, its positive literal.
pub struct Literals(FxHashMap<usize, Literal>);

impl Literals {
    pub fn new(staged: &Staged, listing: &Listing, solver: &Solver) -> Self {
        let mut named = FxHashMap::default();
        for (index, line) in (0..).zip(&listing.formula) {
            let defined =
                line.parent.and_then(|row| staged.recorder.rows[row as usize].defines.as_ref());
            let Some((name, Value::Term(term), _)) = defined else { continue };
            let has_bits = staged.symex.terms.sort(*term) != Sort::Bool;
            for (bit, literal) in
                (0..).zip(solver.literals(*term)).filter_map(|(bit, literal)| Some((bit, literal?)))
            {
                let positive = literal.is_positive();
                named.entry(literal.index()).or_insert_with(|| Literal {
                    positive,
                    name: name.clone(),
                    index: has_bits.then_some(bit),
                    line: Some(index),
                });
            }
        }
        Self(named)
    }

    pub fn clause(&self, literals: &[Lit]) -> Clause {
        let literal = |lit: &Lit| match self.0.get(&lit.index()) {
            Some(named) => {
                Literal { positive: named.positive == lit.is_positive(), ..named.clone() }
            }
            None => Literal {
                positive: lit.is_positive(),
                name: "t".into(),
                index: Some(lit.index() as u32 + 1),
                line: None,
            },
        };
        literals.iter().map(literal).collect()
    }
}

pub fn list(staged: &Staged, listing: &Listing, solver: &Solver) -> Cnf {
    let (literals, lines) = (Literals::new(staged, listing, solver), listing.formula.len());
    let mut cnf = Cnf {
        variable_count: solver.variable_count() as u64,
        clause_count: solver.clauses().count() as u64,
        unsliced_clause_count: None,
        costs: vec![0; lines],
        clauses: vec![Vec::new(); lines],
    };
    let room = (limits::LISTED_CLAUSES / lines).clamp(4, limits::CLAUSES_PER_LINE);
    for (clause, origin) in solver.clauses().iter() {
        let line = listing.line_of(origin);
        cnf.costs[line] += 1;
        if cnf.clauses[line].len() < room {
            cnf.clauses[line].push(literals.clause(clause));
        }
    }
    cnf
}

/// The clauses for the textbook solver, if they are few enough.
pub fn problem(staged: &Staged, listing: &Listing, clause_count: u64) -> Option<Problem> {
    (clause_count <= STEPPED_CLAUSES as u64).then_some(())?;
    let rows = || {
        listing.formula.iter().filter_map(|line| staged.recorder.rows.get(line.parent? as usize))
    };
    // What a variable holds before `scanf` sets it is not what a student means by an input.
    let reads = rows().any(|row| row.line.kind == LineKind::Input && !row.is_unset);
    let named = |row: &Row| {
        let (name, Value::Term(term), ty) = row.defines.as_ref()? else { return None };
        Some(Named {
            name: name.clone(),
            term: *term,
            place: row.line.span,
            is_input: row.line.kind == LineKind::Input
                && !row.is_unset_index
                && !(reads && row.is_unset),
            is_signed: ty.and_then(Scalar::int).map(|int| int.signed),
        })
    };
    let named = Vec::from_iter(rows().filter_map(named));
    let origin = |term| listing.formula[listing.line_of(term)].span;
    let budget = staged.budget.afresh(limits::REMARK_WORK);
    let solver = staged.encode(staged.focus.slice, &budget).ok()?;
    problem_of(solver, &staged.symex.terms, &named, origin, &budget)
}

pub fn dimacs(staged: &Staged, solver: &Solver) -> String {
    let named = Literals::new(staged, &super::formula::list(staged), solver).0;
    let mut text = String::new();
    for (variable, Literal { positive, name, index, .. }) in
        (0..solver.variable_count()).filter_map(|variable| Some((variable, named.get(&variable)?)))
    {
        let bit = index.map_or(String::new(), |bit| format!("[{bit}]"));
        let _ =
            writeln!(text, "c {}{} {name}{bit}", if *positive { "" } else { "-" }, variable + 1);
    }
    let _ = writeln!(text, "p cnf {} {}", solver.variable_count(), solver.clauses().count());
    for (clause, _) in solver.clauses().iter() {
        for literal in clause {
            let _ = write!(text, "{} ", literal.to_dimacs());
        }
        text += "0\n";
    }
    text
}
