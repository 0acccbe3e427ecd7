//! Sketches: a route that crosses the level once for each tier, with obstacles sized to the hero.
//! A sketch is likely to pass, and proves nothing.

use super::Demands;
use super::certify::{Checked, Flaw};
use crate::ground::{Budget, Random};
use crate::play::{Course, Status};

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

/// The hero's size, and the height and length of a standing jump, in tiles.
#[derive(Clone, Copy)]
pub(super) struct HeroReach {
    width: i32,
    height: i32,
    rise: i32,
    pub span: i32,
}

impl Default for HeroReach {
    /// A guess, for a game that refuses the bare room.
    fn default() -> Self {
        Self {
            width: 1,
            height: 1,
            rise: 2,
            span: 3,
        }
    }
}

impl HeroReach {
    /// Tries each hold in [`Sketch::bare_room`], without what the level must need.
    pub fn measure(
        demands: &Demands<'_>,
        course: &Course<'_>,
        state: &mut [u64],
        budget: &mut Budget,
    ) -> Self {
        let (info, size) = (demands.info(), course.start(state).body());
        let (second, tile) = (info.frame_rate, info.tile_units.unsigned_abs());
        let (mut rise, mut span) = (0, 0);
        let holds = info.holds.iter().filter(|_| demands.is_side_view());
        for hold in holds.filter(|hold| *hold & demands.requires == 0) {
            let mut runner = course.start(state);
            (0..second / 4).for_each(|_| _ = runner.step(0));
            let (ground, mut height) = (runner.body(), 0);
            budget.charge(second.into());
            for _ in 0..2 * second {
                if runner.step(*hold) != Status::Playing {
                    break;
                }
                let body = runner.body();
                if body.y < ground.y {
                    height = height.max(body.y.abs_diff(ground.y));
                    span = span.max(body.x.abs_diff(ground.x));
                } else if height > 0 {
                    break;
                }
            }
            rise = rise.max(height);
        }
        let tiles = |units: u32| (units / tile).min(64) as i32;
        Self {
            width: tiles(size.width.unsigned_abs() + tile - 1).max(1),
            height: tiles(size.height.unsigned_abs() + tile - 1).max(1),
            rise: tiles(rise),
            span: tiles(span),
        }
    }
}

/// The obstacle that cannot be passed without what the level must need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// A stretch of hazards.
    Gap,
    Cliff,
    /// A wall from floor to ceiling, for a mechanic that moves the player.
    Wall,
}

impl Obstacle {
    pub fn draw(demands: &Demands<'_>, random: &mut Random) -> Self {
        let may_teleport = (demands.rules.mechanic).is_some_and(|it| !it.field().setting);
        match random.below(3) {
            0 if may_teleport => Self::Wall,
            1 if demands.is_side_view() => Self::Cliff,
            _ if demands.hazard.is_some() => Self::Gap,
            _ if demands.is_side_view() => Self::Cliff,
            _ => Self::Wall,
        }
    }
}

/// Draws on a level's tiles. Columns are counted along the tier in hand, from its first wall.
pub(super) struct Sketch<'a> {
    demands: &'a Demands<'a>,
    tiles: &'a mut [u8],
    random: &'a mut Random,
    is_leftward: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(demands: &'a Demands<'a>, tiles: &'a mut [u8], random: &'a mut Random) -> Self {
        Self {
            demands,
            tiles,
            random,
            is_leftward: false,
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
    pub fn route(
        mut self,
        hero: HeroReach,
        (gate, excess): (Obstacle, i32),
    ) -> Checked<Option<Crossing>> {
        let (demands, (right, last_row)) = (self.demands, self.inside());
        let (empty, is_side_view) = (demands.empty, demands.is_side_view());
        let (gate_gap, gate_rise) = match gate {
            _ if !demands.is_gated() => (0, 0),
            Obstacle::Gap => ((hero.span + excess).max(2), 0),
            Obstacle::Cliff => (0, hero.rise + excess.max(1)),
            Obstacle::Wall => (1, 0),
        };
        // The other obstacles ask for less than the hero can do, which leaves room for more tiers.
        let gate_band = hero.height + gate_rise + 2;
        let rise_in_two_tiers = match last_row - 1 - gate_band.max(last_row / 2) - hero.height - 2 {
            ..=0 => hero.rise,
            rise => rise,
        };
        let hero = HeroReach {
            rise: hero.rise.min(hero.height + 1).min(rise_in_two_tiers),
            span: hero.span.min(2 * hero.height + 4),
            ..hero
        };
        let headroom = hero.height + hero.rise;
        let least_band = match is_side_view {
            true => headroom + 2,
            false => 3 * hero.height + 1,
        };
        // The gate's tier has the rows that it needs, and all share the rest.
        let taller = (gate_band - least_band).clamp(0, last_row / 2);
        let shared = last_row + 1 - taller;
        let most_tiers = (shared / (least_band + 1)).max(1);
        let tiers = self.random.between(most_tiers.min(2), most_tiers);
        let gate_tier = self.random.between(0, tiers - 1);
        let climbs = self.random.percent(50) && (!is_side_view || 2 * hero.rise > hero.height + 1);
        // The columns at the end of a tier that lead to the next.
        let shaft = (hero.width + 1) << u32::from(climbs && is_side_view);
        let (mut crossing, mut last_floor) = (None, 0);
        self.is_leftward = self.random.percent(30);
        self.tiles.fill(demands.solid);
        for tier in 0..tiers {
            let place = |tier| if climbs { tiers - 1 - tier } else { tier };
            let edge = |at: i32| shared * at / tiers + taller * i32::from(at > place(gate_tier));
            let (top, bottom) = (edge(place(tier)) + 1, edge(place(tier) + 1) - 1);
            let is_last = tier == tiers - 1;
            let end = if is_last { right } else { right - shaft };
            let mut has_gate = demands.is_gated() && tier == gate_tier;
            // The rows that the feet may be in. Under the lowest there is a row for hazards.
            let lowest = bottom - i32::from(is_side_view);
            let highest = |has_gate: bool| match is_side_view {
                true => (top - 1 + headroom.max(hero.height + gate_rise * i32::from(has_gate)))
                    .min(lowest),
                false => lowest,
            };
            let mut floor = self.random.between(highest(has_gate), lowest);
            let is_lofty = !is_side_view || self.random.percent(35);
            let (mut x, mut ceiling) = (1, top);
            let mut length = hero.width + self.random.between(1, 3);
            if tier > 0 && climbs && is_side_view {
                self.stairs(hero, shaft, (floor, last_floor));
                self.fill((1, shaft), (top, floor), empty);
                (x, length) = (1 + shaft, length - 1);
            } else if tier > 0 {
                let rows = (floor.min(last_floor), floor.max(last_floor));
                self.fill((1, shaft), rows, empty);
                length = length.max(shaft + 1);
            }
            loop {
                // A ledge, and then an obstacle if there is room for one and for a ledge after it.
                let room = end - (x + length) - hero.width;
                let is_gate = has_gate && (room < gate_gap + 9 || self.random.percent(40));
                let is_done = room < 1 && !is_gate;
                if is_done {
                    length = if climbs || is_last { right } else { end } - x + 1;
                }
                self.fill((x, x + length - 1), (ceiling, floor), empty);
                if x == 1 && tier == 0 {
                    self.put(hero.width, floor, demands.start);
                }
                x += length;
                if is_done {
                    break;
                } else if is_gate
                    && (gate_gap > room + 1 || floor - gate_rise < top + hero.height - 1)
                {
                    return Err(Flaw::NoRoom);
                }
                has_gate &= !is_gate;
                let mut gap = self.random.between(1, (2 * hero.span / 3).max(2)).min(room);
                let mut rise = self.random.between(-hero.rise, hero.rise);
                if is_gate {
                    (gap, rise) = (gate_gap, gate_rise);
                } else if is_side_view && (demands.hazard.is_none() || self.random.percent(25)) {
                    gap = 0;
                } else {
                    rise = rise.min(hero.rise - gap / 2).min(hero.rise - 1);
                }
                let next = match is_gate {
                    true => floor - rise,
                    false => (floor - rise).max(highest(has_gate)).min(lowest),
                };
                if !is_lofty && !is_gate {
                    let jitter = self.random.between(0, 1);
                    ceiling = (floor.min(next) - headroom + 1 - jitter).max(top);
                } else {
                    ceiling = top;
                }
                // The takeoff has the headroom of its jump.
                self.fill((x - length.min(2), x - 1), (ceiling, floor - 1), empty);
                let columns = (x, x + gap - 1);
                match (is_gate, is_side_view) {
                    (true, _) if gate == Obstacle::Wall => {}
                    (_, true) => {
                        let pit = (floor.max(next) + self.random.between(1, 2)).min(bottom);
                        self.fill(columns, (ceiling, pit), empty);
                        self.fill(columns, (pit, pit), demands.hazard.unwrap_or(empty));
                    }
                    (_, false) => self.barrier(hero, columns, (top, bottom), is_gate),
                }
                (x, floor) = (x + gap, next);
                length = hero.width + self.random.between(i32::from(!is_side_view), 3);
                if is_gate {
                    let spare = i32::from(gate != Obstacle::Wall);
                    let lip = floor + i32::from(gate == Obstacle::Cliff);
                    crossing = Some(Crossing {
                        before: self.area((x - gap - 2, x - gap - 1), (top, floor + rise)),
                        beyond: self.area((x - spare, x + 1), (top, lip)),
                    });
                }
            }
            if is_last {
                self.put(right, floor, demands.exit);
            } else {
                self.fill((end + 1, right), (ceiling, floor), empty);
            }
            (self.is_leftward, last_floor) = (!self.is_leftward, floor);
        }
        Ok(crossing)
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
