//! Which cells keep running out of candidates. A search that has stalled guesses at those first,
//! or it could try every way to fill one corner while the contradiction lies in another.

use super::board::{Board, Cells};
use super::vector::{Vector, nine};

/// Guesses without a solution. Few even of the hardest puzzles with one solution take so many.
const STALL: u64 = 512;
const FOR_EMPTY: u16 = 2;
/// A quarter is forgiven after this many failures, which keeps every cell's blame below 300.
const MEMORY: u64 = 32;

#[derive(Default)]
pub(super) struct Blame {
    fruitless_guesses: u64,
    failures: u64,
    scores: Option<Board>,
}

impl Blame {
    #[inline(always)]
    pub fn note_guess(&mut self) {
        self.fruitless_guesses += 1;
    }

    #[inline(always)]
    pub fn note_solution(&mut self) {
        self.fruitless_guesses = 0;
        self.scores = None;
    }

    #[inline(always)]
    pub fn note_failure<V: Vector>(&mut self, cells: &Cells<V>) {
        if self.fruitless_guesses < STALL {
            return;
        }
        let scores = self.scores.get_or_insert(Board([[0; 16]; 9]));
        let (old, added) = (scores.cells::<V>(), V::splat(FOR_EMPTY));
        *scores =
            Board::of(&nine!(|place| old[place].wrapping_add(cells[place].empties().and(added))));
        self.failures += 1;
        if self.failures.is_multiple_of(MEMORY) {
            scores.0.as_flattened_mut().iter_mut().for_each(|score| *score -= score.div_ceil(4));
        }
    }

    /// What to add to each cell's score, if the search has stalled.
    #[inline(always)]
    pub fn scores(&self) -> Option<&Board> {
        self.scores.as_ref()
    }
}
