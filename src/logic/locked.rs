//! Pointing and claiming: wherever a unit has its digit, some other cell sees it.

use super::board::{Board, Candidate, is_single};
use super::geometry::UnitKind;
use super::{Step, Technique};

pub(super) fn find(board: &Board, technique: Technique) -> Option<Step> {
    let in_lines = matches!(technique, Technique::Claiming | Technique::DirectClaiming);
    let is_direct = matches!(technique, Technique::DirectPointing | Technique::DirectClaiming);
    let mut cells = Vec::new();
    board
        .in_time(board.needs())
        .filter(|&(unit, ..)| board.kind(unit).is_line() == in_lines)
        .find_map(|(unit, digit, places)| {
            cells.clear();
            cells.extend(board.cells_at(unit, places));
            let removed = board.seen_by_all(&cells, digit);
            let reason = || {
                let (unit, digit) = (board.name_unit(unit), board.symbol(digit));
                format!("the {digit} of {unit} is in {}", board.name_cells(&cells, "or"))
            };
            if !is_direct {
                return board.removing(technique, &cells, removed, reason);
            }
            let (other, cell) = single_left(board, board.kind(unit), &removed)?;
            let reason =
                format!("{}, which leaves it one place in {}", reason(), board.name_unit(other));
            Some(board.placing(technique, &cells, (cell, digit), reason))
        })
}

/// A unit of this kind in which the removals leave their digit one cell, and that cell.
fn single_left(board: &Board, kind: UnitKind, removed: &[Candidate]) -> Option<(usize, usize)> {
    let homes = || removed.iter().flat_map(|it| board.geometry.homes.get(it.0));
    homes().filter(|home| board.kind(home.0) == kind).find_map(|&(unit, _)| {
        let lost = homes().filter(|home| home.0 == unit).fold(0, |lost, home| lost | home.1);
        let left = board.places_of(unit, removed[0].1) & !lost;
        board.cells_at(unit, left).next().filter(|_| is_single(left)).map(|cell| (unit, cell))
    })
}
