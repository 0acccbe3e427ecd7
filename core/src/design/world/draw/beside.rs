//! Rooms seen from the side: rolling ground, a stair of ledges up to each doorway, and a roof that
//! hangs down where no jump goes. No step is more than the hero makes with ease.

use super::RoomPainter;
use crate::design::world::plan::Side;
use crate::design::world::sheet::{RoomRect, Spot};

/// The level floor inside a doorway.
const LANDING: i32 = 4;

impl RoomPainter<'_, '_> {
    /// The rows over a floor that a jump takes.
    fn headroom(&self) -> i32 {
        self.scale.0.height + self.scale.step() + 1
    }

    fn is_open(&self, at: Spot) -> bool {
        self.sheet.get(at) == self.paints.empty
    }

    /// The first row at or under a place that is not open.
    fn ground(&self, (x, y): Spot) -> i32 {
        (y..self.sheet.height)
            .find(|row| !self.is_open((x, *row)))
            .unwrap_or(self.sheet.height - 1)
    }

    /// Keeps the air over some columns of a floor, so that it can be stood on and jumped from.
    fn keep_air(&mut self, left: i32, width: i32, floor: i32) {
        let air = RoomRect::new((left, floor - self.headroom()), (width, self.headroom()));
        for at in air.spots() {
            if self.is_open(at) {
                self.sheet.keep(RoomRect::new(at, (1, 1)));
            }
        }
    }

    /// Lays the ground from one wall to the other.
    fn roll(&mut self) {
        let (width, height, step) = (self.sheet.width, self.sheet.height, self.scale.step());
        let lowest = |side: Side| {
            (self.ways.iter())
                .filter(|it| it.0.side == side && !it.1)
                .map(|it| it.0.floor())
                .max()
        };
        let mut ends = [Side::Left, Side::Right]
            .map(lowest)
            .map(|floor| floor.unwrap_or(0));
        // The ground rises to a doorway if the room is long enough, and otherwise lies low.
        let (deepest, climb) = (ends[0].max(ends[1]), (width - 2 * LANDING) / 5 * step);
        let base = if deepest >= height - 5 {
            deepest
        } else {
            height - self.random.between(1, 3)
        };
        ends = ends.map(|floor| {
            if floor > 0 && base - floor <= climb {
                floor
            } else {
                base
            }
        });
        let (top, mut left, mut floor) = (self.headroom() + 2, 1, ends[0]);
        let mut was_pit = true;
        while left < width - 1 {
            let is_last = width - 1 - left < LANDING + 3;
            let run = match () {
                () if is_last => width - 1 - left,
                () if left == 1 => LANDING,
                () => self.random.between(3, 5).min(width - 1 - LANDING - left),
            };
            // As many steps are left as will bring it to the far end's floor.
            let slack = (width - 1 - LANDING - left - run).max(0) / 5 * step + step;
            let is_flat = (floor - ends[1]).abs() <= slack - step;
            let is_pit = self.is_daring
                && !was_pit
                && !is_last
                && is_flat
                && floor < height - 1
                && self.random.percent(30);
            let hazard = self
                .paints
                .hazard
                .filter(|_| is_pit && self.scale.0.span > 2);
            if is_last {
                floor = ends[1];
            } else if left > 1 && hazard.is_none() && !was_pit {
                let wanted =
                    (floor + self.random.between(-step, step)).clamp(top.min(floor), height - 1);
                floor = wanted
                    .clamp(ends[1] - slack, ends[1] + slack)
                    .clamp(floor - step, floor + step);
            }
            let run = hazard.map_or(run, |_| run.min(self.scale.0.span - 2));
            self.sheet.fill(
                RoomRect::new((left, 1), (run, floor - 1)),
                self.paints.empty,
            );
            hazard.inspect(|hazard| {
                self.sheet
                    .fill(RoomRect::new((left, floor), (run, 1)), *hazard)
            });
            (left, was_pit) = (left + run, hazard.is_some());
        }
    }

    /// Lays a ledge at a wall and, unless it is a drop's, more that lead down from it.
    fn stair(&mut self, side: Side, mut floor: i32, is_drop: bool) {
        let (width, step, gait) = (self.sheet.width, self.scale.step(), self.scale.0);
        let plank = self.paints.plank.filter(|_| self.random.percent(40));
        let (mut way, mut run, mut tile) = (-side.outward().0, LANDING, self.paints.solid);
        let mut left = if way > 0 { 1 } else { width - 1 - run };
        loop {
            let under = (left..left + run).map(|x| self.ground((x, floor)));
            let (highest, lowest) = (
                under.clone().min().unwrap_or(floor),
                under.max().unwrap_or(floor),
            );
            // A gap that the hero could not walk through is filled in.
            let thickness = if highest - floor <= gait.height + 1
                && lowest - floor <= step.max(gait.height + 1)
                && tile == self.paints.solid
            {
                lowest - floor
            } else {
                1
            };
            self.sheet
                .fill(RoomRect::new((left, floor), (run, thickness)), tile);
            self.keep_air(left - 1, run + 2, floor);
            let edge = if way > 0 { left + run } else { left - 1 };
            let beside = self.ground((edge, floor));
            if is_drop
                || (beside - floor <= step
                    && Some(self.sheet.get((edge, beside))) != self.paints.hazard)
            {
                return;
            }
            let (gap, next) = (
                self.random.between(0, (gait.span - 3).clamp(0, 2)),
                self.random.between(3, 4),
            );
            let fits = |left: i32| left >= 1 && left + next < width;
            let onward = |way: i32| {
                if way > 0 {
                    left + run + gap
                } else {
                    left - gap - next
                }
            };
            let is_free = left > 1 && left + run < width - 1;
            if !fits(onward(way))
                || (is_free
                    && fits(onward(-way))
                    && 2 * step > gait.height + 2
                    && self.random.percent(30))
            {
                way = -way;
            }
            (left, run, floor) = (onward(way).clamp(1, width - 1 - next), next, floor + step);
            tile = plank.unwrap_or(self.paints.solid);
            if floor >= self.sheet.height - 1 {
                return;
            }
        }
    }

    /// Joins each doorway to the ground, the lowest first. With `digs`, it opens the way in too.
    pub(super) fn climb_to_doorways(&mut self, digs: bool) {
        let mut ways = heapless::Vec::<_, { crate::design::world::plan::MAX_WAYS }>::from_iter(
            self.ways.iter().copied(),
        );
        ways.sort_unstable_by_key(|(opening, _)| (-opening.floor(), opening.side as u8));
        for (opening, is_drop) in ways {
            let left = if opening.side == Side::Left {
                1
            } else {
                self.sheet.width - 2 - LANDING
            };
            let height = self.headroom().max(opening.span).min(opening.floor() - 1);
            if digs {
                self.sheet.fill(
                    RoomRect::new((left, opening.floor() - height), (LANDING + 1, height)),
                    self.paints.empty,
                );
            }
            self.stair(opening.side, opening.floor(), is_drop);
        }
    }

    /// Takes a tile off the lowest floor here and there, clear of the doorways and of what is kept.
    pub(super) fn dent(&mut self) {
        let floor = self.sheet.height - 2;
        for x in 2..self.sheet.width - 2 {
            if self.is_open((x, floor - 1)) && self.random.percent(35) {
                self.sheet
                    .fill(RoomRect::new((x, floor), (1, 1)), self.paints.empty);
            }
        }
    }

    /// Lowers the ceiling here and there, as far as leaves room for every jump.
    pub(super) fn roof(&mut self) {
        let (width, mut left) = (self.sheet.width, 1);
        for (opening, _) in self.ways {
            self.sheet.keep(opening.rect(self.sheet.whole()).grown(1));
        }
        let mut depth = self.random.between(0, 4);
        while left < width - 1 {
            let run = self.random.between(2, 4).min(width - 1 - left);
            let room = |x: i32| {
                let kept = (1..self.sheet.height).find(|y| self.sheet.is_kept((x, *y)));
                (self.ground((x, 1)) - self.headroom()).min(kept.unwrap_or(i32::MAX)) - 1
            };
            let most = ((left - 1).max(1)..(left + run + 1).min(width - 1))
                .map(room)
                .min()
                .unwrap_or(0)
                .max(0);
            depth = (depth + self.random.between(-2, 2)).clamp(most * 2 / 5, most);
            self.sheet
                .fill(RoomRect::new((left, 1), (run, depth)), self.paints.solid);
            left += run;
        }
    }

    /// Draws a whole room. If it is to hold a `prize`, it may give a high ledge for that.
    pub(super) fn cave(&mut self, prize: bool) -> Option<Spot> {
        self.roll();
        self.climb_to_doorways(false);
        let side = self.ways[0].0.side.opposite();
        let x = if side == Side::Left {
            2
        } else {
            self.sheet.width - 3
        };
        let floor = self.ground((x, 1)) - self.scale.step() * self.random.between(1, 3);
        let is_high =
            prize && self.is_daring && floor > self.scale.0.height + 2 && self.ways.len() == 1;
        if is_high {
            self.stair(side, floor, false);
        }
        self.roof();
        is_high.then_some((x, floor - 1))
    }
}
