//! Watching an order for new puzzles being filled, until it is or the user interrupts.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sudoku_lab::Stop;
use sudoku_lab::generate::{Design, Workshop};

use crate::cli::interrupt;
use crate::cli::message::say;

/// Away from a terminal, progress is a line this often.
const REPORT_GAP: Duration = Duration::from_secs(2);

/// Hands the puzzles to `keep` as they come, and says why if it stops short of those that are `wanted`.
pub fn follow(
    workshop: &mut Workshop,
    wanted: u64,
    quiet: bool,
    mut keep: impl FnMut(Vec<Design>) -> Result<()>,
) -> Result<Option<Stop>> {
    let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed} gone")
        .expect("the template is valid");
    let bar = (!quiet)
        .then(|| ProgressBar::new(wanted).with_style(style).with_finish(ProgressFinish::AndClear));
    let mut last_report = Instant::now();
    interrupt::watch();
    while !workshop.is_done() {
        let designs = workshop.collect();
        match &bar {
            _ if designs.is_empty() => {}
            Some(bar) => bar.suspend(|| keep(designs))?,
            None => keep(designs)?,
        }
        if workshop.shortfall().is_none() && interrupt::has_come() {
            return Ok(Some(Stop::Stuck("it was interrupted".into())));
        }
        let Some(bar) = bar.as_ref().filter(|_| !workshop.is_done()) else { continue };
        let message =
            format!("{} of {wanted} after {} attempts", workshop.made(), workshop.attempts());
        if !bar.is_hidden() {
            bar.set_message(message);
            bar.set_position(workshop.made());
        } else if last_report.elapsed() >= REPORT_GAP {
            last_report = Instant::now();
            say(format_args!("progress: {message}"));
        }
    }
    Ok(workshop.shortfall().map(|stop| match stop {
        Stop::Stuck(cause) => Stop::Stuck(format!("{cause} (--timeout allows longer)")),
        other => other.clone(),
    }))
}
