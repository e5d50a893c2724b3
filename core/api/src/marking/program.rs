//! The answers that are inputs to a C program, or a C program.

use super::{Marked, Marker, require};
use std::ops::RangeInclusive;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, ir::Program};
use stepcheck_protocol::c::{self, Witness};
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::loops::{self, Loops, Verdict};
use stepcheck_protocol::{Encoding, IntModel};

/// Steps in which a state must come round again, and jumps for which a run may then go on.
const REPEAT_STEPS: u32 = 100_000;
const RUN_JUMPS: u64 = 5_000_000;
/// The inputs on which a repair is compared with the model, and the numbers in each.
const TRIALS: usize = 200;
const NUMBERS: usize = 12;
/// Characters of output that a mark quotes.
const GLIMPSE: usize = 120;

impl Marker<'_> {
    /// The exercise's program, or another under its options.
    fn compile(&self, source: Option<&str>) -> Result<Program, Mark> {
        let program = self.program()?;
        let options = Options { every_statement: true, ..(&program).into() };
        let compiled = stepcheck_c::compile(source.unwrap_or(&program.source), &options);
        compiled.map_err(|error| Mark::C(error.fact))
    }

    fn program(&self) -> Result<c::Program, Mark> {
        self.exercise.scene.program().map_err(|_| Mark::BadExercise)
    }

    pub(super) fn hang(&self, input: &str) -> Marked {
        let mut machine = start(&self.compile(None)?, input);
        // Brent's method: compare with one saved state, which moves on at each power of two.
        let (mut saved, mut place) = (machine.snapshot(), machine.position());
        for step in 1..REPEAT_STEPS {
            match machine.step() {
                Some(outcome) => return Err(ending(&outcome)),
                None if machine.position() == place && machine.snapshot() == saved => return Ok(()),
                None if step.is_power_of_two() => {
                    (saved, place) = (machine.snapshot(), machine.position())
                }
                None if step.is_multiple_of(1024) && self.deadline.passed() => break,
                None => {}
            }
        }
        Err(machine.run(RUN_JUMPS).as_ref().map_or(Mark::Undecided, ending))
    }

    pub(super) fn fail(&self, input: &str) -> Marked {
        match start(&self.compile(None)?, input).run(RUN_JUMPS) {
            Some(Outcome::Failed(_)) => Ok(()),
            outcome => Err(outcome.as_ref().map_or(Mark::Undecided, ending)),
        }
    }

    /// Ending is proved. The output is compared on seeded random inputs, which the student cannot see.
    pub(super) fn repair(&self, answer: &str, model: &str, range: RangeInclusive<i32>) -> Marked {
        let (theirs, ours) = (
            self.compile(Some(answer))?,
            self.compile(Some(model)).map_err(|_| Mark::BadExercise)?,
        );
        let assumptions = loops::Assumptions { reads_succeed: true, moderate_values: true };
        let request = loops::Request {
            program: c::Program { source: answer.into(), ..self.program()? },
            ints: Some(IntModel::Machine),
            assumptions,
            ..Default::default()
        };
        let verdict = self.analyse::<Loops>(&request, Mark::C)?.machine;
        if let Some(divergence) = verdict.divergence() {
            let input = ours
                .encoding
                .decode(&divergence.witness.stdin)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            return Err(if input.is_empty() {
                Mark::NeverEnds
            } else {
                Mark::StillHangs { input }
            });
        }
        if range.is_empty() {
            return Err(Mark::BadExercise);
        }
        let (mut random, mut compared) = (fastrand::Rng::with_seed(TRIALS as u64), false);
        for _ in 0..TRIALS {
            let numbers: Vec<String> =
                (0..NUMBERS).map(|_| random.i32(range.clone()).to_string()).collect();
            let input = numbers.join(" ");
            let (mut expected, mut found) = (start(&ours, &input), start(&theirs, &input));
            if self.deadline.passed() {
                return Err(Mark::Undecided);
            } else if !matches!(expected.run(RUN_JUMPS), Some(Outcome::Exited(_))) {
                continue;
            }
            let outcome = found
                .run(RUN_JUMPS)
                .filter(|outcome| !matches!(outcome, Outcome::GaveUp(_)))
                .ok_or(Mark::Undecided)?;
            if !matches!(outcome, Outcome::Exited(_))
                || words(&found, ours.encoding) != words(&expected, ours.encoding)
            {
                let glimpse =
                    |machine| words(machine, ours.encoding).chars().take(GLIMPSE).collect();
                let read = input.len().saturating_sub(expected.input_left());
                return Err(Mark::Differs {
                    input: input[..read].trim().into(),
                    expected: glimpse(&expected),
                    found: glimpse(&found),
                });
            }
            compared = true;
        }
        require(Some(compared), Mark::BadExercise)?;
        matches!(verdict, Verdict::Terminates(_)).then_some(()).ok_or(Mark::Undecided)
    }
}

fn start(program: &Program, input: &str) -> Machine {
    let witness =
        Witness { stdin: program.encoding.encode(&format!("{input}\n")), ..Witness::default() };
    Machine::new(program, &Settings { witness, ..Settings::default() })
}

fn ending(outcome: &Outcome) -> Mark {
    match outcome {
        Outcome::Failed(_) => Mark::StopsAtFault,
        Outcome::GaveUp(_) => Mark::Undecided,
        Outcome::Exited(_) | Outcome::Aborted | Outcome::Dropped => Mark::EndsNormally,
    }
}

/// The output, with no regard for how it is spaced.
fn words(machine: &Machine, encoding: Encoding) -> String {
    encoding.decode(machine.output()).split_whitespace().collect::<Vec<_>>().join(" ")
}
