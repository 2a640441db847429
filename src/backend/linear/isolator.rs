//! Holds a deadline against libraries that ignore it (minilp) or overshoot it (microlp).

use std::io;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::helper::{Helper, Pipes, Process};
use super::job::{Job, Reply};
use crate::deadline::Deadline;
use crate::outcome::Stop;

/// Time for microlp to stop by itself, which spares starting a new helper.
const GRACE: Duration = Duration::from_millis(20);

/// minilp waits while so many of its threads are left behind, or one for each core if those are more.
const FEW_THREADS: usize = 4;

/// Those threads, from every solver of the process.
static LEFT_BEHIND: Mutex<Vec<JoinHandle<bool>>> = Mutex::new(Vec::new());

/// Runs a job where it can be left behind: in a helper process, or else on a thread.
#[derive(Default)]
pub(crate) struct Isolator {
    helper: Option<Helper>,
    idle: Option<(Process, Pipes)>,
    /// A thread past its deadline. No other starts until it has ended.
    abandoned: Option<Receiver<Reply>>,
}

impl Isolator {
    pub fn with_helper(helper: Helper) -> Isolator {
        Isolator { helper: Some(helper), ..Isolator::default() }
    }

    /// A fresh one with the same helper, for another thread.
    pub fn twin(&self) -> Isolator {
        Isolator { helper: self.helper.clone(), ..Isolator::default() }
    }

    /// The values of a feasible point, or `None` if there is none.
    pub fn run(&mut self, job: Job, deadline: Deadline) -> Result<Option<Vec<f64>>, Stop> {
        let reply = match self.helper.clone() {
            _ if !deadline.can_pass() => Ok(job.run()),
            _ if deadline.is_past() => Ok(Reply::OutOfTime),
            Some(helper) => self.in_process(&helper, job, deadline),
            None => self.on_thread(job, deadline),
        };
        match reply {
            Ok(Reply::Feasible(values)) => Ok(Some(values)),
            Ok(Reply::Infeasible) => Ok(None),
            Ok(Reply::OutOfTime) => Err(Stop::OutOfTime),
            Ok(Reply::Failed(cause)) => Err(Stop::Failed(cause)),
            Err(error) => Err(Stop::Failed(format!("the solver's helper failed: {error}"))),
        }
    }

    fn in_process(&mut self, helper: &Helper, job: Job, deadline: Deadline) -> io::Result<Reply> {
        let (process, mut pipes) = self.idle.take().map_or_else(|| helper.start(), Ok)?;
        let job = job.until(deadline);
        let (_, exchange) = spawn(move || pipes.ask(&job).map(|reply| (reply, pipes)))?;
        // Any early return drops the process, which kills it and so ends the exchange.
        let Some(result) = wait(&exchange, deadline)? else { return Ok(Reply::OutOfTime) };
        let (reply, pipes) = result?;
        self.idle = Some((process, pipes));
        Ok(reply)
    }

    fn on_thread(&mut self, job: Job, deadline: Deadline) -> io::Result<Reply> {
        if let Some(earlier) = &self.abandoned
            && matches!(wait(earlier, deadline), Ok(None))
        {
            return Ok(Reply::OutOfTime);
        }
        // Solvers that come and go could otherwise leave enough of them to fill the memory.
        let is_unstoppable = job.is_unstoppable();
        while is_unstoppable && are_too_many_left_behind() {
            if deadline.is_past() {
                return Ok(Reply::OutOfTime);
            }
            thread::sleep(GRACE);
        }
        let job = job.until(deadline);
        let (thread, running) = spawn(move || job.run())?;
        let reply = wait(&running, deadline)?;
        if reply.is_none() && is_unstoppable {
            LEFT_BEHIND.lock().unwrap_or_else(PoisonError::into_inner).push(thread);
        }
        self.abandoned = reply.is_none().then_some(running);
        Ok(reply.unwrap_or(Reply::OutOfTime))
    }
}

fn are_too_many_left_behind() -> bool {
    let mut threads = LEFT_BEHIND.lock().unwrap_or_else(PoisonError::into_inner);
    threads.retain(|thread| !thread.is_finished());
    threads.len() >= FEW_THREADS
        && threads.len() >= thread::available_parallelism().map_or(1, NonZero::get)
}

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<(JoinHandle<bool>, Receiver<T>)> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    Ok((thread, receiver))
}

/// The work's result, or `None` if it has not come shortly after the deadline.
fn wait<T>(work: &Receiver<T>, deadline: Deadline) -> io::Result<Option<T>> {
    loop {
        let is_last_chance = deadline.is_past();
        let nap = deadline.time_left().filter(|_| !is_last_chance).unwrap_or(GRACE).min(GRACE);
        match work.recv_timeout(nap) {
            Ok(result) => return Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) if is_last_chance => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("its thread died")),
        }
    }
}
