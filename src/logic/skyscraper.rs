//! The shortest chain on one digit, in two parallel lines.

use super::board::{Board, is_pair, is_single};
use super::{Step, Technique};

pub(super) fn find(board: &Board) -> Option<Step> {
    let lines: Vec<_> =
        board.needs().filter(|it| is_pair(it.2) && board.kind(it.0).is_line()).collect();
    let mut both = board
        .in_time(lines.iter().enumerate())
        .flat_map(|(at, one)| lines[..at].iter().map(move |earlier| (earlier, one)));
    both.find_map(|(&(one, digit, own), &(other, its_digit, its))| {
        let base = own & its;
        if digit != its_digit || board.kind(one) != board.kind(other) || !is_single(base) {
            return None;
        }
        let spots = [(one, own ^ base), (other, its ^ base), (one, base), (other, base)];
        let cells: Vec<usize> = spots.iter().flat_map(|&(unit, at)| board.cells_at(unit, at)).collect();
        let removed = board.seen_by_all(&cells[..2], digit);
        let removed = removed.into_iter().filter(|_| board.geometry.sees(cells[2], cells[3]));
        board.removing(Technique::Skyscraper, &cells, removed, || {
            format!(
                "{} and {} have two places each for {}, and {} cannot both hold it, which puts it in {}",
                board.name_unit(one),
                board.name_unit(other),
                board.symbol(digit),
                board.name_cells(&cells[2..], "and"),
                board.name_cells(&cells[..2], "or")
            )
        })
    })
}
