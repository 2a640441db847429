//! What must hold whatever bytes a parser is given. Each function says whether they were accepted,
//! and can also serve as the target of a coverage-guided fuzzer.

use std::time::Duration;

use sudoku_lab::decode::{Decoded, Decoder};
use sudoku_lab::export::Experiment;
use sudoku_lab::formats::{InputFormat, OutputFormat, ReadOptions, Reader, Writer};
use sudoku_lab::{Limits, Puzzle, Recipe, Solver, Status, Stop, verify};

const EXPORT: &[u8] = include_bytes!("../fixtures/v1/exports/plain.lp");
const ANSWER: &[u8] = include_bytes!("../fixtures/v1/exports/plain.cnf.answer");

fn limits() -> Limits {
    Limits::up_to(2).with_timeout(Duration::from_millis(20)).with_memory(50 << 20)
}

/// All that decides a puzzle's solutions.
fn essence(puzzle: &Puzzle) -> impl PartialEq + std::fmt::Debug {
    let rules = std::collections::BTreeSet::from_iter(puzzle.rules().written());
    (puzzle.givens().clone(), puzzle.pencil_marks().to_vec(), rules)
}

/// Whatever is read can be written, read again and searched.
pub fn puzzles(bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    // The length chooses, so that the bytes alone repeat a failure.
    options.format = InputFormat::ALL.get(bytes.len() % 97).copied();
    options.shape = ["3x3", "2x2", "1x5"].get(bytes.len() % 31).map(|it| it.parse().unwrap());
    options.alphabet = ["A-D", "0-9A-F"].get(bytes.len() % 37).map(|it| it.parse().unwrap());
    options.column = ["2", "grid"].get(bytes.len() % 41).map(|&it| it.into());
    let records: Vec<_> = Reader::new(bytes, options).collect();
    assert!(!records.is_empty());
    for puzzle in records.iter().flatten().map(|record| &record.puzzle).take(2) {
        for &format in OutputFormat::ALL {
            let mut text = Vec::new();
            let written = Writer::new(format).lossy().write(puzzle, &mut text);
            // A setter's program takes only some boards.
            let is_common = puzzle.shape().is_standard() && puzzle.shape().side() <= 16;
            assert!(written.is_ok() || !is_common, "{written:?}");
            if ["toml", "json"].contains(&format.name()) {
                let again: Puzzle = str::from_utf8(&text).unwrap().parse().unwrap();
                assert_eq!(essence(&again), essence(puzzle));
            }
        }
        if puzzle.shape().side() <= 9 {
            let outcome = Solver::auto().solve(puzzle, &limits());
            assert_ne!(outcome.status(), Status::Error, "{}", outcome.stop);
        }
    }
    records.iter().any(Result::is_ok)
}

/// A recipe may be unsound, but it must not crash a solver.
pub fn recipe(bytes: &[u8]) -> bool {
    let Ok(recipe) = Recipe::read("fuzzed", bytes) else { return false };
    let text = recipe.to_toml().unwrap();
    assert_eq!(Recipe::from_toml("again", &text).unwrap().to_toml().unwrap(), text);
    let outcome = Solver::new(recipe).solve(&"1.....2..3......".parse().unwrap(), &limits());
    assert!(
        !matches!(&outcome.stop, Stop::Failed(it) if it.contains("crashed")),
        "{}",
        outcome.stop
    );
    assert_ne!(outcome.status(), Status::Unsolvable);
    true
}

pub fn answer(bytes: &[u8]) -> bool {
    decode(EXPORT, bytes)
}

pub fn export(bytes: &[u8]) -> bool {
    decode(bytes, ANSWER)
}

/// Whatever can be repeated gives a file that can be repeated.
pub fn experiment(bytes: &[u8]) -> bool {
    let Ok(Experiment { format, puzzle, recipe: Some(recipe), .. }) = Experiment::read(bytes)
    else {
        return false;
    };
    let mut file = Vec::new();
    if puzzle.shape().side() <= 9
        && let Ok(model) = recipe.options().encode(puzzle.problem())
        && format.write_with_recipe(&puzzle, &model, &recipe, &mut file).is_ok()
    {
        let again = Experiment::read(&file[..]).unwrap();
        assert_eq!(again.recipe.unwrap().to_toml(), recipe.to_toml());
    }
    true
}

pub fn decode(export: &[u8], answer: &[u8]) -> bool {
    let Ok(decoder) = Decoder::new(export) else { return false };
    let decoded = decoder.decode_all(answer);
    for decoded in decoded.iter().flatten() {
        if let Decoded::Solved(grid) = decoded {
            assert_eq!(verify(decoder.puzzle(), grid), Ok(()));
        }
    }
    decoded.is_ok()
}
