//! Marks the two kinds of exercise: give a model, and give the learnt clause.

use crate::{check, limits, read, textbook, tseitin};
use std::collections::BTreeSet;
use stepcheck_protocol::sat::{
    ClauseId, Literal, Method, Mistake, Problem, Request, Settings, Trail,
};

fn literals(answer: &str, problem: &Problem) -> Result<Vec<Literal>, Mistake> {
    read::literals(answer, problem).map_err(|name| Mistake::UnknownVariable { name })
}

/// A variable that the answer leaves out is false. Those of gates are worked out.
pub fn mark_model(problem: &Problem, answer: &str) -> Result<(), Mistake> {
    let given = BTreeSet::from_iter(literals(answer, problem)?);
    if let Some(twice) = given.iter().find(|&&literal| given.contains(&!literal)) {
        return Err(Mistake::BothValues { name: problem.name(twice.variable()) });
    }
    let mut model = vec![false; problem.variables.len()];
    given.iter().for_each(|literal| model[literal.variable().index()] = literal.is_positive());
    for gate in &problem.gates {
        let definition =
            tseitin::definition(gate.output.literal(true), gate.connective, &gate.inputs);
        model[gate.output.index()] ^= check::first_false(&definition, &model).is_some();
    }
    match check::first_false(&problem.clauses, &model) {
        None => Ok(()),
        Some(_) if !problem.gates.is_empty() => Err(Mistake::FormulaFalse),
        Some(index) => Err(Mistake::ClauseFalse {
            name: ClauseId(index as u32).to_string(),
            clause: problem.show_clause(&problem.clauses[index]),
        }),
    }
}

/// `conflict` is counted from 1. Some books drop the literals of level 0, so those may be left out.
pub fn mark_learnt_clause(
    problem: &Problem,
    request: &Request,
    conflict: u32,
    answer: &str,
) -> Result<(), Mistake> {
    let settings = Settings { method: Method::Cdcl, ..request.settings };
    let decisions = read::literals(&request.decisions, problem).unwrap_or_default();
    let steps = if limits::can_be_stepped(problem) { limits::STEPS } else { 0 };
    let search = textbook::solve(problem, settings, &decisions, steps).search;
    let none = Mistake::NoSuchConflict { conflicts: search.learnt.len() as u32 };
    let steps = &search.steps[..search.analysed_conflict(conflict).ok_or(none)?];
    let (trail, learnt) =
        (Trail::after(steps, problem.variables.len()), &search.learnt[conflict as usize - 1]);
    // A list of literals could as well be joined by "and", which would be the opposite of a clause.
    if answer.contains(['&', '∧', '=', '>', '→'])
        || answer.split_whitespace().any(|word| word == "and")
    {
        return Err(Mistake::NotAClause);
    }
    let given = BTreeSet::from_iter(literals(answer, problem)?);
    if let Some(&literal) = given.iter().find(|&&literal| trail.value(literal) != Some(false)) {
        return Err(Mistake::NotFalse { literal: problem.show(literal) });
    }
    let level = trail.level();
    let count = given.iter().filter(|&&literal| trail.level_of(literal) == level).count() as u32;
    let is_needed = |literal: &&Literal| trail.level_of(**literal) > 0;
    if count > 1 {
        Err(Mistake::SeveralAtLevel { count, level })
    } else if !given.contains(&learnt[0]) {
        Err(Mistake::NotFirstUip)
    } else if BTreeSet::from_iter(learnt.iter().filter(is_needed))
        != given.iter().filter(is_needed).collect()
    {
        Err(Mistake::OtherLiterals)
    } else {
        Ok(())
    }
}
