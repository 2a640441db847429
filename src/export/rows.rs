//! What the LP, MPS and OPB writers share.

use crate::model::{Ilp, Origin, Row, Sense};

/// Stands in for the terms of an empty row, which these formats cannot write.
const NO_TERMS: &[(usize, i64)] = &[(0, 0)];

/// The number of variables to write. These formats need one even if presolve has left none.
pub(super) fn variable_count(ilp: &Ilp) -> usize {
    (ilp.size().variables as usize).max(1)
}

/// A writer's own note for the header, and one that marks a relaxation.
pub(super) fn notes<'a>(ilp: &Ilp, own: &'a str) -> Vec<&'a str> {
    let relaxed = "This is the linear relaxation: every variable may take fractions.";
    [own].into_iter().chain(ilp.is_relaxed().then_some(relaxed)).collect()
}

/// The rows to write: at least one, and each with at least one term.
pub(super) fn rows(ilp: &Ilp) -> impl Iterator<Item = Row<'_>> + Clone {
    let always = Row { terms: &[(0, 1)], sense: Sense::AtLeast, bound: 0, origin: Origin::Added };
    let rows = ilp
        .rows()
        .map(|row| if row.terms.is_empty() { Row { terms: NO_TERMS, ..row } } else { row });
    rows.chain((ilp.rows().len() == 0).then_some(always))
}
