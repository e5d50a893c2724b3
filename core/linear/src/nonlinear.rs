//! What to do when a linear solution gets a product or a bit operation wrong.
//!
//! Three things are tried. *Substituting* the known equations into the polynomials may cancel
//! them out. *Pinning* an operand to its value makes the operation linear, and may give a true
//! solution. Failing both, a *lemma* rules out the wrong value: for a product, a tangent plane.

use crate::formula::{Formulas, Operation};
use crate::integer::{self, Point, Solution};
use crate::operations::power_of;
use crate::presolve::{Constraint, Reasons};
use crate::{Rational, Sum, Var, limits};
use stepcheck_protocol::Budget;

impl Formulas {
    fn operation(&self, var: Var) -> Option<Operation> {
        self.variables[var.index()].operation.clone()
    }

    /// Those of `vars` whose value at `point` is not what their operation gives.
    pub fn mistaken(&self, vars: &[Var], point: &Point) -> Vec<Var> {
        let is_wrong = |&var: &Var| {
            self.operation(var).is_some_and(|operation| operation.at(point) != Some(point.of(var)))
        };
        vars.iter().copied().filter(is_wrong).collect()
    }

    pub fn pin(
        &self,
        constraints: &[Constraint],
        vars: &[Var],
        point: &Point,
        budget: &Budget,
    ) -> Option<Point> {
        let (mut constraints, mut point) = (constraints.to_vec(), point.clone());
        for _ in 0..limits::PINS {
            let Some(&var) = self.mistaken(vars, &point).first() else { return Some(point) };
            let kept = constraints.len();
            point = self.operation(var)?.pins(var, &point).into_iter().find_map(|zeros| {
                constraints.truncate(kept);
                let sums = zeros.into_iter().flat_map(|zero| [-&zero, zero]);
                constraints.extend(sums.map(|sum| Constraint { sum, reasons: Reasons::default() }));
                match integer::solve(&constraints, budget) {
                    Ok(Solution::Found(point)) => Some(point),
                    _ => None,
                }
            })?;
        }
        None
    }

    pub fn add_lemma(&mut self, var: Var, point: &Point) {
        let Some(operation) = self.operation(var) else { return };
        let Operation::Product(left, right) = operation else {
            if let Some([operands @ .., result]) =
                operation.pins(var, point).first().map(Vec::as_slice)
            {
                let premises: Vec<_> =
                    operands.iter().flat_map(|zero| [-zero, zero.clone()]).collect();
                self.define_rule(var, &premises, &[-result, result.clone()]);
            }
            return;
        };
        // A plane near the origin says something general, such as the rule of signs.
        let near = [0, 1, -1, 2, -2].map(Rational::from);
        let corners = near.iter().flat_map(|x| near.iter().map(move |y| (x.clone(), y.clone())));
        let here = [(point.of(left), point.of(right))];
        for (x, y) in corners.chain(here).filter(|(x, y)| x.bits() + y.bits() < limits::NUMBER_BITS)
        {
            for (left_sign, right_sign) in [(1, 1), (-1, -1), (1, -1), (-1, 1)] {
                let premises = [(left, &x, left_sign), (right, &y, right_sign)].map(
                    |(factor, corner, sign)| Sum::from(factor).plus(-corner).scaled(&sign.into()),
                );
                let plane =
                    tangent(var, (left, &x), (right, &y)).scaled(&(left_sign * right_sign).into());
                if premises.iter().all(|premise| !point.value(premise).is_negative())
                    && point.value(&plane).is_negative()
                {
                    return self.define_rule(var, &premises, &[plane]);
                }
            }
        }
    }

    pub fn refute_by_substitution(
        &mut self,
        constraints: &[Constraint],
        budget: &Budget,
    ) -> Option<Reasons> {
        let mut constraints = constraints.to_vec();
        while let Some((var, value, reasons)) = self.next_substitution(&constraints) {
            budget.spend(4 * constraints.len()).ok()?;
            constraints.retain_mut(|constraint| {
                if !constraint.sum.vars().any(|monomial| self.factors(monomial).contains(&var)) {
                    return true;
                }
                constraint.reasons.include(&reasons);
                self.substitute(&constraint.sum, var, &value)
                    .map(|sum| constraint.sum = sum)
                    .is_some()
            });
        }
        match integer::solve(&constraints, budget) {
            Ok(Solution::Impossible(reasons)) => Some(reasons),
            _ => None,
        }
    }

    /// A variable that some equation gives in terms of the others, by the simplest such equation.
    fn next_substitution(&self, constraints: &[Constraint]) -> Option<(Var, Sum, Reasons)> {
        let by_sum: rustc_hash::FxHashMap<_, _> =
            constraints.iter().map(|given| (&given.sum, &given.reasons)).collect();
        let options = constraints.iter().filter_map(|Constraint { sum, reasons }| {
            let opposite = by_sum.get(&-sum)?;
            let inside: Vec<_> = sum
                .vars()
                .map(|var| self.factors(var))
                .filter(|factors| factors.len() > 1)
                .flatten()
                .collect();
            let var = sum
                .vars()
                .filter(|&var| self.factors(var).len() == 1 && !inside.contains(&var))
                .last()?;
            Some((inside.len(), var, sum, reasons.union(opposite)))
        });
        let (_, var, sum, reasons) =
            options.min_by_key(|option| (option.0, option.2.parts().len()))?;
        Some((var, sum.solved_for(var), reasons))
    }

    fn substitute(&mut self, polynomial: &Sum, var: Var, value: &Sum) -> Option<Sum> {
        let mut result = Sum::from(polynomial.constant.clone());
        for (monomial, coefficient) in polynomial.parts() {
            let mut product = Sum::from(1);
            for factor in self.factors(*monomial) {
                product = self.multiply(
                    &product,
                    &if factor == var { value.clone() } else { factor.into() },
                )?;
            }
            result.add_scaled(coefficient, &product);
        }
        Some(result)
    }
}

/// `(left - x) * (right - y)`, multiplied out.
fn tangent(product: Var, (left, x): (Var, &Rational), (right, y): (Var, &Rational)) -> Sum {
    &(&Sum::from(product) - &Sum::from(left).scaled(y)).plus(x * y) - &Sum::from(right).scaled(x)
}

impl Operation {
    fn at(&self, point: &Point) -> Option<Rational> {
        match self {
            Self::Product(left, right) => Some(&point.of(*left) * &point.of(*right)),
            Self::BitAnd(left, right) => {
                Some((&(point.value(left).to_integer() & point.value(right).to_integer())).into())
            }
            Self::PowerOfTwo(exponent) => power_of(&point.value(exponent)),
        }
    }

    /// Ways of making the operation exact, each as sums that must be zero, the result's last.
    fn pins(&self, result: Var, point: &Point) -> Vec<Vec<Sum>> {
        let fixed = |sum: &Sum| sum.plus(-&point.value(sum));
        let exact = self.at(point).map(|value| Sum::from(result).plus(-&value));
        match self {
            &Self::Product(left, right) => {
                let mut orders = [(left, right), (right, left)];
                orders.sort_by_key(|order| point.of(order.0).abs());
                let pin = |(pinned, free): (Var, Var)| {
                    vec![
                        fixed(&pinned.into()),
                        &Sum::from(result) - &Sum::from(free).scaled(&point.of(pinned)),
                    ]
                };
                orders.map(pin).into()
            }
            Self::BitAnd(left, right) => {
                exact.map(|exact| vec![fixed(left), fixed(right), exact]).into_iter().collect()
            }
            Self::PowerOfTwo(exponent) => {
                exact.map(|exact| vec![fixed(exponent), exact]).into_iter().collect()
            }
        }
    }
}
