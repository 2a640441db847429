//! Simple Sudoku's `.ss`.

use super::{Holds, OutputFormat, rows};

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "ss",
    summary: "Simple Sudoku's rows with bars",
    holds: |puzzle| Holds { unusual_boxes: puzzle.shape().has_real_boxes(), ..Holds::NOTHING },
    header: String::new,
    between: Some("\n"),
    write: |puzzle, _, out| match rows::least_space(puzzle) {
        "" => rows::write(puzzle, "", "|", out),
        space => rows::write(puzzle, space, " | ", out),
    },
};
