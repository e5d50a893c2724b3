//! Symbolic values. A pointer is a list of cases, one for each object that it may reach.

use crate::data::{Pointer, Target, Value};
use crate::{ObjectId, Symex};
use smallvec::SmallVec;
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Sort, Term};

impl Symex {
    /// `condition ? then : otherwise`
    pub fn choose(&self, condition: Term, then: &Value, otherwise: &Value) -> Value {
        let terms = &*self.terms;
        match (then, otherwise) {
            _ if condition == Term::FALSE => otherwise.clone(),
            _ if condition == Term::TRUE || then == otherwise => then.clone(),
            (Value::Pointer(then), Value::Pointer(otherwise)) => {
                let when =
                    |target: Option<Target>| target.map_or(Term::FALSE, |target| target.when);
                let targets = then.zip(otherwise).filter_map(|(then, otherwise)| {
                    let (first, second) = (then.or(otherwise)?, otherwise.or(then)?);
                    Some(Target {
                        object: first.object,
                        when: terms.ite(condition, when(then), when(otherwise)),
                        offset: terms.ite(condition, first.offset, second.offset),
                    })
                });
                Pointer::of(targets).into()
            }
            _ => terms.ite(condition, then.term(), otherwise.term()).into(),
        }
    }

    /// The constant `number` as a value of type `ty`; for a float, its bits.
    pub(crate) fn constant(&self, ty: Scalar, number: i128) -> Value {
        self.typed(ty, self.terms.number(self.sort(ty), number))
    }

    /// An arbitrary value, and the variable that decides it. A pointer points into no object.
    pub(crate) fn arbitrary(&self, ty: Scalar) -> (Value, Term) {
        let sort = if ty == Scalar::Pointer { self.address_sort() } else { self.sort(ty) };
        let variable = self.terms.var(sort);
        let term = if sort == Sort::Bool {
            variable
        } else {
            self.terms.convert(variable, false, self.sort(ty))
        };
        (self.typed(ty, term), variable)
    }

    fn typed(&self, ty: Scalar, term: Term) -> Value {
        if ty == Scalar::Pointer { Pointer::to(ObjectId::NONE, term).into() } else { term.into() }
    }

    /// Something of a pointer, given what it is for each target.
    pub(crate) fn by_target(
        &self,
        pointer: &Pointer,
        mut each: impl FnMut(&Target) -> Term,
    ) -> Term {
        let targets = pointer.targets();
        let cases: SmallVec<[Term; 8]> = targets.iter().map(&mut each).collect();
        if self.terms.sort(cases[0]) == Sort::Bool {
            // Name the exceptions, which are few: most targets of most pointers are valid.
            let holding = cases.iter().filter(|&&case| case == Term::TRUE).count();
            let failing = cases.iter().filter(|&&case| case == Term::FALSE).count();
            let signed = |term| if holding >= failing { self.terms.not(term) } else { term };
            let exceptions = targets
                .iter()
                .zip(cases)
                .map(|(target, case)| self.terms.and(target.when, signed(case)));
            return signed(self.terms.any(exceptions));
        }
        targets
            .iter()
            .zip(&cases)
            .skip(1)
            .fold(cases[0], |rest, (target, &case)| self.terms.ite(target.when, case, rest))
    }

    pub(crate) fn moved(&self, pointer: &Pointer, bytes: Term) -> Pointer {
        let moved =
            |target: &Target| Target { offset: self.terms.add(target.offset, bytes), ..*target };
        Pointer(pointer.targets().iter().map(moved).collect())
    }

    /// Whether both point into one object, at offsets that `related` accepts.
    pub(crate) fn within_one_object(
        &self,
        left: &Pointer,
        right: &Pointer,
        related: impl Fn(Term, Term) -> Term,
    ) -> Term {
        let terms = &*self.terms;
        if left == right {
            return self.by_target(left, |target| related(target.offset, target.offset));
        }
        terms.any(left.zip(right).filter_map(|(left, right)| {
            let (left, right) = (left?, right?);
            if left.object == ObjectId::UNKNOWN {
                self.raise(crate::Gap::UnknownObject, terms.and(left.when, right.when));
            }
            Some(terms.and(terms.and(left.when, right.when), related(left.offset, right.offset)))
        }))
    }

    /// The object that a pointer reaches, as a number.
    pub(crate) fn object_number(&self, pointer: &Pointer) -> Term {
        self.by_target(pointer, |target| self.offset(target.object.0.into()))
    }

    pub(crate) fn pointers_equal(&self, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let within = self.within_one_object(left, right, |left, right| terms.eq(left, right));
        match self.is_either_a_number(left, right) {
            Term::FALSE => within,
            when => terms.or(within, terms.and(when, self.meet_by_chance(left, right))),
        }
    }

    /// Null comes before any object. Of different objects it says nothing that is to be trusted.
    pub(crate) fn pointer_less(&self, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let earlier = terms.lt(self.object_number(left), self.object_number(right));
        let less = terms
            .or(earlier, self.within_one_object(left, right, |left, right| terms.lt(left, right)));
        match self.is_either_a_number(left, right) {
            Term::FALSE => less,
            when => terms.ite(when, terms.ult(self.address(left), self.address(right)), less),
        }
    }

    /// When either pointer is an arbitrary number, which may be the address of anything.
    fn is_either_a_number(&self, left: &Pointer, right: &Pointer) -> Term {
        let is_number = |pointer: &Pointer, other: &Pointer| {
            let first = pointer.targets()[0];
            let is_open =
                first.object == ObjectId::NONE && self.terms.facts(first.offset).choices == 0;
            if is_open && other.has_object() { first.when } else { Term::FALSE }
        };
        self.terms.or(is_number(left, right), is_number(right, left))
    }
}
