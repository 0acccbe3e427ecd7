//! The keys of a foreign state, built from what its fields say.
//!
//! The lossless key is the words that hold anything but settings, with ignored fields blanked and
//! clocks reduced. The coarse key hashes the cell that each merged field is in, and the other bytes
//! as they are.

use super::LudoGame;
use super::fields::DeclaredField;
use super::info::gather;
use crate::abi::convert::RegistryArena;
use crate::ground::mix;
use crate::play::Field;

/// A word of the state that is in the lossless key.
#[derive(Clone, Copy)]
struct KeyWord {
    index: usize,
    /// The bits of settings, those that the lossless key keeps, and those that the coarse one does.
    settings: u64,
    kept: u64,
    exact: u64,
}

/// A field whose near values merge.
#[derive(Clone, Copy)]
struct Merged {
    field: Field,
    count: usize,
    period: u32,
    /// How many cells one stored unit is, at a grain of 0.
    cells: f64,
    /// How far it is from its place in the key back to its place in the state, in bytes.
    shift: usize,
}

impl Merged {
    #[inline(always)]
    fn elements(&self, shift: usize) -> impl Iterator<Item = Field> {
        (0..self.count).map(move |index| Field {
            offset: self.field.offset + index * self.field.kind.bytes() - shift,
            ..self.field
        })
    }

    #[inline(always)]
    fn phase(&self, value: f64) -> f64 {
        f64::from((value as i32).rem_euclid(self.period as i32))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Keys {
    words: &'static [KeyWord],
    merged: &'static [Merged],
}

/// The bits of a word of the state that belong to the variables that `picks` picks.
fn bits(variables: &[DeclaredField], word: usize, picks: fn(&DeclaredField) -> bool) -> u64 {
    u64::from_ne_bytes(core::array::from_fn(|byte| {
        let holds = |variable: &DeclaredField| variable.bytes().contains(&(8 * word + byte));
        u8::MAX * u8::from(variables.iter().any(|v| picks(v) && holds(v)))
    }))
}

impl Keys {
    pub fn new(store: &mut RegistryArena, game: &LudoGame, variables: &[DeclaredField]) -> Self {
        let count = game.state_size.div_ceil(8);
        let words = (0..count as usize).map(|index| {
            let settings = bits(variables, index, |v| v.field.setting);
            let kept = !(settings | bits(variables, index, |v| v.ignored));
            let exact = kept & !bits(variables, index, |v| v.merge > 0.0);
            KeyWord {
                index,
                settings,
                kept,
                exact,
            }
        });
        // The first word is always there, so that no key is empty.
        let changing = words.filter(|word| word.index == 0 || word.settings != u64::MAX);
        let words: &[KeyWord] = gather(store, count, changing);
        let merged = variables.iter().filter(|v| v.merge > 0.0).map(|variable| {
            let index = variable.field.offset / 8;
            Merged {
                field: variable.field,
                count: variable.count,
                period: variable.period,
                cells: 4.0 / variable.merge,
                shift: 8 * (index - words.iter().filter(|word| word.index < index).count()),
            }
        });
        let merged = gather(store, game.field_count, merged);
        Self { words, merged }
    }

    /// The size of a lossless key.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn pack(&self, state: &[u64], key: &mut [u64]) {
        for (key, word) in key.iter_mut().zip(self.words) {
            *key = state[word.index] & word.kept;
        }
        for clock in self.merged.iter().filter(|merged| merged.period > 0) {
            for element in clock.elements(clock.shift) {
                let value = element.get(key);
                if !(0.0..f64::from(clock.period)).contains(&value) {
                    element.set(key, clock.phase(value));
                }
            }
        }
    }

    /// Ignored fields become zero, so that nothing is left of what the state held before.
    #[inline]
    pub fn unpack(&self, key: &[u64], state: &mut [u64]) {
        for (key, word) in key.iter().zip(self.words) {
            state[word.index] = state[word.index] & word.settings | key;
        }
    }

    #[inline]
    pub fn coarse(&self, state: &[u64], grain: u32) -> u64 {
        /// Makes every likely cell positive, so that dropping the fraction rounds down.
        const BIAS: f64 = (1u64 << 32) as f64;
        let stir = |hash: u64, word: u64| {
            (hash ^ word)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29)
        };
        let mut hash =
            (self.words.iter()).fold(0, |hash, word| stir(hash, state[word.index] & word.exact));
        let scale = f64::from_bits(u64::from(1023 - grain.min(64)) << 52);
        for merged in self.merged {
            let cells = merged.cells * scale;
            for element in merged.elements(0) {
                let value = element.get(state);
                let cell = match merged.period {
                    // Zero is in the middle of a cell, so that standing still is one state.
                    0 => value * cells + 0.5,
                    // With one phase, no wait would ever lead to a new state.
                    period => merged.phase(value) * cells.max(2.0 / f64::from(period)) + 1e-5,
                };
                hash = stir(hash, (cell + BIAS) as i64 as u64);
            }
        }
        mix(hash)
    }
}
