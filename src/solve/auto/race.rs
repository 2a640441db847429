//! Several engines on one puzzle, until one has the answer.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::thread::{self, Scope, ScopedJoinHandle};

use super::lineup::{Entrant, LEANEST, leaves_cores_to_lead};
use super::track::{Track, Turn, budget};
use super::{FEW_SOLUTIONS, place_of};
use crate::backend::{Isolator, Pacer};
use crate::cores::SpareCores;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::outcome::{Limits, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::solve::{Runner, Solver, Task};

/// Clause learning pays more for each solution. So a plain search is the one to count many, if it
/// had found this many by the end of the race.
const ENOUGH_TO_COUNT: usize = FEW_SOLUTIONS as usize / 10;

pub(super) struct Standing {
    pub outcome: Outcome,
    pub solutions: Vec<Grid>,
    /// The place of the runner that would find many solutions soonest.
    pub counter: usize,
}

/// What all lanes of a race share.
#[derive(Clone, Copy)]
struct Race<'a> {
    puzzle: &'a Puzzle,
    limits: &'a Limits,
    deadline: Deadline,
    lineup: &'static [Entrant],
    track: &'a Track,
    spare: Option<&'a SpareCores>,
}

/// How one entrant did.
struct Run {
    lane: usize,
    outcome: Outcome,
    /// Each with the turn in which it was found.
    solutions: Vec<(Grid, Turn)>,
}

/// One entrant's place in the race.
struct Lane<'a> {
    race: Race<'a>,
    turn: Cell<Turn>,
    /// The work at which its turn ends.
    end: Cell<u64>,
    memory: Cell<u64>,
    /// It is called with that memory whenever a turn ends.
    start_rivals: &'a dyn Fn(u64),
}

impl Pacer for Lane<'_> {
    fn note_memory(&self, bytes: u64) {
        self.memory.set(bytes);
    }

    fn pace(&self, work: u64) -> Result<(), Stop> {
        while work >= self.end.get() {
            (self.start_rivals)(self.memory.get());
            let Turn { round, lane } = self.turn.get();
            self.turn.set(Turn { round: round + 1, lane });
            self.end.set(self.end.get() + budget(self.race.lineup[lane].shares, round + 1));
        }
        self.race.track.wait_for(self.turn.get())
    }
}

/// Takes an entrant off the track even after a panic, since the others may be waiting for it.
impl Drop for Lane<'_> {
    fn drop(&mut self) {
        self.race.track.leave(self.turn.get().lane, None);
    }
}

impl<'a> Race<'a> {
    /// `None` if the race is over before this entrant's first turn.
    fn run(self, lane: usize, runner: &mut Runner, start_rivals: &dyn Fn(u64)) -> Option<Run> {
        let (turn, end) = (Turn { round: 0, lane }, budget(self.lineup[lane].shares, 0));
        let own =
            Lane { race: self, turn: turn.into(), end: end.into(), memory: 0.into(), start_rivals };
        own.pace(0).ok()?;
        let (limits, mut solutions) = (self.limits.until(self.deadline), Vec::new());
        let outcome = runner.run(
            Task { spare: self.spare, ..Task::paced(self.puzzle, &limits, &own) },
            &mut Isolator::default(),
            &mut |grid| {
                solutions.push((grid.clone(), own.turn.get()));
                ControlFlow::Continue(())
            },
        );
        // A fault is an answer too, so that no other engine hides it.
        if outcome.is_decided() || matches!(outcome.stop, Stop::Failed(_)) {
            self.track.leave(lane, Some(own.turn.get()));
        } else if matches!(outcome.stop, Stop::Unsupported(_) | Stop::Stuck(_)) {
            start_rivals(own.memory.get());
        }
        Some(Run { lane, outcome, solutions })
    }

    /// Gives a thread to each rival that fits beside those before it.
    fn start<'scope>(
        self,
        scope: &'scope Scope<'scope, '_>,
        rivals: Vec<&'scope mut Runner>,
        memory_of_lead: u64,
    ) -> Vec<ScopedJoinHandle<'scope, Option<Run>>>
    where
        'a: 'scope,
    {
        let (mut room, mut threads) =
            (self.limits.memory.saturating_sub(memory_of_lead), Vec::new());
        for (lane, runner) in (1..).zip(rivals) {
            let left = runner
                .memory(self.puzzle, self.deadline)
                .and_then(|needed| room.checked_sub(needed));
            let builder =
                thread::Builder::new().name(thread::current().name().unwrap_or("auto").into());
            match left.and_then(|_| {
                builder.spawn_scoped(scope, move || self.run(lane, runner, &|_| {})).ok()
            }) {
                Some(thread) => threads.push(thread),
                None => self.track.leave(lane, None),
            }
            room = left.unwrap_or(room);
        }
        threads
    }
}

impl Solver {
    /// The lead runs on this thread. The others start only if it needs a second turn.
    pub(super) fn race(
        &mut self,
        puzzle: &Puzzle,
        lineup: &'static [Entrant],
        limits: &Limits,
    ) -> Standing {
        let deadline = limits.deadline();
        let mut idle = Vec::from_iter(self.runners.iter_mut().map(Some));
        let mut runners = lineup.iter().filter_map(|entrant| idle[place_of(entrant.recipe)].take());
        let (lead, rivals) =
            (runners.next().expect("a lineup has a lead"), Vec::from_iter(runners));
        let track =
            Track::new(lineup.len(), self.spare.clone().filter(|_| !leaves_cores_to_lead(lineup)));
        let race =
            Race { puzzle, limits, deadline, lineup, track: &track, spare: self.spare.as_ref() };
        let runs = thread::scope(|scope| {
            let (rivals, threads) = (Cell::new(Some(rivals)), RefCell::new(Vec::new()));
            let own = race.run(0, lead, &|memory| {
                threads.borrow_mut().extend(
                    rivals.take().into_iter().flat_map(|rivals| race.start(scope, rivals, memory)),
                );
            });
            let others = threads.into_inner().into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            Vec::from_iter(own.into_iter().chain(others.flatten()))
        });
        let finish = track.finish();

        let is_fit_to_count = |run: &&Run| {
            let found = run.solutions.iter().filter(|&&(_, turn)| Some(turn) <= finish).count();
            found >= ENOUGH_TO_COUNT && lineup[run.lane].is_plain_search()
        };
        let counter = runs.iter().find(is_fit_to_count).map(|run| run.lane);
        let best = match finish {
            Some(finish) => runs.into_iter().find(|run| run.lane == finish.lane),
            None => furthest(runs),
        };
        match best {
            Some(Run { lane, outcome, solutions }) => Standing {
                outcome,
                solutions: solutions.into_iter().map(|(grid, _)| grid).collect(),
                counter: place_of(lineup[counter.unwrap_or(lane)].recipe),
            },
            // Every complete search was refused.
            None => {
                let (counter, mut solutions) = (place_of(LEANEST), Vec::new());
                let outcome =
                    self.run(counter, puzzle, None, &limits.until(deadline), &mut |grid| {
                        solutions.push(grid.clone());
                        ControlFlow::Continue(())
                    });
                Standing { outcome, solutions, counter }
            }
        }
    }
}

/// If time has run out, the first of the runs that found the most. One that gave up before may be it.
fn furthest(runs: Vec<Run>) -> Option<Run> {
    let is_late = |run: &Run| matches!(run.outcome.stop, Stop::OutOfTime | Stop::Cancelled);
    let stop = runs.iter().find(|run| is_late(run))?.outcome.stop.clone();
    let mut best = runs.into_iter().rev().max_by_key(|run| (run.outcome.count, is_late(run)))?;
    best.outcome.stop = stop;
    Some(best)
}
