//! The answers that are inputs to a C program.

use super::{Marked, Marker};
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{InstrKind, Place, Program};
use stepcheck_c::junk;
use stepcheck_protocol::c::Witness;
use stepcheck_protocol::course::Mark;

/// Steps in which a state must come round again, and jumps for which a run may then go on.
const REPEAT_STEPS: u32 = 100_000;
pub const RUN_JUMPS: u64 = 5_000_000;

impl Marker<'_> {
    pub(super) fn hang(&self, input: &str) -> Marked {
        self.try_input(input, |machine| {
            // Brent's method: compare with one saved state, which moves on at each power of two.
            let (mut saved, mut place) = (machine.snapshot(), machine.position());
            for step in 1..REPEAT_STEPS {
                match machine.step() {
                    Some(outcome) => return Err(ending(&outcome)),
                    None if machine.position() == place && machine.snapshot() == saved => {
                        return Ok(());
                    }
                    None if step.is_power_of_two() => {
                        (saved, place) = (machine.snapshot(), machine.position())
                    }
                    None if step.is_multiple_of(1024) && self.deadline.passed() => break,
                    None => {}
                }
            }
            Err(machine.run(RUN_JUMPS).as_ref().map_or(Mark::Undecided, ending))
        })
    }

    pub(super) fn fail(&self, input: &str) -> Marked {
        self.try_input(input, |machine| match machine.run(RUN_JUMPS) {
            Some(Outcome::Failed(_)) => Ok(()),
            outcome => Err(outcome.as_ref().map_or(Mark::Undecided, ending)),
        })
    }

    /// Runs the program under `judge`. A read that fails may be the very point of an exercise, as
    /// in `while (scanf("%d", &n) != EOF)`. But nothing may rest on a variable that it left unset.
    fn try_input(&self, input: &str, judge: impl Fn(&mut Machine) -> Marked) -> Marked {
        let program = super::compile(&self.program()?)?;
        let mut machine = start(&program, input, Witness::default());
        let marked = judge(&mut machine);
        if !machine.has_failed_read() {
            return marked;
        }
        let with_junk =
            junk::JUNK.map(|junk| start(&program, input, junk::filled(&junk::all(&program), junk)));
        let FailedRead { rest, leaves_unset } = failed_read(&program, input, with_junk.clone());
        let is_to_blame = leaves_unset
            || match marked {
                Ok(()) => {
                    with_junk.into_iter().any(|mut run| judge(&mut run) == Err(Mark::EndsNormally))
                }
                Err(_) => rest.is_some() || input.trim().is_empty(),
            };
        match rest {
            _ if !is_to_blame => marked,
            Some(text) => Err(Mark::InputUnreadable { text }),
            None => Err(Mark::InputTooShort),
        }
    }
}

#[derive(Default)]
struct FailedRead {
    /// The word at which it stopped; `None` at the end of the input.
    rest: Option<String>,
    /// Whether the program ignores the failure, and is left with a variable that has no value.
    leaves_unset: bool,
}

/// The first read that fails. The two runs differ only in their junk.
fn failed_read(program: &Program, input: &str, mut runs: [Machine; 2]) -> FailedRead {
    for _ in 0..REPEAT_STEPS {
        let at = runs[0].position();
        let outcomes = runs.each_mut().map(Machine::step);
        if runs[0].has_failed_read() {
            let bytes = program.encoding.encode(&format!("{input}\n"));
            let unread = &bytes[bytes.len().saturating_sub(runs[0].input_left())..];
            let rest = program.encoding.decode(unread).split_whitespace().next().map(Into::into);
            let instr = program[at.function][at.block].instrs.get(at.index);
            let Some(InstrKind::Scan { result: None, items }) = instr.map(|instr| &instr.kind)
            else {
                return FailedRead { rest, leaves_unset: false };
            };
            let is_junk = |place| matches!(place, Place::Var(var) if runs[0].value(var) != runs[1].value(var));
            return FailedRead {
                rest,
                leaves_unset: items.iter().filter_map(|item| item.target).any(is_junk),
            };
        } else if outcomes.iter().any(Option::is_some) {
            break;
        }
    }
    FailedRead::default()
}

/// A run on a line of input, with the witness's other choices.
pub fn start(program: &Program, input: &str, choices: Witness) -> Machine {
    let witness = Witness { stdin: program.encoding.encode(&format!("{input}\n")), ..choices };
    Machine::new(program, &Settings { witness, ..Settings::default() })
}

fn ending(outcome: &Outcome) -> Mark {
    match outcome {
        Outcome::Failed(_) => Mark::StopsAtFault,
        Outcome::GaveUp(_) => Mark::Undecided,
        Outcome::Exited(_) | Outcome::Aborted | Outcome::Dropped => Mark::EndsNormally,
    }
}
