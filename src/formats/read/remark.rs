//! One line of text beside the puzzles: a title, a date, another program's log, or a puzzle that
//! could not be read.

use super::text::{Line, Place, is_number};
use super::token::is_cell_symbol;
use crate::formats::{ReadError, quoted};

/// In characters. Text that is longer is no title.
const LONGEST_TITLE: usize = 200;

/// The cells of a 4×4. So many figures are a puzzle's worth, and never a title.
pub(super) const PUZZLE_WORTH: usize = 16;
/// The cells of a 6×6. So many figures are no note either.
const MOST_IN_NOTE: usize = 36;
/// In characters. A longer word or link is likely to hold a puzzle.
const LONGEST_WORD: usize = 150;

/// What qqwing prints about a puzzle, with any leading number taken off.
const QQWING_LOG: [&str; 9] = [
    "Number of ",
    "Difficulty: ",
    "Time: ",
    "The solution to the puzzle is",
    "There are ",
    "Puzzle has no solution",
    ". Round: ",
    " puzzle generated in",
    " puzzles generated in",
];

pub(super) struct Remark {
    place: Place,
    text: String,
}

impl Remark {
    pub fn new(line: &Line<'_>) -> Remark {
        let text = line.written.trim().chars().take(LONGEST_TITLE + 1).collect();
        Remark { place: line.place.of(line.text.trim_start(), line.text), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_plainly_heading(&self) -> bool {
        self.text.ends_with(':') || starts_with_date(&self.text)
    }

    pub fn into_title(self) -> Option<String> {
        let title = self.text.trim_end_matches([',', ';']);
        let is_markup = title.starts_with(['[', '"', '\''])
            || title.contains('\t')
            || title.starts_with("sep=")
            || !title.contains(char::is_alphanumeric);
        (!is_markup && title.chars().count() <= LONGEST_TITLE).then(|| title.into())
    }

    pub fn into_error(self) -> ReadError {
        self.place.error(format!("expected a puzzle, but found the text {}", quoted(&self.text)))
    }
}

/// How much of a puzzle a line of text could be.
#[derive(PartialEq)]
pub(super) enum Weight {
    /// It is text, with this many figures that stand alone as cells do.
    Text { lone_figures: usize },
    /// It is text with a puzzle's worth of figures.
    Figures,
    /// It was meant as a puzzle, or as part of one.
    Puzzle,
}

pub(super) fn weigh(text: &str) -> Weight {
    let (mut figures, mut lone_figures) = (0, 0);
    for word in text.split([' ', '\t', ',', ';', '|', '"', '\'', '[', ']', '(', ')', '{', '}']) {
        let count = word.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
        let has_digit = word.contains(|symbol: char| symbol.is_ascii_digit());
        if word.len() > LONGEST_WORD && word.is_ascii() && word.contains(char::is_alphanumeric) {
            return Weight::Puzzle;
        }
        lone_figures += usize::from(word.len() == 1 && count == 1 && (has_digit || word != "-"));
        let is_counted = match has_digit {
            true => !is_name(word, count),
            false => word == "." || word == "_",
        };
        figures += if is_counted { count } else { 0 };
    }
    let has_words = text.chars().filter(|symbol| symbol.is_alphabetic()).nth(2).is_some();
    match figures {
        ..PUZZLE_WORTH => Weight::Text { lone_figures },
        ..MOST_IN_NOTE if has_words => Weight::Figures,
        _ => Weight::Puzzle,
    }
}

/// Whether the figures in a word name something: it is a link, a date, a time, a hash or a label.
fn is_name(word: &str, figures: usize) -> bool {
    let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_hash = letters * 8 > word.len()
        && word.len() <= 64
        && word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_label = word.len() <= 8 && word.starts_with(char::is_alphabetic);
    let is_time =
        word.len() <= 12 && word.split(':').nth(1).is_some_and(|minute| minute.len() == 2);
    (word.contains("://") && figures < 64)
        || is_hash
        || is_label
        || is_time
        || starts_with_date(word)
}

/// Whether this is a line of qqwing's statistics, or a move in a Simple Sudoku file.
pub(super) fn is_log(text: &str) -> bool {
    let after_number = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_move = text.trim_end().strip_prefix(['I', 'E']).is_some_and(is_number);
    (is_move && text.len() <= 12)
        || QQWING_LOG.iter().any(|start| after_number.starts_with(start))
        || (after_number.starts_with(" puzzle") && after_number.contains(" solved in "))
}

/// Whether the text opens with a date in figures that cannot be a row of a grid.
pub(super) fn starts_with_date(text: &str) -> bool {
    let word = text.trim_start().split([' ', '\t', ',', ';', 'T']).next().unwrap_or("");
    if !(8..=10).contains(&word.len()) {
        return false;
    }
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31));
    let is_date = |parts: &[&str]| {
        parts.iter().copied().all(is_number)
            && matches!(*parts, [a, b, c] if is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)))
    };
    if is_number(word) {
        // A row does not hold two 2s.
        return word.starts_with("202") && is_date(&[&word[..4], &word[4..6], &word[6..]]);
    }
    // Nor does it have two kinds of blank.
    (word.len() == 10 || word.contains(['0', '/']))
        && ['-', '.', '/'].into_iter().any(|mark| is_date(&word.split(mark).collect::<Vec<_>>()))
}
