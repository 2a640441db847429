//! Depth-first search: a cell takes one of its candidates, or else loses it.

use super::blame::Blame;
use super::board::{self, Board, Cells};
use super::choose::{Guess, choose};
use super::propagate::propagate;
use super::vector::{Kernel, Vector};
use crate::backend::Search;
use crate::grid::{DigitSet, Grid};
use crate::outcome::Stop;

#[derive(Default)]
struct Effort {
    guesses: u64,
    sweeps: u64,
}

pub(super) struct Explore<'a, 'b> {
    pub givens: &'a Grid,
    pub allowed: &'a [DigitSet],
    /// Room for the other side of each guess that is still open. What it holds at the start is not used.
    pub untried: &'a mut Vec<Board>,
    pub search: &'a mut Search<'b>,
}

impl Kernel for Explore<'_, '_> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let mut effort = Effort::default();
        let result = self.explore::<V>(&mut effort);
        self.search.record_new([("guesses", effort.guesses), ("sweeps", effort.sweeps)]);
        result
    }
}

impl Explore<'_, '_> {
    #[inline(always)]
    fn explore<V: Vector>(&mut self, effort: &mut Effort) -> Result<(), Stop> {
        let Explore { givens, allowed, untried, search } = self;
        let mut depth = 0;
        let mut cells: Cells<V> = board::domains(givens, allowed);
        let mut blame = Blame::default();
        loop {
            if propagate(&mut cells, &mut effort.sweeps) {
                if let Some(Guess { place, lane, digit }) = choose(&cells, blame.scores()) {
                    blame.note_guess();
                    effort.guesses += 1;
                    search.tick()?;
                    if depth == untried.len() {
                        untried.push(Board([[0; 16]; 9]));
                    }
                    // Both sides of the guess pass through one board, which spares a copy.
                    let board = &mut untried[depth];
                    *board = Board::of(&cells);
                    let cell = V::from_lanes(board.0[place]);
                    board.0[place] = cell.without(lane).or(digit).lanes();
                    cells = board.cells();
                    board.0[place] = cell.without(digit).lanes();
                    depth += 1;
                    continue;
                }
                search.found(board::grid(&cells))?;
                blame.note_solution();
            } else {
                blame.note_failure(&cells);
            }
            if depth == 0 {
                return Ok(());
            }
            depth -= 1;
            cells = untried[depth].cells();
        }
    }
}
