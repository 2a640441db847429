//! One sum, with the choice among the ways to narrow it.

use super::cage::Table;
use super::few::{self, Term};
use super::partition::Group;
use super::parts::{self, Part};
use super::word::Word;
use crate::grid::DigitSet;
use crate::problem::{Contradiction, Structure, Sum};

#[derive(Debug)]
pub(crate) struct TightSum {
    /// Part by part. One may stand in several parts.
    pub variables: Vec<usize>,
    factors: Vec<i64>,
    /// Of the digits' indexes.
    total: i64,
    parts: Vec<Part>,
    /// For each variable, a bit for each of the first 64 that it must differ from.
    rivals: Vec<u64>,
    table: Option<Table>,
}

impl TightSum {
    /// The groups add up to the sum's terms.
    pub(super) fn new(sum: &Sum, groups: Vec<Group>, structure: &Structure) -> TightSum {
        let (mut variables, mut factors, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for (factor, group) in groups {
            parts.push(Part { places: variables.len()..variables.len() + group.len(), factor });
            variables.extend(group);
            factors.resize(variables.len(), factor);
        }
        let rivals_of = |&own: &usize| {
            let others = variables.iter().take(64).enumerate();
            others
                .map(|(place, &other)| u64::from(structure.must_differ(own, other)) << place)
                .sum()
        };
        let sets = (sum.digit_count <= u16::BITS as usize).then(|| sum.combinations()).flatten();
        TightSum {
            total: sum.total - sum.factors.iter().sum::<i64>(),
            rivals: variables.iter().map(rivals_of).collect(),
            table: sets.and_then(|sets| Table::of(variables.len(), sets)),
            variables,
            factors,
            parts,
        }
    }

    /// About the nanoseconds that narrowing it takes on a small board.
    pub fn work(&self) -> u64 {
        let cells = self.variables.len() as u64;
        self.table.as_ref().map_or(20 + 12 * cells, Table::work)
    }

    /// A cage has one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Narrows the candidates of its variables, none of which is empty yet.
    #[inline(always)]
    fn narrow_small(&self, digits: &mut [u16]) -> Result<(), Contradiction> {
        match &self.table {
            Some(table) => table.narrow(digits, &mut ()),
            None => self.narrow_without_table(digits),
        }
    }

    /// Like [`narrow_small`](Self::narrow_small), on any board.
    pub fn narrow(&self, digits: &mut [DigitSet]) -> Result<(), Contradiction> {
        let mut small = [0; 32];
        let is_small = digits.iter().all(|own| own.bits() < 1 << 16);
        if let Some(small) = small.get_mut(..digits.len()).filter(|_| is_small) {
            small.iter_mut().zip(&*digits).for_each(|(word, own)| *word = own.bits() as u16);
            self.narrow_small(small)?;
            digits
                .iter_mut()
                .zip(small)
                .for_each(|(own, word)| *own = DigitSet::from_bits((*word).into()));
        } else {
            let mut wide = Vec::from_iter(digits.iter().map(|own| own.bits()));
            self.narrow_without_table(&mut wide)?;
            digits.iter_mut().zip(wide).for_each(|(own, word)| *own = DigitSet::from_bits(word));
        }
        Ok(())
    }

    /// Exactly if few terms are open, and otherwise by the bounds of its parts.
    #[inline(always)]
    pub fn narrow_without_table<W: Word>(&self, digits: &mut [W]) -> Result<(), Contradiction> {
        let (mut open, mut count, mut rest) = ([0; few::MOST_OPEN + 1], 0, self.total);
        for (place, (&own, &factor)) in digits.iter().zip(&self.factors).enumerate() {
            let is_open = own.without_lowest() != W::EMPTY;
            open[count.min(few::MOST_OPEN)] = place;
            count += usize::from(is_open);
            rest -= factor * i64::from(own.lowest()) * i64::from(!is_open);
        }
        let [first, second, third, _] = open;
        match count {
            0 if rest == 0 => {}
            0 => return Err(Contradiction),
            1 => {
                let factor = self.factors[first];
                let fitting =
                    if rest % factor == 0 { W::only(0).shifted(rest / factor) } else { W::EMPTY };
                digits[first] = digits[first] & fitting;
            }
            2 => {
                let terms = [self.term(digits, first), self.term(digits, second)];
                [digits[first], digits[second]] =
                    few::of_two(terms, self.must_differ(first, second), rest);
            }
            3 => {
                let terms =
                    [self.term(digits, first), self.term(digits, second), self.term(digits, third)];
                let must_differ = [
                    self.must_differ(second, third),
                    self.must_differ(first, third),
                    self.must_differ(first, second),
                ];
                [digits[first], digits[second], digits[third]] =
                    few::of_three(terms, must_differ, rest);
            }
            _ => parts::narrow(&self.parts, self.total, digits)?,
        }
        let mut has_empty = false;
        for &own in &*digits {
            has_empty |= own == W::EMPTY;
        }
        if has_empty { Err(Contradiction) } else { Ok(()) }
    }

    #[inline(always)]
    fn term<W: Word>(&self, digits: &[W], place: usize) -> Term<W> {
        Term { digits: digits[place], factor: self.factors[place] }
    }

    #[inline(always)]
    fn must_differ(&self, earlier: usize, later: usize) -> bool {
        self.rivals[later].unbounded_shr(earlier as u32) & 1 == 1
    }
}
