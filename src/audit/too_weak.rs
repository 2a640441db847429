//! Whether a formula allows anything that is no solution.
//!
//! It allows nothing else if it implies that each cell has one digit, and each unit each digit at
//! most once. The solver is asked for a breach of each such fact. Some follow only by counting
//! pigeons, which no clause-learning solver can do at any size, so that step is taken for it.

use super::{Verdict, judge, out_of_time};
use crate::backend::{Batsat, Engine};
use crate::deadline::Deadline;
use crate::model::{Choice, Cnf, Literal};
use crate::puzzle::Puzzle;

/// The decisions that one question may take in the first round. Each round allows more.
const FIRST_BUDGET: u64 = 64;

/// The literals of a cell's digits, or of a digit's places in a unit.
struct Group {
    literals: Vec<Literal>,
    /// What has been shown, or need not be: at least one, and at most one.
    is_shown: [bool; 2],
}

const AT_LEAST: usize = 0;
const AT_MOST: usize = 1;

/// `None` if it allows only solutions.
pub(super) fn find(mut cnf: Cnf, blank: &Puzzle, deadline: Deadline) -> Option<Verdict> {
    let (shape, problem) = (blank.shape(), blank.problem());
    let (digits, units) = (shape.digit_count(), &problem.structure().units);
    let literals: Vec<Literal> =
        Choice::all(shape).map(|choice| literal_of(&mut cnf, choice)).collect();
    let mut groups: Vec<Group> = literals
        .chunks(digits)
        .map(|of_cell| Group { literals: of_cell.into(), is_shown: [false; 2] })
        .collect();
    // For each full unit, the groups of its cells and those of its digits.
    let mut full_units = Vec::new();
    for unit in units.iter() {
        if problem.is_full(unit) {
            full_units.push([unit.to_vec(), (groups.len()..groups.len() + digits).collect()]);
        }
        groups.extend((0..digits).map(|digit| Group {
            literals: unit.iter().map(|cell| literals[cell * digits + digit]).collect(),
            is_shown: [!problem.is_full(unit), false],
        }));
    }

    let Some(mut solver) = Batsat::loaded(&cnf, deadline) else { return Some(out_of_time()) };
    let breach = |values: Vec<bool>| {
        let verdict = judge(cnf.variables().assignment(|variable| values[variable].into()), blank);
        verdict
            .or(Some(Verdict::Undecided("a rule's constraints go further than its check".into())))
    };
    for (cell, digit) in problem.forbidden() {
        match solver.solve_assuming(&[literals[cell * digits + digit.index()]], u64::MAX) {
            None => return Some(out_of_time()),
            Some(Some(values)) => return breach(values),
            Some(None) => {}
        }
    }

    let mut budget = FIRST_BUDGET;
    while groups.iter().any(|group| group.is_shown != [true; 2]) {
        for group in &mut groups {
            for fact in [AT_LEAST, AT_MOST] {
                if deadline.is_past() {
                    return Some(out_of_time());
                }
                if !group.is_shown[fact] {
                    match ask(&mut solver, &group.literals, fact, budget) {
                        Some(Some(values)) => return breach(values),
                        Some(None) => learn(&mut solver, group, fact),
                        None => {}
                    }
                }
            }
        }
        while count_pigeons(&mut solver, &mut groups, &full_units) {}
        budget = budget.saturating_mul(4);
    }
    None
}

/// The literal of a choice, even one that presolve has settled.
fn literal_of(cnf: &mut Cnf, choice: Choice) -> Literal {
    if let Some(place) = cnf.variables().place_of(choice) {
        return cnf.choice_literal(place);
    }
    let never = cnf.add_disjunction(&[]);
    if cnf.variables().settled().get(choice.cell) == Some(choice.digit) { !never } else { never }
}

/// An assignment that breaches the fact, or none; `None` if the budget does not tell.
fn ask(
    solver: &mut Batsat,
    literals: &[Literal],
    fact: usize,
    budget: u64,
) -> Option<Option<Vec<bool>>> {
    if fact == AT_LEAST {
        return solver
            .solve_assuming(&literals.iter().map(|&literal| !literal).collect::<Vec<_>>(), budget);
    }
    for (place, &first) in literals.iter().enumerate() {
        for &second in &literals[place + 1..] {
            if let Some(values) = solver.solve_assuming(&[first, second], budget)? {
                return Some(Some(values));
            }
        }
    }
    Some(None)
}

/// Notes a fact, and lets the solver use it.
fn learn(solver: &mut Batsat, group: &mut Group, fact: usize) {
    group.is_shown[fact] = true;
    if fact == AT_LEAST {
        return solver.add_clause(&group.literals);
    }
    for (place, &first) in group.literals.iter().enumerate() {
        group.literals[place + 1..]
            .iter()
            .for_each(|&second| solver.add_clause(&[!first, !second]));
    }
}

/// In a full unit, at least one digit a cell and at most one place a digit make exactly one of each;
/// and so does the converse. It says whether that showed anything new.
fn count_pigeons(
    solver: &mut Batsat,
    groups: &mut [Group],
    full_units: &[[Vec<usize>; 2]],
) -> bool {
    let mut is_new = false;
    for [cells, digits] in full_units {
        let all = |places: &[usize], fact: usize| {
            places.iter().all(|&place| groups[place].is_shown[fact])
        };
        if (all(cells, AT_LEAST) && all(digits, AT_MOST))
            || (all(cells, AT_MOST) && all(digits, AT_LEAST))
        {
            for (&place, fact) in
                cells.iter().chain(digits).flat_map(|place| [(place, AT_LEAST), (place, AT_MOST)])
            {
                if !groups[place].is_shown[fact] {
                    learn(solver, &mut groups[place], fact);
                    is_new = true;
                }
            }
        }
    }
    is_new
}
