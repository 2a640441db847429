//! Inferring the alphabet of a board that has one symbol a cell.

use super::text::plain;
use super::token::{Token, is_blank_symbol};
use crate::formats::{ReadError, ReadFault};
use crate::grid::{Alphabet, Digit};

/// The alphabets in common use are these digits, and then letters from A.
const LEADING_DIGITS: [&str; 3] = ["123456789", "0123456789", ""];

/// The digit that a symbol stands for. An alphabet of Persian digits also reads their plain forms.
pub(super) fn digit(alphabet: &Alphabet, symbol: char) -> Option<Digit> {
    alphabet.digit(symbol).or_else(|| {
        let index = alphabet.symbols().iter().position(|&own| plain(own) == Some(symbol));
        index.map(Digit::from_index)
    })
}

/// The one common alphabet that fits these cells; `None` if they are best read as numbers.
/// `is_packed` says that nothing parts the cells, so that they cannot be numbers above 9.
pub(super) fn infer(
    tokens: &[Token],
    side: usize,
    is_packed: bool,
) -> Result<Option<Alphabet>, ReadError> {
    let symbols = || tokens.iter().filter_map(Token::symbol);
    let letters = symbols().filter(char::is_ascii_alphabetic).count();
    let digits = symbols().filter(|symbol| matches!(symbol, '1'..='9')).count();
    // Beside another blank, 0 is unlikely to be one.
    let has_zero_value = || {
        symbols().any(|symbol| symbol == '0')
            && symbols().any(|symbol| symbol != '0' && is_blank_symbol(symbol))
    };
    let uses_symbols = if side > 9 {
        is_packed || letters > 0 || has_zero_value()
    } else {
        letters > digits.max(1)
    };
    if !uses_symbols || tokens.iter().any(|token| token.word().is_some() && !token.is_blank()) {
        return Ok(None);
    }

    let is_lower = symbols().filter(char::is_ascii_lowercase).count() * 2 > letters;
    let readings = LEADING_DIGITS.iter().filter(|digits| side > 9 || digits.is_empty());
    let readings: Vec<Alphabet> =
        readings.filter_map(|digits| common(digits, side, is_lower)).collect();
    let misfits = |alphabet: &Alphabet| misfits(alphabet, tokens);
    let Some(fewest) = readings.iter().map(misfits).min() else {
        let cause = format!("no common alphabet has {side} symbols");
        return Err(tokens[0].place.error(cause).with_fault(ReadFault::NoCommonAlphabet));
    };
    let best: Vec<&Alphabet> = readings.iter().filter(|&each| misfits(each) == fewest).collect();
    // With misfits, any of the best will do to point at one.
    let has_strangers = |alphabet| tokens.iter().any(|token| is_stranger(alphabet, token));
    if letters == 0 && digits > 0 && best[0].symbols().iter().any(char::is_ascii_alphabetic) {
        let cause = format!("found {} cells, but no letter", tokens.len());
        return Err(tokens[0].place.error(cause).with_fault(ReadFault::NoLetter(side)));
    }
    if best.len() == 1 || letters + digits == 0 || has_strangers(best[0]) {
        return Ok(Some(best[0].clone()));
    }
    let fault = ReadFault::SeveralAlphabets(best.into_iter().map(ranges).collect());
    Err(tokens[0].place.error("these symbols fit more than one alphabet").with_fault(fault))
}

fn common(digits: &str, side: usize, is_lower: bool) -> Option<Alphabet> {
    let letters = if is_lower { 'a'..='z' } else { 'A'..='Z' };
    (side <= digits.len() + 26).then(|| Alphabet::of(digits.chars().chain(letters).take(side)))
}

fn is_stranger(alphabet: &Alphabet, token: &Token) -> bool {
    !token.is_blank() && token.symbol().is_some_and(|symbol| alphabet.digit(symbol).is_none())
}

/// How badly an alphabet fits: the symbols outside it, and then whether `0` has the wrong role.
/// It is a value beside other blanks or in a full grid, and otherwise it is the blank.
fn misfits(alphabet: &Alphabet, tokens: &[Token]) -> (usize, bool) {
    let zeros = tokens.iter().filter(|token| token.symbol() == Some('0')).count();
    let blanks = tokens.iter().filter(|token| token.is_blank()).count();
    let side = alphabet.symbols().len();
    let is_value = if blanks > zeros { zeros <= side + 1 } else { zeros == side };
    (
        tokens.iter().filter(|token| is_stranger(alphabet, token)).count(),
        zeros > 0 && is_value != alphabet.digit('0').is_some(),
    )
}

/// An alphabet in its short form: `1-9A-G`.
pub(super) fn ranges(alphabet: &Alphabet) -> String {
    let runs = alphabet.symbols().chunk_by(|&a, &b| a as u32 + 1 == b as u32);
    let short = |run: &[char]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    };
    runs.map(short).collect()
}
