//! Where to guess: a cell with the fewest candidates, whose digit would settle the most.

use super::board::{Board, Cells};
use super::propagate::{across, down, joined};
use super::vector::{Vector, nine, three};

/// Added to the score of a cell for each candidate that it has fewer than five. It is more than
/// all the rest of a score.
const FOR_FEWER: u16 = 32;
/// Added if a cell with two candidates, elsewhere in the row, shares one; again for the column.
const FOR_CHAIN: u16 = 4;

/// The slot of the cell to guess at, or `None` if all are solved.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: &Cells<V>, blame: Option<&Board>) -> Option<usize> {
    let rest: Cells<V> = nine!(|place| cells[place].rest());
    if joined(across(&rest, V::or), V::or).is_zero() {
        return None;
    }

    let open: Cells<V> = nine!(|place| rest[place].min(V::splat(1)));
    let (open_across, open_down) = (across(&open, V::wrapping_add), down(&open, V::wrapping_add));
    let open_in_box = joined(open_across, V::wrapping_add);
    // The open peers, but not those in the cell's own triads, which leave a guess less to settle.
    let row_score: [V; 3] = three!(|line| {
        let beyond = in_other_boxes(open_across[line].rotated_lanes(), V::wrapping_add);
        beyond.wrapping_add(open_in_box).saturating_sub(open_across[line])
    });
    let column_score: [V; 3] = three!(|line| {
        let beyond = in_other_boxes(open_down[line].rotated_groups(), V::wrapping_add);
        beyond.wrapping_add(V::splat(4)).saturating_sub(open_down[line])
    });

    let pairs: Cells<V> = nine!(|place| cells[place].without(rest[place].singles().empties()));
    let (pairs_across, pairs_down) = (across(&pairs, V::or), down(&pairs, V::or));
    let row_pairs: [V; 3] =
        three!(|line| in_other_boxes(pairs_across[line].rotated_lanes(), V::or));
    let column_pairs: [V; 3] =
        three!(|line| in_other_boxes(pairs_down[line].rotated_groups(), V::or));

    let mut best = V::splat(0);
    for (place, cell) in cells.iter().enumerate() {
        let mut score = row_score[place / 3].wrapping_add(column_score[place % 3]);
        for pairs in [row_pairs[place / 3], column_pairs[place % 3]] {
            score = score.wrapping_add(V::splat(FOR_CHAIN).without(cell.and(pairs).empties()));
        }
        let mut more = rest[place];
        for _ in 2..5 {
            more = more.rest();
            score = score.wrapping_add(more.empties().and(V::splat(FOR_FEWER)));
        }
        if let Some(blame) = blame {
            score = score.wrapping_add(V::from_lanes(blame.0[place]));
        }
        let tagged = score.shift_left::<4>().or(V::splat(place as u16));
        best = best.max(tagged.without(rest[place].empties()));
    }
    let (lane, tagged) = best.largest();
    Some(usize::from(tagged & 15) * 16 + lane)
}

#[inline(always)]
fn in_other_boxes<V: Vector>([first, second]: [V; 2], join: impl Fn(V, V) -> V) -> V {
    join(first, second)
}
