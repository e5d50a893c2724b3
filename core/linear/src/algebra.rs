//! Restating equations with the help of others, as one would on paper.
//!
//! A SAT solver is poor at seeing that `s + 2 * i + 1 == (i + 1) * (i + 1)` follows from
//! `s == i * i`. Here both are multiplied out, the known one is solved for `s`, and that is put into
//! the other. Polynomials wrap around as the machine's numbers do, so nothing is assumed about
//! overflow.

use crate::limits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use stepcheck_solver::{Op, Sort, Term, Terms, mask};

/// The coefficient of each product of terms. None is zero, and each product is sorted.
#[derive(Clone, Default, PartialEq)]
struct Polynomial(BTreeMap<Vec<Term>, u64>);

impl Polynomial {
    fn of(factors: &[Term], coefficient: u64) -> Self {
        Self((coefficient != 0).then(|| (factors.to_vec(), coefficient)).into_iter().collect())
    }

    /// Adds `scale * factors * other`.
    fn add(&mut self, scale: u64, factors: &[Term], other: &Self, width: u32) {
        for (others, coefficient) in &other.0 {
            let mut product = [factors, others].concat();
            product.sort_unstable();
            let old = self.0.remove(&product).unwrap_or(0);
            let new = old.wrapping_add(scale.wrapping_mul(*coefficient)) & mask(width) as u64;
            self.0.extend((new != 0).then_some((product, new)));
        }
    }

    fn is_small(&self) -> bool {
        self.0.len() <= limits::POLYNOMIAL_PRODUCTS
            && self.0.keys().all(|product| product.len() <= limits::POLYNOMIAL_DEGREE)
    }

    fn to_term(&self, terms: &Terms, width: u32) -> Term {
        self.0.iter().fold(terms.bits(width, 0), |sum, (factors, &coefficient)| {
            let product =
                factors.iter().fold(terms.bits(width, 1), |all, &each| terms.mul(all, each));
            terms.add(sum, terms.mul(product, terms.bits(width, coefficient.into())))
        })
    }
}

/// When `condition` holds, `zero` is zero, and can be used to get rid of `variable`.
struct Rule {
    condition: Term,
    zero: Polynomial,
    variable: Term,
}

/// A term that is equivalent to the last of the `assumptions`, with its equations restated in the
/// light of all of them.
pub fn restate_last(terms: &Terms, assumptions: &[Term]) -> Option<Term> {
    let (&last, mut algebra) = (assumptions.last()?, Algebra::new(terms));
    let (mut pending, mut bounds, mut seen) =
        (assumptions.to_vec(), Vec::new(), FxHashSet::default());
    // The most complex facts come last, and have the least choice of what to be solved for.
    while let Some(term) = pending.pop() {
        let node = terms.node(term);
        let [first, second, _] = node.operands;
        let is_flag = |term| matches!(terms.op(terms.not(term)), Op::Var(_));
        match node.op {
            _ if !seen.insert(term) => {}
            Op::And => pending.extend([first, second]),
            // As in "if the call returns, its result is `2 * n`".
            Op::Or if is_flag(first) => pending.push(second),
            Op::Or if is_flag(second) => pending.push(first),
            Op::Eq => algebra.learn(term),
            _ => bounds.extend(algebra.slack(term)),
        }
    }
    // Two bounds may meet, as `i <= n` and `i >= n` do when a loop ends.
    for (at, (equation, slack)) in bounds.iter().enumerate() {
        let mut opposite = Polynomial::default();
        opposite.add(u64::MAX, &[], slack, terms.width(terms.node(*equation).operands[0]));
        if bounds[..at].iter().any(|other| other.1 == opposite) {
            algebra.learn(*equation);
        }
    }
    Some(algebra.simplify(last))
}

struct Algebra<'a> {
    terms: &'a Terms,
    rules: Vec<Rule>,
    expanded: FxHashMap<Term, Polynomial>,
}

impl<'a> Algebra<'a> {
    fn new(terms: &'a Terms) -> Self {
        Self { terms, rules: Vec::new(), expanded: FxHashMap::default() }
    }

    /// For a bound such as `a < b`: the equation `a + 1 == b` that says it is tight, and `b - a - 1`.
    fn slack(&mut self, bound: Term) -> Option<(Term, Polynomial)> {
        let (terms, is_strict) = (self.terms, self.terms.op(bound) != Op::Not);
        let node = terms.node(if is_strict { bound } else { terms.not(bound) });
        let (Op::Lt | Op::Ult, [left, right, _]) = (node.op, node.operands) else { return None };
        // Numbers are widened to be compared as integers, but equations are about their own bits.
        let narrow = |mut side| {
            while matches!(terms.op(side), Op::ZeroExtend | Op::SignExtend) {
                side = terms.node(side).operands[0];
            }
            side
        };
        let is_alike = terms.sort(narrow(left)) == terms.sort(narrow(right));
        let [left, right] = if is_alike { [left, right].map(narrow) } else { [left, right] };
        let Sort::Bits(width @ ..=64) = terms.sort(left) else { return None };
        let (low, high) =
            if is_strict { (terms.add(left, terms.like(left, 1)), right) } else { (right, left) };
        let equation =
            Some(terms.eq(low, high)).filter(|&equation| terms.op(equation) == Op::Eq)?;
        Some((equation, self.difference(high, low, width.into())))
    }

    fn difference(&mut self, left: Term, right: Term, width: u32) -> Polynomial {
        let mut difference = self.expand(left, limits::POLYNOMIAL_DEPTH);
        difference.add(u64::MAX, &[], &self.expand(right, limits::POLYNOMIAL_DEPTH), width);
        difference
    }

    /// Takes in a condition, if it is an equation that can be solved for a variable. It need not be
    /// true.
    fn learn(&mut self, equation: Term) {
        let Some((used, zero, _)) = self.reduce(equation) else { return };
        let solvable = zero.0.iter().filter_map(|(product, coefficient)| {
            let &[variable] = &product[..] else { return None };
            let is_alone = zero.0.keys().filter(|other| other.contains(&variable)).count() == 1;
            (is_alone && matches!(self.terms.op(variable), Op::Var(_)))
                .then_some((64 - coefficient.trailing_zeros(), variable))
        });
        if let Some((_, variable)) = solvable.max() {
            self.rules.push(Rule { condition: self.terms.and(used, equation), zero, variable });
        }
    }

    /// A simpler form of an equation, after the condition under which the two are equivalent.
    fn restate(&mut self, equation: Term) -> Option<(Term, Term)> {
        let (used, zero, width) = self.reduce(equation).filter(|&(used, ..)| used != Term::TRUE)?;
        Some((used, self.terms.is_zero(zero.to_term(self.terms, width))))
    }

    /// An equivalent condition, in which equations are restated where the rules hold.
    fn simplify(&mut self, condition: Term) -> Term {
        let (terms, mut map) = (self.terms, FxHashMap::default());
        if !self.rules.is_empty() {
            for part in terms.subterms_until([condition], |term| terms.sort(term) != Sort::Bool) {
                if let Some((used, simpler)) = self.restate(part) {
                    map.insert(part, terms.ite(used, simpler, part));
                }
            }
        }
        terms.substitute(condition, &mut map)
    }

    /// The rules used, the difference of an equation's sides after them, and its width.
    fn reduce(&mut self, equation: Term) -> Option<(Term, Polynomial, u32)> {
        let terms = self.terms;
        let [left, right, _] = terms.operands_of(Op::Eq, equation)?;
        let Sort::Bits(width @ ..=64) = terms.sort(left) else { return None };
        let (mut used, width) = (Term::TRUE, width.into());
        let mut zero = self.difference(left, right, width);
        for _ in 0..limits::POLYNOMIAL_PRODUCTS {
            let step = self.rules.iter().find_map(|rule| {
                let own = rule.zero.0[&[rule.variable][..]];
                zero.0.iter().find_map(|(product, &coefficient)| {
                    let mut rest = product.clone();
                    rest.remove(product.iter().position(|&factor| factor == rule.variable)?);
                    Some((rule, rest, quotient(coefficient, own)?))
                })
            });
            let Some((rule, rest, times)) = step.filter(|_| zero.is_small()) else { break };
            zero.add(times.wrapping_neg(), &rest, &rule.zero, width);
            used = terms.and(used, rule.condition);
        }
        Some((used, zero, width))
    }

    fn expand(&mut self, term: Term, depth: u32) -> Polynomial {
        if let Some(known) = self.expanded.get(&term) {
            return known.clone();
        }
        let (terms, node) = (self.terms, self.terms.node(term));
        let (width, [first, second, third]) = (node.sort.width(), node.operands);
        let mut of = |operand| self.expand(operand, depth - 1);
        let mut sum = Polynomial::default();
        match node.op {
            Op::Const(_) => sum = Polynomial::of(&[], terms.as_bits(term).unwrap_or(0) as u64),
            _ if depth == 0 => sum = Polynomial::of(&[term], 1),
            Op::Neg => sum.add(u64::MAX, &[], &of(first), width),
            Op::Add | Op::Sub => {
                sum = of(first);
                sum.add(if node.op == Op::Add { 1 } else { u64::MAX }, &[], &of(second), width);
            }
            Op::Mul => {
                let (left, right) = (of(first), of(second));
                left.0.iter().for_each(|(product, &scale)| sum.add(scale, product, &right, width));
            }
            // `c ? x + 1 : x` is `x + (c ? 1 : 0)`.
            Op::Ite => {
                let mut arms = [of(second), of(third)];
                sum = arms[0].clone();
                sum.0.retain(|product, coefficient| arms[1].0.get(product) == Some(coefficient));
                arms.iter_mut().for_each(|arm| arm.add(u64::MAX, &[], &sum, width));
                let [then, otherwise] = arms.map(|arm| arm.to_term(terms, width));
                let rest = if sum.0.is_empty() { term } else { terms.ite(first, then, otherwise) };
                sum.add(1, &[], &Polynomial::of(&[rest], 1), width);
            }
            _ => sum = Polynomial::of(&[term], 1),
        }
        let sum = if sum.is_small() { sum } else { Polynomial::of(&[term], 1) };
        self.expanded.insert(term, sum.clone());
        sum
    }
}

/// A number that gives `dividend` when multiplied by `divisor`, with wrapping.
fn quotient(dividend: u64, divisor: u64) -> Option<u64> {
    let twos = divisor.trailing_zeros();
    let odd = divisor >> twos;
    // Each step of Newton's method doubles the number of low bits that are right.
    let improve = |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)));
    (dividend.trailing_zeros() >= twos)
        .then(|| (dividend >> twos).wrapping_mul((0..5).fold(odd, improve)))
}

#[test]
fn a_restated_equation_is_equivalent_where_its_rules_hold() {
    use stepcheck_solver::{Model, Value};
    let mut restated = 0;
    for seed in 0..300 {
        let (terms, mut rng) = (Terms::new(), fastrand::Rng::with_seed(seed));
        let variables = [0; 3].map(|_| terms.var(Sort::Bits(3)));
        let mut made = variables.to_vec();
        for _ in 0..8 {
            let [left, right] = [0; 2].map(|_| made[rng.usize(..made.len())]);
            let right = if rng.u8(..4) == 0 { terms.like(left, rng.i128(0..8)) } else { right };
            made.push(match [Op::Add, Op::Sub, Op::Mul, Op::Ite][rng.usize(..4)] {
                Op::Ite => terms.ite(terms.lt(left, right), terms.add(left, right), left),
                op => terms.apply(op, Sort::Bits(3), &[left, right]),
            });
        }
        let [first, second, asked] =
            [8, 9, 10].map(|last| terms.eq(made[last], made[rng.usize(..last)]));
        let bounds = [terms.le(made[0], made[1]), terms.le(made[1], made[0])];
        let simpler =
            restate_last(&terms, &[bounds[0], bounds[1], first, second, terms.not(asked)]).unwrap();
        let asked = terms.not(asked);
        restated += u32::from(simpler != asked);
        for values in 0..512 {
            let scalars =
                (0..3).map(|place| (variables[place], Value::Bits(values >> (3 * place) & 7)));
            let model = Model { scalars: scalars.collect(), ..Model::default() };
            let mut values = model.evaluator(&terms);
            assert_eq!(values.holds(asked), values.holds(simpler), "seed {seed}");
        }
    }
    assert!(restated > 50);
}
