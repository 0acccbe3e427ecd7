//! Walking a plan stage by stage, and putting each thing as near its wish as keeps the order.
//!
//! A powerup goes on ground that the one before it has opened, and the exit on ground that the
//! last has. So a change to a screen does not strand the powerups that evolved with it.

use heapless::Vec;

use super::brief::Brief;
use super::flaw::Flaw;
use super::guide::{self, FloorRun, Guide};
use super::plan::{MapPlan, floor_under};
use super::screens::SCREEN;
use crate::games::metroidvania::{Abilities, MAX_POWERUPS};
use crate::ground::{Arena, Budget};

/// What marks a tile that has not been stood in.
pub(super) const UNSEEN: u8 = u8::MAX;
/// The guide counts ground a little differently from the exact survey.
pub(super) const OPEN_MARGIN: f64 = 0.02;
/// What a ledge's end adds to a tile's distance from a wish.
const EDGE: usize = 6;

pub(super) struct TourMemory<'m> {
    pub guide: guide::GuideMemory<'m>,
    /// The first stage in which each tile may be stood in.
    pub seen: &'m mut [u8],
}

impl<'m> TourMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, size: (usize, usize)) -> Self {
        Self {
            guide: guide::GuideMemory::layout(arena, size),
            seen: arena.slice(size.0 * size.1),
        }
    }
}

/// What a walk through a plan found.
#[derive(Clone, Default)]
pub(super) struct TourFindings {
    pub flaw: Option<Flaw>,
    /// The tiles of the start, of each powerup, and of the exit, as far as it got.
    pub places: Vec<usize, { MAX_POWERUPS + 2 }>,
    /// The plan's powerups, in the order of their places.
    pub order: [u8; MAX_POWERUPS],
    /// How many of them lie on the longest route, which a tour does not count.
    pub on_route: usize,
    /// The tiles of ground that each stage adds, and that the world has.
    pub opened: [u32; MAX_POWERUPS + 1],
    pub ground: u32,
    /// The mean of each leg's length over the map's diagonal, capped at 1.
    pub legs: f64,
    /// The tiles from which no sure way leads on, in all stages.
    pub traps: u32,
    /// The legs that cross ground that was open two stages before.
    pub backtracks: u32,
    /// The screens that the route passes through, a bit each.
    pub screens: [u64; 9],
}

impl TourFindings {
    pub fn new() -> Self {
        Self {
            order: core::array::from_fn(|index| index as u8),
            ..Self::default()
        }
    }

    pub fn reached(&self) -> u32 {
        self.opened.iter().sum()
    }
}

pub(super) struct Tour {
    guide: Guide,
    has: Abilities,
    pub found: TourFindings,
}

impl Tour {
    pub fn new() -> Self {
        Self {
            guide: Guide::new(),
            has: Abilities::USUAL,
            found: TourFindings::new(),
        }
    }

    /// Works until the budget is spent, and says whether it is done.
    pub fn run(
        &mut self,
        plan: &MapPlan<'_>,
        brief: &Brief<'_>,
        memory: &mut TourMemory<'_>,
        budget: &mut Budget,
    ) -> bool {
        if self.found.places.is_empty() {
            memory.seen.fill(UNSEEN);
            let wish = plan.ends()[0];
            let Some(start) = plan.drawn[0].or_else(|| plan.settle(wish, plan.terrain.width()))
            else {
                budget.charge(brief.tiles() as u64 / 4);
                self.found.flaw = Some(Flaw::NoGround);
                return true;
            };
            self.go_from(plan, start, memory, budget);
        }
        while self.guide.explore(&mut memory.guide, budget) {
            budget.charge(4 * self.guide.ledges(&memory.guide).len() as u64);
            let stage = self.found.places.len() - 1;
            match (
                self.end_stage(plan, brief, stage, memory),
                plan.powerups.get(stage),
            ) {
                (Ok(place), Some(powerup)) => {
                    self.has = self.has.with(powerup.gift);
                    self.go_from(plan, place, memory, budget);
                    continue;
                }
                (Ok(exit), None) => {
                    let _ = self.found.places.push(exit);
                    self.found.flaw = self.last_flaw(plan, brief);
                }
                (Err(flaw), _) => self.found.flaw = Some(flaw),
            }
            return true;
        }
        false
    }

    fn go_from(
        &mut self,
        plan: &MapPlan<'_>,
        tile: usize,
        memory: &mut TourMemory<'_>,
        budget: &mut Budget,
    ) {
        let _ = self.found.places.push(tile);
        self.guide
            .begin(&plan.terrain, tile, self.has, &mut memory.guide, budget);
        self.found.ground = self.guide.ground;
    }

    fn last_flaw(&self, plan: &MapPlan<'_>, brief: &Brief<'_>) -> Option<Flaw> {
        match self.found.traps {
            0 => brief.pacing(&self.found.opened[..=plan.powerups.len()], OPEN_MARGIN),
            _ => Some(Flaw::SoftLock),
        }
    }

    /// Marks the stage's ground, and gives the tile of its goal.
    fn end_stage(
        &mut self,
        plan: &MapPlan<'_>,
        brief: &Brief<'_>,
        stage: usize,
        memory: &mut TourMemory<'_>,
    ) -> Result<usize, Flaw> {
        let (TourMemory { guide, seen }, width) = (memory, plan.terrain.width());
        let powerup = plan.powerups.get(stage);
        let wish = powerup.map_or(plan.ends()[1], |powerup| powerup.spot.tile(&plan.terrain));
        let (mut nearest, origin) = (None, self.found.places[stage]);
        for ledge in self.guide.ledges(guide) {
            let tiles = ledge.tiles(width);
            for (along, tile) in tiles.clone().enumerate() {
                if seen[tile] != UNSEEN {
                    continue;
                }
                seen[tile] = stage as u8;
                self.found.opened[stage] += 1;
                if ledge.distance().is_some() && tile.abs_diff(origin) > 1 && plan.is_firm(tile) {
                    let (x, y) = ledge.corner();
                    let is_edge = along == 0 || tile + 1 == tiles.end;
                    let miss = (x + along).abs_diff(wish % width) + y.abs_diff(wish / width);
                    let place = (miss + EDGE * usize::from(is_edge), tile);
                    nearest = Some(nearest.map_or(place, |best| place.min(best)));
                }
            }
        }
        let drawn_exit = plan.drawn[1].map(|exit| floor_under(&plan.terrain, exit, self.has.keys));
        let (place, floor) = match (drawn_exit, powerup, nearest) {
            (Some(Some(floor)), Some(_), _) if seen[floor] != UNSEEN => return Err(Flaw::Needless),
            (Some(floor), None, _) => (wish, floor.ok_or(Flaw::OutOfReach)?),
            (_, _, Some((_, tile))) => (tile, tile),
            _ => return Err(Flaw::OpensNothing),
        };
        let goal = self.guide.ledge_at(guide, floor).ok_or(Flaw::OutOfReach)?;
        let length = self.guide.ledges(guide)[goal]
            .distance()
            .ok_or(Flaw::OutOfReach)?;
        self.found.legs +=
            (f64::from(length) / brief.diagonal()).min(1.0) / (plan.powerups.len() + 1) as f64;
        let is_old = |ledge: &FloorRun| usize::from(seen[ledge.tiles(width).start]) + 2 <= stage;
        let goes_back = self.guide.way_to(guide, goal).any(is_old);
        self.found.backtracks += u32::from(goes_back);
        for (x, y) in self.guide.way_to(guide, goal).map(FloorRun::corner) {
            let screen = y / SCREEN.1 * width.div_ceil(SCREEN.0) + x / SCREEN.0;
            self.found.screens[screen / 64] |= 1 << (screen % 64);
        }
        self.found.traps += self.guide.traps(guide, goal);
        Ok(place)
    }
}
