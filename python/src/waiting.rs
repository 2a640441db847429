//! Waiting for the library without the GIL, and without missing Ctrl-C.
//!
//! Python runs its signal handlers only on the main thread, and only when that asks. So work goes to a
//! thread of its own, while the caller's wakes now and then to ask. No thread outlives its call, so forking is safe.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_lab::{CancelToken, Limits};

use crate::error::failure;

/// How often Python gets to run its signal handlers.
pub const NAP: Duration = Duration::from_millis(20);
/// In bytes, as much as a main thread usually has.
const STACK: usize = 8 << 20;

/// Runs `work` under these limits and a cancel token. If a signal handler raises, the work is
/// cancelled, and the exception goes on once it has stopped.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    limits: &Limits,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let token = CancelToken::new();
    let limits = limits.with_cancel(&token);
    let (is_running, has_ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let _is_running = is_running;
            work(&limits)
        })?;
        let token = &token;
        py.detach(move || {
            let mut signals = Ok(());
            while signals.is_ok() && has_ended.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                // There is no attaching to an interpreter that is shutting down.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signals.is_err() {
                token.cancel();
            }
            let result = worker.join().map_err(|_| failure("the search crashed"));
            signals.and(result)
        })
    })
}

/// For long work that needs the GIL: lets other threads and signal handlers have a turn.
pub fn give_way(py: Python<'_>) -> PyResult<()> {
    py.detach(|| ());
    py.check_signals()
}

/// A number of seconds that Python has checked. One that no clock could reach is none.
pub fn duration(seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds?).ok()
}
