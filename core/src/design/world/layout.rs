//! Giving each room a size and a place, so that it meets its parent at a doorway. Rooms that then
//! happen to touch may be joined by a loop or a shortcut.

use super::gates::Obstacles;
use super::mission::{self, is_junction};
use super::own_rooms::OwnRoom;
use super::plan::{Doorway, MAX_WAYS, Opening, Passage, RoomRole, Side, WorldPlan};
use super::sheet::{RoomRect, Spot};
use super::wishes::Wishes;
use crate::design::gait::Gait;
use crate::ground::{Budget, Random};

/// The tries at a room before some earlier ones are taken back, and how many places are compared.
const TRIES: u32 = 60;
const CHOICES: u32 = 4;
/// How often that may happen for each room before the mission is drafted again.
const SETBACKS: usize = 3;

/// How large things are for a hero.
#[derive(Clone, Copy)]
pub(crate) struct HeroScale(pub Gait);

impl HeroScale {
    /// The width of generated rooms is a multiple of this and, from above, so is their height.
    pub fn module(self) -> i32 {
        (if self.0.falls { 8 } else { 4 })
            * (self.0.width.max(self.0.height) + 1).div_euclid(2).min(2)
    }

    /// The length of a doorway that the body just fits, as a locked one does.
    pub fn fit(self) -> i32 {
        if self.0.falls {
            self.0.height
        } else {
            self.0.width.max(self.0.height)
        }
    }

    /// A jump that is made with ease.
    pub fn step(self) -> i32 {
        (self.0.rise - i32::from(self.0.rise > 2)).clamp(1, 3)
    }

    /// The largest generated room.
    pub const LARGEST: Spot = (80, 56);

    fn size(self, role: RoomRole, random: &mut Random) -> Spot {
        let is_small = !matches!(role, RoomRole::Start | RoomRole::Hall | RoomRole::End);
        let (module, tall) = (self.module(), self.0.height);
        if !self.0.falls {
            let (across, down) = if is_small {
                (random.between(2, 3), random.between(2, 3))
            } else {
                (random.between(3, 5), random.between(2, 4))
            };
            return (across * module, down * module);
        }
        let (across, down) = match random.below(6) {
            _ if is_small => (random.between(2, 3), random.between(9, 13)),
            _ if role == RoomRole::End => (random.between(3, 4), random.between(11, 15)),
            0 | 1 => (2, random.between(17, 26)),
            2 => (3, random.between(15, 21)),
            _ => (random.between(3, 4), random.between(10, 14)),
        };
        (across * module, down + tall)
    }
}

/// A layout in progress.
#[derive(Clone)]
pub(crate) struct Layout {
    random: Random,
    /// The rooms that have a place.
    placed: usize,
    setbacks: usize,
}

pub(crate) struct LayoutInput<'a, 'w> {
    pub plan: &'a mut WorldPlan,
    pub wishes: &'a Wishes<'w>,
    pub obstacles: &'a Obstacles,
}

/// A place for a room.
#[derive(Clone, Copy)]
struct RoomPlace {
    rect: RoomRect,
    own: Option<usize>,
    obstacle: (usize, i32),
    doorway: Doorway,
}

impl<'w> LayoutInput<'_, 'w> {
    fn scale(&self) -> HeroScale {
        HeroScale(self.obstacles.gait)
    }

    fn own(&self, index: Option<usize>) -> Option<OwnRoom<'w>> {
        self.wishes.own.all().nth(index?)
    }

    /// Whether one of the user's rooms has all that a room is to hold, and nothing that it is not.
    /// That comes with whether it was drawn for that role.
    fn suits(&self, own: &OwnRoom<'_>, index: usize) -> (bool, bool) {
        let (wishes, name) = (self.wishes, self.plan.role_name(index, self.wishes));
        let holds = match self.plan.rooms[index].role {
            RoomRole::Start => Some(wishes.paints.start),
            RoomRole::End => Some(wishes.paints.exit),
            RoomRole::Pickup(stage) => Some(
                wishes.gates[self.plan.pickups[usize::from(stage)].0]
                    .pickup
                    .glyph,
            ),
            _ => None,
        };
        let pieces = wishes
            .gates
            .iter()
            .map(|it| it.pickup.glyph)
            .chain([wishes.paints.start, wishes.paints.exit]);
        let mut roles = wishes.roles.iter().map(|it| it.0);
        let is_for_another = pieces.filter(|it| Some(*it) != holds).any(|it| own.has(it))
            || roles.any(|it| it != name && own.is_called(it));
        let count = |glyph| own.grid.tiles().iter().filter(|it| **it == glyph).count();
        let is_meant =
            holds.is_some_and(|it| own.has(it)) || (wishes.role(name) > 0 && own.is_called(name));
        (
            !is_for_another && (holds == Some(wishes.paints.exit) || holds.map_or(0, count) < 2),
            is_meant,
        )
    }

    /// One of the user's rooms for this one, if it is to be one. Those that are used least come first.
    fn choose_own(&self, index: usize, placed: usize, random: &mut Random) -> Option<usize> {
        let uses = |own: usize| {
            self.plan.rooms[..placed]
                .iter()
                .filter(|it| it.own == Some(own))
                .count() as u32
        };
        let ways = self
            .plan
            .rooms
            .iter()
            .skip(1)
            .filter(|it| it.parent == index)
            .count()
            + usize::from(index > 0);
        let fits = (self.wishes.own.all().enumerate()).filter_map(|(number, own)| {
            let (suits, is_meant) = self.suits(&own, index);
            (suits && own.openings().count() >= ways)
                .then(|| (!is_meant, 8 * uses(number) + random.below(20), number))
        });
        let (is_plain, _, own) = fits
            .min()
            .filter(|_| !matches!(self.plan.rooms[index].role, RoomRole::Gate(_)))?;
        (self.wishes.own.are_all || !is_plain || (uses(own) == 0 && random.percent(70)))
            .then_some(own)
    }

    /// Whether a room with these doorways can have another.
    fn can_open(
        &self,
        (rect, own): (RoomRect, Option<usize>),
        mut taken: impl Iterator<Item = Opening>,
        new: Opening,
    ) -> bool {
        if let Some(own) = self.own(own) {
            return own.openings().any(|it| it == new)
                && taken.all(|it| it.side != new.side || it.floor() != new.floor());
        }
        let (falls, apart) = (
            self.obstacles.gait.falls,
            new.span + self.scale().step() + 2,
        );
        let (first, last) = (
            if falls { 1 + self.scale().step() } else { 1 },
            new.side.length(rect) - 1,
        );
        (new.side.is_upright() || !falls)
            && new.offset >= first
            && new.floor() <= last
            && taken.all(|it| it.side != new.side || (it.floor() - new.floor()).abs() >= apart)
    }

    /// Any opening that a room might have, perhaps on one side and of one length.
    fn any_opening(
        &self,
        (rect, own): (RoomRect, Option<usize>),
        like: Option<Opening>,
        random: &mut Random,
    ) -> Option<Opening> {
        if let Some(own) = self.own(own) {
            let fits = own
                .openings()
                .filter(|it| like.is_none_or(|like| like.side == it.side));
            return fits.max_by_key(|_| random.bits());
        }
        let falls = self.obstacles.gait.falls;
        let side = like.map_or_else(
            || Side::ALL[random.index(if falls { 2 } else { 4 })],
            |it| it.side,
        );
        let (span, length) = (
            like.map_or(self.scale().fit() + 1, |it| it.span),
            side.length(rect),
        );
        let least = if falls && random.percent(50) {
            length - 4
        } else {
            span + 1
        };
        Some(Opening {
            side,
            offset: random.between(least.min(length - 1), length - 1) - span,
            span,
        })
    }

    /// A room's size and, for a gate, its obstacle.
    fn shape(
        &self,
        index: usize,
        own: Option<usize>,
        random: &mut Random,
    ) -> Option<(Spot, (usize, i32))> {
        match (self.own(own), self.plan.rooms[index].role) {
            (Some(own), _) => Some((own.size(), (0, 0))),
            (_, RoomRole::Gate(stage)) => {
                let obstacle = self.obstacles.choose(stage.into(), random);
                Some((self.obstacles.room_size(obstacle, random), obstacle))
            }
            _ if self.wishes.own.are_all => None,
            (_, role) => Some((self.scale().size(role, random), (0, 0))),
        }
    }

    fn try_place(&self, index: usize, random: &mut Random) -> Option<RoomPlace> {
        let (room, own) = (
            self.plan.rooms[index],
            self.choose_own(index, index, random),
        );
        let (parent, (size, obstacle)) = (
            self.plan.rooms[room.parent],
            self.shape(index, own, random)?,
        );
        let (mut rect, taken) = (RoomRect::new((0, 0), size), self.plan.openings(room.parent));
        let mut outer = match parent.role {
            RoomRole::Gate(_) => {
                self.obstacles
                    .openings(parent.obstacle, parent.rect, taken.clone().next()?.side)[1]
            }
            _ => self.any_opening((parent.rect, parent.own), None, random)?,
        };
        let like = Opening {
            side: outer.side.opposite(),
            ..outer
        };
        let mut inner = match room.role {
            RoomRole::Gate(_) => Some(self.obstacles.openings(obstacle, rect, like.side)[0])
                .filter(|_| like.side.is_upright())?,
            _ => self.any_opening((rect, own), Some(like), random)?,
        };
        // Whichever is generated takes the length of the other's doorway.
        let span = if parent.own.is_some() {
            outer.span
        } else {
            inner.span
        };
        for (opening, own) in [(&mut outer, parent.own), (&mut inner, own)] {
            (opening.offset, opening.span) = if own.is_some() {
                (opening.offset, opening.span)
            } else {
                (opening.floor() - span, span)
            };
        }
        let (gap, near) = (
            outer.rect(parent.rect).moved(outer.side.outward()),
            inner.rect(rect),
        );
        rect = rect.moved((gap.x - near.x, gap.y - near.y));
        let is_free = own.is_none() && !matches!(room.role, RoomRole::Gate(_));
        if is_free && !self.obstacles.gait.falls {
            let slide = (like.side.first(rect) - like.side.first(parent.rect))
                .rem_euclid(self.scale().module());
            rect = rect.moved(if like.side.is_upright() {
                (0, -slide)
            } else {
                (-slide, 0)
            });
            inner.offset += slide;
        }
        let bounds = self.plan.rooms[..index]
            .iter()
            .fold(rect, |all, it| all.joined(&it.rect));
        let fits = inner.span == outer.span
            && (matches!(parent.role, RoomRole::Gate(_))
                || (taken.clone().count() < MAX_WAYS
                    && self.can_open((parent.rect, parent.own), taken, outer)))
            && (!is_free || self.can_open((rect, own), [].into_iter(), inner))
            && bounds.width <= self.wishes.size.0
            && bounds.height <= self.wishes.size.1
            && self.plan.rooms[..index]
                .iter()
                .all(|it| !it.rect.meets(&rect));
        let passage = if room.is_locked {
            Passage::Locked(room.stage as u8 - 1)
        } else {
            Passage::Open
        };
        let doorway = Doorway {
            rooms: [room.parent, index],
            openings: [outer, inner],
            passage,
        };
        fits.then_some(RoomPlace {
            rect,
            own,
            obstacle,
            doorway,
        })
    }

    /// Whether a loop or a shortcut might join two rooms, the later first.
    fn link(&self, later: usize, earlier: usize) -> Option<Passage> {
        let [from, to] = [later, earlier].map(|it| self.plan.rooms[it]);
        let is_new = from.parent != earlier && is_junction(&from) && is_junction(&to);
        match from.zone == to.zone {
            true => Some(Passage::Open).filter(|_| is_new && self.wishes.loops != Some(0)),
            false => Some(Passage::OneWay).filter(|_| {
                is_new && self.wishes.shortcuts > 0 && from.stage > to.stage && to.own.is_none()
            }),
        }
    }

    /// A doorway between two rooms that touch, if both can have it. A shortcut's is as high as can be.
    fn join(
        &self,
        rooms: [usize; 2],
        rects: [RoomRect; 2],
        owns: [Option<usize>; 2],
    ) -> Option<Doorway> {
        let passage = self
            .link(rooms[0], rooms[1])
            .filter(|_| rects[0].grown(1).meets(&rects[1]))?;
        let spans = (1..=8).filter(|span| owns != [None; 2] || *span == self.scale().fit() + 1);
        let candidates = Side::ALL
            .into_iter()
            .flat_map(|side| (1..side.length(rects[0])).map(move |offset| (side, offset)));
        candidates
            .flat_map(|(side, offset)| {
                spans
                    .clone()
                    .map(move |span| Opening { side, offset, span })
            })
            .find_map(|outer| {
                let offset = outer.offset + outer.side.first(rects[0]) - outer.side.first(rects[1]);
                let openings = [
                    outer,
                    Opening {
                        side: outer.side.opposite(),
                        offset,
                        ..outer
                    },
                ];
                let is_drop = rects[1].height - openings[1].floor() >= self.obstacles.gait.rise + 5
                    && (self.plan.openings(rooms[1]))
                        .all(|it| it.floor() >= openings[1].floor() + self.obstacles.gait.rise + 2);
                let fits = |end: usize| {
                    let taken = self.plan.openings(rooms[end]);
                    taken.clone().count() < MAX_WAYS
                        && self.can_open((rects[end], owns[end]), taken, openings[end])
                };
                let is_across =
                    outer.rect(rects[0]).moved(outer.side.outward()) == openings[1].rect(rects[1]);
                (is_across && (passage == Passage::Open || is_drop) && fits(0) && fits(1))
                    .then_some(Doorway {
                        rooms,
                        openings,
                        passage,
                    })
            })
    }

    /// Adds the loops and the shortcuts, and says whether there are as many as were asked for.
    fn add_links(&mut self) -> bool {
        let mut left = [
            self.wishes.loops.unwrap_or(self.wishes.rooms.div_ceil(6)),
            self.wishes.shortcuts,
        ];
        for later in (0..self.plan.rooms.len()).rev() {
            for earlier in 0..later {
                let [from, to] = [later, earlier].map(|it| self.plan.rooms[it]);
                let doorway = self.join([later, earlier], [from.rect, to.rect], [from.own, to.own]);
                if let Some(doorway) =
                    doorway.filter(|it| left[usize::from(it.passage == Passage::OneWay)] > 0)
                {
                    left[usize::from(doorway.passage == Passage::OneWay)] -= 1;
                    let _ = self.plan.doorways.push(doorway);
                }
            }
        }
        left[1] == 0 && (left[0] == 0 || self.wishes.loops.is_none())
    }

    /// Narrows each locked doorway to the body, and moves the world's top left to 0, 0.
    fn finish(&mut self) {
        let (fit, bounds) = (self.scale().fit(), self.plan.bounds());
        for doorway in
            (self.plan.doorways.iter_mut()).filter(|it| matches!(it.passage, Passage::Locked(_)))
        {
            for opening in &mut doorway.openings {
                (opening.offset, opening.span) = (
                    opening.floor() - fit.min(opening.span),
                    fit.min(opening.span),
                );
            }
        }
        (self.plan.rooms.iter_mut())
            .for_each(|room| room.rect = room.rect.moved((-bounds.x, -bounds.y)));
    }
}

impl Layout {
    pub fn new(mut random: Random, site: &mut LayoutInput<'_, '_>) -> Self {
        mission::draft(site.plan, site.wishes, &mut random);
        Self {
            random,
            placed: 0,
            setbacks: 0,
        }
    }

    /// Places one room, or takes some back. Says at last whether every room has a place.
    pub fn advance(&mut self, site: &mut LayoutInput<'_, '_>, budget: &mut Budget) -> Option<bool> {
        let (index, random) = (self.placed, &mut self.random);
        let cost = 20 + index as u64 + 40 * site.wishes.own.all().count() as u64;
        budget.charge(cost * u64::from(TRIES));
        if index == site.plan.rooms.len() {
            let has_links = site.add_links();
            site.finish();
            return Some(has_links);
        } else if index == 0 {
            let own = site.choose_own(0, 0, random);
            let Some((size, _)) = site.shape(0, own, random) else {
                return Some(false);
            };
            (site.plan.rooms[0].rect, site.plan.rooms[0].own, self.placed) =
                (RoomRect::new((0, 0), size), own, 1);
            return (size.0 > site.wishes.size.0 || size.1 > site.wishes.size.1).then_some(false);
        }
        let wants_links = site.wishes.loops.unwrap_or(0) + site.wishes.shortcuts > 0;
        let choices = (0..TRIES)
            .filter_map(|_| site.try_place(index, random))
            .take(CHOICES as usize * (1 + 3 * usize::from(wants_links)));
        let links = |it: &RoomPlace| {
            let joins = |other: usize| {
                site.join(
                    [index, other],
                    [it.rect, site.plan.rooms[other].rect],
                    [it.own, site.plan.rooms[other].own],
                )
            };
            (0..index)
                .filter_map(joins)
                .map(|it| 1 + u32::from(it.passage == Passage::OneWay))
                .max()
        };
        if let Some(placing) = choices.max_by_key(links) {
            let room = &mut site.plan.rooms[index];
            (room.rect, room.own, room.obstacle) = (placing.rect, placing.own, placing.obstacle);
            let _ = site.plan.doorways.push(placing.doorway);
            self.placed += 1;
            return None;
        }
        // A room that opens off an early one may be boxed in by any that came since.
        let (parent, back) = (site.plan.rooms[index].parent, 1 + random.index(4));
        self.placed = if random.percent(30) {
            parent + random.index(index - parent)
        } else {
            index.saturating_sub(back)
        };
        site.plan.doorways.truncate(self.placed.saturating_sub(1));
        self.setbacks += 1;
        (self.setbacks > SETBACKS * site.plan.rooms.len()).then_some(false)
    }
}
