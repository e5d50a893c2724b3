//! Finds coefficients that make linear templates non-negative on whole polyhedra.
//!
//! By Farkas' lemma this is a linear program. It is solved here from the dual side: a function is
//! non-negative on a polyhedron just when it is so at every corner and along every ray. So guess
//! the smallest coefficients that suit the corners and rays seen so far, minimise each template
//! over its polyhedron, and learn the corner or ray at which it goes negative. Every program
//! solved on the way is tiny, and what was learnt of a polyhedron serves the next question.

use crate::integer::Tableau;
use crate::presolve::{Constraint, Presolved, Reasons};
use crate::simplex::{Minimum, Side, Simplex};
use crate::{Rational, Sum, Var};
use std::cell::RefCell;
use stepcheck_protocol::{Budget, Stop};

/// A non-empty convex set, seen through *coordinates*: `Var(i)` is the i-th quantity observed.
#[derive(Clone)]
pub struct Polyhedron {
    constraints: Vec<Constraint>,
    coordinates: Vec<Sum>,
    /// The coordinates over the simplex's variables.
    columns: Vec<Sum>,
    simplex: RefCell<Simplex>,
    generators: RefCell<Vec<Generator>>,
}

/// A corner or a ray.
#[derive(Clone)]
struct Generator {
    coordinates: Vec<Rational>,
    is_ray: bool,
}

impl Generator {
    fn value(&self, sum: &Sum) -> Rational {
        let value = sum.value(|var| self.coordinates[var.index()].clone());
        if self.is_ray { &value - &sum.constant } else { value }
    }
}

impl Polyhedron {
    /// The integer points with every one of `sums` non-negative; `None` if plainly there are none.
    pub fn new(sums: Vec<Sum>, coordinates: &[Sum], budget: &Budget) -> Result<Option<Self>, Stop> {
        let constraints: Vec<_> =
            sums.into_iter().map(|sum| Constraint { sum, reasons: Reasons::default() }).collect();
        let Ok(system) = Presolved::new(&constraints, budget)? else { return Ok(None) };
        let coordinates: Vec<_> = coordinates.iter().map(|sum| system.rewrite(sum)).collect();
        let mut tableau = Tableau::new(&system, &coordinates);
        Ok(tableau.simplex.check(budget)?.is_none().then(|| Self {
            constraints: system.constraints(),
            columns: coordinates.iter().map(|sum| tableau.renamed(sum)).collect(),
            coordinates,
            simplex: tableau.simplex.into(),
            generators: RefCell::default(),
        }))
    }

    /// The part in which each of `sums`, over the coordinates, is non-negative.
    pub fn restricted(&self, sums: &[Sum], budget: &Budget) -> Result<Option<Self>, Stop> {
        let own = self.constraints.iter().map(|constraint| constraint.sum.clone());
        let all = own.chain(sums.iter().map(|sum| expand(sum, &self.coordinates))).collect();
        Self::new(all, &self.coordinates, budget)
    }

    /// The least value of a sum of coordinates, if it has one.
    pub fn minimum(&self, sum: &Sum, budget: &Budget) -> Result<Option<Rational>, Stop> {
        let lowest = self.lowest(sum, budget)?;
        Ok((!lowest.is_ray).then(|| lowest.value(sum)))
    }

    /// Whether `sum >= 0` throughout, for a sum that takes whole values.
    pub fn implies(&self, sum: &Sum, budget: &Budget) -> Result<bool, Stop> {
        Ok(self.minimum(sum, budget)?.is_some_and(|least| !least.ceil().is_negative()))
    }

    fn lowest(&self, sum: &Sum, budget: &Budget) -> Result<Generator, Stop> {
        let mut simplex = self.simplex.borrow_mut();
        let minimum = simplex.minimize(&expand(sum, &self.columns), budget)?;
        let coordinate = |column: &Sum| match &minimum {
            Minimum::Reached => column.value(|var| simplex.value(var)),
            Minimum::Unbounded(ray) => {
                &column.value(|var| ray.coefficient(var).cloned().unwrap_or_default())
                    - &column.constant
            }
        };
        let coordinates = self.columns.iter().map(coordinate).collect();
        Ok(Generator { coordinates, is_ray: matches!(minimum, Minimum::Unbounded(_)) })
    }

    /// A corner or ray at which `sum` is negative.
    fn refute(&self, sum: &Sum, budget: &Budget) -> Result<Option<Generator>, Stop> {
        let mut known = self.generators.borrow_mut();
        budget.spend(1 + known.len() / 2)?;
        if let Some(generator) = known.iter().find(|generator| generator.value(sum).is_negative()) {
            return Ok(Some(generator.clone()));
        }
        let lowest =
            Some(self.lowest(sum, budget)?).filter(|lowest| lowest.value(sum).is_negative());
        known.extend(lowest.clone());
        Ok(lowest)
    }
}

fn expand(sum: &Sum, values: &[Sum]) -> Sum {
    let mut result = Sum::from(sum.constant.clone());
    sum.parts().iter().for_each(|(var, factor)| result.add_scaled(factor, &values[var.index()]));
    result
}

/// Asks that `sum of unknown * part >= least` throughout a polyhedron.
pub struct Requirement<'a> {
    pub on: &'a Polyhedron,
    /// The number of an unknown, which may come up more than once, and a sum of coordinates.
    pub parts: Vec<(usize, Sum)>,
    pub least: i64,
}

/// Values for the unknowns that meet every requirement, with the least weighted magnitude.
pub fn find_coefficients(
    weights: &[i64],
    requirements: &[Requirement],
    budget: &Budget,
) -> Result<Option<Vec<Rational>>, Stop> {
    // Each unknown is the difference of two non-negative variables, whose sum is its magnitude.
    let halves = |unknown: usize| [Var(2 * unknown as u32), Var(2 * unknown as u32 + 1)];
    let mut guess = Simplex::new(2 * weights.len());
    let cost: Sum = weights
        .iter()
        .enumerate()
        .flat_map(|(unknown, &weight)| halves(unknown).map(|half| (half, weight.into())))
        .collect();
    for half in cost.vars() {
        guess.set_bound(half, Side::Lower, Some(Rational::ZERO));
    }
    loop {
        if guess.check(budget)?.is_some() {
            return Ok(None);
        }
        guess.minimize(&cost, budget)?;
        let value = |unknown| &guess.value(halves(unknown)[0]) - &guess.value(halves(unknown)[1]);
        let values: Vec<_> = (0..weights.len()).map(value).collect();
        let mut cuts = 0;
        for requirement in requirements {
            let mut instance = Sum::from(-requirement.least);
            requirement
                .parts
                .iter()
                .for_each(|(unknown, part)| instance.add_scaled(&values[*unknown], part));
            let Some(generator) = requirement.on.refute(&instance, budget)? else { continue };
            let mut cut = Sum::from(generator.value(&Sum::from(-requirement.least)));
            for (unknown, part) in &requirement.parts {
                let [plus, minus] = halves(*unknown).map(Sum::from);
                cut.add_scaled(&generator.value(part), &(&plus - &minus));
            }
            guess.require(&cut);
            cuts += 1;
            if cuts == crate::limits::CUTS_PER_ROUND {
                break;
            }
        }
        if cuts == 0 {
            return Ok(Some(values));
        }
    }
}
