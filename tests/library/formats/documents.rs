//! JSON, TOML, MiniZinc data and the Lloyd–Amos files.

use sudoku_lab::{Puzzle, Shape};

use super::{FIRST, SECOND, SMALL, check, check_with, flat_json, full, nested_json, read, rows};
use crate::boards::pattern;

#[test]
fn json_holds_a_puzzle_or_a_list_in_many_ways() {
    let forms = |line: &str| {
        let (flat, nested) = (flat_json(line), nested_json(line));
        [
            flat.replace('0', "null"),
            flat.replace(',', ",\n"),
            nested.replace('\n', ""),
            nested.replace(", ", ",\n      "),
            format!("[[\"{}\"]]", rows(line, "\",\"", "\",\"").join("\"],[\"")),
            format!("{{\"id\": 1, \"solution\": {}, \"Puzzle\": {flat}}}", flat_json(&full())),
            format!("{{\"size\": 9, \"tags\": [\"a\"], \"start\": {nested}}}"),
            format!("{{\"question\": \"{line}\", \"title\": \"a ] \\\" {{ b\"}}"),
            format!("{{\"grid\": [\"{}\"]}}", rows(line, "", "").join("\",\"")),
            format!(
                "{{\"data\": {{\"grids\": [{{\"value\": {nested}, \"solution\": {nested}}}]}}}}"
            ),
            flat,
            nested,
        ]
    };
    for line in [FIRST, SMALL] {
        for form in forms(line) {
            check(&form, &[line]);
            check(&format!("{form}\n\n{form}\n"), &[line; 2]);
            for count in [1, 2, 4, 9, 16, 81, 150] {
                let list = vec![&*form; count].join(",\n");
                check(&format!("[{list}]"), &vec![line; count]);
                check(&format!("{{\"puzzles\": [\n{list}\n]}}"), &vec![line; count]);
            }
        }
    }
    check(&format!("[\"{FIRST}\", \"{SECOND}\"]"), &[FIRST, SECOND]);
    for percent_given in [0, 10, 50] {
        let grid = pattern(Shape::new(4, 4).unwrap(), percent_given, 1);
        check(&format!("{:?}", grid.values().chunks(16).collect::<Vec<_>>()), &[&grid.to_string()]);
    }
}

#[test]
fn a_json_list_may_be_longer_than_any_line() {
    let list = format!("[{}]", vec![flat_json(FIRST); 8000].join(","));
    assert!(list.len() > 1 << 20);
    assert_eq!(read(&list), vec![FIRST; 8000]);
}

#[test]
fn a_json_line_cut_off_anywhere_spares_the_next() {
    for line in [
        flat_json(SMALL),
        format!("{{\"id\":\"a\",\"puzzle\":{},\"x\":[[1],[2]]}}", flat_json(SMALL)),
    ] {
        for end in 2..line.len() {
            check(&format!("{line}\n{}\n{line}\n", &line[..end]), &[SMALL, ":2:", SMALL]);
            check(&format!("{}\n{line}\n{line}\n", &line[..end]), &[":1:", SMALL, SMALL]);
        }
    }
}

#[test]
fn a_fault_in_json_is_named_with_its_place() {
    let (flat, nested) = (flat_json(SMALL), nested_json(SMALL));
    for (text, error) in [
        (nested.replace('3', "5"), ":4:7: a 4x4 board has no digit 5"),
        (nested.replace('3', "true"), ":4:7: expected a digit from 1 to 4"),
        (nested.replace('3', "2.5"), ":4:7: expected a digit from 1 to 4"),
        (nested.replace("0, 3", "3"), ":4:3: found 3 cells in this row, but 4 in others"),
        (nested.replace("0, 3", "0: 3"), ":4:5: cannot read this JSON: expected `,` or `]`"),
        (format!("{{\"puzzle\":{}}}", flat.replace('1', "NaN")), ":1:12: cannot read this JSON"),
        (flat.replace("0,3", "3"), ":1:1: found 15 cells"),
        ("[]".into(), ":1:1: expected a puzzle, but found \"[]\""),
        ("{\"index\":1,\"status\":\"invalid\"}".into(), ":1:1: expected a puzzle under the key"),
        (
            format!("{{\"a\":{flat},\"b\":{flat}}}"),
            ":1:44: both \"a\" and \"b\" could hold the puzzle; --column",
        ),
        (format!("{{\"puzzle\":{flat},\"rules\":[\"king\"]}}"), ":1:54: there is no rule \"king\""),
        (format!("{{\"puzzle\":{flat},\"cages\":[[1,2]]}}"), ":1:53: the rules under \"cages\""),
        ("[".repeat(100_000), ":1:33: JSON is nested deeper than the limit of 32"),
    ] {
        check(&format!("{text}\n{flat}"), &[error, SMALL]);
    }
    check_with("column=b", &format!("{{\"a\":[1],\"puzzle\":[2],\"b\":{flat}}}"), &[SMALL]);
    let (first, second) = (flat_json(FIRST), flat_json(SECOND));
    check(&format!("[{first},\n[1,,2],\n{second}]"), &[FIRST, ":2:4:", SECOND]);
    check(
        &format!("[{first},\n{second}"),
        &[FIRST, SECOND, ":1:1: found a list that is never closed"],
    );
}

#[test]
fn a_fault_in_a_puzzle_file_is_named_with_its_place() {
    let givens = format!("givens = \"{SMALL}\"\n");
    check(
        &format!("# mine\ntitle = 'x'\nversion = 1\n{givens}version = 1\n{givens}"),
        &[SMALL, SMALL],
    );
    for (text, error) in [
        (givens.clone(), ":1:1: expected version = 1"),
        (format!("[[puzzle]]\n{givens}"), ":1:1: expected version = 1"),
        (
            format!("version = 2\nnew = 1\n[[puzzle]]\n{givens}"),
            ":1:11: a newer sudoku-lab wrote it",
        ),
        (
            format!("version = 1\nrules = ['diagonal']\n[[puzzle]]\n{givens}"),
            ":1:1: expected only version",
        ),
    ] {
        check(&text, &[error]);
    }
    for (table, error) in [
        (format!("rule = ['diagonal']\n{givens}"), ":3:1: unknown field `rule`"),
        (
            format!("rules = ['king']\n{givens}"),
            ":3:10: there is no rule \"king\"; `sudoku-lab list`",
        ),
        (format!("box = '3x3'\n{givens}"), ":4:11: found 16 cells, expected 81"),
        (format!("box = '3'\n{givens}"), ":3:7: cannot read the box \"3\""),
        ("title = 'x'\n".into(), ":2:1: expected givens"),
        ("givens = '''\n1...\n..2.\n.5..\n...4'''\n".into(), ":6:2: a 4x4 board has no digit 5"),
        ("givens = \"1...\n".into(), ":3:"),
        (
            format!("{givens}[puzzle.pencil_marks]\nr5c1 = [1]\n"),
            ":5:1: expected a cell from r1c1 to r4c4",
        ),
        (
            format!("{givens}[puzzle.pencil_marks]\nr1c2 = [0]\n"),
            ":5:1: a 4x4 board has no digit 0",
        ),
        (format!("{givens}x = {}\n", "[".repeat(100_000)), ":4:"),
    ] {
        check(&format!("version = 1\n[[puzzle]]\n{table}[[puzzle]]\n{givens}"), &[error, SMALL]);
    }
}

#[test]
fn minizinc_data_is_read_in_each_syntax() {
    let cells = "1,_,_,_, 0,0,2,0, _,3,<>,_, _,_,_,4";
    for text in [
        format!("% 12 of 34\nx = array2d(1..n, 1..n, [ % 56\n{cells}\n]);\n\nn = 4;\n"),
        format!("/* 1; 2 */ n = 2; S = 2;\nstart =\n[| {} |];", cells.replace(", ", " |\n")),
        format!("puzzle = [{cells},]"),
    ] {
        check(&text, &[SMALL]);
    }
    check(&format!("n = 9;\nx = [{cells}];"), &[":1:5: expected n to be 4"]);
    check(&format!("x = [{}];", cells.replace('3', "7")), &[":1:26: a 4x4 board has no digit 7"]);
    check(&format!("x = [{cells}"), &[":1:41: expected ] to close the array"]);
    let with_regions = format!("x = [{cells}];\nregions = [{cells}];");
    check(&with_regions, &[":2:1: found a second array, \"regions\""]);
    check_with("column=x", &with_regions, &[SMALL]);
}

#[test]
fn lloyd_amos_cells_may_stand_in_any_layout() {
    let rows: Vec<String> =
        rows(SMALL, " ", " ").iter().map(|row| row.replace('.', "-1")).collect();
    for cells in [rows.join("\n"), rows.join(" "), rows.join(" ").replace(' ', "\n")] {
        check(&format!("2\n1\n{cells}\n2\n0\n{cells}"), &[SMALL, SMALL]);
    }
    check(&format!("3 1 {}", super::rows(FIRST, " ", " ").join(" ").replace('.', "-1")), &[FIRST]);
    check(&format!("3\n1\n{}", rows.join("\n")), &[":1:1: found 16 cells, expected 81"]);
    let short = format!("2\n1\n{}\n", rows.join("\n").replace("-1 3", "3"));
    check(&short.repeat(2), &[":5:1: found 3 cells in this row, expected 4", ":11:1:"]);
    assert_eq!(
        format!("4\n1\n{}", "-1 ".repeat(256)).parse::<Puzzle>().unwrap().shape().side(),
        16
    );
}
