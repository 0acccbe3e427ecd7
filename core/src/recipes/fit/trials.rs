//! The order of a fit. Each trial changes a few choices, then searches over a few numbers, and is
//! kept if the loss falls by enough. Simple explanations are tried before fuller ones.

use super::follow::LossTerms::{self, Across, Down, Free, Led};
use crate::games::custom::Key::{self, *};
use crate::games::custom::{DASH, DOWN, Description, JUMP, Kind, Move, RUN, UP};

/// The most numbers in one search.
pub(super) const MAX_KNOBS: usize = 64;

/// What a trial must gain to be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bar {
    Anything,
    /// Anything, and it turns only the keys that are in use already.
    Refinement,
    /// More than chance could: it adds a move or a choice.
    Evidence,
    /// It takes a move away, and a first guess is trusted unless the recording is against it.
    Refutation,
}

#[derive(Clone, Copy)]
pub(super) struct FitTrial {
    /// The choices that it makes, and the values that it starts from. NaN is a key's default.
    pub sets: &'static [(Key, f64)],
    /// Lists of the keys that it may turn.
    groups: &'static [&'static [Key]],
    pub measure: LossTerms,
    /// How far it looks: 1 is a factor of about three.
    pub spread: f64,
    /// The evaluations that it gets for each key that it turns.
    pub patience: u64,
    pub bar: Bar,
}

const DEFAULT: f64 = f64::NAN;

const SPEEDS: &[Key] = &[RunSpeed, SprintSpeed, RunDiagonal];
const STEADY: &[Key] = &[
    RunAcceleration,
    RunBraking,
    RunTurning,
    AirAcceleration,
    SprintAcceleration,
];
const DRAGGED: &[Key] = &[RunDrag, RunBrakeDrag, AirDrag];
const FINER_RUN: &[Key] = &[
    RunOverspeed,
    RunStopSpeed,
    AirSpeed,
    AirBraking,
    AirTurning,
    AirOverspeed,
    AirBrakeDrag,
    JumpBoost,
];
const ARC: &[Key] = &[
    JumpHeight,
    JumpTime,
    JumpCut,
    JumpReleaseGravity,
    JumpFallGravity,
    JumpFallSpeed,
];
const GRACE: &[Key] = &[JumpCoyoteTime, JumpBufferTime, Body];
const FINER_ARC: &[Key] = &[
    JumpHoldTime,
    JumpApexGravity,
    JumpApexBand,
    JumpFallDrag,
    JumpRunBonus,
    JumpCutSpeed,
];
const WALL_JUMP: &[Key] = &[
    WallJumpHeight,
    WallJumpPush,
    WallJumpLockTime,
    WallJumpReach,
];
const WALL_SLIDE: &[Key] = &[WallSlideSpeed, WallSlideBraking];
const DASHING: &[Key] = &[
    DashDistance,
    DashTime,
    DashFade,
    DashEndSpeed,
    DashEndRise,
    DashDiagonal,
    DashPause,
    DashCooldown,
    AirOverspeed,
    RunOverspeed,
];
const PLAIN_DASH: &[Key] = &[DashDistance, DashTime, DashEndSpeed];
const DASH_AFRESH: &[(Key, f64)] = &[
    (DashDistance, 3.0),
    (DashTime, DEFAULT),
    (DashFade, DEFAULT),
    (DashEndSpeed, DEFAULT),
    (DashPause, DEFAULT),
    (DashCooldown, DEFAULT),
];
const OTHERS: &[Key] = &[
    AirJumpHeight,
    GlideSpeed,
    ClimbSpeed,
    IceGrip,
    SpringHeight,
    ConveyorSpeed,
];
const RUNNING: &[&[Key]] = &[SPEEDS, STEADY, DRAGGED, FINER_RUN];
const JUMPING: &[&[Key]] = &[ARC, GRACE, FINER_ARC];
const EVERYTHING: &[&[Key]] = &[
    SPEEDS, STEADY, DRAGGED, FINER_RUN, ARC, GRACE, FINER_ARC, WALL_JUMP, WALL_SLIDE, DASHING,
    OTHERS,
];

const fn trial(
    sets: &'static [(Key, f64)],
    groups: &'static [&'static [Key]],
    measure: LossTerms,
    (spread, patience): (f64, u64),
    bar: Bar,
) -> FitTrial {
    FitTrial {
        sets,
        groups,
        measure,
        spread,
        patience,
        bar,
    }
}

/// A trial that looks far.
const fn explore(
    sets: &'static [(Key, f64)],
    groups: &'static [&'static [Key]],
    measure: LossTerms,
) -> FitTrial {
    trial(sets, groups, measure, (0.8, 100), Bar::Anything)
}

/// One that asks whether the recording shows something.
const fn ask(sets: &'static [(Key, f64)], groups: &'static [&'static [Key]]) -> FitTrial {
    trial(sets, groups, Led, (0.8, 80), Bar::Evidence)
}

/// One that tries about every value of a key.
const fn scan(sets: &'static [(Key, f64)], groups: &'static [&'static [Key]]) -> FitTrial {
    trial(sets, groups, Led, (1.2, 48), Bar::Anything)
}

/// One that looks near what there is, at more numbers.
const fn refine(groups: &'static [&'static [Key]], measure: LossTerms, spread: f64) -> FitTrial {
    trial(&[], groups, measure, (spread, 130), Bar::Refinement)
}

/// One that takes a move away, and looks for what it may have stood in for.
const fn without(sets: &'static [(Key, f64)]) -> FitTrial {
    trial(sets, &[ARC, GRACE], Led, (0.3, 70), Bar::Refutation)
}

/// Starts running afresh, with a constant acceleration or a drag, and perhaps with a delay.
macro_rules! running {
    ($acceleration:expr, $drag:expr $(, $delay:literal)?) => {
        &[
            (Sprint, 1.0),
            $((InputDelay, $delay),)?
            (RunAcceleration, $acceleration),
            (RunDrag, $drag),
            (RunBraking, DEFAULT),
            (RunTurning, DEFAULT),
            (RunBrakeDrag, DEFAULT),
            (AirAcceleration, DEFAULT),
            (AirDrag, DEFAULT),
        ]
    };
}

/// The moves and choices, which are asked about twice: the first answers rest on a rough fit.
macro_rules! with_questions {
    ([$($before:expr,)*] [$($between:expr,)*] [$($after:expr,)*]) => {
        with_questions!(@ [$($before,)*] [$($between,)*] [$($after,)*] [
            ask(&[(Dash, 1.0), (DashDirections, 1.0)], &[PLAIN_DASH]),
            ask(&[(DashDirections, 0.0)], &[]),
            trial(DASH_AFRESH, &[PLAIN_DASH], Led, (0.6, 150), Bar::Anything),
            trial(&[], &[DASHING], Led, (0.5, 150), Bar::Evidence),
            scan(&[], &[&[JumpBufferTime]]),
            scan(&[(JumpCutBuffered, 0.0)], &[&[JumpBufferTime]]),
            scan(&[], &[&[JumpCoyoteTime]]),
            scan(&[], &[&[Body]]),
            ask(&[(JumpRepeat, 1.0)], &[]),
            ask(&[(WallJump, 1.0), (WallJumpReach, 3.0)], &[WALL_JUMP]),
            ask(&[(WallSlide, 1.0), (WallSlideBraking, 300.0)], &[WALL_SLIDE]),
            ask(&[(AirJump, 1.0)], &[&[AirJumpHeight]]),
            ask(&[(Glide, 1.0)], &[&[GlideSpeed]]),
            ask(&[(Climb, 1.0)], &[&[ClimbSpeed]]),
            ask(&[(Drop, 1.0), (DropButtons, 0.0)], &[]),
            ask(&[(Drop, 1.0), (DropButtons, 1.0)], &[]),
            ask(&[(DashDirections, 1.0)], &[]),
            ask(&[(DashCount, 1.0)], &[]),
            ask(&[(DashCount, 2.0)], &[]),
            ask(&[(DashCount, 9.0)], &[]),
            ask(&[(AirJumpCount, 1.0)], &[]),
            ask(&[(AirJumpCount, 2.0)], &[]),
            ask(&[(AirJumpCount, 3.0)], &[]),
            ask(&[(JumpCutBuffered, 0.0)], &[]),
            ask(&[(JumpCutBuffered, 1.0)], &[]),
            ask(&[(JumpRepeat, 0.0)], &[]),
            ask(&[(InputDelay, 1.0), (JumpDelay, 0.0)], &[STEADY]),
            explore(&[], &[&[IceGrip, SpringHeight, ConveyorSpeed]], Led),
        ])
    };
    (@ [$($before:expr,)*] [$($between:expr,)*] [$($after:expr,)*] [$($question:expr,)*]) => {
        &[$($before,)* $($question,)* $($between,)* $($question,)* $($after,)*]
    };
}

pub(super) const TRIALS: &[FitTrial] = with_questions!(
    [
        explore(running!(60.0, 0.0, 0.0), &[SPEEDS, STEADY], Across),
        explore(running!(60.0, 0.0, 1.0), &[SPEEDS, STEADY], Across),
        explore(running!(DEFAULT, 6.0, 0.0), &[SPEEDS, DRAGGED], Across),
        explore(running!(DEFAULT, 6.0, 1.0), &[SPEEDS, DRAGGED], Across),
        explore(&[(Jump, 1.0), (JumpDelay, 0.0)], &[ARC], Down),
        explore(&[(Jump, 1.0), (JumpDelay, 1.0)], &[ARC], Down),
        trial(&[], &[ARC, FINER_ARC], Down, (0.6, 150), Bar::Evidence),
    ]
    [
        refine(&[SPEEDS, STEADY, DRAGGED], Led, 0.3),
        // Now that the moves are known, every row can say how the hero runs.
        explore(running!(60.0, 0.0), &[SPEEDS, STEADY], Led),
        explore(running!(DEFAULT, 6.0), &[SPEEDS, DRAGGED], Led),
        refine(JUMPING, Led, 0.3),
        trial(&[(JumpFallDrag, DEFAULT), (JumpApexGravity, DEFAULT), (JumpRunBonus, DEFAULT)], &[ARC], Led, (0.3, 100), Bar::Anything),
        ask(&[(JumpCut, 1.0), (JumpCutSpeed, 6.0)], &[ARC, &[JumpCutSpeed]]),
        trial(&[], &[ARC, FINER_ARC], Led, (0.5, 200), Bar::Evidence),
        // A search seldom leaves a whole number of frames once the rest is fitted to it.
        trial(&[(JumpHoldTime, 0.03)], &[ARC, FINER_ARC], Led, (0.2, 120), Bar::Evidence),
        trial(&[(JumpApexHeld, 1.0)], &[ARC, FINER_ARC], Led, (0.4, 120), Bar::Evidence),
        trial(&[], RUNNING, Led, (0.5, 130), Bar::Evidence),
        refine(&[DASHING], Led, 0.4),
        refine(&[WALL_JUMP, WALL_SLIDE, OTHERS], Led, 0.4),
    ]
    [
        without(&[(Sprint, 0.0)]),
        without(&[(AirJump, 0.0)]),
        without(&[(WallSlide, 0.0)]),
        without(&[(WallJump, 0.0)]),
        without(&[(Dash, 0.0)]),
        without(&[(Glide, 0.0)]),
        without(&[(Drop, 0.0)]),
        refine(JUMPING, Free, 0.1),
        refine(RUNNING, Free, 0.1),
        trial(&[], EVERYTHING, Free, (0.05, 100), Bar::Refinement),
    ]
);

/// What the recordings and their level hold, which says what is worth trying.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The buttons that are ever held.
    pub buttons: u8,
    /// A bit for each [`Kind`] of tile.
    pub kinds: u64,
    /// In tiles a second. Above it, a search for the top falling speed would have no slope to follow.
    pub fastest_fall: f64,
}

impl Evidence {
    fn has(self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.kinds >> *kind as u8 & 1 != 0)
    }

    /// Whether the recordings could show a move.
    fn allows(self, wanted: Move) -> bool {
        let holds = |buttons: u8| self.buttons & buttons != 0;
        match wanted {
            Move::Sprint => holds(RUN),
            Move::Dash => holds(DASH),
            Move::Jump | Move::AirJump | Move::WallJump | Move::Glide => holds(JUMP),
            Move::WallSlide => true,
            Move::Climb => holds(UP | DOWN) && self.has(&[Kind::Ladder]),
            Move::Drop => holds(DOWN) && self.has(&[Kind::OneWay, Kind::Platform, Kind::Lift]),
        }
    }

    /// Whether a key could change how a game plays along the recordings.
    fn bears_on(self, key: Key, game: &Description) -> bool {
        let owner = Move::ALL.into_iter().find(|owner| key.belongs_to(*owner));
        match (key, owner) {
            (IceGrip, _) => self.has(&[Kind::Ice]),
            (SpringHeight, _) => self.has(&[Kind::Spring]),
            (ConveyorSpeed, _) => self.has(&[Kind::ConveyorLeft, Kind::ConveyorRight]),
            (RunDiagonal, _) => !game.has_gravity(),
            // Unset, these have no limit to turn.
            (JumpCutSpeed | WallSlideBraking, _) if game.stated(key).is_none() => false,
            (Body, _) | (_, Some(Move::Jump)) => game.has_gravity(),
            (_, Some(owner)) => game.has(owner) && self.allows(owner),
            _ => game.has_gravity() || !key.name().starts_with("air."),
        }
    }
}

impl FitTrial {
    /// The game that it starts from, and the keys that it turns, unless it has nothing to try.
    pub fn begin(
        &self,
        game: &Description,
        evidence: Evidence,
    ) -> Option<(Description, heapless::Vec<Key, MAX_KNOBS>)> {
        let mut start = game.clone();
        let switched = |key: Key| Move::ALL.into_iter().find(|each| each.key() == key);
        for &(key, value) in self.sets {
            let is_on = switched(key).is_some_and(|each| game.has(each)) && value == 1.0;
            if is_on && self.bar == Bar::Evidence && key != Drop {
                // The move is there already, so only its numbers are in question.
                break;
            }
            match switched(key) {
                Some(each) if !evidence.allows(each) && self.bar == Bar::Anything => {}
                Some(each)
                    if !evidence.allows(each) || (each.needs_gravity() && !game.has_gravity()) =>
                {
                    return None;
                }
                Some(each) => start.switch(each, value == 1.0),
                None if Move::ALL
                    .iter()
                    .any(|it| key.belongs_to(*it) && !start.has(*it)) =>
                {
                    return None;
                }
                None => start.set(key, value),
            }
        }
        let mut keys = heapless::Vec::new();
        for &key in self.groups.iter().copied().flatten() {
            let is_in_use = key == Body || !start.is_default(key) || self.bar != Bar::Refinement;
            if is_in_use && evidence.bears_on(key, &start) && !keys.contains(&key) {
                keys.push(key).ok()?;
            }
        }
        let keeps = |key: &Key| start.get(*key).to_bits() == game.get(*key).to_bits();
        if self.sets.first().is_some_and(|set| set.0 == InputDelay) && keeps(&InputDelay) {
            return None;
        }
        let searches = !keys.is_empty() && self.bar != Bar::Refutation;
        (searches || start != *game).then_some((start, keys))
    }
}

/// Every key that a fit may change.
pub(super) fn fitted_keys() -> impl Iterator<Item = Key> + Clone {
    let is_in = |key: &Key, trial: &FitTrial| {
        trial.sets.iter().any(|set| set.0 == *key)
            || trial.groups.iter().any(|group| group.contains(key))
    };
    (Key::ALL.iter().copied())
        .filter(move |key| *key != Body && TRIALS.iter().any(|trial| is_in(key, trial)))
}
