//! A connected area whose size lies between two limits.
//!
//! A place is *in*, *out* or *open*. The area spreads from a *root*, which is one of the places that are in.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Conflict, Inference, Literal, Past, Reasoner};
use crate::problem::Connection;

const FAR: u32 = u32::MAX;

pub(in super::super) struct Area {
    /// For each place, the literal that puts it in the area. That some place is in is not checked here.
    members: Vec<Literal>,
    connection: Arc<Connection>,
    sizes: RangeInclusive<usize>,
    values: Vec<Option<bool>>,
    /// The fewest open places on a way from the root to each place, itself included.
    distances: Vec<u32>,
    queue: VecDeque<usize>,
    visits: Vec<Visit>,
}

/// What the depth-first walk knows of a place.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// When it was reached, from 1, and the earliest place that its subtree touches.
    time: usize,
    earliest: usize,
    parent: usize,
    next_neighbour: usize,
    /// Whether some place in its subtree is in.
    has_member: bool,
    /// How many places hang on it alone.
    dependants: usize,
}

impl Area {
    pub fn new(
        members: Vec<Literal>,
        connection: Arc<Connection>,
        sizes: RangeInclusive<usize>,
    ) -> Area {
        let (values, distances, visits) = Default::default();
        Area { members, connection, sizes, values, distances, queue: VecDeque::new(), visits }
    }

    fn places_in(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&place| self.values[place] == Some(true))
    }

    /// Finds the distances up to a limit, and counts the places that have one.
    fn spread(&mut self, root: usize, limit: u32) -> usize {
        self.distances.clear();
        self.distances.resize(self.values.len(), FAR);
        self.distances[root] = 0;
        self.queue.push_back(root);
        let mut reached = 0;
        while let Some(place) = self.queue.pop_front() {
            reached += 1;
            let distance = self.distances[place];
            for &next in &self.connection.neighbours[place] {
                match self.values[next] {
                    _ if self.distances[next] != FAR => {}
                    Some(true) => {
                        self.distances[next] = distance;
                        self.queue.push_front(next);
                    }
                    None if distance < limit => {
                        self.distances[next] = distance + 1;
                        self.queue.push_back(next);
                    }
                    _ => {}
                }
            }
        }
        reached
    }

    /// Puts out the places that the latest spread did not come to.
    fn draw_far(&self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        let mut far = (0..self.members.len()).filter(|&place| self.distances[place] == FAR);
        far.try_for_each(|place| inference.draw(!self.members[place], place as u32))
    }

    /// A small area must stay near each of its pieces, and not only near that of the root.
    fn draw_far_from_other_pieces(
        &mut self,
        root: usize,
        spare: u32,
        inference: &mut Inference<'_>,
    ) -> Result<(), Conflict> {
        let mut others = Vec::from_iter(self.places_in());
        self.spread(root, 0);
        loop {
            others.retain(|&place| self.distances[place] != 0);
            let Some(&other) = others.last() else { return Ok(()) };
            inference.spend(3 * self.members.len() + 25 * self.spread(other, spare));
            self.draw_far(inference)?;
        }
    }

    /// Draws the places without which the area would fall apart or be too small, by Tarjan's walk.
    fn draw_cut_places(
        &mut self,
        root: usize,
        reached: usize,
        inference: &mut Inference<'_>,
    ) -> Result<(), Conflict> {
        let visits = &mut self.visits;
        visits.clear();
        visits.resize(self.values.len(), Visit::default());
        visits[root] = Visit { time: 1, earliest: 1, ..Visit::default() };
        let (mut place, mut time) = (root, 1);
        loop {
            let own = visits[place];
            if let Some(&next) = self.connection.neighbours[place].get(own.next_neighbour) {
                visits[place].next_neighbour += 1;
                if visits[next].time > 0 {
                    visits[place].earliest = own.earliest.min(visits[next].time);
                } else if self.distances[next] != FAR {
                    time += 1;
                    let has_member = self.values[next] == Some(true);
                    visits[next] = Visit {
                        time,
                        earliest: time,
                        parent: place,
                        has_member,
                        ..Visit::default()
                    };
                    place = next;
                }
                continue;
            }
            if place == root {
                return Ok(());
            }
            if reached - 1 - own.dependants < *self.sizes.start() {
                inference.draw(self.members[place], place as u32)?;
            }
            let parent = &mut visits[own.parent];
            parent.earliest = parent.earliest.min(own.earliest);
            parent.has_member |= own.has_member;
            if own.earliest >= parent.time {
                parent.dependants += time - own.time + 1;
                if own.has_member {
                    inference.draw(self.members[own.parent], own.parent as u32)?;
                }
            }
            place = own.parent;
        }
    }

    /// If the area cannot spread far enough from a root, lists the places that are to blame.
    fn blame(&mut self, root: usize, limit: u32) -> Option<Vec<usize>> {
        let reached = self.spread(root, limit);
        let stranded = self.places_in().find(|&place| self.distances[place] == FAR);
        if stranded.is_none() && reached >= *self.sizes.start() {
            return None;
        }
        let is_wall = |&place: &usize| {
            self.values[place] == Some(false)
                && self.connection.neighbours[place]
                    .iter()
                    .any(|&near| self.distances[near] < limit)
        };
        let mut blamed = Vec::from_iter((0..self.values.len()).filter(is_wall));
        match limit {
            FAR => blamed.extend(
                stranded.filter(|_| reached >= *self.sizes.start()).into_iter().chain([root]),
            ),
            _ => blamed.extend(self.places_in()),
        }
        Some(blamed)
    }
}

impl Reasoner for Area {
    fn triggers(&self) -> Vec<Literal> {
        self.members.iter().flat_map(|&member| [member, !member]).collect()
    }

    fn propagate(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        self.values.clear();
        self.values.extend(self.members.iter().map(|&member| inference.value(member)));
        inference.spend(6 * self.members.len());
        let Some(root) = self.places_in().next() else { return Ok(()) };
        let Some(spare) = self.sizes.end().checked_sub(self.places_in().count()) else {
            return inference.draw(Literal::FALSE, FAR);
        };
        if spare < self.members.len() / 4 {
            self.draw_far_from_other_pieces(root, spare as u32, inference)?;
        }
        let reached = self.spread(root, spare as u32);
        inference.spend(60 * reached);
        if reached < *self.sizes.start() {
            return inference.draw(Literal::FALSE, FAR);
        }
        self.draw_far(inference)?;
        self.draw_cut_places(root, reached, inference)
    }

    fn explain(
        &mut self,
        drawn: Literal,
        note: u32,
        past: &mut Past<'_>,
        causes: &mut Vec<Literal>,
    ) {
        self.values.clear();
        self.values.extend(self.members.iter().map(|&member| past.value(member)));
        past.spend(50 * self.members.len());
        // Suppose the opposite of what was drawn, and see why that fails.
        let supposed = note as usize;
        let first = self.places_in().next();
        if let Some(&member) = self.members.get(supposed) {
            self.values[supposed] = Some(member != drawn);
        }
        let roots = Vec::from_iter(
            first
                .into_iter()
                .chain(self.places_in().find(|&own| own == supposed))
                .filter(|&own| self.values[own] == Some(true)),
        );
        let blamed = match self.sizes.end().checked_sub(self.places_in().count()) {
            None => Some(self.places_in().collect()),
            Some(spare) => [FAR, spare as u32].into_iter().find_map(|limit| {
                roots.iter().filter_map(|&root| self.blame(root, limit)).min_by_key(Vec::len)
            }),
        };
        // All that was known is always enough.
        let blamed = blamed.unwrap_or_else(|| (0..self.values.len()).collect());
        for place in blamed.into_iter().filter(|&place| place != supposed) {
            let member = self.members[place];
            causes.extend(self.values[place].map(|is_in| if is_in { !member } else { member }));
        }
    }
}
