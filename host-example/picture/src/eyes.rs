//! A figure seen from inside: its solids as walls, its zones on the floor, its scenery as models and
//! the rest as cut-outs.

mod models;

use std::collections::{HashMap, HashSet};
use std::f32::consts::TAU;

use ludogen_core::play::Form;
use tiny_skia::Pixmap;

use super::{INK, OVERHANG, Painter, Rgb, WHITE, mix, of_tag, rgb};
use crate::dress::texel;
use crate::figure::{CELL, Figure, Point, Thing};

/// The distance to the screen, in half widths: a field of view of 80°.
const LENS: f32 = 1.19;
/// Nothing nearer than this is drawn.
const NEAR: f32 = 0.25;
/// At this distance, half of the light is lost.
const HAZE: f32 = 7.0 * CELL;
/// A cut-out's pixels in one of a figure's lengths.
const CUT_OUT_SCALE: f32 = 12.0;

/// The side of a wall.
struct Face {
    from: Point,
    to: Point,
    height: f32,
}

/// The nearest wall in a column of pixels.
#[derive(Clone, Copy)]
struct Hit {
    depth: f32,
    height: f32,
    /// Whether the wall runs more across the plan than down it.
    is_across: bool,
}

/// Where the eye is, and the screen in front of it.
struct Gaze {
    at: Point,
    ahead: Point,
    /// The middle of the screen, in pixels.
    middle: Point,
    /// The pixels that a length covers at a depth of 1.
    zoom: f32,
    height: f32,
}

impl Gaze {
    /// How far a point is to the right, and how far ahead.
    fn seen(&self, point: Point) -> Point {
        let ([x, y], [ahead_x, ahead_y]) = ([0, 1].map(|i| point[i] - self.at[i]), self.ahead);
        [y * ahead_x - x * ahead_y, x * ahead_x + y * ahead_y]
    }

    /// How far to the right a column looks, at a depth of 1.
    fn slope(&self, column: usize) -> f32 {
        (column as f32 + 0.5 - self.middle[0]) / self.zoom
    }

    /// The way that a column looks, in the plan, as long as a depth of 1.
    fn ray(&self, column: usize) -> Point {
        let (slope, [x, y]) = (self.slope(column), self.ahead);
        [x - y * slope, y + x * slope]
    }

    fn column(&self, [right, depth]: Point) -> f32 {
        self.middle[0] + right / depth * self.zoom
    }

    /// The row at which something so far above the floor shows.
    fn row(&self, above: f32, depth: f32) -> f32 {
        self.middle[1] + (self.height - above) / depth * self.zoom
    }
}

pub struct Eyes {
    faces: Vec<Face>,
    /// The tint of each cell's floor, row by row.
    tints: Vec<Option<Rgb>>,
    columns: usize,
    /// The height of the highest wall.
    ceiling: f32,
    cut_outs: HashMap<String, Pixmap>,
    models: models::Models,
}

fn is_cut_out(thing: &&Thing) -> bool {
    !thing.is_terrain() && !["player", "start", "solid"].contains(&thing.tag.as_str())
}

fn haze(depth: f32) -> u8 {
    (255.0 * depth / (depth + HAZE)) as u8
}

impl Eyes {
    pub fn new(painter: &Painter) -> Self {
        let figure = &painter.figure;
        let [columns, rows] = figure.size.map(|length| (length / CELL).ceil() as usize);
        let mut tints = vec![None; columns * rows];
        for zone in figure.things.iter().filter(|thing| thing.is_zone()) {
            let (corner, size) = zone.bounds();
            let span = |axis: usize, count: usize| {
                let cell = |length: f32| ((length / CELL).round() as usize).min(count);
                cell(corner[axis])..cell(corner[axis] + size[axis].max(0.0))
            };
            for row in span(1, rows) {
                tints[row * columns..][span(0, columns)].fill(Some(rgb(of_tag(&zone.tag))));
            }
        }
        let mut faces = Vec::new();
        for wall in figure.things.iter().filter(|thing| thing.tag == "solid") {
            let height = if wall.height > 0.0 { wall.height } else { CELL };
            let sides = match wall.form {
                Form::Segment { from, to } => vec![[from, to]],
                _ => painter.masses.open_sides(wall),
            };
            faces.extend(
                sides
                    .into_iter()
                    .map(|[from, to]| Face { from, to, height }),
            );
        }
        let highest = faces.iter().map(|face| face.height).reduce(f32::max);
        Self {
            faces,
            tints,
            columns,
            ceiling: highest.unwrap_or(CELL),
            cut_outs: HashMap::new(),
            models: models::Models::default(),
        }
    }

    fn gaze(&self, now: &Figure, [width, height]: Point) -> Gaze {
        let (sine, cosine) = (now.player().map_or(0.0, |player| player.facing) * TAU).sin_cos();
        Gaze {
            at: now.focus,
            ahead: [sine, -cosine],
            middle: [width / 2.0, height / 2.0],
            zoom: LENS * width / 2.0,
            height: (self.ceiling / 2.0).min(0.6 * CELL),
        }
    }

    /// How many different tags show well: in the open, and neither very near nor far.
    pub fn kinds_in_sight(&self, now: &Figure) -> usize {
        let gaze = self.gaze(now, [32.0; 2]);
        let hits = self.walls(&gaze, 32);
        let shows = |thing: &&Thing| {
            let place @ [_, depth] = gaze.seen(thing.centre());
            let column = gaze.column(place);
            let is_framed = (2.0 * CELL..HAZE).contains(&depth) && (4.0..28.0).contains(&column);
            is_framed && hits[column as usize].depth > depth
        };
        HashSet::<_>::from_iter(
            now.things
                .iter()
                .filter(is_cut_out)
                .filter(shows)
                .map(|thing| &thing.tag),
        )
        .len()
    }

    /// What the player sees, when the things of the level stand as in `now`.
    pub fn see(&mut self, painter: &Painter, now: &Figure, pixmap: &mut Pixmap) {
        let gaze = self.gaze(now, [pixmap.width() as f32, pixmap.height() as f32]);
        let hits = self.walls(&gaze, pixmap.width() as usize);
        self.room(painter, &gaze, &hits, pixmap);

        let things = now.things.iter().filter(is_cut_out);
        let mut things: Vec<_> = things.map(|t| (gaze.seen(t.centre()), t)).collect();
        things.retain(|([_, depth], _)| *depth > CELL / 4.0);
        things.sort_by(|a, b| b.0[1].total_cmp(&a.0[1]));
        for (place, thing) in things {
            match painter.model_name(thing) {
                Some(name) => (self.models).draw(painter, (&gaze, &hits), (name, thing), pixmap),
                None => self.cut_out(painter, &gaze, &hits, (place, thing), pixmap),
            }
        }
    }

    fn walls(&self, gaze: &Gaze, width: usize) -> Vec<Hit> {
        let nothing = Hit {
            depth: f32::INFINITY,
            height: 0.0,
            is_across: false,
        };
        let mut hits = vec![nothing; width];
        for face in &self.faces {
            let (from, to) = (gaze.seen(face.from), gaze.seen(face.to));
            if from[1].max(to[1]) <= NEAR {
                continue;
            }
            let along = [to[0] - from[0], to[1] - from[1]];
            let [a, b] = [from, to].map(|end| {
                let behind = (NEAR - end[1]).max(0.0);
                let shift = if behind > 0.0 {
                    behind * along[0] / along[1]
                } else {
                    0.0
                };
                (gaze.column([end[0] + shift, end[1] + behind]).round() as usize).min(width)
            });
            let is_across = (face.to[0] - face.from[0]).abs() > (face.to[1] - face.from[1]).abs();
            for (column, hit) in hits.iter_mut().enumerate().take(a.max(b)).skip(a.min(b)) {
                let depth = (from[0] * along[1] - from[1] * along[0])
                    / (gaze.slope(column) * along[1] - along[0]);
                if depth > 0.0 && depth < hit.depth {
                    *hit = Hit {
                        depth,
                        height: face.height,
                        is_across,
                    };
                }
            }
        }
        hits
    }

    fn tinted(&self, colour: Rgb, [x, y]: Point, share: u8) -> Rgb {
        let (column, row) = ((x / CELL) as usize, (y / CELL) as usize);
        let index = row.saturating_mul(self.columns).saturating_add(column);
        match self.tints.get(index) {
            Some(Some(tint)) if column < self.columns => mix(colour, *tint, share),
            _ => colour,
        }
    }

    /// Paints the ceiling, the walls and the floor.
    fn room(&self, painter: &Painter, gaze: &Gaze, hits: &[Hit], pixmap: &mut Pixmap) {
        let (palette, ink) = (painter.palette, rgb(INK));
        let (width, height) = (hits.len(), pixmap.height() as usize);
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        let (dark, ground) = (rgb(palette.sky[0]), rgb(palette.core));
        // For each row: the depth of the floor or ceiling there, its haze, and the colour overhead.
        let planes: Vec<_> = (0..height)
            .map(|row| {
                let depth = gaze.height * gaze.zoom / (row as f32 + 0.5 - gaze.middle[1]).abs();
                let overhead = mix(rgb(palette.sky[1]), dark, haze(2.0 * depth));
                (depth, haze(depth), overhead)
            })
            .collect();
        for (column, hit) in hits.iter().enumerate() {
            let ray = gaze.ray(column);
            let point = |depth: f32| [gaze.at[0] + ray[0] * depth, gaze.at[1] + ray[1] * depth];
            let rows = [hit.height, 0.0].map(|above| gaze.row(above, hit.depth).round() as usize);
            let along = point(hit.depth)[usize::from(!hit.is_across)];
            let stone = self.tinted(rgb(palette.rock), point(hit.depth - 0.5), 140);
            let stone = mix(stone, ink, if hit.is_across { 0 } else { 60 });
            let looks = [stone, mix(stone, rgb(WHITE), 14), mix(stone, ink, 90)];
            let looks = looks.map(|colour| mix(colour, dark, haze(hit.depth)));
            let length = hit.depth / gaze.zoom;
            let dress = painter.dress.as_deref();
            let texture = dress.and_then(|dress| dress.wall(point(hit.depth - 0.5)));
            let (shade, far) = (if hit.is_across { 0 } else { 60 }, haze(hit.depth));
            for (row, (depth, haze, overhead)) in planes.iter().enumerate() {
                let [red, green, blue] = if row < rows[0] {
                    *overhead
                } else if row < rows[1] {
                    let above = gaze.height - (row as f32 + 0.5 - gaze.middle[1]) * length;
                    match texture.map(|texture| texel(texture, [along, hit.height - above])) {
                        Some(colour) => mix(mix(colour, ink, shade), dark, far),
                        None => looks[brick(along, above)],
                    }
                } else if let Some(floor) = dress.and_then(|dress| dress.floor(point(*depth))) {
                    mix(texel(floor, point(*depth)), dark, *haze)
                } else {
                    let at = point(*depth);
                    let is_light = ((at[0] / CELL) as i32 ^ (at[1] / CELL) as i32) & 1 == 0;
                    let floor = mix(
                        self.tinted(ground, at, 100),
                        ink,
                        if is_light { 50 } else { 85 },
                    );
                    mix(floor, dark, *haze)
                };
                pixels[row * width + column] = [red, green, blue, u8::MAX];
            }
        }
    }

    /// Stands a thing's look on the floor, facing the eye, behind any wall that is nearer.
    fn cut_out(
        &mut self,
        painter: &Painter,
        gaze: &Gaze,
        hits: &[Hit],
        (place, thing): (Point, &Thing),
        pixmap: &mut Pixmap,
    ) {
        let dress = painter
            .dress
            .as_ref()
            .filter(|dress| dress.sprite(thing).is_some());
        let look = self
            .cut_outs
            .entry(dress.map_or(thing.tag.clone(), |dress| dress.tag(thing)));
        let look = look.or_insert_with_key(|tag| {
            painter.sprite(
                &Thing {
                    tag: tag.clone(),
                    ..thing.model()
                },
                CUT_OUT_SCALE,
            )
        });
        let [across, down] = thing.bounds().1;
        let wide = across.max(down);
        let tall = if thing.height > 0.0 {
            thing.height
        } else {
            wide
        };
        let (wide, tall) = (wide.min(1.5 * tall), tall.min(1.5 * wide));
        let (depth, spare) = (place[1], OVERHANG / CELL);
        let [left, right] =
            [-1.0, 1.0].map(|side| gaze.column([place[0] + side * (0.5 + spare) * wide, depth]));
        let [top, bottom] = [1.0 + spare, -spare].map(|share| gaze.row(share * tall, depth));
        let (dark, haze) = (rgb(painter.palette.sky[0]), haze(depth / 2.0));
        let (width, height) = (hits.len(), pixmap.height() as usize);
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        for column in left as usize..(right as usize).min(width) {
            if hits[column].depth < depth {
                continue;
            }
            let x = (column as f32 - left) / (right - left) * look.width() as f32;
            for row in top as usize..(bottom as usize).min(height) {
                let y = (row as f32 - top) / (bottom - top) * look.height() as f32;
                let Some(dot) = look.pixel(x as u32, y as u32).filter(|dot| dot.alpha() > 0) else {
                    continue;
                };
                let dot = dot.demultiply();
                let [colour @ .., _] = &mut pixels[row * width + column];
                let lit = mix([dot.red(), dot.green(), dot.blue()], dark, haze);
                *colour = mix(*colour, lit, dot.alpha());
            }
        }
    }
}

/// What is at a point of a wall: 0 and 1 are bricks of two shades, and 2 is mortar.
#[inline]
fn brick(along: f32, above: f32) -> usize {
    // In sixteenths of a course, and so 32 to a brick.
    let fine = |length: f32| (length * 64.0 / CELL) as usize;
    let course = fine(above) / 16;
    let along = fine(along) + course % 2 * 16;
    if fine(above) % 16 == 0 || along % 32 == 0 {
        2
    } else {
        usize::from((along / 32 * 5 + course * 3) % 7 < 3)
    }
}
