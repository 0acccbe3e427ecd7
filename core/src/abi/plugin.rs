//! A plugin's one table, and adding what it lists to a registry.

use core::ffi::c_char;

use super::convert::{self, RegistryArena};
use super::game::ForeignGame;
use super::modifier::ForeignModifier;
use super::raw::{self, Table};
use super::species::Foreign;
use super::tool::ForeignTool;
use super::{LudoGame, LudoModifier, LudoRecipe, LudoSpecies, LudoTool, LudoTunable};
use super::{recipe, tuning};
use crate::ground::{Arena, GAMES_ONLY, Result};
use crate::job::Registry;
use crate::{fail, table};

/// Changes only if a table changes other than by growing.
pub const LUDO_ABI_VERSION: u32 = 1;

/// All that a plugin, or a host, adds to a registry. See `LUDO_PLUGIN`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoPlugin {
    /// `sizeof(LudoPlugin)`.
    pub size: u32,
    /// `LUDO_ABI_VERSION`.
    pub abi_version: u32,
    /// Its name in messages.
    pub name: *const c_char,
    /// Its species.
    pub species: *const *const LudoSpecies,
    /// How many there are.
    pub species_count: u32,
    /// Its modifiers.
    pub modifiers: *const *const LudoModifier,
    /// How many there are.
    pub modifier_count: u32,
    /// Its games.
    pub games: *const *const LudoGame,
    /// How many there are.
    pub game_count: u32,
    /// Its recipes.
    pub recipes: *const *const LudoRecipe,
    /// How many there are.
    pub recipe_count: u32,
    /// Its tools.
    pub tools: *const *const LudoTool,
    /// How many there are.
    pub tool_count: u32,
    /// Its games to tune, each of which becomes a recipe.
    pub tunables: *const *const LudoTunable,
    /// How many there are.
    pub tunable_count: u32,
}
table!(LudoPlugin, species);

/// A plugin's table that someone has vouched for.
#[derive(Clone, Copy, Debug)]
pub struct Plugin(*const LudoPlugin);

// SAFETY: the table never changes, and its functions may be called from any thread.
unsafe impl Sync for Plugin {}

impl Plugin {
    /// # Safety
    /// Unless it is null, the table keeps the contract in `ludogen_plugin.h`.
    pub const unsafe fn new(table: *const LudoPlugin) -> Self {
        Self(table)
    }

    /// The table, as a C host takes it.
    pub const fn table(self) -> *const LudoPlugin {
        self.0
    }

    /// Checks the table, and gives the memory that [`Plugin::register`] takes, in bytes.
    pub fn bytes_needed(self) -> Result<usize> {
        let mut store = Arena::measure();
        // SAFETY: `new` was promised a sound table.
        unsafe { self.adapt(&mut store, &mut Registry::new()) }?;
        Ok(store.bytes())
    }

    /// Adds all that it lists to `registry`, or on failure nothing. Its adapters go in `block`.
    pub fn register(self, registry: &mut Registry<'_>, block: &'static mut [u64]) -> Result<()> {
        let (needed, given) = (self.bytes_needed()?, size_of_val(block));
        if given < needed {
            fail!(
                TooSmall,
                "the plugin needs {needed} bytes in the registry's block, which has {given} left"
            );
        }
        let mut grown = registry.clone();
        // SAFETY: as above.
        unsafe { self.adapt(&mut Arena::new(block), &mut grown) }?;
        *registry = grown;
        Ok(())
    }

    unsafe fn adapt(self, store: &mut RegistryArena, registry: &mut Registry<'_>) -> Result<()> {
        raw::check(self.0, "plugin")?;
        // Another version's table may have any shape after these two numbers.
        let [size, version] = self.0.cast::<[u32; 2]>().read();
        if size >= 8 && version != LUDO_ABI_VERSION {
            fail!(
                WrongAbi,
                "the plugin is for ABI version {version}, and this release has version \
                 {LUDO_ABI_VERSION}; rebuild it with this release's ludogen_plugin.h"
            );
        }
        let table = raw::read(self.0, "plugin")?;
        let name = raw::text(table.name, "name")?;
        add_lists(&table, store, registry)
            .and_then(|()| check_ids(&table))
            .map_err(|e| e.within(format_args!("plugin `{name:.48}`")))
    }
}

/// The ids in a list that has been read once without error.
unsafe fn ids<T: Table>(
    (start, count): (*const *const T, u32),
    id: fn(T) -> *const c_char,
) -> impl Iterator<Item = &'static str> + Clone {
    (0..count as usize).filter_map(move |index| {
        raw::text(id(raw::read(start.add(index).read(), "table").ok()?), "id").ok()
    })
}

/// An id is `vendor.name`. It may also be the bare `vendor`, if the plugin has ids under that.
unsafe fn check_ids(table: &LudoPlugin) -> Result<()> {
    let all = ids((table.species, table.species_count), |t| t.id)
        .chain(ids((table.modifiers, table.modifier_count), |t| t.id))
        .chain(ids((table.games, table.game_count), |t| t.id))
        .chain(ids((table.recipes, table.recipe_count), |t| t.id))
        .chain(ids((table.tools, table.tool_count), |t| t.id))
        .chain(ids((table.tunables, table.tunable_count), |t| t.id));
    let vendor = |id: &'static str| {
        let (vendor, name) = id.split_once('.')?;
        (!vendor.is_empty() && !name.is_empty()).then_some(vendor)
    };
    let is_vendor = |id| all.clone().any(|other| vendor(other) == Some(id));
    match all
        .clone()
        .find(|id| vendor(id).is_none() && !is_vendor(id))
    {
        Some(id) => fail!(
            BadValue,
            "the id `{id:.64}` needs a vendor prefix, as in `example.dungeon`"
        ),
        None => Ok(()),
    }
}

unsafe fn add_lists(
    table: &LudoPlugin,
    store: &mut RegistryArena,
    registry: &mut Registry<'_>,
) -> Result<()> {
    let others = table.species_count | table.recipe_count | table.tool_count | table.tunable_count;
    if GAMES_ONLY && others != 0 {
        fail!(
            BadValue,
            "a build with the feature `games-only` takes no species, recipe, tool or tunable"
        );
    } else if !GAMES_ONLY {
        let list = (table.species, table.species_count);
        for species in convert::tables(store, list, "species", |s, t| Foreign::species(s, t))? {
            registry.add_species(species)?;
        }
    }
    let list = (table.modifiers, table.modifier_count);
    for modifier in convert::tables(store, list, "modifiers", |_, t| ForeignModifier::new(t))? {
        registry.add_modifier(modifier)?;
    }
    let list = (table.games, table.game_count);
    for game in convert::tables(store, list, "games", |s, t| ForeignGame::new(s, t))? {
        registry.add_game(game)?;
    }
    if GAMES_ONLY {
        return Ok(());
    }
    let list = (table.recipes, table.recipe_count);
    for recipe in convert::tables(store, list, "recipes", |s, t| recipe::recipe(s, t))?
        .iter()
        .flatten()
    {
        registry.add_recipe(recipe)?;
    }
    let list = (table.tools, table.tool_count);
    for tool in convert::tables(store, list, "tools", |s, t| ForeignTool::new(s, t))? {
        registry.add_tool(tool)?;
    }
    let list = (table.tunables, table.tunable_count);
    for tuner in convert::tables(store, list, "tunables", |s, t| tuning::tuner(s, t))? {
        registry.add_recipe(tuner)?;
    }
    Ok(())
}
