//! Whether a formulation is still sudoku: whether its model of the blank board has exactly the
//! grids that the rules allow.
//!
//! ```
//! use sudoku_lab::audit::{Verdict, audit};
//! use sudoku_lab::rules::RuleSet;
//! use sudoku_lab::{Recipe, Shape};
//!
//! let rules = RuleSet::classic(Shape::new(2, 2)?);
//! let recipe = Recipe::named("sat-extended").unwrap().with_setting("omit", "box 1")?;
//! assert!(matches!(audit(recipe.formulation(), &rules, None)?, Verdict::Equivalent { .. }));
//! let recipe = recipe.with_setting("boxes", "neither")?;
//! assert!(matches!(audit(recipe.formulation(), &rules, None)?, Verdict::TooWeak { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exhaustive;
mod too_strong;
mod too_weak;

use std::time::Duration;

use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::model::{Assignment, Cnf, Encoder, Formulation, Keep, ModelOptions, Unfit};
use crate::outcome::{Limits, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;
use crate::rules::RuleSet;
use crate::verify::verify;

/// The clauses of any formula for a larger board would not fit in memory twice.
const LARGEST_SIDE: usize = 36;

/// What an audit found. A formulation that is both too weak and too strong is shown as one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The model's solutions are exactly the rules' grids.
    #[non_exhaustive]
    Equivalent {
        /// How many those are, if they were listed.
        grids: Option<u64>,
    },
    /// The model allows something that is no solution.
    #[non_exhaustive]
    TooWeak {
        /// What it allows.
        assignment: Assignment,
        /// Why that is no solution.
        fault: String,
    },
    /// The model loses this solution.
    TooStrong(Grid),
    /// Nothing was settled, for this reason.
    Undecided(String),
}

impl Verdict {
    /// `equivalent`, `too weak`, `too strong` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Equivalent { .. } => "equivalent",
            Verdict::TooWeak { .. } => "too weak",
            Verdict::TooStrong(_) => "too strong",
            Verdict::Undecided(_) => "undecided",
        }
    }

    /// Why, in words that speak of the [`evidence`](Self::evidence).
    pub fn reason(&self) -> String {
        match self {
            Verdict::Equivalent { grids: None } => "it has every solution, and nothing else".into(),
            Verdict::Equivalent { grids: Some(count) } => {
                format!("it has all {count} solutions, and nothing else")
            }
            Verdict::TooWeak { fault, .. } => format!("it allows this, although {fault}"),
            Verdict::TooStrong(_) => "it loses this solution".into(),
            Verdict::Undecided(reason) => reason.clone(),
        }
    }

    /// What the model allows or loses, and should not.
    pub fn evidence(&self) -> Option<Assignment> {
        match self {
            Verdict::TooWeak { assignment, .. } => Some(assignment.clone()),
            Verdict::TooStrong(grid) => Some(grid.into()),
            Verdict::Equivalent { .. } | Verdict::Undecided(_) => None,
        }
    }
}

/// The verdict on a recipe for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The recipe's name.
    pub recipe: String,
    /// The board.
    pub shape: Shape,
    /// What was found.
    pub verdict: Verdict,
}

impl Audit {
    /// Like [`audit`], for a recipe, under the timeout and the cancel token of these limits.
    pub fn run(recipe: &Recipe, rules: &RuleSet, limits: &Limits) -> Result<Audit, Unfit> {
        let deadline = limits.deadline();
        let verdict = match audit_until(recipe.options(), rules, deadline)? {
            Verdict::Undecided(_) if deadline.is_cancelled() => {
                Verdict::Undecided(Stop::Cancelled.to_string())
            }
            verdict => verdict,
        };
        Ok(Audit { recipe: recipe.name().into(), shape: rules.shape(), verdict })
    }
}

/// Audits a formulation for one board and its rules.
///
/// On a 4×4 it lists every solution of any kind of model. On a larger board it takes a CNF, and
/// puts both questions to a SAT solver.
pub fn audit(
    formulation: &Formulation,
    rules: &RuleSet,
    timeout: Option<Duration>,
) -> Result<Verdict, Unfit> {
    audit_until(&formulation.into(), rules, timeout.map_or(Deadline::NEVER, Deadline::after))
}

fn audit_until(
    options: &ModelOptions,
    rules: &RuleSet,
    deadline: Deadline,
) -> Result<Verdict, Unfit> {
    let blank = Puzzle::under(rules.clone(), Grid::blank(rules.shape()));
    let kept =
        Encoder::new(options.clone()).keep_units(blank.problem(), deadline).map_err(Unfit)?;
    let (digits, undecided) =
        (rules.shape().digit_count(), |reason| Ok(Verdict::Undecided(reason)));
    if digits == Shape::MIN_SIDE {
        return Ok(exhaustive::audit(&options.encode(blank.problem())?, &blank, deadline));
    }
    let ModelOptions::Cnf(options) = options else {
        return undecided(format!(
            "this kind of model ({}) is audited on 4x4 only",
            options.kind()
        ));
    };
    if let Some(rule) = kept.structure().first_relation_rule() {
        return undecided(format!("the {rule} rule is audited on 4x4 only"));
    }
    if digits > LARGEST_SIDE {
        return undecided(format!("a CNF is audited up to {LARGEST_SIDE}x{LARGEST_SIDE}"));
    }
    let cnf = Cnf::build(&kept, options, Keep::Definitions, deadline);
    if deadline.is_past() {
        return Ok(out_of_time());
    }

    // Each question gets a share of the time, so that a hard one does not hide the other's answer.
    let halfway = deadline.time_left().map_or(deadline, |left| deadline.at_most(left / 2));
    let strong = too_strong::find(&cnf, &blank, halfway);
    if let Some(lost @ Verdict::TooStrong(_)) = strong {
        return Ok(lost);
    }
    let weak = too_weak::find(cnf.clone(), &blank, deadline);
    let strong = || strong.and_then(|_| too_strong::find(&cnf, &blank, deadline));
    Ok(weak.or_else(strong).unwrap_or(Verdict::Equivalent { grids: None }))
}

/// The verdict on a model that has this assignment; `None` if it is a solution.
fn judge(assignment: Assignment, blank: &Puzzle) -> Option<Verdict> {
    let grid = assignment.to_grid().map_err(|fault| fault.to_string());
    let fault =
        grid.and_then(|grid| verify(blank, &grid).map_err(|fault| fault.to_string())).err()?;
    Some(Verdict::TooWeak { assignment, fault })
}

fn out_of_time() -> Verdict {
    Verdict::Undecided(Stop::OutOfTime.to_string())
}
