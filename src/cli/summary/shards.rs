//! Which parts of a study are not among its results.

use std::collections::BTreeMap;

use crate::cli::study::{Run, Shard};

const MOST_NAMED: usize = 50;

/// A sentence for each shard that lacks runs. Each run stands once in `runs`.
pub fn gaps(runs: &[Run]) -> Vec<String> {
    let mut studies: BTreeMap<&str, Vec<&Run>> = BTreeMap::new();
    runs.iter().for_each(|run| studies.entry(&run.study).or_default().push(run));
    let mut gaps = Vec::new();
    for (study, runs) in &studies {
        let &Run { runs: total, models, .. } = runs[0];
        let count = runs
            .iter()
            .filter_map(|run| run.shard.parse::<Shard>().ok())
            .map(|shard| shard.count)
            .max();
        let count = count.unwrap_or(1);
        let mut present: BTreeMap<Shard, u64> = BTreeMap::new();
        runs.iter()
            .for_each(|run| *present.entry(Shard::of(run.run, models, count)).or_default() += 1);

        let of_study = if studies.len() > 1 { format!(" of study {study}") } else { String::new() };
        for shard in (1..=count).map(|number| Shard { number, count }) {
            let (found, due) =
                (present.get(&shard).copied().unwrap_or(0), shard.share(total, models));
            if found == 0 && due > 0 {
                gaps.push(format!("shard {shard}{of_study} is missing"));
            } else if found < due {
                gaps.push(format!(
                    "shard {shard}{of_study} is unfinished: it has {found} of its {due} runs"
                ));
            }
        }
    }
    if gaps.len() > MOST_NAMED {
        let more = gaps.split_off(MOST_NAMED).len();
        gaps.push(format!("{more} more shards are missing or unfinished"));
    }
    gaps
}
