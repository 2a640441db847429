//! Whether an array is the cells of a board, its rows, or a list of puzzles.

use super::node::Node;
use crate::formats::ReadError;
use crate::formats::read::cells::{self, Draft, Hints, Spelling};
use crate::formats::read::other_boards;
use crate::formats::read::records::Embedded;
use crate::formats::read::table::split;
use crate::formats::read::text::{Place, to_plain};
use crate::formats::read::token::{MOST_TOKENS, Token, Wholeness};
use crate::grid::Shape;

pub(super) enum Content<'a> {
    Board(Board<'a>),
    List(Vec<Node<'a>>),
}

/// One puzzle, or what was meant as one.
pub(super) enum Board<'a> {
    Text(Node<'a>),
    /// An object in a format of its own.
    Object(Node<'a>),
    Flat(Place, Cells),
    Rows(Vec<(Place, Cells)>),
}

/// The cells of a flat array or of a string.
pub(super) struct Cells {
    tokens: Vec<Token>,
    spelling: Spelling,
}

pub(super) fn sort<'a>(node: Node<'a>, hints: &Hints) -> Result<Content<'a>, ReadError> {
    let items = if node.is_array() { node.items()? } else { Vec::new() };
    let most = |is_such: fn(Node<'a>) -> bool| {
        items.iter().filter(|&&item| is_such(item)).count() * 2 > items.len()
    };
    if items.is_empty() {
        return Err(node.unexpected("a puzzle"));
    }
    if most(Node::is_cell) {
        return Ok(Content::Board(Board::Flat(node.place, Cells::of_items(&items))));
    }
    if items.len() > 1 && has_only_cell_objects(node.text) {
        return Err(node.place.error(
            "this seems to be a board with an object for each cell, which cannot be read; expected numbers, with 0 for a blank",
        ));
    }
    if items.len() > Shape::MAX_SIDE || !most(is_flat) {
        return Ok(Content::List(items));
    }
    let rows: Vec<_> = items.iter().map(|&item| (item.place, Cells::of(item))).collect();
    let kinds = || rows.iter().map(|(_, row)| Wholeness::of(&row.tokens, hints.side()));
    let (height, width) =
        (rows.len(), cells::commonest(rows.iter().map(|(_, row)| row.tokens.len())));
    let is_list = match width == height {
        true => Wholeness::outvotes_grid(kinds()),
        // Far too few rows for a large grid are 9×9 puzzles with a fault.
        false => {
            kinds().filter(|&kind| kind > Wholeness::No).count() * 2 >= height
                || (width > 64 && height * 2 < width)
        }
    };
    Ok(if is_list { Content::List(items) } else { Content::Board(Board::Rows(rows)) })
}

/// Whether the first item of an array shows it to be a list of puzzles.
pub(super) fn cannot_be_row(item: &str, hints: &Hints) -> bool {
    match Node::parse(item, Place::start_of(1)) {
        Err(_) => item.trim_start().starts_with('{'),
        Ok(node) if is_flat(node) => {
            Wholeness::of(&Cells::of(node).tokens, hints.side()) == Wholeness::Sure
        }
        Ok(node) => !node.is_cell() && !has_only_cell_objects(node.text),
    }
}

/// Whether the first of these items is a row or a puzzle.
pub(super) fn is_more_than_cell(items: &str) -> bool {
    let first = items.split(',').next().unwrap_or("").trim();
    !Node { text: first, place: Place::start_of(1) }.is_cell() && !has_only_cell_objects(items)
}

/// Whether some JSON has objects, and nothing in them that is long enough for a board.
pub(super) fn has_only_cell_objects(text: &str) -> bool {
    let is_short =
        |value: &str| value.bytes().filter(|byte| !byte.is_ascii_whitespace()).count() < 30;
    let mut strings = text.split('"').skip(1).step_by(2);
    text.contains('{')
        && strings.all(|string| string.len() < 16 && !string.starts_with('.'))
        && text.split(':').all(is_short)
}

fn is_flat(node: Node<'_>) -> bool {
    node.is_string() || (node.is_array() && !node.text[1..].contains(['[', '{']))
}

impl Cells {
    fn of(node: Node<'_>) -> Cells {
        let Ok(text) = node.string() else {
            return Cells::of_items(&node.items().unwrap_or_else(|_| vec![node]));
        };
        let start = node.place.right(1);
        match split::row(&to_plain(&text), start, &Hints::default(), MOST_TOKENS) {
            Some(row) => Cells { tokens: row.cells, spelling: row.spelling },
            None => {
                let tokens = Token::each_of(start, &text).take(MOST_TOKENS).collect();
                Cells { tokens, spelling: Spelling::Packed }
            }
        }
    }

    fn of_items(items: &[Node<'_>]) -> Cells {
        let token = |node: &Node<'_>| match node.is_string().then(|| node.string()) {
            Some(Ok(text)) => Token::new(node.place, to_plain(&text).trim()),
            _ => Token::of_value(node.place, node.text),
        };
        let has_strings = items.iter().any(|item| item.is_string());
        Cells {
            tokens: items.iter().take(MOST_TOKENS).map(token).collect(),
            spelling: if has_strings { Spelling::Separated } else { Spelling::Numbers },
        }
    }
}

impl Board<'_> {
    pub fn read(self, hints: &Hints, embedded: Embedded) -> Result<Draft, ReadError> {
        match (self, hints.other_board()) {
            (Board::Flat(place, flat), Some(shape)) => {
                other_boards::read(place, &flat.tokens, shape, hints)
            }
            (Board::Rows(rows), Some(shape)) => {
                let place = rows[0].0;
                let tokens = Vec::from_iter(rows.into_iter().flat_map(|(_, row)| row.tokens));
                other_boards::read(place, &tokens, shape, hints)
            }
            (Board::Text(node), _) => {
                let start = node.place.right(1);
                // Its line breaks are escapes, so all of it stands on one line.
                let on_own_line = |error: ReadError| match error.line == Some(start.line) {
                    true => error,
                    false => start.locate(error),
                };
                (embedded.read)(&node.string()?, start, hints).map_err(on_own_line)
            }
            (Board::Object(node), _) => (embedded.read)(node.text, node.place, hints),
            (Board::Flat(place, flat), None) => {
                cells::read_flat(place, &flat.tokens, flat.spelling, hints)
            }
            (Board::Rows(rows), None) => {
                let widths: Vec<_> = rows.iter().map(|(at, row)| (*at, row.tokens.len())).collect();
                cells::check_square(&widths)?;
                let spellings = rows.iter().map(|(_, row)| row.spelling);
                let spelling = { spellings }.find(|&spelling| spelling != Spelling::Numbers);
                let tokens: Vec<Token> = rows.into_iter().flat_map(|(_, row)| row.tokens).collect();
                cells::read(&tokens, widths.len(), spelling.unwrap_or(Spelling::Numbers), hints)
            }
        }
    }
}
