//! X-wing, swordfish and jellyfish: some lines use up a digit in as many crossing lines.

use super::board::Board;
use super::geometry::{UnitKind, bits};
use super::subsets::find_tight;
use super::{Finder, Step, Technique};
use crate::grid::Digit;
use crate::words::listed;

pub(super) const fn finder<const SIZE: usize>() -> Finder {
    Finder::new(|board, technique| find(board, technique, SIZE), tell)
}

fn find(board: &Board, technique: Technique, size: usize) -> Option<Step> {
    let directions = [(UnitKind::Row, UnitKind::Column), (UnitKind::Column, UnitKind::Row)];
    let cases =
        board.grid.shape().digits().flat_map(|digit| directions.map(|kinds| (digit, kinds)));
    board.in_time(cases).find_map(|(digit, (base, crossing))| {
        let lines = board.geometry.full_units.iter().filter(|&&unit| board.kind(unit) == base);
        let masks = lines.map(|&unit| (unit, board.places_of(unit, digit)));
        find_tight(masks, size, |lines, places| {
            fish(board, technique, digit, lines, places, crossing)
        })
    })
}

fn fish(
    board: &Board,
    technique: Technique,
    digit: Digit,
    lines: &[usize],
    places: u128,
    crossing: UnitKind,
) -> Option<Step> {
    let crossing_at = |position: usize| {
        board
            .geometry
            .units_of(board.unit(lines[0])[position])
            .find(|&unit| board.kind(unit) == crossing)
    };
    let covers: Vec<usize> = bits(places).map(crossing_at).collect::<Option<_>>()?;
    let of_line = |&unit: &usize| board.cells_at(unit, board.places_of(unit, digit));
    let cells: Vec<usize> = lines.iter().flat_map(of_line).collect();
    // Two rules can name one line, which then holds the digit only once.
    if cells.iter().enumerate().any(|(place, cell)| cells[..place].contains(cell)) {
        return None;
    }
    // Where grids overlap, one position in two lines need not be in one crossing line.
    if !cells.iter().all(|&cell| board.geometry.units_of(cell).any(|unit| covers.contains(&unit))) {
        return None;
    }
    let removed = covers.iter().flat_map(of_line).filter(|cell| !cells.contains(cell));
    board.removing(technique, &cells, removed.map(|cell| (cell, digit)), || {
        board.grounds(cells.iter().map(|&cell| (cell, digit)), &[lines, &covers].concat())
    })
}

fn tell(step: &Step) -> String {
    let (lines, covers) = step.grounds.rules.split_at(step.grounds.rules.len() / 2);
    let (lines, covers) = (listed(lines, "and"), listed(covers, "and"));
    let digit = step.symbol(step.grounds.candidates[0].digit);
    format!("{lines} have their {digit} only in {covers}, and use them up")
}
