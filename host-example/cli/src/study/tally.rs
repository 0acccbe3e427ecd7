//! What a study's entries add up to.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{LogEntry, LogEvent, RoundResult};

#[derive(Serialize)]
pub(crate) struct Ratings {
    pub count: usize,
    pub mean: Option<f64>,
}

/// The entries that share a mechanic, or a preset.
#[derive(Serialize)]
pub(crate) struct EntryGroup {
    pub name: String,
    pub sittings: usize,
    /// Each level counts once for each session that tried it.
    pub levels_tried: usize,
    pub levels_won: usize,
    pub attempts: usize,
    pub fun: Ratings,
    pub difficulty: Ratings,
}

fn group(name: &str, entries: &[&LogEntry]) -> EntryGroup {
    let (mut tried, mut attempts) = (BTreeMap::<_, bool>::new(), 0);
    let mut ratings = [Vec::<u8>::new(), Vec::new()];
    for entry in entries {
        match &entry.event {
            LogEvent::Attempt { ending, .. } => {
                attempts += 1;
                *tried
                    .entry((&entry.sitting, &entry.pack, entry.level))
                    .or_default() |= *ending == RoundResult::Won;
            }
            LogEvent::Rating { fun, difficulty } => {
                ratings[0].extend(fun);
                ratings[1].extend(difficulty);
            }
        }
    }
    let [fun, difficulty] = ratings.map(|ratings| {
        let (count, sum) = (
            ratings.len(),
            ratings.into_iter().map(f64::from).sum::<f64>(),
        );
        Ratings {
            count,
            mean: (count > 0).then(|| sum / count as f64),
        }
    });
    EntryGroup {
        name: name.into(),
        sittings: BTreeSet::from_iter(entries.iter().map(|entry| &entry.sitting)).len(),
        levels_tried: tried.len(),
        levels_won: tried.values().filter(|is_won| **is_won).count(),
        attempts,
        fun,
        difficulty,
    }
}

/// A group for each value of `key`.
pub(crate) fn tally(entries: &[LogEntry], key: fn(&LogEntry) -> &str) -> Vec<EntryGroup> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        groups.entry(key(entry)).or_default().push(entry);
    }
    groups
        .iter()
        .map(|(name, entries)| group(name, entries))
        .collect()
}
