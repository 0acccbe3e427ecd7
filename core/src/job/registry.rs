//! The recipes, species, games, modifiers and tools that a host has to hand.

use heapless::Vec;

use super::{Recipe, Tool};
use crate::evolve::Species;
use crate::fail;
use crate::ground::{About, Result, unknown_name};
use crate::play::{Game, LIBRARY_SIZE, Library, Modifier};

/// What jobs are made from. The caller owns it, and any number of jobs can share it.
///
/// Each list is kept in order of id, so that results do not depend on the order of registration.
#[derive(Clone, Default)]
pub struct Registry<'r> {
    recipes: Vec<&'r dyn Recipe, 32>,
    species: Vec<&'r dyn Species, 64>,
    games: Vec<&'r dyn Game, LIBRARY_SIZE>,
    modifiers: Vec<&'r dyn Modifier, LIBRARY_SIZE>,
    tools: Vec<&'r dyn Tool, 16>,
}

/// The longest id, in bytes.
const MAX_ID: usize = 63;

fn insert<'r, T: ?Sized, const N: usize>(
    list: &mut Vec<&'r T, N>,
    what: &str,
    item: &'r T,
    about: fn(&T) -> About,
) -> Result<()> {
    let id = about(item).id;
    let allowed = |b: u8| b.is_ascii_alphanumeric() || b"_.-".contains(&b);
    if !(1..=MAX_ID).contains(&id.len()) || !id.bytes().all(allowed) {
        fail!(
            BadValue,
            "the {what} id `{id:.64}` is not 1 to {MAX_ID} ASCII letters, digits and `_ . -`"
        );
    }
    let Err(place) = list.binary_search_by_key(&id, |other| about(other).id) else {
        fail!(
            Duplicate,
            "a {what} with the id `{id}` is registered already"
        );
    };
    if list.insert(place, item).is_err() {
        fail!(
            TooLarge,
            "there is no room for the {what} `{id}`; a registry holds {N}"
        );
    }
    Ok(())
}

fn find<'r, T: ?Sized>(
    list: &[&'r T],
    what: &str,
    id: &str,
    about: fn(&T) -> About,
) -> Result<&'r T> {
    let found = list.iter().copied().find(|item| about(item).id == id);
    found.ok_or_else(|| unknown_name(what, id, list.iter().map(|item| about(item).id)))
}

impl<'r> Registry<'r> {
    /// An empty registry. [`crate::catalog::registry`] gives one with all that is built in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a recipe.
    pub fn add_recipe(&mut self, recipe: &'r dyn Recipe) -> Result<()> {
        insert(&mut self.recipes, "recipe", recipe, |item| {
            item.info().about
        })
    }

    /// Adds a species.
    pub fn add_species(&mut self, species: &'r dyn Species) -> Result<()> {
        insert(&mut self.species, "species", species, |item| item.about())
    }

    /// Adds a game.
    pub fn add_game(&mut self, game: &'r dyn Game) -> Result<()> {
        insert(&mut self.games, "game", game, |item| item.info().about)
    }

    /// Adds a modifier.
    pub fn add_modifier(&mut self, modifier: &'r dyn Modifier) -> Result<()> {
        insert(&mut self.modifiers, "modifier", modifier, |item| {
            item.info().about
        })
    }

    /// Adds a tool.
    pub fn add_tool(&mut self, tool: &'r dyn Tool) -> Result<()> {
        insert(&mut self.tools, "tool", tool, |item| item.about())
    }

    /// Every tool.
    pub fn tools(&self) -> &[&'r dyn Tool] {
        &self.tools
    }

    /// Every recipe.
    pub fn recipes(&self) -> &[&'r dyn Recipe] {
        &self.recipes
    }

    /// Every species.
    pub fn species(&self) -> &[&'r dyn Species] {
        &self.species
    }

    /// Every game and modifier.
    pub fn library(&self) -> Library<'_> {
        Library {
            games: &self.games,
            modifiers: &self.modifiers,
        }
    }

    /// The recipe with this id.
    pub fn recipe(&self, id: &str) -> Result<&'r dyn Recipe> {
        find(&self.recipes, "recipe", id, |item| item.info().about)
    }

    /// The species with this id.
    pub fn one_species(&self, id: &str) -> Result<&'r dyn Species> {
        find(&self.species, "species", id, |item| item.about())
    }

    /// The tool with this id.
    pub fn tool(&self, id: &str) -> Result<&'r dyn Tool> {
        find(&self.tools, "tool", id, |item| item.about())
    }

    /// Whether anything that a pack can name as its maker has this id.
    pub(super) fn has(&self, id: &str) -> bool {
        self.recipes.iter().any(|item| item.info().about.id == id)
            || self.species.iter().any(|item| item.about().id == id)
            || self.games.iter().any(|item| item.info().about.id == id)
            || self.modifiers.iter().any(|item| item.info().about.id == id)
    }
}
