//! The shortest chain on one digit, in two parallel lines.

use super::board::{Board, Lack};
use super::geometry::{is_pair, is_single};
use super::{Finder, Step, Technique};
use crate::words::listed;

pub(super) const FINDER: Finder = Finder { wins_ties: true, ..Finder::new(find, tell) };

fn find(board: &Board, technique: Technique) -> Option<Step> {
    let is_tower = |&(unit, _, places): &Lack| is_pair(places) && board.kind(unit).is_line();
    let towers: Vec<Lack> = board.lacks().filter(is_tower).collect();
    let mut pairs = board
        .in_time(towers.iter().enumerate())
        .flat_map(|(place, later)| towers[..place].iter().map(move |earlier| (earlier, later)));
    pairs.find_map(|(&(one, digit, places), &(other, other_digit, other_places))| {
        let base = places & other_places;
        if digit != other_digit || board.kind(one) != board.kind(other) || !is_single(base) {
            return None;
        }
        // The two tops, and then the two feet.
        let spots =
            [(one, places ^ base), (other, other_places ^ base), (one, base), (other, base)];
        let cells: Vec<usize> =
            spots.iter().flat_map(|&(unit, spot)| board.cells_at(unit, spot)).collect();
        let removed = board.seen_by_all(&cells[..2], digit);
        let removed = removed.into_iter().filter(|_| board.geometry.sees(cells[2], cells[3]));
        board.removing(technique, &cells, removed, || {
            let chain = [0, 2, 3, 1].map(|place| (cells[place], digit));
            let mut grounds = board.grounds(chain, &[one, other]);
            board.add_strong_link(&mut grounds, [chain[0], chain[1]], Some(one));
            board.add_weak_link(&mut grounds, [chain[1], chain[2]]);
            board.add_strong_link(&mut grounds, [chain[2], chain[3]], Some(other));
            grounds
        })
    })
}

fn tell(step: &Step) -> String {
    let (tops, feet) = step.cells.split_at(2);
    format!(
        "{} have two places each for {}, and {} cannot both hold it, which puts it in {}",
        listed(&step.grounds.rules[..2], "and"),
        step.symbol(step.grounds.candidates[0].digit),
        listed(feet, "and"),
        listed(tops, "or")
    )
}
