//! The solvers. Each takes one kind of model, and none falls back on another.
//!
//! A [`Recipe`](crate::Recipe) names a built-in one, or holds a [`Backend`] of your own. A
//! [`Solver`](crate::Solver) runs it, and verifies whatever it finds.

mod descriptor;
mod keys;
mod linear;
mod naive;
mod search;

mod backtrack;
mod color;
mod cp;
mod dlx;
mod ilp;
mod logic;
mod lp;
mod sat;
mod simd;
mod stochastic;

pub(crate) use cp::one_solution;
pub(crate) use descriptor::{Descriptor, Method, Supports, recipes};
pub use dlx::{Branching, DancingLinks};
pub(crate) use ilp::{enumerate as enumerate_ilp, exact_point, misses_target};
pub(crate) use linear::Isolator;
pub use linear::{Helper, serve_helper};
pub(crate) use lp::relaxed_point;
pub(crate) use sat::{Batsat, Engine, SatEngine, enumerate as enumerate_cnf, write_proof};
pub use search::Search;
pub(crate) use search::{Pacer, catch_panic};
pub(crate) use simd::{BACKEND as SIMD, Simd};

use crate::model::{Model, Size};
use crate::outcome::Stop;

/// The built-in backends. The first that takes a kind of model is the default for it.
pub(crate) const BACKENDS: &[Descriptor] = &[
    dlx::BACKEND,
    sat::BACKEND,
    ilp::BACKEND,
    lp::BACKEND,
    color::BACKEND,
    backtrack::BACKEND,
    cp::BACKEND,
    simd::BACKEND,
    stochastic::anneal::BACKEND,
    stochastic::tabu::BACKEND,
    stochastic::genetic::BACKEND,
    logic::BACKEND,
    stochastic::walk::BACKEND,
];

/// A solver for one kind of model.
pub trait Backend: Send {
    /// Its name in results and messages.
    fn name(&self) -> &'static str;

    /// What it is, in a line.
    fn summary(&self) -> &'static str {
        ""
    }

    /// Whether it finds every solution, given time. Only then can it count.
    fn is_complete(&self) -> bool {
        true
    }

    /// An estimate of the bytes that it needs for a model of this size, the model included.
    fn memory(&self, size: Size) -> u64 {
        size.bytes(64, 32, 32)
    }

    /// Passes each solution once to [`Search::found`], and returns `Ok` only if there are no more.
    ///
    /// It may be called again after it has panicked.
    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop>;
}

pub(crate) fn wrong_model(backend: &dyn Backend, model: &Model) -> Stop {
    Stop::Unsupported(format!(
        "the {} backend cannot solve this kind of model ({})",
        backend.name(),
        model.kind()
    ))
}

impl From<crate::model::TwoDigits> for Stop {
    fn from(error: crate::model::TwoDigits) -> Stop {
        Stop::Failed(error.to_string())
    }
}
