//! A sum whose terms fall into *parts*: cells with one factor that all differ. Three such cells
//! add at least 1 + 2 + 3, where three that may repeat add only 3.

use std::ops::Range;

use super::word::Word;
use crate::problem::Contradiction;

#[derive(Debug)]
pub(super) struct Part {
    /// Its places among the sum's variables.
    pub places: Range<usize>,
    pub factor: i64,
}

/// The smallest digits that differing cells can have between them, and the sum of their indexes.
#[inline(always)]
fn smallest<W: Word>(cells: &[W], present: W) -> Result<(W, i64), Contradiction> {
    let (mut free, mut sum, mut is_short) = (present, 0, false);
    for &own in cells {
        let usable = free & own.and_above();
        is_short |= usable == W::EMPTY;
        sum += i64::from(usable.lowest());
        free = free & (!usable | usable.without_lowest());
    }
    if is_short { Err(Contradiction) } else { Ok((present & !free, sum)) }
}

/// Like [`smallest`], for the largest.
#[inline(always)]
fn largest<W: Word>(cells: &[W], present: W) -> (W, i64) {
    let (mut free, mut sum) = (present, 0);
    for &own in cells {
        let top = (free & !W::only(own.highest() + 1).and_above()).highest();
        sum += i64::from(top);
        free = free & !W::only(top);
    }
    (present & !free, sum)
}

#[inline(always)]
fn union<W: Word>(cells: &[W]) -> W {
    let mut present = W::EMPTY;
    for &own in cells {
        present = present | own;
    }
    present
}

/// Narrows by the least and the most that each part can add to a total of digits' indexes.
#[inline(always)]
pub(super) fn narrow<W: Word>(
    parts: &[Part],
    total: i64,
    digits: &mut [W],
) -> Result<(), Contradiction> {
    let (mut above_least, mut below_most, mut widest) = (total, -total, 0);
    for part in parts {
        let cells = &digits[part.places.clone()];
        let present = union(cells);
        let (low, high) =
            (smallest(cells, present)?.1 * part.factor, largest(cells, present).1 * part.factor);
        above_least -= low.min(high);
        below_most += low.max(high);
        widest = widest.max(i64::from(present.highest() - present.lowest()) * part.factor.abs());
    }
    if above_least < 0 || below_most < 0 {
        return Err(Contradiction);
    }
    if above_least.min(below_most) >= widest {
        return Ok(());
    }
    for part in parts {
        let (rise, fall) = match part.factor {
            1 => (above_least, below_most),
            -1 => (below_most, above_least),
            factor @ 0.. => (above_least / factor, below_most / factor),
            factor => (below_most / -factor, above_least / -factor),
        };
        narrow_part(&mut digits[part.places.clone()], rise, fall)?;
    }
    Ok(())
}

/// Narrows a part whose sum may be `rise` above its least, and `fall` below its most.
#[inline(always)]
fn narrow_part<W: Word>(cells: &mut [W], rise: i64, fall: i64) -> Result<(), Contradiction> {
    let present = union(cells);
    let (small, large) = (smallest(cells, present)?.0, largest(cells, present).0);
    for own in cells {
        // Without this cell, the others give up the end of the unbroken run that it stands in.
        let past_run = (present & !small & own.and_above()).and_above();
        let freed_small = (small & !past_run).highest();
        let gaps_below = present & !large & !W::only(own.highest()).and_above();
        let before_run = if gaps_below == W::EMPTY {
            W::EMPTY
        } else {
            !W::only(gaps_below.highest()).and_above()
        };
        let freed_large = (large & !before_run).lowest();
        *own = *own
            & W::below(i64::from(freed_small) + rise + 1)
            & !W::below(i64::from(freed_large) - fall);
    }
    Ok(())
}
