//! What ends an analysis that has no answer yet: `--timeout`, or else an amount of work.
//!
//! Work is counted by the engines, so without `--timeout` every machine gives the same answer.

use crate::console::Console;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::cell::Cell;
use std::io::IsTerminal;
use std::rc::Rc;
use std::time::{Duration, Instant};
use stepcheck_protocol::{Deadline, Fact};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, strum::VariantNames)]
pub enum Stopped {
    Timeout,
    Effort,
}

impl Fact for Stopped {
    const TOPIC: &'static str = "cli-stopped";
}

pub struct Limit {
    start: Instant,
    timeout: Option<Duration>,
    effort: u64,
    /// Set once an engine has been told to stop.
    stopped: Rc<Cell<Option<Stopped>>>,
    /// Hidden until [`Limit::show_progress`].
    progress: ProgressBar,
}

impl Limit {
    /// Starts the clock. `effort` is in the units of a `Budget`.
    pub fn new(timeout: Option<Duration>, effort: u64) -> Self {
        let progress = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self { start: Instant::now(), timeout, effort, stopped: Rc::default(), progress }
    }

    /// Each deadline has the whole effort to itself, but they share the clock.
    pub fn deadline(&self) -> Deadline {
        let Self { start, timeout, effort, .. } = *self;
        let (stopped, progress) = (self.stopped.clone(), self.progress.clone());
        Deadline::given_work(move |work| {
            let (share, cause) = match timeout {
                Some(timeout) => (start.elapsed().div_duration_f64(timeout), Stopped::Timeout),
                None => (work as f64 / effort as f64, Stopped::Effort),
            };
            let percent = (100.0 * share) as u64;
            if percent != progress.position() {
                progress.set_position(percent);
            }
            let has_passed = share >= 1.0;
            if has_passed {
                stopped.set(Some(cause));
            }
            has_passed
        })
    }

    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped.get()
    }

    /// On a terminal, shows how much of the limit is used, until [`Limit::hide_progress`].
    pub fn show_progress(&self, console: &Console) {
        if !std::io::stderr().is_terminal() {
            return;
        }
        let style = ProgressStyle::with_template(
            "{spinner} {prefix} {elapsed} [{bar:20}] {percent}% {msg}",
        );
        self.progress.set_style(style.expect("a valid template").progress_chars("=> "));
        self.progress.set_length(100);
        self.progress.set_prefix(console.words().say("cli-working"));
        let of = if self.timeout.is_some() { "cli-of-time" } else { "cli-of-effort" };
        self.progress.set_message(console.words().say(of));
        self.progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        self.progress.enable_steady_tick(Duration::from_millis(120));
    }

    pub fn hide_progress(&self) {
        self.progress.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use stepcheck_api::Runnable;
    use stepcheck_protocol::c::Program;
    use stepcheck_protocol::{Engine, Watch, bugs, games, loops, models};

    fn stops_on_effort<A: Runnable>(request: &A::Request) {
        let limit = Limit::new(None, 100_000);
        let Ok(mut engine) = A::Engine::start(request) else { panic!("refused") };
        engine.finish(&mut Watch::silent(limit.deadline()));
        assert_eq!(limit.stopped(), Some(Stopped::Effort), "{}", A::KIND);
    }

    #[test]
    fn every_engine_counts_its_work() {
        let program = Program::new(
            "void f(unsigned long n) { while (n > 1) n = n % 2 ? 3 * n + 1 : n / 2; assert(n < 2); }",
        );
        stops_on_effort::<bugs::Bugs>(&bugs::Request {
            program,
            unwind: Some(1_000_000),
            ..Default::default()
        });
        let program =
            Program::new("void f(int n) { while (n > 1) n = n % 2 ? 3 * n + 1 : n / 2; }");
        stops_on_effort::<loops::Loops>(&loops::Request { program, ..Default::default() });
        let source = "Agent A Vars: x : 0..2000000000; end Vars Actions = {a};
            Protocol: Other : {a}; end Protocol Evolution: x = x + 1 if x >= 0; end Evolution end Agent
            Evaluation end Evaluation InitStates A.x = 0; end InitStates";
        stops_on_effort::<models::Models>(&models::Request {
            source: source.into(),
            ..Default::default()
        });
        let setup = stepcheck_board::Setup {
            game: stepcheck_board::Game::Go,
            width: 5,
            height: 5,
            ..Default::default()
        };
        for &method in <games::Method as strum::VariantArray>::VARIANTS {
            let request = games::Request {
                setup: setup.clone(),
                method,
                persevere: true,
                ..Default::default()
            };
            stops_on_effort::<games::Games>(&request);
        }
    }
}
