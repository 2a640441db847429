//! Depth-first search: a variable takes its lowest digit, or else loses it.

use std::collections::HashSet;

use super::guide::{Branching, Guide};
use super::store::Store;
use crate::backend::Search;
use crate::grid::{DigitSet, Grid, Shape};
use crate::outcome::{Claim, Event, Recorder, Stop};
use crate::problem::Problem;

/// After this many solutions the search starts again, and guesses at helpers only on a full board.
const MOST_REMEMBERED: usize = 256;

struct Guess {
    variable: usize,
    /// The digit that was tried, and the variable's others.
    tried: DigitSet,
    rest: DigitSet,
    mark: usize,
    /// If so, it only looks for one way to settle the helpers.
    is_board_full: bool,
}

struct Explorer<'a, 'b, S> {
    store: S,
    guide: Guide,
    search: &'a mut Search<'b>,
    shape: Shape,
    variables: usize,
    open: Vec<Guess>,
    /// Guessing at helpers early can lead to one board twice, so the boards are kept meanwhile.
    guesses_helpers_early: bool,
    found: HashSet<Grid>,
    guesses: u64,
    conflicts: u64,
    work: u64,
}

pub(super) fn explore(
    problem: &Problem,
    store: impl Store,
    branching: Branching,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let mut explorer = Explorer {
        store,
        guide: Guide::new(branching, problem.structure()),
        search,
        shape: problem.shape(),
        variables: problem.structure().ranges.variable_count(),
        open: Vec::new(),
        guesses_helpers_early: !problem.helpers().is_empty(),
        found: HashSet::new(),
        guesses: 0,
        conflicts: 0,
        work: 0,
    };
    let result = explorer.run();
    let effort =
        [("guesses", explorer.guesses), ("conflicts", explorer.conflicts), ("work", explorer.work)];
    search.record_new(effort);
    result
}

impl<S: Store> Explorer<'_, '_, S> {
    fn run(&mut self) -> Result<(), Stop> {
        self.search.trace(Recorder::start);
        let mut is_consistent = self.store.start().is_ok();
        let root = self.store.mark();
        loop {
            let work = self.store.take_work() + 2 * self.variables as u64;
            self.work += work;
            self.search.spend(work)?;
            if self.store.is_late() {
                return Err(Stop::OutOfTime);
            }
            if !is_consistent {
                self.search.trace(Recorder::give_up);
            } else if let Some(is_still_consistent) = self.go_deeper()? {
                is_consistent = is_still_consistent;
                continue;
            } else if self.guesses_helpers_early && self.found.len() == MOST_REMEMBERED {
                self.search.trace_from(0, || Event::Restart);
                self.store.undo(root);
                self.open.clear();
                self.guesses_helpers_early = false;
                continue;
            }
            let Some(Guess { variable, tried, rest, mark, .. }) = self.open.pop() else {
                return Ok(());
            };
            let shape = self.shape;
            self.search.trace_from(self.open.len(), || {
                Event::Exclude(claim(shape, variable, tried, false))
            });
            self.store.undo(mark);
            is_consistent = self.restrict(variable, rest);
        }
    }

    /// Guesses, and says whether that is consistent. `None` if there is no more to find on this board.
    fn go_deeper(&mut self) -> Result<Option<bool>, Stop> {
        let (shape, cells) = (self.shape, self.shape.cell_count());
        let is_board_full = (0..cells).all(|cell| self.store.count(cell) == 1);
        let board = is_board_full.then(|| {
            Grid::from_digits(shape, (0..cells).map(|cell| self.store.candidates(cell).first()))
        });
        if board.as_ref().is_some_and(|board| self.found.contains(board)) {
            self.search.trace(Recorder::give_up);
            return Ok(None);
        }
        let among = if is_board_full {
            cells..self.variables
        } else if self.guesses_helpers_early {
            0..self.variables
        } else {
            0..cells
        };
        if let Some(variable) = self.guide.choose(&self.store, among) {
            let digits = self.store.candidates(variable);
            let tried = digits.iter().take(1).collect();
            self.search.trace(|recorder| {
                recorder.record(Event::Guess(claim(shape, variable, tried, true)))
            });
            self.open.push(Guess {
                variable,
                tried,
                rest: digits - tried,
                mark: self.store.mark(),
                is_board_full,
            });
            self.guesses += 1;
            return Ok(Some(self.restrict(variable, tried)));
        }
        let board = board.expect("an open cell can be guessed at");
        if self.guesses_helpers_early {
            self.found.insert(board.clone());
        }
        while self.open.pop_if(|guess| guess.is_board_full).is_some() {}
        self.search.found_at_leaf(board).map(|()| None)
    }

    fn restrict(&mut self, variable: usize, digits: DigitSet) -> bool {
        let is_consistent = self.store.restrict(variable, digits).is_ok();
        if !is_consistent {
            self.conflicts += 1;
            self.guide.note_conflict(&self.store, variable);
        }
        is_consistent
    }
}

fn claim(shape: Shape, variable: usize, digits: DigitSet, holds: bool) -> Claim {
    match variable < shape.cell_count() {
        true => Claim::Digits { cell: shape.cell(variable), digits, holds },
        false => Claim::Auxiliary { number: variable + 1, holds },
    }
}
