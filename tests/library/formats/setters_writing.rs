//! What is written for a setter's program is read back as the same puzzle, or refused by name.

use sudoku_lab::formats::{OutputFormat, Writer};
use sudoku_lab::{Limits, Puzzle, Solver, rules};

use crate::oracle::{BLANK, by_solver, puzzle};
use crate::variants::{samples, setting_for};

fn written(format: &str, puzzle: &Puzzle) -> Result<String, String> {
    let mut text = Vec::new();
    let result = Writer::new(OutputFormat::named(format).unwrap()).write(puzzle, &mut text);
    result.map(|()| String::from_utf8(text).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn each_rule_keeps_its_solutions_or_is_refused_by_name() {
    let whole = rules::optional()
        .into_iter()
        .map(|rule| (rule.name().to_owned(), puzzle(BLANK).with_rule(rule)));
    let others = rules::examples()
        .into_iter()
        .map(|(text, _)| (text.split(' ').next().unwrap().into(), setting_for(&text)));
    let mut held = [0; 3];
    for (name, puzzle) in whole.chain(others) {
        let solutions = |puzzle: &Puzzle| by_solver(&mut Solver::auto(), puzzle, None).0;
        let expected = solutions(&puzzle);
        for (format, count) in ["iss", "fpuzzles", "sudokupad"].into_iter().zip(&mut held) {
            match written(format, &puzzle) {
                Ok(text) => {
                    assert_eq!(solutions(&text.parse().unwrap()), expected, "{name}: {text}");
                    *count += 1;
                }
                Err(refusal) => assert!(
                    refusal.contains(&name) || !puzzle.shape().is_standard(),
                    "{name}: {refusal}"
                ),
            }
        }
    }
    assert!(held[0] > 75 && held[1] > 35 && held[1] == held[2], "{held:?}");
}

#[test]
fn the_samples_stay_unique() {
    let answer = |puzzle: &Puzzle| {
        let outcome = Solver::auto().solve(puzzle, &Limits::up_to(2));
        (outcome.status(), outcome.solution)
    };
    for sample in samples() {
        for text in ["iss", "fpuzzles"].into_iter().flat_map(|format| written(format, &sample)) {
            assert_eq!(answer(&text.parse().unwrap()), answer(&sample), "{text}");
        }
    }
}
