//! Game IDs of Solo, from Simon Tatham's Portable Puzzle Collection: `3x3:b1i6b2_4_8…`.
//!
//! Before the colon stand the size and options. After it come lists, parted by commas: the givens,
//! the borders of a jigsaw, and the borders and sums of a killer's cages.

use percent_encoding::percent_decode_str;

use crate::formats::read::cells::{self, Draft, Hints, Spelling};
use crate::formats::read::format::{InputFormat, Syntax, one_a_line};
use crate::formats::read::rule_list::{RuleList, first_word, shape_of_side};
use crate::formats::read::text::{Place, is_number};
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, Shape};
use crate::rules::{cage, diagonal};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "solo",
    summary: "game IDs of Simon Tatham's Solo, one a line",
    syntax: Syntax::Sections { starts: |line, _| is_it(line.text), open: || one_a_line(read) },
};

/// What precedes the ID in a link to the game's web page.
const PAGE: &str = "solo.html#";

pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    if word.contains(PAGE) {
        return true;
    }
    let Some((options, lists)) = word.split_once([':', '#']) else { return false };
    let (size, letters) = split_number(options);
    let is_seed = word[options.len()..].starts_with('#');
    let givens = lists.split(',').next().unwrap_or("");
    // `3x3:53..7` is an id and a puzzle.
    let is_runs = !givens.contains('.') && !givens.contains("__") && !is_number(givens);
    size.is_some()
        && letters.starts_with(['x', 'j', 'k'])
        && options.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !lists.is_empty()
        && (is_runs || is_seed)
}

pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let (word, unread) = first_word(text);
    let written = word.split_once(PAGE).map_or(word, |(_, id)| id);
    let (id, place) = (&*percent_decode_str(written).decode_utf8_lossy(), place.of(written, text));
    let Some((options, lists)) = id.split_once(':') else {
        return Err(place.error(match id.contains('#') {
            true => {
                "found a random seed, which only Solo can expand; copy the ID under Game, Specific"
                    .into()
            }
            false => format!("expected a game ID such as 2x2:1e2b3e4, but found {}", quoted(id)),
        }));
    };
    if lists.split(':').nth(1) == Some("k") {
        return Err(place.error("a killer in the form 3x3::k: is not supported").unsupported());
    }
    let options = Options::read(options, place, hints)?;
    let shape = options.shape;

    let mut lists = lists.split(',').map(|list| (list, place.of(list, id)));
    let mut next = |name: &str| {
        lists.next().ok_or_else(|| place.after(id).error(format!("expected a comma and {name}")))
    };
    let hints = Hints { shape: Some(shape), ..hints.clone() };
    let draft = cells::read_flat(place, &tokens(next("the givens")?)?, Spelling::Numbers, &hints)?;
    let mut list = RuleList::new(shape, place);
    if options.has_diagonals {
        list.add_whole_board(&diagonal::DIAGONAL)?;
    }
    if options.is_jigsaw {
        let regions = areas(next("the borders of the jigsaw")?, shape)?;
        if let Some(wrong) = regions.iter().find(|cells| cells.len() != shape.box_size()) {
            return Err(list.wrong_region(wrong));
        }
        list.replace_boxes(regions)?;
    }
    if options.is_killer {
        let cages = areas(next("the borders of the cages")?, shape)?;
        add_cages(cages, next("the sums of the cages")?, &mut list)?;
    }
    if let Some((more, place)) = lists.next() {
        let found = quoted(more);
        return Err(place.error(format!(
            "found {found} after the last list; a jigsaw has j before the colon, and a killer has k"
        )));
    }
    unread.into_iter().for_each(|warning| list.warn(warning));
    Ok(list.into_draft(draft))
}

struct Options {
    shape: Shape,
    has_diagonals: bool,
    is_jigsaw: bool,
    is_killer: bool,
}

impl Options {
    /// `2x3` gives the rows and columns of a box, and `6j` the side of a jigsaw.
    fn read(text: &str, place: Place, hints: &Hints) -> Result<Options, ReadError> {
        let fault = || {
            place.error(format!(
                "expected a size and options such as 3x3k or 9j, but found {}",
                quoted(text)
            ))
        };
        let (rows, rest) = split_number(text);
        let rows = rows.ok_or_else(fault)?;
        let (columns, letters) = match rest.strip_prefix('x').map(split_number) {
            Some((Some(columns), letters)) => (columns, letters),
            _ => (if rest.contains('j') { 1 } else { rows }, rest),
        };
        // The others give the symmetry and the difficulty that the puzzle was made with.
        if !letters.chars().all(|letter| "xjk".contains(letter) || "rmad2468tbieu".contains(letter))
        {
            return Err(fault());
        }
        let is_jigsaw = letters.contains('j') || columns == 1;
        let shape = match is_jigsaw || hints.shape.is_some() {
            true => shape_of_side(rows.saturating_mul(columns), place, hints)?,
            false => Shape::new(rows, columns).map_err(|error| place.error(error.to_string()))?,
        };
        Ok(Options {
            shape,
            has_diagonals: letters.contains('x'),
            is_jigsaw,
            is_killer: letters.contains('k'),
        })
    }
}

fn split_number(text: &str) -> (Option<usize>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse().ok(), rest)
}

fn unexpected(symbol: char, expected: &str, place: Place) -> ReadError {
    place.error(format!("expected {expected}, but found {}", quoted(&symbol.to_string())))
}

/// A letter from `a` to `z` is a run of 1 to 26 blanks, and `_` parts two numbers.
fn tokens((mut rest, mut place): (&str, Place)) -> Result<Vec<Token>, ReadError> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() < MOST_TOKENS) {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            '0'..='9' => tokens.push(Token::new(place, &rest[..digits])),
            'a'..='z' => tokens.extend(('a'..=first).map(|_| Token::new(place, ""))),
            '_' => {}
            _ => return Err(unexpected(first, "a number, a to z or _", place)),
        }
        (rest, place) = (&rest[digits.max(1)..], place.right(digits.max(1)));
    }
    Ok(tokens)
}

/// The areas that a list of borders encloses. It goes over the edges within each row, then those
/// within each column, and ends on one border more. A symbol counts the open edges before the next
/// border: `_` is none and `a` to `y` are 1 to 25. A `z` is 25 with no border after them.
fn areas((text, place): (&str, Place), shape: Shape) -> Result<Vec<Vec<Cell>>, ReadError> {
    let side = shape.columns();
    let edges = 2 * side * (side - 1);
    let mut is_open = Vec::new();
    for (column, symbol) in text.chars().enumerate().take(edges + 2) {
        let run = match symbol {
            '_' => 0,
            'a'..='z' => ('a'..=symbol.min('y')).count(),
            _ => return Err(unexpected(symbol, "a to z or _", place.right(column))),
        };
        is_open.extend(std::iter::repeat_n(true, run).chain((symbol != 'z').then_some(false)));
    }
    if is_open.pop() != Some(false) || is_open.len() != edges {
        return Err(place.error(format!(
            "these borders do not fit the {edges} inner edges of a {side}x{side} board"
        )));
    }
    let are_joined = |one: Cell, other: Cell| {
        let first = one.min(other);
        match one.row() == other.row() {
            true => is_open[first.row() * (side - 1) + first.column()],
            false => is_open[edges / 2 + first.column() * (side - 1) + first.row()],
        }
    };
    let mut is_seen = vec![false; shape.cell_count()];
    let mut areas = Vec::new();
    for start in shape.cells() {
        let (mut area, mut waiting) = (Vec::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[shape.index(cell)], true) {
                area.push(cell);
                waiting.extend(shape.neighbours(cell).filter(|&other| are_joined(cell, other)));
            }
        }
        area.sort();
        areas.extend((!area.is_empty()).then_some(area));
    }
    Ok(areas)
}

/// The sums are listed like givens, each in some cell of its cage.
fn add_cages(
    cages: Vec<Vec<Cell>>,
    (text, place): (&str, Place),
    list: &mut RuleList,
) -> Result<(), ReadError> {
    let (shape, sums) = (list.shape, tokens((text, place))?);
    if sums.len() != shape.cell_count() {
        return Err(place.error(format!(
            "the sums of the cages cover {} cells, expected {}",
            sums.len(),
            shape.cell_count()
        )));
    }
    for cells in cages {
        let mut written =
            cells.iter().map(|&cell| &sums[shape.index(cell)]).filter(|sum| !sum.is_blank());
        let sum = written.next();
        if let Some(second) = written.next() {
            return Err(second.place.error(format!("the cage of {} has a second sum", cells[0])));
        }
        list.place = sum.map_or(place, |sum| sum.place);
        // A number too long to hold is out of every cage's reach.
        let total =
            sum.map(|sum| sum.number().and_then(|total| total.try_into().ok()).unwrap_or(i64::MAX));
        list.add(&cage::CAGE, total, cells)?;
    }
    Ok(())
}
