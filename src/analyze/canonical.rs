//! One form for all the disguises of a 9×9.

use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

type Rows = [[u8; 9]; 9];

/// The least of the grids that a plain 9×9 can be turned into, with a blank before every digit: by
/// ordering bands, stacks, and the lines within them, by transposing, and by renaming digits. Two
/// puzzles are the same in disguise exactly if this is equal. Any other puzzle has none.
pub fn canonical_form(puzzle: &Puzzle) -> Option<Grid> {
    if !puzzle.rules().is_classic_9x9() || !puzzle.pencil_marks().is_empty() {
        return None;
    }
    let (values, mut least) = (puzzle.givens().values(), [[u8::MAX; 9]; 9]);
    for (row_stride, column_stride) in [(9, 1), (1, 9)] {
        for number in 0..6usize.pow(4) {
            let order = |place: usize| ORDERS[number / 6usize.pow(place as u32) % 6];
            let columns: [usize; 9] = std::array::from_fn(|column| {
                order(3)[column / 3] * 3 + order(column / 3)[column % 3]
            });
            let rows = std::array::from_fn(|row| {
                columns.map(|column| values[row * row_stride + column * column_stride])
            });
            extend(&rows, Partial::default(), &mut least);
        }
    }
    Grid::from_values(Shape::CLASSIC, least.as_flattened().into())
}

/// The first rows of a disguise, which are as low as those of the least so far.
#[derive(Clone, Copy, Default)]
struct Partial {
    depth: usize,
    is_taken: [bool; 9],
    band: usize,
    /// Each digit's new name, which is the next free one when it first appears.
    names: [u8; 10],
    last_name: u8,
}

fn extend(rows: &Rows, partial: Partial, least: &mut Rows) {
    let starts_band = partial.depth.is_multiple_of(3);
    for row in
        (0..9).filter(|&row| !partial.is_taken[row] && (starts_band || row / 3 == partial.band))
    {
        let mut next = Partial { depth: partial.depth + 1, band: row / 3, ..partial };
        next.is_taken[row] = true;
        let renamed = rows[row].map(|value| {
            let name = &mut next.names[usize::from(value)];
            if value != 0 && *name == 0 {
                next.last_name += 1;
                *name = next.last_name;
            }
            *name
        });
        if renamed < least[partial.depth] {
            least[partial.depth] = renamed;
            least[next.depth..].fill([u8::MAX; 9]);
        }
        if renamed == least[partial.depth] {
            extend(rows, next, least);
        }
    }
}
