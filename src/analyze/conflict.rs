//! Why a puzzle has no solution: a few of its parts that cannot hold together.

use std::fmt;

use crate::backend::{Batsat, SatEngine};
use crate::deadline::Deadline;
use crate::grid::{Cell, DigitSet, Grid};
use crate::model::{
    Choice, Cnf, CnfEncoding, CnfOptions, Demand, Encoder, Literal, Model, ModelKind, ModelOptions,
    Presolve, Unfit,
};
use crate::obstacle::Obstacle;
use crate::outcome::{Limits, Setback, Stop};
use crate::puzzle::Puzzle;
use crate::rules::{self, BuiltIn, RuleSet};
use crate::verify::{Violation, check_givens};
use crate::words::listed;

/// A part stays if it takes more decisions than this to tell whether it is needed.
const DECISIONS_FOR_A_PART: u64 = 1_000_000;

/// Each cage or line is encoded by itself, which takes too long on a larger board.
const LARGEST_SIDE_FOR_RULES: usize = 25;

/// Parts of a puzzle that have no solution together. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The givens among them.
    pub givens: Vec<Choice>,
    /// The cells whose pencil marks are among them.
    pub marked_cells: Vec<Cell>,
    /// The cages, lines and the like among them, as [`RuleSet::written`] gives them.
    pub rules: Vec<String>,
    /// Whether each was shown to be needed.
    pub is_minimal: bool,
    /// Each part in words.
    names: Vec<String>,
}

#[derive(Clone, Copy)]
enum Part {
    Given(Choice),
    Marks(Cell),
    /// By its place among the puzzle's rules.
    Rule(usize),
}

/// Finds a conflict by SAT, with each part as an assumption; `None` if the puzzle has a solution.
/// The limit on solutions is not used.
pub fn find_conflict(puzzle: &Puzzle, limits: &Limits) -> Result<Option<Conflict>, Stop> {
    let deadline = limits.deadline();
    search_conflict(puzzle, limits.memory, deadline).map_err(|setback| setback.stop.under(deadline))
}

pub(crate) fn search_conflict(
    puzzle: &Puzzle,
    memory: u64,
    deadline: Deadline,
) -> Result<Option<Conflict>, Setback> {
    let shape = puzzle.shape();
    let under =
        |rules: Vec<_>| Puzzle::under(RuleSet::new(shape, rules), Grid::blank(shape)).problem();
    let rules = puzzle.rules().shared();
    let is_part = |&place: &usize| {
        // Rules that share extra cells must be encoded together.
        let stands_alone = |rule: &BuiltIn| rule.is_local() && rule.extra_cells(shape).is_empty();
        shape.digit_count() <= LARGEST_SIDE_FOR_RULES
            && BuiltIn::of(&*rules[place]).is_some_and(stands_alone)
    };
    let (local, general): (Vec<usize>, Vec<usize>) = (0..rules.len()).partition(is_part);
    let blank = under(general.into_iter().map(|place| rules[place].clone()).collect());
    let size = Encoder::new(ModelOptions::new(ModelKind::Cnf)).size(blank.clone(), deadline)?;
    if SatEngine::Batsat.memory(size.ok_or(Stop::OutOfTime)?) > memory {
        let Err(Violation::Rule { cells, .. }) = check_givens(puzzle) else {
            return Err(Obstacle::FormulaTooLarge.into());
        };
        let given = |&(cell, _): &(Cell, u8)| {
            Some(Part::Given(Choice { cell, digit: puzzle.givens().get(cell)? }))
        };
        return Ok(Some(Conflict::of(puzzle, cells.iter().filter_map(given), false)));
    }

    let mut cnf = Cnf::encode_until(&blank, CnfEncoding::Extended, Presolve::None, deadline)
        .ok_or(Stop::OutOfTime)?;
    let literal =
        |cnf: &Cnf, cell, digit| cnf.literal(Choice { cell, digit }).expect("nothing is presolved");
    let given = |(cell, digit)| (literal(&cnf, cell, digit), Part::Given(Choice { cell, digit }));
    let mut parts: Vec<(Literal, Part)> = puzzle.givens().filled().map(given).collect();
    for &(cell, digits) in puzzle.pencil_marks() {
        let selector = cnf.add_variable();
        for digit in (DigitSet::all(shape) - digits).iter() {
            cnf.add_clause([!selector, !literal(&cnf, cell, digit)]);
        }
        parts.push((selector, Part::Marks(cell)));
    }
    for place in local {
        let mut alone = CnfOptions::default();
        alone.demands.cells = Demand::Neither;
        let model =
            ModelOptions::Cnf(alone).encode_until(under(vec![rules[place].clone()]), deadline);
        if let Some(Model::Cnf(own)) = model.map_err(|Unfit(obstacle)| obstacle)? {
            parts.push((add_switchable(&mut cnf, &own, deadline), Part::Rule(place)));
        }
        deadline.check()?;
    }

    let mut solver = Batsat::loaded(&cnf, deadline).ok_or(Stop::OutOfTime)?;
    // Whether these have a solution. If not, those that the refutation did not use go.
    let mut solve = |parts: &mut Vec<(Literal, Part)>, decisions| {
        let assumptions: Vec<Literal> = parts.iter().map(|&(selector, _)| selector).collect();
        let has_solution = solver.solve_assuming(&assumptions, decisions)?.is_some();
        parts.retain(|&(selector, _)| has_solution || solver.is_in_core(selector));
        Some(has_solution)
    };
    if solve(&mut parts, u64::MAX).ok_or(Stop::OutOfTime)? {
        return Ok(None);
    }
    let mut is_minimal = true;
    for (tried, _) in parts.clone().into_iter().rev() {
        if deadline.is_past() {
            is_minimal = false;
            break;
        }
        let mut others: Vec<_> =
            parts.iter().copied().filter(|&(selector, _)| selector != tried).collect();
        match (others.len() < parts.len()).then(|| solve(&mut others, DECISIONS_FOR_A_PART)) {
            Some(Some(false)) => parts = others,
            Some(None) => is_minimal = false,
            _ => {}
        }
    }
    Ok(Some(Conflict::of(puzzle, parts.into_iter().map(|(_, part)| part), is_minimal)))
}

/// Adds a formula over the same choices, and returns the literal that switches it on.
fn add_switchable(cnf: &mut Cnf, other: &Cnf, deadline: Deadline) -> Literal {
    let (selector, choices) = (cnf.add_variable(), other.variables().count());
    let auxiliary: Vec<usize> =
        (choices..other.size().variables as usize).map(|_| cnf.add_variable().variable()).collect();
    let moved = |literal: &Literal| {
        literal
            .variable()
            .checked_sub(choices)
            .map_or(*literal, |place| Literal::new(auxiliary[place], literal.is_positive()))
    };
    deadline
        .cut_short(1024, other.clauses())
        .for_each(|clause| cnf.add_clause(clause.iter().map(moved).chain([!selector])));
    selector
}

impl Conflict {
    fn of(puzzle: &Puzzle, parts: impl Iterator<Item = Part>, is_minimal: bool) -> Conflict {
        let mut conflict = Conflict { is_minimal, ..Conflict::default() };
        for part in parts {
            match part {
                Part::Given(given) => {
                    conflict.givens.push(given);
                    conflict.names.push(format!(
                        "{}={}",
                        given.cell,
                        puzzle.symbol(Some(given.digit))
                    ));
                }
                Part::Rule(place) => {
                    let text = rules::write(&*puzzle.rules().shared()[place]);
                    conflict.names.push(format!("[{text}]"));
                    conflict.rules.push(text);
                }
                Part::Marks(cell) => {
                    conflict.marked_cells.push(cell);
                    conflict.names.push(format!("the pencil marks of {cell}"));
                }
            }
        }
        conflict
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = listed(&self.names, "and");
        match (self.names.len(), self.is_minimal) {
            (0, _) => f.write_str("The rules allow no grid at all."),
            (1, _) => write!(f, "No grid has {names}."),
            (_, true) => write!(
                f,
                "No grid has {names} together; without any one of them, some grid has the rest."
            ),
            (_, false) => write!(f, "No grid has {names} together; fewer of them may clash too."),
        }
    }
}
