//! A focused random walk over partial grids, for large boards with many solutions.
//!
//! The grid never has a clash, but it has *holes*: empty cells, and digits that a full unit lacks. A
//! move picks a hole, fills it, and evicts whatever clashes. It favours the ways that evict little.

mod choices;
mod guide;
mod packing;
mod thermostat;
mod walker;

use choices::Choices;
use walker::{MOST_SOLUTIONS, Walker};

use super::{STEPS, SUPPORTS};
use crate::backend::{Descriptor, Method, Search, recipes};
use crate::grid::Shape;
use crate::model::{ModelKind, SEED, Size};
use crate::outcome::Stop;
use crate::problem::Problem;

pub(in crate::backend) const BACKEND: Descriptor = Descriptor {
    name: "walk",
    summary: "a focused random walk for large boards, which may give up",
    model: ModelKind::Problem,
    keys: &[&[SEED, STEPS]],
    recipes: recipes!["walk"],
    supports: SUPPORTS,
    build: |backend, settings| {
        backend.running(Walk { seed: settings.number(SEED), steps: settings.number(STEPS) })
    },
};

struct Walk {
    seed: u64,
    steps: u64,
}

impl Method for Walk {
    type Model = Problem;

    /// A size does not tell the givens, so this is what a blank board takes.
    fn memory(&self, size: Size) -> u64 {
        let digits = (size.variables.isqrt() + 1).min(Shape::MAX_SIDE as u64);
        let fingerprints = 24 * MOST_SOLUTIONS as u64;
        size.bytes(128 + 48 * digits, 40 * digits, 16 + 12 * digits) + fingerprints
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        let choices = Choices::new(problem, search)?;
        let mut walker = Walker::new(&choices, self.seed, self.steps, search)?;
        let result = walker.run(search);
        walker.finish(search);
        result
    }
}
