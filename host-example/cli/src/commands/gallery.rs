//! `gallery`: making one, or joining several.

use std::path::PathBuf;

use ludogen_core::ground::{Parts, PartsBuf};
use ludogen_core::job::{Order, Pack, Request};

use super::{CommandContext, make};
use crate::args::GalleryArgs;
use crate::failure::{Failure, InFile, Result};
use crate::out_dir::OutDir;
use crate::runner::{self, JobRunner};
use crate::summary::GALLERY;
use crate::theme::Media;
use crate::{console, files, given, parts};

/// The most levels in a gallery.
const MOST: usize = 1000;
/// The keys in which the galleries that are merged may differ.
const LIMITS: [&str; 5] = ["levels=", "tries=", "max_work=", "x_metric=", "y_metric="];

/// All that galleries must agree in: their settings, their metrics and their given parts.
fn request(pack: &Pack<'_>) -> Result<(String, Vec<u8>)> {
    let own = pack
        .settings()
        .lines()
        .filter(|line| !LIMITS.iter().any(|key| line.starts_with(key)));
    let axis = |axis| {
        format!(
            "{axis}_metric={}",
            pack.parts()
                .text(&format!("axes/{axis}"))
                .unwrap_or_default()
        )
    };
    let lines = Vec::from_iter(own.map(String::from).chain(["x", "y"].map(axis)));
    let given = parts::stored(pack.given().bytes().len(), |out| {
        let mut own = pack
            .given()
            .iter()
            .filter(|part| !part.name.starts_with("merged/"));
        own.try_for_each(|part| out.copy(part.name, &part))
    })?;
    Ok((lines.join("\n"), given))
}

/// The settings and given parts of the gallery that joins others. Their order does not matter.
fn merged(paths: &[PathBuf]) -> Result<(String, Vec<u8>)> {
    let files: Vec<_> = paths
        .iter()
        .map(|path| files::read_pack(path))
        .collect::<Result<_>>()?;
    let (mut first, mut packs, mut detail) = (None, Vec::new(), 1.0_f64);
    for (path, stored) in &files {
        let pack = Pack::read(stored).in_file(path)?;
        let (own, name) = (request(&pack)?, path.display());
        let (asked, other) = first.get_or_insert((own.clone(), path.display()));
        let refusal = match [&own.0, &asked.0].map(|lines| lines.replace('\n', " ")) {
            _ if pack.recipe() != GALLERY => "this is not a gallery".into(),
            [ours, theirs] if ours != theirs => {
                format!("it was made with `{ours}`, but {other} with `{theirs}`")
            }
            _ if own.1 != asked.1 => format!("it was made from other level files than {other}"),
            _ => String::new(),
        };
        if !refusal.is_empty() {
            return Err(Failure::refused(refusal).within(name));
        }
        packs.extend(
            (pack.parts().groups("levels")).filter_map(|level| Some(level.get("plan/pack")?.data)),
        );
        detail = detail.max(
            pack.parts()
                .get("_")
                .and_then(|it| it.cell(0, "detail"))
                .unwrap_or(1.0),
        );
    }
    packs.sort_unstable();
    packs.dedup();
    let room = packs
        .iter()
        .map(|pack| pack.len() + PartsBuf::OVERHEAD)
        .sum::<usize>()
        + PartsBuf::OVERHEAD;
    let stock = parts::stored(room, |out| {
        (packs.iter().zip(0..))
            .try_for_each(|(pack, index)| out.blob(format_args!("merged/{index}/pack"), pack))?;
        out.record("merged/_", "detail", &[detail])
    })?;
    let ((lines, given), levels) = (
        first.map(|it| it.0).unwrap_or_default(),
        packs.len().clamp(1, MOST),
    );
    Ok((
        format!("{lines}\nlevels={levels}\ntries=0"),
        [given, stock].concat(),
    ))
}

pub(super) fn run(host: &CommandContext, args: &GalleryArgs) -> Result<()> {
    let ((lines, given), seed) = match &args.recipe {
        None => (merged(&args.merge)?, Some(0)),
        Some(recipe) => {
            host.registry.recipe(recipe)?;
            let flags = [
                ("recipe", Some(recipe)),
                ("x_metric", args.x.as_ref()),
                ("y_metric", args.y.as_ref()),
            ];
            let own = Vec::from_iter(
                flags
                    .iter()
                    .filter_map(|(key, value)| Some(format!("{key}={}", (*value)?))),
            );
            let asked = given::asked(
                &host.registry,
                (recipe, Some((GALLERY, &own))),
                (&args.parameters, &args.drawn),
            )?;
            (
                (asked.lines, asked.given),
                args.seed.or(asked.settings.seed),
            )
        }
    };
    let chosen = seed.unwrap_or_else(|| fastrand::u32(..).into());
    let request = Request::new(GALLERY, chosen, &lines).given(Parts::read(&given)?);
    let runner = JobRunner::new(&host.registry, Order::Make(request))?;
    if seed.is_none() {
        console::note(format_args!("seed {chosen}"));
    }
    runner::catch_interrupts()?;
    make::finish(
        host,
        (runner, Media::default()),
        (&args.out, OutDir::claim(&args.out)?),
        None,
    )
}
