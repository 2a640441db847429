//! Rules that follow a line of cells.

pub(crate) mod between;
pub(crate) mod double_arrow;
pub(crate) mod entropic;
pub(crate) mod lockout;
pub(crate) mod lunchbox;
pub(crate) mod modular;
pub(crate) mod nabner;
pub(crate) mod regex;
pub(crate) mod slow_thermo;
pub(crate) mod sum_line;
pub(crate) mod zipper;

use crate::grid::Cell;
use crate::problem::Lowering;
use crate::rules::built_in::{BuiltIn, Kind};
use crate::rules::sketch::Sketch;

pub(super) const KINDS: &[Kind] = &[
    between::BETWEEN,
    lockout::LOCKOUT,
    entropic::ENTROPIC,
    modular::MODULAR,
    zipper::ZIPPER,
    sum_line::SUM_LINE,
    sum_line::SUM_LOOP,
    double_arrow::DOUBLE_ARROW,
    slow_thermo::SLOW_THERMO,
    lunchbox::LUNCHBOX,
    nabner::NABNER,
    regex::REGEX,
];

/// The two ends of a line, and the cells between them.
fn ends_and_middle(rule: &BuiltIn) -> ([Cell; 2], &[Cell]) {
    let (cells, last) = (rule.cells(), rule.cells().len() - 1);
    ([cells[0], cells[last]], &cells[1..last])
}

/// Demands that the ends fit each other, and that each other cell fits them. Both tests get the lower end and the higher.
fn lower_by_ends(
    rule: &BuiltIn,
    lowering: &mut Lowering,
    ends_fit: impl Fn(i64, i64) -> bool,
    fits: impl Fn(i64, i64, i64) -> bool,
) {
    let (ends, middle) = ends_and_middle(rule);
    let step = |[low, high]: [i64; 2], place: usize, value: i64| match place {
        0 => Some([value, value]),
        1 => Some([low.min(value), low.max(value)]).filter(|&[low, high]| ends_fit(low, high)),
        _ => fits(low, high, value).then_some([low, high]),
    };
    lowering.read(ends.iter().chain(middle).copied(), [[0, 0]], step, |_| true);
}

fn draw_with_rings(rule: &BuiltIn, sketch: &mut Sketch, colour: &'static str) {
    sketch.line(rule.cells(), colour, 0.08);
    ends_and_middle(rule).0.into_iter().for_each(|end| sketch.ring(end, colour));
}
