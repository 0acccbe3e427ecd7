//! The difficulty curve: the targets that the user did not set.

use super::outline::LevelPosition;
use crate::design::levels::{Brief, OwnTargets, Target, Targets};
use crate::ground::{Params, Parts};
use crate::play::MAX_SLACK;

/// The actions of a world's first and last levels, on 20 × 15 tiles.
const ACTIONS: (f64, f64) = (3.0, 9.0);
/// How much of that each section of a long level asks for.
const SECTION_SHARE: f64 = 0.7;
/// The path for each action, in tiles.
const STRIDE: f64 = 4.0;
/// Each easing asks for this much of what was asked before.
const EASING: f64 = 0.89;
/// For each so many easings, a level may have one action fewer than the one before.
const DIP_EASINGS: u32 = 4;
/// After so many easings, a teaching level needs no more slack than any other.
const TEACHING_EASINGS: u32 = 8;

/// What the user set, for the level at this place.
pub(super) fn asked(params: &Params<'_>, place: LevelPosition) -> Targets {
    Targets {
        own: OwnTargets::read(params, place.overall, u32::MAX),
        ..Brief::asked(params)
    }
}

/// A level's targets and the slack that it needs. `earlier` holds its world's finished levels.
///
/// What the user set stands, at every level. The rest rises along the world, and is `eased` so
/// many times, as the pack then records, while evolution falls short.
pub(super) fn demands(
    brief: &Brief<'_>,
    params: &Params<'_>,
    place: LevelPosition,
    eased: u32,
    earlier: Parts<'_>,
) -> (Targets, u32) {
    let own = OwnTargets::read(params, place.overall, eased);
    let asked = brief.section.share(Targets {
        own,
        ..Brief::asked(params)
    });
    let along = match (own.aimed().difficulty, place.levels) {
        (Some(target), _) => f64::from(target.aim) / f64::from(OwnTargets::HARDEST),
        // The user's score or style takes the curve's place.
        _ if own.aimed().score.is_some() || brief.is_styled => 0.0,
        (_, 1) => 0.4,
        (_, levels) => f64::from(place.level) / f64::from(levels - 1),
    };
    let ease = (0..eased.min(64)).fold(1.0, |ease, _| ease * EASING);
    // A long level's difficulty is in its length, and every section adds to one unbroken proof.
    let room = if brief.section.of > 1 {
        SECTION_SHARE
    } else {
        libm::sqrt(brief.tiles() as f64 / 300.0).min(1.5)
    };
    // A real controller has more shortcuts, which the fine search finds and counts.
    let room = if brief.searches.is_novel() {
        0.6 * room
    } else {
        room
    };
    let percent = |name: &str| f64::from(params.count(name)) / 100.0;
    let stride = STRIDE * f64::from(brief.info().tile_units / brief.info().pixel_units);

    let mut effort = (ACTIONS.0 + along * (ACTIONS.1 - ACTIONS.0)) * room;
    if asked.actions.aim > 0 {
        effort = effort.min(asked.actions.least.into());
    } else if asked.path_px.aim > 0 {
        effort = effort.min(f64::from(asked.path_px.aim) / stride);
    }
    if (brief.counts_moves() && own.aimed().moves.is_some()) || brief.original.is_some() {
        // The moves, or the original, are what makes such a level long.
        effort = 0.0;
    }
    let mut actions = libm::round(effort * ease * percent("action_scale")).max(1.0) as u32;
    let before = earlier
        .groups("levels")
        .last()
        .and_then(|level| level.get("metrics")?.cell(0, "actions"));
    if let Some(before) = before.filter(|_| brief.section.of == 1 && !own.has_aim()) {
        let uneased = libm::round(effort * percent("action_scale"));
        actions = actions.max((before.min(uneased) as u32).saturating_sub(eased / DIP_EASINGS));
    }
    let path_px = (effort * ease * stride * percent("path_scale")) as u32;
    // Mechanics differ in how many toggles they can force, and the levels so far show how many.
    let total = |column: &str| {
        let metrics = earlier
            .groups("levels")
            .filter_map(|level| level.get("metrics"));
        metrics
            .filter_map(|record| record.cell(0, column))
            .map(|count| count - 1.0)
            .sum::<f64>()
    };
    let rate = total("toggles") / total("actions").max(1.0);
    let extra = f64::from(params.count("extra_toggles")) * ease;
    let toggles = match brief.rules.mechanic {
        Some(_) => 1 + (0.8 * rate * f64::from(actions - 1) + extra + 0.3) as u32,
        None => 0,
    };

    let is_free =
        [asked.path_px, asked.toggles, asked.actions] == [Target::NONE; 3] && !own.has_aim();
    let or = |asked: Target, aim: u32| match asked {
        Target::NONE if brief.paper => Target::near(aim),
        Target::NONE => Target::at_least(aim),
        asked => asked,
    };
    let mut targets = Targets {
        path_px: or(asked.path_px, path_px),
        toggles: or(asked.toggles, toggles.min(asked.actions.most)),
        actions: or(asked.actions, actions),
        own: asked.own,
    };
    // A real controller takes more actions for each move, and its search is dear to repeat.
    if is_free
        && eased == 0
        && !brief.is_styled
        && brief.keep.is_none()
        && brief.original.is_none()
        && !brief.searches.is_novel()
    {
        targets.actions.most = actions.max(toggles) + 1;
    }
    let teaching = match place.level {
        // An easy level is to be forgiving of any player, and not only of the simulated one.
        _ if own.aimed().difficulty.is_some() && eased < TEACHING_EASINGS => {
            ((6.4 - 5.0 * along) as u32).min(MAX_SLACK)
        }
        _ if place.levels == 1 || brief.section.of > 1 || eased >= TEACHING_EASINGS => 0,
        _ if brief.is_styled || brief.original.is_some() => 0,
        0 => MAX_SLACK,
        1 => 3,
        _ => 0,
    };
    (targets, params.count("min_slack").max(teaching))
}
