//! The propagator of a diagram. It looks only at the nodes that the candidates reach.

use std::cell::RefCell;

use super::Diagram;
use crate::grid::DigitSet;

/// Keeps the digits that lie on some path.
pub(super) fn narrow(diagram: &Diagram, digits: &mut [DigitSet]) {
    thread_local!(static ROOM: RefCell<Room> = RefCell::default());
    ROOM.with_borrow_mut(|room| {
        room.go_forward(diagram, digits);
        room.come_back(diagram, digits);
    });
}

#[derive(Default)]
struct Room {
    /// The places of the edges that were taken, layer by layer.
    taken: Vec<u32>,
    /// Where each layer starts among those, and where its nodes do among the marks.
    starts: Vec<(usize, usize)>,
    /// For each node: whether it is reached, and on the way back whether it leads to the end.
    marks: Vec<bool>,
}

impl Room {
    fn go_forward(&mut self, diagram: &Diagram, digits: &[DigitSet]) {
        self.starts.clear();
        self.marks.clear();
        self.marks.resize(diagram.first_edges.entry_count() + 1, false);
        self.marks[0] = true;
        let (mut count, mut first_node) = (0, 0);
        for ((edges, firsts), &own) in
            diagram.layers().iter().zip(diagram.first_edges.iter()).zip(digits)
        {
            self.starts.push((count, first_node));
            self.taken.resize(self.taken.len().max(count + edges.len()), 0);
            let (before, after) = self.marks[first_node..].split_at_mut(firsts.len() - 1);
            for (is_reached, ends) in before.iter_mut().zip(firsts.windows(2)) {
                if std::mem::take(is_reached) {
                    for (index, edge) in (ends[0]..).zip(&edges[ends[0] as usize..ends[1] as usize])
                    {
                        let fits = !(edge.digits & own).is_empty();
                        after[edge.to] |= fits;
                        self.taken[count] = index;
                        count += usize::from(fits);
                    }
                }
            }
            first_node += before.len();
        }
        self.starts.push((count, first_node));
    }

    fn come_back(&mut self, diagram: &Diagram, digits: &mut [DigitSet]) {
        for (place, edges) in diagram.layers().iter().enumerate().rev() {
            let ((first, first_node), (end, next_node)) =
                (self.starts[place], self.starts[place + 1]);
            let (before, after) = self.marks[first_node..].split_at_mut(next_node - first_node);
            let mut used = 0;
            for &index in &self.taken[first..end] {
                let edge = &edges[index as usize];
                before[edge.from] |= after[edge.to];
                used |= edge.digits.bits() & u128::from(after[edge.to]).wrapping_neg();
            }
            digits[place] = digits[place] & DigitSet::from_bits(used);
        }
    }
}
