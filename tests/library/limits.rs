//! Time and memory limits, and what `auto` does within them.

use std::time::Duration;

use sudoku_lab::analyze::find_conflict;
use sudoku_lab::backend::Helper;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::model::{Formulation, ModelKind};
use sudoku_lab::prove::Certificate;
use sudoku_lab::{Limits, Puzzle, Recipe, Shape, Solver, Status, Stop, rules};

use crate::boards::pattern;
use crate::oracle::{BLANK, complete_recipes, puzzle, tuned};

fn board(side: usize, percent_given: u32) -> Puzzle {
    Puzzle::new(pattern(Shape::with_side(side).unwrap(), percent_given, 1))
}

#[test]
fn a_count_that_cannot_end_runs_out_of_time() {
    let limits = Limits::all().with_timeout(Duration::from_millis(50));
    for recipe in complete_recipes() {
        let outcome = Solver::new(recipe).solve(&board(9, 0), &limits);
        assert_eq!(outcome.stop, Stop::OutOfTime, "{}", outcome.recipe);
    }
}

#[test]
fn varisat_is_stopped_in_the_middle_of_a_solve() {
    let limits = Limits::up_to(1).with_timeout(Duration::from_millis(700));
    let outcome = Solver::new(Recipe::named("sat-reduced").unwrap()).solve(&board(49, 50), &limits);
    assert_eq!(outcome.stop, Stop::OutOfTime);
}

/// A model that lacks some of its constraints would give a wrong grid, and its size would show.
#[test]
fn a_model_that_time_cuts_short_is_not_searched() {
    let puzzle = board(36, 0).with_rule(rules::named("non-consecutive").unwrap());
    for (name, settings) in
        [("sat-log", "shuffle=true"), ("sat-order", "remove_duplicates=true"), ("ilp-full", "")]
    {
        let limits = Limits::up_to(1).with_timeout(Duration::ZERO);
        let outcome = Solver::new(tuned(name, settings)).solve(&puzzle, &limits);
        assert_eq!((outcome.stat("constraints"), outcome.stop), (None, Stop::OutOfTime), "{name}");
    }
}

#[test]
fn a_generous_timeout_changes_no_answer() {
    for recipe in Recipe::built_in() {
        let solve =
            |limits| Solver::new(recipe.clone()).solve(&puzzle("1.....2..3......"), &limits);
        for timeout in [Duration::from_secs(1000), Duration::MAX] {
            let (free, timed) = (solve(Limits::all()), solve(Limits::all().with_timeout(timeout)));
            assert_eq!((free.stop, free.count), (timed.stop, timed.count), "{}", recipe.name());
        }
    }
}

#[test]
fn a_missing_helper_is_an_error() {
    let mut solver = Solver::new(Recipe::named("lp-full").unwrap())
        .with_helper(Helper::new("/no/such/program", ["serve"]));
    let outcome =
        solver.solve(&puzzle(BLANK), &Limits::all().with_timeout(Duration::from_secs(1000)));
    assert_eq!(outcome.status(), Status::Error);
}

#[test]
fn a_model_past_the_memory_limit_is_refused_with_a_way_forward() {
    let outcome = Solver::new(Recipe::named("sat-extended").unwrap())
        .solve(&board(100, 80), &Limits::up_to(1));
    assert_eq!(outcome.status(), Status::Unsupported);
    assert!(
        crate::advice::stop(&outcome).contains("limit of 2.0 GiB; use --model sat-reduced"),
        "{}",
        outcome.stop
    );
    for recipe in Recipe::built_in() {
        let outcome = Solver::new(recipe).solve(&puzzle(BLANK), &Limits::up_to(1).with_memory(100));
        assert_eq!(outcome.status(), Status::Unsupported, "{}", outcome.recipe);
    }
}

#[test]
fn a_crosscheck_keeps_no_more_solutions_than_fit() {
    let mut solvers = ["dlx", "backtrack"].map(|name| Solver::new(Recipe::named(name).unwrap()));
    let check = Crosscheck::run(&mut solvers, &board(9, 0), &Limits::all().with_memory(1 << 20));
    let outcome = check.confirmed().unwrap();
    assert!(outcome.stop == Stop::LimitReached && (1000..10_000).contains(&outcome.count));
}

#[test]
fn auto_picks_its_lead_by_shape_rules_and_limit() {
    let lead = |puzzle: &Puzzle, limits: Limits| {
        Solver::auto().solve(puzzle, &limits.with_timeout(Duration::ZERO)).recipe.to_string()
    };
    let knight = board(9, 0).with_rule(rules::named("anti-knight").unwrap());
    assert_eq!(lead(&board(9, 40), Limits::all()), "simd");
    assert_eq!(lead(&board(16, 40), Limits::up_to(2)), "dlx");
    assert_eq!(lead(&board(25, 45), Limits::up_to(2)), "cp-learning");
    assert_eq!(lead(&board(25, 10), Limits::all()), "dlx");
    assert_eq!(lead(&knight, Limits::up_to(2)), "cp");
    let tight = Limits::up_to(2).with_memory(2 << 20);
    let outcome = Solver::auto().solve(&board(25, 70), &tight);
    assert!(outcome.is_decided() && outcome.backend == "backtrack", "{outcome:?}");
}

/// Five sums over most of a board, which take far longer than a moment to encode.
fn with_long_sums() -> Puzzle {
    let cells: String =
        (0..70).map(|cell| format!("~R{}C{}", cell / 9 + 1, cell % 9 + 1)).collect();
    puzzle(&format!(".Shape~9x9{}", format!(".Sum~350{cells}").repeat(5)))
}

#[test]
fn every_use_of_a_long_sum_heeds_the_timeout() {
    let (puzzle, limits) = (with_long_sums(), Limits::up_to(1).with_timeout(Duration::ZERO));
    assert!(Certificate::within(&puzzle, None, Duration::ZERO).unwrap().is_none());
    assert_eq!(find_conflict(&puzzle, &limits), Err(Stop::OutOfTime));
    for kind in [ModelKind::Cnf, ModelKind::ExactCover, ModelKind::Ilp] {
        assert_eq!(Formulation::new(kind).size_within(puzzle.problem(), Duration::ZERO), Ok(None));
    }
}

/// What a batch shares would otherwise lack the sums, and let in wrong grids.
#[test]
fn a_model_that_time_cuts_short_is_not_kept_for_the_next_puzzle() {
    let killer = puzzle(include_str!("../../models/puzzles/killer.toml"));
    let sums = puzzle(include_str!("../../models/puzzles/sum.toml"));
    for (puzzle, name, settings) in
        [(sums, "dlx", ""), (killer, "sat-reduced", "implied_sums=true")]
    {
        let new_solver = || Solver::new(tuned(name, settings));
        let mut hurried = new_solver();
        let late = hurried.solve(&puzzle, &Limits::all().with_timeout(Duration::ZERO));
        assert_eq!(late.stop, Stop::OutOfTime);
        let [again, fresh] =
            [hurried, new_solver()].map(|mut solver| solver.solve(&puzzle, &Limits::all()));
        assert_eq!((again.status(), again.stats), (Status::Unique, fresh.stats), "{name}");
    }
}
