//! Rooms seen from above: lanes from the doorways to the middle, and things that stand around them.

use super::RoomPainter;
use crate::design::world::sheet::RoomRect;

impl RoomPainter<'_, '_> {
    /// Opens a lane from each doorway to one place, and keeps them open.
    pub(super) fn clear_lanes(&mut self) {
        let (whole, wide) = (self.sheet.whole(), self.scale.fit() + 1);
        let inside = whole.grown(-1);
        let mut along = |length: i32| {
            self.random
                .between(1 + (length - wide) / 4, (3 * (length - wide) / 4).max(1))
        };
        let hub = RoomRect::new((along(whole.width), along(whole.height)), (wide, wide));
        for (opening, _) in self.ways {
            let gap = opening.rect(whole);
            let bend = match opening.side.is_upright() {
                true => RoomRect::new((hub.x, gap.y), (wide, gap.height)),
                false => RoomRect::new((gap.x, hub.y), (gap.width, wide)),
            };
            for at in gap
                .joined(&bend)
                .spots()
                .chain(bend.joined(&hub).spots())
                .filter(|at| inside.contains(*at))
            {
                self.sheet.set(at, self.paints.empty);
                self.sheet.keep(RoomRect::new(at, (1, 1)));
            }
        }
    }

    /// Fills an area, and perhaps its images across the room's middle lines.
    fn mirrored(&mut self, area: RoomRect, (across, down): (bool, bool), tile: u8) {
        let (width, height) = (self.sheet.width, self.sheet.height);
        for (flips_x, flips_y) in [
            (false, false),
            (across, false),
            (false, down),
            (across, down),
        ] {
            let x = if flips_x {
                width - area.right()
            } else {
                area.x
            };
            let y = if flips_y {
                height - area.bottom()
            } else {
                area.y
            };
            let image = RoomRect { x, y, ..area };
            // Half of a pool or a pillar would look like a mistake.
            if image.spots().all(|at| !self.sheet.is_kept(at)) {
                self.sheet.fill(image, tile);
            }
        }
    }

    /// Takes small bites out of the floor along the walls.
    pub(super) fn nibble(&mut self) {
        let (width, height) = (self.sheet.width, self.sheet.height);
        for (opening, _) in self.ways {
            self.sheet.keep(opening.rect(self.sheet.whole()).grown(2));
        }
        for _ in 0..self.random.between(2, 2 + (width + height) / 8) {
            let (length, [x, y]) = (
                self.random.between(1, 4),
                [width, height].map(|it| self.random.between(1, it - 2)),
            );
            let area = match self.random.below(4) {
                0 => RoomRect::new((x, 1), (length.min(width - 1 - x), 1)),
                1 => RoomRect::new((x, height - 2), (length.min(width - 1 - x), 1)),
                2 => RoomRect::new((1, y), (1, length.min(height - 1 - y))),
                _ => RoomRect::new((width - 2, y), (1, length.min(height - 1 - y))),
            };
            self.mirrored(area, (false, false), self.paints.solid);
        }
    }

    pub(super) fn chamber(&mut self) {
        let (inside, fit) = (self.sheet.whole().grown(-1), self.scale.fit());
        self.sheet.fill(inside, self.paints.empty);
        self.clear_lanes();
        let symmetry = (self.random.percent(75), self.random.percent(75));
        if self.random.percent(60) {
            let size = (
                self.random.between(1, inside.width / 4),
                self.random.between(1, inside.height / 4),
            );
            self.mirrored(RoomRect::new((1, 1), size), symmetry, self.paints.solid);
        }
        self.nibble();
        let (wanted, mut placed) = (
            self.random
                .between(1, 1 + inside.width * inside.height / 70),
            0,
        );
        for _ in 0..24 {
            let hazard = self
                .paints
                .hazard
                .filter(|_| self.is_daring && self.random.percent(40));
            let size = match (hazard, self.random.below(4)) {
                (Some(_), _) => (self.random.between(2, 4), self.random.between(2, 3)),
                (_, 0) => (self.random.between(3, 5), 1),
                (_, 1) => (1, self.random.between(3, 4)),
                (_, side) => (side as i32 - 1, side as i32 - 1),
            };
            let corner = [inside.width - size.0, inside.height - size.1]
                .map(|room| self.random.between(1, room.max(1)));
            let area = RoomRect::new(corner.into(), size);
            // With a way all round it, it cuts nothing off.
            let is_clear = area
                .grown(fit)
                .spots()
                .all(|at| self.sheet.get(at) == self.paints.empty);
            if placed < wanted && is_clear && area.spots().all(|at| !self.sheet.is_kept(at)) {
                self.mirrored(area, symmetry, hazard.unwrap_or(self.paints.solid));
                placed += 1;
            }
        }
    }
}
