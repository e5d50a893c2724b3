//! The worker's side of the wire: obeys orders, and runs one engine a slice at a time.

use crate::{Runnable, decode_text};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use stepcheck_protocol::course::{Attempt, Mark};
use stepcheck_protocol::wire::{self, Order, Reply};
use stepcheck_protocol::{
    Deadline, Engine, Kind, Watch, bdds, bugs, games, loops, models, proofs, run, sat,
};

/// A batch is small enough for the page to take in within a frame.
const BATCH_BYTES: usize = 128 << 10;
/// The wait between batches doubles from the first of these to the second, so that a quick answer
/// is shown at once and a long run does not swamp the page.
const BATCH_MILLISECONDS: (f64, f64) = (8.0, 64.0);
/// How long the worker goes without looking for new orders.
const TURN_MILLISECONDS: f64 = 10.0;
/// For a query, or for marking an answer.
const ERRAND_MILLISECONDS: f64 = 20_000.0;

pub struct Server {
    line: Rc<Line>,
    job: Option<Box<dyn Job>>,
    running: bool,
}

/// The way back to the page, shared with the deadline so that a busy engine still reports.
struct Line {
    now: Box<dyn Fn() -> f64>,
    send: Box<dyn Fn(Reply)>,
    events: RefCell<Vec<u8>>,
    slices: Cell<u32>,
    began_at: Cell<f64>,
    sent_at: Cell<f64>,
    ends_at: Cell<f64>,
}

impl Server {
    /// `now` tells the time in milliseconds.
    pub fn new(now: impl Fn() -> f64 + 'static, send: impl Fn(Reply) + 'static) -> Self {
        let line = Line {
            now: Box::new(now),
            send: Box::new(send),
            events: RefCell::default(),
            slices: Cell::default(),
            began_at: Cell::default(),
            sent_at: Cell::default(),
            ends_at: Cell::default(),
        };
        Self { line: Rc::new(line), job: None, running: false }
    }

    pub fn obey(&mut self, order: Order) {
        let line = self.line.clone();
        match order {
            Order::Start { kind, request, seconds } => {
                let now = (line.now)();
                line.began_at.set(now);
                line.sent_at.set(now);
                line.ends_at.set(now + 1000.0 * f64::from(seconds));
                line.slices.set(0);
                line.events.take();
                self.start(kind, &request);
                self.running = self.job.is_some();
            }
            Order::Replay { kind, request, slices } => {
                self.start(kind, &request);
                self.running = false;
                if let Some(job) = &mut self.job {
                    job.replay(slices);
                }
            }
            Order::Stop => line.ends_at.set(f64::MIN),
            Order::Query(query) => {
                if let Some(job) = &mut self.job {
                    (line.send)(Reply::Answer(job.answer(&query, &line.errand_deadline())));
                }
            }
            Order::Mark { attempt, is_teacher } => {
                let judge = if is_teacher { crate::vet } else { crate::mark };
                let mark =
                    serde_json::from_str(&attempt).map(|Attempt { exercise, answer, .. }| {
                        judge(&exercise, &answer, &line.errand_deadline())
                    });
                (line.send)(Reply::Mark(mark.unwrap_or(Mark::BadExercise)));
            }
            Order::Decode(bytes, reading) => {
                (line.send)(Reply::Text(decode_text(&bytes, &reading)))
            }
        }
    }

    /// Works for a few milliseconds, or one slice if that is longer; true if there is more to do.
    pub fn work(&mut self) -> bool {
        let pause_at = (self.line.now)() + TURN_MILLISECONDS;
        while let Some(job) = self.job.as_mut().filter(|_| self.running) {
            let report = job.advance(&self.line);
            self.line.slices.set(self.line.slices.get() + 1);
            if let Some(report) = report {
                self.running = false;
                self.line.flush();
                (self.line.send)(Reply::Report(report));
            } else if self.line.tick() > pause_at {
                break;
            }
        }
        self.running
    }

    fn start(&mut self, kind: Kind, request: &[u8]) {
        // Free the old run's memory before the new one asks for any.
        self.job = None;
        let started = match kind {
            Kind::Loops => start::<loops::Loops>(request),
            Kind::Bugs => start::<bugs::Bugs>(request),
            Kind::Proofs => start::<proofs::Proofs>(request),
            Kind::Run => start::<run::Run>(request),
            Kind::Games => start::<games::Games>(request),
            Kind::Models => start::<models::Models>(request),
            Kind::Bdds => start::<bdds::Bdds>(request),
            Kind::Sat => start::<sat::Sat>(request),
        };
        self.job = started.map_err(|refusal| (self.line.send)(Reply::Refused(refusal))).ok();
    }
}

impl Line {
    fn errand_deadline(self: &Rc<Self>) -> Deadline {
        let (clock, ends_at) = (self.clone(), (self.now)() + ERRAND_MILLISECONDS);
        Deadline::when(move || (clock.now)() > ends_at)
    }

    /// Sends the waiting events if they are due, and returns the time.
    fn tick(&self) -> f64 {
        let (now, (least, most)) = ((self.now)(), BATCH_MILLISECONDS);
        if now > self.sent_at.get() + (self.sent_at.get() - self.began_at.get()).clamp(least, most)
        {
            self.sent_at.set(now);
            self.flush();
        }
        now
    }

    fn flush(&self) {
        let events = self.events.take();
        if !events.is_empty() {
            (self.send)(Reply::Events { events, slices: self.slices.get() });
        }
    }
}

/// An engine with its types turned into bytes.
trait Job {
    fn advance(&mut self, line: &Rc<Line>) -> Option<Vec<u8>>;
    fn replay(&mut self, slices: u32);
    fn answer(&mut self, query: &[u8], deadline: &Deadline) -> Vec<u8>;
}

struct Typed<A: Runnable>(A::Engine);

fn start<A: Runnable>(request: &[u8]) -> Result<Box<dyn Job>, Vec<u8>> {
    match A::Engine::start(&wire::decode_request(request)) {
        Ok(engine) => Ok(Box::new(Typed::<A>(engine))),
        Err(refusal) => Err(wire::encode(&refusal)),
    }
}

impl<A: Runnable> Job for Typed<A> {
    fn advance(&mut self, line: &Rc<Line>) -> Option<Vec<u8>> {
        let clock = line.clone();
        let deadline = Deadline::when(move || clock.tick() > clock.ends_at.get());
        let mut listener = |event| {
            line.events.replace(wire::append(&event, line.events.take()));
            if line.events.borrow().len() > BATCH_BYTES {
                line.flush();
            }
        };
        let report = self.0.advance(&mut Watch::listening(&mut listener, deadline))?;
        Some(wire::encode(&report))
    }

    fn replay(&mut self, slices: u32) {
        // Engines keep what queries need only while someone listens.
        let mut listener = |_| {};
        let mut watch = Watch::listening(&mut listener, Deadline::never());
        for _ in 0..slices {
            if self.0.advance(&mut watch).is_some() {
                break;
            }
        }
    }

    fn answer(&mut self, query: &[u8], deadline: &Deadline) -> Vec<u8> {
        wire::encode(&self.0.answer(&wire::decode(query), deadline))
    }
}
