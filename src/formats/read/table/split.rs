//! One line as a row of cells, or as a ruling.

use std::borrow::Cow;

use super::frame;
use super::row::{self, Divider, Part, Row, Ruling, is_bar};
use crate::formats::read::cells::{Hints, Spelling};
use crate::formats::read::symbols;
use crate::formats::read::text::{Locator, Place, is_cell_name};
use crate::formats::read::token::{MOST_TOKENS, Token, Wholeness, side_for, whole_float};
use crate::grid::Shape;

/// All the digits and letters. More characters than this in a run are a whole puzzle.
pub(in crate::formats::read) const LONGEST_PACKED_ROW: usize = 36;
/// No box of a board in symbols is wider, and no cell has more candidates.
const LONGEST_GROUP: usize = 10;
const OPENERS: [char; 4] = ['[', '{', '(', '"'];
const CLOSERS: [char; 4] = [']', '}', ')', '"'];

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
    let trimmed = undressed(text).trim().trim_matches(['"', ',']);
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
    let text = undressed(line);
    let place = place.of(text, line);
    let text =
        if text.contains("\\n") { text.replace("\\n", "  ").into() } else { Cow::from(text) };
    let text =
        if text.contains("**") && text.contains('|') { without_bold(&text).into() } else { text };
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
    let with_marks = joined_marks(&text).map(|text| split(&text, place));
    let mut row =
        with_marks.filter(|row| row.cells.len() <= 11).unwrap_or_else(|| split(&text, place));
    row.is_doubtful = judge(&row, hints)?;
    let inner = row.dividers.iter().filter(|bar| 0 < bar.at && bar.at < row.cells.len()).count();
    // Sixteen cells in groups are far more often a row than a whole puzzle.
    let is_rows_in_groups = side_for(row.cells.len()).is_some_and(|side| {
        side > Shape::MIN_SIDE && (row.spelling == Spelling::Packed || (side == 9 && inner == 8))
    });
    let has_margin = row.cells.iter().any(Token::is_nothing)
        && (row.written().count() < Shape::MIN_SIDE || row.has_written_blank());
    let margins =
        if row.delimiter.is_some() { 3 } else { usize::from(row::label(&row.cells[0]).is_some()) };
    let is_too_long = row.cells.len() > Shape::MAX_SIDE + margins;
    if is_too_long
        || (inner == 0 || is_rows_in_groups) && !has_margin && row.cells.len() <= Shape::MAX_SIDE
    {
        row.wholeness = Wholeness::of(&row.cells, hints.side());
    }
    Some(row)
}

/// The line without the marks of a quoted mail, the code around a row, and a note after it.
fn undressed(line: &str) -> &str {
    let mut text = line;
    while let Some(rest) = text.trim_start_matches(' ').strip_prefix('>') {
        text = rest;
    }
    let is_opened = |value: &&str| value.trim_start().starts_with(['[', '{', '(', '"', '\'']);
    let value = text.split_once('=').filter(|(name, _)| name.contains(char::is_alphabetic));
    let after_type = || text.trim_start().strip_prefix("new ")?.split_once(']');
    let after_operator =
        || ["+", ",", "- "].iter().find_map(|mark| text.trim_start_matches(' ').strip_prefix(mark));
    let is_bracketed =
        |rest: &&str| !rest.trim_start().starts_with('"') || text.trim_start().starts_with('+');
    let rest =
        value.or_else(after_type).map(|(_, rest)| rest).or(after_operator().filter(is_bracketed));
    text = rest.filter(is_opened).unwrap_or(text);

    let code = text.trim_end_matches([' ', ',', ';', '+', '\\']);
    let is_joined = code.ends_with(['"', '\'']) && !text[code.len()..].contains([',', ';']);
    if code.ends_with([']', '}', ')']) || is_joined {
        text = code;
    }
    let is_note = |note: &str| {
        let word =
            note.trim_start_matches([' ', '<', '-', '←', '(']).split(' ').next().unwrap_or("");
        word.len() > 2
            && word.trim_end_matches([')', ':', ',']).chars().all(char::is_alphabetic)
            && Some(word.len()) != text.split_whitespace().next().map(str::len)
            && !Token::new(Place::start_of(1), word).is_blank()
            && note.chars().filter(|symbol| symbol.is_ascii_digit() || *symbol == '.').count() < 4
    };
    let first_letter =
        text.char_indices().skip(2 * Shape::MIN_SIDE).find(|(_, symbol)| symbol.is_alphabetic());
    let Some((letter, _)) = first_letter else { return text };
    let cells = text[..letter].trim_end_matches([' ', '<', '-', '←', '(']);
    let is_set_off = text[cells.len()..letter].len() > 1 && !cells.ends_with([',', ';', '\t', '|']);
    if is_set_off && is_note(&text[cells.len()..]) { cells } else { text }
}

/// The text with `{1, 2}` written as `{12   }`, if it has such lists of candidates among its cells.
fn joined_marks(text: &str) -> Option<String> {
    let (mut joined, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(OPENERS) {
        let Some((marks, _)) = after.split_once(CLOSERS) else { break };
        let digits: String = marks.chars().filter(|symbol| !", ".contains(*symbol)).collect();
        let is_list = digits.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && digits.as_bytes().is_sorted()
            && marks.len() + 2 < text.trim().len();
        let marks_end = before.len() + marks.len() + 1;
        joined += &rest[..=before.len()];
        joined += &if is_list { format!("{digits:<0$}", marks.len()) } else { marks.into() };
        joined += &rest[marks_end..=marks_end];
        rest = &rest[marks_end + 1..];
    }
    (!text.starts_with(&joined)).then(|| joined + rest)
}

fn split(text: &str, place: Place) -> Row {
    let mut row = split_sheet(text, place).unwrap_or_else(|| split_words(text, place));
    let labels = usize::from(has_label_before_runs(&row.cells));
    let is_header = || row::column_labels(&row).is_some_and(|labels| labels[0].word().is_some());
    if is_packed(&row.cells[labels..])
        && !is_header()
        && !row.cells.iter().all(|cell| cell.word().is_some_and(is_cell_name))
    {
        unpack(&mut row, labels);
    }
    let framed = row.delimiter.is_none().then(|| frame::split(text, place)).flatten();
    framed.filter(|framed| is_better_framed(&row, framed)).unwrap_or(row)
}

/// Whether a row is better read by the places between its bars than by its words.
fn is_better_framed(words: &Row, framed: &Row) -> bool {
    let (count, inside) = (words.cells.len(), &framed.cells[1..framed.cells.len() - 1]);
    let has_bar_for_each = words.dividers.len() + 1 >= count;
    // A grid of candidates leaves much space in a row that has been solved.
    let is_solved = count >= Shape::MIN_SIDE
        && !has_bar_for_each
        && (1..=count).all(|digit| words.cells.iter().any(|cell| cell.number() == Some(digit)));
    match inside.iter().any(Token::is_nothing) {
        true => !(is_solved && inside.len() > 2 * count + 2),
        false => {
            framed.written().count() == count && (has_bar_for_each || !words.has_written_blank())
        }
    }
}

/// The text with spaces for the stars of Markdown's `| **5** |`.
fn without_bold(text: &str) -> String {
    let is_bold = |field: &str| {
        let value = field
            .trim_matches([' ', '|'])
            .strip_prefix("**")
            .and_then(|rest| rest.strip_suffix("**"));
        value.is_some_and(|value| (1..=3).contains(&value.len()) && !value.contains(['*', ' ']))
    };
    let plain = |field: &str| if is_bold(field) { field.replace('*', " ") } else { field.into() };
    text.split_inclusive('|').map(plain).collect()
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
    match () {
        () if width < Shape::MIN_SIDE || is_title => None,
        () if is_evenly_grouped && unknown.iter().all(is_letter) => {
            Some(!(has_blank && (side_for(width).is_some() || row.delimiter.is_some())))
        }
        () if stranger.is_some() && unknown.iter().all(|cell| cell.symbol() == stranger) => {
            Some(true)
        }
        () => (unknown.len() <= 1.max(width / 6)).then_some(true),
    }
}
