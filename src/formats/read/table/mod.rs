//! Boards over several lines, in two steps.
//!
//! The first makes a table of cells: `split` from a line that is drawn, spaced or delimited, and
//! `brackets` from an array in code. The second, `find`, says what the front of that table is.

pub(super) mod board;
pub(super) mod brackets;
pub(super) mod cut;
mod dress;
pub(super) mod find;
mod frame;
mod labels;
mod layout;
mod margins;
mod packing;
pub(super) mod row;
mod sheet;
pub(super) mod split;
mod written;
