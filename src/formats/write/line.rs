//! One puzzle a line.

use std::fmt;

use super::{Holds, OutputFormat};
use crate::puzzle::Puzzle;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "line",
    summary: "one puzzle a line; 729 characters for a 9x9 with pencil marks",
    holds: |puzzle| Holds { pencil_marks: holds_pencil_marks(puzzle), ..Holds::givens(puzzle) },
    header: String::new,
    between: Some(""),
    write: |puzzle, _, out| writeln!(out, "{puzzle}"),
};

pub(super) fn holds_pencil_marks(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_standard() && puzzle.shape().digit_count() == 9
}

/// The `line` format: the givens in the puzzle's own symbols, or the 729 pencil marks of a 9×9 that
/// has any. It says nothing of rules.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pencil_marks().is_empty() || !holds_pencil_marks(self) {
            return self.spell(self.givens()).fmt(f);
        }
        for candidates in self.candidates() {
            for digit in self.shape().digits() {
                if candidates.contains(digit) { digit.fmt(f)? } else { f.write_str(".")? }
            }
        }
        Ok(())
    }
}
