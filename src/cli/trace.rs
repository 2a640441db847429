//! `--trace`: the conflicts of stochastic searches over time, as CSV or as a plot.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use sudoku_lab::Sample;

use super::chart::{MOST_CURVES, plot_lines};
use super::output::{self, Ending, Formats, Output};

/// Traces are held until the end, so a long batch has only those of its first puzzles.
const MOST_ROWS: u64 = 1000;

pub struct Traces {
    is_plot: bool,
    output: Mutex<Option<Output>>,
    samples: Mutex<BTreeMap<u64, Vec<Sample>>>,
}

impl Traces {
    pub fn open(path: &Path) -> Result<Traces> {
        Ok(Traces {
            is_plot: output::extension(path).is_some_and(|extension| extension == "svg"),
            output: Mutex::new(Some(Output::open(Some(path), &Formats::new(["csv", "svg"]))?)),
            samples: Mutex::default(),
        })
    }

    pub fn add(&self, index: u64, samples: &[Sample]) {
        let most = if self.is_plot { MOST_CURVES as u64 } else { MOST_ROWS };
        if index <= most && !samples.is_empty() {
            self.samples
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(index, samples.into());
        }
    }

    pub fn finish(&self) -> Result<()> {
        let traces = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(mut output) = output else { return Ok(()) };
        if traces.is_empty() {
            return output.finish(Ending::Failed);
        }
        output.write_records(&if self.is_plot {
            plot(&traces)?.into_bytes()
        } else {
            table(&traces)?
        })?;
        output.finish(Ending::Clean)
    }
}

fn table(traces: &BTreeMap<u64, Vec<Sample>>) -> Result<Vec<u8>> {
    let mut text = b"index,moves,seconds,conflicts,fewest_conflicts\n".to_vec();
    for (index, samples) in traces {
        for Sample { moves, elapsed, conflicts, fewest, .. } in samples {
            writeln!(text, "{index},{moves},{:.6},{conflicts},{fewest}", elapsed.as_secs_f64())?;
        }
    }
    Ok(text)
}

fn plot(traces: &BTreeMap<u64, Vec<Sample>>) -> Result<String> {
    let curve = |samples: &[Sample], value: fn(&Sample) -> u64| {
        samples
            .iter()
            .map(|sample| (sample.elapsed.as_secs_f64() * 1e3, value(sample) as f64))
            .collect()
    };
    let mut lines = Vec::new();
    for (index, samples) in traces {
        lines.push((format!("puzzle {index}"), curve(samples, |sample| sample.conflicts)));
        if traces.len() == 1 {
            lines.push(("the fewest so far".into(), curve(samples, |sample| sample.fewest)));
        }
    }
    plot_lines(["time (ms)", "conflicts"], &lines)
}
