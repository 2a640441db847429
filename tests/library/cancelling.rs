//! A cancel token ends every kind of work. `benches/cancel.rs` measures how soon.

use std::ops::ControlFlow;
use std::time::Duration;

use sudoku_lab::analyze::{Analyzer, find_conflict};
use sudoku_lab::audit::{Audit, Verdict};
use sudoku_lab::generate::{Generator, Order};
use sudoku_lab::logic::{Deduction, Progress};
use sudoku_lab::prove::Certificate;
use sudoku_lab::report::Report;
use sudoku_lab::{CancelToken, Limits, Puzzle, Recipe, Shape, Solver, Status, Stop};

use crate::boards::pattern;
use crate::oracle::{BLANK, UNIQUE, complete_recipes, puzzle};

fn board(side: usize, percent_given: u32) -> Puzzle {
    Puzzle::new(pattern(Shape::with_side(side).unwrap(), percent_given, 1))
}

fn cancelled() -> Limits {
    let token = CancelToken::new();
    token.cancel();
    Limits::all().with_cancel(&token)
}

#[test]
fn a_count_stops_at_the_cancel_and_keeps_what_it_found() {
    for recipe in complete_recipes().filter(|recipe| recipe.name() != "ilp-packing") {
        let (token, puzzle) = (CancelToken::new(), board(9, 20));
        let outcome =
            Solver::new(recipe).solve_each(&puzzle, &Limits::all().with_cancel(&token), |_| {
                token.cancel();
                ControlFlow::Continue(())
            });
        assert!(
            outcome.stop == Stop::Cancelled && outcome.solution.is_some(),
            "{}: {}",
            outcome.recipe,
            outcome.stop
        );
    }
}

/// None of these would end within hours.
#[test]
fn another_thread_stops_a_search_in_the_middle() {
    for spec in [
        "sat-reduced",
        "sat-reduced:engine=batsat",
        "dlx",
        "ilp-reduced",
        "color",
        "backtrack-naive",
        "genetic:steps=9000000000000",
        "walk",
    ] {
        let token = CancelToken::new();
        let limits = Limits::all().with_cancel(&token);
        let search = std::thread::spawn(move || {
            Solver::new(spec.parse().unwrap()).solve(&board(49, 45), &limits)
        });
        std::thread::sleep(Duration::from_millis(150));
        token.cancel();
        drop(token);
        assert_eq!(search.join().unwrap().stop, Stop::Cancelled, "{spec}");
    }
}

#[test]
fn a_token_that_is_not_cancelled_changes_no_answer() {
    let (token, puzzle) = (CancelToken::new(), puzzle("1.....2..3......"));
    for recipe in Recipe::built_in() {
        let [free, watched] = [Limits::all(), Limits::all().with_cancel(&token)]
            .map(|limits| Solver::new(recipe.clone()).solve(&puzzle, &limits));
        assert_eq!(
            (free.stop, free.count, free.solution),
            (watched.stop, watched.count, watched.solution),
            "{}",
            recipe.name()
        );
    }
}

#[test]
fn nothing_is_settled_under_a_cancelled_token() {
    let (limits, unique, classic) = (cancelled(), puzzle(UNIQUE), board(9, 50));
    for recipe in Recipe::built_in() {
        assert_eq!(
            Solver::new(recipe.clone()).solve(&classic, &limits).stop,
            Stop::Cancelled,
            "{}",
            recipe.name()
        );
        assert!(recipe.options().encode_within(classic.problem(), &limits).unwrap().is_none());
        assert_eq!(recipe.options().size_within(classic.problem(), &limits), Ok(None));
    }
    for ask in
        [Report::solve, Report::count, Report::explain, Report::hint, Report::rate, Report::analyze]
    {
        let report = ask(&mut Solver::auto(), &unique, &limits);
        assert!(
            report.status == Status::Unknown
                && report.message.unwrap().as_str().starts_with("it was cancelled")
        );
    }
    let mut deduction = Deduction::new(&unique).with_limits(&limits).with_timeout(Duration::MAX);
    assert_eq!((deduction.grade(), deduction.progress()), (None, Progress::Cancelled));
    assert_eq!(find_conflict(&puzzle("12....3...4....."), &limits), Err(Stop::Cancelled));
    assert_eq!(Analyzer::new(&unique, &limits).true_candidates(), Err(Stop::Cancelled));
    assert!(Certificate::under(&unique, None, &limits).unwrap().is_none());
    for rules in [puzzle(BLANK).rules(), classic.rules()] {
        let verdict = Audit::run(&"sat-minimal".parse().unwrap(), rules, &limits).unwrap().verdict;
        assert_eq!(verdict, Verdict::Undecided("it was cancelled".into()));
        let mut generator = Generator::new(Order::new(rules.clone()), 1).unwrap();
        generator.set_limits(&limits);
        assert_eq!(generator.attempt(0).unwrap_err(), Stop::Cancelled);
    }
}
