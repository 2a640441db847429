//! Filling an order for new puzzles: on several threads, in an order that does not depend on them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::{Design, Generator, Harvest};
use crate::backend::catch_panic;
use crate::cancel::CancelToken;
use crate::outcome::{Limits, Stop};

/// Attempts are fetched this often at least. To wake for each would add a tenth to a 9×9.
const LONGEST_NAP: Duration = Duration::from_millis(5);
const MOST_WAITING: usize = 4096;
/// Without a timeout, it gives up once every attempt has missed the order for this long.
const PATIENCE: Duration = Duration::from_secs(60);

type Attempt = Result<Option<Design>, Stop>;

/// Makes a number of puzzles on several threads, which stop when it is dropped.
///
/// ```
/// use sudoku_lab::generate::{Generator, Order, Workshop};
/// use sudoku_lab::{Shape, rules::RuleSet};
///
/// let generator = || Generator::new(Order::new(RuleSet::classic(Shape::CLASSIC)), 7);
/// let mut workshop = Workshop::start(vec![generator()?, generator()?], 5, None)?;
/// let mut designs = Vec::new();
/// while !workshop.is_done() {
///     designs.extend(workshop.collect());
/// }
/// assert_eq!((designs.len(), workshop.shortfall()), (5, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Workshop {
    finished: Receiver<(u64, Attempt)>,
    harvest: Harvest,
    wanted: u64,
    made: u64,
    start: Instant,
    /// When the last puzzle came, unless a timeout decides when to give up.
    last_hit: Option<Instant>,
    shortfall: Option<Stop>,
    token: CancelToken,
}

impl Workshop {
    /// Starts a thread for each generator. They must have one order and one seed, and lose any limits of their own.
    ///
    /// # Errors
    /// If a thread cannot be had.
    pub fn start(
        generators: Vec<Generator>,
        wanted: u64,
        timeout: Option<Duration>,
    ) -> io::Result<Workshop> {
        let ((sender, finished), start) = (mpsc::sync_channel(MOST_WAITING), Instant::now());
        let workshop = Workshop {
            finished,
            harvest: Harvest::default(),
            wanted,
            made: 0,
            start,
            last_hit: timeout.is_none().then_some(start),
            shortfall: None,
            token: CancelToken::new(),
        };
        let mut limits = Limits::all().with_cancel(&workshop.token);
        limits.timeout = timeout;
        let next = Arc::new(AtomicU64::new(0));
        for mut generator in generators {
            generator.set_limits(&limits);
            let (sender, next) = (sender.clone(), Arc::clone(&next));
            thread::Builder::new().spawn(move || {
                let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                numbers.all(|number| sender.send((number, attempt(&mut generator, number))).is_ok())
            })?;
        }
        Ok(workshop)
    }

    /// Waits for a few milliseconds at most, and gives the puzzles whose turn has come.
    pub fn collect(&mut self) -> Vec<Design> {
        thread::sleep((self.start.elapsed() / 16).min(LONGEST_NAP));
        for (number, attempt) in self.finished.try_iter().take(MOST_WAITING) {
            self.harvest.add(number, attempt);
        }
        let (before, mut designs) = (self.attempts(), Vec::new());
        while !self.is_done()
            && let Some(design) = self.harvest.next_ready()
        {
            match design {
                Ok(design) => {
                    designs.push(design);
                    self.made += 1;
                }
                Err(stop) => self.shortfall = Some(stop),
            }
        }
        if !designs.is_empty() {
            self.last_hit = self.last_hit.map(|_| Instant::now());
        } else if self.attempts() > before
            && self.last_hit.is_some_and(|last_hit| last_hit.elapsed() > PATIENCE)
        {
            let cause = "a minute brought no puzzle, so it gave up";
            self.shortfall.get_or_insert(Stop::Stuck(cause.into()));
        }
        designs
    }

    /// Whether it has made all that are wanted, or has stopped short.
    pub fn is_done(&self) -> bool {
        self.made == self.wanted || self.shortfall.is_some()
    }

    /// Why it has stopped short. [`Stop::Exhausted`] says that the rules allow no grid, and
    /// [`Stop::Stuck`] that it has given up, which it does only without a timeout.
    pub fn shortfall(&self) -> Option<&Stop> {
        self.shortfall.as_ref()
    }

    /// How many puzzles it has given.
    pub fn made(&self) -> u64 {
        self.made
    }

    /// How many attempts those took.
    pub fn attempts(&self) -> u64 {
        self.harvest.attempts()
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        self.token.cancel();
    }
}

/// A panic must not leave a number without its attempt, for which the others would wait.
fn attempt(generator: &mut Generator, number: u64) -> Attempt {
    catch_panic(|| generator.attempt(number)).unwrap_or_else(|cause| Err(Stop::Failed(cause)))
}
