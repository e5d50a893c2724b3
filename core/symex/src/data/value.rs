//! Values: a term, or a pointer into one of several objects.

use smallvec::SmallVec;
use std::cmp::Ordering;
use std::rc::Rc;
use stepcheck_c::ir::FunctionId;
use stepcheck_solver::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

impl ObjectId {
    /// Where null and other plain numbers point.
    pub const NONE: Self = Self(0);
    /// Stands for any object that a state lacks. Only [`Symex::set`] makes pointers to it.
    pub const UNKNOWN: Self = Self(1);

    pub(crate) fn of_function(function: FunctionId) -> Self {
        Self(function.0 + 2)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A condition, an integer, or a float's bits.
    Term(Term),
    Pointer(Pointer),
}

/// Its targets are in order of object, and in any run exactly one of them applies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pointer(pub(crate) Rc<[Target]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub object: ObjectId,
    pub when: Term,
    /// In bytes.
    pub offset: Term,
}

impl Value {
    /// The term of anything but a pointer.
    pub fn term(&self) -> Term {
        match self {
            Self::Term(term) => *term,
            Self::Pointer(_) => unreachable!("the IR converts pointers explicitly"),
        }
    }

    pub fn pointer(&self) -> &Pointer {
        match self {
            Self::Pointer(pointer) => pointer,
            Self::Term(_) => unreachable!("the IR converts to pointers explicitly"),
        }
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        Self::Term(term)
    }
}

impl From<Pointer> for Value {
    fn from(pointer: Pointer) -> Self {
        Self::Pointer(pointer)
    }
}

impl Pointer {
    pub fn to(object: ObjectId, offset: Term) -> Self {
        Self(Rc::new([Target { object, when: Term::TRUE, offset }]))
    }

    /// From at least one target, in order of object.
    pub(crate) fn of(targets: impl IntoIterator<Item = Target>) -> Self {
        let mut targets: SmallVec<[Target; 8]> = targets.into_iter().collect();
        let first = targets[0];
        targets.retain(|target| target.when != Term::FALSE);
        match targets[..] {
            [] => Self::to(first.object, first.offset),
            [only] => Self::to(only.object, only.offset),
            _ => Self(targets[..].into()),
        }
    }

    pub fn targets(&self) -> &[Target] {
        &self.0
    }

    /// Whether it may be anything but null or a plain number.
    pub fn has_object(&self) -> bool {
        self.0.iter().any(|target| target.object != ObjectId::NONE)
    }

    /// The targets of either, paired by object.
    pub(crate) fn zip<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Option<Target>, Option<Target>)> {
        let (mut left, mut right) =
            (self.0.iter().copied().peekable(), other.0.iter().copied().peekable());
        std::iter::from_fn(move || {
            let order = match (left.peek(), right.peek()) {
                (Some(left), Some(right)) => left.object.cmp(&right.object),
                (Some(_), None) => Ordering::Less,
                (None, next) => next.map(|_| Ordering::Greater)?,
            };
            Some((left.next_if(|_| order.is_le()), right.next_if(|_| order.is_ge())))
        })
    }
}
