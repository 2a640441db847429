//! Where new puzzles go: as results, in a puzzle format, or onto a sheet.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use sudoku_lab::Status;
use sudoku_lab::formats::{OutputFormat, Writer, write_grid};
use sudoku_lab::generate::Design;
use sudoku_lab::report::Report;

use super::sheet;
use crate::cli::output::{self, Ending, Formats, Output};
use crate::cli::print::Format;

/// A sheet is held until it is whole.
const MOST_ON_A_SHEET: u64 = 1000;

#[derive(Clone, Copy)]
pub enum Layout {
    Results(Format),
    Puzzles(OutputFormat),
    Sheet,
}

impl Layout {
    /// Those that `--to` names.
    pub fn files() -> impl Iterator<Item = Layout> {
        OutputFormat::ALL.iter().copied().map(Layout::Puzzles).chain([Layout::Sheet])
    }

    pub fn name(self) -> &'static str {
        match self {
            Layout::Puzzles(format) => format.name(),
            Layout::Results(format) => format.name(),
            Layout::Sheet => "html",
        }
    }
}

pub struct Sink {
    output: Output,
    layout: Layout,
    writer: Option<Writer>,
    held: Vec<Design>,
    written: u64,
    seed: u64,
}

impl Sink {
    pub fn open(
        path: Option<&Path>,
        format: Option<Format>,
        to: Option<Layout>,
        count: u64,
        seed: u64,
    ) -> Result<Sink> {
        let asked = to.or(format.map(Layout::Results)).map(Layout::name);
        let formats = Formats::new(Layout::files().map(Layout::name)).asking_for(asked);
        let output = Output::open(path, &formats)?;
        let extension = path.and_then(output::extension).filter(|_| format.is_none());
        let extension =
            extension.as_deref().map(|name| if name == "jsonl" { "json" } else { name });
        let implied = Layout::files().find(|layout| Some(layout.name()) == extension);
        let layout =
            to.or(implied).unwrap_or(Layout::Results(Format::choose(format, output.is_terminal())));
        let mut sink = Sink { output, layout, writer: None, held: Vec::new(), written: 0, seed };
        match layout {
            Layout::Results(format) => sink.output.write(format.header().as_bytes())?,
            Layout::Sheet => {
                ensure!(count <= MOST_ON_A_SHEET, "a sheet holds up to {MOST_ON_A_SHEET} puzzles")
            }
            Layout::Puzzles(format) => {
                ensure!(
                    count <= 1 || format.name() != "svg",
                    "a picture holds one puzzle; write an .html sheet"
                );
                sink.writer = Some(Writer::new(format));
            }
        }
        Ok(sink)
    }

    pub fn write(&mut self, designs: Vec<Design>) -> Result<()> {
        let mut text = Vec::new();
        for design in designs {
            self.written += 1;
            match (self.layout, &mut self.writer) {
                (Layout::Results(format), _) => self.write_result(&design, format, &mut text)?,
                (_, Some(writer)) => writer.write(&design.puzzle, &mut text)?,
                _ => self.held.push(design),
            }
        }
        self.output.write_records(&text)
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.held.is_empty() {
            self.output.write_records(sheet::page(&self.held, self.seed)?.as_bytes())?;
        }
        self.output.finish(if self.written == 0 { Ending::Failed } else { Ending::Clean })
    }

    fn write_result(&self, design: &Design, format: Format, text: &mut Vec<u8>) -> Result<()> {
        let (puzzle, style) = (&design.puzzle, self.output.grid_style());
        match format {
            // A line of digits would lose the cages or regions.
            Format::Line if puzzle.rules().names_cells() => {
                writeln!(text, "{}", serde_json::to_string(puzzle)?)?
            }
            Format::Line => writeln!(text, "{puzzle}")?,
            Format::Grid => {
                format.write(self.written, &Report::new(Status::Unique, Some(puzzle)), style, text);
                write_grid(puzzle, None, style, &mut *text)?;
                puzzle.rules().written().iter().try_for_each(|rule| writeln!(text, "{rule}"))?;
                let grade = design.grade.map(|grade| format!(" {grade}")).unwrap_or_default();
                writeln!(text, "{} clues.{grade}", puzzle.givens().filled().count())?;
            }
            Format::Json | Format::Csv => {
                format.write(self.written, &Report::design(design, self.seed), style, text)
            }
        }
        Ok(())
    }
}
