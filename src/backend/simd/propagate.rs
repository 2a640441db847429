//! Deduction on the whole board at once, without a branch but the loop's own.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band, each digit
//! takes one triad of each row and of each box, and likewise in a stack. Keeping only the triads
//! that fit such a choice covers placed digits, hidden singles and locked candidates in one step.

use super::board::Cells;
use super::vector::{BOXES, Vector, nine, three};

/// A vector for each row of a box, or for each column.
pub(super) type Triads<V> = [V; 3];

#[inline(always)]
pub(super) fn across<V: Vector>(cells: &Cells<V>, join: impl Fn(V, V) -> V) -> Triads<V> {
    three!(|row| join(join(cells[3 * row], cells[3 * row + 1]), cells[3 * row + 2]))
}

#[inline(always)]
pub(super) fn down<V: Vector>(cells: &Cells<V>, join: impl Fn(V, V) -> V) -> Triads<V> {
    three!(|column| join(join(cells[column], cells[column + 3]), cells[column + 6]))
}

#[inline(always)]
pub(super) fn joined<V: Vector>(triads: Triads<V>, join: impl Fn(V, V) -> V) -> V {
    join(join(triads[0], triads[1]), triads[2])
}

/// What each triad has, without what the box's other two are known to hold.
#[inline(always)]
pub(super) fn without_others<V: Vector>(own: Triads<V>, held: Triads<V>) -> Triads<V> {
    three!(|line| own[line].without(held[(line + 1) % 3].or(held[(line + 2) % 3])))
}

/// The digits of each triad for which the other two boxes can fill the other two lines.
#[inline(always)]
fn supported<V: Vector>(triads: Triads<V>, neighbours: [[V; 2]; 3]) -> Triads<V> {
    three!(|line| {
        let (next, last) = (neighbours[(line + 1) % 3], neighbours[(line + 2) % 3]);
        triads[line].and(next[0].and(last[1]).or(next[1].and(last[0])))
    })
}

/// A triad that must hold three digits has room for no other.
#[inline(always)]
fn closed<V: Vector>(triads: Triads<V>, held: Triads<V>) -> Triads<V> {
    three!(|line| triads[line].and(held[line].or(held[line].rest().rest().empties())))
}

/// Whether every row, column and box has every digit somewhere.
#[inline(always)]
fn has_every_digit<V: Vector>(cells: &Cells<V>) -> bool {
    let (rows, columns) = (across(cells, V::or), down(cells, V::or));
    let in_lines = three!(|line| {
        let ([left, right], [above, below]) =
            (rows[line].rotated_lanes(), columns[line].rotated_groups());
        rows[line].or(left).or(right).and(columns[line].or(above).or(below))
    });
    joined(in_lines, V::and).and(joined(rows, V::or)).xor(V::from_lanes(BOXES)).is_zero()
}

/// Removes candidates until nothing changes. It returns false on a contradiction.
#[inline(always)]
pub(in crate::backend) fn propagate<V: Vector>(cells: &mut Cells<V>, sweeps: &mut u64) -> bool {
    let all = V::from_lanes(BOXES);
    // Candidates only ever go, so a lane's sum stays the same only if its cells do.
    let mut last_sum = V::splat(0);
    loop {
        *sweeps += 1;
        let placed: Cells<V> = nine!(|place| cells[place].singles());
        let rows = without_others(across(cells, V::or), across(&placed, V::or));
        let rows = supported(rows, three!(|line| rows[line].rotated_lanes()));
        // The columns see at once what the rows have lost, which saves a sixth of the sweeps.
        *cells = nine!(|place| cells[place].and(rows[place / 3]));
        let columns = without_others(down(cells, V::or), down(&placed, V::or));
        let columns = supported(columns, three!(|line| columns[line].rotated_groups()));
        let missing = joined(columns, V::or).xor(all);

        let (row_holds, column_holds) =
            (without_others(rows, rows), without_others(columns, columns));
        let (rows, columns) = (closed(rows, row_holds), closed(columns, column_holds));
        *cells = nine!(|place| {
            let (row, column) = (place / 3, place % 3);
            let hidden = row_holds[row].and(column_holds[column]);
            cells[place].and(rows[row]).and(columns[column]).and(hidden.or(hidden.empties()))
        });
        let least = joined(across(cells, V::min), V::min);
        let sum = joined(across(cells, V::wrapping_add), V::wrapping_add);
        if !least.empties().and(all).or(missing).is_zero() {
            return false;
        }
        // A box that has every digit and this sum has each just once. So a solution needs no idle sweep.
        if sum.xor(all).is_zero() && has_every_digit(cells) {
            return true;
        }
        if sum.xor(last_sum).is_zero() {
            return true;
        }
        last_sum = sum;
    }
}
