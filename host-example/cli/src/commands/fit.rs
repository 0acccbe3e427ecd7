//! `fit`: the game file that plays most like some recordings.

use std::path::Path;

use ludogen_core::ground::{Listed, Parts};
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::{GameInfo, Tiles, View};
use serde_json::{Value, json};

use super::CommandContext;
use crate::args::FitArgs;
use crate::failure::{Failure, InFile, Result};
use crate::figure::{CELL, Figure};
use crate::game_file::{self, GAME, RULES};
use crate::level_file::LevelFile;
use crate::out_dir::PictureTarget;
use crate::picture::{Painter, Trajectory};
use crate::recording::Recording;
use crate::report::BOLD;
use crate::runner::{self, JobRunner};
use crate::settings::Settings;
use crate::{console, files, given, json, parts, replay};

/// Travel of so many tiles one way shows that the game has a button for it.
const FAR: f64 = 8.0;
/// A fit that ends within half a tile in fewer of its windows than this gets a warning.
const GOOD_SHARE: f64 = 0.6;

/// Refuses a recording that lacks a button which it plainly used.
fn check_columns(recording: &Recording, game: &GameInfo) -> Result<()> {
    let ways: &[_] = match game.view {
        View::Side => &[("left", 0, -1.0), ("right", 0, 1.0), ("jump", 1, -1.0)],
        _ => &[
            ("left", 0, -1.0),
            ("right", 0, 1.0),
            ("up", 1, -1.0),
            ("down", 1, 1.0),
        ],
    };
    let far = FAR * f64::from(game.tile_units) / f64::from(game.pixel_units);
    (ways.iter())
        .try_for_each(|&(button, axis, sign)| recording.check_column(button, (axis, sign), far))
}

/// The job knows recordings and their rows by number, and the user by file and line.
fn located(failure: Failure, recordings: &[Recording]) -> Failure {
    let message = failure.to_string();
    let placed = || {
        let (place, rest) = message.strip_prefix("recording ")?.split_once(": ")?;
        let (number, row) = place.split_once(", row ").unwrap_or((place, ""));
        let recording = recordings.get(number.parse::<usize>().ok()?)?;
        let line = row.parse().ok().and_then(|row| recording.line(row));
        let line = line
            .map(|line| format!("line {line}: "))
            .unwrap_or_default();
        Some(Failure::refused(line + rest).within(recording.path.display()))
    };
    placed().unwrap_or(failure)
}

/// Makes sure, before any work is done, that the game file and the picture have somewhere to go.
fn claim(args: &FitArgs) -> Result<PictureTarget> {
    let folder = args.write.parent().unwrap_or(Path::new(""));
    if args.write.is_dir() {
        return Err(Failure::refused(
            "this is a directory; --write needs a file",
        ))
        .in_file(&args.write);
    } else if args.write.exists() && !args.force {
        let message = "it is there already; choose another --write, or add --force to replace it";
        return Err(Failure::refused(message)).in_file(&args.write);
    }
    files::make_dir(folder)?;
    files::draft(&args.write, &[]).in_file(&args.write)?;
    match &args.out {
        Some(dir) => PictureTarget::claim(dir, "fit.png", args.force),
        None => {
            let stem = args.write.file_stem().unwrap_or_default().to_string_lossy();
            PictureTarget::claim(folder, &format!("{stem}-fit.png"), args.force)
        }
    }
}

pub(super) fn run(host: &CommandContext, args: &FitArgs) -> Result<()> {
    let registry = &host.registry;
    let file = LevelFile::one(&args.file, &args.editor)?;
    let settings = Settings::read(registry, &args.parameters, (Some(&file), &args.editor))?;
    let lines = settings.checked(registry, "fit")?;
    let guess = given::game(registry, "fit", &lines)?.info();
    if guess.about.id != GAME {
        return Err(Failure::refused(format_args!(
            "`fit` makes a game file, and cannot change `{}`; give --game a .toml file, or leave it out",
            guess.about.id
        )));
    }
    let level = file.parts(guess, Tiles::Sketch, ("", "rows"))?;
    let (mut given, mut recordings) = (level.clone(), Vec::new());
    for (index, path) in args.recordings.iter().enumerate() {
        let recording = Recording::read(path)?;
        check_columns(&recording, guess)?;
        given.extend(recording.parts(&format!("recordings/{index}"))?);
        recordings.push(recording);
    }
    let picture = claim(args)?;

    let seed = args.seed.or(settings.seed).unwrap_or(0);
    let request = Request::new("fit", seed, &lines).given(Parts::read(&given)?);
    let made = make(host, request).map_err(|failure| located(failure, &recordings))?;
    let results = Pack::read(&made)?.parts();
    let rules = results.text(RULES).unwrap_or_default();
    let fit = &json::object(results)["fit"];
    let unseen = results
        .text("unseen")
        .unwrap_or_default()
        .split(',')
        .map(str::trim);
    let unseen: Vec<_> = unseen.filter(|name| !name.is_empty()).collect();

    let keys = game_file::keys(registry.library())?;
    let findings = findings(fit, &unseen);
    let comment: String = findings.iter().map(|line| format!("# {line}\n")).collect();
    let text = format!(
        "# Written by `ludogen fit`.\n{comment}\n{}",
        game_file::write(rules, keys)
    );
    files::replace(&args.write, text.as_bytes())?;
    let drawn = draw(host, (results, Parts::read(&level)?), &recordings);
    let drawn = drawn.and_then(|png| picture.write(&png));
    if host.flags.json {
        let mut document = fit.clone();
        document["unseen"] = json!(unseen);
        document["files"] = json!([&args.write, &picture.0].map(|path| path.to_string_lossy()));
        console::print_json(&document)?;
    } else {
        let file = console::inert(&args.write.to_string_lossy());
        console::print(&format!(
            "{BOLD}Wrote {file}{BOLD:#}\n{}\n",
            findings.join("\n")
        ))?;
    }
    drawn
}

/// The pack of a request.
fn make(host: &CommandContext, request: Request<'_>) -> Result<Vec<u8>> {
    let mut runner = JobRunner::new(&host.registry, Order::Make(request))?;
    let (job, ending) = runner.run()?;
    ending?;
    runner::written(|out| job.write_pack(out))
}

/// How good the fit is, a sentence each.
fn findings(fit: &Value, unseen: &[&str]) -> Vec<String> {
    let [error, close, windows, margin] = ["error_px", "within_half_tile", "windows", "margin"]
        .map(|key| fit[key].as_f64().unwrap_or_default());
    let mut lines = vec![
        format!(
            "On {windows} windows of a second that it did not use, it ends {error:.2} px off at \
             the median, and within half a tile in {:.0}%.",
            100.0 * close
        ),
        format!(
            "Its margin is {margin}: a win must also be there for a hero {:.1}% weaker.",
            100.0 * margin
        ),
    ];
    if close < GOOD_SHARE {
        lines.push(
            "That is a poor fit. Check the level, `tile_px` and `frame_rate`, and that nothing \
             else moved the hero."
                .into(),
        );
    }
    if !unseen.is_empty() {
        lines.push(format!(
            "Never seen in the recording, and so not fitted: {}.",
            Listed(unseen.iter())
        ));
    }
    lines
}

/// The picture of the windows that the fit did not use.
fn draw(
    host: &CommandContext,
    (results, level): (Parts<'_>, Parts<'_>),
    recordings: &[Recording],
) -> Result<Vec<u8>> {
    let library = host.registry.library();
    let game = game_file::described(library, GAME, results.text(RULES).unwrap_or_default())?;
    let stage = parts::stage(game, "", level, &[])?;
    let stage = Parts::read(&stage)?;
    let (figure, body) = replay::with_player(library, stage, |player| {
        Ok((Figure::now(player, stage), player.body()))
    })?;
    let units = f64::from(game.info().pixel_units);
    let tile_px = f64::from(game.info().tile_units) / units;
    // From the recorded point to the middle of the body.
    let shift = [("anchor_x", body.width), ("anchor_y", body.height)].map(|(anchor, size)| {
        let anchor = results.get("fit").and_then(|fit| fit.cell(0, anchor));
        f64::from(size) / units / 2.0 - anchor.unwrap_or_default()
    });
    let point =
        |at: [f64; 2]| [0, 1].map(|axis| ((at[axis] + shift[axis]) / tile_px) as f32 * CELL);

    let paths = results
        .get("paths")
        .into_iter()
        .flat_map(|table| table.rows());
    let paths: Vec<[f64; 5]> = paths
        .filter_map(|row| Vec::from_iter(row).try_into().ok())
        .collect();
    let window = |rows: &[[f64; 5]]| {
        let [_, number, first, ..] = rows[0];
        let recording = recordings.get(number as usize)?;
        let places = rows
            .iter()
            .filter_map(|[_, _, row, ..]| recording.place(*row as usize));
        let line = recording.line(first as usize)?;
        Some(Trajectory {
            recorded: places.map(point).collect(),
            fitted: rows.iter().map(|[.., x, y]| point([*x, *y])).collect(),
            label: match recordings.len() {
                1 => format!("line {line}"),
                _ => format!("file {}:{line}", number + 1.0),
            },
        })
    };
    let windows = paths.chunk_by(|a, b| a[0] == b[0]).filter_map(window);
    Ok(Painter::new(figure, 1).comparison(windows.collect(), tile_px as f32)?)
}
