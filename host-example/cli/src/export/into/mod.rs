//! Writing levels into a copy of the user's own file. Only the text of what differs is replaced.

mod ldtk;
mod mirror;
mod plan;
mod splice;
mod tiled;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ludogen_core::ground::Listed;
use ludogen_core::play::{GameInfo, Library, Tiles};

use crate::console;
use crate::failure::{Failure, InFile, Result};
use crate::import::text::TextLegend;
use crate::import::{self, Interpreter};
use crate::level_file::{Editor, LevelFile};
use crate::parts::Rows;
use crate::summary::{ShownLevel, Summary};
use plan::WritePlan;
use splice::Splices;

/// A level of the pack, and the index of the map's level that it is written over.
struct Pair<'a> {
    game: &'a GameInfo,
    rows: Rows,
    onto: usize,
}

fn pair<'a>(level: &ShownLevel<'_>, library: Library<'a>, onto: usize) -> Result<Pair<'a>> {
    let refusal = |why| Failure::refused(format_args!("level {} {why}", level.number));
    let rows = level.parts.get("rows").and_then(|part| part.grid());
    let game = level
        .game(library)
        .ok_or_else(|| refusal("has no game that is loaded; load its plugin"))?;
    Ok(Pair {
        game: game.info(),
        rows: Rows::of(rows.ok_or_else(|| refusal("has no tiles"))?),
        onto,
    })
}

fn rows(file: &LevelFile, game: &GameInfo) -> Result<(import::Translation, Rows)> {
    let level = file.translate(game, Tiles::Sketch)?;
    let rows = Rows::read(&level.text, game).map_err(|error| file.refusal(error))?;
    Ok((level, rows))
}

fn changes(old: &Rows, new: &Rows) -> Result<Vec<usize>> {
    let size = |rows: &Rows| format!("{} x {}", rows.width, rows.grid().height());
    if size(old) != size(new) {
        return Err(Failure::refused(format_args!(
            "it is {} tiles, and the level to write into it is {}. `generate --keep MAP --free X,Y..X,Y` makes one of its size",
            size(old),
            size(new)
        )));
    }
    Ok(Vec::from_iter(
        (0..old.tiles.len()).filter(|at| old.tiles[*at] != new.tiles[*at]),
    ))
}

fn write_text(
    text: &str,
    legend: &TextLegend,
    (new, changes): (&Rows, &[usize]),
) -> Result<Vec<splice::Splice>> {
    let lines = legend.rows(text);
    let mut changed = BTreeMap::<_, Vec<char>>::new();
    for tile in changes {
        let (x, y, glyph) = (tile % new.width, tile / new.width, new.tiles[*tile]);
        let row = changed
            .entry(y)
            .or_insert_with(|| text[lines[y].clone()].chars().collect());
        row.resize(row.len().max(x + 1), ' ');
        row[x] = legend.typed(glyph).ok_or_else(|| {
            Failure::refused(format_args!(
                "the legend has no character for the game's `{}`",
                char::from(glyph)
            ))
        })?;
    }
    Ok((changed
        .into_iter()
        .map(|(y, row)| (lines[y].clone(), String::from_iter(row))))
    .collect())
}

/// The new text of each file that changes.
fn edited(
    pairs: &[Pair<'_>],
    (map, editor): (&Path, &Editor),
) -> Result<BTreeMap<PathBuf, String>> {
    let (files, mapping) = (LevelFile::all(map, editor)?, editor.mapping()?);
    let (mut splices, mut project) = (Splices::default(), None);
    for Pair {
        game,
        rows: new,
        onto,
    } in pairs
    {
        let file = &files[*onto];
        let (level, old) = rows(file, game)?;
        let mut write = || {
            let changes = changes(&old, new)?;
            console::note(format_args!(
                "{}: cells changed: {}",
                file.place,
                changes.len()
            ));
            let Some(drawing) = file.drawing().filter(|_| !changes.is_empty()) else {
                let (document, legend) = (
                    editor.disk.read(map)?,
                    TextLegend::of(mapping, game, Tiles::Sketch)?,
                );
                for (span, text) in write_text(&document.text, &legend, (new, &changes))? {
                    splices.replace(&document, span, text);
                }
                return Ok(Vec::new());
            };
            let words = Interpreter::new(drawing, mapping, game, Tiles::Sketch);
            let plan = WritePlan::make((drawing, &level, words), (&old, new), &changes)?;
            let mut notes = plan.notes();
            let document = editor.disk.read(map)?;
            if import::ldtk::is_project(&document.text) {
                let project = project.get_or_insert_with(|| ldtk::EditedProject::new(document));
                notes.extend(project.write(drawing, &plan, &mut splices)?);
            } else {
                tiled::write(drawing, &plan, &mut splices)?;
            }
            Ok(notes)
        };
        for note in write().map_err(|failure: Failure| failure.within(&file.place))? {
            console::note(format_args!("{}: {note}", file.place));
        }
    }
    project.map_or(Ok(()), |project| project.finish(&mut splices))?;
    let edited = splices.apply();
    confirm(pairs, &edited, (map, editor))?;
    Ok(edited)
}

/// Reads the copy as any command would, and refuses it unless that gives the levels.
fn confirm(
    pairs: &[Pair<'_>],
    edited: &BTreeMap<PathBuf, String>,
    (map, editor): (&Path, &Editor),
) -> Result<()> {
    let editor = editor.afresh();
    for (path, text) in edited {
        editor.disk.put(path, text.clone());
    }
    let files = LevelFile::all(map, &editor)?;
    for pair in pairs
        .iter()
        .filter(|pair| files[pair.onto].drawing().is_some())
    {
        let (file, grid) = (&files[pair.onto], pair.rows.grid());
        let wrong = changes(&rows(file, pair.game)?.1, &pair.rows)?;
        let places = wrong.iter().take(8).map(|tile| grid.place(*tile));
        if !wrong.is_empty() {
            return Err(Failure::refused(format_args!(
                "{}: nothing was written, as its layers cannot hold {} of the cells: {}. Leave them out of `--free`, or name them in `locked`",
                file.place,
                wrong.len(),
                Listed(places.map(|(x, y)| format!("({x},{y})")))
            )));
        }
    }
    Ok(())
}

/// The files of the copy, by their paths in `out`. Several levels for one map give a copy each.
pub(crate) fn files(
    summary: &Summary<'_>,
    library: Library<'_>,
    (map, editor): (&Path, &Editor),
    out: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    if map.is_dir() || import::extension(map) == "tiled-project" {
        return Err(Failure::refused("--into takes one map or LDtk project")).in_file(map);
    }
    let (levels, files) = (&summary.levels, LevelFile::all(map, editor)?);
    let copies: Vec<(String, Vec<_>)> = match (levels.len(), files.len()) {
        (0, _) => return Err(Failure::refused("the pack has no level to write")),
        (ours, theirs) if ours == theirs => vec![(String::new(), levels.iter().zip(0..).collect())],
        (_, 1) => (levels
            .iter()
            .map(|level| (format!("level-{:02}", level.number), vec![(level, 0)])))
        .collect(),
        // It has several levels, so this says how to choose.
        _ => return LevelFile::one(map, editor).map(|_| Vec::new()),
    };
    let sources = mirror::Sources::of(map, &editor.disk)?;
    let mut made = Vec::new();
    for (folder, levels) in copies {
        let pairs = levels
            .iter()
            .map(|(level, onto)| pair(level, library, *onto));
        let edited = edited(&pairs.collect::<Result<Vec<_>>>()?, (map, editor))?;
        made.extend(sources.copy(&edited, (out, Path::new(&folder)))?);
    }
    Ok(made)
}
