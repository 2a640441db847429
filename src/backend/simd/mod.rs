//! The engine for the plain 9×9. docs/performance.md says how it works.

mod blame;
mod board;
mod choose;
mod propagate;
mod search;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use board::{Board, slot};
pub(super) use propagate::propagate;
use search::Explore;
pub(super) use vector::{Instructions, Kernel, Vector};

use super::{Descriptor, Method, Search, Supports, recipes};
use crate::grid::{DigitSet, Grid};
use crate::model::{ModelKind, Size};
use crate::outcome::Stop;
use crate::problem::Problem;

pub(crate) const BACKEND: Descriptor = Descriptor {
    name: "simd",
    summary: "the fastest search, for the plain or pencil-mark 9x9",
    model: ModelKind::Problem,
    keys: &[],
    recipes: recipes!["simd"],
    supports: Supports { relations: false, any_board: false, ..Supports::EVERYTHING },
    build: |backend, _| backend.running(Simd::default()),
};

const WORK_OF_GUESS: u64 = 300;

/// Searches a 9×9 [`Problem`] of rows, columns, boxes and any domains, on the widest vectors that
/// the CPU has. Every CPU takes the same steps, and so finds the same solutions in the same order.
#[derive(Debug)]
pub(crate) struct Simd {
    instructions: Instructions,
    untried: Vec<Board>,
}

impl Default for Simd {
    fn default() -> Simd {
        Simd::on(Instructions::available().next().unwrap_or(Instructions::Portable))
    }
}

impl Simd {
    fn on(instructions: Instructions) -> Simd {
        Simd { instructions, untried: Vec::new() }
    }

    /// Searches a plain 9×9 without a model. `allowed` has the digits for each cell, or is empty.
    #[inline]
    pub(crate) fn search_plain(
        &mut self,
        givens: &Grid,
        allowed: &[DigitSet],
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        self.instructions.run(Explore { givens, allowed, untried: &mut self.untried, search })
    }
}

impl Method for Simd {
    type Model = Problem;

    fn memory(&self, _: Size) -> u64 {
        // A board waits for each cell that was guessed.
        (board::CELLS * size_of::<Board>()) as u64
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        search.work_of_tick = WORK_OF_GUESS;
        self.search_plain(problem.givens(), problem.restrictions(), search)
    }
}
