//! Merging a figure's solid rectangles into outlines with no seams.

use std::collections::BTreeMap;

use ludogen_core::play::Form;

use super::brush::corners;
use crate::figure::{CELL, Figure, Point, Thing, distance};

/// The plane, cut along every edge of a solid rectangle into pieces that are full or empty.
pub struct Masses {
    cuts: [Vec<i32>; 2],
    /// Row by row. The piece at a column and row starts at those cuts.
    is_full: Vec<bool>,
}

impl Masses {
    pub fn of(figure: &Figure) -> Self {
        // What touches the border runs on beyond it, so that it shows no edge there.
        let snapped = |at: f32, axis: usize| match at.round() {
            at if at >= figure.size[axis] => (figure.size[axis] + 2.0 * CELL) as i32,
            at if at > 0.0 => at as i32,
            _ => (-2.0 * CELL) as i32,
        };
        let solids = figure.things.iter().filter(|thing| thing.tag == "solid");
        let spans =
            solids.filter_map(|thing| match thing.form {
                Form::Rect { corner, size } => Some([0, 1].map(|axis| {
                    [corner[axis], corner[axis] + size[axis]].map(|at| snapped(at, axis))
                })),
                _ => None,
            });
        let cuts = [0, 1].map(|axis| {
            let mut cuts: Vec<_> = spans.clone().flat_map(|span| span[axis]).collect();
            cuts.sort_unstable();
            cuts.dedup();
            cuts
        });
        let mut is_full = vec![false; cuts[0].len() * cuts[1].len()];
        for span in spans {
            let [[left, right], [top, bottom]] =
                [0, 1].map(|axis| span[axis].map(|at| cuts[axis].partition_point(|cut| *cut < at)));
            for row in top..bottom {
                is_full[row * cuts[0].len()..][left..right.max(left)].fill(true);
            }
        }
        Self { cuts, is_full }
    }

    fn full(&self, column: usize, row: usize) -> bool {
        let [columns, rows] = [0, 1].map(|axis| self.cuts[axis].len());
        column < columns && row < rows && self.is_full[row * columns + column]
    }

    pub fn covers(&self, point: Point) -> bool {
        let [column, row] = [0, 1].map(|axis| {
            let after = self.cuts[axis].partition_point(|cut| *cut as f32 <= point[axis]);
            after.wrapping_sub(1)
        });
        self.full(column, row)
    }

    /// The sides of the box around a thing, clockwise, but for those that a mass wholly hides.
    pub fn open_sides(&self, thing: &Thing) -> Vec<[Point; 2]> {
        let (corner, size) = thing.bounds();
        let corners = corners(corner, size);
        let is_open = |[from, to]: &[Point; 2]| {
            let length = distance(*from, *to);
            let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            let probes = (4.0 * length / CELL).ceil().min(2000.0);
            let mut along = (0..probes as u32).map(|probe| (probe as f32 + 0.5) / probes * length);
            along.any(|along| !self.covers([from[0] + x * along + y, from[1] + y * along - x]))
        };
        let sides = (0..4).map(|side| [corners[side], corners[(side + 1) % 4]]);
        sides.filter(is_open).collect()
    }

    /// The corners of each mass, clockwise, and of each hole in one, the other way.
    pub fn outlines(&self) -> Vec<Vec<Point>> {
        const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let moved = |(x, y): (usize, usize), way: usize| {
            let (dx, dy) = STEPS[way % 4];
            (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
        };
        // From each crossing of cuts, the ways that have a mass on the right and none on the left.
        let mut edges = BTreeMap::<_, [bool; 4]>::new();
        let columns = self.cuts[0].len();
        for index in (0..self.is_full.len()).filter(|index| self.is_full[*index]) {
            let piece = (index % columns, index / columns);
            let mut corner = piece;
            for way in 0..4 {
                let (x, y) = moved(piece, way + 3);
                if !self.full(x, y) {
                    edges.entry(corner).or_default()[way] = true;
                }
                corner = moved(corner, way);
            }
        }

        let mut outlines = Vec::new();
        let starts: Vec<_> = edges.keys().copied().collect();
        for (start, first) in starts
            .into_iter()
            .flat_map(|at| [0, 1, 2, 3].map(|way| (at, way)))
        {
            if !edges[&start][first] {
                continue;
            }
            let (mut at, mut way, mut corners) = (start, first, Vec::new());
            loop {
                at = moved(at, way);
                let ways = edges.entry(at).or_default();
                // Turning right first keeps apart two masses that touch only at a corner.
                let turns = [1, 0, 3].map(|turn| (way + turn) % 4);
                let Some(next) = turns.into_iter().find(|next| ways[*next]) else {
                    break;
                };
                ways[next] = false;
                if next != way {
                    corners.push([self.cuts[0][at.0] as f32, self.cuts[1][at.1] as f32]);
                }
                way = next;
                if (at, way) == (start, first) {
                    break;
                }
            }
            outlines.push(corners);
        }
        outlines
    }
}

#[cfg(test)]
mod tests {
    use ludogen_core::ground::Grid;

    use super::*;

    fn corner_counts(width: usize, tiles: &[u8]) -> Vec<usize> {
        let outlines = Masses::of(&Figure::of_grid(Grid::new(width, tiles))).outlines();
        outlines.iter().map(Vec::len).collect()
    }

    #[test]
    fn tiles_merge_along_their_sides_but_not_at_their_corners() {
        assert_eq!(corner_counts(3, b"####.."), [6]);
        assert_eq!(corner_counts(2, b"#..#"), [4, 4]);
        assert_eq!(corner_counts(3, b"####.####"), [4, 4]);
        assert!(corner_counts(1, b".").is_empty());
    }
}
