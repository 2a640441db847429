//! Clauses, diagrams and connections as clauses over their variables and some new truths.
//!
//! Every model can say "one of these holds", so each encoding is written once and serves them all.

mod connection;
mod diagram;

pub use connection::ConnectionEncoding;
pub use diagram::DiagramEncoding;

use crate::deadline::Deadline;
use crate::grid::DigitSet;
use crate::problem::Piece;

/// One of the statements of a clause.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Atom {
    /// The variable at this place in the relation holds one of these digits.
    Within(usize, DigitSet),
    /// The new truth with this number, from 0 in each relation, has this value.
    Truth(usize, bool),
}

/// A new truth, or `None` for one that always holds.
type Fact = Option<usize>;

/// How to spell the pieces that have several encodings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spelling {
    pub diagrams: DiagramEncoding,
    pub connections: ConnectionEncoding,
    pub deadline: Deadline,
}

struct Speller<'a> {
    /// Those that each variable can hold.
    digits: &'a [DigitSet],
    truths: usize,
    visit: &'a mut dyn FnMut(&[Atom]),
    clause: Vec<Atom>,
    deadline: Deadline,
}

impl Spelling {
    /// Shows `visit` each clause, given the digits that each variable can hold. No atom of a clause
    /// is settled by those, and no two are of one place. Past the deadline, clauses may be missing.
    pub fn spell(self, piece: &Piece, digits: &[DigitSet], visit: &mut dyn FnMut(&[Atom])) {
        let Spelling { diagrams, connections, deadline } = self;
        let mut speller = Speller { digits, truths: 0, visit, clause: Vec::new(), deadline };
        match piece {
            Piece::AnyOf(wanted) => {
                speller.add(wanted.iter().enumerate().map(|(place, &own)| Atom::Within(place, own)))
            }
            Piece::Diagram(whole) => match whole.within(digits) {
                Some(paths) => diagram::spell(&paths, diagrams, &mut speller),
                None => speller.add([]),
            },
            Piece::Connected(area) => connection::spell(area, connections, &mut speller),
        }
    }
}

impl Speller<'_> {
    fn truth(&mut self) -> usize {
        self.truths += 1;
        self.truths - 1
    }

    /// That a variable holds none of these digits.
    fn outside(&self, place: usize, digits: DigitSet) -> Atom {
        Atom::Within(place, self.digits[place] - digits)
    }

    fn add(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        self.clause.clear();
        for atom in atoms {
            match atom {
                Atom::Within(place, digits) => match digits & self.digits[place] {
                    DigitSet::EMPTY => {}
                    left if left == self.digits[place] => return,
                    left => self.clause.push(Atom::Within(place, left)),
                },
                Atom::Truth(..) => self.clause.push(atom),
            }
        }
        (self.visit)(&self.clause);
    }

    /// Says that if a fact holds, then so does one of the others, or else the atom.
    fn imply(&mut self, fact: Fact, others: impl IntoIterator<Item = Fact>, atom: Option<Atom>) {
        if let Some(mut others) = others.into_iter().collect::<Option<Vec<usize>>>() {
            others.sort_unstable();
            others.dedup();
            let others = others.into_iter().map(|other| Atom::Truth(other, true));
            self.add(fact.map(|own| Atom::Truth(own, false)).into_iter().chain(others).chain(atom));
        }
    }
}
