//! Players with no plan, all of whom must fail at a level that has no mechanic.

use core::fmt::Display;

use crate::ground::{Budget, Shown, Stream};
use crate::play::{Course, GameInfo, Input, Status};

const RANDOM_PLAYERS: usize = 100;
/// Each has this long, or three times as long as the proof takes.
const SECONDS: u32 = 30;

/// One player for each hold, who keeps it down; then the random ones. They are the same for every
/// level, so that anyone can check the claim again.
#[derive(Clone, Copy, Default)]
pub(crate) struct NaivePlayers {
    played: usize,
}

impl NaivePlayers {
    /// The claim that none of them wins.
    pub fn claim() -> impl Display {
        Shown(|f| {
            write!(
                f,
                "Doing nothing, holding buttons down and {RANDOM_PLAYERS} random players all fail."
            )
        })
    }

    /// The share of them that have played. The later the first winner, the harder the level.
    pub fn share_played(&self, game: &GameInfo) -> f64 {
        self.played as f64 / (game.holds.len() + RANDOM_PLAYERS + 1) as f64
    }

    /// Says whether any of them wins a level that has this proof.
    pub fn run(
        &mut self,
        course: &Course<'_>,
        (proof, reaction): (&[Input], u32),
        state: &mut [u64],
        budget: &mut Budget,
    ) -> Option<bool> {
        let (info, holds) = (course.game.info(), course.game.info().holds);
        let proof_frames: u32 = proof.iter().map(|input| input.frames).sum();
        let frames = (SECONDS * info.frame_rate).max(3 * proof_frames);
        while course.mechanic.is_none() && self.played <= holds.len() + RANDOM_PLAYERS {
            if budget.is_spent() {
                return None;
            }
            let steady = [0].iter().chain(holds).nth(self.played);
            let mut random = Stream::new(self.played as u64).random();
            let mut left = frames;
            let inputs = core::iter::from_fn(|| {
                let input = match steady {
                    Some(hold) => Input::new(*hold, false, left),
                    None => Input::new(
                        *random.pick(holds)?,
                        false,
                        left.min(reaction * (1 + random.below(4))),
                    ),
                };
                left -= input.frames;
                (input.frames > 0).then_some(input)
            });
            self.played += 1;
            if course.replay(state, inputs, budget).status == Status::Won {
                return Some(true);
            }
        }
        Some(false)
    }
}
