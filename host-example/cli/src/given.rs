//! Level files, as the parts that a job is given.

use ludogen_core::job::Registry;
use ludogen_core::play::{Game, GameInfo, Role, Tiles};

use crate::args::Drawn;
use crate::ends::Area;
use crate::failure::{Failure, Result};
use crate::game_file;
use crate::import::Translation;
use crate::level_file::LevelFile;
use crate::parts::Rows;

/// The game whose levels a recipe works on.
pub(crate) fn game<'r>(
    registry: &'r Registry<'r>,
    recipe: &str,
    settings: &str,
) -> Result<&'r dyn Game> {
    let id = match registry.params(recipe, settings)?.text("game") {
        "" if registry.library().game(recipe).is_ok() => recipe,
        "" => "platformer",
        id => id,
    };
    Ok(game_file::described(registry.library(), id, settings)?)
}

/// Leaves some areas to evolution, but for the start, the exits and the space between a world's levels.
fn set_free(level: &mut Translation, game: &GameInfo, areas: &[Area]) -> Result<()> {
    if game.free() == 0 {
        return Err(Failure::refused(
            "the game has no character for `free`; add one under [tiles]",
        ));
    }
    let mut rows = Rows::read(&level.text, game)?;
    for area in areas {
        for tile in area.tiles(rows.grid())? {
            let is_end = matches!(game.role(rows.tiles[tile]), Some(Role::Start | Role::Exit));
            if !is_end && level.gaps.binary_search(&tile).is_err() {
                rows.tiles[tile] = game.free();
            }
        }
    }
    level.text = rows.text();
    Ok(())
}

/// The stored form of the files that `--keep`, `--like` and `--templates` name.
pub(crate) fn drawn(
    registry: &Registry<'_>,
    (recipe, settings): (&str, &str),
    Drawn {
        keep,
        free,
        like,
        templates,
        editor,
    }: &Drawn,
) -> Result<Vec<u8>> {
    // The shared recipe's species place whatever a kept level leaves out.
    let is_shared = registry.recipe(recipe)?.shared().is_some();
    if templates.is_some() && !is_shared {
        let message = format!("`{recipe}` is not built from templates; leave out --templates");
        return Err(Failure::refused(message));
    }
    let tiles = if is_shared {
        Tiles::Sketch
    } else {
        Tiles::Partial
    };
    let mut stored = Vec::new();
    for (path, name) in [(keep, "keep"), (templates, "templates")] {
        if let Some(path) = path {
            let game = game(registry, recipe, settings)?.info();
            let file = LevelFile::one(path, editor)?;
            let mut level = file.read(game, tiles)?;
            if name == "keep" && !free.is_empty() {
                set_free(&mut level, game, free).map_err(|failure| failure.within("--free"))?;
            }
            stored.extend(file.stored(&level, (game, tiles), ("", name))?);
        }
    }
    if !like.is_empty() && recipe != "puzzle" {
        let message =
            format!("only `puzzle` designs from examples, and not `{recipe}`; leave out --like");
        return Err(Failure::refused(message));
    }
    let mut examples = Vec::new();
    for path in like {
        examples.extend(LevelFile::all(path, editor)?);
    }
    for (index, example) in examples.iter().enumerate() {
        stored.extend(example.as_example(game(registry, recipe, settings)?.info(), index)?);
    }
    if stored.is_empty() && (editor.mapping.is_some() || editor.level.is_some() || editor.world) {
        let message = "--mapping, --level and --world say how to read the file of --keep or --like, and there is none";
        return Err(Failure::refused(message));
    }
    // A described game's edge can be an exit in levels that are yet to be made.
    let is_edge = editor.ends.start.is_none()
        && (editor.ends.setting()).is_some_and(|line| settings.contains(&line));
    if stored.is_empty() && !editor.ends.is_empty() && !is_edge {
        let message = "--start and --exit place tiles in the file of --keep, and there is none";
        return Err(Failure::refused(message));
    }
    Ok(stored)
}
