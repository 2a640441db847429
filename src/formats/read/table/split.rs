//! One line as a row of cells, or as a ruling.

use super::dress::{self, CLOSERS, OPENERS};
use super::row::{self, Part, Row, Ruling, is_bar};
use super::{frame, packing};
use crate::formats::read::cells::{Hints, Spelling};
use crate::formats::read::symbols;
use crate::formats::read::text::{Locator, Place};
use crate::formats::read::token::{MOST_TOKENS, Token, Wholeness, side_for, whole_float};
use crate::grid::Shape;

/// All the digits and letters. More characters than this in a run are a whole puzzle.
pub(in crate::formats::read) const LONGEST_PACKED_ROW: usize = 36;
/// No box of a board in symbols is wider, and no cell has more candidates.
const LONGEST_GROUP: usize = 10;

fn is_spacing(symbol: char) -> bool {
    " \t,;/'`".contains(symbol) || OPENERS.contains(&symbol) || CLOSERS.contains(&symbol)
}

/// Reads a line that has lost its comment, unless it is text or a puzzle with other fields. A run
/// of more than `longest` characters is no row.
pub(in crate::formats::read) fn part(
    text: &str,
    place: Place,
    hints: &Hints,
    longest: usize,
) -> Option<Part> {
    let trimmed = dress::undressed(text).trim().trim_matches(['"', ',']);
    let is_drawn = |symbol: char| matches!(symbol, '+' | '=' | '~' | '─'..='╿') && !is_bar(symbol);
    let is_line = |symbol: char| is_drawn(symbol) || is_bar(symbol) || "-_*.' \t".contains(symbol);
    let strokes = || trimmed.chars().filter(|&symbol| !is_bar(symbol) && !symbol.is_whitespace());
    let first = strokes().next();
    let could_rule = trimmed.chars().all(is_line)
        && !trimmed.is_empty()
        && first.is_none_or(|_| strokes().any(|stroke| stroke != '.'));
    let is_blanks = strokes().all(|stroke| Some(stroke) == first && !is_drawn(stroke));
    let row = (!could_rule || is_blanks).then(|| row(text, place, hints, longest)).flatten();
    let ruling = || Ruling {
        style: (trimmed.chars().next().unwrap_or(' '), strokes().max().unwrap_or(' ')),
        is_starred: trimmed.starts_with("*-") && trimmed.ends_with("-*"),
    };
    row.map(Part::Row).or_else(|| could_rule.then(|| Part::Ruling(ruling())))
}

/// Like [`part`], for a line that is no ruling.
pub(in crate::formats::read) fn row(
    line: &str,
    place: Place,
    hints: &Hints,
    longest: usize,
) -> Option<Row> {
    let text = dress::undressed(line);
    let place = place.of(text, line);
    let text = dress::without_markup(text);
    let runs =
        || text.split(|symbol| is_bar(symbol) || is_spacing(symbol)).filter(|run| !run.is_empty());
    let longest = if runs().nth(1).is_some() { LONGEST_GROUP } else { longest };
    let is_long = |run: &str| {
        run.chars().nth(longest).is_some()
            && whole_float(run).is_none()
            && (runs().nth(Shape::MIN_SIDE).is_none() || !run.chars().all(char::is_alphabetic))
    };
    if runs().any(is_long) {
        return None;
    }
    // Candidates are listed up to 9×9, where a row may also have two labels.
    let with_marks = dress::joined_marks(&text).map(|text| split(&text, place));
    let mut row =
        with_marks.filter(|row| row.cells.len() <= 11).unwrap_or_else(|| split(&text, place));
    row.is_doubtful = judge(&row, hints)?;
    row.wholeness = wholeness(&row, hints);
    Some(row)
}

/// Whether a row could be a whole puzzle by itself.
fn wholeness(row: &Row, hints: &Hints) -> Wholeness {
    let count = row.cells.len();
    let dividers = row.dividers.iter().filter(|bar| 0 < bar.at && bar.at < count).count();
    // Sixteen cells in groups are far more often a row than a whole puzzle.
    let is_unbroken = dividers == 0
        || side_for(count).is_some_and(|side| {
            side > Shape::MIN_SIDE
                && (row.spelling == Spelling::Packed || (side == 9 && dividers == 8))
        });
    let has_margin = row.cells.iter().any(Token::is_nothing)
        && (row.written().count() < Shape::MIN_SIDE || row.has_written_blank());
    // The widest row may have a label and a frame.
    let spare =
        if row.delimiter.is_some() { 3 } else { usize::from(row::label(&row.cells[0]).is_some()) };
    match count > Shape::MAX_SIDE + spare || count <= Shape::MAX_SIDE && is_unbroken && !has_margin
    {
        true => Wholeness::of(&row.cells, hints.side()),
        false => Wholeness::No,
    }
}

fn split(text: &str, place: Place) -> Row {
    let mut row = split_sheet(text, place).unwrap_or_else(|| split_words(text, place));
    packing::unpack_runs(&mut row);
    let is_spelled_out = row.spelling == Spelling::Separated
        && row.has_written_blank()
        && row.dividers.len() + 1 < row.cells.len();
    let framed =
        (row.delimiter.is_none() && !is_spelled_out).then(|| frame::split(text, place)).flatten();
    framed.filter(|framed| frame::is_better(&row, framed)).unwrap_or(row)
}

/// The row, if commas, semicolons or tabs part single values.
fn split_sheet(text: &str, place: Place) -> Option<Row> {
    let is_delimiter = |mark: &char| text.matches(*mark).nth(Shape::MIN_SIDE - 2).is_some();
    // An editor may have taken the tabs off the end of a row.
    let is_cut_short =
        || text.contains('\t') && text.split('\t').all(|field| field.trim().len() <= 2);
    let delimiter =
        [',', ';', '\t'].into_iter().find(is_delimiter).or(is_cut_short().then_some('\t'))?;
    let values = || text.split(delimiter).map(|field| field.trim_matches(is_spacing));
    let is_several = |value: &str| value.contains(|symbol| is_bar(symbol) || is_spacing(symbol));
    let is_indented_run = values().filter(|value| !value.is_empty()).count() == 1
        && values().any(|value| {
            value.len() > 3 && value.contains(['.', '0']) && whole_float(value).is_none()
        });
    if is_indented_run
        || values().any(|value| is_several(value) && !value.contains(char::is_alphabetic))
    {
        return None;
    }
    let mut locator = Locator::new(text, place);
    let cells: Vec<Token> =
        values().take(MOST_TOKENS).map(|value| Token::of_value(locator.of(value), value)).collect();
    Some(Row { delimiter: Some(delimiter), ..Row::new(cells[0].place, cells, Spelling::Separated) })
}

fn split_words(text: &str, place: Place) -> Row {
    let mut row = Row::new(place.of(text.trim_start(), text), Vec::new(), Spelling::Separated);
    let mut word: Option<(usize, Place)> = None;
    for (column, (offset, symbol)) in text.char_indices().chain([(text.len(), ' ')]).enumerate() {
        if !is_bar(symbol) && !is_spacing(symbol) {
            word.get_or_insert((offset, place.right(column)));
            continue;
        }
        if let Some((start, place)) = word.take().filter(|_| row.cells.len() < MOST_TOKENS) {
            let written = &text[start..offset];
            if !(row.cells.is_empty() && written.eq_ignore_ascii_case("row")) {
                row.cells.push(Token::of_value(place, written));
            }
        }
        if is_bar(symbol) && !row.cells.is_empty() {
            row.add_bar(symbol);
        }
    }
    row.dividers.pop_if(|last| last.at == row.cells.len());
    row
}

/// Whether the row is doubtful; `None` if it is text.
fn judge(row: &Row, hints: &Hints) -> Option<bool> {
    let is_known = |cell: &&Token| {
        let in_alphabet = || symbols::digit(hints.alphabet.as_ref()?, cell.symbol()?);
        cell.number().is_some() || in_alphabet().is_some()
    };
    if row.cells.iter().all(|cell| is_known(&cell)) {
        return (!row.cells.is_empty()).then_some(false);
    }
    if row.spelling == Spelling::Separated && row::column_labels(row).is_some() {
        return Some(false);
    }
    let first = row.written().next()?;
    let is_labelled = row::is_row_label(first)
        && row.cells.len() > Shape::MIN_SIDE
        && (row.spelling == Spelling::Separated
            || row.dividers.first().is_some_and(|bar| bar.at == 1));
    let mut others = row.written().skip(usize::from(is_labelled)).filter(|cell| !is_known(cell));
    // In a sheet, text after the cells is a note. Text before them, or alone, is a title.
    let is_note = |cell: &Token| {
        row.delimiter.is_some() && cell.is_text() && cell.place.column > first.place.column
    };
    if (is_labelled || is_known(&first)) && others.all(is_note) {
        return Some(false);
    }

    let width = row.cells.len();
    let unknown: Vec<&Token> = row.cells.iter().filter(|cell| !is_known(cell)).collect();
    let is_letter = |cell: &&Token| {
        let letter = cell.symbol().filter(char::is_ascii_alphabetic);
        letter.is_some_and(|letter| {
            width > 9 || usize::from(letter.to_ascii_uppercase() as u8 - b'A') < width
        })
    };
    let is_evenly_grouped = row.delimiter.is_some()
        || row.dividers.iter().zip(1..).all(|(bar, count)| bar.at == count * row.dividers[0].at);
    let has_blank = row.cells.iter().any(|cell| cell.is_blank() && cell.symbol() != Some('0'));
    let stranger = unknown[0].symbol().filter(|&symbol| symbol != char::REPLACEMENT_CHARACTER);
    let is_title = row.delimiter.is_some()
        && first.word().is_some()
        && !is_known(&first)
        && row.written().nth(2).is_none();
    if width < Shape::MIN_SIDE || is_title {
        return None;
    }
    if is_evenly_grouped && unknown.iter().all(is_letter) {
        return Some(!(has_blank && (side_for(width).is_some() || row.delimiter.is_some())));
    }
    let is_one_stranger =
        stranger.is_some() && unknown.iter().all(|cell| cell.symbol() == stranger);
    (is_one_stranger || unknown.len() <= 1.max(width / 6)).then_some(true)
}
