//! The bivalue universal grave: without a few candidates, every cell would have two, and every
//! digit two places in each unit. Solutions would then come in twos.

use super::board::Board;
use super::geometry::UnitKind;
use super::{Finder, Rating, Step, Technique};
use crate::grid::{Digit, DigitSet};
use crate::words::listed;

pub(super) const FINDER: Finder = Finder { assumes_uniqueness: true, ..Finder::new(find, tell) };

fn find(board: &Board, technique: Technique) -> Option<Step> {
    let (mut cells, mut extras) = (Vec::new(), Vec::new());
    for (cell, digits) in
        board.candidates.iter().enumerate().filter(|(_, digits)| !digits.is_empty())
    {
        let units = || board.geometry.units_of(cell);
        let is_extra = |&digit: &Digit| {
            digits.len() > 2 && units().all(|unit| board.places_of(unit, digit).count_ones() > 2)
        };
        let extra: DigitSet = digits.iter().filter(is_extra).collect();
        let is_in_short_unit = units().any(|unit| board.kind(unit) == UnitKind::Short);
        if (*digits - extra).len() != 2 || is_in_short_unit || board.is_related(cell) {
            return None;
        }
        cells.extend((!extra.is_empty()).then_some(cell));
        extras.extend(extra.iter().map(|digit| (cell, digit)));
    }
    let is_twice = |(unit, digit, places)| {
        board.cells_at(unit, places).filter(|&cell| !extras.contains(&(cell, digit))).count() == 2
    };
    if !board.lacks().all(is_twice) {
        return None;
    }
    let digits: DigitSet = extras.iter().map(|&(_, digit)| digit).collect();
    let grounds = || board.grounds(extras.iter().copied(), &[]);
    if let [cell] = cells[..] {
        let removed = (board.candidates[cell] - digits).iter().map(|digit| (cell, digit));
        return board.removing(technique, &cells, removed, grounds);
    }
    let step =
        board.removing(technique, &cells, board.seen_by_all(&cells, digits.single()?), grounds)?;
    Some(Step { rating: Rating(step.rating.0 + 1), ..step })
}

fn tell(step: &Step) -> String {
    format!(
        "without {} in {}, every cell and digit would have two choices, and solutions would come in twos",
        step.symbols(step.grounds.digits(), "or"),
        listed(&step.cells, "or")
    )
}
