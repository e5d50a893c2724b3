//! Types what each read asks for, as a student who tries the program would.

use super::habits::{Habits, Scale};
use rustc_hash::FxHashMap;
use stepcheck_c::interp::{Prompt, Typist};
use stepcheck_c::ir::Conversion;
use stepcheck_protocol::Span;
use stepcheck_protocol::c::ORDINARY_INPUT;

const MOST_BYTES: usize = 1 << 20;

pub struct Student {
    habits: Habits,
    text: Vec<u8>,
    /// How often each read has been answered, and which was last.
    turns: FxHashMap<(Span, usize), usize>,
    last_call: Span,
    /// After so many turns of one read the input ends, or has a sentinel if that would go unnoticed.
    patience: usize,
    /// The latest number, which may announce the length of a text.
    last_number: Option<usize>,
    /// While single characters are read: how many more the line has, and how many lines follow.
    letters_left: usize,
    lines_left: usize,
    has_ended: bool,
    pub was_extreme: bool,
}

impl Student {
    pub fn new(mut habits: Habits) -> Self {
        let patience = habits.size() as usize + 2;
        let has_many_lines = matches!(habits.scale, Scale::Large(_)) && habits.random.u8(..4) == 0;
        let lines_left = if has_many_lines { patience } else { habits.random.usize(1..=3) };
        if has_many_lines {
            habits.scale = Scale::Plain;
        }
        Self {
            habits,
            text: Vec::new(),
            turns: FxHashMap::default(),
            last_call: Span::default(),
            patience,
            last_number: None,
            letters_left: 0,
            lines_left,
            has_ended: false,
            was_extreme: false,
        }
    }

    /// All that was typed. A last line is ended, unless the program has seen that it is not.
    pub fn text(&self) -> Vec<u8> {
        let is_open = !self.has_ended && self.is_in_line();
        [&self.text[..], &b"\n"[..is_open.into()]].concat()
    }

    fn is_in_line(&self) -> bool {
        self.text.last().is_some_and(|&last| last != b'\n')
    }

    /// Ends a token, with a space if the same call reads on.
    fn separate(&mut self, call: Span, after_number: bool) {
        if self.text.last().is_some_and(u8::is_ascii_alphanumeric) {
            self.text.push(if after_number && call == self.last_call { b' ' } else { b'\n' });
        }
    }

    fn length(&mut self) -> usize {
        let announced = self.last_number.filter(|_| self.habits.random.u8(..4) > 0);
        let spare = match self.habits.scale {
            Scale::Plain => self.habits.random.usize(..6),
            _ => 0,
        };
        announced.unwrap_or_else(|| self.habits.size() as usize + spare)
    }

    fn type_number(&mut self, turn: usize, has_fraction: bool) {
        let number = match turn > self.patience && self.habits.random.bool() {
            true => self.habits.sentinel(),
            false => self.habits.number(turn),
        };
        if turn == 0 {
            self.patience = self.patience.max(number as usize + 2);
        }
        self.was_extreme |= number.abs() > ORDINARY_INPUT;
        self.last_number = usize::try_from(number).ok().filter(|&length| length > 0);
        self.text.extend(number.to_string().bytes());
        if has_fraction && self.habits.random.u8(..4) == 0 {
            self.text.extend(b".5");
        }
    }

    fn type_text(&mut self, suits: impl Fn(u8) -> bool) {
        let text = self
            .habits
            .keyword()
            .unwrap_or_else(|| (0..self.length()).map(|_| self.habits.letter(&suits)).collect());
        self.text.extend(text);
        self.last_number = None;
    }

    /// One character of a line. False at the end of input.
    fn type_character(&mut self, prompt: &Prompt) -> bool {
        let may_end = self.lines_left == 0 && prompt.is_checked;
        // In `scanf("%d%c%d", …)` it is likely to be an operator.
        if self.letters_left == 0
            && self.is_in_line()
            && (prompt.place.1 == 0 || self.habits.random.bool())
        {
            // Now and then the last line lacks its end, as in many a test file.
            let is_cut = may_end && self.habits.random.u8(..6) == 0;
            self.text.extend((!is_cut).then_some(b'\n'));
            return !is_cut;
        }
        let is_first = self.letters_left == 0;
        if is_first && may_end {
            return false;
        } else if is_first {
            (self.letters_left, self.last_number) = (self.length(), None);
            self.lines_left = self.lines_left.saturating_sub(1);
        }
        self.letters_left -= 1;
        let follows_space = is_first || self.text.last().is_some_and(u8::is_ascii_whitespace);
        self.text.push(self.habits.letter(|letter| letter != b' ' || !follows_space));
        true
    }

    /// False at the end of input.
    fn type_for(&mut self, prompt: &Prompt) -> bool {
        let (call, after_number) = (prompt.place.0, self.last_number.is_some());
        match prompt.conversion {
            Conversion::Count { .. } => {}
            Conversion::Literal(byte) => self.text.push(*byte),
            Conversion::Space if self.text.last().is_some_and(u8::is_ascii_graphic) => {
                self.text.push(if call == self.last_call && after_number { b' ' } else { b'\n' })
            }
            Conversion::Space => {}
            Conversion::Chars if prompt.is_line => {
                self.text.push(self.habits.letter(|letter| letter != b' '))
            }
            Conversion::Chars => return self.type_character(prompt),
            Conversion::Set(_)
                if self.is_in_line() && prompt.place.1 == 0 && call != self.last_call =>
            {
                self.text.push(b'\n')
            }
            token => {
                let turn =
                    *self.turns.entry(prompt.place).and_modify(|turn| *turn += 1).or_default();
                self.separate(call, after_number || !matches!(token, Conversion::Word));
                if turn > self.patience
                    && prompt.is_checked
                    && prompt.place.1 == 0
                    && self.habits.random.bool()
                {
                    return false;
                }
                match token {
                    Conversion::Set(members) => {
                        self.type_text(|letter| members[usize::from(letter)])
                    }
                    Conversion::Word => self.type_text(|letter| letter.is_ascii_alphanumeric()),
                    _ => self.type_number(turn, matches!(token, Conversion::Float { .. })),
                }
                self.letters_left = 0;
            }
        }
        true
    }
}

impl Typist for Student {
    fn answer(&mut self, prompt: &Prompt, text: &mut Vec<u8>) -> bool {
        let typed = self.text.len();
        self.has_ended = typed > MOST_BYTES || !self.type_for(prompt);
        self.text.extend(prompt.is_line.then_some(b'\n'));
        self.last_call = prompt.place.0;
        text.extend(&self.text[typed..]);
        !self.has_ended
    }
}
