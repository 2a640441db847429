//! Clues that stand beside the board, and look along a row or a column.

pub(crate) mod full_rank;
pub(crate) mod hidden_skyscraper;
pub(crate) mod numbered_room;
pub(crate) mod sandwich;
pub(crate) mod skyscraper;
pub(crate) mod x_sum;

use crate::grid::Shape;
use crate::rules::arguments::{Number, Takes};
use crate::rules::built_in::{BuiltIn, Kind};
use crate::rules::cells::must_be_one_grid;
use crate::rules::sketch::Sketch;

pub(super) const KINDS: &[Kind] = &[
    sandwich::SANDWICH,
    skyscraper::SKYSCRAPER,
    hidden_skyscraper::HIDDEN_SKYSCRAPER,
    x_sum::X_SUM,
    numbered_room::NUMBERED_ROOM,
    full_rank::FULL_RANK,
    full_rank::SHARED_RANK,
];

/// What they all have in common.
const CLUE: Kind = Kind {
    takes: Takes { number: Number::Always, position: true, ..Takes::NOTHING },
    fits: must_be_one_grid,
    draw: |rule, sketch| _ = draw_number(rule, sketch),
    ..Kind::LARGE
};

/// Returns where it stands.
fn draw_number(rule: &BuiltIn, sketch: &mut Sketch) -> (f64, f64) {
    let place = sketch.clue_place(rule);
    sketch.label(place, 0.36, rule.clue());
    place
}

fn must_be_digit(rule: &BuiltIn, shape: Shape) -> Result<(), String> {
    rule.must_be_within(*shape.values().start(), *shape.values().end())
}
