//! Keeps `--timeout` where no engine is watching the clock: in the front end, or while waiting for
//! input. The work runs on a thread of its own, and the first thread waits for it.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::Builder;
use std::time::Duration;

/// The front end and the solvers recurse as deep as the limits on nesting allow.
const STACK_BYTES: usize = 256 << 20;
/// How long an engine has, past its deadline, to answer with what it has.
const GRACE: Duration = Duration::from_secs(1);

static IS_ANSWERING: AtomicBool = AtomicBool::new(false);

/// Does `work`. If it overruns `limit` with no answer begun, ends the process through `overrun`.
pub fn supervise(
    limit: Option<Duration>,
    work: impl Fn() -> ExitCode + Sync,
    overrun: impl FnOnce() -> u8,
) -> ExitCode {
    std::thread::scope(|scope| {
        let (work, (working, ended)) = (&work, channel::<()>());
        let thread = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _until_it_ends = working;
            work()
        });
        // Under a tight cap on memory or on threads, the usual stack does for usual programs.
        let Ok(thread) = thread else { return work() };
        if let Some(limit) = limit
            && ended.recv_timeout(limit.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout)
            && !IS_ANSWERING.swap(true, Ordering::SeqCst)
        {
            std::process::exit(overrun().into());
        }
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// From here on the answer is printed whole, however slowly it is read.
pub fn begin_answer() {
    if IS_ANSWERING.swap(true, Ordering::SeqCst) {
        // Too late: the first thread is answering, and will end the process.
        std::thread::sleep(Duration::MAX);
    }
}
