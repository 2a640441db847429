//! Puzzles that come one at a time, each as a text or as numbers.

use std::{fmt, mem};

use super::cells::Hints;
use super::rule_sets::RuleSets;
use super::{ReadOptions, Reader, Record, one_line};
use crate::formats::ReadError;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;

/// Reads puzzles that come one at a time. Like those of one [`Reader`], they share their rules, and so
/// all that a solver has prepared for those.
///
/// ```
/// use sudoku_lab::formats::Parser;
///
/// let mut parser = Parser::default();
/// let typed = parser.text("1.....2..3.....4")?.puzzle;
/// let listed = parser.numbers(&[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// assert_eq!(typed.givens(), listed.givens());
/// # Ok::<(), sudoku_lab::formats::ReadError>(())
/// ```
#[derive(Default)]
pub struct Parser {
    rule_sets: RuleSets,
}

impl Parser {
    /// Reads text that holds exactly one puzzle, in any format.
    #[inline]
    pub fn text(&mut self, text: &str) -> Result<Record, ReadError> {
        // Setting up a reader takes longer than solving a 9×9.
        match text.trim_ascii_end().as_bytes().try_into() {
            Ok(cells) if one_line::is_bare_classic(cells) => {
                let puzzle = self.classic(Grid::from_classic_line(cells));
                Ok(Record { puzzle, line: 1, warning: None })
            }
            _ => self.any_text(text),
        }
    }

    /// The plain puzzle on a usual board that has these numbers in reading order, with 0 for a blank.
    #[inline]
    pub fn numbers(&mut self, numbers: &[u8]) -> Result<Puzzle, ReadError> {
        let shape = match numbers.len() {
            81 => Shape::CLASSIC,
            cells => {
                let hints = Hints::default();
                hints.shape_with_side(hints.side_for(cells)?)?
            }
        };
        let givens = Grid::from_values(shape, numbers.into());
        Ok(self.classic(givens.ok_or_else(|| too_large(numbers, shape))?))
    }

    fn any_text(&mut self, text: &str) -> Result<Record, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
        mem::swap(reader.detector.rule_sets(), &mut self.rule_sets);
        let record = reader.only();
        mem::swap(reader.detector.rule_sets(), &mut self.rule_sets);
        record
    }

    #[inline]
    fn classic(&mut self, givens: Grid) -> Puzzle {
        Puzzle::under(self.rule_sets.plain(givens.shape()), givens)
    }
}

#[cold]
fn too_large(numbers: &[u8], shape: Shape) -> ReadError {
    let mut cells = shape.cells().zip(numbers);
    let (cell, number) = cells
        .find(|&(_, &number)| usize::from(number) > shape.digit_count())
        .expect("the numbers are as many as the cells");
    ReadError::whole(format!("{cell}: a {} board has no digit {number}", shape.size()))
}

impl fmt::Debug for Parser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").finish_non_exhaustive()
    }
}
