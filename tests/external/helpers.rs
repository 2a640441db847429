//! Outside solvers on a rule with helpers, on a board with more digits than columns.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::Arc;

use sudoku_lab::export::ExportFormat;
use sudoku_lab::outside::OutsideSolver;
use sudoku_lab::{Cell, Grid, Limits, Puzzle, Shape, Solver};

use crate::near::Near;

/// It has a few solutions.
fn puzzle() -> Puzzle {
    let shape = Shape::new(2, 2).unwrap().with_values(0..=6).unwrap().with_size(4, 6).unwrap();
    let blank = Puzzle::new(Grid::blank(shape))
        .with_rule(Arc::new(Near([Cell::new(0, 0), Cell::new(1, 2)])));
    let mut givens = Solver::auto().solve(&blank, &Limits::up_to(1)).solution.unwrap();
    shape.cells().take(4).for_each(|cell| givens.set(cell, None));
    blank.with_givens(givens)
}

fn count() -> u64 {
    let count = Solver::auto().solve(&puzzle(), &Limits::all()).count;
    assert!(count > 1);
    count
}

#[test]
#[ignore = "needs cadical and cbc"]
fn outside_engines_count_each_grid_once() {
    for (command, recipe) in [("cadical -q", "sat-extended"), ("cbc", "ilp-full")] {
        let recipe =
            command.parse::<OutsideSolver>().unwrap().drive(&recipe.parse().unwrap()).unwrap();
        let outcome = Solver::new(recipe).solve(&puzzle(), &Limits::all());
        assert!(outcome.is_complete() && outcome.count == count(), "{command}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_finds_the_same_grids_in_the_export() {
    let (puzzle, format) = (puzzle(), ExportFormat::named("mzn").unwrap());
    let file = tempfile::Builder::new().suffix(".mzn").tempfile().unwrap();
    format.write(&puzzle, &puzzle.problem().into(), file.as_file()).unwrap();
    let run = Command::new("minizinc")
        .args(["--solver", "gecode", "-a"])
        .arg(file.path())
        .output()
        .unwrap();
    let text = String::from_utf8(run.stdout).unwrap();
    let numbers = |grid: &str| grid.split_whitespace().flat_map(str::parse).collect();
    let grids: BTreeSet<Vec<u8>> =
        text.split("----------").map(numbers).filter(|grid: &Vec<u8>| !grid.is_empty()).collect();
    assert_eq!(grids.len() as u64, count(), "{}", String::from_utf8_lossy(&run.stderr));
    for numbers in grids {
        sudoku_lab::verify(&puzzle, &Grid::from_values(puzzle.shape(), numbers).unwrap()).unwrap();
    }
}
