//! `play` and `study`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ludogen_core::job::Pack;
use serde_json::json;

use super::CommandContext;
use crate::args::{PlayArgs, Study};
use crate::console::{inert, quoted};
use crate::failure::{Failure, InFile, Result};
use crate::inputs::{self, Typed};
#[cfg(feature = "window")]
use crate::play::{self, Window};
use crate::replay::{self, Replay};
use crate::report::BOLD;
use crate::study::{self, Analysis, Log, LogEntry, LogEvent, RoundResult};
use crate::summary::{PackLevel, Summary};
use crate::theme::Media;
use crate::{console, files, json, out_dir};

type Stored = (PathBuf, Vec<u8>);

fn read_packs(paths: &[PathBuf]) -> Result<Vec<Stored>> {
    paths.iter().map(|path| files::read_pack(path)).collect()
}

/// Each pack's summary, once all of its levels are known to load.
fn playable<'a>(host: &CommandContext, stored: &'a [Stored]) -> Result<Vec<Summary<'a>>> {
    let summary = |path: &Path, bytes: &'a [u8]| {
        let pack = Pack::read(bytes)?;
        let summary = Summary::new(pack).dressed(Media::beside(path, &pack));
        if summary.levels.is_empty() {
            return Err(Failure::refused("it has no level to play"));
        }
        for level in &summary.levels {
            replay::with_player(host.registry.library(), level.parts, |player| {
                Replay::of_proof(level.parts, player.game())
            })?;
        }
        Ok(summary)
    };
    stored
        .iter()
        .map(|(path, bytes)| summary(path, bytes).in_file(path))
        .collect()
}

fn stages<'a>(summaries: &'a [Summary<'a>]) -> Vec<PackLevel<'a>> {
    let of = |summary: &'a Summary<'a>| {
        summary
            .levels
            .iter()
            .map(move |level| PackLevel { summary, level })
    };
    summaries.iter().flat_map(of).collect()
}

fn stage_of<'a>(entry: &LogEntry, stages: &[PackLevel<'a>]) -> Option<PackLevel<'a>> {
    let same_number = stages
        .iter()
        .filter(|stage| stage.level.number == entry.level);
    same_number
        .copied()
        .find(|stage| json::hash(&stage.summary.pack) == entry.pack)
}

#[cfg(feature = "window")]
fn open(title: &str, pack: &Path) -> Result<Window> {
    Window::open(title).map_err(|failure| {
        let page = pack.with_file_name(out_dir::PAGE);
        failure.and(match page.exists() {
            true => format!(
                "To watch each level's proof, open {} in a browser.",
                page.display()
            ),
            false => format!(
                "To watch each level's proof in a browser, make a page: ludogen show {} --out DIR",
                quoted(pack.display())
            ),
        })
    })
}

#[cfg(not(feature = "window"))]
pub(super) fn run(_: &CommandContext, _: &PlayArgs) -> Result<()> {
    Err(Failure::refused(
        "this build has no window; `ludogen show PACK --out DIR` makes a page that plays each solution",
    ))
}

#[cfg(feature = "window")]
pub(super) fn run(host: &CommandContext, args: &PlayArgs) -> Result<()> {
    let stored = read_packs(&args.packs)?;
    let summaries = playable(host, &stored)?;
    let (stages, library) = (stages(&summaries), host.registry.library());
    let open = || open(&summaries[0].title, &stored[0].0);
    if let Some(path) = &args.replay {
        let entries = study::read(path)?;
        let attempts = entries.iter().filter_map(|(_, entry)| match &entry.event {
            LogEvent::Attempt { inputs, .. } => Some((stage_of(entry, &stages)?, &inputs[..])),
            LogEvent::Rating { .. } => None,
        });
        let attempts: Vec<_> = attempts.collect();
        if attempts.is_empty() {
            return Err(Failure::refused(
                "it has no attempt at any level of these packs",
            ))
            .in_file(path);
        }
        return play::watch((&mut open()?, library), &attempts).in_file(path);
    }
    let count = stages.len();
    if !(1..=count).contains(&args.level) {
        let message = format!(
            "there is no level {}; --level is from 1 to {count}",
            args.level
        );
        return Err(Failure::refused(message));
    }
    args.study.as_deref().map(Log::check).transpose()?;
    let scores = play::play(
        (&mut open()?, library),
        &stages,
        args.level - 1,
        args.study.as_deref(),
    )?;
    let won = scores.iter().filter(|score| score.won).count();
    match host.flags.json {
        true => console::print_json(&json!({"levels": scores})),
        false => console::print(&format!("Levels won: {won} of {count}\n")),
    }
}

/// Plays a logged attempt again.
fn check(
    host: &CommandContext,
    stage: Option<PackLevel<'_>>,
    (logged, typed): (RoundResult, &[Typed]),
) -> Result<()> {
    let stage =
        stage.ok_or_else(|| Failure::refused("its level is in none of the packs of --check"))?;
    let ending = replay::with_player(host.registry.library(), stage.level.parts, |player| {
        let mut replay = Replay::new(inputs::from_typed(typed, player.game())?);
        while replay.next_deed(player).is_some() {}
        Ok(RoundResult::from(player.status()))
    })?;
    if ending != logged {
        let message = format!("it is logged as {logged:?}, but replays as {ending:?}");
        return Err(Failure::unmet(message.to_lowercase()));
    }
    Ok(())
}

pub(super) fn study(host: &CommandContext, args: &Study) -> Result<()> {
    let stored = read_packs(&args.check)?;
    let summaries = playable(host, &stored)?;
    let (stages, mut entries, mut replayed) = (stages(&summaries), Vec::new(), 0);
    let mut seen = HashSet::new();
    for path in &args.logs {
        for (line, mut entry) in study::read(path)? {
            // A player may send their log twice, or again once it has grown.
            if !seen.insert((entry.sitting.clone(), entry.number)) {
                continue;
            }
            if let (LogEvent::Attempt { ending, inputs, .. }, false) =
                (&entry.event, stages.is_empty())
            {
                let checked = check(host, stage_of(&entry, &stages), (*ending, inputs));
                checked
                    .map_err(|failure| failure.within(format_args!("line {line}")))
                    .in_file(path)?;
                replayed += 1;
            }
            entry.fitness = entry
                .fitness
                .or_else(|| study::fitness(&stage_of(&entry, &stages)?));
            entries.push(entry);
        }
    }
    if entries.is_empty() {
        return Err(Failure::unmet(
            "the logs are empty: nobody has tried a level yet",
        ));
    }
    let mechanics = study::tally(&entries, |entry| &entry.mechanic);
    let presets = study::tally(&entries, |entry| &entry.preset);
    let tests = Analysis::of(&entries);
    if host.flags.json {
        return console::print_json(
            &json!({"mechanics": mechanics, "presets": presets, "replayed": replayed, "tests": tests}),
        );
    }
    let names = mechanics
        .iter()
        .chain(&presets)
        .map(|group| group.name.chars().count());
    let (width, mut text) = (names.max().unwrap_or(0).clamp(8, 80), String::new());
    for (heading, groups) in [("mechanic", &mechanics), ("preset", &presets)] {
        text += &format!(
            "{BOLD}{heading:width$}  sittings  tried    won  attempts  fun (n)      difficulty (n){BOLD:#}\n"
        );
        for group in groups {
            let [fun, difficulty] = [&group.fun, &group.difficulty].map(|ratings| {
                ratings
                    .mean
                    .map_or("-".into(), |mean| format!("{mean:.2} ({})", ratings.count))
            });
            text += &inert(&format!(
                "{:width$}  {:8}  {:5}  {:5}  {:8}  {fun:11}  {difficulty}\n",
                group.name, group.sittings, group.levels_tried, group.levels_won, group.attempts
            ));
        }
        text += "\n";
    }
    text += &tests.text();
    text.extend(
        (replayed > 0)
            .then(|| format!("Attempts that replay as logged: {replayed}, which is all\n")),
    );
    console::print(&(text.trim_end().to_owned() + "\n"))
}
