//! How much a game rewards skill: a ladder of ever better players, and the steps at which the choice
//! of way matters.

use super::pilot::{MOST_LAG, Skill};
use crate::games::arcade::{BEAT, State, World, button};
use crate::ground::Budget;

/// The players, from the worst.
pub(super) const RUNGS: usize = 5;
/// A way is tried for so many beats: a step, and as long again standing there.
const TRIAL_BEATS: u32 = 4;
/// The share of steps that matter which earns half of the credit for them.
const USUAL_STAKES: f64 = 0.2;

/// The player on a rung, given a person's lag.
pub(super) fn skill(rung: usize, lag: u32) -> Skill {
    match rung {
        0 => Skill::Random,
        1 => Skill::Reckless(lag),
        2 => Skill::Guided((2 * lag).clamp(2, MOST_LAG)),
        3 => Skill::Guided(lag),
        _ => Skill::Guided(lag / 3),
    }
}

/// What the rungs' games have come to.
#[derive(Default)]
pub(super) struct Ladder {
    /// For each rung, its points a frame over the lives that it used.
    worth: [f32; RUNGS],
    /// The steps that were looked at, and those of them that mattered.
    steps: u16,
    stakes: u16,
}

impl Ladder {
    pub fn add_game(&mut self, rung: usize, end: &State, deaths: u32) {
        self.worth[rung] += end.score.max(0) as f32 / (end.frame.max(1) * (1 + deaths)) as f32;
    }

    /// Tries each open way from a state. The step matters if a dot hurts on some ways and not on all.
    pub fn add_step(&mut self, world: &World<'_>, state: &State, budget: &mut Budget) {
        self.steps += 1;
        let (x, y) = state.player.tile();
        let is_near = |kind: usize| {
            let mut dots = state.things[kind].iter().filter(|dot| dot.is_alive != 0);
            world.book.ruleset.contact(kind as u8).hurts()
                && dots.any(|dot| (dot.tile().0 - x).abs() + (dot.tile().1 - y).abs() <= 3)
        };
        if !(0..state.things.len()).any(is_near) {
            return;
        }
        let mut outcomes = [false; 2];
        for way in (0..4).filter(|way| world.is_open(state.player.ahead(*way, 1))) {
            let mut trial = *state;
            for beat in 0..TRIAL_BEATS {
                world.play(&mut trial, if beat == 0 { button(way) } else { 0 }, BEAT);
            }
            outcomes[usize::from(trial.is_killed != 0 || trial.score < state.score)] = true;
            budget.charge((TRIAL_BEATS * BEAT).into());
        }
        self.stakes += u16::from(outcomes == [true; 2]);
    }

    /// From 0 to 1: how far each player beats the one below. Under the roots, even gaps count for
    /// more than one wide one, and a worse player who does better costs.
    pub fn depth(&self) -> f64 {
        let top = self.worth.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let gaps = self
            .worth
            .windows(2)
            .map(|pair| f64::from((pair[1] - pair[0]) / top));
        let roots = gaps.map(|gap| libm::copysign(libm::sqrt(gap.abs() / (RUNGS - 1) as f64), gap));
        roots.sum::<f64>().clamp(0.0, 1.0)
    }

    /// From 0 towards 1, as more of the steps matter.
    pub fn stakes(&self) -> f64 {
        let share = f64::from(self.stakes) / f64::from(self.steps.max(1));
        share / (share + USUAL_STAKES)
    }
}
