//! Constraint programming: propagation on the problem as it is, and a search that conflicts steer.

mod farm;
mod guide;
mod learning;
mod search;
mod store;
mod sweeps;

use std::sync::Arc;

use guide::Branching;
use learning::Learning;
pub(crate) use learning::one_solution;
use search::{Explorer, Progress};
use store::Store;
use sweeps::{Plan, Sweeps};

use super::{Descriptor, Method, Search, Supports, recipes};
use crate::key::Key;
use crate::model::{Demands, IMPLIED_SUMS, ModelKind, Size};
use crate::outcome::Stop;
use crate::problem::{Problem, Propagator, Structure, Tightened};

pub(super) const BACKEND: Descriptor = Descriptor {
    name: "cp",
    summary: "constraint propagation, with guesses where conflicts have been",
    model: ModelKind::Problem,
    keys: &[Demands::KEYS, &[IMPLIED_SUMS, BRANCHING, PROPAGATION, LEARNING]],
    recipes: recipes!["cp", "cp-learning"],
    supports: Supports::EVERYTHING,
    build: |backend, settings| {
        if settings.flag(LEARNING) {
            return backend.running(Learning);
        }
        backend.running(Cp {
            branching: settings
                .choice(BRANCHING, &[Branching::Conflicts, Branching::Fewest, Branching::First]),
            level: settings.choice(PROPAGATION, &[Level::Sweeps, Level::Tight, Level::Singles]),
            prepared: None,
        })
    },
};

const BRANCHING: Key =
    Key::choice("branching", "the variable to guess at", &["conflicts", "fewest", "first"]);
const PROPAGATION: Key = Key::choice(
    "propagation",
    "how much it deduces after a guess",
    &["sweeps", "tight", "singles"],
);
const LEARNING: Key =
    Key::flag("learning", "learn clauses, with a branching and propagation of their own");

/// A search that takes longer goes on in stints, unless it has found many solutions.
const WORK_BEFORE_STINTS: u64 = 10_000_000;
const FEW_SOLUTIONS: u64 = 10;
/// Each stint copies the store, which on a larger board would take too long.
const MOST_CELLS_FOR_STINTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    /// What `backtrack` deduces.
    Singles,
    /// That, with tight sums.
    Tight,
    /// That, and on a 9×9 also locked candidates and what cages leave of units.
    Sweeps,
}

struct Cp {
    branching: Branching,
    level: Level,
    prepared: Option<Prepared>,
}

/// What is worked out from the rules, once for all the puzzles that share them.
struct Prepared {
    source: Arc<Structure>,
    rules: Tightened,
    plan: Option<Plan>,
}

impl Method for Cp {
    type Model = Problem;

    fn memory(&self, size: Size) -> u64 {
        // The trail can hold an entry for each candidate of each cell.
        size.bytes(64 * size.variables.isqrt(), 256, 96)
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        let (source, deadline) = (problem.structure(), search.deadline);
        if self.level == Level::Singles {
            return explore(problem, Propagator::new(problem, deadline), self.branching, search);
        }
        let prepared = match self.prepared.take().filter(|own| Arc::ptr_eq(&own.source, source)) {
            Some(prepared) => prepared,
            None => {
                let rules = Tightened::new(source, deadline);
                // What was cut short must not serve the next puzzle.
                search.check_time()?;
                let plan = (self.level == Level::Sweeps).then(|| Plan::of(&rules)).flatten();
                Prepared { source: Arc::clone(source), rules, plan }
            }
        };
        let Prepared { rules, plan, .. } = self.prepared.insert(prepared);
        let problem = &problem.clone().with_structure(&rules.structure);
        match plan {
            Some(plan) => {
                explore(problem, Sweeps::new(rules, plan, problem), self.branching, search)
            }
            None => explore(
                problem,
                Propagator::new(problem, deadline).with_tight_sums(&rules.sums),
                self.branching,
                search,
            ),
        }
    }
}

fn explore(
    problem: &Problem,
    store: impl Store,
    branching: Branching,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let mut explorer = Explorer::start(problem, store, branching, search);
    let first = explorer.run(WORK_BEFORE_STINTS, search);
    let mut effort = explorer.take_effort();
    let suits_stints = effort.solutions <= FEW_SOLUTIONS
        && problem.helpers().is_empty()
        && problem.shape().cell_count() <= MOST_CELLS_FOR_STINTS
        && search.recorder.is_none();
    let result = match first {
        Ok(Progress::Paused) if suits_stints => farm::finish(explorer, &mut effort, search),
        Ok(Progress::Paused) => {
            let result = explorer.run(u64::MAX, search);
            effort += explorer.take_effort();
            result.map(drop)
        }
        ended => ended.map(drop),
    };
    search.record_new([("guesses", effort.guesses), ("conflicts", effort.conflicts)]);
    result
}
