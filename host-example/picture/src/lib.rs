//! A figure in pixels: as a whole picture, as a backdrop with things on it, or seen from inside.
//!
//! This is part of the `ludogen` command, and promises no API. It is a crate so that its loops over
//! pixels can be optimised while the rest of the command, which is slow to optimise, is not.
#![allow(missing_docs)]

mod brush;
mod comparison;
pub mod dress;
mod dressing;
mod eyes;
pub mod figure;
mod fixtures;
mod lettering;
mod marks;
mod masses;
mod model;
mod moves;
mod palette;
mod panel;
mod shading;
mod strip;
mod terrain;
mod things;
mod trail;

use std::io::{Error, Result};
use std::sync::Arc;

use tiny_skia::Pixmap;

use brush::Brush;
pub use brush::{Crop, corners};
pub use comparison::Trajectory;
pub use eyes::Eyes;
pub use lettering::Font;
pub use marks::{MarkedRoom, Marks};
pub use masses::Masses;
pub use model::Triangle;
pub use palette::{Colours, INK, PATH_OFF, PATH_ON, WHITE, of_tag};
pub use panel::panel;
pub use shading::{Rgb, mix, rgb};

use crate::dress::Dress;
use crate::figure::{CELL, Figure, Point, Thing};

/// A picture's scale, unless it would pass `LONGEST` pixels.
const SCALE: f32 = 3.0;
const LONGEST: f32 = 4096.0;
/// How far a thing's look may reach beyond its bounds.
const OVERHANG: f32 = 3.0;

/// Draws one level.
pub struct Painter {
    pub figure: Figure,
    pub palette: &'static Colours,
    pub masses: Masses,
    pub dress: Option<Arc<Dress>>,
    pub marks: Marks,
}

impl Painter {
    /// `world` picks the colours.
    pub fn new(figure: Figure, world: u64) -> Self {
        Self {
            masses: Masses::of(&figure),
            palette: Colours::of_world(world),
            dress: None,
            marks: Marks::default(),
            figure,
        }
    }

    /// Draws another figure from now on.
    pub fn reshape(&mut self, figure: Figure) {
        (self.masses, self.figure) = (Masses::of(&figure), figure);
    }

    /// The sky, the terrain and the frame.
    pub fn backdrop(&self, crop: Crop) -> Pixmap {
        let (figure, mut brush) = (&self.figure, Brush::new(crop));
        shading::sky(&mut brush.pixmap, &crop, figure, self.palette);
        terrain::zones(&mut brush, figure);
        self.dress
            .iter()
            .for_each(|dress| dressing::ground(&mut brush, figure, dress));
        things::glows(&mut brush, figure);
        terrain::solids(&mut brush, figure, &self.masses, self.palette);
        terrain::frame(&mut brush, figure, self.palette);
        brush.pixmap
    }

    /// Adds a theme's placed pictures, each as plainly as `opacity` says.
    pub fn murals(&self, pixmap: Pixmap, crop: Crop, opacity: &dyn Fn(usize) -> f32) -> Pixmap {
        let mut brush = Brush::over(pixmap, crop);
        self.dress
            .iter()
            .for_each(|dress| dressing::murals(&mut brush, dress, opacity));
        brush.pixmap
    }

    /// The backdrop with every placed picture on it.
    pub fn furnished(&self, crop: Crop) -> Pixmap {
        self.murals(self.backdrop(crop), crop, &|_| 1.0)
    }

    /// Adds those of some things that are in sight.
    pub fn things<'t>(
        &self,
        pixmap: Pixmap,
        crop: Crop,
        things: impl IntoIterator<Item = &'t Thing>,
    ) -> Pixmap {
        let mut brush = Brush::over(pixmap, crop);
        for thing in things {
            let (corner, size) = thing.bounds();
            let first = crop.pixel(corner.map(|at| at - OVERHANG));
            let last = crop.pixel([0, 1].map(|axis| corner[axis] + size[axis] + OVERHANG));
            if (0..2).all(|axis| last[axis] > 0.0 && first[axis] < crop.pixels[axis] as f32)
                && !self
                    .dress
                    .as_ref()
                    .is_some_and(|dress| dressing::sprite(&mut brush, thing, dress))
            {
                things::draw(&mut brush, thing, &self.figure, &self.masses, self.palette);
            }
        }
        brush.pixmap
    }

    /// Adds the path of the proof, and the marks.
    pub fn trail(&self, pixmap: Pixmap, crop: Crop) -> Pixmap {
        let mut brush = Brush::over(pixmap, crop);
        trail::draw(&mut brush, &self.figure.path);
        for used in &self.figure.moves {
            moves::stamp(&mut brush, used);
        }
        marks::draw(&mut brush, &self.marks);
        brush.pixmap
    }

    /// Adds a ring round a point, of the same size at any scale.
    pub fn ring(&self, pixmap: Pixmap, crop: Crop, point: Point) -> Pixmap {
        let mut brush = Brush::over(pixmap, crop);
        let radius = (18.0 / crop.scale).max(CELL);
        brush.stroke(
            &brush::disc(point, radius),
            2.5 / crop.scale,
            brush::flat(PATH_ON),
        );
        brush.pixmap
    }

    /// One thing alone on a clear ground, with its centre in the middle.
    pub fn sprite(&self, thing: &Thing, scale: f32) -> Pixmap {
        // A move's sign is over the hero's head.
        let overhang = thing.move_name().map_or(OVERHANG, |_| CELL);
        let side = |length: f32| ((length + 2.0 * overhang) * scale).ceil() as u32;
        let pixels = thing.bounds().1.map(|length| side(length).clamp(1, 1024));
        let centre = thing.centre();
        let crop = Crop {
            origin: [0, 1].map(|axis| centre[axis] - pixels[axis] as f32 / scale / 2.0),
            scale,
            pixels,
        };
        self.things(Brush::new(crop).pixmap, crop, [thing])
    }

    /// The level at its start, with the path of its proof.
    pub fn whole(&self, crop: Crop) -> Pixmap {
        let all = self.figure.things.iter();
        let (players, mut others): (Vec<_>, Vec<_>) = all.partition(|thing| thing.tag == "player");
        // The player stands on the start, and so marks it.
        others.retain(|thing| thing.tag != "start" || players.is_empty());
        let scene = self.things(self.furnished(crop), crop, others);
        self.things(self.trail(scene, crop), crop, players)
    }

    /// The same, as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        opaque_png(&self.whole(Crop::whole(self.figure.size, SCALE, LONGEST)))
    }
}

/// Copies `from` so that its top left is at `at`, as far as it fits.
pub fn paste(from: &Pixmap, onto: &mut Pixmap, at: [i32; 2]) {
    let [skip_x, skip_y] = at.map(|at| (-at).max(0) as usize);
    let [left, top] = at.map(|at| at.max(0) as usize);
    let sources = from
        .pixels()
        .chunks_exact(from.width() as usize)
        .skip(skip_y);
    let width = onto.width() as usize;
    for (source, row) in sources.zip(onto.pixels_mut().chunks_exact_mut(width).skip(top)) {
        if let (Some(source), Some(row)) = (source.get(skip_x..), row.get_mut(left..)) {
            let length = source.len().min(row.len());
            row[..length].copy_from_slice(&source[..length]);
        }
    }
}

/// Writes each pixel as a window takes it: `0x00RRGGBB`.
pub fn pack_colours(pixmap: &Pixmap, out: &mut [u32]) {
    let (colours, _) = pixmap.data().as_chunks::<4>();
    for (pixel, colour) in out.iter_mut().zip(colours) {
        *pixel = u32::from_be_bytes(*colour) >> 8;
    }
}

pub fn opaque_png(pixmap: &Pixmap) -> Result<Vec<u8>> {
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    let colours: Vec<_> = pixels.iter().map(|[colour @ .., _]| *colour).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    // The defaults take longer than the drawing does.
    encoder.set_filter(png::Filter::Up);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(colours.as_flattened())?;
        writer.finish()
    });
    written.map_err(Error::other)?;
    Ok(bytes)
}

pub fn clear_png(pixmap: &Pixmap) -> Result<Vec<u8>> {
    pixmap.encode_png().map_err(Error::other)
}
