//! A 9×9 with its rows, columns and boxes, on the vectors of `simd`. Its sweeps take turns with a
//! *filter* for each other constraint.

mod filter;
mod memo;
mod overlap;
mod plan;

use filter::{Filter, Room};
pub(super) use plan::Plan;

use super::store::Store;
use crate::backend::simd::{Board, Instructions, Kernel, Vector, propagate, slot};
use crate::grid::DigitSet;
use crate::problem::{Contradiction, Problem, Tightened};

const CELLS: usize = 81;
const LANES: usize = 16;
const ALL_DIGITS: u16 = 0x1FF;
const NOTHING: Board = Board([[0; LANES]; 9]);
const WORK_OF_SWEEP: u64 = 40;

/// The slot of each cell.
const SLOTS: [u8; CELLS] = {
    let (mut slots, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        slots[cell] = slot(cell) as u8;
        cell += 1;
    }
    slots
};

/// How many digits each word has. Outside a kernel, the CPU may have no instruction for that.
const COUNTS: [u8; ALL_DIGITS as usize + 1] = {
    let (mut counts, mut word) = ([0; ALL_DIGITS as usize + 1], 0usize);
    while word < counts.len() {
        counts[word] = word.count_ones() as u8;
        word += 1;
    }
    counts
};

#[derive(Clone)]
pub(super) struct Sweeps<'a> {
    rules: &'a Tightened,
    plan: &'a Plan,
    instructions: Instructions,
    board: Board,
    /// The board as the last sweep left it.
    swept: Board,
    saved: Vec<Board>,
    /// For each sixteen filters, a bit for those whose cells have changed since they ran.
    stirred: Vec<u16>,
    room: Room,
    /// The filter that ran last, unless a sweep has since.
    latest: Option<&'a Filter>,
    /// The cells that the last sweep to fail left without a candidate.
    emptied: Vec<usize>,
    work: u64,
}

impl<'a> Sweeps<'a> {
    pub fn new(rules: &'a Tightened, plan: &'a Plan, problem: &Problem) -> Sweeps<'a> {
        let mut board = NOTHING;
        for cell in 0..CELLS {
            board.0.as_flattened_mut()[slot(cell)] = problem.domain_at(cell).bits() as u16;
        }
        Sweeps {
            rules,
            plan,
            instructions: Instructions::available().next().unwrap_or(Instructions::Portable),
            board,
            swept: NOTHING,
            saved: Vec::new(),
            stirred: vec![0; plan.readers.len()],
            room: Room::for_all(&plan.filters),
            latest: None,
            emptied: Vec::new(),
            work: 0,
        }
    }

    #[inline(always)]
    fn sweep<V: Vector>(&mut self) -> Result<(), Contradiction> {
        let (mut cells, mut sweeps) = (self.board.cells::<V>(), 0);
        let is_consistent = propagate(&mut cells, &mut sweeps);
        (self.board, self.latest) = (Board::of(&cells), None);
        self.work += WORK_OF_SWEEP * sweeps + 8 * self.stirred.len() as u64;
        if !is_consistent {
            let words = self.board.0.as_flattened();
            self.emptied.clear();
            self.emptied.extend((0..CELLS).filter(|&cell| words[usize::from(SLOTS[cell])] == 0));
            return Err(Contradiction);
        }
        for (stirred, readers) in self.stirred.iter_mut().zip(&self.plan.readers) {
            let mut bits = V::splat(0);
            for (place, now) in cells.iter().enumerate() {
                let is_same = now.equals(V::from_lanes(self.swept.0[place]));
                bits = bits.or(V::from_lanes(readers.0[place]).without(is_same));
            }
            *stirred |= union(bits);
        }
        self.swept = self.board;
        Ok(())
    }

    /// Runs the stirred filters, sixteen at a time, until some rule something out. It says whether they did.
    #[inline(always)]
    fn filter<V: Vector>(&mut self) -> Result<bool, Contradiction> {
        for (filters, stirred) in self.plan.filters.chunks(LANES).zip(&mut self.stirred) {
            if *stirred == 0 {
                continue;
            }
            while *stirred != 0 {
                let filter = &filters[stirred.trailing_zeros() as usize];
                *stirred &= *stirred - 1;
                self.latest = Some(filter);
                filter.apply::<V>(&mut self.board, self.rules, &mut self.room)?;
            }
            let mut changes = V::splat(0);
            for (&now, &before) in self.board.0.iter().zip(&self.swept.0) {
                changes = changes.or(V::from_lanes(now).xor(V::from_lanes(before)));
            }
            if !changes.is_zero() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn word(&self, cell: usize) -> u16 {
        self.board.0.as_flattened()[usize::from(SLOTS[cell])]
    }
}

/// The bits of all lanes.
#[inline(always)]
fn union(vector: impl Vector) -> u16 {
    let mut bits = 0;
    for lane in vector.lanes() {
        bits |= lane;
    }
    bits
}

impl Kernel for &mut Sweeps<'_> {
    type Output = Result<(), Contradiction>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        loop {
            self.sweep::<V>()?;
            if !self.filter::<V>()? {
                return Ok(());
            }
        }
    }
}

impl Store for Sweeps<'_> {
    fn start(&mut self) -> Result<(), Contradiction> {
        self.instructions.run(self)
    }

    fn restrict(&mut self, variable: usize, digits: DigitSet) -> Result<(), Contradiction> {
        self.board.0.as_flattened_mut()[slot(variable)] = digits.bits() as u16;
        self.instructions.run(self)
    }

    fn mark(&mut self) -> usize {
        self.saved.push(self.board);
        self.saved.len() - 1
    }

    fn undo(&mut self, mark: usize) {
        (self.board, self.swept) = (self.saved[mark], self.saved[mark]);
        self.saved.truncate(mark);
        self.stirred.fill(0);
    }

    #[inline]
    fn candidates(&self, variable: usize) -> DigitSet {
        DigitSet::from_bits(self.word(variable).into())
    }

    #[inline]
    fn count(&self, variable: usize) -> usize {
        COUNTS[usize::from(self.word(variable) & ALL_DIGITS)].into()
    }

    fn culprits(&self) -> &[usize] {
        self.latest.map_or(&self.emptied, |filter| &filter.cells)
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.room.work)
    }

    fn is_late(&self) -> bool {
        false
    }
}
