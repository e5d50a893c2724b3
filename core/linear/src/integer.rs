//! Decides a conjunction of linear constraints over the integers, by branch and bound.
//!
//! The simplex solves the constraints over the rationals. If it gives `x = 2.5`, the cases
//! `x <= 2` and `x >= 3` are tried in turn. Each case is presolved afresh, since a new bound
//! often makes a new equation.

use crate::presolve::{Constraint, Presolved, Reasons};
use crate::simplex::{Side, Simplex};
use crate::{Rational, Sum, Var, limits};
use rustc_hash::FxHashMap;
use stepcheck_protocol::{Budget, Stop};

/// Variables that are not mentioned are zero.
#[derive(Clone, Debug, Default)]
pub struct Point(pub FxHashMap<Var, Rational>);

impl Point {
    pub fn of(&self, var: Var) -> Rational {
        self.0.get(&var).cloned().unwrap_or_default()
    }

    pub fn value(&self, sum: &Sum) -> Rational {
        sum.value(|var| self.of(var))
    }
}

pub enum Solution {
    Found(Point),
    Impossible(Reasons),
}

pub fn solve(constraints: &[Constraint], budget: &Budget) -> Result<Solution, Stop> {
    branch(constraints, 0, &budget.portion(limits::UNITS_PER_CONJUNCTION))
}

/// A presolved conjunction laid out for the simplex, whose first variables stand for `vars`.
pub struct Tableau {
    pub simplex: Simplex,
    pub vars: Vec<Var>,
    /// The simplex's variable for each range.
    bounded: Vec<Var>,
}

impl Tableau {
    pub fn new(system: &Presolved, also: &[Sum]) -> Self {
        let mut vars: Vec<_> = system.ranges.keys().chain(also).flat_map(Sum::vars).collect();
        vars.sort();
        vars.dedup();
        let mut tableau = Self { simplex: Simplex::new(vars.len()), vars, bounded: Vec::new() };
        for (form, range) in &system.ranges {
            let var = tableau.simplex.define(&tableau.renamed(form));
            for (side, bound) in [Side::Lower, Side::Upper].into_iter().zip(range) {
                tableau.simplex.set_bound(var, side, bound.as_ref().map(|bound| bound.0.clone()));
            }
            tableau.bounded.push(var);
        }
        tableau
    }

    pub fn renamed(&self, sum: &Sum) -> Sum {
        let column =
            |var| Var(self.vars.binary_search(var).expect("the variable was listed") as u32);
        let mut renamed: Sum =
            sum.parts().iter().map(|(var, factor)| (column(var), factor.clone())).collect();
        renamed.constant = sum.constant.clone();
        renamed
    }
}

fn branch(constraints: &[Constraint], depth: usize, budget: &Budget) -> Result<Solution, Stop> {
    let system = match Presolved::new(constraints, budget)? {
        Ok(system) => system,
        Err(reasons) => return Ok(Solution::Impossible(reasons)),
    };
    let mut tableau = Tableau::new(&system, &[]);
    if let Some(conflict) = tableau.simplex.check(budget)? {
        let mut reasons = Reasons::default();
        for (bounded, range) in tableau.bounded.iter().zip(system.ranges.values()) {
            for (_, side) in conflict.iter().filter(|(var, _)| var == bounded) {
                reasons
                    .include(&range[*side as usize].as_ref().expect("a conflict is of bounds").1);
            }
        }
        return Ok(Solution::Impossible(reasons));
    }
    let values = (0..).map(|column| tableau.simplex.value(Var(column)));
    let point = Point(tableau.vars.iter().copied().zip(values).collect());
    let fractional: Vec<_> =
        tableau.vars.iter().copied().filter(|&var| !point.of(var).is_integer()).collect();
    let mut solution = if fractional.is_empty() {
        Solution::Found(point)
    } else {
        split(&system, &point, &fractional, depth, budget)?
    };
    if let Solution::Found(point) = &mut solution {
        for (var, value) in system.solved.iter().rev() {
            point.0.insert(*var, point.value(value));
        }
    }
    Ok(solution)
}

fn split(
    system: &Presolved,
    point: &Point,
    fractional: &[Var],
    depth: usize,
    budget: &Budget,
) -> Result<Solution, Stop> {
    let mut constraints = system.constraints();
    for round in [Rational::round, Rational::floor, Rational::ceil] {
        let rounded = Point(point.0.iter().map(|(var, value)| (*var, round(value))).collect());
        if constraints.iter().all(|constraint| !rounded.value(&constraint.sum).is_negative()) {
            return Ok(Solution::Found(rounded));
        }
    }
    if depth >= limits::BRANCH_DEPTH {
        return Err(Stop::Work);
    }
    let (form, value) =
        narrow_form(system, point).filter(|_| depth % 2 == 1).unwrap_or_else(|| {
            // Quotients and carries come last and have the fewest values, but each gets its turn.
            let var = fractional[fractional.len() - 1 - depth / 2 % fractional.len()];
            (var.into(), point.of(var).floor())
        });
    let mut cases = [(-&form).plus(value.clone()), form.plus(-&value).plus(-1)];
    if value.is_negative() {
        cases.reverse();
    }
    let mut outcome = Ok(Reasons::default());
    for sum in cases {
        constraints.push(Constraint { sum, reasons: Reasons::default() });
        match branch(&constraints, depth + 1, budget) {
            Ok(Solution::Impossible(reasons)) => outcome = outcome.map(|all| all.union(&reasons)),
            Ok(found) => return Ok(found),
            Err(stop) => outcome = Err(stop),
        }
        constraints.pop();
    }
    outcome.map(Solution::Impossible)
}

/// A form with few values, such as a remainder, and where to cut its range. Cutting it leads to
/// equations, where cutting its variables might go on for ever.
fn narrow_form(system: &Presolved, point: &Point) -> Option<(Sum, Rational)> {
    let widths = system.ranges.iter().filter_map(|(form, range)| match range {
        [Some((lower, _)), Some((upper, _))] => Some((upper - lower, form, upper)),
        _ => None,
    });
    let (_, form, upper) =
        widths.min().filter(|(width, ..)| *width <= limits::NARROW_RANGE.into())?;
    Some((form.clone(), point.value(form).floor().min(upper - &Rational::ONE)))
}
