//! `export` and `import`.

use std::fs;
use std::path::{Path, PathBuf};

use ludogen_core::ground::{Listed, Parts};
use ludogen_core::job::Pack;
use ludogen_core::play::{GameInfo, Tiles};
use serde_json::json;

use super::CommandContext;
use crate::args::{Export, Import, Parameters};
use crate::console::quoted;
use crate::failure::{Failure, InFile, Result};
use crate::import::ProposedMapping;
use crate::level_file::{Content, LevelFile};
use crate::parts::Rows;
use crate::settings::Settings;
use crate::summary::Summary;
use crate::theme::Media;
use crate::{console, export, files, game_file, given, json, source};

pub(super) fn export(host: &CommandContext, args: &Export) -> Result<()> {
    let (editor, library) = (&args.source.editor, host.registry.library());
    let (path, stored) = source::read(&host.registry, &args.source)?;
    let pack = Pack::read(&stored).in_file(&path)?;
    let summary = Summary::new(pack).dressed(Media::beside(&path, &pack));
    let made = match (args.format, &args.into) {
        (Some(format), _) => {
            let made = export::files(format, &summary, &host.registry).in_file(&path)?;
            let made = made.into_iter().chain(export::theme_files(&summary));
            made.map(|(name, bytes)| (PathBuf::from(name), bytes))
                .collect()
        }
        (None, Some(map)) => export::into::files(&summary, library, (map, editor), &args.out)?,
        (None, None) => Vec::new(),
    };
    let original = args.source.path.canonicalize().ok();
    files::make_dir(&args.out)?;
    for (name, bytes) in &made {
        let path = args.out.join(name);
        // Two formats share a tileset, and the same bytes again lose nothing.
        if path.exists() && fs::read(&path).in_file(&path)? != *bytes {
            if path.canonicalize().ok() == original {
                return Err(Failure::refused(
                    "this is the file that was read; choose another --out",
                ))
                .in_file(&path);
            } else if !args.force {
                return Err(files::taken(&args.out, &name.to_string_lossy()));
            }
        }
    }
    let mut paths = Vec::new();
    for (name, bytes) in &made {
        let path = args.out.join(name);
        path.parent().map(files::make_dir).transpose()?;
        files::replace(&path, bytes)?;
        paths.push(path.display().to_string());
    }
    match host.flags.json {
        true => console::print_json(&json!({"files": paths})),
        false => console::print(&console::inert(&(paths.join("\n") + "\n"))),
    }
}

fn game<'r>(
    host: &'r CommandContext,
    args: &Import,
    file: Option<&LevelFile>,
) -> Result<&'r GameInfo> {
    let parameters = Parameters {
        game: args.game.clone(),
        ..Parameters::default()
    };
    let settings = Settings::read(&host.registry, &parameters, (file, &args.editor))?;
    let lines = settings.checked(&host.registry, "solve")?;
    Ok(given::game(&host.registry, "solve", &lines)?.info())
}

fn proposal<'g>(game: &'g GameInfo, levels: &[LevelFile]) -> Result<ProposedMapping<'g>> {
    let mut proposal = ProposedMapping::new(game);
    for level in levels {
        match &level.content {
            Content::Text(text) => proposal.add_text(text),
            Content::Drawn(drawing) => {
                (proposal.add_drawing(drawing)).map_err(|failure| failure.within(&level.place))?;
            }
        }
    }
    Ok(proposal)
}

/// Writes a mapping of guesses.
fn propose(host: &CommandContext, args: &Import, path: &Path) -> Result<()> {
    if path.exists() && !args.force {
        let message = "it is there already; choose another file, or add --force to replace it";
        return Err(Failure::refused(message)).in_file(path);
    } else if path
        .canonicalize()
        .ok()
        .is_some_and(|it| Some(it) == args.file.canonicalize().ok())
    {
        return Err(Failure::refused("this is the level; choose another file")).in_file(path);
    }
    let levels = LevelFile::all(&args.file, &args.editor)?;
    let (mut head, game) = (Vec::new(), game(host, args, levels.first())?);
    let mut proposed = proposal(game, &levels)?;
    let is_ours = levels.iter().any(|level| level.game().is_some());
    if proposed.lacks_tiles && args.game.is_none() && !is_ours {
        let described = game_file::described(host.registry.library(), game_file::GAME, "")?;
        proposed = proposal(described.info(), &levels)?;
        head.push(
            "game = \"custom\"  # a stock hero with these tiles; name your own game file here"
                .into(),
        );
    }
    let is_one_project = !args.file.is_dir() && levels.len() > 1;
    if args.editor.world || (is_one_project && proposed.starts == 1) {
        head.push("world = true  # its levels are read as one, unless --level chooses".into());
    }
    let (text, doubts) = proposed.file(&head);
    files::replace(path, text.as_bytes())?;
    let game = (args.game.as_ref()).map(|game| format!(" --game {}", quoted(game.display())));
    console::note(format_args!(
        "Wrote {}. Lines marked CHECK: {doubts}. Then:\n  ludogen check {} --mapping {}{} --out marked",
        path.display(),
        quoted(args.file.display()),
        quoted(path.display()),
        game.unwrap_or_default()
    ));
    match host.flags.json {
        true => {
            console::print_json(&json!({"files": [path.display().to_string()], "doubts": doubts}))
        }
        false => console::print(&console::inert(&text)),
    }
}

pub(super) fn import(host: &CommandContext, args: &Import) -> Result<()> {
    if let Some(path) = &args.write {
        return propose(host, args, path);
    }
    let file = LevelFile::one(&args.file, &args.editor)?;
    let game = game(host, args, Some(&file))?;
    let level = file.read(game, Tiles::Sketch)?;
    let text = match file.drawing() {
        Some(_) => level.text,
        None => (Rows::read(&level.text, game).map_err(|error| file.refusal(error))?).text(),
    };
    let others = Parts::read(&level.parts)?;
    if host.flags.json {
        let mut document = json::object(others);
        document["game"] = game.about.id.into();
        document["rows"] = text.lines().collect();
        return console::print_json(&document);
    }
    let names: Vec<_> = others.iter().map(|part| part.name).collect();
    if !names.is_empty() {
        let names = Listed(names.iter());
        console::note(format_args!(
            "Text has no room for {names}; --json prints them too"
        ));
    }
    console::print(&console::inert(&text))
}
