//! XY-, XYZ- and W-wings: one of a few cells holds a digit, and so none that sees them all.

use super::board::{Board, is_pair};
use super::{Step, Technique};
use crate::grid::DigitSet;

fn pairs(board: &Board, cells: impl Iterator<Item = usize>) -> Vec<usize> {
    cells.filter(|&cell| is_pair(board.candidates[cell].bits())).collect()
}

pub(super) fn pivoted(board: &Board, technique: Technique) -> Option<Step> {
    let size = if technique == Technique::XyWing { 2 } else { 3 };
    let digits = |cell: usize| board.candidates[cell];
    let pivots = (0..board.candidates.len()).filter(|&pivot| digits(pivot).len() == size);
    board.in_time(pivots).find_map(|pivot| {
        let wings = pairs(board, board.geometry.peers.get(pivot).iter().copied());
        let mut both = wings.iter().flat_map(|&one| wings.iter().map(move |&other| (one, other)));
        both.find_map(|(one, other)| {
            let shared = (digits(one) & digits(other)).single()?;
            let only = DigitSet::only(shared);
            if digits(one) | digits(other) != digits(pivot) | only
                || (digits(pivot) - only).len() != 2
            {
                return None;
            }
            let cells = [one, other, pivot];
            board.removing(technique, &cells, board.seen_by_all(&cells[..size], shared), || {
                let case = |wing: usize| {
                    let own = board.name_digits(digits(wing) - only, "");
                    format!("{own} makes {} {}", board.cell(wing), board.symbol(shared))
                };
                let choices = board.name_digits(digits(pivot), "or");
                format!(
                    "{} is {choices}, where {} and {}",
                    board.cell(pivot),
                    case(one),
                    case(other)
                )
            })
        })
    })
}

pub(super) fn w_wing(board: &Board) -> Option<Step> {
    let pairs = pairs(board, 0..board.candidates.len());
    board.in_time(board.needs().filter(|&(_, _, places)| is_pair(places))).find_map(
        |(unit, link, places)| {
            let ends: Vec<usize> = board.cells_at(unit, places).collect();
            let beside = |end: usize| {
                let fits =
                    move |&cell: &usize| board.has((cell, link)) && board.geometry.sees(cell, end);
                pairs.iter().copied().filter(fits).filter(|cell| !ends.contains(cell))
            };
            let mut both =
                beside(ends[0]).flat_map(|one| beside(ends[1]).map(move |other| [one, other]));
            both.find_map(|[one, other]| {
                let digits = board.candidates[one];
                let digit = (digits - DigitSet::only(link)).first();
                let digit = digit.filter(|_| one != other && digits == board.candidates[other])?;
                let cells = [one, other, ends[0], ends[1]];
                board.removing(
                    Technique::WWing,
                    &cells,
                    board.seen_by_all(&cells[..2], digit),
                    || {
                        format!(
                            "{} are each {}, and the {} of {} is in {}, which makes one of them {}",
                            board.name_cells(&cells[..2], "and"),
                            board.name_digits(digits, "or"),
                            board.symbol(link),
                            board.name_unit(unit),
                            board.name_cells(&ends, "or"),
                            board.symbol(digit)
                        )
                    },
                )
            })
        },
    )
}
