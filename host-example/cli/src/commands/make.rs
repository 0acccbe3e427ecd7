//! `generate`, `mine`, `repair`, `resume` and `show`: the commands that end by presenting a pack.

use std::path::Path;

use ludogen_core::ground::{Parts, PartsBuf};
use ludogen_core::job::{Checkpoint, Job, Order, Pack, Request};
use ludogen_core::play::Tiles;

use super::CommandContext;
use crate::args::{Generate, MineArgs, OutArgs, RepairArgs, SourceArgs};
use crate::console::{self, quoted};
use crate::ends::Ends;
use crate::failure::{Failure, InFile, Result};
use crate::given::FlagRequest;
use crate::level_file::LevelFile;
use crate::out_dir::OutDir;
use crate::runner::{self, JobRunner};
use crate::settings::Settings;
use crate::summary::{self, Summary};
use crate::theme::{Briefed, Media};
use crate::{files, given, parts, report, source};

pub(super) fn generate(host: &CommandContext, args: &Generate) -> Result<()> {
    let FlagRequest {
        settings,
        given: drawn,
        lines,
    } = given::asked(
        &host.registry,
        (&args.recipe, None),
        (&args.parameters, &args.drawn),
    )?;
    let stated = args.seed.or(settings.seed);
    let seed = stated.unwrap_or_else(|| fastrand::u32(..).into());
    // Whatever can be refused is, before a feed's story is remembered as told.
    let plain = Request::new(&args.recipe, seed, &lines).given(Parts::read(&drawn)?);
    if !args.theme.is_reused() {
        Job::bytes_needed(&host.registry, &Order::Make(plain), 1)?;
    }
    runner::catch_interrupts()?;
    let dir = OutDir::claim(&args.out)?;
    let Briefed {
        given,
        settings,
        media,
    } = args
        .theme
        .brief(&host.registry, (&args.recipe, &lines), seed)?;
    let (lines, given) = (lines + &settings, [drawn, given].concat());
    let request = Request::new(&args.recipe, seed, &lines).given(Parts::read(&given)?);
    let runner = JobRunner::new(&host.registry, Order::Make(request))?;
    if stated.is_none() {
        console::note(format_args!("seed {seed}"));
    }
    finish(host, (runner, media), (&args.out, dir), None)
}

pub(super) fn mine(host: &CommandContext, args: &MineArgs) -> Result<()> {
    let mut files = Vec::new();
    for path in &args.levels {
        files.extend(LevelFile::all(path, &args.editor)?);
    }
    let settings = Settings::read(
        &host.registry,
        &args.parameters,
        (files.first(), &args.editor),
    )?;
    let lines = settings.checked(&host.registry, "mine")?;
    let game = given::game(&host.registry, "mine", &lines)?.info();
    let mut levels = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let prefix = format!("levels/{index}/");
        levels.extend(file.parts(game, Tiles::Whole, (&prefix, "rows"))?);
    }
    // The job knows them only by number, in its results and in its errors.
    for (file, number) in files.iter().zip(1..) {
        console::note(format_args!("level {number} is {}", file.place));
    }
    let seed = args.seed.or(settings.seed).unwrap_or(0);
    let request = Request::new("mine", seed, &lines).given(Parts::read(&levels)?);
    let runner = JobRunner::new(&host.registry, Order::Make(request))?;
    runner::catch_interrupts()?;
    finish(
        host,
        (runner, Media::default()),
        (&args.out, OutDir::claim(&args.out)?),
        None,
    )
}

pub(super) fn repair(host: &CommandContext, args: &RepairArgs) -> Result<()> {
    let (registry, file) = (&host.registry, LevelFile::one(&args.file, &args.editor)?);
    let settings = Settings::read(registry, &args.parameters, (Some(&file), &args.editor))?;
    let settings = settings.with_mechanic(args.mechanic.as_deref())?;
    let lines = settings.checked(registry, "repair")?;
    let game = given::game(registry, "repair", &lines)?.info();
    let level = file.read(game, Tiles::Whole)?;
    let mut given = file.stored(&level, (game, Tiles::Whole), ("", "rows"))?;
    if let Some(path) = &args.keep {
        let mut editor = args.editor.afresh();
        editor.ends = Ends::default();
        given.extend(LevelFile::one(path, &editor)?.parts(game, Tiles::Sketch, ("", "keep"))?);
    }
    // No file could hold a change between a world's levels.
    let width = level.frame.size[0] as usize;
    let gaps =
        (level.gaps.iter()).flat_map(|tile| [tile % width, tile / width].map(|it| it as f64));
    if !level.gaps.is_empty() {
        let room = PartsBuf::OVERHEAD + 2 * size_of::<f64>() * level.gaps.len();
        given.extend(parts::stored(room, |out| out.table("locked", "x,y", gaps))?);
    }
    let seed = args.seed.or(settings.seed).unwrap_or(0);
    let request = Request::new("repair", seed, &lines).given(Parts::read(&given)?);
    let runner = JobRunner::new(registry, Order::Make(request))?;
    runner::catch_interrupts()?;
    let dir = OutDir::claim(&args.out)?;
    finish(host, (runner, Media::default()), (&args.out, dir), None)?;
    if let Some(dir) = &args.out.dir {
        console::note(format_args!(
            "To put it in a copy of your file: ludogen export {} --into {}{} --out fixed",
            quoted(dir.display()),
            quoted(args.file.display()),
            args.editor.flags()
        ));
    }
    Ok(())
}

pub(super) fn resume(host: &CommandContext, path: &Path, out: &OutArgs) -> Result<()> {
    let stored = files::read_stored(path)?;
    let checkpoint = Checkpoint::read(&stored).in_file(path)?;
    let runner = JobRunner::new(&host.registry, Order::Resume(checkpoint)).in_file(path)?;
    let media = Media::beside(path, checkpoint.so_far());
    runner::catch_interrupts()?;
    finish(
        host,
        (runner, media),
        (out, OutDir::claim(out)?),
        Some(path),
    )
}

pub(super) fn show(host: &CommandContext, args: &SourceArgs, out: &OutArgs) -> Result<()> {
    let (path, stored) = source::read(&host.registry, args)?;
    let media = Media::beside(&path, &Pack::read(&stored).in_file(&path)?);
    present(host, (&stored, media), OutDir::claim(out)?.as_ref())
}

/// Runs a job, and keeps whatever it has to show, however it ends.
pub(super) fn finish(
    host: &CommandContext,
    (mut runner, media): (JobRunner<'_>, Media),
    (out, dir): (&OutArgs, Option<OutDir<'_>>),
    resumed: Option<&Path>,
) -> Result<()> {
    let (job, ending) = match resumed {
        Some(path) => runner.run().in_file(path)?,
        None => runner.run()?,
    };
    let pack = || runner::written(|out| job.write_pack(out));
    match ending {
        Ok(true) => present(host, (&pack()?, media), dir.as_ref()),
        Ok(false) => Err(leave_checkpoint(host, (&job, &media), out, resumed)?),
        Err(error) => match summary::levels(job.results()).len() {
            0 => Err(error.into()),
            count => {
                present(host, (&pack()?, media), dir.as_ref())?;
                Err(Failure::from(error).and(format_args!("Levels finished and kept: {count}")))
            }
        },
    }
}

/// Saves a job, and gives the message that says how to go on.
fn leave_checkpoint(
    host: &CommandContext,
    (job, media): (&Job<'_>, &Media),
    out: &OutArgs,
    resumed: Option<&Path>,
) -> Result<Failure> {
    let stored = runner::written(|out| job.write_checkpoint(out))?;
    // The only checkpoint that is known to be this run's, and no further on, is the one resumed.
    let path = match resumed {
        Some(path) if files::replace(path, &stored).is_ok() => path.to_owned(),
        _ => {
            let request = *Checkpoint::read(&stored)?.so_far();
            let stem = format!("{}-{}", request.recipe(), request.seed());
            let dir = out.dir.as_deref().unwrap_or(Path::new(""));
            let path = files::add(dir, &stem, "checkpoint", &stored)?;
            media.write(dir)?;
            path
        }
    };
    let mut command = format!("ludogen resume {}", quoted(path.display()));
    if let Some(dir) = &out.dir {
        command += &format!(" --out {}", quoted(dir.display()));
    }
    for (is_set, flag) in [(out.force, " --force"), (host.flags.json, " --json")] {
        command += if is_set { flag } else { "" };
    }
    command += &summary::plugin_flags(&host.flags.plugin);
    Ok(Failure::interrupted("stopped and saved. To go on:").and(format_args!("  {command}")))
}

fn present(
    host: &CommandContext,
    (stored, media): (&[u8], Media),
    dir: Option<&OutDir<'_>>,
) -> Result<()> {
    let summary = Summary::new(Pack::read(stored)?).dressed(media);
    let library = host.registry.library();
    // Neither a full disk nor a closed pipe may cost the other copy of the result.
    let page = dir.map(|dir| dir.write(stored, &summary, library, &host.flags.plugin));
    if host.flags.json {
        console::print_json(&crate::theme::document(&summary.pack))?;
    } else {
        console::print(&report::text(&summary, library))?;
    }
    if let Some(page) = page.transpose()? {
        console::note(format_args!("Open {}", page.display()));
    }
    Ok(())
}
