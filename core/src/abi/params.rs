//! A plugin's parameters and presets.

use core::ffi::c_char;

use super::convert::{self, RegistryArena};
use super::raw;
use crate::ground::{Param, ParamKind, Preset, Result};
use crate::{fail, table};

/// A kind of parameter: a whole number from `low` to `high`.
pub const LUDO_PARAM_INT: u32 = 0;
/// A kind of parameter: a number from `low` to `high`.
pub const LUDO_PARAM_REAL: u32 = 1;
/// A kind of parameter: one of its `choices`.
pub const LUDO_PARAM_CHOICE: u32 = 2;
/// A kind of parameter: one line of text.
pub const LUDO_PARAM_TEXT: u32 = 3;

/// One parameter. Flags, config files, listings and validation all come from it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoParam {
    /// `sizeof(LudoParam)`.
    pub size: u32,
    /// `LUDO_PARAM_INT` or another kind.
    pub kind: u32,
    /// The least value of a number.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// The key that sets it. The species and recipe of one job share a parameter of one name.
    pub name: *const c_char,
    /// Its value unless set, as a user would type it, or null for none.
    pub unless_set: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// The words of a choice.
    pub choices: *const *const c_char,
    /// How many there are.
    pub choice_count: u32,
}
table!(LudoParam, choices);

/// A named set of defaults.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoPreset {
    /// `sizeof(LudoPreset)`.
    pub size: u32,
    /// The value of `preset` that picks it.
    pub name: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Lines of `key=value`.
    pub settings: *const c_char,
}
table!(LudoPreset);

unsafe fn param(store: &mut RegistryArena, row: LudoParam) -> Result<Param> {
    let (name, low, high) = (raw::text(row.name, "name")?, row.low, row.high);
    let default = raw::text_or_empty(row.unless_set, "unless_set")?;
    let list = (row.choices, row.choice_count);
    let words = convert::texts(store, list, "choices")?;
    let in_range = |number: f64| (low..=high).contains(&number);
    let (kind, fits) = match row.kind {
        LUDO_PARAM_INT => (
            ParamKind::Int(low as i64, high as i64),
            default
                .parse()
                .is_ok_and(|whole: i64| in_range(whole as f64)),
        ),
        LUDO_PARAM_REAL => (
            ParamKind::Real(low, high),
            default.parse().is_ok_and(in_range),
        ),
        LUDO_PARAM_CHOICE => (
            ParamKind::Choice(words),
            !store.is_real() || words.contains(&default),
        ),
        LUDO_PARAM_TEXT => (ParamKind::Text, true),
        other => fail!(BadValue, "there is no kind of parameter numbered {other}"),
    };
    if name.is_empty()
        || !name
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b"_.-".contains(&b))
    {
        fail!(
            BadValue,
            "the name `{name:.48}` is not ASCII letters, digits and `_ . -`"
        );
    } else if matches!(row.kind, LUDO_PARAM_INT | LUDO_PARAM_REAL)
        && !(low <= high && low.is_finite() && high.is_finite())
    {
        fail!(
            BadValue,
            "`{name}` needs a finite `low` and `high`, in that order"
        );
    } else if !fits && !default.is_empty() {
        fail!(
            BadValue,
            "`{name}` cannot default to `{default:.48}`; it is {kind}"
        );
    }
    Ok(Param::new(
        name,
        kind,
        default,
        raw::text_or_empty(row.help, "help")?,
    ))
}

pub(super) unsafe fn params(
    store: &mut RegistryArena,
    list: (*const *const LudoParam, u32),
) -> Result<&'static [Param]> {
    convert::tables(store, list, "params", |store, row| param(store, row))
}

pub(super) unsafe fn presets(
    store: &mut RegistryArena,
    list: (*const *const LudoPreset, u32),
) -> Result<&'static [Preset]> {
    convert::tables(store, list, "presets", |_, row| {
        Ok(Preset {
            name: raw::text(row.name, "name")?,
            help: raw::text_or_empty(row.help, "help")?,
            settings: raw::text_or_empty(row.settings, "settings")?,
        })
    })
}
