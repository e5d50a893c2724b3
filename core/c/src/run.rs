//! The Run view's engine. It runs the program once, keeping copies of the machine on the way,
//! and reaches any step by running on from the last copy before it.

use crate::interp::{Inspector, Machine, Outcome, Settings};
use crate::{Options, Strict, compile, ir::Program, limits};
use stepcheck_protocol::c::{Check, Error, Witness};
use stepcheck_protocol::run::{
    Ending, Interruption, Keyboard, Moment, Query, Report, Request, Run, Slip,
};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, IntModel, Watch};

/// A few milliseconds' work.
const SLICE: u64 = 200_000;

pub struct RunEngine {
    program: Program,
    machine: Machine,
    most_steps: u64,
    /// In order of time, `spacing` statements apart.
    checkpoints: Vec<Machine>,
    spacing: u64,
}

impl<'a> From<&'a Request> for Options<'a> {
    fn from(request: &'a Request) -> Self {
        let Request { ref program, malloc_may_fail, .. } = *request;
        // No number is too large for an unbounded integer.
        let overflows =
            request.checks.has(Check::SignedOverflow) && request.ints == IntModel::Machine;
        let checks = request.checks.with(Check::SignedOverflow, overflows);
        let strict = Some(Strict { checks, insists_on_unset: false });
        let annotations = request.annotations.then(Default::default);
        Self { malloc_may_fail, every_statement: true, strict, annotations, ..program.into() }
    }
}

impl Engine<Run> for RunEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Error>> {
        let program = compile(&request.program.source, &request.into())?;
        let keyboard = if request.witness.is_some() { Keyboard::Off } else { request.keyboard };
        let mut stdin = request.program.encoding.encode(&request.stdin);
        // A terminal hands over only whole lines.
        if keyboard == Keyboard::Open && stdin.last().is_some_and(|&last| last != b'\n') {
            stdin.push(b'\n');
        }
        let witness = request.witness.clone().unwrap_or(Witness { stdin, ..Witness::default() });
        let settings = Settings { ints: request.ints, checks: request.checks, witness };
        let mut machine = Machine::watched(&program, &settings, request.witness.is_some());
        if keyboard != Keyboard::Off {
            machine.attach_console(keyboard == Keyboard::Open);
        }
        Ok(Self {
            program,
            checkpoints: vec![machine.clone()],
            machine,
            most_steps: request.most_steps,
            spacing: 20_000,
        })
    }

    fn advance(&mut self, watch: &mut Watch<()>) -> Option<Report> {
        let due = self.checkpoints.last().map_or(0, Machine::statements) + self.spacing;
        let outcome = self.machine.run_to(due.min(self.most_steps.saturating_add(1)), SLICE);
        let mut span = self.machine.span();
        let has_ended = outcome.is_some();
        let ending = match outcome {
            _ if self.machine.is_waiting() => Ending::Waiting,
            Some(Outcome::Exited(status)) => Ending::Exited { status },
            Some(Outcome::Aborted) => Ending::Aborted,
            Some(Outcome::Dropped) => Ending::Interrupted(Interruption::FalseAssumption),
            Some(Outcome::GaveUp(limit)) => Ending::GaveUp(limit),
            Some(Outcome::Failed(failure)) => {
                span = failure.span;
                Ending::Failed(failure.fault)
            }
            None if self.machine.statements() > self.most_steps => {
                Ending::Interrupted(Interruption::OutOfSteps)
            }
            None if watch.deadline.passed() => Ending::Interrupted(Interruption::OutOfTime),
            None => {
                if self.machine.statements() == due {
                    self.keep_checkpoint();
                }
                return None;
            }
        };
        let slips = self.machine.slips(&self.program).into_iter().map(|slip| Slip {
            step: slip.statement,
            fault: Diagnostic::at(slip.failure.span, slip.failure.fault),
        });
        Some(Report {
            steps: self.machine.statements() + u64::from(has_ended),
            ending,
            span,
            notices: self.program.notices.clone(),
            slips: slips.collect(),
            has_wrapped: self.machine.has_wrapped(),
            wanted_input: self.machine.has_met_end_of_input() && !self.machine.is_waiting(),
        })
    }

    fn answer(&mut self, &Query { step, whole_output }: &Query, deadline: &Deadline) -> Moment {
        let step = step.min(self.machine.statements());
        let start = self.checkpoints.partition_point(|machine| machine.statements() <= step);
        let reach = |mut machine: Machine, statement: u64| {
            while machine.statements() < statement
                && machine.run_to(statement, SLICE).is_none()
                && !deadline.passed()
            {}
            machine
        };
        let before = reach(self.checkpoints[start - 1].clone(), step);
        let after = reach(before.clone(), step + 1);
        Inspector::new(&self.program, &before, &after).moment(step, whole_output)
    }
}

impl RunEngine {
    /// When the copies take too much room, drops every other one.
    fn keep_checkpoint(&mut self) {
        self.checkpoints.push(self.machine.clone());
        let weight: usize = self.checkpoints[1..].iter().map(Machine::weight).sum();
        if weight > limits::CHECKPOINT_BYTES || self.checkpoints.len() > 256 {
            self.checkpoints =
                std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}
