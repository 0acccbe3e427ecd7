//! `export` and `import`.

use std::fs;

use ludogen_core::ground::{Listed, Parts};
use ludogen_core::job::Pack;
use ludogen_core::play::Tiles;
use serde_json::json;

use super::Host;
use crate::args::{Export, Import, Parameters};
use crate::failure::{Failure, InFile, Result};
use crate::given::LevelFile;
use crate::settings::Settings;
use crate::summary::Summary;
use crate::theme::Media;
use crate::{console, export, files, given, json};

pub(super) fn export(host: &Host, args: &Export) -> Result<()> {
    let (path, stored) = files::read_pack(&args.pack)?;
    let pack = Pack::read(&stored).in_file(&path)?;
    let summary = Summary::new(pack).dressed(Media::beside(&path, &pack));
    let mut made = export::files(args.format, &summary, &host.registry).in_file(&path)?;
    made.extend(export::theme_files(&summary));
    files::make_dir(&args.out)?;
    for (name, bytes) in made.iter().filter(|_| !args.force) {
        let path = args.out.join(name);
        // Two formats share a tileset, and the same bytes again lose nothing.
        if path.exists() && fs::read(&path).in_file(&path)? != *bytes {
            return Err(files::taken(&args.out, name));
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

pub(super) fn import(host: &Host, args: &Import) -> Result<()> {
    let file = LevelFile::one(&args.file, &args.editor)?;
    if file.is_text() {
        let message = "this is not a Tiled map (.tmx) or an LDtk project (.ldtk)";
        return Err(Failure::refused(message)).in_file(&args.file);
    }
    let parameters = Parameters {
        game: args.game.clone(),
        ..Parameters::default()
    };
    let settings = Settings::read(
        &host.registry,
        &parameters,
        (Some(&file), &args.editor.ends),
    )?;
    let lines = settings.checked(&host.registry, "solve")?;
    let game = given::game(&host.registry, "solve", &lines)?.info();
    let (text, others) = file.rows(game, Tiles::Sketch)?;
    let others = Parts::read(&others)?;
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
