//! Every rule that takes arguments, through every formulation.

use std::collections::HashSet;

use proptest::prelude::*;
use sudoku_lab::analyze::find_conflict;
use sudoku_lab::decode::Decoder;
use sudoku_lab::export::ExportFormat;
use sudoku_lab::formats::{OutputFormat, Writer};
use sudoku_lab::generate::{Generator, Order, Variant};
use sudoku_lab::rules::{self, RuleSet};
use sudoku_lab::{Grid, Limits, Puzzle, Recipe, Shape, Solver, Status};

use crate::conformance::assert_every_recipe_is_exact;
use crate::oracle::{BLANK, by_checks_alone, by_solver, puzzle, seeded, tuned};
use crate::soundness::sound_steps;

pub fn with_rules<'a>(puzzle: Puzzle, texts: impl IntoIterator<Item = &'a str>) -> Puzzle {
    let shape = puzzle.shape();
    texts.into_iter().map(|it| rules::parse(it, shape).unwrap()).fold(puzzle, Puzzle::with_rule)
}

/// The built-in recipes, the other encodings of sums, and deduction, against the rules' own checks.
fn assert_exact(puzzle: &Puzzle) {
    let expected = assert_every_recipe_is_exact(puzzle);
    for (name, settings) in [
        ("sat-extended", "sums=totals"),
        ("sat-minimal", "sums=order shuffle=true"),
        ("sat-reduced", "sums=totals presolve=givens implied_sums=true"),
        ("sat-log", "sums=order presolve=singles"),
        ("sat-extended", "diagrams=edges connections=tree"),
        ("dlx", "implied_sums=true"),
    ] {
        let found = by_solver(&mut Solver::new(tuned(name, settings)), puzzle, None).0;
        assert_eq!(found, expected, "{name} {settings} on {:?}", puzzle.rules().written());
    }
    let solutions: Vec<Grid> =
        expected.into_iter().filter_map(|it| Grid::from_values(puzzle.shape(), it)).collect();
    sound_steps(puzzle, &solutions);
}

pub fn samples() -> Vec<Puzzle> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models/puzzles")).unwrap();
    let files =
        files.map(|entry| entry.unwrap().path()).filter(|it| it.extension().unwrap() == "toml");
    files.map(|path| puzzle(&std::fs::read_to_string(path).unwrap())).collect()
}

/// A 4×4 under this rule, with whatever the rule needs to be sound, to matter and to leave few enough grids.
pub fn setting_for(example: &str) -> Puzzle {
    let (start, others) = match example.split(' ').next().unwrap() {
        "raw" => ("11111111111111..", &[][..]),
        "doppelganger" => (".Shape~4x4~0-4.~R1C1_0~R1C2_1~R1C3_2", &[][..]),
        "var" => (BLANK, &["region a1 a2 r1c1"][..]),
        "chaos" => ("1234....2.......", &["clone cc.r2c2 / cc.r3c3"][..]),
        "chaos-arrow" | "chaos-count" => ("2134....3.......", &["chaos"][..]),
        _ => (BLANK, &[][..]),
    };
    with_rules(puzzle(start), others.iter().copied().chain([example]))
}

#[test]
fn each_rule_is_exact_on_the_4x4() {
    for (example, _) in rules::examples() {
        assert_eq!(with_rules(puzzle(BLANK), [&*example]).rules().written(), [&*example]);
        let puzzle = setting_for(&example);
        let all = by_checks_alone(&puzzle, usize::MAX);
        let without = by_checks_alone(&Puzzle::new(puzzle.givens().clone()), usize::MAX);
        assert_ne!(all, without, "{example} must matter");
        // No two digits of a 4×4 sum to 10.
        assert!(!all.is_empty() || example.starts_with("x "), "{example} has no solution");
        assert_exact(&puzzle);
    }
}

#[test]
fn each_rule_has_a_sample_and_is_exact_on_6x6() {
    let (mut names, random) = (HashSet::new(), &mut fastrand::Rng::with_seed(8));
    for sample in samples() {
        names.extend(sample.rules().added());
        let mut givens = Solver::auto().solve(&sample, &Limits::up_to(1)).solution.unwrap();
        // The first row keeps the enumerator quick, and so few others leave the rule much to decide.
        let blanks = sample.shape().cells().filter(|it| it.row() > 0 && random.u8(..100) < 72);
        blanks.for_each(|cell| givens.set(cell, None));
        if sample.shape().side() == 6 {
            assert_exact(&sample.with_givens(givens));
        }
    }
    let examples = rules::examples();
    let wanted = examples
        .iter()
        .filter_map(|it| it.0.split(' ').next())
        .chain(rules::optional().into_iter().map(|it| it.name()));
    // The one stands within an `or`, and the other's sample is a text file.
    assert_eq!(wanted.filter(|it| !names.contains(it)).collect::<Vec<_>>(), ["and", "anti-knight"]);
}

#[test]
fn killers_and_jigsaws_are_made_unique_and_are_exact_on_6x6() {
    for (&variant, boxes) in Variant::ALL.iter().flat_map(|it| [(it, (2, 3)), (it, (1, 5))]) {
        let mut order = Order::new(RuleSet::classic(Shape::new(boxes.0, boxes.1).unwrap()));
        order.variant = Some(variant);
        let design = Generator::new(order, 1).unwrap().next().unwrap();
        assert!(design.puzzle.rules().names_cells());
        assert_eq!(by_checks_alone(&design.puzzle, 2).len(), 1);
        assert_exact(&design.puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Each example with other cells and another number, where that is still a rule.
    #[test]
    fn rules_on_any_cells_are_exact_together(seed: u64) {
        let (random, examples, mut puzzle) = (&mut fastrand::Rng::with_seed(seed), rules::examples(), puzzle("1..............."));
        let negative = random.choice(["negative-white", "negative-black", "negative-xv", "no-boxes", "", "", "", ""]).unwrap();
        puzzle = rules::named(negative).filter(|_| negative != "no-boxes" || seed % 4 == 0).into_iter().fold(puzzle, Puzzle::with_rule);
        while puzzle.rules().written().len() < 3 {
            let (example, _) = random.choice(&examples).unwrap();
            // These need a setting of their own.
            if ["raw", "doppelganger", "chaos"].iter().any(|name| example.starts_with(name)) {
                continue;
            }
            let word = |word: &str| match word.as_bytes() {
                [b'r', _, b'c', _] => format!("r{}c{}", random.u8(1..=4), random.u8(1..=4)),
                [b'0'..=b'9'] => random.u8(3..=10).to_string(),
                _ => word.into(),
            };
            let text = example.split(' ').map(word).collect::<Vec<_>>().join(" ");
            puzzle = rules::parse(&text, puzzle.shape()).into_iter().fold(puzzle, Puzzle::with_rule);
        }
        assert_exact(&puzzle);
    }
}

#[test]
fn rules_mean_what_setters_mean() {
    let grid = puzzle("1243342143122134");
    for (texts, holds) in [
        (&["arrow r1c3 / r1c1 r2c1"][..], true),
        (&["arrow r1c1 r1c2 / r1c3 r2c2 r3c1"], true),
        (&["arrow r1c2 r1c1 / r1c3 r2c2 r3c1 r2c1 r1c4 r3c2"], true),
        (&["arrow r1c1 r1c2 / r1c3 r2c2 r2c1"], false),
        (
            &[
                "sum 6 r1c1 r1c1 r2c2",
                "white 2 r1c2 r1c3",
                "black 3 r1c1 r2c1",
                "whisper r1c2 r1c3",
            ],
            true,
        ),
        (&["whisper 3 r1c2 r1c3"], false),
        (&["maximum r2c2", "minimum r1c1"], true),
        (&["maximum r2c1"], false),
        (&["maximum r2c1", "maximum r2c2", "maximum r3c1"], true),
        (&["region-sum r1c1 r1c2 r1c3"], false),
        (&["region-sum r1c1 r1c2 r1c4"], true),
        (&["region-sum r1c1 r2c1 r3c1 r2c2"], true),
        (&["jigsaw AABB AABB CCDD CCDD", "region-sum r1c1 r1c2 r1c4"], true),
        (&["region-sum r1c1 r1c4 r1c2 r1c1"], true),
    ] {
        let verdict = sudoku_lab::check_givens(&with_rules(grid.clone(), texts.iter().copied()));
        assert_eq!(verdict.is_ok(), holds, "{texts:?}");
    }
}

#[test]
fn a_malformed_rule_says_what_is_wrong() {
    for (text, cause) in [
        ("cage 3 r1c1 r1c5", "expected a cell from r1c1 to r4c4, but found \"r1c5\""),
        ("cage 8 r1c1 r1c2", "between 3 and 7"),
        ("cage r1c1 r1c1", "names r1c1 twice"),
        ("sum r1c1", "expected the form of \"sum 6"),
        ("thermo r1c1 r1c2 r1c3 r1c4 r2c4", "there are 4 digits"),
        ("white r1c1 r2c2", "share no edge"),
        ("black 1 r1c1 r1c2", "from 2 to 4"),
        ("little-killer 4 r1c1 r2c2", "whole diagonal"),
        ("arrow r1c1 r2c2", "expected the form"),
        ("arrow r1c1 r1c2 / r2c2", "from 11 to 44"),
        ("clone r1c1 / r2c2 r3c3", "and the other 2"),
        ("jigsaw AAAB AABB CCDD CCDD", "the region of r1c1 has 5 cells, expected 4"),
        ("jigsaw AABB", "but found 4"),
        ("diagonal r1c1", "expected the form"),
        ("smoothie 5 r1c1", "there is no rule \"smoothie\""),
    ] {
        let error = rules::parse(text, Shape::new(2, 2).unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn files_and_exports_keep_every_rule() {
    for sample in samples() {
        let rules = |puzzle: &Puzzle| HashSet::<String>::from_iter(puzzle.rules().written());
        for name in ["toml", "json", "csv"].into_iter().filter(|_| sample.pencil_marks().is_empty())
        {
            let mut text = Vec::new();
            Writer::new(OutputFormat::named(name).unwrap()).write(&sample, &mut text).unwrap();
            let read = puzzle(str::from_utf8(&text).unwrap());
            assert_eq!((rules(&read), read.givens()), (rules(&sample), sample.givens()), "{name}");
        }
        assert!(
            Writer::new(OutputFormat::named("line").unwrap()).write(&sample, Vec::new()).is_err()
        );
        let (model, mut file) = (
            Recipe::named("sat-reduced").unwrap().formulation().encode(sample.problem()).unwrap(),
            Vec::new(),
        );
        ExportFormat::CNF.write(&sample, &model, &mut file).unwrap();
        let export = Decoder::new(&file[..]).unwrap();
        assert_eq!(rules(export.puzzle()), rules(&sample));
        assert_eq!(
            Solver::auto().solve(export.puzzle(), &Limits::up_to(2)).status(),
            Status::Unique
        );
    }
}

#[test]
fn a_conflict_names_the_cages_and_lines_in_it() {
    let texts = ["cage 3 r1c1 r1c2", "whisper r4c1 r4c2", "thermo r1c3 r1c4 r2c4"];
    let conflict = find_conflict(&with_rules(puzzle("...............3"), texts), &Limits::all())
        .unwrap()
        .unwrap();
    assert_eq!(
        (&conflict.rules[..], conflict.givens.len()),
        (&[texts[0].to_owned(), texts[2].into()][..], 0)
    );
    assert!(conflict.to_string().contains("[cage 3 r1c1 r1c2] and [thermo"), "{conflict}");
}
