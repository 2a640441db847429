//! The part of the enumerator that tries digits in the cells beside the board.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex};

use sudoku_lab::{Cell, Digit, Grid, Puzzle, Shape};

/// For each cell, the number of its region from 1.
type Tiling = Vec<u8>;

/// Whether some digits in the extra cells pass every rule's `check`, beside this full board.
pub fn can_be_filled(puzzle: &Puzzle, board: &Grid) -> bool {
    let (regions, others): (Vec<Cell>, Vec<Cell>) =
        puzzle.rules().extra_cells().iter().partition(|cell| cell.to_string().starts_with("cc."));
    let mut grid = board.clone();
    if regions.is_empty() {
        return others.is_empty() || extend(puzzle, &mut grid, &others);
    }
    // Trying every number in every cell would take hours, so only the true tilings are tried.
    tilings(puzzle.shape()).iter().any(|tiling| {
        regions.iter().zip(tiling).for_each(|(&cell, &region)| grid.set(cell, Digit::new(region)));
        extend(puzzle, &mut grid, &others)
    })
}

fn extend(puzzle: &Puzzle, grid: &mut Grid, blanks: &[Cell]) -> bool {
    if puzzle.rules().iter().any(|rule| rule.check(grid).is_err()) {
        return false;
    }
    let Some((&cell, rest)) = blanks.split_first() else { return true };
    let fits = puzzle.shape().digits().any(|digit| {
        grid.set(cell, Some(digit));
        extend(puzzle, grid, rest)
    });
    grid.set(cell, None);
    fits
}

/// Every way to cut the board into connected regions of a box's size.
fn tilings(shape: Shape) -> Arc<BTreeSet<Tiling>> {
    static KNOWN: LazyLock<Mutex<HashMap<Shape, Arc<BTreeSet<Tiling>>>>> =
        LazyLock::new(Mutex::default);
    let all = || {
        let mut partial = BTreeSet::from([vec![0; shape.cell_count()]]);
        for placed in 0..shape.cell_count() {
            let region = (placed / (shape.box_rows() * shape.box_columns())) as u8 + 1;
            partial = partial.iter().flat_map(|tiling| grown(tiling, region, shape)).collect();
        }
        Arc::new(partial)
    };
    Arc::clone(KNOWN.lock().unwrap().entry(shape).or_insert_with(all))
}

/// With one more cell in this region: a free neighbour, or the first free cell if it has none yet.
fn grown(tiling: &Tiling, region: u8, shape: Shape) -> Vec<Tiling> {
    let members = Vec::from_iter(shape.cells().filter(|&cell| tiling[shape.index(cell)] == region));
    let touches = |one: Cell, other: &Cell| {
        one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1
    };
    let free = shape.cells().filter(|&cell| tiling[shape.index(cell)] == 0);
    let next = free
        .filter(|&cell| members.is_empty() || members.iter().any(|member| touches(cell, member)));
    let with = |cell| {
        let mut tiling = tiling.clone();
        tiling[shape.index(cell)] = region;
        tiling
    };
    next.take(if members.is_empty() { 1 } else { usize::MAX }).map(with).collect()
}

#[test]
fn the_4x4_has_the_published_number_of_tilings() {
    // OEIS A172477.
    assert_eq!(tilings(Shape::new(2, 2).unwrap()).len(), 117);
}
