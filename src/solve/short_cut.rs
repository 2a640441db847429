//! The classic 9×9 straight to `simd`. Building its model and checking its givens first would
//! take a fifth as long as solving it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::gate::Gate;
use crate::backend::{Isolator, Method, SIMD, Search, Simd, catch_panic};
use crate::grid::{Grid, Shape};
use crate::model::{Model, Size};
use crate::outcome::{Limits, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;
use crate::verify::check_givens;

pub(super) struct ShortCut {
    backend: Simd,
    recipe: Arc<str>,
    /// That of the model which is not built.
    size: Size,
}

impl ShortCut {
    pub fn of(recipe: &Recipe) -> Option<ShortCut> {
        (recipe.built_in_backend() == Some(SIMD.name)).then(|| ShortCut {
            backend: Simd::default(),
            // A copy, so that threads do not contend for its count.
            recipe: recipe.name().into(),
            size: Model::from(Puzzle::new(Grid::blank(Shape::CLASSIC)).problem()).size(),
        })
    }

    #[inline]
    pub fn takes(&self, puzzle: &Puzzle, limits: &Limits) -> bool {
        puzzle.rules().is_classic_9x9()
            && puzzle.pencil_marks().is_empty()
            && self.backend.memory(self.size) <= limits.memory
    }

    pub fn run(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
        isolator: &mut Isolator,
    ) -> Outcome {
        let start = (limits.is_timed || limits.timeout.is_some()).then(Instant::now);
        let mut gate = Gate::new(puzzle, limits.solutions, visit);
        let mut stats = Vec::with_capacity(4);
        stats.extend(self.size.stats());
        let recipe = Arc::clone(&self.recipe);
        // A stop is large, so the usual ones are made where they are needed and never moved.
        let mut early_stop = None;
        let crash = catch_panic(|| {
            let mut accept = |grid| gate.accept(grid);
            let mut search = Search::new(&mut accept, &mut stats, limits.deadline(), isolator);
            if search.deadline.is_past() {
                early_stop = Some(Stop::OutOfTime.under(search.deadline));
                return;
            }
            match self.backend.search_plain(puzzle.givens(), &[], &mut search) {
                // Only the gate sets a limit, and it remembers that.
                Ok(()) | Err(Stop::LimitReached) => {}
                Err(other) => early_stop = Some(other),
            }
        });
        let elapsed = start.map_or(Duration::ZERO, |start| start.elapsed());
        let stop = if gate.has_enough() {
            Stop::LimitReached
        } else if gate.count > 0 && early_stop.is_none() && crash.is_ok() {
            Stop::Exhausted
        } else {
            unusual_stop(puzzle, &mut gate, crash.map(|()| early_stop.map_or(Ok(()), Err)))
        };
        Outcome {
            stop,
            count: gate.count,
            solution: gate.first,
            backend: SIMD.name,
            recipe,
            elapsed,
            encoding: Duration::ZERO,
            stats,
            trace: Vec::new(),
            tree: None,
            obstacle: None,
        }
    }
}

/// Why a search found nothing, failed or ran out of time.
#[cold]
fn unusual_stop(
    puzzle: &Puzzle,
    gate: &mut Gate<'_>,
    result: Result<Result<(), Stop>, String>,
) -> Stop {
    let clash = if gate.count == 0 { check_givens(puzzle).err() } else { None };
    clash.map_or_else(|| gate.conclude(result), Stop::Clash)
}
