//! Where results go. A run that fails or is stopped leaves an existing file whole.

mod draft;
mod extension;
mod folder;

use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use sudoku_lab::formats::GridStyle;

use draft::Draft;
pub use draft::abandon_drafts;
pub use extension::{Formats, extension, extension_for};
pub use folder::Folder;

use super::claims::{self, Access};
use super::interrupt;
use super::message::say;

pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(fs::File),
    File(Draft),
}

/// How a run went, as far as its output file is concerned.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// No record met a fault.
    Clean,
    /// Some did, and others were answered.
    Partial,
    /// Every record did.
    Failed,
}

impl Output {
    /// Opens `path` for one of these formats, or standard output for `None` and `-`.
    pub fn open(path: Option<&Path>, formats: &Formats) -> Result<Output> {
        claim(path, formats)?.map_or_else(|| Ok(Output::stdout()), Output::of_claimed)
    }

    fn stdout() -> Output {
        Output { name: "standard output".into(), target: Target::Stdout(io::stdout()) }
    }

    fn of_claimed(path: &Path) -> Result<Output> {
        let name = path.display().to_string();
        let target = Target::open(path).with_context(|| format!("cannot write to {name}"))?;
        Ok(Output { name, target })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(&self.target, Target::Stdout(stdout) if stdout.is_terminal())
    }

    /// Colour and box-drawing characters, where the environment says that a terminal wants them.
    pub fn grid_style(&self) -> GridStyle {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_dumb = variable("TERM").as_deref() == Some("dumb");
        let mut style = GridStyle::default();
        style.box_drawing = self.is_terminal()
            && locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        style.colour = !anstyle_query::no_color()
            && (anstyle_query::clicolor_force()
                || self.is_terminal() && !is_dumb && anstyle_query::clicolor() != Some(false))
            && anstyle_query::windows::enable_ansi_colors() != Some(false);
        style
    }

    /// Lends the stream to `write`, and names it in any error.
    pub fn write_with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let stream: &mut dyn Write = match &mut self.target {
            Target::Stdout(stdout) => stdout,
            Target::Stream(file) => file,
            Target::File(draft) => &mut draft.file,
        };
        write(stream)
            .and_then(|()| stream.flush())
            .with_context(|| format!("cannot write to {}", self.name))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|stream| stream.write_all(bytes))
    }

    /// Like [`write`](Self::write), for whole records: they are kept even if the run is cut short.
    pub fn write_records(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.target {
            _ if bytes.is_empty() => Ok(()),
            Target::File(draft) => draft
                .append_records(bytes)
                .with_context(|| format!("cannot write to {}", self.name)),
            _ => self.write(bytes),
        }
    }

    /// Puts the file in place. After a fault an existing one is kept, and any answers go beside it.
    pub fn finish(self, ending: Ending) -> Result<()> {
        let Target::File(draft) = self.target else { return Ok(()) };
        // Ctrl-C also ends the program that feeds a pipe, which looks like the end of the input.
        if interrupt::has_come() {
            return Ok(());
        }
        let (name, mut place) = (self.name, draft.place.clone());
        let keeps_old = ending != Ending::Clean && place.metadata().is_ok_and(|old| old.len() > 0);
        let is_empty = draft.file.metadata().is_ok_and(|new| new.len() == 0);
        if ending == Ending::Failed && (keeps_old || is_empty) {
            draft.discard();
            if keeps_old {
                say(format_args!("note: {name} is unchanged"));
            }
            return Ok(());
        }
        if keeps_old {
            place = draft::partial_name(&place);
            say(format_args!(
                "note: {name} is unchanged because of the errors; the results are in {}",
                place.display()
            ));
        }
        draft.move_to(&place).with_context(|| format!("cannot write to {}", place.display()))
    }
}

/// Makes sure that a file may be written: its name fits one of the formats, and the run has no other
/// use for it. `None` stands for standard output, as `-` does.
pub fn claim<'a>(path: Option<&'a Path>, formats: &Formats) -> Result<Option<&'a Path>> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        return claims::stdout().map(|()| None);
    };
    formats.check(path)?;
    claims::file(path, if is_stream(path) { Access::Stream } else { Access::Write })?;
    Ok(Some(path))
}

/// Whether this is a device, a pipe or an open descriptor, which can only be added to.
pub fn is_stream(path: &Path) -> bool {
    let is_in = |folder: &str| path.parent() == Some(Path::new(folder));
    let is_descriptor = ["/dev", "/dev/fd", "/proc/self/fd"].into_iter().any(is_in);
    path.metadata().is_ok_and(|data| !data.is_file() || is_descriptor)
}

impl Target {
    fn open(path: &Path) -> io::Result<Target> {
        let existing = path.metadata().ok();
        if existing.is_some() {
            // For a file this only finds out whether it may be written.
            let stream = OpenOptions::new().append(true).open(path)?;
            if is_stream(path) {
                return Ok(Target::Stream(stream));
            }
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder"));
        }
        // Replace the file that a link points to, not the link.
        let draft = Draft::beside(claims::place(path)?)?;
        if let Some(existing) = existing {
            draft.file.set_permissions(existing.permissions())?;
        }
        Ok(Target::File(draft))
    }
}
