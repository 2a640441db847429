//! A puzzle, and the ways to write it down.

use pyo3::prelude::*;
use sudoku_lab::formats::{self, GridStyle, OutputFormat, Writer};
use sudoku_lab::problem::Condition;
use sudoku_lab::{self as lab, Shape, ShapeError};

use crate::advice;
use crate::error::{bad_input, one_of};
use crate::grid::Grid;

#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Puzzle(pub lab::Puzzle);

#[pymethods]
impl Puzzle {
    fn json(&self) -> String {
        to_json(&self.0)
    }

    fn line(&self) -> String {
        self.0.to_string()
    }

    /// Its board as `box=` takes it, its rows and columns, and its lowest and highest digit.
    fn board(&self) -> (String, (usize, usize), (i64, i64)) {
        let shape = self.0.shape();
        (shape.to_string(), (shape.rows(), shape.columns()), shape.values().into_inner())
    }

    fn cell_count(&self) -> usize {
        self.0.shape().cell_count()
    }

    fn units(&self) -> Vec<Vec<usize>> {
        let (shape, problem) = (self.0.shape(), self.0.problem());
        let unit = |condition: &Condition| match condition {
            Condition::AllDifferent(cells) => Some(Vec::from_iter(
                cells.iter().filter(|&&cell| shape.contains(cell)).map(|&cell| shape.index(cell)),
            )),
            _ => None,
        };
        problem.constraints().iter().filter_map(|constraint| unit(&constraint.condition)).collect()
    }

    fn givens(&self) -> Grid {
        Grid(self.0.givens().clone())
    }

    fn with_givens(&self, givens: &Grid) -> Puzzle {
        Puzzle(self.0.with_givens(givens.0.clone()))
    }

    fn write(&self, format: &str, is_lossy: bool) -> PyResult<String> {
        let writer = Writer::new(one_of("format", OutputFormat::ALL, OutputFormat::name, format)?);
        let mut writer = if is_lossy { writer.lossy() } else { writer };
        written(|out| writer.write(&self.0, out)).map_err(bad_input)
    }

    /// A grid of this puzzle on one line.
    fn spell(&self, grid: &Grid) -> String {
        self.0.spell(&grid.0).to_string()
    }

    /// A grid of this puzzle in a frame.
    fn frame(&self, grid: &Grid) -> PyResult<String> {
        Ok(written(|out| formats::write_grid(&self.0, Some(&grid.0), GridStyle::default(), out))?)
    }

    fn svg(&self, grid: Option<&Grid>) -> PyResult<String> {
        Ok(written(|out| formats::write_svg(&self.0, grid.map(|grid| &grid.0), out))?)
    }
}

/// The board with this side or these boxes, as `box=` takes it, and its number of cells.
/// A side that has no boxes, such as 7, is refused if they are needed.
#[pyfunction]
pub fn board(
    size: Option<usize>,
    r#box: Option<&str>,
    needs_boxes: bool,
) -> PyResult<(String, usize)> {
    let side = size.unwrap_or(Shape::CLASSIC.rows());
    let shape = match r#box.map_or_else(|| Shape::with_side(side), str::parse) {
        Err(ShapeError::PrimeSide(side)) if !needs_boxes => Shape::new(1, side),
        other => other,
    };
    let shape = shape.map_err(|error| match error {
        ShapeError::PrimeSide(side) => bad_input(format!(
            "{error}{}",
            advice::for_read_fault(&formats::ReadFault::PrimeSide(side))
        )),
        _ => bad_input(error),
    })?;
    match size {
        Some(size) if size != shape.rows() => {
            Err(bad_input(format!("{shape} boxes make a side of {}, not {size}", shape.rows())))
        }
        _ => Ok((shape.to_string(), shape.cell_count())),
    }
}

/// The text that `write` writes.
pub fn written<E>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<String, E> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("every format is text"))
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the library's results have only text as keys")
}
