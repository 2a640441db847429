//! Clauses, diagrams and connections as items and options of an exact cover.

use std::ops::Range;

use super::spelling::{Atom, Spelling};
use super::{ItemKind, Matrix, Size};
use crate::deadline::Deadline;
use crate::grid::DigitSet;
use crate::problem::{Diagram, Piece};

/// Nodes are matched by the figures of their numbers in this base, which keeps wide layers from taking quadratic room.
const BASE: usize = 8;

/// Takes options and items: a matrix keeps them, and a size only counts them.
pub(super) trait Sink {
    fn options(&mut self, count: usize) -> Range<usize>;
    fn item(&mut self, kind: ItemKind, options: &mut dyn Iterator<Item = usize>);

    /// Adds options of which a cover has exactly one.
    fn choice(&mut self, count: usize) -> Range<usize> {
        let options = self.options(count);
        self.item(ItemKind::Primary, &mut options.clone());
        options
    }
}

impl Sink for Matrix {
    fn options(&mut self, count: usize) -> Range<usize> {
        self.add_options(count)
    }

    fn item(&mut self, kind: ItemKind, options: &mut dyn Iterator<Item = usize>) {
        self.add_item(kind, options);
    }
}

impl Sink for Size {
    fn options(&mut self, count: usize) -> Range<usize> {
        self.variables += count as u64;
        0..count
    }

    fn item(&mut self, _: ItemKind, options: &mut dyn Iterator<Item = usize>) {
        self.add(1, options.count() as u64);
    }
}

/// `terms` has the options of each variable, one for each of its digits.
pub(super) fn add(sink: &mut dyn Sink, piece: &Piece, terms: &[Range<usize>], deadline: Deadline) {
    let digits = Vec::from_iter(terms.iter().map(|options| DigitSet::lowest(options.len())));
    if let Piece::Diagram(diagram) = piece {
        return add_diagram(sink, diagram, terms, deadline);
    }
    // The option for "false" of each new truth. That for "true" follows it.
    let mut truths: Vec<usize> = Vec::new();
    Spelling { deadline, ..Spelling::default() }.spell(piece, &digits, &mut |atoms| {
        let mut breaches = |atom: &Atom| match *atom {
            Atom::Within(place, wanted) => (digits[place] - wanted)
                .iter()
                .map(|digit| terms[place].start + digit.index())
                .collect(),
            Atom::Truth(number, value) => {
                truths.resize_with(truths.len().max(number + 1), || sink.choice(2).start);
                vec![truths[number] + usize::from(!value)]
            }
        };
        let breaches = Vec::from_iter(atoms.iter().map(&mut breaches));
        add_clause(sink, &breaches);
    });
}

/// Says that some statement holds, given the options that break each.
fn add_clause(sink: &mut dyn Sink, breaches: &[Vec<usize>]) {
    if breaches.len() == 2 {
        return sink.item(ItemKind::Secondary, &mut breaches.iter().flatten().copied());
    }
    for (reason, breaches) in sink.choice(breaches.len()).zip(breaches) {
        sink.item(ItemKind::Secondary, &mut breaches.iter().copied().chain([reason]));
    }
}

/// An option for each edge. One is chosen in each layer: it has that variable's digit, and starts
/// where the one before it ends.
fn add_diagram(sink: &mut dyn Sink, diagram: &Diagram, terms: &[Range<usize>], deadline: Deadline) {
    let mut arriving: Vec<(usize, usize)> = Vec::new();
    for (place, layer) in deadline.cut_short(1, diagram.layers().iter().enumerate()) {
        let edges = sink.choice(layer.len()).zip(layer);
        for (own, digit) in terms[place].clone().zip(DigitSet::lowest(terms[place].len()).iter()) {
            let lacking = edges.clone().filter(|(_, edge)| !edge.digits.contains(digit));
            sink.item(ItemKind::Secondary, &mut lacking.map(|(option, _)| option).chain([own]));
        }
        let width = diagram.width(place);
        for unit in (0..).map(|power| BASE.pow(power)).take_while(|&unit| unit < width) {
            for figure in 0..width.div_ceil(unit).min(BASE) {
                let here = arriving.iter().filter(|(_, to)| to / unit % BASE == figure);
                let elsewhere = edges.clone().filter(|(_, edge)| edge.from / unit % BASE != figure);
                let mut options =
                    here.map(|&(option, _)| option).chain(elsewhere.map(|(option, _)| option));
                sink.item(ItemKind::Primary, &mut options);
            }
        }
        arriving = edges.map(|(option, edge)| (option, edge.to)).collect();
    }
}
