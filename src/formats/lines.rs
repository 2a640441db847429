//! Splitting a byte stream into lines, in bounded memory and without reading further than needed.

use std::io::{ErrorKind, Read};
use std::mem;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use super::ReadError;
use super::encoding::{self, BYTE_ORDER_MARK, CHUNK, Decoded, Progress};

/// A line without its line end, or a piece of one that is too long to hold.
pub(super) struct Piece<'a> {
    /// The line's number, from 1.
    pub number: u64,
    pub bytes: &'a [u8],
    pub starts_line: bool,
    pub ends_line: bool,
}

impl<'a> Piece<'a> {
    pub fn text(&self) -> &'a str {
        str::from_utf8(self.bytes).expect("decoded text is cut between characters")
    }
}

/// Lines that end in LF, CRLF or CR.
pub(crate) struct Lines<R> {
    source: Decoded<R>,
    progress: Arc<Progress>,
    longest: usize,
    buffer: Vec<u8>,
    /// The text in `buffer` that has not been handed out.
    start: usize,
    end: usize,
    /// How far beyond `start` there is no line end.
    searched: usize,
    number: u64,
    after_carriage_return: bool,
    is_inside_line: bool,
    is_paused: bool,
    at_end: bool,
    failure: Option<ReadError>,
}

impl<R: Read> Lines<R> {
    /// A line of more than `longest` bytes comes in pieces.
    pub fn new(source: R, longest: usize) -> Lines<R> {
        let progress = Arc::default();
        Lines {
            source: encoding::decoded(source, Arc::clone(&progress)),
            progress,
            longest,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            number: 0,
            after_carriage_return: false,
            is_inside_line: false,
            is_paused: false,
            at_end: false,
            failure: None,
        }
    }

    /// The bytes consumed so far.
    pub fn bytes_read(&self) -> u64 {
        self.progress.bytes.load(Relaxed).saturating_sub((self.end - self.start) as u64)
    }

    /// Whether the source has just said that nothing more is on its way, between two lines.
    pub(super) fn is_paused(&self) -> bool {
        self.is_paused && self.is_between_lines()
    }

    /// Whether a source that tells of no pauses may have nothing more for now, between two lines.
    pub(super) fn may_block(&self) -> bool {
        self.progress.may_block.load(Relaxed) && self.is_between_lines()
    }

    fn is_between_lines(&self) -> bool {
        self.start == self.end && !self.is_inside_line
    }

    /// The next piece, or `Pending` if that takes a [`fill`](Self::fill).
    #[inline]
    pub(super) fn poll(&mut self) -> Poll<Option<Result<Piece<'_>, ReadError>>> {
        if self.start < self.end && mem::take(&mut self.after_carriage_return) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        let rest = &self.buffer[self.start..self.end];
        let rest = &rest[..rest.len().min(self.longest + 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', &rest[self.searched..]);
        let (length, ends_line) = match line_end {
            Some(at) => (self.searched + at, true),
            None if rest.len() > self.longest => {
                let starts_character = |&at: &usize| rest[at] & 0xC0 != 0x80;
                let cut = (self.longest - 3..=self.longest).rfind(starts_character);
                (cut.unwrap_or(self.longest), false)
            }
            None if !self.at_end => {
                self.searched = rest.len();
                return Poll::Pending;
            }
            None if rest.is_empty() => return Poll::Ready(self.failure.take().map(Err)),
            None => (rest.len(), true),
        };
        self.after_carriage_return = rest.get(length) == Some(&b'\r');
        self.start += length + usize::from(line_end.is_some());
        self.searched = 0;
        let starts_line = !mem::replace(&mut self.is_inside_line, !ends_line);
        self.number += u64::from(starts_line);
        // On any line, since files get joined end to end.
        let bytes = rest[..length].strip_prefix(BYTE_ORDER_MARK).unwrap_or(&rest[..length]);
        Poll::Ready(Some(Ok(Piece { number: self.number, bytes, starts_line, ends_line })))
    }

    /// The next line and its number, if it has just `LENGTH` bytes, ends in LF and passes the test.
    /// That spares the search for its end, so the test must refuse a line end and a byte-order mark.
    #[inline(always)]
    pub(super) fn next_if<const LENGTH: usize>(
        &mut self,
        is_wanted: impl FnOnce(&[u8; LENGTH]) -> bool,
    ) -> Option<(u64, &[u8; LENGTH])> {
        let (line, rest) = self.buffer[self.start..self.end].split_first_chunk()?;
        let is_at_start = !self.is_inside_line && !self.after_carriage_return;
        if !(is_at_start && rest.first() == Some(&b'\n') && is_wanted(line)) {
            return None;
        }
        (self.start, self.searched) = (self.start + LENGTH + 1, 0);
        self.number += 1;
        Some((self.number, line))
    }

    /// Waits for more input.
    pub(super) fn fill(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= mem::take(&mut self.start);
        self.buffer.resize(self.buffer.len().max(self.end + 2 * CHUNK), 0);
        let result = self.source.read(&mut self.buffer[self.end..]);
        let was_paused = mem::take(&mut self.is_paused);
        let result = match result {
            Ok(count) => self.accept(count),
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) if error.kind() == ErrorKind::WouldBlock && !was_paused => {
                self.is_paused = true;
                Ok(())
            }
            Err(error) => Err(error.into()),
        };
        if let Err(error) = result {
            (self.end, self.searched, self.at_end, self.failure) = (0, 0, true, Some(error));
        }
    }

    fn accept(&mut self, count: usize) -> Result<(), ReadError> {
        self.at_end = count == 0;
        self.end += count;
        if self.number == 0 { encoding::check_is_text(&self.buffer[..self.end]) } else { Ok(()) }
    }

    /// Shows each line to `visit`, up to the first error.
    pub fn try_for_each(
        mut self,
        mut visit: impl FnMut(u64, &str) -> Result<ControlFlow<()>, ReadError>,
    ) -> Result<(), ReadError> {
        let longest = self.longest;
        loop {
            match self.poll() {
                Poll::Pending => self.fill(),
                Poll::Ready(None) => return Ok(()),
                Poll::Ready(Some(piece)) => {
                    let piece = piece?;
                    if !piece.ends_line {
                        return Err(ReadError::long_line(piece.number, longest));
                    }
                    if visit(piece.number, piece.text())?.is_break() {
                        return Ok(());
                    }
                }
            }
        }
    }
}

/// All the text, with plain line ends, if it has at most `largest` bytes.
pub(crate) fn read_text(source: impl Read, largest: usize) -> Result<String, ReadError> {
    let mut text = String::new();
    Lines::new(source, largest).try_for_each(|_, line| {
        text.extend([line, "\n"]);
        if text.len() > largest {
            return Err(ReadError::whole(format!(
                "it is larger than the limit of {largest} bytes"
            )));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(text)
}
