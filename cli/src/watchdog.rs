//! Keeps `--timeout` where no engine is watching the clock: in the front end, or while waiting for
//! input. The work runs on a thread of its own, and the first thread waits for it.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// The front end and the solvers recurse as deep as the limits on nesting allow.
const STACK_BYTES: usize = 256 << 20;
/// How long an engine has, past its deadline, to answer with what it has.
const GRACE: Duration = Duration::from_secs(1);

static IS_ANSWERING: AtomicBool = AtomicBool::new(false);

/// Does `work`, unless it overruns `limit` with no answer begun.
pub fn supervise(
    limit: Option<Duration>,
    work: impl FnOnce() -> ExitCode + Send + 'static,
) -> Option<ExitCode> {
    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = thread.spawn(move || sender.send(work())).expect("the system can start a thread");
    let status = match receiver.recv_timeout(limit.unwrap_or(Duration::MAX).saturating_add(GRACE)) {
        Err(RecvTimeoutError::Timeout) if !IS_ANSWERING.swap(true, Ordering::SeqCst) => {
            return None;
        }
        Err(_) => receiver.recv().ok(),
        Ok(status) => Some(status),
    };
    status.or_else(|| std::panic::resume_unwind(thread.join().expect_err("it sent no status")))
}

/// From here on the answer is printed whole, however slowly it is read.
pub fn begin_answer() {
    if IS_ANSWERING.swap(true, Ordering::SeqCst) {
        // Too late: the first thread is answering, and will end the process.
        std::thread::sleep(Duration::MAX);
    }
}
