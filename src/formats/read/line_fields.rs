//! The fields of a line, and which of them is the puzzle.

use super::cells::Hints;
use super::text::{is_number, offset_of};
use super::token::{is_blank_symbol, is_cell_symbol, side_for};
use crate::grid::Shape;

/// The cells of the smallest board. A field this long is no number and no remark.
pub(super) const SHORTEST: usize = Shape::MIN_SIDE * Shape::MIN_SIDE;
pub(super) const CLASSIC_CELLS: usize = 81;

pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ':' | ',' | ';' | '|' | '"' | '\'' | '=' | '/' | '`')
}

pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether a spreadsheet has turned a field of this line into a number like `4.3E+80`.
pub(super) fn is_rounded(text: &str) -> bool {
    text.contains(['E', 'e']) && fields(text).any(is_scientific)
}

pub(super) fn is_scientific(field: &str) -> bool {
    field.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let is_huge = |digits: &str| is_number(digits) && digits.parse().is_ok_and(|n: u16| n > 9);
        is_number(whole) && is_number(fraction) && exponent.strip_prefix('+').is_some_and(is_huge)
    })
}

/// The longest field that looks like cells, but one with blanks rather than a solution.
pub(super) fn puzzle_field(text: &str) -> Option<&str> {
    let is_alone = fields(text).nth(1).is_none();
    // Beside other fields, a run of dashes, a long number or a short piece of a link is part of a title.
    let is_meant = |field: &&str| {
        let is_decoration =
            || field.chars().all(|symbol| !symbol.is_ascii_digit() && symbol != '.');
        let is_serial = || is_number(field) && field.len() < 36 && side_for(field.len()).is_none();
        let is_in_link = || {
            let before = &text[..offset_of(field, text)];
            before.rsplit([' ', '\t', ',', ';']).next().is_some_and(|word| word.contains("://"))
        };
        let is_uuid = || field.len() == 36 && field.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        is_cell_like(field)
            && !is_uuid()
            && (is_alone || field.len() >= 64 || !(is_decoration() || is_serial() || is_in_link()))
    };
    let first_longest =
        |best: Option<&'_ str>, length: usize| best.is_none_or(|best| length > best.len());
    let (mut longest, mut with_blanks) = (None, None);
    for field in fields(text).filter(is_meant) {
        if first_longest(longest, field.len()) {
            longest = Some(field);
        }
        if has_blanks(field) && first_longest(with_blanks, field.len()) {
            with_blanks = Some(field);
        }
    }
    // A hash or a padded number before a full grid has zeros too.
    let is_id = |field: &&str| {
        field.bytes().all(|byte| byte.is_ascii_hexdigit())
            && longest.is_some_and(|full: &str| field.len() * 2 <= full.len() || !is_number(field))
    };
    with_blanks.filter(|field| !is_id(field)).or(longest)
}

/// The field as long as a board in the alphabet that was asked for.
pub(super) fn lettered_field<'a>(text: &'a str, hints: &Hints) -> Option<&'a str> {
    let side = hints.alphabet.as_ref()?.symbols().len();
    fields(text).find(|field| field.chars().count() == side * side)
}

/// Whether a field is long, and made of cells but for a few slips.
pub(super) fn is_cell_like(field: &str) -> bool {
    if field.len() < SHORTEST {
        return false;
    }
    // HoDoKu puts a `+` before each digit that has been placed.
    let symbols = || field.chars().filter(|&symbol| symbol != '+');
    let count =
        |is_counted: fn(char) -> bool| symbols().filter(|&symbol| is_counted(symbol)).count();
    let length = symbols().count();
    let is_lettered = || {
        let cells = count(|symbol| symbol.is_alphanumeric() || is_blank_symbol(symbol));
        let is_no_word = count(|symbol| symbol == '.') * 4 >= length || length >= CLASSIC_CELLS - 9;
        is_no_word && cells * 50 >= length * 49
    };
    length >= SHORTEST && (count(is_cell_symbol) * 4 >= length * 3 || is_lettered())
}

/// A solution has no blank, and a rating at most one point.
pub(super) fn has_blanks(field: &str) -> bool {
    field.chars().filter(|&symbol| is_blank_symbol(symbol)).nth(1).is_some()
}
