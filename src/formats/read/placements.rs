//! A puzzle that lists its givens, each as a row, a column and a digit.

use std::mem;

use super::cells::{Draft, Hints};
use super::text::Place;
use super::token::MOST_TOKENS;
use crate::formats::ReadError;
use crate::grid::{Cell, Digit, Grid, Shape};

#[derive(Clone, Copy)]
struct Placement {
    place: Place,
    row: usize,
    column: usize,
    /// 0 for a blank.
    digit: usize,
}

#[derive(Default)]
pub(super) struct Placements {
    list: Vec<Placement>,
    /// How many of them stand before the last empty line.
    earlier: usize,
    /// Whether givens after an empty line went back to the top, as another puzzle's would.
    is_doubted: bool,
    /// The side of the board, or of a square box, if the file states one.
    pub size: Option<usize>,
}

impl Placements {
    /// There is room for two of the largest boards, and more is a fault.
    pub fn push(&mut self, place: Place, [row, column, digit]: [usize; 3]) {
        if self.list.len() < 2 * MOST_TOKENS {
            self.list.push(Placement { place, row, column, digit });
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn start(&self) -> Option<Place> {
        self.list.first().map(|given| given.place)
    }

    /// Takes an empty line. If the givens since the one before name a cell again, they are another
    /// puzzle, and the whole one before them is returned.
    pub fn end_paragraph(&mut self) -> Option<Placements> {
        let (earlier, latest) = self.list.split_at(self.earlier);
        let is_repeat = |given: &Placement| {
            earlier.iter().any(|other| (other.row, other.column) == (given.row, given.column))
        };
        let goes_back = earlier
            .last()
            .zip(latest.first())
            .is_some_and(|(last, next)| next.row.saturating_add(3) <= last.row);
        let whole = (earlier.len() >= Shape::MIN_SIDE && latest.iter().any(is_repeat)).then(|| {
            let list = self.list.drain(..self.earlier).collect();
            Placements {
                list,
                earlier: 0,
                is_doubted: mem::take(&mut self.is_doubted),
                size: self.size,
            }
        });
        self.is_doubted |= goes_back && whole.is_none();
        self.earlier = self.list.len();
        whole
    }

    /// The puzzle, which starts at this place.
    pub fn read(&self, start: Place, hints: &Hints) -> Result<Draft, ReadError> {
        if self.list.len() >= MOST_TOKENS {
            return Err(
                start.error(format!("found more cells than the limit of {0}x{0}", Shape::MAX_SIDE))
            );
        }
        let indices = || self.list.iter().flat_map(|given| [given.row, given.column]);
        let first = usize::from(indices().all(|index| index > 0));
        let reach = indices().max().map_or(0, |index| index.saturating_add(1) - first);
        let highest = self.list.iter().map(|given| given.digit).max().unwrap_or(0).max(reach);
        let stated = self.size.map(|size| {
            if size < highest.max(Shape::MIN_SIDE) { size.saturating_mul(size) } else { size }
        });
        let inferred = || match Shape::with_side(highest) {
            Ok(_) => highest,
            Err(_) => [4, 6, 9, 16, 25].into_iter().find(|&side| side > highest).unwrap_or(highest),
        };
        let side = hints.side().or(stated).unwrap_or_else(inferred);
        let shape = hints.shape_with_side(side).map_err(|error| start.locate(error))?;

        let mut draft = Draft::new(Grid::blank(shape), hints);
        for &Placement { place, row, column, digit } in &self.list {
            if row.max(column) - first >= side {
                return Err(place
                    .error(format!("a {side}x{side} board has no row {row} and column {column}")));
            }
            if digit > side {
                return Err(place.error(format!("a {side}x{side} board has no digit {digit}")));
            }
            if digit == 0 && self.list.len() < shape.cell_count() && first == 0 {
                return Err(place.error(
                    "cannot tell whether this 0 is a blank or a digit; count digits from 1",
                ));
            }
            let (cell, digit) = (Cell::new(row - first, column - first), Digit::new(digit as u8));
            if let Some(earlier) = draft.givens.get(cell).filter(|&earlier| Some(earlier) != digit)
            {
                return Err(place.error(format!("{cell} has been given {earlier} already")));
            }
            draft.givens.set(cell, digit);
        }
        if self.is_doubted {
            draft.warn("the givens on both sides of an empty line are read as one puzzle");
        }
        if reach < side && (first == 1 || hints.side().or(stated).is_none()) {
            draft.warn(&format!(
                "no given is in the last row or column; this is read as a {side}x{side} board that counts them from {first}"
            ));
        }
        Ok(draft)
    }
}
