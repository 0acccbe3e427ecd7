//! The thesis's way to judge a plan: every order of powerups that leads to the exit.

use heapless::Vec;

use super::brief::Brief;
use super::flaw::Flaw;
use super::guide::Guide;
use super::plan::{MapPlan, floor_under};
use super::tour::{TourFindings, TourMemory, UNSEEN};
use crate::games::metroidvania::{Abilities, MAX_KEYS, MAX_POWERUPS};
use crate::ground::Budget;

/// A place on a route: the start, or a powerup.
#[derive(Clone, Copy)]
struct Waypoint {
    powerup: Option<usize>,
    has: Abilities,
    /// The legs so far, each over the map's diagonal.
    length: f64,
    /// The leg to each powerup that has yet to be tried from here.
    onward: [Option<f64>; MAX_POWERUPS],
}

pub(super) struct Routes {
    guide: Guide,
    stops: Vec<Waypoint, { MAX_POWERUPS + 1 }>,
    /// The routes, and the sums of their mean legs and of the ground that they end with.
    count: u32,
    legs: f64,
    reached: u32,
    pub found: TourFindings,
}

impl Routes {
    pub fn new() -> Self {
        Self {
            guide: Guide::new(),
            stops: Vec::new(),
            count: 0,
            legs: 0.0,
            reached: 0,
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
        let dropped = |tile| floor_under(&plan.terrain, tile, MAX_KEYS as u8).unwrap_or(tile);
        let place = |index: usize| dropped(plan.powerups[index].spot.tile(&plan.terrain));
        let [start, exit] =
            [0, 1].map(|end| plan.drawn[end].unwrap_or_else(|| dropped(plan.ends()[end])));
        if self.stops.is_empty() {
            memory.seen.fill(UNSEEN);
            self.visit(plan, (None, start), Abilities::USUAL, 0.0, memory, budget);
        }
        while self.guide.explore(&mut memory.guide, budget) {
            let leg = |tile| {
                let ledge = self.guide.ledge_at(&memory.guide, tile)?;
                let length = self.guide.ledges(&memory.guide)[ledge].distance()?;
                Some((f64::from(length) / brief.diagonal()).min(1.0))
            };
            let is_left =
                |index: &usize| self.stops.iter().all(|stop| stop.powerup != Some(*index));
            let mut onward = [None; MAX_POWERUPS];
            for index in (0..plan.powerups.len()).filter(is_left) {
                onward[index] = leg(place(index));
            }
            let (last, depth) = (leg(dropped(exit)), self.stops.len() - 1);
            self.stops[depth].onward = onward;
            self.take_stock(plan, last, memory, budget);
            loop {
                let Some(stop) = self.stops.last_mut() else {
                    let order = self.found.order.into_iter().map(usize::from);
                    let powerups = order
                        .filter(|index| *index < plan.powerups.len())
                        .map(place);
                    self.found.places = [start].into_iter().chain(powerups).chain([exit]).collect();
                    self.conclude();
                    return true;
                };
                let mut untried = stop.onward.iter_mut().enumerate();
                if let Some((index, leg)) =
                    untried.find_map(|(index, leg)| Some((index, leg.take()?)))
                {
                    let (has, length) =
                        (stop.has.with(plan.powerups[index].gift), stop.length + leg);
                    self.visit(
                        plan,
                        (Some(index), place(index)),
                        has,
                        length,
                        memory,
                        budget,
                    );
                    break;
                }
                self.stops.pop();
            }
        }
        false
    }

    fn visit(
        &mut self,
        plan: &MapPlan<'_>,
        (powerup, tile): (Option<usize>, usize),
        has: Abilities,
        length: f64,
        memory: &mut TourMemory<'_>,
        budget: &mut Budget,
    ) {
        let onward = [None; MAX_POWERUPS];
        let _ = self.stops.push(Waypoint {
            powerup,
            has,
            length,
            onward,
        });
        self.guide
            .begin(&plan.terrain, tile, has, &mut memory.guide, budget);
    }

    /// Notes the ground that is open from the last stop, and the route if a `last` leg ends one.
    fn take_stock(
        &mut self,
        plan: &MapPlan<'_>,
        last: Option<f64>,
        memory: &mut TourMemory<'_>,
        budget: &mut Budget,
    ) {
        let (depth, ledges) = (self.stops.len() - 1, self.guide.ledges(&memory.guide));
        let mut open = 0;
        for ledge in ledges.iter().filter(|ledge| ledge.distance().is_some()) {
            memory.seen[ledge.tiles(plan.terrain.width())].fill(0);
            open += u32::from(ledge.length);
        }
        budget.charge(2 * ledges.len() as u64);
        self.found.ground = self.found.ground.max(self.guide.ground);
        if depth == 0 {
            self.found.opened[0] = open;
        }
        let Some(last) = last else {
            return;
        };
        self.legs += (self.stops[depth].length + last) / (depth + 1) as f64;
        (self.count, self.reached) = (self.count + 1, self.reached + open);
        if depth > self.found.on_route {
            self.found.on_route = depth;
            let rank = |index: &u8| {
                self.stops
                    .iter()
                    .position(|stop| stop.powerup == Some((*index).into()))
            };
            self.found
                .order
                .sort_unstable_by_key(|index| (rank(index).unwrap_or(usize::MAX), *index));
        }
    }

    /// Takes the means over the routes.
    fn conclude(&mut self) {
        let Some(reached) = self.reached.checked_div(self.count) else {
            self.found.flaw = Some(Flaw::OutOfReach);
            return;
        };
        self.found.legs = self.legs / f64::from(self.count);
        self.found.opened[1] = reached.saturating_sub(self.found.opened[0]);
    }
}
