//! The lines of HoDoKu's library: `:technique:candidates:givens:deleted:eliminations:placements:`.
//!
//! The givens and the deleted candidates are the position. The other fields describe the step that
//! HoDoKu finds in it.

use crate::formats::read::cells::{self, Draft, Hints, Spelling};
use crate::formats::read::format::{InputFormat, Syntax, one_a_line};
use crate::formats::read::text::{Locator, Place};
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, Digit, DigitSet, parse_index};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "hodoku",
    summary: "lines of HoDoKu's library, with their deleted candidates",
    syntax: Syntax::Sections { starts: |line, _| is_it(line.text), open: || one_a_line(read) },
};

pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    let mut fields = text.trim_start().split(':');
    fields.next() == Some("")
        && fields
            .next()
            .is_some_and(|technique| (1..16).contains(&technique.len()) && !technique.contains(' '))
        && fields.nth(1).is_some_and(|givens| givens.len() >= 16 && !givens.trim().contains(' '))
}

pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let mut fields = text.split(':').skip(3).map(str::trim);
    let Some(givens) = fields.next() else {
        return Err(place.error(format!(
            "expected :technique:candidates:givens:deleted:, but found {}",
            quoted(text)
        )));
    };
    let mut locator = Locator::new(text, place);
    let start = locator.of(givens);
    // A `+` stands before each digit that has been placed rather than given.
    let symbols = Token::each_of(start, givens).filter(|token| token.symbol() != Some('+'));
    let mut draft = cells::read_flat(
        start,
        &Vec::from_iter(symbols.take(MOST_TOKENS)),
        Spelling::Packed,
        hints,
    )?;
    let shape = draft.givens.shape();
    for deleted in fields.next().unwrap_or_default().split_whitespace() {
        let indices: Option<Vec<usize>> = deleted
            .split_inclusive(|_| true)
            .map(|figure| parse_index(figure, shape.rows()))
            .collect();
        let Some(&[digit, row, column]) = indices.as_deref() else {
            let cause = format!(
                "expected a digit, a row and a column, such as 436, but found {}",
                quoted(deleted)
            );
            return Err(locator.of(deleted).error(cause));
        };
        let left = DigitSet::all(shape) - DigitSet::only(Digit::from_index(digit));
        draft.pencil_marks.push((Cell::new(row, column), left));
    }
    Ok(draft)
}
