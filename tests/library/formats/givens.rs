//! Formats that list givens or positions: triples, ASP facts, AMPL data, HoDoKu and OpenSudoku.

use sudoku_lab::Puzzle;

use super::{FIRST, SECOND, SMALL, check, check_quiet, check_with, read_one, rows};

/// Each given, as `write` spells its row, column and digit.
pub fn listed(line: &str, write: impl Fn(usize, usize, char) -> String) -> String {
    let side = line.len().isqrt();
    let givens = line.char_indices().filter(|&(_, digit)| digit != '.');
    givens.map(|(at, digit)| write(at / side + 1, at % side + 1, digit)).collect()
}

pub fn ampl_table(line: &str) -> String {
    let header: Vec<String> = (1..=line.len().isqrt()).map(|column| column.to_string()).collect();
    let body: String =
        (1..).zip(rows(line, " ", " ")).map(|(row, cells)| format!("\n{row} {cells}")).collect();
    format!("param given default 0 : {} :={body};\n", header.join(" "))
}

pub fn game(line: &str) -> String {
    format!("<game data=\"{}\"/>\n", line.replace('.', "0"))
}

#[test]
fn triples_are_one_puzzle() {
    for line in [FIRST, SMALL] {
        for text in [
            listed(line, |row, column, digit| format!("{row} {column} {digit}\n")),
            listed(line, |row, column, digit| format!("{}\t{}\t{digit}\n", row - 1, column - 1)),
            listed(line, |row, column, digit| format!("({row}, {column}, {digit}),\n")),
            format!(
                "{}\n{}",
                line.len().isqrt(),
                listed(line, |row, column, digit| format!("{row},{column},{digit}\n"))
            ),
            format!(
                "value;col;row\n{}",
                listed(line, |row, column, digit| format!("{digit};{column};{row}\n"))
            ),
        ] {
            check_quiet(&text, line);
            check(&format!("{text}\n{text}{SECOND}"), &[line, line, SECOND]);
        }
    }
    let text = listed(SMALL, |row, column, digit| format!("{row} {column} {digit}\n"));
    check(&format!("{text}1 1 2\n"), &[":5:1: r1c1 has been given 1 already"]);
    check(&format!("{text}1 2\n2 1 3\n"), &[":5:1: expected a row, a column and a digit"]);
    check_with("box=2x2", &format!("{text}5 1 2\n"), &[":5:1: a 4x4 board has no row 5"]);
    assert!(read_one("box=3x3", &text).2.contains("no given is in the last row or column"));
}

#[test]
fn facts_are_one_puzzle() {
    let facts = listed(FIRST, |row, column, digit| format!("initial({row},{column},{digit}).\n"));
    for text in [
        facts.clone(),
        format!("% an instance\n#const n=9.\nx(1..9).\n{}", facts.replace('\n', " ")),
        format!(
            "subgrid_size(3).\n{}",
            listed(FIRST, |row, column, digit| format!(
                "initial(({row}, {column}), {digit}). % given\n"
            ))
        ),
    ] {
        check_quiet(&text, FIRST);
    }
    check(&format!("{facts}region(1,1,1)."), &[":29:1: found a second predicate, \"region\""]);
    check_with("column=initial", &format!("region(1,1,1).\n{facts}"), &[FIRST]);
    check(&format!("{facts}initial(1,3,x)."), &[":29:1: expected a row, a column and a digit"]);
    assert!(
        read_one("", &format!("{facts}:- x(R,R,D), x(S,S,D), R < S."))
            .2
            .contains("may hold a rule")
    );
}

#[test]
fn ampl_data_is_a_table_or_a_list() {
    let (table, list) = (
        ampl_table(FIRST),
        listed(FIRST, |row, column, digit| format!("\n[{row},{column}] {digit}")),
    );
    for text in [
        table.clone(),
        format!(
            "/* 1 2 3 4 5 6 7 8 9\n   1 2 3 4 5 6 7 8 9 */\ndata;\nparam m := 3; # boxes\n{table}end;\n"
        ),
        format!("param given := {list}\n;"),
    ] {
        check_quiet(&text, FIRST);
    }
    check_quiet(
        "param g : 1 2 :=\n1 1 .\n2 . .\n3 . 3\n4 . .\n: 3 4 :=\n1 . .\n2 2 .\n3 . .\n4 . 4;",
        SMALL,
    );
    check_quiet(&ampl_table("1.....3..2.....4").replace("0 :", "0 (tr) :"), SMALL);
    check(&ampl_table(SMALL).replace("3 . 3", "3 3"), &[":4:1: expected 5 numbers in this row"]);
    let with_regions = table.clone() + &table.replace("given", "region");
    check(&with_regions, &[":11:1: found a second table, \"region\""]);
    check_with("column=given", &with_regions, &[FIRST]);
}

#[test]
fn a_line_of_hodoku_has_its_placed_digits_and_deleted_candidates() {
    let placed = FIRST.replace('5', "+5");
    check(&format!(":0000:x:{placed}:::\n{placed}\n:0100-1:12:{FIRST}::213::7"), &[FIRST; 3]);
    let puzzle: Puzzle = ":0003:1:+1.....2..3.....4:212 312 413::221:".parse().unwrap();
    let marks: Vec<_> =
        puzzle.pencil_marks().iter().map(|(cell, digits)| format!("{cell} {digits:?}")).collect();
    assert_eq!(marks, ["r1c2 {1, 4}", "r1c3 {1, 2, 3}"]);
    check(&format!(":0000:x:{SMALL}:212 51::"), &[":1:30: expected a digit, a row and a column"]);
}

#[test]
fn each_game_of_opensudoku_is_a_puzzle() {
    let cell = |digit: char| if digit == '.' { "5|0|1|".into() } else { format!("{digit}|0|0|") };
    let saved = format!(
        "<game state=\"1\"\n data=\"version: 3&#10;{}\" />",
        SECOND.chars().map(cell).collect::<String>()
    );
    let file = |games: &str| {
        format!(
            "<?xml version=\"1.0\"?>\n<!-- a > b -->\n<opensudoku version=\"2\">\n<author>A &amp; B</author>\n<folder name=\"x > y\">{games}</folder>\n</opensudoku>\n"
        )
    };
    let text = file(&(game(FIRST) + &saved));
    check(&text, &[FIRST, SECOND]);
    check(&(text.replace('\n', " ") + "\n" + FIRST), &[FIRST, SECOND, FIRST]);
    assert_eq!(file(&game(FIRST)).parse::<Puzzle>().unwrap().author(), Some("A & B"));
    check(&file(&(game(&FIRST[1..]) + &game(SECOND))), &[":5:22: found 80 cells", SECOND]);
    check(
        &file(&(game(FIRST).replace("\"/>", "") + &game(SECOND))),
        &[":5:22: cannot read this XML", SECOND],
    );
    check(&file(&format!("<puzzle>{FIRST}</puzzle>")), &[":5:30: found cells that are not"]);
    check(&file(&game(FIRST).repeat(12_000)).replace('\n', ""), &[FIRST; 12_000]);
}
