//! One puzzle a line, perhaps after an id and before a rating, a count or a solution.

use super::cells::{self, Draft, Hints, Spelling};
use super::format::{InputFormat, Syntax};
use super::line_fields::{
    CLASSIC_CELLS, SHORTEST, fields, has_blanks, is_cell_like, is_rounded, is_scientific,
    is_separator, lettered_field, puzzle_field,
};
use super::records::Records;
use super::table::split;
use super::text::{Line, Place, offset_of};
use super::token::{MOST_TOKENS, Token, is_cell_symbol};
use super::{region_map, rule_words};
use crate::formats::{ReadError, ReadFault, quoted};
use crate::grid::{Digit, DigitSet, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::verify::check_givens;

pub(super) const FORMAT: InputFormat = InputFormat {
    name: "line",
    summary: "one puzzle a line (.txt, .sdm), or its 729 pencil marks",
    syntax: Syntax::Lines,
};

const PENCIL_MARKS: usize = 729;
/// In bytes. Ids, ratings and counts beside a puzzle take less than this together.
const LONGEST_ASIDE: usize = 48;

/// The cells of the line that large batches are made of: a 9×9, perhaps after a short id
/// and before fields that cannot be another puzzle or a rule.
pub(super) fn find_classic(line: &[u8]) -> Option<&[u8; CLASSIC_CELLS]> {
    classic_cells(line).or_else(|| {
        let id =
            line.iter().take(SHORTEST - 1).take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let is_id = matches!(line.get(id), Some(b' ' | b'\t' | b','))
            && (line[..id].iter().any(u8::is_ascii_digit) || is_plain_word(&line[..id]));
        classic_cells(line.get(id + 1..).filter(|_| is_id)?)
    })
}

/// Whether these bytes would be such a line if nothing stood beside them.
#[inline(always)]
pub(super) fn is_bare_classic(cells: &[u8; CLASSIC_CELLS]) -> bool {
    classic_cells(cells).is_some()
}

/// The givens of such a line.
pub(super) fn read_classic(line: &[u8]) -> Option<Grid> {
    find_classic(line).map(Grid::from_classic_line)
}

/// Whether an id of letters is neither the name of a rule nor the `c` of a DIMACS comment.
fn is_plain_word(id: &[u8]) -> bool {
    !matches!(id, b"" | b"c") && names_no_rule(id)
}

fn names_no_rule(text: &[u8]) -> bool {
    text.is_ascii()
        && str::from_utf8(text).is_ok_and(|text| rule_words::mentions(text).next().is_none())
}

/// Counts without a branch, so that it runs on vectors.
#[inline]
fn count(bytes: &[u8], is_such: impl Fn(u8) -> bool) -> u8 {
    bytes.iter().fold(0, |count: u8, &byte| count.wrapping_add(is_such(byte).into()))
}

#[inline]
fn is_given(byte: u8) -> bool {
    matches!(byte, b'1'..=b'9')
}

#[inline(always)]
fn classic_cells(line: &[u8]) -> Option<&[u8; CLASSIC_CELLS]> {
    let (cells, rest) = line.split_first_chunk::<CLASSIC_CELLS>()?;
    let givens = count(cells, is_given);
    let mut blanks = count(cells, |byte| matches!(byte, b'.' | b'0'));
    if usize::from(givens + blanks) < CLASSIC_CELLS {
        blanks += count(cells, |byte| matches!(byte, b'_' | b'*' | b'-'));
    }
    let is_puzzle = usize::from(givens + blanks) == CLASSIC_CELLS
        && givens > 0
        && (blanks > 9 || !could_be_map(cells));
    let is_alone = || match rest.split_first() {
        None => true,
        Some((&separator, rest)) => {
            is_separator(separator.into()) && blanks > 1 && is_harmless(rest)
        }
    };
    (is_puzzle && is_alone()).then_some(cells)
}

/// Whether the top has a digit twice side by side, as a map of regions has and no solution.
fn could_be_map(cells: &[u8]) -> bool {
    cells[..18].windows(2).any(|pair| pair[0] == pair[1] && pair[0].is_ascii_digit())
        && count(cells, |byte| byte.is_ascii_digit()) == CLASSIC_CELLS as u8
}

/// Whether the text after a puzzle is no more than its solution, a few numbers and remarks.
fn is_harmless(rest: &[u8]) -> bool {
    let is_solution = |field: &[u8]| {
        field.len() == CLASSIC_CELLS
            && count(field, is_given) == CLASSIC_CELLS as u8
            && !could_be_map(field)
    };
    let has_letters = || rest.iter().any(|&byte| byte >= b'A');
    if rest.len() < SHORTEST && !has_letters() || is_solution(rest) {
        return true;
    }
    let fields = &rest[..memchr::memchr(b'#', rest).unwrap_or(rest.len())];
    let mut others =
        fields.split(|&byte| is_separator(byte.into())).filter(|field| !is_solution(field));
    let length =
        others.try_fold(0, |sum, field| (field.len() < SHORTEST).then_some(sum + field.len()));

    length.is_some_and(|length| length < LONGEST_ASIDE) && names_no_rule(rest)
}

/// Adds the line as a record.
pub(super) fn push(line: &Line<'_>, records: &mut Records) {
    let draft = read(line.content(), line.place, &records.hints).and_then(|draft| {
        check_is_not_cut_short(&draft.givens, records).map_err(|error| line.place.locate(error))?;
        // The puzzle above has been answered already, which a warning would make too little of.
        match draft.warning.as_deref() {
            Some(cause @ region_map::WITHOUT_GIVENS) => Err(line.place.error(cause)),
            _ => Ok(draft),
        }
    });
    records.heading.note_aside(line.place.line, line.text, true);
    records.push_line(line.place.line, draft);
}

/// Adds the line as a record if it was meant as one, and otherwise as a remark.
pub(super) fn push_or_note(line: &Line<'_>, records: &mut Records) {
    let text = line.content().trim();
    // A status in our own output stands for a record.
    let is_status = ["unsolvable", "invalid", "unsupported", "unknown", "error"].contains(&text);
    let has_cells = puzzle_field(text).or_else(|| lettered_field(text, &records.hints)).is_some();
    if is_status || has_cells || is_rounded(text) {
        push(line, records);
    } else {
        records.note_text(line);
    }
}

/// Reads a line that has lost its comment.
pub(super) fn read(text: &str, place: Place, hints: &Hints) -> Result<Draft, ReadError> {
    if let Some(givens) = read_classic(text.as_bytes()).filter(|_| hints.side().is_none()) {
        return Ok(Draft::new(givens, hints));
    }
    if text.contains("\\n") {
        // The rows of a grid, as a string in code has them.
        return read(&text.replace("\\n", "  "), place, hints);
    }
    let field = puzzle_field(text);
    if !field.is_some_and(has_blanks)
        && let Some(number) = fields(text).find(|field| is_scientific(field))
    {
        return Err(place.of(number, text).error(format!(
            "found {}: a spreadsheet has turned the puzzle into a number and lost its digits; \
             import the original again, with that column as text",
            quoted(number)
        )));
    }
    let start = place.of(text.trim_start(), text);
    let Some(field) = field.or_else(|| lettered_field(text, hints)) else {
        return match split::row(text, place, hints, usize::MAX) {
            Some(row) if !row.is_doubtful || row.cells.len() >= SHORTEST => {
                cells::read_flat(start, &row.cells, row.spelling, hints)
            }
            _ if text.trim().is_empty() => Err(place.error("expected a puzzle, but found nothing")),
            _ => Err(start.error(format!("expected a puzzle, but found {}", quoted(text.trim())))),
        };
    };
    let mut draft = read_field(field, place.of(field, text), hints)?;
    let others = || fields(text).filter(|other| other.as_ptr() != field.as_ptr());
    for other in others().filter(|other| other.len() >= SHORTEST) {
        let is_id = offset_of(other, text) < offset_of(field, text) && other.len() < field.len();
        read_beside(other, place.of(other, text), is_id, &mut draft)?;
    }
    let short = others().filter(|other| other.len() < SHORTEST);
    if short.flat_map(str::bytes).filter(u8::is_ascii_digit).count() >= LONGEST_ASIDE {
        draft.warn("the figures beside the puzzle were not read");
    }
    Ok(draft)
}

/// Accounts for a long field beside a puzzle: an id, its solution, its regions or a second puzzle.
fn read_beside(field: &str, place: Place, is_id: bool, draft: &mut Draft) -> Result<(), ReadError> {
    let shape = draft.givens.shape();
    let tokens: Vec<Token> = Token::each_of(place, field).take(MOST_TOKENS).collect();
    if region_map::is_map(&tokens) {
        let jigsaw = region_map::jigsaw_of(&tokens, shape);
        draft.rules.push(jigsaw.ok_or_else(|| place.error(region_map::UNEVEN).unsupported())?);
        return Ok(());
    }
    let is_solution_with_zero = || {
        draft
            .alphabet
            .as_ref()
            .is_some_and(|own| field.chars().all(|symbol| own.digit(symbol).is_some()))
    };
    let is_long = !is_id && field.len() * 2 > shape.cell_count();
    if is_cell_like(field)
        && has_blanks(field)
        && (field.contains("..") || is_long)
        && !is_solution_with_zero()
    {
        let cause = "found more cells beside the puzzle; expected one unbroken puzzle a line";
        return Err(place.error(cause).with_fault(ReadFault::CellsBeside));
    }
    Ok(())
}

fn read_field(field: &str, place: Place, hints: &Hints) -> Result<Draft, ReadError> {
    let mut tokens: Vec<Token> = Token::each_of(place, field).take(MOST_TOKENS).collect();
    // HoDoKu puts a `+` before each digit that has been placed.
    if field.split('+').skip(1).all(|rest| rest.bytes().next().is_some_and(is_given)) {
        tokens.retain(|token| token.symbol() != Some('+'));
    }
    let has_letters = field.chars().filter(|symbol| symbol.is_alphabetic()).nth(8).is_some();
    if tokens.len() == PENCIL_MARKS && hints.side().map_or(!has_letters, |side| side == 9) {
        return read_pencil_marks(&tokens, hints);
    }
    // One stray character is a better thing to point at than the length that it causes.
    cells::check_question_marks(&tokens)?;
    let is_stray = |token: &&Token| {
        token.symbol().is_some_and(|symbol| !is_cell_symbol(symbol) && !symbol.is_alphanumeric())
    };
    if let Some(stray) = tokens.iter().find(is_stray) {
        let cause = format!("expected a digit, or . for a blank, but found {}", stray.quoted());
        return Err(stray.place.error(cause));
    }
    cells::read_flat(place, &tokens, Spelling::Packed, hints)
}

/// Position `81r + 9c + d - 1` holds the digit `d` if that cell may, and otherwise a blank.
fn read_pencil_marks(tokens: &[Token], hints: &Hints) -> Result<Draft, ReadError> {
    let shape = hints.shape_with_side(9).map_err(|error| tokens[0].place.locate(error))?;
    let mark = |(token, digit): (&Token, Digit)| match token.number() {
        Some(0) => None,
        Some(value) if value == usize::from(digit.get()) => Some(Ok(digit)),
        _ => Some(Err(token.place.error(format!(
            "expected the pencil mark {digit} or . in this place, but found {}",
            token.quoted()
        )))),
    };
    let of_cell = |cell: &[Token]| cell.iter().zip(shape.digits()).filter_map(mark).collect();
    let candidates = tokens.chunks(9).map(of_cell).collect::<Result<Vec<DigitSet>, _>>()?;
    Ok(Draft::of_candidates(shape, candidates, hints))
}

/// A 9×9 that is cut to 16, 36 or 64 cells has the length of a smaller board. It is taken for cut
/// if its givens fit the top of a 9×9, and there is other reason to doubt it.
fn check_is_not_cut_short(givens: &Grid, records: &Records) -> Result<(), ReadError> {
    let (shape, cells) = (givens.shape(), givens.values().len());
    let clashes = |grid: Grid| check_givens(&Puzzle::new(grid)).is_err();
    let is_doubted = match (records.line_side, cells) {
        _ if records.hints.side().is_some() => false,
        (Some(9), 64) => givens.filled().next().is_some(),
        (Some(9), ..CLASSIC_CELLS) | (None, 64) => clashes(givens.clone()),
        _ => false,
    };
    let as_top = || Grid::from_digits(Shape::CLASSIC, (0..cells).map(|cell| givens.at(cell)));
    if is_doubted && !clashes(as_top()) {
        let error = ReadError::whole(format!("found {cells} cells, expected 81"));
        return Err(error.with_fault(ReadFault::CutShort(shape)));
    }
    Ok(())
}
