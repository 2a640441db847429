//! When to restart, and when to clear out learnt clauses.

/// The conflicts in the shortest run between restarts.
const SHORTEST_RUN: u64 = 100;
/// The conflicts before the first clear-out. Later gaps grow with the root of their number.
const FIRST_GAP: u64 = 500;

#[derive(Default)]
pub(super) struct Schedule {
    restarts: u64,
    since_restart: u64,
    clear_outs: u64,
    since_clear_out: u64,
}

impl Schedule {
    pub fn note_conflict(&mut self) {
        self.since_restart += 1;
        self.since_clear_out += 1;
    }

    /// Says whether a restart is due, and counts it as done.
    pub fn take_restart(&mut self) -> bool {
        let is_due = self.since_restart >= SHORTEST_RUN * luby(self.restarts + 1);
        if is_due {
            (self.restarts, self.since_restart) = (self.restarts + 1, 0);
        }
        is_due
    }

    /// Says whether a clear-out is due, and counts it as done.
    pub fn take_clear_out(&mut self) -> bool {
        let is_due = self.since_clear_out >= FIRST_GAP * (self.clear_outs + 1).isqrt();
        if is_due {
            (self.clear_outs, self.since_clear_out) = (self.clear_outs + 1, 0);
        }
        is_due
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4 and so on of Luby, Sinclair and Zuckerman (1993), from place 1.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
