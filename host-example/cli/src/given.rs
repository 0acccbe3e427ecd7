//! Level files, as the parts that a job is given.

use ludogen_core::job::Registry;
use ludogen_core::play::{Game, GameInfo, Role, Tiles};

use crate::args::{DrawingArgs, Parameters};
use crate::ends::TileCorners;
use crate::failure::{Failure, Result};
use crate::import::Translation;
use crate::level_file::LevelFile;
use crate::original::OriginalFile;
use crate::parts::Rows;
use crate::settings::Settings;
use crate::{game_file, world};

/// The game whose levels a recipe works on.
pub(crate) fn game<'r>(
    registry: &'r Registry<'r>,
    recipe: &str,
    settings: &str,
) -> Result<&'r dyn Game> {
    let params = registry.params(recipe, settings)?;
    let recipe = if recipe == crate::summary::GALLERY {
        params.text("recipe")
    } else {
        recipe
    };
    let own = registry
        .recipe(recipe)?
        .shared()
        .map_or(recipe, |shared| shared.game);
    let id = match params.text("game") {
        "" if registry.library().game(own).is_ok() => own,
        "" => "platformer",
        id => id,
    };
    Ok(game_file::described(registry.library(), id, settings)?)
}

/// Leaves some areas to evolution, but for the start, the exits and the space between a world's levels.
fn set_free(level: &mut Translation, game: &GameInfo, areas: &[TileCorners]) -> Result<()> {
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

/// What the flags ask a recipe for.
pub(crate) struct FlagRequest {
    pub settings: Settings,
    /// The stored form of the given parts.
    pub given: Vec<u8>,
    pub lines: String,
}

/// `outer` has settings for a recipe that runs jobs of this one, and that one's id.
pub(crate) fn asked(
    registry: &Registry<'_>,
    (recipe, outer): (&str, Option<(&str, &[String])>),
    (parameters, flags): (&Parameters, &DrawingArgs),
) -> Result<FlagRequest> {
    let original = flags
        .from
        .as_ref()
        .map(|path| OriginalFile::read(path, &flags.editor));
    let original = original.transpose()?;
    let mut settings = Settings::read(
        registry,
        parameters,
        (
            original.as_ref().and_then(OriginalFile::file),
            &flags.editor,
        ),
    )?;
    if let Some(original) = &original {
        settings.inherit(original.settings(registry, recipe)?, "--from");
    }
    let (runs, more) = outer.unwrap_or((recipe, &[]));
    (more.iter()).try_for_each(|line| settings.push(line.clone(), "the command"))?;
    let lines = settings.checked(registry, runs)?;
    let game = || Ok(game(registry, runs, &lines)?.info());
    let mut given = drawn(registry, (recipe, &lines, &game), flags)?;
    given.extend(
        original
            .map(|it| it.parts(game()?))
            .transpose()?
            .unwrap_or_default(),
    );
    Ok(FlagRequest {
        settings,
        given,
        lines,
    })
}

/// The stored form of the files that `--keep`, `--like`, `--rooms` and `--templates` name.
fn drawn<'g>(
    registry: &Registry<'_>,
    (recipe, settings, game): (&str, &str, &dyn Fn() -> Result<&'g GameInfo>),
    DrawingArgs {
        keep,
        free,
        like,
        rooms,
        from,
        templates,
        editor,
    }: &DrawingArgs,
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
            let game = game()?;
            let file = LevelFile::one(path, editor)?;
            let mut level = file.read(game, tiles)?;
            if name == "keep" && !free.is_empty() {
                set_free(&mut level, game, free).map_err(|failure| failure.within("--free"))?;
            }
            stored.extend(file.stored(&level, (game, tiles), ("", name))?);
        }
    }
    if !like.is_empty() && !["puzzle", world::RECIPE].contains(&recipe) {
        let message = format!(
            "only `puzzle` and `world` design from examples, and not `{recipe}`; leave out --like"
        );
        return Err(Failure::refused(message));
    } else if !rooms.is_empty() && recipe != world::RECIPE {
        let message =
            format!("only `world` is built from rooms, and not `{recipe}`; leave out --rooms");
        return Err(Failure::refused(message));
    }
    for (list, paths) in [("like", like), ("rooms", rooms)] {
        let files = paths.iter().map(|path| LevelFile::all(path, editor));
        for (index, file) in files
            .collect::<Result<Vec<_>>>()?
            .iter()
            .flatten()
            .enumerate()
        {
            stored.extend(file.as_example(game()?, (list, index))?);
        }
    }
    let has_file = !stored.is_empty() || from.is_some();
    if !has_file && (editor.mapping.is_some() || editor.level.is_some() || editor.world) {
        let message = "--mapping, --level and --world say how to read the file of --keep, --like, --rooms or --from, and there is none";
        return Err(Failure::refused(message));
    }
    // A described game's edge can be an exit in levels that are yet to be made.
    let is_edge = editor.ends.start.is_none()
        && (editor.ends.setting()).is_some_and(|line| settings.contains(&line));
    if !has_file && !editor.ends.is_empty() && !is_edge {
        let message = "--start and --exit place tiles in the file of --keep, and there is none";
        return Err(Failure::refused(message));
    }
    Ok(stored)
}
