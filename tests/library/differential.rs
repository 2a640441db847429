//! Random puzzles through random recipes, which must agree. `SUDOKU_CASES` makes the run longer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::model::{CellVariables, ModelKind, Presolve};
use sudoku_lab::rules::{self, Rule};
use sudoku_lab::{Cell, Digit, Grid, Limits, Puzzle, Recipe, Shape, Solver, Status, check_givens};

use crate::boards::pattern;
use crate::conformance::plant;
use crate::mutation::cases;
use crate::oracle::by_checks_alone;
use crate::recipes::varied;

/// The rows and columns of a box. Small boards come more often, since they can have fewer givens.
#[rustfmt::skip]
const BOXES: &[(usize, usize)] = &[
    (2, 2), (2, 2), (2, 2), (1, 4), (1, 5), (2, 3), (2, 3), (3, 2), (7, 1), (2, 4), (3, 3), (3, 3), (3, 3), (5, 2), (3, 4), (4, 4),
];
const MOST_SOLUTIONS: u64 = 6;

/// A rule that names cells, on a random walk or anywhere. It may be malformed.
fn local_rule(solution: &Grid, random: &mut Rng) -> Option<Arc<dyn Rule>> {
    let (shape, side) = (solution.shape(), solution.shape().side());
    let (example, _) = random.choice(rules::examples())?;
    // These make another game, which the planted grid knows nothing of.
    if ["raw", "doppelganger", "chaos"].iter().any(|name| example.starts_with(name)) {
        return None;
    } else if example.starts_with("jigsaw") {
        // Each digit deals its cells out to the regions.
        let (offsets, mut seen) =
            (Vec::from_iter((0..=side).map(|_| random.usize(..side))), vec![0; side + 1]);
        let label = |&digit: &u8| {
            seen[usize::from(digit)] += 1;
            format!(" {}", (seen[usize::from(digit)] + offsets[usize::from(digit)]) % side)
        };
        return rules::parse(
            &format!("jigsaw{}", String::from_iter(solution.values().iter().map(label))),
            shape,
        )
        .ok();
    }
    let (mut at, walks, mut sum) = ([random.usize(..side), random.usize(..side)], random.bool(), 0);
    let mut words: Vec<String> = example.split(' ').map(String::from).collect();
    for word in words.iter_mut().skip(1).filter(|word| word.starts_with('r')) {
        *word = Cell::new(at[0], at[1]).to_string();
        sum += solution.get(Cell::new(at[0], at[1]))?.get();
        at = match (walks, example.starts_with("little")) {
            (_, true) => at.map(|it| (it + 1) % side),
            (true, _) => {
                random.choice([[(at[0] + 1) % side, at[1]], [at[0], (at[1] + 1) % side]])?
            }
            _ => [random.usize(..side), random.usize(..side)],
        };
    }
    words.iter_mut().filter(|word| word.parse::<u8>().is_ok()).for_each(|it| *it = sum.to_string());
    rules::parse(&words.join(" "), shape).ok()
}

/// A puzzle around a planted grid, which a wrong given or rule may have spoiled.
fn random_puzzle(random: &mut Rng) -> Puzzle {
    let (rows, columns) = BOXES[random.usize(..BOXES.len())];
    let shape = Shape::new(rows, columns).unwrap();
    let (side, plain) = (shape.side(), Puzzle::new(Grid::blank(shape)));
    let rule = random.choice(rules::optional()).filter(|_| side <= 9 && random.u8(..3) == 0);
    let planted = rule
        .map(|rule| plain.clone().with_rule(rule))
        .and_then(|it| Some((plant(&it, random)?, it)));
    let (solution, blank) = planted.unwrap_or_else(|| (pattern(shape, 100, random.u64(..)), plain));

    let mut full = blank.with_givens(solution.clone());
    for _ in 0..if random.bool() { 12 } else { 0 } {
        let has_jigsaw = full.rules().added().contains(&"jigsaw");
        let rule = local_rule(&solution, random).filter(|it| !has_jigsaw || it.name() != "jigsaw");
        let Some(stricter) = rule.map(|rule| full.clone().with_rule(rule)) else { continue };
        if check_givens(&stricter).is_ok() || random.u8(..100) == 0 {
            full = stricter;
        }
    }

    let least = [0, 15, 25, 35, 38, 42, 52].get(side - 4).copied().unwrap_or(62);
    let (percent, mut givens) = (random.u8(least..least + 25), solution.clone());
    shape.cells().filter(|_| random.u8(..100) >= percent).for_each(|cell| givens.set(cell, None));
    for _ in 0..if random.u8(..4) == 0 { 20 } else { 0 } {
        let (mut spoiled, cell) = (givens.clone(), shape.cell(random.usize(..shape.cell_count())));
        spoiled.set(cell, Digit::new(random.u8(1..=side as u8)));
        if check_givens(&full.with_givens(spoiled.clone())).is_ok() {
            givens = spoiled;
        }
    }
    let marked = solution.filled().take(if random.u8(..5) == 0 { 3 * side } else { 0 });
    let marks = marked.map(|(cell, own)| {
        (cell, shape.digits().filter(|&it| it == own || random.bool()).collect())
    });
    full.with_givens(givens).with_pencil_marks(marks)
}

/// `auto`, two built-in recipes, and two with other keys.
fn random_solvers(puzzle: &Puzzle, random: &mut Rng) -> Vec<Solver> {
    let (side, blanks) =
        (puzzle.shape().side(), puzzle.givens().values().iter().filter(|&&it| it == 0).count());
    let has_pieces = crate::oracle::has_pieces(puzzle);
    let suits = |recipe: &Recipe| {
        let own = recipe.formulation();
        let is_slow = (own.variables == CellVariables::Integer
            || own.kind == ModelKind::Ilp && has_pieces)
            && blanks > 11
            || own.kind == ModelKind::Ilp && own.presolve == Presolve::None && side > 8;
        // Which units can go depends on the rules, so it is for the audits to leave any out.
        !is_slow && own.demands.omitted.is_empty()
    };
    let mut recipes = random.choose_multiple(Recipe::built_in().into_iter().filter(suits), 2);
    recipes.extend(std::iter::repeat_with(|| varied(random)).filter(suits).take(2));
    let mut set = |recipe: Recipe| {
        let sums = random.choice(["combinations", "totals", "order"]).unwrap();
        let settings = [
            ("steps", "2000"),
            ("sums", sums),
            ("implied_sums", if random.bool() { "true" } else { "false" }),
        ];
        recipe.with_settings(settings.into_iter().filter(|it| recipe.has_key(it.0))).unwrap()
    };
    recipes.into_iter().map(|it| Solver::new(set(it))).chain([Solver::auto()]).collect()
}

#[test]
fn random_recipes_agree_on_random_puzzles() {
    let (mut seen, mut confirmed, cases) = (BTreeMap::<String, u64>::new(), 0, cases(800));
    // Only a guard against hanging for ever.
    let limits = Limits::up_to(MOST_SOLUTIONS).with_timeout(Duration::from_secs(20));
    for seed in cases.clone() {
        let random = &mut Rng::with_seed(seed);
        let puzzle = random_puzzle(random);
        let mut solvers = random_solvers(&puzzle, random);
        let check = Crosscheck::run(&mut solvers, &puzzle, &limits);
        let context =
            || format!("seed {seed}: {}\n{check:?}", serde_json::to_string(&puzzle).unwrap());
        assert_eq!(check.disagreement, None, "{}", context());
        let Some(outcome) = check.confirmed() else { continue };
        if puzzle.shape().side() <= 6 {
            let expected = by_checks_alone(&puzzle, MOST_SOLUTIONS as usize);
            assert_eq!(outcome.count, expected.len() as u64, "{}", context());
        }
        confirmed += 1;
        let answered = check.answers.iter().filter(|it| it.is_decided() || it.outcome.count > 0);
        let names = answered.map(|it| it.outcome.backend).chain(puzzle.rules().added());
        names
            .chain([outcome.status().as_str()])
            .for_each(|it| *seen.entry(it.into()).or_default() += 1);
    }
    println!("{confirmed} of {cases:?} confirmed: {seen:?}");
    let backends = Recipe::built_in().into_iter().map(|it| it.backend().name());
    let statuses = [Status::Unique, Status::Multiple, Status::Unsolvable].map(Status::as_str);
    assert_eq!(
        Vec::from_iter(backends.chain(statuses).filter(|it| !seen.contains_key(*it))),
        [""; 0]
    );
    assert!(
        confirmed * 10 >= cases.count() * 9 && seen.len() > 40,
        "{confirmed} confirmed: {seen:?}"
    );
}
