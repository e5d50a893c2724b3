//! The answers that are C programs: a repair must end, and do what the model does.
//!
//! Ending is proved if it can be; if not, as with many lists, the mark says that it was only tried.
//! Doing the same is tested, on inputs from the exercise's range: first seeded
//! random ones, and then either all of them, if they are few, or those that the bounded checker
//! suspects.

mod driver;
mod product;
mod trial;

use super::{Marked, Marker, compile, require};
use driver::Driver;
use product::Looking;
use std::ops::RangeInclusive;
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::loops::{self, Loops, Verdict};
use stepcheck_protocol::{IntModel, c};
use trial::{Effects, Subject};

const TRIALS: usize = 200;
/// The most numbers in a random input, besides those for the arguments of a call.
const NUMBERS: usize = 40;
/// So many inputs are all tried.
const FEW_INPUTS: u64 = 2000;
/// Arrays are short at first, so that a difference is easy to read. Then they are as long as the
/// numbers go, since one of those may be their length.
const LENGTHS: RangeInclusive<i32> = 4..=32;

/// What the model has done on the inputs that were tried.
#[derive(Default)]
struct Seen {
    first: Option<Effects>,
    varies: bool,
    is_proved_to_end: bool,
}

impl Marker<'_> {
    pub(super) fn repair(&self, answer: &str, model: &str, range: &RangeInclusive<i32>) -> Marked {
        require(Some(self.compare(answer, model, range)?.is_proved_to_end), Mark::RightAsTried)
    }

    /// Fails if the exercise could be passed without repairing anything.
    pub(super) fn vet_repair(&self, model: &str, range: &RangeInclusive<i32>) -> Marked {
        let seen = self.compare(model, model, range)?;
        require(Some(seen.varies), Mark::ConstantPasses)?;
        let unrepaired = self.compare(&self.program()?.source, model, range);
        require(Some(unrepaired.is_err()), Mark::UnrepairedPasses)?;
        require(Some(seen.is_proved_to_end), Mark::RightAsTried)
    }

    fn compare(
        &self,
        answer: &str,
        model: &str,
        range: &RangeInclusive<i32>,
    ) -> Result<Seen, Mark> {
        let set = self.program()?;
        let version =
            |source: &str, entry| c::Program { source: source.into(), entry, ..set.clone() };
        // The program that was set may be one that does not compile.
        let original = compile(&set).or_else(|_| compile(&version(model, set.entry.clone())))?;
        let function =
            Some(driver::entry(&original).name.to_string()).filter(|name| name != "main");
        let (answer, model) = (version(answer, function.clone()), version(model, function.clone()));
        let mut seen = Seen::default();
        let longest = range.end().saturating_add(1).clamp(*LENGTHS.start() + 1, *LENGTHS.end());
        for length in [*LENGTHS.start(), longest] {
            let driver = match &function {
                Some(function) => Driver::calling(&model, function, length as u64)?,
                None => Driver::default(),
            };
            let mut comparison = Comparison {
                model: Subject::new(&model, &driver).map_err(|_| Mark::BadExercise)?,
                answer: Subject::new(&answer, &driver)?,
                range: Some(range).filter(|range| !range.is_empty()).ok_or(Mark::BadExercise)?,
                marker: self,
                seen: &mut seen,
                most_read: 0,
                meets_end: false,
            };
            if length == *LENGTHS.start() {
                comparison.seen.is_proved_to_end = comparison.ends(&answer, &driver)?;
            }
            comparison.try_random(driver.numbers)?;
            if length == *LENGTHS.start() && !comparison.try_all()? {
                comparison.try_suspects()?;
            }
            if !driver.has_arrays {
                break;
            }
        }
        require(Some(seen.first.is_some()), Mark::BadExercise)?;
        Ok(seen)
    }
}

struct Comparison<'a> {
    marker: &'a Marker<'a>,
    model: Subject<'a>,
    answer: Subject<'a>,
    range: &'a RangeInclusive<i32>,
    seen: &'a mut Seen,
    /// The most numbers that the model has read of one input, and whether it has read to the end.
    most_read: usize,
    meets_end: bool,
}

impl Comparison<'_> {
    /// Whether the answer is proved to end. Fails if it is shown not to.
    fn ends(&self, answer: &c::Program, driver: &Driver) -> Result<bool, Mark> {
        // Only the driver can make a list, and a proof about its short ones is not about all.
        let request = loops::Request {
            program: if driver.has_lists { &self.answer.text } else { answer }.clone(),
            ints: Some(IntModel::Machine),
            assumptions: loops::Assumptions { reads_succeed: true, moderate_values: true },
            ..Default::default()
        };
        let verdict = self.marker.analyse::<Loops>(&request, Mark::C)?.machine;
        let Some(divergence) = verdict.divergence() else {
            return Ok(matches!(verdict, Verdict::Terminates(_)) && !driver.has_lists);
        };
        let typed = answer.encoding.decode(&divergence.witness.stdin);
        let mut input = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        if driver.has_lists {
            let numbers: Vec<_> = input.split(' ').map_while(|word| word.parse().ok()).collect();
            // If the model fails on it too, it is no input of the exercise's.
            let Some(expected) = self.model.expected(&numbers) else { return Ok(false) };
            input = self.model.call(&expected).unwrap_or(input);
        }
        Err(if input.is_empty() { Mark::NeverEnds } else { Mark::StillHangs { input } })
    }

    fn try_input(&mut self, numbers: &[i32]) -> Marked {
        require(Some(!self.marker.deadline.passed()), Mark::Undecided)?;
        let Some(expected) = self.model.expected(numbers) else { return Ok(()) };
        self.most_read = self.most_read.max(expected.numbers_read);
        self.meets_end |= expected.has_failed_read;
        let first = self.seen.first.get_or_insert_with(|| expected.effects.clone());
        self.seen.varies |= *first != expected.effects;
        self.answer.agrees(numbers, &expected)
    }

    /// Some inputs have small numbers, which can be counts or indices, and some are sorted.
    fn try_random(&mut self, arguments: usize) -> Marked {
        let mut random = fastrand::Rng::with_seed(TRIALS as u64);
        let (least, most) = (*self.range.start(), *self.range.end());
        let nearest_zero = 0.clamp(least, most);
        let small =
            nearest_zero.saturating_sub(4).max(least)..=nearest_zero.saturating_add(4).min(most);
        for trial in 0..TRIALS {
            let range = if trial % 3 == 2 { &small } else { self.range };
            // Only a program that reads to the end of its input cares how long that is.
            let count = if self.meets_end { random.usize(1..=NUMBERS) } else { NUMBERS };
            let mut numbers: Vec<i32> =
                (0..arguments + count).map(|_| random.i32(range.clone())).collect();
            if trial % 4 == 3 {
                numbers[..arguments.saturating_sub(2)].sort_unstable();
            }
            self.try_input(&numbers)?;
        }
        Ok(())
    }

    /// Tries every input if they are few, and says whether it has.
    fn try_all(&mut self) -> Result<bool, Mark> {
        let (least, count) = (i64::from(*self.range.start()), self.most_read);
        let size = (i64::from(*self.range.end()) - least + 1) as u64;
        let inputs = size.checked_pow(count as u32).filter(|&all| all <= FEW_INPUTS && count > 0);
        for index in 0..inputs.unwrap_or(0) {
            let digit = |place| (least + (index / size.pow(place) % size) as i64) as i32;
            self.try_padded((0..count as u32).map(digit).collect())?;
        }
        Ok(inputs.is_some() && self.most_read == count && !self.meets_end)
    }

    fn try_suspects(&mut self) -> Marked {
        for looking in [Looking::Closely, Looking::AtNumbers] {
            let (programs, count) = ([&self.model, &self.answer], self.most_read.max(1));
            let suspects =
                product::suspects(programs, count, self.range, looking, self.marker.deadline);
            if suspects.is_empty() {
                break;
            }
            suspects.into_iter().try_for_each(|numbers| self.try_padded(numbers))?;
        }
        require(Some(!self.marker.deadline.passed()), Mark::Undecided)
    }

    /// With numbers to spare, in case a program reads more of this input than of any before.
    fn try_padded(&mut self, mut numbers: Vec<i32>) -> Marked {
        if !self.meets_end {
            numbers.extend([*self.range.start(); NUMBERS]);
        }
        self.try_input(&numbers)
    }
}
