//! Whether the goal can be reached from every place where the player can come to stand.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::games::platformer::sweep::flight::{FlightEnd, FlightStart, FlightWatcher, Leap};
use crate::games::platformer::sweep::rows::{gather, widen};
use crate::games::platformer::sweep::spread::{Planes, SweepMemory, cluster};
use crate::ground::{Arena, Budget};

/// The last flight from a word. Until a place where it landed is found to be good, flying it again
/// would teach nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Flown {
    /// Its number, from 1. Before there is one, 0.
    flight: u32,
    /// The least and the greatest row, and word of a row, that it landed in.
    rows: [u16; 2],
    words: [u16; 2],
}

/// What spares the sweeps from flying everything again. Each has a place for every word.
pub(super) struct Notes<'m> {
    /// For each [`FlightStart`].
    flown: &'m mut [[Flown; 3]],
    /// The last flight that found good places in it.
    learnt: &'m mut [u32],
}

impl<'m> Notes<'m> {
    pub fn layout(arena: &mut Arena<'m>, words: usize) -> Self {
        Self {
            flown: arena.slice(words),
            learnt: arena.slice(words),
        }
    }

    pub fn clear(&mut self, words: Range<usize>) {
        self.flown[words.clone()].fill(Zeroable::zeroed());
        self.learnt[words].fill(0);
    }

    fn is_due(&self, last: Flown, stride: usize, budget: &mut Budget) -> bool {
        let [[top, bottom], [left, right]] = [last.rows, last.words].map(|it| it.map(usize::from));
        budget.charge(2 + bottom.saturating_sub(top) as u64);
        let has_news = |row: usize| {
            let words = &self.learnt[row * stride..][left..=right];
            words.iter().any(|learnt| *learnt >= last.flight)
        };
        last.flight == 0 || (top..=bottom).any(has_news)
    }
}

/// Notes where a flight lands, and whether it can end well at all.
struct Hope<'a> {
    good: [&'a [u64]; 2],
    stride: u32,
    flown: Flown,
    is_alive: bool,
}

impl FlightWatcher for Hope<'_> {
    #[inline]
    fn rests(&mut self, rest: FlightEnd, index: usize, bits: u64) {
        self.is_alive |= self.good[rest as usize][index] & bits != 0;
        let (Flown { rows, words, .. }, index) = (&mut self.flown, index as u32);
        for (span, at) in [(rows, index / self.stride), (words, index % self.stride)] {
            *span = [span[0].min(at as u16), span[1].max(at as u16)];
        }
    }

    fn passes(&mut self, _: [usize; 2], _: usize, _: u64) {}

    fn exits(&mut self) {
        self.is_alive = true;
    }
}

/// The search backward, from the goal: sweeps over the rows, until one learns nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Return {
    sweep: usize,
    flights: u32,
    /// The rows of this sweep that are done, and the launch and word that come next.
    rows: usize,
    launch: usize,
    word: usize,
    /// Whether it drops from ceilings. They are many and few matter, so it does only when stuck.
    drops: bool,
    has_learnt: bool,
    /// Whether this sweep has left a standing place in doubt.
    has_doubt: bool,
}

impl Return {
    /// Makes one flight at most. In the end it says whether every standing place leads to the goal.
    pub fn step(
        &mut self,
        memory: &mut SweepMemory<'_>,
        notes: &mut Notes<'_>,
        has: Leap,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (stride, count) = (
            memory.sky.stride,
            memory.sky.near.len() / memory.sky.stride - 2,
        );
        if self.rows == count {
            if !self.has_doubt || (self.drops && !self.has_learnt) {
                return Some(!self.has_doubt);
            }
            *self = Self {
                sweep: self.sweep + 1,
                flights: self.flights,
                drops: !self.has_learnt,
                ..Self::default()
            };
        }
        let row = 1 + if self.sweep.is_multiple_of(2) {
            self.rows
        } else {
            count - 1 - self.rows
        };
        let (launch, first) = (FlightStart::ALL[self.launch], row * stride);
        let rest = launch.from() as usize;
        let SweepMemory { sky, planes } = memory;
        let doubt = |planes: &Planes<'_>, word: usize| {
            planes.rested[rest][first + word] & !planes.waiting[rest][first + word]
        };
        let end = if self.drops || launch != FlightStart::Drop {
            stride
        } else {
            0
        };
        let Some(word) = (self.word..end).find(|word| doubt(planes, *word) != 0) else {
            budget.charge(1 + stride as u64 / 16);
            if launch == FlightStart::Jump {
                self.has_doubt |= (0..stride).any(|word| doubt(planes, word) != 0);
                self.rows += 1;
            }
            (self.launch, self.word) = ((self.launch + 1) % FlightStart::ALL.len(), 0);
            return None;
        };
        let words = cluster(word, |word| doubt(planes, word) != 0);
        self.word = words.end;
        // Clusters only shrink, so all the words of one were last flown together.
        let (indices, kind) = (first + words.start..first + words.end, launch as usize);
        if !notes.is_due(notes.flown[indices.start][kind], stride, budget) {
            return None;
        }
        self.flights += 1;
        for word in words.clone() {
            sky.flying[word] = doubt(planes, word);
        }
        let good = [&*planes.waiting[0], &*planes.waiting[1]];
        let mut hope = Hope {
            good,
            stride: stride as u32,
            flown: Flown {
                flight: self.flights,
                rows: [u16::MAX, 0],
                words: [u16::MAX, 0],
            },
            is_alive: false,
        };
        let frames = sky.fly((launch, row, words.clone()), has, &mut hope, budget);
        for flown in &mut notes.flown[indices.clone()] {
            flown[kind] = hope.flown;
        }
        if hope.is_alive {
            notes.learnt[indices.clone()].fill(self.flights);
            let flown = sky.fly_back(frames, good, budget);
            for word in words.clone() {
                planes.waiting[rest][first + word] |= sky.flying[word] & doubt(planes, word);
            }
            sky.flying[flown].fill(0);
            self.has_learnt = true;
            if launch != FlightStart::Drop {
                stroll(memory, indices, budget);
            }
        }
        None
    }
}

/// Spreads good places along a floor, which flights would do only a frame a sweep.
fn stroll(
    SweepMemory { sky, planes }: &mut SweepMemory<'_>,
    words: Range<usize>,
    budget: &mut Budget,
) {
    let (stood, good) = (&*planes.rested[0], &mut *planes.waiting[0]);
    for index in words.clone().chain(words.rev()) {
        loop {
            let firm = |index: usize| good[index] & sky.near[index + sky.stride].solid();
            let wide = widen(firm(index - 1), firm(index), firm(index + 1));
            let new = gather(wide, sky.near[index].free()) & stood[index] & !good[index];
            budget.charge(1);
            if new == 0 {
                break;
            }
            good[index] |= new;
        }
    }
}
