//! The strings of Interactive Sudoku Solver.

mod board;
mod rules;
mod spelled;

use super::{Holds, OutputFormat};
use crate::puzzle::Puzzle;
use board::Board;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "iss",
    summary: "a string of Interactive Sudoku Solver",
    holds: |puzzle| {
        let Some(mut board) = Board::of(puzzle) else { return Holds::NO_BOARD };
        Holds::rules_that(puzzle, |rule| board.constraints(rule).is_some())
    },
    header: String::new,
    between: Some(""),
    write: |puzzle, _, out| writeln!(out, "{}", string(puzzle).unwrap_or_default()),
};

/// It always starts with its `Shape`, which parts it from the puzzle before it in a file.
fn string(puzzle: &Puzzle) -> Option<String> {
    let mut board = Board::of(puzzle)?;
    let mut text = board.opening();
    for rule in puzzle.rules().built_in() {
        text.extend(board.constraints(rule).into_iter().flatten());
    }
    let candidates = puzzle.shape().cells().zip(puzzle.candidates());
    text.extend(board.givens(candidates));
    Some(text)
}
