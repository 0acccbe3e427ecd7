//! Playing one room on its own.
//!
//! The hero starts in a passage outside its first doorway, walks through the pickups that are held by
//! then, and has the exit behind them. So the room has no trap if every resting place leads to a win.

use super::draw::{self, RoomDrawing};
use super::gates::Obstacles;
use super::layout::HeroScale;
use super::plan::{Opening, Passage, RoomRole, WorldPlan};
use super::sheet::{RoomCanvas, RoomRect, Spot};
use super::wishes::{MAX_GATES, Wishes};
use crate::design::gait::Gait;
use crate::design::searches::Care;
use crate::design::workbench::{Capacity, Workbench};
use crate::fail;
use crate::ground::{Arena, Budget, Design, PartsBuf, Result, Stream};
use crate::play::{Query, Search, Traps};

/// The solid tiles around a room that is played, which hold the passage.
const MARGIN: i32 = MAX_GATES as i32 + 9;

/// The memory in which a room is drawn and played.
pub(crate) struct RoomMemory<'m> {
    pub bench: Workbench<'m>,
    pub room: &'m mut [u8],
    level: &'m mut [u8],
    parts: &'m mut [u8],
}

/// How the room that has been drawn is to be played.
pub(super) struct RoomRules<'a> {
    pub size: Spot,
    /// The hero comes in by the first.
    pub openings: &'a [Opening],
    /// How many of the pickups have been found, and the gates in that order.
    pub held: usize,
    pub order: &'a [usize],
    /// Whether the exit is past the last opening instead.
    pub is_exit_ahead: bool,
}

/// A room's largest sides.
pub(crate) fn largest(wishes: &Wishes<'_>) -> Spot {
    let most = (
        HeroScale::LARGEST.0.min(wishes.size.0).max(48),
        HeroScale::LARGEST.1.min(wishes.size.1).max(36),
    );
    (wishes.own.all().map(|it| it.size())).fold(most, |a, b| (a.0.max(b.0), a.1.max(b.1)))
}

/// The tile so many steps outside an opening, by its floor or its last edge.
fn outside(opening: &Opening, room: RoomRect, steps: i32) -> Spot {
    let (rect, (dx, dy)) = (opening.rect(room), opening.side.outward());
    (
        rect.right() - 1 + steps * dx,
        rect.bottom() - 1 + steps * dy,
    )
}

impl<'m> RoomMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, wishes: &Wishes<'_>) -> Self {
        let (width, height) = largest(wishes);
        let size = (
            (width + 2 * MARGIN) as usize,
            (height + 2 * MARGIN) as usize,
        );
        let capacity = Capacity {
            size,
            states: wishes.searches.asked().max_states,
            inputs: 1,
        };
        Self {
            bench: Workbench::layout(arena, wishes.rules.game, capacity),
            room: arena.slice((width * height) as usize),
            level: arena.slice(size.0 * size.1),
            parts: arena.slice(size.0 * size.1 + PartsBuf::OVERHEAD),
        }
    }

    /// Loads the room that has been drawn. Keys are left out, but for that of the stage `keyed`.
    pub(super) fn stage(
        &mut self,
        (wishes, gait): (&Wishes<'_>, Gait),
        setting: &RoomRules<'_>,
        keyed: Option<usize>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (paints, room) = (
            &wishes.paints,
            RoomRect::new((MARGIN, MARGIN), setting.size),
        );
        let mut level = RoomCanvas::new(
            self.level,
            (room.width + 2 * MARGIN, room.height + 2 * MARGIN),
            paints.solid,
        );
        let drawn = &self.room[..(room.width * room.height) as usize];
        level.paste(
            (MARGIN, MARGIN),
            crate::ground::Grid::new(room.width as usize, drawn),
        );
        for opening in setting.openings {
            let (dx, dy) = opening.side.outward();
            level.fill(
                opening
                    .rect(room)
                    .joined(&opening.rect(room).moved((2 * dx, 2 * dy))),
                paints.empty,
            );
        }
        let (entry, fit) = (setting.openings[0], HeroScale(gait).fit());
        let is_played = |(stage, gate): &(usize, &usize)| {
            !wishes.is_door(&wishes.gates[**gate]) || keyed == Some(*stage)
        };
        let pickups = setting.order.iter().enumerate().filter(is_played);
        let length = 7 + pickups.clone().filter(|it| it.0 < setting.held).count() as i32;
        let far = outside(&entry, room, length);
        let narrow = Opening {
            offset: entry.floor() - fit,
            span: fit,
            ..entry
        };
        level.fill(
            narrow.rect(room).joined(&RoomRect::new(far, (1, 1))),
            paints.empty,
        );
        level.set(outside(&entry, room, length - 3), paints.start);
        for ((stage, gate), place) in pickups.zip(0..) {
            // Some games give the hero whatever has no pickup in the level, so the others are walled in.
            let at = if stage < setting.held {
                outside(&entry, room, length - 5 - place + 1)
            } else {
                (1 + 2 * place, 1)
            };
            level.set(at, wishes.gates[*gate].pickup.glyph);
        }
        let last = setting.openings.last().filter(|_| setting.is_exit_ahead);
        level.set(last.map_or(far, |it| outside(it, room, 2)), paints.exit);
        let mut parts = PartsBuf::new(self.parts);
        parts.grid("rows", level.grid())?;
        budget.charge(level.grid().tiles().len() as u64);
        self.bench.inputs.clear();
        self.bench
            .load(wishes.rules.game, &Design::from(parts.parts()), budget)
    }

    /// Measures the hero who has no pickup yet.
    pub fn gait(
        &mut self,
        wishes: &Wishes<'_>,
        order: &[usize],
        budget: &mut Budget,
    ) -> Result<Gait> {
        let ((width, height), paints, game) = ((44, 24), &wishes.paints, wishes.rules.game);
        let mut room = RoomCanvas::new(self.level, (width, height), paints.solid);
        room.fill(RoomRect::new((1, 3), (width - 2, height - 4)), paints.empty);
        room.set((width / 2, height - 2), paints.start);
        room.set((1, 3), paints.exit);
        (order.iter().zip(0..)).for_each(|(gate, place)| {
            room.set((1 + 2 * place, 1), wishes.gates[*gate].pickup.glyph)
        });
        let mut parts = PartsBuf::new(self.parts);
        parts.grid("rows", room.grid())?;
        self.bench.inputs.clear();
        self.bench
            .load(game, &Design::from(parts.parts()), budget)?;
        let (course, state, _) = self.bench.course(wishes.rules);
        let mut gait = Gait::of(game.info(), course.start(state).body());
        if gait.width.max(gait.height) > Obstacles::LARGEST_BODY {
            fail!(
                BadValue,
                "worlds are for a hero of up to {} tiles each way",
                Obstacles::LARGEST_BODY
            );
        } else if gait.falls {
            gait.measure(&course, state, budget);
        }
        Ok(gait)
    }
}

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
enum RoomStep {
    New,
    /// With what is needed to get everywhere, or at a gate without that.
    Roaming(Traps, bool),
    /// Seeing that each resting place leads back.
    Returning(Traps, bool),
    /// Looking finely for a way to where there should be none.
    Doubting(Search),
}

/// Drawing one room again and again, until it passes.
#[derive(Clone, Copy)]
pub(crate) struct RoomDesign {
    /// What the room is drawn from.
    pub salt: u32,
    drawn: RoomDrawing,
    step: RoomStep,
}

/// The room that is tried.
pub(crate) struct TriedRoom<'a, 'w> {
    pub wishes: &'a Wishes<'w>,
    pub obstacles: &'a Obstacles,
    pub plan: &'a WorldPlan,
    pub room: usize,
    pub stream: Stream,
}

impl TriedRoom<'_, '_> {
    fn role(&self) -> RoomRole {
        self.plan.rooms[self.room].role
    }

    /// Whether each of its doorways is one that the hero must not get to, while `is_barred`.
    fn ways(&self) -> impl Iterator<Item = (Opening, bool)> + Clone {
        self.plan.ways(self.room).map(|(index, end)| {
            let doorway = &self.plan.doorways[index];
            (
                doorway.openings[end],
                doorway.passage == Passage::OneWay && end == 1,
            )
        })
    }

    /// How many pickups the hero who is to be stopped has, if any is.
    fn barred(&self) -> Option<usize> {
        let (plan, ways) = (self.plan, self.plan.ways(self.room));
        let drops = ways
            .filter(|(index, end)| plan.doorways[*index].passage == Passage::OneWay && *end == 1);
        match self.role() {
            RoomRole::Gate(stage) => Some(stage.into()),
            _ => drops
                .map(|(index, _)| plan.rooms[plan.doorways[index].rooms[0]].stage - 1)
                .max(),
        }
    }

    /// And the hero who is to get everywhere else. Generated rooms ask for no pickup.
    fn held(&self) -> usize {
        let room = &self.plan.rooms[self.room];
        match room.role {
            RoomRole::Gate(stage) => usize::from(stage) + 1,
            _ => room.own.map_or(0, |_| room.stage),
        }
    }
}

impl RoomDesign {
    /// How often a room is drawn before its place is given up.
    pub const SALTS: u32 = 32;

    pub fn new(salt: u32) -> Self {
        Self {
            salt,
            drawn: RoomDrawing::default(),
            step: RoomStep::New,
        }
    }

    fn stage(
        subject: &TriedRoom<'_, '_>,
        held: usize,
        workspace: &mut RoomMemory<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let openings =
            heapless::Vec::<_, { super::plan::MAX_WAYS }>::from_iter(subject.ways().map(|it| it.0));
        let order =
            heapless::Vec::<_, MAX_GATES>::from_iter(subject.plan.pickups.iter().map(|it| it.0));
        let rect = subject.plan.rooms[subject.room].rect;
        let setting = RoomRules {
            size: (rect.width, rect.height),
            openings: &openings,
            held,
            order: &order,
            is_exit_ahead: false,
        };
        workspace.stage(
            (subject.wishes, subject.obstacles.gait),
            &setting,
            None,
            budget,
        )
    }

    /// Whether the last search got to where it should have, and no further.
    fn has_fair_reach(
        &self,
        subject: &TriedRoom<'_, '_>,
        is_barred: bool,
        workspace: &RoomMemory<'_>,
    ) -> bool {
        let rect = subject.plan.rooms[subject.room].rect;
        let room = RoomRect::new((MARGIN, MARGIN), (rect.width, rect.height));
        let is_reached = |(x, y): Spot| {
            workspace
                .bench
                .search
                .reached((y * (room.width + 2 * MARGIN) + x) as usize)
        };
        let is_gate = matches!(subject.role(), RoomRole::Gate(_));
        let mut ways = subject.ways().skip(1).map(|(opening, is_drop)| {
            let past = opening
                .rect(room)
                .moved(opening.side.outward())
                .spots()
                .any(is_reached);
            match is_barred {
                true => !(past && (is_gate || is_drop)),
                false => past != is_drop,
            }
        });
        ways.all(|is_fair| is_fair)
            && (is_barred
                || self
                    .drawn
                    .spot
                    .is_none_or(|(x, y)| is_reached((MARGIN + x, MARGIN + y))))
    }

    /// Says at last whether a drawing has passed. It is then that of `salt`.
    pub fn run(
        &mut self,
        subject: &TriedRoom<'_, '_>,
        workspace: &mut RoomMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<bool>> {
        let (wishes, searches) = (subject.wishes, subject.wishes.searches.traps(false));
        let (game, own) = (wishes.rules.game, subject.plan.rooms[subject.room].own);
        while !budget.is_spent() {
            let has_passed = match &mut self.step {
                RoomStep::New if self.salt >= own.map_or(Self::SALTS, |_| 4) => {
                    return Ok(Some(false));
                }
                RoomStep::New => {
                    let drawn = draw::room(subject, self.salt, workspace.room);
                    budget.charge(4000);
                    if let Some(drawn) = drawn {
                        Self::stage(subject, subject.held(), workspace, budget)?;
                        workspace.bench.set_strength(game, 1.0 - game.margin());
                        (self.drawn, self.step) =
                            (drawn, RoomStep::Roaming(Traps::insisting(&searches), false));
                        continue;
                    }
                    false
                }
                RoomStep::Roaming(traps, is_barred) => {
                    let (course, memory) = workspace.bench.searchable(wishes.rules);
                    if !traps.map(&searches, &course, memory, budget) {
                        continue;
                    }
                    let (traps, is_barred) = (*traps, *is_barred);
                    if self.has_fair_reach(subject, is_barred, workspace) && traps.is_whole() {
                        self.step = RoomStep::Returning(traps, is_barred);
                        continue;
                    }
                    false
                }
                RoomStep::Returning(traps, is_barred) => {
                    let (course, memory) = workspace.bench.searchable(wishes.rules);
                    match (
                        traps.next(&searches, &course, memory, budget),
                        subject.barred(),
                    ) {
                        (None, _) => {}
                        (Some(Some(_)), _) => *self = Self::new(self.salt + 1),
                        (_, None) => return Ok(Some(true)),
                        (_, Some(held)) if !*is_barred => {
                            Self::stage(subject, held, workspace, budget)?;
                            self.step = RoomStep::Roaming(Traps::insisting(&searches), true);
                        }
                        _ => {
                            workspace.bench.set_strength(game, 1.0 + game.margin());
                            self.step = RoomStep::Doubting(Search::new(fine(wishes)));
                        }
                    }
                    continue;
                }
                RoomStep::Doubting(search) => {
                    match workspace.bench.search(wishes.rules, search, budget) {
                        None => continue,
                        Some(_) => self.has_fair_reach(subject, true, workspace),
                    }
                }
            };
            if has_passed {
                return Ok(Some(true));
            }
            *self = Self::new(self.salt + 1);
        }
        Ok(None)
    }
}

/// A fine search of all that can be reached.
fn fine(wishes: &Wishes<'_>) -> Query {
    Query {
        exhausts: true,
        ..match wishes.searches.is_novel() {
            true => wishes.searches.quick()[0],
            false => wishes.searches.any(Care::Fine),
        }
    }
}
