//! The simplex method over exact rationals, with bounds on variables (Dutertre and de Moura).
//!
//! Each row defines a *basic* variable as a sum of the others, which always lie within their
//! bounds. While some basic variable is out of bounds, it swaps roles with one in its row that has
//! room to move. If none has, the bounds of that row contradict each other. Always taking the
//! least variable (Bland's rule) rules out cycling.

use crate::{Rational, Sum, Var};
use stepcheck_protocol::{Budget, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    /// The bound that a variable meets when it grows (`up`) or shrinks.
    fn met(up: bool) -> Self {
        if up { Self::Upper } else { Self::Lower }
    }
}

#[derive(Clone, Debug, Default)]
struct Column {
    value: Rational,
    bounds: [Option<Rational>; 2],
    is_basic: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Simplex {
    columns: Vec<Column>,
    rows: Vec<(Var, Sum)>,
}

/// Bounds that cannot all hold.
pub type Conflict = Vec<(Var, Side)>;

pub enum Minimum {
    /// The current values reach it.
    Reached,
    /// The objective falls for ever along this direction.
    Unbounded(Sum),
}

impl Simplex {
    /// Variables `0..count`, free and zero.
    pub fn new(count: usize) -> Self {
        Self { columns: vec![Column::default(); count], rows: Vec::new() }
    }

    pub fn value(&self, var: Var) -> Rational {
        self.columns[var.index()].value.clone()
    }

    /// A variable that equals `sum`.
    pub fn define(&mut self, sum: &Sum) -> Var {
        if let [(var, Rational::ONE)] = sum.parts()
            && sum.constant.is_zero()
        {
            return *var;
        }
        let var = Var(self.columns.len() as u32);
        let value = sum.value(|var| self.value(var));
        self.rows.push((var, self.over_non_basic(sum)));
        self.columns.push(Column { value, bounds: [None, None], is_basic: true });
        var
    }

    fn over_non_basic(&self, sum: &Sum) -> Sum {
        let mut sum = sum.clone();
        if sum.vars().any(|var| self.columns[var.index()].is_basic) {
            for (basic, row) in &self.rows {
                sum.substitute(*basic, row);
            }
        }
        sum
    }

    /// Adds `sum >= 0` as a row of its own.
    pub fn require(&mut self, sum: &Sum) {
        let var = self.define(&sum.plus(1));
        match self.bound(var, Side::Lower) {
            Some(old) if *old >= Rational::ONE => {}
            _ => _ = self.set_bound(var, Side::Lower, Some(Rational::ONE)),
        }
    }

    pub fn bound(&self, var: Var, side: Side) -> Option<&Rational> {
        self.columns[var.index()].bounds[side as usize].as_ref()
    }

    /// Replaces a bound, which must not cross the other, and returns the old one.
    pub fn set_bound(&mut self, var: Var, side: Side, bound: Option<Rational>) -> Option<Rational> {
        let old = std::mem::replace(&mut self.columns[var.index()].bounds[side as usize], bound);
        if !self.columns[var.index()].is_basic
            && let Some((_, gap)) = self.violation(var)
        {
            self.shift(var, &gap);
        }
        old
    }

    /// The bound that `var` breaks, and how far it must move.
    fn violation(&self, var: Var) -> Option<(Side, Rational)> {
        let Column { value, bounds, .. } = &self.columns[var.index()];
        match bounds {
            [Some(lower), _] if value < lower => Some((Side::Lower, lower - value)),
            [_, Some(upper)] if value > upper => Some((Side::Upper, upper - value)),
            _ => None,
        }
    }

    fn can_move(&self, var: Var, up: bool) -> bool {
        self.bound(var, Side::met(up)) != Some(&self.columns[var.index()].value)
    }

    fn shift(&mut self, var: Var, amount: &Rational) {
        for (basic, row) in &self.rows {
            if let Some(coefficient) = row.coefficient(var) {
                let value = &mut self.columns[basic.index()].value;
                *value = &*value + &(coefficient * amount);
            }
        }
        let value = &mut self.columns[var.index()].value;
        *value = &*value + amount;
    }

    fn pivot(&mut self, row: usize, entering: Var, budget: &Budget) -> Result<(), Stop> {
        let (leaving, sum) = std::mem::replace(&mut self.rows[row], (entering, Sum::default()));
        let solved = (&sum - &leaving.into()).solved_for(entering);
        let touched = self
            .rows
            .iter_mut()
            .map(|row| row.1.substitute(entering, &solved) as usize)
            .sum::<usize>();
        let weight: u64 = solved.parts().iter().map(|part| part.1.cost()).sum();
        self.rows[row].1 = solved;
        self.columns[leaving.index()].is_basic = false;
        self.columns[entering.index()].is_basic = true;
        budget.spend((1 + touched) * (1 + weight as usize / 4))
    }

    /// Moves every variable within its bounds, or explains why that is impossible.
    pub fn check(&mut self, budget: &Budget) -> Result<Option<Conflict>, Stop> {
        loop {
            let broken = (0..self.rows.len())
                .filter_map(|row| Some((row, self.violation(self.rows[row].0)?)));
            let Some((row, (side, gap))) = broken.min_by_key(|(row, _)| self.rows[*row].0) else {
                return Ok(None);
            };
            let (basic, sum) = &self.rows[row];
            let must_grow =
                |coefficient: &Rational| coefficient.is_positive() == (side == Side::Lower);
            let Some((entering, coefficient)) = sum
                .parts()
                .iter()
                .find(|(var, coefficient)| self.can_move(*var, must_grow(coefficient)))
                .cloned()
            else {
                let stuck = sum
                    .parts()
                    .iter()
                    .map(|(var, coefficient)| (*var, Side::met(must_grow(coefficient))));
                return Ok(Some(stuck.chain([(*basic, side)]).collect()));
            };
            self.shift(entering, &(&gap / &coefficient));
            self.pivot(row, entering, budget)?;
        }
    }

    /// Lowers `objective` as far as it goes, from values that [`Self::check`] has accepted.
    pub fn minimize(&mut self, objective: &Sum, budget: &Budget) -> Result<Minimum, Stop> {
        let mut objective = self.over_non_basic(objective);
        loop {
            budget.spend(1 + self.rows.len() / 4)?;
            let mut moves = objective
                .parts()
                .iter()
                .map(|(var, coefficient)| (*var, coefficient.is_negative()));
            let Some((entering, up)) = moves.find(|&(var, up)| self.can_move(var, up)) else {
                return Ok(Minimum::Reached);
            };
            let step = Rational::from(if up { 1 } else { -1 });
            let rows = self.rows.iter().enumerate();
            let rates: Vec<_> = rows
                .filter_map(|(row, (basic, sum))| {
                    Some((*basic, sum.coefficient(entering)? * &step, Some(row)))
                })
                .chain([(entering, step.clone(), None)])
                .collect();
            let stops = rates.iter().filter_map(|(var, rate, row)| {
                let bound = self.bound(*var, Side::met(rate.is_positive()))?;
                Some((&(bound - &self.columns[var.index()].value) / rate, *var, *row))
            });
            let Some((distance, _, row)) = stops.min() else {
                return Ok(Minimum::Unbounded(
                    rates.into_iter().map(|(var, rate, _)| (var, rate)).collect(),
                ));
            };
            self.shift(entering, &(&distance * &step));
            if let Some(row) = row {
                self.pivot(row, entering, budget)?;
                objective.substitute(entering, &self.rows[row].1);
            }
        }
    }
}
