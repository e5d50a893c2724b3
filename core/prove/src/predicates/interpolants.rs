//! Interpolants: at each point of an impossible path, the reason why it is impossible.
//!
//! Cut the path in two. An *interpolant* follows from the part before, contradicts the part after,
//! and speaks only of the variables at the cut. For `x = 0; y = 0; | x != y` one is `x == y`. There
//! are many, and a simple one is the likeliest to hold in later rounds too. So these are tried:
//!
//! 1. a predicate that is known already, or one of the program's own tests;
//! 2. inequalities that separate each convex case before the cut from each one after it. Between
//!    two polyhedra there always is one (Farkas' lemma), and a linear program finds it;
//! 3. the weakest precondition of the part after.

use crate::automaton::{Automaton, Block, Symbolic};
use crate::claims::conjuncts;
use crate::limits;
use crate::subject::obstacle;
use stepcheck_invariants::{comparison, push_new};
use stepcheck_linear::{
    Decider, Outcome, Polyhedron, Rational, Requirement, Search, Sum, Var, find_coefficients,
};
use stepcheck_protocol::proofs::Obstacle;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Op, Sort, Term, Terms};

struct Cut<'a> {
    automaton: &'a Automaton,
    point: usize,
    /// The last interpolant, and the block from there to the cut.
    before: Symbolic,
    /// That the rest of the path can be taken, in terms of the variables at the cut.
    after: Term,
    prefers_weak: bool,
    budget: &'a Budget,
}

/// One for the start, and one after each block. Where a bound could be anywhere in a gap, it is as
/// weak or as strong as can be, by `prefers_weak`.
pub fn along(
    automaton: &Automaton,
    blocks: &[Block],
    known: &[Term],
    prefers_weak: bool,
    budget: &Budget,
) -> Result<Vec<Term>, Obstacle> {
    let (terms, mut names) = (automaton.terms(), automaton.names.clone());
    let effects: Vec<_> =
        blocks.iter().map(|block| block.run(automaton, Symbolic::default(), &mut names)).collect();
    let mut rests = vec![Term::TRUE];
    for effect in effects[1..].iter().rev() {
        rests.push(terms.and(
            terms.all(effect.path_condition()),
            effect.evaluate(terms, rests[rests.len() - 1]),
        ));
    }
    let mut candidates = known.to_vec();
    let tests = terms.subterms_until(automaton.edges.iter().map(|edge| edge.test), |term| {
        terms.sort(term) != Sort::Bool
    });
    let is_comparison = |&term: &Term| matches!(terms.op(term), Op::Lt | Op::Ult | Op::Eq);
    tests.into_iter().rev().filter(is_comparison).for_each(|test| push_new(&mut candidates, test));
    let (mut found, mut decider) = (vec![Term::TRUE], Decider::new(terms));
    for ((block, mut before), after) in blocks.iter().zip(effects).zip(rests.into_iter().rev()) {
        let last = found[found.len() - 1];
        before.assume(last, true);
        let cut = Cut { automaton, point: block.to, before, after, prefers_weak, budget };
        let interpolant = cut.interpolant(&mut decider, &[&[last], &candidates[..]].concat());
        budget.spend(0).map_err(obstacle)?;
        found.push(interpolant.ok_or(Obstacle::Undecided)?);
    }
    Ok(found)
}

impl Cut<'_> {
    fn terms(&self) -> &Terms {
        self.automaton.terms()
    }

    fn interpolant(&self, decider: &mut Decider, candidates: &[Term]) -> Option<Term> {
        let (terms, given) = (self.terms(), self.before.path_condition());
        let mut ask = |conditions: &[Term]| {
            decider.check(conditions, &self.budget.portion(limits::QUERY_WORK))
        };
        let models = match [ask(&given), ask(&[self.after])] {
            [Outcome::Unsat(_), _] => return Some(Term::FALSE),
            [_, Outcome::Unsat(_)] => return Some(Term::TRUE),
            outcomes => outcomes.map(Outcome::model),
        };
        let [mut first, mut second] =
            models.each_ref().map(|model| Some(model.as_ref()?.evaluator(terms)));
        let mut implied = Vec::new();
        for candidate in candidates.iter().flat_map(|&each| [each, terms.not(each)]) {
            let afterwards = self.before.evaluate(terms, candidate);
            if terms.is_const(candidate)
                || !self.automaton.is_live(self.point, candidate)
                || first.as_mut().is_some_and(|values| !values.holds(afterwards))
                || !ask(&[&given[..], &[terms.not(afterwards)]].concat()).is_unsat()
            {
                continue;
            } else if second.as_mut().is_none_or(|values| !values.holds(candidate))
                && ask(&[self.after, candidate]).is_unsat()
            {
                return Some(candidate);
            }
            push_new(&mut implied, candidate);
        }
        let separated = self.separate().ok().flatten();
        let together = || {
            let Outcome::Unsat(needed) = ask(&[&implied[..], &[self.after]].concat()) else {
                return None;
            };
            Some(terms.all(needed.into_iter().filter_map(|at| implied.get(at).copied())))
        };
        separated.or_else(together).or_else(|| {
            // What only constrains an input says nothing about the state.
            let parts = conjuncts(terms, self.after)
                .into_iter()
                .filter(|&part| self.automaton.is_live(self.point, part));
            let parts: Vec<_> =
                parts.map(|part| (part, self.before.evaluate(terms, part))).collect();
            let conditions: Vec<_> =
                parts.iter().map(|part| part.1).chain(given.iter().copied()).collect();
            let Outcome::Unsat(needed) = ask(&conditions) else { return None };
            Some(terms.any(needed.into_iter().filter_map(|at| Some(terms.not(parts.get(at)?.0)))))
        })
    }

    /// A disjunction, for the cases before the cut, of conjunctions, for the cases after it.
    fn separate(&self) -> Result<Option<Term>, Stop> {
        let (terms, mentioned, given) =
            (self.terms(), self.terms().variables([self.after]), self.before.path_condition());
        let vars = self.automaton.vars.iter().filter(|var| mentioned.contains(&var.term));
        let numbers: Vec<_> =
            vars.filter_map(|var| var.number(terms)).take(limits::INTERPOLANT_VARIABLES).collect();
        let afterwards: Vec<_> =
            numbers.iter().map(|&number| self.before.evaluate(terms, number)).collect();
        let (mut first, mut second) =
            (Search::new(terms, &afterwards), Search::new(terms, &numbers));
        let budget = &self.budget.portion(limits::QUERY_WORK);
        // A convex case of `whole` in which `wanted` holds somewhere. `Some(None)` if there is none.
        let case = |search: &mut Search, whole: &[Term], wanted: Term| match search
            .check(&[whole, &[wanted]].concat(), budget)
        {
            Outcome::Unsat(_) => Ok(Some(None)),
            _ => Ok(search.polyhedron(whole, budget)?.map(Some)),
        };
        let mut any = Term::FALSE;
        for _ in 0..limits::INTERPOLANT_CASES {
            let Some(early) =
                case(&mut first, &given, terms.not(self.before.evaluate(terms, any)))?
            else {
                break;
            };
            let Some(early) = early else { return Ok(Some(any)) };
            let mut sums = Vec::new();
            loop {
                let all = conjunction(terms, &numbers, &sums);
                let late = case(&mut second, &[self.after], all)?
                    .filter(|_| sums.len() <= limits::INTERPOLANT_CASES);
                let Some(late) = late else { return Ok(None) };
                let Some(late) = late else {
                    any = terms.or(any, all);
                    break;
                };
                let Some(sum) = self.half_space(numbers.len(), &early, &late, budget)? else {
                    return Ok(None);
                };
                sums.push(sum);
            }
        }
        Ok(None)
    }

    /// A sum that is at least zero throughout `early`, and negative throughout `late`.
    fn half_space(
        &self,
        count: usize,
        early: &Polyhedron,
        late: &Polyhedron,
        budget: &Budget,
    ) -> Result<Option<Sum>, Stop> {
        // The sum with the least constant that will do, and how much more the constant could be.
        let fitted = |form: &Sum| -> Result<Option<(Sum, Rational)>, Stop> {
            let Some(least) = early.minimum(form, budget)?.map(|least| least.ceil()) else {
                return Ok(None);
            };
            let Some(most) = late.minimum(&-form, budget)?.map(|most| -&most.ceil()) else {
                return Ok(None);
            };
            let slack = &(&least - &most) - &Rational::ONE;
            Ok((!slack.is_negative()).then(|| (form.plus(-&least), slack)))
        };
        let mut loose = None;
        for form in simple_forms(count) {
            match fitted(&form)? {
                // With no room to spare, it is likely to be the very reason.
                Some((sum, slack)) if slack.is_zero() => return Ok(Some(sum)),
                other => loose = loose.or(other),
            }
        }
        if loose.is_none() {
            let parts = |sign: i64| {
                (0..=count).map(move |at| {
                    (
                        at,
                        if at < count { Sum::from(Var(at as u32)) } else { 1.into() }
                            .scaled(&sign.into()),
                    )
                })
            };
            let requirements = [(early, 1, 0), (late, -1, 1)]
                .map(|(on, sign, least)| Requirement { on, parts: parts(sign).collect(), least });
            let Some(factors) =
                find_coefficients(&[vec![8; count], vec![1]].concat(), &requirements, budget)?
            else {
                return Ok(None);
            };
            let form: Sum = (0..count as u32).map(Var).zip(factors).collect();
            if form.as_constant().is_none() {
                let (scale, primitive) = form.primitive();
                loose = fitted(&if scale.is_positive() { primitive } else { -&primitive })?;
            }
        }
        Ok(loose.map(|(sum, slack)| if self.prefers_weak { sum.plus(slack) } else { sum }))
    }
}

/// `x`, then `x + y` and `x - y`, then `x + y - z` and `2x - y`; each also negated.
fn simple_forms(count: usize) -> Vec<Sum> {
    let signed = |at: usize| [Sum::from(Var(at as u32)), -&Sum::from(Var(at as u32))];
    let singles: Vec<_> = (0..count).flat_map(|at| signed(at).map(|form| (at, form))).collect();
    let extended = |forms: &[(usize, Sum)]| -> Vec<(usize, Sum)> {
        forms
            .iter()
            .flat_map(|(last, form)| {
                singles[2 * (last + 1)..].iter().map(move |(at, more)| (*at, form + more))
            })
            .collect()
    };
    let pairs = extended(&singles);
    let mut forms = [&singles[..], &pairs].concat();
    if count <= limits::INTERPOLANT_VARIABLES / 2 {
        forms.extend(extended(&pairs));
        forms.extend(pairs.iter().flat_map(|(at, pair)| {
            pair.parts().iter().map(move |part| (*at, pair + &Sum::from_iter([part.clone()])))
        }));
    }
    forms.into_iter().map(|(_, form)| form).collect()
}

/// That every sum is at least zero. Two that are opposite make an equation.
fn conjunction(terms: &Terms, numbers: &[Term], sums: &[Sum]) -> Term {
    let part = |(at, sum): (usize, &Sum)| {
        let is_equation = sums.contains(&-sum);
        if is_equation && sums[..at].contains(&-sum) {
            Term::TRUE
        } else {
            comparison(terms, numbers, sum, is_equation)
        }
    };
    terms.all(sums.iter().enumerate().map(part))
}
