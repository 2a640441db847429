//! What each level of `cp` deduces without a guess, and that helpers do not multiply its counts.

use sudoku_lab::{Cell, Grid, Limits, Outcome, Puzzle, Shape, Solver, Status, rules};

use crate::oracle::{by_checks_alone, by_solver, tuned};

pub fn blank_with(side: usize, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Puzzle {
    let shape = Shape::with_side(side).unwrap();
    let rules = texts.into_iter().map(|text| rules::parse(text.as_ref(), shape).unwrap());
    rules.fold(Puzzle::new(Grid::blank(shape)), Puzzle::with_rule)
}

pub fn sum_of(total: usize, cells: impl Iterator<Item = Cell>) -> String {
    format!("sum {total}{}", String::from_iter(cells.map(|cell| format!(" {cell}"))))
}

fn first(settings: &str, puzzle: &Puzzle) -> Outcome {
    Solver::new(tuned("cp", settings)).solve(puzzle, &Limits::up_to(1))
}

fn is_refuted_at_once(settings: &str, puzzle: &Puzzle) -> bool {
    let outcome = first(settings, puzzle);
    assert_eq!(outcome.status(), Status::Unsolvable);
    outcome.stat("guesses") == Some(0)
}

#[test]
fn a_tight_sum_knows_which_of_its_cells_differ() {
    // Three cells in each of two boxes add at least 12.
    let puzzle = blank_with(9, ["sum 11 r1c1 r2c2 r3c3 r4c4 r5c5 r6c6"]);
    assert!(!is_refuted_at_once("propagation=singles", &puzzle));
    assert!(is_refuted_at_once("propagation=tight", &puzzle));
}

#[test]
fn sums_that_each_have_room_can_have_none_together() {
    // Each takes three cells of a box, and needs 22 there. Six cells of a box add at most 39.
    let puzzle = blank_with(
        9,
        ["sum 44 r1c1 r2c2 r3c3 r4c4 r5c5 r6c6", "sum 40 r1c2 r2c3 r3c1 r4c5 r5c6 r6c4"],
    );
    assert!(is_refuted_at_once("propagation=tight", &puzzle));
}

#[test]
fn sweeps_take_the_digits_that_a_cage_needs_from_its_units() {
    // Both cages need the 1, and lie in one row.
    let puzzle = blank_with(9, ["cage 8 r1c1 r1c2 r1c3", "cage 8 r1c4 r1c5 r1c6"]);
    assert!(!is_refuted_at_once("propagation=singles implied_sums=false", &puzzle));
    assert!(is_refuted_at_once("propagation=sweeps implied_sums=false", &puzzle));
    // Any five digits in a row include the 5.
    let lines = blank_with(
        9,
        ["renban r1c1 r1c2 r1c3 r1c4 r1c5", "cage 14 r1c7 r1c8", "cage 15 r1c6 r1c9"],
    );
    assert_eq!(first("", &lines).status(), Status::Unsolvable);
}

#[test]
fn each_branching_searches_in_its_own_way() {
    let hard: Puzzle = include_str!("../../models/puzzles/hard.txt").parse().unwrap();
    let guesses = ["conflicts", "fewest", "first"].map(|branching| {
        let outcome =
            Solver::new(tuned("cp", &format!("branching={branching} propagation=singles")))
                .solve(&hard, &Limits::all());
        assert_eq!(outcome.status(), Status::Unique);
        outcome.stat("guesses").unwrap()
    });
    assert_ne!(guesses[1], guesses[2]);
}

#[test]
fn a_board_counts_once_though_helpers_are_guessed_before_it_is_full() {
    // There are more solutions than the search remembers, and most fit several alternatives.
    let puzzle =
        blank_with(4, ["or { odd r1c1 } { odd r2c2 } { odd r3c4 } { odd r4c3 } { even r1c2 }"]);
    let expected = by_checks_alone(&puzzle, usize::MAX);
    assert!(expected.len() > 256 && !puzzle.problem().helpers().is_empty());
    assert_eq!(by_solver(&mut Solver::new(tuned("cp", "")), &puzzle, None).0, expected);
}
