//! Models in the first-person view: flat-shaded triangles, with a depth for each pixel.

use std::collections::HashMap;

use tiny_skia::Pixmap;

use super::{Gaze, Hit, NEAR, haze};
use crate::figure::{CELL, Thing};
use crate::{INK, Painter, Rgb, Triangle, mix, rgb};

/// The way to the light.
const LIGHT: [f32; 3] = [0.36, 0.8, 0.48];

/// A corner on the screen: its column, its row, and 1 over its depth.
type Corner = [f32; 3];

#[derive(Default)]
pub(super) struct Models {
    lit: HashMap<String, Vec<Triangle>>,
    /// For each pixel, 1 over the depth of the model in hand.
    nearness: Vec<f32>,
}

fn lit(triangle: Triangle) -> Option<Triangle> {
    let facing: f32 = triangle
        .normal()?
        .iter()
        .zip(LIGHT)
        .map(|(a, b)| a * b)
        .sum();
    let colour = mix(triangle.colour, rgb(INK), (55.0 * (1.0 - facing)) as u8);
    Some(Triangle { colour, ..triangle })
}

fn fill(
    [a, b, c]: [Corner; 3],
    colour: Rgb,
    (hits, nearness): (&[Hit], &mut [f32]),
    pixels: &mut [[u8; 4]],
) {
    let edge = |from: Corner, to: Corner, [x, y]: [f32; 2]| {
        (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
    };
    let (area, width) = (edge(a, b, [c[0], c[1]]), hits.len());
    let span = |axis: usize, count: usize| {
        let [least, most] = [f32::min, f32::max].map(|pick| pick(a[axis], pick(b[axis], c[axis])));
        (least + 0.5) as usize..((most + 0.5) as usize).min(count)
    };
    for row in span(1, pixels.len() / width) {
        for column in span(0, width) {
            let point = [column as f32 + 0.5, row as f32 + 0.5];
            let shares =
                [edge(b, c, point), edge(c, a, point), edge(a, b, point)].map(|it| it / area);
            let (near, at) = (
                shares[0] * a[2] + shares[1] * b[2] + shares[2] * c[2],
                row * width + column,
            );
            if shares.iter().all(|it| *it >= -1e-4)
                && near > nearness[at]
                && near * hits[column].depth > 1.0
            {
                nearness[at] = near;
                pixels[at] = [colour[0], colour[1], colour[2], u8::MAX];
            }
        }
    }
}

impl Models {
    /// Stands a thing's model on the floor, behind any wall that is nearer.
    pub fn draw(
        &mut self,
        painter: &Painter,
        (gaze, hits): (&Gaze, &[Hit]),
        (name, thing): (String, &Thing),
        pixmap: &mut Pixmap,
    ) {
        let ([x, y], width) = (thing.centre(), hits.len());
        let [right, depth] = gaze.seen([x, y]);
        let around = [-1.0, 1.0].map(|side| {
            [-1.0, 1.0].map(|end| {
                gaze.column([
                    right + side * 0.7 * CELL,
                    (depth + end * 0.7 * CELL).max(NEAR),
                ])
            })
        });
        let columns = around[0][0].min(around[0][1]) as usize
            ..((around[1][0].max(around[1][1]) + 1.0) as usize).min(width);
        if !(columns.clone()).any(|column| hits[column].depth > depth - CELL / 2.0) {
            return;
        }
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        self.nearness.resize(pixels.len(), 0.0);
        (self.nearness.chunks_exact_mut(width)).for_each(|row| row[columns.clone()].fill(0.0));
        let model = (self.lit.entry(name)).or_insert_with_key(|name| {
            painter
                .model(name, thing)
                .into_iter()
                .filter_map(lit)
                .collect()
        });
        let (dark, haze) = (rgb(painter.palette.sky[0]), haze(depth / 2.0));
        for triangle in &*model {
            let corners = triangle.corners.map(|[across, above, down]| {
                let place @ [_, depth] = gaze.seen([x + across * CELL, y + down * CELL]);
                (depth > NEAR).then(|| {
                    [
                        gaze.column(place),
                        gaze.row(above * CELL, depth),
                        1.0 / depth,
                    ]
                })
            });
            if let [Some(a), Some(b), Some(c)] = corners {
                fill(
                    [a, b, c],
                    mix(triangle.colour, dark, haze),
                    (hits, &mut self.nearness),
                    pixels,
                );
            }
        }
    }
}
