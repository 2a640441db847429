//! Rules from which a setter can build any other.

pub(crate) mod and;
pub(crate) mod automaton;
pub(crate) mod or;
pub(crate) mod pairs;
pub(crate) mod replicate;
pub(crate) mod var;

use crate::rules::built_in::Kind;

pub(super) const KINDS: &[Kind] = &[
    pairs::PAIRS,
    pairs::ALL_PAIRS,
    automaton::AUTOMATON,
    var::VAR,
    or::OR,
    and::AND,
    replicate::REPLICATE,
];
