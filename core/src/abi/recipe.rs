//! A plugin's recipes, each a description for the shared coevolution recipe.

use core::ffi::c_char;

use super::convert::{self, RegistryArena};
use super::species::Foreign;
use super::{LudoJudge, LudoParam, LudoPreset, params, raw};
use crate::evolve::{Judge, Rules};
use crate::ground::Result;
use crate::job::{CoevolutionRecipe, Phase, RecipeInfo};
use crate::{fail, table};

/// A part of an attempt in which only some species evolve.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoPhase {
    /// `sizeof(LudoPhase)`.
    pub size: u32,
    /// The most of an attempt's generations that it takes. The last phase takes all that are left.
    pub percent: u32,
    /// What progress calls it.
    pub name: *const c_char,
    /// The species that evolve in it, or none for all. Those that no phase names join the last.
    pub species: *const *const c_char,
    /// How many there are.
    pub species_count: u32,
}
table!(LudoPhase);

/// A recipe that coevolves its species, and delivers the best complete design in which no species,
/// nor `judge`, nor `check` finds a flaw.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoRecipe {
    /// `sizeof(LudoRecipe)`.
    pub size: u32,
    /// Raise it whenever its output for a seed changes.
    pub revision: u32,
    /// Its stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Examines each new best design, and writes its proof and any other parts of the result.
    /// Verifying runs it again on the stored parts, and all that it writes must be stored already.
    /// If it finds its proof by searching, it should replay a stored one instead. It then
    /// finds a text `verifying`, and may state its claims as texts named `verified/proved/ID`,
    /// `verified/searched/ID` or `verified/unproved/ID`.
    pub check: *const LudoJudge,
    /// The ids of its species, from any plugin or built in.
    pub species: *const *const c_char,
    /// How many there are, from 1 to 20.
    pub species_count: u32,
    /// How many `phases` there are.
    pub phase_count: u32,
    /// With none, there is one in which every species evolves. Designs are checked in the last.
    pub phases: *const *const LudoPhase,
    /// Scores the whole design of every candidate, or null. Fitness is then the mean of this and
    /// the species's own.
    pub judge: *const LudoJudge,
    /// The id of the game that plays the result, which every design has as the text `game`; or null.
    pub game: *const c_char,
    /// Lines of `key=value` that replace the defaults of any parameters, or null. Sections
    /// `[stored]` and `[stored PRESET]` may follow, with the defaults that packs are read by.
    pub defaults: *const c_char,
    /// Its own parameters, besides those of evolution and of its species.
    pub params: *const *const LudoParam,
    /// The values of `preset`.
    pub presets: *const *const LudoPreset,
    /// How many `params` there are.
    pub param_count: u32,
    /// How many `presets` there are.
    pub preset_count: u32,
}
table!(LudoRecipe, phase_count);

/// `None` when the store only measures.
pub(super) unsafe fn recipe(
    store: &mut RegistryArena,
    table: LudoRecipe,
) -> Result<Option<CoevolutionRecipe>> {
    let about = convert::about(table.id, table.revision, table.help)?;
    if table.species_count == 0 {
        fail!(BadValue, "`{}` names no species", about.id);
    }
    let mut judge = |judge, name| -> Result<Option<&'static dyn Judge>> {
        let judge = Foreign::judge(store, about, judge, name)?;
        Ok(store.place(judge).map(|judge| &*judge as _))
    };
    let check = judge(table.check, "check")?;
    let judge = if table.judge.is_null() {
        None
    } else {
        judge(table.judge, "judge")?
    };
    let own = params::params(store, (table.params, table.param_count))?;
    let tables = store.place([own, Rules::PARAMS, CoevolutionRecipe::PARAMS]);
    let info = RecipeInfo {
        about,
        tables: tables.map_or(&[], |tables| &*tables),
        defaults: raw::text_or_empty(table.defaults, "defaults")?,
        presets: params::presets(store, (table.presets, table.preset_count))?,
        species: convert::texts(store, (table.species, table.species_count), "species")?,
    };
    let phases = convert::tables(
        store,
        (table.phases, table.phase_count),
        "phases",
        |store, phase| {
            Ok(Phase {
                name: raw::text(phase.name, "name")?,
                species: convert::texts(store, (phase.species, phase.species_count), "species")?,
                percent: phase.percent,
            })
        },
    )?;
    let mut named = phases.iter().flat_map(|phase| phase.species);
    if let Some(id) = named.find(|id| !info.species.contains(id)) {
        fail!(
            UnknownName,
            "a phase names `{id:.64}`, which is not among `species`"
        );
    }
    let game = raw::text_or_empty(table.game, "game")?;
    Ok(check.map(|check| CoevolutionRecipe {
        info,
        game,
        phases,
        judge,
        check,
    }))
}
