//! Drawing in a figure's lengths. An outline that is empty or not finite draws nothing.

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Mask, Paint, Path,
    PathBuilder, Pixmap, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use crate::figure::Point;

/// The width of the frame around the level.
const MARGIN: f32 = 5.0;
const SIZED: &str = "a figure's size is within limits";

pub(super) type Outline = Option<Path>;

fn colour(rgb: u32, opacity: f32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

pub(super) fn flat(rgb: u32) -> Shader<'static> {
    veil(rgb, 1.0)
}

pub(super) fn veil(rgb: u32, opacity: f32) -> Shader<'static> {
    Shader::SolidColor(colour(rgb, opacity))
}

/// From one colour at the height `top` to another at `bottom`.
pub(super) fn fade([from, to]: [u32; 2], top: f32, bottom: f32) -> Shader<'static> {
    let stops = [(0.0, from), (1.0, to)].map(|(at, rgb)| GradientStop::new(at, colour(rgb, 1.0)));
    let (start, end) = ((0.0, top).into(), (0.0, bottom).into());
    LinearGradient::new(
        start,
        end,
        stops.into(),
        SpreadMode::Pad,
        Transform::identity(),
    )
    .unwrap_or(flat(from))
}

pub(super) fn disc([x, y]: Point, radius: f32) -> Outline {
    PathBuilder::from_circle(x, y, radius)
}

pub(super) fn line(points: impl IntoIterator<Item = Point>) -> Outline {
    let mut path = PathBuilder::new();
    for (index, [x, y]) in points.into_iter().enumerate() {
        match index {
            0 => path.move_to(x, y),
            _ => path.line_to(x, y),
        }
    }
    path.finish()
}

/// Closed polygons, whose corners are rounded by up to `radius`.
pub(super) fn polygons<P: AsRef<[Point]>>(polygons: &[P], radius: f32) -> Outline {
    let mut path = PathBuilder::new();
    for corners in polygons.iter().map(P::as_ref) {
        for (index, &[x, y]) in corners.iter().enumerate() {
            let toward = |offset: usize| {
                let [other_x, other_y] = corners[(index + offset) % corners.len()];
                let share = (radius / (other_x - x).hypot(other_y - y)).min(0.5);
                (x + (other_x - x) * share, y + (other_y - y) * share)
            };
            let (before, after) = (toward(corners.len() - 1), toward(1));
            match index {
                0 => path.move_to(before.0, before.1),
                _ => path.line_to(before.0, before.1),
            }
            path.quad_to(x, y, after.0, after.1);
        }
        path.close();
    }
    path.finish()
}

pub fn corners([x, y]: Point, [width, height]: Point) -> [Point; 4] {
    let (right, bottom) = (x + width, y + height);
    [[x, y], [right, y], [right, bottom], [x, bottom]]
}

pub(super) fn slab(corner: Point, size: Point, radius: f32) -> Outline {
    polygons(&[corners(corner, size)], radius)
}

/// The piece of a figure that a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Crop {
    /// The point at the picture's top left.
    pub origin: Point,
    /// Pixels in one of a figure's lengths.
    pub scale: f32,
    /// The picture's width and height, each at least 1.
    pub pixels: [u32; 2],
}

impl Crop {
    /// A level of this size in its frame, at `scale` unless a side would pass `longest` pixels.
    pub fn whole(size: Point, scale: f32, longest: f32) -> Self {
        let framed = size.map(|length| length + 2.0 * MARGIN);
        let scale = scale.min(longest / framed[0].max(framed[1]));
        Self {
            origin: [-MARGIN; 2],
            scale,
            pixels: framed.map(|length| ((length * scale) as u32).max(1)),
        }
    }

    /// Up to so many of its pixels, with a point as near to their middle as its edges allow.
    pub fn around(&self, point: Point, pixels: [u32; 2]) -> Self {
        let pixels = [0, 1].map(|axis| pixels[axis].min(self.pixels[axis]));
        let origin = [0, 1].map(|axis| {
            let first = (self.pixel(point)[axis] - pixels[axis] as f32 / 2.0) as u32;
            self.origin[axis] + first.min(self.pixels[axis] - pixels[axis]) as f32 / self.scale
        });
        Self {
            origin,
            pixels,
            ..*self
        }
    }

    /// Whether it has every pixel of another.
    pub fn holds(&self, other: &Self) -> bool {
        let first = self.pixel(other.origin).map(f32::round);
        let fits = |axis: usize| {
            first[axis] >= 0.0 && first[axis] as u32 + other.pixels[axis] <= self.pixels[axis]
        };
        self.scale == other.scale && fits(0) && fits(1)
    }

    /// The pixel at which a point of the figure is drawn.
    pub fn pixel(&self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) * self.scale)
    }
}

pub(super) struct Brush {
    pub pixmap: Pixmap,
    pub crop: Crop,
    transform: Transform,
}

impl Brush {
    /// A clear picture.
    pub fn new(crop: Crop) -> Self {
        Self::over(
            Pixmap::new(crop.pixels[0], crop.pixels[1]).expect(SIZED),
            crop,
        )
    }

    pub fn over(pixmap: Pixmap, crop: Crop) -> Self {
        let (scale, [x, y]) = (crop.scale, crop.origin);
        Self {
            pixmap,
            crop,
            transform: Transform::from_scale(scale, scale).pre_translate(-x, -y),
        }
    }

    /// Fills with hard edges, so that outlines that meet show no seam.
    pub fn pave(&mut self, outline: &Outline, shader: Shader<'_>) {
        if let Some(path) = outline {
            let paint = Paint {
                anti_alias: false,
                ..paint(shader)
            };
            self.pixmap
                .fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    pub fn fill(&mut self, outline: &Outline, shader: Shader<'_>) {
        if let Some(path) = outline {
            let paint = paint(shader);
            self.pixmap
                .fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, outline: &Outline, width: f32, shader: Shader<'_>) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = outline {
            let paint = paint(shader);
            self.pixmap
                .stroke_path(path, &paint, &stroke, self.transform, None);
        }
    }

    /// Fills an outline, with a dark line around it to lift it off what is behind.
    pub fn token(&mut self, outline: &Outline, shader: Shader<'_>) {
        self.stroke(
            outline,
            (9.0 / self.crop.scale).min(1.6),
            veil(super::palette::INK, 0.85),
        );
        self.fill(outline, shader);
    }

    /// Light that dies away from a point.
    pub fn glow(&mut self, centre: Point, radius: f32, rgb: u32, opacity: f32) {
        let stops = [(0.0, opacity), (0.45, opacity * 0.3), (1.0, 0.0)];
        let stops = stops.map(|(at, opacity)| GradientStop::new(at, colour(rgb, opacity)));
        let (point, identity) = ((centre[0], centre[1]).into(), Transform::identity());
        let light = RadialGradient::new(
            point,
            0.0,
            point,
            radius,
            stops.into(),
            SpreadMode::Pad,
            identity,
        );
        if let Some(light) = light {
            self.fill(&disc(centre, radius), light);
        }
    }

    /// Draws with the origin moved to `origin`, and turned clockwise by so many turns.
    pub fn placed(&mut self, [x, y]: Point, turns: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.transform;
        self.transform = before.pre_translate(x, y).pre_rotate(turns * 360.0);
        draw(self);
        self.transform = before;
    }

    /// How much of each pixel some outlines cover.
    pub fn mask(&self, outlines: &[Outline]) -> Mask {
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height()).expect(SIZED);
        for path in outlines.iter().flatten() {
            mask.fill_path(path, FillRule::Winding, true, self.transform);
        }
        mask
    }
}

fn paint(shader: Shader<'_>) -> Paint<'_> {
    Paint {
        shader,
        ..Paint::default()
    }
}
