//! The list of input formats.

use super::cells::{Draft, Hints};
use super::format::{InputFormat, ReadLine};
use super::grammar::{
    ampl, array, asp, csv, dzn, fpuzzles, hodoku, iss, json, killer, lloyd_amos, opensudoku,
    puzzlink, samurai, solo, stated_board, toml, triples,
};
use super::records::Embedded;
use super::table::row::Part;
use super::table::{find, split};
use super::text::{Locator, Place, to_plain};
use super::token::Wholeness;
use super::{loose, one_line, other_boards};
use crate::formats::{ReadError, quoted};
use crate::grid::Shape;

impl InputFormat {
    /// Every format, in the order that they are tried.
    pub const ALL: &[InputFormat] = &[
        json::FORMAT,
        fpuzzles::FORMAT,
        fpuzzles::SUDOKUPAD,
        iss::FORMAT,
        toml::FORMAT,
        killer::FORMAT,
        samurai::FORMAT,
        stated_board::FORMAT,
        dzn::FORMAT,
        solo::FORMAT,
        puzzlink::FORMAT,
        hodoku::FORMAT,
        opensudoku::FORMAT,
        ampl::FORMAT,
        asp::FORMAT,
        array::FORMAT,
        lloyd_amos::FORMAT,
        triples::FORMAT,
        csv::CSV,
        csv::TSV,
        one_line::FORMAT,
        loose::GRID,
        loose::SDK,
        loose::SDX,
        loose::SS,
    ];

    /// The format with this name.
    pub fn named(name: &str) -> Option<InputFormat> {
        InputFormat::ALL.iter().copied().find(|format| format.name == name)
    }
}

/// Whether a text is in some format, and how to read it.
type InString = (fn(&str) -> bool, ReadLine);

/// The formats that a string in JSON, CSV or TOML may be in, beside a line and a grid.
const IN_STRINGS: [InString; 8] = [
    (fpuzzles::is_object, fpuzzles::read),
    (fpuzzles::is_it, fpuzzles::read),
    (iss::is_it, iss::read),
    (killer::is_it, killer::read),
    (samurai::is_it, samurai::read),
    (solo::is_it, solo::read),
    (puzzlink::is_it, puzzlink::read),
    (hodoku::is_it, hodoku::read),
];

pub(super) const EMBEDDED: Embedded = Embedded { is_claimed, read: read_embedded };

/// No grid has more rows and rulings than this.
const MOST_LINES: usize = 5 * Shape::MAX_SIDE;

fn is_claimed(text: &str) -> bool {
    if text.starts_with('{') {
        return fpuzzles::is_object(text);
    }
    // A short link only names where the puzzle came from.
    IN_STRINGS.iter().any(|(is_it, _)| is_it(text))
        && (!fpuzzles::is_it(text) || fpuzzles::holds_puzzle(text))
}

/// Reads the one puzzle in a string of another format.
fn read_embedded(written: &str, start: Place, hints: &Hints) -> Result<Draft, ReadError> {
    if let Some(givens) =
        one_line::read_classic(written.as_bytes()).filter(|_| hints.side().is_none())
    {
        return Ok(Draft::new(givens, hints));
    }
    let text = if written.starts_with('{') { written.into() } else { to_plain(written) };
    if let Some((_, read)) = IN_STRINGS.iter().find(|(is_it, _)| is_it(text.trim())) {
        return read(text.trim(), start.of(text.trim_start(), &text), hints);
    }
    if let Some(shape) = hints.other_board() {
        return other_boards::read_text(&text, start, shape, hints);
    }
    let mut locator = Locator::new(&text, start);
    let lines = text.split('\n').filter(|line| !line.trim_matches(' ').is_empty());
    let lines: Vec<_> = lines.take(MOST_LINES).map(|line| (line, locator.of(line))).collect();
    let part =
        |&(line, place): &(&str, Place)| match split::part(line, place, hints, Shape::MAX_SIDE) {
            Some(Part::Row(mut row)) => {
                row.wholeness = Wholeness::No;
                Ok(Part::Row(row))
            }
            Some(ruling) => Ok(ruling),
            None => Err(place
                .error(format!("expected a row of the grid, but found {}", quoted(line.trim())))),
        };
    let mut boards = match lines[..] {
        [] => return one_line::read("", start, hints),
        [(line, place)] => return one_line::read(line, place, hints),
        _ => find::all(&lines.iter().map(part).collect::<Result<Vec<_>, _>>()?, hints).into_iter(),
    };
    let board =
        boards.next().ok_or_else(|| start.error("expected a grid, but found only lines"))??;
    match boards.next() {
        None => board.read(hints),
        Some(_) => {
            Err(start.error(format!("expected one grid, but found more than {} rows", board.side)))
        }
    }
}
