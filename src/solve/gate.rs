//! The one gate that every solution passes before anyone sees it.

use std::collections::HashSet;
use std::ops::ControlFlow;

use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::verify::solves_plain_9x9;
use crate::witness::completed_by;

/// With helpers, about this many of the latest solutions are kept, to notice one that comes again.
const MOST_REMEMBERED: usize = 1024;

/// Verifies and counts what a backend finds.
pub(super) struct Gate<'a> {
    puzzle: &'a Puzzle,
    limit: Option<u64>,
    visit: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    /// It ends the search for the digits of extra cells.
    pub deadline: Deadline,
    pub count: u64,
    pub first: Option<Grid>,
    /// The latest solutions, if the problem has helpers. A search that counts their values gives a
    /// grid again soon after the first time.
    pub recent: Option<HashSet<Grid>>,
    /// Why the backend was told to stop. It overrules whatever the backend says afterwards.
    stop: Option<Stop>,
    pub has_wrong_grid: bool,
}

impl<'a> Gate<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        limit: Option<u64>,
        visit: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Gate<'a> {
        Gate {
            puzzle,
            limit,
            visit,
            deadline: Deadline::NEVER,
            count: 0,
            first: None,
            recent: None,
            stop: None,
            has_wrong_grid: false,
        }
    }

    #[inline]
    pub fn accept(&mut self, grid: Grid) -> Result<(), Stop> {
        if let Some(stop) = &self.stop {
            return Err(stop.clone());
        }
        match self.judge(grid) {
            Ok(()) => Ok(()),
            // The usual end of a search, spared the call that clones any other.
            Err(Stop::LimitReached) => {
                self.stop = Some(Stop::LimitReached);
                Err(Stop::LimitReached)
            }
            Err(other) => Err(self.stop.insert(other).clone()),
        }
    }

    /// Why the search stopped, given what the backend said or the panic that ended it.
    #[inline]
    pub fn conclude(&mut self, result: Result<Result<(), Stop>, String>) -> Stop {
        let reported = |result: Result<(), Stop>| result.err().unwrap_or(Stop::Exhausted);
        self.stop.take().unwrap_or_else(|| result.map_or_else(Stop::Failed, reported))
    }

    /// Whether it has stopped the search because no more solutions are wanted.
    #[inline]
    pub fn has_enough(&self) -> bool {
        matches!(self.stop, Some(Stop::LimitReached))
    }

    #[inline(always)]
    fn is_recent(&mut self, grid: &Grid) -> bool {
        let Some(recent) = &mut self.recent else { return false };
        if recent.len() == MOST_REMEMBERED && !recent.contains(grid) {
            recent.clear();
        }
        !recent.insert(grid.clone())
    }

    #[inline(never)]
    fn verified(&mut self, grid: Grid) -> Result<Grid, Stop> {
        let verdict = completed_by(self.puzzle, grid, self.deadline).ok_or(Stop::OutOfTime)?;
        verdict.map_err(|violation| {
            self.has_wrong_grid = true;
            Stop::Failed(format!("the solver's grid failed verification: {violation}"))
        })
    }

    #[inline(always)]
    fn judge(&mut self, mut grid: Grid) -> Result<(), Stop> {
        if grid.has_extras() || !solves_plain_9x9(self.puzzle, &grid) {
            grid = self.verified(grid)?;
        }
        // Otherwise a unique puzzle would pass for one with several solutions.
        if self.first.as_ref() == Some(&grid) || self.is_recent(&grid) {
            return Err(Stop::Failed("the solver gave one solution twice".into()));
        }
        self.count += 1;
        let wants_more = (self.visit)(&grid).is_continue();
        self.first.get_or_insert(grid);
        if wants_more && self.limit.is_none_or(|limit| self.count < limit) {
            Ok(())
        } else {
            Err(Stop::LimitReached)
        }
    }
}
