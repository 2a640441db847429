//! From the bytes of a file to UTF-8, and telling text from what is not.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

/// The bytes that are read at a time.
pub(super) const CHUNK: usize = 1 << 16;
pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(super) type Decoded<R> = DecodeReaderBytes<Watched<R>, Vec<u8>>;

/// The text of a source: UTF-8, or what its byte-order mark says, with U+FFFD for invalid bytes.
pub(super) fn decoded<R: Read>(source: R, progress: Arc<Progress>) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(Watched { source, progress, tells_pauses: false }, vec![0; CHUNK])
        .expect("a chunk holds a character")
}

/// How far a source has come, which its decoder does not say.
#[derive(Default)]
pub(super) struct Progress {
    pub bytes: AtomicU64,
    /// Whether it has given all that it had, and would block rather than tell of a pause.
    pub may_block: AtomicBool,
}

pub(super) struct Watched<R> {
    source: R,
    progress: Arc<Progress>,
    tells_pauses: bool,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut result = self.source.read(buffer);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            self.tells_pauses = true;
            // A pause while the decoder looks for a byte-order mark would lose the bytes before it.
            if self.progress.bytes.load(Relaxed) < BYTE_ORDER_MARK.len() as u64 {
                result = self.source.read(buffer);
            }
        }
        let length = *result.as_ref().unwrap_or(&0);
        self.progress.bytes.fetch_add(length as u64, Relaxed);
        self.progress
            .may_block
            .store(!self.tells_pauses && (2..buffer.len()).contains(&length), Relaxed);
        result
    }
}

/// Refuses a stream that starts like this, once it is decoded, if it is no text.
pub(super) fn check_is_text(start: &[u8]) -> Result<(), ReadError> {
    const KINDS: [(&str, &str); 5] = [
        ("PK\x03\x04", "it is a binary file: a ZIP archive, or a workbook to save as CSV"),
        ("\x1F\u{FFFD}", "it is a binary file, compressed with gzip; unpack it first"),
        ("%PDF-", "it is a binary file, a PDF, not text"),
        ("\u{FFFD}PNG", "it is a binary file, a picture, not text"),
        ("GIF8", "it is a binary file, a picture, not text"),
    ];
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=25);
    let has_controls =
        start.contains(&0) || start.iter().take(1024).filter(is_control).count() > 16;
    match KINDS.iter().find(|(magic, _)| start.starts_with(magic.as_bytes())) {
        Some(&(_, cause)) => Err(ReadError::whole(cause)),
        None if has_controls => Err(ReadError::whole(
            "it is a binary file, or UTF-16 without a byte-order mark; expected text in UTF-8",
        )),
        None => Ok(()),
    }
}
