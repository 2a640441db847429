//! The 9×9 engine against dancing links, and the batch call.

use std::ops::ControlFlow;

use proptest::prelude::*;
use sudoku_lab::{Digit, Grid, Limits, Puzzle, Recipe, Shape, Solver, Status, rules};

use crate::boards::pattern;
use crate::oracle::{BLANK, Solutions, puzzle, seeded};

const MOST: u64 = 300;

fn solver(name: &str) -> Solver {
    Solver::new(Recipe::named(name).unwrap())
}

fn assert_agrees_with_dlx(puzzle: &Puzzle) {
    let [simd, dlx] = ["simd", "dlx"].map(|name| {
        let mut found = Solutions::new();
        let outcome = solver(name).solve_each(puzzle, &Limits::up_to(MOST), |grid| {
            assert!(found.insert(grid.values().to_vec()), "{name} repeats a solution");
            ControlFlow::Continue(())
        });
        (outcome.count, outcome.is_complete().then_some(found), outcome.stop)
    });
    assert_eq!(simd, dlx, "{}", puzzle.givens());
}

/// A full grid without the regularity of a pattern.
fn full_grid(seed: u64) -> Grid {
    let seeds = Puzzle::new(pattern(Shape::CLASSIC, 15, seed));
    solver("dlx").solve(&seeds, &Limits::up_to(1)).solution.unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn simd_agrees_with_dlx_on_givens(percent in 20..70u32, wrong in 0..3, seed: u64) {
        let (random, mut givens) = (&mut fastrand::Rng::with_seed(seed), full_grid(seed));
        for cell in Shape::CLASSIC.cells().filter(|_| random.u32(..100) >= percent) {
            givens.set(cell, None);
        }
        for _ in 0..wrong {
            let mut changed = givens.clone();
            changed.set(Shape::CLASSIC.cell(random.usize(..81)), Digit::new(random.u8(1..=9)));
            if sudoku_lab::check_givens(&Puzzle::new(changed.clone())).is_ok() {
                givens = changed;
            }
        }
        assert_agrees_with_dlx(&Puzzle::new(givens));
    }

    #[test]
    fn simd_agrees_with_dlx_on_pencil_marks(percent in 5..35u32, lost in 0..40u32, seed: u64) {
        let (random, full) = (&mut fastrand::Rng::with_seed(seed), full_grid(seed));
        let marks = full.filled().map(|(cell, planted)| {
            let is_kept = |&digit: &Digit| match digit == planted {
                true => random.u32(..1000) >= lost.saturating_sub(20),
                false => random.u32(..100) < percent,
            };
            (cell, Shape::CLASSIC.digits().filter(is_kept).collect())
        });
        assert_agrees_with_dlx(&Puzzle::new(Grid::blank(Shape::CLASSIC)).with_pencil_marks(marks));
    }
}

#[test]
fn simd_agrees_with_dlx_on_the_blank_and_on_a_full_grid() {
    assert_agrees_with_dlx(&Puzzle::new(Grid::blank(Shape::CLASSIC)));
    assert_agrees_with_dlx(&Puzzle::new(full_grid(1)));
}

#[test]
fn simd_gives_one_outcome_with_a_model_and_without() {
    let clash = format!("11{}", ".".repeat(79));
    for puzzle in [puzzle(&clash), Puzzle::new(pattern(Shape::CLASSIC, 25, 1))] {
        let direct = solver("simd").solve(&puzzle, &Limits::up_to(2));
        let modelled =
            solver("simd").solve_model(&puzzle, &puzzle.problem().into(), &Limits::up_to(2));
        assert!(direct.count == 0 || direct.stats == modelled.stats);
        assert_eq!((direct.stop, direct.solution), (modelled.stop, modelled.solution));
    }
}

#[test]
fn simd_names_what_it_cannot_take() {
    let blank = |shape| Puzzle::new(Grid::blank(shape));
    for (puzzle, cause) in [
        (puzzle(BLANK), "not a 4x4 board with 2x2 boxes; use --backend sat"),
        (blank(Shape::new(1, 9).unwrap()), "1x9 boxes"),
        (blank(Shape::CLASSIC).with_rule(rules::named("diagonal").unwrap()), "the diagonal rule"),
    ] {
        let outcome = solver("simd").solve(&puzzle, &Limits::up_to(1));
        assert_eq!(outcome.status(), Status::Unsupported);
        assert!(crate::advice::stop(&outcome).contains(cause), "{}", outcome.stop);
    }
}

#[test]
fn a_batch_gives_each_puzzle_the_answer_that_it_gets_alone() {
    let mut puzzles: Vec<_> =
        (0..300).map(|seed| Puzzle::new(pattern(Shape::CLASSIC, 25, seed))).collect();
    puzzles.insert(100, puzzle(BLANK));
    for limits in [Limits::up_to(1), Limits::up_to(2)] {
        let answer = |outcome: sudoku_lab::Outcome| (outcome.stop, outcome.solution, outcome.stats);
        let alone: Vec<_> =
            puzzles.iter().map(|puzzle| answer(Solver::auto().solve(puzzle, &limits))).collect();
        for threads in [0, 1, 3] {
            let together = Solver::auto().solve_batch(&puzzles, &limits, threads);
            assert_eq!(together.into_iter().map(answer).collect::<Vec<_>>(), alone);
        }
    }
    assert!(Solver::auto().solve_batch(&[], &Limits::all(), 0).is_empty());
}
