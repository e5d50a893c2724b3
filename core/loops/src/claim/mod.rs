//! Judges a ranking function or a recurrent set of the student's own.
//!
//! A claim is about one loop's head, from one visit to the next. It is a proof if it holds in any
//! view of the program, so these are tried in turn:
//!
//! 1. the view of the page's own proof, whose invariants and choices then support the claim;
//! 2. the whole program, in which every variable has a name;
//! 3. for a ranking function that is still open, the abstractions, which know `length(p)`.

mod meaning;
mod number;
mod parse;
mod ranking;
mod recurrence;

use crate::explain::text;
use crate::limits;
use crate::prove::{Finding, Subject};
use crate::source::{Source, UserLoop, blocks_of};
use meaning::{Arithmetic, Meaning};
use parse::{Expr, parse};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::loops::{Claim, ClaimKind, Judgement, Request};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Model, Term};
use stepcheck_system::{LocationId, Place, System, View, Walker};

/// `finding` is what the page has proved under the claim's integer model, if anything yet.
pub fn judge(
    source: &Source,
    request: &Request,
    claim: &Claim,
    finding: Option<&Finding>,
    deadline: &Deadline,
) -> Judgement {
    let Some(&user) = source.loops.get(claim.focus as usize) else { return Judgement::Undecided };
    let program = &request.program;
    let expanded = stepcheck_c::expand_macros(&claim.text, &program.source, &program.into());
    let parts = match parse(expanded.as_ref().unwrap_or(&claim.text)) {
        Ok(parts) => parts,
        Err(rest) => return Judgement::Syntax { rest: rest.into() },
    };
    let budget = || Budget::new(limits::UNITS_FOR_PATHS, deadline.clone());
    let trial = Trial { source, user, kind: claim.kind, parts: &parts };
    if let Some(proof) = finding.and_then(|finding| trial.beside(finding, &budget())) {
        return proof;
    }
    let afresh = |walker: Walker, is_slice: bool| {
        let budget = budget();
        let Ok(system) = System::new(walker.into(), &budget) else { return Judgement::Undecided };
        let sliced = is_slice.then(|| system.sliced());
        trial.at_each_head(&system, sliced.as_ref(), &budget, |case| match claim.kind {
            ClaimKind::Ranking => case.ranking(),
            ClaimKind::RecurrentSet => case.recurrent_set(),
        })
    };
    let mut judgement =
        afresh(Walker::new(source.program.clone(), claim.ints, request.assumptions), false);
    let is_open = |judgement: &Judgement| {
        matches!(judgement, Judgement::Undecided | Judgement::UnknownName { .. })
    };
    for view in [View::Inlined, View::Bounded, View::Loose] {
        if claim.kind == ClaimKind::Ranking
            && is_open(&judgement)
            && source.views.distinct(view) == Some(view)
            && let Some(walker) = source.views.walker(view, claim.ints, request.assumptions)
        {
            match afresh(walker, true) {
                Judgement::UnknownName { .. } => {}
                other => judgement = other,
            }
        }
    }
    judgement
}

/// A claim that has been read.
struct Trial<'a> {
    source: &'a Source,
    user: UserLoop,
    kind: ClaimKind,
    parts: &'a [Expr<'a>],
}

impl Trial<'_> {
    /// The judgement, if the page's own proof helps to show that the claim is one too.
    fn beside(&self, finding: &Finding, budget: &Budget) -> Option<Judgement> {
        match (finding, self.kind) {
            (Finding::Ranked(proofs), ClaimKind::Ranking) => {
                let mut judgements = proofs.iter().map(|own| {
                    let Subject { whole, system, .. } = &*own.subject;
                    self.at_each_head(whole, Some(system), budget, |case| case.ranking_beside(own))
                });
                judgements.find(Judgement::is_proof)
            }
            (Finding::Recurs(subject, own), ClaimKind::RecurrentSet) => {
                let judge = |case: &Case| case.recurrent_set_beside(own);
                Some(self.at_each_head(&subject.whole, Some(&subject.system), budget, judge))
                    .filter(Judgement::is_proof)
            }
            _ => None,
        }
    }

    /// A function may be called from several places: all must be ranked, and one that recurs is
    /// enough. If `whole` is of a slice, `sliced` has the variables that steer it.
    fn at_each_head(
        &self,
        whole: &System,
        sliced: Option<&System>,
        budget: &Budget,
        judge: impl Fn(&Case) -> Result<Judgement, Judgement>,
    ) -> Judgement {
        let (user, each) = (self.user, self.source.get(self.user));
        let judge_at = |head: LocationId| {
            // Heads are numbered in the program's order, so those within the loop come right after it.
            let is_within = |&id: &LocationId| match whole[id].place {
                Place::Loop(function, block) if function == user.function => {
                    block != each.header && blocks_of(each).contains(&block)
                }
                _ => true,
            };
            let cycle = whole.cycles.iter().find(|cycle| cycle.contains(head));
            let later = whole.ids().skip(head.0 + 1).take_while(is_within);
            let inner = later.filter(|&id| cycle.is_some_and(|cycle| cycle.contains(id))).collect();
            let meaning = |arithmetic| Meaning {
                system: whole,
                head,
                steering: sliced.map(|sliced| &sliced[head].vars[..]),
                span: user.head,
                arithmetic,
                elements: Default::default(),
            };
            let [exact, wrapping] = [Arithmetic::Exact, Arithmetic::Wrapping].map(meaning);
            judge(&Case { whole, head, inner, parts: self.parts, exact, wrapping, budget })
                .unwrap_or_else(|mistake| mistake)
        };
        let place = Place::Loop(user.function, each.header);
        let judgements: Vec<_> =
            whole.ids().filter(|&id| whole[id].place == place).map(judge_at).collect();
        let decisive = judgements
            .iter()
            .find(|judgement| judgement.is_proof() == (self.kind == ClaimKind::RecurrentSet));
        decisive.or(judgements.first()).cloned().unwrap_or(Judgement::NotReached)
    }
}

/// A claim at one location of one view.
struct Case<'a> {
    whole: &'a System,
    head: LocationId,
    /// The heads of the loops within.
    inner: Vec<LocationId>,
    parts: &'a [Expr<'a>],
    exact: Meaning<'a>,
    wrapping: Meaning<'a>,
    budget: &'a Budget,
}

impl Case<'_> {
    /// The variables, and at the head the elements that the claim speaks of.
    fn state(&self, system: &System, id: LocationId, model: &Model) -> String {
        let mut values = model.evaluator(system.terms());
        let variables = text::state(system.terms(), &system[id], &mut values, |term| term);
        let elements = self.exact.elements.borrow();
        let elements = elements.iter().filter(|_| id == self.head);
        let shown = elements
            .map(|(name, term)| format!("{name} = {}", values.value(*term).integer(0, true)));
        let all = shown.chain(Some(variables).filter(|text| !text.is_empty()));
        all.collect::<Vec<_>>().join(", ")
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
}
