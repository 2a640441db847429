//! The filters that stand for a 9×9's constraints, beside its rows, columns and boxes.

use std::collections::HashMap;
use std::sync::Arc;

use super::filter::{Filter, Job, Partners};
use super::memo::Memo;
use super::overlap::{Overlap, WORK_OF_OVERLAP};
use super::{ALL_DIGITS, CELLS, LANES, NOTHING};
use crate::backend::simd::{Board, slot};
use crate::grid::DigitSet;
use crate::problem::{Form, Piece, Structure, Table, TightSum, Tightened};

/// With more constraints, looking for those that are stirred costs more than sweeps save.
const MOST_CONSTRAINTS: usize = 2000;
/// A short unit becomes a cage if its pairs leave it no more sets of digits than this.
const MOST_SETS: usize = 32;
const MOST_MEMO_BYTES: usize = 4 << 20;
const WORK_OF_SMALL_FILTER: u64 = 10;

pub(in crate::backend::cp) struct Plan {
    /// The cheapest first.
    pub(super) filters: Vec<Filter>,
    /// For each sixteen filters, a bit for each in the cells that it reads.
    pub(super) readers: Vec<Board>,
}

impl Plan {
    /// `None` unless sweeps suit the rules.
    pub fn of(rules: &Tightened) -> Option<Plan> {
        let structure = &*rules.structure;
        if !structure.has_the_27_units()
            || !structure.ranges.helpers.is_empty()
            || structure.constraints.len() > MOST_CONSTRAINTS
        {
            return None;
        }
        let mut tables = HashMap::new();
        let has_memos = structure.relations_of_variable.entry_count() * Memo::BYTES_FOR_A_CELL
            <= MOST_MEMO_BYTES;
        let mut filters = Vec::from_iter(
            (0..structure.relations.len())
                .map(|place| of_relation(place, rules, has_memos, &mut tables)),
        );
        let is_swept = |unit: &[usize]| {
            (0..3).any(|kind| unit.iter().all(|&cell| homes(cell)[kind] == homes(unit[0])[kind]))
        };
        let mut peers = vec![NOTHING; CELLS];
        for unit in structure.units.iter() {
            let is_cage = |sum: &TightSum| {
                sum.table().is_some() && unit.iter().all(|cell| sum.variables.contains(cell))
            };
            if unit.len() == 9 && is_swept(unit) || rules.sums.iter().flatten().any(is_cage) {
                continue;
            }
            match table_of_unit(unit, structure) {
                Some(table) => filters.push(of_cage(unit, table, structure)),
                None => {
                    let pairs =
                        unit.iter().flat_map(|&cell| unit.iter().map(move |&peer| (cell, peer)));
                    for (cell, peer) in pairs.filter(|&(cell, peer)| !is_swept(&[cell, peer])) {
                        peers[cell].0.as_flattened_mut()[slot(peer)] = u16::MAX;
                    }
                }
            }
        }
        for (cell, peers) in peers.into_iter().enumerate().filter(|(_, peers)| peers.0 != NOTHING.0)
        {
            filters.push(Filter::new(&[cell], WORK_OF_SMALL_FILTER, Job::Peers(Box::new(peers))));
        }
        filters.sort_by_key(Filter::rank);
        Some(Plan { readers: filters.chunks(LANES).map(readers).collect(), filters })
    }
}

/// A cell's row, column and box.
fn homes(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

fn readers(filters: &[Filter]) -> Board {
    let mut board = NOTHING;
    for (bit, filter) in filters.iter().enumerate() {
        filter.cells.iter().for_each(|&cell| board.0.as_flattened_mut()[slot(cell)] |= 1 << bit);
    }
    board
}

/// `tables` has those that earlier pairs have made.
fn of_relation<'a>(
    place: usize,
    rules: &'a Tightened,
    has_memos: bool,
    tables: &mut HashMap<&'a [DigitSet], Arc<Partners>>,
) -> Filter {
    let relation = &rules.structure.relations[place];
    match (&rules.sums[place], &relation.form) {
        (Some(sum), _) => match sum.table() {
            Some(table) => of_cage(&sum.variables, table.clone(), &rules.structure),
            None => Filter::new(&sum.variables, sum.work(), Job::Sum(place)),
        },
        (None, Form::Pairs(partners)) => {
            let table = |of_digit: &'a Arc<[DigitSet]>| {
                Arc::clone(tables.entry(of_digit).or_insert_with(|| of_words(of_digit)))
            };
            Filter::new(
                &relation.variables,
                WORK_OF_SMALL_FILTER,
                Job::Pair(partners.each_ref().map(table)),
            )
        }
        (None, Form::Sum(_) | Form::Piece(_)) => {
            let is_diagram = matches!(relation.form, Form::Piece(Piece::Diagram(_)));
            let has_memo = is_diagram && has_memos;
            Filter::new(&relation.variables, relation.work(), Job::Relation { place, has_memo })
        }
    }
}

fn of_words(of_digit: &[DigitSet]) -> Arc<Partners> {
    let mut table = [0; ALL_DIGITS as usize + 1];
    for word in 1..table.len() {
        table[word] =
            table[word & (word - 1)] | of_digit[word.trailing_zeros() as usize].bits() as u16;
    }
    Arc::new(table)
}

fn of_cage(cells: &[usize], table: Table, structure: &Structure) -> Filter {
    let overlaps = Overlap::all(cells, structure);
    Filter::new(
        cells,
        table.work() + WORK_OF_OVERLAP * overlaps.len() as u64,
        Job::Cage(table, overlaps),
    )
}

/// The sets of digits in which every two can stand in some two cells of a unit, if those are few.
/// A full unit has one, and a renban line one for each start.
fn table_of_unit(unit: &[usize], structure: &Structure) -> Option<Table> {
    if unit.len() < 3 {
        return None;
    }
    let mut mates = [DigitSet::EMPTY; 9];
    for (&cell, &other) in unit
        .iter()
        .flat_map(|cell| unit.iter().map(move |other| (cell, other)))
        .filter(|(cell, other)| cell != other)
    {
        let mut relations = structure
            .relations_of_variable
            .get(cell)
            .iter()
            .map(|&place| &structure.relations[place]);
        let partners = relations.find_map(|relation| match &relation.form {
            Form::Pairs(partners) if relation.variables.contains(&other) => {
                Some(&partners[usize::from(relation.variables[1] == cell)])
            }
            Form::Pairs(_) | Form::Sum(_) | Form::Piece(_) => None,
        });
        for (index, mates) in mates.iter_mut().enumerate() {
            *mates = *mates | partners.map_or(DigitSet::lowest(9), |partners| partners[index]);
        }
    }
    let words = (0..=ALL_DIGITS).filter(|word| word.count_ones() as usize == unit.len());
    let sets = words.map(|word| DigitSet::from_bits(word.into()));
    let fitting = sets.filter(|&set| {
        set.iter().all(|digit| (set - DigitSet::only(digit) - mates[digit.index()]).is_empty())
    });
    let fitting = Vec::from_iter(fitting.take(MOST_SETS + 1));
    Table::of(unit.len(), &fitting).filter(|_| fitting.len() <= MOST_SETS)
}
