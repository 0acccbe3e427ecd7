//! A plugin's table, built at compile time.

use core::ffi::{CStr, c_char};

use ludogen_core::abi::{
    self, LudoGame, LudoModifier, LudoParam, LudoPlugin, LudoRecipe, LudoSpecies, LudoTool, Plugin,
};

/// Who a species, modifier, game, recipe or tool is.
pub trait Named {
    /// Its stable name, with a vendor prefix, as in `example.wrap`.
    const ID: &'static CStr;
    /// One sentence for a listing.
    const HELP: &'static CStr;
    /// Raise it whenever its output for a seed changes.
    const REVISION: u32 = 1;
    /// The parameters of a species, recipe or tool.
    const PARAMS: &'static [&'static Param] = &[];
}

/// An item of a list of texts.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    /// A text.
    pub const fn new(text: &'static CStr) -> Self {
        Self(text.as_ptr())
    }
}

/// A list as a table holds it. `T` is a pointer to a `C`, or wraps one transparently.
pub(crate) const fn list<T, C>(items: &'static [T]) -> (*const *const C, u32) {
    const { assert!(size_of::<T>() == size_of::<*const C>()) };
    (items.as_ptr().cast(), items.len() as u32)
}

/// A parameter. Each default is written as a user would type it.
#[repr(transparent)]
pub struct Param(LudoParam);

impl Param {
    /// One line of text.
    pub const fn text(name: &'static CStr, default: &'static CStr, help: &'static CStr) -> Self {
        Self(LudoParam {
            kind: abi::LUDO_PARAM_TEXT,
            name: name.as_ptr(),
            unless_set: default.as_ptr(),
            help: help.as_ptr(),
            ..LudoParam::EMPTY
        })
    }

    /// The same parameter, as a number in a range.
    pub const fn real(mut self, low: f64, high: f64) -> Self {
        (self.0.kind, self.0.low, self.0.high) = (abi::LUDO_PARAM_REAL, low, high);
        self
    }

    /// The same parameter, as a whole number in a range.
    pub const fn int(self, low: i32, high: i32) -> Self {
        let kind = abi::LUDO_PARAM_INT;
        Self(LudoParam {
            kind,
            ..self.real(low as f64, high as f64).0
        })
    }

    /// The same parameter, as one of some words.
    pub const fn choice(mut self, words: &'static [Text]) -> Self {
        self.0.kind = abi::LUDO_PARAM_CHOICE;
        (self.0.choices, self.0.choice_count) = list(words);
        self
    }
}

/// A type's table, to list in a [`Table`]: `Entry::species::<Pickups>()`.
#[repr(transparent)]
pub struct Entry<T: 'static>(pub(crate) &'static T);

/// All that a plugin has.
pub struct Table(LudoPlugin);

impl Table {
    /// A plugin with nothing in it, and its name in messages.
    pub const fn new(name: &'static CStr) -> Self {
        Self(LudoPlugin {
            abi_version: abi::LUDO_ABI_VERSION,
            name: name.as_ptr(),
            ..LudoPlugin::EMPTY
        })
    }

    /// With these species.
    pub const fn species(mut self, entries: &'static [Entry<LudoSpecies>]) -> Self {
        (self.0.species, self.0.species_count) = list(entries);
        self
    }

    /// With these modifiers.
    pub const fn modifiers(mut self, entries: &'static [Entry<LudoModifier>]) -> Self {
        (self.0.modifiers, self.0.modifier_count) = list(entries);
        self
    }

    /// With these games.
    pub const fn games(mut self, entries: &'static [Entry<LudoGame>]) -> Self {
        (self.0.games, self.0.game_count) = list(entries);
        self
    }

    /// With these recipes.
    pub const fn recipes(mut self, entries: &'static [Entry<LudoRecipe>]) -> Self {
        (self.0.recipes, self.0.recipe_count) = list(entries);
        self
    }

    /// With these tools.
    pub const fn tools(mut self, entries: &'static [Entry<LudoTool>]) -> Self {
        (self.0.tools, self.0.tool_count) = list(entries);
        self
    }

    /// The plugin, for a Rust host that links it in.
    pub const fn plugin(&'static self) -> Plugin {
        // SAFETY: only this crate's constructors fill a table, from static data.
        unsafe { Plugin::new(&self.0) }
    }
}

/// Exports a static [`Table`]: `export!(TABLE)` for a host that loads it, and
/// `export!(TABLE as my_plugin)` for a C host that links it in.
#[macro_export]
macro_rules! export {
    ($table:ident) => {
        $crate::export!($table as ludo_plugin_entry);
    };
    ($table:ident as $name:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> *const $crate::abi::LudoPlugin {
            $crate::Table::plugin(&$table).table()
        }
    };
}
