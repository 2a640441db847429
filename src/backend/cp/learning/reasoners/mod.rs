//! The constraints that are propagated directly, and explained only on demand.

mod area;
mod explain;
mod regions;
mod relation;
#[cfg(test)]
mod tests;

pub(super) use area::Area;
pub(super) use regions::{Board, Regions, Statements};
pub(super) use relation::{Narrowing, Subject};

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

pub(super) trait Reasoner {
    /// The literals that may let it draw more when they become true.
    fn triggers(&self) -> Vec<Literal>;

    /// Draws what follows from the trail. If all its literals have values, that is an exact check.
    fn propagate(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict>;

    /// Adds literals that were false when it drew this one with this note, and that cannot all be
    /// false unless this one holds.
    fn explain(
        &mut self,
        literal: Literal,
        note: u32,
        past: &mut Past<'_>,
        causes: &mut Vec<Literal>,
    );

    /// Whether it keeps anything between calls, and so must be told to [`forget`](Self::forget).
    fn remembers(&self) -> bool {
        false
    }

    /// Hears that of these literals on the trail, only so many are about to be kept.
    fn forget(&mut self, _literals: &[Literal], _kept: usize) {}
}

/// The trail, as a reasoner may extend it.
pub(super) struct Inference<'a> {
    trail: &'a mut Trail,
    reasoner: u32,
    work: &'a mut u64,
}

impl<'a> Inference<'a> {
    pub fn new(trail: &'a mut Trail, reasoner: u32, work: &'a mut u64) -> Inference<'a> {
        Inference { trail, reasoner, work }
    }

    #[inline]
    fn value(&self, literal: Literal) -> Option<bool> {
        self.trail.value(literal)
    }

    /// Drawing [`Literal::FALSE`] says that the constraint is broken.
    #[inline]
    fn draw(&mut self, literal: Literal, note: u32) -> Result<(), Conflict> {
        self.trail.imply(literal, Reason::Unexplained { reasoner: self.reasoner, note })
    }

    fn spend(&mut self, work: usize) {
        *self.work += work as u64;
    }
}

/// The trail as it was when a literal was drawn.
pub(super) struct Past<'a> {
    trail: &'a Trail,
    length: usize,
    work: &'a mut u64,
}

impl<'a> Past<'a> {
    pub fn new(trail: &'a Trail, length: usize, work: &'a mut u64) -> Past<'a> {
        Past { trail, length, work }
    }

    #[inline]
    fn value(&self, literal: Literal) -> Option<bool> {
        self.trail.value_before(literal, self.length)
    }

    /// Whether a literal that had a value has it in every solution, so that citing it costs nothing.
    #[inline]
    fn is_settled(&self, literal: Literal) -> bool {
        self.trail.level_of(literal) == 0
    }

    fn spend(&mut self, work: usize) {
        *self.work += work as u64;
    }
}
