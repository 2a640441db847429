//! From text, lists of numbers and files to puzzles.

use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyBytes, PyList};
use sudoku_lab::formats::{self, InputFormat, Parser, ReadError, Record};
use sudoku_lab::{self as lab, Shape, rules};

use crate::advice;
use crate::error::{bad_input, no_such, one_of, unreadable, warn};
use crate::puzzle::Puzzle;

thread_local! {
    pub static PARSER: RefCell<Parser> = RefCell::default();
}

#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct ReadOptions(formats::ReadOptions);

#[pymethods]
impl ReadOptions {
    #[new]
    fn new(
        format: Option<&str>,
        r#box: Option<&str>,
        alphabet: Option<&str>,
        column: Option<String>,
        rules: Vec<String>,
        is_position: bool,
    ) -> PyResult<ReadOptions> {
        let format_named = |name| one_of("format", InputFormat::ALL, InputFormat::name, name);
        let whole_board = rules::optional();
        let rule_named = |name: &String| {
            let rule = whole_board.iter().find(|rule| rule.name() == name).cloned();
            rule.ok_or_else(|| no_such("whole-board rule", name, whole_board_rules()))
        };
        if column.as_deref() == Some("0") {
            return Err(bad_input("column counts from 1"));
        }
        let mut options = formats::ReadOptions::default();
        options.format = format.map(format_named).transpose()?;
        options.shape = r#box.map(str::parse).transpose().map_err(bad_input)?;
        options.alphabet = alphabet.map(str::parse).transpose().map_err(bad_input)?;
        let asked = rules.iter().map(rule_named).collect::<PyResult<Vec<_>>>()?;
        options.rules = rules::without_duplicates(&asked);
        (options.column, options.is_position) = (column, is_position);
        Ok(ReadOptions(options))
    }
}

#[pyfunction]
pub fn whole_board_rules() -> Vec<&'static str> {
    rules::optional().iter().map(|rule| rule.name()).collect()
}

/// The one puzzle in a text.
#[pyfunction]
pub fn parse(py: Python<'_>, text: &str, options: Option<&ReadOptions>) -> PyResult<Puzzle> {
    let record = match options {
        None => PARSER.with_borrow_mut(|parser| parser.text(text)),
        Some(ReadOptions(own)) => formats::Reader::new(text.as_bytes(), own.clone()).only(),
    };
    heed(py, record.map_err(|error| unreadable(error, None))?, None).map(Puzzle)
}

/// The puzzle in JSON of our own. Whatever that may warn of has been said when it was first read.
#[pyfunction]
pub fn restore(json: &str) -> PyResult<Puzzle> {
    let record = PARSER.with_borrow_mut(|parser| parser.text(json));
    Ok(Puzzle(record.map_err(|error| bad_input(advice::read_error(error).cause))?.puzzle))
}

/// The plain puzzle in a list of small whole numbers, flat or by rows; `None` if it is anything else.
#[pyfunction]
pub fn of_numbers(cells: &Bound<'_, PyAny>) -> Option<Puzzle> {
    let numbers = numbers_in(cells)?;
    PARSER.with_borrow_mut(|parser| parser.numbers(&numbers)).ok().map(Puzzle)
}

/// The numbers in a flat list, or in a square one.
pub fn numbers_in(cells: &Bound<'_, PyAny>) -> Option<Vec<u8>> {
    let outer = cells.cast::<PyList>().ok().filter(|list| list.len() <= Shape::MAX_SIDE.pow(2))?;
    let mut numbers = Vec::with_capacity(Shape::CLASSIC.cell_count());
    // `bytes` reads a list several times as fast as a loop here can. It would take a mask for ones and zeros.
    let mut add = |list: &Bound<'_, PyList>| {
        list.get_item(0).ok().filter(|first| !first.is_instance_of::<PyBool>())?;
        let bytes = list.py().get_type::<PyBytes>().call1((list,)).ok()?;
        numbers.extend_from_slice(bytes.cast::<PyBytes>().ok()?.as_bytes());
        Some(())
    };
    if outer.get_item(0).ok()?.is_instance_of::<PyList>() {
        let is_side = |row: &&Bound<'_, PyList>| row.len() == outer.len().min(Shape::MAX_SIDE);
        outer.iter().try_for_each(|row| add(row.cast().ok().filter(is_side)?))?;
    } else {
        add(outer)?;
    }
    Some(numbers)
}

/// The record's puzzle, once any warning has been issued.
fn heed(py: Python<'_>, record: Record, file: Option<&str>) -> PyResult<lab::Puzzle> {
    match (record.warning, file) {
        (None, _) => {}
        (Some(warning), None) => warn(py, &warning)?,
        (Some(warning), Some(file)) => warn(py, &format!("{file}:{}: {warning}", record.line))?,
    }
    Ok(record.puzzle)
}

/// The puzzles of a Python file.
#[pyclass(module = "sudoku_lab._native")]
pub struct Reader {
    /// It is never locked. A class must be fit to share, although only one thread can borrow it.
    records: Mutex<formats::Reader<Stream>>,
    pub name: String,
    raised: Raised,
}

/// What reading from the file has raised, which the library would turn into words.
type Raised = Arc<Mutex<Option<PyErr>>>;

#[pymethods]
impl Reader {
    /// `read` takes a number of bytes, and gives about as many, or none at the end.
    #[new]
    fn new(read: Py<PyAny>, name: String, options: &ReadOptions) -> Reader {
        let raised = Raised::default();
        let stream = Stream { read, chunk: None, raised: Arc::clone(&raised) };
        Reader { records: formats::Reader::new(stream, options.0.clone()).into(), name, raised }
    }

    /// The next puzzle, or `None` at the end. It can go on after a faulty record.
    fn take(&mut self, py: Python<'_>) -> PyResult<Option<Puzzle>> {
        let record = self.next_record(py)?.transpose();
        Ok(record.map_err(|error| unreadable(error, Some(&self.name)))?.map(Puzzle))
    }

    /// The one puzzle of the file.
    fn only(&mut self, py: Python<'_>) -> PyResult<Puzzle> {
        let record = self.records.get_mut().unwrap_or_else(PoisonError::into_inner).only();
        self.reraise()?;
        let file = Some(&*self.name);
        heed(py, record.map_err(|error| unreadable(error, file))?, file).map(Puzzle)
    }
}

impl Reader {
    pub fn next_record(
        &mut self,
        py: Python<'_>,
    ) -> PyResult<Option<Result<lab::Puzzle, ReadError>>> {
        let records = self.records.get_mut().unwrap_or_else(PoisonError::into_inner);
        let record = records.next_ready().or_else(|| records.next());
        self.reraise()?;
        Ok(match record {
            Some(Ok(record)) => Some(Ok(heed(py, record, Some(&self.name))?)),
            Some(Err(error)) => Some(Err(error)),
            None => None,
        })
    }

    fn reraise(&self) -> PyResult<()> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

struct Stream {
    read: Py<PyAny>,
    /// `None` until the first read.
    chunk: Option<Cursor<Vec<u8>>>,
    raised: Raised,
}

impl Read for Stream {
    /// It pauses once at the start. So the reader never takes a short read for the end of a record.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(chunk) = &mut self.chunk else {
            self.chunk = Some(Cursor::default());
            return Err(ErrorKind::WouldBlock.into());
        };
        if chunk.position() == chunk.get_ref().len() as u64 {
            let bytes = Python::attach(|py| -> PyResult<Vec<u8>> {
                py.check_signals()?;
                Ok(self.read.call1(py, (buffer.len(),))?.extract::<PyBackedBytes>(py)?.to_vec())
            });
            *chunk = Cursor::new(bytes.map_err(|error| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("the rest of the file is lost to an exception")
            })?);
        }
        chunk.read(buffer)
    }
}
