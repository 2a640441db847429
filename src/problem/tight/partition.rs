//! Dealing the terms of a sum into parts.

use std::collections::BTreeMap;

use crate::problem::Structure;

/// Cells outside a part's unit may join it only once this few are left.
const MOST_COMPARED: usize = 128;

/// A factor, and variables that all differ.
pub(super) type Group = (i64, Vec<usize>);

/// Each term in one part, those with large factors first.
pub(super) fn by_factor(mut terms: Vec<(usize, i64)>, structure: &Structure) -> Vec<Group> {
    terms.sort_by_key(|&(_, factor)| (-factor.abs(), factor));
    let groups = |alike: &[(usize, i64)]| {
        let (factor, variables) = (alike[0].1, alike.iter().map(|&(variable, _)| variable));
        cliques(variables.collect(), structure).into_iter().map(move |clique| (factor, clique))
    };
    terms.chunk_by(|one, next| one.1 == next.1).flat_map(groups).collect()
}

/// Parts within these units, which cover the terms once. A cell with the factor 2 stands in two
/// parts, so that it still differs from those with the factor 1.
pub(super) fn in_layers(
    terms: &[(usize, i64)],
    family: &[usize],
    structure: &Structure,
) -> Vec<Group> {
    let mut groups = Vec::new();
    for (&unit, sign) in family.iter().flat_map(|unit| [(unit, 1), (unit, -1)]) {
        let within = terms.iter().filter(|(cell, _)| structure.units.get(unit).contains(cell));
        let mut left = Vec::from_iter(within.map(|&(cell, factor)| (cell, factor * sign)));
        left.retain(|&(_, factor)| factor > 0);
        while let Some(least) = left.iter().map(|&(_, factor)| factor).min() {
            groups.push((least * sign, left.iter().map(|&(cell, _)| cell).collect()));
            left.iter_mut().for_each(|(_, factor)| *factor -= least);
            left.retain(|&(_, factor)| factor > 0);
        }
    }
    groups
}

/// Each time it takes the unit that has the most of the variables that are left.
fn cliques(mut left: Vec<usize>, structure: &Structure) -> Vec<Vec<usize>> {
    let mut counts = BTreeMap::new();
    let units_of = |&variable: &usize| structure.units_of_cell.get(variable);
    left.iter().flat_map(units_of).for_each(|&unit| *counts.entry(unit).or_insert(0) += 1);
    let mut cliques = Vec::new();
    while let Some(&first) = left.first() {
        let fullest =
            counts.iter().rev().max_by_key(|&(_, &count)| count).filter(|&(_, &count)| count > 0);
        let mut clique: Vec<usize> = match fullest {
            Some((unit, _)) => left.extract_if(.., |own| units_of(own).contains(unit)).collect(),
            None => left.extract_if(.., |own| *own == first).collect(),
        };
        if left.len() <= MOST_COMPARED {
            left.retain(|&own| {
                let joins = clique.iter().all(|&member| structure.must_differ(own, member));
                clique.extend(joins.then_some(own));
                !joins
            });
        }
        clique.iter().flat_map(units_of).for_each(|&unit| *counts.entry(unit).or_insert(0) -= 1);
        cliques.push(clique);
    }
    cliques
}
