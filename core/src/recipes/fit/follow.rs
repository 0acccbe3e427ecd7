//! Playing a description along a recording, and measuring how far it strays.
//!
//! A recording holds places, but not speeds or timers. So a hero is led along it: each frame is
//! played, and the hero is then put where the recording says. What the frame was out by is the error.

use core::ops::Range;

use super::hitbox::SKIN;
use super::recording::{RecordedFrame, Split};
use crate::games::custom::{Level, State, TILE};
use crate::ground::Budget;

/// The hero is led for so many seconds before anything is measured.
const WARM_UP: usize = 1;
/// An error is forgotten at this rate, a second, and a wrong speed is corrected at this one.
const FORGETTING: i32 = 3;
const CORRECTING: i32 = 3;

/// What a loss counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LossTerms {
    /// The sideways error of a hero who is led, in the plain rows.
    Across,
    /// The vertical one.
    Down,
    /// Both, in every row.
    Led,
    /// Both, and how far heroes who are let go for a second stray.
    Free,
}

/// A hero who is led along a recording.
#[derive(Clone, Copy)]
struct Follower<'a> {
    level: &'a Level<'a>,
    state: State,
    /// The sum of the recent frames' errors.
    drift: [i32; 2],
    /// The shares of the drift and of an error that each frame forgets and corrects, out of 256.
    gains: [i32; 2],
}

impl<'a> Follower<'a> {
    /// A hero at the first of these rows: at rest if it starts a run, or else as fast as it moves.
    fn new(level: &'a Level<'a>, rows: &[RecordedFrame], rate: usize) -> Self {
        let velocity = match rows {
            [first, next, ..] if first.frame > 0 && next.frame > 0 => {
                [0, 1].map(|axis| next.place[axis] - first.place[axis])
            }
            _ => [0; 2],
        };
        Self {
            level,
            state: level.hero_midway(rows[0].place, velocity, rows[0].frame),
            drift: [0; 2],
            gains: [FORGETTING, CORRECTING].map(|gain| gain * 256 / rate as i32),
        }
    }

    /// Plays a row, and puts the hero at its place.
    #[inline]
    fn lead(&mut self, sample: &RecordedFrame) {
        let [forgotten, corrected] = self.gains;
        self.level.play(&mut self.state, sample.buttons);
        let hero = &mut self.state.hero;
        let error = [sample.place[0] - hero.x, sample.place[1] - hero.y]
            .map(|it| it.clamp(-4 * TILE, 4 * TILE));
        for (drift, error) in self.drift.iter_mut().zip(error) {
            *drift += error - ((*drift >> 8) * forgotten);
        }
        if error == [0; 2] {
            return;
        }
        let was_grounded = hero.ground != 0;
        if hero.dash_time == 0 {
            hero.vx += error[0] * corrected / 256;
            hero.vy += if was_grounded {
                0
            } else {
                error[1] * corrected / 256
            };
        }
        [hero.x, hero.y] = sample.place;
        self.level
            .settle(&mut self.state, if was_grounded { 2 * SKIN } else { 0 });
    }
}

/// What a distance costs: itself while it is small, and never more than a tile. So one press that
/// goes another way cannot outweigh all the rest.
#[inline]
fn cost(units: i32) -> f32 {
    let distance = units.unsigned_abs() as f32;
    distance / (distance + TILE as f32)
}

/// Recordings, and a game to hold against them.
pub(super) struct Comparison<'a> {
    pub level: Level<'a>,
    pub samples: &'a [RecordedFrame],
    pub split: Split,
}

impl Comparison<'_> {
    /// Leads a hero up to each of these rows in turn. Gives the frames played.
    #[inline]
    fn lead_through(
        &self,
        rows: Range<usize>,
        mut visit: impl FnMut(usize, &mut Follower<'_>),
    ) -> u64 {
        let first = rows.start.saturating_sub(WARM_UP * self.split.rate);
        let begin =
            |index: usize| Follower::new(&self.level, &self.samples[index..], self.split.rate);
        let mut follower = begin(first);
        for (index, sample) in (first..).zip(&self.samples[first..rows.end]) {
            match sample.frame {
                0 => follower = begin(index),
                _ if index > first => follower.lead(sample),
                _ => {}
            }
            if index >= rows.start {
                visit(index, &mut follower);
            }
        }
        (rows.end - first) as u64
    }

    /// Lets a hero go, and visits each place that follows, with its row, until the run ends.
    #[inline]
    fn let_go(
        &self,
        mut state: State,
        rows: Range<usize>,
        mut visit: impl FnMut(&RecordedFrame, [i32; 2]),
    ) {
        for sample in self.samples[rows]
            .iter()
            .take_while(|sample| sample.frame > 0)
        {
            self.level.play(&mut state, sample.buttons);
            visit(sample, [state.hero.x, state.hero.y]);
        }
    }

    /// The sum of the costs in one stretch.
    pub fn cost_of(&self, rows: Range<usize>, measure: LossTerms, budget: &mut Budget) -> f32 {
        let weights = [measure != LossTerms::Down, measure != LossTerms::Across]
            .map(|is| f32::from(u8::from(is)));
        let (rate, mut sum, mut freed, mut next) = (self.split.rate, 0.0, 0, rows.start);
        let led = self.lead_through(rows.clone(), |index, follower| {
            if self.samples[index].is_plain == 0
                && matches!(measure, LossTerms::Across | LossTerms::Down)
            {
                follower.drift = [0; 2];
            }
            sum += weights[0] * cost(follower.drift[0]) + weights[1] * cost(follower.drift[1]);
            if measure == LossTerms::Free && index == next {
                next += rate / 3;
                self.let_go(
                    follower.state,
                    index + 1..(index + 1 + rate).min(rows.end),
                    |sample, [x, y]| {
                        sum += (cost(x - sample.place[0]) + cost(y - sample.place[1])) / 3.0;
                        freed += 1;
                    },
                );
            }
        });
        budget.charge(led + freed);
        sum
    }

    /// Visits the places of a hero who is let go for a second from a row, that row's first.
    pub fn window(&self, first: usize, mut visit: impl FnMut(&RecordedFrame, [i32; 2])) -> u64 {
        let rate = self.split.rate;
        let led = self.lead_through(first..first + 1, |_, follower| {
            let hero = &follower.state.hero;
            visit(&self.samples[first], [hero.x, hero.y]);
            self.let_go(follower.state, first + 1..first + 1 + rate, &mut visit);
        });
        led + rate as u64
    }
}
