//! A results file: appended a whole line at a time, so that a killed study loses no finished run.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Run;
use crate::cli::output;

/// In bytes. A recipe, which each line holds, is shorter than this.
const LONGEST_LINE: u64 = 4 << 20;

/// Shows each run to `visit`. Returns where the last line starts, if a kill has cut it short.
pub fn read_runs(
    source: impl Read,
    name: &str,
    mut visit: impl FnMut(Run) -> Result<()>,
) -> Result<Option<u64>> {
    let (mut source, mut line, mut offset) = (BufReader::new(source), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let length = (&mut source).take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = length.with_context(|| format!("cannot read {name}"))? as u64;
        let text = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&line).trim_ascii();
        match Run::parse(text) {
            _ if length == 0 => break,
            _ if text.is_empty() => {}
            Ok(run) => visit(run)?,
            Err(_) if length == LONGEST_LINE => {
                bail!("{name}:{number}: the line is longer than the limit of {LONGEST_LINE} bytes")
            }
            Err(_) if !line.ends_with(b"\n") && is_torn(text) => {
                return Ok(Some(offset));
            }
            Err(cause) => bail!("{name}:{number}: {cause}"),
        }
        offset += length;
    }
    Ok(None)
}

fn is_torn(text: &[u8]) -> bool {
    Run::could_start(text) && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err()
}

pub struct Journal {
    name: String,
    out: Box<dyn Write + Send>,
}

impl Journal {
    /// Opens the claimed file of this study, or standard output, and shows `visit` the runs that it has.
    pub fn open(path: Option<&Path>, study: &str, mut visit: impl FnMut(&Run)) -> Result<Journal> {
        let Some(path) = path else {
            return Ok(Journal { name: "standard output".into(), out: Box::new(io::stdout()) });
        };
        let name = path.display().to_string();
        let is_stream = output::is_stream(path);
        let file = OpenOptions::new().read(!is_stream).append(true).create(true).open(path);
        let mut file = file.with_context(|| format!("cannot write to {name}"))?;
        if !is_stream {
            // Some shared file systems have no locks, and are used without.
            ensure!(
                !matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
                "another bench is writing to {name}"
            );
            let torn = read_runs(&file, &name, |run| {
                ensure!(
                    run.study == study,
                    "{name} holds a study of other models, puzzles, seeds or limits; write to another file, and report will merge them"
                );
                visit(&run);
                Ok(())
            })?;
            end_with_whole_line(&mut file, torn)
                .with_context(|| format!("cannot write to {name}"))?;
        }
        Ok(Journal { name, out: Box::new(file) })
    }

    pub fn append(&mut self, run: &Run) -> Result<()> {
        let line = serde_json::to_string(run).map_err(|error| anyhow!(error))? + "\n";
        let written = self.out.write_all(line.as_bytes()).and_then(|()| self.out.flush());
        written.with_context(|| format!("cannot write to {}", self.name))
    }
}

fn end_with_whole_line(file: &mut File, torn: Option<u64>) -> io::Result<()> {
    use std::io::{Seek, SeekFrom};
    if let Some(offset) = torn {
        return file.set_len(offset);
    }
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}
