//! The choices that a run makes.

use crate::ObjectId;
use std::rc::Rc;
use stepcheck_c::ir::{Origin, Scalar, Site, VarId};
use stepcheck_solver::Term;

#[derive(Clone, Debug)]
pub enum Draw {
    /// An arbitrary value for a variable.
    Value {
        site: Site,
        var: VarId,
        origin: Origin,
        term: Term,
    },
    /// The arbitrary contents of a new object.
    Contents {
        site: Site,
        object: ObjectId,
    },
    Read(Read),
}

impl Draw {
    /// Replaces each of its terms.
    pub fn map_terms(&mut self, mut new: impl FnMut(Term) -> Term) {
        let mut replace = |term: &mut Term| *term = new(*term);
        match self {
            Self::Value { term, .. } => replace(term),
            Self::Contents { .. } => {}
            Self::Read(read) => {
                [&mut read.ok, &mut read.refused, &mut read.ended, &mut read.eats_sign]
                    .into_iter()
                    .for_each(&mut replace);
                match &mut read.token {
                    Token::Space => {}
                    Token::Byte(value) | Token::Number { value, .. } => replace(value),
                    Token::Text { length, bytes, .. } => {
                        replace(length);
                        Rc::make_mut(bytes).iter_mut().for_each(replace);
                    }
                }
            }
        }
    }

    /// Whether it is a number or a word that the program asks for, and so may be extreme.
    pub fn has_size(&self) -> bool {
        match self {
            Self::Value { origin, .. } => matches!(origin, Origin::Parameter | Origin::Nondet(_)),
            Self::Contents { .. } => false,
            Self::Read(read) => matches!(read.token, Token::Number { .. } | Token::Text { .. }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trail(pub(crate) u32);

impl Trail {
    pub const START: Self = Self(0);
}

pub enum Link {
    Draw(Draw, Trail),
    Fork(Term, Trail, Trail),
}

/// One attempt to read a token.
#[derive(Clone, Debug)]
pub struct Read {
    pub site: Site,
    /// The variable that it reads into, if it is a plain one.
    pub var: Option<VarId>,
    /// Whether it gets its token.
    pub ok: Term,
    /// Whether it is tried and fails, though input is left.
    pub refused: Term,
    /// Whether it is tried and finds no input left.
    pub ended: Term,
    /// Whether, in failing, it consumes a lone sign.
    pub eats_sign: Term,
    pub token: Token,
    /// Whether it reads a file, rather than standard input.
    pub is_of_file: bool,
    /// Whether its token must have a line to itself.
    pub is_line: bool,
}

impl Read {
    /// A read that cannot fail, and is not into a variable.
    pub(crate) fn new(site: Site, ok: Term, token: Token, is_of_file: bool) -> Self {
        let [refused, ended, eats_sign] = [Term::FALSE; 3];
        Self { site, var: None, ok, refused, ended, eats_sign, token, is_of_file, is_line: false }
    }
}

#[derive(Clone, Debug)]
pub enum Token {
    /// White space that is skipped.
    Space,
    Byte(Term),
    /// `radix` is 0 for a float.
    Number {
        value: Term,
        ty: Scalar,
        radix: u8,
    },
    /// `length` bytes: the first of `bytes`, then any more as `filler`. `stop` does not belong.
    Text {
        length: Term,
        bytes: Rc<[Term]>,
        filler: u8,
        stop: u8,
    },
}
