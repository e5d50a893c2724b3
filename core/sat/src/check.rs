//! Checks a model or a refutation. It shares no code with the search, on purpose.

use std::collections::BTreeSet;
use stepcheck_protocol::sat::{Clause, Literal, Premise, Refutation, Resolution, Verdict};

pub fn accepts(clauses: &[Clause], verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Sat(model) => first_false(clauses, model).is_none(),
        Verdict::Unsat(Some(refutation)) => refutes(clauses, refutation),
        Verdict::Unsat(None) | Verdict::Unknown(_) => true,
    }
}

/// The index of the first clause that has no true literal.
pub fn first_false(clauses: &[Clause], model: &[bool]) -> Option<usize> {
    clauses.iter().position(|clause| !clause.iter().any(|literal| literal.holds_in(model)))
}

/// Each line must follow from two earlier lines or clauses of the core, and the last must be empty.
fn refutes(clauses: &[Clause], Refutation { core, lines }: &Refutation) -> bool {
    let is_sound = |(at, line): (usize, &Resolution)| {
        let premise = |premise| match premise {
            Premise::Given(id) => core.binary_search(&id).ok().and(clauses.get(id.index())),
            Premise::Line(earlier) => Some(&lines[..at].get(earlier as usize)?.resolvent),
        };
        let [Some(left), Some(right)] = line.premises.map(premise) else { return false };
        let without = |clause: &Clause, pivot: Literal| {
            let mut rest = BTreeSet::from_iter(clause.iter().copied());
            rest.remove(&pivot).then_some(rest)
        };
        let resolvent = BTreeSet::from_iter(line.resolvent.iter().copied());
        [true, false].map(|value| line.pivot.literal(value)).into_iter().any(|pivot| {
            let rests = without(left, pivot).zip(without(right, !pivot));
            rests.is_some_and(|(left, right)| &left | &right == resolvent)
        })
    };
    let last = lines.last().map(|line| &line.resolvent);
    let last = last.or_else(|| clauses.get(core.first()?.index()));
    last.is_some_and(Vec::is_empty) && lines.iter().enumerate().all(is_sound)
}

#[test]
fn a_refutation_with_any_flaw_is_rejected() {
    use stepcheck_protocol::sat::{ClauseId, Variable};
    let [p, q] = [0, 1].map(|index| Variable(index).literal(true));
    let clauses = [vec![p, q], vec![!p], vec![!q]];
    let given = |index| Premise::Given(ClauseId(index));
    let line = |premises, pivot: Literal, resolvent| Resolution {
        premises,
        pivot: pivot.variable(),
        resolvent,
        learnt: None,
    };
    let sound = Refutation {
        core: (0..3).map(ClauseId).collect(),
        lines: vec![
            line([given(0), given(1)], p, vec![q]),
            line([Premise::Line(0), given(2)], q, vec![]),
        ],
    };
    assert!(refutes(&clauses, &sound));
    let flaws: [fn(&mut Refutation); 6] = [
        |proof| proof.lines.truncate(1),
        |proof| proof.lines.clear(),
        |proof| proof.core.truncate(2),
        |proof| proof.lines[0].resolvent.clear(),
        |proof| proof.lines[1].pivot = Variable(0),
        |proof| proof.lines[1].premises[0] = Premise::Line(1),
    ];
    for flaw in flaws {
        let mut flawed = sound.clone();
        flaw(&mut flawed);
        assert!(!refutes(&clauses, &flawed), "{flawed:?}");
    }
}
