//! Constraint propagation.

mod learning;

use super::{Descriptor, Supports, recipes};
use crate::model::{Demands, IMPLIED_SUMS, ModelKind};
use learning::Learning;
pub(crate) use learning::one_solution;

pub(super) const BACKEND: Descriptor = Descriptor {
    name: "cp",
    summary: "constraint propagation with clause learning",
    model: ModelKind::Problem,
    keys: &[Demands::KEYS, &[IMPLIED_SUMS]],
    recipes: recipes!["cp"],
    supports: Supports::EVERYTHING,
    build: |backend, _| backend.running(Learning),
};
