//! The choices that a run makes, and how a model of them becomes the interpreter's witness.
//!
//! A state's trail leads back through its choices, and forks where two states were joined.

use crate::data::{Draw, Link, Trail};
use crate::expr::is_signed;
use crate::input::Typist;
use crate::{Read, State, Symex, Token};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_c::ir::{Origin, Scalar};
use stepcheck_protocol::c::{Cell, ORDINARY_INPUT, ORDINARY_LINE, Witness, World};
use stepcheck_solver::{Evaluator, FloatOp, Model, Sort, Term, Value};

const LETTERS: [(u8, u8); 2] = [(b'a', b'z'), (b'\n', b'\n')];
const PRINTABLE: [(u8, u8); 2] = [(b' ', b'~'), (b'\n', b'\n')];

impl Symex {
    fn link(&self, link: Link) -> Trail {
        let mut links = self.trails.borrow_mut();
        links.push(link);
        Trail(links.len() as u32)
    }

    pub(crate) fn draw(&self, state: &mut State, draw: Draw) {
        state.trail = self.link(Link::Draw(draw, state.trail));
    }

    pub(crate) fn join_trails(&self, condition: Term, first: Trail, second: Trail) -> Trail {
        if first == second { first } else { self.link(Link::Fork(condition, first, second)) }
    }

    /// Every choice that any run may make between two trails, in order.
    pub fn draws(&self, since: Trail, until: Trail) -> Vec<Draw> {
        let links = self.trails.borrow();
        let (mut pending, mut seen, mut draws) = (vec![until], FxHashSet::default(), Vec::new());
        while let Some(trail) = pending.pop() {
            if trail > since && seen.insert(trail) {
                match &links[trail.0 as usize - 1] {
                    Link::Draw(draw, before) => {
                        draws.push((trail, draw));
                        pending.push(*before);
                    }
                    Link::Fork(_, first, second) => pending.extend([first, second]),
                }
            }
        }
        draws.sort_by_key(|&(trail, _)| trail);
        draws.into_iter().map(|(_, draw)| draw.clone()).collect()
    }

    /// The choices that one run makes between two trails, in order.
    pub fn drawn(&self, since: Trail, mut until: Trail, values: &mut Evaluator) -> Vec<Draw> {
        let (links, mut draws) = (self.trails.borrow(), Vec::new());
        while until > since {
            until = match links[until.0 as usize - 1] {
                Link::Draw(ref draw, before) => {
                    draws.push(draw.clone());
                    before
                }
                Link::Fork(condition, first, _) if values.holds(condition) => first,
                Link::Fork(_, _, second) => second,
            };
        }
        draws.reverse();
        draws
    }

    /// The witness of the run that a model describes, up to `trail`.
    pub fn witness(&self, trail: Trail, model: &Model) -> Witness {
        self.witness_of(&self.drawn(Trail::START, trail, &mut model.evaluator(&self.terms)), model)
    }

    /// The witness of a run that makes these choices.
    pub fn witness_of(&self, draws: &[Draw], model: &Model) -> Witness {
        let (terms, mut values) = (&*self.terms, model.evaluator(&self.terms));
        let number = |value: &Value, width, signed| {
            i128::try_from(value.integer(width, signed)).unwrap_or(0)
        };
        let mut elements: FxHashMap<Term, Vec<(u64, i128)>> = FxHashMap::default();
        for ((array, offset), element) in &model.elements {
            elements
                .entry(*array)
                .or_default()
                .push((offset.bits() as u64, number(element, 128, false)));
        }
        let (mut witness, mut typists) = (Witness::default(), <[Typist; 2]>::default());
        for draw in draws {
            match *draw {
                Draw::Value { site, var, term, .. } => {
                    let signed = self.program[var].plain.is_some_and(is_signed);
                    witness.values.entry(site).or_default().first.push(number(
                        &values.value(term),
                        terms.width(term),
                        signed,
                    ));
                }
                Draw::Contents { site, object: id } => {
                    let object = self.object(id);
                    let size = values.value(object.size).bits();
                    let mut cells = Vec::new();
                    for array in [object.initial.bits].into_iter().chain(object.initial.integers) {
                        for &(offset, value) in elements.get(&array).into_iter().flatten() {
                            let ideal = || {
                                object.accesses.borrow().iter().map(|(_, shape)| shape.size).max()
                            };
                            let typed =
                                || Some(self.shape(self.scalar_at(object.ty?, offset)?).size);
                            let bytes = if array == object.initial.bits {
                                object.grain
                            } else {
                                typed().or_else(ideal).unwrap_or(4)
                            };
                            if value != 0 && u128::from(offset) + u128::from(bytes) <= size {
                                cells.push(Cell { offset, size: bytes, value });
                            }
                        }
                    }
                    cells.sort_by_key(|cell| cell.offset);
                    witness.contents.entry(site).or_default().first.push(cells);
                }
                Draw::Read(ref read) => {
                    typists[usize::from(read.is_of_file)].add(read, terms, &mut values)
                }
            }
        }
        [witness.stdin, witness.file] = typists.map(Typist::finish);
        witness
    }

    /// That no read among these fails.
    pub fn reads_succeed(&self, draws: &[Draw]) -> Term {
        let failures = draws.iter().filter_map(|draw| match draw {
            // The end of input is how a loop over `getchar` is meant to stop.
            Draw::Read(Read { token: Token::Byte(_), refused, is_line: false, .. }) => {
                Some(*refused)
            }
            Draw::Read(read) => Some(self.terms.or(read.refused, read.ended)),
            _ => None,
        });
        self.terms.not(self.terms.any(failures))
    }

    /// That no ordinary index goes past an array which the first function is given.
    pub fn arrays_are_long(&self, draws: &[Draw]) -> Term {
        self.terms.all(draws.iter().filter_map(|draw| match *draw {
            Draw::Value { origin: Origin::Outside { world: World::Caller, .. }, term, .. } => {
                Some(self.terms.le(self.terms.like(term, ORDINARY_INPUT), term))
            }
            _ => None,
        }))
    }

    /// One condition for each choice: that a number is within `limit` of zero, that a byte is
    /// printable, and that a word is no longer than `limit`.
    pub fn smallness(&self, draws: &[Draw], limit: i128) -> Vec<Term> {
        let terms = &*self.terms;
        let condition = |draw: &Draw| match draw {
            Draw::Value { var, term, .. } => {
                Some(self.is_small(*term, self.program[*var].plain?, limit))
            }
            Draw::Contents { .. } => None,
            Draw::Read(read) => match &read.token {
                Token::Space => None,
                Token::Byte(byte) => Some(self.is_among(*byte, PRINTABLE)),
                Token::Number { value, ty, .. } => Some(self.is_small(*value, *ty, limit)),
                Token::Text { length, .. } => {
                    Some(self.at_most(*length, terms.like(*length, limit)))
                }
            },
        };
        draws.iter().filter_map(condition).collect()
    }

    /// That no word among these is overlong.
    pub fn words_are_short(&self, draws: &[Draw]) -> Term {
        self.terms.all(draws.iter().filter_map(|draw| match *draw {
            Draw::Read(Read { token: Token::Text { length, .. }, .. }) => {
                Some(self.at_most(length, self.offset(ORDINARY_LINE as i64)))
            }
            _ => None,
        }))
    }

    /// Ways for all the bytes read to be easy on the eye, best first.
    pub fn legibility(&self, draws: &[Draw]) -> [Term; 2] {
        let bytes = draws.iter().flat_map(|draw| match draw {
            Draw::Read(Read { token: Token::Byte(byte), .. }) => std::slice::from_ref(byte),
            Draw::Read(Read { token: Token::Text { bytes, .. }, .. }) => bytes,
            _ => &[],
        });
        [LETTERS, PRINTABLE].map(|ranges| {
            self.terms.all(bytes.clone().map(|&byte| {
                self.terms.or(self.terms.is_const(byte).into(), self.is_among(byte, ranges))
            }))
        })
    }

    fn is_among(&self, byte: Term, ranges: [(u8, u8); 2]) -> Term {
        self.terms.any(ranges.map(|(least, most)| self.byte_in(byte, least, most)))
    }

    /// That a value of type `ty` is within `limit` of zero. A float of one digit is also whole.
    pub fn is_small(&self, term: Term, ty: Scalar, limit: i128) -> Term {
        let (terms, sort) = (&*self.terms, self.terms.sort(term));
        match sort {
            Sort::Bits(width) if ty.is_float() && limit >= 10 => {
                let magnitude = terms.resize(term, u32::from(width) - 1);
                terms.ule(
                    terms.resize(magnitude, width.into()),
                    self.float_constant(sort, limit as f64),
                )
            }
            Sort::Bits(width) if ty.is_float() => {
                let whole = terms.float_convert(FloatOp::ToSigned, term, 32);
                let exact =
                    terms.eq(terms.float_convert(FloatOp::FromSigned, whole, width.into()), term);
                terms.and(
                    exact,
                    terms.and(
                        terms.le(terms.like(whole, -limit), whole),
                        terms.le(whole, terms.like(whole, limit)),
                    ),
                )
            }
            Sort::Bits(width) if limit >> (width - 1) != 0 => Term::TRUE,
            Sort::Bits(_) if !is_signed(ty) => terms.ule(term, terms.like(term, limit)),
            Sort::Bits(_) | Sort::Int => terms.and(
                terms.le(terms.like(term, -limit), term),
                terms.le(term, terms.like(term, limit)),
            ),
            _ => Term::TRUE,
        }
    }
}
