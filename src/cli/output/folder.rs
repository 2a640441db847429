//! `--out-dir`.

use std::path::Path;

use anyhow::{Context, Result};

use super::Output;
use crate::cli::claims::{self, Access};
use crate::cli::message::say;

pub struct Folder<'a> {
    path: &'a Path,
    files: u64,
}

impl<'a> Folder<'a> {
    pub fn create(path: &'a Path) -> Result<Folder<'a>> {
        claims::file(path, Access::Write)?;
        std::fs::create_dir_all(path)
            .with_context(|| format!("cannot create the folder {}", path.display()))?;
        Ok(Folder { path, files: 0 })
    }

    pub fn open(&mut self, name: &str) -> Result<Output> {
        self.files += 1;
        let path = self.path.join(name);
        claims::file(&path, Access::Write)?;
        Output::of_claimed(&path)
    }

    /// The file for the record with this index.
    pub fn open_numbered(&mut self, index: u64, extension: &str) -> Result<Output> {
        self.open(&format!("puzzle-{index:06}.{extension}"))
    }

    pub fn finish(self, quiet: bool) {
        if !quiet {
            say(format_args!("{} written to {}", self.files, self.path.display()));
        }
    }
}
