//! Finding a board among margins, labels and headers.

use sudoku_lab::Shape;

use super::{FIRST, SECOND, SMALL, check, check_quiet, read, read_one, rows, sheet};
use crate::boards::pattern;

/// The puzzle without the givens of some rows and columns.
fn emptied(line: &str, rows: &[usize], columns: &[usize]) -> String {
    let side = line.len().isqrt();
    let is_gone = |at: usize| rows.contains(&(at / side)) || columns.contains(&(at % side));
    line.char_indices().map(|(at, cell)| if is_gone(at) { '.' } else { cell }).collect()
}

fn with_margins(cells: &str, left: usize, top: usize) -> String {
    let width = cells.lines().next().unwrap().matches(',').count() + left;
    let rows = cells.lines().map(|row| format!("{}{row}\n", ",".repeat(left)));
    (",".repeat(width) + "\n").repeat(top) + &rows.collect::<String>()
}

#[test]
fn a_pasted_sheet_is_read_whichever_rows_and_columns_are_empty() {
    let choices: [&[usize]; 8] = [&[], &[0], &[8], &[0, 8], &[0, 1], &[4], &[7, 8], &[3, 7]];
    for (seed, (rows, columns)) in
        (0..).zip(choices.iter().flat_map(|rows| choices.map(|columns| (rows, columns))))
    {
        for percent_given in [5, 30, 100] {
            let line =
                emptied(&pattern(Shape::CLASSIC, percent_given, seed).to_string(), rows, columns);
            for delimiter in ["\t", ","].into_iter().filter(|_| line.contains(char::is_numeric)) {
                let text = sheet(&line, delimiter);
                check(&text, &[&line]);
                check(text.strip_suffix('\n').unwrap(), &[&line]);
                check(&format!("My puzzle\n{text}\n{text}"), &[&line, &line]);
            }
        }
    }
}

#[test]
fn sparse_boards_with_an_empty_row_between_them_stay_apart() {
    // No two of these repeat a digit in a column, so any nine rows could be one board.
    let lines: Vec<String> =
        (1..=8).map(|digit| format!("{digit}.........").repeat(9)[..81].into()).collect();
    let sheets: Vec<String> = lines.iter().map(|line| sheet(line, ",")).collect();
    check(&sheets.join(",,,,,,,,\n"), &Vec::from_iter(lines.iter().map(String::as_str)));
}

#[test]
fn a_sheet_survives_an_editor_that_takes_off_trailing_tabs() {
    for line in [
        FIRST.into(),
        emptied(SECOND, &[4], &[]),
        emptied(SECOND, &[0], &[8]),
        emptied(FIRST, &[8], &[0]),
    ] {
        let stripped: String =
            sheet(&line, "\t").lines().map(|row| format!("{}\n", row.trim_end())).collect();
        check(&stripped, &[&line]);
    }
}

#[test]
fn margins_are_no_cells() {
    for line in [FIRST, SECOND, SMALL] {
        for (left, top) in [(1, 1), (1, 0), (0, 2), (2, 2), (3, 1), (7, 7), (12, 20)] {
            check_quiet(&with_margins(&sheet(line, ","), left, top), line);
            check_quiet(&with_margins(&sheet(&line.replace('.', "0"), ","), left, top), line);
        }
    }
    let noted = with_margins(&sheet(FIRST, ","), 1, 1).replace('\n', ",,\n").replacen(
        ",,\n,8",
        ",,from the paper\n,8",
        1,
    );
    check_quiet(&format!("{noted},24,,,,,,,,,,\n"), FIRST);
    let spacers = rows(FIRST, ",", ",,")
        .chunks(3)
        .map(|band| band.join("\n").replace('.', ""))
        .collect::<Vec<_>>();
    check_quiet(&spacers.join("\n,,,,,,,,,,\n"), FIRST);
}

#[test]
fn a_margin_that_could_be_part_of_the_board_is_named() {
    let line = emptied(FIRST, &[], &[8]);
    let (givens, _, warning) = read_one("", &with_margins(&sheet(&line, ","), 1, 1));
    assert!(givens == line && warning.contains("9x9 board from cell 2 of line 2"), "{warning}");
    // A spreadsheet saves this without its last row.
    let cut = with_margins(&sheet(&emptied(FIRST, &[8], &[]), ","), 1, 1);
    assert!(read_one("", cut.strip_suffix(",,,,,,,,,\n").unwrap()).2.contains("margins"));
    check("1,,,,\n,,2,\n,3,,\n,,,4\n", &[":1:1: found 5 cells in this row, but 4 in others"]);
    check(
        "1,,,\n,,2,\n,3,,\n",
        &[":1:1: a grid with 4 cells a row needs 4 rows, but this one has 3"],
    );
    assert_eq!(read(&format!("{}1,,,,,,,,\n", sheet(FIRST, ","))).len(), 1);
    assert!(read(&format!("{}1,,,,,,,,\n", sheet(FIRST, ",")))[0].starts_with(':'));
}

#[test]
fn a_row_that_counts_up_is_a_header_only_above_a_whole_board() {
    for delimiter in [",", "\t", " "] {
        let grid = |line: &str| {
            if delimiter == " " { rows(line, " ", " ").join("\n") } else { sheet(line, delimiter) }
        };
        let header = ["1", "2", "3", "4"].join(delimiter);
        for line in [SMALL, "..3.4........1..", "...3....2..1.4..", ".3.....22......."] {
            check(&format!("{header}\n{}", grid(line)), &[line]);
        }
        let twice = [emptied(SMALL, &[3], &[]), SMALL.into(), SMALL.into()];
        let text = twice
            .each_ref()
            .map(|line| format!("{header}\n{}\n", grid(line).trim_end_matches('\n')))
            .concat();
        check(&text, &twice.each_ref().map(String::as_str));
        check(&grid("1234..1..1..4..."), &["1234..1..1..4..."]);
    }
    let first_column = "1...2.1.3...4..1";
    check(&rows(first_column, " ", " ").join("\n"), &[first_column]);
    check(&sheet(first_column, ","), &[first_column]);
}

#[test]
fn givens_that_count_up_are_no_labels() {
    for first_rows in ["1234.........1234.", ".1234567..........", "12345678.........."] {
        let line = format!("{first_rows}{}", &emptied(FIRST, &[4, 8], &[8])[18..]);
        check(&sheet(&line, "\t"), &[&line]);
        check(&format!("{0}\n{0}", sheet(&line, ",")), &[&line, &line]);
    }
    let lacking = "  c1 c2 c3 c4\n1 1 . . .\n2 . . 2 .\n3 . 3 . .\n4 . . . 4\n5 . . . .\n";
    check(lacking, &[":1:3: the labels count 4 columns, but 5 rows"]);
    check(
        &sheet(FIRST, ",").replacen('2', "#N/A", 1),
        &[":3:6: expected a digit from 1 to 9, or . for a blank, but found \"#N/A\""],
    );
}

#[test]
fn labels_may_stand_on_any_side() {
    let labelled =
        |labels: &str, format: &dyn Fn(&str, &str) -> String, rows: Vec<String>| -> String {
            labels.split(',').zip(rows).map(|(label, row)| format(label, &row) + "\n").collect()
        };
    let (spaced, header) = (|| rows(FIRST, " ", " | "), "    1 2 3   4 5 6   7 8 9\n");
    for text in [
        format!(
            "{header}{}{header}",
            labelled(
                "A,B,C,D,E,F,G,H,J",
                &|label, row| format!("{label} | {row} | {label}"),
                spaced()
            )
        ),
        labelled("9,8,7,6,5,4,3,2,1", &|label, row| format!("{label}  {row}"), spaced())
            + "   a b c d e f g h i",
        labelled("1,2,3,4,5,6,7,8,9", &|label, row| format!("Row {label}: {row}"), spaced()),
        labelled("1,2,3,4,5,6,7,8,9", &|label, row| format!("{label}. {row}"), spaced()),
        labelled("1,2,3,4,5,6,7,8,9", &|label, row| format!("{label}) {row}"), rows(FIRST, "", "")),
        labelled("1,2,3,4,5,6,7,8,9", &|label, row| format!("{row}   <- row {label}"), spaced()),
        format!(
            "{header}{}",
            labelled(
                "A,B,C,D,E,F,G,H,I",
                &|label, row| format!("{label} | {} |", row.replace('.', " ")),
                spaced()
            )
        ),
        format!(
            "     [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n{}",
            labelled(
                "1,2,3,4,5,6,7,8,9",
                &|label, row| format!(" [{label},]  {}", row.replace('.', "NA")),
                rows(FIRST, "   ", "   ")
            )
        ),
        format!(
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\",\"V7\",\"V8\",\"V9\"\n{}",
            labelled(
                "1,2,3,4,5,6,7,8,9",
                &|label, row| format!("\"{label}\",{}", row.replace('.', "NA")),
                rows(FIRST, ",", ",")
            )
        ),
        format!(
            "r\\c,1,2,3,4,5,6,7,8,9\n{}",
            labelled(
                "1,2,3,4,5,6,7,8,9",
                &|label, row| format!("{label},{}", row.replace('.', "")),
                rows(FIRST, ",", ",")
            )
        ),
    ] {
        check_quiet(&text, FIRST);
        check(&format!("{text}\n\n{text}"), &[FIRST, FIRST]);
    }
}

#[test]
fn a_large_board_may_be_labelled_in_its_own_symbols() {
    let symbols = "123456789ABCDEFG";
    let line = sudoku_lab::Puzzle::new(pattern(Shape::new(4, 4).unwrap(), 50, 1))
        .with_alphabet(symbols.parse().unwrap())
        .to_string();
    let header: String = symbols.chars().flat_map(|symbol| [' ', symbol]).collect();
    let body: String = symbols
        .chars()
        .zip(rows(&line, " ", " "))
        .map(|(label, row)| format!("{label} | {row}\n"))
        .collect();
    check_quiet(
        &format!("   {header}\n{body}"),
        &pattern(Shape::new(4, 4).unwrap(), 50, 1).to_string(),
    );
}

#[test]
fn a_markdown_table_may_have_any_header() {
    for line in [FIRST.into(), emptied(SECOND, &[0], &[0]), emptied(FIRST, &[8], &[8])] {
        for (open, bar, close) in [("| ", " | ", " |"), ("|", "|", "|")] {
            let row = |cells: &str| format!("{open}{}{close}\n", cells.replace(',', bar));
            let body: Vec<String> = sheet(&line, ",").lines().map(row).collect();
            let ruling = row(&["---"; 9].join(","));
            for header in [",,,,,,,,", "1,2,3,4,5,6,7,8,9", "C1,C2,C3,C4,C5,C6,C7,C8,C9"] {
                check_quiet(&format!("{}{ruling}{}", row(header), body.concat()), &line);
            }
            check_quiet(&format!("{}{ruling}{}", body[0], body[1..].concat()), &line);
        }
    }
    check_quiet(
        "| **1** | | | |\n|-|-|-|-|\n| | | **2** | |\n| | **3** | | |\n| | | | **4** |",
        SMALL,
    );
    check_quiet("1 |   |   |  \n--|---|---|--\n  |   | 2 |  \n  | 3 |   |  \n  |   |   | 4", SMALL);
}
