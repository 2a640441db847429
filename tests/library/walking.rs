//! The focused random walk.

use std::collections::HashSet;
use std::ops::ControlFlow;

use sudoku_lab::{Grid, Limits, Outcome, Puzzle, Shape, Solver, Status, Stop, rules};

use crate::boards::pattern;
use crate::oracle::{BLANK, SOLUTION, puzzle, tuned};

const HARD: &str = include_str!("../../models/puzzles/hard.txt");

fn walk(settings: &str, puzzle: &Puzzle) -> Outcome {
    Solver::new(tuned("walk", settings)).solve(puzzle, &Limits::up_to(2))
}

fn blank(box_rows: usize, box_columns: usize) -> Puzzle {
    Puzzle::new(Grid::blank(Shape::new(box_rows, box_columns).unwrap()))
}

#[test]
fn two_solutions_settle_a_large_board() {
    for (side, percent) in [(25, 0), (25, 35), (36, 40), (49, 30)] {
        let board = Puzzle::new(pattern(Shape::with_side(side).unwrap(), percent, 1));
        assert_eq!(walk("steps=20000000", &board).status(), Status::Multiple, "{side} {percent}");
    }
}

#[test]
fn it_takes_any_units_and_pencil_marks() {
    let with = |rule| blank(3, 3).with_rule(rules::named(rule).unwrap());
    let shape = Shape::CLASSIC;
    let marks = shape.cells().step_by(5).map(|cell| (cell, shape.digits().skip(4).collect()));
    let marked = blank(3, 3).with_pencil_marks(marks);
    let variants = ["diagonal", "anti-knight", "anti-king", "windoku", "disjoint"].map(with);
    for (place, board) in [blank(1, 5), blank(2, 3), marked].iter().chain(&variants).enumerate() {
        assert_eq!(walk("", board).status(), Status::Multiple, "board {place}");
    }
}

#[test]
fn a_lone_solution_is_solved_soon_and_never_called_unique() {
    for text in [HARD, SOLUTION, include_str!("../../models/puzzles/samurai.txt")] {
        let outcome = walk("", &puzzle(text));
        assert_eq!((outcome.status(), outcome.stat("fewest_conflicts")), (Status::Solved, Some(0)));
        assert!(matches!(outcome.stop, Stop::Stuck(_)) && outcome.stat("moves") < Some(1_000_000));
    }
}

#[test]
fn no_solution_comes_twice() {
    let mut seen = HashSet::new();
    let mut solver = Solver::new(tuned("walk", "steps=200000"));
    let outcome = solver.solve_each(&puzzle(BLANK), &Limits::all(), |grid| {
        assert!(seen.insert(grid.clone()));
        ControlFlow::Continue(())
    });
    assert_eq!((outcome.count, outcome.is_complete()), (288, false));
}

#[test]
fn an_unsolvable_puzzle_ends_unknown() {
    // Singles refute the first, and only a search can refute the second.
    let beyond_singles = puzzle(BLANK).with_rule(rules::named("anti-king").unwrap());
    for board in [puzzle("12....3...4....."), beyond_singles.clone()] {
        assert_eq!(walk("", &board).status(), Status::Unknown);
    }
    assert_eq!(walk("steps=1001", &beyond_singles).stat("moves"), Some(1001));
}

#[test]
fn a_relation_is_refused() {
    let board = puzzle(BLANK).with_rule(rules::named("non-consecutive").unwrap());
    assert_eq!(walk("", &board).status(), Status::Unsupported);
}

#[test]
fn a_seed_gives_one_run_on_every_machine() {
    let digest = |seed| {
        let outcome = walk(&format!("seed={seed}"), &puzzle(HARD));
        assert!(outcome.trace.is_sorted_by(|a, b| a.moves < b.moves && a.fewest >= b.fewest));
        let conflicts: u64 = outcome.trace.iter().map(|sample| sample.conflicts).sum();
        (outcome.stat("moves").unwrap(), conflicts)
    };
    // The moves and the sum of the sampled conflicts, as recorded on x86-64.
    assert_eq!(digest(7), (27_988, 1924));
    assert_ne!(digest(7), digest(8));
}
