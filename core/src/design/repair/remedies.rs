//! Changes that need no plan. Each is aimed by the reach, a trap or a route, and by chance.

use super::draft::{Draft, REACHED, SIDES, Spot, WAS_TRAPPED};
use crate::design::gait::Gait;
use crate::ground::Random;
use crate::play::{GameInfo, Role};

/// The widest mouth of a pit that is plugged.
const WIDEST_PLUG: i32 = 6;
/// The most tiles that one step adds to a wall, each way.
const LONGEST_WALL: i32 = 12;

/// What stands in the way of a route that is too easy. It grows until the route is gone.
#[derive(Clone, Copy)]
pub(super) struct Barrier {
    pub anchor: Spot,
    /// A wall across the route, or else the loss of its footing.
    pub is_wall: bool,
}

pub(super) struct Remedies<'a, 'm> {
    pub draft: &'a mut Draft<'m>,
    pub gait: Gait,
    pub random: &'a mut Random,
}

fn distance(a: Spot, b: Spot) -> u32 {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
}

impl Remedies<'_, '_> {
    /// One of the tiles that pass a test, each as likely as another.
    pub fn any(&mut self, test: impl Fn(&Draft<'_>, usize) -> bool) -> Option<Spot> {
        let draft = &*self.draft;
        let mut tiles = draft.all().filter(|tile| test(draft, *tile));
        let chosen = self.random.index(tiles.clone().count());
        tiles.nth(chosen).map(|tile| draft.spot(tile))
    }

    /// Likewise, within so many tiles of a place.
    fn near(
        &mut self,
        (centre, radius): (Spot, u32),
        test: impl Fn(&Draft<'_>, usize) -> bool,
    ) -> Option<Spot> {
        self.any(|draft, tile| distance(draft.spot(tile), centre) <= radius && test(draft, tile))
    }

    fn dig(&mut self, spot: Spot) -> bool {
        self.draft.set(spot, self.draft.palette.empty)
    }

    /// Only an empty tile is built on.
    fn build(&mut self, spot: Spot, glyph: Option<u8>) -> bool {
        self.draft.is(spot, Role::Empty) && self.draft.set(spot, glyph)
    }

    /// Makes a tile deadly, unless that might be what cures a trap.
    fn endanger(&mut self, (x, y): Spot) -> bool {
        let is_in_a_trap =
            (0..=1 + self.gait.sag).any(|up| self.draft.has((x, y - up), WAS_TRAPPED));
        !is_in_a_trap && self.draft.set((x, y), self.draft.palette.hazard)
    }

    /// An empty tile in the reach on which a piece would not hang in the air.
    fn berth(&mut self, around: (Spot, u32)) -> Option<Spot> {
        let falls = self.gait.falls;
        self.near(around, |draft, tile| {
            let (x, y) = draft.spot(tile);
            (draft.is((x, y), Role::Empty) && draft.has((x, y), REACHED))
                && (!falls || draft.is((x, y + 1), Role::Solid))
        })
    }

    /// Closes a pit where it is narrow: at its mouth if it can, or else anywhere above its floor.
    pub fn plug(&mut self, (mut x, floor): Spot) -> Option<()> {
        let mut rows = heapless::Vec::<_, 64>::new();
        for y in (0..=floor).rev() {
            let draft = &*self.draft;
            let end = |side: i32| {
                let mut walls = (1..=WIDEST_PLUG).map(|step| x + side * step);
                walls.find(|x| draft.is((*x, y), Role::Solid) || draft.index((*x, y)).is_none())
            };
            let Some((left, right)) = end(-1)
                .zip(end(1))
                .filter(|(l, r)| r - l <= WIDEST_PLUG + 1)
            else {
                break;
            };
            let above = (left + 1..right).find(|x| draft.has((*x, y - 1), REACHED));
            match (rows.push((left + 1..right, y)), above) {
                (Ok(()), Some(above)) => x = above,
                _ => break,
            }
        }
        let narrowest = rows.iter().rev().min_by_key(|(columns, _)| columns.len());
        let (columns, y) = match self.random.percent(60) {
            true => narrowest?.clone(),
            false => self.random.pick(&rows)?.clone(),
        };
        for x in columns {
            self.build((x, y), self.draft.palette.solid);
        }
        Some(())
    }

    /// Changes a piece, or a wall near one. It is for faults that are no matter of distance, as
    /// when a box is stuck or a key is spent. Pieces that the body never gets onto are suspected most.
    pub fn nudge(&mut self) -> Option<()> {
        let is_piece = |draft: &Draft<'_>, tile| draft.role(tile) == Some(Role::Entity);
        let suspect =
            self.any(|draft, tile| is_piece(draft, tile) && draft.marks[tile] & REACHED == 0);
        let piece = (suspect.filter(|_| self.random.percent(60))).or_else(|| self.any(is_piece));
        let glyph = piece.and_then(|spot| Some(self.draft.glyph(self.draft.index(spot)?)));
        let radius = [1, 1, 2, 3][self.random.index(4)];
        let around = piece.map_or(((0, 0), u32::MAX), |spot| (spot, radius));
        match (self.random.below(10), piece) {
            (0..=2, Some(piece)) => {
                let to = self.berth(around)?;
                (self.dig(piece) && self.build(to, glyph)).then_some(())
            }
            (3, Some(piece)) => self.dig(piece).then_some(()),
            (4, Some(piece)) => {
                let to = self.berth((piece, 4 * radius))?;
                self.build(to, glyph).then_some(())
            }
            (0..=4, None) if self.gait.falls => {
                let air = self.any(|draft, tile| draft.marks[tile] & REACHED != 0)?;
                self.build(air, self.draft.palette.solid).then_some(())
            }
            _ => {
                let wall = self.near(around, |draft, tile| {
                    matches!(draft.role(tile), Some(Role::Solid | Role::Hazard))
                        && !draft.is_border(tile)
                        && draft.is_beside(tile, |side| {
                            draft.has(side, REACHED) || draft.is(side, Role::Entity)
                        })
                })?;
                self.dig(wall).then_some(())
            }
        }
    }

    fn waypoint(&self, index: usize) -> Spot {
        self.draft.spot(self.draft.route()[index] as usize)
    }

    /// The index of the route's nearest point to a place, among those that pass a test.
    fn nearest(&self, to: Spot, test: impl Fn(Spot) -> bool) -> Option<usize> {
        let points = (0..self.draft.route().len()).filter(|index| test(self.waypoint(*index)));
        points.min_by_key(|index| distance(self.waypoint(*index), to))
    }

    /// A barrier somewhere on the route, and more often than not a little past `lure`.
    pub fn site_barrier(&mut self, lure: Option<Spot>) -> Option<Barrier> {
        let last = self.draft.route().len().checked_sub(1)?;
        let lured = lure.and_then(|lure| self.nearest(lure, |_| true));
        let index = match lured.filter(|_| self.random.percent(60)) {
            Some(index) => last.min(index + self.random.index(6)),
            None => self.random.index(last + 1),
        };
        Some(Barrier {
            anchor: self.waypoint(index),
            is_wall: self.random.percent(if self.gait.falls { 45 } else { 80 }),
        })
    }

    /// Adds to a barrier where the route gets past it. A gap is widened by up to so many `tiles`.
    pub fn obstruct(&mut self, barrier: Barrier, tiles: u32) -> Option<()> {
        if barrier.is_wall {
            return self.wall_off(barrier.anchor);
        }
        let down = i32::from(self.gait.falls);
        for _ in 0..tiles {
            let draft = &*self.draft;
            let is_footing = |(x, y): Spot| {
                let footing = draft.index((x, y + down));
                footing
                    .filter(|tile| draft.can_change(*tile))
                    .is_some_and(|tile| match draft.role(tile) {
                        Some(Role::Solid | Role::Entity) => down == 1,
                        role => down == 0 && role == Some(Role::Empty),
                    })
            };
            let (x, y) = self.waypoint(self.nearest(barrier.anchor, is_footing)?);
            // A thin platform is taken away. A hole in thick ground would only be a step, or a trap.
            let is_thin = down == 1 && draft.is((x, y + 2), Role::Empty);
            ((!is_thin && self.endanger((x, y + down))) || self.dig((x, y + down))).then_some(())?;
        }
        Some(())
    }

    /// From the side a wall rises from the ground to where the route crosses its column. From above
    /// it runs across the route, from one wall to another.
    fn wall_off(&mut self, anchor: Spot) -> Option<()> {
        let (solid, falls) = (self.draft.palette.solid, self.gait.falls);
        let is_open =
            |spot: Spot| self.draft.is(spot, Role::Empty) && (!falls || spot.0 == anchor.0);
        let index = self.nearest(anchor, is_open)?;
        let ((x, y), before) = (self.waypoint(index), self.waypoint(index.saturating_sub(1)));
        let ways = match (falls, before.0 == x) {
            (true, _) => &SIDES[2..3],
            (false, false) => &SIDES[2..],
            (false, true) => &SIDES[..2],
        };
        for (dx, dy) in ways {
            (1..LONGEST_WALL).find(|step| !self.build((x + dx * step, y + dy * step), solid));
        }
        self.build((x, y), solid).then_some(())
    }

    /// Gives the player a piece of this kind, to get past a barrier that has left no win. The
    /// barrier's last tile may become a piece of another kind, as a door is to a key.
    pub fn provide(&mut self, game: &GameInfo, glyph: u8, barrier: Barrier) -> Option<()> {
        let gate = self.draft.spot(self.draft.edits().last()?.tile as usize);
        let kinds = game.tiles.iter();
        let mut others = kinds.filter(|it| it.role == Role::Entity && it.glyph != glyph);
        let chosen = self.random.index(others.clone().count());
        let other = others.nth(chosen);
        let has_gate = self.random.percent(if self.gait.falls { 20 } else { 90 })
            && self.draft.set(gate, other.map(|kind| kind.glyph));
        if !has_gate || self.draft.grid().find(glyph).is_none() {
            let radius = if has_gate {
                12
            } else {
                2 + self.random.below(5)
            };
            let berth = self.berth((barrier.anchor, radius))?;
            self.build(berth, Some(glyph));
        }
        Some(())
    }

    /// Makes the route a little harder near a place.
    pub fn harden(&mut self, anchor: Spot) -> Option<()> {
        if self.random.percent(70) {
            let is_wall = false;
            return self.obstruct(Barrier { anchor, is_wall }, 1);
        }
        let ledge = self.near((anchor, 3), |draft, tile| {
            draft.role(tile) == Some(Role::Empty)
                && !draft.route().contains(&(tile as u32))
                && draft.is_beside(tile, |side| draft.is(side, Role::Solid))
        })?;
        self.endanger(ledge).then_some(())
    }

    /// Makes it a little easier just after a place: it takes a hazard away, lengthens a ledge, or
    /// raises a ceiling.
    pub fn ease(&mut self, tightest: Spot) -> Option<()> {
        let first = self.nearest(tightest, |_| true)?;
        let index = (first + self.random.index(9)).min(self.draft.route().len() - 1);
        let (at, falls) = (self.waypoint(index), self.gait.falls);
        let is_ledge = |draft: &Draft<'_>, tile: usize| {
            let (x, y) = draft.spot(tile);
            let is_floor = |x| draft.is((x, y), Role::Solid) && draft.has((x, y - 1), REACHED);
            falls && y > at.1 && (is_floor(x - 1) || is_floor(x + 1))
        };
        let is_hazard = |draft: &Draft<'_>, tile| draft.role(tile) == Some(Role::Hazard);
        let spot = match self.random.below(5) {
            0..=1 => self.near((at, 2), is_hazard),
            2..=3 => self.near((at, 3), |draft, tile| {
                draft.role(tile) != Some(Role::Solid) && is_ledge(draft, tile)
            }),
            _ => self.near((at, 2), |draft, tile| {
                draft.role(tile) == Some(Role::Solid)
                    && !draft.is_border(tile)
                    && draft.is_beside(tile, |side| draft.has(side, REACHED))
            }),
        }?;
        let (tile, palette) = (self.draft.index(spot)?, self.draft.palette);
        let is_floor = self.draft.role(tile) != Some(Role::Solid) && is_ledge(self.draft, tile);
        let glyph = if is_floor {
            palette.solid
        } else {
            palette.empty
        };
        self.draft.set(spot, glyph).then_some(())
    }
}
