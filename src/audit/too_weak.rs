//! Whether a formula allows anything that is no solution.
//!
//! It allows nothing else if it implies that each cell has one digit, and each unit each digit at
//! most once. The solver is asked for a breach of each such fact. Some follow only by counting
//! pigeons, which no clause-learning solver can do at any size, so that step is taken for it. It is
//! then asked for a breach of each domain, sum and allowed pair.

use super::span::Span;
use super::{Verdict, judge, out_of_time};
use crate::backend::{Batsat, Engine};
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet, Shape};
use crate::model::{Choice, Cnf, Literal};
use crate::problem::{Form, Piece, Problem};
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
pub(super) fn find(mut cnf: Cnf, puzzle: &Puzzle, deadline: Deadline) -> Option<Verdict> {
    let (shape, problem) = (puzzle.shape(), puzzle.problem());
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

    let breaches = other_breaches(&mut cnf, &problem, &literals);

    let Some(mut solver) = Batsat::loaded(&cnf, deadline) else { return Some(out_of_time()) };
    let breach = |values: Vec<bool>| {
        let verdict = judge(cnf.variables().assignment(|variable| values[variable].into()), puzzle);
        verdict
            .or(Some(Verdict::Undecided("a rule's constraints go further than its check".into())))
    };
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
        while count_pigeons(&mut solver, &mut groups, &full_units)
            || add_up_units(&mut solver, &mut groups, &full_units, shape, deadline)
        {}
        budget = budget.saturating_mul(4);
    }
    for literals in breaches.iter().flatten() {
        match solver.solve_assuming(literals, u64::MAX).filter(|_| !deadline.is_past()) {
            None => return Some(out_of_time()),
            Some(Some(values)) => return breach(values),
            Some(None) => {}
        }
    }
    breaches.err().map(|rule| Verdict::Undecided(format!("the {rule} rule is audited on 4x4 only")))
}

/// For each way to break a domain, a sum or a pair, the literals that say so. `literals` has those of all
/// choices. It fails with a rule whose breach they cannot say.
fn other_breaches(
    cnf: &mut Cnf,
    problem: &Problem,
    literals: &[Literal],
) -> Result<Vec<Vec<Literal>>, &'static str> {
    let (shape, structure) = (problem.shape(), problem.structure());
    let literal = |cell: usize, digit: Digit| literals[cell * shape.digit_count() + digit.index()];
    let outside = |digits: DigitSet| (DigitSet::all(shape) - digits).iter();
    let domains = problem.domains().into_iter().enumerate();
    let mut breaches: Vec<Vec<Literal>> = domains
        .flat_map(|(cell, domain)| outside(domain).map(move |digit| vec![literal(cell, digit)]))
        .collect();
    for (place, relation) in structure.relations.iter().enumerate() {
        let (rule, cells) = (structure.constraint_of(place).rule, &relation.variables);
        // A helper's constraint is broken only if no value of it fits.
        if cells.iter().any(|&variable| variable >= shape.cell_count()) {
            return Err(rule);
        }
        match &relation.form {
            Form::Piece(Piece::AnyOf(wanted)) => {
                let holders = |(&cell, digits): (&usize, &DigitSet)| {
                    digits.iter().map(move |digit| !literal(cell, digit))
                };
                breaches.push(cells.iter().zip(wanted).flat_map(holders).collect());
            }
            Form::Piece(Piece::Diagram(_) | Piece::Connected(_)) => return Err(rule),
            Form::Pairs([partners, _]) => {
                for (digit, &allowed) in shape.digits().zip(partners.iter()) {
                    breaches.extend(
                        outside(allowed)
                            .map(|other| vec![literal(cells[0], digit), literal(cells[1], other)]),
                    );
                }
            }
            Form::Sum(sum) => {
                let weighted = |(&cell, &factor): (&usize, &i64)| {
                    shape
                        .digits()
                        .map(move |digit| (literal(cell, digit), factor * i64::from(digit.get())))
                };
                let terms: Vec<(Literal, i64)> =
                    cells.iter().zip(&sum.factors).flat_map(weighted).collect();
                breaches.push(vec![cnf.add_comparison(&terms, sum.total - 1).ok_or(rule)?]);
                breaches.push(vec![!cnf.add_comparison(&terms, sum.total).ok_or(rule)?]);
            }
        }
    }
    Ok(breaches)
}

/// The literal of a choice, even one that presolve has settled.
fn literal_of(cnf: &mut Cnf, choice: Choice) -> Literal {
    if let Some(place) = cnf.variables().place_of(choice) {
        return cnf.choice_literal(place);
    }
    let never = cnf.add_disjunction(&[]);
    if cnf.variables().has_settled(choice) { !never } else { never }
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

/// A unit has a digit exactly once if it is in the [`Span`] of those that do. It says whether that
/// showed anything new.
fn add_up_units(
    solver: &mut Batsat,
    groups: &mut [Group],
    full_units: &[[Vec<usize>; 2]],
    shape: Shape,
    deadline: Deadline,
) -> bool {
    let mut is_new = false;
    for digit in deadline.cut_short(1, 0..shape.digit_count()) {
        let (shown, open): (Vec<_>, Vec<_>) =
            full_units.iter().partition(|[_, digits]| groups[digits[digit]].is_shown == [true; 2]);
        if open.is_empty() {
            continue;
        }
        let span = Span::of(shown.iter().map(|[cells, _]| &cells[..]), shape.cell_count());
        for [_, digits] in open.into_iter().filter(|[cells, _]| span.has(cells)) {
            [AT_LEAST, AT_MOST]
                .into_iter()
                .for_each(|fact| learn(solver, &mut groups[digits[digit]], fact));
            is_new = true;
        }
    }
    is_new
}
