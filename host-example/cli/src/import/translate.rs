//! From a drawing to a game's tiles. All that is not carried over is refused, or noted.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ludogen_core::ground::{Listed, PartsBuf};
use ludogen_core::play::{GameInfo, Role, Tiles};

use super::kept::Kept;
use super::mapping::{self, Meaning, Table};
use super::{Drawing, Label, Layer, Mapping, Object, check_size, simplified};
use crate::failure::{Failure, Result};
use crate::parts;

/// A message lists no more names than this.
const MOST_NAMES: usize = 24;

pub(crate) struct Translation {
    /// The level's rows.
    pub text: String,
    /// The stored form of its other parts.
    pub parts: Vec<u8>,
    pub notes: Vec<String>,
}

struct Translator<'a> {
    mapping: &'a Mapping,
    game: &'a GameInfo,
    tiles: Tiles,
    /// The side of a cell, in pixels.
    cell: f64,
    /// The top left cell, and the columns and rows.
    frame: ([i64; 2], [i64; 2]),
    glyphs: Vec<Option<u8>>,
    /// The parameters of the entity in each cell, for kinds that have any.
    parameters: BTreeMap<usize, Vec<f64>>,
    kept: Kept,
    /// For each kind of remark, the names that it is about and how often each came.
    remarks: BTreeMap<&'static str, BTreeMap<String, usize>>,
    /// The section and key of what has no meaning yet.
    unknown: BTreeSet<(&'static str, String)>,
    used: BTreeSet<(&'static str, &'a str)>,
}

fn in_layer(layer: &Layer, message: std::fmt::Arguments<'_>) -> Failure {
    Failure::refused(message).within(format_args!("layer `{}`", layer.name))
}

/// The one size of cell that the layers have.
fn cell(layers: &[(&Layer, Option<Meaning>)]) -> Result<f64> {
    let mut grids = layers
        .iter()
        .map(|(layer, _)| layer)
        .filter(|layer| !layer.tiles.is_empty());
    let Some(first) = grids.next().or(layers.first().map(|(layer, _)| layer)) else {
        return Err(Failure::refused(
            "it has no layer of tiles or entities to read",
        ));
    };
    match grids.find(|layer| layer.cell != first.cell) {
        None => Ok(first.cell),
        Some(other) => Err(in_layer(
            other,
            format_args!(
                "its tile size is {} px, but that of `{}` is {} px; map one of them to \"ignore\"",
                other.cell, first.name, first.cell
            ),
        )),
    }
}

/// A layer's offset in cells.
fn shift(layer: &Layer) -> [i64; 2] {
    layer
        .offset
        .map(|pixels| (pixels / layer.cell) as i32 as i64)
}

fn frame(
    drawing: &Drawing,
    layers: &[(&Layer, Option<Meaning>)],
    cell: f64,
) -> ([i64; 2], [i64; 2]) {
    let covering = drawing
        .pixels
        .map(|size| size.map(|side| (side / cell).ceil() as i64));
    if let Some(size) = drawing.size.or(covering) {
        return ([0; 2], size);
    }
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let places = layers.iter().flat_map(|(layer, _)| {
            layer
                .tiles
                .iter()
                .map(move |tile| tile.at[axis] + shift(layer)[axis])
        });
        [
            places.clone().min().unwrap_or(0),
            places.max().map_or(0, |last| last + 1),
        ]
    });
    ([left, top], [right - left, bottom - top])
}

impl<'a> Translator<'a> {
    fn remark(&mut self, what: &'static str, name: &str) {
        let names = self.remarks.entry(what).or_default();
        *names.entry(name.to_owned()).or_default() += 1;
    }

    fn mapped(
        &mut self,
        (section, table): (&'static str, &'a Table),
        label: &Label,
    ) -> Result<Option<Meaning>> {
        let Some((key, value)) = mapping::entry(table, label) else {
            return Ok(None);
        };
        self.used.insert((section, key));
        self.mapping
            .value(key, value, self.game, self.tiles)
            .map(Some)
    }

    /// The layers to read, each with the meaning that the mapping gives to all of it.
    fn layers<'d>(&mut self, drawing: &'d Drawing) -> Result<Vec<(&'d Layer, Option<Meaning>)>> {
        let mut layers = Vec::new();
        for layer in &drawing.layers {
            let names = [&layer.name].into_iter().chain(layer.groups.iter().rev());
            let label = Label::new(names.map(String::as_str), None);
            match (
                self.mapped(("layers", &self.mapping.layers), &label)?,
                layer.decoration,
            ) {
                (Some(Meaning::Ignored), _) => self.remark("layers ignored", &layer.name),
                (None, Some(what)) => self.remark(what, &layer.name),
                (meaning, _) => layers.push((layer, meaning)),
            }
        }
        Ok(layers)
    }

    /// What something is: by the mapping's word on it, its word on the layer, or its own name.
    fn meaning(
        &mut self,
        table: (&'static str, &'a Table),
        label: &Label,
        (layer, whole): (&Layer, Option<Meaning>),
    ) -> Result<Option<Meaning>> {
        let mut names = label.names.iter().chain([&layer.name]);
        let named = names.find_map(|name| mapping::meaning(name, self.game));
        let meaning = self.mapped(table, label)?.or(whole).or(named);
        if meaning.is_none() {
            let own = label.key().map(|key| (table.0, key));
            self.unknown
                .insert(own.unwrap_or(("layers", layer.name.clone())));
        }
        Ok(meaning)
    }

    fn name(&self, glyph: u8) -> &'static str {
        let kind = self.game.tiles.iter().find(|kind| kind.glyph == glyph);
        kind.map_or("free", |kind| kind.name)
    }

    /// Sets a cell, and gives its index.
    fn put(&mut self, at: [i64; 2], glyph: u8, layer: &Layer) -> Result<usize> {
        let (first, [columns, rows]) = self.frame;
        let [x, y] = [0, 1].map(|axis| at[axis] - first[axis]);
        let name = self.name(glyph);
        if !(0..columns).contains(&x) || !(0..rows).contains(&y) {
            return Err(in_layer(
                layer,
                format_args!(
                    "a `{name}` at {}, {} is outside the level; move it in",
                    at[0], at[1]
                ),
            ));
        }
        if glyph == self.game.free() && self.tiles == Tiles::Whole {
            return Err(in_layer(
                layer,
                format_args!(
                    "the tile at {}, {} is `free`, which only --keep can fill",
                    at[0], at[1]
                ),
            ));
        }
        let index = (y * columns + x) as usize;
        let under = self.glyphs[index].replace(glyph).filter(|under| {
            ![glyph, self.game.free()].contains(under)
                && self.game.role(*under) != Some(Role::Empty)
        });
        if let Some(under) = under {
            let pair = format!("{} under {name}", self.name(under));
            self.remark("hidden, as a cell holds one thing", &pair);
        }
        self.parameters.remove(&index);
        Ok(index)
    }

    fn paint(&mut self, (layer, whole): (&Layer, Option<Meaning>)) -> Result<()> {
        let mut meanings = HashMap::new();
        for tile in &layer.tiles {
            let meaning = match meanings.get(&tile.label) {
                Some(meaning) => *meaning,
                None => {
                    self.meaning(("tiles", &self.mapping.tiles), &tile.label, (layer, whole))?
                }
            };
            meanings.insert(&tile.label, meaning);
            match meaning {
                Some(Meaning::Glyph(glyph)) => {
                    self.put(
                        [0, 1].map(|axis| tile.at[axis] + shift(layer)[axis]),
                        glyph,
                        layer,
                    )?;
                    if tile.is_flipped {
                        self.remark("flipped or turned tiles, read as upright", self.name(glyph));
                    }
                }
                Some(Meaning::Ignored) => {
                    self.remark("tiles ignored", &tile.label.key().unwrap_or_default())
                }
                None => {}
            }
        }
        Ok(())
    }

    fn place(&mut self, object: &Object, (layer, whole): (&Layer, Option<Meaning>)) -> Result<()> {
        let key = object.label.key().unwrap_or_else(|| "unnamed".into());
        let first = [0, 1].map(|axis| (object.corner[axis] + layer.offset[axis]) / self.cell);
        let size = object.size.map(|pixels| pixels / self.cell);
        let feet = [size[0] / 2.0, size[1] - size[1].min(1.0) / 2.0];
        let feet = [0, 1].map(|axis| cells(first[axis] + feet[axis], 0.0));
        if let Some(unread) = self.kept.place(
            object,
            [0, 1].map(|axis| feet[axis].start() - self.frame.0[axis]),
        ) {
            unread
                .iter()
                .for_each(|name| self.remark("properties not read", &format!("{key}.{name}")));
            return Ok(());
        }
        let table = ("entities", &self.mapping.entities);
        let glyph = match self.meaning(table, &object.label, (layer, whole))? {
            Some(Meaning::Glyph(glyph)) => glyph,
            Some(Meaning::Ignored) => {
                self.remark("entities ignored", &key);
                return Ok(());
            }
            None => return Ok(()),
        };
        if let Some(odd) = object.odd {
            return Err(in_layer(
                layer,
                format_args!(
                    "`{key}` is {odd}, which tiles cannot represent; redraw it, or map it to \"ignore\""
                ),
            ));
        }
        let [columns, rows] = match self.game.role(glyph) {
            Some(Role::Start | Role::Entity) => feet,
            _ => [0, 1].map(|axis| cells(first[axis], size[axis])),
        };
        let kind = self.game.entities.iter().find(|kind| kind.glyph == glyph);
        let params = kind.map_or(&[][..], |kind| kind.params);
        let mut values: Vec<_> = params.iter().map(|param| param.range.0).collect();
        for (name, value) in &object.fields {
            let known = params
                .iter()
                .position(|param| simplified(param.name) == simplified(name));
            match known.zip(*value) {
                Some((index, value)) => values[index] = value,
                None => self.remark("properties not read", &format!("{key}.{name}")),
            }
        }
        for at in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let index = self.put(at, glyph, layer)?;
            self.parameters
                .extend((!values.is_empty()).then(|| (index, values.clone())));
        }
        Ok(())
    }

    /// Refuses what has no meaning, in the form of the mapping that would give it one.
    fn check_known(&self) -> Result<()> {
        let mut lines = Vec::new();
        for section in ["layers", "tiles", "entities"] {
            let keys = self.unknown.iter().filter(|(other, _)| *other == section);
            let line = |(_, key): &(_, String)| format!("{} = \"?\"", serde_json::json!(key));
            let count = keys.clone().count();
            lines.extend((count > 0).then(|| format!("[{section}]")));
            lines.extend(keys.take(MOST_NAMES).map(line));
            lines.extend((count > MOST_NAMES).then(|| {
                format!(
                    "# and {} more; \"SET:0-99\" maps a range, and [layers] maps a whole layer",
                    count - MOST_NAMES
                )
            }));
        }
        if lines.is_empty() {
            return Ok(());
        }
        Err(Failure::refused(format_args!(
            "`{}` has nothing by these names. Put them in a file for --mapping, with one of {} for each `?`:\n{}",
            self.game.about.id,
            mapping::choices(self.game, self.tiles),
            lines.join("\n")
        )))
    }

    /// The tables of the entities' parameters.
    fn entities(&self) -> Result<Vec<u8>> {
        let mut stored = Vec::new();
        let width = self.frame.1[0] as usize;
        for kind in self.game.entities {
            let own = self
                .parameters
                .iter()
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
                let name = format!("entities/{}", self.name(kind.glyph));
                stored.extend(parts::stored(room, |out| {
                    out.table(name, &format!("x,y{columns}"), cells.iter().copied())
                })?);
            }
        }
        Ok(stored)
    }

    fn notes(mut self) -> Vec<String> {
        let Mapping {
            layers,
            tiles,
            entities,
            ..
        } = self.mapping;
        for (section, table) in [("layers", layers), ("tiles", tiles), ("entities", entities)] {
            for key in table.keys() {
                if !self.used.contains(&(section, key)) {
                    self.remark("in the mapping, but not in this level", key);
                }
            }
        }
        let note = |(what, names): (&str, BTreeMap<String, usize>)| {
            let counted = names.iter().map(|(name, count)| match count {
                1 => name.clone(),
                _ => format!("{name} ({count})"),
            });
            let more = if names.len() > MOST_NAMES {
                ", and more"
            } else {
                ""
            };
            format!("{what}: {}{more}", Listed(counted.take(MOST_NAMES)))
        };
        let own = f64::from(self.game.tile_units) / f64::from(self.game.pixel_units);
        let scaled = (self.cell != own).then(|| {
            format!(
                "its tile size is {} px; each cell is read as one tile of {own} px",
                self.cell
            )
        });
        scaled
            .into_iter()
            .chain(self.remarks.into_iter().map(note))
            .collect()
    }
}

/// Along one axis, the cells whose middles a span covers, or else the one under its own middle.
fn cells(from: f64, length: f64) -> std::ops::RangeInclusive<i64> {
    let [first, last] = [(from - 0.5).ceil(), (from + length - 0.5).ceil() - 1.0];
    let middle = (from + length / 2.0).floor();
    let ends = if first <= last {
        [first, last]
    } else {
        [middle; 2]
    };
    i64::from(ends[0] as i32)..=i64::from(ends[1] as i32)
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
    let mut work = Translator {
        mapping,
        game,
        tiles,
        cell: 0.0,
        frame: Default::default(),
        glyphs: Vec::new(),
        parameters: BTreeMap::new(),
        kept: Kept::of(drawing)?,
        remarks: BTreeMap::new(),
        unknown: BTreeSet::new(),
        used: BTreeSet::new(),
    };
    let layers = work.layers(drawing)?;
    work.cell = cell(&layers)?;
    for (layer, _) in layers.iter().filter(|(layer, _)| !layer.tiles.is_empty()) {
        if layer.offset.iter().any(|pixels| pixels % layer.cell != 0.0) {
            let [x, y] = layer.offset;
            return Err(in_layer(
                layer,
                format_args!(
                    "its offset of {x}, {y} px is not a whole number of tiles; move it, or map it to \"ignore\""
                ),
            ));
        }
    }
    work.frame = frame(drawing, &layers, work.cell);
    let (_, [columns, rows]) = work.frame;
    check_size([columns, rows])?;
    work.glyphs = vec![None; (columns * rows) as usize];
    layers.iter().try_for_each(|layer| work.paint(*layer))?;
    for layer in &layers {
        layer
            .0
            .objects
            .iter()
            .try_for_each(|object| work.place(object, *layer))?;
    }
    work.check_known()?;

    let blank = mapping
        .blank
        .as_ref()
        .map(|value| mapping.value("blank", value, game, tiles));
    let blank = match blank.transpose()? {
        Some(Meaning::Glyph(glyph)) => glyph,
        _ => empty,
    };
    let mut text = String::new();
    for row in work.glyphs.chunks(columns as usize) {
        text.extend(row.iter().map(|glyph| char::from(glyph.unwrap_or(blank))));
        text.push('\n');
    }
    Ok(Translation {
        text,
        parts: [work.kept.parts()?, work.entities()?].concat(),
        notes: work.notes(),
    })
}
