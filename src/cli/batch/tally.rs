//! How many records ended in each status.

use std::collections::BTreeMap;
use std::fmt;

use sudoku_lab::Status;

use crate::cli::exit;
use crate::cli::output::Ending;

#[derive(Default)]
pub struct Tally(BTreeMap<Status, u64>);

impl Tally {
    pub fn count(&mut self, status: Status) {
        *self.0.entry(status).or_default() += 1;
    }

    pub fn add(&mut self, other: &Tally) {
        for (&status, count) in &other.0 {
            *self.0.entry(status).or_default() += count;
        }
    }

    pub fn records(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn exit_code(&self, unsolvable: u8) -> u8 {
        self.0.keys().map(|&status| exit::code(status, unsolvable)).max().unwrap_or(exit::SUCCESS)
    }

    pub fn ending(&self) -> Ending {
        match self.0.keys().filter(|&&status| status.is_fault()).count() {
            0 => Ending::Clean,
            faults if faults < self.0.len() => Ending::Partial,
            _ => Ending::Failed,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<String> =
            self.0.iter().map(|(status, count)| format!("{count} {status}")).collect();
        write!(f, "{} puzzles: {}", self.records(), counts.join(", "))
    }
}
