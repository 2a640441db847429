//! A board in a frame, for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Holds, OutputFormat, rows};
use crate::grid::{DigitSet, Grid, Shape};
use crate::puzzle::Puzzle;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "grid",
    summary: "a board with box lines; with candidates, if it has pencil marks",
    holds: |puzzle| Holds {
        unusual_boxes: puzzle.shape().has_real_boxes(),
        pencil_marks: candidates(puzzle).is_some(),
        ..Holds::givens(puzzle)
    },
    header: String::new,
    between: Some("\n"),
    write: |puzzle, style, out| {
        rows::write_credits(puzzle, ["# ", "# by "], out)?;
        write_grid(puzzle, None, style, out)
    },
};

const GIVEN: Style = Style::new().bold();
const FOUND: Style = AnsiColor::Cyan.on_default();

/// How [`write_grid`] draws. The default is plain ASCII.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GridStyle {
    /// Draw the lines with box-drawing characters.
    pub box_drawing: bool,
    /// Make givens bold and found digits cyan, with a terminal's escape codes.
    pub colour: bool,
}

/// Draws a puzzle, or its solution, in the puzzle's own symbols.
///
/// # Panics
/// If the solution has another shape.
pub fn write_grid(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    style: GridStyle,
    mut out: impl Write,
) -> io::Result<()> {
    let (shape, grid) = (puzzle.shape(), solution.unwrap_or(puzzle.givens()));
    assert_eq!(shape, grid.shape(), "the solution is for another board");
    let mut cells = match candidates(puzzle).filter(|_| solution.is_none()) {
        Some(candidates) => spell_candidates(&candidates, shape),
        None => rows::symbols(puzzle, grid),
    };
    let (height, width) = if puzzle.rules().has_boxes() {
        (shape.box_rows(), shape.box_columns())
    } else {
        (shape.rows(), shape.columns())
    };
    let segment = (cells[0].chars().count() + 1) * width + 1;
    if style.colour {
        for (cell, _) in grid.filled() {
            let look = if puzzle.givens().get(cell).is_some() { GIVEN } else { FOUND };
            let text = &mut cells[shape.index(cell)];
            *text = format!("{look}{text}{look:#}");
        }
    }

    let cells = rows::with_holes(shape, cells, " ".repeat((segment - 1) / width - 1));
    let (dash, bar, corners) = match style.box_drawing {
        true => ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]]),
        false => ("-", "|", [["+"; 3]; 3]),
    };
    let [top, middle, bottom] = corners.map(|[left, cross, right]| {
        format!("{left}{}{right}", vec![dash.repeat(segment); shape.columns() / width].join(cross))
    });
    for (number, row) in cells.chunks(shape.columns()).enumerate() {
        if number % height == 0 {
            writeln!(out, "{}", if number == 0 { &top } else { &middle })?;
        }
        row.chunks(width).try_for_each(|in_box| write!(out, "{bar} {} ", in_box.join(" ")))?;
        writeln!(out, "{bar}")?;
    }
    writeln!(out, "{bottom}")
}

/// What each cell may hold, if the puzzle has pencil marks and a grid of candidates can show them.
fn candidates(puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
    let is_wanted = !puzzle.pencil_marks().is_empty() && puzzle.shape().has_single_figures();
    is_wanted.then(|| puzzle.candidates()).filter(|all| !all.contains(&DigitSet::EMPTY))
}

fn spell_candidates(candidates: &[DigitSet], shape: Shape) -> Vec<String> {
    let width = candidates.iter().map(|digits| digits.len()).max().unwrap_or(1);
    let spell = |digits: &DigitSet| {
        digits.iter().map(|digit| shape.value(digit).to_string()).collect::<String>()
    };
    candidates.iter().map(|digits| format!("{:<width$}", spell(digits))).collect()
}
