//! Every explanation must be a clause that all solutions keep, with causes that came before their effect.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::super::encode::Vocabulary;
use super::super::formula::Formula;
use super::super::propagation::Propagation;
use super::*;
use crate::backend::{Isolator, Search};
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet, Shape};
use crate::problem::{Connection, Structure};
use crate::{Puzzle, rules};

/// The literals that hold in a solution, in order.
type Solution = Vec<Literal>;

fn solution(literals: impl IntoIterator<Item = (Literal, bool)>) -> Solution {
    let holding = literals.into_iter().map(|(own, holds)| if holds { own } else { !own });
    let mut solution = Vec::from_iter(holding.chain([Literal::TRUE]));
    solution.sort_unstable();
    solution
}

/// Guesses at random until a conflict or a solution, many times over, and checks all that is drawn.
fn assert_is_sound(formula: Formula, solutions: &[Solution]) {
    let (mut accept, mut stats, mut isolator) = (|_| Ok(()), Vec::new(), Isolator::default());
    let search = &mut Search::new(&mut accept, &mut stats, Deadline::NEVER, &mut isolator);
    let truth_count = formula.truth_count();
    let mut propagation = Propagation::new(formula, search).unwrap().unwrap();
    let (mut random, mut explained) = (fastrand::Rng::with_seed(1), 0);
    let is_kept = |clause: &[Literal]| {
        solutions.iter().all(|own| clause.iter().any(|literal| own.binary_search(literal).is_ok()))
    };
    for _ in 0..200 {
        propagation.undo_to(0);
        loop {
            if let Some(conflict) = propagation.run(search).unwrap() {
                let mut clause = Vec::new();
                propagation.explain_conflict(conflict, &mut clause);
                assert!(clause.iter().all(|&literal| propagation.trail.is_false(literal)));
                assert!(is_kept(&clause), "{conflict:?}");
                break;
            }
            let trail = &mut propagation.trail;
            let all = (0..2 * truth_count).map(Literal::from_index);
            let open = Vec::from_iter(all.filter(|&literal| trail.value(literal).is_none()));
            let Some(guess) = random.choice(open) else {
                let is_on_trail = |own: &Solution| own.iter().all(|&one| trail.is_true(one));
                assert!(solutions.iter().any(is_on_trail), "it accepts what is no solution");
                break;
            };
            trail.guess(guess);
        }
        for position in propagation.trail.length_at(0)..propagation.trail.literals.len() {
            let literal = propagation.trail.literals[position];
            if let Reason::Unexplained { .. } = propagation.trail.reasons[literal.truth()] {
                propagation.explain(literal);
                let causes = propagation.causes(literal.truth()).unwrap();
                let was_false =
                    |&cause| propagation.trail.value_before(cause, position) == Some(false);
                assert!(causes.iter().all(was_false));
                assert!(is_kept(&[causes, &[literal]].concat()));
                explained += 1;
            }
        }
    }
    assert!(explained > 0);
}

/// Every list of so many numbers below a bound.
fn tuples(length: usize, bound: usize) -> impl Iterator<Item = Vec<usize>> {
    let tuple = move |code: usize| {
        (0..length).map(|place| code / bound.pow(place as u32) % bound).collect()
    };
    (0..bound.pow(length as u32)).map(tuple)
}

fn touch(one: usize, other: usize, columns: usize) -> bool {
    (one / columns).abs_diff(other / columns) + (one % columns).abs_diff(other % columns) == 1
}

fn is_area(mut cells: Vec<usize>, columns: usize, sizes: &RangeInclusive<usize>) -> bool {
    let has_size = sizes.contains(&cells.len());
    let mut border = Vec::from_iter(cells.pop());
    while let Some(reached) = border.pop() {
        border.extend(cells.extract_if(.., |cell| touch(*cell, reached, columns)));
    }
    has_size && cells.is_empty()
}

#[test]
fn an_area_explains_itself() {
    for sizes in [1..=12, 2..=2, 5..=5] {
        let mut formula = Formula::new();
        let members = Vec::from_iter((0..12).map(|_| formula.new_truth(false)));
        let beside = |own| (0..12).filter(|&other| touch(own, other, 4)).collect();
        let neighbours = (0..12).map(beside).collect();
        let connection = Connection { inside: DigitSet::EMPTY, neighbours, largest: *sizes.end() };
        formula.at_least_one(members.iter().copied());
        formula.reasoners.push(Box::new(Area::new(
            members.clone(),
            Arc::new(connection),
            sizes.clone(),
        )));
        let solutions = tuples(12, 2)
            .filter(|bits| is_area((0..12).filter(|&own| bits[own] == 1).collect(), 4, &sizes))
            .map(|bits| solution(members.iter().zip(bits).map(|(&own, bit)| (own, bit == 1))));
        assert_is_sound(formula, &Vec::from_iter(solutions));
    }
}

#[test]
fn a_relation_explains_itself() {
    let blank: Puzzle = ".".repeat(36).parse().unwrap();
    for text in [
        "thermo r1c1 r1c2",
        "sum 17 r1c1 r2c4 r3c2 r4c5",
        "arrow r1c1 / r2c4 r3c2 r4c5",
        "lunchbox 5 r1c1 r1c2 r1c3 r1c4",
    ] {
        let problem = blank.clone().with_rule(rules::parse(text, blank.shape()).unwrap()).problem();
        assert_first_relation_is_sound(problem.structure());
    }
}

fn assert_first_relation_is_sound(structure: &Arc<Structure>) {
    let (relation, all) = (&structure.relations[0], DigitSet::lowest(6));
    let (mut formula, mut vocabulary) = (Formula::new(), Vocabulary::default());
    for cell in 0..36 {
        let digits = if relation.variables.contains(&cell) { all } else { DigitSet::lowest(1) };
        vocabulary.add_variable(digits, &mut formula);
    }
    let subject = Subject::Shared(Arc::clone(structure), 0);
    formula.reasoners.push(Box::new(Narrowing::new(subject, &vocabulary)));
    let mut solutions = Vec::new();
    for tuple in tuples(relation.variables.len(), 6) {
        let held = Vec::from_iter(tuple.into_iter().map(Digit::from_index));
        if relation.narrow(&mut Vec::from_iter(held.iter().copied().map(DigitSet::only))).is_ok() {
            let of_cell = |(&cell, own): (&usize, Digit)| {
                vocabulary.choices(cell).map(move |(digit, literal)| (literal, digit == own))
            };
            solutions.push(solution(relation.variables.iter().zip(held).flat_map(of_cell)));
        }
    }
    assert_is_sound(formula, &solutions);
}

#[test]
fn regions_explain_themselves() {
    let (mut formula, mut vocabulary) = (Formula::new(), Vocabulary::default());
    (0..9).for_each(|_| vocabulary.add_variable(DigitSet::lowest(3), &mut formula));
    let mut together = vec![Literal::TRUE; 81];
    for (one, other) in (0..9).flat_map(|one| (0..one).map(move |other| (one, other))) {
        together[9 * one + other] = formula.new_truth(false);
        together[9 * other + one] = together[9 * one + other];
    }
    let holds = (0..9).flat_map(|cell| vocabulary.choices(cell)).map(|(_, own)| own).collect();
    let statements = Statements { cell_count: 9, digit_count: 3, together, holds };
    let cells_with =
        |labels: &[usize], label| Vec::from_iter((0..9).filter(|&own| labels[own] == label));
    let is_tiling = |labels: &Vec<usize>| {
        labels[0] == 0 && (0..3).all(|label| is_area(cells_with(labels, label), 3, &(3..=3)))
    };
    let pairs = || (0..81).map(|pair| (pair / 9, pair % 9));
    let mut solutions = Vec::new();
    for labels in tuples(9, 3).filter(is_tiling) {
        for digits in tuples(9, 3) {
            if pairs().all(|(a, b)| a == b || labels[a] != labels[b] || digits[a] != digits[b]) {
                let regions =
                    pairs().map(|(a, b)| (statements.together(a, b), labels[a] == labels[b]));
                let choices = pairs().filter(|&(_, digit)| digit < 3);
                let cells = choices
                    .map(|(cell, digit)| (statements.holds(cell, digit), digits[cell] == digit));
                solutions.push(solution(regions.chain(cells)));
            }
        }
    }
    let board = Board::new(Shape::of_parts((3, 3), (1, 3), 1..=3).unwrap(), 3).unwrap();
    formula.reasoners.push(Box::new(Regions::new(board, statements)));
    assert_is_sound(formula, &solutions);
}
