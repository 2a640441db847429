//! Random puzzles in random dress: separator, blank, margin, labels, brackets and notes.

use fastrand::Rng;
use sudoku_lab::formats::{ReadOptions, Reader};
use sudoku_lab::{Grid, Shape};

use crate::boards::pattern;
use crate::mutation::cases;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// A puzzle that has every digit, with perhaps an empty row and an empty column.
fn random_givens(random: &mut Rng) -> Grid {
    let side = pick(random, &[4, 6, 9, 9, 9, 9, 12, 16]);
    let shape = Shape::with_side(side).unwrap();
    loop {
        let mut givens = pattern(shape, random.u32(25..60), random.u64(..));
        let (row, column) = (random.usize(..3 * side), random.usize(..3 * side));
        shape
            .cells()
            .filter(|cell| cell.row() == row || cell.column() == column)
            .for_each(|cell| givens.set(cell, None));
        if (1..=side as u8).all(|digit| givens.values().contains(&digit)) {
            return givens;
        }
    }
}

fn cells(givens: &Grid, blank: &str) -> Vec<Vec<String>> {
    let cell = |&value: &u8| if value == 0 { blank.into() } else { value.to_string() };
    givens
        .values()
        .chunks(givens.shape().side())
        .map(|row| row.iter().map(cell).collect())
        .collect()
}

/// Labels for so many columns, and for as many rows.
fn labels(random: &mut Rng, side: usize) -> [Option<Vec<String>>; 2] {
    ["c", "r"].map(|prefix| {
        let kind = random.u8(..8);
        let label = |at: usize| match kind {
            0 | 1 => (at + 1).to_string(),
            2 => char::from(b'A' + at as u8).to_string(),
            _ => format!("{prefix}{}", at + 1),
        };
        (kind < 4).then(|| (0..side).map(label).collect())
    })
}

fn spaced(givens: &Grid, random: &mut Rng) -> String {
    let shape = givens.shape();
    let space = if shape.side() <= 9 { pick(random, &["", " ", " ", "  "]) } else { " " };
    let bar = pick(random, &[space, " | ", " │ ", "   "]);
    let ruling = pick(random, &["", "\n", "------+------\n", "──────┼──────\n"]);
    let (indent, [columns, rows]) =
        (pick(random, &["", "", "    ", "\t", "> "]), labels(random, shape.side()));
    let join = |cells: &[String]| {
        Vec::from_iter(cells.chunks(shape.box_columns()).map(|cells| cells.join(space))).join(bar)
    };
    let columns = columns.filter(|labels| !space.is_empty() || labels[0].len() == 1);
    let mut text = columns.map_or(String::new(), |labels| format!("{indent}  {}\n", join(&labels)));
    for (number, row) in cells(givens, pick(random, &[".", "0", "_", "?"])).iter().enumerate() {
        text += if number > 0 && number % shape.box_rows() == 0 { ruling } else { "" };
        let label = rows.as_ref().map_or(String::new(), |labels| format!("{} | ", labels[number]));
        text += &format!("{indent}{label}{}\n", join(row));
    }
    text
}

/// A sheet, with margins where a spreadsheet saves them, or a Markdown table.
fn delimited(givens: &Grid, random: &mut Rng) -> String {
    let side = givens.shape().side();
    let mut table = cells(givens, pick(random, &["", "", "", "0", ".", "NA"]));
    let [columns, rows] = labels(random, side);
    for (row, label) in table.iter_mut().zip(rows.iter().flatten()) {
        row.insert(0, label.clone());
    }
    let corner = rows.iter().map(|_| String::new());
    let header = columns.map(|labels| corner.chain(labels).collect::<Vec<_>>());
    let width = table[0].len();
    if random.u8(..4) == 0 {
        table.insert(0, header.unwrap_or(vec![String::new(); width]));
        table.insert(1, vec![pick(random, &["---", ":-:"]).into(); width]);
        return table.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    }
    let (delimiter, quote) = (pick(random, &[",", ";", "\t"]), pick(random, &["", "", "\""]));
    let (left, top) = pick(random, &[(0, 0), (0, 0), (1, 1), (2, 2), (1, 3)]);
    let line = |row: &Vec<String>| {
        let fields = std::iter::repeat_n("", left).chain(row.iter().map(String::as_str));
        Vec::from_iter(fields.map(|field| format!("{quote}{field}{quote}"))).join(delimiter) + "\n"
    };
    std::iter::repeat_n(&vec![String::new(); width], top)
        .chain(&header)
        .chain(&table)
        .map(line)
        .collect()
}

fn bracketed(givens: &Grid, random: &mut Rng) -> String {
    let (before, open, close, after) = pick(
        random,
        &[
            ("", "[", "]", ""),
            ("board = ", "[", "]", ""),
            ("", "(", ")", ""),
            ("np.array(", "[", "]", ", dtype=int)"),
            ("int[][] grid = new int[][] ", "{", "}", ";"),
            ("static const int grid[N][N] = ", "{", "}", ";"),
            ("", "{", "}", ";"),
            ("const board: number[][] = ", "[", "]", ";"),
        ],
    );
    let (quote, blank) =
        pick(random, &[("", "0"), ("", "0"), ("", "None"), ("'", "."), ("\"", "."), ("'", "")]);
    let (comma, inset) = (pick(random, &[",", ", "]), pick(random, &["", "\n", "\n    "]));
    let row = |row: &Vec<String>| {
        format!("{open}{quote}{}{quote}{close}", row.join(&format!("{quote}{comma}{quote}")))
    };
    let rows = Vec::from_iter(cells(givens, blank).iter().map(row)).join(&format!(",{inset}"));
    let last = if inset.is_empty() { "" } else { pick(random, &["", "\n", ",\n"]) };
    format!("{before}{open}{}{rows}{last}{close}{after}\n", pick(random, &["", inset]))
}

/// Margins next to an empty row or column leave a sheet open to doubt, which must then be voiced.
#[test]
fn a_puzzle_in_any_dress_is_read_back() {
    let (mut doubted, mut misread) = (0, Vec::new());
    for seed in cases(3000) {
        let random = &mut Rng::with_seed(seed);
        let givens = random_givens(random);
        let dress: fn(&Grid, &mut Rng) -> String = pick(random, &[spaced, delimited, bracketed]);
        let title =
            pick(random, &["", "", "Puzzle 12\n", "Daily sudoku, 2024-01-15\n\n", "# mine\n"]);
        let note = pick(random, &["", "", "\n", "24 clues\n", "\nSolved in 3.5 s\n"]);
        let body = dress(&givens, random);
        // In a list of one-line puzzles, a line of text is a faulty record.
        let gap = if body.lines().count() == 1 { "\n" } else { "" };
        let text = format!("{title}{body}{gap}{note}").replace('\n', pick(random, &["\n", "\r\n"]));
        let records: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default()).collect();
        let is_voiced = |message: &str| {
            let side = givens.shape().side();
            let is_empty = |is_on: &dyn Fn(sudoku_lab::Cell) -> bool| {
                !givens.filled().any(|(cell, _)| is_on(cell))
            };
            let has_empty_edge = [0, side - 1].iter().any(|&edge| {
                is_empty(&|cell| cell.row() == edge) || is_empty(&|cell| cell.column() == edge)
            });
            has_empty_edge
                && ["margins", "which empty rows", "labels"]
                    .iter()
                    .any(|cause| message.contains(cause))
        };
        match &records[..] {
            [Ok(record)] if record.warning.is_none() && *record.puzzle.givens() == givens => {}
            [Ok(record)] if record.warning.as_deref().is_some_and(is_voiced) => doubted += 1,
            [Err(error)] if is_voiced(&error.cause) => doubted += 1,
            _ => misread.push(format!("seed {seed}:\n{text}\nread as {:#?}", super::read(&text))),
        }
    }
    assert!(
        misread.is_empty(),
        "{} in all\n{}",
        misread.len(),
        misread[..misread.len().min(8)].join("\n")
    );
    assert!(doubted * 25 < cases(3000).count(), "{doubted} were doubted");
}
