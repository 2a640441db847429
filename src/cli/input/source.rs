//! Files, standard input, and puzzles typed as arguments.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use sudoku_lab::formats::{InputFormat, ReadOptions, Reader};

use super::pipe::Pipe;
use crate::cli::claims::{self, Access};
use crate::cli::message::printable;

/// Where some text comes from.
pub enum Source {
    Stdin,
    File(PathBuf),
    Argument(String),
}

impl Source {
    pub fn of_path(path: &Path) -> Source {
        if path == Path::new("-") { Source::Stdin } else { Source::File(path.into()) }
    }

    pub(super) fn of_argument(argument: &OsString, options: &ReadOptions) -> Source {
        match argument.to_str() {
            Some(text) if !Path::new(text).exists() && looks_like_puzzle(text, options) => {
                Source::Argument(text.into())
            }
            _ => Source::of_path(Path::new(argument)),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Source::Stdin => "<stdin>".into(),
            Source::File(path) => printable(&path.to_string_lossy()),
            Source::Argument(_) => "<argument>".into(),
        }
    }

    /// The stream, or a message that names the source.
    pub fn open(&self) -> Result<Box<dyn Read + Send>, String> {
        match self {
            Source::Stdin => Ok(Box::new(io::stdin())),
            Source::Argument(text) => Ok(Box::new(Cursor::new(text.clone()))),
            Source::File(path) if path.is_dir() => {
                Err(format!("{}: it is a directory, not a file", self.name()))
            }
            Source::File(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    let hint = similar_name(path)
                        .map(|name| format!("; did you mean {}?", printable(&name)));
                    Err(format!("{}: no such file{}", self.name(), hint.unwrap_or_default()))
                }
                Err(error) => Err(format!("{}: cannot open it: {error}", self.name())),
            },
        }
    }

    /// Like [`open`](Self::open), for a [`Reader`] that is to hear when a pipe goes quiet.
    pub(super) fn open_for_reader(&self) -> Result<Box<dyn Read + Send>, String> {
        if matches!(self, Source::Stdin)
            && let Some(file) = redirected_file()
        {
            return Ok(Box::new(file));
        }
        let stream = self.open()?;
        if self.length().is_some() {
            return Ok(stream);
        }
        let pipe =
            Pipe::new(stream).map_err(|error| format!("{}: cannot read it: {error}", self.name()));
        Ok(Box::new(pipe?))
    }

    /// What is wrong with the name of a missing file as a puzzle, if it could have been meant as one.
    pub(super) fn fault_as_puzzle(&self, options: &ReadOptions) -> Option<String> {
        let Source::File(path) = self else { return None };
        let text = path.to_str().filter(|text| !path.exists() && could_be_puzzle(text))?;
        // Read as a line, it cannot pass for a title.
        let mut options = options.clone();
        options.format = options.format.or(InputFormat::named("line"));
        let error = crate::cli::advice::read_error(
            Reader::new(text.as_bytes(), options).find_map(Result::err)?,
        );
        Some(match error.column {
            Some(column @ 2..) => format!("at character {column}, {}", error.cause),
            _ => error.cause,
        })
    }

    /// Keeps the run from writing over this source.
    pub fn claim(&self) -> anyhow::Result<()> {
        match self {
            Source::Stdin => claims::stdin(),
            Source::File(path) => claims::file(path, Access::Read),
            Source::Argument(_) => Ok(()),
        }
    }

    pub(super) fn length(&self) -> Option<u64> {
        match self {
            Source::Stdin => None,
            Source::File(path) => {
                path.metadata().ok().filter(|data| data.is_file()).map(|data| data.len())
            }
            Source::Argument(text) => Some(text.len() as u64),
        }
    }
}

/// The file on standard input, if it is one. A file never goes quiet, so it needs no thread to watch it.
fn redirected_file() -> Option<File> {
    let file = same_file::Handle::stdin().ok()?.as_file().try_clone().ok()?;
    file.metadata().ok()?.is_file().then_some(file)
}

/// Tells a puzzle, even one with a slip in it, from the name of a file that is not there.
fn looks_like_puzzle(text: &str, options: &ReadOptions) -> bool {
    let count = |is_such: fn(char) -> bool| text.chars().filter(|&symbol| is_such(symbol)).count();
    let cells = count(|symbol| symbol.is_numeric() || matches!(symbol, '.' | '_' | '*' | '?'));
    let has_extension = has_extension(text);
    let is_mostly_cells = cells >= 8 && cells > count(char::is_alphabetic) * 4;
    let has_puzzle = || {
        let mut records = Reader::new(text.as_bytes(), options.clone());
        records.any(|record| record.map_or_else(|error| error.is_unsupported, |_| true))
    };
    let is_odd_name = text.starts_with(['[', '{']) || text.contains([':', '\n']) || text.len() > 70;
    (!text.contains(['/', '\\']) && !has_extension && (is_mostly_cells || is_odd_name))
        || ["http:", "https:", "N4I", "fpuzzles", "{"]
            .iter()
            .any(|start| text.starts_with(start) && !has_extension)
        || (text.starts_with('.') && text.contains("~R"))
        || has_puzzle()
}

/// Whether a name has enough cells in it for a note on what it lacks as a puzzle.
fn could_be_puzzle(text: &str) -> bool {
    let count = |is_such: fn(char) -> bool| text.chars().filter(|&symbol| is_such(symbol)).count();
    let blanks = count(|symbol| matches!(symbol, '.' | '0' | '_' | '*' | '-' | '?'));
    let cells = blanks + count(|symbol| matches!(symbol, '1'..='9'));
    let (length, is_one_name) = (text.chars().count(), !text.contains(['/', '\\']));
    let is_long = is_one_name && cells >= 4 && (length == 16 || length >= 30);
    (is_one_name && text.contains("..") && cells >= 8)
        || match has_extension(text) || text.starts_with('/') {
            true => cells >= 12 && cells > count(char::is_alphabetic) * 3,
            false => cells >= 3 && (cells * 2 > length || blanks >= 8) || is_long,
        }
}

fn has_extension(text: &str) -> bool {
    Path::new(text).extension().is_some_and(|end| {
        (2..=5).contains(&end.len()) && end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
    })
}

/// The one file in the same folder whose name is closest to this one's, if any is close.
fn similar_name(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?.to_lowercase();
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = folder
        .read_dir()
        .ok()?
        .take(10_000)
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let distance = |name: &String| {
        let name = name.to_lowercase();
        let lacks_extension = Path::new(&name).file_stem().is_some_and(|stem| *stem == *wanted);
        if lacks_extension { 0 } else { strsim::osa_distance(&name, &wanted) }
    };
    let (distance, name) = names.map(|name| (distance(&name), name)).min()?;
    (distance <= 2.min(wanted.len() / 3)).then_some(name)
}
