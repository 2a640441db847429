//! The kinds of step that are drawn about regions, and the causes of each.

use super::board::{Board, Cells, Region, each, only};
use super::{Literal, Past, Statements};

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// If the middle cell is together with both others, so are they.
    Chain([usize; 3]),
    /// Two cells that are together do not both hold this digit.
    Clash([usize; 2], usize),
    /// The regions of two cells are too large to be one.
    Overflow([usize; 2]),
    /// The first cell's region could not be completed if the second were otherwise, or at all if they are one cell.
    Shape([usize; 2]),
    /// The first cell's region has only the second cell left for this digit.
    LastPlace([usize; 2], usize),
    /// It has none.
    Missing([usize; 2], usize),
}

impl Step {
    #[inline]
    pub fn note(self) -> u32 {
        let numbers = match self {
            Step::Chain([one, middle, other]) => [0, one, middle, other],
            Step::Clash([one, other], digit) => [1, one, other, digit],
            Step::Overflow([one, other]) => [2, one, other, 0],
            Step::Shape([one, other]) => [3, one, other, 0],
            Step::LastPlace([one, other], digit) => [4, one, other, digit],
            Step::Missing([one, other], digit) => [5, one, other, digit],
        };
        u32::from_le_bytes(numbers.map(|number| number as u8))
    }

    pub fn of_note(note: u32) -> Step {
        match note.to_le_bytes().map(usize::from) {
            [0, one, middle, other] => Step::Chain([one, middle, other]),
            [1, one, other, digit] => Step::Clash([one, other], digit),
            [2, one, other, _] => Step::Overflow([one, other]),
            [3, one, other, _] => Step::Shape([one, other]),
            [4, one, other, digit] => Step::LastPlace([one, other], digit),
            [_, one, other, digit] => Step::Missing([one, other], digit),
        }
    }

    pub fn explain(
        self,
        drawn: Literal,
        board: &Board,
        statements: &Statements,
        past: &mut Past<'_>,
        causes: &mut Vec<Literal>,
    ) {
        let together = |one, other| statements.together(one, other);
        let cite = |cell, Region { inside, outside }, causes: &mut Vec<Literal>| {
            causes.extend(each(inside & !only(cell)).map(|mate| !together(cell, mate)));
            causes.extend(each(outside).map(|stranger| together(cell, stranger)));
        };
        past.spend(20);
        match self {
            Step::Chain([one, middle, other]) => {
                let clause =
                    [!together(one, middle), !together(middle, other), together(one, other)];
                causes.extend(clause);
            }
            Step::Clash([one, other], digit) => {
                let holds = |cell| statements.holds(cell, digit);
                let clause = [!together(one, other), !holds(one), !holds(other)];
                causes.extend(clause);
            }
            Step::Overflow(cells) => {
                for cell in cells {
                    let (region, _) = recall(cell, statements, past);
                    cite(cell, Region { outside: 0, ..region }, causes);
                }
            }
            Step::Shape([cell, supposed]) => {
                let (mut region, mut free) = recall(cell, statements, past);
                if supposed != cell {
                    let was_drawn_in = drawn == together(cell, supposed);
                    (region, free) =
                        (region.with(supposed, !was_drawn_in), free.with(supposed, !was_drawn_in));
                }
                let fails = |region| board.reach(region).is_none();
                cite(cell, needed(board, region, free, past, fails), causes);
            }
            Step::LastPlace([cell, last], digit) | Step::Missing([cell, last], digit) => {
                let (region, free) = recall(cell, statements, past);
                let spared = if matches!(self, Step::LastPlace(..)) { only(last) } else { 0 };
                // All that the region can reach lacks the digit, so it must only be kept from reaching further.
                let reach = board.reach(region).unwrap_or(0);
                let fails = |region| board.reach(region).is_none_or(|own| own & !reach == 0);
                let cited = needed(board, region, free, past, fails);
                cite(cell, cited, causes);
                let left = board.reach(cited).unwrap_or(0) & !spared;
                causes.extend(each(left).map(|other| statements.holds(other, digit)));
            }
        }
    }
}

impl Region {
    fn with(self, cell: usize, is_inside: bool) -> Region {
        match is_inside {
            true => {
                Region { inside: self.inside | only(cell), outside: self.outside & !only(cell) }
            }
            false => {
                Region { inside: self.inside & !only(cell), outside: self.outside | only(cell) }
            }
        }
    }
}

/// What was known of a cell's region, and the part of that which holds in every solution.
fn recall(cell: usize, statements: &Statements, past: &mut Past<'_>) -> (Region, Region) {
    let mut regions = [Region { inside: 0, outside: 0 }; 2];
    past.spend(5 * statements.cell_count);
    for other in 0..statements.cell_count {
        let literal = statements.together(cell, other);
        if let Some(is_inside) = past.value(literal) {
            regions[0] = regions[0].with(other, is_inside);
            if past.is_settled(literal) {
                regions[1] = regions[1].with(other, is_inside);
            }
        }
    }
    regions.into()
}

/// A small part of what is known of a region that still fails, beside what is free to use.
fn needed(
    board: &Board,
    mut region: Region,
    free: Region,
    past: &mut Past<'_>,
    fails: impl Fn(Region) -> bool,
) -> Region {
    let mut try_without = |region: &mut Region, cells: Cells| {
        let fewer = Region {
            inside: region.inside & !cells | free.inside,
            outside: region.outside & !cells | free.outside,
        };
        past.spend(120);
        if fails(fewer) {
            *region = fewer;
        }
    };
    // Only the cells that touch what the region can come to are in its way.
    let near = board.grown(board.joined(region.inside, board.all & !region.outside));
    try_without(&mut region, !near);
    let (inside, outside) = (region.inside & !free.inside, region.outside & !free.outside);
    each(inside).chain(each(outside)).for_each(|cell| try_without(&mut region, only(cell)));
    region
}
