//! How forgiving a proof is, and making it more so.

use super::{Course, Input, Status};
use crate::ground::Budget;

/// Slack is counted up to this many frames.
pub const MAX_SLACK: u32 = 5;

/// The frames that centring seeks on each side of a duration.
const MARGIN: u32 = MAX_SLACK - 1;

/// The changes that polishing tries on each input: to its own duration, and to the next one's.
#[rustfmt::skip]
const NUDGES: [(i32, i32); 16] = [
    (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1),
    (2, 0), (-2, 0), (2, 2), (-2, -2), (2, -2), (-2, 2),
    (4, 0), (-4, 0), (4, -4), (-4, 4),
];

/// Polishing ends after this many improvements for each input, even if more are to be had.
const GAINS_PER_INPUT: u32 = 4;

/// Measures a winning proof's slack, and climbs towards a goal by changing its durations.
///
/// An input's slack is the length of the unbroken range of durations that still win when it alone
/// is changed and the last input is held a second longer. The proof's is the least of those of
/// all its inputs but the last.
#[derive(Clone, Copy, Debug)]
pub struct Polish {
    goal: u32,
    /// The most frames that count on either side of a duration.
    side: u32,
    /// No input but the last is made shorter than this; `None` only measures.
    shortest: Option<u32>,
    /// The inputs before this one keep their durations.
    from: usize,
    /// The proof as it stands, once measured.
    best: Option<SlackMeasure>,
    /// The nudge being measured, or next to be, counted through every input.
    nudge: usize,
    /// How many nudges have failed since the last gain.
    failures: usize,
    gains: u32,
    /// The measurement under way, of the proof with the nudge applied.
    trial: Option<SlackMeasure>,
}

#[derive(Clone, Copy, Debug)]
struct SlackMeasure {
    /// The steps taken of two rounds of the inputs. The first is of those that were tight before,
    /// since most nudges can be turned down on them alone.
    steps: usize,
    /// The inputs that fall short, a bit each, modulo 64.
    tight: u64,
    least: u32,
    /// The sum of each input's squared shortfall, so that the worst matters most.
    shortfall: u32,
    /// The duration of the last input.
    last_frames: u32,
}

impl Polish {
    /// Only measures.
    pub fn measure() -> Self {
        Self {
            shortest: None,
            ..Self::towards(MAX_SLACK, 1)
        }
    }

    /// Aims at a slack of `goal`, and counts no further.
    pub fn towards(goal: u32, reaction_frames: u32) -> Self {
        Self {
            goal,
            side: goal,
            shortest: Some(reaction_frames),
            from: 0,
            best: None,
            nudge: 0,
            failures: 0,
            gains: 0,
            trial: None,
        }
    }

    /// Seeks room on both sides of each duration, as a player who has practised would leave.
    pub(crate) fn centring(reaction_frames: u32) -> Self {
        Self {
            side: MARGIN,
            ..Self::towards(2 * MARGIN + 1, reaction_frames)
        }
    }

    /// Changes no input before the one with this index, though it still measures them all.
    pub fn sparing(self, from: usize) -> Self {
        Self { from, ..self }
    }

    /// How far the proof's inputs are from the goal: the sum of each one's shortfall, squared.
    pub fn shortfall(&self) -> u32 {
        self.best.map_or(0, |best| best.shortfall)
    }

    /// Works until the budget is spent, or gives the slack of `proof` as it then stands.
    pub fn run(
        &mut self,
        course: &Course<'_>,
        proof: &mut [Input],
        state: &mut [u64],
        budget: &mut Budget,
    ) -> Option<u32> {
        let Some(last) = proof.len().checked_sub(1).filter(|last| *last > 0) else {
            return Some(self.goal);
        };
        let from = self.from.min(last - 1);
        let nudges = (last - from) * NUDGES.len();
        while !budget.is_spent() {
            budget.charge(1);
            // Small nudges are tried on every input before larger ones.
            let (at, nudge) = match self.best {
                Some(_) => (
                    from + self.nudge % (last - from),
                    NUDGES[self.nudge / (last - from)],
                ),
                None => (0, (0, 0)),
            };
            let second = course.game.info().frame_rate as i32;
            let frames = |index: usize| {
                let change = match index.wrapping_sub(at) {
                    _ if index == last => second,
                    0 => nudge.0,
                    1 => nudge.1,
                    _ => 0,
                };
                proof[index].frames.saturating_add_signed(change)
            };

            let Some(mut trial) = self.trial else {
                let floor = self.shortest.filter(|_| self.best.is_some()).unwrap_or(0);
                let inputs =
                    (0..=last).map(|i| Input::new(proof[i].hold, proof[i].toggles(), frames(i)));
                let ending = (at..last.min(at + 2))
                    .all(|index| frames(index) >= floor)
                    .then(|| course.replay(state, inputs, budget));
                match ending.filter(|end| end.status == Status::Won && end.input == last) {
                    Some(ending) => {
                        self.trial = Some(SlackMeasure {
                            steps: 0,
                            tight: 0,
                            least: self.goal,
                            shortfall: 0,
                            last_frames: ending.frames,
                        });
                    }
                    None if self.best.is_none() => return Some(0),
                    None => self.failures += 1,
                }
                if self.trial.is_none() {
                    self.nudge = (self.nudge + 1) % nudges;
                }
                match self.best {
                    Some(best) if self.failures >= nudges => return Some(best.least),
                    _ => continue,
                }
            };

            let tight = self.best.map_or(u64::MAX, |best| best.tight);
            let next = |from: usize| {
                (from..2 * last)
                    .find(|step| (tight >> (step % last % 64) & 1 == 1) == (*step < last))
            };
            let step = next(trial.steps).unwrap_or_default();
            let changed = step % last;
            let mut wins = |change: i32| {
                let duration = |index: usize| match index {
                    _ if index == last => trial.last_frames + second as u32,
                    _ if index == changed => frames(index).saturating_add_signed(change),
                    _ => frames(index),
                };
                let inputs =
                    (0..=last).map(|i| Input::new(proof[i].hold, proof[i].toggles(), duration(i)));
                duration(changed) > 0 && course.replay(state, inputs, budget).status == Status::Won
            };
            let mut room = |most: u32, way: i32| {
                (1..=most.min(self.side) as i32)
                    .take_while(|n| wins(way * n))
                    .count() as u32
            };
            let longer = room(self.goal.saturating_sub(1), 1);
            let shorter = room(self.goal.saturating_sub(1 + longer), -1);
            let slack = 1 + longer + shorter;
            trial.steps = step + 1;
            trial.tight |= u64::from(slack < self.goal) << (changed % 64);
            trial.least = trial.least.min(slack);
            trial.shortfall += match self.side < self.goal {
                true => (self.side - longer).pow(2) + (self.side - shorter).pow(2),
                false => (self.goal - slack).pow(2),
            };
            self.trial = Some(trial);

            if self
                .best
                .is_some_and(|best| trial.shortfall >= best.shortfall)
            {
                self.trial = None;
                self.failures += 1;
                self.nudge = (self.nudge + 1) % nudges;
            } else if next(trial.steps).is_none() {
                let kept = [frames(at), frames(at + 1)];
                if self.shortest.is_some() {
                    (proof[at].frames, proof[at + 1].frames) = (kept[0], kept[1]);
                    proof[last].frames = trial.last_frames;
                }
                (self.best, self.trial, self.failures) = (Some(trial), None, 0);
                self.gains += 1;
                let tired = self.gains > GAINS_PER_INPUT * (last - from) as u32;
                if trial.shortfall == 0 || tired || self.shortest.is_none() {
                    return Some(trial.least);
                }
            }
        }
        None
    }
}
