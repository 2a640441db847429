//! Every registered recipe, under every registered rule, against an enumerator that knows only
//! the rules' checks. A new recipe or rule is picked up with no change here.

use std::sync::Arc;

use proptest::prelude::*;
use sudoku_lab::model::ModelKind;
use sudoku_lab::problem::Lowering;
use sudoku_lab::rules::{self, Rule};
use sudoku_lab::{
    Cell, Digit, Grid, Limits, Puzzle, Recipe, Shape, Solver, Status, Stop, Violation,
    check_givens, verify,
};

use crate::boards::pattern;
use crate::oracle::{
    BLANK, SOLUTION, Solutions, by_checks_alone, by_solver, complete_recipes, grid, has_pieces,
    narrowed, puzzle, recipes_for, seeded,
};

const BOXES: &[(usize, usize)] = &[(2, 2), (1, 5), (2, 3), (3, 2), (2, 4), (3, 3)];
const MOST_SOLUTIONS: usize = 12;

/// A user's rule, to reach what no built-in one does: restricted domains and a unit of three.
#[derive(Debug)]
struct OddCorner;

impl OddCorner {
    fn trio() -> [Cell; 3] {
        [Cell::new(0, 1), Cell::new(2, 3), Cell::new(3, 0)]
    }
}

impl Rule for OddCorner {
    fn name(&self) -> &'static str {
        "odd-corner"
    }

    fn summary(&self) -> &'static str {
        "r1c1 is odd, and three scattered cells differ"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        let [a, b, c] = OddCorner::trio().map(|cell| grid.get(cell));
        let repeats = [(a, b), (a, c), (b, c)].iter().any(|(x, y)| x.is_some() && x == y);
        let is_even = grid.get(Cell::new(0, 0)).is_some_and(|digit| digit.get() % 2 == 0);
        if repeats || is_even { Err(vec![Cell::new(0, 0)]) } else { Ok(()) }
    }

    fn lower(&self, lowering: &mut Lowering) {
        lowering.restrict(Cell::new(0, 0), lowering.shape().digits().step_by(2).collect());
        lowering.all_different(OddCorner::trio());
    }
}

pub fn extra_rules() -> Vec<Arc<dyn Rule>> {
    rules::optional().into_iter().chain([Arc::new(OddCorner) as _]).collect()
}

/// Returns the solutions.
pub fn assert_every_recipe_is_exact(puzzle: &Puzzle) -> Solutions {
    let whole = (puzzle.clone(), by_checks_alone(puzzle, usize::MAX));
    let for_integers = if has_pieces(puzzle) { narrowed(puzzle, &whole.1) } else { whole.clone() };
    for recipe in recipes_for(puzzle) {
        let (puzzle, expected) =
            if recipe.options().kind() == ModelKind::Ilp { &for_integers } else { &whole };
        let is_complete = recipe.backend().is_complete();
        let (found, outcome) = by_solver(&mut Solver::new(recipe), puzzle, None);
        let context = format!("{} on {}: {}", outcome.recipe, puzzle.givens(), outcome.stop);
        if is_beyond(outcome.backend, puzzle) {
            assert_eq!(outcome.status(), Status::Unsupported, "{context}");
        } else if is_complete || outcome.is_complete() {
            assert!(outcome.is_complete(), "{context}");
            assert_eq!(&found, expected, "{context}");
        } else {
            assert!(
                matches!(outcome.stop, Stop::Stuck(_)) && found.is_subset(expected),
                "{context}"
            );
        }
    }
    whole.1
}

/// Whether a backend knows only all-different, and the puzzle has more or lacks the units to fill. Givens that clash come first.
fn is_beyond(backend: &str, puzzle: &Puzzle) -> bool {
    let lacks_units =
        puzzle.rules().added().contains(&"raw") && !["color", "walk"].contains(&backend);
    ["color", "anneal", "tabu", "genetic", "walk"].contains(&backend)
        && check_givens(puzzle).is_ok()
        && (crate::oracle::has_relations(puzzle) || lacks_units)
}

/// A verified full grid under these rules, if they allow one.
pub fn plant(blank: &Puzzle, random: &mut fastrand::Rng) -> Option<Grid> {
    let mut seeds = blank.givens().clone();
    let side = blank.shape().side();
    for _ in 0..2 {
        seeds.set(
            Cell::new(random.usize(..side), random.usize(..side)),
            Digit::new(random.u8(1..=side as u8)),
        );
    }
    let solve = |puzzle: &Puzzle| Solver::auto().solve(puzzle, &Limits::up_to(1)).solution;
    solve(&Puzzle::under(blank.rules().clone(), seeds)).or_else(|| solve(blank))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn recipes_find_exactly_the_solutions_around_a_planted_one(
        boxes in prop::sample::select(BOXES),
        rules in prop::sample::subsequence(extra_rules(), 0..=2),
        spoil: bool,
        seed: u64,
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let shape = Shape::new(boxes.0, boxes.1).unwrap();
        // On a large board, finding a grid for two rules or showing that there is none takes seconds.
        let is_light = |rule: &Arc<dyn Rule>| shape.side() <= 6 || !has_pieces(&puzzle(BLANK).with_rule(Arc::clone(rule)));
        let rules = rules.into_iter().filter(is_light).take(if shape.side() > 6 { 1 } else { 2 });
        let blank = rules.fold(Puzzle::new(Grid::blank(shape)), Puzzle::with_rule);
        let Some(planted) = plant(&blank, random) else { return Err(TestCaseError::reject("the rules allow no grid")) };
        let with = |givens: &Grid| Puzzle::under(blank.rules().clone(), givens.clone());

        let mut cells: Vec<Cell> = shape.cells().collect();
        random.shuffle(&mut cells);
        let mut givens = Grid::blank(shape);
        let least = shape.cell_count() * (shape.side() - 3) / 14;
        for (count, &cell) in cells.iter().enumerate() {
            if count >= least && by_checks_alone(&with(&givens), MOST_SOLUTIONS).len() < MOST_SOLUTIONS {
                break;
            }
            givens.set(cell, planted.get(cell));
        }
        prop_assert!(by_checks_alone(&with(&givens), usize::MAX).contains(planted.values()));

        // A wrong given that clashes with no other, so that only a search can refute it.
        if spoil {
            let blanks = cells.iter().filter(|&&cell| givens.get(cell).is_none());
            let wrong = blanks.flat_map(|&cell| shape.digits().map(move |digit| (cell, Some(digit))));
            let spoiled = wrong.filter(|&(cell, digit)| planted.get(cell) != digit).map(|(cell, digit)| {
                let mut spoiled = givens.clone();
                spoiled.set(cell, digit);
                spoiled
            });
            givens = { spoiled }.find(|spoiled| check_givens(&with(spoiled)).is_ok()).unwrap_or(givens.clone());
        }
        assert_every_recipe_is_exact(&with(&givens));
    }

    #[test]
    fn recipes_keep_to_pencil_marks(side in prop::sample::select(&[4, 6][..]), has_planted: bool, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let shape = Shape::with_side(side).unwrap();
        let marks = pattern(shape, 100, seed).filled().map(|(cell, planted)| {
            let is_kept = |&digit: &Digit| (has_planted && digit == planted) || random.usize(..side + 1) < 3;
            (cell, shape.digits().filter(is_kept).collect())
        }).collect::<Vec<_>>();
        assert_every_recipe_is_exact(&Puzzle::new(pattern(shape, 10, seed)).with_pencil_marks(marks));
    }
}

#[test]
fn blank_4x4_has_the_published_counts() {
    let count = |puzzle: &Puzzle| by_checks_alone(puzzle, usize::MAX).len();
    assert_eq!(count(&puzzle(BLANK)), 288);
    assert_eq!(count(&puzzle(BLANK).with_rule(rules::named("diagonal").unwrap())), 48);
    assert_eq!(count(&puzzle(BLANK).with_rule(rules::named("anti-knight").unwrap())), 24);
}

#[test]
fn recipes_find_every_grid_of_the_blank_4x4_under_each_rule() {
    assert_every_recipe_is_exact(&puzzle(BLANK));
    for rule in extra_rules() {
        assert_every_recipe_is_exact(&puzzle(BLANK).with_rule(rule));
    }
}

#[test]
fn the_verifier_holds_a_grid_to_the_pencil_marks() {
    let (corner, digits) = (Cell::new(0, 0), [2, 3].into_iter().filter_map(Digit::new).collect());
    let marked = puzzle(BLANK).with_pencil_marks([(corner, digits)]);
    assert_eq!(verify(&marked, &grid(SOLUTION)), Err(Violation::NotMarked(corner)));
    assert_eq!(Solver::auto().solve(&marked, &Limits::all()).count, 144);
}

#[test]
fn models_refute_clashing_givens_by_themselves() {
    // Solving for the blank puzzle takes the model past the check on givens.
    let forbidden = puzzle("2...............").with_rule(Arc::new(OddCorner));
    for clashing in [puzzle("11.............."), puzzle("1....1.........."), forbidden] {
        for recipe in recipes_for(&clashing) {
            let model = recipe.formulation().encode(clashing.problem()).unwrap();
            if recipe.has_key("steps") {
                continue;
            }
            let outcome = Solver::new(recipe).solve_model(&puzzle(BLANK), &model, &Limits::all());
            assert_eq!((outcome.stop, outcome.count), (Stop::Exhausted, 0), "{}", outcome.recipe);
        }
    }
}

#[test]
fn a_reused_solver_answers_like_a_fresh_one() {
    let diagonal = puzzle(BLANK).with_rule(rules::named("diagonal").unwrap());
    let nine = Puzzle::new(pattern(Shape::new(3, 3).unwrap(), 30, 1));
    let sibling = Puzzle::under(nine.rules().clone(), pattern(nine.shape(), 35, 2));
    for recipe in complete_recipes() {
        let mut reused = Solver::new(recipe.clone());
        for puzzle in [&puzzle(BLANK), &diagonal, &nine, &sibling, &nine] {
            let [old, new] = [&mut reused, &mut Solver::new(recipe.clone())]
                .map(|solver| solver.solve(puzzle, &Limits::up_to(2)));
            assert_eq!((old.solution, old.stats), (new.solution, new.stats), "{}", recipe.name());
        }
    }
}

#[test]
fn every_side_is_solved() {
    for side in Shape::MIN_SIDE..=Shape::MAX_SIDE {
        let shape = Shape::with_side(side).or_else(|_| Shape::new(1, side)).unwrap();
        let puzzle = Puzzle::new(pattern(shape, 88, 7));
        let outcome = Solver::auto().solve(&puzzle, &Limits::up_to(1));
        assert_eq!(verify(&puzzle, &outcome.solution.unwrap()), Ok(()), "side {side}");
    }
}

#[test]
fn every_backend_solves_large_boards() {
    for side in [12, 70, 100] {
        let puzzle = Puzzle::new(pattern(
            Shape::with_side(side).unwrap(),
            if side < 20 { 55 } else { 88 },
            3,
        ));
        for backend in ["dlx", "sat", "ilp", "color", "backtrack"] {
            let outcome = Solver::new(Recipe::for_backend(backend).unwrap())
                .solve(&puzzle, &Limits::up_to(1));
            assert_eq!(outcome.status(), Status::Solved, "{backend} on side {side}");
        }
    }
}

#[test]
fn sample_puzzles_are_unique() {
    let samples: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models/puzzles"))
        .unwrap()
        .collect();
    assert!(!samples.is_empty());
    for path in samples.into_iter().map(|entry| entry.unwrap().path()) {
        let mut options = sudoku_lab::formats::ReadOptions::default();
        let named = rules::named(path.file_stem().unwrap().to_str().unwrap());
        options.rules.extend(named.filter(|_| path.extension().unwrap() == "txt"));
        for record in sudoku_lab::formats::Reader::new(std::fs::File::open(&path).unwrap(), options)
        {
            let outcome = Solver::auto().solve(&record.unwrap().puzzle, &Limits::up_to(2));
            assert_eq!(outcome.status(), Status::Unique, "{}", path.display());
        }
    }
}
