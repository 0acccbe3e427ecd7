//! Following a row of places through the air.
//!
//! Steering does not change height, so all who leave one row in one way rise and fall together
//! until something stops them. Only the places where they come to rest need remembering.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::rows::{Near, scatter, widen};
use crate::games::platformer::{SPIKE, START, TILE};
use crate::ground::{Arena, Budget};

const HEIGHT: i32 = START.height as i32;
/// No flight is longer: up and down under the least gravity, and then the tallest map.
const MAX_FRAMES: usize = 1024;

/// The jump speed and the gravity, which is at least 2.
#[derive(Clone, Copy)]
pub(crate) struct Leap {
    pub jump: i16,
    pub gravity: i16,
}

/// How a flight can end with no vertical speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlightEnd {
    Floor,
    /// Under a ceiling, which is also how the player starts.
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlightStart {
    Walk,
    Drop,
    Jump,
}

impl FlightStart {
    /// Walking first gathers a whole ledge, which then jumps as one.
    pub const ALL: [Self; 3] = [Self::Walk, Self::Drop, Self::Jump];

    pub fn from(self) -> FlightEnd {
        match self {
            Self::Drop => FlightEnd::Ceiling,
            _ => FlightEnd::Floor,
        }
    }
}

/// One frame of a flight. Heights count from the top of the guard row that is above the map.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FlightFrame {
    from: i32,
    to: i32,
    words: [u32; 2],
}

/// The rows that the body overlaps at a height, as the indices of their first words.
#[derive(Clone, Copy)]
struct BodyRows {
    rows: [usize; 2],
    /// Whether the body is below the spikes of the first.
    is_low: bool,
}

/// A row that the body enters, and where it rests if that is solid.
#[derive(Clone, Copy)]
struct EnteredRow {
    wall: usize,
    at: BodyRows,
}

/// The world as flights see it, with a solid guard all round.
pub(crate) struct Sky<'m> {
    pub near: &'m mut [Near],
    /// The words in a row.
    pub stride: usize,
    /// The places in flight. Between flights they are all clear.
    pub flying: &'m mut [u64],
    frames: &'m mut [FlightFrame],
}

/// What becomes of places in flight. Each gets the index of a word, and its bits.
pub(crate) trait FlightWatcher {
    fn rests(&mut self, rest: FlightEnd, index: usize, bits: u64);
    fn passes(&mut self, rows: [usize; 2], word: usize, bits: u64);
    fn exits(&mut self);
}

impl<'m> Sky<'m> {
    pub fn layout(arena: &mut Arena<'m>, stride: usize, rows: usize, records: bool) -> Self {
        Self {
            near: arena.slice(stride * rows),
            stride,
            flying: arena.slice(stride),
            frames: arena.slice(usize::from(records) * MAX_FRAMES),
        }
    }

    fn level(&self, y: i32) -> BodyRows {
        let y = y.clamp(0, (self.near.len() / self.stride) as i32 * TILE - HEIGHT);
        BodyRows {
            rows: [y, y + HEIGHT - 1].map(|y| (y / TILE) as usize * self.stride),
            is_low: y % TILE >= SPIKE,
        }
    }

    #[inline(always)]
    fn around(&self, level: BodyRows, word: usize) -> Near {
        let [first, last] = level.rows.map(|row| self.near[row + word]);
        last.and(if level.is_low {
            first.without_spikes()
        } else {
            first
        })
    }

    /// The rows that a frame enters, in order. The speed limit makes them at most two.
    fn stops(&self, frame: &FlightFrame) -> (FlightEnd, heapless::Vec<EnteredRow, 2>) {
        let is_down = frame.to > frame.from;
        let (rest, side) = if is_down {
            (FlightEnd::Floor, 1)
        } else {
            (FlightEnd::Ceiling, 0)
        };
        let [from, to] = [frame.from, frame.to].map(|y| self.level(y).rows[side] / self.stride);
        let stops = (1..=from.abs_diff(to)).take(2).map(|step| {
            let wall = if is_down { from + step } else { from - step };
            let y = wall as i32 * TILE + if is_down { -HEIGHT } else { TILE };
            EnteredRow {
                wall: wall * self.stride,
                at: self.level(y),
            }
        });
        (rest, stops.collect())
    }

    /// Those of some places that go on playing at a level.
    #[inline(always)]
    fn survivors(
        &self,
        level: BodyRows,
        word: usize,
        bits: u64,
        fate: &mut impl FlightWatcher,
    ) -> u64 {
        let near = self.around(level, word);
        let alive = if near.is_calm() {
            bits
        } else {
            bits & !near.deadly()
        };
        if alive != 0 {
            fate.passes(level.rows, word, alive);
        }
        if near.is_calm() || alive & near.exit() == 0 {
            return alive;
        }
        fate.exits();
        alive & !near.exit()
    }

    /// Flies the `words` of [`Sky::flying`] from a row until none is left. Gives the frames taken.
    pub fn fly(
        &mut self,
        (launch, row, mut words): (FlightStart, usize, Range<usize>),
        has: Leap,
        fate: &mut impl FlightWatcher,
        budget: &mut Budget,
    ) -> usize {
        let (gravity, limit) = (i32::from(has.gravity), i32::from(START.max_speed_y));
        let mut y = row as i32 * TILE
            + if launch == FlightStart::Drop {
                0
            } else {
                TILE - HEIGHT
            };
        let mut vy = if launch == FlightStart::Jump {
            -i32::from(has.jump)
        } else {
            0
        };
        let mut count = 0;
        while !words.is_empty() {
            words = words.start.max(2) - 1..(words.end + 1).min(self.stride - 1);
            let frame = FlightFrame {
                from: y,
                to: y + (vy + gravity / 2).clamp(-limit, limit),
                words: [words.start as u32, words.end as u32],
            };
            (y, vy) = (frame.to, (vy + gravity).clamp(-limit, limit));
            if let Some(record) = self.frames.get_mut(count) {
                *record = frame;
            }
            count += 1;
            budget.charge(3 + words.len() as u64 / 2);
            let (from, to) = (self.level(frame.from), self.level(frame.to));
            let (rest, stops) = self.stops(&frame);
            let (mut before, mut first, mut end) = (0, usize::MAX, 0);
            for word in words {
                let wide = widen(before, self.flying[word], self.flying[word + 1]);
                before = self.flying[word];
                if wide == 0 {
                    continue;
                }
                let mut bits = scatter(wide, self.around(from, word).free());
                for stop in &stops {
                    let stopped = bits & self.near[stop.wall + word].solid();
                    if stopped != 0 {
                        let resting = self.survivors(stop.at, word, stopped, fate);
                        fate.rests(rest, stop.at.rows[0] + word, resting);
                        bits &= !stopped;
                    }
                }
                self.flying[word] = self.survivors(to, word, bits, fate);
                if self.flying[word] != 0 {
                    (first, end) = (first.min(word), word + 1);
                }
            }
            words = first..end;
        }
        count
    }

    /// Goes back over the last flight, of so many frames. It leaves in [`Sky::flying`] those of
    /// its places from which it can end at the exit or on `good` places, and gives their words.
    #[cfg(feature = "metroidvania")]
    pub fn fly_back(
        &mut self,
        frames: usize,
        good: [&[u64]; 2],
        budget: &mut Budget,
    ) -> Range<usize> {
        let mut later = 0..0;
        for index in (0..frames).rev() {
            let frame = self.frames[index];
            let words = frame.words[0] as usize..frame.words[1] as usize;
            budget.charge(3 + words.len() as u64);
            let (from, to) = (self.level(frame.from), self.level(frame.to));
            let (rest, stops) = self.stops(&frame);
            for word in later.filter(|word| !words.contains(word)) {
                self.flying[word] = 0;
            }
            for word in words.clone() {
                let ends_well = |level, good: u64| {
                    let near = self.around(level, word);
                    (good | near.exit()) & !near.deadly()
                };
                let ahead = ends_well(to, self.flying[word]);
                self.flying[word] = stops.iter().rfold(ahead, |ahead, stop| {
                    let stopped = self.near[stop.wall + word].solid();
                    let resting = good[rest as usize][stop.at.rows[0] + word];
                    ends_well(stop.at, resting) & stopped | ahead & !stopped
                });
            }
            let mut before = 0;
            for word in words.clone() {
                let wide = widen(before, self.flying[word], self.flying[word + 1]);
                before = self.flying[word];
                self.flying[word] = super::rows::gather(wide, self.around(from, word).free());
            }
            later = words;
        }
        later
    }
}
