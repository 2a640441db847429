//! One line of a results file. docs/experiments.md describes its keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sudoku_lab::Status;

use super::Shard;

const FORMAT: &str = "sudoku-lab bench";
const VERSION: u64 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    format: String,
    version: u64,
    pub study: String,
    /// Its place among the study's `runs`, from 0.
    pub run: u64,
    pub runs: u64,
    pub models: u64,
    pub shard: String,
    pub model: String,
    pub index: u64,
    pub source: String,
    pub puzzle_id: String,
    pub side: usize,
    pub givens: usize,
    pub seed: u64,
    #[serde(flatten)]
    pub measured: Measurement,
    pub timeout: f64,
    pub limit: u64,
    pub recipe: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    pub tool: String,
    pub cpu: String,
}

/// What a run found out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measurement {
    pub status: String,
    pub verified: bool,
    pub count: u64,
    pub backend: String,
    pub seconds: f64,
    pub encode_seconds: f64,
    pub solve_seconds: f64,
    pub stats: BTreeMap<String, u64>,
    /// In bytes.
    pub peak_memory: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Deserialize)]
struct Marker {
    format: String,
    version: u64,
}

impl Run {
    /// The run that has only the keys that mark the format.
    pub fn marked() -> Run {
        Run { format: FORMAT.into(), version: VERSION, ..Run::default() }
    }

    /// Whether some bytes could be the start of a run's line.
    pub fn could_start(bytes: &[u8]) -> bool {
        format!("{{\"format\":\"{FORMAT}\"").bytes().zip(bytes).all(|(own, &other)| own == other)
    }

    /// A failure says what was expected.
    pub fn parse(line: &[u8]) -> Result<Run, String> {
        let marker =
            serde_json::from_slice::<Marker>(line).ok().filter(|marker| marker.format == FORMAT);
        match marker.ok_or("expected a line that bench wrote")?.version {
            VERSION => {}
            0 => return Err("expected a version from 1".into()),
            other => {
                return Err(format!(
                    "a newer sudoku-lab wrote it: it has version {other}, and this one reads {VERSION}"
                ));
            }
        }
        let run: Run = serde_json::from_slice(line)
            .map_err(|error| format!("cannot read this run: {error}"))?;
        let is_time = |seconds: f64| (0.0..1e12).contains(&seconds);
        let is_sound = run.shard.parse::<Shard>().is_ok()
            && run.run < run.runs
            && (1..=run.runs).contains(&run.models)
            && (1..=sudoku_lab::Shape::MAX_SIDE).contains(&run.side)
            && run.givens <= run.side * run.side
            && is_time(run.timeout)
            && is_time(run.measured.seconds);
        if is_sound { Ok(run) } else { Err("the numbers of this run do not fit together".into()) }
    }

    /// A copy for a summary of one study, in which a model's name says enough.
    pub fn without_recipe(&self) -> Run {
        Run { recipe: String::new(), ..self.clone() }
    }

    pub fn status(&self) -> Status {
        use Status::*;
        let all = [Unique, Multiple, Solved, Unsolvable, Invalid, Unsupported, Unknown];
        all.into_iter().find(|status| status.as_str() == self.measured.status).unwrap_or(Error)
    }

    /// Its time, if it went as far as it was asked to.
    pub fn time(&self) -> Option<f64> {
        let is_done = match self.status() {
            Status::Unique | Status::Unsolvable => true,
            Status::Solved | Status::Multiple => self.measured.error.is_none(),
            _ => false,
        };
        is_done.then_some(self.measured.seconds)
    }
}
