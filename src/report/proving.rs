//! A verdict with its proof, in memory.

use std::io::{self, ErrorKind, Write};
use std::time::Instant;

use super::Report;
use crate::grid::Grid;
use crate::obstacle::Obstacle;
use crate::outcome::{Limits, Setback, Status, Stop};
use crate::prove::Certificate;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// The two files of a [`Certificate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// DIMACS CNF that has no solution if the verdict is right.
    pub formula: String,
    /// The DRAT proof that it has none.
    pub refutation: String,
}

impl<'a> Report<'a> {
    /// The reports of [`to_prove`](Self::to_prove), and the proof if the puzzle is `unique` or `unsolvable`.
    /// Each of its files must fit in the memory limit. A [`Certificate`] can write larger ones.
    pub fn prove(
        solver: &mut Solver,
        puzzle: &'a Puzzle,
        limits: &Limits,
    ) -> (Vec<Report<'a>>, Option<Proof>) {
        let start = Instant::now();
        let reports = Report::to_prove(solver, puzzle, limits);
        let [Report { status: Status::Unique | Status::Unsolvable, solution, .. }] = &reports[..]
        else {
            return (reports, None);
        };
        match certify(puzzle, solution.as_ref(), &limits.after(start.elapsed())) {
            Ok(proof) => (reports, Some(proof)),
            Err(setback) => (vec![Report::stopped(puzzle, setback)], None),
        }
    }
}

fn certify(puzzle: &Puzzle, solution: Option<&Grid>, limits: &Limits) -> Result<Proof, Setback> {
    let late = || Setback::from(Stop::OutOfTime.under(limits.deadline()));
    let failure = |error: io::Error| match error.kind() {
        ErrorKind::TimedOut => late(),
        ErrorKind::OutOfMemory => Obstacle::FormulaTooLarge.into(),
        _ => Stop::Failed(error.to_string()).into(),
    };
    let certificate = Certificate::under(puzzle, solution, limits)
        .map_err(|violation| Stop::Failed(violation.to_string()))?
        .ok_or_else(late)?;
    if certificate.memory() > limits.memory {
        return Err(Obstacle::FormulaTooLarge.into());
    }
    let [mut formula, mut refutation] =
        [(); 2].map(|()| Bounded { bytes: Vec::new(), most: limits.memory });
    if !certificate.write_proof(None, &mut refutation).map_err(failure)? {
        let cause = "varisat found a solution that the search had missed";
        return Err(Stop::Failed(cause.into()).into());
    }
    certificate.write_formula(&mut formula).map_err(failure)?;
    let text = |file: Bounded| String::from_utf8(file.bytes).expect("both formats are text");
    Ok(Proof { formula: text(formula), refutation: text(refutation) })
}

/// A file in memory that fails rather than grow past a size.
struct Bounded {
    bytes: Vec<u8>,
    most: u64,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.most {
            return Err(ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
