//! A solution of the staged formula that is the finding's own run, so that every stage shows one.
//!
//! The formula is solved again with its choices pinned to the witness's, in the order in which the
//! run makes them. A pin can change which choices come later, so this repeats until none is wrong.

use super::staged::Staged;
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_protocol::c::Witness;
use stepcheck_solver::{Model, Outcome, Solver, Term};
use stepcheck_symex::{Draw, Token, Trail};

/// A failing run can choose in this many different orders before the search gives up.
const MOST_TRIES: usize = 24;

/// `None` if no solution was found that has the witness's input.
pub fn find(
    staged: &Staged,
    solver: &mut Solver,
    mut model: Model,
    witness: &Witness,
) -> Option<Model> {
    let (symex, terms) = (&staged.symex, &*staged.symex.terms);
    let (budget, mut pins) = (staged.budget.afresh(limits::REMARK_WORK), Vec::new());
    for _ in 0..MOST_TRIES {
        let mut values = model.evaluator(terms);
        let failure = staged.failures.iter().find(|failure| {
            values.holds(if staged.is_alone { failure.happens_alone } else { failure.happens })
        })?;
        let draws = symex.drawn(Trail::START, failure.trail, &mut values);
        let wanted = pins_of(staged, &draws, witness);
        let Some(wrong) = wanted.iter().position(|&pin| !values.holds(pin)) else {
            let found = symex.witness_of(&draws, &model);
            // The witness goes on to the end of a read whose target is at fault.
            let is_same = words(&witness.stdin).starts_with(&words(&found.stdin));
            return is_same.then_some(model);
        };
        // All at once is quickest. If the path must change first, only the first wrong pin is sure.
        pins.splice(.., wanted[..=wrong].iter().copied());
        model = [&wanted, &pins].into_iter().find_map(|pins| {
            match solver.check(terms, pins, &budget) {
                Outcome::Sat(model) => Some(model),
                _ => None,
            }
        })?;
    }
    None
}

fn words(input: &[u8]) -> Vec<&[u8]> {
    input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect()
}

/// For each choice of a run, that it has the value which the witness gives in its place.
fn pins_of(staged: &Staged, draws: &[Draw], witness: &Witness) -> Vec<Term> {
    let terms = &*staged.symex.terms;
    let is = |term: Term, value: i128| terms.eq(term, terms.like(term, value));
    let (mut taken, mut typed, mut pins) = (FxHashMap::default(), &witness.stdin[..], Vec::new());
    for draw in draws {
        match draw {
            &Draw::Value { site, term, .. } => {
                let value = witness
                    .values
                    .get(&site)
                    .and_then(|choices| choices.take(taken.entry(site).or_default()));
                pins.extend(value.map(|&value| is(term, value)));
            }
            Draw::Read(read) if !read.is_of_file => match read.token {
                Token::Space => typed = typed.trim_ascii_start(),
                Token::Byte(term) => {
                    let byte = typed.split_off_first();
                    pins.push(
                        byte.map_or(read.ended, |&byte| terms.and(read.ok, is(term, byte.into()))),
                    );
                }
                Token::Number { value, radix, .. } => {
                    typed = typed.trim_ascii_start();
                    let length =
                        typed.iter().position(u8::is_ascii_whitespace).unwrap_or(typed.len());
                    let number = str::from_utf8(&typed[..length]).ok().and_then(|word| {
                        match (radix, terms.width(value)) {
                            (0, 32) => word.parse::<f32>().ok().map(|float| float.to_bits().into()),
                            (0, _) => word.parse::<f64>().ok().map(|float| float.to_bits().into()),
                            _ => i128::from_str_radix(word, radix.into()).ok(),
                        }
                    });
                    pins.push(number.map_or(terms.not(read.ok), |number| {
                        terms.and(read.ok, is(value, number))
                    }));
                    typed = &typed[number.map_or(0, |_| length)..];
                }
                Token::Text { length, ref bytes, stop, .. } => {
                    let ends =
                        |&byte: &u8| byte == stop || stop == b' ' && byte.is_ascii_whitespace();
                    let word = typed
                        .split_off(..typed.iter().position(ends).unwrap_or(typed.len()))
                        .unwrap_or_default();
                    pins.push(is(length, word.len() as i128));
                    pins.extend(bytes.iter().zip(word).map(|(&term, &byte)| is(term, byte.into())));
                }
            },
            Draw::Read(_) | Draw::Contents { .. } => {}
        }
    }
    pins
}
