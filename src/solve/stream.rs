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
use crate::outcome::{Limits, Outcome, Stop};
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
            let outcome = solver.solve_first_at_once(&puzzle, &limits, |grid| {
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

impl Solver {
    /// Like [`solve_each`](Self::solve_each). A race of `auto` shows nothing until it ends, which for many
    /// solutions can take far longer than for one. So the first gets a race of its own.
    fn solve_first_at_once(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        if self.runners.len() == 1 || limits.solutions.is_some_and(|limit| limit <= 1) {
            return self.solve_each(puzzle, limits, visit);
        }
        let deadline = limits.deadline();
        let quick = self.solve(puzzle, &limits.for_solutions(1));
        let Some(first) = quick.solution.clone().filter(|_| quick.stop == Stop::LimitReached)
        else {
            // It may have run out of time, or shown at once that there is no other.
            quick.solution.iter().for_each(|only| _ = visit(only));
            return quick;
        };
        if visit(&first).is_break() {
            return quick;
        }
        let mut count = 1;
        let rest = self.solve_each(puzzle, &limits.until(deadline), |grid| {
            if *grid == first {
                return ControlFlow::Continue(());
            }
            count += 1;
            visit(grid)?;
            if Some(count) == limits.solutions {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let stop = match rest.is_complete() && rest.count < count {
            true => Stop::Failed("a search lost the known solution".into()),
            false => rest.stop,
        };
        Outcome { stop, count, solution: Some(first), ..rest }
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
