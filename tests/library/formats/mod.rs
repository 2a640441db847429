//! Puzzles as people have them: each is read right, or refused with its place and cause.

mod accounting;
mod code;
mod documents;
mod dress;
mod givens;
mod grids;
mod lines;
mod other_boards;
mod setters;
mod setters_writing;
mod sheets;
mod streams;
mod tables;
mod writing;

pub use code::samples as code_samples;
pub use setters::COMPRESSED;

use std::io::Read;

use sudoku_lab::Shape;
use sudoku_lab::formats::{InputFormat, ReadOptions, Reader};

use crate::boards::pattern;

const SMALL: &str = "1.....2..3.....4";
pub const FIRST: &str =
    "97.....84..59......8..2.....3.8..216...3.4...856..2.4.....7..3......14..16.....98";
const SECOND: &str =
    "....9.1..3.58.6........7.6.2.....85.4..7.8..6.73.....1.2.4........9.53.8..8.7....";

/// A full 9×9 grid.
fn full() -> String {
    pattern(Shape::new(3, 3).unwrap(), 100, 1).to_string()
}

/// Each record in the `line` format, or as its error in the form `:line:column: cause`.
fn read_with(source: impl Read, options: ReadOptions) -> Vec<String> {
    let records = Reader::new(source, options);
    records
        .map(|record| {
            record.map_or_else(
                |error| crate::advice::read_error(error).in_file(""),
                |record| record.puzzle.to_string(),
            )
        })
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), ReadOptions::default())
}

/// Options from words such as `from=csv column=2`.
fn options(words: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for (key, value) in words.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        match key {
            "from" => options.format = Some(InputFormat::named(value).unwrap()),
            "box" => options.shape = Some(value.parse().unwrap()),
            "alphabet" => options.alphabet = Some(value.parse().unwrap()),
            _ => options.column = Some(value.into()),
        }
    }
    options
}

/// Checks each record. Of an error, only the start need be given.
#[track_caller]
fn check_with(words: &str, text: &str, expected: &[&str]) {
    let records = read_with(text.as_bytes(), options(words));
    let fits = |(found, wanted): (&String, &&str)| {
        found == wanted || wanted.starts_with(':') && found.starts_with(wanted)
    };
    assert!(
        records.len() == expected.len() && records.iter().zip(expected).all(fits),
        "{}\nread as {records:#?}\nexpected {expected:#?}",
        &text[..text.floor_char_boundary(2000)]
    );
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    check_with("", text, expected);
}

/// The one puzzle in a text, with its rules and its warning.
#[track_caller]
fn read_one(words: &str, text: &str) -> (String, String, String) {
    let records: Vec<_> = Reader::new(text.as_bytes(), options(words)).collect();
    let [Ok(record)] = &records[..] else {
        panic!("{text}\nread as {:#?}", read_with(text.as_bytes(), options(words)))
    };
    let rules = record.puzzle.rules().written().join("; ");
    (record.puzzle.givens().to_string(), rules, record.warning.as_deref().unwrap_or("").into())
}

/// Checks that the text is this plain puzzle, and nothing to warn of.
#[track_caller]
fn check_quiet(text: &str, expected: &str) {
    assert_eq!(read_one("", text), (expected.into(), "".into(), "".into()), "{text}");
}

/// A one-line puzzle as rows, with `cell` between cells and `bar` between boxes.
fn rows(line: &str, cell: &str, bar: &str) -> Vec<String> {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    let shape = Shape::with_side(cells.len().isqrt()).unwrap();
    let row = |row: &[String]| {
        row.chunks(shape.box_columns())
            .map(|in_box| in_box.join(cell))
            .collect::<Vec<_>>()
            .join(bar)
    };
    cells.chunks(shape.side()).map(row).collect()
}

/// The rows of a 9×9 with a line between its bands.
fn banded(rows: &[String], line: &str) -> String {
    let bands: Vec<String> = rows.chunks(3).map(|band| band.join("\n") + "\n").collect();
    bands.join(&format!("{line}\n"))
}

fn bare(line: &str) -> String {
    rows(line, "", "").join("\n") + "\n"
}

/// A spreadsheet's cells, with empty ones for blanks.
fn sheet(line: &str, delimiter: &str) -> String {
    rows(line, delimiter, delimiter).join("\n").replace('.', "") + "\n"
}

fn flat_json(line: &str) -> String {
    format!("[{}]", rows(line, ",", ",").join(",").replace('.', "0"))
}

fn nested_json(line: &str) -> String {
    format!("[\n  [{}]\n]", rows(line, ", ", ", ").join("],\n  [").replace('.', "0"))
}

/// Two puzzles in each family of formats.
pub fn samples() -> Vec<String> {
    let both = |write: &dyn Fn(&str) -> String| write(FIRST) + &write(SECOND);
    let dzn = |puzzle: &str| rows(puzzle, ", ", ", ").join(",\n").replace('.', "_");
    vec![
        both(&|puzzle| format!("{puzzle}\n")),
        both(&|puzzle| format!("Grid 01\n{}", bare(puzzle))),
        both(&|puzzle| banded(&rows(puzzle, " ", " | "), "------+-------+------") + "\n"),
        both(&|puzzle| sheet(puzzle, ";")),
        format!("id,puzzle\n1,{FIRST}\n2,\"{SECOND}\"\n"),
        both(&|puzzle| format!("{{\"puzzle\": {}}}\n", flat_json(puzzle))),
        format!("[{},\n{}]\n", nested_json(FIRST), nested_json(SECOND)),
        both(&|puzzle| {
            format!("3\n1\n{}\n", rows(puzzle, "\t", "\t").join("\t\n").replace('.', "-1"))
        }),
        both(&|puzzle| format!("n = 9;\nx = array2d(1..n, 1..n, [\n{}]);\n", dzn(puzzle))),
        format!(
            "version = 1\n{}",
            both(&|puzzle| format!("[[puzzle]]\ngivens = \"\"\"\n{}\"\"\"\n", bare(puzzle)))
        ),
        both(&|line| {
            format!("board = [[{}]]\n", rows(line, ", ", ", ").join("],\n  [").replace('.', "0"))
        }),
        both(&|line| format!(":0000:x:{line}:::\n")),
        format!("<opensudoku>\n{}</opensudoku>\n", both(&givens::game)),
        both(&|line| givens::ampl_table(line) + "end;\n"),
        both(&|line| {
            format!(
                "3x3:{}\n",
                line.replace('.', "a").chars().flat_map(|cell| [cell, '_']).collect::<String>()
            )
        }),
        both(&|line| format!("https://puzz.link/p?sudoku/9/9/{}\n", line.replace('.', "g"))),
        both(&|line| {
            givens::listed(line, |row, column, digit| format!(".~R{row}C{column}_{digit}")) + "\n"
        }),
        both(&|line| {
            let cell = |cell: &str| {
                if cell == "." {
                    "{}".into()
                } else {
                    format!("{{\"value\": {cell}, \"given\": true}}")
                }
            };
            let row = |row: &String| Vec::from_iter(row.split(' ').map(cell)).join(", ");
            format!(
                "{{\"size\": 9, \"grid\": [[{}]]}}\n",
                Vec::from_iter(rows(line, " ", " ").iter().map(row)).join("],\n [")
            )
        }),
        both(&|line| {
            format!(
                "|{}\n|{}\n|{}|\n\n",
                " |".repeat(9),
                "-|".repeat(9),
                rows(line, " | ", " | ").join(" |\n| ").replace('.', " ")
            )
        }),
        both(&|line| sheet(line, "\t") + "\n"),
        // These two, like TOML, have no end of their own.
        both(&|line| {
            givens::listed(line, |row, column, digit| format!("{row} {column} {digit}\n")) + "\n"
        }),
        both(&|line| {
            givens::listed(line, |row, column, digit| format!("initial({row},{column},{digit}).\n"))
                + "\n"
        }),
    ]
}
