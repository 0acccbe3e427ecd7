//! The simulated players. The guided one reads the rules for what to touch and what to shun, sees
//! the dots late, and now and then runs a tile too far.

use crate::design::overhead::{Mover, WAYS, Walk};
use crate::games::arcade::{Motion, State, Things, World, button};
use crate::ground::{Arena, Random};
use crate::play::Buttons;

/// How many beats of the dots' past are kept.
const MEMORY: usize = 8;
/// The latest that a pilot can see the dots, in beats.
pub(super) const MOST_LAG: u32 = MEMORY as u32 - 1;
/// A moving dot that is further off than this is not in the way yet.
const NEAR: i32 = 6;

/// The marks on a tile. Above them is the number of the decision that they belong to.
const DANGER: u32 = 1;
const WANTED: u32 = 2;
const SEEN: u32 = 4;
const MARKS: u32 = 8;

/// The memory that a guided pilot works in.
pub(super) struct Cockpit<'m> {
    walk: Walk<'m>,
    /// The dots as they were on the last beats.
    views: &'m mut [Things],
}

impl<'m> Cockpit<'m> {
    pub fn layout(arena: &mut Arena<'m>, tiles: usize) -> Self {
        Self {
            walk: Walk::layout(arena, tiles),
            views: arena.slice(MEMORY),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skill {
    Still,
    Random,
    /// With a lag in beats. That is also the percentage of its turns that it makes a tile late.
    Guided(u32),
    /// The same, but it takes the shortest way to a prize whatever is in the way.
    Reckless(u32),
}

pub(super) struct Pilot {
    skill: Skill,
    random: Random,
    beat: usize,
    decisions: u32,
    /// The way that it holds, and for how many more beats.
    way: Option<u8>,
    busy: u32,
    jumps: u8,
}

/// The marks of one decision.
struct DecisionMap<'a> {
    world: &'a World<'a>,
    marks: &'a mut [u32],
    base: u32,
}

impl DecisionMap<'_> {
    /// Adds a mark to a tile of the floor, and gives those that it had.
    #[inline]
    fn mark(&mut self, (x, y): (i32, i32), mark: u32) -> Option<u32> {
        let at = self.world.grid.index(x, y)?;
        let before = self.marks[at].saturating_sub(self.base);
        self.marks[at] = self.base + (before | mark);
        (self.world.grid.tiles()[at] != b'#').then_some(before)
    }

    fn mark_around(&mut self, (x, y): (i32, i32)) {
        for (dx, dy) in WAYS {
            self.mark((x + dx, y + dy), DANGER);
        }
    }

    /// Marks where a moving dot may be in the next few strides.
    fn mark_path(&mut self, dot: &Mover, strides: u32, is_erratic: bool) {
        let (mut tile, (dx, dy)) = (dot.tile(), WAYS[usize::from(dot.way % 4)]);
        for stride in 0..strides {
            let next = (tile.0 + dx, tile.1 + dy);
            if self.mark(next, DANGER).is_none() {
                return self.mark_around(tile);
            } else if is_erratic && stride == 0 {
                self.mark_around(next);
            }
            tile = next;
        }
    }
}

impl Pilot {
    pub fn new(skill: Skill, random: Random, state: &State, cockpit: &mut Cockpit<'_>) -> Self {
        let mut busy = 0;
        if let Skill::Guided(lag) | Skill::Reckless(lag) = skill {
            cockpit.walk.marks.fill(0);
            cockpit.views.fill(state.things);
            busy = lag;
        }
        Self {
            skill,
            random,
            beat: 0,
            decisions: 0,
            way: None,
            busy,
            jumps: 0,
        }
    }

    /// The buttons for the next beat, and the work that choosing them took.
    #[inline]
    pub fn act(
        &mut self,
        world: &World<'_>,
        state: &State,
        cockpit: &mut Cockpit<'_>,
    ) -> (Buttons, u64) {
        let mut work = 0;
        match self.skill {
            Skill::Still => {}
            Skill::Random if self.busy > 0 => {}
            Skill::Random => {
                self.way = Some(self.random.below(4) as u8);
                self.busy = 2 * (1 + self.random.below(6));
            }
            Skill::Guided(lag) | Skill::Reckless(lag) => {
                self.watch(state, cockpit.views);
                if state.jumps != self.jumps {
                    // It let go, and must now find itself again.
                    (self.jumps, self.way, self.busy) = (state.jumps, None, lag);
                }
                if self.busy == 0 {
                    work = self.decide(world, state, cockpit, lag);
                }
            }
        }
        self.busy = self.busy.saturating_sub(1);
        (self.way.map_or(0, button), work)
    }

    /// Takes in this beat. A dot that it has touched itself, it does not go on seeing where it was.
    fn watch(&mut self, state: &State, views: &mut [Things]) {
        self.beat += 1;
        for (kind, touching) in state
            .touching
            .into_iter()
            .enumerate()
            .filter(|it| it.1 != 0)
        {
            for index in (0..state.count(kind)).filter(|index| touching >> index & 1 == 1) {
                views
                    .iter_mut()
                    .for_each(|view| view[kind][index] = state.things[kind][index]);
            }
        }
        views[self.beat % MEMORY] = state.things;
    }

    fn decide(
        &mut self,
        world: &World<'_>,
        state: &State,
        cockpit: &mut Cockpit<'_>,
        lag: u32,
    ) -> u64 {
        self.decisions += 1;
        let (here, ruleset) = (state.player.tile(), &world.book.ruleset);
        let mut map = DecisionMap {
            world,
            marks: cockpit.walk.marks,
            base: self.decisions * MARKS,
        };
        let view = &cockpit.views[(self.beat + MEMORY - lag as usize) % MEMORY];
        let (mut has_target, is_careful) = (false, matches!(self.skill, Skill::Guided(_)));
        for (kind, dots) in view.iter().enumerate() {
            let (contact, motion) = (ruleset.contact(kind as u8), ruleset.motion(kind));
            for dot in dots[..state.count(kind)]
                .iter()
                .filter(|dot| dot.is_alive != 0)
            {
                let (x, y) = dot.tile();
                let gap = (x - here.0).abs() + (y - here.1).abs();
                if contact.is_prize() {
                    // It aims at where the dot is likely to have got to.
                    let lead = i32::from(dot.is_moving) * (1 + lag as i32 / 3);
                    let ahead = (0..=lead).map(|tiles| dot.ahead(dot.way, tiles));
                    let aim = ahead.take_while(|tile| world.is_open(*tile)).last();
                    map.mark(aim.unwrap_or((x, y)), WANTED);
                    has_target = true;
                } else if is_careful
                    && (contact.hurts() || contact.teleports)
                    && (motion == Motion::Static || gap <= NEAR)
                {
                    map.mark((x, y), DANGER);
                    if motion != Motion::Static {
                        let is_erratic = matches!(motion, Motion::RandomShort | Motion::RandomLong);
                        map.mark_path(dot, 2 + lag / 3, is_erratic);
                    }
                }
            }
        }
        let (way, searched) = self.route(&mut map, here, has_target, cockpit.walk.queue);
        if self.way.is_none() || !self.random.percent(lag) {
            self.way = way;
        }
        self.busy = 2;
        8 + searched / 2
    }

    /// The first step of the safe way to the nearest thing wanted, or else out of danger. Also
    /// how many tiles it looked at.
    fn route(
        &self,
        map: &mut DecisionMap<'_>,
        here: (i32, i32),
        has_target: bool,
        queue: &mut [u32],
    ) -> (Option<u8>, u64) {
        // An entry is a column, a row and the first step towards them.
        let entry =
            |(x, y): (i32, i32), way: u8| (x as u32) << 16 | (y as u32) << 2 | u32::from(way);
        let is_safe = map.mark(here, SEEN).unwrap_or(0) & DANGER == 0;
        let (facing, mut escape) = (self.way.unwrap_or(0), None);
        let (mut head, mut end) = (0, 1);
        queue[0] = entry(here, 0);
        while head < end && (has_target || head == 0) {
            let (x, y) = (
                (queue[head] >> 16) as i32,
                (queue[head] >> 2 & 0x3fff) as i32,
            );
            // Straight on comes first, so that it does not zigzag.
            for way in [0, 1, 3, 2].map(|turn| (facing + turn) % 4) {
                let (dx, dy) = WAYS[usize::from(way)];
                let first = if head == 0 {
                    way
                } else {
                    queue[head] as u8 % 4
                };
                match map.mark((x + dx, y + dy), SEEN) {
                    Some(WANTED) => return (Some(first), end as u64),
                    Some(0) => {
                        (queue[end], end) = (entry((x + dx, y + dy), first), end + 1);
                        escape = escape.or(Some(first));
                    }
                    _ => {}
                }
            }
            head += 1;
        }
        (escape.filter(|_| !is_safe), end as u64)
    }
}
