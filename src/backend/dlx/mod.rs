//! Exact cover by dancing links (Knuth, 2000).

mod links;
mod solver;

use std::sync::Arc;

pub use solver::{Branching, DancingLinks};

use super::{Descriptor, Method, Search, Supports, recipes};
use crate::key::Key;
use crate::model::{Demands, ExactCover, IMPLIED_SUMS, ModelKind, Size};
use crate::outcome::Stop;

pub(super) const BACKEND: Descriptor = Descriptor {
    name: "dlx",
    summary: "dancing links",
    model: ModelKind::ExactCover,
    keys: &[Demands::KEYS, &[IMPLIED_SUMS, BRANCHING]],
    recipes: recipes!["dlx"],
    supports: Supports::EVERYTHING,
    build: |backend, settings| {
        let branching =
            settings.choice(BRANCHING, &[Branching::Weighted, Branching::Fewest, Branching::First]);
        backend.running(Dlx { solver: None, branching })
    },
};

const BRANCHING: Key =
    Key::choice("branching", "the item to guess at", &["weighted", "fewest", "first"]);

/// Solves an [`ExactCover`] with [`DancingLinks`].
struct Dlx {
    /// The solver for the last matrix, which the puzzles of a batch share.
    solver: Option<DancingLinks>,
    branching: Branching,
}

impl Method for Dlx {
    type Model = ExactCover;

    fn memory(&self, size: Size) -> u64 {
        size.bytes(24, 64, 56)
    }

    fn search(&mut self, cover: &ExactCover, search: &mut Search<'_>) -> Result<(), Stop> {
        let matrix = cover.shared_matrix();
        self.solver.take_if(|solver| !solver.is_for(matrix));
        let build = || DancingLinks::new(Arc::clone(matrix)).with_branching(self.branching);
        let solver = self.solver.get_or_insert_with(build);
        search.check_time()?;
        let result = solver.explore(
            cover.required(),
            cover.excluded(),
            cover.projection(),
            |step| match step {
                solver::Step::Tick => search.tick(),
                solver::Step::Cover(options) => search.found(cover.decode(options.iter().copied())),
            },
        );
        search.record("guesses", solver.guesses());
        result
    }
}
