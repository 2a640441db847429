//! SudoCue's `.sdk`: bare rows under `#` headers.

use super::{Holds, OutputFormat, rows};

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "sdk",
    summary: "bare rows, under SudoCue's headers for title and author",
    holds: Holds::givens,
    header: String::new,
    between: Some("\n"),
    write: |puzzle, _, out| {
        rows::write_credits(puzzle, ["#D", "#A"], out)?;
        rows::write(puzzle, rows::least_space(puzzle), "", out)
    },
};
