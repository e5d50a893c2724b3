//! Pointers as numbers. Where an object lies is the world's choice, so its address is a variable.
//!
//! Those variables are not kept apart from each other. That allows more runs than are real, but
//! never fewer, and a run that the solver suggests is replayed anyway.

use crate::data::Storage;
use crate::{Gap, ObjectId, Pointer, State, Symex, Target};
use stepcheck_solver::{Op, Sort, Term};

/// No object lies below this. A number that near to an object still points into it.
pub(super) const PAGE: u64 = 1 << 12;
/// How many choices deep a number is taken apart, to see which object it came from.
const CHOICE_DEPTH: u32 = 6;

impl Symex {
    pub(crate) fn address_sort(&self) -> Sort {
        Sort::Bits(8 * self.program.types.pointer_size() as u8)
    }

    /// Whether a term may depend on where objects lie.
    pub fn depends_on_addresses(&self, term: Term) -> bool {
        let known = &self.addresses.borrow().variables;
        !known.is_empty() && self.terms.variables([term]).iter().any(|each| known.contains(each))
    }

    /// A value that depends on where objects lie, in some way that is not followed.
    pub(crate) fn by_placement(&self, sort: Sort) -> Term {
        let variable = self.terms.var(sort);
        self.addresses.borrow_mut().variables.insert(variable);
        variable
    }

    pub(crate) fn address(&self, pointer: &Pointer) -> Term {
        let (terms, width) = (&*self.terms, self.address_sort().width());
        self.by_target(pointer, |target| {
            terms.add(terms.resize(target.offset, width), self.base(target.object))
        })
    }

    /// Any address that is aligned, and that Linux may give to a program.
    fn base(&self, id: ObjectId) -> Term {
        let (terms, types, width) =
            (&*self.terms, &self.program.types, self.address_sort().width());
        match id {
            ObjectId::NONE => return terms.bits(width, 0),
            ObjectId::UNKNOWN => return self.by_placement(self.address_sort()),
            _ if let Some(&(_, base)) = self.addresses.borrow().bases.get(&id) => return base,
            _ => {}
        }
        let object = self.object(id);
        let align = match object.storage {
            Storage::Heap(_) => 2 * types.pointer_size(),
            Storage::Var(_) | Storage::Constant(_) => object.ty.map_or(1, |ty| types.align(ty)),
            _ => 1,
        };
        let (bits, number) = (width.min(47), |number: u64| terms.bits(width, number.into()));
        let variable = self.by_placement(Sort::Bits((bits - align.ilog2()) as u8));
        let any = terms.shl(terms.resize(variable, width), number(align.ilog2().into()));
        let size = terms.as_signed(object.size).map_or(0, |size| size as u64);
        let last = ((1 << bits) - PAGE).saturating_sub(size);
        let is_usable = terms.and(terms.ule(number(PAGE), any), terms.ule(any, number(last)));
        let base = terms.ite(is_usable, any, number(PAGE));
        self.addresses.borrow_mut().bases.insert(id, (variable, base));
        base
    }

    pub(crate) fn plain_pointer(&self, number: Term) -> Pointer {
        Pointer::to(ObjectId::NONE, self.terms.convert(number, false, self.offset_sort()))
    }

    /// A number points into an object only if it was computed from that object's address.
    pub(crate) fn pointer_at(&self, address: Term) -> Pointer {
        self.raise(
            Gap::UnknownObject,
            (self.has_set_slots.get() && !self.terms.is_const(address)).into(),
        );
        self.traced(address, CHOICE_DEPTH)
    }

    fn traced(&self, address: Term, depth: u32) -> Pointer {
        let (terms, bases) = (&*self.terms, self.addresses.borrow().bases.clone());
        if bases.is_empty() {
            return self.plain_pointer(address);
        }
        let is_base = bases.values().any(|&(_, base)| base == address);
        if let (Some([condition, then, otherwise]), 1.., false) =
            (terms.operands_of(Op::Ite, address), depth, is_base)
        {
            let [then, otherwise] =
                [then, otherwise].map(|side| self.traced(side, depth - 1).into());
            return self.choose(condition, &then, &otherwise).pointer().clone();
        }
        let (used, mut is_elsewhere) = (terms.variables([address]), Term::TRUE);
        let sources = bases.into_iter().filter(|(_, (variable, _))| used.contains(variable));
        let cases = sources.map(|(object, (_, base))| {
            let offset = terms.convert(terms.sub(address, base), true, self.offset_sort());
            let (margin, size) = (self.offset(PAGE as i64), self.object(object).size);
            let is_near = terms.and(
                terms.le(terms.neg(margin), offset),
                terms.le(terms.sub(offset, margin), size),
            );
            let when = terms.and(is_elsewhere, is_near);
            is_elsewhere = terms.and(is_elsewhere, terms.not(is_near));
            Target { object, when, offset }
        });
        let cases: Vec<Target> = cases.collect();
        let plain = Target { when: is_elsewhere, ..self.plain_pointer(address).targets()[0] };
        Pointer::of([plain].into_iter().chain(cases))
    }

    /// When one pointer is a number, such as an unset pointer, that happens to be the other's address.
    /// One free bit says so, as comparing addresses bit by bit slows every proof about a list.
    pub(crate) fn meet_by_chance(&self, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let pair = [left.clone(), right.clone()];
        let known = self.addresses.borrow().chances.get(&pair).copied();
        let chance = known.unwrap_or_else(|| self.by_placement(Sort::Bool));
        self.addresses.borrow_mut().chances.insert(pair, chance);
        let may_hit = |number: &Pointer, other: &Pointer| {
            let (first, second) = (number.targets()[0], other.targets()[0]);
            let is_plain =
                |target: Target| terms.and((target.object == ObjectId::NONE).into(), target.when);
            terms.all([
                is_plain(first),
                terms.not(terms.is_zero(first.offset)),
                terms.not(is_plain(second)),
            ])
        };
        terms.and(chance, terms.or(may_hit(left, right), may_hit(right, left)))
    }

    /// When two pointers are into different objects, so that their order and distance are the world's.
    pub(crate) fn are_apart(&self, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let is_real =
            |pointer| self.by_target(pointer, |target| (target.object != ObjectId::NONE).into());
        match terms.and(is_real(left), is_real(right)) {
            Term::FALSE => Term::FALSE,
            both => {
                terms.and(both, terms.not(self.within_one_object(left, right, |_, _| Term::TRUE)))
            }
        }
    }

    /// When pointers into different objects may be equal all the same: one has left its object, or
    /// its object has died and the other was made after that.
    pub(crate) fn may_coincide(&self, state: &State, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let strays = |own: &Pointer, other: &Pointer| {
            self.by_target(own, |target| {
                let object = self.object(target.object);
                if matches!(object.storage, Storage::None | Storage::Function(_)) {
                    return (target.object == ObjectId::UNKNOWN).into();
                }
                let is_inside = terms.and(
                    terms.le(self.offset(0), target.offset),
                    terms.lt(target.offset, object.size),
                );
                // Even a block of no bytes has an address of its own.
                let is_own = matches!(object.storage, Storage::Heap(_)).into();
                let is_inside =
                    terms.or(is_inside, terms.and(is_own, terms.is_zero(target.offset)));
                let first_heir =
                    if self.has_set_slots.get() { ObjectId::NONE } else { object.first_heir.get() };
                let heirs = other.targets().iter().filter(|heir| heir.object >= first_heir);
                let is_reused = match self.is_alive(state, target) {
                    Term::TRUE => Term::FALSE,
                    alive => terms.and(terms.not(alive), terms.any(heirs.map(|heir| heir.when))),
                };
                terms.or(terms.not(is_inside), is_reused)
            })
        };
        if !left.has_object() || !right.has_object() {
            return Term::FALSE;
        }
        match terms.or(strays(left, right), strays(right, left)) {
            Term::FALSE => Term::FALSE,
            stray => terms.and(stray, self.are_apart(left, right)),
        }
    }

    /// When two pointers are to the same text in different literals, which may or may not be one.
    pub(crate) fn may_share_literal(&self, left: &Pointer, right: &Pointer) -> Term {
        let terms = &*self.terms;
        let literals = |pointer: &Pointer| -> Vec<(Target, &[u8])> {
            let text = |target: &Target| {
                let Storage::Constant(var) = self.object(target.object).storage else {
                    return None;
                };
                Some((*target, &self.program.literals().find(|item| item.var == var)?.bytes[..]))
            };
            pointer.targets().iter().filter_map(text).collect()
        };
        let to_end = |(target, text): (Target, &[u8])| {
            terms.sub(self.offset(text.len() as i64), target.offset)
        };
        let (mut shared, others) = (Term::FALSE, literals(right));
        for own in literals(left) {
            for &other in others.iter().filter(|other| other.0.object != own.0.object) {
                if own.1.ends_with(other.1) || other.1.ends_with(own.1) {
                    let is_aligned = terms.eq(to_end(own), to_end(other));
                    shared = terms.or(shared, terms.all([own.0.when, other.0.when, is_aligned]));
                }
            }
        }
        shared
    }
}
