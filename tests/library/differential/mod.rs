//! Random puzzles through random recipes, which must agree. `SUDOKU_CASES` makes the run longer.

pub mod puzzles;

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::model::{CellVariables, ModelKind, Presolve};
use sudoku_lab::{Limits, Puzzle, Recipe, Solver, SpareCores, Status, Stop};

use crate::mutation::cases;
use crate::oracle::{by_checks_alone, tuned};
use crate::recipes::varied;
use puzzles::{dug_from, under_any_rules, under_long_rules};

const MOST_SOLUTIONS: u64 = 6;
/// Rules take longer to make than a puzzle takes to solve, so this many puzzles share theirs.
const PUZZLES_OF_A_FAMILY: u64 = 25;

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
        let puzzle = dug_from(&under_any_rules(random), 0, random);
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

/// The engines that `auto` races, and `auto` itself, beside a solver that reads only the CNF.
#[test]
fn the_engines_of_auto_agree_with_sat() {
    let (mut seen, cases) = (BTreeMap::<String, u64>::new(), cases(3000));
    let limits = Limits::up_to(MOST_SOLUTIONS).with_timeout(Duration::from_secs(3));
    for family in cases.start / PUZZLES_OF_A_FAMILY..cases.end.div_ceil(PUZZLES_OF_A_FAMILY) {
        let random = &mut Rng::with_seed(family);
        let full = if random.bool() { under_any_rules(random) } else { under_long_rules(random) };
        let keys = format!(
            "branching={} propagation={} implied_sums={}",
            random.choice(["conflicts", "conflicts", "fewest"]).unwrap(),
            random.choice(["sweeps", "sweeps", "tight", "singles"]).unwrap(),
            random.bool()
        );
        let recipes = [
            tuned("sat-reduced", ""),
            tuned("cp", &keys),
            tuned("cp-learning", ""),
            tuned("walk", "steps=2000"),
        ];
        let auto = Solver::auto().with_spare_cores(&SpareCores::new(random.usize(..2)));
        let mut solvers = Vec::from_iter(recipes.into_iter().map(Solver::new).chain([auto]));
        for _ in 0..PUZZLES_OF_A_FAMILY {
            let puzzle = dug_from(&full, 15, random);
            let check = Crosscheck::run(&mut solvers, &puzzle, &limits);
            let is_sound = check.answers.iter().all(|it| it.outcome.status() != Status::Error);
            assert!(
                check.disagreement.is_none() && is_sound,
                "family {family}: {}\n{check:?}",
                serde_json::to_string(&puzzle).unwrap()
            );
            let [.., walk, auto] = &check.answers[..] else { unreachable!() };
            let findings = [
                check.status().to_string(),
                format!("walk: {}", walk.outcome.status()),
                format!("auto: {}", auto.outcome.recipe),
            ];
            findings.into_iter().for_each(|it| *seen.entry(it).or_default() += 1);
            // Without learning, `cp` can be lost among helpers. It would be so on the whole family.
            let cp = &check.answers[1].outcome;
            if &*cp.recipe == "cp" && cp.stop == Stop::OutOfTime {
                *seen.entry("families that cp left".into()).or_default() += 1;
                solvers.remove(1);
            }
        }
    }
    println!("{cases:?}: {seen:?}");
    let expected = [
        "unique",
        "multiple",
        "unsolvable",
        "walk: multiple",
        "auto: cp",
        "auto: cp-learning",
        "auto: dlx",
    ];
    assert_eq!(Vec::from_iter(expected.into_iter().filter(|&it| !seen.contains_key(it))), [""; 0]);
    assert!(
        seen.get("unknown").is_none_or(|&count| count * 1000 <= cases.count() as u64),
        "{seen:?}"
    );
}
