//! `verify`: a pack's claims, or a player's inputs.

mod claims;

use std::path::Path;

use ludogen_core::ground::Budget;
use ludogen_core::job::{Order, Pack};
use ludogen_core::play::Status;
use serde_json::json;

use self::claims::Claim;
use super::CommandContext;
use crate::args::Verify;
use crate::failure::{Failure, InFile, Result};
use crate::runner::JobRunner;
use crate::{console, files, inputs, json, replay, summary};

pub(super) fn run(host: &CommandContext, args: &Verify) -> Result<()> {
    let (path, stored) = files::read_pack(&args.pack)?;
    let pack = Pack::read(&stored).in_file(&path)?;
    let mut claims = Vec::new();
    let outcome = match &args.inputs {
        Some(file) => play(host, (&path, &pack), args.level, file),
        None => audit(host, pack, &mut claims).in_file(&path),
    };
    let message = match &outcome {
        Ok(message) => message.clone(),
        Err(failure) if failure.is_unmet() && host.flags.json => failure.to_string(),
        Err(_) => return outcome.map(drop),
    };
    if host.flags.json {
        let (hash, verified) = (json::hash(&pack), outcome.is_ok());
        let mut document = json!({"hash": hash, "verified": verified, "message": message});
        if args.inputs.is_none() {
            claims::add_json(&claims, &mut document);
        }
        console::print_json(&document)?;
    } else {
        console::print(&format!("{message}\n{}", claims::text(&claims)))?;
    }
    outcome.map(drop)
}

fn audit(host: &CommandContext, pack: Pack<'_>, claims: &mut Vec<Claim>) -> Result<String> {
    if pack.recipe() == crate::summary::UNPACKED {
        let message =
            "it holds level files as they were drawn, and claims nothing; `check` those files";
        return Err(Failure::refused(message));
    }
    let mut runner = JobRunner::new(&host.registry, Order::Verify(pack))?;
    let (job, ending) = runner.run()?;
    ending?;
    *claims = Claim::all(job.results());
    let byline = summary::Summary::new(pack).byline();
    Ok(format!("{}: {byline}", claims::headline(claims)))
}

fn play(
    host: &CommandContext,
    (path, pack): (&Path, &Pack<'_>),
    number: usize,
    file: &Path,
) -> Result<String> {
    let levels = summary::levels(pack.parts());
    let Some(level) = levels.iter().find(|level| level.number == number) else {
        let message = match levels.len() {
            0 => "it has no level to play".into(),
            count => format!("it has no level {number}; --level is from 1 to {count}"),
        };
        return Err(Failure::refused(message)).in_file(path);
    };
    let library = host.registry.library();
    let mut frames = 0;
    // The outer error is the pack's, and the inner one is the inputs'.
    let ending = replay::with_player(library, level.parts, |player| {
        Ok(inputs::from_file(file, player.game()).map(|inputs| {
            player.drive(|game| game.play(inputs, &mut Budget::unlimited(), |_, _| frames += 1))
        }))
    });
    let ending = ending.in_file(path)??;
    let when = format!("on frame {frames}, in input {}", ending.input + 1);
    let mut why = match ending.status {
        Status::Won => return Ok(format!("The inputs win level {number} {when}")),
        Status::Lost => format!("the inputs lose level {number} {when}"),
        Status::Playing => {
            format!("the inputs end after {frames} frames, with level {number} not won")
        }
    };
    if levels.len() > 1 {
        why += &format!(" (--level chooses among the {})", levels.len());
    }
    Err(Failure::unmet(why)).in_file(file)
}
