//! Filling an order for new puzzles: on all cores, in an order that does not depend on them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sudoku_lab::Stop;
use sudoku_lab::generate::{Design, Generator, Harvest};

use crate::cli::interrupt;
use crate::cli::message::say;

/// Attempts are fetched this often at least. To wake for each would add a tenth to a 9×9.
const LONGEST_NAP: Duration = Duration::from_millis(5);
const MOST_WAITING: usize = 4096;
/// Without a timeout, it gives up once every attempt has missed the order for this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Away from a terminal, progress is a line this often.
const REPORT_GAP: Duration = Duration::from_secs(2);

type Attempt = Result<Option<Design>, Stop>;

pub struct Workshop {
    finished: Receiver<(u64, Attempt)>,
    harvest: Harvest,
    wanted: u64,
    has_timeout: bool,
    bar: Option<ProgressBar>,
    made: u64,
}

impl Workshop {
    /// Starts a thread for each generator. They run until the workshop is gone.
    pub fn start(
        generators: Vec<Generator>,
        wanted: u64,
        timeout: Option<Duration>,
        quiet: bool,
    ) -> Result<Workshop> {
        let ((sender, finished), next) =
            (mpsc::sync_channel(MOST_WAITING), Arc::new(AtomicU64::new(0)));
        for mut generator in generators {
            timeout.into_iter().for_each(|timeout| generator.set_timeout(timeout));
            let (sender, next) = (sender.clone(), Arc::clone(&next));
            let work = move || {
                let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                numbers.all(|number| sender.send((number, attempt(&mut generator, number))).is_ok())
            };
            thread::Builder::new().spawn(work).context("cannot start a thread")?;
        }
        let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed} gone")
            .expect("the template is valid");
        let bar = (!quiet).then(|| {
            ProgressBar::new(wanted).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        Ok(Workshop {
            finished,
            harvest: Harvest::default(),
            wanted,
            has_timeout: timeout.is_some(),
            bar,
            made: 0,
        })
    }

    /// Hands the puzzles to `keep` as they come, and says why if it stops short.
    pub fn run(&mut self, mut keep: impl FnMut(Vec<Design>) -> Result<()>) -> Result<Option<Stop>> {
        let [start, mut last_hit, mut last_report] = [Instant::now(); 3];
        interrupt::watch();
        while self.made < self.wanted {
            thread::sleep((start.elapsed() / 16).min(LONGEST_NAP));
            for (number, attempt) in self.finished.try_iter().take(MOST_WAITING) {
                self.harvest.add(number, attempt);
            }
            let before = self.harvest.attempts();
            let (designs, stop) = self.accept();
            if !designs.is_empty() {
                last_hit = Instant::now();
                match &self.bar {
                    Some(bar) => bar.suspend(|| keep(designs))?,
                    None => keep(designs)?,
                }
            }
            let cause = match stop {
                Some(_) => return Ok(stop),
                None if interrupt::has_come() => "it was interrupted",
                None if self.harvest.attempts() > before
                    && !self.has_timeout
                    && last_hit.elapsed() > PATIENCE =>
                {
                    "a minute brought no puzzle, so it gave up (--timeout allows longer)"
                }
                None => {
                    self.show_progress(&mut last_report);
                    continue;
                }
            };
            return Ok(Some(Stop::Stuck(cause.into())));
        }
        Ok(None)
    }

    /// The numbers of puzzles and of attempts.
    pub fn finish(self) -> (u64, u64) {
        (self.made, self.harvest.attempts())
    }

    /// Takes the attempts whose turn it is.
    fn accept(&mut self) -> (Vec<Design>, Option<Stop>) {
        let mut designs = Vec::new();
        while self.made < self.wanted
            && let Some(design) = self.harvest.next_ready()
        {
            match design {
                Ok(design) => designs.push(design),
                Err(stop) => return (designs, Some(stop)),
            }
            self.made += 1;
        }
        (designs, None)
    }

    fn show_progress(&self, last_report: &mut Instant) {
        let Some(bar) = self.bar.as_ref().filter(|_| self.made < self.wanted) else { return };
        let message =
            format!("{} of {} after {} attempts", self.made, self.wanted, self.harvest.attempts());
        if !bar.is_hidden() {
            bar.set_message(message);
            bar.set_position(self.made);
        } else if last_report.elapsed() >= REPORT_GAP {
            *last_report = Instant::now();
            say(format_args!("progress: {message}"));
        }
    }
}

/// A panic must not leave a number without its attempt, for which the others would wait.
fn attempt(generator: &mut Generator, number: u64) -> Attempt {
    let attempt = panic::catch_unwind(panic::AssertUnwindSafe(|| generator.attempt(number)));
    attempt.unwrap_or_else(|_| Err(Stop::Failed("an attempt crashed".into())))
}
