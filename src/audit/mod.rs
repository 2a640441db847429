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

mod clausal;
mod culprits;
mod exhaustive;
mod groups;
mod hunt;
mod pieces;
mod proof;
mod ranges;
mod solutions;
mod span;
#[cfg(test)]
mod tests;
mod too_strong;
mod too_weak;

use std::time::Duration;

use clausal::Clausal;
pub use culprits::Culprit;
pub use groups::Group;

use crate::backend::Batsat;
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::model::{Assignment, Cnf, Encoder, Formulation, Keep, Model, ModelOptions, Unfit};
use crate::outcome::{Limits, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::{Modeller, Recipe};
use crate::rules::RuleSet;
use crate::witness::verify;
use crate::words::listed;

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
    /// The board's shape.
    pub shape: Shape,
    /// The board in words, with its rules and givens: `9x9 with the diagonal rule`.
    pub board: String,
    /// What was found.
    pub verdict: Verdict,
    /// For a model that is too strong: the constraints that lose the solution, each alone or else together.
    pub culprits: Vec<Culprit>,
    /// For a model that is too weak: a constraint that it lacks, where one clause or row can say that.
    pub missing: Option<Culprit>,
    /// From [`with_groups`](Self::with_groups), for a model that is equivalent: the kinds of
    /// constraint, and then the units.
    pub groups: Vec<Group>,
}

impl Audit {
    /// Like [`audit`], for a recipe, under the timeout and the cancel token of these limits.
    pub fn run(recipe: &Recipe, rules: &RuleSet, limits: &Limits) -> Result<Audit, Unfit> {
        Audit::of_puzzle(recipe, &blank(rules), limits)
    }

    /// Like [`run`](Self::run), for the model of one puzzle. The verdict holds for its givens alone.
    pub fn of_puzzle(recipe: &Recipe, puzzle: &Puzzle, limits: &Limits) -> Result<Audit, Unfit> {
        Audit::new(recipe, puzzle, limits.deadline(), false)
    }

    /// Like [`of_puzzle`](Self::of_puzzle), and also finds which [`groups`](Self::groups) are redundant.
    pub fn with_groups(recipe: &Recipe, puzzle: &Puzzle, limits: &Limits) -> Result<Audit, Unfit> {
        Audit::new(recipe, puzzle, limits.deadline(), true)
    }

    fn new(
        recipe: &Recipe,
        puzzle: &Puzzle,
        deadline: Deadline,
        wants_groups: bool,
    ) -> Result<Audit, Unfit> {
        let model = match recipe.has_own_encoder() {
            true => build(puzzle, || {
                Modeller::new(recipe).model_if(puzzle, deadline, |_| Ok(())).map_err(Unfit)
            })?,
            false => build(puzzle, || model_with_witnesses(recipe.options(), puzzle, deadline))?,
        };
        let subject = model.and_then(|model| Subject::new(model, puzzle, deadline));
        let verdict = match subject.as_ref().map_or_else(Verdict::clone, Subject::verdict) {
            Verdict::Undecided(_) if deadline.is_cancelled() => {
                Verdict::Undecided(Stop::Cancelled.to_string())
            }
            verdict => verdict,
        };
        let (mut culprits, mut missing, mut groups) = Default::default();
        if let Ok(Subject { model, clausal, .. }) = &subject {
            match &verdict {
                Verdict::TooStrong(grid) => {
                    culprits = culprits::of_loss(clausal, model, grid, deadline)
                }
                Verdict::TooWeak { assignment, .. } => {
                    missing = culprits::missing(model, assignment, puzzle)
                }
                Verdict::Equivalent { .. } if wants_groups && clausal.left_out.is_none() => {
                    groups = groups::of(clausal, model, puzzle, deadline)
                }
                Verdict::Equivalent { .. } | Verdict::Undecided(_) => {}
            }
        }
        let (recipe, shape, board) = (recipe.name().into(), puzzle.shape(), describe(puzzle));
        Ok(Audit { recipe, shape, board, verdict, culprits, missing, groups })
    }
}

/// Audits a formulation for one board and its rules.
///
/// On a 4×4 it lists every solution of the model. On a larger board it writes the model as clauses,
/// and puts both questions to a SAT solver.
pub fn audit(
    formulation: &Formulation,
    rules: &RuleSet,
    timeout: Option<Duration>,
) -> Result<Verdict, Unfit> {
    let (puzzle, deadline) = (blank(rules), timeout.map_or(Deadline::NEVER, Deadline::after));
    let model = build(&puzzle, || model_with_witnesses(&formulation.into(), &puzzle, deadline))?;
    let subject = model.and_then(|model| Subject::new(model, &puzzle, deadline));
    Ok(subject.map_or_else(|undecided| undecided, |subject| subject.verdict()))
}

/// The place of the first grid that a model does not have, and the constraints that rule it out.
pub(crate) fn first_lost(
    model: &Model,
    grids: &[&Grid],
    deadline: Deadline,
) -> Result<Option<(usize, Vec<Culprit>)>, Stop> {
    if grids.is_empty() {
        return Ok(None);
    }
    let clausal = Clausal::of(model, deadline).ok_or(Stop::OutOfTime)?;
    let mut solver = Batsat::loaded(&clausal.cnf, deadline).ok_or(Stop::OutOfTime)?;
    for (place, grid) in grids.iter().enumerate() {
        deadline.check()?;
        if !hunt::has_grid(&mut solver, clausal.cnf.variables(), grid).ok_or(Stop::OutOfTime)? {
            return Ok(Some((place, culprits::of_loss(&clausal, model, grid, deadline))));
        }
    }
    clausal.left_out.map_or(Ok(None), |(_, cause)| Err(Stop::Stuck(format!("a row {cause}"))))
}

fn blank(rules: &RuleSet) -> Puzzle {
    Puzzle::under(rules.clone(), Grid::blank(rules.shape()))
}

/// The model that `encode` gives, or the verdict where there is none to audit.
fn build(
    puzzle: &Puzzle,
    encode: impl FnOnce() -> Result<Option<Model>, Unfit>,
) -> Result<Result<Model, Verdict>, Unfit> {
    if puzzle.shape().digit_count() > LARGEST_SIDE {
        return Ok(Err(Verdict::Undecided(format!(
            "a model is audited up to {LARGEST_SIDE}x{LARGEST_SIDE}"
        ))));
    }
    Ok(encode()?.ok_or_else(out_of_time))
}

fn model_with_witnesses(
    options: &ModelOptions,
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<Option<Model>, Unfit> {
    let ModelOptions::Cnf(of_cnf) = options else {
        return options.encode_until(puzzle.problem(), deadline);
    };
    let kept =
        Encoder::new(options.clone()).keep_units(puzzle.problem(), deadline).map_err(Unfit)?;
    let cnf = Cnf::build(&kept, of_cnf, Keep::Definitions, deadline);
    cnf.check_rows().map_err(Unfit)?;
    Ok((!deadline.is_past()).then_some(cnf.into()))
}

/// What is being audited.
struct Subject<'a> {
    model: Model,
    clausal: Clausal,
    puzzle: &'a Puzzle,
    deadline: Deadline,
}

impl<'a> Subject<'a> {
    fn new(model: Model, puzzle: &'a Puzzle, deadline: Deadline) -> Result<Subject<'a>, Verdict> {
        let clausal = Clausal::of(&model, deadline).ok_or_else(out_of_time)?;
        Ok(Subject { model, clausal, puzzle, deadline })
    }

    fn verdict(&self) -> Verdict {
        let Subject { model, clausal, puzzle, deadline } = self;
        match puzzle.shape().digit_count() {
            Shape::MIN_SIDE => exhaustive::audit(model, puzzle, *deadline),
            _ => proof::audit(clausal, model, puzzle, *deadline),
        }
    }
}

/// What is known of the solutions that a model loses.
enum Loss {
    /// It has them all.
    None,
    Of(Grid),
    Unproved,
}

impl Loss {
    fn or_else(self, next: impl FnOnce() -> Loss) -> Loss {
        if let Loss::Unproved = self { next() } else { self }
    }
}

fn describe(puzzle: &Puzzle) -> String {
    let (shape, rules) = (puzzle.shape(), puzzle.rules().added());
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let givens = puzzle.givens().filled().count();
    let traits = [
        (!shape.is_usual()).then(|| format!("{}x{} boxes", shape.box_rows(), shape.box_columns())),
        (!rules.is_empty())
            .then(|| format!("the {} rule{}", listed(&rules, "and"), plural(rules.len()))),
        (givens > 0).then(|| format!("{givens} given{}", plural(givens))),
        (!puzzle.pencil_marks().is_empty()).then(|| "pencil marks".into()),
    ];
    match listed(traits.into_iter().flatten(), "and") {
        none if none.is_empty() => shape.size().to_string(),
        traits => format!("{} with {traits}", shape.size()),
    }
}

/// The verdict on a model that has this assignment; `None` if it is a solution.
fn judge(assignment: Assignment, puzzle: &Puzzle) -> Option<Verdict> {
    let grid = assignment.to_grid().map_err(|fault| fault.to_string());
    let fault =
        grid.and_then(|grid| verify(puzzle, &grid).map_err(|fault| fault.to_string())).err()?;
    Some(Verdict::TooWeak { assignment, fault })
}

fn out_of_time() -> Verdict {
    Verdict::Undecided(Stop::OutOfTime.to_string())
}
