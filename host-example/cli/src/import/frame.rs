//! Where a level's grid lies on a drawing.

use super::drawing::DrawnObject;
use super::guess::TileOrObject;
use super::mapping::TileMeaning;
use super::meaning::Read;
use super::outline::{Bounds, ObjectOutline, Spot, whole};
use super::{Drawing, check_size};
use crate::failure::{Failure, Result};

#[derive(Clone, Copy, Default)]
pub(crate) struct TileGeometry {
    /// The side of a cell, in pixels.
    pub cell: f64,
    /// The top left cell.
    pub first: Spot,
    /// Its columns and rows.
    pub size: Spot,
}

impl TileGeometry {
    pub fn index(&self, at: Spot) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| at[axis] - self.first[axis]);
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        is_inside.then(|| (y * self.size[0] + x) as usize)
    }

    pub fn at(&self, index: usize) -> Spot {
        let (index, width) = (index as i64, self.size[0]);
        [self.first[0] + index % width, self.first[1] + index / width]
    }

    /// A cell, in the drawing's pixels.
    pub fn rect(&self, index: usize) -> Bounds {
        Bounds {
            corner: self.at(index).map(|at| at as f64 * self.cell),
            size: [self.cell; 2],
        }
    }

    pub(super) fn ends(&self) -> [Spot; 2] {
        [
            self.first,
            [0, 1].map(|axis| self.first[axis] + self.size[axis] - 1),
        ]
    }
}

/// The finest grid that has any of the game's tiles in it, and what covers the level in that.
pub(super) fn frame(drawing: &Drawing, layers: &[Read<'_>]) -> Result<TileGeometry> {
    let rank = |read: &&Read<'_>| {
        let is_idle = read.meanings.values().all(|it| *it == TileMeaning::Ignored);
        (read.layer.tiles.is_empty(), is_idle, read.layer.cell as u64)
    };
    let Some(cell) = layers.iter().min_by_key(rank).map(|read| read.layer.cell) else {
        return Err(Failure::refused(
            "it has no layer of tiles or entities to read",
        ));
    };
    let mut points = Vec::new();
    for (index, room) in drawing.rooms.iter().enumerate() {
        points.extend(room.bounds.iter().flat_map(Bounds::corners));
        let own = layers
            .iter()
            .filter(|it| room.bounds.is_none() && it.layer.room == index);
        for Read {
            layer, meanings, ..
        } in own
        {
            let shift = layer.offset.map(|pixels| (pixels / cell).round() * cell);
            let tiles = layer.tiles.iter().flat_map(|tile| {
                let picture = tile.look.picture;
                [0.0, 1.0].map(|end| {
                    let edge = picture.at([end; 2]).map(|at| (at / cell).round() * cell);
                    [0, 1].map(|axis| {
                        f64::from(tile.at[axis]) * layer.cell + shift[axis] + edge[axis]
                    })
                })
            });
            let is_read = |it: &&DrawnObject| {
                meanings
                    .get(&TileOrObject::object(it))
                    .is_some_and(|it| it.glyph().is_some())
            };
            let objects = layer.objects.iter().filter(is_read).flat_map(|object| {
                let Bounds { corner, size } = object.outline.bounds();
                // A point needs the cell that stands on it.
                let top = [
                    corner[0],
                    corner[1] - if size[1] == 0.0 { 1.0 } else { 0.0 },
                ];
                let far = [corner[0] + size[0].max(1.0), corner[1] + size[1]];
                [top, far].map(|point| [0, 1].map(|axis| point[axis] + layer.offset[axis]))
            });
            points.extend(
                Bounds::around(tiles.chain(objects))
                    .iter()
                    .flat_map(Bounds::corners),
            );
        }
    }
    let all = Bounds::around(points).unwrap_or_default();
    let first = all.corner.map(|at| whole(at / cell));
    let size = [0, 1].map(|axis| -whole(-all.at([1.0; 2])[axis] / cell) - first[axis]);
    check_size(size)?;
    Ok(TileGeometry { cell, first, size })
}

impl Drawing {
    /// The index of the room that each cell is in, if any.
    pub fn rooms_of_cells(&self, frame: &TileGeometry) -> Vec<Option<usize>> {
        let mut cells = vec![None; (frame.size[0] * frame.size[1]) as usize];
        for (number, room) in self.rooms.iter().enumerate() {
            let Some(bounds) = room.bounds.filter(|_| self.rooms.len() > 1) else {
                cells.fill(Some(number));
                continue;
            };
            let own = ObjectOutline::Box(bounds).mapped(|at| at.map(|it| it / frame.cell));
            for index in (own.cover(frame.ends()).into_iter()).filter_map(|(at, _)| frame.index(at))
            {
                cells[index] = Some(number);
            }
        }
        cells
    }
}
