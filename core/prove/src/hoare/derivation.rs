//! Weakest preconditions, written out a statement at a time.
//!
//! wp(x = e, Q) is Q with e in the place of x, and wp(a test c, Q) is c ⟹ Q. Terms would simplify
//! `0 <= 0` away, so the substitution is done on the text: a variable is given e as its name.

use super::paths::Path;
use crate::automaton::{Automaton, Edge, Names};
use crate::claims::conjuncts;
use crate::limits;
use stepcheck_c::ir::Origin;
use stepcheck_protocol::proofs::VerificationCondition;
use stepcheck_solver::{Op, Sort, Term};
use stepcheck_symex::Draw;

/// Statements up to which a path is derived. The text of each line grows with those after it.
const LONGEST: usize = 40;

/// The condition for a path, with no answer yet. It is only derived for a lesson.
pub fn of(automaton: &Automaton, path: &Path, is_lesson: bool) -> VerificationCondition {
    let head = |node: usize| {
        let own = automaton.nodes[node].head.as_ref().and_then(|head| head.claims);
        own.map_or(automaton.span(node), |own| {
            automaton.walker.symex.program.claims.loops[own].head
        })
    };
    let is_seen = |edge: &Edge| {
        let assigns =
            edge.updates.iter().any(|update| !automaton.names.get(update.0).starts_with("__"));
        !edge.statement.text.is_empty()
            && (edge.test != Term::TRUE || assigns)
            && !is_generated(automaton, edge)
    };
    let starts = (0..path.edges.len())
        .filter(|&at| is_lesson && path.edges.len() <= LONGEST && is_seen(&path.edges[at]));
    VerificationCondition {
        duty: path.duty,
        from: (path.from != Automaton::START).then(|| head(path.from)),
        to: head(path.to),
        given: claim(automaton, &automaton.names, &path.given),
        goal: claim(automaton, &automaton.names, &path.goal),
        derivation: starts
            .map(|at| {
                (
                    path.edges[at].statement.clone(),
                    precondition(automaton, &path.edges[at..], &path.goal),
                )
            })
            .collect(),
        holds: None,
        counter_state: None,
    }
}

/// Whether an edge only concerns the counter of a `requires \forall`.
fn is_generated(automaton: &Automaton, edge: &Edge) -> bool {
    automaton
        .terms()
        .variables([edge.test])
        .iter()
        .any(|&var| automaton.names.get(var).starts_with("__checked"))
}

fn precondition(automaton: &Automaton, edges: &[Edge], goal: &[Term]) -> String {
    let (terms, mut names, mut parts) = (automaton.terms(), automaton.names.clone(), Vec::new());
    for (at, edge) in edges.iter().enumerate() {
        let marked = |text: String| if at == 0 { format!("⟦{text}⟧") } else { text };
        // An array that the caller passes is there from the start.
        let is_passed = |&input: &Term| {
            edge.from == Automaton::START
                && matches!(terms.sort(input), Sort::Array { .. })
                && edge
                    .draws
                    .iter()
                    .any(|draw| matches!(draw, Draw::Value { origin: Origin::Outside { .. }, .. }))
        };
        for &input in edge.inputs.iter().filter(|input| !is_passed(input)) {
            names.set(input, format!("{}′", automaton.names.get(input)));
            names.bound.retain(|&bound| bound != input);
        }
        if edge.test != Term::TRUE && !is_generated(automaton, edge) {
            let test = claim(automaton, &names, &conjuncts(terms, edge.test));
            parts.push(marked(if test.contains('⟹') { format!("({test})") } else { test }));
        }
        let value = |&(var, value): &(Term, Term)| {
            let text = Some(names.show(terms, value)).filter(|it| it.len() <= limits::VALUE_BYTES);
            let text = text.unwrap_or("…".into());
            let is_atom = matches!(terms.op(value), Op::Var(_) | Op::Select | Op::Store)
                || terms.is_const(value) && !text.starts_with('-');
            (var, marked(if is_atom { text } else { format!("({text})") }))
        };
        let values: Vec<_> = edge
            .updates
            .iter()
            .filter(|it| !is_passed(&it.1) || !edge.inputs.contains(&it.1))
            .map(value)
            .collect();
        values.into_iter().for_each(|(var, text)| names.set(var, text));
    }
    parts.push(claim(automaton, &names, goal));
    parts.join(" ⟹ ")
}

/// A conjunction, in which the parts about any index are quantified.
pub fn claim(automaton: &Automaton, names: &Names, conjuncts: &[Term]) -> String {
    let terms = automaton.terms();
    let part = |&conjunct: &Term| {
        let is_general = terms.variables([conjunct]).iter().any(|var| names.bound.contains(var));
        let text = names.show(terms, conjunct);
        let is_loose = is_general || matches!(terms.op(conjunct), Op::Or | Op::Ite);
        if is_loose && conjuncts.len() > 1 { format!("({text})") } else { text }
    };
    if conjuncts.is_empty() {
        "true".into()
    } else {
        conjuncts.iter().map(part).collect::<Vec<_>>().join(" && ")
    }
}
