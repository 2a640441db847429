//! Entering the boards of a table as records. A map of regions joins the grid next to it.

use super::cells::Draft;
use super::records::Records;
use super::region_map;
use super::rule_list::shape_of_side;
use super::table::board::Board;
use crate::formats::ReadError;
use crate::rules::jigsaw::JIGSAW;

/// Gives the board to `enter` with its line, unless it is a map.
pub(super) fn push(
    board: Result<Board, ReadError>,
    records: &mut Records,
    enter: impl FnOnce(u64, Result<Draft, ReadError>, &mut Records),
) {
    let board = match board {
        Ok(map) if region_map::is_map(&map.tokens) => return push_map(map, records),
        other => other,
    };
    let draft = board.as_ref().map_err(Clone::clone).and_then(|board| board.read(&records.hints));
    let line = board.as_ref().map_or(0, |board| board.line);
    records.boxless = board.ok().filter(|_| draft.is_err());
    enter(line, draft, records);
    if let Some(map) = records.map.take() {
        push_map(map, records);
    }
}

/// Enters boards that need no other treatment.
pub(super) fn push_all(boards: Vec<Result<Board, ReadError>>, records: &mut Records) {
    for board in boards {
        push(board, records, |line, draft, records| records.hold_grid(line, draft));
    }
}

/// Reports a map that is still waiting for its givens.
pub(super) fn refuse_map(records: &mut Records) {
    if let Some(map) = records.map.take() {
        records.push_grid(map.line, Err(map.tokens[0].place.error(region_map::WITHOUT_GIVENS)));
    }
}

/// Gives the regions to the grid above the map, or else keeps them for the one under it.
fn push_map(map: Board, records: &mut Records) {
    let (place, hints) = (map.tokens[0].place, records.hints.clone());
    let (is_after_line, boxless) = (records.is_after_line(), records.boxless.take());
    let has_regions = |draft: &Draft| draft.rules.iter().any(|rule| rule.name() == JIGSAW.name);
    let Some(held) = records.held_grid().filter(|held| !held.as_ref().is_ok_and(has_regions))
    else {
        refuse_map(records);
        records.map = Some(map);
        if is_after_line {
            refuse_map(records);
        }
        return;
    };
    if let Some(board) = boxless {
        *held = shape_of_side(board.side, place, &hints)
            .and_then(|shape| board.read(&hints.or_shape(Some(shape))));
    }
    if let Ok(draft) = held {
        match region_map::jigsaw_of(&map.tokens, draft.givens.shape()) {
            Some(jigsaw) => {
                draft.rules.push(jigsaw);
                draft.warn(&format!(
                    "the grid on line {} is read as this puzzle's regions",
                    map.line
                ));
            }
            None => *held = Err(place.error(region_map::UNEVEN).unsupported()),
        }
    }
    records.join_heading();
}
