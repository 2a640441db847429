//! Forcing chains: suppose a candidate, and follow it until a cell or a digit has nowhere to go.

use std::collections::BTreeSet;

use super::board::Board;
use super::candidates::{Candidate, Candidates};
use super::geometry::{UnitKind, is_pair, is_single};
use super::{Finder, Grounds, Step, Technique};
use crate::grid::{Digit, DigitSet};

pub(super) const FINDER: Finder = Finder::new(find, tell);

/// Something that must be filled: a cell, or a digit in a unit.
#[derive(Clone, Copy)]
enum Need {
    Cell(usize),
    Digit(usize, Digit),
}

impl Need {
    fn unit(self) -> Option<usize> {
        match self {
            Need::Cell(_) => None,
            Need::Digit(unit, _) => Some(unit),
        }
    }
}

/// A candidate that has become true.
#[derive(Clone, Copy)]
struct Forced {
    candidate: Candidate,
    /// `None` for the supposition itself.
    need: Option<Need>,
}

/// What follows from one supposition after another.
struct Trial<'a> {
    board: &'a Board,
    technique: Technique,
    /// In order.
    forced: Vec<Forced>,
    removed: Vec<Candidate>,
    /// For each candidate that was removed, the entry of `forced` that did it.
    remover: Vec<u32>,
}

/// The shortest refutation of any candidate.
fn find(board: &Board, technique: Technique) -> Option<Step> {
    let (mut left, remover) = (board.candidates.clone(), vec![0; board.candidates.slot_count()]);
    let mut trial = Trial { board, technique, forced: Vec::new(), removed: Vec::new(), remover };
    let length_of = |supposed| {
        let emptied = trial.refute(&mut left, supposed)?;
        let (_, length) = trial.causes(emptied);
        Some((length, supposed))
    };
    let (_, best) = board.in_time(board.all_candidates()).filter_map(length_of).min()?;

    let emptied = trial.refute(&mut left, best)?;
    let (causes, length) = trial.causes(emptied);
    let forced: Vec<Forced> = causes.iter().map(|&cause| trial.forced[cause]).collect();
    let cells: Vec<usize> =
        forced.iter().map(|&Forced { candidate: (cell, _), .. }| cell).collect();
    let step = board.removing(technique, &cells, [best], || trial.grounds(&forced, emptied))?;
    Some(Step { rating: step.rating.lengthened(length), ..step })
}

impl Trial<'_> {
    /// The need that the supposition leaves unmet, if there is one. `left` first gets back what the
    /// supposition before had taken.
    fn refute(&mut self, left: &mut Candidates, supposed: Candidate) -> Option<Need> {
        let geometry = &self.board.geometry;
        self.removed.drain(..).for_each(|removed| left.insert(geometry, removed));
        self.forced.clear();
        self.forced.push(Forced { candidate: supposed, need: None });
        let mut next = 0;
        while let Some(&Forced { candidate: candidate @ (cell, digit), .. }) = self.forced.get(next)
        {
            let others = match self.technique {
                Technique::Nishio => DigitSet::EMPTY,
                _ => left[cell] - DigitSet::only(digit),
            };
            let follow = |left: &Candidates, rival| self.follow(left, rival, next);
            if let emptied @ Some(_) = left.remove_rivals(geometry, candidate, others, follow) {
                return emptied;
            }
            next += 1;
        }
        None
    }

    /// Notes a removal, queues what that forces, and returns any need that it leaves unmet.
    #[inline]
    fn follow(
        &mut self,
        left: &Candidates,
        removed @ (cell, digit): Candidate,
        remover: usize,
    ) -> Option<Need> {
        let board = self.board;
        self.removed.push(removed);
        self.remover[left.slot(removed)] = remover as u32;
        // A plain chain has no memory: it goes on only where there were two choices to begin with.
        let remembers = self.technique != Technique::ForcingChain;
        let mut emptied = None;
        // Nishio looks at the places of one digit alone.
        if self.technique != Technique::Nishio {
            emptied = left[cell].is_empty().then_some(Need::Cell(cell));
            if let Some(last) =
                left[cell].single().filter(|_| remembers || is_pair(board.candidates[cell].bits()))
            {
                self.force((cell, last), Need::Cell(cell));
            }
        }
        for unit in board.geometry.units_of(cell) {
            let (places, need) = (left.places(unit, digit), Need::Digit(unit, digit));
            match board.kind(unit) {
                UnitKind::Short => {}
                _ if places == 0 => emptied = emptied.or(Some(need)),
                _ if is_single(places) && (remembers || is_pair(board.places_of(unit, digit))) => {
                    board.cells_at(unit, places).for_each(|last| self.force((last, digit), need))
                }
                _ => {}
            }
        }
        emptied
    }

    fn force(&mut self, candidate: Candidate, need: Need) {
        if self.forced.iter().all(|known| known.candidate != candidate) {
            self.forced.push(Forced { candidate, need: Some(need) });
        }
    }

    /// The candidates that could meet a need before the supposition.
    fn members(&self, need: Need) -> Vec<Candidate> {
        let board = self.board;
        match need {
            Need::Cell(cell) => board.candidates[cell].iter().map(|digit| (cell, digit)).collect(),
            Need::Digit(unit, digit) => board
                .cells_at(unit, board.places_of(unit, digit))
                .map(|cell| (cell, digit))
                .collect(),
        }
    }

    /// The candidates whose removal forced this one.
    fn alternatives(&self, Forced { candidate, need }: Forced) -> impl Iterator<Item = Candidate> {
        let members = need.map_or_else(Vec::new, |need| self.members(need));
        members.into_iter().filter(move |&member| member != candidate)
    }

    fn remover_of(&self, removed: Candidate) -> usize {
        self.remover[self.board.candidates.slot(removed)] as usize
    }

    /// The entries of `forced` that it takes to leave a need unmet, and the length of that argument.
    fn causes(&self, emptied: Need) -> (BTreeSet<usize>, usize) {
        // Each branch of a plain chain counts in full, as it is told from its own start.
        let shares = self.technique != Technique::ForcingChain;
        let (mut causes, mut removals, mut length) = (BTreeSet::new(), BTreeSet::new(), 0);
        let mut waiting = self.members(emptied);
        while let Some(removed) = waiting.pop() {
            let cause = self.remover_of(removed);
            length += usize::from(removals.insert(removed) || !shares);
            if causes.insert(cause) || !shares {
                length += 1;
                waiting.extend(self.alternatives(self.forced[cause]));
            }
        }
        (causes, length.saturating_sub(if shares { 1 } else { 2 }))
    }

    fn grounds(&self, causes: &[Forced], emptied: Need) -> Grounds {
        let (board, lost) = (self.board, self.members(emptied));
        let mut grounds = board.grounds(lost.iter().copied(), emptied.unit().as_slice());
        let removal = |removed| [self.forced[self.remover_of(removed)].candidate, removed];
        for &forced in causes {
            for removed in self.alternatives(forced) {
                board.add_weak_link(&mut grounds, removal(removed));
                board.add_strong_link(
                    &mut grounds,
                    [removed, forced.candidate],
                    forced.need.and_then(Need::unit),
                );
            }
        }
        lost.into_iter().for_each(|removed| board.add_weak_link(&mut grounds, removal(removed)));
        grounds
    }
}

fn tell(step: &Step) -> String {
    let Grounds { candidates: lost, links, rules } = &step.grounds;
    let mut forced: Vec<_> = links.iter().filter(|link| link.is_strong).collect();
    forced.dedup_by_key(|link| link.to);
    let consequences = forced.iter().map(|link| match link.rule {
        None => format!("{} (its last candidate), ", step.claim(link.to)),
        Some(unit) => format!("{} (its last place in {}), ", step.claim(link.to), rules[unit]),
    });
    let end = match lost.iter().all(|other| other.cell == lost[0].cell) {
        true => format!("{} has no candidate", lost[0].cell),
        false => format!("{} has no place for {}", rules[0], step.symbol(lost[0].digit)),
    };
    let and = if forced.is_empty() { "" } else { "and " };
    format!(
        "if {}, then {}{and}{end}",
        step.claim(step.eliminations[0]),
        consequences.collect::<String>()
    )
}
