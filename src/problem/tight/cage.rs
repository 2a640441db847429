//! A cage, by the table of the sets of digits that it can hold.
//!
//! Each set is tried as if it were the cage's, with singles. The sets are worked on sixteen at a
//! time and without a branch, which the compiler turns into vector instructions.

use crate::grid::DigitSet;
use crate::problem::Contradiction;

const LANES: usize = 16;
const MOST_CELLS: usize = 9;
/// A longer table is slower than it is worth.
const MOST_SETS: usize = 8 * LANES;

/// The sets of digits that some differing cells can hold.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    cells: usize,
    /// The last batch is filled up with empty sets.
    batches: Vec<[u16; LANES]>,
}

impl Table {
    /// `None` if the cage or its table is too large.
    pub fn of(cells: usize, sets: &[DigitSet]) -> Option<Table> {
        let sets: Vec<u16> =
            sets.iter().map(|set| set.bits().try_into().ok()).collect::<Option<_>>()?;
        let padded =
            |some: &[u16]| std::array::from_fn(|lane| some.get(lane).copied().unwrap_or(0));
        ((2..=MOST_CELLS).contains(&cells) && sets.len() <= MOST_SETS)
            .then(|| Table { cells, batches: sets.chunks(LANES).map(padded).collect() })
    }

    /// About the nanoseconds that [`narrow`](Self::narrow) takes.
    pub fn work(&self) -> u64 {
        (15 + 7 * self.cells * self.batches.len()) as u64
    }

    /// Keeps the digits that the cells have under some set that fits.
    #[inline(always)]
    pub fn narrow(
        &self,
        digits: &mut [u16],
        surroundings: &mut impl Surroundings,
    ) -> Result<(), Contradiction> {
        match digits.len() {
            2 => self.narrow_cells::<2, 1>(digits, surroundings),
            3 => self.narrow_cells::<3, 1>(digits, surroundings),
            4 => self.narrow_cells::<4, 2>(digits, surroundings),
            5 => self.narrow_cells::<5, 2>(digits, surroundings),
            6 => self.narrow_cells::<6, 1>(digits, surroundings),
            7 => self.narrow_cells::<7, 1>(digits, surroundings),
            8 => self.narrow_cells::<8, 1>(digits, surroundings),
            _ => self.narrow_cells::<MOST_CELLS, 1>(digits, surroundings),
        }
        if digits[0] == 0 { Err(Contradiction) } else { Ok(()) }
    }

    #[inline(always)]
    fn narrow_cells<const N: usize, const PASSES: usize>(
        &self,
        digits: &mut [u16],
        surroundings: &mut impl Surroundings,
    ) {
        let digits: &mut [u16; N] = digits.try_into().expect("the table is of this cage");
        let mut kept = [0; N];
        for sets in &self.batches {
            let (mut cases, mut fits) = ([[0; LANES]; N], [0; LANES]);
            for lane in 0..LANES {
                let (mut cells, mut faults) = (*digits, 0);
                for cell in &mut cells {
                    *cell &= sets[lane];
                }
                for _ in 0..PASSES {
                    faults |= fill_singles(&mut cells, sets[lane]);
                }
                for place in 0..N {
                    faults |= all_if(cells[place] == 0);
                    cases[place][lane] = cells[place];
                }
                fits[lane] = all_if(faults == 0);
            }
            surroundings.judge(&cases, &mut fits);
            for place in 0..N {
                for lane in 0..LANES {
                    kept[place] |= cases[place][lane] & fits[lane];
                }
            }
        }
        *digits = kept;
    }
}

/// The cells around a cage, which may rule out more of its sets.
pub(crate) trait Surroundings {
    /// `cases` has what each cell can hold under each set. It clears the lanes of `fits` that it rules out.
    fn judge<const N: usize>(&mut self, cases: &[[u16; LANES]; N], fits: &mut [u16; LANES]);
}

/// A cage by itself.
impl Surroundings for () {
    #[inline(always)]
    fn judge<const N: usize>(&mut self, _: &[[u16; LANES]; N], _: &mut [u16; LANES]) {}
}

#[inline(always)]
fn all_if(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

/// One pass of naked and hidden singles over cells that must hold just this set. It returns some
/// bits if they cannot.
#[inline(always)]
fn fill_singles<const N: usize>(cells: &mut [u16; N], set: u16) -> u16 {
    let (mut placed, mut faults, mut singles) = (0, 0, [0; N]);
    for place in 0..N {
        singles[place] = cells[place] & all_if(cells[place] & cells[place].wrapping_sub(1) == 0);
        faults |= placed & singles[place];
        placed |= singles[place];
    }
    let (mut once, mut twice) = (0, 0);
    for place in 0..N {
        cells[place] = cells[place] & !placed | singles[place];
        twice |= once & cells[place];
        once |= cells[place];
    }
    for cell in cells {
        let hidden = *cell & !twice;
        faults |= hidden & hidden.wrapping_sub(1);
        *cell &= hidden | all_if(hidden == 0);
    }
    faults | (once ^ set)
}
