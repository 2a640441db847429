//! Boards without the usual units: a Latin square, or one with no units at all.

use super::built_in::Kind;

pub(crate) const NO_BOXES: Kind = Kind {
    name: "no-boxes",
    summary: "the board has no boxes",
    replaces_boxes: true,
    ..Kind::PLAIN
};

pub(crate) const RAW: Kind = Kind {
    name: "raw",
    summary: "digits may repeat in rows, columns and boxes",
    is_foundation: true,
    ..NO_BOXES
};
