//! Which engines race on a puzzle, and how they share the work.

use super::wants_many;
use crate::outcome::Limits;
use crate::problem::{Form, Relation, Structure};
use crate::puzzle::Puzzle;

/// The first five are the defaults for each kind of model, and the others race.
pub(in crate::solve) const RECIPES: &[&str] = &[
    "dlx",
    "sat-reduced",
    "ilp-reduced",
    "color",
    "backtrack",
    "simd",
    "cp",
    "cp-learning",
    "walk",
];
/// It runs alone if no other fits in memory.
pub(super) const LEANEST: &str = "backtrack";

/// Up to this many digits, dancing links is usually done before clause learning has begun.
const SMALL_BOARD: usize = 20;
/// Up to this many, a board that stays open for long is a setter's. A larger one has many solutions.
const SETTERS_BOARD: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entrant {
    pub recipe: &'static str,
    /// Its part of each round early in a race, and late in it.
    pub shares: [u64; 2],
}

impl Entrant {
    /// Whether it searches depth first without learning, which is the quickest way through many solutions.
    pub fn is_plain_search(self) -> bool {
        matches!(self.recipe, "simd" | "dlx" | "cp")
    }
}

const fn entrant(recipe: &'static str, early: u64, late: u64) -> Entrant {
    Entrant { recipe, shares: [early, late] }
}

const PENCIL_MARKS: &[Entrant] = &[entrant("simd", 4, 6), entrant("cp-learning", 1, 1)];
const SUMS: &[Entrant] = &[entrant("cp", 4, 6), entrant("cp-learning", 1, 1)];
const HELPERS: &[Entrant] = &[entrant("cp-learning", 3, 4), entrant("cp", 1, 1)];
const OTHER_RULES: &[Entrant] = &[entrant("cp", 2, 2), entrant("cp-learning", 2, 2)];
const SMALL: &[Entrant] = &[entrant("dlx", 2, 1), entrant("cp-learning", 2, 3)];
const MIDDLING: &[Entrant] = &[entrant("cp-learning", 2, 10), entrant("walk", 2, 1)];
const LARGE: &[Entrant] = &[entrant("cp-learning", 2, 1), entrant("walk", 2, 4)];
const LARGE_COUNT: &[Entrant] = &[entrant("dlx", 2, 2), entrant("cp-learning", 2, 2)];

/// The first entrant leads. All but the lead search the problem as it is.
pub(super) fn of(puzzle: &Puzzle, limits: &Limits) -> &'static [Entrant] {
    let (structure, digits) = (&**puzzle.rules().lowered(), puzzle.shape().digit_count());
    // In an exact cover a short unit lengthens every option, and never forces one.
    let has_short_units = structure.units.iter().any(|unit| unit.len() < digits);
    let is_small = digits <= SMALL_BOARD;
    if structure.is_plain_9x9 {
        PENCIL_MARKS
    } else if !structure.ranges.helpers.is_empty() {
        HELPERS
    } else if has_mostly_sums(structure) {
        SUMS
    } else if !structure.relations.is_empty()
        || structure.has_the_27_units()
        || is_small && has_short_units
    {
        OTHER_RULES
    } else if is_small {
        SMALL
    } else if wants_many(limits) {
        LARGE_COUNT
    } else if digits <= SETTERS_BOARD {
        MIDDLING
    } else {
        LARGE
    }
}

/// Whether a spare core does more good in the lead's own search than under a rival.
pub(super) fn leaves_cores_to_lead(lineup: &[Entrant]) -> bool {
    lineup == SUMS
}

/// By the cells that they name.
fn has_mostly_sums(structure: &Structure) -> bool {
    let weight = |relation: &Relation| match relation.form {
        Form::Sum(_) => relation.variables.len() as i64,
        Form::Pairs(_) | Form::Piece(_) => -(relation.variables.len() as i64),
    };
    structure.relations.iter().map(weight).sum::<i64>() > 0
}
