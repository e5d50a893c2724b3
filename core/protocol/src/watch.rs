//! What an engine is told of the world outside: who is listening, and whether time is up.

use std::cell::Cell;
use std::rc::Rc;

/// Says whether the run must end now. Engines share out effort in work units, so that a link
/// gives the same picture everywhere; the clock only ends a run.
#[derive(Clone, Default)]
pub struct Deadline(Option<Rc<Meter>>);

struct Meter {
    /// All the work of the run so far, in the units of a [`Budget`](crate::Budget).
    work: Cell<u64>,
    passed: Box<dyn Fn(u64) -> bool>,
}

impl Deadline {
    pub fn never() -> Self {
        Self(None)
    }

    pub fn when(passed: impl Fn() -> bool + 'static) -> Self {
        Self::given_work(move |_| passed())
    }

    /// `passed` is told the work done so far, so it can end a run without any clock.
    pub fn given_work(passed: impl Fn(u64) -> bool + 'static) -> Self {
        Self(Some(Rc::new(Meter { work: Cell::new(0), passed: Box::new(passed) })))
    }

    /// Adds to the work done. Any loop that could go on for long must call this, or use a budget.
    pub fn count(&self, units: u64) {
        if let Some(meter) = &self.0 {
            meter.work.set(meter.work.get().saturating_add(units));
        }
    }

    /// Reads a clock, so ask about once a millisecond rather than once a step.
    pub fn passed(&self) -> bool {
        self.0.as_ref().is_some_and(|meter| (meter.passed)(meter.work.get()))
    }
}

impl std::fmt::Debug for Deadline {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Deadline")
    }
}

/// Where an engine sends its events. With no listener they are never built.
pub struct Watch<'a, Event> {
    listener: Option<&'a mut dyn FnMut(Event)>,
    pub deadline: Deadline,
}

impl<'a, Event> Watch<'a, Event> {
    pub fn silent(deadline: Deadline) -> Self {
        Self { listener: None, deadline }
    }

    pub fn listening(listener: &'a mut dyn FnMut(Event), deadline: Deadline) -> Self {
        Self { listener: Some(listener), deadline }
    }

    pub fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(listener) = &mut self.listener {
            listener(event());
        }
    }
}
