//! Forcing chains: suppose a candidate, and follow it until a cell or a digit has nowhere to go.

use std::collections::BTreeSet;

use super::board::{Board, Candidate, is_pair, is_single};
use super::geometry::UnitKind;
use super::{Step, Technique};
use crate::grid::{Digit, DigitSet};

/// Something that must be filled: a cell, or a digit in a unit.
#[derive(Clone, Copy)]
enum Need {
    Cell(usize),
    Digit(usize, Digit),
}

/// Follows one supposition after another, and undoes each.
struct Trial<'a> {
    board: &'a Board,
    technique: Technique,
    candidates: Vec<DigitSet>,
    places: Vec<u128>,
    /// What has become true, in order, with the need that forced it.
    placed: Vec<(Candidate, Option<Need>)>,
    removed: Vec<Candidate>,
    /// For each candidate that was removed, the entry of `placed` that did it.
    remover: Vec<u32>,
}

/// The shortest refutation of any candidate.
pub(super) fn find(board: &Board, technique: Technique) -> Option<Step> {
    let (candidates, places) = (board.candidates.clone(), board.places.clone());
    let remover = vec![0; candidates.len() * board.side()];
    let mut trial = Trial {
        board,
        technique,
        candidates,
        places,
        placed: Vec::new(),
        removed: Vec::new(),
        remover,
    };
    let (_, best) = board
        .in_time(board.all_candidates())
        .filter_map(|supposed| trial.refute(supposed).map(|need| (trial.causes(need).1, supposed)))
        .min()?;

    let emptied = trial.refute(best)?;
    let (causes, length) = trial.causes(emptied);
    let cells: Vec<usize> = causes.iter().map(|&it| trial.placed[it].0.0).collect();
    let step = board.removing(technique, &cells, [best], || trial.reason(&causes, emptied))?;
    Some(Step { rating: step.rating.lengthened(length), ..step })
}

impl Trial<'_> {
    /// The need that the supposition leaves unmet, if there is one.
    fn refute(&mut self, supposed: Candidate) -> Option<Need> {
        self.undo();
        let board = self.board;
        self.placed.push((supposed, None));
        let mut next = 0;
        while let Some(&((cell, digit), _)) = self.placed.get(next) {
            let others = self.candidates[cell] - DigitSet::only(digit);
            for other in others.iter() {
                if let emptied @ Some(_) = self.remove((cell, other), next) {
                    return emptied;
                }
            }
            for &(unit, bit) in board.geometry.homes.get(cell) {
                for peer in
                    board.cells_at(unit, self.places[unit * board.side() + digit.index()] & !bit)
                {
                    if let emptied @ Some(_) = self.remove((peer, digit), next) {
                        return emptied;
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// Removes a candidate, queues what that forces, and returns any need that it leaves unmet.
    #[inline]
    fn remove(&mut self, (cell, digit): Candidate, remover: usize) -> Option<Need> {
        let (board, is_nishio) = (self.board, self.technique == Technique::Nishio);
        if is_nishio && digit != self.placed[0].0.1 {
            return None;
        }
        // A plain chain has no memory: it goes on only where there were two choices to begin with.
        let remembers = self.technique != Technique::ForcingChain;
        self.removed.push((cell, digit));
        self.remover[cell * board.side() + digit.index()] = remover as u32;
        let left = self.candidates[cell] - DigitSet::only(digit);
        self.candidates[cell] = left;
        let mut emptied = (left.is_empty() && !is_nishio).then_some(Need::Cell(cell));
        if let Some(last) = left
            .single()
            .filter(|_| !is_nishio && (remembers || is_pair(board.candidates[cell].bits())))
        {
            self.force((cell, last), Need::Cell(cell));
        }
        for &(unit, bit) in board.geometry.homes.get(cell) {
            let places = &mut self.places[unit * board.side() + digit.index()];
            *places &= !bit;
            let (left, need) = (*places, Need::Digit(unit, digit));
            match board.kind(unit) {
                UnitKind::Short => {}
                _ if left == 0 => emptied = emptied.or(Some(need)),
                _ if is_single(left) && (remembers || is_pair(board.places_of(unit, digit))) => {
                    board.cells_at(unit, left).for_each(|last| self.force((last, digit), need))
                }
                _ => {}
            }
        }
        emptied
    }

    fn force(&mut self, candidate: Candidate, need: Need) {
        if self.placed.iter().all(|it| it.0 != candidate) {
            self.placed.push((candidate, Some(need)));
        }
    }

    fn undo(&mut self) {
        let board = self.board;
        for (cell, digit) in self.removed.drain(..) {
            self.candidates[cell] = board.candidates[cell];
            for &(unit, bit) in board.geometry.homes.get(cell) {
                self.places[unit * board.side() + digit.index()] |= bit;
            }
        }
        self.placed.clear();
    }

    fn members(&self, need: Need) -> Vec<Candidate> {
        let board = self.board;
        match need {
            Need::Cell(cell) => board.candidates[cell].iter().map(|it| (cell, it)).collect(),
            Need::Digit(unit, digit) => {
                board.cells_at(unit, board.places_of(unit, digit)).map(|it| (it, digit)).collect()
            }
        }
    }

    /// The entries of `placed` that it takes to leave a need unmet, and the length of that argument.
    fn causes(&self, emptied: Need) -> (BTreeSet<usize>, usize) {
        // Each branch of a plain chain counts in full, as it is told from its own start.
        let shares = self.technique != Technique::ForcingChain;
        let (mut causes, mut removals, mut length) = (BTreeSet::new(), BTreeSet::new(), 0);
        let mut waiting = self.members(emptied);
        while let Some((cell, digit)) = waiting.pop() {
            let cause = self.remover[cell * self.board.side() + digit.index()] as usize;
            length += usize::from(removals.insert((cell, digit)) || !shares);
            if causes.insert(cause) || !shares {
                length += 1;
                let (forced, need) = self.placed[cause];
                waiting.extend(
                    need.into_iter().flat_map(|it| self.members(it)).filter(|&it| it != forced),
                );
            }
        }
        (causes, length.saturating_sub(if shares { 1 } else { 2 }))
    }

    fn reason(&self, causes: &BTreeSet<usize>, emptied: Need) -> String {
        let board = self.board;
        let claim = |&cause: &usize| {
            let ((cell, digit), need) = self.placed[cause];
            let (cell, digit) = (board.cell(cell), board.symbol(digit));
            match need {
                None => format!("if {cell} is {digit}, then "),
                Some(Need::Cell(_)) => format!("{cell} is {digit} (its last candidate), "),
                Some(Need::Digit(unit, _)) => {
                    format!("{cell} is {digit} (its last place in {}), ", board.name_unit(unit))
                }
            }
        };
        let end = match emptied {
            Need::Cell(cell) => format!("{} has no candidate", board.cell(cell)),
            Need::Digit(unit, digit) => {
                format!("{} has no place for {}", board.name_unit(unit), board.symbol(digit))
            }
        };
        let link = if causes.len() > 1 { "and " } else { "" };
        format!("{}{link}{end}", causes.iter().map(claim).collect::<String>())
    }
}
