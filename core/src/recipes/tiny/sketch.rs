//! Sketches: a route that crosses the level once for each tier, with obstacles sized to the hero.
//! A sketch is likely to pass, and proves nothing.

use super::Demands;
use super::certify::{Checked, Flaw};
use super::hero::HeroReach;
use super::tiers::{Obstacle, Tiers};
use crate::ground::Random;

/// Columns and rows of tiles, with both ends included.
#[derive(Clone, Copy)]
pub(super) struct TileRange {
    columns: (i32, i32),
    rows: (i32, i32),
}

/// The ledges on either side of a level's gate.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub before: TileRange,
    /// With a tile to spare around it.
    pub beyond: TileRange,
}

impl TileRange {
    pub fn contains(&self, (x, y): (i32, i32)) -> bool {
        (self.columns.0..=self.columns.1).contains(&x) && (self.rows.0..=self.rows.1).contains(&y)
    }
}

/// The ledge that is to be drawn next.
struct NextLedge {
    x: i32,
    length: i32,
    /// The row of the hero's feet, and the highest open one.
    floor: i32,
    ceiling: i32,
    /// The first and last rows of its tier.
    band: (i32, i32),
    /// Whether the tier is open to its top all along, and whether its gate is still to come.
    is_lofty: bool,
    has_gate: bool,
}

/// Draws on a level's tiles. Columns are counted along the tier in hand, from its first wall.
pub(super) struct Sketch<'a> {
    demands: &'a Demands<'a>,
    tiles: &'a mut [u8],
    random: &'a mut Random,
    is_leftward: bool,
    crossing: Option<Crossing>,
}

impl<'a> Sketch<'a> {
    pub fn new(demands: &'a Demands<'a>, tiles: &'a mut [u8], random: &'a mut Random) -> Self {
        Self {
            demands,
            tiles,
            random,
            is_leftward: false,
            crossing: None,
        }
    }

    /// The last column and row inside the border.
    fn inside(&self) -> (i32, i32) {
        let (width, height) = self.demands.size;
        (width as i32 - 2, height as i32 - 2)
    }

    fn area(&self, (first, last): (i32, i32), rows: (i32, i32)) -> TileRange {
        let wall = self.inside().0 + 1;
        let columns = match self.is_leftward {
            true => (wall - last, wall - first),
            false => (first, last),
        };
        TileRange { columns, rows }
    }

    fn fill(&mut self, columns: (i32, i32), rows: (i32, i32), tile: u8) {
        let (area, (right, bottom)) = (self.area(columns, rows), self.inside());
        for y in area.rows.0.max(1)..area.rows.1.min(bottom) + 1 {
            for x in area.columns.0.max(1)..area.columns.1.min(right) + 1 {
                self.tiles[(y * (right + 2) + x) as usize] = tile;
            }
        }
    }

    fn put(&mut self, x: i32, y: i32, tile: u8) {
        self.fill((x, x), (y, y), tile);
    }

    /// An empty room, with the start on its floor.
    pub fn bare_room(mut self) {
        let (demands, (right, bottom)) = (self.demands, self.inside());
        self.tiles.fill(demands.solid);
        self.fill((1, right), (1, bottom), demands.empty);
        self.put(3, bottom, demands.start);
        self.put(right, 1, demands.exit);
    }

    /// Draws a level whose gate is `excess` tiles more than the hero can jump, if there is room.
    /// Gives where that is, if the level has one.
    pub fn route(mut self, hero: HeroReach, gate: (Obstacle, i32)) -> Checked<Option<Crossing>> {
        let plan = Tiers::plan(self.demands, hero, gate, self.random);
        let mut floor = 0;
        self.is_leftward = self.random.percent(30);
        self.tiles.fill(self.demands.solid);
        for tier in 0..plan.count {
            floor = self.tier(&plan, tier, floor)?;
            self.is_leftward = !self.is_leftward;
        }
        Ok(self.crossing)
    }

    /// Draws ledges and obstacles from wall to wall, and gives the row of the last ledge.
    fn tier(&mut self, plan: &Tiers, tier: i32, last_floor: i32) -> Checked<i32> {
        let (demands, right, hero) = (self.demands, self.inside().0, plan.hero);
        let (band, is_last) = (plan.rows(tier), tier == plan.count - 1);
        let has_gate = demands.is_gated() && tier == plan.gate_tier;
        let (highest, lowest) = plan.floors(band, has_gate);
        let mut ledge = NextLedge {
            x: 1,
            floor: self.random.between(highest, lowest),
            is_lofty: !demands.is_side_view() || self.random.percent(35),
            length: hero.width + self.random.between(1, 3),
            ceiling: band.0,
            band,
            has_gate,
        };
        if tier > 0 {
            self.join(plan, &mut ledge, last_floor);
        }
        let end = if is_last { right } else { right - plan.shaft };
        loop {
            let room = end - (ledge.x + ledge.length) - hero.width;
            let is_gate = ledge.has_gate && (room < plan.gate_gap + 9 || self.random.percent(40));
            let is_done = room < 1 && !is_gate;
            let last = if is_done {
                right
            } else {
                ledge.x + ledge.length - 1
            };
            self.fill((ledge.x, last), (ledge.ceiling, ledge.floor), demands.empty);
            if ledge.x == 1 && tier == 0 {
                self.put(hero.width, ledge.floor, demands.start);
            }
            if is_done {
                break;
            }
            self.obstacle(plan, &mut ledge, room, is_gate)?;
        }
        if is_last {
            self.put(right, ledge.floor, demands.exit);
        }
        Ok(ledge.floor)
    }

    /// Opens the way from the last tier to this one's first ledge.
    fn join(&mut self, plan: &Tiers, ledge: &mut NextLedge, last_floor: i32) {
        let (shaft, empty) = ((1, plan.shaft), self.demands.empty);
        if plan.climbs && self.demands.is_side_view() {
            self.stairs(plan.hero, plan.shaft, (ledge.floor, last_floor));
            self.fill(shaft, (ledge.band.0, ledge.floor), empty);
            (ledge.x, ledge.length) = (1 + plan.shaft, ledge.length - 1);
        } else {
            let rows = (ledge.floor.min(last_floor), ledge.floor.max(last_floor));
            self.fill(shaft, rows, empty);
            ledge.length = ledge.length.max(plan.shaft + 1);
        }
    }

    /// Draws an obstacle in up to `room` columns after a ledge, and moves on to the next ledge.
    fn obstacle(
        &mut self,
        plan: &Tiers,
        ledge: &mut NextLedge,
        room: i32,
        is_gate: bool,
    ) -> Checked<()> {
        let (demands, hero, is_side_view) = (self.demands, plan.hero, self.demands.is_side_view());
        let (x, floor, (top, bottom)) = (ledge.x + ledge.length, ledge.floor, ledge.band);
        if is_gate && (plan.gate_gap > room + 1 || floor - plan.gate_rise < top + hero.height - 1) {
            return Err(Flaw::NoRoom);
        }
        ledge.has_gate &= !is_gate;
        let (highest, lowest) = plan.floors(ledge.band, ledge.has_gate);
        let gap = self.random.between(1, (2 * hero.span / 3).max(2)).min(room);
        let rise = self.random.between(-hero.rise, hero.rise);
        let after = |rise: i32| (floor - rise).max(highest).min(lowest);
        let (gap, next) = if is_gate {
            (plan.gate_gap, floor - plan.gate_rise)
        } else if is_side_view && (demands.hazard.is_none() || self.random.percent(25)) {
            (0, after(rise))
        } else {
            (gap, after(rise.min(hero.rise - (gap / 2).max(1))))
        };
        let ceiling = match ledge.is_lofty || is_gate {
            true => top,
            false => (floor.min(next) - plan.headroom() + 1 - self.random.between(0, 1)).max(top),
        };
        // The takeoff has the headroom of its jump.
        self.fill(
            (x - ledge.length.min(2), x - 1),
            (ceiling, floor - 1),
            demands.empty,
        );
        let columns = (x, x + gap - 1);
        match (is_gate && plan.gate == Obstacle::Wall, is_side_view) {
            (true, _) => {}
            (_, true) => {
                let pit = (floor.max(next) + self.random.between(1, 2)).min(bottom);
                self.fill(columns, (ceiling, pit), demands.empty);
                self.fill(columns, (pit, pit), demands.hazard.unwrap_or(demands.empty));
            }
            (_, false) => self.barrier(hero, columns, ledge.band, is_gate),
        }
        (ledge.x, ledge.floor, ledge.ceiling) = (x + gap, next, ceiling);
        ledge.length = hero.width + self.random.between(i32::from(!is_side_view), 3);
        if is_gate {
            let spare = i32::from(plan.gate != Obstacle::Wall);
            let lip = next + i32::from(plan.gate == Obstacle::Cliff);
            self.crossing = Some(Crossing {
                before: self.area((x - 2, x - 1), (top, floor)),
                beyond: self.area((ledge.x - spare, ledge.x + 1), (top, lip)),
            });
        }
        Ok(())
    }

    /// Opens a shaft between two floors, with steps on alternate sides.
    fn stairs(&mut self, hero: HeroReach, shaft: i32, (upper, lower): (i32, i32)) {
        self.fill((1, shaft), (upper, lower), self.demands.empty);
        let (mut floor, mut is_at_wall) = (upper + hero.rise, true);
        while floor < lower {
            let first = if is_at_wall {
                1
            } else {
                shaft + 1 - hero.width
            };
            let columns = (first, first + hero.width - 1);
            self.fill(columns, (floor + 1, floor + 1), self.demands.solid);
            (floor, is_at_wall) = (floor + hero.rise, !is_at_wall);
        }
    }

    /// Seen from above: a wall or a band of hazards, with a way through unless it is the gate.
    fn barrier(&mut self, hero: HeroReach, columns: (i32, i32), rows: (i32, i32), is_gate: bool) {
        let demands = self.demands;
        if let Some(hazard) = demands.hazard
            && (is_gate || self.random.percent(50))
        {
            self.fill(columns, rows, hazard);
        }
        if !is_gate {
            let door = self.random.between(rows.0, rows.1 - hero.height);
            self.fill(columns, (door, door + hero.height), demands.empty);
        }
    }
}
