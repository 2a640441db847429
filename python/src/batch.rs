//! Many puzzles in one call, with no Python object for any of them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyList, PyString};
use sudoku_lab::formats::{Parser, ReadError};
use sudoku_lab::report::{self, Report};
use sudoku_lab::{self as lab, Status};

use crate::advice;
use crate::answer::Answer;
use crate::error::{InputError, bad_input, warn};
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::reading::{PARSER, Reader, numbers_in};
use crate::waiting::{give_way, interruptibly};

const ITEMS_BETWEEN_SIGNALS: usize = 1 << 14;

/// Puzzles as they were given. The threads that solve them also read them.
#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Inputs(Store);

enum Store {
    /// The numbers of one puzzle after another. All pieces but the last are as long as the first.
    Rows {
        pieces: Vec<PyBackedBytes>,
        width: usize,
    },
    Items(Vec<Item>),
    Records(Vec<Result<lab::Puzzle, Fault>>),
}

enum Item {
    Text(PyBackedStr),
    Numbers(Box<[u8]>),
    Puzzle(Py<Puzzle>),
    Fault(Fault),
}

/// The report that stands in the place of a puzzle which cannot be read.
type Fault = Box<Report<'static>>;

/// A puzzle, and any warning.
type Read<'a> = (Cow<'a, lab::Puzzle>, Option<Box<str>>);

#[pymethods]
impl Inputs {
    #[staticmethod]
    fn of_rows(pieces: Vec<PyBackedBytes>, width: usize) -> Inputs {
        Inputs(Store::Rows { pieces, width })
    }

    /// `convert` makes a puzzle of any item that has no short cut here.
    #[staticmethod]
    fn of_items(items: &Bound<'_, PyAny>, convert: &Bound<'_, PyAny>) -> PyResult<Inputs> {
        let py = items.py();
        let mut all = Vec::with_capacity(items.cast::<PyList>().map_or(0, |list| list.len()));
        for item in items.try_iter()? {
            if (all.len() + 1).is_multiple_of(ITEMS_BETWEEN_SIGNALS) {
                give_way(py)?;
            }
            let item = item?;
            all.push(match short_cut(&item) {
                Some(item) => item,
                None => match convert.call1((item,)) {
                    Err(error) if error.is_instance_of::<InputError>(py) => {
                        let message = format!("puzzles[{}]: {}", all.len(), error.value(py));
                        Item::Fault(Report::new(Status::Invalid, None).with_message(message).into())
                    }
                    puzzle => Item::Puzzle(puzzle?.cast_into()?.unbind()),
                },
            });
        }
        Ok(Inputs(Store::Items(all)))
    }

    #[staticmethod]
    fn of_reader(py: Python<'_>, mut reader: PyRefMut<'_, Reader>) -> PyResult<Inputs> {
        let mut records = Vec::new();
        while let Some(record) = reader.next_record(py)? {
            records.push(record.map_err(|error| fault(error, |error| error.in_file(&reader.name))));
        }
        Ok(Inputs(Store::Records(records)))
    }

    fn __len__(&self) -> usize {
        match &self.0 {
            Store::Rows { pieces, width } => pieces.iter().map(|piece| piece.len() / width).sum(),
            Store::Items(items) => items.len(),
            Store::Records(records) => records.len(),
        }
    }

    /// `None` if what stands at this place cannot be read.
    fn puzzle(&self, place: usize) -> Option<Puzzle> {
        let read = PARSER.with_borrow_mut(|parser| self.read(parser, place));
        read.ok().map(|(puzzle, _)| Puzzle(puzzle.into_owned()))
    }
}

impl Inputs {
    #[inline]
    fn read(&self, parser: &mut Parser, place: usize) -> Result<Read<'_>, Fault> {
        let faulty = |error| fault(error, |error| format!("puzzles[{place}]: {error}"));
        let mut of_numbers =
            |numbers| Ok((Cow::Owned(parser.numbers(numbers).map_err(faulty)?), None));
        match &self.0 {
            Store::Rows { pieces, width } => {
                let (start, length) = (place * width, pieces[0].len());
                of_numbers(&pieces[start / length][start % length..][..*width])
            }
            Store::Items(items) => match &items[place] {
                Item::Numbers(numbers) => of_numbers(numbers),
                Item::Text(text) => {
                    let record = parser.text(text).map_err(faulty)?;
                    Ok((Cow::Owned(record.puzzle), record.warning))
                }
                Item::Puzzle(puzzle) => Ok((Cow::Borrowed(&puzzle.get().0), None)),
                Item::Fault(fault) => Err(fault.clone()),
            },
            Store::Records(records) => match &records[place] {
                Ok(puzzle) => Ok((Cow::Borrowed(puzzle), None)),
                Err(fault) => Err(fault.clone()),
            },
        }
    }
}

fn short_cut(item: &Bound<'_, PyAny>) -> Option<Item> {
    if item.is_instance_of::<PyString>() {
        item.extract().ok().map(Item::Text)
    } else if item.is_instance_of::<PyList>() {
        numbers_in(item).map(|numbers| Item::Numbers(numbers.into()))
    } else {
        let native = item.getattr(intern!(item.py(), "_core")).ok()?;
        native.cast_into().ok().map(|puzzle| Item::Puzzle(puzzle.unbind()))
    }
}

fn fault(error: ReadError, with_place: impl FnOnce(ReadError) -> String) -> Fault {
    let status = if error.is_unsupported { Status::Unsupported } else { Status::Invalid };
    Report::new(status, None).with_message(with_place(advice::read_error(error))).into()
}

/// The answers for a run of the inputs.
#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Batch {
    reports: report::Batch,
    inputs: Py<Inputs>,
    places: Range<usize>,
}

#[derive(Default)]
struct Warnings {
    /// With its place.
    first: Option<(usize, Box<str>)>,
    count: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        method: &Method,
        inputs: Bound<'_, Inputs>,
        start: usize,
        stop: usize,
        limit: u64,
        timeout: Option<f64>,
    ) -> PyResult<Batch> {
        let (py, own) = (inputs.py(), inputs.get());
        let places = start..stop.min(own.__len__());
        let warnings = Mutex::<Warnings>::default();
        let puzzle = |parser: &mut Parser, offset| {
            let (puzzle, warning) = own.read(parser, start + offset)?;
            if let Some(warning) = warning {
                let Warnings { first, count } =
                    &mut *warnings.lock().unwrap_or_else(PoisonError::into_inner);
                *first = first.take().into_iter().chain([(start + offset, warning)]).min();
                *count += 1;
            }
            Ok(puzzle)
        };
        let reports = interruptibly(py, &method.limits(Some(limit), timeout), |limits| {
            report::Batch::solve(&mut method.solver(), places.len(), limits, method.threads, puzzle)
        })?;
        if let Warnings { first: Some((place, warning)), count } =
            warnings.into_inner().unwrap_or_else(PoisonError::into_inner)
        {
            let others =
                if count > 1 { format!("; {count} puzzles have a warning") } else { "".into() };
            warn(py, &format!("puzzles[{place}]: {warning}{others}"))?;
        }
        Ok(Batch { reports, inputs: inputs.unbind(), places })
    }

    /// The answer at this place among its own.
    fn answer(&self, py: Python<'_>, offset: usize) -> PyResult<Answer> {
        let report = self.reports.report(offset).ok_or_else(|| PyIndexError::new_err(offset))?;
        let puzzle = self.inputs.get().puzzle(self.places.start + offset);
        Ok(Answer::new(report, puzzle.map(|puzzle| Py::new(py, puzzle)).transpose()?))
    }

    fn statuses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut words: Vec<(Status, Bound<'py, PyString>)> = Vec::new();
        let word = |status: Status| {
            if words.iter().all(|(own, _)| *own != status) {
                words.push((status, PyString::intern(py, status.as_str())));
            }
            words.iter().find(|(own, _)| *own == status).map(|(_, word)| word.clone())
        };
        PyList::new(py, Vec::from_iter(self.reports.statuses().filter_map(word)))
    }

    /// The places among its own of the inputs that are no puzzles.
    fn unread(&self) -> Vec<usize> {
        let solutions = self.reports.solutions().enumerate();
        solutions.filter_map(|(offset, solution)| solution.is_none().then_some(offset)).collect()
    }

    /// The cells of its first puzzle's board.
    fn cell_count(&self) -> Option<usize> {
        self.reports.solutions().flatten().next().map(|(shape, _)| shape.cell_count())
    }

    /// The values of each solution in turn, or as many zeros.
    fn solutions<'py>(&self, py: Python<'py>, width: usize) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.places.len() * width, |bytes| {
            for (row, solution) in bytes.chunks_mut(width).zip(self.reports.solutions()) {
                let Some((shape, Some(numbers))) = solution else { continue };
                if numbers.len() != width {
                    return Err(bad_input("the boards differ in size, so no array holds them all"));
                }
                let lowest = *shape.values().start() as u8;
                row.iter_mut()
                    .zip(numbers)
                    .for_each(|(value, number)| *value = number - 1 + lowest);
            }
            Ok(())
        })
    }
}
