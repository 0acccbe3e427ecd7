//! Which tiles and objects of a drawing change, whichever editor it is from.
//!
//! A changed cell is drawn as its *model* is: the cell of the old map that has the same tile among
//! the most like neighbours.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use ludogen_core::ground::Listed;

use crate::failure::Result;
use crate::import::drawing::{Holds, Label, Layer, Look};
use crate::import::outline::{Bounds, Vertex};
use crate::import::translate::{LayerItem, Stroke};
use crate::import::{Drawing, Interpreter, Translation, is_actor};
use crate::parts::Rows;
use models::ObjectTemplates;

mod models;

/// What a new object is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ObjectKind {
    /// A copy of this one, which stands as far from its own cell, if it is an actor.
    Like(LayerItem),
    /// One of LDtk's kinds of entity, by its uid.
    Defined(u32),
    /// The file has nothing that is read as the game's tile of this name.
    Missing(String),
}

pub(super) struct Addition {
    pub sort: ObjectKind,
    /// For what is missing, the one that has most of its room's tiles.
    pub layer: usize,
    /// The cells that it fills, in its layer's pixels.
    pub cells: Bounds,
    /// For a copy that keeps its size, how far it is from the original.
    pub shift: Option<Vertex>,
}

#[derive(Default)]
pub(super) struct WritePlan {
    /// The side of a cell, in pixels.
    pub cell: f64,
    /// By layer, and by column and row in it: the new stamp, or none.
    pub tiles: BTreeMap<usize, BTreeMap<[i32; 2], Option<u32>>>,
    /// The objects that move so far, or with no distance, that go.
    pub objects: BTreeMap<LayerItem, Option<Vertex>>,
    pub additions: Vec<Addition>,
    /// Each changed cell and its model, as a room and the cell's middle in the drawing.
    pub models: Vec<[(usize, Vertex); 2]>,
}

struct WritePlanner<'a> {
    drawing: &'a Drawing,
    level: &'a Translation,
    words: Interpreter<'a>,
    models: ObjectTemplates<'a>,
    /// The cells that each piece drew.
    spans: HashMap<LayerItem, Vec<Stroke>>,
    /// The actors that have been taken away, and may stand somewhere else.
    spare: Vec<Stroke>,
    /// The cells that new objects are to fill, by what they are and by layer.
    areas: BTreeMap<(ObjectKind, usize), BTreeSet<usize>>,
    plan: WritePlan,
}

impl WritePlanner<'_> {
    fn layer(&self, piece: LayerItem) -> &Layer {
        &self.drawing.layers[piece.layer as usize]
    }

    fn rect(&self, tile: usize, layer: usize) -> Bounds {
        let (rect, offset) = (
            self.level.frame.rect(tile),
            self.drawing.layers[layer].offset,
        );
        Bounds {
            corner: [0, 1].map(|axis| rect.corner[axis] - offset[axis]),
            ..rect
        }
    }

    fn stamp(&mut self, tile: usize, layer: usize, stamp: Option<u32>) {
        let at = self.models.place(tile, layer);
        self.plan.tiles.entry(layer).or_default().insert(at, stamp);
    }

    fn erase(&mut self, stroke: Stroke) {
        let (piece, layer) = (stroke.piece, self.layer(stroke.piece));
        if layer.holds != Holds::Objects {
            let at = layer.tiles[piece.item as usize].at;
            (self.plan.tiles.entry(piece.layer as usize).or_default()).insert(at, None);
        } else if self.plan.objects.insert(piece, None).is_none()
            && is_actor(stroke.glyph, self.words.game)
        {
            self.spare.push(stroke);
        }
    }

    /// How far it is from a stroke's cell to another, in the layers that they are in.
    fn shift(&self, from: Stroke, (tile, layer): (usize, usize)) -> Vertex {
        let (from, to) = (
            self.rect(from.index as usize, from.piece.layer as usize),
            self.rect(tile, layer),
        );
        [0, 1].map(|axis| to.corner[axis] - from.corner[axis])
    }

    /// Draws a cell as a stroke drew its own. Says whether its room has a layer for that.
    fn repeat(&mut self, stroke: Stroke, tile: usize) -> bool {
        let Some(layer) = self.models.counterpart(stroke.piece.layer as usize, tile) else {
            return false;
        };
        let source = self.layer(stroke.piece);
        if source.holds != Holds::Objects {
            let stamp = source.tiles[stroke.piece.item as usize].look.stamp;
            let is_single = self.spans[&stroke.piece].len() == 1;
            is_single
                .then(|| self.stamp(tile, layer, Some(stamp)))
                .is_some()
        } else if is_actor(stroke.glyph, self.words.game) || self.spans[&stroke.piece].len() == 1 {
            self.plan.additions.push(Addition {
                sort: ObjectKind::Like(stroke.piece),
                layer,
                cells: self.rect(tile, layer),
                shift: Some(self.shift(stroke, (tile, layer))),
            });
            true
        } else {
            self.areas
                .entry((ObjectKind::Like(stroke.piece), layer))
                .or_default()
                .insert(tile)
        }
    }

    /// Brings the nearest actor of this kind that was taken away, with its properties.
    fn bring(&mut self, glyph: u8, tile: usize) -> bool {
        let is_here = |it: &Stroke| {
            let layer = it.piece.layer as usize;
            it.glyph == glyph && self.models.counterpart(layer, tile) == Some(layer)
        };
        let shift = |it: &Stroke| self.shift(*it, (tile, it.piece.layer as usize));
        let fit = (self.spare.iter().enumerate()).filter(|(_, it)| is_here(it));
        let Some((index, stroke)) =
            fit.min_by_key(|(_, it)| shift(it).iter().map(|it| it.abs() as u64).sum::<u64>())
        else {
            return false;
        };
        self.plan.objects.insert(stroke.piece, Some(shift(stroke)));
        self.spare.swap_remove(index);
        true
    }

    /// Draws a cell with something that a layer could be painted with, or else notes it as missing.
    fn improvise(&mut self, glyph: u8, tile: usize) -> Result<()> {
        let (drawing, layers) = (self.drawing, self.models.layers_at(tile));
        for &index in &layers {
            let layer = &drawing.layers[index];
            let numbered = self.words.mapping.numbers().filter_map(|(set, number)| {
                let (_, first) = layer.palette.sets.iter().find(|it| it.0 == set)?;
                Some(Rc::new(Look {
                    label: Label::new([], Some((set, number))),
                    stamp: first.checked_add(number)?,
                    ..Look::default()
                }))
            });
            for look in Vec::from_iter(layer.palette.looks.iter().cloned().chain(numbered)) {
                let fits = look.picture.size.iter().all(|side| *side <= layer.cell);
                match (
                    self.words.glyph_of(&look, layer)? == Some(glyph),
                    layer.holds,
                ) {
                    (true, Holds::Objects) => {
                        self.add(ObjectKind::Defined(look.stamp), index, tile)
                    }
                    (true, _) if fits => self.stamp(tile, index, Some(look.stamp)),
                    _ => continue,
                }
                return Ok(());
            }
        }
        // A `platform` is a solid one to most designers, and so to the importer.
        let name = self
            .words
            .name(glyph)
            .replace("platform", "moving_platform");
        if let Some(layer) = layers.first() {
            self.add(ObjectKind::Missing(name), *layer, tile);
        }
        Ok(())
    }

    fn add(&mut self, sort: ObjectKind, layer: usize, tile: usize) {
        self.plan.additions.push(Addition {
            sort,
            layer,
            cells: self.rect(tile, layer),
            shift: None,
        });
    }

    /// Draws a cell whose strokes have all been erased.
    fn draw(&mut self, tile: usize, glyph: u8) -> Result<()> {
        let is_actor = is_actor(glyph, self.words.game);
        let own = self.models.find(tile, glyph);
        let ground = own
            .filter(|_| !is_actor)
            .or_else(|| self.models.find(tile, self.level.blank));
        if let Some(model) = ground {
            for (layer, stamp) in self.models.art(tile, model) {
                self.stamp(tile, layer, stamp);
            }
            let spot = |tile| {
                Some((
                    self.models.room(tile)?,
                    self.level.frame.rect(tile).at([0.5; 2]),
                ))
            };
            if self.models.changes_ground(tile) {
                self.plan
                    .models
                    .extend(spot(tile).zip(spot(model)).map(<[_; 2]>::from));
            }
        }
        let mut is_drawn = glyph == self.level.blank;
        for stroke in ground.map_or(Vec::new(), |model| self.models.strokes(model).to_vec()) {
            is_drawn |= self.repeat(stroke, tile) && stroke.glyph == glyph;
        }
        let top = own.and_then(|model| self.models.strokes(model).last().copied());
        let is_drawn = is_drawn
            || (is_actor
                && (self.bring(glyph, tile) || top.is_some_and(|it| self.repeat(it, tile))));
        if is_drawn {
            Ok(())
        } else {
            self.improvise(glyph, tile)
        }
    }

    /// Covers each object's cells with a few rectangles.
    fn merge_areas(&mut self) {
        let width = self.level.frame.size[0] as usize;
        for ((sort, layer), mut tiles) in std::mem::take(&mut self.areas) {
            while let Some(&first) = tiles.first() {
                let columns = (first..first + width - first % width)
                    .take_while(|it| tiles.contains(it))
                    .count();
                let row = |down: usize| first + down * width..first + down * width + columns;
                let rows = (0..)
                    .take_while(|down| row(*down).all(|it| tiles.contains(&it)))
                    .count();
                (0..rows)
                    .flat_map(row)
                    .for_each(|tile| _ = tiles.remove(&tile));
                let mut cells = self.rect(first, layer);
                cells.size = [columns, rows].map(|count| count as f64 * self.level.frame.cell);
                let (sort, shift) = (sort.clone(), None);
                self.plan.additions.push(Addition {
                    sort,
                    layer,
                    cells,
                    shift,
                });
            }
        }
    }
}

impl WritePlan {
    /// `changes` are the cells in which `new` differs from `old`.
    pub fn make<'a>(
        (drawing, level, words): (&'a Drawing, &'a Translation, Interpreter<'a>),
        (old, new): (&'a Rows, &'a Rows),
        changes: &[usize],
    ) -> Result<Self> {
        let mut spans = HashMap::<_, Vec<_>>::new();
        (level.strokes.iter())
            .for_each(|stroke| spans.entry(stroke.piece).or_default().push(*stroke));
        let mut planner = WritePlanner {
            models: ObjectTemplates::new((drawing, level, words.game), (old, new)),
            drawing,
            level,
            words,
            spans,
            spare: Vec::new(),
            areas: BTreeMap::new(),
            plan: Self {
                cell: level.frame.cell,
                ..Self::default()
            },
        };
        let mut erased = BTreeSet::new();
        for stroke in Vec::from_iter(
            changes
                .iter()
                .flat_map(|tile| planner.models.strokes(*tile))
                .copied(),
        ) {
            planner.erase(stroke);
            erased.insert(stroke.piece);
        }
        // What is left of a large piece is drawn again.
        for stroke in Vec::from_iter(
            erased
                .iter()
                .flat_map(|piece| &planner.spans[piece])
                .copied(),
        ) {
            let tile = stroke.index as usize;
            if changes.binary_search(&tile).is_err()
                && stroke.glyph == new.tiles[tile]
                && !planner.repeat(stroke, tile)
            {
                planner.draw(tile, stroke.glyph)?;
            }
        }
        changes
            .iter()
            .try_for_each(|tile| planner.draw(*tile, new.tiles[*tile]))?;
        planner.merge_areas();
        Ok(planner.plan)
    }

    pub fn notes(&self) -> Vec<String> {
        let missing = self.additions.iter().filter_map(|it| match &it.sort {
            ObjectKind::Missing(name) => Some(name),
            _ => None,
        });
        let missing = BTreeSet::from_iter(missing);
        let note = format!(
            "it had nothing for {}, so your game may not know them. They are added under those names",
            Listed(missing.iter())
        );
        Vec::from_iter((!missing.is_empty()).then_some(note))
    }
}
