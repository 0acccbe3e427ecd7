//! A theme's media, as they apply to one level.

use std::collections::HashMap;
use std::path::PathBuf;

use tiny_skia::Pixmap;

use crate::figure::{CELL, Point, Thing, distance};
use crate::{Colours, Rgb, Triangle};

pub struct Picture {
    pub path: String,
    pub pixmap: Pixmap,
}

pub struct SoundFile {
    pub path: String,
    pub file: Option<PathBuf>,
}

/// A picture in its place.
pub struct Mural {
    pub picture: Picture,
    pub corner: Point,
    pub size: Point,
}

/// Where a sound is heard.
pub enum Earshot {
    Circle(Point, f32),
    Zone(usize),
}

#[derive(Default)]
pub struct Dress {
    pub palette: Option<&'static Colours>,
    /// By role, with a zone's number after it: `player`, `wall2`.
    pub pictures: HashMap<String, Picture>,
    /// The role of each colour of thing in a maze.
    pub roles: HashMap<&'static str, &'static str>,
    /// Each row's digits.
    pub zones: Vec<Vec<u8>>,
    /// By role, likewise.
    pub models: HashMap<String, Vec<Triangle>>,
    pub murals: Vec<Mural>,
    pub sounds: Vec<(SoundFile, Earshot)>,
    pub music: Option<SoundFile>,
    /// Each zone's wall and floor.
    pub textures: Vec<[Option<Pixmap>; 2]>,
}

/// The colour of a texture that repeats every two cells.
#[inline]
pub fn texel(texture: &Pixmap, [x, y]: Point) -> Rgb {
    let place = |length: f32, side: u32| (length / (2.0 * CELL) * side as f32) as u32 % side;
    let pixel = texture.pixel(place(x, texture.width()), place(y, texture.height()));
    pixel.map_or([0; 3], |pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

impl Dress {
    /// By role, with a zone's number after it.
    pub fn picture(&self, role: &str) -> Option<&Picture> {
        self.pictures.get(role)
    }

    #[inline]
    pub fn zone(&self, [x, y]: Point) -> Option<usize> {
        let digit = self
            .zones
            .get((y / CELL) as usize)?
            .get((x / CELL) as usize)?;
        digit.is_ascii_digit().then(|| usize::from(digit - b'0'))
    }

    pub fn wall(&self, at: Point) -> Option<&Pixmap> {
        self.textures.get(self.zone(at)?)?[0].as_ref()
    }

    #[inline]
    pub fn floor(&self, at: Point) -> Option<&Pixmap> {
        self.textures.get(self.zone(at)?)?[1].as_ref()
    }

    /// A thing's tag, which for scenery is followed by its zone.
    pub fn tag(&self, thing: &Thing) -> String {
        match self.zone(thing.centre()).filter(|_| thing.tag == "scenery") {
            Some(zone) => format!("scenery{zone}"),
            None => thing.tag.clone(),
        }
    }

    /// A thing's sprite, and whether the rules go by its colour, which must then show too.
    pub fn sprite(&self, thing: &Thing) -> Option<(&Picture, bool)> {
        let tag = self.tag(thing);
        let coded = match tag.starts_with("powerup") {
            true => Some("pickup"),
            false => self.roles.get(tag.as_str()).copied(),
        };
        Some((self.picture(coded.unwrap_or(&tag))?, coded.is_some()))
    }

    /// Which of the sounds can be heard at a point.
    pub fn heard(&self, at: Point) -> impl Iterator<Item = bool> {
        self.sounds.iter().map(move |(_, earshot)| match earshot {
            Earshot::Circle(centre, radius) => distance(*centre, at) <= *radius,
            Earshot::Zone(zone) => self.zone(at) == Some(*zone),
        })
    }
}
