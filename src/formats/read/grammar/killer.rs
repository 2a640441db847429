//! The two forms in which the Enjoy Sudoku forum writes a 9×9 killer on one line.
//!
//! In the short form, `S<J<<O<<K^…`, a cell has the sum of its cage or points at another cell of it. In the long
//! form, `3x3::k:6150:6150:…`, each cell has 256 times the sum, plus the number of its cage.

use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::format::{InputFormat, Syntax, one_a_line};
use crate::formats::read::rule_list::{RuleList, first_word, shape_of_side};
use crate::formats::read::text::Place;
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, Grid, Shape};
use crate::rules::{cage, diagonal, jigsaw};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "killer",
    summary: "the forum's killer strings: S<J<<O<<K^... and 3x3::k:...",
    syntax: Syntax::Sections { starts: |line, _| is_it(line.text), open: || one_a_line(read) },
};

const CELLS: usize = 81;
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
const POINTERS: [(char, (isize, isize)); 8] = [
    ('<', (0, -1)),
    ('>', (0, 1)),
    ('^', (-1, 0)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];

/// Each cage's sum, or 0 for none, with its cells.
type Cages = Vec<(i64, Vec<Cell>)>;

/// A short form that has lost or gained a cell is still known by its pointers.
pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    let is_short = || {
        let is_known =
            |symbol| SUMS.contains(symbol) || POINTERS.iter().any(|&(own, _)| own == symbol);
        let least_pointers = if word.len() == CELLS { 1 } else { 20 };
        word.chars().all(is_known) && word.matches(['<', '>', '^']).count() >= least_pointers
    };
    long_form(word).is_some() || (CELLS - 9..=CELLS + 9).contains(&word.len()) && is_short()
}

/// The options and the cells.
fn long_form(word: &str) -> Option<(&str, &str)> {
    word.strip_prefix("3x3:")?.split_once(":k:").filter(|(options, _)| !options.contains(':'))
}

pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let (word, unread) = first_word(text);
    let (shape, place) = (shape_of_side(9, place, hints)?, place.of(word, text));
    let mut list = RuleList::new(shape, place);
    let cages = match long_form(word) {
        None => short_cages(word, place)?,
        Some((options @ ("" | "d"), cells)) => {
            for kind in [&diagonal::MAIN_DIAGONAL, &diagonal::ANTI_DIAGONAL]
                .into_iter()
                .filter(|_| options == "d")
            {
                list.add_whole_board(kind)?;
            }
            long_cages(cells, place.of(cells, word))?
        }
        Some((other, _)) => {
            return Err(place
                .error(format!("the option {} of this killer is not supported", quoted(other)))
                .unsupported());
        }
    };
    for (sum, cells) in cages {
        list.add(&cage::CAGE, (sum > 0).then_some(sum), cells)?;
    }
    unread.into_iter().for_each(|warning| list.warn(warning));
    Ok(list.into_draft(Draft::new(Grid::blank(shape), &Hints::default())))
}

fn check_count(found: usize, place: Place) -> Result<(), ReadError> {
    if found == CELLS {
        Ok(())
    } else {
        Err(place.error(format!("this killer has {found} cells, expected {CELLS}")))
    }
}

fn short_cages(word: &str, place: Place) -> Result<Cages, ReadError> {
    let (shape, symbols) = (Shape::CLASSIC, Vec::from_iter(word.chars()));
    check_count(symbols.len(), place)?;
    let head = |start: Cell| {
        let mut cell = start;
        for _ in 0..CELLS {
            let symbol = symbols[shape.index(cell)];
            let fault = |cause: &str| {
                place
                    .right(shape.index(cell))
                    .error(format!("{cell} has {symbol:?}, which {cause}"))
            };
            let Some(&(_, step)) = POINTERS.iter().find(|&&(own, _)| own == symbol) else {
                return Ok((
                    cell,
                    SUMS.find(symbol).ok_or_else(|| fault("is neither a sum nor a pointer"))?
                        as i64,
                ));
            };
            cell = shape.moved(cell, step).ok_or_else(|| fault("points off the board"))?;
        }
        Err(place
            .right(shape.index(start))
            .error(format!("the pointers from {start} run in a circle, and reach no sum")))
    };
    let heads = shape.cells().map(head).collect::<Result<Vec<_>, _>>()?;
    Ok(jigsaw::group(heads, shape).into_iter().map(|((_, sum), cells)| (sum, cells)).collect())
}

/// A cell without a sum is in no cage.
fn long_cages(text: &str, place: Place) -> Result<Cages, ReadError> {
    let code = |field: &str| {
        let fault = |_| {
            place
                .of(field, text)
                .error(format!("expected the number of a cell's cage, but found {}", quoted(field)))
        };
        field.parse::<u16>().map_err(fault)
    };
    let codes = text.trim_end_matches(':').split(':').map(code).collect::<Result<Vec<_>, _>>()?;
    check_count(codes.len(), place)?;
    let mut cages = jigsaw::group(codes, Shape::CLASSIC);
    cages.retain(|&(code, _)| code >= 256);
    for (later, (code, cells)) in cages.iter().enumerate() {
        if let Some((_, others)) =
            cages[..later].iter().find(|(other, _)| other % 256 == code % 256)
        {
            return Err(place.error(format!(
                "{} and {} are in one cage, but give it different sums",
                others[0], cells[0]
            )));
        }
    }
    Ok(cages.into_iter().map(|(code, cells)| (i64::from(code / 256), cells)).collect())
}
