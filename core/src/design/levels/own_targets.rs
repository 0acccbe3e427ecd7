//! The targets that only a user sets: `difficulty`, `moves` and `score`.

use super::{Brief, Section, Target};
use crate::fail;
use crate::ground::{Params, Result};

/// A difficulty is counted in so many parts of 1.
pub(super) const THOUSANDTHS: u32 = 1000;
/// A level's difficulty is never further than this from its aim.
const WIDEST_MISS: u32 = 100;
/// Levels that rise in small steps are first held to the size of a step, but to no less than this.
const NARROWEST_MISS: u32 = 40;
/// Each easing allows this much more.
const EASING: u32 = 10;
/// A game's points may be of any size, so they say little of how many inputs earn them.
const MOST_SCORING_ACTIONS: u32 = 32;
/// The most of each.
const MOST: [f64; 3] = [1.0, 100_000.0, 1e9];

/// What a parameter asks for.
#[derive(Clone, Copy)]
enum TargetSetting {
    Nothing,
    /// That it is measured.
    Any,
    /// The aims of the first level and the last.
    Range(f64, f64),
}

fn asked(text: &str, most: f64) -> Option<TargetSetting> {
    let number = |text: &str| {
        let is_sane = |it: &f64| (0.0..=most).contains(it) && (most == 1.0 || it % 1.0 == 0.0);
        text.trim().parse().ok().filter(is_sane)
    };
    let ends = text.split_once("..").or(text.split_once('-'));
    Some(match (text, number(text)) {
        ("", _) => TargetSetting::Nothing,
        ("any", _) => TargetSetting::Any,
        (_, Some(aim)) => TargetSetting::Range(aim, aim),
        _ => TargetSetting::Range(number(ends?.0)?, number(ends?.1)?),
    })
}

/// Each is `None` unless it is to be measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Own<T> {
    /// In [`THOUSANDTHS`].
    pub difficulty: Option<T>,
    pub moves: Option<T>,
    pub score: Option<T>,
}

/// What a level is to measure.
pub(crate) type OwnTargets = Own<Target>;
/// What it does.
pub(crate) type Gauged = Own<u32>;

/// The parameters, which are also the columns of `metrics` and `targets`.
pub(super) const NAMES: [&str; 3] = ["difficulty", "moves", "score"];
/// How many of the units of each make 1.
pub(super) const UNITS: [f64; 3] = [THOUSANDTHS as f64, 1.0, 1.0];

impl<T: Copy> Own<T> {
    pub const NONE: Self = Self::of([None; 3]);

    pub const fn of([difficulty, moves, score]: [Option<T>; 3]) -> Self {
        Self {
            difficulty,
            moves,
            score,
        }
    }

    pub fn each(&self) -> [Option<T>; 3] {
        [self.difficulty, self.moves, self.score]
    }

    /// Those that there are, each with its name and with how many of its units make 1.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, T, f64)> + use<T> {
        let all = NAMES.into_iter().zip(self.each()).zip(UNITS);
        all.filter_map(|((name, value), units)| Some((name, value?, units)))
    }
}

impl OwnTargets {
    /// Whether this build can measure a level so.
    pub const ARE_BUILT: bool = cfg!(feature = "check");

    /// A difficulty of 1.
    pub const HARDEST: u32 = THOUSANDTHS;

    /// Refuses values that mean nothing, or nothing for this game.
    pub fn validate(brief: &Brief<'_>) -> Result<()> {
        for (name, most) in NAMES.into_iter().zip(MOST) {
            let text = brief.ours(name);
            if !text.is_empty() && !Self::ARE_BUILT {
                fail!(BadValue, "`{name}` needs the Cargo feature `check`");
            } else if Self::ARE_BUILT && asked(text, most).is_none() {
                let kind = if most == 1.0 { "" } else { "whole " };
                fail!(
                    BadValue,
                    "`{name}` cannot be `{text:.48}`; it is a {kind}number from 0 to {most}, a range FIRST-LAST of two, or `any`"
                );
            }
        }
        #[cfg(feature = "check")]
        {
            let (own, id) = (brief.targets.own, brief.info().about.id);
            if own.score.is_some() {
                super::scoring::Scoring::read(brief)?;
            }
            if own.moves.is_some() && !brief.info().discrete {
                fail!(
                    BadValue,
                    "`moves` is for a discrete game, which `{id}` is not; set `actions` or `path_px`"
                );
            } else if own.aimed().difficulty.is_some() && brief.is_turn_based() {
                fail!(
                    BadValue,
                    "`difficulty` measures timing, and `{id}` is turn-based; set `moves` or `score`"
                );
            } else if own.has_aim() && brief.paper {
                fail!(
                    BadValue,
                    "`method=paper` cannot aim at `difficulty`, `moves` or `score`"
                );
            }
        }
        Ok(())
    }

    /// Those of the level with this index among so many, once it has been `eased` so often.
    pub fn read(params: &Params<'_>, (index, levels): (u32, u32), eased: u32) -> Self {
        if !Self::ARE_BUILT {
            return Self::NONE;
        }
        let steps = f64::from(levels.saturating_sub(1));
        let along = if levels > 1 {
            f64::from(index) / steps
        } else {
            0.5
        };
        let parsed = |which: usize| asked(params.ours(NAMES[which]), MOST[which]);
        let read = |which: usize, target: &dyn Fn(u32, f64) -> Target| match parsed(which)? {
            TargetSetting::Nothing => None,
            TargetSetting::Any => Some(Target::NONE),
            TargetSetting::Range(first, last) => {
                let units = UNITS[which];
                let aim = libm::round(units * (first + along * (last - first)));
                let step = units * libm::fabs(last - first) / steps.max(1.0);
                Some(target(aim as u32, step))
            }
        };
        let difficulty = |aim: u32, step: f64| {
            let narrow = match step > 0.0 && levels > 1 {
                true => (step as u32 * 2 / 3).max(NARROWEST_MISS),
                false => WIDEST_MISS,
            };
            let miss = (narrow.saturating_add(eased.saturating_mul(EASING))).min(WIDEST_MISS);
            Target {
                aim,
                least: aim.saturating_sub(miss),
                most: (aim + miss).min(THOUSANDTHS),
            }
        };
        let is_scored = !params.ours("score_by").is_empty();
        Self {
            difficulty: read(0, &difficulty),
            moves: read(1, &|aim, _| Target::at_least(aim)),
            score: read(2, &|aim, _| Target::near(aim)).or(is_scored.then_some(Target::NONE)),
        }
    }

    /// Those that a level can miss, and not those that are only measured.
    pub fn aimed(&self) -> Self {
        let aimed = |it: Option<Target>| it.filter(|it| Self::ARE_BUILT && *it != Target::NONE);
        Self::of(self.each().map(aimed))
    }

    pub fn has_aim(&self) -> bool {
        self.aimed() != Self::NONE
    }

    /// The most inputs that meeting them is likely to take.
    pub fn most_actions(&self, brief: &Brief<'_>) -> u32 {
        let aim = |target: Option<Target>| target.map_or(0, |it| it.aim);
        let own = self.aimed();
        let for_score = aim(own.score).saturating_mul(2).min(MOST_SCORING_ACTIONS);
        for_score.max(aim(own.moves) / brief.coarse.reaction_frames)
    }

    /// Whether these are the `widest` ones, or are held more closely to the same aims.
    pub fn are_within(&self, widest: &Self) -> bool {
        let pairs = self.difficulty.zip(widest.difficulty);
        let is_closer = pairs.is_some_and(|(it, wide)| {
            it.aim == wide.aim && wide.least <= it.least && it.most <= wide.most
        });
        (is_closer || self.difficulty == widest.difficulty)
            && (self.moves, self.score) == (widest.moves, widest.score)
    }

    /// One section's share. The player has to get through them all, so their chances multiply.
    pub fn share(&self, section: Section) -> Self {
        let root = |failures: u32| {
            let (all, power) = (f64::from(THOUSANDTHS), 1.0 / f64::from(section.of));
            libm::round(all * (1.0 - libm::pow(1.0 - f64::from(failures) / all, power))) as u32
        };
        let part = |whole: u32| whole.div_ceil(section.of);
        if section.of == 1 || !Self::ARE_BUILT {
            return *self;
        }
        let aimed = self.aimed();
        Self {
            difficulty: aimed.difficulty.map(|whole| Target {
                aim: root(whole.aim),
                least: root(whole.least),
                most: root(whole.most),
            }),
            moves: aimed.moves.map(|whole| Target::at_least(part(whole.aim))),
            score: aimed.score.map(|whole| Target::near(part(whole.aim))),
        }
    }

    /// How far off what has been measured is: 0 if it will do.
    pub fn distance(&self, gauged: &Gauged) -> f64 {
        let miss = |target: Option<Target>, value: Option<u32>, unit: Option<u32>| {
            target.zip(value).map_or(0.0, |(target, value)| {
                let miss = target.least.saturating_sub(value) + value.saturating_sub(target.most);
                f64::from(miss) / f64::from(unit.unwrap_or(target.aim).max(1))
            })
        };
        miss(self.difficulty, gauged.difficulty, Some(THOUSANDTHS))
            + miss(self.moves, gauged.moves, None)
            + miss(self.score, gauged.score, None)
    }
}
