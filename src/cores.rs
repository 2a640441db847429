//! Cores that are free to help with a hard puzzle.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// A count of the cores that nothing else is using, for [`Solver::with_spare_cores`](crate::Solver::with_spare_cores).
/// Its clones share that count, so many solvers can draw on one.
///
/// ```
/// use sudoku_lab::{Limits, Puzzle, Solver, SpareCores};
///
/// let blank: Puzzle = "................".parse()?;
/// let mut solver = Solver::auto().with_spare_cores(&SpareCores::new(3));
/// assert_eq!(solver.solve(&blank, &Limits::all()).count, 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpareCores {
    /// It is below 0 while a core is at work that its lender wants back.
    free: Arc<AtomicIsize>,
}

/// A core that is spare until this is dropped.
#[derive(Debug)]
pub struct LentCore<'a>(&'a SpareCores);

/// A core that is not spare until this is dropped.
pub(crate) struct BorrowedCore(SpareCores);

impl SpareCores {
    /// This many, beside those of the threads that call the solvers.
    pub fn new(count: usize) -> SpareCores {
        let cores = SpareCores { free: Arc::default() };
        cores.add(count);
        cores
    }

    /// Adds cores for good.
    pub fn add(&self, count: usize) {
        self.free.fetch_add(count.min(u16::MAX.into()) as isize, Relaxed);
    }

    /// Adds one for a while, such as that of a thread which is waiting for input.
    pub fn lend(&self) -> LentCore<'_> {
        self.add(1);
        LentCore(self)
    }

    pub(crate) fn borrow(&self) -> Option<BorrowedCore> {
        let one_less = |free| (free > 0).then_some(free - 1);
        self.free.fetch_update(Relaxed, Relaxed, one_less).ok().map(|_| BorrowedCore(self.clone()))
    }
}

impl BorrowedCore {
    pub fn is_wanted_back(&self) -> bool {
        self.0.free.load(Relaxed) < 0
    }
}

impl Drop for LentCore<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_sub(1, Relaxed);
    }
}

impl Drop for BorrowedCore {
    fn drop(&mut self) {
        self.0.add(1);
    }
}
