//! A connected area as clauses. Its *root* is its first variable, from which all the others must be reached.

use super::Atom::{self, Truth};
use super::Speller;
use crate::key::{Key, Settings};
use crate::problem::Connection;

/// How a model says that an area is [connected](Connection).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectionEncoding {
    /// A variable for each cell and each number of steps, which says that a flood from the area's first cell has come there.
    #[default]
    Flood,
    /// Each cell but the first has a parent of lower rank, and ranks are binary numbers. It is smaller, and propagates less.
    Tree,
}

impl ConnectionEncoding {
    pub(crate) const KEY: Key =
        Key::choice("connections", "how an area is shown to be connected", &["flood", "tree"])
            .unwritten_if_empty();

    pub(crate) fn of(settings: &Settings) -> ConnectionEncoding {
        settings.choice(Self::KEY, &[Self::Flood, Self::Tree])
    }
}

pub(super) fn spell(area: &Connection, encoding: ConnectionEncoding, speller: &mut Speller<'_>) {
    let (mut members, mut roots) = (Vec::new(), Vec::new());
    // That some variable before this one is in the area.
    let mut has_begun = speller.truth();
    speller.add([Truth(has_begun, false)]);
    for place in 0..area.neighbours.len() {
        let [is_in, is_root, goes_on] = [(); 3].map(|()| speller.truth());
        speller.add([Truth(is_in, false), Atom::Within(place, area.inside)]);
        speller.add([Truth(is_in, true), speller.outside(place, area.inside)]);
        speller.add([Truth(is_root, false), Truth(is_in, true)]);
        speller.add([Truth(is_root, false), Truth(has_begun, false)]);
        speller.add([Truth(is_root, true), Truth(is_in, false), Truth(has_begun, true)]);
        speller.imply(Some(is_in), [Some(goes_on)], None);
        speller.imply(Some(has_begun), [Some(goes_on)], None);
        speller.imply(Some(goes_on), [Some(has_begun), Some(is_root)], None);
        has_begun = goes_on;
        members.push(is_in);
        roots.push(is_root);
    }
    speller.add([Truth(has_begun, true)]);
    match encoding {
        ConnectionEncoding::Flood => flood(area, &members, roots, speller),
        ConnectionEncoding::Tree => tree(area, &members, &roots, speller),
    }
}

fn flood(area: &Connection, members: &[usize], mut wet: Vec<usize>, speller: &mut Speller<'_>) {
    for _ in speller.deadline.cut_short(1, 1..area.largest) {
        let next = Vec::from_iter(members.iter().map(|_| speller.truth()));
        for (place, neighbours) in area.neighbours.iter().enumerate() {
            let sources = || neighbours.iter().chain([&place]).map(|&source| wet[source]);
            speller.imply(Some(next[place]), [Some(members[place])], None);
            speller.imply(Some(next[place]), sources().map(Some), None);
            for source in sources() {
                speller.add([
                    Truth(source, false),
                    Truth(members[place], false),
                    Truth(next[place], true),
                ]);
            }
        }
        wet = next;
    }
    for (&is_in, is_wet) in members.iter().zip(wet) {
        speller.imply(Some(is_in), [Some(is_wet)], None);
    }
}

fn tree(area: &Connection, members: &[usize], roots: &[usize], speller: &mut Speller<'_>) {
    let bits = area.largest.next_power_of_two().ilog2();
    let ranks: Vec<Vec<usize>> =
        members.iter().map(|_| (0..bits).map(|_| speller.truth()).collect()).collect();
    for (place, neighbours) in speller.deadline.cut_short(8, area.neighbours.iter().enumerate()) {
        let mut grounds = vec![Some(roots[place])];
        for &parent in neighbours {
            // That the rank is above the parent's, in the bits that are still to come.
            let mut is_above = speller.truth();
            grounds.push(Some(is_above));
            speller.imply(Some(is_above), [Some(members[parent])], None);
            for (&own, &other) in ranks[place].iter().zip(&ranks[parent]) {
                let later = speller.truth();
                speller.add([Truth(is_above, false), Truth(own, true), Truth(other, false)]);
                speller.add([Truth(is_above, false), Truth(own, true), Truth(later, true)]);
                speller.add([Truth(is_above, false), Truth(other, false), Truth(later, true)]);
                is_above = later;
            }
            speller.add([Truth(is_above, false)]);
        }
        speller.imply(Some(members[place]), grounds, None);
    }
}
