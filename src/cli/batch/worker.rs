//! One thread of a batch.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{panic, thread};

use sudoku_lab::SpareCores;
use sudoku_lab::report::Report;

use super::Task;
use super::page::{self, Filler, Taker};
use super::printer::{Printer, Style};
use crate::cli::input::{Entry, Fault, Inputs};

pub const THREAD_NAME: &str = "worker";

/// A core for each worker that waits for input, or has found that there is no more.
pub static IDLE_WORKERS: LazyLock<SpareCores> = LazyLock::new(|| SpareCores::new(0));

/// A chunk is sized to take about this long: enough to hide the cost of handing it over, and
/// little enough to share the work evenly.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const LARGEST_CHUNK: usize = 2048;
/// And to print about this much at most, since many may wait for a slow reader.
const CHUNK_BYTES: usize = 1 << 17;
/// Above this side, or with pencil marks or cages, one puzzle's time says nothing about the next, so each
/// ends its chunk.
const LARGEST_CHUNKED_SIDE: usize = 9;

/// The input, and the order in which its chunks were taken.
pub struct Feed {
    inputs: Inputs,
    queue: SyncSender<Taker>,
    /// For the next chunk. It is queued ahead, which spares waking the main thread for it.
    next: Filler,
}

impl Feed {
    pub fn new(inputs: Inputs, window: usize) -> (Feed, Receiver<Taker>) {
        let (queue, chunks) = mpsc::sync_channel(window + 1);
        let next = enqueue(&queue).expect("the receiver is at hand");
        (Feed { inputs, queue, next }, chunks)
    }

    /// Takes up to `size` records. It waits only for the first, so that a puzzle sent down a pipe
    /// is answered at once.
    fn take(&mut self, size: usize, chunk: &mut Vec<Entry>) -> Option<Filler> {
        let is_unpredictable = |entry: &Entry| {
            entry.puzzle.as_ref().is_ok_and(|puzzle| {
                puzzle.shape().rows() > LARGEST_CHUNKED_SIDE
                    || !puzzle.pencil_marks().is_empty()
                    || puzzle.rules().names_cells()
            })
        };
        chunk.push(self.inputs.next()?);
        while chunk.len() < size
            && !chunk.last().is_some_and(is_unpredictable)
            && self.inputs.push_ready(chunk)
        {}
        let (first, position) = (chunk[0].index, self.inputs.bytes_read());
        self.next.add(|page| {
            (page.awaited, page.position) = (first..first + chunk.len() as u64, position)
        });
        Some(std::mem::replace(&mut self.next, enqueue(&self.queue)?))
    }
}

/// `None` once nobody is reading.
fn enqueue(queue: &SyncSender<Taker>) -> Option<Filler> {
    let (filler, taker) = page::shared();
    queue.send(taker).ok().map(|()| filler)
}

pub fn work(feed: &Mutex<Feed>, mut task: impl Task, style: Style) {
    let mut chunk = Vec::new();
    let (mut size, mut bytes) = (1, 0);
    loop {
        let idle = IDLE_WORKERS.lend();
        let Ok(mut feed) = feed.lock() else { return };
        let Some(page) = feed.take(size, &mut chunk) else { return IDLE_WORKERS.add(1) };
        drop(idle);
        let mut printer = Printer::new(style, page, bytes);
        drop(feed);

        let start = Instant::now();
        for entry in &chunk {
            match &entry.puzzle {
                Ok(puzzle) => task.run(entry, puzzle, &mut printer),
                Err(Fault { status, message }) => printer
                    .conclude(entry, &mut Report::new(*status, None).with_message(&**message)),
            }
        }
        bytes = printer.finish();
        let fitting = CHUNK_TIME.div_duration_f64(start.elapsed()) * chunk.len() as f64;
        size = (fitting as usize)
            .min(CHUNK_BYTES * chunk.len() / bytes.max(1))
            .clamp(1, LARGEST_CHUNK.min(2 * size));
        chunk.clear();
    }
}

/// A solver's panic becomes its record's error, so it need not be printed a second time.
pub fn keep_panics_quiet() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if thread::current().name() != Some(THREAD_NAME)
            || std::env::var_os("RUST_BACKTRACE").is_some()
        {
            usual(info);
        }
    }));
}
