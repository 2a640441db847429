//! What a front gets from the library: results that serialise, typed faults, specs and new puzzles.

use std::collections::HashSet;

use serde_json::json;
use sudoku_lab::formats::ReadFault;
use sudoku_lab::generate::{Generator, Harvest, Order, Variant};
use sudoku_lab::model::{Formulation, ModelKind, ModelOptions};
use sudoku_lab::report::Report;
use sudoku_lab::{Limits, Obstacle, Puzzle, Recipe, SettingFault, Solver, SpecError};

use crate::oracle::{BLANK, UNIQUE, puzzle};

#[test]
fn an_outcome_has_the_keys_of_a_report() {
    let (puzzle, mut solver) = (puzzle(UNIQUE), Solver::auto());
    let outcome = json!(solver.solve(&puzzle, &Limits::all()));
    let [solved, counted] =
        [Report::solve, Report::count].map(|ask| json!(ask(&mut solver, &puzzle, &Limits::all())));
    assert_eq!((&outcome["status"], &outcome["solution"][1]), (&json!("unique"), &json!(2)));
    for (key, value) in outcome.as_object().unwrap().iter().filter(|(key, _)| *key != "seconds") {
        assert!(solved[key] == *value || counted[key] == *value, "{key}");
    }
}

#[test]
fn a_fault_is_typed_and_its_words_name_no_flag() {
    let killer = puzzle(include_str!("../../models/puzzles/killer.toml"));
    let mut solvers = ["color", "anneal", "dlx"].map(|name| Solver::new(name.parse().unwrap()));
    let message = Report::crosscheck(&mut solvers, &killer, &Limits::up_to(2)).message.unwrap();
    assert!(matches!(
        Vec::from_iter(message.obstacles())[..],
        [Obstacle::NotInGraph("cage"), Obstacle::NotInBackend { .. }]
    ));
    assert_eq!(
        message.advised(|obstacle| format!(" (try {})", obstacle.alternatives()[0])),
        "color is undecided: a graph cannot express the cage rule (try sat); \
         anneal is undecided: the anneal backend cannot express the cage rule (try sat)"
    );

    let error = ".".repeat(25).parse::<Puzzle>().unwrap_err();
    assert_eq!(
        (&*error.cause, error.fault()),
        ("found 25 cells, expected 81", Some(&ReadFault::FewCells(5)))
    );
}

#[test]
fn a_spec_sets_keys_and_opens_no_file() {
    let recipe: Recipe = "sat-extended:engine=batsat:seed=3".parse().unwrap();
    assert_eq!(
        (recipe.name(), recipe.formulation().seed),
        ("sat-extended:engine=batsat:seed=3", 3)
    );
    assert!(Solver::new(recipe).solve(&puzzle(UNIQUE), &Limits::all()).stat("decisions").is_some());

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/models/dlx.toml");
    assert_eq!(
        format!("{path}:seed=1").parse::<Recipe>().unwrap_err(),
        SpecError::Unknown(path.into())
    );
    for (spec, fault) in [
        ("dlx:seed=1", SettingFault::UnknownKey),
        ("sat-log:solver=x", SettingFault::NamesProgram),
        ("sat-log:seed=x", SettingFault::WrongValue),
        ("dlx:rows=at-least-one", SettingFault::Mismatch),
    ] {
        assert!(
            matches!(spec.parse::<Recipe>(), Err(SpecError::Setting(error)) if error.fault() == fault),
            "{spec}"
        );
    }
}

#[test]
fn the_flat_formulation_says_what_the_options_do() {
    let tuned = [
        "sat-order:at_most_one=product:triads=true:sums=order:implied_sums=true:clauses=r1c1d1:remove_duplicates=true:shuffle=true:seed=4",
        "lp-reduced:variables=integer:big_m=9:objective=random:seed=5:omit=box 1:implied_sums=true",
    ];
    for recipe in Recipe::built_in().into_iter().chain(tuned.map(|spec| spec.parse().unwrap())) {
        assert_eq!(&ModelOptions::from(recipe.formulation()), recipe.options());
    }
    for kind in [
        ModelKind::Problem,
        ModelKind::ExactCover,
        ModelKind::Cnf,
        ModelKind::Ilp,
        ModelKind::Graph,
    ] {
        assert_eq!(Formulation::from(&ModelOptions::new(kind)), Formulation::new(kind));
    }
    assert_eq!("anneal:seed=6".parse::<Recipe>().unwrap().formulation().seed, 6);
}

#[test]
fn a_harvest_drops_a_puzzle_that_comes_twice_but_not_one_with_other_cages() {
    let mut order = Order::new(puzzle(BLANK).rules().clone());
    order.variant = Some(Variant::Killer);
    order.givens = order.usual_givens();
    let (mut generator, mut harvest) = (Generator::new(order, 1).unwrap(), Harvest::default());
    let attempts: Vec<_> = (0..40).map(|number| generator.attempt(number)).collect();
    let made: HashSet<_> =
        attempts.iter().flatten().flatten().map(|design| design.puzzle.rules().written()).collect();
    (0..)
        .zip(attempts.iter().chain(&attempts))
        .for_each(|(number, attempt)| harvest.add(number, attempt.clone()));
    assert!(made.len() > 1);
    assert_eq!(
        (std::iter::from_fn(|| harvest.next_ready()).count(), harvest.attempts()),
        (made.len(), 80)
    );
}
