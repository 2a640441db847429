//! Finds which lost digits keep a relation from holding, by giving back all the others.

use crate::grid::{Digit, DigitSet};
use crate::problem::{Diagram, Form, Piece, Relation, Sum};

/// Giving variables back one by one takes a narrowing each, which is too dear for more than these.
const MOST_TRIALS: usize = 32;

/// Two sets of digits for each variable of a relation, and room to work in.
#[derive(Default)]
pub(super) struct Domains {
    /// With these, the relation cannot hold.
    pub narrow: Vec<DigitSet>,
    /// The most that `narrow` may grow to.
    pub wide: Vec<DigitSet>,
    trial: Vec<DigitSet>,
    marks: Vec<bool>,
}

/// Widens the narrow domains so that the relation still cannot hold. Returns how many narrowings that was worth.
pub(super) fn widen(relation: &Relation, domains: &mut Domains) -> usize {
    match &relation.form {
        Form::Piece(Piece::Diagram(diagram)) => widen_diagram(diagram, domains),
        Form::Pairs(partners) => widen_pair(partners.each_ref().map(|own| &own[..]), domains),
        Form::Sum(sum) if widen_bounds(sum, domains) => {}
        _ => return widen_by_trial(relation, domains),
    }
    1
}

fn widen_pair(partners: [&[DigitSet]; 2], Domains { narrow, wide, .. }: &mut Domains) {
    for own in 0..2 {
        let other = narrow[1 - own];
        let is_lonely = |digit: &Digit| (partners[own][digit.index()] & other).is_empty();
        narrow[own] = wide[own].iter().filter(is_lonely).collect();
    }
}

/// After Gange, Stuckey and Szymanek (2011): a digit stays lost only if it would lead from a node
/// that the start reaches to one that reaches the end.
fn widen_diagram(diagram: &Diagram, Domains { narrow, wide, marks, .. }: &mut Domains) {
    let layers = diagram.layers();
    let node_count: usize = (0..=layers.len()).map(|layer| diagram.width(layer)).sum();
    marks.clear();
    marks.resize(2 * node_count, false);
    let (reaches_end, is_reached) = marks.split_at_mut(node_count);
    let mut first = node_count - 1;
    reaches_end[first] = true;
    for (place, edges) in layers.iter().enumerate().rev() {
        let next = first;
        first -= diagram.width(place);
        for edge in edges {
            reaches_end[first + edge.from] |=
                reaches_end[next + edge.to] & !(edge.digits & narrow[place]).is_empty();
        }
    }
    is_reached[0] = true;
    for (place, edges) in layers.iter().enumerate() {
        let next = first + diagram.width(place);
        let bridges = edges
            .iter()
            .filter(|edge| is_reached[first + edge.from] && reaches_end[next + edge.to]);
        narrow[place] = bridges.fold(wide[place], |digits, edge| digits - edge.digits);
        for edge in edges {
            is_reached[next + edge.to] |=
                is_reached[first + edge.from] & !(edge.digits & narrow[place]).is_empty();
        }
        first = next;
    }
}

/// If the sum is sure to be too large or too small, hands its margin out to the terms in turn.
fn widen_bounds(sum: &Sum, Domains { narrow, wide, .. }: &mut Domains) -> bool {
    for sign in [1, -1] {
        let least = |term: usize, digits: DigitSet| {
            let (low, high) = sum.range(term, digits);
            (sign * low).min(sign * high)
        };
        let reached: i64 = narrow.iter().enumerate().map(|(term, &own)| least(term, own)).sum();
        let mut margin = reached - sign * sum.total - 1;
        if margin < 0 || narrow.contains(&DigitSet::EMPTY) {
            continue;
        }
        for (term, own) in narrow.iter_mut().enumerate() {
            let before = least(term, *own);
            let fits = |digit: &Digit| least(term, DigitSet::only(*digit)) >= before - margin;
            *own = wide[term].iter().filter(fits).collect();
            margin -= before - least(term, *own);
        }
        return true;
    }
    false
}

fn widen_by_trial(relation: &Relation, Domains { narrow, wide, trial, .. }: &mut Domains) -> usize {
    let mut trials = 0;
    for place in 0..narrow.len() {
        if narrow[place] != wide[place] && trials < MOST_TRIALS {
            trials += 1;
            trial.clone_from(narrow);
            trial[place] = wide[place];
            if relation.narrow(trial).is_err() {
                narrow[place] = wide[place];
            }
        }
    }
    trials
}
