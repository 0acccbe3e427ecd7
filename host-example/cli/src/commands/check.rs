//! `check`: the assessment of each level that the user drew.

mod words;

use ludogen_core::ground::{Design, Grid, Parts};
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::{Game, GameInfo, Role, Tiles};
use serde_json::{Value, json};

use super::Host;
use crate::args::Check;
use crate::failure::{Failure, Result};
use crate::figure::{self, CELL, Figure, Point, Thing};
use crate::given::LevelFile;
use crate::out_dir::Picture;
use crate::picture::{Marks, Painter};
use crate::runner::{self, Runner};
use crate::settings::Settings;
use crate::{console, given, inputs, json, parts, sketch};

const RECIPE: &str = "check";

/// A level that has been read, and is ready to be assessed.
struct Level<'r> {
    name: String,
    game: &'r dyn Game,
    settings: String,
    seed: u64,
    parts: Vec<u8>,
    picture: Option<Picture>,
}

/// Reads every level first, so that bad input is refused before any work is done.
fn read<'r>(host: &'r Host, args: &Check) -> Result<Vec<Level<'r>>> {
    let (registry, mut levels) = (&host.registry, Vec::new());
    for path in &args.files {
        for file in LevelFile::all(path, &args.editor)? {
            let source = (Some(&file), &args.editor.ends);
            let mut settings = Settings::read(registry, &args.parameters, source)?;
            if let Some(mechanic) = &args.mechanic {
                settings.push(format!("mechanic={mechanic}"), "--mechanic")?;
            }
            let lines = settings.checked(registry, RECIPE)?;
            let game = given::game(registry, RECIPE, &lines)?;
            let is_plain = registry.params(RECIPE, &lines)?.text("mechanic").is_empty();
            if let Some(own) = file.mechanic().filter(|_| is_plain) {
                let (place, own) = (&file.place, console::quoted(own));
                console::note(format_args!(
                    "{place}: to check it with its mechanic, add --mechanic {own}"
                ));
            }
            levels.push(Level {
                parts: file.parts(game.info(), Tiles::Whole, ("", "rows"))?,
                name: file.place,
                game,
                settings: lines,
                seed: settings.seed.unwrap_or(0),
                picture: None,
            });
        }
    }
    if let Some(dir) = &args.out {
        for (level, number) in levels.iter_mut().zip(1..) {
            let name = format!("check-{number:02}.png");
            level.picture = Some(Picture::claim(dir, &name, args.force)?);
        }
    }
    Ok(levels)
}

fn assess(host: &Host, level: &Level<'_>) -> Result<Vec<u8>> {
    let request = Request::new(RECIPE, level.seed, &level.settings);
    let order = Order::Make(request.given(Parts::read(&level.parts)?));
    let mut runner = Runner::new(&host.registry, order)?;
    let (job, ending) = runner.run()?;
    ending?;
    runner::written(|out| job.write_pack(out))
}

/// A level's entry in the document. What a level with no win lacks is empty or null.
fn entry(name: &str, pack: &Pack<'_>) -> Value {
    let mut entry = json!({
        "name": name, "rows": json::object(pack.given())["rows"], "verdict": null, "inputs": null,
        "reach": null, "traps": null, "needs": null, "unused": null, "tightest": null,
        "difficulty": null, "without": [],
    });
    let found = json::object(pack.parts());
    for (key, value) in found.as_object().into_iter().flatten() {
        entry[key] = value.clone();
    }
    for key in ["needs", "unneeded"] {
        let names = pack.parts().text(key).unwrap_or_default();
        entry[key] = names.split_terminator(',').collect();
    }
    entry
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The column and row of a `{x, y}`.
fn place(tile: &Value) -> Option<(i32, i32)> {
    Some((tile["x"].as_i64()? as i32, tile["y"].as_i64()? as i32))
}

fn places(list: &Value) -> impl Iterator<Item = (i32, i32)> {
    items(list).iter().filter_map(place)
}

/// What one level's findings are shown from.
struct Findings<'a> {
    entry: &'a Value,
    game: &'a GameInfo,
    rows: Grid<'a>,
    reach: Grid<'a>,
}

impl Findings<'_> {
    /// The tiles that are not walls, and whether the body can touch each.
    fn open_tiles(&self) -> impl Iterator<Item = (usize, bool)> {
        let tiles = (self.rows.tiles().iter().zip(self.reach.tiles())).enumerate();
        let open = tiles.filter(|(_, (glyph, _))| {
            !matches!(self.game.role(**glyph), Some(Role::Solid | Role::Hazard))
        });
        open.map(|(tile, (_, reach))| (tile, *reach != b'.'))
    }

    fn marks(&self) -> Marks {
        let corner = |(x, y): (i32, i32)| [x, y].map(|tiles| tiles as f32 * CELL);
        let unreached = self.open_tiles().filter(|(_, is_reached)| !is_reached);
        Marks {
            unreached: (unreached.map(|(tile, _)| corner(self.rows.place(tile)))).collect(),
            traps: places(&self.entry["traps"]).map(corner).collect(),
            unused: places(&self.entry["unused"]).map(corner).collect(),
            tightest: place(&self.entry["tightest"]).map(corner),
        }
    }

    /// Why it would stop a studio's build, if it would.
    fn fault(&self) -> Option<&'static str> {
        let has_any = |key: &str| !items(&self.entry[key]).is_empty();
        match self.entry["verdict"] == "solvable" {
            false => Some("no win was found"),
            true if has_any("traps") => Some("it has a trap"),
            true => has_any("unneeded").then_some("it does not need all of `requires`"),
        }
    }
}

/// The level in characters, with its marks and what they mean.
fn sketched(mut figure: Figure, marks: &Marks) -> Vec<String> {
    let kinds: [(&str, &str, &[Point]); 3] = [
        ("@", "the tightest input", marks.tightest.as_slice()),
        ("?", "unused", &marks.unused),
        ("!", "a trap", &marks.traps),
    ];
    let mut legend = Vec::new();
    for (tag, meaning, tiles) in kinds.into_iter().filter(|kind| !kind.2.is_empty()) {
        (figure.things).extend(tiles.iter().map(|tile| Thing::tile(tag, *tile)));
        legend.push(format!("{tag} {meaning}"));
    }
    let mut lines = sketch::draw(&figure);
    lines.extend((!legend.is_empty()).then(|| legend.join("   ")));
    lines
}

/// Prints a level's findings unless the output is JSON, and writes its picture if it has one.
fn show(host: &Host, level: &Level<'_>, pack: &Pack<'_>, findings: &Findings<'_>) -> Result<()> {
    let mechanic = host
        .registry
        .params(RECIPE, &level.settings)?
        .text("mechanic");
    let proof = pack.parts().get("inputs");
    let proof = proof.map(|proof| inputs::from_table(&proof, findings.game));
    let stage = parts::stage(
        level.game,
        mechanic,
        pack.given(),
        &proof.transpose()?.unwrap_or_default(),
    )?;
    let (stage, marks) = (Parts::read(&stage)?, findings.marks());
    let figure = || figure::of(host.registry.library(), stage);
    if !host.flags.json {
        let mut lines = words::sentences(&level.name, findings);
        lines.extend(figure().into_iter().flat_map(|it| sketched(it, &marks)));
        console::print(&(lines.join("\n") + "\n\n"))?;
    }
    match level.picture.as_ref().and_then(|it| Some((it, figure()?))) {
        Some((picture, figure)) => picture.write(&Painter::new(figure, 1).marked_png(&marks)?),
        None => Ok(()),
    }
}

pub(super) fn run(host: &Host, args: &Check) -> Result<()> {
    let levels = read(host, args)?;
    let (mut entries, mut faults) = (Vec::new(), Vec::new());
    for level in &levels {
        let stored = assess(host, level).map_err(|failure| failure.within(&level.name))?;
        let pack = Pack::read(&stored)?;
        let entry = entry(&level.name, &pack);
        let findings = Findings {
            entry: &entry,
            game: level.game.info(),
            rows: Design::from(pack.given()).grid("rows")?,
            reach: Design::from(pack.parts()).grid("reach")?,
        };
        show(host, level, &pack, &findings)?;
        faults.extend((findings.fault()).map(|fault| format!("  {}: {fault}", level.name)));
        entries.push(entry);
    }
    if host.flags.json {
        console::print_json(&json!({"levels": entries}))?;
    }
    if faults.is_empty() {
        return Ok(());
    }
    let (failed, all) = (faults.len(), levels.len());
    Err(Failure::unmet(format_args!(
        "levels that fail the check: {failed} of {all}"
    ))
    .and(faults.join("\n")))
}
