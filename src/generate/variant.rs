//! Random cages and jigsaw regions around a full grid.

use std::sync::Arc;

use crate::deadline::Deadline;
use crate::grid::{Cell, DigitSet, Grid, Shape};
use crate::random::Random;
use crate::rules::{BuiltIn, Rule, cage, jigsaw};

/// The size that a cage grows to, if it has room.
const CAGE_SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];
/// The swaps that are tried for each cell. Few of them keep both regions in one piece.
const SWAPS_FOR_A_CELL: usize = 200;

/// Cages that cover the grid, each in one piece and without a repeated digit.
pub(super) fn cages(solution: &Grid, random: &mut Random) -> Vec<Arc<dyn Rule>> {
    let shape = solution.shape();
    let mut order: Vec<Cell> = shape.cells().collect();
    random.shuffle(&mut order);
    let (mut cage_of, mut cages) = (vec![None; shape.cell_count()], Vec::<Vec<Cell>>::new());
    let fits = |cage: &[Cell], cell: Cell| {
        cage.iter().all(|&member| solution.get(member) != solution.get(cell))
    };
    for first in order {
        if cage_of[shape.index(first)].is_some() {
            continue;
        }
        let mut cage = vec![first];
        for _ in 1..CAGE_SIZES[random.below(CAGE_SIZES.len())] {
            let around = cage.iter().flat_map(|&member| shape.neighbours(member));
            let free: Vec<Cell> = around
                .filter(|&cell| cage_of[shape.index(cell)].is_none() && fits(&cage, cell))
                .collect();
            cage.extend(free.get(random.below(free.len())));
        }
        // A cage of one cell would be a given, so it joins the smallest that can take it.
        let hosts = shape.neighbours(first).filter_map(|neighbour| cage_of[shape.index(neighbour)]);
        let host = hosts
            .filter(|&host: &usize| cage.len() == 1 && fits(&cages[host], first))
            .min_by_key(|&host| cages[host].len());
        let place = host.unwrap_or(cages.len());
        cages.resize(cages.len().max(place + 1), Vec::new());
        cage.iter().for_each(|&cell| cage_of[shape.index(cell)] = Some(place));
        cages[place].extend(cage);
    }
    cages.iter_mut().for_each(|cage| cage.sort());
    cages.sort();
    let rule = |cells: Vec<Cell>| {
        let digits: DigitSet = cells.iter().filter_map(|&cell| solution.get(cell)).collect();
        Arc::new(BuiltIn::on_cells(
            &cage::CAGE,
            Some(digits.iter().map(|digit| shape.value(digit)).sum()),
            cells,
        )) as _
    };
    cages.into_iter().map(rule).collect()
}

/// The boxes after many swaps of two cells that leave each in one piece. With a solution, only equal
/// digits are swapped, so that it stays one. The deadline cuts the swaps short.
pub(super) fn jigsaw(
    shape: Shape,
    solution: Option<&Grid>,
    random: &mut Random,
    deadline: Deadline,
) -> Arc<dyn Rule> {
    let boxes = shape.cells().map(|cell| shape.box_of(cell));
    let mut regions: Vec<Vec<Cell>> = jigsaw::regions(boxes, shape);
    for _ in deadline.cut_short(256, 0..SWAPS_FOR_A_CELL * shape.cell_count().min(625)) {
        let [one, other, own, any] =
            [shape.box_count(), shape.box_count(), shape.box_size(), shape.box_size()]
                .map(|count| random.below(count));
        let digit = |cell: Cell| solution.map(|grid| grid.get(cell));
        let twin = regions[other].iter().position(|&cell| digit(cell) == digit(regions[one][own]));
        let its = twin.filter(|_| solution.is_some()).unwrap_or(any);
        let swap = |regions: &mut Vec<Vec<Cell>>| {
            (regions[one][own], regions[other][its]) = (regions[other][its], regions[one][own]);
        };
        swap(&mut regions);
        if !is_one_piece(&regions[one]) || !is_one_piece(&regions[other]) {
            swap(&mut regions);
        }
    }
    regions.iter_mut().for_each(|region| region.sort());
    regions.sort();
    Arc::new(BuiltIn::on_groups(&jigsaw::JIGSAW, regions))
}

fn is_one_piece(cells: &[Cell]) -> bool {
    let (mut cells, mut reached, mut next) = (cells.to_vec(), 1, 0);
    while next < reached {
        let unreached = reached..cells.len();
        for place in unreached {
            if cells[place].touches(cells[next]) {
                cells.swap(place, reached);
                reached += 1;
            }
        }
        next += 1;
    }
    reached == cells.len()
}
