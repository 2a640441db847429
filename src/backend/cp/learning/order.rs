//! Which truth to guess next: the one that has been in most conflicts of late (VSIDS).

use super::literal::Literal;
use super::trail::Trail;

const ABSENT: u32 = u32::MAX;
/// What a conflict counts for, next to the one after it.
const DECAY: f64 = 0.96;
/// Activities are scaled down before they can overflow.
const HIGHEST_ACTIVITY: f64 = 1e100;

pub(super) struct Order {
    /// Only sums and products touch these, and those round alike on every machine.
    activities: Vec<f64>,
    increment: f64,
    /// The truths that may be open, with the most active at the top, and the place of each there.
    heap: Vec<u32>,
    places: Vec<u32>,
    /// The value to guess for each truth. It is the one that it had last, unless the truth says more by holding.
    phases: Vec<bool>,
    is_telling: Vec<bool>,
}

impl Order {
    pub fn new(is_telling: Vec<bool>) -> Order {
        let count = is_telling.len();
        Order {
            activities: (0..count).map(|truth| 1e-3 / (truth + 1) as f64).collect(),
            increment: 1.0,
            heap: (0..count as u32).collect(),
            places: (0..count as u32).collect(),
            phases: is_telling.clone(),
            is_telling,
        }
    }

    /// Raises the truths of a conflict, by more than those of any earlier one.
    pub fn bump(&mut self, literals: &[Literal]) {
        for literal in literals {
            self.activities[literal.truth()] += self.increment;
            if self.places[literal.truth()] != ABSENT {
                self.rise(self.places[literal.truth()] as usize, literal.truth() as u32);
            }
        }
        self.increment /= DECAY;
        if self.increment > HIGHEST_ACTIVITY {
            self.increment /= HIGHEST_ACTIVITY;
            self.activities.iter_mut().for_each(|activity| *activity /= HIGHEST_ACTIVITY);
        }
    }

    /// Takes back literals that are about to be undone.
    pub fn release(&mut self, literals: &[Literal]) {
        for literal in literals {
            self.phases[literal.truth()] =
                literal.is_positive() || self.is_telling[literal.truth()];
            if self.places[literal.truth()] == ABSENT {
                self.heap.push(0);
                self.rise(self.heap.len() - 1, literal.truth() as u32);
            }
        }
    }

    /// The literal to guess, unless every truth has a value.
    pub fn best(&mut self, trail: &Trail, work: &mut u64) -> Option<Literal> {
        loop {
            let truth = *self.heap.first()? as usize;
            let literal = Literal::new(truth, self.phases[truth]);
            if trail.value(literal).is_none() {
                return Some(literal);
            }
            *work += 90;
            self.places[truth] = ABSENT;
            let last = self.heap.pop()?;
            if !self.heap.is_empty() {
                self.sink(last);
            }
        }
    }

    pub fn is_more_active(&self, one: Literal, other: Literal) -> bool {
        self.activities[one.truth()] > self.activities[other.truth()]
    }

    fn activity_at(&self, place: usize) -> f64 {
        self.activities[self.heap[place] as usize]
    }

    fn put(&mut self, place: usize, truth: u32) {
        self.heap[place] = truth;
        self.places[truth as usize] = place as u32;
    }

    fn rise(&mut self, mut place: usize, truth: u32) {
        let activity = self.activities[truth as usize];
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, truth);
    }

    /// Puts a truth in the place of the top one.
    fn sink(&mut self, truth: u32) {
        let (activity, mut place) = (self.activities[truth as usize], 0);
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, truth);
    }
}
