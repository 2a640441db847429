//! Whose turn it is.
//!
//! Each entrant runs on a thread of its own, and is held back whenever it has done the work of a
//! round. The winner is the one that finishes in the earliest *turn*: by round, and then by lane. On one
//! core that is simply the first to finish. On several, one that finishes waits for those that are
//! still in earlier turns, so the winner is the same.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::cores::{BorrowedCore, SpareCores};
use crate::outcome::Stop;

/// The work of one share in the first round.
const FIRST_BUDGET: u64 = 250_000;
/// The budget doubles so many times. Longer rounds would only delay a winner.
const DOUBLINGS: u64 = 5;
/// From this round on, the entrants have their late shares.
const FIRST_LATE_ROUND: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    pub round: u64,
    pub lane: usize,
}

/// The work that an entrant with these shares may do in a round.
pub(super) fn budget(shares: [u64; 2], round: u64) -> u64 {
    shares[usize::from(round >= FIRST_LATE_ROUND)] * (FIRST_BUDGET << round.min(DOUBLINGS))
}

pub(super) struct Track {
    spare: Option<SpareCores>,
    state: Mutex<State>,
    has_changed: Condvar,
}

struct State {
    /// The turn that each running entrant is in, or is waiting for.
    turns: Vec<Turn>,
    /// The earliest in which one has finished.
    finish: Option<Turn>,
    /// For each of these, one more entrant may run.
    borrowed: Vec<BorrowedCore>,
}

impl Track {
    pub fn new(lanes: usize, spare: Option<SpareCores>) -> Track {
        let turns = (0..lanes).map(|lane| Turn { round: 0, lane }).collect();
        let state = Mutex::new(State { turns, finish: None, borrowed: Vec::new() });
        Track { spare, state, has_changed: Condvar::new() }
    }

    /// Waits until an entrant may work in this turn. It fails if another has won before it.
    pub fn wait_for(&self, turn: Turn) -> Result<(), Stop> {
        let mut state = self.lock();
        if let Some(own) = state.turns.iter_mut().find(|own| own.lane == turn.lane && **own != turn)
        {
            *own = turn;
            self.share_out(&mut state);
        }
        loop {
            if state.finish.is_some_and(|finish| finish < turn) {
                return Err(Stop::Cancelled);
            }
            if state.turns.iter().filter(|&&other| other < turn).count() <= state.borrowed.len() {
                return Ok(());
            }
            state = self.has_changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Takes an entrant off the track. `finish` is its turn, if it has the answer.
    pub fn leave(&self, lane: usize, finish: Option<Turn>) {
        let mut state = self.lock();
        state.turns.retain(|own| own.lane != lane);
        state.finish = state.finish.into_iter().chain(finish).min();
        self.share_out(&mut state);
    }

    pub fn finish(&self) -> Option<Turn> {
        self.lock().finish
    }

    /// Takes the cores that can be used, gives back the others, and wakes the entrants.
    fn share_out(&self, state: &mut State) {
        let useful = state.turns.len().saturating_sub(1);
        state.borrowed.truncate(useful);
        state.borrowed.pop_if(|core| core.is_wanted_back());
        let more = std::iter::from_fn(|| self.spare.as_ref()?.borrow())
            .take(useful - state.borrowed.len());
        state.borrowed.extend(more);
        self.has_changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
