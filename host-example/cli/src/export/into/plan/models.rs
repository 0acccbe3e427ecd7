//! Learning from a map how it draws each tile among each set of neighbours.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use ludogen_core::play::{GameInfo, Role};

use crate::import::drawing::Holds;
use crate::import::translate::Stroke;
use crate::import::{Drawing, Translation, is_actor};
use crate::parts::Rows;

/// The steps to a cell's neighbours, and how much each counts.
#[rustfmt::skip]
const AROUND: [(i32, i32, u32); 8] =
    [(0, -1, 6), (0, 1, 4), (-1, 0, 4), (1, 0, 4), (-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)];
/// Art stays on a changed cell if the map has it on the new tile a quarter as often as on the old.
const PLAUSIBLE: usize = 4;

/// A kin of layer, and what it has on a cell.
type Stamped = (usize, Option<u32>);

type Neighbours = [u8; 8];

pub(super) struct ObjectTemplates<'a> {
    drawing: &'a Drawing,
    level: &'a Translation,
    game: &'a GameInfo,
    old: &'a Rows,
    new: &'a Rows,
    rooms: Vec<Option<usize>>,
    strokes: Vec<Vec<Stroke>>,
    /// For each layer, the first in any room that is painted with the same things, under its name.
    kin: Vec<usize>,
    /// Each room's layers that lie on the level's grid, from the one that has most of its tiles.
    layers: Vec<Vec<usize>>,
    /// By layer, and by column and row in it.
    stamps: HashMap<(usize, [i32; 2]), u32>,
    /// How many cells have this ground: in all, and with this stamp in this kin of layer.
    counts: HashMap<(u8, Option<Stamped>), usize>,
    /// The old cells, by their rooms' family and their tile.
    cells: HashMap<(usize, u8), BTreeMap<Neighbours, Vec<usize>>>,
    found: HashMap<(usize, u8, Neighbours), Option<usize>>,
}

impl<'a> ObjectTemplates<'a> {
    pub fn new(
        (drawing, level, game): (&'a Drawing, &'a Translation, &'a GameInfo),
        (old, new): (&'a Rows, &'a Rows),
    ) -> Self {
        let (mut strokes, mut uses) = (
            vec![Vec::new(); old.tiles.len()],
            vec![0; drawing.layers.len()],
        );
        for stroke in &level.strokes {
            strokes[stroke.index as usize].push(*stroke);
            uses[stroke.piece.layer as usize] += 1;
        }
        let (mut firsts, mut namesakes) = (HashMap::new(), HashMap::<_, usize>::new());
        let (mut kin, mut layers, mut stamps) = (
            Vec::new(),
            vec![Vec::new(); drawing.rooms.len()],
            HashMap::new(),
        );
        for (index, layer) in drawing.layers.iter().enumerate() {
            let earlier = namesakes.entry((layer.room, &layer.name)).or_default();
            kin.push(
                *firsts
                    .entry((Rc::as_ptr(&layer.palette), &layer.name, *earlier))
                    .or_insert(index),
            );
            *earlier += 1;
            let is_on_grid = layer.cell == level.frame.cell || layer.holds == Holds::Objects;
            if is_on_grid && !layer.has_parallax && layer.decoration.is_none() {
                layers[layer.room].push(index);
                stamps.extend(
                    layer
                        .tiles
                        .iter()
                        .map(|tile| ((index, tile.at), tile.look.stamp)),
                );
            }
        }
        (layers.iter_mut()).for_each(|own| own.sort_by_key(|layer| Reverse(uses[*layer])));
        let mut models = Self {
            drawing,
            level,
            game,
            old,
            new,
            rooms: drawing.rooms_of_cells(&level.frame),
            strokes,
            kin,
            layers,
            stamps,
            counts: HashMap::new(),
            cells: HashMap::new(),
            found: HashMap::new(),
        };
        (0..old.tiles.len()).for_each(|tile| models.learn(tile));
        models
    }

    fn learn(&mut self, tile: usize) {
        let (glyph, neighbours) = (self.old.tiles[tile], self.neighbours(self.old, tile));
        let drawn = self.strokes[tile]
            .last()
            .map_or(self.level.blank, |it| it.glyph);
        // A start or an exit that a flag placed is not in the file.
        if let Some(family) = self.family(tile).filter(|_| drawn == glyph) {
            let alike = self.cells.entry((family, glyph)).or_default();
            alike.entry(neighbours).or_default().push(tile);
            for art in self.stack(tile).into_iter().map(Some).chain([None]) {
                *self.counts.entry((self.ground(glyph), art)).or_default() += 1;
            }
        }
    }

    pub fn room(&self, tile: usize) -> Option<usize> {
        self.rooms[tile]
    }

    pub fn strokes(&self, tile: usize) -> &[Stroke] {
        &self.strokes[tile]
    }

    pub fn layers_at(&self, tile: usize) -> Vec<usize> {
        self.room(tile)
            .map_or(Vec::new(), |room| self.layers[room].clone())
    }

    /// The layer of a cell's room that takes the same tiles or objects as this one.
    pub fn counterpart(&self, layer: usize, tile: usize) -> Option<usize> {
        (self.layers_at(tile).into_iter()).find(|other| self.kin[*other] == self.kin[layer])
    }

    /// A cell's column and row in a layer.
    pub fn place(&self, tile: usize, layer: usize) -> [i32; 2] {
        let (rect, offset) = (
            self.level.frame.rect(tile),
            self.drawing.layers[layer].offset,
        );
        [0, 1].map(|axis| ((rect.corner[axis] - offset[axis]) / rect.size[axis]).round() as i32)
    }

    /// The rooms of a family can lend one another their tiles.
    fn family(&self, tile: usize) -> Option<usize> {
        (self.layers[self.room(tile)?]
            .iter()
            .map(|layer| self.kin[*layer]))
        .min()
    }

    /// What a tile is, to the art around it: an actor stands on nothing.
    fn ground(&self, glyph: u8) -> u8 {
        if is_actor(glyph, self.game) {
            self.level.blank
        } else {
            glyph
        }
    }

    pub fn changes_ground(&self, tile: usize) -> bool {
        self.ground(self.old.tiles[tile]) != self.ground(self.new.tiles[tile])
    }

    fn neighbours(&self, rows: &Rows, tile: usize) -> Neighbours {
        let (x, y) = rows.grid().place(tile);
        AROUND.map(|(dx, dy, _)| {
            self.ground(rows.grid().get(x + dx, y + dy).unwrap_or(rows.tiles[tile]))
        })
    }

    /// The stamp in each layer of tiles, by the layer's kin.
    fn stack(&self, tile: usize) -> Vec<(usize, Option<u32>)> {
        let layers = self.layers_at(tile).into_iter();
        let tiled = layers.filter(|layer| self.drawing.layers[*layer].holds != Holds::Objects);
        let stamp = |layer| self.stamps.get(&(layer, self.place(tile, layer))).copied();
        tiled.map(|layer| (self.kin[layer], stamp(layer))).collect()
    }

    /// The model for a cell that is to have this tile.
    pub fn find(&mut self, tile: usize, glyph: u8) -> Option<usize> {
        let key = (self.family(tile)?, glyph, self.neighbours(self.new, tile));
        if !self.found.contains_key(&key) {
            self.found.insert(key, self.search(key));
        }
        self.found[&key]
    }

    /// Among the cells with the most like neighbours, the first that is drawn in the commonest way.
    fn search(&self, (family, glyph, wanted): (usize, u8, Neighbours)) -> Option<usize> {
        let is_solid = |glyph: u8| self.game.role(glyph) == Some(Role::Solid);
        let likeness = |other: &Neighbours| -> u32 {
            let points = |at: usize| {
                2 * u32::from(is_solid(other[at]) == is_solid(wanted[at]))
                    + u32::from(other[at] == wanted[at])
            };
            (0..AROUND.len()).map(|at| AROUND[at].2 * points(at)).sum()
        };
        let all = self.cells.get(&(family, glyph))?;
        let best = all.keys().map(likeness).max()?;
        let mut votes = BTreeMap::new();
        for tile in all
            .iter()
            .filter(|it| likeness(it.0) == best)
            .flat_map(|it| it.1)
        {
            votes
                .entry(self.stack(*tile))
                .or_insert((0, Reverse(*tile)))
                .0 += 1;
        }
        votes.into_values().max().map(|(_, Reverse(tile))| tile)
    }

    /// The layers in which a cell's art changes to its model's. Art is what the game does not read.
    pub fn art(&self, tile: usize, model: usize) -> Vec<(usize, Option<u32>)> {
        let is_read = |tile: usize, kin: usize| {
            (self.strokes[tile].iter()).any(|it| self.kin[it.piece.layer as usize] == kin)
        };
        let count = |rows: &Rows, art| {
            self.counts
                .get(&(self.ground(rows.tiles[tile]), art))
                .copied()
                .unwrap_or(0)
        };
        let theirs = BTreeMap::from_iter(self.stack(model));
        let change = |(kin, own): (usize, Option<u32>)| {
            let share = |rows, others| count(rows, Some((kin, own))) * count(others, None);
            let suits = PLAUSIBLE * share(self.new, self.old) >= share(self.old, self.new).max(1);
            let (stamp, has_ground) = (*theirs.get(&kin)?, count(self.new, None) > 0);
            let is_wanted = !is_read(model, kin) && (is_read(tile, kin) || (has_ground && !suits));
            Some((self.counterpart(kin, tile)?, stamp)).filter(|_| is_wanted)
        };
        self.stack(tile).into_iter().filter_map(change).collect()
    }
}
