//! Every encoding of a diagram and of a connected area gives the same solutions.

use sudoku_lab::{Recipe, Solver};

use crate::oracle::{by_checks_alone, by_solver, puzzle};
use crate::variants::with_rules;

#[test]
fn each_encoding_of_a_piece_is_exact_and_is_another_model() {
    for (key, choices, rules) in [
        ("diagrams", ["nodes", "edges"], ["sandwich 3 left2", "regex .*[34]1.* r4c1..r4c4"]),
        (
            "connections",
            ["flood", "tree"],
            ["connected r3c1..r4c3 [1 2 3]", "connected r1c2..r2c4 [2 3 4]"],
        ),
    ] {
        let puzzle = with_rules(puzzle("12.............."), rules);
        let expected = by_checks_alone(&puzzle, usize::MAX);
        assert!((2..24).contains(&expected.len()), "{rules:?}: {}", expected.len());
        for name in ["sat-extended", "sat-log", "sat-reduced", "ilp-reduced"] {
            let sizes = choices.map(|choice| {
                let recipe = Recipe::named(name).unwrap().with_setting(key, choice).unwrap();
                let (found, outcome) = by_solver(&mut Solver::new(recipe), &puzzle, None);
                assert_eq!(found, expected, "{name} with {key}={choice}");
                outcome.stats[..2].to_vec()
            });
            assert_ne!(sizes[0], sizes[1], "{name} ignores {key}");
        }
    }
}
