//! The clauses that are watched by two of their literals, whether given or learnt.

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

/// A clause is stored as these three numbers, and then its literals. The first two are watched.
const LENGTH: usize = 0;
/// The fewest levels that its literals have been seen to span, or 0 if it must be kept.
const GLUE: usize = 1;
/// How many more clear-outs it is spared because it has been of use.
const GRACE: usize = 2;
const HEADER: usize = 3;

/// Up to the first glue a clause is always spared, and up to the second while it is being used.
pub(super) const BEST_GLUE: usize = 2;
const GOOD_GLUE: usize = 4;

#[derive(Clone, Copy)]
struct Watch {
    address: u32,
    /// Another literal of the clause. While that is true, the clause need not be fetched.
    blocker: Literal,
}

pub(super) struct Clauses {
    store: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// All clauses before this address must be kept.
    first_learnt: usize,
}

impl Clauses {
    pub fn new(truth_count: usize) -> Clauses {
        Clauses { store: Vec::new(), watches: vec![Vec::new(); 2 * truth_count], first_learnt: 0 }
    }

    /// The room that learnt clauses take, in literals.
    pub fn learnt_size(&self) -> usize {
        self.store.len() - self.first_learnt
    }

    /// Adds a clause of two literals or more, and returns its address. A glue of 0 keeps it for good.
    pub fn add(&mut self, literals: &[Literal], glue: usize) -> u32 {
        let address = self.store.len();
        self.store.extend([literals.len(), glue, 1].map(Literal::from_index));
        self.store.extend(literals);
        if glue == 0 && self.first_learnt == address {
            self.first_learnt = self.store.len();
        }
        self.watch(address);
        address as u32
    }

    fn watch(&mut self, address: usize) {
        let (first, second) = (self.store[address + HEADER], self.store[address + HEADER + 1]);
        let address = address as u32;
        self.watches[first.index()].push(Watch { address, blocker: second });
        self.watches[second.index()].push(Watch { address, blocker: first });
    }

    #[inline]
    fn field(&self, address: usize, field: usize) -> usize {
        self.store[address + field].index()
    }

    #[inline]
    pub fn literals(&self, address: u32) -> &[Literal] {
        let address = address as usize;
        &self.store[address + HEADER..][..self.field(address, LENGTH)]
    }

    pub fn glue(&self, address: u32) -> usize {
        self.field(address as usize, GLUE)
    }

    /// Notes that a learnt clause took part in a conflict, and spanned this many levels.
    pub fn mark_used(&mut self, address: u32, glue: usize) {
        let glue = glue.clamp(1, self.glue(address));
        self.store[address as usize + GLUE] = Literal::from_index(glue);
        if glue <= GOOD_GLUE {
            self.store[address as usize + GRACE] = Literal::from_index(2);
        }
    }

    /// Visits the clauses that watch a literal which has become false.
    #[inline]
    pub fn propagate(
        &mut self,
        lost: Literal,
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        if self.watches[lost.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let (mut next, mut kept, mut fetched, mut result) = (0, 0, 0, Ok(()));
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            fetched += 1;
            let address = watch.address as usize;
            let length = self.field(address, LENGTH);
            let (watched, rest) = self.store[address + HEADER..][..length].split_at_mut(2);
            let other = Literal::from_index(watched[0].index() ^ watched[1].index() ^ lost.index());
            if trail.is_true(other) {
                watches[kept - 1].blocker = other;
                continue;
            }
            match rest.iter_mut().find(|literal| !trail.is_false(**literal)) {
                Some(found) if trail.is_true(*found) => watches[kept - 1].blocker = *found,
                Some(found) => {
                    self.watches[found.index()].push(Watch { blocker: other, ..watch });
                    (watched[0], watched[1], *found) = (other, *found, lost);
                    kept -= 1;
                }
                None => {
                    (watched[0], watched[1]) = (other, lost);
                    result = trail.imply(other, Reason::Clause(watch.address));
                    if result.is_err() {
                        break;
                    }
                }
            }
        }
        *work += 10 + 3 * next as u64 + 28 * fetched;
        watches.drain(kept..next);
        self.watches[lost.index()] = watches;
        result
    }

    /// Drops the less promising learnt clauses, and leaves them no more than `room` literals.
    /// Addresses change, so no guess may be in force.
    pub fn clear_out(&mut self, trail: &Trail, room: usize, work: &mut u64) {
        let mut addresses = Vec::new();
        let mut address = self.first_learnt;
        while address < self.store.len() {
            addresses.push(address);
            address += HEADER + self.field(address, LENGTH);
        }
        *work += (4 * self.learnt_size() + 100 * addresses.len() + 10 * self.watches.len()) as u64;
        addresses.retain(|&own| !self.literals(own as u32).iter().any(|&one| trail.is_true(one)));
        let is_spared =
            |own: usize| self.field(own, GLUE) <= BEST_GLUE || self.field(own, GRACE) > 0;
        addresses.sort_by_key(|&own| {
            let glue = self.field(own, GLUE);
            (!is_spared(own), glue, self.field(own, LENGTH))
        });
        let spared = addresses.partition_point(|&own| is_spared(own));
        addresses.truncate(spared + (addresses.len() - spared) / 4);
        let mut size = 0;
        addresses.retain(|&own| {
            size += HEADER + self.field(own, LENGTH);
            size <= room || self.field(own, GLUE) == 0
        });
        addresses.sort_unstable();
        self.keep_only(&addresses);
    }

    fn keep_only(&mut self, addresses: &[usize]) {
        for watches in &mut self.watches {
            watches.retain(|watch| (watch.address as usize) < self.first_learnt);
            watches.shrink_to(4 * watches.len() + 64);
        }
        let mut end = self.first_learnt;
        for &address in addresses {
            let (size, grace) = (HEADER + self.field(address, LENGTH), self.field(address, GRACE));
            self.store.copy_within(address..address + size, end);
            self.store[end + GRACE] = Literal::from_index(grace.saturating_sub(1));
            self.watch(end);
            end += size;
        }
        self.store.truncate(end);
    }
}
