//! What an engine is told of the world outside: who is listening, and whether time is up.

use std::rc::Rc;

/// Says whether the run must end now. Engines share out effort in work units, so that a link
/// gives the same picture everywhere; the clock only ends a run.
#[derive(Clone, Default)]
pub struct Deadline(Option<Rc<dyn Fn() -> bool>>);

impl Deadline {
    pub fn never() -> Self {
        Self(None)
    }

    pub fn when(passed: impl Fn() -> bool + 'static) -> Self {
        Self(Some(Rc::new(passed)))
    }

    /// Reads a clock, so ask about once a millisecond rather than once a step.
    pub fn passed(&self) -> bool {
        self.0.as_ref().is_some_and(|passed| passed())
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
