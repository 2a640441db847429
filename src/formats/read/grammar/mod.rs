//! The formats that have a grammar of their own. None imports another.

pub(super) mod ampl;
pub(super) mod array;
pub(super) mod asp;
pub(super) mod csv;
pub(super) mod dzn;
pub(super) mod foreign;
pub(super) mod fpuzzles;
pub(super) mod hodoku;
pub(super) mod iss;
pub(super) mod json;
pub(super) mod killer;
pub(super) mod lloyd_amos;
pub(super) mod opensudoku;
pub(super) mod puzzlink;
pub(super) mod samurai;
pub(super) mod solo;
pub(super) mod stated_board;
pub(super) mod toml;
pub(super) mod triples;
