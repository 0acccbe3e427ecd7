//! Tiled's tilesets: what a tile is called, how large it is drawn, and its collision shapes.

use std::collections::BTreeMap;
use std::path::Path;

use super::object;
use super::{class, label_properties, root};
use crate::import::drawing::{Disk, Document, Flips, Label, Look};
use crate::import::outline::{Bounds, ObjectOutline, Vertex};
use crate::import::xml::Element;

/// The bits of a tile's number in a layer that are not flags.
pub(super) const NUMBER: u32 = 0x0fff_ffff;

pub(super) struct Tileset {
    pub first: u32,
    /// Without its tiles.
    pub head: Element,
    /// Those that it says anything of.
    pub tiles: BTreeMap<u32, Element>,
    missing: Option<String>,
}

impl Tileset {
    /// Those that a map or a template uses, in the order of their numbers.
    pub fn all(disk: &Disk, (document, owner): (&Document, &Element)) -> Vec<Self> {
        let read = |named: &Element| {
            let own = named.get("source").map(|source| {
                let document = disk.read(&document.beside(source))?;
                root(&document, "tileset")
            });
            let (mut head, missing) = match own {
                None => (named.clone(), None),
                Some(Ok(head)) => (head, None),
                Some(Err(failure)) => (named.clone(), Some(failure.to_string())),
            };
            let (tiles, rest): (Vec<_>, _) =
                head.children.drain(..).partition(|it| it.name == "tile");
            head.children = rest;
            let numbered = |tile: Element| Some((tile.number("id")? as u32, tile));
            Self {
                first: named.number("firstgid").unwrap_or(1.0) as u32,
                head,
                tiles: tiles.into_iter().filter_map(numbered).collect(),
                missing,
            }
        };
        let mut all: Vec<_> = owner.all("tileset").map(read).collect();
        all.sort_by_key(|set| set.first);
        all
    }

    pub fn of(sets: &[Self], gid: u32) -> Option<&Self> {
        sets[..sets.partition_point(|set| set.first <= gid & NUMBER)].last()
    }

    pub fn offset(&self) -> Vertex {
        (self.head.child("tileoffset")).map_or([0.0; 2], |offset| offset.pair(["x", "y"]))
    }

    /// A tile at its own size, mirrored, with its top left at the origin.
    pub fn look(&self, gid: u32) -> Look {
        let (number, plain) = ((gid & NUMBER) - self.first, Element::default());
        let tile = self.tiles.get(&number).unwrap_or(&plain);
        let mut label = Label::new([class(tile)], Some((self.head.word("name"), number)));
        label.missing.clone_from(&self.missing);
        label_properties(&mut label, tile);
        let shapes = (tile.all("objectgroup")).flat_map(|group| group.all("object"));
        for shape in shapes.clone() {
            let names = [shape.word("name"), class(shape)].into_iter();
            (names.filter(|name| !name.is_empty())).for_each(|name| label.tag("collider", name));
            label_properties(&mut label, shape);
        }
        let image = tile.child("image");
        let stem = image.and_then(|image| Path::new(image.word("source")).file_stem());
        (stem.iter()).for_each(|stem| label.tag("image", &stem.to_string_lossy()));

        let size = [("width", "tilewidth"), ("height", "tileheight")].map(|(own, usual)| {
            let side = tile.number(own).or_else(|| image?.number(own));
            side.or(self.head.number(usual)).unwrap_or(0.0)
        });
        let flips = Flips {
            across: gid >> 31 & 1 == 1,
            down: gid >> 30 & 1 == 1,
            diagonal: gid >> 29 & 1 == 1,
        };
        let turned = flips.turn(size).map(f64::abs);
        let mirror = |point: Vertex| {
            let point = flips.turn([0, 1].map(|axis| point[axis] - size[axis] / 2.0));
            [0, 1].map(|axis| point[axis] + turned[axis] / 2.0)
        };
        let colliders = shapes.map(object::outline);
        let is_shape = |outline: &ObjectOutline| outline.bounds().size != [0.0; 2];
        Look {
            label,
            stamp: gid,
            flips,
            picture: Bounds {
                corner: [0.0; 2],
                size: turned,
            },
            colliders: (colliders.filter(is_shape).map(|it| it.mapped(mirror))).collect(),
        }
    }

    /// A tile as a layer draws it: up from the bottom left of its cell.
    pub fn in_cell(&self, gid: u32, cell: f64) -> Look {
        let (look, offset) = (self.look(gid), self.offset());
        let is_fitted = self.head.word("tilerendersize") == "grid";
        let size = match is_fitted || look.picture.size.contains(&0.0) {
            true => [cell; 2],
            false => look.picture.size,
        };
        let picture = Bounds {
            corner: [offset[0], offset[1] + cell - size[1]],
            size,
        };
        Look {
            picture,
            colliders: stretched(&look, picture),
            ..look
        }
    }
}

/// A tile's collision shapes, if it is drawn in this rectangle.
pub(super) fn stretched(look: &Look, drawn: Bounds) -> Vec<ObjectOutline> {
    let size = look.picture.size.map(|side| side.max(1.0));
    let moved = |point: Vertex| drawn.at([0, 1].map(|axis| point[axis] / size[axis]));
    look.colliders.iter().map(|it| it.mapped(moved)).collect()
}
