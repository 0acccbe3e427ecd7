//! Scenery in three dimensions.

use std::f32::consts::TAU;

use tiny_skia::Pixmap;

use crate::figure::Thing;
use crate::{Painter, Rgb};

/// The pixels that a picture is turned at, and the sides of each of its slices.
const PIXELS: f32 = 32.0;
const SIDES: usize = 14;
/// The most that a turned picture measures, in cells.
const SIZE: f32 = 0.9;

/// A unit is a cell, y is up, and z runs down the plan.
pub type Vector = [f32; 3];

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Anticlockwise, seen from outside.
    pub corners: [Vector; 3],
    pub colour: Rgb,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn normal(&self) -> Option<Vector> {
        let [u, v] =
            [1, 2].map(|to| [0, 1, 2].map(|axis| self.corners[to][axis] - self.corners[0][axis]));
        let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
        let length = cross.iter().map(|it| it * it).sum::<f32>().sqrt();
        (length > 1e-9 && length.is_finite()).then(|| cross.map(|it| it / length))
    }
}

/// The runs of a picture's row that show, each by its first column and the one after its last.
fn runs(picture: &Pixmap, y: u32) -> Vec<(u32, u32)> {
    let shows =
        |x: u32| x < picture.width() && picture.pixel(x, y).is_some_and(|it| it.alpha() >= 160);
    let firsts = (0..picture.width()).filter(|x| shows(*x) && (*x == 0 || !shows(x - 1)));
    firsts
        .map(|first| {
            (
                first,
                first + (first..).take_while(|x| shows(*x)).count() as u32,
            )
        })
        .collect()
}

/// A picture as if turned on a lathe: each run of a row becomes a disc, coloured as the picture is.
fn turned(picture: &Pixmap) -> Vec<Triangle> {
    let slices =
        (0..picture.height()).flat_map(|y| runs(picture, y).into_iter().map(move |run| (y, run)));
    let slices = Vec::from_iter(slices);
    let (left, right) = slices.iter().fold((u32::MAX, 0), |all, (_, run)| {
        (all.0.min(run.0), all.1.max(run.1))
    });
    let (Some((top, _)), Some((bottom, _))) = (slices.first(), slices.last()) else {
        return Vec::new();
    };
    let (scale, mut triangles) = (
        SIZE / (right - left).max(bottom + 1 - top) as f32,
        Vec::new(),
    );
    for &(y, (first, end)) in &slices {
        let (middle, radius) = ((first + end) as f32 / 2.0, (end - first) as f32 / 2.0);
        let point = |side: f32, radius: f32, above: u32| {
            let (sine, cosine) = (side / SIDES as f32 * TAU).sin_cos();
            [
                middle + radius * cosine - (left + right) as f32 / 2.0,
                (bottom - y + above) as f32,
                radius * sine,
            ]
            .map(|it| it * scale)
        };
        for side in (0..SIDES).map(|side| side as f32) {
            // Just inside a picture's outline, which is often dark.
            let x = middle + 0.9 * radius * ((side + 0.5) / SIDES as f32 * TAU).cos();
            let colour = picture.pixel(x as u32, y).map(|it| it.demultiply());
            let colour = colour.map_or([0; 3], |it| [it.red(), it.green(), it.blue()]);
            let [[a, b], [c, d]] =
                [0, 1].map(|above| [side, side + 1.0].map(|side| point(side, radius, above)));
            let [under, over] = [0, 1].map(|above| point(0.0, 0.0, above));
            triangles.extend(
                [[a, c, b], [b, c, d], [over, d, c], [under, a, b]]
                    .map(|corners| Triangle { corners, colour }),
            );
        }
    }
    triangles
}

impl Painter {
    /// What a thing's model is known by, if it is to have one.
    pub fn model_name(&self, thing: &Thing) -> Option<String> {
        let name = self
            .dress
            .as_ref()
            .map_or(thing.tag.clone(), |dress| dress.tag(thing));
        (thing.tag == "scenery" && self.figure.is_first_person()).then_some(name)
    }

    /// The model of that name, standing on the origin: the theme's, or else one made from its picture.
    pub fn model(&self, name: &str, thing: &Thing) -> Vec<Triangle> {
        let dress = self.dress.as_deref();
        match (
            dress.and_then(|it| it.models.get(name)),
            dress.and_then(|it| it.picture(name)),
        ) {
            (Some(model), _) => model.clone(),
            (_, Some(picture))
                if picture.pixmap.width().max(picture.pixmap.height()) as f32 <= 2.0 * PIXELS =>
            {
                turned(&picture.pixmap)
            }
            _ => turned(&self.sprite(&thing.model(), PIXELS / crate::figure::CELL)),
        }
    }
}

#[cfg(test)]
#[test]
fn a_turned_picture_stands_on_the_floor_within_a_cell_and_faces_out() {
    let mut picture = Pixmap::new(4, 8).unwrap();
    picture.fill(tiny_skia::Color::WHITE);
    let triangles = turned(&picture);
    let heights = triangles.iter().flat_map(|it| it.corners.map(|at| at[1]));
    assert_eq!(
        heights.fold((1.0, 0.0), |(low, high), it| (it.min(low), it.max(high))),
        (0.0, SIZE)
    );
    for triangle in triangles {
        let ([x, y, z], [at, ..]) = (triangle.normal().unwrap(), triangle.corners);
        assert!(y.abs() > 0.99 || x * at[0] + z * at[2] > 0.0);
    }
}
