//! Rows whose cells stand in runs without spaces, such as `53. .7. ...`.

use super::row::{self, Divider, Row};
use crate::formats::read::cells::Spelling;
use crate::formats::read::text::is_cell_name;
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::grid::Shape;

/// Makes each character of a row a cell, if its words are such runs.
pub(super) fn unpack_runs(row: &mut Row) {
    let labels = usize::from(has_label_before_runs(&row.cells));
    let is_header = || {
        row::column_labels(row).is_some_and(|labels| labels[0].word().is_some())
            || row.cells.iter().all(|cell| cell.word().is_some_and(is_cell_name))
    };
    if is_packed(&row.cells[labels..]) && !is_header() {
        unpack(row, labels);
    }
}

/// Whether the first word is a row's label, and the others are runs of cells.
fn has_label_before_runs(words: &[Token]) -> bool {
    let length = |word: &Token| word.word().map_or(1, str::len);
    let [first, rest @ ..] = words else { return false };
    let has_letter =
        |word: &Token| word.word().is_some_and(|text| text.contains(char::is_alphabetic));
    let is_named = |word: &Token| has_letter(first) && !has_letter(word) && rest.len() <= 3;
    row::is_row_label(first)
        && !rest.is_empty()
        && rest
            .iter()
            .all(|word| length(word) > 1 && (length(word) != length(first) || is_named(word)))
        && (length(first) < 3 || first.number().is_none())
        && (words.len() < Shape::MIN_SIDE
            || !words.iter().all(|word| word.candidates(words.len()).is_some()))
}

/// Makes each character a cell, but in the first `labels` words.
fn unpack(row: &mut Row, labels: usize) {
    let words = std::mem::take(&mut row.cells);
    let mut bars = std::mem::take(&mut row.dividers).into_iter().peekable();
    for (count, token) in words.into_iter().enumerate() {
        if count > 0 {
            let style = bars.next_if(|bar| bar.at == count).map_or((' ', 1), |bar| bar.style);
            row.dividers.push(Divider { at: row.cells.len(), style });
        }
        match token.word().filter(|_| count >= labels) {
            Some(word) => row.cells.extend(Token::each_of(token.place, word).take(MOST_TOKENS)),
            None => row.cells.push(token),
        }
        if row.cells.len() >= MOST_TOKENS {
            break;
        }
    }
    (row.spelling, row.delimiter) = (Spelling::Packed, None);
}

/// Whether these words are runs of one-character cells, rather than numbers or candidates.
fn is_packed(words: &[Token]) -> bool {
    let count = words.len();
    let is_run = |run: &&str| *run != "-1";
    let runs = || words.iter().filter_map(Token::word).filter(is_run);
    let is_spelled_blank = |word: &Token| {
        word.is_blank() && word.word().is_some_and(|text| text.contains(char::is_alphabetic))
    };
    if runs().next().is_none()
        || words.iter().any(|word| word.is_nothing() || is_spelled_blank(word))
    {
        return false;
    }
    if count < Shape::MIN_SIDE {
        return true;
    }
    let is_number = |word: &Token| {
        let is_padded = || word.word().is_some_and(|run| run.len() == 2 && run.starts_with('0'));
        word.number()
            .is_some_and(|value| value <= count && (count > 9 || (count == 9 && is_padded())))
    };
    let is_candidates = |word: &Token| {
        let is_sorted =
            word.word().is_none_or(|digits| digits.trim_start_matches('u').as_bytes().is_sorted());
        count <= 9 && word.candidates(count).is_some() && is_sorted
    };
    let length = runs().next().map(str::len);
    if runs().filter(|run| Some(run.len()) == length).count() == count {
        return !words.iter().all(is_number) && !words.iter().all(is_candidates);
    }
    // Groups of uneven length, in a row with a slip.
    count <= 9 && runs().filter(|run| run.contains('.')).count() * 2 > count
}
