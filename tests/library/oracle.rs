//! Solution sets to compare: the true one, and a solver's.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::test_runner::{Config, RngSeed};
use sudoku_lab::model::{Choice, Model};
use sudoku_lab::problem::{Condition, Constraint};
use sudoku_lab::{Cell, Digit, DigitSet, Grid, Limits, Outcome, Puzzle, Recipe, Shape, Solver};

pub type Solutions = BTreeSet<Vec<u8>>;

pub const BLANK: &str = "................";
pub const UNIQUE: &str = "1.....2..3.....4";
pub const SOLUTION: &str = "1243342143122134";

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

pub fn grid(text: &str) -> Grid {
    puzzle(text).givens().clone()
}

/// Row, column and digit, all from 1.
pub fn choice(row: usize, column: usize, digit: u8) -> Choice {
    Choice { cell: Cell::new(row - 1, column - 1), digit: Digit::new(digit).unwrap() }
}

/// The built-in recipes, but for those that are meant to refuse this puzzle.
pub fn recipes_for(puzzle: &Puzzle) -> Vec<Recipe> {
    let is_plain_9x9 = puzzle.shape() == Shape::CLASSIC && puzzle.rules().added().is_empty();
    let mut recipes = Recipe::built_in();
    recipes.retain(|recipe| is_plain_9x9 || recipe.name() != "simd");
    // With the default budget, each unsolvable puzzle would take seconds.
    recipes.into_iter().map(|it| it.with_setting("steps", "3000").unwrap_or(it)).collect()
}

/// Whether a puzzle has any constraint but all-different.
pub fn has_relations(puzzle: &Puzzle) -> bool {
    puzzle
        .problem()
        .constraints()
        .iter()
        .any(|it| !matches!(it.condition, Condition::AllDifferent(_)))
}

/// Whether a puzzle has clauses, diagrams or connections. The built-in integer solver is slow on those.
pub fn has_pieces(puzzle: &Puzzle) -> bool {
    let is_piece = |it: &Constraint| {
        matches!(
            it.condition,
            Condition::AnyOf(_) | Condition::Diagram { .. } | Condition::Connected { .. }
        )
    };
    puzzle.problem().constraints().iter().any(is_piece)
}

/// The puzzle with more givens from the first of its solutions, until few cells and few of those solutions are left.
pub fn narrowed(puzzle: &Puzzle, solutions: &Solutions) -> (Puzzle, Solutions) {
    const MOST_BLANKS: usize = 12;
    const MOST_SOLUTIONS: usize = 3;
    let (shape, mut givens, mut left) =
        (puzzle.shape(), puzzle.givens().clone(), solutions.clone());
    let Some(planted) = solutions.first() else { return (puzzle.clone(), left) };
    for index in (0..shape.cell_count()).rev() {
        if left.len() > MOST_SOLUTIONS || shape.cell_count() - givens.filled().count() > MOST_BLANKS
        {
            givens.set(shape.cell(index), Digit::new(planted[index]));
            left.retain(|solution| solution[index] == planted[index]);
        }
    }
    (puzzle.with_givens(givens), left)
}

pub fn complete_recipes() -> impl Iterator<Item = Recipe> {
    Recipe::built_in().into_iter().filter(|recipe| recipe.backend().is_complete())
}

/// A built-in recipe with settings such as `triads=true seed=2`. It need not have a seed.
pub fn tuned(name: &str, settings: &str) -> Recipe {
    let recipe = Recipe::named(name).unwrap();
    let settings = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    recipe.with_settings(settings.filter(|(key, _)| *key != "seed" || recipe.has_key(key))).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Up to `limit` solutions, found with nothing but the pencil marks and each rule's `check`.
pub fn by_checks_alone(puzzle: &Puzzle, limit: usize) -> Solutions {
    fn extend(puzzle: &Puzzle, grid: &mut Grid, limit: usize, found: &mut Solutions) {
        let is_unmarked = |&(cell, digits): &(Cell, DigitSet)| {
            grid.get(cell).is_some_and(|digit| !digits.contains(digit))
        };
        if found.len() == limit
            || puzzle.pencil_marks().iter().any(is_unmarked)
            || puzzle.rules().iter().any(|rule| rule.check(grid).is_err())
        {
            return;
        }
        let Some(cell) = puzzle.shape().cells().find(|&cell| grid.get(cell).is_none()) else {
            if crate::extra_cells::can_be_filled(puzzle, grid) {
                found.insert(grid.values().to_vec());
            }
            return;
        };
        for digit in puzzle.shape().digits() {
            grid.set(cell, Some(digit));
            extend(puzzle, grid, limit, found);
        }
        grid.set(cell, None);
    }
    let mut found = Solutions::new();
    extend(puzzle, &mut puzzle.givens().clone(), limit, &mut found);
    found
}

/// Every solution that a solver gives, of its own model or of this one. None may come twice.
pub fn by_solver(
    solver: &mut Solver,
    puzzle: &Puzzle,
    model: Option<&Model>,
) -> (Solutions, Outcome) {
    let mut found = Solutions::new();
    let keep = |grid: &Grid| {
        found.insert(grid.values().to_vec());
        ControlFlow::Continue(())
    };
    let outcome = match model {
        Some(model) => solver.solve_model_each(puzzle, model, &Limits::all(), keep),
        None => solver.solve_each(puzzle, &Limits::all(), keep),
    };
    assert_eq!(outcome.count, found.len() as u64, "{} repeats a solution", outcome.recipe);
    (found, outcome)
}
