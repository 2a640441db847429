//! Stopping work from another thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Stops work from another thread. Clones are the same token.
///
/// Whatever runs under [`Limits`](crate::Limits) that have the token ends about a tenth of a second
/// after [`cancel`](Self::cancel), and keeps what it has found.
///
/// ```
/// use sudoku_lab::{CancelToken, Limits, Puzzle, Solver, Stop};
///
/// let blank: Puzzle = ".".repeat(81).parse()?;
/// let token = CancelToken::new();
/// let limits = Limits::all().with_cancel(&token);
/// let search = std::thread::spawn(move || Solver::auto().solve(&blank, &limits));
/// token.cancel();
/// assert_eq!(search.join().unwrap().stop, Stop::Cancelled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CancelToken(Arc<Lease>);

/// A token as the limits hold it. They are `Copy`, so they cannot own one.
///
/// A flag is never freed. Tokens use it one after the other, each with a higher turn, until one is
/// cancelled. That one keeps the flag, eight bytes, so that its limits stay cancelled after it has gone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signal {
    /// The turn that was cancelled, or 0.
    flag: &'static AtomicU64,
    turn: u64,
}

/// Hands its flag on when the last clone of a token is dropped.
#[derive(Debug)]
struct Lease(Signal);

static SPARE_SIGNALS: Mutex<Vec<Signal>> = Mutex::new(Vec::new());

fn spare_signals() -> MutexGuard<'static, Vec<Signal>> {
    SPARE_SIGNALS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> CancelToken {
        let fresh = || Signal { flag: Box::leak(Box::default()), turn: 1 };
        CancelToken(Arc::new(Lease(spare_signals().pop().unwrap_or_else(fresh))))
    }

    /// Stops all work under this token, now and later.
    pub fn cancel(&self) {
        let Signal { flag, turn } = self.signal();
        flag.store(turn, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.signal().is_raised()
    }

    pub(crate) fn signal(&self) -> Signal {
        let Lease(signal) = *self.0;
        signal
    }
}

impl Default for CancelToken {
    fn default() -> CancelToken {
        CancelToken::new()
    }
}

impl Signal {
    #[inline]
    pub fn is_raised(self) -> bool {
        self.flag.load(Ordering::Relaxed) == self.turn
    }
}

impl PartialEq for Signal {
    fn eq(&self, other: &Signal) -> bool {
        std::ptr::eq(self.flag, other.flag) && self.turn == other.turn
    }
}

impl Eq for Signal {}

impl Drop for Lease {
    fn drop(&mut self) {
        let Lease(signal) = *self;
        if !signal.is_raised() {
            spare_signals().push(Signal { turn: signal.turn + 1, ..signal });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_outlives_its_token_and_heeds_no_later_one() {
        let spared = CancelToken::new().signal();
        let token = CancelToken::new();
        let cancelled = token.signal();
        assert!(std::ptr::eq(spared.flag, cancelled.flag), "the flag was not handed on");
        token.cancel();
        drop(token);
        assert!(cancelled.is_raised() && !spared.is_raised());
        assert!(!CancelToken::new().is_cancelled());
    }
}
