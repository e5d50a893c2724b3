//! BDDs over the bits of a state. Bit `i` is variable `2i` now, and `2i + 1` after a move.

use biodivine_lib_bdd::{
    Bdd, BddPartialValuation, BddValuation, BddVariable, BddVariableSet, op_function,
};
use num_bigint::BigUint;
use stepcheck_bdd::{Guard, count, shifted};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;

#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Now,
    Next,
}

/// The variables, and the guarded operations on BDDs over them.
pub struct Logic {
    variables: BddVariableSet,
    guard: Guard,
}

impl std::ops::Deref for Logic {
    type Target = Guard;

    fn deref(&self) -> &Guard {
        &self.guard
    }
}

pub fn variable(bit: usize, time: Time) -> BddVariable {
    BddVariable::from_index(2 * bit + time as usize)
}

pub fn is_now(variable: BddVariable) -> bool {
    variable.to_index().is_multiple_of(2)
}

pub fn is_next(variable: BddVariable) -> bool {
    !is_now(variable)
}

impl Logic {
    pub fn new(bits: usize, deadline: &Deadline) -> Self {
        let logic = Self {
            variables: BddVariableSet::new_anonymous(2 * bits as u16),
            guard: Guard::default(),
        };
        logic.set_deadline(deadline);
        logic
    }

    pub fn bits(&self) -> usize {
        usize::from(self.variables.num_vars()) / 2
    }

    pub fn constant(&self, value: bool) -> Bdd {
        if value { self.variables.mk_true() } else { self.variables.mk_false() }
    }

    /// These bits have these values.
    pub fn cube(&self, time: Time, values: impl IntoIterator<Item = (usize, bool)>) -> Bdd {
        let values: Vec<_> =
            values.into_iter().map(|(bit, value)| (variable(bit, time), value)).collect();
        self.variables.mk_conjunctive_clause(&BddPartialValuation::from_values(&values))
    }

    pub fn exactly(&self, bits: &[bool]) -> Bdd {
        self.cube(Time::Now, bits.iter().copied().enumerate())
    }

    pub fn all_of(&self, parts: impl IntoIterator<Item = Bdd>) -> Result<Bdd, Stop> {
        Ok(self
            .reduce(parts.into_iter().collect(), op_function::and)?
            .unwrap_or_else(|| self.constant(true)))
    }

    pub fn any_of(&self, parts: impl IntoIterator<Item = Bdd>) -> Result<Bdd, Stop> {
        Ok(self
            .reduce(parts.into_iter().collect(), op_function::or)?
            .unwrap_or_else(|| self.constant(false)))
    }

    pub fn count(&self, states: &Bdd) -> BigUint {
        count(states, self.bits())
    }
}

/// A set of states, said of the state after a move.
pub fn primed(set: Bdd) -> Bdd {
    shifted(set, |_| 1)
}

pub fn unprimed(set: Bdd) -> Bdd {
    shifted(set, |_| -1)
}

pub fn contains(set: &Bdd, bits: &[bool]) -> bool {
    set.eval_in(&BddValuation::new(bits.iter().flat_map(|&bit| [bit, false]).collect()))
}

/// Walks down to the 1 terminal, tossing a coin wherever both ways are open.
pub fn sample(set: &Bdd, random: &mut fastrand::Rng) -> Option<Vec<bool>> {
    let mut bits: Vec<bool> = (0..set.num_vars() / 2).map(|_| random.bool()).collect();
    let mut node = set.root_pointer();
    while !node.is_terminal() {
        let (low, high, bit) = (
            set.low_link_of(node),
            set.high_link_of(node),
            &mut bits[set.var_of(node).to_index() / 2],
        );
        *bit = low.is_zero() || *bit && !high.is_zero();
        node = if *bit { high } else { low };
    }
    node.is_one().then_some(bits)
}
