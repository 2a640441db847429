//! A digit with one place, and a cell with one candidate.

use super::board::Board;
use super::geometry::is_single;
use super::{Finder, Rating, Step, Technique};

pub(super) const HIDDEN: Finder = Finder::new(find_hidden, tell_hidden);
pub(super) const NAKED: Finder = Finder::new(find_naked, tell_naked);

const IN_A_LINE: Rating = Rating(15);

fn find_hidden(board: &Board, technique: Technique) -> Option<Step> {
    // A unit's last blank is as plain to see as a single in a box.
    let is_plain =
        |unit: usize| !board.kind(unit).is_line() || board.missing[unit].single().is_some();
    let mut singles = board.lacks().filter(|&(.., places)| is_single(places));
    let first = singles.next()?;
    let plain = std::iter::once(first).chain(singles).find(|&(unit, ..)| is_plain(unit));
    let (unit, digit, places) = plain.unwrap_or(first);
    let cell = board.cells_at(unit, places).next()?;
    let step =
        board.placing(technique, &[cell], (cell, digit), board.grounds([(cell, digit)], &[unit]));
    Some(if plain.is_some() { step } else { Step { rating: IN_A_LINE, ..step } })
}

fn tell_hidden(step: &Step) -> String {
    format!(
        "{} has only one place for {}",
        step.grounds.rules[0],
        step.symbol(step.placements[0].digit)
    )
}

fn find_naked(board: &Board, technique: Technique) -> Option<Step> {
    let mut cells = board.candidates.iter().enumerate();
    let single @ (cell, _) = cells.find_map(|(cell, digits)| Some((cell, digits.single()?)))?;
    Some(board.placing(technique, &[cell], single, board.grounds([single], &[])))
}

fn tell_naked(step: &Step) -> String {
    format!("every other digit is ruled out of {}", step.cells[0])
}
