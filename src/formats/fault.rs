//! The faults in a text that a caller can do something about.

use crate::grid::Shape;

/// What lies behind a [`ReadError`](super::ReadError), where the [options](super::ReadOptions) or
/// another function could get past it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadFault {
    /// The board has this side, which is prime. Boxes of one row would read it as a Latin square.
    PrimeSide(usize),
    /// The cells would fill a Latin square of this side, but are more likely a damaged 9×9.
    FewCells(usize),
    /// The cells would fill a board of this shape, but are more likely a 9×9 that was cut short.
    CutShort(Shape),
    /// The lines in a grid do not fit any boxes, unless a shape overrides them.
    LinesMisfit,
    /// The format does not say which boxes a board of this size has.
    BoxesUnknown,
    /// No common alphabet has as many symbols as the board has digits.
    NoCommonAlphabet,
    /// The cells would fill a board of this side, but have none of the letters that it needs.
    NoLetter(usize),
    /// The symbols fit each of these alphabets, which are in the form that [`Alphabet`](crate::Alphabet) parses.
    SeveralAlphabets(Vec<String>),
    /// A symbol is not in the alphabet.
    UnknownSymbol,
    /// Either of these columns, counted from 1, could hold the puzzles.
    TwoColumns([usize; 2]),
    /// Either of two keys could hold the puzzle.
    TwoKeys,
    /// No key seems to hold the puzzle.
    NoKey,
    /// A line has more cells beside its puzzle.
    CellsBeside,
    /// There is a second array, table or predicate beside the one with this name.
    SecondArray(String),
    /// No built-in rule has the name.
    UnknownRule,
    /// The text is a recipe, and not a puzzle.
    Recipe,
    /// A recipe names a program to start, which none may.
    ProgramInRecipe,
}
