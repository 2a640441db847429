//! Recipe files, and every value of every key against the rules' own enumerator.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sudoku_lab::model::{AtMostOne, Cnf, Literal, Model, Variables};
use sudoku_lab::{Key, Limits, Puzzle, Recipe, Shape, Solver, Status, rules};

use crate::boards::pattern;
use crate::oracle::{BLANK, UNIQUE, by_checks_alone, by_solver, puzzle, seeded, tuned};

fn cnf(recipe: &Recipe, text: &str) -> Cnf {
    let Ok(Model::Cnf(cnf)) = recipe.formulation().encode(puzzle(text).problem()) else {
        panic!("no CNF")
    };
    cnf
}

/// Whether some values of the later variables make every clause true.
fn extends(clauses: &[Vec<Literal>], values: &mut Vec<bool>, variables: usize) -> bool {
    let is_false =
        |literal: &Literal| values.get(literal.variable()) == Some(&!literal.is_positive());
    if clauses.iter().any(|clause| clause.iter().all(is_false)) {
        return false;
    }
    values.len() == variables
        || [false, true].into_iter().any(|value| {
            values.push(value);
            let is_found = extends(clauses, values, variables);
            values.pop();
            is_found
        })
}

#[test]
fn every_at_most_one_has_the_right_truth_table() {
    assert_eq!(AtMostOne::ALL.len(), 6);
    for (encoding, count) in
        AtMostOne::ALL.iter().flat_map(|encoding| (0..=11).map(move |count| (encoding, count)))
    {
        let mut formula = Cnf::new(Variables::all(Shape::new(2, 2).unwrap()));
        // Every third literal is negative.
        let literal =
            |at: usize| if at % 3 == 2 { !Literal::positive(at) } else { Literal::positive(at) };
        encoding.add(&mut formula, &(0..count).map(literal).collect::<Vec<_>>());
        let clauses: Vec<Vec<Literal>> = formula.clauses().map(|clause| clause.to_vec()).collect();
        for row in 0..1u32 << count {
            let mut values = (0..64)
                .map(|at| at < count && (row >> at & 1 == 1) == literal(at).is_positive())
                .collect();
            let is_allowed = extends(&clauses, &mut values, formula.size().variables as usize);
            assert_eq!(is_allowed, row.count_ones() <= 1, "{} on {row:0count$b}", encoding.name());
        }
    }
}

#[test]
fn every_file_in_models_is_a_commented_built_in_recipe() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models")).unwrap();
    let mut names = BTreeSet::new();
    let is_recipe = |path: &std::path::PathBuf| path.extension().is_some_and(|own| own != "py");
    for path in files.map(|entry| entry.unwrap().path()).filter(is_recipe) {
        let (name, text) =
            (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let full = Recipe::named(name).unwrap().to_toml();
        assert!(text.starts_with("# "), "{name}");
        assert_eq!(Recipe::from_toml(name, &text).unwrap().to_toml(), full);
        assert_eq!(Recipe::from_toml(name, full.as_ref().unwrap()).unwrap().to_toml(), full);
        names.insert(name.to_owned());
    }
    assert_eq!(names, Recipe::built_in().iter().map(|recipe| recipe.name().to_owned()).collect());
}

#[test]
fn the_docs_list_every_key_and_choice() {
    let page = include_str!("../../docs/recipes.md");
    for key in Key::ALL {
        let expected = key.expected();
        let choices = expected
            .split([',', ' '])
            .filter(|word| !word.is_empty() && *word != "or" && !expected.starts_with("a "));
        for word in choices.chain([key.name()]) {
            assert!(page.contains(&format!("`{word}`")), "{word}");
        }
    }
}

#[test]
fn a_wrong_key_or_value_gets_its_line_and_the_valid_choices() {
    for (body, error) in [
        (
            "backend = 'sat'\nat_most_1 = 'x'",
            "line 3, column 1: a recipe for sat has no key \"at_most_1\"; expected cells, rows",
        ),
        (
            "backend = 'sat'\n\nat_most_one = 'fast'",
            "line 4, column 15: at_most_one takes pairwise, sequential, commander, product, binary or bimander, but found \"fast\"",
        ),
        (
            "backend = 'dlx'\npresolve = 'singles'",
            "line 3, column 1: a recipe for dlx has no key \"presolve\"",
        ),
        (
            "backend = 'sat'\nshuffle = 1",
            "line 3, column 11: shuffle takes false or true, but found 1",
        ),
        ("backend = 'sat'\nseed = -1", "line 3, column 8: seed takes a whole number"),
        ("backend = 'sat'\nomit = ['band 1']", "line 3, column 8: omit takes row, column or box"),
        ("backend = 'sat'\nclauses = ['r1c1']", "line 3, column 11: clauses takes choices"),
        (
            "backend = 'dlx'\nrows = 'at-least-one'",
            "line 3, column 8: rows cannot be \"at-least-one\"",
        ),
        ("backend = 'sat'\nsolver = 'rm -r'", "line 3, column 1: a recipe never starts a program"),
        ("backend = 'magic'", "line 2, column 11: expected backend = dlx, sat, ilp"),
        ("backend = sat", "line 2, column 11: "),
    ] {
        let found =
            Recipe::from_toml("mine", &format!("version = 1\n{body}")).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
    let cause = |text| Recipe::from_toml("mine", text).unwrap_err().cause;
    assert!(Recipe::read("", &b"\xEF\xBB\xBFversion = 1\r\nbackend = 'dlx'\r\n"[..]).is_ok());
    assert!(cause("version = 2\nnew = 1").starts_with("a newer sudoku-lab wrote it"));
    assert!(cause("backend = 'sat'").starts_with("expected version = 1"));
}

#[test]
fn keys_change_the_formula_as_they_say() {
    let nine = ".".repeat(81);
    let size = |settings: &str| {
        let size = cnf(&tuned("sat-extended", settings), &nine).size();
        (size.variables, size.constraints)
    };
    // Two cells of a box and a line stand in both units: 162 pairs, for each digit.
    assert_eq!(size("remove_duplicates=true"), (729, 11_988 - 162 * 9));
    assert_eq!(size("omit=box5,row1"), (729, 11_988 - 2 * 9 * 37));
    assert_eq!(size("at_most_one=sequential"), (729 + 324 * 8, 324 * (1 + 3 * 9 - 4)));
    assert_eq!(size("at_most_one=binary"), (729 + 324 * 4, 324 * (1 + 9 * 4)));
    assert_eq!(size("triads=true"), (729 + 486, 11_988 + 486 * 4 + 324 * 4));
    let only_conflicts = "rows=at-most-one columns=at-most-one boxes=at-most-one";
    assert_eq!(size(&format!("variables=order {only_conflicts}")), (81 * 8, 81 * 7 + 243 * 36));
    assert_eq!(size(&format!("variables=log {only_conflicts}")), (81 * 4, 81 * 7 + 243 * 36));
    // The given's four choices go, and its digit in seven other cells.
    assert_eq!(
        cnf(&tuned("sat-extended", "presolve=givens"), "1...............").size().variables,
        64 - 4 - 7
    );
}

#[test]
fn a_shuffle_follows_its_seed() {
    let first_clauses = |seed| {
        let formula = cnf(&tuned("sat-extended", &format!("shuffle=true seed={seed}")), UNIQUE);
        formula
            .clauses()
            .take(3)
            .flat_map(|clause| clause.to_vec())
            .map(Literal::to_dimacs)
            .collect::<Vec<_>>()
    };
    // Fixed, since a stored study names its seeds.
    assert_eq!(first_clauses(1), [14, 53, 48, 16, -5, -60, -50, -24]);
    assert_ne!(first_clauses(1), first_clauses(2));
}

#[test]
fn a_recipe_that_is_not_sudoku_never_gives_a_wrong_answer() {
    for (recipe, settings, text, cause) in [
        ("sat-extended", "boxes=neither", BLANK, "the box rule is broken"),
        ("dlx", "columns=neither", BLANK, "the column rule is broken"),
        ("ilp-packing", "objective=zero", BLANK, "is blank"),
        ("sat-extended", "cells=neither", BLANK, "two digits"),
        ("sat-extended", "clauses=-r1c2d2", UNIQUE, "the recipe is too strong"),
        ("ilp-full", "variables=integer big_m=2", UNIQUE, "the recipe is too strong"),
    ] {
        let outcome = Solver::new(tuned(recipe, settings)).solve(&puzzle(text), &Limits::all());
        let message = crate::advice::stop(&outcome);
        assert!(
            outcome.status() == Status::Error
                && message.contains(cause)
                && message.contains("audit"),
            "{settings}: {message}"
        );
    }
    for settings in ["omit=row5", "clauses=r1c1d5", "engine=outside"] {
        let outcome =
            Solver::new(tuned("sat-extended", settings)).solve(&puzzle(UNIQUE), &Limits::all());
        assert_eq!(outcome.status(), Status::Unsupported, "{settings}");
    }
}

#[test]
fn batsat_counts_its_effort() {
    let recipe = tuned("sat-extended", "engine=batsat");
    let outcome = Solver::new(recipe).solve(&puzzle(BLANK), &Limits::all());
    assert!(
        outcome.count == 288
            && outcome.stat("decisions") > Some(288)
            && outcome.stat("conflicts") > Some(0)
    );
}

/// Ways to vary each backend's recipe that leave it sudoku. One of each group is taken.
const VARIATIONS: &[(&str, &[&[&str]])] = &[
    (
        "sat-extended",
        &[
            &[
                "",
                "cells=at-least-one rows=at-most-one columns=at-most-one boxes=at-most-one",
                "cells=at-most-one rows=at-least-one columns=at-least-one boxes=at-least-one",
                "omit=box1",
            ],
            &["presolve=none", "presolve=givens", "presolve=singles"],
            &["variables=direct", "variables=order", "variables=log"],
            &[
                "",
                "at_most_one=sequential",
                "at_most_one=commander",
                "at_most_one=product",
                "at_most_one=binary",
                "at_most_one=bimander",
            ],
            &["", "triads=true"],
            &["", "remove_duplicates=true"],
            &["", "shuffle=true"],
            &["", "engine=batsat"],
        ],
    ),
    (
        "ilp-full",
        &[
            &[
                "",
                "objective=random",
                "objective=filled",
                "cells=at-most-one rows=at-most-one columns=at-most-one boxes=at-most-one objective=filled",
                "rows=at-least-one boxes=at-most-one omit=column1",
                "variables=integer presolve=singles",
                "variables=integer presolve=givens rows=at-most-one objective=random",
            ],
            &["", "presolve=givens", "presolve=singles"],
            &["", "simplify=true"],
        ],
    ),
    (
        "dlx",
        &[
            &["", "branching=fewest", "branching=first"],
            &["", "cells=at-most-one", "rows=at-most-one omit=box2"],
        ],
    ),
    (
        "cp",
        &[
            &["", "branching=fewest", "branching=first", "learning=true"],
            &["", "propagation=tight", "propagation=singles"],
            &["", "implied_sums=false", "omit=box1"],
        ],
    ),
    (
        "color",
        &[
            &["", "branching=fewest", "branching=first", "engine=varisat", "engine=batsat"],
            &["", "omit=row2"],
        ],
    ),
];

/// A recipe with a random mix of them.
pub fn varied(random: &mut fastrand::Rng) -> Recipe {
    let (name, groups) = VARIATIONS[[0, 0, 0, 0, 1, 1, 2, 3, 4][random.usize(..9)]];
    let settings: Vec<&str> = groups.iter().map(|group| *random.choice(*group).unwrap()).collect();
    tuned(name, &format!("{} seed={}", settings.join(" "), random.u32(..)))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_sound_mix_of_keys_finds_exactly_the_solutions(
        boxes in prop::sample::select(&[(2, 2), (2, 3), (3, 2)][..]),
        rules in prop::sample::subsequence(rules::optional(), 0..=1),
        seed: u64,
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let recipe = varied(random);
        let shape = Shape::new(boxes.0, boxes.1).unwrap();
        let givens = pattern(shape, if shape.side() == 4 { 25 } else { 55 }, seed);
        let marks = [(shape.cell(random.usize(..16)), shape.digits().filter(|_| random.u8(..5) > 0).collect())];
        let puzzle = rules.into_iter().fold(Puzzle::new(givens), Puzzle::with_rule).with_pencil_marks(marks);

        let context = format!("{recipe:?} on {puzzle}");
        let (found, outcome) = by_solver(&mut Solver::new(recipe), &puzzle, None);
        let refusals = ["integer variables cannot", "a graph cannot", "the recipe omits box"];
        let is_refused = refusals.iter().any(|refusal| outcome.stop.to_string().contains(refusal));
        prop_assume!(!is_refused || puzzle.rules().added().is_empty());
        prop_assert!(outcome.is_complete(), "{context}: {}", outcome.stop);
        prop_assert_eq!(found, by_checks_alone(&puzzle, usize::MAX), "{}", context);
    }
}
