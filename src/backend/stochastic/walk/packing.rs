//! A partial grid without clashes, and the move that changes it.

use std::sync::LazyLock;

use super::choices::{Choices, PLAIN_WIDTH};
use crate::grid::Shape;
use crate::random::Random;

/// Prices are integers. A move that costs this much more is less likely by a factor of e.
pub(super) const PRICE_UNIT: f32 = 256.0;
/// The latest choice costs this much more to evict, so that fewer moves are undone at once.
const LATEST_SURCHARGE: i32 = 3 * PRICE_UNIT as i32;
const NOISE_STARTS: usize = 4096;
const NO_CHOICE: u32 = u32::MAX;

const WORK_FOR_A_MOVE: u64 = 50;
const WORK_FOR_A_PLAIN_ITEM: u64 = 3;
const WORK_FOR_ANOTHER_ITEM: u64 = 8;
const MOST_WORK_IN_A_STRETCH: u64 = 30_000;

/// The Gumbel distribution, shuffled. With this added, the lowest price wins with a chance in
/// proportion to exp(−price), so a move needs no exponentials and no running total.
static NOISE: LazyLock<Vec<i16>> = LazyLock::new(|| {
    let length = NOISE_STARTS + Shape::MAX_SIDE;
    let quantile = |rank| libm::logf(-libm::logf((rank as f32 + 0.5) / length as f32));
    let mut noise: Vec<i16> =
        (0..length).map(|rank| (quantile(rank) * PRICE_UNIT) as i16).collect();
    Random::new(0).shuffle(&mut noise);
    noise
});

/// The cell that covers an item, and the price of evicting its choice. That price is never 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Holder(u32);

const _: () = assert!(Shape::MAX_SIDE * Shape::MAX_SIDE <= 1 << 16, "a cell must fit in 16 bits");

impl Holder {
    const NOBODY: Holder = Holder(0);

    fn new(cell: u32, price: i32) -> Holder {
        Holder((price.clamp(1, 0xffff) as u32) << 16 | cell)
    }

    fn cell(self) -> usize {
        (self.0 & 0xffff) as usize
    }

    fn price(self) -> i64 {
        i64::from(self.0 >> 16)
    }
}

/// The needed items that no choice covers, in no order.
struct Holes {
    items: Vec<u32>,
    place_of: Vec<u32>,
}

impl Holes {
    #[inline(always)]
    fn add(&mut self, item: u32) {
        if let Some(place) = self.place_of.get_mut(item as usize) {
            *place = self.items.len() as u32;
            self.items.push(item);
        }
    }

    #[inline(always)]
    fn remove(&mut self, item: u32) {
        if let Some(&place) = self.place_of.get(item as usize) {
            let last = self.items[self.items.len() - 1];
            self.place_of[last as usize] = place;
            self.items.swap_remove(place as usize);
        }
    }
}

pub(super) struct Packing<'a> {
    choices: &'a Choices,
    holders: Vec<Holder>,
    /// The choice of each open cell. It means nothing while that cell is a hole.
    chosen: Vec<u32>,
    holes: Holes,
    /// What each choice takes off the price of a move that makes it, and adds to one that evicts it.
    pub worth: Vec<i16>,
    /// What any eviction costs beside that.
    eviction: i32,
    /// The cell of the latest choice.
    latest: usize,
    /// How often each needed item was picked as a hole.
    pub visits: Vec<u32>,
    /// For each cell, the last appraisal that charged for evicting it.
    charged_in: Vec<u64>,
    appraisals: u64,
}

/// What some moves came to.
pub(super) struct Stretch {
    pub moves: u64,
    pub work: u64,
    pub fewest_holes: usize,
}

impl<'a> Packing<'a> {
    /// Every open cell starts empty.
    pub fn new(choices: &'a Choices) -> Packing<'a> {
        let needed: Vec<u32> = (0..choices.needed as u32).collect();
        Packing {
            choices,
            holders: vec![Holder::NOBODY; choices.of_item.len()],
            chosen: vec![NO_CHOICE; choices.cells.len()],
            holes: Holes { items: needed.clone(), place_of: needed },
            worth: vec![0; choices.count()],
            eviction: 0,
            latest: 0,
            visits: vec![0; choices.needed],
            charged_in: vec![0; choices.cells.len()],
            appraisals: 0,
        }
    }

    pub fn hole_count(&self) -> usize {
        self.holes.items.len()
    }

    /// A choice for each open cell, once there is no hole.
    pub fn solution(&self) -> Option<&[u32]> {
        self.holes.items.is_empty().then_some(&self.chosen)
    }

    pub fn choice_in(&self, cell: usize) -> Option<u32> {
        (self.holders[cell] != Holder::NOBODY).then(|| self.chosen[cell])
    }

    /// Sets the price of an eviction, and brings any changes of `worth` into force.
    pub fn reprice(&mut self, eviction: i32) {
        self.eviction = eviction;
        (0..self.chosen.len()).for_each(|cell| self.reprice_cell::<false>(cell));
    }

    /// Tries up to so many moves, while a hole is left. To leave a hole as it is costs `staying`.
    pub fn wander(&mut self, moves: u64, staying: i32, random: &mut Random) -> Stretch {
        match self.choices.is_plain {
            true => self.wander_on::<true>(moves, staying, random),
            false => self.wander_on::<false>(moves, staying, random),
        }
    }

    /// Makes a choice at any price.
    pub fn force(&mut self, choice: u32) {
        self.make::<false>(choice);
    }

    fn wander_on<const PLAIN: bool>(
        &mut self,
        moves: u64,
        staying: i32,
        random: &mut Random,
    ) -> Stretch {
        let (choices, noise) = (self.choices, &NOISE[..]);
        let work_for_an_item = if PLAIN { WORK_FOR_A_PLAIN_ITEM } else { WORK_FOR_ANOTHER_ITEM };
        let mut stretch = Stretch { moves: 0, work: 0, fewest_holes: self.hole_count() };
        while stretch.moves < moves
            && stretch.work < MOST_WORK_IN_A_STRETCH
            && stretch.fewest_holes > 0
        {
            let hole = self.holes.items[random.below(self.hole_count())] as usize;
            self.visits[hole] += 1;
            let noise = &noise[random.below(NOISE_STARTS)..];
            // The choice rides in the low half, so that finding the cheapest takes no branch.
            let bid = |price: i64, choice: u32| price << 32 | i64::from(choice);
            let mut best = bid(i64::from(staying) + i64::from(noise[0]), NO_CHOICE);
            let mut items_seen = 0;
            for (&choice, &jitter) in choices.of_item.get(hole).iter().zip(&noise[1..]) {
                let items = choices.items_of::<PLAIN>(choice);
                let evictions =
                    if PLAIN { self.appraise_plain(items) } else { self.appraise(items) };
                let price = evictions - i64::from(self.worth[choice as usize]);
                best = best.min(bid(price + i64::from(jitter), choice));
                items_seen += items.len() as u64;
            }
            if best as u32 != NO_CHOICE {
                self.make::<PLAIN>(best as u32);
            }
            stretch.moves += 1;
            stretch.work += WORK_FOR_A_MOVE + items_seen * work_for_an_item;
            stretch.fewest_holes = stretch.fewest_holes.min(self.hole_count());
        }
        stretch
    }

    /// The price of evicting all that hold these items, each once.
    #[inline(always)]
    fn appraise(&mut self, items: &[u32]) -> i64 {
        self.appraisals += 1;
        let mut total = 0;
        for &item in items {
            let holder = self.holders[item as usize];
            if holder != Holder::NOBODY {
                let last = std::mem::replace(&mut self.charged_in[holder.cell()], self.appraisals);
                total += holder.price() * i64::from(last != self.appraisals);
            }
        }
        total
    }

    /// The same for a plain board. The cell's holder has another digit, so it holds no other item.
    #[inline(always)]
    fn appraise_plain(&self, items: &[u32]) -> i64 {
        let [cell, first, second, third]: [Holder; PLAIN_WIDTH] =
            std::array::from_fn(|place| self.holders[items[place] as usize]);
        cell.price()
            + first.price()
            + second.price() * i64::from(second != first)
            + third.price() * i64::from((third != first) & (third != second))
    }

    /// Makes a choice, and evicts those that clash with it.
    #[inline(always)]
    fn make<const PLAIN: bool>(&mut self, choice: u32) {
        let choices = self.choices;
        let items = choices.items_of::<PLAIN>(choice);
        for &item in items {
            let holder = self.holders[item as usize];
            if holder != Holder::NOBODY {
                for &freed in choices.items_of::<PLAIN>(self.chosen[holder.cell()]) {
                    self.holders[freed as usize] = Holder::NOBODY;
                    self.holes.add(freed);
                }
            }
        }
        self.reprice_cell::<PLAIN>(self.latest);
        let cell = items[0];
        let holder = Holder::new(cell, self.price_to_evict(choice) + LATEST_SURCHARGE);
        for &item in items {
            self.holders[item as usize] = holder;
            self.holes.remove(item);
        }
        self.latest = cell as usize;
        self.chosen[self.latest] = choice;
    }

    #[inline(always)]
    fn reprice_cell<const PLAIN: bool>(&mut self, cell: usize) {
        if let Some(choice) = self.choice_in(cell) {
            let holder = Holder::new(cell as u32, self.price_to_evict(choice));
            for &item in self.choices.items_of::<PLAIN>(choice) {
                self.holders[item as usize] = holder;
            }
        }
    }

    #[inline(always)]
    fn price_to_evict(&self, choice: u32) -> i32 {
        self.eviction + i32::from(self.worth[choice as usize])
    }
}
