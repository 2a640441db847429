//! A model's clauses, rows, options or edges as Python's lists, and a solver's values as a grid.

use std::io::{self, ErrorKind, Write};

use bytesize::ByteSize;
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use sudoku_lab::decode::Decoded;
use sudoku_lab::export::ExportFormat;
use sudoku_lab::model::{self, Choice, ExactCover, Graph, Ilp, ItemKind, Sense, Size};
use sudoku_lab::{Limits, Recipe, Stop};

use crate::error::{bad_input, one_of, unfit};
use crate::grid::Grid;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::waiting::{give_way, interruptibly};

/// What Python takes for a list, and for a number in it, in bytes.
const LIST_BYTES: u64 = 80;
const ENTRY_BYTES: u64 = 40;
const LISTS_BETWEEN_SIGNALS: usize = 1 << 14;

#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Model {
    pub model: model::Model,
    recipe: Recipe,
    puzzle: Py<Puzzle>,
    /// They hold the memory limit.
    limits: Limits,
}

/// The terms of a row, its sense and its right-hand side.
type Row = (Vec<(usize, i64)>, &'static str, i64);

#[pymethods]
impl Model {
    #[new]
    fn new(method: &Method, puzzle: Bound<'_, Puzzle>, timeout: Option<f64>) -> PyResult<Model> {
        let (recipe, own) = (method.model_recipe()?.clone(), &puzzle.get().0);
        let limits = method.limits(None, timeout);
        let model = interruptibly(puzzle.py(), &limits, |limits| recipe.encode(own, limits))?;
        let late = || PyTimeoutError::new_err(Stop::OutOfTime.to_string());
        let model = model.map_err(unfit)?.ok_or_else(late)?;
        Ok(Model { model, recipe, puzzle: puzzle.unbind(), limits })
    }

    #[getter]
    fn name(&self) -> &str {
        self.recipe.name()
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.model.kind().name()
    }

    /// Its variables, constraints and entries.
    fn size(&self) -> (u64, u64, u64) {
        let Size { variables, constraints, entries, .. } = self.model.size();
        (variables, constraints, entries)
    }

    /// The row, the column and the digit of each choice that has a variable of its own, and that variable from 0.
    fn choices(&self) -> Vec<((usize, usize, i64), usize)> {
        let variables = match &self.model {
            model::Model::Cnf(cnf) => cnf.variables(),
            model::Model::Ilp(ilp) => ilp.variables(),
            _ => return Vec::new(),
        };
        let shape = variables.settled().shape();
        let entry = |&choice @ Choice { cell, digit }: &Choice| {
            Some(((cell.row() + 1, cell.column() + 1, shape.value(digit)), variables.of(choice)?))
        };
        variables.choices().iter().filter_map(entry).collect()
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let model::Model::Cnf(cnf) = &self.model else { return Err(self.lacks("clauses")) };
        self.listed(py, cnf.clauses(), |clause| {
            PyList::new(py, clause.iter().map(|literal| literal.to_dimacs()))
        })
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.listed(py, self.ilp()?.rows(), |row| -> PyResult<Row> {
            let sense = match row.sense {
                Sense::AtMost => "<=",
                Sense::Equal => "==",
                Sense::AtLeast => ">=",
            };
            Ok((row.terms.into(), sense, row.bound))
        })
    }

    /// Each variable's cost, its least and its greatest value, and whether it must be whole.
    fn columns(&self) -> PyResult<Vec<(i64, i64, i64, bool)>> {
        let ilp = self.ilp()?;
        let column = |variable| {
            let (lowest, highest) = ilp.bounds(variable);
            (ilp.cost(variable), lowest, highest, ilp.is_integer(variable))
        };
        Ok((0..ilp.size().variables as usize).map(column).collect())
    }

    /// Each item's name, and whether it is primary.
    fn items(&self) -> PyResult<Vec<(String, bool)>> {
        let cover = self.cover()?;
        let items = cover.matrix().items().enumerate();
        Ok(items
            .map(|(item, (kind, _))| (cover.item_name(item), kind == ItemKind::Primary))
            .collect())
    }

    /// Each option that a cover may have: its variable, and the names of its items.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let names = Vec::from_iter(self.items()?.iter().map(|(name, _)| PyString::new(py, name)));
        self.listed(py, self.cover()?.open_options(), |(option, items)| {
            Ok((option, PyTuple::new(py, items.iter().map(|&item| &names[item]))?))
        })
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.listed(py, self.graph()?.edges(), Ok)
    }

    fn digit_edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.listed(py, self.graph()?.digit_edges(), Ok)
    }

    /// The digits that each vertex may take.
    fn colours(&self) -> PyResult<Vec<Vec<i64>>> {
        let (graph, shape) = (self.graph()?, self.graph()?.shape());
        let digits =
            |vertex| graph.colours(vertex).iter().map(|digit| shape.value(digit)).collect();
        Ok((0..shape.cell_count()).map(digits).collect())
    }

    /// The verified grid that a value for each variable stands for.
    fn decode(&self, py: Python<'_>, values: Vec<f64>) -> PyResult<Grid> {
        match py.detach(|| Decoded::of_values(&self.puzzle.get().0, &self.model, &values)) {
            Decoded::Solved(grid) => Ok(Grid(grid)),
            Decoded::Wrong(cause) => {
                Err(bad_input(format!("the answer failed verification: {cause}")))
            }
            Decoded::Undecided(cause) => Err(bad_input(cause)),
            _ => Err(bad_input("the answer has no solution")),
        }
    }

    /// The text of its file, by default in the first format that can hold it.
    fn export(&self, py: Python<'_>, format: Option<&str>) -> PyResult<String> {
        if self.recipe.has_own_encoder() {
            return Err(bad_input(format!(
                "export writes a recipe's model, and {} is a model already",
                self.name()
            )));
        }
        self.check_memory()?;
        let fits = |format: &ExportFormat| format.can_hold(self.recipe.formulation());
        let fitting = Vec::from_iter(ExportFormat::ALL.iter().copied().filter(fits));
        let name = format.or(fitting.first().map(|format| format.name())).unwrap_or_default();
        let format = one_of(
            &format!("format for {} named", self.name()),
            &fitting,
            ExportFormat::name,
            name,
        )?;
        let (mut out, puzzle) =
            (Interruptible { py, bytes: Vec::new(), raised: None }, self.puzzle.get());
        let result = format.write_with_recipe(&puzzle.0, &self.model, &self.recipe, &mut out);
        out.raised.map_or(result.map_err(bad_input), Err)?;
        Ok(String::from_utf8(out.bytes).expect("every format is text"))
    }

    /// The recipe of a format's textbook model.
    #[staticmethod]
    fn default_for(format: &str) -> PyResult<String> {
        let format = one_of("format", ExportFormat::ALL, ExportFormat::name, format)?;
        Ok(format.default_recipe().name().into())
    }
}

impl Model {
    fn ilp(&self) -> PyResult<&Ilp> {
        if let model::Model::Ilp(ilp) = &self.model { Ok(ilp) } else { Err(self.lacks("rows")) }
    }

    fn cover(&self) -> PyResult<&ExactCover> {
        if let model::Model::ExactCover(own) = &self.model {
            Ok(own)
        } else {
            Err(self.lacks("options"))
        }
    }

    fn graph(&self) -> PyResult<&Graph> {
        if let model::Model::Graph(graph) = &self.model {
            Ok(graph)
        } else {
            Err(self.lacks("edges"))
        }
    }

    fn lacks(&self, parts: &str) -> PyErr {
        bad_input(format!("the model {} has no {parts}", self.name()))
    }

    /// The library holds pairs of literals unspelled, so a model that it can build may be too large to list.
    fn check_memory(&self) -> PyResult<()> {
        let size = self.model.size();
        match size.constraints * LIST_BYTES + size.entries * ENTRY_BYTES {
            needed if needed <= self.limits.memory => Ok(()),
            needed => Err(bad_input(format!(
                "listing the {} constraints of {} would take about {}; pass a higher memory_limit",
                size.constraints,
                self.name(),
                ByteSize(needed)
            ))),
        }
    }

    fn listed<'py, Part, Converted: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        parts: impl Iterator<Item = Part>,
        convert: impl Fn(Part) -> PyResult<Converted>,
    ) -> PyResult<Bound<'py, PyList>> {
        self.check_memory()?;
        let list = PyList::empty(py);
        for (place, part) in parts.enumerate() {
            if (place + 1).is_multiple_of(LISTS_BETWEEN_SIGNALS) {
                give_way(py)?;
            }
            list.append(convert(part)?)?;
        }
        Ok(list)
    }
}

/// A file in memory that fails once a signal handler has raised.
struct Interruptible<'py> {
    py: Python<'py>,
    bytes: Vec<u8>,
    raised: Option<PyErr>,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.raised = self.raised.take().or_else(|| give_way(self.py).err());
        if self.raised.is_some() { Err(ErrorKind::Other.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
