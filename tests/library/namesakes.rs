//! A user's rule keeps its own meaning under the name of any built-in rule.

use std::sync::Arc;

use sudoku_lab::decode::Decoder;
use sudoku_lab::export::ExportFormat;
use sudoku_lab::formats::{OutputFormat, ReadOptions, Reader, Writer};
use sudoku_lab::problem::Lowering;
use sudoku_lab::rules::{self, Rule};
use sudoku_lab::{Cell, Grid, Puzzle, Solver};

use crate::conformance::assert_every_recipe_is_exact;
use crate::oracle::{BLANK, by_checks_alone, by_solver, puzzle, tuned};

/// The four corners differ.
#[derive(Debug)]
struct Corners(&'static str);

fn corners() -> [Cell; 4] {
    [(0, 0), (0, 3), (3, 0), (3, 3)].map(|(row, column)| Cell::new(row, column))
}

impl Rule for Corners {
    fn name(&self) -> &'static str {
        self.0
    }

    fn summary(&self) -> &'static str {
        "the corners differ"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        let digits: Vec<_> = corners().into_iter().filter_map(|cell| grid.get(cell)).collect();
        let repeats = (0..digits.len()).any(|place| digits[..place].contains(&digits[place]));
        if repeats { Err(corners().into()) } else { Ok(()) }
    }

    fn lower(&self, lowering: &mut Lowering) {
        lowering.all_different(corners());
    }
}

fn with_own(puzzle: Puzzle, name: &'static str) -> Puzzle {
    puzzle.with_rule(Arc::new(Corners(name)))
}

fn built_in_names() -> Vec<&'static str> {
    let local = rules::examples()
        .into_iter()
        .map(|(text, _)| rules::parse(&text, puzzle(BLANK).shape()).unwrap());
    ["row", "column", "box"]
        .into_iter()
        .chain(rules::optional().into_iter().chain(local).map(|rule| rule.name()))
        .collect()
}

#[test]
fn it_has_its_own_solutions_under_every_built_in_name() {
    let start = || puzzle("12..............");
    let expected = by_checks_alone(&with_own(start(), "corners"), usize::MAX);
    assert!((1..24).contains(&expected.len()));
    for (place, name) in built_in_names().into_iter().enumerate() {
        let own = with_own(start(), name);
        // All recipes under all names would take long, and only the first names have their own keys.
        let found = match place < 3 || place % 5 == 0 {
            true => assert_every_recipe_is_exact(&own),
            false => crate::oracle::by_solver(&mut sudoku_lab::Solver::auto(), &own, None).0,
        };
        assert_eq!(found, expected, "{name}");
        assert_eq!(own.rules().added(), [name]);
    }
}

#[test]
fn what_is_done_to_the_built_in_rule_leaves_it_alone() {
    let jigsaw = rules::parse("jigsaw AAAB CABB CCDB CDDD", puzzle(BLANK).shape()).unwrap();
    let solutions = |name| {
        by_checks_alone(&with_own(puzzle(BLANK), name).with_rule(jigsaw.clone()), usize::MAX)
    };
    assert_eq!(solutions("box"), solutions("corners"));
    assert_ne!(
        solutions("box"),
        by_checks_alone(&puzzle(BLANK).with_rule(jigsaw.clone()), usize::MAX)
    );

    // The key is about the built-in boxes alone.
    let size = |name| {
        tuned("sat-extended", "boxes=neither triads=true")
            .options()
            .encode(with_own(puzzle(BLANK), name).problem())
    };
    assert_eq!(size("box").unwrap().size(), size("corners").unwrap().size());
}

#[test]
fn no_file_that_names_it_is_read_as_the_built_in_rule() {
    for name in built_in_names().into_iter().chain(["corners", "Diagonal"]) {
        let own = with_own(puzzle(BLANK), name);
        let error = serde_json::to_string(&own).unwrap().parse::<Puzzle>().unwrap_err();
        assert!(
            error.is_unsupported
                && error.cause.contains(&format!("{name:?} belongs to the program")),
            "{error}"
        );
        assert!(rules::parse(&own.rules().written()[0], own.shape()).is_err(), "{name}");
        for format in ["json", "toml", "csv", "line"] {
            assert!(
                Writer::new(OutputFormat::named(format).unwrap()).write(&own, Vec::new()).is_err()
            );
        }

        let (mut file, format) = (Vec::new(), ExportFormat::CNF);
        format
            .write(
                &own,
                &format.default_recipe().options().encode(own.problem()).unwrap(),
                &mut file,
            )
            .unwrap();
        let error = Decoder::new(&file[..]).unwrap_err();
        assert!(
            error.cause.starts_with(&format!("cannot verify the unknown rule {name:?}")),
            "{error}"
        );
    }
}

#[test]
fn a_file_that_names_the_built_in_rule_gets_both_and_a_warning() {
    let mut options = ReadOptions::default();
    options.rules.push(Arc::new(Corners("anti-knight")));
    let text = format!(r#"{{"puzzle": "{BLANK}", "rules": ["anti-knight"]}}"#);
    let record = Reader::new(text.as_bytes(), options).next().unwrap().unwrap();
    assert!(record.warning.unwrap().contains("anti-knight is read as the built-in rule"));
    assert_eq!(record.puzzle.rules().written(), ["anti-knight", "own:anti-knight"]);
    let both = with_own(puzzle(BLANK), "corners").with_rule(rules::named("anti-knight").unwrap());
    assert_eq!(
        by_solver(&mut Solver::auto(), &record.puzzle, None).0,
        by_checks_alone(&both, usize::MAX)
    );
}
