//! Listing what a registry holds, and a recipe's parameters.

use core::ffi::c_char;

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoStatus, LudoText};
use ludogen_core::ground::{About, Listed, ParamKind};
use ludogen_core::{fail, table};

use crate::call::{LudoError, call, nth};
use crate::handle;
use crate::registry::LudoRegistry;

/// A registry's list of recipes.
pub const LUDO_RECIPES: u32 = 0;
/// A registry's list of species.
pub const LUDO_SPECIES: u32 = 1;
/// A registry's list of games.
pub const LUDO_GAMES: u32 = 2;
/// A registry's list of modifiers.
pub const LUDO_MODIFIERS: u32 = 3;
/// A registry's list of tools.
pub const LUDO_TOOLS: u32 = 4;

/// The id, revision and help of a recipe, game or the like. Its text lasts as long as the registry
/// or pack that it came from.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoAbout {
    /// `sizeof(LudoAbout)`.
    pub size: u32,
    /// Raised whenever its output for a seed changes; 0 for what has none.
    pub revision: u32,
    /// Its stable name.
    pub id: LudoText,
    /// One sentence for a listing, or none.
    pub help: LudoText,
}
table!(LudoAbout);

impl LudoAbout {
    pub(crate) fn new(id: &str, revision: u32, help: &str) -> Self {
        Self {
            revision,
            id: id.into(),
            help: help.into(),
            ..Self::EMPTY
        }
    }
}

/// Gives an item of `LUDO_RECIPES` or another list, in order of id. Past the last: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_list(
    registry: *const LudoRegistry,
    list: u32,
    index: u32,
    about: *mut LudoAbout,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let all = &handle::share(registry)?.contents;
        let (out, library) = (Out::table(about, "about")?, all.library());
        let About { id, revision, help } = match list {
            LUDO_RECIPES => nth(all.recipes().iter(), index, "recipe")?.info().about,
            LUDO_SPECIES => nth(all.species().iter(), index, "species")?.about(),
            LUDO_GAMES => nth(library.games.iter(), index, "game")?.info().about,
            LUDO_MODIFIERS => {
                nth(library.modifiers.iter(), index, "modifier")?
                    .info()
                    .about
            }
            LUDO_TOOLS => nth(all.tools().iter(), index, "tool")?.about(),
            _ => fail!(
                BadValue,
                "`list` cannot be {list}; it is LUDO_RECIPES or the like"
            ),
        };
        out.put(LudoAbout::new(id, revision, help))
    })
}

/// Gives one of the values of a recipe's `preset`. Past the last: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_recipe_preset(
    registry: *const LudoRegistry,
    recipe: *const c_char,
    index: u32,
    about: *mut LudoAbout,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let recipe = (handle::share(registry)?.contents).recipe(raw::text(recipe, "recipe")?)?;
        let preset = nth(recipe.info().presets.iter(), index, "preset")?;
        Out::table(about, "about")?.put(LudoAbout::new(preset.name, 0, preset.help))
    })
}

/// A parameter of a recipe. Its text lasts as long as the registry and the settings.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoSetting {
    /// `sizeof(LudoSetting)`.
    pub size: u32,
    /// `LUDO_PARAM_INT` or another kind.
    pub kind: u32,
    /// The least value of a number.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// The key that sets it.
    pub name: LudoText,
    /// Its value under the settings, which is its default if they are null. Empty if it has none.
    pub value: LudoText,
    /// One sentence for a listing.
    pub help: LudoText,
    /// The words of a choice, with a comma and a space between them and a zero after them. A
    /// long list has as many whole words as fit.
    pub choices: [c_char; 256],
}
table!(LudoSetting);

/// Gives one of the parameters that a recipe has under `settings`, which may be null. It also
/// checks them. Past the last: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_recipe_param(
    registry: *const LudoRegistry,
    recipe: *const c_char,
    settings: *const c_char,
    index: u32,
    setting: *mut LudoSetting,
    error: *mut LudoError,
) -> LudoStatus {
    use ludogen_core::abi::{LUDO_PARAM_CHOICE, LUDO_PARAM_INT, LUDO_PARAM_REAL, LUDO_PARAM_TEXT};
    call(error, || {
        let (recipe, out) = (
            raw::text(recipe, "recipe")?,
            Out::table(setting, "setting")?,
        );
        let settings = raw::text_or_empty(settings, "settings")?;
        let params = handle::share(registry)?.contents.params(recipe, settings)?;
        let param = nth(params.all(), index, "parameter")?;
        let (kind, low, high, words): (_, _, _, &[&str]) = match param.kind {
            ParamKind::Int(low, high) => (LUDO_PARAM_INT, low as f64, high as f64, &[]),
            ParamKind::Real(low, high) => (LUDO_PARAM_REAL, low, high, &[]),
            ParamKind::Choice(words) => (LUDO_PARAM_CHOICE, 0.0, 0.0, words),
            _ => (LUDO_PARAM_TEXT, 0.0, 0.0, &[]),
        };
        let mut room = LudoSetting::EMPTY.choices.len() + 1;
        let fitting = words.iter().map_while(move |word| {
            room = room.checked_sub(word.len() + ", ".len())?;
            Some(word)
        });
        out.put(LudoSetting {
            kind,
            low,
            high,
            name: param.name.into(),
            value: params.text(param.name).into(),
            help: param.help.into(),
            choices: raw::terminated(Listed(fitting)),
            ..LudoSetting::EMPTY
        })
    })
}
