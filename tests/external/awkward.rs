//! Files in the forms that people really have, against what their authors meant.

use std::fs;

use sudoku_lab::formats::{ReadOptions, Reader};
use sudoku_lab::{Cell, Digit};

use crate::command::lab;
use crate::public_puzzles::{data, on_data};

#[test]
#[ignore = "needs the public puzzles"]
fn each_awkward_file_has_its_expected_outcome() {
    let table = fs::read_to_string(data().join("awkward_files/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= 37);
    for row in rows {
        let [file, outcome, value] = row[..] else { panic!("{row:?}") };
        let command = if outcome == "counts" { "count" } else { "solve" };
        let run = on_data(&format!("{command} awkward_files/{file}"));
        let expected: Vec<&str> = value.split_whitespace().collect();
        match outcome {
            "solves" | "counts" => assert_eq!(run.lines(), expected, "{file}: {}", run.err),
            // Each of these rules is read, so none need be named.
            "solves-or-names" => assert_eq!(run.lines(), expected[..1], "{file}: {}", run.err),
            "one-refusal" => {
                assert_eq!((run.lines().len(), run.code), (1, 2), "{file}");
                assert_eq!(run.err.matches("seems to be").count(), 1, "{}", run.err);
            }
            _ => panic!("{row:?}"),
        }
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn every_puzzle_can_be_pasted_from_a_spreadsheet() {
    for file in ["classic/typical.txt", "classic/17_clue.txt"] {
        let lines = on_data(&format!("convert --to line {file}")).out;
        for line in lines.lines() {
            let cells: Vec<&str> =
                line.split_inclusive(|_| true).map(|cell| cell.trim_matches('.')).collect();
            let pasted: String = cells.chunks(9).map(|row| row.join("\t") + "\r\n").collect();
            assert_eq!(
                pasted.parse::<sudoku_lab::Puzzle>().map(|puzzle| puzzle.to_string()).as_deref(),
                Ok(line)
            );
        }
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn hodoku_s_positions_lack_their_deleted_candidates() {
    let text = fs::read_to_string(data().join("positions/hodoku_reglib.txt")).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| line.starts_with(':')).collect();
    let records: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default()).collect();
    assert_eq!(records.len(), lines.len());
    for (line, record) in lines.iter().zip(records) {
        let (puzzle, fields) = (record.unwrap().puzzle, Vec::from_iter(line.split(':')));
        assert_eq!(puzzle.givens().to_string(), fields[3].replace('+', ""));
        for deleted in fields[4].split_whitespace() {
            let [digit, row, column] = [0, 1, 2].map(|at| deleted.as_bytes()[at] - b'0');
            let (cell, digit) = (
                Cell::new(usize::from(row - 1), usize::from(column - 1)),
                Digit::new(digit).unwrap(),
            );
            let marks = puzzle.pencil_marks().iter().find(|(marked, _)| *marked == cell);
            let is_gone = marks.is_some_and(|(_, digits)| !digits.contains(digit));
            assert!(
                is_gone || puzzle.givens().get(cell).is_some_and(|given| given != digit),
                "{line}"
            );
        }
    }
    assert!(!lab("solve", &text).out.contains("unsolvable"));
}
