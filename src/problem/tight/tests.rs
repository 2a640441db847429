//! Every tight sum faces one test: the list of all ways to fill its cells.

use super::*;
use crate::grid::{Cell, DigitSet, Shape};
use crate::problem::{Lowering, Source};

/// A few cells of the first two rows, which are units.
fn random_sum(random: &mut fastrand::Rng) -> Arc<Structure> {
    let shape = Shape::with_side(random.choice([6, 9, 9, 16, 20]).unwrap()).unwrap();
    let mut lowering = Lowering::new(shape);
    lowering.begin_rule("test", Source::Own, false);
    let row = |row: usize| (0..shape.columns()).map(move |column| Cell::new(row, column));
    (0..2).for_each(|own| lowering.all_different(row(own)));
    let (rows, count) = (random.usize(1..=2), random.usize(1..=6));
    let factors = random.choice([&[1][..], &[1], &[1, -1], &[1, 1, -1, 2, -10]]).unwrap();
    let cells = random.choose_multiple((0..rows).flat_map(row), count);
    let terms =
        Vec::from_iter(cells.into_iter().map(|cell| (cell, *random.choice(factors).unwrap())));
    let total = terms.iter().map(|(_, factor)| factor * random.i64(shape.values())).sum();
    lowering.sum(terms, total);
    Arc::new(lowering.finish())
}

/// The digits of each cell in the ways to reach the total.
fn supported(structure: &Structure, sum: &TightSum, digits: &[DigitSet]) -> Vec<DigitSet> {
    let relation = &structure.relations[0];
    let Form::Sum(own) = &relation.form else { unreachable!() };
    let factor =
        |variable| own.factors[relation.variables.iter().position(|it| it == variable).unwrap()];
    let mut ways = vec![Vec::new()];
    for (place, &later) in sum.variables.iter().enumerate() {
        let longer =
            |way: Vec<_>| digits[place].iter().map(move |digit| [&way[..], &[digit]].concat());
        ways = ways.into_iter().flat_map(longer).collect();
        ways.retain(|way| {
            (0..place).all(|earlier| {
                way[earlier] != way[place] || !structure.must_differ(sum.variables[earlier], later)
            })
        });
    }
    ways.retain(|way| {
        way.iter()
            .zip(&sum.variables)
            .map(|(digit, cell)| i64::from(digit.get()) * factor(cell))
            .sum::<i64>()
            == own.total
    });
    (0..digits.len()).map(|place| ways.iter().map(|way| way[place]).collect()).collect()
}

#[test]
fn a_tight_sum_keeps_every_digit_that_fits_and_judges_full_cells_exactly() {
    let (random, mut narrowed, mut refuted) = (&mut fastrand::Rng::with_seed(1), 0, 0);
    for case in 0..6000 {
        let rules = Tightened::new(&random_sum(random), Deadline::NEVER);
        let (sum, shape) = (rules.sums[0].as_ref().unwrap(), rules.structure.ranges.shape);
        let mut draw = |_| {
            let count = random.usize(1..=if case % 4 == 0 { 1 } else { 4 });
            DigitSet::from_iter(random.choose_multiple(shape.digits(), count))
        };
        let before = Vec::from_iter(sum.variables.iter().map(&mut draw));
        let (fitting, mut after) = (supported(&rules.structure, sum, &before), before.clone());
        if sum.narrow(&mut after).is_err() {
            assert!(fitting[0].is_empty(), "{sum:?} refutes {before:?}");
            refuted += 1;
            continue;
        }
        for place in 0..before.len() {
            let is_between = (fitting[place] - after[place]).is_empty()
                && (after[place] - before[place]).is_empty();
            assert!(is_between, "{sum:?} makes {after:?} of {before:?}");
        }
        // Repeats among filled cells are for the units to notice.
        if after.iter().all(|own| own.len() == 1)
            && DigitSet::from_iter(after.iter().flat_map(|own| own.iter())).len() == after.len()
        {
            assert!(after != before || fitting == after, "{sum:?} accepts {before:?}");
        }
        narrowed += usize::from(after != before);
    }
    assert!(narrowed > 500 && refuted > 500, "{narrowed} narrowed, {refuted} refuted");
}
