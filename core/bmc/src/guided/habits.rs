//! What kind of input one guided run is given: how large, in what order, and of which characters.

use fastrand::Rng;
use std::collections::BTreeSet;
use std::rc::Rc;
use stepcheck_c::ir::{ExprKind, Program};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{ORDINARY_INPUT, ORDINARY_LINE};

/// The largest constant that is tried as a size.
const LARGEST_SIZE: i128 = 200_000;

/// What the program's text suggests that it cares about.
pub struct Dictionary {
    /// Its constants, the lengths of its arrays among them.
    numbers: Vec<i128>,
    /// Its string literals that are one word.
    words: Vec<Vec<u8>>,
}

impl Dictionary {
    pub fn of(program: &Program) -> Self {
        let own = program.exprs.iter().filter(|expr| expr.span != Span::default());
        let numbers = own.filter_map(|expr| match expr.kind {
            ExprKind::Int(number @ 0..=LARGEST_SIZE) => Some(number),
            _ => None,
        });
        let texts = program.literals().map(|literal| literal.bytes.split(|&byte| byte == 0).next());
        let is_word = |text: &&[u8]| {
            (1..=ORDINARY_LINE).contains(&text.len()) && text.iter().all(u8::is_ascii_alphanumeric)
        };
        Self {
            numbers: numbers.chain([0, 100]).collect::<BTreeSet<_>>().into_iter().collect(),
            words: texts.flatten().filter(is_word).map(<[u8]>::to_vec).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// As in the example of a homework sheet.
    Plain,
    /// As in its hidden tests.
    Medium,
    /// Around a constant of the program.
    Large(i128),
}

impl Scale {
    pub fn weight(self) -> u32 {
        match self {
            Self::Plain => 16,
            Self::Medium => 4,
            Self::Large(_) => 1,
        }
    }
}

#[derive(Clone, Copy)]
enum Order {
    Digits,
    Mixed,
    Rising,
    Falling,
    /// As when one item of a menu is chosen over and over.
    Same(i128),
}

const ALPHABETS: [&[u8]; 7] = [
    b"abcdefghijklmnopqrstuvwxyz",
    b"abcdefghijklmnopqrstuvwxyz",
    b"ab",
    b"abcdeilmnorstuAEHOW    ",
    b"0123456789",
    b"0123456789  ",
    b"abcXYZ019 ",
];

#[derive(Clone)]
pub struct Habits {
    pub random: Rng,
    pub scale: Scale,
    order: Order,
    alphabet: Vec<u8>,
    /// The command that is typed for every word, if there is one.
    favourite: Option<Vec<u8>>,
    dictionary: Rc<Dictionary>,
}

impl Habits {
    pub fn new(seed: u64, dictionary: Rc<Dictionary>, is_ordinary: bool) -> Self {
        use Order::*;
        let mut random = Rng::with_seed(seed);
        let most = if is_ordinary { ORDINARY_INPUT - 2 } else { LARGEST_SIZE };
        let sizes: Vec<i128> =
            dictionary.numbers.iter().copied().filter(|size| (2..=most).contains(size)).collect();
        let scale = match seed % 3 {
            0 => Scale::Plain,
            1 => Scale::Medium,
            // Each constant has its turn with each of its neighbours.
            _ => {
                let turn = seed as usize / 3;
                let size = sizes[sizes.len() - 1 - turn % sizes.len()];
                Scale::Large(size + [1, 0, -1, 2][turn / sizes.len() % 4])
            }
        };
        let small = dictionary.numbers.iter().filter(|&&number| number < 10).count();
        let same = Same(dictionary.numbers[random.usize(..small)]);
        let order =
            [Digits, Digits, Mixed, Mixed, Rising, Falling, Same(1), same][random.usize(..8)];
        let favourite = random.choice(&dictionary.words).filter(|_| random.u8(..4) == 0).cloned();
        let mut alphabet = ALPHABETS[random.usize(..ALPHABETS.len())].to_vec();
        if random.u8(..3) == 0 {
            let letters = dictionary.numbers.iter().filter_map(|&number| u8::try_from(number).ok());
            let letters: Vec<u8> =
                letters.filter(|letter| (b' '..=b'~').contains(letter)).collect();
            alphabet.truncate(letters.len());
            alphabet.extend(letters);
        }
        Self { random, scale, order, alphabet, favourite, dictionary }
    }

    /// The same habits, with other luck.
    pub fn fork(&mut self) -> Self {
        Self { random: self.random.fork(), ..self.clone() }
    }

    /// A count, or the length of a text.
    pub fn size(&mut self) -> i128 {
        match self.scale {
            Scale::Plain => self.random.i128(1..=6).max(self.random.i128(1..=5)),
            Scale::Medium => self.random.i128(1..=32),
            Scale::Large(size) if self.random.u8(..4) > 0 => size,
            Scale::Large(_) => self.random.i128(1..=4),
        }
    }

    /// The number for a read that has had so many turns before. The first is likely to be a count.
    pub fn number(&mut self, turn: usize) -> i128 {
        match (self.order, self.scale) {
            (Order::Same(number), _) if self.random.bool() => number,
            _ if turn == 0 => self.size(),
            (Order::Digits, _) => self.random.i128(1..=9),
            (Order::Mixed, Scale::Medium) => self.random.i128(-20..=100),
            (Order::Mixed, _) => self.random.i128(0..=50),
            (Order::Rising, _) => turn as i128 % ORDINARY_INPUT,
            (Order::Falling, _) => (99 - turn as i128) % ORDINARY_INPUT,
            (Order::Same(number), _) => number,
        }
    }

    /// A number that might end a loop which waits for it.
    pub fn sentinel(&mut self) -> i128 {
        let constant = self.random.choice(&self.dictionary.numbers).copied().unwrap_or(0);
        [0, -1, constant.min(ORDINARY_INPUT)][self.random.usize(..3)]
    }

    /// A character that `suits`, from the run's alphabet if that has any.
    pub fn letter(&mut self, suits: impl Fn(u8) -> bool) -> u8 {
        let start = self.random.usize(..self.alphabet.len());
        let own = self.alphabet[start..].iter().chain(&self.alphabet).copied();
        own.chain(b'!'..=b'~').find(|&letter| suits(letter)).unwrap_or(b'a')
    }

    pub fn keyword(&mut self) -> Option<Vec<u8>> {
        let any = self.random.choice(&self.dictionary.words).filter(|_| self.random.u8(..6) == 0);
        self.favourite.as_ref().or(any).cloned()
    }
}
