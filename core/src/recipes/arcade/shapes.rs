//! Drawing a level from bars, blocks and corners, under a symmetry.

use crate::design::overhead::LevelFrame;
use crate::ground::Random;

/// The tiles of a level's genome: 1 for a wall.
pub(super) struct WallGrid<'a> {
    pub width: usize,
    pub height: usize,
    pub symmetry: u8,
    pub walls: &'a mut [u8],
}

/// A left, a top, a width and a height.
type WallRect = (i32, i32, i32, i32);

/// The symmetries, after 0 for none: a mirror, two mirrors, a half turn, and a quarter turn.
pub(super) const SYMMETRIES: u8 = 4;

/// The tiles that must be alike.
pub(super) fn images(
    symmetry: u8,
    (width, height): (usize, usize),
    x: usize,
    y: usize,
) -> [usize; 4] {
    let (x2, y2) = (width - 1 - x, height - 1 - y);
    let places = match symmetry {
        0 => [(x, y); 4],
        1 => [(x, y), (x2, y), (x, y), (x2, y)],
        3 => [(x, y), (x2, y2), (x, y), (x2, y2)],
        4 if width == height => [(x, y), (y2, x), (x2, y2), (y, x2)],
        _ => [(x, y), (x2, y), (x, y2), (x2, y2)],
    };
    places.map(|(x, y)| y * width + x)
}

impl<'a> WallGrid<'a> {
    /// A genome is its symmetry and then its tiles.
    pub fn of(site: &LevelFrame<'_>, genome: &'a mut [u8]) -> Self {
        Self {
            width: site.width,
            height: site.height,
            symmetry: genome[0],
            walls: &mut genome[1..],
        }
    }

    /// The tiles of a rectangle that are inside the outer wall.
    fn inside(
        &self,
        (left, top, across, down): WallRect,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let span = |from: i32, length: i32, side: usize| {
            from.max(1) as usize..(from + length).clamp(0, side as i32 - 1) as usize
        };
        let columns = span(left, across, self.width);
        span(top, down, self.height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn paint(&mut self, rect: WallRect, wall: u8) {
        for (x, y) in self.inside(rect) {
            for at in images(self.symmetry, (self.width, self.height), x, y) {
                self.walls[at] = wall;
            }
        }
    }

    fn any_rect(&self, (across, down): (i32, i32), random: &mut Random) -> WallRect {
        let left = random.between(1, self.width as i32 - 1 - across);
        (
            left,
            random.between(1, self.height as i32 - 1 - down),
            across,
            down,
        )
    }

    /// Adds a shape with room to pass all round it, if it finds a place. Says whether it did.
    pub fn add(&mut self, random: &mut Random) -> bool {
        let (long, short) = (random.between(3, 7), random.between(3, 5));
        let form = random.below(7);
        let (across, down) = match form {
            0 | 1 => (long, 1),
            2 => (short - 1, 2),
            _ => (long, short),
        };
        let size = if random.percent(50) {
            (across, down)
        } else {
            (down, across)
        };
        let is_clear = |&(left, top, across, down): &WallRect| {
            let mut around = self.inside((left - 1, top - 1, across + 2, down + 2));
            around.all(|(x, y)| self.walls[y * self.width + x] & 1 == 0)
        };
        let Some(rect) = (0..12).map(|_| self.any_rect(size, random)).find(is_clear) else {
            return false;
        };
        let (left, top, across, down) = rect;
        let sides = [
            (left, top, across, 1),
            (left + across - 1, top, 1, down),
            (left, top + down - 1, across, 1),
            (left, top, 1, down),
        ];
        let first = random.index(4);
        match form {
            0..=2 => self.paint(rect, 1),
            // A corner, a T or a cup.
            3 | 4 => (first..first + 2).for_each(|side| self.paint(sides[side % 4], 1)),
            5 => {
                let stems = [
                    (left + across / 2, top, 1, down),
                    (left, top + down / 2, across, 1),
                ];
                self.paint(sides[first], 1);
                self.paint(stems[first % 2], 1);
            }
            _ => (first..first + 3).for_each(|side| self.paint(sides[side % 4], 1)),
        }
        true
    }

    /// Clears a small patch.
    pub fn erase(&mut self, random: &mut Random) {
        let size = (random.between(1, 5), random.between(1, 5));
        self.paint(self.any_rect(size, random), 0);
    }

    /// The percentage of the tiles that are walls.
    pub fn density(&self) -> usize {
        100 * self.walls.iter().filter(|wall| **wall & 1 == 1).count() / self.walls.len()
    }
}
