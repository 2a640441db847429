//! What the rules of published puzzles mean, and what they refuse.

use sudoku_lab::{Cell, Digit, Limits, Puzzle, Shape, Solver, Violation, rules, verify};

use crate::oracle::{BLANK, SOLUTION, grid, puzzle};
use crate::variants::with_rules;

#[test]
fn each_rule_holds_of_a_grid_just_when_a_setter_would_say_so() {
    // 1 2 4 3
    // 3 4 2 1
    // 4 3 1 2
    // 2 1 3 4
    for (holding, broken) in [
        ("sandwich 2 left1", "sandwich 3 left1"),
        ("skyscraper 3 left1", "skyscraper 3 right1"),
        ("hidden-skyscraper 3 left1", "hidden-skyscraper 3 right1"),
        ("x-sum 9 left2", "x-sum 9 right2"),
        ("numbered-room 2 right1", "numbered-room 4 right1"),
        ("shared-rank 3 top1", "shared-rank 2 top1"),
        ("between r1c1 r1c2 r1c3", "between r1c2 r1c3 r1c4"),
        ("lockout r1c1 r2c2 r2c1", "lockout r1c1 r1c2 r2c1"),
        ("entropic r1c1 r1c2 r1c3", "entropic r1c2 r1c3 r1c4"),
        ("modular r1c2 r1c3 r1c4", "modular r1c1 r1c2 r1c3"),
        ("zipper r1c1 r2c2 r2c1", "zipper r1c1 r1c2 r2c1"),
        ("sum-line 5 r3c2 r4c1 r3c1 r4c2", "sum-line 5 r4c1 r3c1 r4c2 r3c2"),
        ("sum-loop 5 r4c1 r3c1 r4c2 r3c2", "sum-loop 5 r4c1 r3c1 r3c2 r4c2"),
        ("double-arrow r1c1 r2c2 r2c1", "double-arrow r1c1 r1c2 r2c1"),
        ("slow-thermo r1c2 r2c3 r1c4", "slow-thermo r1c2 r2c3 r2c4"),
        ("lunchbox 3 r1c2 r2c1 r2c2", "lunchbox 3 r1c1 r1c2 r2c1 r2c2"),
        ("nabner r1c1 r2c1", "nabner r1c1 r1c2"),
        ("regex 1[^3]{2}(3|4) r1c1..r1c4", "regex 1.3? r1c1..r1c3"),
        ("quadruple r2c2..r3c3 [1 4]", "quadruple r2c2..r3c3 [1 1]"),
        ("contains-exactly r1c1 r2c4 r1c2 [1 1]", "contains-exactly r1c1 r2c4 r1c2 [1]"),
        ("look-and-say r1c1 r2c4 r1c2 (2 1) (0 4)", "look-and-say r1c1 r2c4 r1c2 (1 2) (0 1)"),
        ("column-index r1c3", "column-index r2c1"),
        ("row-index r1c1 r4c4", "row-index r2c1"),
        ("counting-circles r1c1 r1c2 r2c3", "counting-circles r1c1 r1c2"),
        ("count-distinct r1c2 / r1c1 r2c4 r2c2", "count-distinct r1c4 / r1c1 r2c4 r2c2"),
        ("same-values r1c1 r1c2 / r2c3 r2c4", "same-values r1c1 r1c2 / r2c2 r2c3"),
        ("equal-sum r1c1 r1c2 / r1c4", "equal-sum r1c1 r1c2 / r1c3"),
        ("equality-cage r1c1 r1c3", "equality-cage r1c1 r1c2"),
        ("rellik-cage 4 r1c1 r1c2", "rellik-cage 5 r1c1..r1c3"),
        ("pairs r1c1..r1c3 (1 2) (2 4)", "all-pairs r1c1..r1c3 (1 2) (2 4)"),
        ("or { odd r1c2 } { even r1c3 }", "or { odd r1c2 } { and { even r1c3 } { even r1c4 } }"),
        (
            "replicate r1c1 / r1c1 r3c3 { thermo r1c1 r1c2 }",
            "replicate r1c1 / r1c3 { thermo r1c1 r1c2 }",
        ),
        ("connected r1c1..r2c4 [2 4]", "connected [1 2]"),
    ] {
        let holds = |text| verify(&with_rules(puzzle(BLANK), [text]), &grid(SOLUTION)).is_ok();
        assert!(
            holds(holding) != holds(broken) && holds(holding),
            "{holding}: {}; {broken}: {}",
            holds(holding),
            holds(broken)
        );
    }
}

#[test]
fn extra_cells_never_multiply_a_count_and_come_with_a_solution() {
    let count = |rules: &[&str]| {
        Solver::auto().solve(&with_rules(puzzle(BLANK), rules.iter().copied()), &Limits::all())
    };
    assert_eq!(count(&["var a1..a3"]).count, 288);
    // Each row may be a region, so every Latin square has some regions.
    assert_eq!(count(&["chaos"]).count, 576);

    let outcome = count(&["var a1", "equal-sum a1 / r1c1 r1c2"]);
    assert_eq!(outcome.count, 96);
    let solution = outcome.solution.unwrap();
    let extras =
        Vec::from_iter(solution.extras().map(|(cell, digit)| (cell.to_string(), digit.get())));
    assert_eq!(extras, [("a1".into(), solution.values()[0] + solution.values()[1])]);

    let too_much = with_rules(puzzle(BLANK), ["var a1", "equal-sum a1 / r1c3 r1c4"]);
    assert_eq!(verify(&too_much, &grid(SOLUTION)), Err(Violation::NoExtraDigits));
}

#[test]
fn the_check_of_chaos_refuses_a_region_in_two_pieces() {
    let puzzle = with_rules(puzzle(BLANK), ["chaos"]);
    let passes = |regions: &str| {
        let mut grid = grid(SOLUTION);
        let cells: &[Cell] = puzzle.rules().extra_cells();
        cells
            .iter()
            .zip(regions.bytes())
            .for_each(|(&cell, number)| grid.set(cell, Digit::new(number - b'0')));
        puzzle.rules().iter().all(|rule| rule.check(&grid).is_ok())
    };
    assert!(passes("1111222233334444"));
    assert!(!passes("1112222133334444") && !passes("1211222233334444"));
    assert!(!passes("1122334422114433"));
}

/// Interactive Sudoku Solver finds none of these.
#[test]
fn a_sandwich_from_0_may_hold_every_other_digit() {
    let outcome = Solver::auto().solve(&puzzle(".Shape~4x4~0-3.Sandwich~3~R4"), &Limits::all());
    assert_eq!(outcome.count, 48);
}

#[test]
fn a_malformed_rule_names_the_rule_the_argument_and_the_cause() {
    for (text, parts) in [
        ("sandwich 2 left9", &["sandwich", "left9"][..]),
        ("sandwich 9 left1", &["sandwich", "9", "between 0 and 5"]),
        ("skyscraper 2 r1c1", &["skyscraper", "expected"]),
        ("regex (12 r1c1", &["regex", ")"]),
        ("quadruple r1c1..r2c2 [7]", &["quadruple", "7"]),
        ("pairs r1c1 r1c2 (1 2 3)", &["pairs", "expected"]),
        ("automaton r1c1 start a accept b (a b)", &["automaton", "expected"]),
        ("or { odd r1c1 } { evn r1c2 }", &["evn"]),
        ("or { odd r1c1", &["or", "}"]),
        ("replicate r1c1 / r4c4 { thermo r1c1 r1c2 }", &["replicate", "r4c5", "off the board"]),
    ] {
        let error = rules::parse(text, Shape::new(2, 2).unwrap()).unwrap_err().to_string();
        assert!(parts.iter().all(|part| error.contains(part)), "{text}: {error}");
    }
    for (rule, cause) in [("odd a1", "var"), ("chaos-count r1c1", "chaos"), ("doppelganger", "0")] {
        let error = format!("version = 1\nbox = '2x2'\nrules = ['{rule}']")
            .parse::<Puzzle>()
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{rule}: {error}");
    }
}

#[test]
fn a_rule_past_a_limit_is_refused() {
    let steps = String::from_iter((0..6000).map(|state| format!(" (s{state} 1 s{})", state + 1)));
    for (text, limit) in [
        (format!("automaton r1c1 start s0 accept s1{steps}"), "5000"),
        (format!("pairs r1c1 r1c2{}", " (1 2)".repeat(10_001)), "10000"),
        (format!("{}odd r1c1{}", "or { ".repeat(100_000), " }".repeat(100_000)), "32"),
        ("regex ((1{99}){99}){99} r1c1".into(), "2000"),
        (format!("regex {}1{} r1c1", "(".repeat(400), ")".repeat(400)), "12"),
    ] {
        let error = rules::parse(&text, Shape::CLASSIC).unwrap_err().to_string();
        assert!(error.contains(limit) && error.len() < 300, "{}: {error:.400}", &text[..20]);
    }
    let nest = format!("{}.~R1C1_1{}", ".Or".repeat(20_000), ".End".repeat(20_000));
    assert!(nest.parse::<Puzzle>().unwrap_err().to_string().contains("16"));
}

#[test]
fn the_docs_have_every_rule() {
    let page = include_str!("../../docs/variants.md");
    for rule in rules::optional() {
        assert!(page.contains(&format!("`{}`", rule.name())), "{}", rule.name());
    }
    for (example, _) in rules::examples() {
        let name = example.split(' ').next().unwrap();
        let is_example = |text: &str| {
            text.split(' ').next() == Some(name)
                && rules::parse(text, Shape::new(2, 2).unwrap()).is_ok()
        };
        assert!(page.split('`').any(is_example), "{name}");
    }
}
