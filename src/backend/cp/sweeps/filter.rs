//! Running one constraint's propagator on a board of vectors.

use std::sync::Arc;

use super::memo::Memo;
use super::overlap::{Around, Overlap};
use super::{ALL_DIGITS, SLOTS};
use crate::backend::simd::{Board, Vector};
use crate::grid::DigitSet;
use crate::problem::{Contradiction, Relation, Table, Tightened};

const WORK_OF_MEMO: u64 = 30;

pub(super) struct Filter {
    /// It runs when one of these has changed.
    pub cells: Vec<usize>,
    slots: Vec<u8>,
    work: u64,
    job: Job,
}

/// For each word of one cell, the digits that have a partner in it.
pub(super) type Partners = [u16; ALL_DIGITS as usize + 1];

pub(super) enum Job {
    /// Once the cell is filled, its digit leaves the cells that are marked here.
    Peers(Box<Board>),
    /// Each of two cells narrows the other.
    Pair([Arc<Partners>; 2]),
    Cage(Table, Vec<Overlap>),
    /// The tight sum at this place among the relations.
    Sum(usize),
    /// Any other relation.
    Relation {
        place: usize,
        has_memo: bool,
    },
}

/// Room for the candidates of one filter.
#[derive(Default)]
pub(super) struct Room {
    words: Vec<u16>,
    before: Vec<u16>,
    sets: Vec<DigitSet>,
    /// By the places of relations.
    memos: Vec<Memo>,
    /// What the filters have done, less what the memos have spared them.
    pub work: u64,
}

/// A copy starts without memos, which would take long to copy.
impl Clone for Room {
    fn clone(&self) -> Room {
        Room { words: self.words.clone(), ..Room::default() }
    }
}

impl Room {
    pub fn for_all(filters: &[Filter]) -> Room {
        let longest = filters.iter().map(|filter| filter.slots.len()).max();
        Room { words: vec![0; longest.unwrap_or(0)], ..Room::default() }
    }

    /// Narrows the first words, which are those of a relation. After a contradiction the first is 0.
    fn narrow(&mut self, relation: &Relation, memo: Option<usize>, work: u64) {
        let words = &mut self.words[..relation.variables.len()];
        if let Some(memo) = memo {
            self.memos.resize(self.memos.len().max(memo + 1), Memo::default());
            self.work += WORK_OF_MEMO + 3 * words.len() as u64;
            if self.memos[memo].recall(words) {
                self.work -= work;
                return;
            }
            words[..].clone_into(&mut self.before);
        }
        self.sets.clear();
        self.sets.extend(words.iter().map(|&word| DigitSet::from_bits(word.into())));
        match relation.narrow(&mut self.sets) {
            Ok(()) => {
                words.iter_mut().zip(&self.sets).for_each(|(word, set)| *word = set.bits() as u16)
            }
            Err(Contradiction) => words.fill(0),
        }
        if let Some(memo) = memo {
            self.memos[memo].note(&self.before, words);
        }
    }
}

impl Filter {
    pub fn new(cells: &[usize], work: u64, job: Job) -> Filter {
        Filter {
            cells: cells.into(),
            slots: cells.iter().map(|&cell| SLOTS[cell]).collect(),
            work,
            job,
        }
    }

    /// Its place in the order of filters. A cage rules out more for its work than any other sum.
    pub fn rank(&self) -> (bool, u64) {
        (matches!(self.job, Job::Sum(_) | Job::Relation { .. }), self.work)
    }

    /// It may leave a cell empty without failing, which the next sweep notices.
    #[inline(always)]
    pub fn apply<V: Vector>(
        &self,
        board: &mut Board,
        rules: &Tightened,
        room: &mut Room,
    ) -> Result<(), Contradiction> {
        room.work += self.work;
        let (all, words) = (board.0.as_flattened_mut(), &mut room.words[..self.slots.len()]);
        let mut has_empty = false;
        for (word, &slot) in words.iter_mut().zip(&self.slots) {
            *word = all[usize::from(slot)];
            has_empty |= *word == 0;
        }
        if has_empty {
            return Err(Contradiction);
        }
        match &self.job {
            Job::Peers(peers) => {
                if words[0].is_power_of_two() {
                    for (own, &marks) in board.0.iter_mut().zip(&peers.0) {
                        *own = V::from_lanes(*own)
                            .without(V::from_lanes(marks).and(V::splat(words[0])))
                            .lanes();
                    }
                }
                return Ok(());
            }
            Job::Pair([of_first, of_second]) => {
                words[1] &= of_first[usize::from(words[0] & ALL_DIGITS)];
                words[0] &= of_second[usize::from(words[1] & ALL_DIGITS)];
                if words[0] == 0 {
                    return Err(Contradiction);
                }
            }
            Job::Cage(table, overlaps) => {
                let mut around = Around::<V>::new(overlaps, all);
                table.narrow(words, &mut around)?;
                around.narrow_rest();
            }
            Job::Sum(place) => {
                rules.sums[*place]
                    .as_ref()
                    .expect("the plan is of these rules")
                    .narrow_without_table(words)?;
            }
            Job::Relation { place, has_memo } => {
                room.narrow(
                    &rules.structure.relations[*place],
                    has_memo.then_some(*place),
                    self.work,
                );
                if room.words[0] == 0 {
                    return Err(Contradiction);
                }
            }
        }
        for (&word, &slot) in room.words.iter().zip(&self.slots) {
            all[usize::from(slot)] &= word;
        }
        Ok(())
    }
}
