//! `replay`: what some inputs do on a level.

use ludogen_core::ground::{Design, Parts};
use ludogen_core::play::{Game, Input, Role, Status, Tiles, check_level};
use serde_json::{Value, json};

use super::CommandContext;
use crate::failure::{Failure, InFile, Result};
use crate::figure;
use crate::level_file::LevelFile;
use crate::out_dir::PictureTarget;
use crate::picture::Painter;
use crate::replay::{self, Replay};
use crate::report::BOLD;
use crate::settings::Settings;
use crate::{args, console, given, inputs, json, parts, sketch};

/// A level that has a start. A test course may have no exit.
fn course(file: &LevelFile, game: &dyn Game) -> Result<Vec<u8>> {
    let info = game.info();
    let level = file.parts(info, Tiles::Sketch, ("", "rows"))?;
    let grid = Design::from(Parts::read(&level)?).grid("rows")?;
    let is_start = |tile: &u8| info.role(*tile) == Some(Role::Start);
    if grid.tiles().iter().any(is_start) && !grid.tiles().contains(&info.free()) {
        return Ok(level);
    }
    check_level(grid, info, Tiles::Whole)
        .map_err(|error| file.refusal(error))
        .map(|()| level)
}

pub(super) fn run(host: &CommandContext, args: &args::ReplayArgs) -> Result<()> {
    let (registry, library) = (&host.registry, host.registry.library());
    let file = LevelFile::one(&args.file, &args.editor)?;
    let settings = Settings::read(registry, &args.parameters, (Some(&file), &args.editor))?
        .with_mechanic(args.mechanic.as_deref())?;
    let lines = settings.checked(registry, "solve")?;
    let game = given::game(registry, "solve", &lines)?;
    let mechanic = registry.params("solve", &lines)?.text("mechanic");
    let level = course(&file, game)?;
    let inputs = inputs::from_file(&args.inputs, game.info())?;
    if let Some(index) = inputs.iter().position(Input::toggles)
        && library.mechanic(mechanic, game.info())?.is_none()
    {
        let message = format!(
            "input {} toggles a mechanic; name it with --mechanic",
            index + 1
        );
        return Err(Failure::refused(message)).in_file(&args.inputs);
    }
    let picture = args
        .out
        .as_deref()
        .map(|dir| PictureTarget::claim(dir, "replay.png", args.force));
    let picture = picture.transpose()?;
    let stage = parts::stage(game, mechanic, Parts::read(&level)?, &inputs)?;
    let stage = Parts::read(&stage)?;

    let played = replay::with_player(library, stage, |player| {
        let (mut replay, mut path) = (Replay::new(inputs), vec![player.body()]);
        while replay.next_frame(player).is_some() {
            path.push(player.body());
        }
        Ok((player.status(), path))
    });
    let (status, path) = played.map_err(|failure| failure.within(&file.place))?;
    let outcome = match status {
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Playing => "playing",
    };
    let pixels = |units: i32| json::number(f64::from(units) / f64::from(game.info().pixel_units));
    let is_drawn = picture.is_some() || !host.flags.json;
    let figure = is_drawn.then(|| figure::of(library, stage)).flatten();
    if host.flags.json {
        let path = path
            .iter()
            .map(|body| json!({"x": pixels(body.x), "y": pixels(body.y)}));
        console::print_json(&json!({"outcome": outcome, "path": Value::from_iter(path)}))?;
    } else {
        let frames = path.len() - 1;
        let [x, y] = [path[frames].x, path[frames].y].map(|at| pixels(at).as_f64().unwrap_or(0.0));
        let mut text = vec![format!(
            "{BOLD}{outcome}{BOLD:#} after {frames} frames, with the body's top left at {x:.1}, {y:.1} px"
        )];
        text.extend(figure.iter().flat_map(sketch::draw));
        console::print(&(text.join("\n") + "\n"))?;
    }
    match picture.zip(figure) {
        Some((picture, figure)) => picture.write(&Painter::new(figure, 1).png()?),
        None => Ok(()),
    }
}
