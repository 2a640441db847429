//! One puzzle a line: cells, pencil marks and alphabets.

use sudoku_lab::{Cell, Digit, Puzzle, Shape};

use super::{FIRST, SECOND, SMALL, bare, check, check_with, full, read, rows};
use crate::boards::pattern;

#[test]
fn a_puzzle_is_read_whatever_stands_beside_it() {
    let solution = full();
    for blank in [".", "0", "_", "*", "-", "?"] {
        let cells = FIRST.replace('.', blank);
        for text in [
            cells.clone(),
            format!("  {cells}  # 1234123412341234"),
            format!("{cells} 7.2"),
            format!("{cells}:1:{solution}"),
            format!("{cells},{solution}"),
            format!("{solution}\t{cells}"),
            format!("{cells};ED=11.9/11.9/3.4;took 20 s on 2024-01-15"),
            format!("{cells} see https://example.org/{}", "puzzle-1/".repeat(10)),
            format!("00015097c6c3 {cells}  7.2"),
            format!("0000000000000001 {cells}"),
            format!("00015097c6c300015097c6c300015097 {cells}"),
            format!("01234567-0123-4012-8012-012345678901,{cells}"),
            format!("Puzzle 12: \"{cells}\""),
            format!("| 12 | {cells} | hard |"),
            rows(&cells, "", "").join(" "),
            rows(&cells, "", "").join("/"),
            rows(&cells, " ", " ").join(" "),
            rows(&cells, ",", ",").join(","),
        ] {
            check(&format!("{text}\n{text}"), &[FIRST, FIRST]);
        }
    }
    check(&format!("{SMALL}:1:1243342143122134\n7 {SMALL} 1.2"), &[SMALL, SMALL]);
}

#[test]
fn a_line_of_any_wrong_length_is_one_error_in_its_place() {
    for puzzle in [FIRST, SECOND, &FIRST.replace('.', "0")] {
        let long = puzzle.repeat(2);
        for length in (1..=162).filter(|&length| length != 81) {
            let bad = &long[..length];
            check(&format!("{SECOND}\n{bad}\n{FIRST}"), &[SECOND, ":2:", FIRST]);
            check(&format!("{SECOND}\n{bad}\n{bad}\n"), &[SECOND, ":2:", ":3:"][..]);
        }
    }
    check(&format!("{}\n{FIRST}", &FIRST[1..]), &[":1:1: found 80 cells, expected 81", FIRST]);
    check(&format!("{} {}", &FIRST[1..], full()), &[":1:1: found 80 cells"]);
    check(&format!("{}\n{FIRST}", &FIRST[..9]), &[":1:1: found 9 cells", FIRST]);
}

#[test]
fn a_9x9_cut_to_the_length_of_an_8x8_is_not_taken_for_one() {
    let cut = FIRST[..64].replace('9', ".");
    check(&format!("{FIRST}\n{cut}"), &[FIRST, ":2:1: found 64 cells, expected 81; --box 2x4"]);
    check(&SECOND[..64].replace('9', "."), &[":1:1: found 64 cells, expected 81; --box 2x4"]);
    check_with("box=2x4", &cut, &[&cut]);
    let sizes =
        [9, 8, 6, 4, 9].map(|side| pattern(Shape::with_side(side).unwrap(), 40, 1).to_string());
    assert_eq!(read(&sizes.join("\n")), sizes);
}

#[test]
fn a_bad_line_is_named_and_spares_its_neighbours() {
    for (bad, error) in [
        ("1.....2..3.....", ":2:1: found 15 cells, expected 81"),
        ("1.....2..3.....4.", ":2:1: found 17 cells"),
        (
            "1.....2..x.....4",
            ":2:10: expected a digit from 1 to 4, or . for a blank, but found \"x\"",
        ),
        ("1.....2..5.....4", ":2:10: a 4x4 board has no digit 5"),
        ("1.....2..3.....4 1.....2..3.....4", ":2:18: found more cells beside the puzzle"),
        (&FIRST.replacen('5', "é", 1), ":2:12: expected a digit from 1 to 9"),
        (&FIRST.replacen('5', "5?", 1), ":2:13: expected a digit"),
        (&format!("{FIRST},{SECOND}"), ":2:83: found more cells"),
        ("not a puzzle", ":2:1: expected a puzzle, but found the text \"not a puzzle\""),
        ("123456789", ":2:1: found 9 cells"),
        ("unsolvable", ":2:1: expected a puzzle"),
        (".........................", ":2:1: found 25 cells, expected 81; --box 1x5"),
        ("4.3E+80", ":2:1: found \"4.3E+80\": a spreadsheet"),
        (&"1".repeat(3 << 20), ":2:1: the line is longer than the limit"),
        (&". ".repeat(101 * 101), ":2:1: found more cells than the limit of 100x100"),
    ] {
        for neighbour in [SMALL, FIRST] {
            check(&format!("{neighbour}\r\n{bad}\n{neighbour}"), &[neighbour, error, neighbour]);
            check(&format!("{neighbour}\n{bad}"), &[neighbour, error]);
        }
    }
}

#[test]
fn titles_and_dates_are_no_records() {
    for title in ["My 2 puzzles", "2024-01-15", "15.01.2024 10:30", "20240115", "Puzzle", "Hard:"] {
        check(&format!("{title}\n=======\n{FIRST}\n{SECOND}"), &[FIRST, SECOND]);
        check(&format!("{title}\n{FIRST}\n{title}\n{SECOND}"), &[FIRST, SECOND]);
        check(&format!("{FIRST}\n\n{title}\n{SMALL}"), &[FIRST, SMALL]);
        check(&format!("{FIRST}\n{title}\n{}", bare(SECOND)), &[FIRST, SECOND]);
    }
    check_with("from=line", &format!("Title\n{FIRST}"), &[":1:1: expected a puzzle", FIRST]);
}

#[test]
fn small_puzzles_are_not_taken_for_the_rows_of_a_large_one() {
    for (small, count) in [(SMALL, 16), (SMALL, 40), (&".".repeat(16), 16), (&".".repeat(36), 36)] {
        check(&format!("{small}\n").repeat(count), &vec![small; count]);
    }
    let spaced = "1 . . . . . 2 . . 3 . . . . . 4\n";
    check(&spaced.repeat(16), &[SMALL; 16]);
    let typo = format!("{SMALL}\n1.....2..7.....4\n{}", format!("{SMALL}\n").repeat(14));
    assert_eq!(read(&typo).iter().filter(|record| *record == SMALL).count(), 15);
}

#[test]
fn a_shape_that_was_asked_for_must_fit() {
    let blank = ".".repeat(36);
    let expected = [&blank, ":2:1: found 16 cells, expected 36 for a 6x6 board"];
    check_with("box=3x2", &format!("{blank}\n{SMALL}"), &expected);
    assert_eq!(blank.parse::<Puzzle>().unwrap().shape().to_string(), "2x3");
}

#[test]
fn pencil_marks_stand_in_their_own_places() {
    let marks = format!("1.3......{}....5....", "123456789".repeat(79));
    let puzzle: Puzzle = marks.parse().unwrap();
    let digits = [1, 3].into_iter().filter_map(Digit::new).collect();
    assert_eq!(puzzle.pencil_marks(), [(Cell::new(0, 0), digits)]);
    assert_eq!(puzzle.givens().to_string(), ".".repeat(80) + "5");
    check(&format!("{marks} 12\n{}", marks.replace('.', "0")), &[&marks, &marks]);
    check(&marks.replacen("1.3", "13.", 1), &[":1:2: expected the pencil mark 2 or ."]);
    check(&marks[1..], &[":1:1: found 728 cells"]);
}

fn spelled(side: usize, symbols: &str, percent_given: u32) -> String {
    let grid = pattern(Shape::with_side(side).unwrap(), percent_given, 5);
    Puzzle::new(grid).with_alphabet(symbols.parse().unwrap()).to_string()
}

#[test]
fn an_alphabet_is_inferred_and_kept() {
    for (side, symbols) in [
        (16, "1-9A-G"),
        (16, "0-9A-F"),
        (16, "A-P"),
        (16, "0-9a-f"),
        (16, "a-p"),
        (25, "A-Y"),
        (25, "1-9A-P"),
        (12, "1-9A-C"),
        (36, "0-9A-Z"),
        (9, "A-I"),
    ] {
        for percent_given in [45, 100] {
            let line = spelled(side, symbols, percent_given);
            let numbers = pattern(Shape::with_side(side).unwrap(), percent_given, 5);
            let zeros = line.replace('.', if symbols.starts_with('0') { "-" } else { "0" });
            for text in [
                line.clone(),
                zeros.clone(),
                format!("7 {line} {}", spelled(side, symbols, 100)),
                format!("A title\n{}", bare(&line)),
                bare(&zeros),
                rows(&line, " ", " | ").join("\n"),
                rows(&line, "", " ").join("\n"),
                super::sheet(&line, ","),
            ] {
                check(&text, &[&line]);
                assert_eq!(text.parse::<Puzzle>().unwrap().givens(), &numbers);
            }
        }
    }
}

#[test]
fn zero_beside_another_blank_is_a_value_on_a_large_board() {
    let line = spelled(10, "0-9", 45);
    check(&format!("{line}\n{}", rows(&line, " ", " ").join("\n")), &[&line, &line]);
}

#[test]
fn an_ambiguous_alphabet_is_asked_for() {
    let line = spelled(16, "1-9A-G", 45).replace('G', ".");
    let advice = ":1:1: these symbols fit more than one alphabet; give --alphabet 1-9A-G or --alphabet 0-9A-F";
    check(&line, &[advice]);
    check(&bare(&line), &[advice]);
    check_with("alphabet=0-9A-F", &line.to_lowercase(), &[&line]);
    check_with("alphabet=1-9A-G", &line.replacen('.', "Z", 1), &[":1:"]);
    check_with(
        "alphabet=WORD",
        "W.....R..O.....D\nw...\n..r.\n.o..\n...d",
        &["W.....R..O.....D"; 2],
    );
    check_with("alphabet=0-3", "0.....1..2.....3", &["0.....1..2.....3"]);
    check_with("alphabet=۱-۴", "۱.....۲..۳.....۴", &["۱.....۲..۳.....۴"]);
}

#[test]
fn a_large_grid_may_open_with_rows_that_could_be_small_puzzles() {
    let line = format!("{}{SMALL}{}", ".".repeat(16), &spelled(16, "1-9A-G", 45)[32..]);
    check(&bare(&line), &[&line]);
}
