//! Checking a world that was exported and edited: room by room, as `world` does.

use std::path::Path;

use ludogen_core::ground::{Parts, PartsBuf};
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::Tiles;
use serde_json::json;

use super::{CheckInput, CheckReport, CommandContext};
use crate::args::CheckArgs;
use crate::failure::Result;
use crate::level_file::{Editor, LevelFile};
use crate::report::BOLD;
use crate::settings::Settings;
use crate::world::{self, RECIPE};
use crate::{console, figure, given, json, page, parts, runner, summary};

/// The case of a file whose `levels` are the rooms of an exported world, unless just one is chosen.
pub(super) fn case(
    host: &CommandContext,
    args: &CheckArgs,
    (path, editor): (&Path, &Editor),
    levels: &[LevelFile],
) -> Result<Option<CheckInput>> {
    let is_room = |file: &LevelFile| file.drawing().and_then(world::settings).is_some();
    let rooms: usize = levels
        .iter()
        .filter_map(|file| Some(file.drawing()?.rooms.len()))
        .sum();
    if !levels.iter().any(is_room) || rooms < 2 || path.is_dir() {
        return Ok(None);
    }
    let mut whole = editor.afresh();
    whole.world = true;
    let file = LevelFile::one(path, &whole)?;
    let Some((drawing, made_with)) = file
        .drawing()
        .and_then(|it| Some((it, world::settings(it)?)))
    else {
        return Ok(None);
    };
    let mut settings = Settings::read(&host.registry, &args.parameters, (Some(&file), editor))?
        .with_mechanic(args.mechanic.as_deref())?;
    settings.inherit(made_with.map(String::from).collect(), &file.place);
    let game = given::game(
        &host.registry,
        RECIPE,
        &settings.checked(&host.registry, RECIPE)?,
    )?
    .info();
    let level = file.read(game, Tiles::Whole)?;
    let [width, height] = level.frame.size.map(|side| side.max(16));
    for line in [
        format!("rooms={}", drawing.rooms.len()),
        format!("width={width}"),
        format!("height={height}"),
    ] {
        settings.push(line, &file.place)?;
    }
    let rooms =
        world::drawn_rooms(drawing, &level).map_err(|failure| failure.within(&file.place))?;
    Ok(Some(CheckInput {
        is_world: true,
        parts: [
            file.stored(&level, (game, Tiles::Whole), ("", "rows"))?,
            rooms,
        ]
        .concat(),
        settings: settings.checked(&host.registry, RECIPE)?,
        seed: 0,
        name: path.display().to_string(),
    }))
}

pub(super) fn assess(
    host: &CommandContext,
    case: &CheckInput,
    is_drawn: bool,
) -> Result<CheckReport> {
    let (registry, library) = (&host.registry, host.registry.library());
    let request = Request::new(RECIPE, case.seed, &case.settings).given(Parts::read(&case.parts)?);
    let (stage, fault) = match runner::pack(registry, Order::Make(request)) {
        Ok(stored) => (Pack::read(&stored)?.parts().bytes().to_vec(), None),
        Err(failure) if failure.is_unmet() => {
            let game = given::game(registry, RECIPE, &case.settings)?;
            let name = parts::stored(2 * PartsBuf::OVERHEAD + game.rules().len(), |out| {
                game.write_name(out)
            })?;
            ([&name[..], &case.parts].concat(), Some(failure.to_string()))
        }
        Err(failure) => return Err(failure),
    };
    let level = summary::ShownLevel::of(Parts::read(&stage)?, 1);
    let (found, says) = (
        json::object(level.parts),
        fault.clone().unwrap_or(level.entry.text("proved")),
    );
    let verdict = if fault.is_some() {
        "unknown"
    } else {
        "solvable"
    };
    let mut entry = json!({"name": case.name, "verdict": verdict, "fault": fault});
    for key in ["rows", "inputs", "rooms", "doorways", "gates"] {
        entry[key] = found[key].clone();
    }
    let outcome = if fault.is_some() {
        "the world fails"
    } else {
        "the world passes"
    };
    let painter = is_drawn.then(|| figure::painter(library, &level)).flatten();
    Ok(CheckReport {
        text: format!(
            "{}: {BOLD}{outcome}{BOLD:#}\n  {}\n\n",
            console::inert(&case.name),
            console::inert(&says)
        ),
        png: painter.as_ref().map(|painter| painter.png()).transpose()?,
        section: page::remarks(
            library,
            (&level, painter.as_ref()),
            (&format!("{}: {outcome}", case.name), &[says]),
        )?,
        fault,
        entry,
    })
}
