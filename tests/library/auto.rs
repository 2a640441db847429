//! `auto` as a portfolio: it does not stall, and its answer does not depend on the cores.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use sudoku_lab::{
    Cell, Grid, Limits, Outcome, Puzzle, Recipe, Shape, Solver, SpareCores, Status, Stop, rules,
};

use crate::boards::pattern;
use crate::cp::{blank_with, sum_of};
use crate::differential::puzzles::under_long_rules;

/// Only a guard against hanging for ever.
fn guarded(limits: Limits) -> Limits {
    limits.with_timeout(Duration::from_secs(120))
}

fn on_cores(spare: usize) -> Solver {
    Solver::auto().with_spare_cores(&SpareCores::new(spare))
}

/// Some that take several rounds, for each engine.
fn long_races() -> Vec<Puzzle> {
    let large = |(side, percent)| Puzzle::new(pattern(Shape::with_side(side).unwrap(), percent, 1));
    let without_givens = |seed| {
        let full = under_long_rules(&mut Rng::with_seed(seed));
        (full.shape().side() == 9).then(|| full.with_givens(Grid::blank(full.shape())))
    };
    let chess = blank_with(12, ["anti-knight", "diagonal"]);
    [(25, 45), (36, 30), (36, 70)]
        .map(large)
        .into_iter()
        .chain([chess])
        .chain((0..8).filter_map(without_givens))
        .collect()
}

#[test]
fn the_winner_and_its_answer_do_not_depend_on_the_cores() {
    let mut winners = BTreeSet::new();
    for puzzle in long_races() {
        let answer = |spare| {
            let Outcome { stop, count, solution, recipe, stats, .. } =
                on_cores(spare).solve(&puzzle, &guarded(Limits::up_to(2)));
            (stop, count, solution, recipe, stats)
        };
        let alone = answer(0);
        assert!(
            matches!(alone.0, Stop::Exhausted | Stop::LimitReached) && alone.1 > 0,
            "{alone:?}"
        );
        assert_eq!([answer(1), answer(3)], [alone.clone(), alone.clone()]);
        winners.insert(alone.3.to_string());
    }
    assert_eq!(Vec::from_iter(winners), ["cp", "cp-learning", "walk"]);
}

#[test]
fn a_sum_over_the_whole_board_is_settled() {
    for (total, status) in
        [(404, Status::Unsolvable), (405, Status::Multiple), (406, Status::Unsolvable)]
    {
        let puzzle = blank_with(9, [sum_of(total, Shape::CLASSIC.cells())]);
        assert_eq!(Solver::auto().solve(&puzzle, &guarded(Limits::up_to(2))).status(), status);
    }
}

/// A 6×6 has 28,200,960 grids, and renaming digits gives this one in 120 of them.
fn many_solutions() -> (Puzzle, u64) {
    (format!("123{}", ".".repeat(33)).parse().unwrap(), 28_200_960 / 120)
}

#[test]
fn a_split_count_is_the_same_count() {
    let (puzzle, all) = many_solutions();
    let marks = [(Cell::new(5, 5), puzzle.shape().digits().take(4).collect())];
    let with_rule = puzzle
        .clone()
        .with_pencil_marks(marks)
        .with_rule(rules::parse("sum 7 r2c1 r4c4", puzzle.shape()).unwrap());
    let plain: Puzzle =
        format!("123456789456789123789123456231674895875{}", ".".repeat(42)).parse().unwrap();
    assert_eq!(on_cores(2).solve(&puzzle, &guarded(Limits::all())).count, all);
    for (puzzle, limits) in [
        (&with_rule, Limits::all()),
        (&puzzle, Limits::up_to(all - 1)),
        (&plain, Limits::up_to(600_000)),
    ] {
        let [alone, split] = [0, 3].map(|spare| on_cores(spare).solve(puzzle, &guarded(limits)));
        assert!(alone.is_decided() && alone.count > 10_000, "{alone:?}");
        assert_eq!(
            (split.stop, split.count, split.solution),
            (alone.stop, alone.count, alone.solution)
        );
    }
}

#[test]
fn a_split_count_that_runs_out_of_time_is_not_complete() {
    let blank = Puzzle::new(Grid::blank(Shape::CLASSIC));
    let outcome =
        on_cores(1).solve(&blank, &Limits::all().with_timeout(Duration::from_millis(200)));
    assert_eq!(outcome.stop, Stop::OutOfTime);
}

#[test]
fn a_visitor_sees_each_solution_once_and_can_stop_at_any() {
    let (puzzle, _) = many_solutions();
    for wanted in [1, 99, 100, 101, 500] {
        let mut seen = BTreeSet::new();
        let outcome = on_cores(1).solve_each(&puzzle, &Limits::all(), |grid| {
            assert!(seen.insert(grid.values().to_vec()));
            if seen.len() == wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(
            (outcome.stop, outcome.count, seen.len()),
            (Stop::LimitReached, wanted as u64, wanted)
        );
    }
}

#[test]
fn an_engine_races_only_if_it_fits_beside_the_others() {
    let puzzle = Puzzle::new(Grid::blank(Shape::with_side(49).unwrap()));
    let size = sudoku_lab::model::Model::from(puzzle.problem()).size();
    let [lead, rival] =
        ["cp-learning", "walk"].map(|name| Recipe::named(name).unwrap().backend().memory(size));
    let winner =
        |limits: Limits, memory| Solver::auto().solve(&puzzle, &limits.with_memory(memory)).recipe;
    let (patient, brief) =
        (guarded(Limits::up_to(1)), Limits::up_to(1).with_timeout(Duration::from_secs(1)));
    assert_eq!(&*winner(patient, lead + rival), "walk");
    assert_eq!(&*winner(brief, lead + rival - 1), "cp-learning");
    assert_eq!(&*winner(patient, rival), "walk");
}
