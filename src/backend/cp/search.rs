//! Depth-first search: a variable takes its lowest digit, or else loses it.

use std::collections::HashSet;
use std::ops::AddAssign;

use super::guide::{Branching, Guide};
use super::store::Store;
use crate::backend::Search;
use crate::grid::{DigitSet, Grid, Shape};
use crate::outcome::{Claim, Event, Recorder, Stop};
use crate::problem::Problem;

/// After this many solutions the search starts again, and guesses at helpers only on a full board.
const MOST_REMEMBERED: usize = 256;
/// For verifying a solution, and for what is done with it.
const WORK_FOR_A_CELL: u64 = 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub guesses: u64,
    pub conflicts: u64,
    pub solutions: u64,
    pub work: u64,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Effort) {
        self.guesses += more.guesses;
        self.conflicts += more.conflicts;
        self.solutions += more.solutions;
        self.work += more.work;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Paused,
    Exhausted,
}

#[derive(Clone)]
struct Guess {
    variable: usize,
    /// The digit that was tried, and the variable's others.
    tried: DigitSet,
    rest: DigitSet,
    mark: usize,
    /// If so, it only looks for one way to settle the helpers.
    is_board_full: bool,
}

#[derive(Clone)]
pub(super) struct Explorer<S> {
    store: S,
    guide: Guide,
    shape: Shape,
    variables: usize,
    /// The mark of the store before any guess.
    root: usize,
    open: Vec<Guess>,
    /// Whether there may be more to find without taking a guess back.
    is_consistent: bool,
    /// Guessing at helpers early can lead to one board twice, so the boards are kept meanwhile.
    guesses_helpers_early: bool,
    found: HashSet<Grid>,
    effort: Effort,
}

impl<S: Store> Explorer<S> {
    pub fn start(
        problem: &Problem,
        mut store: S,
        branching: Branching,
        search: &mut Search<'_>,
    ) -> Explorer<S> {
        search.trace(Recorder::start);
        Explorer {
            is_consistent: store.start().is_ok(),
            root: store.mark(),
            store,
            guide: Guide::new(branching, problem.structure()),
            shape: problem.shape(),
            variables: problem.structure().ranges.variable_count(),
            open: Vec::new(),
            guesses_helpers_early: !problem.helpers().is_empty(),
            found: HashSet::new(),
            effort: Effort::default(),
        }
    }

    /// The effort since the last call.
    pub fn take_effort(&mut self) -> Effort {
        std::mem::take(&mut self.effort)
    }

    /// Leaves the other side of its oldest guess to a copy. The problem must have no helpers.
    pub fn fork(&mut self) -> Option<Explorer<S>> {
        let oldest = self.open.first()?.clone();
        let copy = Explorer { open: vec![oldest], is_consistent: false, ..self.clone() };
        self.open.remove(0);
        Some(copy)
    }

    /// Searches on, until its effort has this much work.
    pub fn run(&mut self, most_work: u64, search: &mut Search<'_>) -> Result<Progress, Stop> {
        loop {
            self.spend(2 * self.variables as u64, search)?;
            if self.store.is_late() {
                return Err(Stop::OutOfTime);
            }
            if self.effort.work >= most_work {
                return Ok(Progress::Paused);
            }
            if !self.is_consistent {
                search.trace(Recorder::give_up);
            } else if self.go_deeper(search)? {
                continue;
            } else if self.guesses_helpers_early && self.found.len() == MOST_REMEMBERED {
                search.trace_from(0, || Event::Restart);
                self.store.undo(self.root);
                self.open.clear();
                self.guesses_helpers_early = false;
                continue;
            }
            let Some(Guess { variable, tried, rest, mark, .. }) = self.open.pop() else {
                return Ok(Progress::Exhausted);
            };
            search.trace_from(self.open.len(), || {
                Event::Exclude(claim(self.shape, variable, tried, false))
            });
            self.store.undo(mark);
            self.restrict(variable, rest);
        }
    }

    /// Guesses, unless there is no more to find on this board. It says whether it did.
    fn go_deeper(&mut self, search: &mut Search<'_>) -> Result<bool, Stop> {
        let (shape, cells) = (self.shape, self.shape.cell_count());
        let is_board_full = (0..cells).all(|cell| self.store.count(cell) == 1);
        let digits = (0..cells).map(|cell| self.store.candidates(cell).first());
        let board = is_board_full.then(|| Grid::from_digits(shape, digits));
        if board.as_ref().is_some_and(|board| self.found.contains(board)) {
            search.trace(Recorder::give_up);
            return Ok(false);
        }
        let end = if is_board_full || self.guesses_helpers_early { self.variables } else { cells };
        if let Some(variable) = self.guide.choose(&self.store, 0..end) {
            let digits = self.store.candidates(variable);
            let tried = digits.iter().take(1).collect();
            search.trace(|recorder| {
                recorder.record(Event::Guess(claim(shape, variable, tried, true)))
            });
            self.open.push(Guess {
                variable,
                tried,
                rest: digits - tried,
                mark: self.store.mark(),
                is_board_full,
            });
            self.effort.guesses += 1;
            self.restrict(variable, tried);
            return Ok(true);
        }
        let board = board.expect("an open cell can be guessed at");
        if self.guesses_helpers_early {
            self.found.insert(board.clone());
        }
        while self.open.pop_if(|guess| guess.is_board_full).is_some() {}
        self.effort.solutions += 1;
        search.found_at_leaf(board)?;
        self.spend(WORK_FOR_A_CELL * cells as u64, search).map(|()| false)
    }

    fn restrict(&mut self, variable: usize, digits: DigitSet) {
        self.is_consistent = self.store.restrict(variable, digits).is_ok();
        if !self.is_consistent {
            self.effort.conflicts += 1;
            self.guide.note_conflict(&self.store, variable);
        }
    }

    /// Counts its own work, and that of the store.
    fn spend(&mut self, own: u64, search: &mut Search<'_>) -> Result<(), Stop> {
        let work = own + self.store.take_work();
        self.effort.work += work;
        search.spend(work)
    }
}

fn claim(shape: Shape, variable: usize, digits: DigitSet, holds: bool) -> Claim {
    match variable < shape.cell_count() {
        true => Claim::Digits { cell: shape.cell(variable), digits, holds },
        false => Claim::Auxiliary { number: variable + 1, holds },
    }
}
