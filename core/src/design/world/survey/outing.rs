//! Searching one room from one state, for each of its ways on.

use bytemuck::{Pod, Zeroable};

use super::{LEG, PICKUP, WAYS, WIN};
use crate::design::searches::Care;
use crate::design::world::fence::{Fenced, centre};
use crate::design::world::plan::{Passage, RoomRole, WorldPlan};
use crate::design::world::sheet::RoomRect;
use crate::design::world::wishes::Wishes;
use crate::ground::Budget;
use crate::play::{Body, Course, Input, Inputs, Query, Route, Search, SearchMemory, Status};

/// A search goes so many tiles past each doorway, where it finds the states of arrival.
const OVERLAP: i32 = 3;

/// What was found of one way. The inputs to it and the state there follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Find {
    pub result: u32,
    pub inputs: u32,
}

impl Find {
    /// The body can be in the next room, but no state was kept there in which it is safe.
    pub const TOUCHED: u32 = 1;
    pub const FOUND: u32 = 2;
    /// The search passed its limit.
    pub const FULL: u32 = 3;

    pub fn words(state_words: usize) -> usize {
        1 + LEG + state_words
    }

    pub fn split(words: &mut [u64]) -> (&mut Self, &mut [Input], &mut [u64]) {
        let (head, rest) = words.split_at_mut(1);
        let (leg, state) = rest.split_at_mut(LEG);
        (
            &mut bytemuck::cast_slice_mut(head)[0],
            bytemuck::cast_slice_mut(leg),
            state,
        )
    }
}

pub(super) struct Trip<'a, 'w> {
    pub wishes: &'a Wishes<'w>,
    pub plan: &'a WorldPlan,
    pub course: Course<'a>,
    pub origin: &'a [u64],
    pub room: usize,
    pub held: usize,
}

impl Trip<'_, '_> {
    fn neighbours(&self) -> impl Iterator<Item = (usize, usize, Passage)> {
        let ways = self
            .plan
            .ways(self.room)
            .map(|(index, end)| (&self.plan.doorways[index], end));
        ways.enumerate()
            .map(|(way, (it, end))| (way, it.rooms[1 - end], it.passage))
    }

    /// The tiles around each doorway.
    fn porches(&self) -> impl Iterator<Item = RoomRect> {
        let room = self.plan.rooms[self.room].rect;
        (self.plan.openings(self.room)).map(move |it| it.rect(room).grown(OVERLAP))
    }

    /// The search with this number. Where only a jump stands between the player and the next stage,
    /// finer ones follow the first.
    fn query(&self, round: usize) -> Option<Query> {
        let searches = self.wishes.searches;
        let mut gates = self
            .neighbours()
            .filter(|it| !matches!(it.2, Passage::Locked(_)));
        let has_gate = gates.any(|it| self.plan.rooms[it.1].stage == self.held + 1);
        let query = match round {
            0 => searches.fewest(Care::Usual),
            1 if has_gate => searches.any(Care::Utmost),
            2 if has_gate && searches.is_novel() => searches.quick()[1],
            _ => return None,
        };
        Some(Query {
            exhausts: true,
            ..query
        })
    }

    /// The way on that a body has come to, if any.
    fn way(&self, body: Body) -> Option<usize> {
        let (game, rooms) = (self.wishes.game(), &self.plan.rooms);
        let (at, pickup) = (centre(body, game), self.plan.pickups.get(self.held));
        if rooms[self.room].rect.contains(at) {
            let is_on_it = |(x, y): (i32, i32)| {
                let middle = y * game.tile_units + game.tile_units / 2;
                x == at.0 && (y == at.1 || (body.y..body.y + body.height).contains(&middle))
            };
            let is_here = rooms[self.room].role == RoomRole::Pickup(self.held as u8);
            return pickup
                .filter(|it| is_here && is_on_it(it.1))
                .map(|_| PICKUP);
        }
        let ways = self.neighbours().zip(self.porches());
        (ways.filter(|(it, porch)| porch.contains(at) && rooms[it.1].rect.grown(-1).contains(at)))
            .map(|(it, _)| it.0)
            .next()
    }
}

#[derive(Clone, Copy)]
pub(super) struct RoomSearch {
    search: Search,
    round: usize,
    /// The states of the finished search that have been looked at.
    cursor: u32,
}

impl RoomSearch {
    pub fn new(trip: &Trip<'_, '_>) -> Self {
        Self {
            search: Search::new(trip.query(0).unwrap_or(trip.wishes.searches.asked())),
            round: 0,
            cursor: 0,
        }
    }

    /// Keeps a route as the way to a `find`, unless letting go of the buttons there is fatal.
    fn follow(
        &self,
        (trip, route): (&Trip<'_, '_>, Route),
        (memory, state, inputs): &mut (SearchMemory<'_>, &mut [u64], Inputs<'_>),
        find: &mut [u64],
        budget: &mut Budget,
    ) {
        let ((find, leg, end), course) = (Find::split(find), trip.course);
        if find.result == Find::FOUND
            || !self.search.trace(route, course.game.info(), memory, inputs)
        {
            return;
        }
        end.copy_from_slice(trip.origin);
        let status = (course.resume(end, Default::default(), Status::Playing))
            .play(inputs.get().iter().copied(), budget, |_, _| {})
            .status;
        state.copy_from_slice(end);
        let rest = [Input::new(0, false, course.game.info().frame_rate)];
        if course
            .resume(state, Default::default(), status)
            .play(rest, budget, |_, _| {})
            .status
            != Status::Lost
        {
            leg[..inputs.get().len()].copy_from_slice(inputs.get());
            *find = Find {
                result: Find::FOUND,
                inputs: inputs.get().len() as u32,
            };
        }
    }

    /// Notes the neighbours whose side of a doorway the finished search has touched.
    fn note_touches(
        trip: &Trip<'_, '_>,
        memory: &SearchMemory<'_>,
        finds: &mut [u64],
        stride: usize,
    ) {
        for (way, (index, end)) in trip.plan.ways(trip.room).enumerate() {
            let doorway = &trip.plan.doorways[index];
            let (opening, rect) = (
                doorway.openings[1 - end],
                trip.plan.rooms[doorway.rooms[1 - end]].rect,
            );
            let mut past = opening
                .rect(rect)
                .moved(opening.side.opposite().outward())
                .spots();
            let find = Find::split(&mut finds[way * stride..][..stride]).0;
            if past.any(|(x, y)| memory.reached(y as usize * trip.course.size.0 + x as usize)) {
                find.result = find.result.max(Find::TOUCHED);
            }
        }
    }

    /// Does a slice, and says whether `finds` is complete.
    pub fn run(
        &mut self,
        trip: &Trip<'_, '_>,
        mut memory: (SearchMemory<'_>, &mut [u64], Inputs<'_>),
        finds: &mut [u64],
        budget: &mut Budget,
    ) -> bool {
        let (game, stride) = (trip.course.game, finds.len() / WAYS);
        let room = trip.plan.rooms[trip.room].rect;
        let bounds = &heapless::Vec::<_, WAYS>::from_iter([room].into_iter().chain(trip.porches()));
        let fenced = Fenced {
            game,
            origin: trip.origin,
            bounds,
        };
        while !budget.is_spent() {
            if self
                .search
                .run(
                    &Course {
                        game: &fenced,
                        ..trip.course
                    },
                    &mut memory.0,
                    budget,
                )
                .is_none()
            {
                continue;
            } else if self.cursor == 0 && self.round == 0 {
                finds.fill(0);
                if self.search.is_full() {
                    Find::split(&mut finds[..stride]).0.result = Find::FULL;
                    return true;
                }
            } else if self.round == 0 && self.cursor < self.search.states() {
                memory.1.copy_from_slice(trip.origin);
                let route = self.search.visit(self.cursor, game, &memory.0, memory.1);
                if let Some(way) = trip.way(game.body(trip.course.level, memory.1)) {
                    self.follow(
                        (trip, route),
                        &mut memory,
                        &mut finds[way * stride..][..stride],
                        budget,
                    );
                }
            } else {
                Self::note_touches(trip, &memory.0, finds, stride);
                if let Some(route) = self.search.winners().next().filter(|_| self.round == 0) {
                    self.follow(
                        (trip, route),
                        &mut memory,
                        &mut finds[WIN * stride..],
                        budget,
                    );
                }
                let Some(query) = trip.query(self.round + 1) else {
                    return true;
                };
                (self.search, self.round) = (Search::new(query), self.round + 1);
            }
            budget.charge(2);
            self.cursor += 1;
        }
        false
    }
}
