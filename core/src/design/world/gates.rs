//! Finding what stops a hero who lacks a pickup, and not one who has it: each kind of obstacle is
//! played at several sizes, with the game's own step.

use serde::{Deserialize, Serialize};

use super::layout::HeroScale;
use super::plan::{Opening, RoomRole, Side, WorldRoom};
use super::sheet::{RoomCanvas, RoomRect, Spot};
use super::trial::RoomMemory;
use super::wishes::{MAX_GATES, Paints, Wishes};
use crate::design::gait::Gait;
use crate::design::searches::Care;
use crate::ground::{Budget, Random, Result};
use crate::play::{Search, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GateKind {
    /// A wall of the gate's own tile.
    Door,
    /// A deadly floor, under the open sky and under a low roof.
    Pit,
    Tunnel,
    /// A wall to get up: a bare one, one with an overhang, one with another close by, one with a ladder.
    Cliff,
    Shelf,
    Shaft,
    Ladder,
}

pub(crate) const KINDS: [GateKind; 7] = [
    GateKind::Door,
    GateKind::Pit,
    GateKind::Tunnel,
    GateKind::Cliff,
    GateKind::Shelf,
    GateKind::Shaft,
    GateKind::Ladder,
];
/// The least and greatest size of an obstacle, in tiles.
const SIZES: (i32, i32) = (2, 30);
const HIGHEST: i32 = 18;
/// The level floor on each side of it.
const RUN_UP: i32 = 7;

/// The sizes at which an obstacle is a gate. There are none if `least` is 0.
#[derive(Clone, Copy, Default, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct GateSizes {
    least: i16,
    most: i16,
    /// Whether a hero without the pickup fails a tile short of `least` too.
    has_margin: i32,
}

/// What is known of the hero, and of each stage's obstacles.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Obstacles {
    pub gait: Gait,
    pub sizes: [[GateSizes; KINDS.len()]; MAX_GATES],
}

impl GateKind {
    fn is_climbed(self) -> bool {
        matches!(self, Self::Cliff | Self::Shelf | Self::Shaft | Self::Ladder)
    }

    fn largest(self) -> i32 {
        match self {
            Self::Door => SIZES.0,
            _ if self.is_climbed() => HIGHEST,
            _ => SIZES.1,
        }
    }

    /// Whether it can be built, for a gate that is a door or is not.
    pub fn suits(self, is_door: bool, paints: &Paints, gait: &Gait) -> bool {
        match self {
            _ if is_door => self == Self::Door,
            Self::Door => false,
            Self::Pit => paints.hazard.is_some(),
            Self::Tunnel => paints.hazard.is_some() && gait.falls,
            Self::Ladder => paints.ladder.is_some() && gait.falls,
            _ => gait.falls,
        }
    }
}

impl Obstacles {
    pub fn is_sane(&self) -> bool {
        let Gait {
            width,
            height,
            rise,
            span,
            ..
        } = self.gait;
        let fits = |(sizes, kind): (&GateSizes, GateKind)| {
            (0..=sizes.most).contains(&sizes.least) && i32::from(sizes.most) <= kind.largest()
        };
        [width, height]
            .iter()
            .all(|it| (0..=Self::LARGEST_BODY).contains(it))
            && [rise, span].iter().all(|it| (0..=16).contains(it))
            && self
                .sizes
                .iter()
                .all(|stage| stage.iter().zip(KINDS).all(fits))
    }

    /// In tiles.
    pub const LARGEST_BODY: i32 = 4;

    pub fn has_any(&self, stage: usize) -> bool {
        self.sizes[stage].iter().any(|it| it.least > 0)
    }

    /// Takes it that the obstacle of a gate's room is too small to be a gate.
    pub fn enlarge(&mut self, room: &WorldRoom) {
        let (RoomRole::Gate(stage), (kind, size)) = (room.role, room.obstacle) else {
            return;
        };
        let (all, size) = (&mut self.sizes[usize::from(stage)], size as i16);
        let has_others = all.iter().filter(|it| it.least > 0).count() > 1;
        match size < all[kind].most {
            true => all[kind].least = size + 1,
            false if has_others => all[kind] = GateSizes::default(),
            false => {}
        }
    }

    /// The index of a kind of obstacle for a stage, and a size. It has a margin if any has.
    pub fn choose(&self, stage: usize, random: &mut Random) -> (usize, i32) {
        let all = self.sizes[stage].iter().enumerate();
        let (kind, sizes) = all
            .max_by_key(|(_, it)| (it.least > 0, it.has_margin, random.bits()))
            .unwrap_or((0, &self.sizes[stage][0]));
        (kind, random.between(sizes.least.into(), sizes.most.into()))
    }

    /// The columns that an obstacle takes, and how far it lifts the floor.
    fn extent(&self, (kind, size): (usize, i32)) -> Spot {
        match KINDS[kind] {
            GateKind::Door => (1, 0),
            kind if kind.is_climbed() => (self.gait.width + 5, size),
            _ => (size, 0),
        }
    }

    fn least_size(&self, obstacle: (usize, i32)) -> Spot {
        let ((width, lift), gait) = (self.extent(obstacle), self.gait);
        let air = match KINDS[obstacle.0] {
            GateKind::Pit if gait.falls => (2 * gait.rise + 2).min(12),
            _ => gait.rise.min(3) + 2,
        };
        (width + 2 * RUN_UP + 2, lift + gait.height + air + 3)
    }

    pub fn room_size(&self, obstacle: (usize, i32), random: &mut Random) -> Spot {
        let ((width, height), module) = (self.least_size(obstacle), HeroScale(self.gait).module());
        (
            (width + random.between(2, 6) + module - 1) / module * module,
            height + random.between(1, 4),
        )
    }

    /// The way into a gate's room, which is on `side`, and the way out.
    pub fn openings(&self, obstacle: (usize, i32), room: RoomRect, side: Side) -> [Opening; 2] {
        let (span, lift) = (HeroScale(self.gait).fit() + 1, self.extent(obstacle).1);
        let offset = if self.gait.falls {
            room.height - 2 - span
        } else {
            (room.height - span) / 2
        };
        [(side, offset), (side.opposite(), offset - lift)].map(|(side, offset)| Opening {
            side,
            offset,
            span,
        })
    }

    /// Draws an obstacle that is met from the left, in a solid room, and keeps the tiles around it.
    pub fn draw(
        &self,
        obstacle: (usize, i32),
        (paints, door): (&Paints, Option<u8>),
        sheet: &mut RoomCanvas<'_>,
        random: &mut Random,
    ) {
        let ((width, lift), gait, kind) = (self.extent(obstacle), self.gait, KINDS[obstacle.0]);
        let left = 1 + RUN_UP + random.between(0, sheet.width - self.least_size(obstacle).0);
        let (right, floor) = (left + width, sheet.height - if gait.falls { 2 } else { 1 });
        let columns = |from: i32, to: i32, top: i32, bottom: i32| {
            RoomRect::new((from, top), (to - from, bottom - top))
        };
        sheet.fill(columns(1, sheet.width - 1, 1, floor), paints.empty);
        sheet.fill(
            columns(right, sheet.width, floor - lift, floor),
            paints.solid,
        );
        let hazard = paints.hazard.unwrap_or(paints.solid);
        match kind {
            GateKind::Door => sheet.fill(columns(left, right, 1, floor), paints.solid),
            GateKind::Pit | GateKind::Tunnel if gait.falls => {
                sheet.fill(columns(left, right, floor, floor + 1), hazard)
            }
            GateKind::Pit | GateKind::Tunnel => sheet.fill(columns(left, right, 1, floor), hazard),
            GateKind::Cliff => {}
            GateKind::Shelf => sheet.fill(
                columns(right - 3, right, floor - lift, floor - lift + 1),
                paints.solid,
            ),
            GateKind::Shaft => sheet.fill(
                columns(left, right - gait.width - 2, 1, floor - gait.height - 1),
                paints.solid,
            ),
            GateKind::Ladder => sheet.fill(
                columns(right - 1, right, floor - lift, floor),
                paints.ladder.unwrap_or(paints.empty),
            ),
        }
        if kind == GateKind::Tunnel {
            sheet.fill(
                columns(left - 2, right + 2, 1, floor - gait.height - 1),
                paints.solid,
            );
        } else if let (GateKind::Door, Some(door)) = (kind, door) {
            let bottom = self.openings(obstacle, sheet.whole(), Side::Left)[0].floor();
            sheet.fill(
                columns(left, right, bottom - HeroScale(gait).fit(), bottom),
                door,
            );
        }
        sheet.keep(columns(left - 4, right + 4, 0, sheet.height));
    }
}

/// Finding the sizes of one kind of obstacle, for one stage.
#[derive(Clone, Copy)]
pub(crate) struct Calibration {
    /// The greatest size that has been passed and the least that has not: with the pickup, and without.
    bounds: [(i32, i32); 2],
    search: Option<Search>,
}

impl Calibration {
    pub fn new(kind: usize) -> Self {
        Self {
            bounds: [(SIZES.0 - 1, KINDS[kind].largest() + 1); 2],
            search: None,
        }
    }

    /// Which hero is tried next, and at what size.
    fn next(&self) -> Option<(usize, i32)> {
        let [(with, stopped), (without, held)] = self.bounds;
        match () {
            // Small obstacles are the quickest to search, and most heroes are stopped by one.
            () if stopped - with > 1 => Some((0, with.midpoint(stopped).min(2 * with + 4))),
            // If the largest that the pickup gets over does not need it, none does.
            () if held > with && without < with => Some((1, with)),
            () if held <= with && held - without > 1 => {
                Some((1, without.midpoint(held).max(held - 3)))
            }
            () => None,
        }
    }

    fn sizes(&self) -> GateSizes {
        let (with, held) = (self.bounds[0].0, self.bounds[1].1);
        let least = (held + 1).min(with);
        match held <= with {
            true => GateSizes {
                least: least as i16,
                most: (with - 1).min(least + 2).max(least) as i16,
                has_margin: (least > held).into(),
            },
            false => GateSizes::default(),
        }
    }

    /// `order` has the wishes' gates in the order in which their pickups are found.
    pub fn run(
        &mut self,
        (wishes, obstacles, order): (&Wishes<'_>, &Obstacles, &[usize]),
        (stage, kind): (usize, usize),
        workspace: &mut RoomMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<GateSizes>> {
        while !budget.is_spent() {
            let Some((hero, size)) = self.next() else {
                return Ok(Some(self.sizes()));
            };
            let Some(search) = &mut self.search else {
                let (obstacle, mut random) = ((kind, size), crate::ground::Stream::new(0).random());
                let mut room = RoomCanvas::new(
                    workspace.room,
                    obstacles.least_size(obstacle),
                    wishes.paints.solid,
                );
                obstacles.draw(
                    obstacle,
                    (&wishes.paints, wishes.gates[order[stage]].tile),
                    &mut room,
                    &mut random,
                );
                room.release();
                let (whole, held) = (room.whole(), stage + 1 - hero);
                let openings = obstacles.openings(obstacle, whole, Side::Left);
                let set = super::trial::RoomRules {
                    size: (whole.width, whole.height),
                    openings: &openings,
                    held,
                    order,
                    is_exit_ahead: true,
                };
                let is_door = KINDS[kind] == GateKind::Door;
                workspace.stage(
                    (wishes, obstacles.gait),
                    &set,
                    if is_door { Some(stage) } else { None },
                    budget,
                )?;
                let margin = wishes.rules.game.margin();
                (workspace.bench).set_strength(
                    wishes.rules.game,
                    if hero == 0 {
                        1.0 - margin
                    } else {
                        1.0 + margin
                    },
                );
                let searches = wishes.searches;
                self.search = Some(Search::new(match hero {
                    0 => searches.any(Care::Usual),
                    _ => searches.refutations(Care::Fine, false, 0)[0],
                }));
                continue;
            };
            if let Some(verdict) = workspace.bench.search(wishes.rules, search, budget) {
                // A search that could not finish may have missed a way.
                let is_passed =
                    verdict == Verdict::Solvable || (hero == 1 && verdict == Verdict::Unknown);
                let bounds = &mut self.bounds[hero];
                *bounds = if is_passed {
                    (size, bounds.1)
                } else {
                    (bounds.0, size)
                };
                self.search = None;
            }
        }
        Ok(None)
    }
}
