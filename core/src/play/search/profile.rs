//! What a search learns of a game's state by watching it change, so that no game has to say.
//!
//! A variable starts out as a *gain*, such as a key or an opened door, which changes what the whole
//! level is like. One that keeps changing back is *transient*, such as a timer or a speed.

use bytemuck::{Pod, Zeroable, pod_read_unaligned as read};

use crate::ground::{Arena, Budget, Stream, mix};
use crate::play::{Body, Buttons, FieldKind, Game, GameInfo, Status};

/// A bit for each class of each transient variable. A state has one of each variable's eight.
pub(super) type Features = [u64; 4];

/// Random inputs that are played before a search, to learn the usual sizes of the variables.
const PROBES: u32 = 48;
/// A variable that changes back in this many places is transient. A lever does so in one.
const PLACES: u32 = 4;
/// So is one that makes the same change in this many, as when a first jump is noted.
const MANY_PLACES: u32 = 10;
/// So many sets of gains are told apart. Later ones are told apart only by how much was gained.
const GAIN_SETS: usize = 24;
const MAX_VARIABLES: usize = 96;

/// The kinds of variable. The last two are guesses at bytes that no field covers.
const U8: u8 = 0;
const I16: u8 = 1;
const I32: u8 = 2;
const F32: u8 = 3;
const F64: u8 = 4;
const MAYBE_F32: u8 = 5;
const BYTE: u8 = 6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Variable {
    offset: u16,
    kind: u8,
    transient: u8,
    /// Until it is transient: a bit for each place in which it has changed back, and for each in
    /// which it has repeated its first change.
    places: u32,
    repeats: u32,
    /// The bits of that change, folded, and the number of the last leg that changed it.
    first: u16,
    changed: u16,
    /// The greatest size that it has been seen to have.
    range: f32,
}

impl Variable {
    fn bytes(&self) -> core::ops::Range<usize> {
        let size = [1, 2, 4, 4, 8, 4, 1][usize::from(self.kind)];
        usize::from(self.offset)..usize::from(self.offset) + size
    }

    #[inline(always)]
    fn value(&self, state: &[u8]) -> f32 {
        let bytes = &state[usize::from(self.offset)..];
        match self.kind {
            U8 => bytes[0].into(),
            BYTE => (bytes[0] as i8).into(),
            I16 => read::<i16>(&bytes[..2]).into(),
            I32 => read::<i32>(&bytes[..4]) as f32,
            F64 => read::<f64>(&bytes[..8]) as f32,
            _ => read::<f32>(&bytes[..4]),
        }
    }

    /// From 0 to 6. Zero is 3, and there are one or two `sizes` on either side of it.
    #[inline(always)]
    fn class(&mut self, state: &[u8], sizes: bool) -> usize {
        if let (MAYBE_F32, [a, b, c, ..]) = (self.kind, &state[usize::from(self.offset)..])
            && read::<u32>(&state[self.bytes()]) >> 23 == 0
        {
            // No float is so small, so this is zero, or else a few small counters side by side.
            return (3 + usize::from(*a > 0) + 2 * usize::from(*b > 0) + 3 * usize::from(*c > 0))
                % 7;
        }
        let value = self.value(state);
        // Engines flush subnormals to zero, so every tiny number counts as zero. So does NaN.
        let size = value.abs();
        if !(1e-30..=1e30).contains(&size) {
            return 3;
        }
        self.range = self.range.max(size);
        // A byte that takes every value is likely to be the noisy end of a larger number.
        let is_noise = self.kind == BYTE && self.range > 124.0;
        let size = 1 + usize::from(sizes && !is_noise && 2.0 * size > self.range);
        if value < 0.0 { 3 - size } else { 3 + size }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counts {
    variables: u32,
    gain_sets: u32,
    inputs: u32,
}

#[derive(Default)]
pub(super) struct Profile<'m> {
    counts: &'m mut [Counts],
    /// The state in which the level starts, and the last one seen of the input in hand.
    initial: &'m mut [u64],
    before: &'m mut [u64],
    /// The bits of the variables, and of those that are transient.
    known: &'m mut [u64],
    transient: &'m mut [u64],
    variables: &'m mut [Variable],
    gain_sets: &'m mut [u32],
}

/// What a state has gained since the start.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    /// Tells it from other sets of gains; 0 for none.
    pub id: u32,
    /// The bits that have changed.
    pub count: u32,
}

impl<'m> Profile<'m> {
    pub fn layout(arena: &mut Arena<'m>, game: &GameInfo) -> Self {
        Self {
            counts: arena.slice(1),
            initial: arena.slice(game.state_words),
            before: arena.slice(game.state_words),
            known: arena.slice(game.state_words),
            transient: arena.slice(game.state_words),
            variables: arena.slice(MAX_VARIABLES.min(8 * game.key_words)),
            gain_sets: arena.slice(GAIN_SETS),
        }
    }

    fn reset(&mut self, initial: &[u64]) {
        self.counts[0] = Counts::zeroed();
        self.initial.copy_from_slice(initial);
        self.known.fill(0);
        self.transient.fill(0);
    }

    /// Starts afresh by playing random inputs from the state whose key is `origin`.
    pub fn probe(
        &mut self,
        (game, level): (&(impl Game + ?Sized), &[u64]),
        (banned, leg_frames): (Buttons, u32),
        (state, (origin, end)): (&mut [u64], (&mut [u64], &mut [u64])),
        budget: &mut Budget,
    ) {
        let (info, mut random) = (game.info(), Stream::new(0).random());
        game.unpack(origin, state);
        self.reset(state);
        self.follow(state);
        for _ in 0..PROBES {
            let hold = random.pick(info.holds).map_or(0, |hold| hold & !banned);
            for _ in 0..2 {
                let (status, frames) = game.advance(level, state, hold, leg_frames.min(6));
                budget.charge(u64::from(frames) + 4);
                if status != Status::Playing {
                    game.unpack(origin, state);
                    self.follow(state);
                    break;
                }
                game.pack(state, end);
                game.unpack(end, state);
                let place = place_of(game.body(level, state), info.tile_units);
                self.watch(game, state, place);
                self.describe(state, true);
            }
        }
    }

    /// The bits of a state that are no gain.
    pub fn transient(&self) -> &[u64] {
        self.transient
    }

    /// Starts watching an input from this state.
    #[inline(always)]
    pub fn follow(&mut self, state: &[u64]) {
        self.before.copy_from_slice(state);
        self.counts[0].inputs = self.counts[0].inputs.wrapping_add(2);
    }

    /// Learns from the next state of the input, which is in a `place`. Says whether it differs from
    /// the last.
    #[inline(always)]
    pub fn watch(&mut self, game: &(impl Game + ?Sized), state: &[u64], place: u32) -> bool {
        let (mut changed, mut lasting) = (0, 0);
        for ((now, before), transient) in state.iter().zip(&*self.before).zip(&*self.transient) {
            changed |= now ^ before;
            lasting |= (now ^ before) & !transient;
        }
        self.counts[0].inputs = self.counts[0].inputs.wrapping_add(1);
        if lasting != 0 {
            self.learn(
                &|offset| game.field_at(offset).map(|f| (f.offset, f.kind)),
                state,
                place,
            );
        }
        self.before.copy_from_slice(state);
        changed != 0
    }

    #[inline(never)]
    fn learn(
        &mut self,
        field_at: &dyn Fn(usize) -> Option<(usize, FieldKind)>,
        state: &[u64],
        place: u32,
    ) {
        let now: &[u8] = bytemuck::cast_slice(state);
        let before: &[u8] = bytemuck::cast_slice(self.before);
        let initial: &[u8] = bytemuck::cast_slice(self.initial);
        let known: &mut [u8] = bytemuck::cast_slice_mut(self.known);
        let transient: &mut [u8] = bytemuck::cast_slice_mut(self.transient);
        let counts = &mut self.counts[0];
        for offset in (0..now.len()).filter(|at| now[*at] != before[*at]) {
            if known[offset] != 0 {
                continue;
            }
            let Some(room) = self.variables.get_mut(counts.variables as usize) else {
                // With no room to watch it, it is taken to have no bearing on where one can go.
                (known[offset], transient[offset]) = (u8::MAX, u8::MAX);
                continue;
            };
            let group = offset & !3..(offset & !3) + 4;
            let is_float =
                |state: &[u8]| (1e-4..1e6).contains(&read::<f32>(&state[group.clone()]).abs());
            let is_unclaimed = group
                .clone()
                .all(|at| known[at] == 0 && field_at(at).is_none());
            let (start, kind) = match field_at(offset) {
                Some((start, FieldKind::I16)) => (start, I16),
                Some((start, FieldKind::I32)) => (start, I32),
                Some((start, FieldKind::F32)) => (start, F32),
                Some((start, FieldKind::F64)) => (start, F64),
                Some((start, _)) => (start, U8),
                None if is_unclaimed && (is_float(now) || is_float(before)) => {
                    (group.start, MAYBE_F32)
                }
                None => (offset, BYTE),
            };
            *room = Variable {
                offset: start as u16,
                kind,
                ..Variable::zeroed()
            };
            known[room.bytes()].fill(u8::MAX);
            counts.variables += 1;
        }
        let variables = self.variables[..counts.variables as usize].iter_mut();
        for variable in variables.filter(|variable| variable.transient == 0) {
            if now[variable.bytes()] == before[variable.bytes()] {
                continue;
            }
            let changes_back = (variable.bytes())
                .any(|at| (before[at] ^ initial[at]) & !(now[at] ^ initial[at]) != 0);
            let is_restless = variable.changed.wrapping_add(1) == counts.inputs as u16;
            let change = (variable.bytes()).fold(0, |bits: u16, at| {
                bits.rotate_left(5) ^ u16::from(now[at] ^ before[at])
            });
            let place = 1 << (mix(place.into()) % 32);
            if variable.repeats == 0 || variable.first == change {
                (variable.first, variable.repeats) = (change, variable.repeats | place);
            }
            variable.changed = counts.inputs as u16;
            variable.places |= if changes_back { place } else { 0 };
            if (changes_back && is_restless)
                || variable.places.count_ones() >= PLACES
                || variable.repeats.count_ones() >= MANY_PLACES
            {
                variable.transient = 1;
                transient[variable.bytes()].fill(u8::MAX);
                counts.gain_sets = 0;
            }
        }
    }

    /// What a state has gained, and its features.
    #[inline(always)]
    pub fn describe(&mut self, state: &[u64], sizes: bool) -> (Gains, Features) {
        // No class has the eighth bit of a variable. One of those makes any state novel in a new cell.
        let mut features = [0, 0, 0x80, 0];
        let variables = &mut self.variables[..self.counts[0].variables as usize];
        for (index, variable) in variables.iter_mut().enumerate() {
            if variable.transient != 0 {
                // Past 32 variables they share bits, which can only hide a state.
                let bit = 8 * index
                    + (variable.class(bytemuck::cast_slice(state), sizes) + 3 * (index / 32)) % 7;
                features[bit / 64 % 4] |= 1 << (bit % 64);
            }
        }
        let (mut hash, mut count) = (0u64, 0);
        for ((now, initial), transient) in state.iter().zip(&*self.initial).zip(&*self.transient) {
            let gained = (now ^ initial) & !transient;
            hash = (hash.rotate_left(23) ^ gained).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            count += gained.count_ones();
        }
        let mut id = 0;
        if count > 0 {
            id = (mix(hash) >> 32) as u32 | 1 << 31;
            let sets = &mut self.counts[0].gain_sets;
            if !self.gain_sets[..*sets as usize].contains(&id) {
                match self.gain_sets.get_mut(*sets as usize) {
                    Some(room) => (*room, *sets) = (id, *sets + 1),
                    None => (features[1], id) = (features[1] | 0x80 << (8 * (id % 4)), count),
                }
            }
        }
        (Gains { id, count }, features)
    }
}

/// The square of 2 × 2 tiles that a body is in.
#[inline(always)]
pub(super) fn place_of(body: Body, tile_units: i32) -> u32 {
    ((body.x / tile_units / 2) as u32) << 16 ^ (body.y / tile_units / 2) as u32
}
