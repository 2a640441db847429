//! Arrays as programs write them, quoted grids, and grids of candidates.

use sudoku_lab::Puzzle;

use super::{FIRST, SECOND, SMALL, bare, check, check_quiet, full, read_one, rows};

/// The rows between `open` and `close`, with `comma` between cells and `between` between rows.
fn array(line: &str, [open, comma, close, between]: [&str; 4]) -> String {
    format!("{open}{}{close}", rows(line, comma, comma).join(&format!("{close}{between}{open}")))
}

pub fn samples(line: &str) -> Vec<String> {
    let zeros = &line.replace('.', "0");
    let flat = rows(zeros, ", ", ", ");
    vec![
        format!("[{}]", array(zeros, ["[", " ", "]", "\n "])),
        format!("[{}]", array(zeros, ["[", ". ", ".]", "\n "])),
        format!("array([{}], dtype=int8)", array(zeros, ["[", ", ", "]", ",\n       "])),
        format!("array([{}])", flat.join(",\n       ")),
        format!("grid = np.array([{}]).reshape(9, 9)", flat.join(", ")),
        array(zeros, ["", ".000000000000000000e+00 ", ".000000000000000000e+00", "\n"]),
        array(zeros, ["[", ", ", "]", "\n"]),
        array(line, ["['", "', '", "']", "\n"]),
        array(zeros, ["{", ",", "}", ",\n"]),
        format!(
            "import numpy\n\nN = 9\nBOARD = [\n    {},  # last\n]\nprint(solve(BOARD))",
            array(zeros, ["[", ", ", "]", ",  # row\n    "])
        ),
        format!("[{}]", array(line, ["[", ", ", "]", ", "]).replace('.', "NaN")),
        format!("Input: board = [{}]", array(line, ["[\"", "\",\"", "\"]", "\n,"])),
        format!("Input: board = \n[{}]", array(line, ["[\"", "\",\"", "\"]", "\n,"])),
        format!("char[][] board = {{\n{}\n}};", array(line, ["new char[]{'", "', '", "'}", ",\n"])),
        format!(
            "#include <stdio.h>\n/* One puzzle,\n   for a test. */\nint main() {{\n  int grid[9][9] = {{{}}};\n  return 0;\n}}",
            array(zeros, ["{", ", ", "}", ", // row\n"])
        ),
        format!("int grid[9][9] =\n{{\n{}\n}};", array(zeros, ["{", ", ", "}", ",\n"])),
        format!("int cells[81] = {{{}}};", flat.join(", ")),
        format!("let grid: [[u8; 9]; 9] = [\n{}\n];", array(zeros, ["[", ", ", "]", ",\n"])),
        format!("let grid = vec![{}];", array(zeros, ["vec![", ", ", "]", ",\n"])),
        format!("A = [{}];", rows(zeros, " ", " ").join(";\n")),
        format!("m <- matrix(c({}), nrow = 9, byrow = TRUE)", flat.join(",\n")),
        format!("puzzle = [\n{},\n]", array(line, ["  '", "", "'", ",\n"])),
        format!("puzzle = ({})", array(line, ["\"", "", "\"", "\n  "])),
        format!("puzzle = \"{line}\""),
        format!("{:?}", bare(line)),
        format!(
            "{{'hard': False, 'puzzle': [{}]}}",
            array(line, ["[", ", ", "]", ", "]).replace('.', "None")
        ),
        array(zeros, ["  - [", ", ", "]", "\n"]),
        format!("puzzle = \"\"\"\n{}\"\"\"", bare(line)),
        format!("puzzle = \"\"\"{}\"\"\"", bare(line).trim_end()),
        format!("String puzzle = {};", array(line, ["\"", " ", "\\n\"", " +\n"])),
        format!("\"{}\"", rows(line, " ", " ").join("\n")),
        array(line, ["\"", "", "\"", ",\n"]),
        array(line, ["> > ", " ", "", "\n"]),
    ]
}

#[test]
fn an_array_is_read_in_any_language() {
    for (first, second) in samples(FIRST).into_iter().zip(samples(SECOND)) {
        check_quiet(&first, FIRST);
        check(&format!("{first}\n\n{second}\n\n{FIRST}"), &[FIRST, SECOND, FIRST]);
    }
    let [first, second] = [FIRST, SECOND].map(|line| array(line, ["['", "', '", "']", ", "]));
    check(&format!("boards = [[{first}],\n[{second}]]"), &[FIRST, SECOND]);
    check(&format!("[[{first}],\n[{second}],]"), &[FIRST, SECOND]);
}

#[test]
fn a_fault_in_an_array_is_named_with_its_place() {
    let text = "b = [[1, 0, 0, 0],\n  [0, 0, 2, 0],\n  [0, 3, 0, 0],\n  [0, 0, 0, 4]]";
    for (faulty, error) in [
        (text.replace('3', "7"), ":3:7: a 4x4 board has no digit 7"),
        (text.replace('3', "three"), ":3:7: expected a digit from 1 to 4"),
        (text.replace("0, 3", "3"), ":3:3: found 3 cells in this row, but 4 in others"),
        (text.replace("  [0, 3, 0, 0],\n", ""), ":1:6: a grid with 4 cells a row needs 4 rows"),
        (
            format!("matrix(c({}), 4)", rows(SMALL, ",", ",").join(",")),
            ":1:1: R fills this matrix column by column",
        ),
    ] {
        check(&format!("{faulty}\n{FIRST}"), &[error, FIRST]);
    }
    check(&text.replace("]]", "]"), &[":1:5: found a bracket that is never closed"]);
    check(&format!("Puzzle (hard\n{}", rows(FIRST, " ", " ").join("\n")), &[FIRST]);
    let output = array(&full(), ["[\"", "\",\"", "\"]", ","]);
    check(&format!("{}\nOutput: [{output}]", samples(FIRST)[11]), &[FIRST, &full()]);
}

#[test]
fn some_cells_of_a_grid_may_list_their_candidates() {
    for text in [
        "1 24 . 34\n. . 2 .\n. 3 . .\n. . . 4",
        "1 {2,4} 0 {3, 4}\n0 0 2 0\n0 3 0 0\n0 0 0 4",
        "1 (24) . (34)\n. . 2 .\n. 3 . .\n. . . 4",
        "1,24,,34\n,,2,\n,3,,\n,,,4",
        "1,\"2,4\",,\"3,4\"\n,,2,\n,3,,\n,,,4",
        "u1 24 1234 34\n1234 1234 u2 1234\n1234 3 1234 1234\n1234 1234 1234 4",
        "b = [[1, [2, 4], 0, {3, 4}], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]",
    ] {
        check_quiet(text, SMALL);
        let puzzle: Puzzle = text.parse().unwrap();
        let marks: Vec<_> = puzzle
            .pencil_marks()
            .iter()
            .map(|(cell, digits)| format!("{cell} {digits:?}"))
            .collect();
        assert_eq!(marks, ["r1c2 {2, 4}", "r1c4 {3, 4}"], "{text}");
    }
    let (_, _, warning) = read_one("", "1 24 . .\n. . 2 .\n. 3 . .\n. . . 4");
    assert!(warning.contains("\"24\" is read as the candidates"), "{warning}");
    check("1 24 . 34\n. . 2 .\n. 33 . .\n. . . 4", &[":3:3: a 4x4 board has no digit 33"]);
}
