//! States a [`Sandwich`] by where its crusts are, and by which digits lie between them.

use std::ops::{Range, RangeInclusive};

use super::contents::choose_set;
use super::{Formula, Literal, Vocabulary};
use crate::grid::{Digit, DigitSet, Shape};
use crate::problem::Sandwich;

/// The fillings are found by trying every set of digits, which only a short line allows.
pub(super) const LENGTHS: RangeInclusive<usize> = 3..=12;

pub(super) fn add(
    sandwich: &Sandwich,
    shape: Shape,
    vocabulary: &mut Vocabulary,
    formula: &mut Formula,
) {
    formula.has_summaries = true;
    let cells = &sandwich.cells;
    let all = DigitSet::all(shape);
    let crusts: DigitSet = all.first().into_iter().chain(all.last()).collect();
    let sum = |set: DigitSet| set.iter().map(|digit| shape.value(digit)).sum::<i64>();
    let sets = (0..1 << (cells.len() - 2)).map(|bits| DigitSet::from_bits(bits << 1));
    let fillings = Vec::from_iter(sets.filter(|&set| sum(set) == sandwich.sum));

    let is_crust =
        Vec::from_iter(cells.iter().map(|&cell| vocabulary.within(cell, crusts, formula)));
    let is_between = Vec::from_iter(cells.iter().map(|_| formula.new_truth(true)));
    let is_in_filling = Vec::from_iter(all.iter().map(|_| formula.new_truth(true)));
    for (&cell, &is_between) in cells.iter().zip(&is_between) {
        for (digit, holds) in vocabulary.choices(cell) {
            formula.at_least_one([!holds, !is_between, is_in_filling[digit.index()]]);
            formula.at_least_one([!holds, is_between, !is_in_filling[digit.index()]]);
        }
    }

    // The crusts and the filling each choose a set, of places and of digits.
    let places = |range: Range<usize>| range.map(Digit::from_index).collect::<DigitSet>();
    let ends = (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let fits =
        |&(first, last): &(usize, usize)| fillings.iter().any(|set| set.len() == last - first - 1);
    let ends = Vec::from_iter(ends.filter(fits));
    let spans = Vec::from_iter(ends.iter().map(|&(first, last)| places(first + 1..last)));
    let pairs = Vec::from_iter(
        ends.iter().map(|&(first, last)| places(first..last + 1) - places(first + 1..last)),
    );
    let is_span = Vec::from_iter(ends.iter().map(|_| formula.new_truth(true)));
    let is_filling = Vec::from_iter(fillings.iter().map(|_| formula.new_truth(true)));
    choose_set(&spans, &is_span, &is_between, formula);
    choose_set(&pairs, &is_span, &is_crust, formula);
    choose_set(&fillings, &is_filling, &is_in_filling, formula);
    let has_length: Vec<Literal> = cells.iter().map(|_| formula.new_truth(true)).collect();
    let lengths =
        |sets: &[DigitSet]| Vec::from_iter(sets.iter().map(|set| places(set.len()..set.len() + 1)));
    choose_set(&lengths(&spans), &is_span, &has_length, formula);
    choose_set(&lengths(&fillings), &is_filling, &has_length, formula);
}
