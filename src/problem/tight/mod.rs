//! Sums that know which of their cells differ, and so rule out more than [`Relation::narrow`](super::Relation::narrow).
//!
//! They are a level of their own because a stored export is numbered by what presolve left, so
//! presolve must stay as it is.

mod cage;
mod combined;
mod few;
mod partition;
mod parts;
mod sum;
#[cfg(test)]
mod tests;
mod word;

use std::sync::Arc;

pub(crate) use cage::{Surroundings, Table};
pub(crate) use sum::TightSum;

use super::{Form, Structure};
use crate::deadline::Deadline;

/// A structure with a tight form of each sum.
#[derive(Debug)]
pub(crate) struct Tightened {
    /// It may have gained a sum of sums.
    pub structure: Arc<Structure>,
    /// By relation. Once the deadline has passed, the later sums are left as they are.
    pub sums: Vec<Option<TightSum>>,
}

impl Tightened {
    pub fn new(source: &Arc<Structure>, deadline: Deadline) -> Tightened {
        let combined = combined::sum(source, deadline);
        let structure =
            source.with_sums(combined.iter().map(|own| own.condition.clone()).collect());
        let tighten = |place: usize| {
            let relation = &structure.relations[place];
            let Form::Sum(sum) = &relation.form else { return None };
            (!deadline.is_past()).then_some(())?;
            let terms =
                Vec::from_iter(relation.variables.iter().copied().zip(sum.factors.iter().copied()));
            let groups = match combined.as_ref().filter(|_| place == source.relations.len()) {
                Some(combined) => partition::in_layers(&terms, &combined.family, &structure),
                None => partition::by_factor(terms, &structure),
            };
            Some(TightSum::new(sum, groups, &structure))
        };
        let sums = (0..structure.relations.len()).map(tighten).collect();
        Tightened { structure, sums }
    }
}
