//! What is written in one cell, before the rest of the board says what it means.

use super::text::{Place, is_number};
use crate::formats::quoted;
use crate::grid::{Digit, DigitSet, Shape};

/// The most cells worth keeping: one more than the largest board has.
pub(super) const MOST_TOKENS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 1;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub place: Place,
    pub text: Written,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Written {
    /// An empty cell of a table or a frame, or JSON's `null`.
    Nothing,
    Symbol(char),
    Word(Box<str>),
}

/// What programs write for a blank, beside single symbols.
const BLANK_WORDS: [&str; 16] = [
    "-1", "..", "__", "--", "**", "??", "null", "NULL", "nil", "None", "NaN", "nan", "np.nan",
    "NA", "<NA>", "&nbsp;",
];

/// Whether this stands for a blank, as long as no alphabet makes `0` a value.
pub(super) fn is_blank_symbol(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '*' | '-' | '?')
}

/// Whether this is a blank or a digit.
pub(super) fn is_cell_symbol(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank_symbol(symbol)
}

impl Token {
    pub fn new(place: Place, text: &str) -> Token {
        let mut symbols = text.chars();
        let text = match (symbols.next(), symbols.next()) {
            (None, _) => Written::Nothing,
            (Some(symbol), None) => Written::Symbol(symbol),
            _ => Written::Word(text.into()),
        };
        Token { place, text }
    }

    /// A value that a program has written, where 5 may have become `5.0` or `5.000e+00`.
    pub fn of_value(place: Place, text: &str) -> Token {
        match Some(text).filter(|text| text.len() > 2).and_then(whole_float) {
            Some(value) => Token::new(place, &value.to_string()),
            None => Token::new(place, text),
        }
    }

    /// A token for each character.
    pub fn each_of(place: Place, text: &str) -> impl Iterator<Item = Token> {
        let token =
            move |(at, symbol)| Token { place: place.right(at), text: Written::Symbol(symbol) };
        text.chars().enumerate().map(token)
    }

    pub fn symbol(&self) -> Option<char> {
        if let Written::Symbol(symbol) = self.text { Some(symbol) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Written::Word(word) = &self.text { Some(word) } else { None }
    }

    pub fn is_nothing(&self) -> bool {
        self.text == Written::Nothing
    }

    /// The number that it spells, which is 0 for a blank.
    pub fn number(&self) -> Option<usize> {
        match &self.text {
            Written::Nothing => Some(0),
            Written::Symbol(symbol) if is_blank_symbol(*symbol) => Some(0),
            Written::Symbol(symbol) => symbol.to_digit(10).map(|digit| digit as usize),
            Written::Word(word) if BLANK_WORDS.contains(&&**word) => Some(0),
            Written::Word(word) => {
                // SudoCue puts a `u` before a digit that its user has placed.
                let digits = word.strip_prefix('u').filter(|rest| rest.len() == 1).unwrap_or(word);
                digits.parse().ok().filter(|_| is_number(digits))
            }
        }
    }

    /// The number that it spells in figures. Unlike [`number`](Self::number), it tells a 0 from a blank.
    pub fn figures(&self) -> Option<usize> {
        let is_in_figures = self.symbol().is_some_and(|symbol| symbol.is_ascii_digit())
            || self.word().is_some_and(is_number);
        self.number().filter(|_| is_in_figures)
    }

    pub fn is_blank(&self) -> bool {
        self.number() == Some(0)
    }

    /// The digits that it lists, each once, if all are on a board of this side.
    pub fn candidates(&self, side: usize) -> Option<DigitSet> {
        let add = |set: DigitSet, symbol: char| {
            let value = symbol.to_digit(10).filter(|&value| value as usize <= side)?;
            let digit = Digit::new(value as u8).filter(|&digit| !set.contains(digit))?;
            Some(set | DigitSet::only(digit))
        };
        match &self.text {
            Written::Nothing => None,
            Written::Symbol(symbol) => add(DigitSet::EMPTY, *symbol),
            Written::Word(word) => {
                word.trim_start_matches('u').chars().try_fold(DigitSet::EMPTY, add)
            }
        }
    }

    /// Whether it is a word of text, rather than a cell with or without a slip in it.
    pub fn is_text(&self) -> bool {
        let has_letters =
            |word: &str| word.chars().filter(|symbol| !is_cell_symbol(*symbol)).count() > 2;
        self.word().is_some_and(has_letters) && !self.is_blank()
    }

    /// For a message.
    pub fn quoted(&self) -> String {
        match &self.text {
            Written::Nothing => "nothing".into(),
            Written::Symbol(symbol) => quoted(&symbol.to_string()),
            Written::Word(word) => quoted(word),
        }
    }
}

/// The value of a cell that is written as a floating-point number.
pub(super) fn whole_float(text: &str) -> Option<i8> {
    let is_float = text.contains(['e', 'E']) && text.contains("+0")
        || text.split_once('.').is_some_and(|(whole, fraction)| {
            matches!(whole.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9' | b'-', b'0'..=b'9'])
                && is_number(fraction)
                && fraction.trim_matches('0').is_empty()
        });
    let value: f64 = text.parse().ok().filter(|_| is_float)?;
    (value.fract() == 0.0 && (-1.0..=Shape::MAX_SIDE as f64).contains(&value))
        .then_some(value as i8)
}

/// The side of the board that has this many cells, if any board may have it.
pub(super) fn side_for(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&side)).then_some(side)
}

/// Whether a list of cells is a whole puzzle rather than a row of a far larger one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Wholeness {
    No,
    /// It has no given, and the length for either.
    Blank,
    /// It has only digits of the smaller board.
    Likely,
    /// As a row it would be too long, or hold more givens than there are such digits.
    Sure,
}

impl Wholeness {
    /// `asked` is the side of every board, if that is known.
    pub fn of(tokens: &[Token], asked: Option<usize>) -> Wholeness {
        let count = tokens.len();
        if count > Shape::MAX_SIDE || asked.is_some_and(|side| side * side == count) {
            return Wholeness::Sure;
        }
        let side = side_for(count).filter(|&side| Shape::with_side(side).is_ok());
        let fits = |side| tokens.iter().all(|token| token.number().is_some_and(|n| n <= side));
        let Some(side) = side.filter(|&side| asked.is_none() && fits(side)) else {
            return Wholeness::No;
        };
        match tokens.iter().filter(|token| !token.is_blank()).count() {
            0 => Wholeness::Blank,
            givens if givens <= side => Wholeness::Likely,
            _ => Wholeness::Sure,
        }
    }

    /// Whether these lists are puzzles, although they are as many as they are long.
    pub fn outvotes_grid(lists: impl ExactSizeIterator<Item = Wholeness>) -> bool {
        let count = lists.len();
        lists.filter(|&list| list >= Wholeness::Likely).count() * 2 > count
    }
}
