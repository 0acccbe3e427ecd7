//! The player study of Cook, Colton and Gow's *Nobody's A Critic*, kept on the player's disk.

mod analysis;
mod log;
mod statistics;
mod tally;

pub(crate) use analysis::Analysis;
pub(crate) use log::{Log, LogEntry, LogEvent, RoundResult, read};
pub(crate) use tally::tally;

use crate::summary::PackLevel;

/// What a study knows a level's mechanic as. A game without one stands for itself.
fn mechanic(stage: &PackLevel<'_>) -> String {
    let entry = &stage.level.entry;
    match entry.mechanic() {
        none if none.is_empty() => format!("none ({})", entry.text("game")),
        mechanic => mechanic,
    }
}

/// What a level's design scored: a tuning's best, or else the mean of the species that evolved, in
/// the last generation.
pub(crate) fn fitness(stage: &PackLevel<'_>) -> Option<f64> {
    let history = stage.level.parts.get("fitness")?;
    let last = history.rows().len().checked_sub(1)?;
    if history.cell(last, "best").is_some() {
        return stage.level.entry.0["score"].as_f64();
    }
    let scores: Vec<_> = history.rows().nth(last)?.filter(|it| *it > 0.0).collect();
    Some(scores.iter().sum::<f64>() / scores.len() as f64).filter(|mean| mean.is_finite())
}

/// An order for some stages: the mechanics shuffled, and each one's levels shuffled but together.
pub(crate) fn shuffled(stages: &[PackLevel<'_>]) -> Vec<usize> {
    let mechanics: Vec<_> = stages.iter().map(mechanic).collect();
    order(&mechanics, &mut fastrand::Rng::new())
}

fn order(mechanics: &[String], random: &mut fastrand::Rng) -> Vec<usize> {
    let mut levels = Vec::from_iter(0..mechanics.len());
    levels.sort_by_key(|index| &mechanics[*index]);
    let worlds = levels.chunk_by(|a, b| mechanics[*a] == mechanics[*b]);
    let mut worlds: Vec<_> = worlds.map(<[_]>::to_vec).collect();
    worlds.iter_mut().for_each(|world| random.shuffle(world));
    random.shuffle(&mut worlds);
    worlds.concat()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_order_that_keeps_a_mechanics_levels_together_comes_up_and_no_other() {
        let mechanics = ["a", "b", "a"].map(String::from);
        let mut random = fastrand::Rng::with_seed(1);
        let orders: BTreeSet<_> = (0..100)
            .map(|_| super::order(&mechanics, &mut random))
            .collect();
        assert_eq!(
            Vec::from_iter(orders),
            [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]]
        );
    }
}
