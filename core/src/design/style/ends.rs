//! Where a level starts and ends: where the examples do, or else at the ends of its longer side.

use super::board::{PatchBounds, StyleGrid};
use super::model::{Census, ExampleSpan, class};
use super::way::{footing, shuffled};

/// Places are held in these parts of an example's width and height.
const PARTS: i32 = 1024;
/// The end of a level is this many tiles deep.
const DEPTH: i32 = 3;
/// The start is kept this many tiles from hazards and enemies, if it can be.
const SAFE: i32 = 3;
/// What it costs a start to have nothing under it.
const AFLOAT: i32 = 40;

/// The box round all the starts of the examples, or round all their exits.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct EndBounds {
    count: u32,
    /// The least and the greatest place along each axis.
    shares: [[i32; 2]; 2],
}

impl EndBounds {
    pub fn note(&mut self, (x, y): (i32, i32), sheet: &ExampleSpan) {
        for (axis, (at, last)) in [(x, sheet.width - 1), (y, sheet.height - 1)]
            .into_iter()
            .enumerate()
        {
            let (share, [least, most]) = (at * PARTS / last, self.shares[axis]);
            let least = if self.count == 0 { share } else { least };
            self.shares[axis] = [least.min(share), most.max(share)];
        }
        self.count += 1;
    }

    /// The same part of a level, with some room round it.
    fn area(&self, census: &Census, size: [i32; 2]) -> PatchBounds {
        let range = |axis: usize| {
            let [least, most] = self.shares[axis].map(|it| it * (size[axis] - 1) / PARTS);
            let room = (size[axis] / 6).clamp(2, 6);
            match axis {
                // The ground of a level that scrolls may be at any height.
                _ if census.scrolls(1 - axis) => (0, size[axis]),
                _ if census.scrolls(axis) && most < size[axis] / 4 => (0, DEPTH.max(most + 2)),
                _ if census.scrolls(axis) && least > 3 * size[axis] / 4 => {
                    ((size[axis] - DEPTH).min(least - 1), size[axis])
                }
                _ => (least - room, most + room + 1),
            }
        };
        let (across, down) = (range(0), range(1));
        let area = PatchBounds {
            from: [across.0, down.0],
            to: [across.1, down.1],
        };
        area.within(PatchBounds {
            from: [0, 0],
            to: size,
        })
    }

    fn is_early(&self, axis: usize) -> Option<bool> {
        (self.count > 0).then(|| self.shares[axis][0] + self.shares[axis][1] < PARTS)
    }
}

/// Where the start goes, and where the exit does.
pub(super) fn areas(census: &Census, board: &StyleGrid<'_>) -> [PatchBounds; 2] {
    let edge = census.terms.end_side.checked_sub(1);
    let (size, long) = (
        board.size,
        edge.map_or(board.long_axis(), |it| usize::from(it < 2)),
    );
    // Levels lead away from a start that was drawn, or as the examples do, or to the right, or up.
    let is_early = |at: [i32; 2]| 2 * at[long] < size[long];
    let starts_early = (edge.map(|edge| edge % 2 == 1))
        .or(board.start().map(is_early))
        .or(board.exit().map(|exit| !is_early(exit)))
        .or(census.start.is_early(long))
        .or(census.exit.is_early(long).map(|is_early| !is_early))
        .unwrap_or(long == 0);
    let end = |is_early: bool, depth: i32| {
        let mut area = board.whole();
        match is_early {
            true => area.to[long] = depth.min(size[long] / 2),
            false => area.from[long] = size[long] - depth.min(size[long] / 2),
        }
        area
    };
    // A place to stand is seldom in the very top rows, and a closed level has a wall there.
    let depth = DEPTH + i32::from(!census.has_sky()) + 2 * long as i32;
    let usual = |marks: EndBounds, is_early: bool| match marks.is_early(long) {
        Some(side) if side == is_early || !census.scrolls(long) => marks.area(census, size),
        _ => end(is_early, depth),
    };
    let start = match (board.start(), edge) {
        (Some(start), _) => PatchBounds::of(start),
        (None, Some(_)) => end(starts_early, depth),
        (None, None) => usual(census.start, starts_early),
    };
    let exit = match (board.exit(), edge) {
        (Some(exit), _) => PatchBounds::of(exit),
        (None, Some(_)) => end(!starts_early, census.terms.end_depth.into()),
        (None, None) => usual(census.exit, !starts_early),
    };
    [start, exit]
}

/// The best tile for the start, and how far it is from ideal: in its area, on the ground and safe.
pub(super) fn start(census: &Census, board: &StyleGrid<'_>, salt: u32) -> ([i32; 2], i32) {
    let ([area, exit], whole) = (areas(census, board), board.whole());
    if let Some(start) = board.start() {
        let is_held = |below: u8| census.terms.gaits[0].footing(below) >= footing::SOLID;
        let stands = !census.is_side_view() || is_held(board.tile(start[0], start[1] + 1));
        return (start, if stands { 0 } else { AFLOAT });
    }
    let (gait, long) = (&census.terms.gaits[0], board.long_axis());
    let class_at = |x: i32, y: i32| whole.contains(x, y).then(|| census.class(board.tile(x, y)));
    let mut best = (AFLOAT + 8 * SAFE, 0, area.nearest([1, 1]));
    for [x, y] in area.grown(SAFE).within(whole.grown(-1)).places() {
        let is_clear = |up: i32| class_at(x, y - up).is_none_or(|it| it == class::EMPTY);
        let ground = match gait.footing(board.tile(x, y + 1)) {
            _ if !(0..gait.height).all(is_clear) || board.is_drawn(x, y) => continue,
            _ if !census.is_side_view() => 0,
            footing::SOLID => 0,
            footing::PLATFORM => 2,
            _ => continue,
        };
        let mut cost = ground + 8 * area.distance([x, y]);
        for (dx, dy) in (-SAFE..=SAFE).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let is_near = whole.contains(x + dx, y + dy) && cost <= best.0;
            cost += match is_near.then(|| board.tile(x + dx, y + dy)) {
                Some(tile) if gait.footing(tile) == footing::DEADLY => (2 - dx.abs()).max(0),
                Some(tile) if gait.footing(tile) == footing::ENEMY => 2 * (SAFE + 1 - dx.abs()),
                _ => 0,
            };
        }
        if census.has_sky() {
            // A level that scrolls opens with a run-up.
            let way = if exit.from[0] > x { 1 } else { -1 };
            let is_level = |by: &i32| {
                [y, y + 1].map(|y| class_at(x + way * by, y))
                    == [class::EMPTY, class::SOLID].map(Some)
            };
            cost += 3 * (SAFE - (1..=SAFE).take_while(is_level).count() as i32);
        }
        // Where it is for us to say, it is as far as can be from the exit, and low down.
        let rank = match census.start.count {
            0 if exit.from[long] > area.from[long] => {
                [x, y][long] + (whole.to[1] - y) * (1 - long as i32)
            }
            0 => whole.to[long] - [x, y][long],
            _ => (shuffled(board.index(x, y), salt) >> 26) as i32,
        };
        let walls = [-1, 1].map(|dx| i32::from(class_at(x + dx, y) == Some(class::SOLID)));
        best = best.min((cost, rank + 2 * (walls[0] + walls[1]), [x, y]));
    }
    (best.2, best.0)
}
