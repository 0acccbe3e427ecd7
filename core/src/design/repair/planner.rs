//! Planning a way from where the player can get to, to where they cannot.
//!
//! It is Dijkstra's search over a rough model of the hero, in which a move costs the tiles that
//! must be dug or laid for it. The model only proposes: the game itself then judges. What the game
//! has shown is built in, as no move may leave the reach without a change.

use super::draft::{Draft, GOAL, REACHED, SIDES, Spot, TRAPPED};
use crate::design::gait::Gait;
use crate::ground::{Arena, Budget, mix};
use crate::play::Role;

/// A cost is a price, over so many bits that count moves.
const MOVE_BITS: u32 = 10;
/// The price of a change, and what is added for one that a designer would mind more.
const CHANGE: u32 = 16;
const IN_MID_AIR: u32 = 2;
const OF_A_PIECE: u32 = 24;
const CHANGED_AGAIN: u32 = 32;
const IN_THE_BORDER: u32 = 64;
/// How many moves back a plan looks, lest it stand on a tile that it has just passed through.
const HINDSIGHT: usize = 5;
const NONE: u32 = u32::MAX;

/// What a plan is for, and what it takes the game to be like.
#[derive(Clone, Copy)]
pub(super) struct EditGoal {
    /// The tile of a trap to leave. With none, it sets out from anywhere in the reach.
    pub trap: Option<usize>,
    pub gait: Gait,
    /// Up to so much is added to each tile's price, by chance.
    pub noise: u32,
    pub seed: u64,
    /// Whether it sets out from tiles that only the top of a jump may have touched.
    pub is_bold: bool,
    /// It is carried out as far as so many footholds that take changes.
    pub legs: u32,
}

/// Each tile has two nodes: the feet on it standing, and in the air.
pub(super) struct Planner<'m> {
    costs: &'m mut [u32],
    parents: &'m mut [u32],
    /// A tournament tree of the open nodes, each under its cost. Its leaves are its second half.
    open: &'m mut [u64],
}

/// A plan, on a level.
struct PlannedLevel<'a, 'm> {
    plan: &'a EditGoal,
    draft: &'a Draft<'m>,
}

impl PlannedLevel<'_, '_> {
    fn chance(&self, of: u64, bound: u32) -> u32 {
        (mix(self.plan.seed ^ of) % u64::from(bound.max(1))) as u32
    }

    /// A piece is taken for a wall if the body comes beside it and never into it.
    fn blocks(&self, tile: usize) -> bool {
        let draft = self.draft;
        match draft.role(tile) {
            Some(Role::Solid) => true,
            Some(Role::Entity) => {
                draft.marks[tile] & REACHED == 0
                    && draft.is_beside(tile, |side| draft.has(side, REACHED))
            }
            _ => false,
        }
    }

    /// Whether other kinds of piece can be stood on is guessed, and so is what is under the level.
    fn carries(&self, spot: Spot) -> bool {
        let Some(tile) = self.draft.index(spot) else {
            return self.chance(u64::MAX, 3) > 0;
        };
        let kind = u64::from(self.draft.glyph(tile)) << 32;
        self.blocks(tile)
            || (self.draft.role(tile) == Some(Role::Entity) && self.chance(kind, 4) > 0)
    }

    fn is_in_the_way(&self, tile: usize) -> bool {
        self.blocks(tile) || self.draft.role(tile) == Some(Role::Hazard)
    }

    /// `None` if the tile may not change.
    fn price(&self, tile: usize) -> Option<u32> {
        let draft = self.draft;
        let extras = [
            (draft.role(tile) == Some(Role::Entity), OF_A_PIECE),
            (draft.is_changed(tile), CHANGED_AGAIN),
            (draft.is_border(tile), IN_THE_BORDER),
        ];
        let extra: u32 = extras.iter().filter(|it| it.0).map(|it| it.1).sum();
        (draft.can_change(tile)).then(|| CHANGE + extra + self.chance(tile as u64, self.plan.noise))
    }

    /// The tiles of a body whose left foot is here.
    fn body(&self, (x, y): Spot) -> impl Iterator<Item = Spot> + use<> {
        let Gait { width, height, .. } = self.plan.gait;
        (0..width * height).map(move |index| (x + index % width, y - index / width))
    }

    fn covers(&self, (x, y): Spot, tile: Spot) -> bool {
        let Gait { width, height, .. } = self.plan.gait;
        (x..x + width).contains(&tile.0) && (y + 1 - height..=y).contains(&tile.1)
    }

    /// The price of clearing the way for a step of one tile.
    fn step(&self, from: Spot, to: Spot) -> Option<u32> {
        let mut price = 0;
        for spot in self.body(to).filter(|spot| !self.covers(from, *spot)) {
            let tile = self.draft.index(spot)?;
            if self.is_in_the_way(tile) {
                price += self.price(tile)?;
            }
        }
        Some(price)
    }

    fn is_carried(&self, (x, y): Spot) -> bool {
        !self.plan.gait.falls || (x..x + self.plan.gait.width).any(|x| self.carries((x, y + 1)))
    }

    /// Whether the game has shown that the body gets here with no change.
    fn is_known(&self, (x, y): Spot, stands: bool) -> bool {
        match self.plan.trap {
            Some(_) if stands => self.draft.has((x, y - self.plan.gait.sag), TRAPPED),
            _ => self.body((x, y)).all(|spot| self.draft.has(spot, REACHED)),
        }
    }
}

/// The places that a move takes the feet through: up or down first, and then across.
fn way(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let down = (0..=dy.abs()).map(move |step| (from.0, from.1 + step * dy.signum()));
    down.chain((1..=dx.abs()).map(move |step| (from.0 + step * dx.signum(), to.1)))
}

fn stands(node: u32) -> bool {
    node.is_multiple_of(2)
}

fn spot_of(draft: &Draft<'_>, node: u32) -> Spot {
    draft.spot(node as usize / 2)
}

impl<'m> Planner<'m> {
    pub fn layout(arena: &mut Arena<'m>, tiles: usize) -> Self {
        Self {
            costs: arena.slice(2 * tiles),
            parents: arena.slice(2 * tiles),
            open: arena.slice(4 * tiles),
        }
    }

    fn enter(&mut self, node: u32, key: u64) {
        let mut at = self.costs.len() + node as usize;
        self.open[at] = key;
        while at > 1 {
            at /= 2;
            self.open[at] = self.open[2 * at].min(self.open[2 * at + 1]);
        }
    }

    /// Notes a way to a place, from a node and at a price on top of that node's.
    fn offer(
        &mut self,
        model: &PlannedLevel<'_, '_>,
        (spot, stands): (Spot, bool),
        from: u32,
        price: u32,
    ) {
        let before = self.costs.get(from as usize).map_or(0, |cost| *cost);
        let cost = before.saturating_add((price << MOVE_BITS) + 1);
        let Some(node) = (model.draft.index(spot)).map(|tile| 2 * tile + usize::from(!stands))
        else {
            return;
        };
        if cost < self.costs[node] && (cost >> MOVE_BITS > 0 || model.is_known(spot, stands)) {
            (self.costs[node], self.parents[node]) = (cost, from);
            self.enter(node as u32, u64::from(cost) << 32 | node as u64);
        }
    }

    pub fn begin(&mut self, plan: &EditGoal, draft: &Draft<'_>, budget: &mut Budget) {
        let model = &PlannedLevel { plan, draft };
        self.costs.fill(u32::MAX);
        self.open.fill(u64::MAX);
        budget.charge(draft.all().len() as u64);
        if let Some((x, y)) = plan.trap.map(|tile| draft.spot(tile)) {
            let lefts = x + 1 - plan.gait.width..=x;
            return lefts.for_each(|x| self.offer(model, ((x, y + plan.gait.sag), true), NONE, 0));
        }
        for tile in draft.all().filter(|tile| draft.marks[*tile] & REACHED != 0) {
            let (x, y) = draft.spot(tile);
            let over = (x, y - plan.gait.height);
            if draft.role(tile) == Some(Role::Hazard) {
                continue;
            } else if model.is_carried((x, y)) {
                self.offer(model, ((x, y), true), NONE, 0);
            } else if plan.is_bold || draft.has(over, REACHED) {
                self.offer(model, ((x, y), false), NONE, 0);
            }
        }
    }

    /// Works until the budget is spent or the plan is made. It then makes its edits, if it has any.
    pub fn run(
        &mut self,
        plan: &EditGoal,
        draft: &mut Draft<'_>,
        budget: &mut Budget,
    ) -> Option<()> {
        let model = &PlannedLevel { plan, draft };
        while !budget.is_spent() {
            let node = self.open[1] as u32;
            if node == NONE {
                return Some(());
            }
            self.enter(node, u64::MAX);
            let spot = spot_of(draft, node);
            let has_arrived = match plan.trap {
                Some(_) => stands(node) && draft.has(spot, GOAL),
                None => model.body(spot).any(|spot| draft.has(spot, GOAL)),
            };
            if has_arrived && self.costs[node as usize] >> MOVE_BITS > 0 {
                self.carry_out(plan, node, draft, budget);
                return Some(());
            }
            budget.charge(match (plan.gait.falls, stands(node)) {
                (false, _) => self.walk(model, node),
                (true, true) => self.jump(model, node),
                (true, false) => self.fall(model, node),
            });
        }
        None
    }

    /// Offers the moves of a hero seen from above. Like the next two, it returns its work.
    fn walk(&mut self, model: &PlannedLevel<'_, '_>, node: u32) -> u64 {
        let (x, y) = spot_of(model.draft, node);
        for to in SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
            if let Some(price) = model.step((x, y), to) {
                self.offer(model, (to, true), node, price);
            }
        }
        12
    }

    fn jump(&mut self, model: &PlannedLevel<'_, '_>, node: u32) -> u64 {
        let ((x, y), gait) = (spot_of(model.draft, node), model.plan.gait);
        if let Some(price) = model.step((x, y), (x, y + 1)).filter(|price| *price > 0) {
            self.offer(model, ((x, y + 1), false), node, price);
        }
        let (mut risen, mut work) = (0, 4);
        for rows in 0..=gait.rise {
            if rows > 0 {
                let Some(price) = model.step((x, y - rows + 1), (x, y - rows)) else {
                    break;
                };
                risen += price;
                self.offer(model, ((x, y - rows), false), node, risen);
            }
            for side in [1, -1] {
                let (mut at, mut price) = ((x, y - rows), risen);
                for _ in 0..gait.across(rows) {
                    let Some(more) = model.step(at, (at.0 + side, at.1)) else {
                        break;
                    };
                    (at.0, price, work) = (at.0 + side, price + more, work + 3);
                    self.offer(model, (at, false), node, price);
                }
            }
        }
        work
    }

    fn fall(&mut self, model: &PlannedLevel<'_, '_>, node: u32) -> u64 {
        let (draft, (x, y)) = (model.draft, spot_of(model.draft, node));
        let below = (x, y + 1);
        let footing = match (model.is_carried((x, y)), draft.index(below)) {
            (true, _) => Some(0),
            (false, Some(tile)) if draft.palette.solid.is_some() => {
                let is_held = draft.is_beside(tile, |side| draft.is(side, Role::Solid));
                (model.price(tile)).map(|price| price + if is_held { 0 } else { IN_MID_AIR })
            }
            _ => None,
        };
        if let Some(price) = footing.filter(|_| !self.has_passed(model, node, below)) {
            self.offer(model, ((x, y), true), node, price);
        }
        if let Some(price) = model.step((x, y), below) {
            self.offer(model, (below, false), node, price);
            for to in [(x + 1, y + 1), (x - 1, y + 1)] {
                if let Some(more) = model.step(below, to) {
                    self.offer(model, (to, false), node, price + more);
                }
            }
        }
        24
    }

    /// The moves that lead to a node, from the last: each is where it starts and ends.
    fn moves(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
        let into = |node: u32| Some((self.parents[node as usize], node)).filter(|it| it.0 != NONE);
        core::iter::successors(into(node), move |(from, _)| into(*from))
    }

    /// Whether the last few moves to a node took the body through a tile.
    fn has_passed(&self, model: &PlannedLevel<'_, '_>, node: u32, tile: Spot) -> bool {
        self.moves(node).take(HINDSIGHT).any(|(from, to)| {
            let mut way = way(spot_of(model.draft, from), spot_of(model.draft, to));
            way.any(|feet| model.covers(feet, tile))
        })
    }

    fn carry_out(&mut self, plan: &EditGoal, end: u32, draft: &mut Draft<'_>, budget: &mut Budget) {
        // The tree is done with, and holds the nodes from the last to the first.
        let (mut node, mut count) = (end, 0);
        while node != NONE {
            (self.open[count], count) = (node.into(), count + 1);
            node = self.parents[node as usize];
        }
        let (mut legs, mut edits) = (0, draft.edits().len());
        for pair in self.open[..count].windows(2).rev() {
            let (to, is_foothold) = (spot_of(draft, pair[0] as u32), stands(pair[0] as u32));
            budget.charge(8);
            for feet in way(spot_of(draft, pair[1] as u32), to).skip(1) {
                for spot in (PlannedLevel { plan, draft }).body(feet) {
                    let model = PlannedLevel { plan, draft };
                    if (draft.index(spot)).is_some_and(|tile| model.is_in_the_way(tile)) {
                        draft.set(spot, draft.palette.empty);
                    }
                }
            }
            if is_foothold && !(PlannedLevel { plan, draft }).is_carried(to) {
                draft.set((to.0, to.1 + 1), draft.palette.solid);
            }
            if is_foothold && draft.edits().len() > edits {
                (legs, edits) = (legs + 1, draft.edits().len());
            }
            if legs >= plan.legs {
                return;
            }
        }
    }
}
