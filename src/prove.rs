//! Certificates that a puzzle has no solution, or no second one, for any DRAT checker.
//!
//! ```
//! use sudoku_lab::prove::Certificate;
//! use sudoku_lab::{Limits, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let solution = Solver::auto().solve(&puzzle, &Limits::up_to(1)).solution;
//! let certificate = Certificate::new(&puzzle, solution.as_ref())?;
//! let (mut formula, mut proof) = (Vec::new(), Vec::new());
//! certificate.write_formula(&mut formula)?;
//! assert!(certificate.write_proof(None, &mut proof)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Write};
use std::time::Duration;

use crate::backend::{self, SatEngine};
use crate::deadline::{Alarm, Deadline};
use crate::export::ExportFormat;
use crate::grid::Grid;
use crate::model::{Choice, Cnf, CnfEncoding, Model, Presolve};
use crate::outcome::Limits;
use crate::puzzle::Puzzle;
use crate::verify::Violation;
use crate::witness::verify;

/// The claim that a puzzle has no solution but a known one, or none at all, as a formula.
///
/// That is the extended encoding with no presolve, so a proof rests on nothing but the rules. A
/// known solution is forbidden by its last clause.
#[derive(Clone, Debug)]
pub struct Certificate {
    puzzle: Puzzle,
    formula: Cnf,
    deadline: Deadline,
}

impl Certificate {
    /// The claim that there is no solution but this one, which is verified.
    pub fn new(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<Certificate, Violation> {
        let certificate = Certificate::until(puzzle, solution, Deadline::NEVER)?;
        Ok(certificate.expect("there is no deadline"))
    }

    /// Like [`new`](Self::new); `None` if the timeout passes first. It goes on running, and also ends
    /// the writing of the formula and of the proof.
    pub fn within(
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        timeout: Duration,
    ) -> Result<Option<Certificate>, Violation> {
        Certificate::until(puzzle, solution, Deadline::after(timeout))
    }

    /// Like [`within`](Self::within), under the timeout and the cancel token of these limits.
    pub fn under(
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        limits: &Limits,
    ) -> Result<Option<Certificate>, Violation> {
        Certificate::until(puzzle, solution, limits.deadline())
    }

    fn until(
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        deadline: Deadline,
    ) -> Result<Option<Certificate>, Violation> {
        solution.map_or(Ok(()), |solution| verify(puzzle, solution))?;
        let formula =
            Cnf::encode_until(&puzzle.problem(), CnfEncoding::Extended, Presolve::None, deadline);
        let Some(mut formula) = formula else { return Ok(None) };
        if let Some(solution) = solution {
            let made = solution
                .filled()
                .filter_map(|(cell, digit)| formula.literal(Choice { cell, digit }));
            let other: Vec<_> = made.map(|literal| !literal).collect();
            formula.add_clause(other);
        }
        Ok(Some(Certificate { puzzle: puzzle.clone(), formula, deadline }))
    }

    /// An estimate of the bytes that it takes to find the proof.
    pub fn memory(&self) -> u64 {
        SatEngine::Varisat.memory(self.formula.size())
    }

    /// Writes the formula as DIMACS CNF.
    pub fn write_formula(&self, out: impl Write) -> io::Result<()> {
        let out = Alarm { out, deadline: self.deadline };
        ExportFormat::CNF.write(&self.puzzle, &Model::Cnf(self.formula.clone()), out)
    }

    /// Writes a DRAT proof that the formula has no solution. If it has one, the claim is wrong and
    /// this returns false. A timeout or a cancel is an [`io::ErrorKind::TimedOut`].
    pub fn write_proof(&self, timeout: Option<Duration>, mut out: impl Write) -> io::Result<bool> {
        let deadline = timeout.map_or(self.deadline, |timeout| self.deadline.at_most(timeout));
        backend::write_proof(&self.formula, deadline, &mut out)
    }
}
