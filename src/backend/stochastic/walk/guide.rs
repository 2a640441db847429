//! What each choice is worth: its likely share of the solutions, and what the walk has learnt.

use super::choices::Choices;
use super::packing::{PRICE_UNIT, Packing};
use crate::backend::Search;
use crate::outcome::Stop;

const MOST_SCALINGS: usize = 30;
/// Scaling ends when no item's total is further than this from 1.
const TOLERANCE: f32 = 0.02;
/// No share falls below this, so that every choice can still be made.
const LEAST_SHARE: f32 = 1e-4;
/// The weight of the logarithm of a choice's share.
const TRUST_IN_SHARES: f32 = 0.6;

/// The worth of a choice that has always been held.
const FULL_HABIT: f32 = 2.0;
/// How much of each habit one lesson replaces.
const HABIT_RATE: f32 = 0.002;
/// The urgency that one lesson spreads over the items, by how often each was a hole.
const URGENCY_IN_A_LESSON: f32 = 10.0;
/// The most of that for one item.
const LARGEST_RAISE: f32 = 0.6;
const URGENCY_DECAY: f32 = 0.003;
/// How much of habits and urgencies outlasts a restart.
const KEPT_AT_RESTART: f32 = 0.1;

const WORK_TO_SCALE_AN_ENTRY: u64 = 2;
const WORK_FOR_A_LOGARITHM: u64 = 8;
const WORK_TO_APPRAISE_AN_ENTRY: u64 = 2;

/// It adds and multiplies floats in a fixed order, which gives one result on every machine.
pub(super) struct Guide<'a> {
    choices: &'a Choices,
    shares: Vec<f32>,
    /// The part of each choice's worth that comes from its share.
    priors: Vec<f32>,
    /// By how much each choice has lately been held more often than its share.
    habits: Vec<f32>,
    /// By how much each item has lately been a hole more often than the others.
    urgencies: Vec<f32>,
}

impl<'a> Guide<'a> {
    pub fn new(choices: &'a Choices, search: &mut Search<'_>) -> Result<Guide<'a>, Stop> {
        let shares = estimate_shares(choices, search)?;
        let mean = choices.cells.len() as f32 / choices.count() as f32;
        let mut priors = Vec::with_capacity(shares.len());
        for share in &shares {
            priors.push(TRUST_IN_SHARES * libm::logf(share / mean));
            search.spend(WORK_FOR_A_LOGARITHM)?;
        }
        let (habits, urgencies) = (vec![0.0; shares.len()], vec![0.0; choices.of_item.len()]);
        Ok(Guide { choices, shares, priors, habits, urgencies })
    }

    /// Takes a lesson from where the walk stands, and from the holes of its latest moves.
    pub fn learn(&mut self, packing: &mut Packing<'_>, moves: u64) {
        for (habit, share) in self.habits.iter_mut().zip(&self.shares) {
            *habit -= HABIT_RATE * (*habit + share);
        }
        for choice in (0..self.choices.cells.len()).filter_map(|cell| packing.choice_in(cell)) {
            self.habits[choice as usize] += HABIT_RATE;
        }
        let for_a_visit = URGENCY_IN_A_LESSON / moves as f32;
        let mean = (URGENCY_IN_A_LESSON / self.choices.needed as f32).min(LARGEST_RAISE);
        for (urgency, visits) in self.urgencies.iter_mut().zip(&mut packing.visits) {
            let raise = (std::mem::take(visits) as f32 * for_a_visit).min(LARGEST_RAISE);
            *urgency += raise - mean - URGENCY_DECAY * *urgency;
        }
    }

    /// Drops most of what was learnt, when that has led the walk into a dead end.
    pub fn forget(&mut self) {
        self.habits
            .iter_mut()
            .chain(&mut self.urgencies)
            .for_each(|learnt| *learnt *= KEPT_AT_RESTART);
    }

    /// Works out the worth of every choice.
    pub fn appraise(&self, worth: &mut [i16], search: &mut Search<'_>) -> Result<(), Stop> {
        for (choice, items) in self.choices.items.iter().enumerate() {
            let urgency: f32 = items.iter().map(|&item| self.urgencies[item as usize]).sum();
            let total = self.priors[choice] + FULL_HABIT * self.habits[choice] + urgency;
            worth[choice] = (total * PRICE_UNIT) as i16;
            search.spend(items.len() as u64 * WORK_TO_APPRAISE_AN_ENTRY)?;
        }
        Ok(())
    }
}

/// Sinkhorn's scaling: the shares of each item's choices are made to add up to 1, item by item.
fn estimate_shares(choices: &Choices, search: &mut Search<'_>) -> Result<Vec<f32>, Stop> {
    let mut shares = vec![1.0_f32; choices.count()];
    for _ in 0..MOST_SCALINGS {
        let mut is_balanced = true;
        for (item, rivals) in choices.of_item.iter().enumerate() {
            search.spend(rivals.len() as u64 * WORK_TO_SCALE_AN_ENTRY)?;
            let total: f32 = rivals.iter().map(|&choice| shares[choice as usize]).sum();
            // A short unit may do without a digit.
            if item < choices.needed || total > 1.0 {
                is_balanced &= (total - 1.0).abs() <= TOLERANCE;
                let scale = total.recip();
                for &choice in rivals {
                    shares[choice as usize] = (shares[choice as usize] * scale).max(LEAST_SHARE);
                }
            }
        }
        if is_balanced {
            break;
        }
    }
    Ok(shares)
}
