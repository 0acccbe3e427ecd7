//! A game file: TOML that stands for the parameters of the game `custom`.

mod read;
mod write;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ludogen_core::catalog;
use ludogen_core::ground::{self, Param};
use ludogen_core::job::Registry;
use ludogen_core::play::{Game, Library};

pub(crate) use read::{read, spelt};
pub(crate) use write::write;

use crate::failure::Result;

/// The game that a file describes.
pub(crate) const GAME: &str = "custom";
/// The part of a stage that holds its game's settings.
pub(crate) const RULES: &str = "game_rules";

/// The keys that a file may have, with a dot after the section.
pub(crate) fn keys(library: Library<'_>) -> Result<&[Param]> {
    Ok(library.game(GAME)?.params())
}

/// A game as `settings` describe it, or the reason why they make none.
pub(crate) fn described<'l>(
    library: Library<'l>,
    id: &str,
    settings: &str,
) -> ground::Result<&'l dyn Game> {
    /// Each game is built once, and lasts until the command ends.
    static BUILT: Mutex<BTreeMap<String, &'static dyn Game>> = Mutex::new(BTreeMap::new());
    static BUILT_IN: LazyLock<Registry<'static>> = LazyLock::new(catalog::registry);
    if id != GAME {
        return library.game(id);
    }
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(game) = built.get(settings) {
        return Ok(*game);
    }
    let block = vec![0; Library::RULES_WORDS].leak();
    let game = BUILT_IN
        .library()
        .with_rules(id, settings, block)?
        .game(id)?;
    built.insert(settings.into(), game);
    Ok(game)
}
