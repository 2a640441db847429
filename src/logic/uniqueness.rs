//! Unique rectangles and BUG: patterns whose solutions come in twos. They are sound only for a
//! puzzle with one solution, and only where the swap would keep every rule.

use super::board::{Board, is_pair};
use super::geometry::UnitKind;
use super::subsets::find_tight;
use super::{Rating, Step, Technique};
use crate::grid::{Digit, DigitSet};

pub(super) fn rectangle(board: &Board) -> Option<Step> {
    let side = board.side();
    let mut steps = Vec::new();
    for corner in
        board.in_time((0..side * side).filter(|&cell| is_pair(board.candidates[cell].bits())))
    {
        let (pair, row, column) = (board.candidates[corner], corner / side, corner % side);
        let fits = |cell: usize| cell != corner && board.candidates[cell] & pair == pair;
        for beside in (0..side).map(|it| row * side + it).filter(|&it| fits(it)) {
            for below in (0..side).map(|it| it * side + column).filter(|&it| fits(it)) {
                let ring = [corner, beside, below - column + beside % side, below];
                if fits(ring[2])
                    && !ring.iter().any(|&it| board.is_related(it))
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
    let homes = |corner: usize| board.geometry.homes.get(ring[corner]).iter().map(|home| home.0);
    let count = |unit, diagonal| {
        homes(diagonal).chain(homes(diagonal + 2)).filter(|&it| it == unit).count()
    };
    (0..4).flat_map(homes).all(|unit| (count(unit, 0), count(unit, 1)) == (1, 1))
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
            self.ring.into_iter().filter(|&it| board.candidates[it] != self.pair).collect();
        let extras =
            roof.iter().fold(DigitSet::EMPTY, |all, &it| all | board.candidates[it]) - self.pair;
        if let [cell] = roof[..] {
            return self.removing(self.pair.iter().map(|it| (cell, it)), String::new);
        }
        let escape = || {
            format!(
                ", which puts {} in {}",
                board.name_digits(extras, "or"),
                board.name_cells(&roof, "or")
            )
        };
        if let Some(digit) = extras.single() {
            return self.removing(board.seen_by_all(&roof, digit), escape);
        }
        let [one, other] = roof[..] else { return None };
        let homes = board.geometry.homes.get(one).iter().map(|home| home.0);
        let shared = homes.filter(|&unit| board.unit(unit).contains(&other));
        let steps = shared.flat_map(|unit| {
            self.by_place(unit, &roof).or_else(|| self.by_subset(unit, &roof, extras, escape))
        });
        steps.min_by_key(|step| step.rating)
    }

    /// One of the two digits must be in the roof, so the other cannot.
    fn by_place(&self, unit: usize, roof: &[usize]) -> Option<Step> {
        let board = self.board;
        let is_held = |&digit: &Digit| {
            board.kind(unit) != UnitKind::Short && is_pair(board.places_of(unit, digit))
        };
        let held = self.pair.iter().find(is_held)?;
        let other = (self.pair - DigitSet::only(held)).first()?;
        self.removing(roof.iter().map(|&cell| (cell, other)), || {
            let (held, roof) = (board.symbol(held), board.name_cells(roof, "or"));
            format!(", and the {held} of {} is in {roof}", board.name_unit(unit))
        })
    }

    /// The roof's other candidates act as one cell of a naked subset.
    fn by_subset(
        &self,
        unit: usize,
        roof: &[usize],
        extras: DigitSet,
        escape: impl Fn() -> String,
    ) -> Option<Step> {
        let board = self.board;
        let others = || board.unit(unit).iter().copied().filter(|it| !roof.contains(it));
        (2..=5).find_map(|size| {
            let masks = others().map(|cell| (cell, board.candidates[cell].bits()));
            let masks = std::iter::once((roof[0], extras.bits())).chain(masks);
            find_tight(masks, size, |cells, digits| {
                let digits = DigitSet::from_bits(digits);
                let rest = others().filter(|it| cells[0] == roof[0] && !cells.contains(it));
                let step = self.removing(
                    rest.flat_map(|cell| digits.iter().map(move |it| (cell, it))),
                    || {
                        let (cells, digits) = (
                            board.name_cells(&cells[1..], "and"),
                            board.name_digits(digits, "and"),
                        );
                        format!(
                            "{}, and with {cells} that takes the {digits} of {}",
                            escape(),
                            board.name_unit(unit)
                        )
                    },
                )?;
                Some(Step { rating: Rating(step.rating.0 + size as u8 - 2), ..step })
            })
        })
    }

    fn removing(
        &self,
        removed: impl IntoIterator<Item = (usize, Digit)>,
        more: impl FnOnce() -> String,
    ) -> Option<Step> {
        self.board.removing(Technique::UniqueRectangle, &self.ring, removed, || {
            let (cells, pair) = (
                self.board.name_cells(&self.ring, "and"),
                self.board.name_digits(self.pair, "and"),
            );
            format!(
                "{cells} cannot hold just {pair}, as swapping those would give a second solution{}",
                more()
            )
        })
    }
}

/// The bivalue universal grave: without a few candidates, every cell would have two, and every
/// digit two places in each unit.
pub(super) fn bug(board: &Board) -> Option<Step> {
    let homes = |cell: usize| board.geometry.homes.get(cell).iter();
    let (mut cells, mut extras) = (Vec::new(), Vec::new());
    for (cell, digits) in board.candidates.iter().enumerate().filter(|it| !it.1.is_empty()) {
        let is_extra = |&digit: &Digit| {
            homes(cell).all(|home| board.places_of(home.0, digit).count_ones() > 2)
        };
        let extra: DigitSet = digits.iter().filter(|it| digits.len() > 2 && is_extra(it)).collect();
        let is_in_short_unit = homes(cell).any(|home| board.kind(home.0) == UnitKind::Short);
        if (*digits - extra).len() != 2 || is_in_short_unit || board.is_related(cell) {
            return None;
        }
        cells.extend((!extra.is_empty()).then_some(cell));
        extras.extend(extra.iter().map(|digit| (cell, digit)));
    }
    let is_twice = |(unit, digit, places)| {
        board.cells_at(unit, places).filter(|&it| !extras.contains(&(it, digit))).count() == 2
    };
    if !board.needs().all(is_twice) {
        return None;
    }
    let digits: DigitSet = extras.iter().map(|it| it.1).collect();
    let reason = || {
        format!(
            "without {} in {}, every cell and digit would have two choices, and solutions would come in twos",
            board.name_digits(digits, "or"),
            board.name_cells(&cells, "or")
        )
    };
    if let [cell] = cells[..] {
        let removed = (board.candidates[cell] - digits).iter().map(|digit| (cell, digit));
        return board.removing(Technique::Bug, &cells, removed, reason);
    }
    let digit = digits.single()?;
    let step = board.removing(Technique::Bug, &cells, board.seen_by_all(&cells, digit), reason)?;
    Some(Step { rating: Rating(step.rating.0 + 1), ..step })
}
