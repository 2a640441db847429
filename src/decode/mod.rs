//! From an outside solver's answer to a verified grid.
//!
//! It reads the answers of SAT and pseudo-Boolean solvers, PySAT, CBC, GLPK, HiGHS, SCIP and MiniZinc,
//! and plain lines of names and values. It also reads an SMT solver's answer to an SMT-LIB file, and the
//! samples of a QUBO. The kind of answer is detected.

mod cbc;
mod claim;
mod energy;
mod glpk;
mod highs;
mod minizinc;
mod pairs;
mod point;
mod python;
mod samples;
mod sat;
mod scip;
mod smt;
mod text;
mod values;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::Read;
use std::ops::ControlFlow;

use claim::Claims;
pub(crate) use claim::{Claim, Point, Variable};
use energy::{Energy, EnergyReader};
use text::Text;

use crate::export::header::Header;
use crate::export::{qubo, smt2};
use crate::formats::{ReadError, quoted, read_text};
use crate::grid::Grid;
use crate::import::{ModelFile, ModelFormat};
use crate::model::{Model, ModelEncoder, Variables, round_to_integer};
use crate::outcome::Limits;
use crate::puzzle::Puzzle;
use crate::verify::Violation;
use crate::witness::completed;

/// In bytes. An answer for the largest board takes a third of this in the wordiest format.
const LARGEST_ANSWER: usize = 256 << 20;

/// What an answer says about the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decoded {
    /// This verified grid solves it.
    Solved(Grid),
    /// The solver says that the model has no solution. An answer holds no proof of that.
    ClaimedUnsolvable,
    /// The solver settled nothing, for this reason.
    Undecided(String),
    /// The solver's assignment is no solution, for this reason.
    Wrong(String),
}

/// Decodes answers to one exported file.
pub struct Decoder {
    header: Header,
    /// That of a QUBO.
    energy: Option<Energy>,
    /// What stands below the header, or why that could not be read.
    model: Option<Result<Model, String>>,
}

impl Decoder {
    /// Reads the comments at the top of an export, or all of a QUBO.
    pub fn new(export: impl Read) -> Result<Decoder, ReadError> {
        let mut terms = EnergyReader::default();
        let header = Header::read_on(export, |format, line, text| match format {
            qubo::NAME => terms.read(line, text).map(ControlFlow::Continue),
            _ => Ok(ControlFlow::Break(())),
        })?;
        if ["dlx", "col", "dot"].contains(&header.format.as_str()) {
            let cause = format!(
                "solvers have no common answer format for {} files; decode takes cnf, lp, mps, opb, mzn, smt2 and qubo",
                header.format
            );
            return Err(ReadError::whole(cause));
        }
        let energy = (header.format == qubo::NAME).then(|| terms.finish()).transpose()?;
        Ok(Decoder { header, energy, model: None })
    }

    /// Like [`new`](Self::new), and also reads the clauses or rows of a CNF, LP, MPS or OPB file, for
    /// [`Report::decode_against`](crate::report::Report::decode_against). A fault in those is no error here.
    pub fn with_model(mut export: impl Read) -> Result<Decoder, ReadError> {
        let mut start = Vec::new();
        export.by_ref().take(ModelFile::LARGEST as u64 + 1).read_to_end(&mut start)?;
        let decoder = Decoder::new(start.chain(export))?;
        let read = |format| {
            if start.len() > ModelFile::LARGEST {
                return Err(format!("it is larger than the limit of {} bytes", ModelFile::LARGEST));
            }
            let file = ModelFile::read("the file", &start[..], Some(format))
                .map_err(|error| error.to_string())?;
            file.encode(decoder.puzzle(), &Limits::all()).map_err(|obstacle| obstacle.to_string())
        };
        Ok(Decoder { model: ModelFormat::named(&decoder.header.format).map(read), ..decoder })
    }

    pub(crate) fn model(&self) -> Option<Result<&Model, &str>> {
        self.model.as_ref().map(|model| model.as_ref().map_err(String::as_str))
    }

    /// The puzzle that was exported.
    pub fn puzzle(&self) -> &Puzzle {
        &self.header.puzzle
    }

    /// Reads a solver's answer, and verifies its grid. Of several, it verifies all and gives the first.
    pub fn decode(&self, answer: impl Read) -> Result<Decoded, ReadError> {
        Ok(self.decode_all(answer)?.swap_remove(0))
    }

    /// Like [`decode`](Self::decode), with a [`Decoded::Solved`] for each different grid in the answer.
    /// If it has none, or one of its models is wrong, the list has one entry that says so. The samples
    /// of a QUBO that are not ground states are passed over.
    pub fn decode_all(&self, answer: impl Read) -> Result<Vec<Decoded>, ReadError> {
        let variables = &self.header.variables;
        let claims = match &self.energy {
            Some(energy) => {
                let text = read_text(answer, LARGEST_ANSWER)?;
                match energy.ground_states(&samples::parse(Text::new(&text), energy.bits)?) {
                    Ok(claims) => claims,
                    Err(shortfall) => return Ok(vec![Decoded::Undecided(shortfall)]),
                }
            }
            None if self.header.format == smt2::NAME => {
                smt::parse(Text::new(&read_text(answer, LARGEST_ANSWER)?), variables)?
            }
            None => read_claims(answer, variables)?,
        };
        let (mut solved, mut seen, mut doubt) = (Vec::new(), HashSet::new(), None);
        for (number, claim) in (1..).zip(&claims) {
            match self.judge(claim) {
                // Models that differ only in auxiliary variables are one solution.
                Decoded::Solved(grid) => {
                    solved.extend(seen.insert(grid.clone()).then_some(Decoded::Solved(grid)))
                }
                Decoded::Wrong(cause) => {
                    let which = match claims.len() {
                        1 => "the answer".into(),
                        _ => format!("model {number} of the answer"),
                    };
                    return Ok(vec![Decoded::Wrong(format!(
                        "{which} failed verification: {cause}"
                    ))]);
                }
                undecided @ Decoded::Undecided(_) => doubt = Some(undecided),
                // After solutions, it only says that there are no more.
                Decoded::ClaimedUnsolvable => {}
            }
        }
        if solved.is_empty() {
            return Ok(vec![doubt.unwrap_or(Decoded::ClaimedUnsolvable)]);
        }
        Ok(solved)
    }

    fn judge(&self, claim: &Claim) -> Decoded {
        match claim {
            Claim::Infeasible => Decoded::ClaimedUnsolvable,
            Claim::Undecided(words) => Decoded::Undecided(format!(
                "the solver reached no verdict: it says {}",
                quoted(words)
            )),
            Claim::Solution(point) => self.judge_point(point, None),
            Claim::BestSoFar(point, words) => self.judge_point(point, Some(words)),
        }
    }

    /// `stop` is why the solver did not go on to an optimum.
    fn judge_point(&self, point: &Point, stop: Option<&str>) -> Decoded {
        let variables = &self.header.variables;
        let (mut integers, mut fractional) = (HashMap::new(), 0);
        for &(variable, value) in point {
            match round_to_integer(value) {
                Some(value) => integers.extend(variable.index(variables).zip(Some(value))),
                None => fractional += 1,
            }
        }
        if fractional > 0 {
            return point::fractional(fractional);
        }
        let assignment = variables.assignment(|number| integers.get(&number).copied().unwrap_or(0));
        let grid = match assignment.to_grid() {
            Ok(grid) => grid,
            Err(two_digits) => return Decoded::Wrong(two_digits.to_string()),
        };
        match (completed(self.puzzle(), grid), stop) {
            (Ok(grid), _) => Decoded::Solved(grid),
            // A model that counts filled cells allows this short of its optimum.
            (Err(Violation::Blank(cell)), Some(words)) => Decoded::Undecided(format!(
                "the solver's best point leaves {cell} blank: it says {}",
                quoted(words)
            )),
            (Err(violation), _) => Decoded::Wrong(violation.to_string()),
        }
    }
}

/// Reads an answer to a CNF, an integer program or a MiniZinc model. It makes at least one claim.
pub(crate) fn read_claims(answer: impl Read, variables: &Variables) -> Claims {
    let text = read_text(answer, LARGEST_ANSWER)?;
    for parse in DIALECTS {
        let claims = parse(Text::new(&text), variables)?;
        if !claims.is_empty() {
            return Ok(claims);
        }
    }
    Err(ReadError::whole(
        "expected the answer of a SAT or pseudo-Boolean solver, CBC, GLPK, HiGHS, SCIP or MiniZinc, a list of literals, or names with values, but found no verdict and no values",
    ))
}

/// Reads one kind of answer. It finds no claim in a text of another kind.
type Dialect = fn(Text<'_>, &Variables) -> Claims;

/// Those with a frame of their own come first. GLPK's plain format has an `s` line, as SAT's has.
const DIALECTS: [Dialect; 11] = [
    highs::parse_raw,
    highs::parse_pretty,
    scip::parse,
    scip::parse_table,
    glpk::parse_report,
    glpk::parse_plain,
    cbc::parse,
    minizinc::parse,
    python::parse,
    sat::parse,
    values::parse,
];

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("puzzle", self.puzzle()).finish_non_exhaustive()
    }
}
