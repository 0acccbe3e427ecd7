//! A pack's levels as any editor has them: a tileset, and maps of tiles and objects.

use base64::prelude::{BASE64_STANDARD, Engine};
use ludogen_core::ground::{Design, Grid, Part, Parts, PartsBuf};
use ludogen_core::play::{FREE, Form, Game, GameInfo, Library, Role};

use super::{File, one_line};
use crate::failure::{Failure, Result};
use crate::figure::{self, CELL, Figure, Thing};
use crate::game_file::{self, RULES};
use crate::import::{GAME, PARTS, PLACED, tile_names};
use crate::picture::{self, Painter};
use crate::summary::{ShownLevel, Summary};
use crate::world::{self, RoomBounds};
use crate::{parts, replay};

pub(super) const TILESET: &str = "ludogen-tiles.png";

/// A tile of the tileset.
pub(super) struct AtlasTile {
    pub name: String,
    /// Its character in `rows`. Without one, it stands for a row of a table.
    glyph: Option<u8>,
    pub role: Role,
    /// The names of the numbers that each object of this kind has.
    pub fields: Vec<String>,
    pub look: Thing,
}

impl AtlasTile {
    pub fn is_object(&self) -> bool {
        matches!(self.role, Role::Start | Role::Entity)
    }
}

#[derive(Clone)]
pub(super) struct AtlasObject {
    pub kind: usize,
    /// Its column and row.
    pub at: [usize; 2],
    /// One for each of its kind's fields.
    pub values: Vec<f64>,
}

pub(super) struct AtlasMap<'a> {
    pub level: &'a ShownLevel<'a>,
    /// Its columns and rows.
    pub size: [usize; 2],
    /// Row by row, the kind of each tile that is not empty.
    pub tiles: Vec<Option<usize>>,
    pub objects: Vec<AtlasObject>,
    /// The same names for every map.
    pub properties: Vec<(&'static str, String)>,
    /// Which room of a world it is, if it is one.
    pub room: Option<(usize, RoomBounds)>,
}

impl AtlasMap<'_> {
    /// The part of a world's map that is one room.
    fn crop(&self, (index, room): (usize, RoomBounds), settings: &str) -> Option<Self> {
        let ([left, top], [width, height]) = (room.corner, room.size);
        let rows = self.tiles.chunks(self.size[0]).skip(top).take(height);
        let tiles: Vec<_> = rows
            .filter_map(|row| row.get(left..left + width))
            .flatten()
            .copied()
            .collect();
        let inside = |object: &AtlasObject| {
            let at = [
                object.at[0].checked_sub(left)?,
                object.at[1].checked_sub(top)?,
            ];
            (at[0] < width && at[1] < height).then(|| AtlasObject {
                at,
                ..object.clone()
            })
        };
        let own = world::PROPERTIES.into_iter().zip([
            settings.into(),
            one_line(&room.role),
            room.stage.to_string(),
        ]);
        (!tiles.is_empty() && tiles.len() == width * height).then(|| Self {
            level: self.level,
            size: room.size,
            tiles,
            objects: self.objects.iter().filter_map(inside).collect(),
            properties: self.properties.iter().cloned().chain(own).collect(),
            room: Some((index, room)),
        })
    }
}

pub(super) struct Atlas<'a> {
    pub summary: &'a Summary<'a>,
    /// The side of a tile, in pixels.
    pub side: usize,
    pub kinds: Vec<AtlasTile>,
    pub maps: Vec<AtlasMap<'a>>,
    painter: Painter,
}

fn stored(parts: &[(String, Part<'_>)]) -> Result<Vec<u8>> {
    let room = parts
        .iter()
        .map(|(_, part)| PartsBuf::OVERHEAD + part.columns.len() + part.data.len());
    Ok(parts::stored(room.sum(), |out| {
        parts
            .iter()
            .try_for_each(|(name, part)| out.copy(name, part))
    })?)
}

/// The parts besides tiles and entities without which the game would load another level.
fn needed<'a>(game: &dyn Game, level: Parts<'a>, grid: Grid<'_>) -> Result<Vec<Part<'a>>> {
    let load = |parts: &[Part<'_>]| {
        let named: Vec<_> = parts
            .iter()
            .map(|part| (part.name.to_owned(), *part))
            .collect();
        let mut words = vec![0; game.level_words(grid.width(), grid.height())];
        game.load(&Design::from(Parts::read(&stored(&named)?)?), &mut words)?;
        Ok::<_, Failure>(words)
    };
    let mut parts: Vec<_> = level.iter().collect();
    let whole = load(&parts)?;
    for index in (0..parts.len()).rev() {
        let part = parts.remove(index);
        if !load(&parts).is_ok_and(|words| words == whole) {
            parts.insert(index, part);
        }
    }
    parts.retain(|part| {
        !["rows", RULES].contains(&part.name) && !part.name.starts_with("entities/")
    });
    parts.extend(level.get(RULES));
    Ok(parts)
}

/// The tile of each row of a table, if its columns `x` and `y` give one.
fn places(table: &Part<'_>, grid: Grid<'_>) -> Option<Vec<[usize; 2]>> {
    let place = |row| {
        let (x, y) = (table.cell(row, "x")?, table.cell(row, "y")?);
        grid.index(x as i32, y as i32)
            .filter(|_| x.fract() == 0.0 && y.fract() == 0.0)?;
        Some([x as usize, y as usize])
    };
    let places: Vec<_> = (0..table.rows().len()).map(place).collect::<Option<_>>()?;
    (!places.is_empty()).then_some(places)
}

/// The kinds that a game declares. With no game, those that `rows` have in every genre.
fn declared(game: Option<&GameInfo>) -> Vec<AtlasTile> {
    let usual = vec![
        (b'.', "empty", Role::Empty),
        (b'#', "solid", Role::Solid),
        (b'^', "spike", Role::Hazard),
        (b'S', "start", Role::Start),
        (b'X', "exit", Role::Exit),
    ];
    let names = game.map(tile_names).unwrap_or_default();
    let own = game.map(|game| {
        let kinds = game.tiles.iter().zip(&names);
        kinds.map(|(kind, name)| (kind.glyph, name.as_str(), kind.role))
    });
    let mut all = own.map_or(usual, Iterator::collect);
    let free = game.map_or(FREE, GameInfo::free);
    let is_listed = game.is_some_and(|game| game.role(free).is_some());
    all.extend((free != 0 && !is_listed).then_some((free, "free", Role::Empty)));
    let kind = |(glyph, name, role): (u8, &str, Role)| {
        let entity = game.and_then(|game| game.entities.iter().find(|kind| kind.glyph == glyph));
        let tag = match role {
            _ if glyph == free => "?",
            Role::Empty => "",
            Role::Solid if glyph == game.and_then(|game| game.glyph(role)).unwrap_or(glyph) => {
                "solid"
            }
            Role::Hazard => "hazard",
            Role::Start => "player",
            Role::Exit => "exit",
            _ => name,
        };
        AtlasTile {
            name: one_line(name),
            glyph: Some(glyph),
            role,
            fields: entity
                .iter()
                .flat_map(|kind| kind.params)
                .map(|param| param.name.into())
                .collect(),
            look: Thing::tile(tag, [0.0; 2]),
        }
    };
    all.into_iter().map(kind).collect()
}

/// How a game's scene shows one tile, in the cell at the origin.
fn alone(library: Library<'_>, game: &dyn Game, glyph: u8) -> Option<Thing> {
    let [empty, solid, start] =
        [Role::Empty, Role::Solid, Role::Start].map(|role| game.info().glyph(role));
    // It stands on a floor, and clear of the level's edges.
    let mut tiles = [empty?; 12];
    (tiles[0], tiles[4], tiles[7]) = (start?, glyph, solid?);
    let rows = parts::stored(2 * PartsBuf::OVERHEAD, |out| {
        out.grid("rows", Grid::new(3, &tiles))
    })
    .ok()?;
    let stage = parts::stage(game, "", Parts::read(&rows).ok()?, &[]).ok()?;
    let things = figure::of(library, Parts::read(&stage).ok()?)?.things;
    let is_there = |thing: &Thing| {
        thing
            .centre()
            .iter()
            .all(|at| (CELL..2.0 * CELL).contains(at))
    };
    let thing = things.into_iter().find(is_there)?;
    let (corner, size) = thing.bounds();
    let corner = corner.map(|at| at - CELL);
    Some(Thing {
        form: Form::Rect { corner, size },
        ..thing
    })
}

impl<'a> Atlas<'a> {
    pub fn of(summary: &'a Summary<'a>, library: Library<'_>) -> Result<Self> {
        let Some(first) = summary.levels.first() else {
            return Err(Failure::refused("it has no level to export"));
        };
        let id = first.parts.text("game");
        if summary
            .levels
            .iter()
            .any(|level| level.parts.text("game") != id)
        {
            return Err(Failure::refused(
                "its levels are of several games, which one tileset cannot hold",
            ));
        }
        let game =
            id.map(|_| replay::with_player(library, first.parts, |_| Ok(first.game(library))));
        let game = game.transpose()?.flatten();
        let info = game.map(Game::info);
        let side = info.map_or(CELL as i32, |game| {
            game.tile_units / game.pixel_units.max(1)
        });
        let mut atlas = Self {
            summary,
            side: side.clamp(8, 128) as usize,
            kinds: declared(info),
            maps: Vec::new(),
            painter: figure::painter(library, first).ok_or_else(|| no_tiles(first))?,
        };
        let described = game.filter(|game| game.info().about.id == game_file::GAME);
        for level in &summary.levels {
            let grid = level.parts.get("rows").and_then(|part| part.grid());
            let map = atlas.map(level, grid.ok_or_else(|| no_tiles(level))?, game)?;
            atlas.take_looks(&map, figure::of(library, level.parts));
            atlas.maps.push(map);
        }
        atlas.split_world()?;
        if let Some(game) = described {
            for kind in atlas
                .kinds
                .iter_mut()
                .filter(|kind| kind.role != Role::Start)
            {
                if let Some(look) = kind.glyph.and_then(|glyph| alone(library, game, glyph)) {
                    kind.look = look;
                }
            }
        }
        Ok(atlas)
    }

    /// Gives a world a map for each room.
    fn split_world(&mut self) -> Result<()> {
        let ([whole], world::RECIPE) = (&self.maps[..], self.summary.pack.recipe()) else {
            return Ok(());
        };
        let settings = world::GATES.map(|name| {
            Some(format!(
                "{name}={}",
                crate::asked::setting(&self.summary.pack, name)?
            ))
        });
        let settings = Vec::from_iter(
            ["gates=".to_owned()]
                .into_iter()
                .filter(|_| settings[0].is_none())
                .chain(settings.iter().flatten().cloned()),
        );
        let (rooms, settings) = (
            world::rooms(whole.level.parts),
            one_line(&settings.join("; ")),
        );
        let maps = rooms
            .into_iter()
            .enumerate()
            .map(|room| whole.crop(room, &settings));
        let maps = maps
            .collect::<Option<Vec<_>>>()
            .filter(|maps| !maps.is_empty());
        self.maps = maps.ok_or_else(|| Failure::refused("its `rooms` do not lie in its tiles"))?;
        Ok(())
    }

    /// The index of the kind with this glyph or else this name, which is added if it is new.
    fn kind(&mut self, glyph: Option<u8>, name: String, fields: Vec<String>) -> usize {
        let is_same =
            |kind: &AtlasTile| kind.glyph == glyph && (glyph.is_some() || kind.name == name);
        self.kinds.iter().position(is_same).unwrap_or_else(|| {
            let look = Thing::tile(&name, [0.0; 2]);
            self.kinds.push(AtlasTile {
                name,
                glyph,
                role: Role::Entity,
                fields,
                look,
            });
            self.kinds.len() - 1
        })
    }

    fn map(
        &mut self,
        level: &'a ShownLevel<'a>,
        grid: Grid<'_>,
        game: Option<&dyn Game>,
    ) -> Result<AtlasMap<'a>> {
        let empty = self.kinds.iter().position(|kind| kind.role == Role::Empty);
        let (mut tiles, mut objects, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        for (index, glyph) in grid.tiles().iter().enumerate() {
            let kind = self.kind(
                Some(*glyph),
                one_line(&char::from(*glyph).to_string()),
                Vec::new(),
            );
            let is_object = self.kinds[kind].is_object();
            tiles.push(Some(kind).filter(|_| !is_object && Some(kind) != empty));
            if is_object {
                let at = [index % grid.width(), index / grid.width()];
                let table = level
                    .parts
                    .get(&format!("entities/{}", self.kinds[kind].name));
                let row = table.and_then(|table| {
                    Some((
                        table,
                        places(&table, grid)?
                            .iter()
                            .position(|place| *place == at)?,
                    ))
                });
                let entity = game.and_then(|game| {
                    game.info()
                        .entities
                        .iter()
                        .find(|kind| kind.glyph == *glyph)
                });
                let values = entity.iter().flat_map(|kind| kind.params).map(|param| {
                    row.and_then(|(table, row)| table.cell(row, param.name))
                        .unwrap_or(param.range.0)
                });
                objects.push(AtlasObject {
                    kind,
                    at,
                    values: values.collect(),
                });
            }
        }
        for part in game.map_or(Ok(Vec::new()), |game| needed(game, level.parts, grid))? {
            let Some(places) = places(&part, grid) else {
                kept.push((part.name.to_owned(), part));
                continue;
            };
            let fields = part.columns().map(|column| column.name.to_owned());
            let fields = fields.filter(|name| name != "x" && name != "y").collect();
            let kind = self.kind(
                None,
                part.name.trim_end_matches("/_").replace('/', "_"),
                fields,
            );
            for (row, at) in places.into_iter().enumerate() {
                let values = self.kinds[kind]
                    .fields
                    .iter()
                    .map(|name| part.cell(row, name).unwrap_or(0.0));
                objects.push(AtlasObject {
                    kind,
                    at,
                    values: values.collect(),
                });
            }
            kept.push((format!("{PLACED}{}", part.name), part));
        }
        Ok(AtlasMap {
            level,
            size: [grid.width(), grid.height()],
            tiles,
            objects,
            room: None,
            properties: vec![
                ("title", one_line(&self.summary.title)),
                ("mechanic", one_line(&level.entry.mechanic())),
                (GAME, one_line(&level.entry.text("game"))),
                (PARTS, BASE64_STANDARD.encode(stored(&kept)?)),
            ],
        })
    }

    /// Gives each kind of entity the look that the scene has for it.
    fn take_looks(&mut self, map: &AtlasMap<'_>, figure: Option<Figure>) {
        let things = figure.iter().flat_map(|figure| &figure.things);
        for thing in things
            .filter(|thing| !thing.is_terrain() && !["player", "start"].contains(&&*thing.tag))
        {
            let cell = thing.centre().map(|at| (at / CELL) as usize);
            if let Some(object) = map.objects.iter().find(|object| object.at == cell) {
                let kind = &mut self.kinds[object.kind];
                if kind.role == Role::Entity {
                    kind.look = thing.model();
                }
            }
        }
    }

    pub fn colour(&self, kind: &AtlasTile) -> String {
        format!("#{:06X}", self.painter.palette.colour(&kind.look.tag))
    }

    pub fn background(&self) -> String {
        format!("#{:06X}", self.painter.palette.sky[1])
    }

    /// The kinds, in one row.
    pub fn tileset(&self) -> Result<File> {
        let strip = self
            .painter
            .strip(self.kinds.iter().map(|kind| &kind.look), self.side as u32);
        Ok((TILESET.into(), picture::clear_png(&strip)?))
    }
}

fn no_tiles(level: &ShownLevel<'_>) -> Failure {
    Failure::refused(format_args!(
        "level {} has no tiles, which a level editor needs; try --format json, png or gltf",
        level.number
    ))
}
