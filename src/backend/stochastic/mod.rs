//! Local search: fill the grid at random, and swap free cells until no conflict is left. Only
//! `walk` has moves of its own.
//!
//! It uses only integers and exactly specified arithmetic, so a seed gives one run everywhere.

pub(super) mod anneal;
pub(super) mod genetic;
mod layout;
mod run;
mod sampler;
mod state;
pub(super) mod tabu;
pub(super) mod walk;

use layout::Layout;
use run::Run;
use state::State;

use super::{Backend, Descriptor, Method, Search, Supports};
use crate::key::{ANY, Key, Settings};
use crate::model::{Presolve, SEED, Size};
use crate::outcome::Stop;
use crate::problem::Problem;
use crate::random::Random;

const STEPS: Key =
    Key::number("steps", "the moves after which it gives up; 0 suits the free cells", 0, 0..=ANY);

/// The keys of every search that swaps.
const KEYS: &[Key] = &[Presolve::KEY, SEED, STEPS];
const SUPPORTS: Supports = Supports { counting: false, relations: false, ..Supports::EVERYTHING };

/// A way to choose swaps.
trait Strategy: Send + 'static {
    /// Swaps until no conflict is left, or the run says to stop.
    fn solve(
        &self,
        state: &mut State<'_>,
        random: &mut Random,
        run: &mut Run<'_, '_>,
    ) -> Result<(), Stop>;

    /// How many grids it keeps beside the state.
    fn spare_grids(&self) -> u64 {
        0
    }
}

fn build(
    backend: &'static Descriptor,
    settings: &Settings,
    strategy: impl Strategy,
) -> Box<dyn Backend> {
    backend.running(Stochastic {
        name: backend.name,
        strategy,
        presolve: Presolve::of(settings),
        seed: settings.number(SEED),
        steps: settings.number(STEPS),
    })
}

struct Stochastic<S> {
    name: &'static str,
    strategy: S,
    presolve: Presolve,
    seed: u64,
    steps: u64,
}

impl<S: Strategy> Method for Stochastic<S> {
    type Model = Problem;

    fn memory(&self, size: Size) -> u64 {
        let side = size.variables.isqrt();
        size.bytes(64 + 16 * side + self.strategy.spare_grids(), 2 * side, 8)
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        let layout = Layout::new(problem, self.presolve, self.name)
            .map_err(|obstacle| search.stop_at(obstacle))?;
        let mut random = Random::new(self.seed);
        let mut state = State::random(&layout, &mut random);
        let mut run = Run::new(self.steps, &state, search);

        let result = match state.conflicts() {
            0 => Ok(()),
            _ if layout.movable.is_empty() => Err(run.give_up()),
            _ => self.strategy.solve(&mut state, &mut random, &mut run),
        };
        run.finish(&state);
        result?;
        search.found(state.grid())?;
        Err(Stop::Stuck("a stochastic search does not look for a second solution".into()))
    }
}
