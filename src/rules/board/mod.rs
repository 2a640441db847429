//! Further rules that hold all over the board.

pub(crate) mod chess;
pub(crate) mod diagonal_non_consecutive;
pub(crate) mod doppelganger;
pub(crate) mod dutch_flatmates;
pub(crate) mod knightmare;
pub(crate) mod no_ties;
pub(crate) mod region_same_values;
pub(crate) mod squares;
pub(crate) mod taxicab;

use crate::rules::built_in::Kind;

pub(super) const KINDS: &[Kind] = &[
    squares::GLOBAL_ENTROPY,
    squares::GLOBAL_MODULAR,
    taxicab::ANTI_TAXICAB,
    dutch_flatmates::DUTCH_FLATMATES,
    region_same_values::REGION_SAME_VALUES,
    no_ties::NO_TIES,
    knightmare::KNIGHTMARE,
    diagonal_non_consecutive::DIAGONAL_NON_CONSECUTIVE,
    taxicab::TAXICAB,
    chess::CHESS,
    doppelganger::DOPPELGANGER,
];
