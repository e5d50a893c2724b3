//! Runs a repair and the model on one input, and says how they differ.

use super::driver::{Driver, SEPARATOR};
use crate::marking::input::{RUN_JUMPS, start};
use crate::marking::{Marked, compile};
use stepcheck_c::interp::{Failure, Outcome};
use stepcheck_c::ir::{CheckKind, Program};
use stepcheck_c::junk::{self, JUNK, Unset};
use stepcheck_protocol::c::{self, Witness};
use stepcheck_protocol::course::Mark;

/// Characters of output that a mark quotes, and how many of them come before the difference.
const GLIMPSE: usize = 120;
const LEAD_IN: usize = 40;

/// A program with its driver.
pub struct Subject<'a> {
    driver: &'a Driver,
    pub text: c::Program,
    pub program: Program,
    unset: Vec<Unset>,
    /// For each kind of junk, the choices that put it into everything unset.
    junk: [Witness; 2],
}

/// All that is compared of a run, with no regard for how output is spaced.
#[derive(Clone, Default, PartialEq)]
pub struct Effects {
    printed: String,
    /// What the function returns; or the exit status of a program that prints nothing.
    result: String,
    /// For each parameter, what it points to if the call has changed that.
    written: Vec<Option<String>>,
}

pub struct Run {
    /// `None` if it was still going.
    outcome: Option<Outcome>,
    leak: Option<Failure>,
    arguments: Vec<String>,
    pub effects: Effects,
    pub numbers_read: usize,
    pub has_failed_read: bool,
}

impl Run {
    fn has_ended_normally(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Exited(_)))
    }

    fn is_like(&self, other: &Self) -> bool {
        self.has_ended_normally() && self.effects == other.effects
    }
}

impl<'a> Subject<'a> {
    pub fn new(program: &c::Program, driver: &'a Driver) -> Result<Self, Mark> {
        let text = driver.added_to(program);
        let program = compile(&text)?;
        let unset = junk::all(&program);
        Ok(Self { driver, junk: JUNK.map(|junk| junk::filled(&unset, junk)), text, program, unset })
    }

    /// The model's run, if the input is one that it is meant for.
    pub fn expected(&self, numbers: &[i32]) -> Option<Run> {
        let run = self.run(numbers, &Witness::default());
        let ran_short = run.has_failed_read && self.junk_that_matters(numbers, &run).is_some();
        (run.has_ended_normally() && !ran_short).then_some(run)
    }

    /// The call that a run made, such as `gcd(4, 6)`; `None` if it started in `main`.
    pub fn call(&self, run: &Run) -> Option<String> {
        Some(format!("{}({})", self.driver.function.as_ref()?, run.arguments.join(", ")))
    }

    /// Fails with the reason, unless this program does as `expected` did.
    pub fn agrees(&self, numbers: &[i32], expected: &Run) -> Marked {
        let found = self.run(numbers, &Witness::default());
        let read = || spaced(&numbers[..expected.numbers_read.max(found.numbers_read)]);
        let input = self.call(expected).unwrap_or_else(read);
        let is_call = self.driver.function.is_some();
        // A leak counts only if the model has none.
        let leak = found.leak.clone().filter(|_| expected.leak.is_none()).map(Outcome::Failed);
        match &leak.or_else(|| found.outcome.clone()) {
            None | Some(Outcome::GaveUp(_)) => Err(Mark::Undecided),
            Some(Outcome::Failed(failure)) => {
                let line = failure.span.line(&self.text.source);
                Err(Mark::Faults { input, is_call, line, fault: failure.fault.clone() })
            }
            Some(Outcome::Aborted | Outcome::Dropped) => Err(Mark::Aborts { input, is_call }),
            Some(Outcome::Exited(_)) => match self.junk_that_matters(numbers, &found) {
                Some(junk) => Err(self.blame_unset(numbers, &found, junk)),
                None if found.is_like(expected) => Ok(()),
                None => Err(self.difference(input, expected, &found)),
            },
        }
    }

    fn junk_that_matters(&self, numbers: &[i32], plain: &Run) -> Option<u8> {
        let mut junk = JUNK.into_iter().zip(&self.junk).filter(|_| !self.unset.is_empty());
        junk.find(|(_, choices)| !self.run(numbers, choices).is_like(plain)).map(|(junk, _)| junk)
    }

    /// Adds the junk to one more place at a time, until it matters.
    fn blame_unset(&self, numbers: &[i32], plain: &Run, junk: u8) -> Mark {
        let is_harmless =
            |count| self.run(numbers, &junk::filled(&self.unset[..count], junk)).is_like(plain);
        let harmless = (1..self.unset.len()).take_while(|&count| is_harmless(count)).count();
        let Unset { span, variable, .. } = self.unset[harmless];
        let line = span.line(&self.text.source);
        match variable {
            Some(var) => Mark::UnsetVariable { name: self.program[var].name.to_string(), line },
            None => Mark::UnsetValue { line },
        }
    }

    /// The first of the effects in which the runs differ.
    fn difference(&self, input: String, expected: &Run, found: &Run) -> Mark {
        let (ours, theirs, is_call) =
            (&expected.effects, &found.effects, self.driver.function.is_some());
        if ours.printed != theirs.printed {
            let [expected, found] = glimpses(&ours.printed, &theirs.printed);
            return Mark::Differs { input, is_call, expected, found };
        }
        let mut pairs = ours.written.iter().zip(&theirs.written);
        let Some(index) = pairs.position(|(ours, theirs)| ours != theirs) else {
            let [expected, found] = glimpses(&ours.result, &theirs.result);
            return Mark::ReturnsOther { input, is_call, expected, found };
        };
        let [ours, theirs] = [ours, theirs]
            .map(|effects| effects.written[index].as_ref().unwrap_or(&expected.arguments[index]));
        let [expected, found] = glimpses(ours, theirs);
        Mark::WritesOther { input, name: self.driver.parameters[index].clone(), expected, found }
    }

    fn run(&self, numbers: &[i32], choices: &Witness) -> Run {
        let input = spaced(numbers);
        let mut machine = start(&self.program, &input, choices.clone());
        let (outcome, leak) = match machine.run(RUN_JUMPS) {
            Some(Outcome::Failed(leak)) if leak.kind == CheckKind::Leak => {
                (Some(Outcome::Exited(0)), Some(leak))
            }
            other => (other, None),
        };
        // A block that a function returns is its caller's to free.
        let leak = leak.filter(|_| self.driver.function.is_none());
        let output = self.program.encoding.decode(machine.output());
        let mut fields = output.splitn(2 * self.driver.parameters.len() + 3, SEPARATOR);
        let mut next = || fields.next().unwrap_or_default().to_owned();
        let arguments: Vec<String> = self.driver.parameters.iter().map(|_| next()).collect();
        let printed = next().split_whitespace().collect::<Vec<_>>().join(" ");
        let result = match (next(), &outcome) {
            (_, Some(Outcome::Exited(status))) if output.trim().is_empty() => status.to_string(),
            (result, _) => result,
        };
        let changed = |before: &String| Some(next()).filter(|now| !now.is_empty() && now != before);
        let effects = Effects { printed, result, written: arguments.iter().map(changed).collect() };
        // The input has a line end after it.
        let read = (input.len() + 1).saturating_sub(machine.input_left()).min(input.len());
        let numbers_read = input[..read].split_whitespace().count();
        Run {
            outcome,
            leak,
            arguments,
            effects,
            numbers_read,
            has_failed_read: machine.has_failed_read(),
        }
    }
}

fn spaced(numbers: &[i32]) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}

/// A stretch of each text around the first place where they differ. `∅` stands for none.
fn glimpses(one: &str, other: &str) -> [String; 2] {
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if shared + LEAD_IN > GLIMPSE { shared - LEAD_IN } else { 0 };
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    [one, other].map(|text| {
        let shown: String = text.chars().skip(skipped).take(GLIMPSE).collect();
        let shown = if shown.is_empty() { "∅" } else { &shown };
        format!("{}{shown}{}", dots(skipped > 0), dots(text.chars().count() > skipped + GLIMPSE))
    })
}
