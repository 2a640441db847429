//! Grids over several lines.

use proptest::prelude::*;
use sudoku_lab::formats::{ReadOptions, Reader};
use sudoku_lab::{Puzzle, Shape};

use super::{FIRST, SECOND, SMALL, banded, bare, check, check_with, full, read, rows};
use crate::boards::pattern;
use crate::oracle::seeded;

fn framed(rows: &[String], [left, right]: [&str; 2], [top, middle, bottom]: [&str; 3]) -> String {
    let rows: Vec<String> = rows.iter().map(|row| format!("{left}{row}{right}")).collect();
    format!("{top}\n{}{bottom}\n", banded(&rows, middle))
}

fn simple_sudoku(rows: &[String]) -> String {
    framed(rows, [" |", "|"], [" *-----------*", " |---+---+---|", " *-----------*"])
}

/// A 9×9 in every style.
fn styles(line: &str) -> Vec<String> {
    let (spaced, packed) = (rows(line, " ", " | "), rows(line, "", "|"));
    let rule = "+-------+-------+-------+";
    let by_cell: Vec<String> =
        rows(line, " │ ", " ║ ").iter().map(|row| format!("║ {row} ║\n")).collect();
    let bands: Vec<String> = by_cell.chunks(3).map(|band| band.join("╟───┼───╫───╢\n")).collect();
    vec![
        bare(line),
        rows(line, " ", " ").join("\n") + "\n",
        rows(line, "\t", "\t").join("\t\n") + "\n",
        rows(line, ", ", ", ").join(",\n") + "\n",
        banded(&rows(line, "", " "), ""),
        banded(&rows(line, " ", "  "), ""),
        rows(line, " ", " ").join("\n\n") + "\n",
        banded(&spaced, "------+-------+------"),
        banded(&spaced, "-------|-------|-------"),
        banded(&spaced, "---------------------"),
        banded(&spaced, "- - - + - - - + - - -"),
        banded(&packed, "-----------"),
        banded(&packed, "---|---|---"),
        banded(&rows(line, "", "!"), "---!---!---"),
        simple_sudoku(&packed),
        framed(&spaced, ["| ", " |"], [rule; 3]),
        framed(
            &spaced,
            ["| ", " |"],
            [".-------.-------.", ":-------+-------:", "'-------'-------'"],
        ),
        framed(&rows(line, " ", " │ "), ["│ ", " │"], ["┌───┬───┐", "├───┼───┤", "└───┴───┘"]),
        format!("╔═══╤═══╦═══╗\n{}╚═══╧═══╩═══╝\n", bands.join("╠═══╪═══╬═══╣\n")),
        format!("[[{}]]\n", rows(line, " ", " ").join("]\n [")),
    ]
}

#[test]
fn every_style_is_read_with_every_blank() {
    let blank_rows = format!(".........{}.........{}", &FIRST[9..27], &FIRST[36..]);
    for line in [FIRST, SECOND, &blank_rows, &full()] {
        for blank in [".", "0", "_", "*", "-", "?"] {
            for (style, text) in styles(&line.replace('.', blank)).into_iter().enumerate() {
                // In NumPy's brackets only numbers stand.
                if style < 19 || blank == "0" {
                    check(&text, &[line]);
                }
            }
        }
    }
    check(&bare(&FIRST.replace('.', "X")), &[FIRST]);
}

#[test]
fn in_a_frame_a_blank_can_be_a_space() {
    let blank_row = format!(".........{}", &SECOND[9..]);
    for line in [FIRST, &blank_row] {
        for style in [15, 17, 18] {
            check(&styles(&line.replace('.', " "))[style], &[line]);
        }
    }
    let spacer = "|       |       |       |";
    let rows = rows(FIRST, " ", " | ");
    check(&framed(&rows, ["| ", " |"], [spacer; 3]), &[FIRST]);
}

#[test]
fn several_grids_need_nothing_between_them_and_take_any_title() {
    let titles = [
        "",
        "\n",
        "# note\n",
        "Grid 01\n",
        "\nPuzzle 12 of 345\n\n",
        "2024-01-15\n",
        "1/3/2024\n",
        "7\n",
        "01\n",
        "1.\n",
        "No. 12345\n",
        "15 Jan 2024\n",
        "123456\n",
        "9 9\n",
        "INTERMEDIATE\n",
        "Title\n-----\n",
        "========\n",
        "[Puzzle]\n",
        "Puzzle, easy\n",
        "Level = hard\n",
    ];
    for (first, second) in styles(FIRST).into_iter().zip(styles(SECOND)).take(19) {
        for title in titles {
            check(&format!("{title}{first}{title}{second}"), &[FIRST, SECOND]);
        }
    }
    check(
        &format!("{}{}{SMALL}\n{}", bare(SMALL), bare(FIRST), bare(SMALL)),
        &[SMALL, FIRST, SMALL, SMALL],
    );
}

#[test]
fn a_faulty_grid_is_one_error_and_spares_the_next() {
    for style in [0, 1, 4, 7, 14, 15] {
        let (good, other) = (&styles(FIRST)[style], &styles(SECOND)[style]);
        let lines: Vec<&str> = other.lines().collect();
        let is_row = |&at: &usize| lines[at].contains('.');
        for at in (0..lines.len()).filter(is_row) {
            let row = lines[at];
            let faults = [
                row.replacen('.', "", 1),
                row.replacen('.', "?", 1),
                row.replacen('.', if row.contains(". ") { ". ." } else { ".." }, 1),
            ];
            for (fault, between) in faults.iter().flat_map(|fault| [(fault, ""), (fault, "\n")]) {
                let bad = [&lines[..at], &[fault], &lines[at + 1..]].concat().join("\n");
                let place = format!(":{}:", good.lines().count() + between.len() + at + 1);
                check(&format!("{good}{between}{bad}\n{between}{good}"), &[FIRST, &place, FIRST]);
            }
            let short = [&lines[..at], &lines[at + 1..]].concat().join("\n");
            for between in ["\n", "Grid 02\n"] {
                check(&format!("{good}\n{short}\n{between}{good}"), &[FIRST, ":", FIRST]);
            }
        }
    }
    check(
        "1 . . .\n. . 2 .\n\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
        &[":1:1: a grid with 4 cells a row needs 4 rows, but this one has 2", SMALL],
    );
    check("1 . . .\n. . 2 .\n. 30 . .\n. . . 4", &[":3:3: a 4x4 board has no digit 30"]);
    check(&bare(&FIRST.replace('.', "/")), &[":"]);
    check(
        &format!("{}{}", bare(FIRST), &SECOND[..9]),
        &[":1:1: a grid with 9 cells a row needs 9 rows, but this one has 10"],
    );
    check(&bare(&FIRST.replacen('.', "x", 1)), &[":1:3: expected a digit from 1 to 9"]);
}

#[test]
fn a_stray_empty_line_or_a_row_of_labels_changes_nothing() {
    let spaced = rows(FIRST, " ", " ");
    for at in 1..9 {
        check(&format!("{}\n\n{}", spaced[..at].join("\n"), spaced[at..].join("\n")), &[FIRST]);
    }
    check(&format!("1 2 3 4 5 6 7 8 9\n{}", styles(FIRST)[15]), &[FIRST]);
}

#[test]
fn lines_give_the_boxes() {
    let shape = |text: &str| text.parse::<Puzzle>().map(|puzzle| puzzle.shape().to_string());
    let (tall, wide) = (". . | . . | . .\n".repeat(3), ". . . | . . .\n".repeat(2));
    assert_eq!(shape(&[&*tall; 2].join("----+-----+----\n")).unwrap(), "3x2");
    assert_eq!(shape(&tall.repeat(2)).unwrap(), "3x2");
    assert_eq!(shape(&[&*wide; 3].join("------+------\n")).unwrap(), "2x3");
    let jigsaw = "1 | . . .\n. . | 2 .\n. 3 | . .\n. . . | 4\n";
    check(jigsaw, &[":1:1: the lines of this grid do not fit 2x2 boxes; --box overrides them"]);
    check_with("box=2x2", jigsaw, &[SMALL]);
}

#[test]
fn headers_and_titles_are_kept_and_logs_passed_over() {
    let text = format!(
        "#AAnon\n#DFirst of two\n#B2025-06-08\n{}\nI001\nI171\nI265\nI521\nE450023\nNumber of Givens: 25\nGrid ۰۲\n{}[State]\n{}",
        bare(FIRST),
        bare(SECOND),
        bare(&full())
    );
    let puzzles: Vec<Puzzle> =
        Reader::new(text.as_bytes(), ReadOptions::default()).map(|it| it.unwrap().puzzle).collect();
    let credits: Vec<_> = puzzles.iter().map(|it| (it.title(), it.author())).collect();
    assert_eq!(credits, [(Some("First of two"), Some("Anon")), (Some("Grid ۰۲"), None)]);
}

#[test]
fn a_clipboard_is_one_puzzle() {
    let givens = simple_sudoku(&rows(FIRST, "", "|"));
    let played = FIRST.replacen('.', "2", 1);
    let play = simple_sudoku(&rows(&played, "", "|"));
    let open = |row: &String| format!(" {} ", row.replace('.', "136"));
    let candidates =
        simple_sudoku(&rows(&played, "  ", " | ").iter().map(open).collect::<Vec<_>>());
    let other = simple_sudoku(&rows(SECOND, "", "|"));
    check(&format!("{givens}\n \n{play}\n \n{candidates}"), &[FIRST]);
    check(&format!("{givens}\n{givens}\n{candidates}"), &[FIRST]);
    check(&format!("{givens}\n{candidates}{givens}\n{play}{other}"), &[FIRST, FIRST, SECOND]);
    check(&format!("{givens}{givens}"), &[FIRST, FIRST]);
    check(&(bare(FIRST) + &bare(&played)), &[FIRST, &played]);

    let alone: Puzzle = candidates.parse().unwrap();
    assert_eq!(alone.givens().to_string(), played);
    assert_eq!(alone.pencil_marks().len(), played.matches('.').count());
    assert_eq!(format!("{:?}", alone.pencil_marks()[0].1), "{1, 3, 6}");
    assert_eq!(read(&format!("{other}{candidates}")).len(), 2);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rows_of_numbers_are_read_at_any_size(
        side in 4..=100usize,
        percent_given in 0..=100u32,
        blank in prop::sample::select(&[".", "0", "-1"][..]),
        seed: u64,
    ) {
        let Ok(shape) = Shape::with_side(side) else { return Err(TestCaseError::reject("a prime side")) };
        let grid = pattern(shape, percent_given, seed);
        let cell = |&value: &u8| if value == 0 { format!("{blank:>4}") } else { format!("{value:4}") };
        let text: String = grid.values().chunks(side).map(|row| row.iter().map(cell).collect::<String>() + "\n").collect();
        prop_assert_eq!(read(&text.repeat(2)), vec![grid.to_string(); 2]);
        prop_assert_eq!(read(&grid.to_string()), [grid.to_string()]);
    }
}
