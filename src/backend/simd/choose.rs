//! What to guess: a digit that would settle much if it were right, in a cell that has few others.
//!
//! A candidate is *lone* if no other cell of its two triads has it. Either side of a guess at it
//! then decides something for a whole band and a whole stack.

use super::board::{Board, Cells};
use super::propagate::{Triads, across, down, joined, without_others};
use super::vector::{Vector, nine, three};

/// A score stands above the four bits that name the cell's place.
const PLACE_BITS: i32 = 4;
/// A merit counts as much as eight open cells in the same line.
const MERIT_BITS: i32 = PLACE_BITS + 3;
/// It keeps the score of every open cell above zero.
const BASE: u16 = 32;

/// One candidate of one cell.
pub(super) struct Guess<V> {
    pub place: usize,
    /// All ones in the lane of the cell's box.
    pub lane: V,
    /// The digit's bit in that lane, and nothing in the others.
    pub digit: V,
}

/// The next guess, or `None` if all cells are solved.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &Cells<V>, blame: Option<&Board>) -> Option<Guess<V>> {
    let rest: Cells<V> = nine!(|place| cells[place].rest());
    if joined(across(&rest, V::or), V::or).is_zero() {
        return None;
    }

    // Each arm is compiled by itself, so the usual one never asks about blame.
    Some(match blame {
        None => best_guess(cells, &rest, &[V::splat(0); 9]),
        Some(blame) => best_guess(cells, &rest, &blame.cells()),
    })
}

#[inline(always)]
fn best_guess<V: Vector>(cells: &Cells<V>, rest: &Cells<V>, blame: &Cells<V>) -> Guess<V> {
    let (row_scores, column_scores) = open_peers(rest);
    let (rows, columns) = (across(cells, V::or), down(cells, V::or));
    let (row_holds, column_holds) = (without_others(rows, rows), without_others(columns, columns));
    let row_repeats = three!(|row| repeated(three!(|column| cells[3 * row + column])));
    let column_repeats = three!(|column| repeated(three!(|row| cells[3 * row + column])));

    let mut best = V::splat(0);
    let lone: Cells<V> = nine!(|place| {
        let (cell, row, column) = (cells[place], place / 3, place % 3);
        let lone = cell.without(row_repeats[row].or(column_repeats[column]));
        // Each of these is -1 where it is true.
        let has_none_lone = lone.empties();
        let has_two = rest[place].rest().empties();
        let has_up_to_three = rest[place].rest().rest().empties();
        // A digit that one of the cell's triads must hold anyway tells that line nothing.
        let has_none_held = cell.and(row_holds[row].or(column_holds[column])).empties();
        let merits = (has_none_lone.wrapping_add(has_none_lone))
            .wrapping_sub(has_two.wrapping_add(has_up_to_three).wrapping_add(has_none_held));
        let score = (row_scores[row].wrapping_add(column_scores[column]))
            .wrapping_add(merits.shift_left::<MERIT_BITS>())
            .wrapping_add(blame[place].shift_left::<PLACE_BITS>());
        best = best.max(score.without(rest[place].empties()));
        lone
    });

    let (lane, score) = best.largest();
    let (place, lane) = (usize::from(score) % (1 << PLACE_BITS), V::lane(lane));
    let digits = lone[place].or(cells[place].and(lone[place].empties())).and(lane);
    Guess { place, lane, digit: digits.without(digits.rest()) }
}

/// The digits that at least two cells of a triad have.
#[inline(always)]
fn repeated<V: Vector>([first, second, third]: [V; 3]) -> V {
    first.and(second).or(third.and(first.or(second)))
}

/// The parts of a cell's score and place that it shares with its row triad, and with its column triad.
///
/// An open peer counts three times if it shares only the box, and otherwise once.
#[inline(always)]
fn open_peers<V: Vector>(rest: &Cells<V>) -> (Triads<V>, Triads<V>) {
    let open: Cells<V> = nine!(|place| rest[place].min(V::splat(1)));
    let (rows, columns) = (across(&open, V::wrapping_add), down(&open, V::wrapping_add));
    let in_box = joined(rows, V::wrapping_add);
    let for_box = in_box.shift_left::<1>().wrapping_add(in_box).wrapping_add(V::splat(BASE));
    (
        three!(|row| {
            let score = for_line(rows[row], rows[row].rotated_lanes()).wrapping_add(for_box);
            score.shift_left::<PLACE_BITS>().or(V::splat(3 * row as u16))
        }),
        three!(|column| {
            let score = for_line(columns[column], columns[column].rotated_groups());
            score.shift_left::<PLACE_BITS>().or(V::splat(column as u16))
        }),
    )
}

/// What a line adds to the count of the box, given the open cells in each of its triads.
#[inline(always)]
fn for_line<V: Vector>(own: V, [second, third]: [V; 2]) -> V {
    second.wrapping_add(third).wrapping_sub(own.wrapping_add(own))
}
