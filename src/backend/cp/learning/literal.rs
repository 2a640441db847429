//! Truths and their literals.

use std::ops::Not;

/// The statement that a truth holds, or that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(u32);

impl Literal {
    /// The first truth always holds, so that what is settled needs no case of its own.
    pub const TRUE: Literal = Literal(0);
    pub const FALSE: Literal = Literal(1);

    pub fn new(truth: usize, holds: bool) -> Literal {
        Literal(2 * truth as u32 + u32::from(!holds))
    }

    pub fn truth(self) -> usize {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table that has both literals of every truth.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Lets a number be stored among literals. [`index`](Self::index) gives it back.
    pub fn from_index(index: usize) -> Literal {
        Literal(index as u32)
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
