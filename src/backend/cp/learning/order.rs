//! Which truth to guess next: the one that has been in most conflicts of late (VSIDS).

use super::knob; // TUNE
use super::literal::Literal;
use super::trail::Trail;

const ABSENT: u32 = u32::MAX;
/// Activities are scaled down before they can overflow.
const HIGHEST_ACTIVITY: f64 = 1e100;

pub(super) struct Order {
    /// Only sums and products touch these, and those round alike on every machine.
    activities: Vec<f64>,
    increment: f64,
    /// The truths that may be open, with the most active at the top, and the place of each there.
    heap: Vec<u32>,
    places: Vec<u32>,
    /// The value that each truth had last.
    phases: Vec<bool>,
    first_phases: Vec<bool>,
}

impl Order {
    pub fn new(phases: Vec<bool>) -> Order {
        let count = phases.len();
        Order {
            activities: (0..count).map(|truth| 1e-3 / (truth + 1) as f64).collect(),
            increment: 1.0,
            heap: (0..count as u32).collect(),
            places: (0..count as u32).collect(),
            first_phases: phases.clone(),
            phases,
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
        self.increment /= knob!("DECAY", 0.97);
        if self.increment > HIGHEST_ACTIVITY {
            self.increment /= HIGHEST_ACTIVITY;
            self.activities.iter_mut().for_each(|activity| *activity /= HIGHEST_ACTIVITY);
        }
    }

    /// Takes back literals that are about to be undone.
    pub fn release(&mut self, literals: &[Literal]) {
        for literal in literals {
            self.phases[literal.truth()] = literal.is_positive();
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
            let phase = match knob!("PHASE", 3) as u8 { 0 => self.phases[truth], 1 => self.first_phases[truth], 2 => true, _ => self.phases[truth] || self.first_phases[truth] };
            let literal = Literal::new(truth, phase);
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
