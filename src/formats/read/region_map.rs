//! A board whose cells label regions, as a jigsaw's file has beside its givens.

use std::sync::Arc;

use super::token::{Token, side_for};
use crate::grid::Shape;
use crate::rules::{self, BuiltIn, Rule, jigsaw};

/// Why a map by itself is no record.
pub(super) const WITHOUT_GIVENS: &str = "found a map of regions by itself, so any puzzle that it \
    belongs to was read without it; write both as grids, one under the other, or both on one line";

/// Why a puzzle is refused for its map.
pub(super) const UNEVEN: &str =
    "found a map of cages or of uneven regions with this puzzle, which cannot be read";

/// Whether these cells are a map rather than a puzzle: each has a label, and most have a neighbour
/// with the same one.
pub(super) fn is_map(tokens: &[Token]) -> bool {
    let Some(side) = side_for(tokens.len()) else { return false };
    let is_zero = |token: &&Token| token.symbol() == Some('0');
    let is_label = |token: &Token| {
        (!token.is_blank() || is_zero(&token))
            && token.word().is_none_or(|word| word.len() <= 2 || side > 9)
    };
    if !tokens.iter().all(is_label) || tokens.iter().filter(is_zero).count() > side {
        return false;
    }
    let count_twins = |step: usize| {
        let is_twin = |&at: &usize| {
            (step > 1 || !(at + 1).is_multiple_of(side))
                && tokens[at].text == tokens[at + step].text
        };
        (0..tokens.len() - step).filter(is_twin).count()
    };
    let (across, down) = (count_twins(1), count_twins(side));
    // A blank written as X, or a list of candidates, may stand in more cells than a region has.
    let is_too_common =
        |label: &Token| tokens.iter().filter(|token| token.text == label.text).count() > side + 1;
    across.min(down) * 2 >= side
        && (across + down) * 3 > tokens.len()
        && !tokens.iter().any(is_too_common)
}

/// The jigsaw that the labels draw on a board of this shape, if they make one.
pub(super) fn jigsaw_of(labels: &[Token], shape: Shape) -> Option<Arc<dyn Rule>> {
    let regions = jigsaw::regions(labels.iter().map(|label| &label.text), shape);
    let is_even = regions.iter().all(|cells| cells.len() == shape.box_size());
    let regions = (is_even && labels.len() == shape.cell_count()).then_some(regions)?;
    let rule = BuiltIn::on_groups(&jigsaw::JIGSAW, regions);
    rules::checked(&rule, shape).ok()?;
    Some(Arc::new(rule))
}
