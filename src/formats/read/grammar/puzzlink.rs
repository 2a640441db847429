//! Links to puzz.link and the other sites that run its editor: `https://puzz.link/p?sudoku/4/4/g1k23k3g`.
//!
//! After the genre, the columns and the rows come the cells: a hexadecimal digit is a given, `-` starts
//! one of two such digits, and a letter from `g` to `z` is a run of 1 to 20 blanks.

use percent_encoding::percent_decode_str;

use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::format::{InputFormat, Syntax, one_a_line};
use crate::formats::read::rule_list::{RuleList, first_word, shape_of_side};
use crate::formats::read::text::{Place, is_number};
use crate::formats::{ReadError, ReadFault, quoted};
use crate::grid::{Digit, Grid, Shape};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "puzzlink",
    summary: "links to a sudoku on puzz.link or pzv.jp, one a line",
    syntax: Syntax::Sections { starts: |line, _| is_it(line.text), open: || one_a_line(read) },
};

const SITES: [&str; 4] = ["puzz.link", "pzv.jp", "pzprxs", "pzplus"];

/// Anyone may host the editor, so a link to another site is known by its page and its query.
pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    let Some((address, query)) = word.split_once('?') else { return false };
    let is_page = || ["/p", "/p.html"].iter().any(|page| address.ends_with(page));
    let has_size = || query.split('/').skip(1).take(2).filter(|part| is_number(part)).count() == 2;
    // In a row of a table, other fields stand before the link.
    !address.contains([',', ';', '"', '#'])
        && (SITES.iter().any(|site| address.contains(site)) || is_page() && has_size())
}

pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let (link, unread) = first_word(text);
    let place = place.of(link, text);
    let malformed = || {
        place.error(format!(
            "expected a link such as https://puzz.link/p?sudoku/4/4/g1k23k3g, but found {}",
            quoted(link)
        ))
    };
    // Named parameters choose the editor's mode, or track the visitor.
    let query = link.split_once('?').ok_or_else(malformed)?.1.split('#').next().unwrap_or("");
    let is_named = |part: &&str| part.split('/').next().is_some_and(|start| start.contains('='));
    let puzzle = query.split('&').find(|part| !is_named(part)).ok_or_else(malformed)?;
    let puzzle = percent_decode_str(puzzle).decode_utf8_lossy();
    let parts: Vec<&str> = puzzle.trim_end_matches('/').splitn(4, '/').collect();

    let genre = parts[0].trim_end_matches("_edit").trim_end_matches("_play");
    let refusal = match genre {
        _ if parts.iter().any(|part| part.starts_with("v:")) => Some("this link is marked as a variant, and does not state its rules".into()),
        _ if genre.starts_with("pzprv") => Some("this link holds a saved game (pzprv3), which is not supported; export the puzzle's own link".into()),
        "sudoku" => None,
        _ => Some(format!("this link is to a puzzle of the genre {}, not to a sudoku", quoted(genre))),
    };
    if let Some(cause) = refusal {
        return Err(place.error(cause).unsupported());
    }
    let number =
        |index: usize| parts.get(index).and_then(|part| part.parse().ok()).ok_or_else(malformed);
    let shape = shape(number(1)?, number(2)?, place, hints)?;
    let mut digits =
        digits(parts.get(3).unwrap_or(&""), shape).map_err(|cause| place.error(cause))?;

    let mut list = RuleList::new(shape, place);
    if (1..shape.cell_count()).contains(&digits.len()) {
        let (found, all) = (digits.len(), shape.cell_count());
        list.warn(format!("this link ends after {found} of {all} cells, and may be cut short; the rest are read as blanks"));
    }
    unread.into_iter().for_each(|warning| list.warn(warning));
    digits.resize(shape.cell_count(), None);
    Ok(list.into_draft(Draft::new(Grid::from_digits(shape, digits.into_iter()), &Hints::default())))
}

/// At other sizes than these, the editor draws boxes that do not hold every digit.
fn shape(columns: usize, rows: usize, place: Place, hints: &Hints) -> Result<Shape, ReadError> {
    if rows != columns {
        return Err(place
            .error(format!("a board of {rows} rows and {columns} columns is not supported"))
            .unsupported());
    }
    let shape = shape_of_side(rows, place, hints)?;
    if hints.shape.is_none() && rows != 6 && shape.box_rows() != shape.box_columns() {
        let cause = format!("puzz.link has no whole boxes for a {rows}x{rows} board");
        return Err(place.error(cause).with_fault(ReadFault::BoxesUnknown).unsupported());
    }
    Ok(shape)
}

fn digits(mut rest: &str, shape: Shape) -> Result<Vec<Option<Digit>>, String> {
    let (side, mut digits) = (shape.rows(), Vec::new());
    while let Some(first) = rest.chars().next() {
        if digits.len() >= shape.cell_count() {
            return Err(format!(
                "found {} after the last cell of the {side}x{side} board",
                quoted(rest)
            ));
        }
        let length = if first == '-' { 3 } else { 1 };
        match first {
            'g'..='z' => digits.extend(('g'..=first).map(|_| None)),
            // The editor shows a `?` there, for a digit that the solver must find.
            '.' => digits.push(None),
            _ => {
                let hex = rest.get(length / 2..length).filter(|hex| {
                    hex.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
                });
                let value = hex.and_then(|hex| u8::from_str_radix(hex, 16).ok());
                let value = value.ok_or_else(|| {
                    format!("expected a given or a run of blanks, but found {}", quoted(rest))
                })?;
                let digit = Digit::new(value).filter(|digit| digit.index() < side);
                digits.push(Some(
                    digit.ok_or_else(|| format!("a {side}x{side} board has no digit {value}"))?,
                ));
            }
        }
        rest = &rest[length..];
    }
    Ok(digits)
}
