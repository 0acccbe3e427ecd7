//! Where the enemies of a plan come to stand.

use heapless::Vec;

use super::brief::Brief;
use super::plan::MapPlan;
use super::screens::SCREEN;
use super::tour::{TourFindings, UNSEEN};
use crate::games::metroidvania::MAX_ENEMIES;

/// The longest patrol, and the least room between one and the start or a goal, in tiles.
const RANGE: usize = 5;
const ROOM: usize = 3;

/// A first tile and a range.
pub(super) type Patrols = Vec<(usize, usize), MAX_ENEMIES>;

/// The patrols of those enemies that find reachable ground with room on it.
pub(super) fn patrols(plan: &MapPlan<'_>, found: &TourFindings, seen: &[u8]) -> Patrols {
    let (mut patrols, width) = (Patrols::new(), plan.terrain.width());
    for tile in plan.enemies().filter_map(|wish| plan.settle(wish, 1)) {
        let is_free = |other: &usize| {
            let is_beside =
                |place: &usize| place / width == other / width && place.abs_diff(*other) <= ROOM;
            other / width == tile / width
                && plan.is_firm(*other)
                && seen[*other] != UNSEEN
                && !found.places.iter().any(is_beside)
                && !patrols
                    .iter()
                    .any(|(first, range)| (*first..=first + range).contains(other))
        };
        let first = (tile.saturating_sub(RANGE / 2)..=tile)
            .rev()
            .take_while(is_free)
            .last();
        let tiles = first.map_or(0, |first| {
            (first..seen.len())
                .take(RANGE + 1)
                .take_while(is_free)
                .count()
        });
        if let Some(first) = first.filter(|_| tiles > 2) {
            let _ = patrols.push((first, tiles - 1));
        }
    }
    patrols
}

/// One less the gap between the fullest screen and the emptiest, over the number of enemies.
pub(super) fn spread(patrols: &Patrols, brief: &Brief<'_>) -> f64 {
    let (width, (across, down)) = (brief.size.0, brief.screens());
    let screens: Vec<_, MAX_ENEMIES> = patrols
        .iter()
        .map(|(tile, _)| (tile % width / SCREEN.0, tile / width / SCREEN.1))
        .collect();
    let crowds = screens
        .iter()
        .map(|screen| screens.iter().filter(|other| *other == screen).count());
    let peopled = (0..screens.len()).filter(|index| !screens[..*index].contains(&screens[*index]));
    let least = crowds
        .clone()
        .min()
        .filter(|_| peopled.count() == across * down);
    let gap = crowds.max().unwrap_or(0) - least.unwrap_or(0);
    1.0 - gap as f64 / screens.len().max(1) as f64
}
