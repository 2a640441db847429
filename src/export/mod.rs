//! Writing models for outside solvers.
//!
//! Output is deterministic and streamed. Each file opens with comments that tell
//! [`decode`](crate::decode) the puzzle and what each variable stands for.
//!
//! ```
//! use sudoku_lab::export::ExportFormat;
//!
//! let puzzle: sudoku_lab::Puzzle = "1.....2..3.....4".parse()?;
//! let model = ExportFormat::CNF.default_recipe().formulation().encode(puzzle.problem())?;
//! let mut file = Vec::new();
//! ExportFormat::CNF.write(&puzzle, &model, &mut file)?;
//! assert!(String::from_utf8(file)?.contains("p cnf 64 452\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod cnf;
mod col;
mod dlx;
mod dot;
pub(crate) mod header;
mod lp;
pub(crate) mod mps;
mod mzn;
mod opb;
mod rows;

use std::io::{self, BufWriter, Write};

use crate::model::{Formulation, Model, ModelKind};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;

/// In bytes. Some solvers cannot skip a long comment.
const LONGEST_NOTE: usize = 70;

type Out<'a> = BufWriter<&'a mut dyn Write>;

/// A file format for one kind of model.
#[derive(Clone, Copy, Debug)]
pub struct ExportFormat {
    name: &'static str,
    summary: &'static str,
    default_recipe: &'static str,
    /// What starts a comment line.
    comment: &'static str,
    writer: Writer,
}

/// Writes the file. The header is ready, and goes wherever the format first allows a comment.
#[derive(Clone, Copy, Debug)]
enum Writer {
    Problem(fn(&crate::problem::Problem, &Context<'_>, &mut Out<'_>) -> io::Result<()>),
    ExactCover(fn(&crate::model::ExactCover, &Context<'_>, &mut Out<'_>) -> io::Result<()>),
    Cnf(fn(&crate::model::Cnf, &Context<'_>, &mut Out<'_>) -> io::Result<()>),
    Ilp(fn(&crate::model::Ilp, &Context<'_>, &mut Out<'_>) -> io::Result<()>),
    Graph(fn(&crate::model::Graph, &Context<'_>, &mut Out<'_>) -> io::Result<()>),
}

/// What a writer needs beside its model.
struct Context<'a> {
    puzzle: &'a Puzzle,
    header: header::Header,
    comment: &'static str,
}

impl Context<'_> {
    /// Writes the header, and below it some lines for a person.
    fn write_header(&self, notes: &[&str], out: &mut Out<'_>) -> io::Result<()> {
        self.header.write(self.comment, out)?;
        for (label, text) in [("Title", self.puzzle.title()), ("Author", self.puzzle.author())] {
            if let Some(text) = text {
                let start = &text[..text.floor_char_boundary(LONGEST_NOTE)];
                writeln!(out, "{} {label}: {start}", self.comment)?;
            }
        }
        notes.iter().try_for_each(|note| writeln!(out, "{} {note}", self.comment))
    }
}

impl ExportFormat {
    /// DIMACS CNF.
    pub const CNF: ExportFormat = cnf::FORMAT;

    /// Every format.
    pub const ALL: &[ExportFormat] = &[
        cnf::FORMAT,
        lp::FORMAT,
        mps::FORMAT,
        opb::FORMAT,
        dlx::FORMAT,
        col::FORMAT,
        dot::FORMAT,
        mzn::FORMAT,
    ];

    /// The format with this name.
    pub fn named(name: &str) -> Option<ExportFormat> {
        ExportFormat::ALL.iter().copied().find(|format| format.name == name)
    }

    /// Its name, which is also the file extension.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is, in a line.
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// The kind of model that it holds.
    pub fn kind(self) -> ModelKind {
        match self.writer {
            Writer::Problem(_) => ModelKind::Problem,
            Writer::ExactCover(_) => ModelKind::ExactCover,
            Writer::Cnf(_) => ModelKind::Cnf,
            Writer::Ilp(_) => ModelKind::Ilp,
            Writer::Graph(_) => ModelKind::Graph,
        }
    }

    /// Whether it can hold the models of a formulation. OPB cannot hold a relaxation.
    pub fn can_hold(self, formulation: &Formulation) -> bool {
        self.kind() == formulation.kind
            && !(formulation.is_relaxed && self.name == opb::FORMAT.name)
    }

    /// The recipe that is exported unless another is chosen: the textbook model, without presolve.
    pub fn default_recipe(self) -> Recipe {
        Recipe::named(self.default_recipe).expect("each format names a built-in recipe")
    }

    /// Writes a model of this puzzle. `out` needs no buffer of its own.
    ///
    /// A model of another [`kind`](Self::kind) is an [`io::ErrorKind::InvalidInput`]. So is one that
    /// the format cannot hold, and that error wraps an [`Obstacle`](crate::Obstacle).
    pub fn write(self, puzzle: &Puzzle, model: &Model, mut out: impl Write) -> io::Result<()> {
        let context = Context {
            puzzle,
            header: header::Header::new(self.name, puzzle, model),
            comment: self.comment,
        };
        let mut out: Out<'_> = BufWriter::with_capacity(1 << 16, &mut out);
        match (self.writer, model) {
            (Writer::Problem(write), Model::Problem(model)) => write(model, &context, &mut out),
            (Writer::ExactCover(write), Model::ExactCover(model)) => {
                write(model, &context, &mut out)
            }
            (Writer::Cnf(write), Model::Cnf(model)) => write(model, &context, &mut out),
            (Writer::Ilp(write), Model::Ilp(model)) => write(model, &context, &mut out),
            (Writer::Graph(write), Model::Graph(model)) => write(model, &context, &mut out),
            _ => {
                let message = format!(
                    "the {} format cannot hold this kind of model ({})",
                    self.name,
                    model.kind()
                );
                Err(io::Error::new(io::ErrorKind::InvalidInput, message))
            }
        }?;
        out.flush()
    }
}
