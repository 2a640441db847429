//! Boards and what stands on them. No size is built in.

mod alphabet;
mod cell;
mod digit;
mod extra;
mod overlap;
mod shape;
mod shape_text;
mod symmetry;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

pub use alphabet::{Alphabet, AlphabetError};
pub use cell::{Cell, NameError};
pub use digit::{Digit, DigitSet};
pub(crate) use extra::Layer;
pub(crate) use shape::parse_index;
pub use shape::{Shape, ShapeError};
pub use symmetry::Symmetry;

/// A board's cells, each blank or holding a digit.
///
/// It prints its digits' values on one line, with `.` for a blank. Spaces part them if some value of
/// the board is above 9.
///
/// A solution also has digits for the puzzle's [extra cells](Self::extras). Grids that differ only in
/// those are equal.
#[derive(Clone, Debug)]
pub struct Grid {
    shape: Shape,
    values: Vec<u8>,
    /// Out of line, since few grids have any.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
struct Extras(BTreeMap<Cell, Digit>);

impl Grid {
    /// The grid with every cell blank.
    pub fn blank(shape: Shape) -> Grid {
        Grid { shape, values: vec![0; shape.cell_count()], extras: None }
    }

    /// The grid with the digits of these [numbers](Digit::get) in reading order, 0 for a blank; `None` if they do not fit.
    #[inline(always)]
    pub fn from_values(shape: Shape, values: Vec<u8>) -> Option<Grid> {
        let largest = values.iter().copied().fold(0, u8::max);
        (values.len() == shape.cell_count() && usize::from(largest) <= shape.digit_count())
            .then_some(Grid { shape, values, extras: None })
    }

    /// The 9×9 with these characters, of which any but `1` to `9` is a blank.
    #[inline(always)]
    pub(crate) fn from_classic_line(cells: &[u8; 81]) -> Grid {
        // Unlike `collect`, this is always inlined, so the grid is built in registers.
        let mut values: Box<[u8]> = Box::new(*cells);
        for value in &mut values {
            *value = if value.is_ascii_digit() { *value - b'0' } else { 0 };
        }
        Grid { shape: Shape::CLASSIC, values: values.into_vec(), extras: None }
    }

    /// The grid with these digits in reading order.
    pub(crate) fn from_digits(shape: Shape, digits: impl Iterator<Item = Option<Digit>>) -> Grid {
        let mut grid = Grid::blank(shape);
        digits.enumerate().for_each(|(index, digit)| grid.set_at(index, digit));
        grid
    }

    /// The board's shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The [numbers](Digit::get) of its digits in reading order, 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The digit in a cell.
    ///
    /// # Panics
    /// If the cell is off the board, and is no extra cell.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        if cell.is_extra() {
            return self.extras.as_ref()?.0.get(&cell).copied();
        }
        self.at(self.shape.index(cell))
    }

    /// Fills or clears a cell.
    ///
    /// # Panics
    /// If the cell or the digit does not belong to this board.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        if !cell.is_extra() {
            return self.set_at(self.shape.index(cell), digit);
        }
        let extras = &mut self.extras.get_or_insert_default().0;
        match digit {
            Some(digit) => {
                assert!(
                    digit.index() < self.shape.digit_count(),
                    "{digit} is too large for the board"
                );
                extras.insert(cell, digit)
            }
            None => extras.remove(&cell),
        };
    }

    /// The [extra cells](crate::rules::RuleSet::extra_cells) that hold a digit, in order.
    pub fn extras(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.extras.iter().flat_map(|extras| &extras.0).map(|(&cell, &digit)| (cell, digit))
    }

    #[inline]
    pub(crate) fn has_extras(&self) -> bool {
        self.extras.is_some()
    }

    #[inline]
    pub(crate) fn without_extras(mut self) -> Grid {
        self.extras = None;
        self
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let cells = self.shape.cells().zip(&self.values);
        cells.filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<Digit> {
        Digit::new(self.values[index])
    }

    #[inline]
    pub(crate) fn set_at(&mut self, index: usize, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::get);
        assert!(
            usize::from(value) <= self.shape.digit_count(),
            "{value} is too large for the board"
        );
        self.values[index] = value;
    }
}

impl PartialEq for Grid {
    #[inline]
    fn eq(&self, other: &Grid) -> bool {
        self.shape == other.shape && self.values == other.values
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lowest = *self.shape.values().start() as u8;
        let value = |number: u8| number + lowest - 1;
        if self.shape.has_single_figures() {
            let symbol = |&number: &u8| if number == 0 { b'.' } else { b'0' + value(number) };
            let line: Vec<u8> = self.values.iter().map(symbol).collect();
            return f.write_str(str::from_utf8(&line).map_err(|_| fmt::Error)?);
        }
        for (index, &number) in self.values.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            match number {
                0 => f.write_str(".")?,
                _ => f.write_str(itoa::Buffer::new().format(value(number)))?,
            }
        }
        Ok(())
    }
}
