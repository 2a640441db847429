//! Which recipe `auto` runs. The measurements behind it are in docs/performance.md.

use crate::outcome::Limits;
use crate::puzzle::Puzzle;

/// Up to this many digits, dancing links beats SAT at every share of givens. Above it, it can stall.
const SMALL_BOARD: usize = 20;
/// Up to this many digits, a sparse board has solutions everywhere, and plain search finds them.
const LOOSE_BOARD: usize = 36;
/// Past this many solutions, a blocking clause for each costs more than clause learning saves.
const FEW_SOLUTIONS: u64 = 100;

/// The recipe to run, and those to try in turn if a model is refused.
pub(super) fn preferences(
    puzzle: &Puzzle,
    limits: &Limits,
) -> (&'static str, &'static [&'static str]) {
    if puzzle.rules().lowered().is_plain_9x9 {
        return ("simd", &[]);
    }
    let (shape, has_relations) = (puzzle.shape(), !puzzle.rules().lowered().relations.is_empty());
    // Short units become secondary items, which lengthen every option and never force one.
    let has_short_units =
        puzzle.rules().lowered().units.iter().any(|unit| unit.len() < shape.digit_count());
    let is_loose_count = || {
        limits.solutions.is_none_or(|limit| limit > FEW_SOLUTIONS)
            && shape.digit_count() <= LOOSE_BOARD
            && puzzle.givens().filled().count() * 3 < shape.cell_count()
    };
    if has_relations {
        match is_loose_count() {
            true => ("backtrack", &[]),
            false => ("sat-reduced", &["backtrack"]),
        }
    } else if (shape.digit_count() <= SMALL_BOARD && !has_short_units) || is_loose_count() {
        ("dlx", &["backtrack"])
    } else {
        ("sat-reduced", &["dlx", "backtrack"])
    }
}
