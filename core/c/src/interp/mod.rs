//! The interpreter: `stepcheck run`, the Run view, and the replayer of every witness.
//!
//! `code` turns the program into register operations for one integer model, and `execute` runs
//! them. A register is 64 bits: an integer extended as its type says, the bits of a `double`, a
//! pointer as `pointer` packs it, or an unbounded integer as `ideal` packs it.

mod calls;
mod code;
mod conditions;
mod console;
mod drift;
mod execute;
mod files;
mod host;
mod ideal;
mod inspect;
mod instructions;
mod lines;
mod locate;
mod math;
mod memory;
mod numbers;
mod observe;
mod op;
mod outcome;
mod pending_read;
mod pointer;
mod position;
mod printf;
mod rare;
mod scanf;
mod slip;
mod slips;
mod streams;
mod surroundings;
mod typing;
mod typist;
mod world;
mod wrapping;

pub use drift::Drift;
pub(crate) use inspect::Inspector;
pub use locate::Location;
pub use observe::{Snapshot, Value};
pub use outcome::{Failure, Outcome};
pub use position::Position;
pub use slip::Slip;
pub use streams::Terminal;
pub use surroundings::Consulted;
pub use typist::{Prompt, Typist};

use crate::ir::{CheckKind, FunctionId, Program, Scalar, Site, VarId};
use code::{Code, Home};
use num_bigint::BigInt;
use outcome::{Stop, Stopping, fail};
use position::Purpose;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use stepcheck_protocol::c::{Checks, Fault, Limit, Witness};
use stepcheck_protocol::{IntModel, Span};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub ints: IntModel,
    pub checks: Checks,
    pub witness: Witness,
}

#[derive(Clone, Copy)]
struct Frame {
    function: FunctionId,
    /// Where its registers start.
    base: usize,
    /// The caller's call operation.
    call: usize,
    /// How many `alloca` blocks there were before it.
    allocas: usize,
    /// The bytes of stack that it and its callers would take.
    stack: u64,
}

impl Frame {
    #[inline(always)]
    fn has_room(&self, more: u64) -> bool {
        self.stack.saturating_add((more as i64).max(0) as u64) <= crate::limits::STACK_BYTES
    }
}

#[derive(Clone)]
pub struct Machine {
    code: Rc<Code>,
    settings: Rc<Settings>,
    next: usize,
    frames: Vec<Frame>,
    registers: Vec<u64>,
    statics: Vec<u64>,
    memory: memory::Memory,
    allocas: Vec<u64>,
    integers: ideal::Integers,
    streams: streams::Streams,
    /// How far the witness's choices for each site have been used.
    cursors: BTreeMap<Site, usize>,
    usual: Option<surroundings::Usual>,
    consulted: BTreeMap<Site, Consulted>,
    /// By how many units in the last place an inexact result of `<math.h>` is moved, as in another library.
    rounding: i64,
    slips: slip::Slips,
    has_wrapped: bool,
    has_used_address: bool,
    /// What the latest call returned.
    returned: u64,
    /// Statements begun, and the count at which to pause.
    statements: u64,
    pause_at: u64,
    outcome: Option<Outcome>,
}

impl Machine {
    /// A machine that replays the witness in `settings`.
    pub fn new(program: &Program, settings: &Settings) -> Self {
        Self::with_purpose(program, settings, Purpose::Check)
    }

    /// As `new`, but slower, and it can answer [`Machine::has_used_address`].
    pub fn audited(program: &Program, settings: &Settings) -> Self {
        Self::with_purpose(program, settings, Purpose::Audit)
    }

    /// A machine that behaves as the compiled program would. It is only for [`Machine::run`].
    pub fn on_terminal(
        program: &Program,
        checks: Checks,
        terminal: Rc<RefCell<dyn Terminal>>,
    ) -> Self {
        let mut machine =
            Self::with_purpose(program, &Settings { checks, ..Settings::default() }, Purpose::Run);
        machine.streams.terminal = Some(terminal);
        machine.usual = Some(surroundings::Usual::new());
        machine
    }

    pub(crate) fn watched(program: &Program, settings: &Settings, is_replay: bool) -> Self {
        let mut machine = Self::with_purpose(program, settings, Purpose::Watch);
        machine.usual = (!is_replay).then(surroundings::Usual::new);
        machine
    }

    fn with_purpose(program: &Program, settings: &Settings, purpose: Purpose) -> Self {
        Self::with_code(program, settings, Code::new(program, settings.ints, purpose).into())
    }

    /// Another run of the same program, which is quicker to make than a new machine.
    pub fn again(&self, program: &Program, witness: Witness) -> Self {
        Self::with_code(program, &Settings { witness, ..*self.settings }, self.code.clone())
    }

    fn with_code(program: &Program, settings: &Settings, code: Rc<Code>) -> Self {
        let mut machine = Self {
            next: 0,
            frames: vec![Frame {
                function: program.entry,
                base: 0,
                call: 0,
                allocas: 0,
                stack: program[program.entry].frame_bytes,
            }],
            registers: code.start_registers.clone(),
            statics: vec![0; program.statics.len()],
            memory: memory::Memory::new(code.marks_bytes || program.tracks_unset()),
            allocas: Vec::new(),
            integers: ideal::Integers::default(),
            streams: streams::Streams::new(&settings.witness.stdin),
            cursors: BTreeMap::new(),
            usual: None,
            consulted: BTreeMap::new(),
            rounding: 0,
            slips: slip::Slips::default(),
            has_wrapped: false,
            has_used_address: false,
            returned: 0,
            statements: 0,
            pause_at: u64::MAX,
            outcome: None,
            settings: Rc::new(settings.clone()),
            code,
        };
        if let Err(stop) = machine.start(program) {
            machine.end(*stop);
        }
        machine
    }

    /// Runs one instruction or exit.
    pub fn step(&mut self) -> Option<Outcome> {
        self.proceed::<true>(u64::MAX)
    }

    /// Runs at full speed, for about `fuel` jumps and calls.
    pub fn run(&mut self, fuel: u64) -> Option<Outcome> {
        self.proceed::<false>(fuel)
    }

    /// As `run`, but pauses when statement number `statement`, counted from 1, is about to run.
    pub(crate) fn run_to(&mut self, statement: u64, fuel: u64) -> Option<Outcome> {
        self.pause_at = statement;
        self.run(fuel)
    }

    pub(crate) fn statements(&self) -> u64 {
        self.statements
    }

    fn proceed<const ONE_STEP: bool>(&mut self, fuel: u64) -> Option<Outcome> {
        if self.outcome.is_none()
            && let Err(stop) = self.execute::<ONE_STEP>(fuel)
        {
            self.end(*stop);
        }
        self.streams.show();
        self.outcome.clone()
    }

    fn end(&mut self, stop: Stop) {
        self.outcome = Some(match stop {
            Stop::End(outcome) => outcome,
            Stop::Fault(kind, fault) => {
                let (site, is_checked) = (self.position().site, self.settings.checks.reports(kind));
                Outcome::Failed(Failure { kind, site, span: self.span(), fault, is_checked })
            }
        });
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn position(&self) -> Position {
        self.code.sources[self.next].position
    }

    /// Where the user's code has got to: the call, if a library function is running.
    pub fn span(&self) -> Span {
        let calls = self.frames.iter().rev().map(|frame| frame.call);
        let mut spans = [self.next].into_iter().chain(calls).map(|at| self.code.sources[at].span);
        spans.find(|&span| span != Span::default()).unwrap_or_default()
    }

    /// The number of calls in progress: 1 in the entry.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    fn frame(&self) -> Frame {
        self.frames[self.frames.len() - 1]
    }

    /// Whether a signed operation has wrapped around.
    pub fn has_wrapped(&self) -> bool {
        self.has_wrapped
    }

    /// Whether the run may depend on our made-up addresses: a pointer or a part of one became a
    /// number, or pointers into different objects were told apart by where those lie.
    pub fn has_used_address(&self) -> bool {
        self.has_used_address
    }

    pub fn has_met_end_of_input(&self) -> bool {
        self.streams.was_refused
    }

    /// Whether a `scanf` of standard input has stopped short, at a mismatch or at the end.
    pub fn has_failed_read(&self) -> bool {
        self.streams.has_failed_scan
    }

    /// Whether it has read an overlong line as text. Numbers might as well stand on a line each.
    pub fn has_read_long_line(&self) -> bool {
        self.streams.longest_line > stepcheck_protocol::c::ORDINARY_LINE
    }

    pub fn input_left(&self) -> usize {
        self.streams.input_left()
    }

    /// Standard output and standard error so far, as a terminal would show them.
    pub fn output(&self) -> &[u8] {
        &self.streams.output
    }

    /// About how many bytes a clone takes.
    pub fn weight(&self) -> usize {
        self.memory.weight()
            + 8 * self.registers.len()
            + self.streams.weight()
            + self.integers.weight()
    }
}
