//! The cells of a board that is not standard. Its shape has been stated, so nothing needs to be guessed.

use super::cells::{Draft, Hints};
use super::text::{Locator, Place};
use super::token::{MOST_TOKENS, Token};
use crate::formats::ReadError;
use crate::grid::{Grid, Shape};

/// Whether a character only draws a line.
pub(super) fn is_line_mark(symbol: char) -> bool {
    matches!(symbol, '|' | '+' | '=' | '\u{2500}'..='\u{257F}')
}

/// Whether a line only parts two bands.
pub(super) fn is_ruling(line: &str) -> bool {
    (line.contains("--") || line.contains(['=', '+', '─']))
        && line
            .chars()
            .all(|symbol| is_line_mark(symbol) || symbol == '-' || symbol.is_whitespace())
}

/// The cells in a line: its words, or their characters where a digit is one.
pub(super) fn tokens(line: &str, place: Place, shape: Shape, hints: &Hints) -> Vec<Token> {
    let is_gap =
        |symbol: char| is_line_mark(symbol) || symbol.is_whitespace() || ",;".contains(symbol);
    let words =
        line.split(is_gap).filter(|word| !word.is_empty() && !is_ruling(line)).take(MOST_TOKENS);
    let (mut locator, mut tokens) = (Locator::new(line, place), Vec::new());
    for word in words {
        match shape.has_single_figures() || hints.alphabet.is_some() {
            true => tokens.extend(Token::each_of(locator.of(word), word).take(MOST_TOKENS)),
            false => tokens.push(Token::new(locator.of(word), word)),
        }
    }
    tokens
}

pub(super) fn read_text(
    text: &str,
    start: Place,
    shape: Shape,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let mut locator = Locator::new(text, start);
    let cells = text.split('\n').flat_map(|line| tokens(line, locator.of(line), shape, hints));
    read(start, &Vec::from_iter(cells.take(MOST_TOKENS)), shape, hints)
}

/// There is a token for each cell, and perhaps a blank one for each hole. 0 is a blank unless it is a digit.
pub(super) fn read(
    place: Place,
    tokens: &[Token],
    shape: Shape,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    let (expected, has_holes) =
        (shape.cell_count(), tokens.len() == shape.rows() * shape.columns());
    if tokens.len() != expected && !has_holes {
        return Err(place.error(format!(
            "found {} cells, expected {expected} for a board of {shape}",
            tokens.len()
        )));
    }
    hints.check_alphabet(shape.digit_count()).map_err(|error| place.locate(error))?;
    let mut givens = Grid::blank(shape);
    for (cell, token) in
        shape.places().filter(|&cell| has_holes || shape.contains(cell)).zip(tokens)
    {
        let lettered = hints.alphabet.as_ref().and_then(|alphabet| alphabet.digit(token.symbol()?));
        let digit = lettered.or_else(|| shape.digit_of(token.figures()? as i64));
        let (lowest, highest) = shape.values().into_inner();
        let expected = match digit {
            Some(_) if !shape.contains(cell) => format!("no digit in the hole at {cell}"),
            None if !token.is_blank() => {
                format!("a digit from {lowest} to {highest}, or . for a blank")
            }
            None => continue,
            digit => {
                givens.set(cell, digit);
                continue;
            }
        };
        return Err(token
            .place
            .error(format!("expected {expected}, but found {}", token.quoted())));
    }
    Ok(Draft::new(givens, hints))
}
