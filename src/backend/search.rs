//! A backend's view of the search that it is running.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use super::Isolator;
use crate::cores::SpareCores;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::Assignment;
use crate::obstacle::Obstacle;
use crate::outcome::{Event, Recorder, Sample, Setback, Stop};

/// [`Search::spend`] looks at the clock after this much work.
const WORK_BETWEEN_CLOCKS: u64 = 100_000;

/// [`Search::tick`] looks at it on every so many calls.
const TICKS_BETWEEN_CLOCKS: u32 = 64;

/// What shares out the time among several searches.
pub(crate) trait Pacer {
    /// Hears of the bytes that the search is estimated to need, before it begins.
    fn note_memory(&self, _bytes: u64) {}

    /// Hears of all the work so far. It may hold the search back for a while, or stop it.
    fn pace(&self, work: u64) -> Result<(), Stop>;
}

/// Takes a backend's solutions and statistics, and tells it when to stop.
///
/// Whatever returns a [`Stop`] here is to be passed straight up with `?`.
pub struct Search<'a> {
    accept: &'a mut dyn FnMut(Grid) -> Result<(), Stop>,
    stats: &'a mut Vec<(&'static str, u64)>,
    pub(crate) deadline: Deadline,
    ticks: u32,
    /// The work so far, and that at which to look up from it next.
    work: u64,
    next_pause: u64,
    /// What a tick stands for, in a backend that counts its work in no other way.
    pub(super) work_of_tick: u64,
    pub(crate) pacer: Option<&'a dyn Pacer>,
    pub(crate) spare: Option<&'a SpareCores>,
    pub(super) isolator: &'a mut Isolator,
    /// Whether a solution must be ruled out alone, and not with all that add digits to it.
    pub(crate) is_audit: bool,
    /// The assignment that ended the search by being no grid.
    pub(crate) no_grid: Option<Assignment>,
    pub(crate) trace: Vec<Sample>,
    /// It is there only if a tree was asked for.
    pub(crate) recorder: Option<&'a mut Recorder>,
    /// What a backend last stopped at.
    pub(crate) setback: Option<Setback>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        accept: &'a mut dyn FnMut(Grid) -> Result<(), Stop>,
        stats: &'a mut Vec<(&'static str, u64)>,
        deadline: Deadline,
        isolator: &'a mut Isolator,
    ) -> Search<'a> {
        Search {
            accept,
            stats,
            deadline,
            ticks: 0,
            work: 0,
            next_pause: 0,
            work_of_tick: 0,
            pacer: None,
            spare: None,
            isolator,
            is_audit: false,
            no_grid: None,
            trace: Vec::new(),
            recorder: None,
            setback: None,
        }
    }

    /// Hands over a solution to be verified and counted.
    pub fn found(&mut self, grid: Grid) -> Result<(), Stop> {
        (self.accept)(grid)
    }

    /// Like [`found`](Self::found), for what may put several digits in a cell.
    pub(crate) fn assigned(&mut self, assignment: Assignment) -> Result<(), Stop> {
        let grid = assignment.to_grid().inspect_err(|_| self.no_grid = Some(assignment.clone()))?;
        self.found(grid)
    }

    /// Tells the recorder something, if there is one.
    #[inline]
    pub(super) fn trace(&mut self, tell: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder {
            tell(recorder);
        }
    }

    /// Records an event that comes after all but this many guesses have been taken back.
    #[inline]
    pub(super) fn trace_from(&mut self, depth: usize, event: impl FnOnce() -> Event) {
        self.trace(|recorder| {
            recorder.return_to(depth);
            recorder.record(event());
        });
    }

    /// Like [`found`](Self::found), and puts the grid in the tree.
    #[inline]
    pub(super) fn found_at_leaf(&mut self, grid: Grid) -> Result<(), Stop> {
        let verdict = self.found(grid);
        self.trace(|recorder| recorder.judged(&verdict));
        verdict
    }

    /// The stop to return for an obstacle, which the outcome will then have too.
    pub(crate) fn stop_at(&mut self, obstacle: Obstacle) -> Stop {
        self.setback.insert(obstacle.into()).stop.clone()
    }

    /// When time runs out. A cancel shows only in [`check_time`](Self::check_time) and [`tick`](Self::tick).
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline.moment
    }

    /// Fails if time has run out, or the search has been cancelled.
    pub fn check_time(&self) -> Result<(), Stop> {
        self.deadline.check()
    }

    /// Like [`check_time`](Self::check_time), but reads the clock on every 64th call only.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.ticks = self.ticks.wrapping_add(1);
        if !self.ticks.is_multiple_of(TICKS_BETWEEN_CLOCKS) {
            return Ok(());
        }
        self.work += self.work_of_tick * u64::from(TICKS_BETWEEN_CLOCKS);
        self.pause()
    }

    /// Counts work, and fails if the search must stop. A unit of work takes about a nanosecond, but
    /// engines reckon it from their own steps, so that it is the same on every machine.
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        if self.work < self.next_pause { Ok(()) } else { self.pause() }
    }

    #[cold]
    fn pause(&mut self) -> Result<(), Stop> {
        self.next_pause = self.work + WORK_BETWEEN_CLOCKS;
        self.pacer.map_or(Ok(()), |pacer| pacer.pace(self.work))?;
        self.check_time()
    }

    /// Adds to one of the outcome's statistics.
    pub fn record(&mut self, name: &'static str, amount: u64) {
        match self.stats.iter_mut().find(|(own, _)| *own == name) {
            Some((_, total)) => *total += amount,
            None => self.stats.push((name, amount)),
        }
    }

    /// Like [`record`](Self::record), for names that are known to be new.
    #[inline]
    pub(crate) fn record_new(&mut self, stats: impl IntoIterator<Item = (&'static str, u64)>) {
        self.stats.extend(stats);
    }
}

/// Runs solver code, turning a panic into a message.
#[inline]
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        format!("the solver crashed: {}", text.unwrap_or("no cause given"))
    })
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}
