//! What some runs of relations say as a whole, for an engine that has a better way to say it.
//!
//! The relations are complete without this, so a model may ignore it.

use std::ops::Range;

use super::Lowering;
use crate::grid::Cell;

/// Variables are named by their indexes, and relations by their places in the structure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub partition: Option<Partition>,
    pub equalities: Vec<Equality>,
}

/// The board falls into connected regions of one size, and no digit repeats in a region.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    /// The variable that numbers each cell's region. Regions are numbered as they first appear.
    pub labels: Vec<usize>,
    pub size: usize,
    /// The relation that puts the numbers in order, and then the others that say all this.
    pub relations: Range<usize>,
    /// The helpers that only those relations speak of.
    pub helpers: Range<usize>,
}

/// A helper is 1 if two variables are equal, and 0 if not.
#[derive(Clone, Debug)]
pub(crate) struct Equality {
    pub variables: [usize; 2],
    pub truth: usize,
    pub relations: Range<usize>,
}

impl Lowering {
    /// Notes that `lower` states a [`Partition`]. Its first relation must be the one that orders the labels.
    pub(crate) fn partition(&mut self, labels: &[Cell], size: usize, lower: impl FnOnce(&mut Lowering)) {
        let labels = labels.iter().map(|&label| self.index_of(label)).collect();
        let (first_relation, first_helper) = (self.relation_count, self.ranges.variable_count());
        lower(self);
        let relations = first_relation..self.relation_count;
        let helpers = first_helper..self.ranges.variable_count();
        self.ranges.outline.partition.get_or_insert(Partition { labels, size, relations, helpers });
    }

    pub(super) fn index_of(&mut self, cell: Cell) -> usize {
        let variable = self.resolved(cell.into());
        self.ranges.index(variable)
    }
}
