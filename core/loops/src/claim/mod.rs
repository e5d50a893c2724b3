//! Judges a ranking function or a recurrent set of the student's own.
//!
//! A claim is about one loop's head, from one visit to the next. The rounds of inner loops lie in
//! between, so the claim is carried through them: the value that the ranking function had at the
//! head becomes a variable of theirs, and invariants say how it relates to the present one.

mod parse;
mod recurrence;

use crate::explain::text;
use crate::limits;
use crate::prove::{Attempt, Level, Scope, Subject};
use crate::source::{Source, blocks_of};
use parse::{Mistake, parse, truth};
use std::rc::Rc;
use stepcheck_check::{check_invariants, descends};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::loops::{Claim, ClaimKind, Judgement, Request};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Model, Term};
use stepcheck_system::{Edge, LocationId, Place, System, Walker};

pub fn judge(source: &Source, request: &Request, claim: &Claim, deadline: &Deadline) -> Judgement {
    let budget = Budget::new(limits::UNITS_FOR_PATHS, deadline.clone());
    let Some(&user) = source.loops.get(claim.focus as usize) else { return Judgement::Undecided };
    let walker = Walker::new(source.program.clone(), claim.ints, request.assumptions);
    let program = &request.program;
    let expanded = stepcheck_c::expand_macros(&claim.text, &program.source, &program.into());
    let text = expanded.as_ref().unwrap_or(&claim.text);
    let Ok(whole) = System::new(walker.into(), &budget) else {
        return Judgement::Undecided;
    };
    let each = source.get(user);
    let heads =
        whole.ids().filter(|&id| whole[id].place == Place::Loop(user.function, each.header));
    let judge_at = |head: LocationId| {
        // Heads are numbered in the program's order, so those within the loop come right after it.
        let is_within = |&id: &LocationId| match whole[id].place {
            Place::Loop(function, block) if function == user.function => {
                block != each.header && blocks_of(each).contains(&block)
            }
            _ => true,
        };
        let cycle = whole.cycles.iter().find(|cycle| cycle.contains(head));
        let inner = whole
            .ids()
            .skip(head.0 + 1)
            .take_while(is_within)
            .filter(|&id| cycle.is_some_and(|cycle| cycle.contains(id)))
            .collect();
        let case = Case { whole: &whole, head, inner, budget: &budget };
        match (case.read(text), claim.kind) {
            (Err(judgement), _) => judgement,
            (Ok(parts), ClaimKind::Ranking) => case.ranking(&parts),
            (Ok(parts), ClaimKind::RecurrentSet) => case.recurrent_set(
                whole.terms().all(parts.iter().map(|&part| truth(whole.terms(), part))),
            ),
        }
    };
    // A function may be called from several places: all must be ranked, and one that recurs is enough.
    let judgements: Vec<_> = heads.map(judge_at).collect();
    let decisive = judgements
        .iter()
        .find(|judgement| judgement.is_proof() == (claim.kind == ClaimKind::RecurrentSet));
    decisive.or(judgements.first()).cloned().unwrap_or(Judgement::NotReached)
}

struct Case<'a> {
    whole: &'a System,
    head: LocationId,
    inner: Vec<LocationId>,
    budget: &'a Budget,
}

impl Case<'_> {
    fn read(&self, text: &str) -> Result<Vec<Term>, Judgement> {
        let (terms, location) = (self.whole.terms(), &self.whole[self.head]);
        let vars = || {
            location
                .vars
                .iter()
                .chain(&location.constants)
                .filter(|var| !var.name.is_empty() && var.name != "next_byte")
        };
        let int = self.whole.walker.symex.program.types.int_type(stepcheck_c::ir::IntKind::Int);
        let lookup = |name: &str| match name {
            "INT_MAX" => Some(terms.int(int.max())),
            "INT_MIN" => Some(terms.int(int.min())),
            _ => vars().find(|var| var.name == name)?.number(terms),
        };
        parse(terms, text, &lookup).map_err(|mistake| match mistake {
            Mistake::Syntax(rest) => Judgement::Syntax { rest },
            Mistake::UnknownName(name) => {
                let known =
                    vars().filter(|var| var.source.is_some() && var.number(terms).is_some());
                Judgement::UnknownName { name, known: known.map(|var| var.name.clone()).collect() }
            }
        })
    }

    fn state(&self, system: &System, id: LocationId, model: &Model) -> String {
        text::state(system.terms(), &system[id], &mut model.evaluator(system.terms()), |term| term)
    }

    fn ranking(&self, parts: &[Term]) -> Judgement {
        let (system, remembered) = self.whole.remembering(self.head, &self.inner, parts);
        let subject = Rc::new(Subject::unsliced(system));
        let (system, mut attempt) = (&subject.system, Attempt::new(subject.clone()));
        let rounds: Vec<_> = system
            .edges()
            .filter(|edge| {
                edge.to == self.head && (edge.from == self.head || self.inner.contains(&edge.from))
            })
            .collect();
        let cycle = system.cycles.iter().find(|cycle| cycle.head == self.head);
        let mut judgement = Judgement::Undecided;
        for level in [None, Some(Level::Relations), Some(Level::Cases)] {
            if level.is_some_and(|level| {
                attempt
                    .strengthen(
                        Scope::Upstream,
                        level,
                        &[],
                        &self.budget.portion(self.budget.left() / 3),
                    )
                    .is_err()
            }) {
                continue;
            }
            let fails = |edge: &&Edge| {
                let before = if edge.from == self.head { parts } else { &remembered };
                let after: Vec<_> = parts.iter().map(|&part| system.after(edge, part)).collect();
                let fails = system.terms().not(descends(system.terms(), before, &after, false));
                // As in our own proofs, a round that no other can follow need not descend.
                let counts = cycle.map_or(Term::TRUE, |cycle| {
                    system.after(edge, system.may_stay(self.head, cycle))
                });
                let step =
                    system.given(edge.from, &attempt.invariants, &[edge.guard, counts, fails]);
                match self.small_model(system, edge.from, &step) {
                    Outcome::Unsat(_) => None,
                    Outcome::Unknown(_) => Some(Judgement::Undecided),
                    Outcome::Sat(model) => {
                        Some(self.refutation(system, edge.from, &model, before, &after))
                    }
                }
            };
            match rounds.iter().find_map(fails) {
                Some(refuted) => judgement = refuted,
                None if check_invariants(system, &attempt.invariants, self.budget).is_ok() => {
                    return Judgement::Ranks;
                }
                None => judgement = Judgement::Undecided,
            }
        }
        judgement
    }

    /// Prefers a state with small numbers.
    fn small_model(&self, system: &System, id: LocationId, conditions: &[Term]) -> Outcome {
        let (terms, mut decider) = (system.terms(), Decider::new(system.terms()));
        let outcome = decider.check(conditions, self.budget);
        let small = system[id]
            .vars
            .iter()
            .filter_map(|var| Some(system.walker.symex.is_small(var.term, var.ty?, 20)));
        match decider.check(&[conditions, &[terms.all(small)]].concat(), self.budget) {
            smaller @ Outcome::Sat(_) => smaller,
            _ => outcome,
        }
    }

    fn refutation(
        &self,
        system: &System,
        id: LocationId,
        model: &Model,
        before: &[Term],
        after: &[Term],
    ) -> Judgement {
        let (terms, state) = (system.terms(), self.state(system, id, model));
        let mut values = model.evaluator(terms);
        let [before, after] = [before, after].map(|parts| {
            parts.iter().map(|&part| values.value(part).integer(0, true)).collect::<Vec<_>>()
        });
        let falls = after < before;
        let [before, after] = [before, after].map(|numbers| match &numbers[..] {
            [only] => only.to_string(),
            _ => format!(
                "({})",
                numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            ),
        });
        if falls {
            Judgement::Negative { state, value: before }
        } else {
            Judgement::DoesNotFall { state, before, after }
        }
    }
}
