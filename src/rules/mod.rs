//! The rules of the game, a file each. Rows, columns and boxes are ordinary rules.
//!
//! A rule states itself twice. [`Rule::check`] judges a grid directly and is all that the verifier
//! trusts; [`Rule::lower`] gives the constraints that every formulation encodes. The two share no
//! arithmetic, so a slip in one shows against the other.

mod boxes;
mod built_in;
mod classic_9x9;
mod columns;
mod distinct;
mod rows;
mod set;
mod sketch;
mod text;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub(crate) use built_in::{BuiltIn, Kind};
pub use set::RuleSet;
pub(crate) use sketch::{Mark, Sketch};
pub use text::{RuleError, parse};
pub(crate) use text::{checked, write};

use crate::grid::{Cell, Grid};
use crate::problem::Lowering;

pub(crate) mod anti_king;
pub(crate) mod anti_knight;
pub(crate) mod arrow;
pub(crate) mod cage;
pub(crate) mod clone;
pub(crate) mod diagonal;
pub(crate) mod disjoint;
pub(crate) mod extremum;
pub(crate) mod greater;
pub(crate) mod jigsaw;
pub(crate) mod kropki;
pub(crate) mod little_killer;
pub(crate) mod no_boxes;
pub(crate) mod non_consecutive;
pub(crate) mod palindrome;
pub(crate) mod parity;
pub(crate) mod region;
pub(crate) mod region_sum;
pub(crate) mod renban;
pub(crate) mod sum;
pub(crate) mod thermo;
pub(crate) mod whisper;
pub(crate) mod windoku;
pub(crate) mod xv;

pub(crate) const CLASSIC: [&str; 3] = ["row", "column", "box"];

const KINDS: &[Kind] = &[
    diagonal::DIAGONAL,
    diagonal::MAIN_DIAGONAL,
    diagonal::ANTI_DIAGONAL,
    windoku::WINDOKU,
    disjoint::DISJOINT,
    anti_knight::ANTI_KNIGHT,
    anti_king::ANTI_KING,
    non_consecutive::NON_CONSECUTIVE,
    no_boxes::NO_BOXES,
    kropki::NEGATIVE_WHITE,
    kropki::NEGATIVE_BLACK,
    xv::NEGATIVE_XV,
    jigsaw::JIGSAW,
    region::REGION,
    parity::ODD,
    parity::EVEN,
    cage::CAGE,
    sum::SUM,
    little_killer::LITTLE_KILLER,
    arrow::ARROW,
    thermo::THERMO,
    greater::GREATER,
    extremum::MINIMUM,
    extremum::MAXIMUM,
    kropki::WHITE,
    kropki::BLACK,
    xv::X,
    xv::V,
    whisper::WHISPER,
    renban::RENBAN,
    palindrome::PALINDROME,
    clone::CLONE,
    region_sum::REGION_SUM,
];

/// A rule that a solution must obey.
pub trait Rule: Any + fmt::Debug + Send + Sync {
    /// The name that stands in messages, in exports and after `--rule`: letters, digits and `-`.
    /// It must not be that of a built-in rule.
    fn name(&self) -> &'static str;

    /// What the rule demands, in a line.
    fn summary(&self) -> &'static str;

    /// Judges a grid, returning the cells that break the rule. A blank cell breaks nothing, so
    /// this also finds givens that clash.
    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>>;

    /// States the rule as domains and constraints.
    fn lower(&self, lowering: &mut Lowering);
}

/// The rules of every sudoku.
fn classic() -> Vec<Arc<dyn Rule>> {
    vec![Arc::new(rows::Rows), Arc::new(columns::Columns), Arc::new(boxes::Boxes)]
}

/// The whole-board rules that a puzzle can add.
pub fn optional() -> Vec<Arc<dyn Rule>> {
    let kinds = KINDS.iter().filter(|kind| kind.cells.contains(&0));
    kinds.map(|kind| Arc::new(BuiltIn::new(kind, None, Vec::new())) as _).collect()
}

/// The names of those rules.
pub(crate) fn whole_board_names() -> impl Iterator<Item = &'static str> {
    KINDS.iter().filter(|kind| kind.cells.contains(&0)).map(|kind| kind.name)
}

/// For each rule that names cells, an example for a 4×4 that [`parse`] reads, and what it demands.
pub fn examples() -> Vec<(String, &'static str)> {
    KINDS
        .iter()
        .filter(|kind| !kind.cells.contains(&0))
        .map(|kind| (text::example(kind), kind.summary))
        .collect()
}

/// The classic or whole-board rule with this name.
pub fn named(name: &str) -> Option<Arc<dyn Rule>> {
    classic().into_iter().chain(optional()).find(|rule| rule.name() == name)
}

/// Whether a user's rule has a built-in one's name, under which files and exports would mistake it.
fn is_impostor(rule: &dyn Rule) -> bool {
    let (any, name): (&dyn Any, _) = (rule, rule.name());
    let is_classic =
        any.is::<rows::Rows>() || any.is::<columns::Columns>() || any.is::<boxes::Boxes>();
    !(is_classic || any.is::<BuiltIn>())
        && (CLASSIC.contains(&name) || KINDS.iter().any(|it| it.name == name))
}
