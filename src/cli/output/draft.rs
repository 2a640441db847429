//! A file that is written beside its place, and moved there at the end.
//!
//! One that never gets there is removed. If it holds whole records, those are kept as `NAME.partial`.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::cli::claims;
use crate::cli::message::say;

/// By their own paths. They are listed here so that any thread can end the program.
static UNFINISHED: Mutex<BTreeMap<PathBuf, Unfinished>> = Mutex::new(BTreeMap::new());

fn unfinished() -> MutexGuard<'static, BTreeMap<PathBuf, Unfinished>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Unfinished {
    /// Dropping it removes the file.
    path: TempPath,
    place: PathBuf,
    /// Where its last whole record ends.
    records_end: u64,
}

pub struct Draft {
    pub file: File,
    pub place: PathBuf,
    path: PathBuf,
}

impl Draft {
    pub fn beside(place: PathBuf) -> io::Result<Draft> {
        let folder = place.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
        // Made like any new file: the default would be readable by its owner alone.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let mut all = unfinished();
        let made = tempfile::Builder::new().prefix(".sudoku-lab-").make_in(folder, create)?;
        let (file, path) = made.into_parts();
        let draft = Draft { file, place: place.clone(), path: path.to_path_buf() };
        all.insert(draft.path.clone(), Unfinished { path, place, records_end: 0 });
        Ok(draft)
    }

    pub fn append_records(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Held throughout, so that the file is not cut while it grows.
        let mut all = unfinished();
        self.file.write_all(bytes)?;
        if let Some(own) = all.get_mut(&self.path) {
            own.records_end = self.file.stream_position()?;
        }
        Ok(())
    }

    pub fn move_to(self, place: &Path) -> io::Result<()> {
        let mut all = unfinished();
        let Some(own) = all.remove(&self.path) else { return Ok(()) };
        own.path.persist(place).map_err(|failure| {
            all.insert(self.path.clone(), Unfinished { path: failure.path, ..own });
            failure.error
        })
    }

    pub fn discard(self) {
        unfinished().remove(&self.path);
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        unfinished().remove(&self.path).into_iter().for_each(Unfinished::abandon);
    }
}

impl Unfinished {
    fn abandon(self) {
        if self.records_end == 0 {
            return;
        }
        let partial = partial_name(&self.place);
        let file = OpenOptions::new().write(true).open(&self.path);
        let is_cut = file.and_then(|file| file.set_len(self.records_end)).is_ok();
        if is_cut && self.path.persist(&partial).is_ok() {
            say(format_args!("note: the results so far are in {}", partial.display()));
        }
    }
}

/// Gives up every draft, and calls `exit`, before which no other can be made or written.
pub fn abandon_drafts(exit: impl FnOnce()) {
    let mut all = unfinished();
    std::mem::take(&mut *all).into_values().for_each(Unfinished::abandon);
    exit();
}

/// `NAME.partial`, or if that is taken `NAME.partial2` and so on.
pub fn partial_name(path: &Path) -> PathBuf {
    let mut candidate = path.with_added_extension("partial");
    let mut number = 1;
    while !claims::is_free(&candidate) {
        number += 1;
        candidate = path.with_added_extension(format!("partial{number}"));
    }
    candidate
}
