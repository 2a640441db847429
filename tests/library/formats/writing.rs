//! Every output format gives back what was written, or refuses to write it.

use proptest::prelude::*;
use sudoku_lab::formats::{
    GridStyle, OutputFormat, ReadOptions, Reader, WriteError, Writer, write_grid, write_svg,
};
use sudoku_lab::{Cell, Digit, DigitSet, Grid, Puzzle, Shape, rules};

use super::{FIRST, SMALL};
use crate::boards::pattern;
use crate::oracle::{BLANK, SOLUTION, grid, has_pieces, puzzle, seeded};

const BOXES: &[(usize, usize)] = &[
    (2, 2),
    (1, 5),
    (4, 1),
    (2, 3),
    (3, 2),
    (4, 2),
    (3, 3),
    (3, 3),
    (2, 5),
    (4, 3),
    (4, 4),
    (2, 8),
    (5, 5),
    (6, 6),
];
const HOSTILE: &str = "=1+1, \"<b>&\" # '''\n[[puzzle]]\x1B[2J";

fn format(name: &str) -> OutputFormat {
    OutputFormat::named(name).unwrap()
}

fn written(mut writer: Writer, puzzles: &[Puzzle]) -> Result<String, WriteError> {
    let mut text = Vec::new();
    puzzles.iter().try_for_each(|puzzle| writer.write(puzzle, &mut text))?;
    Ok(String::from_utf8(text).unwrap())
}

/// All that decides a puzzle's solutions.
fn meaning(puzzle: &Puzzle) -> (Grid, Vec<&str>, Vec<(Cell, DigitSet)>) {
    (puzzle.givens().clone(), puzzle.rules().added(), puzzle.pencil_marks().into())
}

fn random_puzzle(shape: Shape, title: &str, seed: u64) -> Puzzle {
    let random = &mut fastrand::Rng::with_seed(seed);
    let percent_given = random.choice([0, 5, 30, 60, 100]).unwrap();
    let mut puzzle = Puzzle::new(pattern(shape, percent_given, seed));
    for rule in rules::optional().into_iter().filter(|_| random.u8(..8) == 0) {
        // A reader spells such a rule out on trial, which on a large board is slow or refused.
        if shape.side() <= 6 || !has_pieces(&self::puzzle(BLANK).with_rule(rule.clone())) {
            puzzle = puzzle.with_rule(rule);
        }
    }
    if random.u8(..4) == 0 {
        let blanks = shape.cells().filter(|&cell| puzzle.givens().get(cell).is_none());
        let marks: Vec<_> = blanks
            .map(|cell| (cell, shape.digits().filter(|_| random.u8(..4) > 0).collect()))
            .collect();
        puzzle = puzzle.with_pencil_marks(marks);
    }
    if random.bool() { puzzle.with_title(title).with_author(title) } else { puzzle }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_is_read_back(
        boxes in prop::sample::select(BOXES),
        seeds in prop::collection::vec(any::<u64>(), 1..4),
        title in prop::sample::select(&[HOSTILE, "Grid 01", FIRST, "'=x", "puzzle", "۱۲ é", "-"][..]),
        has_letters: bool,
    ) {
        let shape = Shape::new(boxes.0, boxes.1).unwrap();
        let letters = ('A'..='Z').chain('0'..='9').take(shape.side()).collect::<String>().parse().unwrap();
        let mut options = ReadOptions::default();
        options.alphabet = has_letters.then_some(letters);
        let lettered = |puzzle| options.alphabet.iter().cloned().fold(puzzle, Puzzle::with_alphabet);
        let puzzles: Vec<Puzzle> = seeds.iter().map(|&seed| lettered(random_puzzle(shape, title, seed))).collect();

        for &format in OutputFormat::ALL.iter().filter(|format| format.name() != "svg") {
            let is_plain = |it: &Puzzle| it.shape().is_usual() && it.rules().added().is_empty() && it.pencil_marks().is_empty();
            let text = match written(Writer::new(format), &puzzles) {
                Ok(text) => text,
                Err(refusal) => {
                    let is_too_large = shape.side() > 16 && refusal.to_string().contains("a board of side");
                    prop_assert!(is_too_large || !puzzles.iter().all(is_plain) && format.name() != "toml", "{refusal}");
                    continue;
                }
            };
            let has_details = matches!(format.name(), "csv" | "json" | "toml");
            let options = if has_details { ReadOptions::default() } else { options.clone() };
            let back: Result<Vec<_>, _> = Reader::new(text.as_bytes(), options).collect();
            prop_assert!(back.as_ref().is_ok_and(|back| back.len() == puzzles.len()), "{text}\n{:?}", back.map(|it| it.len()));
            for (old, new) in puzzles.iter().zip(back.unwrap().iter().map(|record| &record.puzzle)) {
                // A setter's format may say a rule in other terms, which `setters_writing` compares.
                let (before, after) = (meaning(old), meaning(new));
                if ["iss", "fpuzzles", "sudokupad"].contains(&format.name()) {
                    prop_assert_eq!((before.0.values(), before.2), (after.0.values(), after.2), "{}", text);
                    continue;
                }
                prop_assert_eq!((before, old.alphabet()), (after, new.alphabet()), "{}", text);
                if has_details || format.name() == "sdk" {
                    prop_assert_eq!((old.title(), old.author()), (new.title(), new.author()), "{}", text);
                }
            }
        }
    }
}

#[test]
fn the_largest_puzzle_fits_its_own_formats() {
    let shape = Shape::new(10, 10).unwrap();
    let most = DigitSet::all(shape) - DigitSet::only(Digit::new(1).unwrap());
    let largest =
        [Puzzle::new(Grid::blank(shape)).with_pencil_marks(shape.cells().map(|cell| (cell, most)))];
    for name in ["toml", "json"] {
        let back = puzzle(&written(Writer::new(format(name)), &largest).unwrap());
        assert!(meaning(&back) == meaning(&largest[0]), "{name}");
    }
}

#[test]
fn a_loss_is_refused_by_name_unless_it_is_allowed() {
    let two = [2, 4].into_iter().filter_map(Digit::new).collect();
    let rich = [puzzle(SMALL)
        .with_rule(rules::named("diagonal").unwrap())
        .with_pencil_marks([(Cell::new(0, 1), two)])];
    assert_eq!(
        written(Writer::new(format("line")), &rich).unwrap_err().to_string(),
        "the line format cannot hold the diagonal rule or these pencil marks"
    );
    assert_eq!(written(Writer::new(format("line")).lossy(), &rich).unwrap(), format!("{SMALL}\n"));
    let twice = [puzzle(SMALL), puzzle(SMALL)];
    assert!(matches!(written(Writer::new(format("svg")), &twice), Err(WriteError::Full("svg"))));
}

#[test]
fn a_title_stays_text() {
    let titled = [puzzle(SMALL).with_title(HOSTILE).with_author("@x")];
    let text = |name| written(Writer::new(format(name)), &titled).unwrap();
    assert!(OutputFormat::ALL.iter().all(|format| !text(format.name()).contains('\x1B')));
    assert!(
        text("svg").contains("<title>=1+1, \"&lt;b&gt;&amp;\"") && !text("svg").contains("<b>")
    );
    assert!(text("csv").contains(",\"'=1+1, \"\"<b>") && text("csv").contains(",'@x,"));
}

#[test]
fn a_solution_is_drawn_with_its_givens_apart() {
    let (small, solution, mut style) = (puzzle(SMALL), grid(SOLUTION), GridStyle::default());
    (style.colour, style.box_drawing) = (true, true);
    let mut text = Vec::new();
    write_grid(&small, Some(&solution), style, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.starts_with("┌─────┬─────┐\n│ \x1B[1m1\x1B[0m \x1B[36m2\x1B[0m │"), "{text}");
    assert_eq!((text.matches("\x1B[1m").count(), text.matches("\x1B[36m").count()), (4, 12));

    let mut picture = Vec::new();
    write_svg(&small, Some(&solution), &mut picture).unwrap();
    let picture = String::from_utf8(picture).unwrap();
    let groups: Vec<_> =
        picture.split("<g font-size").skip(1).map(|it| it.matches("<text").count()).collect();
    assert_eq!(groups, [4, 12, 0]);
}
