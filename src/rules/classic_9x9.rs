//! The checks of rows, columns and boxes in one pass, for the board that large batches are made of.

use crate::grid::{Grid, Shape};

/// For each value, a one in its own four-bit counter; a blank counts nowhere. It is long enough
/// to need no bounds check.
const COUNTS: [u64; 256] = {
    let (mut counts, mut digit) = ([0; 256], 1);
    while digit <= 9 {
        counts[digit] = 1 << (4 * digit);
        digit += 1;
    }
    counts
};
const ABOVE_ONE: u64 = 0xEEEE_EEEE_EEEE_EEEE;

/// Whether this is a 9×9 in which no digit repeats in a row, column or box.
pub(super) fn has_no_repeat(grid: &Grid) -> bool {
    if grid.shape() != Shape::CLASSIC {
        return false;
    }
    let (mut columns, mut every_count) = ([0; 9], 0);
    for band in grid.values().as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (stack, in_box) in boxes.iter_mut().enumerate() {
                let mut in_triad = 0;
                for column in 3 * stack..3 * stack + 3 {
                    let count = COUNTS[usize::from(row[column])];
                    in_triad += count;
                    columns[column] += count;
                }
                in_row += in_triad;
                *in_box += in_triad;
            }
            every_count |= in_row;
        }
        every_count |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.iter().fold(every_count, |all, column| all | column) & ABOVE_ONE == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_three_rules_on_every_pair_of_cells_and_on_one_digit_everywhere() {
        let agrees = |values: Vec<u8>| {
            let grid = Grid::from_values(Shape::CLASSIC, values).unwrap();
            let by_rules = crate::rules::classic().iter().all(|rule| rule.check(&grid).is_ok());
            assert_eq!(has_no_repeat(&grid), by_rules, "{grid}");
        };
        for (first, second) in (0..81).flat_map(|later| (0..later).map(move |other| (later, other)))
        {
            for (digit, other) in [(1, 1), (5, 5), (9, 9), (8, 9)] {
                let mut values = vec![0; 81];
                (values[first], values[second]) = (digit, other);
                agrees(values);
            }
        }
        (0..=9).for_each(|value| agrees(vec![value; 81]));
    }
}
