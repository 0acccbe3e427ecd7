//! Every place that a player with fixed abilities can get to.

use core::ops::Range;

use super::flight::{FlightEnd, FlightStart, FlightWatcher, Leap, Sky};
use super::rows::{self, Near, PLACES};
use crate::ground::{Arena, Budget};

/// Marks a waiting word that is on its stack.
const STACKED: u64 = 1 << 63;

/// Planes of places, each with a word for every one of [`Sky::near`].
pub(crate) struct Planes<'m> {
    /// Where the player can come to rest, for each [`FlightEnd`].
    pub rested: [&'m mut [u64]; 2],
    /// Where the player's body can be, in each row that it overlaps.
    pub passed: &'m mut [u64],
    /// Places still to be launched, for each [`FlightStart`]. When none is left, the first two serve for
    /// the places of each [`FlightEnd`] that are known to lead to the goal.
    pub waiting: [&'m mut [u64]; 3],
    stacks: [&'m mut [u32]; 3],
}

pub(crate) struct SweepMemory<'m> {
    pub sky: Sky<'m>,
    pub planes: Planes<'m>,
}

impl<'m> SweepMemory<'m> {
    /// With `records`, each flight can be gone back over.
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize), records: bool) -> Self {
        let (stride, rows) = (width.div_ceil(2) + 2, height + 2);
        Self {
            sky: Sky::layout(arena, stride, rows, records),
            planes: Planes {
                rested: [(); 2].map(|()| arena.slice(stride * rows)),
                passed: arena.slice(stride * rows),
                waiting: [(); 3].map(|()| arena.slice(stride * rows)),
                stacks: [(); 3].map(|()| arena.slice(stride * rows)),
            },
        }
    }

    /// The indices of the words in a row, counting from the guard.
    pub fn row(&self, row: usize) -> Range<usize> {
        row * self.sky.stride..(row + 1) * self.sky.stride
    }

    /// The words and bits of the places that overlap a tile.
    pub fn over(&self, x: usize, y: usize) -> [(usize, u64); 2] {
        rows::over(x).map(|(word, bits)| (self.row(y + 1).start + word, bits))
    }

    /// Readies a row. `kind` says what is in a column of it, as for [`Near::of_word`].
    pub fn clear(&mut self, row: usize, kind: impl Fn(i32) -> u16 + Copy) {
        let words = self.row(row);
        for (word, near) in (-1..).zip(&mut self.sky.near[words.clone()]) {
            *near = Near::of_word(word, kind);
        }
        let Planes {
            rested,
            passed,
            waiting,
            ..
        } = &mut self.planes;
        for plane in rested.iter_mut().chain(waiting).chain([passed]) {
            plane[words.clone()].fill(0);
        }
        self.sky.flying.fill(0);
    }
}

/// The search forward.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Spread {
    stacked: [u32; 3],
    exits: u32,
}

struct Spreading<'a, 'm>(&'a mut Spread, &'a mut Planes<'m>);

impl FlightWatcher for Spreading<'_, '_> {
    #[inline]
    fn rests(&mut self, rest: FlightEnd, index: usize, bits: u64) {
        let Self(spread, planes) = self;
        let new = bits & !planes.rested[rest as usize][index];
        if new == 0 {
            return;
        }
        planes.rested[rest as usize][index] |= new;
        for launch in FlightStart::ALL.into_iter().filter(|it| it.from() == rest) {
            let (word, top) = (
                &mut planes.waiting[launch as usize][index],
                &mut spread.stacked[launch as usize],
            );
            if *word & STACKED == 0 {
                planes.stacks[launch as usize][*top as usize] = index as u32;
                *top += 1;
            }
            *word |= new | STACKED;
        }
    }

    #[inline(always)]
    fn passes(&mut self, rows: [usize; 2], word: usize, bits: u64) {
        for row in rows {
            self.1.passed[row + word] |= bits;
        }
    }

    fn exits(&mut self) {
        self.0.exits = 1;
    }
}

impl Spread {
    pub fn has_exited(&self) -> bool {
        self.exits != 0
    }

    /// Starts the player in a tile, as a level does.
    pub fn start(&mut self, memory: &mut SweepMemory<'_>, (x, y): (usize, usize)) {
        let (word, bit) = rows::edge(x);
        self.seed(
            memory,
            FlightEnd::Ceiling,
            memory.row(y + 1).start + word,
            bit,
        );
    }

    pub fn seed(&mut self, memory: &mut SweepMemory<'_>, rest: FlightEnd, index: usize, bits: u64) {
        Spreading(self, &mut memory.planes).rests(rest, index, bits);
    }

    /// Makes one flight, or says that there is none left.
    pub fn step(&mut self, memory: &mut SweepMemory<'_>, has: Leap, budget: &mut Budget) -> bool {
        let SweepMemory { sky, planes } = memory;
        let Some(kind) = self.stacked.iter().position(|top| *top > 0) else {
            return true;
        };
        self.stacked[kind] -= 1;
        let index = planes.stacks[kind][self.stacked[kind] as usize] as usize;
        let (row, word) = (index / sky.stride, index % sky.stride);
        let waiting = &mut planes.waiting[kind][row * sky.stride..][..sky.stride];
        waiting[word] &= !STACKED;
        if waiting[word] != 0 {
            let words = cluster(word, |word| waiting[word] & PLACES != 0);
            for word in words.clone() {
                sky.flying[word] = waiting[word] & PLACES;
                waiting[word] &= STACKED;
            }
            sky.fly(
                (FlightStart::ALL[kind], row, words),
                has,
                &mut Spreading(self, planes),
                budget,
            );
        }
        budget.charge(1);
        false
    }
}

/// The run of words around one. The guards end it.
pub(crate) fn cluster(word: usize, is_in: impl Fn(usize) -> bool) -> Range<usize> {
    let start = (0..word)
        .rfind(|word| !is_in(*word))
        .map_or(0, |word| word + 1);
    start..(word..).find(|word| !is_in(*word)).unwrap_or(word)
}
