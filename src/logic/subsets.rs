//! Naked and hidden pairs, triples and quads.

use super::board::{Board, is_single};
use super::{Step, Technique};
use crate::grid::{Digit, DigitSet};

/// Offers `visit` each `size` of these masks that have `size` bits between them, with those bits.
pub(super) fn find_tight<T: Copy, R>(
    masks: impl Iterator<Item = (T, u128)>,
    size: usize,
    mut visit: impl FnMut(&[T], u128) -> Option<R>,
) -> Option<R> {
    fn extend<T: Copy, R>(
        rest: &[(T, u128)],
        chosen: &mut Vec<T>,
        (union, size): (u128, usize),
        visit: &mut impl FnMut(&[T], u128) -> Option<R>,
    ) -> Option<R> {
        if chosen.len() == size {
            return if union.count_ones() as usize == size { visit(chosen, union) } else { None };
        }
        let fitting =
            rest.iter().enumerate().filter(|(_, it)| (union | it.1).count_ones() as usize <= size);
        fitting.into_iter().find_map(|(place, &(item, mask))| {
            chosen.push(item);
            let found = extend(&rest[place + 1..], chosen, (union | mask, size), visit);
            chosen.pop();
            found
        })
    }
    let small: Vec<_> =
        masks.filter(|it| (1..=size).contains(&(it.1.count_ones() as usize))).collect();
    if small.len() < size { None } else { extend(&small, &mut Vec::new(), (0, size), &mut visit) }
}

pub(super) fn naked(board: &Board, technique: Technique, size: usize) -> Option<Step> {
    board.in_time(0..board.missing.len()).filter(|&unit| board.unit(unit).len() > size).find_map(
        |unit| {
            let masks = board.unit(unit).iter().map(|&cell| (cell, board.candidates[cell].bits()));
            find_tight(masks, size, |cells, digits| {
                let digits = DigitSet::from_bits(digits);
                let others = board.unit(unit).iter().filter(|cell| !cells.contains(cell));
                let removed =
                    others.flat_map(|&cell| digits.iter().map(move |digit| (cell, digit)));
                board.removing(technique, cells, removed, || {
                    let (cells, digits) =
                        (board.name_cells(cells, "and"), board.name_digits(digits, "and"));
                    format!("{cells} take the {digits} of {} between them", board.name_unit(unit))
                })
            })
        },
    )
}

pub(super) fn hidden(board: &Board, technique: Technique, size: usize) -> Option<Step> {
    let is_direct =
        matches!(technique, Technique::DirectHiddenPair | Technique::DirectHiddenTriple);
    board
        .in_time(&board.geometry.full_units)
        .filter(|&&unit| board.missing[unit].len() > size)
        .find_map(|&unit| {
            let masks =
                board.missing[unit].iter().map(|digit| (digit, board.places_of(unit, digit)));
            find_tight(masks, size, |digits: &[Digit], places| {
                let cells: Vec<usize> = board.cells_at(unit, places).collect();
                let digits: DigitSet = digits.iter().copied().collect();
                let others = (board.missing[unit] - digits).iter();
                let reason = || {
                    let (cells, digits) =
                        (board.name_cells(&cells, "and"), board.name_digits(digits, "and"));
                    format!("the {digits} of {} fit only in {cells}", board.name_unit(unit))
                };
                if !is_direct {
                    let removed =
                        cells.iter().flat_map(|&cell| others.clone().map(move |it| (cell, it)));
                    return board.removing(technique, &cells, removed, reason);
                }
                let mut left = others.map(|digit| (digit, board.places_of(unit, digit) & !places));
                let (digit, place) = left.find(|it| is_single(it.1))?;
                let reason =
                    format!("{}, which leaves one place for {}", reason(), board.symbol(digit));
                Some(board.placing(
                    technique,
                    &cells,
                    (board.cells_at(unit, place).next()?, digit),
                    reason,
                ))
            })
        })
}
