//! Alternating inference chains: if the first candidate is false, the last is true.
//!
//! A *strong* link joins two candidates of which one is true, and a *weak* link two of which one
//! is false. Whatever is weakly linked to both ends goes.

use super::board::{Board, Candidate, is_pair};
use super::geometry::UnitKind;
use super::{Rating, Step, Technique};
use crate::grid::DigitSet;

/// A chain on one digit that is no loop.
const OPEN_ON_ONE_DIGIT: Rating = Rating(66);

/// The links that a search may follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Links {
    OneDigit,
    /// Through cells with two candidates, and back to the start.
    LoopOfPairs,
    Any,
}

pub(super) fn find(board: &Board, links: Links) -> Option<Step> {
    let mut search = Search {
        board,
        links,
        marks: vec![[0; 3]; board.candidates.len() * board.side()],
        round: 0,
        path: Vec::new(),
    };
    let mut best: Option<(Rating, Vec<Candidate>)> = None;
    for start in board.in_time(board.all_candidates()) {
        best = search.from(start, best.as_ref().map(|it| it.0)).or(best);
    }
    best.and_then(|(rating, chain)| step(board, rating, &chain))
}

struct Search<'a> {
    board: &'a Board,
    links: Links,
    /// For each candidate, the last round in which it was reached as false, was reached as true,
    /// and was weakly linked to the start.
    marks: Vec<[u32; 3]>,
    round: u32,
    /// Breadth first: each candidate with the entry that led to it, and its number in the chain.
    path: Vec<(Candidate, usize, usize)>,
}

const NEAR_START: usize = 2;

impl Search<'_> {
    /// The easiest chain from this candidate, if it is easier than `limit`.
    fn from(
        &mut self,
        start: Candidate,
        limit: Option<Rating>,
    ) -> Option<(Rating, Vec<Candidate>)> {
        let (board, links) = (self.board, self.links);
        self.round += 1;
        let mut has_strong_link = false;
        strong_links(board, links, start, |_| has_strong_link = true);
        if !has_strong_link {
            return None;
        }
        weak_links(board, links, start, |it| _ = self.mark(it, NEAR_START));
        self.mark(start, 0);
        self.path.clear();
        self.path.push((start, 0, 1));
        let mut place = 0;
        while let Some(&(own, _, length)) = self.path.get(place) {
            let is_true = length % 2 == 0;
            if limit.is_some_and(|limit| rating(links, length.next_multiple_of(2), true) >= limit) {
                return None;
            }
            let mut eliminates = false;
            let mut follow = |next: Candidate| {
                let node = next.0 * board.side() + next.1.index();
                eliminates |= is_true && self.marks[node][NEAR_START] == self.round;
                if self.mark(next, usize::from(!is_true)) {
                    self.path.push((next, place, length + 1));
                }
            };
            match is_true {
                true => weak_links(board, links, own, &mut follow),
                false => strong_links(board, links, own, &mut follow),
            }
            let is_loop = are_rivals(board, start, own);
            let rating = rating(links, length, is_loop);
            if eliminates
                && (is_loop || links != Links::LoopOfPairs)
                && limit.is_none_or(|it| rating < it)
            {
                let places =
                    std::iter::successors(Some(place), |&it| (it > 0).then(|| self.path[it].1));
                let mut chain: Vec<Candidate> = places.map(|it| self.path[it].0).collect();
                chain.reverse();
                return Some((rating, chain));
            }
            place += 1;
        }
        None
    }

    /// Returns whether the mark is new.
    #[inline]
    fn mark(&mut self, (cell, digit): Candidate, kind: usize) -> bool {
        let mark = &mut self.marks[cell * self.board.side() + digit.index()][kind];
        std::mem::replace(mark, self.round) != self.round
    }
}

/// `length` counts candidates. A loop is rated as if it had two fewer.
fn rating(links: Links, length: usize, is_loop: bool) -> Rating {
    let base = match (links, is_loop) {
        (Links::Any, _) => Technique::AlternatingChain.least_rating(),
        (_, true) => Technique::XChain.least_rating(),
        (_, false) => OPEN_ON_ONE_DIGIT,
    };
    base.lengthened(if is_loop { length.saturating_sub(2) } else { length })
}

#[inline]
fn are_rivals(board: &Board, one: Candidate, other: Candidate) -> bool {
    if one.1 == other.1 { board.geometry.sees(one.0, other.0) } else { one.0 == other.0 }
}

#[inline]
fn strong_links(
    board: &Board,
    links: Links,
    (cell, digit): Candidate,
    mut visit: impl FnMut(Candidate),
) {
    if links != Links::OneDigit
        && let Some(other) = (board.candidates[cell] - DigitSet::only(digit)).single()
    {
        visit((cell, other));
    }
    for &(unit, bit) in
        board.geometry.homes.get(cell).iter().filter(|_| links != Links::LoopOfPairs)
    {
        let places = board.places_of(unit, digit);
        if is_pair(places) && board.kind(unit) != UnitKind::Short {
            board.cells_at(unit, places ^ bit).for_each(|other| visit((other, digit)));
        }
    }
}

#[inline]
fn weak_links(
    board: &Board,
    links: Links,
    (cell, digit): Candidate,
    mut visit: impl FnMut(Candidate),
) {
    if links == Links::Any {
        (board.candidates[cell] - DigitSet::only(digit))
            .iter()
            .for_each(|other| visit((cell, other)));
    }
    for &(unit, bit) in board.geometry.homes.get(cell) {
        board
            .cells_at(unit, board.places_of(unit, digit) ^ bit)
            .for_each(|other| visit((other, digit)));
    }
}

fn step(board: &Board, rating: Rating, chain: &[Candidate]) -> Option<Step> {
    let (start, end) = (*chain.first()?, *chain.last()?);
    let technique = match chain {
        _ if chain.iter().all(|it| it.1 == start.1) => Technique::XChain,
        _ if chain.chunks(2).all(|link| link[0].0 == link[1].0) => Technique::XyChain,
        _ => Technique::AlternatingChain,
    };
    let mut cells: Vec<usize> = chain.iter().map(|it| it.0).collect();
    cells.dedup();
    let removed = board
        .all_candidates()
        .filter(|&it| are_rivals(board, it, start) && are_rivals(board, it, end));
    let step = board.removing(technique, &cells, removed, || {
        let claim = |place: usize| {
            let verb = if place.is_multiple_of(2) { "is not" } else { "is" };
            format!("{} {verb} {}", board.cell(chain[place].0), board.symbol(chain[place].1))
        };
        let consequences: Vec<String> = (1..chain.len()).map(claim).collect();
        let [start, end] =
            [start, end].map(|it| format!("{} is {}", board.cell(it.0), board.symbol(it.1)));
        format!("if {}, then {}; thus {start} or {end}", claim(0), consequences.join(", "))
    })?;
    Some(Step { rating, ..step })
}
