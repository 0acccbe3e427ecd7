//! The tables that describe the variables in a game's state.

use core::ffi::c_char;
use core::ops::Range;

use super::LudoGame;
use crate::abi::convert::{self, RegistryArena, numbered};
use crate::abi::raw;
use crate::ground::Result;
use crate::play::{Effect, Field, FieldKind, Phrase};
use crate::{fail, table};

/// A field's type: one byte, 0 or 1.
pub const LUDO_BOOL: u32 = 0;
/// A field's type: `uint8_t`.
pub const LUDO_U8: u32 = 1;
/// A field's type: `int16_t`.
pub const LUDO_I16: u32 = 2;
/// A field's type: `int32_t`.
pub const LUDO_I32: u32 = 3;
/// A field's type: `float`.
pub const LUDO_F32: u32 = 4;
/// A field's type: `double`.
pub const LUDO_F64: u32 = 5;

/// An effect on a field: it grows, or is switched on.
pub const LUDO_RAISE: u32 = 0;
/// An effect on a field: it shrinks.
pub const LUDO_LOWER: u32 = 1;
/// An effect on a field: its sign changes.
pub const LUDO_REVERSE: u32 = 2;
/// An effect on a field: it becomes zero, or is switched off.
pub const LUDO_ZERO: u32 = 3;

/// How to describe one effect on a field to a player. Mining tries every effect, with words or
/// without.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoPhrase {
    /// `sizeof(LudoPhrase)`.
    pub size: u32,
    /// `LUDO_RAISE` or another effect.
    pub effect: u32,
    /// A name for the ability, such as "High jump".
    pub name: *const c_char,
    /// A sentence without its full stop, such as "You jump higher".
    pub says: *const c_char,
}
table!(LudoPhrase);

/// A variable in a game's state. Its range and step are in the units that users see: see `scale`.
///
/// A mechanic may change it if it is a flag or has a range, unless it is `fixed`, `ignored`,
/// periodic or an array.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoField {
    /// `sizeof(LudoField)`.
    pub size: u32,
    /// `LUDO_BOOL` or another type.
    pub kind: u32,
    /// Its place in the state, in bytes.
    pub offset: u32,
    /// 1 if the step never changes it, as with gravity but not position.
    pub setting: u32,
    /// Its least useful value.
    pub low: f64,
    /// Its greatest.
    pub high: f64,
    /// A typical value. For a setting it is the value at the start, and 0 means to look there.
    pub usual: f64,
    /// Mining tries operands that are multiples of this. 0 means an eighth of the range.
    pub step: f64,
    /// The stored value of one `unit`. 0 means 1.
    pub scale: f64,
    /// Its name in a mechanic, with no space, `:` or `,`.
    pub name: *const c_char,
    /// What a player calls it, such as "your jump speed". Null means its name.
    pub noun: *const c_char,
    /// The unit that users see, such as `px/s`, or null.
    pub unit: *const c_char,
    /// Coarse searches merge values about this close at `merge_px=4`, and in proportion at others.
    /// 0 means a 64th of a float's range, a quarter of a `period`, and otherwise only equal values.
    pub merge: f64,
    /// For a whole number that counts frames: only its stored value modulo this affects the step.
    pub period: u32,
    /// 1 if it does not affect play, as with an animation. Searches set it to zero.
    pub ignored: u32,
    /// 1 if no mechanic may change it.
    pub fixed: u32,
    /// For an array: its length. Each element is treated alike.
    pub count: u32,
    /// Descriptions of its effects, for players.
    pub phrases: *const *const LudoPhrase,
    /// How many `phrases` there are.
    pub phrase_count: u32,
}
table!(LudoField, noun);

/// The longest period, in frames. A wait must fit in one input of a search.
const MAX_PERIOD: u32 = 30_000;

/// A field, with how searches treat it.
#[derive(Clone, Copy)]
pub(super) struct DeclaredField {
    pub field: Field,
    /// At least 1.
    pub count: usize,
    pub ignored: bool,
    pub period: u32,
    /// In stored units; 0 if only equal values merge.
    pub merge: f64,
    /// Whether a mechanic may change it.
    pub open: bool,
}

impl DeclaredField {
    pub fn bytes(&self) -> Range<usize> {
        self.field.offset..self.field.offset + self.count * self.field.kind.bytes()
    }

    /// The element that holds a byte of the state, if any does.
    pub fn element_at(&self, offset: usize) -> Option<Field> {
        self.bytes().contains(&offset).then(|| Field {
            offset: offset - (offset - self.field.offset) % self.field.kind.bytes(),
            ..self.field
        })
    }

    /// Reads and checks every field of a game.
    pub unsafe fn read_all(store: &mut RegistryArena, game: &LudoGame) -> Result<&'static [Self]> {
        let mut seen = 0;
        convert::tables(
            store,
            (game.fields, game.field_count),
            "fields",
            |store, row| {
                let variable = Self::read(store, row, game.state_size)?;
                for index in 0..seen {
                    variable.check_against(raw::read(game.fields.add(index).read(), "field")?)?;
                }
                seen += 1;
                Ok(variable)
            },
        )
    }

    /// Refuses a clash with a row that has been checked.
    unsafe fn check_against(&self, other: LudoField) -> Result<()> {
        let (name, other_name) = (self.field.name, raw::text(other.name, "name")?);
        let (bytes, end) = (self.bytes(), end_of(&other)? as usize);
        if name == other_name {
            fail!(Duplicate, "two fields are called `{name}`");
        } else if bytes.start < end && (other.offset as usize) < bytes.end {
            fail!(
                BadValue,
                "the fields `{other_name}` and `{name}` overlap; check each one's `kind` and `offset`"
            );
        }
        Ok(())
    }

    unsafe fn read(store: &mut RegistryArena, row: LudoField, state_size: u32) -> Result<Self> {
        let (kind, name) = (kind_of(&row)?, raw::text(row.name, "name")?);
        let is_flag = kind == FieldKind::Bool;
        let (low, high) = if is_flag {
            (0.0, 1.0)
        } else {
            (row.low, row.high)
        };
        let numbers = [low, high, row.usual, row.step, row.scale, row.merge];
        let (setting, ignored, period) = (row.setting != 0, row.ignored != 0, row.period);
        let open = low < high && row.fixed == 0 && !ignored && period == 0 && row.count <= 1;
        let parts_words = |c: char| c.is_whitespace() || matches!(c, ':' | ',');
        if open && (name.is_empty() || name.contains(parts_words)) {
            fail!(
                BadValue,
                "a mechanic cannot name the field `{name}`; give it a name with no space, `:` or `,`"
            );
        } else if end_of(&row)? > state_size.into() {
            fail!(
                BadValue,
                "the field `{name}`, at offset {}, is outside the state of {state_size} bytes",
                row.offset
            );
        } else if !numbers.iter().all(|n| n.is_finite())
            || low > high
            || row.step.min(row.scale).min(row.merge) < 0.0
        {
            fail!(
                BadValue,
                "the field `{name}` needs finite numbers, `low` under `high`, and no negative `step`, `scale` or `merge`"
            );
        } else if u8::from(setting) + u8::from(ignored) + u8::from(period > 0) > 1 {
            fail!(
                BadValue,
                "the field `{name}` can have only one of `setting`, `ignored` and `period`"
            );
        } else if period > 0
            && (!kind.is_whole()
                || period > MAX_PERIOD
                || kind.fit(f64::from(period - 1)).is_none())
        {
            fail!(
                BadValue,
                "the field `{name}` cannot have a `period` of {period}: it must be a whole number that can count so far, and the limit is {MAX_PERIOD}"
            );
        }
        let or = |number: f64, usual| if number == 0.0 { usual } else { number };
        let scale = or(row.scale, 1.0);
        let merge = match period {
            _ if setting || ignored => 0.0,
            0 if kind.is_whole() => row.merge * scale,
            0 => or(row.merge, (high - low) / 64.0) * scale,
            _ => or(row.merge * scale, f64::from(period) / 4.0),
        };
        let noun = if row.noun.is_null() {
            row.name
        } else {
            row.noun
        };
        let phrases = (row.phrases, row.phrase_count);
        Ok(Self {
            field: Field {
                name,
                kind,
                offset: row.offset as usize,
                setting,
                unit: raw::text_or_empty(row.unit, "unit")?,
                scale,
                range: (low, high),
                step: or(row.step, if is_flag { 1.0 } else { (high - low) / 8.0 }),
                usual: row.usual,
                noun: raw::text(noun, "noun")?,
                phrases: convert::tables(store, phrases, "phrases", |_, row| phrase(row))?,
            },
            count: row.count.max(1) as usize,
            ignored,
            period,
            merge,
            open,
        })
    }
}

fn kind_of(row: &LudoField) -> Result<FieldKind> {
    use FieldKind::{Bool, F32, F64, I16, I32, U8};
    numbered(&[Bool, U8, I16, I32, F32, F64], row.kind, "kind")
}

fn end_of(row: &LudoField) -> Result<u64> {
    Ok(u64::from(row.offset) + u64::from(row.count.max(1)) * kind_of(row)?.bytes() as u64)
}

unsafe fn phrase(row: LudoPhrase) -> Result<Phrase> {
    use Effect::{Lower, Raise, Reverse, Zero};
    Ok(Phrase {
        effect: numbered(&[Raise, Lower, Reverse, Zero], row.effect, "effect")?,
        name: raw::text(row.name, "name")?,
        says: raw::text(row.says, "says")?,
    })
}
