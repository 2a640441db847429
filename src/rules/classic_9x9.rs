//! The checks of rows, columns and boxes in one pass, for the board that large batches are made of.

use crate::grid::{Grid, Shape};

/// A word holds four sets of digits: one for each column of a stack, and on top one for all three.
const ALL_THREE: usize = 3;
const SET_BITS: usize = 16;
const EVERY_DIGIT: u16 = 0x1FF;

/// The word for each column of a stack and each value; a blank is in no set. It is long enough to
/// need no bounds check.
static WORDS: [[u64; 256]; 3] = {
    let (mut words, mut entry) = ([[0; 256]; 3], 0);
    while entry < 3 * 9 {
        let (column, index) = (entry / 9, entry % 9);
        words[column][index + 1] =
            (1 << (SET_BITS * column) | 1 << (SET_BITS * ALL_THREE)) << index;
        entry += 1;
    }
    words
};

/// Whether this is a 9×9 in which no digit repeats in a row, column or box.
pub(super) fn has_no_repeat(grid: &Grid) -> bool {
    let (Shape::CLASSIC, Ok(values)) = (grid.shape(), grid.values().try_into()) else {
        return false;
    };
    has_every_digit_in_every_unit(values) || has_no_repeat_among_blanks(values)
}

/// Whether these values solve the classic 9×9. None of them is then a blank.
#[inline]
pub(crate) fn has_every_digit_in_every_unit(values: &[u8; 81]) -> bool {
    let mut in_every_unit = EVERY_DIGIT;
    for_each_unit(values, |digits| in_every_unit &= digits);
    in_every_unit == EVERY_DIGIT
}

/// Each filled cell then adds a digit to three units.
fn has_no_repeat_among_blanks(values: &[u8; 81]) -> bool {
    let mut digit_count = 0;
    for_each_unit(values, |digits| digit_count += digits.count_ones() as usize);
    digit_count == 3 * values.iter().filter(|&&value| value > 0).count()
}

/// Visits the set of digits in each row, column and box.
#[inline(always)]
fn for_each_unit(values: &[u8; 81], mut visit: impl FnMut(u16)) {
    let mut visit_set = |word: u64, set: usize| visit((word >> (SET_BITS * set)) as u16);
    let mut stacks = [0; 3];
    for band in values.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (triad, in_box) in row.as_chunks::<3>().0.iter().zip(&mut boxes) {
                let word = |column: usize| WORDS[column][usize::from(triad[column])];
                let in_triad = word(0) | word(1) | word(2);
                in_row |= in_triad;
                *in_box |= in_triad;
            }
            visit_set(in_row, ALL_THREE);
        }
        for (in_box, in_stack) in boxes.into_iter().zip(&mut stacks) {
            visit_set(in_box, ALL_THREE);
            *in_stack |= in_box;
        }
    }
    for in_stack in stacks {
        (0..3).for_each(|column| visit_set(in_stack, column));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(values: Vec<u8>) -> bool {
        let grid = Grid::from_values(Shape::CLASSIC, values).unwrap();
        let by_rules = crate::rules::classic().iter().all(|rule| rule.check(&grid).is_ok());
        assert_eq!(has_no_repeat(&grid), by_rules, "{grid}");
        by_rules
    }

    #[test]
    fn it_agrees_with_the_three_rules_on_full_grids_with_cells_rows_or_columns_swapped() {
        let full =
            Vec::from_iter((0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) as u8 % 9 + 1));
        assert!(agrees(full.clone()));
        for (first, second) in (0..81).flat_map(|later| (0..later).map(move |other| (later, other)))
        {
            let [mut cells, mut rows, mut columns] = [(); 3].map(|()| full.clone());
            cells.swap(first, second);
            for step in 0..9 {
                rows.swap(first / 9 * 9 + step, second / 9 * 9 + step);
                columns.swap(step * 9 + first % 9, step * 9 + second % 9);
            }
            assert_eq!(agrees(cells), full[first] == full[second]);
            agrees(rows);
            agrees(columns);
        }
    }

    #[test]
    fn it_agrees_with_the_three_rules_on_every_pair_of_cells_and_on_one_digit_everywhere() {
        for (first, second) in (0..81).flat_map(|later| (0..later).map(move |other| (later, other)))
        {
            for (digit, other) in [(1, 1), (5, 5), (9, 9), (8, 9)] {
                let mut values = vec![0; 81];
                (values[first], values[second]) = (digit, other);
                agrees(values);
            }
        }
        (0..=9).for_each(|value| assert_eq!(agrees(vec![value; 81]), value == 0));
    }
}
