//! When to restart, and when to clear out learnt clauses.

use super::knob; // TUNE

#[derive(Default)]
pub(super) struct Schedule {
    restarts: u64,
    since_restart: u64,
    clear_outs: u64,
    since_clear_out: u64,
    fast: f64,
    slow: f64,
    count: f64,
}

impl Schedule {
    pub fn note_conflict(&mut self, glue: usize) {
        self.since_restart += 1;
        self.since_clear_out += 1;
        self.count += 1.0;
        self.fast += (glue as f64 - self.fast) / self.count.min(32.0);
        self.slow += (glue as f64 - self.slow) / self.count.min(8192.0);
    }

    /// Says whether a restart is due, and counts it as done.
    pub fn take_restart(&mut self) -> bool {
        let is_due = if knob!("LUBY", 100) > 0.0 { self.since_restart >= knob!("LUBY", 100) as u64 * luby(self.restarts + 1) } else { self.since_restart >= 10 && self.fast > 1.1 * self.slow };
        if is_due {
            (self.restarts, self.since_restart) = (self.restarts + 1, 0);
        }
        is_due
    }

    /// Says whether a clear-out is due, and counts it as done.
    pub fn take_clear_out(&mut self) -> bool {
        let is_due = self.since_clear_out >= knob!("CLEAR", 1000) as u64 * (self.clear_outs + 1).isqrt();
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
