//! Unique rectangles: four cells with the same two digits could swap them. That rules the pattern
//! out for a puzzle with one solution, wherever the swap would keep every rule.
//!
//! The *roof* is the corners that have further candidates, and those are the *extras*.

use super::board::Board;
use super::candidates::Candidate;
use super::geometry::{UnitKind, is_pair};
use super::subsets::find_tight;
use super::{Finder, Grounds, Rating, Step, Technique};
use crate::grid::{Cell, Digit, DigitSet};
use crate::words::listed;

pub(super) const FINDER: Finder = Finder { assumes_uniqueness: true, ..Finder::new(find, tell) };

fn find(board: &Board, _: Technique) -> Option<Step> {
    let shape = board.grid.shape();
    let mut steps = Vec::new();
    for corner in board
        .in_time((0..shape.cell_count()).filter(|&cell| is_pair(board.candidates[cell].bits())))
    {
        let (pair, own) = (board.candidates[corner], shape.cell(corner));
        let fitting = |row: usize, column: usize| {
            let cell =
                Some(Cell::new(row, column)).filter(|&cell| cell != own && shape.contains(cell));
            cell.map(|cell| shape.index(cell)).filter(|&cell| board.candidates[cell] & pair == pair)
        };
        let in_row =
            (0..shape.columns()).filter_map(|column| Some((column, fitting(own.row(), column)?)));
        for (column, beside) in in_row {
            let in_column =
                (0..shape.rows()).filter_map(|row| Some((row, fitting(row, own.column())?)));
            for (row, below) in in_column {
                if let Some(ring) =
                    fitting(row, column).map(|opposite| [corner, beside, opposite, below])
                    && !ring.iter().any(|&cell| board.is_related(cell))
                    && can_swap(board, ring)
                {
                    steps.extend(Rectangle { board, ring, pair }.step());
                }
            }
        }
    }
    steps.into_iter().min_by_key(|step| step.rating)
}

/// Whether each unit has as many of one diagonal as of the other.
fn can_swap(board: &Board, ring: [usize; 4]) -> bool {
    let units = |corner: usize| board.geometry.units_of(ring[corner]);
    let count = |unit, diagonal| {
        units(diagonal).chain(units(diagonal + 2)).filter(|&own| own == unit).count()
    };
    (0..4).flat_map(units).all(|unit| (count(unit, 0), count(unit, 1)) == (1, 1))
}

struct Rectangle<'a> {
    board: &'a Board,
    ring: [usize; 4],
    pair: DigitSet,
}

impl Rectangle<'_> {
    fn step(&self) -> Option<Step> {
        let board = self.board;
        let roof: Vec<usize> =
            self.ring.into_iter().filter(|&cell| board.candidates[cell] != self.pair).collect();
        let extras = roof.iter().fold(DigitSet::EMPTY, |all, &cell| all | board.candidates[cell])
            - self.pair;
        let grounds = || self.grounds(&[], &[]);
        if let [cell] = roof[..] {
            return self.removing(self.pair.iter().map(|digit| (cell, digit)), grounds);
        }
        if let Some(digit) = extras.single() {
            return self.removing(board.seen_by_all(&roof, digit), grounds);
        }
        let [one, other] = roof[..] else { return None };
        let steps = board.geometry.shared_units(one, other).flat_map(|unit| {
            self.by_place(unit, [one, other]).or_else(|| self.by_subset(unit, [one, other], extras))
        });
        steps.min_by_key(|step| step.rating)
    }

    /// One of the two digits must be in the roof, so the other cannot.
    fn by_place(&self, unit: usize, roof: [usize; 2]) -> Option<Step> {
        let board = self.board;
        let is_held = |&digit: &Digit| {
            board.kind(unit) != UnitKind::Short && is_pair(board.places_of(unit, digit))
        };
        let held = self.pair.iter().find(is_held)?;
        let other = (self.pair - DigitSet::only(held)).first()?;
        self.removing(roof.map(|cell| (cell, other)), || {
            let mut grounds = self.grounds(&[], &[unit]);
            board.add_strong_link(&mut grounds, roof.map(|cell| (cell, held)), Some(unit));
            grounds
        })
    }

    /// The extras act as one cell of a naked subset.
    fn by_subset(&self, unit: usize, roof: [usize; 2], extras: DigitSet) -> Option<Step> {
        let board = self.board;
        let others = || board.unit(unit).iter().copied().filter(|cell| !roof.contains(cell));
        (2..=5).find_map(|size| {
            let masks = others().map(|cell| (cell, board.candidates[cell].bits()));
            let masks = std::iter::once((roof[0], extras.bits())).chain(masks);
            find_tight(masks, size, |cells, digits| {
                let digits = DigitSet::from_bits(digits);
                let rest = others().filter(|cell| cells[0] == roof[0] && !cells.contains(cell));
                let removed = rest.flat_map(|cell| digits.iter().map(move |digit| (cell, digit)));
                let step = self.removing(removed, || self.grounds(&cells[1..], &[unit]))?;
                Some(Step { rating: Rating(step.rating.0 + size as u8 - 2), ..step })
            })
        })
    }

    /// The candidates of the corners, and of the other cells of a subset.
    fn grounds(&self, subset: &[usize], units: &[usize]) -> Grounds {
        self.board.grounds(self.board.candidates_in(self.ring.iter().chain(subset).copied()), units)
    }

    fn removing(
        &self,
        removed: impl IntoIterator<Item = Candidate>,
        grounds: impl FnOnce() -> Grounds,
    ) -> Option<Step> {
        self.board.removing(Technique::UniqueRectangle, &self.ring, removed, grounds)
    }
}

fn tell(step: &Step) -> String {
    let (ring, grounds) = (&step.cells, &step.grounds);
    let pair = grounds.digits_in(ring[0]);
    let roof: Vec<Cell> =
        ring.iter().copied().filter(|&cell| grounds.digits_in(cell) != pair).collect();
    let digits_in = |cells: &[Cell]| {
        cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | grounds.digits_in(cell))
    };
    let extras = digits_in(&roof) - pair;
    let escape = format!(", which puts {} in {}", step.symbols(extras, "or"), listed(&roof, "or"));
    let more = match (grounds.rules.first(), grounds.links.first()) {
        (None, _) if roof.len() == 1 => String::new(),
        (None, _) => escape,
        (Some(unit), Some(held)) => {
            format!(
                ", and the {} of {unit} is in {}",
                step.symbol(held.from.digit),
                listed(&roof, "or")
            )
        }
        (Some(unit), None) => {
            let mut subset: Vec<Cell> =
                grounds.candidates.iter().map(|candidate| candidate.cell).collect();
            subset.retain(|cell| !ring.contains(cell));
            subset.dedup();
            let digits = step.symbols(extras | digits_in(&subset), "and");
            format!(
                "{escape}, and with {} that takes the {digits} of {unit}",
                listed(&subset, "and")
            )
        }
    };
    format!(
        "{} cannot hold just {}, as swapping those would give a second solution{more}",
        listed(ring, "and"),
        step.symbols(pair, "and")
    )
}
