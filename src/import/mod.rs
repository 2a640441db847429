//! A user's own model, from a CNF, LP, MPS, OPB or DLX file. docs/own-models.md describes each.
//!
//! ```
//! use std::sync::Arc;
//! use sudoku_lab::audit::{Audit, Verdict};
//! use sudoku_lab::import::ModelFile;
//! use sudoku_lab::rules::RuleSet;
//! use sudoku_lab::{Limits, Recipe, Shape};
//!
//! // It says only that the first cell has a digit.
//! let file = ModelFile::read("mine", "p cnf 64 1\n1 2 3 4 0\n".as_bytes(), None)?;
//! let recipe = Recipe::of_encoder("mine", Arc::new(file));
//! let audit = Audit::run(&recipe, &RuleSet::classic(Shape::new(2, 2)?), &Limits::all())?;
//! assert!(matches!(audit.verdict, Verdict::TooWeak { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod fit;
mod layout;
mod numbering;
mod parsed;
mod read;

use std::fmt;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

pub use numbering::{Numbering, NumberingError};
pub use read::ModelFormat;

use crate::export::header::Header;
use crate::formats::{ReadError, quoted, read_text};
use crate::grid::Shape;
use crate::model::{Choice, Model, ModelEncoder, ModelKind, Variables};
use crate::obstacle::Obstacle;
use crate::outcome::Limits;
use crate::puzzle::Puzzle;
use layout::Layout;
use parsed::Parsed;

/// A model of a blank board, as a file has it. It is a [`ModelEncoder`] for the puzzles on that board.
pub struct ModelFile {
    name: String,
    parsed: Parsed,
    /// What the variables are, if the file is one of our exports.
    exported: Option<Variables>,
    numbering: Option<Numbering>,
    /// The model for each board that was asked for.
    blanks: Mutex<Vec<(Board, Built)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Board {
    shape: Shape,
    /// Whether its solutions are among those of a plain sudoku.
    is_plain: bool,
    /// Whether it has further rules, which a plain solution may break.
    is_variant: bool,
}

type Built = Result<Arc<Blank>, Obstacle>;

struct Blank {
    model: Model,
    /// The choices that the file has no variable for.
    absent: Vec<Choice>,
}

impl ModelFile {
    /// The most bytes that a file may have: 64 MiB.
    pub const LARGEST: usize = 64 << 20;

    /// Reads a model in this format, or else in the one that its first lines show. Messages call it `name`.
    pub fn read(
        name: &str,
        source: impl Read,
        format: Option<ModelFormat>,
    ) -> Result<ModelFile, ReadError> {
        let text = read_text(source, ModelFile::LARGEST)?;
        let format = format.map_or_else(|| ModelFormat::detect(&text), Ok)?;
        let header = format.has_export_header(&text).then(|| Header::read(text.as_bytes()));
        Ok(ModelFile {
            name: name.into(),
            exported: header.transpose()?.map(|header| header.variables),
            parsed: format.parse(&text)?,
            numbering: None,
            blanks: Mutex::default(),
        })
    }

    /// The CNF with these clauses, whose literals are numbered as in DIMACS. It has `least_variables` even if no
    /// clause names the last of them. Where a file would give a line, it gives a clause's place from 1.
    pub fn of_clauses(
        name: &str,
        clauses: &[Vec<i64>],
        least_variables: usize,
    ) -> Result<ModelFile, ReadError> {
        let parsed = read::of_lists(clauses, least_variables)?;
        let (exported, numbering, blanks) = Default::default();
        Ok(ModelFile { name: name.into(), parsed, exported, numbering, blanks })
    }

    /// This model, whose variables are those of one of ours, as the header of an export would say.
    #[must_use]
    pub fn with_variables(self, variables: Variables) -> ModelFile {
        ModelFile { exported: Some(variables), blanks: Mutex::default(), ..self }
    }

    /// This model, with its variables numbered so. The header of one of our exports still comes first.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> ModelFile {
        ModelFile { numbering: Some(numbering), blanks: Mutex::default(), ..self }
    }

    /// The board that it seems to be for.
    pub fn shape(&self) -> Option<Shape> {
        match &self.exported {
            Some(variables) => Some(variables.settled().shape()),
            None => fit::likely_shape(&self.parsed, self.numbering.as_ref()),
        }
    }

    /// What is read otherwise than a solver would read it.
    pub fn warning(&self) -> Option<String> {
        let loose = |name| {
            format!(
                "{} is not declared to be 0 or 1, but every variable of the board is read as such",
                quoted(name)
            )
        };
        self.parsed
            .warning
            .clone()
            .or_else(|| layout::loose_board_variable(&self.parsed).map(loose))
    }

    fn blank(&self, board: Board) -> Built {
        let mut blanks = self.blanks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = blanks.iter().find(|(own, _)| *own == board) {
            return known.clone();
        }
        let built = self.layout(board).map(|layout| {
            Arc::new(Blank { model: build::model(&self.parsed, &layout), absent: layout.absent })
        });
        blanks.push((board, built.clone()));
        built
    }

    fn layout(&self, board @ Board { shape, .. }: Board) -> Result<Layout, Obstacle> {
        let layout = match &self.exported {
            Some(variables) if variables.settled().shape() != shape => {
                return Err(fit::wrong_board(&self.name, variables.settled().shape(), shape));
            }
            // The header of an exact cover does not number its options.
            Some(variables) if self.parsed.kind != ModelKind::ExactCover => {
                Layout::of_export(&self.parsed, variables.clone())
            }
            _ => None,
        };
        let fitted = || fit::layout(&self.name, &self.parsed, self.numbering.as_ref(), board);
        layout.map_or_else(fitted, Ok)
    }
}

impl ModelEncoder for ModelFile {
    fn encode(&self, puzzle: &Puzzle, _: &Limits) -> Result<Model, Obstacle> {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let is_plain = shape.is_standard() && rules.has_boxes();
        let blank = self.blank(Board { shape, is_plain, is_variant: !rules.added().is_empty() })?;
        let mut model = blank.model.clone();
        // Modelling tools leave out a variable that they know, whether that is to be 0 or 1. An exact
        // cover that has settled a cell has no option for it at all.
        for of_cell in blank.absent.chunk_by(|one, other| one.cell == other.cell) {
            let may_be_settled =
                self.parsed.kind != ModelKind::ExactCover || of_cell.len() == shape.digit_count();
            let given = puzzle.givens().get(of_cell[0].cell).filter(|_| may_be_settled);
            for &choice in of_cell.iter().filter(|choice| Some(choice.digit) != given) {
                model.fix(choice, false);
            }
        }
        Ok(model)
    }

    fn kind(&self) -> Option<ModelKind> {
        Some(self.parsed.kind)
    }
}

impl fmt::Debug for ModelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModelFile").field("name", &self.name).finish_non_exhaustive()
    }
}
