//! Where new puzzles go: as results, in a puzzle format, or onto a sheet.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use sudoku_lab::Status;
use sudoku_lab::formats::{OutputFormat, Writer, write_grid};
use sudoku_lab::generate::Design;

use super::sheet;
use crate::cli::output::{self, Ending, Formats, Output};
use crate::cli::print::findings::{self, Findings};
use crate::cli::print::{Format, Report};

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
        let (mut findings, clues) = (Findings::default(), puzzle.givens().filled().count());
        match format {
            // A line of digits would lose the cages or regions.
            Format::Line if puzzle.rules().names_cells() => {
                findings.line = serde_json::to_string(puzzle)?
            }
            Format::Line => findings.line = puzzle.to_string(),
            Format::Grid => {
                let mut picture = Vec::new();
                write_grid(puzzle, None, style, &mut picture)?;
                puzzle.rules().written().iter().try_for_each(|rule| writeln!(picture, "{rule}"))?;
                let grade = design.grade.map(|it| format!(" {}", findings::grade_sentence(it)));
                findings.text = format!(
                    "{}{clues} clues.{}\n",
                    String::from_utf8(picture)?,
                    grade.unwrap_or_default()
                );
            }
            Format::Json | Format::Csv => {
                findings.line =
                    format!("clues={clues} minimal={} seed={}", design.is_minimal, self.seed);
                findings.keys = vec![
                    ("clues", clues.into()),
                    ("minimal", design.is_minimal.into()),
                    ("seed", self.seed.into()),
                ];
                design.grade.into_iter().for_each(|grade| findings.set_grade(grade));
            }
        }
        let solution = Some(&design.solution).filter(|_| format != Format::Grid);
        let report = Report::new(self.written, Status::Unique, Some(puzzle));
        format.write(&Report { findings: Some(&findings), solution, ..report }, style, text);
        Ok(())
    }
}
