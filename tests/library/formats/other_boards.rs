//! The Samurai, the forum's killers and SudokuPad's own forms.

use sudoku_lab::formats::{ReadOptions, Reader, Record};
use sudoku_lab::{Cell, Limits, Puzzle, Shape, Solver, Status};

const SAMURAI: &str = include_str!("../../../models/puzzles/samurai.txt");

fn read(text: &str) -> Vec<Result<Record, String>> {
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    records.map(|record| record.map_err(|error| error.to_string())).collect()
}

fn only(text: &str) -> Record {
    let mut records = read(text);
    assert_eq!(records.len(), 1, "{text}\n{records:?}");
    records.remove(0).unwrap()
}

/// The sample with these marks for a blank, for a hole and between two cells.
fn samurai(blank: &str, hole: &str, gap: &str) -> String {
    let givens = only(SAMURAI).puzzle.givens().clone();
    let mark = |cell: Cell| match Shape::SAMURAI.contains(cell) {
        true => givens.get(cell).map_or(blank.into(), |digit| digit.get().to_string()),
        false => hole.to_owned(),
    };
    let row =
        |row| Vec::from_iter((0..21).map(|column| mark(Cell::new(row, column)))).join(gap) + "\n";
    (0..21).map(row).collect()
}

#[test]
fn a_samurai_reads_the_same_however_it_is_saved() {
    let puzzle = only(SAMURAI).puzzle;
    assert_eq!((puzzle.shape(), puzzle.givens().values().len()), (Shape::SAMURAI, 369));
    assert_eq!(Solver::auto().solve(&puzzle, &Limits::up_to(2)).status(), Status::Unique);
    for text in [
        samurai("0", ".", ""),
        samurai(".", " ", "").replace('\n', "\r\n"),
        samurai("0", "0", " "),
        samurai("", "", ","),
        samurai(".", "x", "\t"),
        samurai(".", "", "").replace('\n', ""),
    ] {
        assert_eq!(only(&text).puzzle.givens(), puzzle.givens(), "{text}");
    }
}

#[test]
fn a_broken_samurai_is_one_error() {
    let whole = samurai("0", ".", "");
    let in_hole = format!("{}5{}", &whole[..22 * 19 + 10], &whole[22 * 19 + 11..]);
    for (text, cause) in [(&whole[..22 * 20], "has 20"), (&in_hole, "row 20 of a Samurai")] {
        let records = read(text);
        assert!(matches!(&records[..], [Err(error)] if error.contains(cause)), "{records:?}");
    }
}

#[test]
fn a_band_of_a_large_board_starts_no_samurai() {
    let row = format!("1{}\n", " .".repeat(17));
    assert_eq!(only(&vec![row.repeat(3); 6].join("\n")).puzzle.shape().side(), 18);
}

#[test]
fn both_killer_forms_give_their_cages() {
    // Each row is three cages: the first cell has the sum, and the others point left.
    let short = "6<<F<<O<<".repeat(9);
    let numbers = (0..81).map(|cell| format!("{}:", [6, 15, 24][cell / 3 % 3] * 256 + cell / 3));
    for text in [short, format!("3x3::k:{}", String::from_iter(numbers))] {
        let rules = only(&text).puzzle.rules().written();
        assert_eq!(rules.len(), 27, "{text}");
        assert_eq!(
            rules[..3],
            ["cage 6 r1c1 r1c2 r1c3", "cage 15 r1c4 r1c5 r1c6", "cage 24 r1c7 r1c8 r1c9"]
        );
    }
}

#[test]
fn a_sudokupad_link_gives_its_puzzle_and_warns_of_drawings() {
    let link = |more: &str| {
        let regions = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";
        let text = format!(
            "{{ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],re:{regions},ca:[{{ce:[[0,2],[0,3]],v:7}}]{more}}}"
        );
        format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text.as_str()))
    };
    let plain = only(&link(""));
    assert_eq!((plain.puzzle.to_string(), plain.warning), ("1...............".into(), None));
    assert_eq!(plain.puzzle.rules().written(), ["cage 7 r1c3 r1c4"]);
    let drawn = only(&link(",l:[{wp:[[0.5,0.5],[1.5,1.5]],th:9}]"));
    assert!(drawn.warning.unwrap().contains("drawings"));
    let marked = lz_str::compress_to_base64("{ce:[[{centremarks:[1,2]},,,],[,,,],[,,,],[,,,]]}");
    assert!(
        only(&format!("https://sudokupad.app/scl{marked}"))
            .warning
            .unwrap()
            .contains("pencil marks")
    );
    let error = "https://sudokupad.app/abcdef1234".parse::<Puzzle>().unwrap_err().to_string();
    assert!(error.contains("needs the network") && error.contains("link"), "{error}");
}
