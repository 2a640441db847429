//! What the search needs of whatever keeps the candidates.

use crate::grid::DigitSet;
use crate::problem::{Contradiction, Propagator};

/// The candidates of every variable, closed under propagation after each call that succeeds.
pub(super) trait Store: Clone + Send {
    /// Draws the consequences of the givens.
    fn start(&mut self) -> Result<(), Contradiction>;

    /// Leaves a variable some of its candidates, but not all.
    fn restrict(&mut self, variable: usize, digits: DigitSet) -> Result<(), Contradiction>;

    /// The present state, which `undo` can return to once.
    fn mark(&mut self) -> usize;

    fn undo(&mut self, mark: usize);

    fn candidates(&self, variable: usize) -> DigitSet;

    fn count(&self, variable: usize) -> usize {
        self.candidates(variable).len()
    }

    /// After a contradiction, the variables that met it.
    fn culprits(&self) -> &[usize];

    /// The work since the last call.
    fn take_work(&mut self) -> u64;

    /// Whether the deadline has cut propagation short.
    fn is_late(&self) -> bool;
}

impl Store for Propagator<'_> {
    fn start(&mut self) -> Result<(), Contradiction> {
        Propagator::start(self)
    }

    fn restrict(&mut self, variable: usize, digits: DigitSet) -> Result<(), Contradiction> {
        Propagator::restrict(self, variable, digits)
    }

    fn mark(&mut self) -> usize {
        Propagator::mark(self)
    }

    fn undo(&mut self, mark: usize) {
        Propagator::undo(self, mark);
    }

    fn candidates(&self, variable: usize) -> DigitSet {
        self.all_candidates()[variable]
    }

    fn culprits(&self) -> &[usize] {
        Propagator::culprits(self)
    }

    fn take_work(&mut self) -> u64 {
        Propagator::take_work(self)
    }

    fn is_late(&self) -> bool {
        Propagator::is_late(self)
    }
}
