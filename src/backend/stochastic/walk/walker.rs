//! One run of the walk: its moves, lessons and restarts, its budgets, and the solutions that it meets.

use std::collections::HashSet;

use super::choices::Choices;
use super::guide::Guide;
use super::packing::Packing;
use super::thermostat::Thermostat;
use crate::backend::Search;
use crate::backend::stochastic::sampler::Sampler;
use crate::outcome::Stop;
use crate::random::Random;

/// The thermostat is read, and the work is counted, after at most so many moves.
const STRETCH: u64 = 128;
/// The moves between lessons, for each choice. A lesson then takes a few percent of the time.
const LESSON_FOR_A_CHOICE: u64 = 4;
/// The thermostat's period is the time between lessons, up to this many moves.
const LONGEST_PERIOD: u64 = 1 << 15;

/// The default budget is this much work times the cube of the choices, within these bounds.
const WORK_FOR_A_TRIPLE: u64 = 16;
const LEAST_WORK: u64 = 2_000_000;
const MOST_WORK: u64 = 80_000_000_000;
/// A further solution may take the work of the first, and this much for each choice.
const PATIENCE_FOR_A_CHOICE: u64 = 10_000;
/// Each solution must be remembered, so there has to be a limit.
pub(super) const MOST_SOLUTIONS: usize = 50_000;
/// A kick may force one more choice whenever so many kicks have led to nothing new.
const KICKS_OF_ONE_SIZE: usize = 32;
const WORK_TO_FORCE_A_CHOICE: u64 = 100;

pub(super) struct Walker<'a> {
    choices: &'a Choices,
    packing: Packing<'a>,
    guide: Guide<'a>,
    thermostat: Thermostat,
    random: Random,
    sampler: Sampler,
    lesson_gap: u64,
    next_lesson: u64,
    moves: u64,
    most_moves: u64,
    /// That of the moves and kicks.
    work: u64,
    most_work: u64,
    restarts: u64,
    fewest_holes: usize,
}

impl<'a> Walker<'a> {
    /// `steps` is the budget in moves, or 0 for the default.
    pub fn new(
        choices: &'a Choices,
        seed: u64,
        steps: u64,
        search: &mut Search<'_>,
    ) -> Result<Walker<'a>, Stop> {
        let count = choices.count() as u64;
        let lesson_gap = (count * LESSON_FOR_A_CHOICE).max(STRETCH);
        let default_work = count.saturating_pow(3).saturating_mul(WORK_FOR_A_TRIPLE);
        let (most_moves, most_work) = match steps {
            0 => (u64::MAX, default_work.clamp(LEAST_WORK, MOST_WORK)),
            _ => (steps, u64::MAX),
        };
        let mut walker = Walker {
            choices,
            packing: Packing::new(choices),
            guide: Guide::new(choices, search)?,
            thermostat: Thermostat::new(choices, lesson_gap.min(LONGEST_PERIOD)),
            random: Random::new(seed),
            sampler: Sampler::start(choices.needed as u64, &mut search.trace),
            lesson_gap,
            next_lesson: lesson_gap,
            moves: 0,
            most_moves,
            work: 0,
            most_work,
            restarts: 0,
            fewest_holes: choices.needed,
        };
        walker.reprice(search)?;
        Ok(walker)
    }

    /// Hands over different solutions until something stops it.
    pub fn run(&mut self, search: &mut Search<'_>) -> Result<(), Stop> {
        if !self.reach_solution(self.most_work, search)? {
            return Err(Stop::Stuck(format!("it gave up after {} moves", self.moves)));
        }
        let patience = self.work + self.choices.count() as u64 * PATIENCE_FOR_A_CHOICE;
        let (mut seen, mut idle_kicks, mut most_work) = (HashSet::new(), 0, 0);
        while let Some(chosen) = self.packing.solution() {
            if seen.insert(fingerprint(chosen)) {
                search.found(self.choices.grid(chosen))?;
                (idle_kicks, most_work) = (0, self.most_work.min(self.work + patience));
            }
            if chosen.is_empty() || seen.len() == MOST_SOLUTIONS || self.is_spent(most_work) {
                break;
            }
            self.kick(1 + idle_kicks / KICKS_OF_ONE_SIZE, search)?;
            idle_kicks += 1;
            self.reach_solution(most_work, search)?;
        }
        Err(Stop::Stuck(format!(
            "it stopped looking for more solutions after {} moves",
            self.moves
        )))
    }

    /// Ends the trace, and records the statistics.
    pub fn finish(self, search: &mut Search<'_>) {
        let (holes, fewest) = (self.packing.hole_count() as u64, self.fewest_holes as u64);
        self.sampler.finish(self.moves, holes, fewest, &mut search.trace);
        search.record("moves", self.moves);
        search.record("restarts", self.restarts);
        search.record("fewest_conflicts", fewest);
    }

    fn is_spent(&self, most_work: u64) -> bool {
        self.moves >= self.most_moves || self.work >= most_work
    }

    /// Walks until there is no hole, and says whether the budget was enough.
    fn reach_solution(&mut self, most_work: u64, search: &mut Search<'_>) -> Result<bool, Stop> {
        while self.packing.hole_count() > 0 {
            if self.is_spent(most_work) {
                return Ok(false);
            }
            if self.moves >= self.next_lesson {
                self.take_lesson(search)?;
            }
            let moves = STRETCH.min(self.most_moves - self.moves);
            let staying = self.thermostat.steer(self.packing.hole_count(), self.moves);
            let stretch = self.packing.wander(moves, staying, &mut self.random);
            self.moves += stretch.moves;
            self.fewest_holes = self.fewest_holes.min(stretch.fewest_holes);
            let (holes, fewest) = (self.packing.hole_count() as u64, self.fewest_holes as u64);
            self.sampler.offer(self.moves, holes, fewest, &mut search.trace);
            self.spend(stretch.work, search)?;
        }
        Ok(true)
    }

    fn take_lesson(&mut self, search: &mut Search<'_>) -> Result<(), Stop> {
        self.next_lesson = self.moves + self.lesson_gap;
        self.guide.learn(&mut self.packing, self.lesson_gap);
        if self.thermostat.is_trapped() {
            self.thermostat.restart();
            self.guide.forget();
            self.restarts += 1;
        }
        self.reprice(search)
    }

    fn reprice(&mut self, search: &mut Search<'_>) -> Result<(), Stop> {
        self.guide.appraise(&mut self.packing.worth, search)?;
        self.packing.reprice(self.thermostat.revise_eviction());
        Ok(())
    }

    /// Leaves a solution, by forcing up to so many random choices. That counts as one move.
    fn kick(&mut self, most: usize, search: &mut Search<'_>) -> Result<(), Stop> {
        let cells = self.choices.cells.len();
        let size = 1 + self.random.below(most.min(cells));
        for _ in 0..size {
            self.packing.force(self.random.below(self.choices.count()) as u32);
        }
        self.moves += 1;
        // The solution that it leaves has just been fingerprinted, cell by cell.
        self.spend(size as u64 * WORK_TO_FORCE_A_CHOICE + 2 * cells as u64, search)
    }

    fn spend(&mut self, work: u64, search: &mut Search<'_>) -> Result<(), Stop> {
        self.work += work;
        search.spend(work)
    }
}

/// If two solutions should share a fingerprint, the second is only passed over.
fn fingerprint(chosen: &[u32]) -> u64 {
    const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix =
        |hash: u64, &choice| (hash.rotate_left(23) ^ u64::from(choice)).wrapping_mul(ODD_MIXER);
    chosen.iter().fold(0, mix)
}
