//! Shapes, and the cells of a grid that they cover.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(crate) type Vertex = [f64; 2];
/// A column and a row.
pub(crate) type Spot = [i64; 2];

/// A polygon is sampled at this many points along each side of a cell.
const SAMPLES: i64 = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bounds {
    pub corner: Vertex,
    pub size: Vertex,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vertex>) -> Option<Self> {
        let ends = points.into_iter().map(|point| [point; 2]);
        let [corner, far] = ends.reduce(|[least, most], [point, _]| {
            [
                [0, 1].map(|axis| least[axis].min(point[axis])),
                [0, 1].map(|axis| most[axis].max(point[axis])),
            ]
        })?;
        let size = [0, 1].map(|axis| far[axis] - corner[axis]);
        Some(Self { corner, size })
    }

    /// The point that is so far across and down it, from 0 to 1.
    pub fn at(&self, share: Vertex) -> Vertex {
        [0, 1].map(|axis| self.corner[axis] + share[axis] * self.size[axis])
    }

    pub fn corners(&self) -> [Vertex; 4] {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|share| self.at(share))
    }

    /// Along one axis, the cells whose middles it covers, or else the one under its own middle.
    fn cells(&self, axis: usize) -> RangeInclusive<i64> {
        let (from, length) = (self.corner[axis], self.size[axis]);
        match [(from - 0.5).ceil(), (from + length - 0.5).ceil() - 1.0] {
            [first, last] if first <= last => whole(first)..=whole(last),
            _ => whole(from + length / 2.0)..=whole(from + length / 2.0),
        }
    }
}

/// Rounds down, to a number that is small enough to add to.
pub(crate) fn whole(at: f64) -> i64 {
    i64::from(at.floor() as i32)
}

/// How a shape fills a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellCover {
    Whole,
    Part,
    /// As a floor that rises to the right.
    Rising,
    Falling,
}

#[derive(Clone)]
pub(crate) enum ObjectOutline {
    /// Upright. A point is one with no size.
    Box(Bounds),
    Polygon(Vec<Vertex>),
    Line(Vec<Vertex>),
}

impl ObjectOutline {
    pub(super) fn ellipse(rect: Bounds) -> Self {
        let point = |step: u8| {
            let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / 32.0).sin_cos();
            rect.at([0.5 + cos / 2.0, 0.5 + sin / 2.0])
        };
        Self::Polygon((0..32).map(point).collect())
    }

    /// The same shape, with each point moved.
    pub(super) fn mapped(&self, moved: impl Fn(Vertex) -> Vertex) -> Self {
        let all = |points: &[Vertex]| points.iter().map(|point| moved(*point)).collect::<Vec<_>>();
        match self {
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Line(points) => Self::Line(all(points)),
            Self::Box(rect) => {
                let corners = all(&rect.corners());
                let is_upright = (corners.windows(2))
                    .all(|side| (0..2).any(|axis| (side[0][axis] - side[1][axis]).abs() < 1e-6));
                match is_upright {
                    true => Self::Box(Bounds::around(corners).unwrap_or_default()),
                    false => Self::Polygon(corners),
                }
            }
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box(rect) => *rect,
            Self::Polygon(points) | Self::Line(points) => {
                Bounds::around(points.iter().copied()).unwrap_or_default()
            }
        }
    }

    /// About how many steps [`ObjectOutline::cover`] takes.
    pub(super) fn work(&self, [first, last]: [Spot; 2]) -> usize {
        let size = self.bounds().size;
        let [columns, rows] =
            [0, 1].map(|axis| whole(size[axis]).clamp(0, last[axis] - first[axis]) as usize + 1);
        match self {
            Self::Box(_) => columns * rows,
            Self::Polygon(points) => 8 * columns * rows + rows * points.len(),
            Self::Line(points) => points.len() * (columns + rows),
        }
    }

    /// The cells from `first` to `last` that it covers. Its own lengths are in cells.
    pub(super) fn cover(&self, [first, last]: [Spot; 2]) -> Vec<(Spot, CellCover)> {
        let clip = |axis: usize, range: RangeInclusive<i64>| {
            first[axis].max(*range.start())..=last[axis].min(*range.end())
        };
        let boxed = |rect: Bounds, fill| {
            let [columns, rows] = [0, 1].map(|axis| clip(axis, rect.cells(axis)));
            let row = move |y| columns.clone().map(move |x| ([x, y], fill));
            rows.flat_map(row).collect::<Vec<_>>()
        };
        match self {
            Self::Box(rect) => {
                let mut edges = rect.corner.into_iter().chain(rect.at([1.0; 2]));
                let is_aligned = edges.all(|at| (at - at.round()).abs() <= 0.25);
                let is_thin = rect.size.iter().any(|side| *side < 0.5);
                match is_aligned && !is_thin {
                    true => boxed(*rect, CellCover::Whole),
                    false => boxed(*rect, CellCover::Part),
                }
            }
            Self::Line(points) => {
                let sides = points.windows(2).map(|ends| [ends[0], ends[1]]);
                sides.flat_map(|ends| under(ends, [first, last])).collect()
            }
            Self::Polygon(points) => {
                let masks = sampled(points, self.bounds(), [first, last]).into_iter();
                let cells: Vec<_> = masks.filter_map(|(at, it)| Some((at, fill(it)?))).collect();
                match cells.is_empty() {
                    true => boxed(self.bounds(), CellCover::Part),
                    false => cells,
                }
            }
        }
    }
}

/// The cells of a line, which is the top of a floor or the side of a wall.
fn under([from, to]: [Vertex; 2], [first, last]: [Spot; 2]) -> Vec<(Spot, CellCover)> {
    let step = [0, 1].map(|axis| to[axis] - from[axis]);
    let along = usize::from(step[1].abs() > 1.25 * step[0].abs());
    let slope = step[1 - along] / step[along];
    let fill = match slope {
        _ if along == 1 => CellCover::Part,
        ..=-0.75 => CellCover::Rising,
        0.75.. => CellCover::Falling,
        _ => CellCover::Part,
    };
    let span = Bounds::around([from, to]).unwrap_or_default().cells(along);
    let cell = |at: i64| {
        let across = from[1 - along] + (at as f64 + 0.5 - from[along]) * slope;
        let mut cell = [whole(across + 0.25); 2];
        cell[along] = at;
        let is_inside = (first[1 - along]..=last[1 - along]).contains(&cell[1 - along]);
        (is_inside && slope.is_finite()).then_some((cell, fill))
    };
    (first[along].max(*span.start())..=last[along].min(*span.end()))
        .filter_map(cell)
        .collect()
}

/// For each cell that a polygon touches, a byte for each row of samples, with a bit for each.
fn sampled(points: &[Vertex], bounds: Bounds, [first, last]: [Spot; 2]) -> BTreeMap<Spot, [u8; 8]> {
    let scale = SAMPLES as f64;
    let mut masks = BTreeMap::<_, [u8; 8]>::new();
    let [top, bottom] = [0.0, 1.0].map(|share| whole(bounds.at([share; 2])[1] * scale));
    for row in top.max(first[1] * SAMPLES)..=bottom.min((last[1] + 1) * SAMPLES - 1) {
        let y = (row as f64 + 0.5) / scale;
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        let mut crossings: Vec<_> = (sides.filter(|(a, b)| (a[1] <= y) != (b[1] <= y)))
            .map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
            .map(|x| whole(x * scale + 0.5).clamp(first[0] * SAMPLES, (last[0] + 1) * SAMPLES))
            .collect();
        crossings.sort_unstable();
        for run in crossings.chunks_exact(2).filter(|run| run[0] < run[1]) {
            for column in run[0].div_euclid(SAMPLES)..=(run[1] - 1).div_euclid(SAMPLES) {
                let below = |end: i64| (1u16 << (end - column * SAMPLES).clamp(0, SAMPLES)) - 1;
                let mask = masks.entry([column, row.div_euclid(SAMPLES)]).or_default();
                mask[row.rem_euclid(SAMPLES) as usize] |= (below(run[1]) ^ below(run[0])) as u8;
            }
        }
    }
    masks
}

/// A gentle slope becomes one of 45 degrees where it leaves the floor, and whole tiles after that.
fn fill(mask: [u8; 8]) -> Option<CellCover> {
    let height = |column: u8| mask.iter().filter(|row| *row >> column & 1 == 1).count() as i32;
    let [left, right] = [height(0), height(7)];
    let is_floor = mask.windows(2).all(|rows| rows[0] & !rows[1] == 0);
    let is_straight = (left + right - height(3) - height(4)).abs() <= 1;
    let is_slope = is_floor && is_straight && left.min(right) <= 2 && (left - right).abs() >= 3;
    match u64::from_le_bytes(mask).count_ones() {
        _ if is_slope && left < right => Some(CellCover::Rising),
        _ if is_slope => Some(CellCover::Falling),
        56.. => Some(CellCover::Whole),
        28.. => Some(CellCover::Part),
        _ => None,
    }
}
