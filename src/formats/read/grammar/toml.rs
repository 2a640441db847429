//! Our own puzzle file. Each `[[puzzle]]` is parsed by itself, so that a long file streams and a
//! faulty puzzle spares the others.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::formats::read::cells::Draft;
use crate::formats::read::details::Details;
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::keys;
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Locator, Place, assignment, to_plain};
use crate::formats::{PUZZLE_FILE_VERSION, ReadError, ReadFault, too_new};
use crate::grid::Grid;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "toml",
    summary: "our own puzzle file, which holds everything",
    syntax: Syntax::Sections { starts, open: || Box::new(File::default()) },
};

/// In bytes. Pencil marks in every cell of the largest board take three quarters of it.
const LARGEST_TABLE: usize = 4 << 20;

fn starts(line: &Line<'_>, _: &Records) -> bool {
    let is_ours = |(key, value): (&str, &str)| {
        let is_key = matches!(key, "version" | "givens" | "regions") || keys::OWN.contains(&key);
        is_key && !value.ends_with(';') && !(key == "givens" && value.starts_with(['[', '(']))
    };
    starts_puzzle(line) || assignment(line.text).is_some_and(is_ours)
}

fn starts_puzzle(line: &Line<'_>) -> bool {
    let name = line.content().trim().strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    name.is_some_and(|name| name.trim() == "puzzle")
}

#[derive(Deserialize)]
struct Top {
    version: Option<Spanned<toml::Value>>,
    backend: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    puzzle: [Table; 1],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    version: Option<Spanned<i64>>,
    title: Option<Spanned<String>>,
    author: Option<Spanned<String>>,
    #[serde(rename = "box", alias = "shape", alias = "board")]
    shape: Option<Spanned<String>>,
    alphabet: Option<Spanned<String>>,
    #[serde(default)]
    rules: Vec<Spanned<String>>,
    regions: Option<Spanned<String>>,
    givens: Option<Spanned<String>>,
    #[serde(default)]
    pencil_marks: BTreeMap<Spanned<String>, Vec<i64>>,
}

#[derive(Default)]
struct File {
    /// The top of the file, or one `[[puzzle]]`.
    chunk: Option<Chunk>,
    has_version: bool,
    /// The top is at fault, so nothing under it can be trusted.
    is_refused: bool,
}

struct Chunk {
    start: Place,
    text: String,
    is_listed: bool,
}

impl Section for File {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let is_version = assignment(line.text).is_some_and(|(key, _)| key == "version");
        if is_version && self.has_version {
            // Another file, joined to the end of this one.
            return Taken::Not;
        }
        if starts_puzzle(line) {
            if self.chunk.is_none() && !self.is_refused {
                self.refuse(no_version(line.place), records);
            }
            self.push_chunk(true, records);
        }
        let new =
            || Chunk { start: line.place, text: String::new(), is_listed: starts_puzzle(line) };
        let chunk = self.chunk.get_or_insert_with(new);
        self.has_version |= is_version && !chunk.is_listed;
        if chunk.text.len() <= LARGEST_TABLE {
            // What is in quotes stays as it is.
            let (bare, rest) =
                line.written.split_at(line.written.find(['"', '\'']).unwrap_or(line.written.len()));
            chunk.text.extend([
                &to_plain(bare),
                rest.trim_end_matches(|symbol: char| symbol.is_whitespace() || symbol == '\x1A'),
                "\n",
            ]);
        }
        Taken::AndGoesOn
    }

    fn end(&mut self, records: &mut Records) {
        self.push_chunk(false, records);
    }
}

impl File {
    fn refuse(&mut self, error: ReadError, records: &mut Records) {
        self.is_refused = true;
        records.push_fault(error);
    }

    fn push_chunk(&mut self, has_list_after: bool, records: &mut Records) {
        let Some(chunk) = self.chunk.take().filter(|_| !self.is_refused) else { return };
        let table = match chunk.is_listed {
            true => chunk.parse().map(|Listed { puzzle: [table] }| table),
            false => chunk.check_version().and_then(|()| chunk.parse()),
        };
        if has_list_after && !chunk.is_listed {
            let is_alone = |_| chunk.parse::<toml::Table>().is_ok_and(|keys| keys.len() == 1);
            let cause =
                "expected only version before the first [[puzzle]]; each puzzle has its own keys";
            if let Err(error) = table
                .and_then(|table| is_alone(table).then_some(()).ok_or(chunk.start.error(cause)))
            {
                self.refuse(error, records);
            }
            return;
        }
        let draft = table.and_then(|table| chunk.read(table, records));
        // The file says everything itself, so a comment above it is only a comment.
        records.heading.end();
        records.push_grid(chunk.start.line, draft);
    }
}

fn no_version(place: Place) -> ReadError {
    place.error(format!("expected version = {PUZZLE_FILE_VERSION} at the top of a puzzle file"))
}

impl Chunk {
    fn place(&self, span: Range<usize>) -> Place {
        self.start.after(&self.text[..self.text.floor_char_boundary(span.start)])
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        if self.text.len() > LARGEST_TABLE {
            let cause = format!("this puzzle is longer than the limit of {LARGEST_TABLE} bytes");
            return Err(self.start.error(cause));
        }
        toml::from_str(&self.text).map_err(|error| {
            let cause: String = error.message().chars().take(200).collect();
            self.place(error.span().unwrap_or(0..0)).error(cause.replace('\n', "; "))
        })
    }

    /// Comes first, since a newer file may have keys that are unknown here.
    fn check_version(&self) -> Result<(), ReadError> {
        let Top { version, backend } = self.parse()?;
        if backend.is_some() {
            return Err(self
                .start
                .error("this seems to be a recipe, not a puzzle")
                .with_fault(ReadFault::Recipe));
        }
        let version = version.ok_or_else(|| no_version(self.start))?;
        let place = self.place(version.span());
        match version.get_ref().as_integer() {
            Some(PUZZLE_FILE_VERSION) => Ok(()),
            other => Err(too_new(other, PUZZLE_FILE_VERSION)
                .map_or(no_version(place), |cause| place.error(cause))),
        }
    }

    fn read(&self, table: Table, records: &Records) -> Result<Draft, ReadError> {
        if let Some(version) = table.version.filter(|_| self.is_listed) {
            return Err(self
                .place(version.span())
                .error("expected version at the top of the file"));
        }
        let mut details = Details::default();
        let texts = [table.title, table.author, table.shape, table.alphabet];
        let texts = keys::OWN.into_iter().zip(texts).filter_map(|(key, text)| Some((key, text?)));
        for (key, value) in texts {
            details.set(key, value.get_ref(), self.place(value.span()))?;
        }
        let has_more = !table.rules.is_empty()
            || table.regions.is_some()
            || self.text.contains("pencil_marks");
        let mut locator = Locator::new(&self.text, self.start);
        for rule in &table.rules {
            details.set("rules", rule.get_ref(), locator.of(&self.text[rule.span()]))?;
        }
        if let Some(regions) = &table.regions {
            details.set(
                "rules",
                &format!("jigsaw {}", regions.get_ref()),
                self.place(regions.span()),
            )?;
        }
        let mut marks: Vec<_> = table.pencil_marks.into_iter().collect();
        marks.sort_by_key(|(cell, _)| cell.span().start);
        let mut locator = Locator::new(&self.text, self.start);
        for (cell, digits) in marks {
            details.mark(locator.of(&self.text[cell.span()]), cell.into_inner(), digits);
        }
        details.read(&records.hints, |hints| match (&table.givens, hints.shape) {
            (Some(givens), _) => {
                (records.embedded.read)(givens.get_ref(), self.inside(givens.span()), hints)
            }
            (None, Some(shape)) if has_more => {
                hints
                    .check_alphabet(shape.digit_count())
                    .map_err(|error| self.start.locate(error))?;
                Ok(Draft::new(Grid::blank(shape), hints))
            }
            (None, _) => {
                Err(self.start.error("expected givens, or box with rules or pencil_marks"))
            }
        })
    }

    /// Where the content of a string starts.
    fn inside(&self, span: Range<usize>) -> Place {
        let written = &self.text[span.clone()];
        let opener = ["\"\"\"\n", "'''\n", "\"\"\"", "'''"]
            .into_iter()
            .find(|quote| written.starts_with(quote));
        self.place(span).after(opener.unwrap_or("\""))
    }
}
