//! Arrays as programs write them, as the rows of a table.

use super::row::{Part, Row};
use super::split;
use crate::formats::read::cells::{Hints, Spelling};
use crate::formats::read::text::{Locator, Place, count_figures};
use crate::formats::read::token::{MOST_TOKENS, Token, Wholeness};
use crate::formats::{ReadError, quoted};
use crate::grid::Shape;

const DEEPEST: usize = 8;

/// One piece of code.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats::read) enum Lexeme<'a> {
    Open,
    Close,
    /// A number, a name or an operator.
    Bare(&'a str),
    Quoted(&'a str),
}

/// The pieces of some code, each with the text from its start on. Commas and comments are left out.
pub(in crate::formats::read) fn lex(mut text: &str) -> impl Iterator<Item = (Lexeme<'_>, &str)> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches([' ', '\t', '\n', ',', ';', '\\']);
            let closer = match text.as_bytes() {
                [b'#' | b'%', ..] | [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => break,
            };
            text = text.split_once(closer).map_or("", |(_, rest)| rest);
        }
        let (start, first) = (text, text.chars().next()?);
        let (lexeme, length) = match first {
            '[' | '{' | '(' => (Lexeme::Open, 1),
            ']' | '}' | ')' => (Lexeme::Close, 1),
            '"' | '\'' => {
                let inside = text[1..].split([first, '\n']).next().unwrap_or("");
                (Lexeme::Quoted(inside), text.len().min(inside.len() + 2))
            }
            _ => {
                let ends_word = |symbol: char| " \t\n,;\\[]{}()\"'#".contains(symbol);
                let word = &text[..text.find(ends_word).unwrap_or(text.len())];
                (Lexeme::Bare(word), word.len())
            }
        };
        text = &text[length..];
        Some((lexeme, start))
    })
}

enum Item<'a> {
    Cell {
        token: Token,
        is_quoted: bool,
    },
    /// A string that is long enough for a row.
    Text(Place, &'a str),
    Group(Place, Vec<Item<'a>>),
}

/// The rows of all the arrays in some code, with an empty line after each board. There are none if
/// it has no array of cells.
pub(in crate::formats::read) fn parts(
    code: &str,
    start: Place,
    hints: &Hints,
) -> Result<Vec<Part>, ReadError> {
    let mut parts = Vec::new();
    for item in
        parse(code, start)?.iter().filter(|item| matches!(item, Item::Group(..)) && item.has_row())
    {
        item.add_rows(&mut parts, hints)?;
    }
    if !parts.is_empty() && code.contains("matrix(c(") && !code.replace(' ', "").contains("byrow=T")
    {
        return Err(start.error(
            "R fills this matrix column by column; add byrow = TRUE if the cells are in rows",
        ));
    }
    Ok(parts)
}

fn parse(code: &str, start: Place) -> Result<Vec<Item<'_>>, ReadError> {
    let mut locator = Locator::new(code, start);
    let (mut items, mut outer) = (Vec::new(), Vec::new());
    let mut lexemes = lex(code).peekable();
    while let Some((lexeme, rest)) = lexemes.next() {
        let place = locator.of(rest);
        let next = lexemes.peek().map(|&(next, _)| next);
        match lexeme {
            Lexeme::Open if outer.len() == DEEPEST => {
                return Err(
                    place.error(format!("brackets are nested deeper than the limit of {DEEPEST}"))
                );
            }
            // The `[]` of a type.
            Lexeme::Open
                if rest.strip_prefix("[]").is_some_and(|after| after.starts_with(is_in_type)) =>
            {
                _ = lexemes.next()
            }
            Lexeme::Open => outer.push((place, std::mem::take(&mut items))),
            Lexeme::Close => {
                let Some((opened, before)) = outer.pop() else { continue };
                let group = Item::Group(opened, std::mem::replace(&mut items, before));
                items.push(group);
            }
            // The name of a type or a function, or an argument such as `dtype=int`.
            Lexeme::Bare(word)
                if word.starts_with(char::is_alphabetic)
                    && rest[word.len()..].starts_with(['(', '[', '{']) => {}
            Lexeme::Bare("new" | "&") => {}
            Lexeme::Bare(word) if word.contains('=') || next == Some(Lexeme::Bare("=")) => {
                lexemes.next_if(|&(value, _)| word.ends_with('=') && value != Lexeme::Open);
            }
            Lexeme::Bare(word) => {
                // NumPy writes the float 5 as `5.`, and R the integer as `5L`.
                let number =
                    word.strip_suffix(['.', 'L']).filter(|number| number.parse::<i8>().is_ok());
                items.push(Item::Cell {
                    token: Token::of_value(place, number.unwrap_or(word)),
                    is_quoted: false,
                });
            }
            Lexeme::Quoted(text) => {
                let token =
                    Token::of_value(place, if text.trim().is_empty() { "." } else { text.trim() });
                let is_row =
                    text.len() >= Shape::MIN_SIDE && (outer.len() < 2 || !is_among_cells(&items));
                items.push(if is_row {
                    Item::Text(place.right(1), text)
                } else {
                    Item::Cell { token, is_quoted: true }
                });
            }
        }
    }
    match outer.first() {
        None => Ok(items),
        Some((opened, _)) => Err(opened.error("found a bracket that is never closed")),
    }
}

fn is_in_type(symbol: char) -> bool {
    symbol.is_alphabetic() || matches!(symbol, '[' | '{')
}

fn is_among_cells(items: &[Item<'_>]) -> bool {
    matches!(items.last(), Some(Item::Cell { .. }))
}

impl Item<'_> {
    /// Whether it holds at least a row's worth of cells, and so is no size or index.
    fn has_row(&self) -> bool {
        let is_cell = |item: &&Item<'_>| {
            item.as_cell().is_some_and(|cell| cell.symbol().is_some() || cell.number().is_some())
        };
        match self {
            Item::Cell { .. } => false,
            Item::Text(_, text) => count_figures(text) * 2 > text.len(),
            Item::Group(_, items) => {
                let cells = items.iter().filter(is_cell).count();
                cells >= Shape::MIN_SIDE && cells * 2 > items.len()
                    || items.iter().any(Item::has_row)
            }
        }
    }

    fn as_cell(&self) -> Option<&Token> {
        if let Item::Cell { token, .. } = self { Some(token) } else { None }
    }

    /// What it is as one cell of a row. A list of digits there is that cell's candidates.
    fn to_token(&self) -> Result<Token, ReadError> {
        match self {
            Item::Cell { token, .. } => Ok(token.clone()),
            Item::Text(place, text) => Ok(Token::new(*place, text)),
            Item::Group(place, items) => {
                let digit = |item: &Item<'_>| item.as_cell()?.symbol().filter(char::is_ascii_digit);
                let digits: Option<String> = items.iter().map(digit).collect();
                let cause = "expected a cell, or a list of its candidates";
                digits
                    .map(|digits| Token::new(*place, if digits.is_empty() { "." } else { &digits }))
                    .ok_or_else(|| place.error(cause))
            }
        }
    }

    fn add_rows(&self, parts: &mut Vec<Part>, hints: &Hints) -> Result<(), ReadError> {
        let (place, items) = match self {
            Item::Group(place, items) => (*place, items),
            Item::Text(place, text) => {
                let part = split::part(text, *place, hints, MOST_TOKENS);
                let cause = || place.error(format!("expected a row, but found {}", quoted(text)));
                parts.push(part.ok_or_else(cause)?);
                return Ok(());
            }
            Item::Cell { token, .. } => {
                return Err(token
                    .place
                    .error(format!("expected a row, but found {}", token.quoted())));
            }
        };
        let cells = items.iter().filter_map(Item::as_cell).count();
        // Beside one array, a few values are the other arguments of a function.
        let is_call = cells < Shape::MIN_SIDE && items.len() == cells + 1 && self.has_row();
        let is_list = cells == 0
            && !items.is_empty()
            && items.iter().filter(|item| item.has_row()).count() * 2 > items.len();
        if is_call || is_list {
            items
                .iter()
                .filter(|item| item.as_cell().is_none())
                .try_for_each(|item| item.add_rows(parts, hints))?;
            parts.extend((items.len() >= Shape::MIN_SIDE).then_some(Part::Gap));
            return Ok(());
        }
        let tokens =
            items.iter().take(MOST_TOKENS).map(Item::to_token).collect::<Result<Vec<_>, _>>()?;
        let is_number = |item: &Item<'_>| matches!(item, Item::Cell { token, is_quoted: false } if token.number().is_some());
        let spelling =
            if items.iter().all(is_number) { Spelling::Numbers } else { Spelling::Separated };
        parts.push(Part::Row(Row {
            wholeness: Wholeness::of(&tokens, hints.side()),
            ..Row::new(place, tokens, spelling)
        }));
        Ok(())
    }
}
