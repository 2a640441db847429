//! MiniZinc data, under the names of Håkan Kjellerstrand's sudoku models.

use std::io::{self, Write};

use super::{Holds, OutputFormat, rows};
use crate::puzzle::Puzzle;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "dzn",
    summary: "MiniZinc data: the side n and the array x",
    holds: |_| Holds::NOTHING,
    header: String::new,
    between: Some("\n"),
    write: |puzzle, _, out| write(puzzle, out),
};

fn write(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let side = puzzle.shape().columns();
    let width = rows::figures(puzzle.shape());
    let cell = |&value: &u8| {
        if value == 0 { format!("{:>width$}", "_") } else { format!("{value:width$}") }
    };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = puzzle.givens().values().chunks(side).map(row).collect();
    rows::write_credits(puzzle, ["% ", "% by "], out)?;
    writeln!(out, "n = {side};\nx = array2d(1..n, 1..n, [\n  {}\n]);", rows.join(",\n  "))
}
