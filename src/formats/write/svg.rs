//! A picture to print.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::escape::partial_escape;

use super::{Holds, OutputFormat, marks, rows};
use crate::grid::{Cell, DigitSet, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::{BuiltIn, Sketch};

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "svg",
    summary: "a picture to print, of the puzzle or its solution",
    holds: |_| Holds { any_board: true, unusual_boxes: true, rules: true, pencil_marks: true },
    header: String::new,
    between: None,
    write: |puzzle, _, out| write_svg(puzzle, None, out),
};

/// Lengths in the picture's own units. The longer side of every board is as long.
const BOARD: f64 = 900.0;
const MARGIN: f64 = 30.0;
/// The whole picture on paper. It fits A4 and Letter.
const WIDTH_IN_MM: f64 = 170.0;
/// The mean width of a character and the height of a figure, as shares of the font size.
const ADVANCE: f64 = 0.62;
const FIGURE_HEIGHT: f64 = 0.72;

/// Found digits differ from givens in weight too, so that a grey print still tells them apart.
const FOUND: &str = "#1d5fbf";

/// Draws a puzzle, or its solution, as an SVG file. Its title and author stand above the board, and
/// any added rules below.
///
/// # Panics
/// If the solution has another shape.
pub fn write_svg(puzzle: &Puzzle, solution: Option<&Grid>, mut out: impl Write) -> io::Result<()> {
    let (shape, grid) = (puzzle.shape(), solution.unwrap_or(puzzle.givens()));
    assert_eq!(shape, grid.shape(), "the solution is for another board");
    let mut sketch = Sketch::new(shape);
    puzzle
        .rules()
        .iter()
        .filter_map(BuiltIn::of)
        .for_each(|rule| (rule.kind.draw)(rule, &mut sketch));

    let mut above = Caption::default();
    above.add(puzzle.title(), 40.0, r#"font-weight="bold""#);
    above.add(
        puzzle.author().map(|name| format!("by {name}")).as_deref(),
        26.0,
        r#"fill="dimgray""#,
    );
    let mut below = Caption::default();
    let mut told = HashSet::new();
    for rule in
        puzzle.rules().beside_classic().filter(|rule| told.insert((rule.name(), rule.summary())))
    {
        below.add(Some(&format!("{}: {}", rule.name(), rule.summary())), 24.0, "");
    }

    let top = MARGIN + above.height();
    let (width, height) = (BOARD + 2.0 * MARGIN, top + BOARD + below.height() + MARGIN);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH_IN_MM}mm" height="{:.1}mm" viewBox="0 0 {width} {height:.1}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#,
        WIDTH_IN_MM * height / width
    )?;
    writeln!(out, "<title>{}</title>", partial_escape(puzzle.title().unwrap_or("Sudoku")))?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    above.write(MARGIN - 10.0, &mut out)?;
    below.write(top + BOARD + 10.0, &mut out)?;

    writeln!(out, r#"<g transform="translate({MARGIN} {top:.1})">"#)?;
    let longer_side = shape.rows().max(shape.columns()) as f64;
    let mut board = Board { puzzle, shape, cell: BOARD / longer_side, out: &mut out };
    // The board shrinks to leave room for what stands outside it.
    let scale = longer_side / (longer_side + 2.0 * sketch.margin);
    writeln!(
        board.out,
        r#"<g transform="translate({0:.1} {0:.1}) scale({scale:.4})">"#,
        (1.0 - scale) * BOARD / 2.0
    )?;
    let [shading, under, over] = &sketch.layers;
    marks::write(shading, board.cell, board.out)?;
    marks::write(under, board.cell, board.out)?;
    board.draw_lines()?;
    marks::write(over, board.cell, board.out)?;
    board.draw_digits(grid)?;
    writeln!(out, "</g>\n</g>\n</svg>")
}

struct Board<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
    /// The side of a cell.
    cell: f64,
    out: &'a mut dyn Write,
}

impl Board<'_> {
    /// `weight` is a share of a cell's side.
    fn stroke(&mut self, path: &str, colour: &str, weight: f64) -> io::Result<()> {
        let width = weight * self.cell.clamp(25.0, 100.0);
        writeln!(
            self.out,
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}" stroke-linecap="square"/>"#
        )
    }

    fn draw_lines(&mut self) -> io::Result<()> {
        let (shape, cell) = (self.shape, self.cell);
        let longer_side = shape.rows().max(shape.columns()) as f64;
        let [height, width] =
            [shape.rows(), shape.columns()].map(|cells| cells as f64 / longer_side * BOARD);
        let lines = |rows_apart: usize, columns_apart: usize| {
            let at = |last: usize, step: usize| {
                (0..=last).step_by(step).map(move |line| line as f64 * cell)
            };
            let across = at(shape.rows(), rows_apart).map(|y| format!("M0 {y:.2}H{width}"));
            let down = at(shape.columns(), columns_apart).map(|x| format!("M{x:.2} 0V{height}"));
            across.chain(down).collect::<String>()
        };
        self.stroke(&lines(1, 1), "#777", 0.014)?;
        let boxes = match rows::can_draw(shape) && self.puzzle.rules().has_boxes() {
            true => lines(shape.box_rows(), shape.box_columns()),
            false => lines(shape.rows(), shape.columns()),
        };
        self.stroke(&boxes, "black", 0.05)
    }

    fn draw_digits(&mut self, grid: &Grid) -> io::Result<()> {
        let puzzle = self.puzzle;
        let figures = if puzzle.alphabet().is_some() { 1 } else { rows::figures(self.shape) };
        let share =
            (0.74 / ADVANCE / figures as f64).min(0.62).min(if figures > 1 { 0.52 } else { 1.0 });
        for (are_givens, style) in
            [(true, r#"font-weight="bold""#.into()), (false, format!(r#"fill="{FOUND}""#))]
        {
            writeln!(self.out, r#"<g font-size="{:.2}" {style}>"#, share * self.cell)?;
            for (cell, digit) in
                grid.filled().filter(|&(cell, _)| puzzle.givens().get(cell).is_some() == are_givens)
            {
                self.text(cell, (0.5, 0.5), share, puzzle.symbol(Some(digit)))?;
            }
            writeln!(self.out, "</g>")?;
        }

        // Each pencil mark has its own place in the cell, as the digits have in a box.
        let across = (self.shape.digit_count() - 1).isqrt() + 1;
        let down = self.shape.digit_count().div_ceil(across);
        let share = (share * 1.25 / across as f64).min(0.26);
        let spot = |place: usize, places: usize| 0.06 + 0.88 * (place as f64 + 0.5) / places as f64;
        writeln!(self.out, r#"<g font-size="{:.2}" fill="dimgray">"#, share * self.cell)?;
        for &(cell, digits) in
            puzzle.pencil_marks().iter().filter(|&&(cell, _)| grid.get(cell).is_none())
        {
            if digits == DigitSet::EMPTY {
                self.text(cell, (0.5, 0.5), share, '×')?;
            }
            for digit in digits.iter() {
                let place =
                    (spot(digit.index() % across, across), spot(digit.index() / across, down));
                self.text(cell, place, share, puzzle.symbol(Some(digit)))?;
            }
        }
        writeln!(self.out, "</g>")
    }

    /// Centres text on a point in a cell. Not every renderer knows `dominant-baseline`.
    fn text(
        &mut self,
        cell: Cell,
        (x, y): (f64, f64),
        share: f64,
        text: impl Display,
    ) -> io::Result<()> {
        let x = (cell.column() as f64 + x) * self.cell;
        let y = (cell.row() as f64 + y + share * FIGURE_HEIGHT / 2.0) * self.cell;
        writeln!(self.out, r#"<text x="{x:.2}" y="{y:.2}">{text}</text>"#)
    }
}

/// Centred lines of text, each with its font size and further attributes.
#[derive(Default)]
struct Caption(Vec<(String, f64, &'static str)>);

impl Caption {
    const LEADING: f64 = 1.4;

    /// Breaks the text into lines that are no wider than the board.
    fn add(&mut self, text: Option<&str>, size: f64, style: &'static str) {
        let mut rest = text.unwrap_or("");
        while !rest.is_empty() {
            // Scripts from here up are about twice as wide.
            let advance = |symbol: char| if symbol >= '\u{2E80}' { 1.0 } else { ADVANCE };
            let mut width = 0.0;
            let overflow = rest.char_indices().find(|&(_, symbol)| {
                width += advance(symbol) * size;
                width > BOARD
            });
            let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
            self.0.push((partial_escape(&rest[..end]).into(), size, style));
            rest = rest[end..].trim_start();
        }
    }

    fn height(&self) -> f64 {
        self.0.iter().map(|(_, size, _)| size * Caption::LEADING).sum()
    }

    fn write(&self, mut top: f64, out: &mut impl Write) -> io::Result<()> {
        for (text, size, style) in &self.0 {
            let (x, y) = (MARGIN + BOARD / 2.0, top + size);
            writeln!(out, r#"<text x="{x}" y="{y:.1}" font-size="{size}" {style}>{text}</text>"#)?;
            top += size * Caption::LEADING;
        }
        Ok(())
    }
}
