//! A pack as files for other programs.

mod atlas;
mod code;
mod gltf;
pub(crate) mod into;
mod ldtk;
mod mesh;
mod tiled;

use ludogen_core::job::Registry;

use atlas::Atlas;

use crate::args::Format;
use crate::failure::{Failure, Result};
use crate::figure;
use crate::picture::Painter;
use crate::summary::Summary;
use crate::{game_file, parts, report};

/// A name, and the bytes that it holds.
pub(crate) type File = (String, Vec<u8>);

/// Text as one line, with nothing in it that XML or a compiler would take for anything else.
fn one_line(text: &str) -> String {
    let is_special =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_special, " ")
}

fn json_file(name: String, document: &serde_json::Value) -> File {
    (name, format!("{document:#}\n").into_bytes())
}

/// What goes with every format of a themed pack: its media, their credits, and what each is for.
pub(crate) fn theme_files(summary: &Summary<'_>) -> Vec<File> {
    if summary.framing.theme.is_null() {
        return Vec::new();
    }
    let mut document = crate::theme::document(&summary.pack);
    if let Some(keys) = document.as_object_mut() {
        keys.retain(|key, _| {
            [
                "title",
                "theme",
                "commentary",
                "credits",
                "arrangement",
                "zones",
            ]
            .contains(&key.as_str())
        });
    }
    let about = [json_file("theme.json".into(), &document)];
    about
        .into_iter()
        .chain(summary.framing.credits_file())
        .chain(summary.media.files())
        .collect()
}

pub(crate) fn files(
    format: Format,
    summary: &Summary<'_>,
    registry: &Registry<'_>,
) -> Result<Vec<File>> {
    let library = registry.library();
    let drawn = |extension, draw: &dyn Fn(&Painter) -> Result<Vec<u8>>| {
        if summary.levels.is_empty() {
            return Err(Failure::refused("it has no level to draw"));
        }
        let files = summary.levels.iter().map(|level| {
            let absent = || {
                Failure::refused(format_args!(
                    "level {} cannot be drawn without its game; load its plugin",
                    level.number
                ))
            };
            Ok((
                level.file_name(extension),
                draw(&figure::painter(library, level).ok_or_else(absent)?)?,
            ))
        });
        files.collect()
    };
    match format {
        Format::Text => {
            let rows = summary.levels.iter().filter_map(|level| {
                Some((
                    level.file_name("txt"),
                    parts::level_file(level.parts.get("rows")?.grid()?),
                ))
            });
            let report = anstream::adapter::strip_str(&report::text(summary, library)).to_string();
            let rules =
                (summary.levels.first()).and_then(|level| level.parts.text(game_file::RULES));
            let keys = game_file::keys(library)?;
            let game = rules.map(|rules| {
                (
                    "game.toml".into(),
                    game_file::write(rules, keys).into_bytes(),
                )
            });
            Ok(rows
                .chain(game)
                .chain([("pack.txt".into(), report.into_bytes())])
                .collect())
        }
        Format::Json => Ok(vec![json_file(
            "pack.json".into(),
            &crate::theme::document(&summary.pack),
        )]),
        Format::Png => drawn("png", &|painter| Ok(painter.png()?)),
        Format::Tiled => tiled::files(&Atlas::of(summary, library)?),
        Format::Ldtk => ldtk::files(&Atlas::of(summary, library)?),
        Format::Gltf => drawn("gltf", &|painter| Ok(gltf::model(painter, &summary.title))),
        Format::Code => code::files(summary, registry),
    }
}
