//! When work must stop: at some moment, when it is cancelled, or never.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::cancel::Signal;

/// It is *past* once its moment has come or its token has been cancelled, and then stays so.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline {
    pub moment: Option<Instant>,
    pub signal: Option<Signal>,
}

impl Deadline {
    pub const NEVER: Deadline = Deadline { moment: None, signal: None };

    /// This long from now. A moment too far off for the clock is none.
    pub fn after(timeout: Duration) -> Deadline {
        Deadline::NEVER.at_most(timeout)
    }

    /// This deadline, or this long from now if that is sooner.
    pub fn at_most(self, timeout: Duration) -> Deadline {
        let moments = self.moment.into_iter().chain(Instant::now().checked_add(timeout));
        Deadline { moment: moments.min(), ..self }
    }

    pub fn can_pass(self) -> bool {
        self.moment.is_some() || self.signal.is_some()
    }

    #[inline]
    pub fn is_past(self) -> bool {
        self.is_cancelled() || self.moment.is_some_and(|moment| Instant::now() >= moment)
    }

    #[inline]
    pub fn is_cancelled(self) -> bool {
        self.signal.is_some_and(Signal::is_raised)
    }

    /// `None` if it has no moment.
    pub fn time_left(self) -> Option<Duration> {
        self.moment.map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    /// The items, cut short once it is past. It is looked at for every `stride`th.
    pub fn cut_short<I: IntoIterator>(
        self,
        stride: usize,
        items: I,
    ) -> impl Iterator<Item = I::Item> {
        let is_in_time = move |&(count, _): &(usize, _)| count % stride != 0 || !self.is_past();
        items.into_iter().enumerate().take_while(is_in_time).map(|(_, item)| item)
    }
}

/// A stream that fails once its deadline is past.
pub(crate) struct Alarm<W> {
    pub out: W,
    pub deadline: Deadline,
}

impl<W: Write> Write for Alarm<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.is_past() {
            Err(io::ErrorKind::TimedOut.into())
        } else {
            self.out.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
