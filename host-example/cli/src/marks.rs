//! What checking or repairing a level found, as marks on it.

use ludogen_core::ground::{Grid, Parts, PartsBuf};
use ludogen_core::job::Pack;
use ludogen_core::play::{GameInfo, Role};

use crate::failure::Result;
use crate::picture::figure::{CELL, Figure, Point, Thing};
use crate::picture::{MarkedRoom, Marks};
use crate::{parts, sketch, world};

/// The tiles that are not walls or hazards, and whether the body can touch each.
pub(crate) fn open_tiles<'a>(
    game: &'a GameInfo,
    (rows, reach): (Grid<'a>, Grid<'a>),
) -> impl Iterator<Item = (usize, bool)> + 'a {
    let tiles = rows.tiles().iter().zip(reach.tiles()).enumerate();
    let open = tiles
        .filter(|(_, (glyph, _))| !matches!(game.role(**glyph), Some(Role::Solid | Role::Hazard)));
    open.map(|(tile, (_, reach))| (tile, *reach != b'.'))
}

/// Whether the tile in this column and row is a wall.
pub(crate) fn is_wall(game: &GameInfo, rows: Grid<'_>, (x, y): (i32, i32)) -> bool {
    rows.get(x, y).and_then(|glyph| game.role(glyph)) == Some(Role::Solid)
}

fn corner((x, y): (i32, i32)) -> Point {
    [x, y].map(|tiles| tiles as f32 * CELL)
}

fn tiles(stage: Parts<'_>, game: Option<&GameInfo>, is_reached: bool) -> Option<Vec<Point>> {
    let grids = (stage.get("rows")?.grid()?, stage.get("reach")?.grid()?);
    let tiles = open_tiles(game?, grids).filter(|tile| tile.1 == is_reached);
    Some(tiles.map(|(tile, _)| corner(grids.0.place(tile))).collect())
}

/// A room is labelled with when the proof enters it, and with its role unless that is the usual one.
fn outline(room: &world::RoomBounds) -> MarkedRoom {
    let order = (room.order > 0).then(|| room.order.to_string());
    let role = (room.role != "hall").then(|| room.role.clone());
    let [at, size] = [room.corner, room.size].map(|tiles| tiles.map(|it| it as f32 * CELL));
    MarkedRoom {
        corner: at,
        size,
        stage: room.stage,
        label: Vec::from_iter(order.into_iter().chain(role)).join(" "),
    }
}

/// Those of a stage that has findings among its parts.
pub(crate) fn of(stage: Parts<'_>, game: Option<&GameInfo>) -> Marks {
    let listed = |name| {
        let rows = (stage.get(name).into_iter())
            .flat_map(|it| (0..it.rows().len()).map(move |row| (it, row)));
        let places = rows
            .filter_map(|(it, row)| Some((it.cell(row, "x")? as i32, it.cell(row, "y")? as i32)));
        Vec::from_iter(places.map(corner))
    };
    Marks {
        unreached: tiles(stage, game, false).unwrap_or_default(),
        traps: listed("traps"),
        unused: listed("unused"),
        tightest: listed("tightest").pop(),
        changed: listed("changes"),
        rooms: world::rooms(stage).iter().map(outline).collect(),
    }
}

/// The level in characters, with its marks and what they mean. With no proof, its reach is marked.
pub(crate) fn sketched(
    mut figure: Figure,
    stage: Parts<'_>,
    game: Option<&GameInfo>,
) -> Vec<String> {
    let marks = of(stage, game);
    let reached = (tiles(stage, game, true).filter(|_| figure.path.is_empty())).unwrap_or_default();
    let kinds: [(&str, &str, &[Point]); 5] = [
        ("@", "the tightest input", marks.tightest.as_slice()),
        ("?", "unused", &marks.unused),
        ("!", "a soft lock", &marks.traps),
        (":", "can be reached", &reached),
        ("%", "changed", &marks.changed),
    ];
    let level = game.zip(stage.get("rows").and_then(|part| part.grid()));
    let is_in_wall = |tile: Point| {
        let spot = tile.map(|it| (it / CELL) as i32).into();
        level.is_some_and(|(game, rows)| is_wall(game, rows, spot))
    };
    let mut legend = Vec::new();
    for (tag, meaning, tiles) in kinds.into_iter().filter(|kind| !kind.2.is_empty()) {
        // The reach and the traps may cover all of a level, and must hide nothing but its walls.
        let is_on_top = |tile: &&Point| ![":", "!"].contains(&tag) || is_in_wall(**tile);
        let (over, under): (Vec<&Point>, Vec<_>) = tiles.iter().partition(is_on_top);
        let thing = |tile: &Point| Thing::tile(tag, *tile);
        figure.things.splice(0..0, under.into_iter().map(thing));
        figure.things.extend(over.into_iter().map(thing));
        legend.push(format!("{tag} {meaning}"));
    }
    let mut lines = sketch::draw(&figure);
    lines.extend((!legend.is_empty()).then(|| legend.join("   ")));
    lines
}

/// The level that a repair began from, as a stage with its findings.
pub(crate) fn before_repair(pack: &Pack<'_>) -> Result<Option<Vec<u8>>> {
    let (results, given) = (pack.parts(), pack.given());
    if pack.recipe() != "repair" || results.get("rows").is_none() {
        return Ok(None);
    }
    let room = results.bytes().len() + given.bytes().len() + PartsBuf::OVERHEAD;
    let stage = parts::stored(room, |out| {
        for part in results.iter() {
            let is_shared = ["game", "game_rules", "mechanic", "changes"].contains(&part.name);
            let name = part
                .name
                .strip_prefix("before/")
                .or(is_shared.then_some(part.name));
            name.map_or(Ok(()), |name| out.copy(name, &part))?;
        }
        out.extend("", given)
    });
    Ok(Some(stage?))
}
