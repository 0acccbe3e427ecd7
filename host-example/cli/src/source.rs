//! What `show` and `export` are given: a pack, or level files, which are made into one.

use std::path::PathBuf;

use ludogen_core::evolve::Context;
use ludogen_core::ground::{self, About, Arena, Parts, PartsBuf};
use ludogen_core::job::{
    Flow, Order, Plant, Progress, Recipe, RecipeInfo, Registry, Request, Run, Setup, Tick,
};
use ludogen_core::play::Tiles;

use crate::args::{Parameters, SourceArgs};
use crate::failure::{Failure, Result};
use crate::files;
use crate::level_file::{Editor, LevelFile, is_pack};
use crate::settings::Settings;
use crate::summary::UNPACKED;
use crate::{given, parts, runner};

/// Its results are these parts.
#[derive(Clone, Copy)]
struct GivenAsResult<'a>(Parts<'a>);

impl Recipe for GivenAsResult<'_> {
    fn info(&self) -> &RecipeInfo {
        &RecipeInfo {
            about: About {
                id: UNPACKED,
                revision: 1,
                help: "",
            },
            tables: &[],
            defaults: "",
            presets: &[],
            species: &[],
        }
    }

    fn uses(&self, _: &Context<'_>, _: &mut dyn FnMut(About)) -> ground::Result<()> {
        Ok(())
    }

    fn make<'m>(&'m self, _: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> ground::Result<Plant<'m>> {
        Ok(Plant::new(arena, *self, self.0.bytes().len()))
    }

    fn audit<'m>(
        &'m self,
        _: &Setup<'_, 'm>,
        _: Parts<'_>,
        _: &mut Arena<'m>,
    ) -> ground::Result<Plant<'m>> {
        ludogen_core::fail!(CheckFailed, "it claims nothing");
    }
}

impl Run for GivenAsResult<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> ground::Result<Flow> {
        tick.results.extend("", self.0).map(|()| Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress::default()
    }
}

/// One level as a stage with no inputs, with `prefix` before each name.
fn stage(
    registry: &Registry<'_>,
    (parameters, editor): (&Parameters, &Editor),
    (file, prefix): (&LevelFile, &str),
) -> Result<Vec<u8>> {
    let lines = Settings::read(registry, parameters, (Some(file), editor))?;
    let game = given::game(registry, "solve", &lines.checked(registry, "solve")?)?;
    let mut level = file.read(game.info(), Tiles::Sketch)?;
    let others = std::mem::take(&mut level.parts);
    let rows = file.stored(&level, (game.info(), Tiles::Sketch), ("", "rows"))?;
    let mechanic = file.mechanic().unwrap_or("none");
    let stage = parts::stage(game, mechanic, Parts::read(&[rows, others].concat())?, &[])?;
    let stage = Parts::read(&stage)?;
    let room =
        stage.bytes().len() + file.place.len() + (stage.iter().count() + 1) * PartsBuf::OVERHEAD;
    Ok(parts::stored(room, |out| {
        out.text(format_args!("{prefix}name"), &file.place)?;
        out.extend(prefix, stage)
    })?)
}

/// The path and bytes of a pack.
pub(crate) fn read(registry: &Registry<'_>, args: &SourceArgs) -> Result<(PathBuf, Vec<u8>)> {
    let editor = &args.editor;
    if is_pack(&args.path) {
        if args.game.is_some() {
            return Err(Failure::refused(
                "a pack names its own game; leave out --game",
            ));
        }
        return files::read_pack(&args.path);
    }
    let parameters = Parameters {
        game: args.game.clone(),
        ..Parameters::default()
    };
    let mut stages = Vec::new();
    for (index, file) in LevelFile::all(&args.path, editor)?.iter().enumerate() {
        stages.extend(stage(
            registry,
            (&parameters, editor),
            (file, &format!("levels/{index}/")),
        )?);
    }
    let (recipe, mut own) = (GivenAsResult(Parts::read(&stages)?), Registry::new());
    own.add_recipe(&recipe)?;
    Ok((
        args.path.clone(),
        runner::pack(&own, Order::Make(Request::new(UNPACKED, 0, "")))?,
    ))
}
