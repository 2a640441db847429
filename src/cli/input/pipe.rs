//! A stream that says when it has gone quiet, so that the reader need not wait for another line.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Longer than a program takes between two lines of one grid, and shorter than a person notices.
const QUIET: Duration = Duration::from_millis(150);
const CHUNK: usize = 1 << 16;

/// Reads on a thread of its own, since no portable read has a timeout.
pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    is_quiet: bool,
    has_started: bool,
}

impl Pipe {
    pub fn new(mut stream: Box<dyn Read + Send>) -> io::Result<Pipe> {
        let (sender, chunks) = mpsc::sync_channel(2);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = match stream.read(&mut buffer) {
                    Ok(0) => return,
                    result => result.map(|count| buffer[..count].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Pipe { chunks, current: Cursor::default(), is_quiet: true, has_started: false })
    }
}

impl Read for Pipe {
    /// Fails once with `WouldBlock` each time that the stream goes quiet. It does so at the start
    /// too, so that the reader waits for such a pause rather than guess at one.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_started, true) {
            return Err(ErrorKind::WouldBlock.into());
        }
        if self.current.position() == self.current.get_ref().len() as u64 {
            let chunk = match std::mem::take(&mut self.is_quiet) {
                true => self.chunks.recv().map_err(RecvTimeoutError::from),
                false => self.chunks.recv_timeout(QUIET),
            };
            match chunk {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => {
                    self.is_quiet = true;
                    return Err(ErrorKind::WouldBlock.into());
                }
            }
        }
        self.current.read(buffer)
    }
}
