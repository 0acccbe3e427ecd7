//! From a drawing to a game's tiles. All that is not carried over is refused, or noted.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use ludogen_core::ground::{MAX_SIDE, PartsBuf};
use ludogen_core::play::{GameInfo, Role, Tiles};

use super::drawing::{DrawnObject, Flips, Layer, Look};
use super::frame::{TileGeometry, frame};
use super::guess::TileOrObject;
use super::kept::Kept;
use super::mapping::TileMeaning;
use super::meaning::Read;
use super::outline::{Bounds, CellCover, ObjectOutline, Spot, Vertex, whole};
use super::vocabulary::is_actor;
use super::{Drawing, Interpreter, Mapping, simplified};
use crate::failure::{Failure, Result};
use crate::parts;

/// The most cells that a level's tiles and objects may cover, counting each time that one is.
const MOST_WORK: usize = 10_000_000;

/// The tiles of a game file that face a way, and that way. A slope faces out of its surface.
const FACING: [(&str, &str, Vertex); 8] = [
    ("hazard", "hazard_up", [0.0, -1.0]),
    ("hazard", "hazard_down", [0.0, 1.0]),
    ("hazard", "hazard_left", [-1.0, 0.0]),
    ("hazard", "hazard_right", [1.0, 0.0]),
    ("slope", "slope_up", [-1.0, -1.0]),
    ("slope", "slope_down", [1.0, -1.0]),
    ("conveyor", "conveyor_left", [-1.0, 0.0]),
    ("conveyor", "conveyor_right", [1.0, 0.0]),
];

#[derive(Default)]
pub(crate) struct Translation {
    /// The level's rows.
    pub text: String,
    /// The stored form of its other parts.
    pub parts: Vec<u8>,
    pub notes: Vec<String>,
    pub frame: TileGeometry,
    /// What drew each cell, in the order in which it was drawn.
    pub strokes: Vec<Stroke>,
    /// The tile of a cell that nothing drew.
    pub blank: u8,
    /// The cells that lie between a world's levels, in order.
    pub gaps: Vec<usize>,
}

/// A tile or an object, by its layer and its place there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LayerItem {
    pub layer: u32,
    pub item: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub index: u32,
    pub piece: LayerItem,
    pub glyph: u8,
}

struct Translator<'a> {
    words: Interpreter<'a>,
    game: &'a GameInfo,
    frame: TileGeometry,
    glyphs: Vec<Option<u8>>,
    strokes: Vec<Stroke>,
    work: usize,
    /// How often the first glyph was hidden by the second.
    hidden: BTreeMap<[u8; 2], usize>,
    /// The parameters of the entity in each cell, for kinds that have any.
    parameters: BTreeMap<usize, Vec<f64>>,
    kept: Kept,
}

fn in_layer(layer: &Layer, message: std::fmt::Arguments<'_>) -> Failure {
    Failure::refused(message).within(format_args!("layer `{}`", layer.name))
}

/// Where something stands that fills these cells.
fn feet(Bounds { corner, size }: Bounds) -> Vertex {
    [
        corner[0] + size[0] / 2.0,
        corner[1] + size[1] - size[1].min(1.0) / 2.0,
    ]
}

impl Translator<'_> {
    fn tile(&self, name: &str) -> Option<u8> {
        let kind = self.game.tiles.iter().find(|kind| kind.name == name)?;
        Some(kind.glyph)
    }

    fn is_solid(&self, at: Spot) -> bool {
        let glyph = self.frame.index(at).and_then(|index| self.glyphs[index]);
        glyph.is_some_and(|glyph| {
            self.game.role(glyph) == Some(Role::Solid)
                || self.game.role(glyph) == Some(Role::Entity)
                    && !is_actor(glyph, self.game)
                    && Some(glyph) != self.tile("ladder")
        })
    }

    /// The tile that a mirrored one is.
    fn turned(&mut self, glyph: u8, flips: Flips) -> u8 {
        let role = self.game.role(glyph);
        if flips == Flips::default() || !matches!(role, Some(Role::Hazard | Role::Entity)) {
            return glyph;
        }
        let own = FACING.iter().find(|it| self.tile(it.1) == Some(glyph));
        let turned = own.and_then(|(family, _, way)| {
            match FACING
                .iter()
                .find(|it| it.0 == *family && it.2 == flips.turn(*way))
            {
                Some((_, name, _)) => self.tile(name),
                // A ceiling, or a wall.
                None => self.game.glyph(Role::Solid),
            }
        });
        turned.unwrap_or_else(|| {
            let name = self.words.name(glyph);
            (self.words.remarks).once("flipped or turned tiles, read as upright", &name);
            glyph
        })
    }

    /// The cells that some shapes cover, from `ends[0]` to `ends[1]`, and the tile in each.
    fn cover(
        &mut self,
        (glyph, key): (u8, &str),
        shapes: impl Iterator<Item = ObjectOutline>,
        (ends, is_body): ([Spot; 2], bool),
    ) -> Result<Vec<(Spot, u8)>> {
        let mut cells = Vec::new();
        for shape in shapes {
            self.spend(shape.work(ends))?;
            cells.extend(shape.cover(ends));
        }
        // Of several shapes in a cell, the one that says most is drawn last.
        cells.sort_by_key(|(_, fill)| {
            [
                CellCover::Part,
                CellCover::Falling,
                CellCover::Rising,
                CellCover::Whole,
            ]
            .iter()
            .position(|it| it == fill)
        });
        let is_solid = is_body && self.game.role(glyph) == Some(Role::Solid);
        let shaped = |(at, fill): (Spot, CellCover)| {
            let slope = match fill {
                CellCover::Rising if is_solid => "slope_up",
                CellCover::Falling if is_solid => "slope_down",
                CellCover::Part if is_solid => {
                    (self.words.remarks).once("shapes off the grid, read as whole cells", key);
                    return (at, glyph);
                }
                _ => return (at, glyph),
            };
            let slope = self.tile(slope);
            if slope.is_none() {
                (self.words.remarks).once("slopes, read as whole blocks as the game has none", key);
            }
            (at, slope.unwrap_or(glyph))
        };
        Ok(cells.into_iter().map(shaped).collect())
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        match self.work > MOST_WORK {
            false => Ok(()),
            true => Err(Failure::refused(format_args!(
                "its tiles and objects overlap too much; the limit is {MOST_WORK} cells covered in all"
            ))),
        }
    }

    /// Sets a cell, if it is in the level, and gives its index.
    fn put(
        &mut self,
        at: Spot,
        glyph: u8,
        (layer, piece): (&Layer, LayerItem),
    ) -> Result<Option<usize>> {
        let Some(index) = self.frame.index(at) else {
            return Ok(None);
        };
        if glyph == self.game.free() && self.words.tiles == Tiles::Whole {
            let [x, y] = at;
            return Err(in_layer(
                layer,
                format_args!("the tile at {x}, {y} is `free`, which only --keep can fill"),
            ));
        }
        let is_open = |glyph| self.game.role(glyph) == Some(Role::Empty);
        if let Some(under) = self.glyphs[index].filter(|under| *under != glyph)
            && under != self.game.free()
            && !is_open(under)
        {
            if Some(glyph) == self.tile("scenery") {
                return Ok(Some(index));
            }
            *self.hidden.entry([under, glyph]).or_default() += 1;
        }
        self.glyphs[index] = Some(glyph);
        self.parameters.remove(&index);
        self.strokes.push(Stroke {
            index: index as u32,
            piece,
            glyph,
        });
        Ok(Some(index))
    }

    /// The cells that a tile fills, from that of its top left, if that is `phase` into its cell.
    fn spread(&mut self, look: &Look, glyph: u8, phase: Vertex) -> Result<Vec<(Spot, u8)>> {
        let (cell, glyph) = (self.frame.cell, self.turned(glyph, look.flips));
        let scaled =
            |it: &ObjectOutline| it.mapped(|at| [0, 1].map(|axis| phase[axis] + at[axis] / cell));
        let picture = [ObjectOutline::Box(look.picture)];
        if is_actor(glyph, self.game) {
            return Ok(vec![(feet(scaled(&picture[0]).bounds()).map(whole), glyph)]);
        }
        let is_body = !look.colliders.is_empty();
        let shapes = if is_body {
            &look.colliders[..]
        } else {
            &picture
        };
        let ends = [-1, 1].map(|sign| [sign * MAX_SIDE as i64; 2]);
        let key = look.label.key().unwrap_or_default();
        self.cover((glyph, &key), shapes.iter().map(scaled), (ends, is_body))
    }

    fn paint(&mut self, read: &Read<'_>) -> Result<()> {
        let (layer, cell, before) = (read.layer, self.frame.cell, self.strokes.len());
        let mut spreads = HashMap::new();
        let mut outside = 0;
        for (tile, item) in layer.tiles.iter().zip(0..) {
            let corner = [0, 1]
                .map(|axis| (f64::from(tile.at[axis]) * layer.cell + layer.offset[axis]) / cell);
            let phase = corner.map(|at| at - at.floor());
            let key = (Rc::as_ptr(&tile.look), phase.map(|it| (it * 256.0) as u8));
            let cells = match spreads.entry(key) {
                std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                std::collections::hash_map::Entry::Vacant(room) => {
                    room.insert(match read.meanings[&TileOrObject::tile(&tile.look)] {
                        TileMeaning::Glyph(glyph) => self.spread(&tile.look, glyph, phase)?,
                        TileMeaning::Ignored => Vec::new(),
                    })
                }
            };
            self.spend(cells.len())?;
            let (layer_index, mut is_outside) = (read.index as u32, !cells.is_empty());
            for (at, glyph) in cells.iter() {
                let at = [0, 1].map(|axis| at[axis] + whole(corner[axis]));
                let piece = LayerItem {
                    layer: layer_index,
                    item,
                };
                is_outside &= self.put(at, *glyph, (layer, piece))?.is_none();
            }
            outside += usize::from(is_outside);
        }
        let remarks = &mut self.words.remarks;
        if outside > 0 {
            remarks.count("outside the level, and left out", &layer.name, outside);
        }
        if self.strokes.len() > before && layer.offset.iter().any(|pixels| pixels % cell != 0.0) {
            remarks.once(
                "layers with an offset off the grid, moved to the nearest cell",
                &layer.name,
            );
        }
        Ok(())
    }

    /// A point on a floor's top edge, or a little below it, stands on the floor.
    fn standing(&self, bounds: Bounds) -> Spot {
        let feet = feet(bounds);
        let [x, y] = feet.map(whole);
        let is_sunk = self.is_solid([x, y]) || y == self.frame.ends()[1][1] + 1;
        let is_lifted = bounds.size[1] < 0.5 && feet[1] - feet[1].floor() < 0.5 && is_sunk;
        [x, y - i64::from(is_lifted && !self.is_solid([x, y - 1]))]
    }

    /// Places a layer's actors, or else its other objects.
    fn place(&mut self, read: &Read<'_>, actors: bool) -> Result<()> {
        let (layer, cell) = (read.layer, self.frame.cell);
        let scaled = |it: &ObjectOutline| {
            it.mapped(|at| [0, 1].map(|axis| (at[axis] + layer.offset[axis]) / cell))
        };
        for (object, item) in layer.objects.iter().zip(0..).filter(|it| !it.0.is_caption) {
            let key = object.label.key().unwrap_or_else(|| "unnamed".into());
            let bounds = scaled(&object.outline).bounds();
            let glyph = match read.meanings.get(&TileOrObject::object(object)) {
                Some(TileMeaning::Glyph(glyph)) => *glyph,
                None if actors => {
                    let at = self.standing(bounds);
                    let at = [0, 1].map(|axis| at[axis] - self.frame.first[axis]);
                    for name in self.kept.place(object, at).into_iter().flatten() {
                        (self.words.remarks).add("properties not read", &format!("{key}.{name}"));
                    }
                    continue;
                }
                _ => continue,
            };
            let role = self.game.role(glyph);
            let is_point = bounds.size == [0.0; 2] && role != Some(Role::Solid);
            if actors != (is_point || is_actor(glyph, self.game)) {
                continue;
            }
            let glyph = self.turned(glyph, object.flips);
            let [first, last] = self.frame.ends();
            let mut cells = match (actors, &object.colliders[..]) {
                (true, _) => vec![(self.standing(bounds), glyph)],
                (_, []) => self.cover(
                    (glyph, &key),
                    [scaled(&object.outline)].into_iter(),
                    ([first, last], true),
                )?,
                (_, shapes) => self.cover(
                    (glyph, &key),
                    shapes.iter().map(scaled),
                    ([first, last], true),
                )?,
            };
            let margins = [first.map(|at| at - 2), last.map(|at| at + 2)];
            if cells.is_empty() && role == Some(Role::Exit) {
                // A trigger just past an edge is touched from the cells along that edge.
                let inside = |(at, _): (Spot, _)| {
                    (
                        [0, 1].map(|axis| at[axis].clamp(first[axis], last[axis])),
                        glyph,
                    )
                };
                cells.extend(
                    ObjectOutline::Box(bounds)
                        .cover(margins)
                        .into_iter()
                        .map(inside),
                );
                cells.retain(|(at, _)| !self.is_solid(*at));
            }
            cells.retain(|(at, _)| self.frame.index(*at).is_some());
            match (cells.is_empty(), role) {
                (true, Some(Role::Start | Role::Exit)) => {
                    let (name, [x, y]) = (self.words.name(glyph), bounds.corner.map(whole));
                    let message =
                        format_args!("a `{name}` at {x}, {y} is outside the level; move it in");
                    return Err(in_layer(layer, message));
                }
                (true, _) => self
                    .words
                    .remarks
                    .add("outside the level, and left out", &key),
                _ if object.is_hidden => self
                    .words
                    .remarks
                    .add("hidden objects, read all the same", &key),
                _ => {}
            }
            let values = self.values(object, glyph, &key);
            let piece = LayerItem {
                layer: read.index as u32,
                item,
            };
            for (at, glyph) in cells {
                if let Some(index) = self
                    .put(at, glyph, (layer, piece))?
                    .filter(|_| !values.is_empty())
                {
                    self.parameters.insert(index, values.clone());
                }
            }
        }
        Ok(())
    }

    /// The parameters that the game has for an entity, from its properties.
    fn values(&mut self, object: &DrawnObject, glyph: u8, key: &str) -> Vec<f64> {
        let kind = self.game.entities.iter().find(|kind| kind.glyph == glyph);
        let params = kind.map_or(&[][..], |kind| kind.params);
        let mut values: Vec<_> = params.iter().map(|param| param.range.0).collect();
        for (name, value) in &object.fields {
            let known =
                (params.iter()).position(|param| simplified(param.name) == simplified(name));
            match known.zip(*value) {
                Some((index, value)) => values[index] = value,
                None => (self.words.remarks).add("properties not read", &format!("{key}.{name}")),
            }
        }
        values
    }

    /// The tables of the entities' parameters.
    fn entities(&self) -> Result<Vec<u8>> {
        let mut stored = Vec::new();
        let width = self.frame.size[0] as usize;
        for kind in self.game.entities {
            let own = (self.parameters.iter())
                .filter(|(index, _)| self.glyphs[**index] == Some(kind.glyph));
            let row = |(index, values): (&usize, &Vec<f64>)| {
                [
                    &[(index % width) as f64, (index / width) as f64],
                    &values[..],
                ]
                .concat()
            };
            let cells: Vec<_> = own.flat_map(row).collect();
            let columns: String = kind
                .params
                .iter()
                .flat_map(|param| [",", param.name])
                .collect();
            if !cells.is_empty() {
                let room = PartsBuf::OVERHEAD + columns.len() + size_of_val(&cells[..]);
                let name = format!("entities/{}", self.words.name(kind.glyph));
                stored.extend(parts::stored(room, |out| {
                    out.table(name, &format!("x,y{columns}"), cells.iter().copied())
                })?);
            }
        }
        Ok(stored)
    }

    /// Notes what was left out, and what was read though the editor does not show it.
    fn remark_on(&mut self, layers: &[Read<'_>]) {
        for read in layers {
            let is_tiles = read.layer.objects.is_empty();
            for (thing, count, _) in &read.things {
                let key = thing.label.names.last().unwrap_or(&read.layer.name);
                match (read.meanings[thing], is_tiles) {
                    (TileMeaning::Ignored, true) => {
                        self.words.remarks.count("tiles ignored", key, *count)
                    }
                    (TileMeaning::Ignored, _) => {
                        self.words.remarks.count("entities ignored", key, *count)
                    }
                    _ if read.layer.is_hidden => {
                        let what = "hidden layers, read all the same (\"ignore\" under [layers] skips one)";
                        self.words.remarks.once(what, &read.layer.label.names[0]);
                    }
                    _ => {}
                }
            }
        }
        for (pair, count) in std::mem::take(&mut self.hidden) {
            let pair = pair.map(|glyph| self.words.name(glyph)).join(" under ");
            self.words
                .remarks
                .count("hidden, as a cell holds one thing", &pair, count);
        }
    }

    /// The level, with something in each cell that nothing drew.
    fn fill(&mut self, drawing: &Drawing, empty: u8) -> Result<Translation> {
        let (mapping, game) = (self.words.mapping, self.game);
        let chosen = |key, value: &Option<String>| -> Result<_> {
            let meaning = value
                .as_ref()
                .map(|it| mapping.value(key, it, game, self.words.tiles));
            Ok(meaning.transpose()?.map(|it| it.glyph().unwrap_or(empty)))
        };
        let blank = chosen("blank", &mapping.blank)?.unwrap_or(empty);
        let between = chosen("between", &mapping.between)?;
        let between = between.or(game.glyph(Role::Solid)).unwrap_or(empty);
        let rooms = drawing.rooms_of_cells(&self.frame);
        let gaps = Vec::from_iter((0..rooms.len()).filter(|index| rooms[*index].is_none()));
        if between != blank && !gaps.is_empty() && mapping.between.is_none() {
            let name = self.words.name(between);
            self.words
                .remarks
                .once("the space between levels is read as", &name);
        }
        let ground = rooms.iter().map(|room| room.map_or(between, |_| blank));
        let glyphs =
            (self.glyphs.iter().zip(ground)).map(|(drawn, ground)| drawn.unwrap_or(ground));
        let glyphs: Vec<_> = glyphs.map(char::from).collect();
        let rows = glyphs.chunks(self.frame.size[0] as usize);
        Ok(Translation {
            text: rows.flat_map(|row| row.iter().chain(&['\n'])).collect(),
            parts: [self.kept.parts()?, self.entities()?].concat(),
            notes: Vec::new(),
            frame: self.frame,
            strokes: std::mem::take(&mut self.strokes),
            blank,
            gaps,
        })
    }
}

pub(crate) fn translate(
    drawing: &Drawing,
    mapping: &Mapping,
    game: &GameInfo,
    tiles: Tiles,
) -> Result<Translation> {
    let Some(empty) = game.glyph(Role::Empty) else {
        return Err(Failure::refused(format_args!(
            "`{}` has no tiles to read a map as",
            game.about.id
        )));
    };
    let (mut words, kept) = (
        Interpreter::new(drawing, mapping, game, tiles),
        Kept::of(drawing)?,
    );
    let (layers, guesses) = words.layers(drawing, |label| kept.table(label).is_some())?;
    let frame = frame(drawing, &layers)?;
    words.settle(&guesses)?;
    let mut work = Translator {
        words,
        game,
        frame,
        glyphs: vec![None; (frame.size[0] * frame.size[1]) as usize],
        strokes: Vec::new(),
        work: 0,
        hidden: BTreeMap::new(),
        parameters: BTreeMap::new(),
        kept,
    };
    layers.iter().try_for_each(|read| work.paint(read))?;
    for actors in [false, true] {
        layers
            .iter()
            .try_for_each(|read| work.place(read, actors))?;
    }
    work.remark_on(&layers);

    let own = f64::from(game.tile_units) / f64::from(game.pixel_units);
    let mut notes = Vec::from_iter((frame.cell != own).then(|| {
        format!(
            "its tile size is {} px; each cell is read as one tile of {own} px",
            frame.cell
        )
    }));
    let level = work.fill(drawing, empty)?;
    notes.extend(drawing.notes.iter().cloned().chain(work.words.notes()));
    Ok(Translation { notes, ..level })
}
