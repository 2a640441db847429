//! A puzzle's solutions one by one, found only as they are asked for.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Poll;
use std::time::Duration;
use std::{io, thread};

use super::Solver;
use crate::cancel::CancelToken;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::outcome::{Limits, Outcome};
use crate::puzzle::Puzzle;

/// Waking the search for each solution would take longer than finding it. So it may run ahead by as many
/// as have been taken, up to this number.
const MOST_AHEAD: u64 = 1024;
/// An iterator looks at its cancel token this often.
const NAP: Duration = Duration::from_millis(20);

/// A puzzle's verified solutions, from a search that waits on a thread of its own. Dropping it ends the search.
///
/// ```
/// use sudoku_lab::{Limits, Puzzle, Solutions, Solver};
///
/// let blank: Puzzle = ".".repeat(81).parse()?;
/// let mut solutions = Solutions::new(Solver::auto(), blank, &Limits::all())?;
/// assert_eq!(solutions.by_ref().take(3).count(), 3);
/// assert!(solutions.outcome().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solutions {
    /// Takes how many more the search may find.
    orders: Sender<u64>,
    found: Receiver<ControlFlow<Box<Outcome>, Grid>>,
    ordered: u64,
    taken: u64,
    outcome: Option<Outcome>,
    own_token: CancelToken,
    /// It has the token of the caller's limits.
    callers: Deadline,
}

impl Solutions {
    /// The search starts with the first solution that is asked for, and so does its timeout.
    ///
    /// # Errors
    /// If no thread can be had.
    pub fn new(mut solver: Solver, puzzle: Puzzle, limits: &Limits) -> io::Result<Solutions> {
        let ((orders, allowance), (finds, found)) = (mpsc::channel(), mpsc::channel());
        let own_token = CancelToken::new();
        let callers = Deadline { moment: None, ..limits.deadline() };
        let limits = limits.with_cancel(&own_token);
        thread::Builder::new().spawn(move || {
            let Ok(mut allowed) = allowance.recv() else { return };
            let outcome = solver.solve_each(&puzzle, &limits, |grid| {
                // Nobody may be listening any more, which the next order shows.
                let _ = finds.send(ControlFlow::Continue(grid.clone()));
                allowed = if allowed > 1 { allowed - 1 } else { allowance.recv().unwrap_or(0) };
                if allowed > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let _ = finds.send(ControlFlow::Break(Box::new(outcome)));
        })?;
        Ok(Solutions { orders, found, ordered: 0, taken: 0, outcome: None, own_token, callers })
    }

    /// Like [`next`](Self::next), but it waits only for so long.
    pub fn next_within(&mut self, patience: Duration) -> Poll<Option<Grid>> {
        if self.callers.is_cancelled() {
            self.own_token.cancel();
        }
        if self.taken == self.ordered {
            let more = self.taken.clamp(1, MOST_AHEAD);
            self.ordered += more;
            // A search that has ended takes no order.
            let _ = self.orders.send(more);
        }
        match self.found.recv_timeout(patience) {
            Ok(ControlFlow::Continue(grid)) => {
                self.taken += 1;
                return Poll::Ready(Some(grid));
            }
            Ok(ControlFlow::Break(outcome)) => self.outcome = Some(*outcome),
            Err(RecvTimeoutError::Timeout) => return Poll::Pending,
            Err(RecvTimeoutError::Disconnected) => {}
        }
        Poll::Ready(None)
    }

    /// Why there are no more, once there are none. Only that shows whether they were all.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        loop {
            if let Poll::Ready(grid) = self.next_within(NAP) {
                return grid;
            }
        }
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.own_token.cancel();
    }
}
