//! Playing an assembled world: a graph whose nodes are a place and how many pickups are held.
//!
//! A place is the start, a pickup, or one side of a doorway. Each node has the state in which it was
//! first come to, and its edges are found by searching its room from that state.

mod outing;

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::plan::{MAX_WAYS, RoomRole, WorldPlan};
use super::wishes::Wishes;
use crate::evolve::{Crew, Slot, Slots};
use crate::ground::{Arena, Budget, Design, Grid, Result, Scratch};
use crate::play::{Course, Input, Inputs, SearchMemory, Status};
use outing::{Find, RoomSearch, Trip};

/// A room's ways on: its doorways, its pickup, and a win.
const WAYS: usize = MAX_WAYS + 2;
const PICKUP: usize = MAX_WAYS;
const WIN: usize = MAX_WAYS + 1;
/// The most inputs from one node to the next.
const LEG: usize = 96;
/// The nodes that are searched from at once.
const WAVE: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SurveyNode {
    /// The index of the doorway that it came by. The start and the pickups have none.
    doorway: u32,
    room: u16,
    held: u16,
    parent: u32,
    /// How many inputs lead here from the parent.
    inputs: u16,
    is_won: u8,
    can_win: u8,
    edges: [u32; WAYS],
}

/// What is wrong with a world. Each has the room that is to blame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WorldFlaw {
    /// The next room, or the exit, is reached without a pickup that it should take.
    Skipped(usize),
    /// No win is found from a place in it.
    SoftLock(usize),
    /// One of its doorways, or its pickup, is never got to.
    Impassable(usize),
    TooManyStates(usize),
}

impl WorldFlaw {
    pub fn room(self) -> usize {
        let (Self::Skipped(room)
        | Self::SoftLock(room)
        | Self::Impassable(room)
        | Self::TooManyStates(room)) = self;
        room
    }
}

impl fmt::Display for WorldFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let says = match self {
            Self::Skipped(_) => "a gate can be skipped",
            Self::SoftLock(_) => "there is a soft lock",
            Self::Impassable(_) => "a doorway or a pickup cannot be reached",
            Self::TooManyStates(_) => "a search passes `max_states`",
        };
        write!(f, "{says} in room {}", self.room())
    }
}

pub(crate) struct WorldSurvey<'m> {
    level: &'m mut [u64],
    size: (usize, usize),
    nodes: &'m mut [SurveyNode],
    states: &'m mut [u64],
    legs: &'m mut [Input],
    /// For each node of a wave, what was found of each way.
    finds: &'m mut [u64],
    /// The nodes that there are, those that have been searched from, and the end of the wave in hand.
    count: usize,
    done: usize,
    wave: usize,
}

/// The memory of one search, in a slot.
fn memory<'m>(
    arena: &mut Arena<'m>,
    wishes: &Wishes<'_>,
) -> (SearchMemory<'m>, &'m mut [u64], Inputs<'m>) {
    let (game, tiles) = (wishes.game(), (wishes.size.0 * wishes.size.1) as usize);
    let search = SearchMemory::layout(arena, game, tiles, wishes.searches.asked().max_states);
    (
        search,
        arena.slice(game.state_words),
        Inputs::layout(arena, LEG),
    )
}

impl<'m> WorldSurvey<'m> {
    pub fn layout(arena: &mut Arena<'m>, wishes: &Wishes<'_>) -> Self {
        let (words, nodes) = (
            wishes.game().state_words,
            (3 * wishes.rooms + 2) * (wishes.gates.len() + 1),
        );
        Self {
            level: arena.slice(
                (wishes.rules.game).level_words(wishes.size.0 as usize, wishes.size.1 as usize),
            ),
            size: (0, 0),
            nodes: arena.slice(nodes),
            states: arena.slice(nodes * words),
            legs: arena.slice(nodes * LEG),
            finds: arena.slice(WAVE * WAYS * Find::words(words)),
            count: 0,
            done: 0,
            wave: 0,
        }
    }

    pub fn scratch_words(wishes: &Wishes<'_>) -> usize {
        Scratch::words_for::<RoomSearch>(Arena::words_of(|arena| memory(arena, wishes)))
    }

    /// The most inputs in a proof.
    pub fn most_inputs(wishes: &Wishes<'_>) -> usize {
        (LEG * wishes.rooms * 2).min(16_384)
    }

    /// How many nodes have been searched from, of those that are known.
    pub fn progress(&self) -> (u32, u32) {
        (self.done as u32, self.count as u32)
    }

    /// Loads the grid `rows` of a design, which is no larger than the wishes allow.
    pub fn begin(
        &mut self,
        wishes: &Wishes<'_>,
        plan: &WorldPlan,
        design: &Design<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (game, grid): (_, Grid<'_>) = (wishes.rules.game, design.grid("rows")?);
        budget.charge(grid.tiles().len() as u64);
        game.load(design, self.level)?;
        game.start(self.level, &mut self.states[..game.info().state_words]);
        let start = grid.find(wishes.paints.start).unwrap_or_default();
        let room = plan.room_at(start).unwrap_or(0);
        self.nodes[0] = SurveyNode {
            doorway: NONE,
            room: room as u16,
            parent: NONE,
            edges: [NONE; WAYS],
            ..SurveyNode::zeroed()
        };
        (self.size, self.count, self.done, self.wave) = ((grid.width(), grid.height()), 1, 0, 0);
        Ok(())
    }

    /// Does a slice. Says at last what is wrong, if anything is.
    pub fn run(
        &mut self,
        (wishes, plan): (&Wishes<'_>, &WorldPlan),
        slots: &mut Slots<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<Option<Option<WorldFlaw>>> {
        let words = wishes.game().state_words;
        while !crew.budget.is_spent() {
            if self.done == self.count {
                crew.budget.charge((self.count * self.count / 8) as u64);
                return Ok(Some(self.judge(plan)));
            } else if self.wave == self.done {
                self.wave = self.count.min(self.done + WAVE);
            }
            let (first, stride) = (self.done, WAYS * Find::words(words));
            let course = Course {
                game: wishes.rules.game,
                level: self.level,
                size: self.size,
                mechanic: None,
            };
            let (nodes, states) = (&*self.nodes, &*self.states);
            let search =
                |index: usize, finds: &mut [u64], slot: &mut Slot<'_>, budget: &mut Budget| {
                    let (node, origin) = (
                        nodes[first + index],
                        &states[(first + index) * words..][..words],
                    );
                    if node.is_won == 1 {
                        finds.fill(0);
                        return Ok(true);
                    }
                    let trip = Trip {
                        wishes,
                        plan,
                        course,
                        origin,
                        room: node.room.into(),
                        held: node.held.into(),
                    };
                    let (outing, room) = slot.scratch.resume(|| RoomSearch::new(&trip));
                    Ok(outing.run(&trip, memory(&mut Arena::new(room), wishes), finds, budget))
                };
            if slots.run(
                &mut self.finds[..(self.wave - first) * stride],
                stride,
                crew,
                search,
            )? {
                while self.done < self.wave {
                    if let Some(fault) = self.take(plan, (self.done - first) * stride, words) {
                        return Ok(Some(Some(fault)));
                    }
                    self.done += 1;
                }
            }
        }
        Ok(None)
    }

    /// Adds the edges of the first node that has none, from the finds that start at `at`.
    fn take(&mut self, plan: &WorldPlan, at: usize, words: usize) -> Option<WorldFlaw> {
        let (from, room) = (
            self.nodes[self.done],
            usize::from(self.nodes[self.done].room),
        );
        for (way, find) in self.finds[at..]
            .chunks_exact_mut(Find::words(words))
            .take(WAYS)
            .enumerate()
        {
            let (find, leg, state) = Find::split(find);
            let doorway = plan.ways(room).nth(way);
            let next = doorway.map_or(room, |(index, end)| plan.doorways[index].rooms[1 - end]);
            let needs = if way == WIN {
                plan.pickups.len()
            } else {
                plan.rooms[next].stage
            };
            match find.result {
                Find::FULL => return Some(WorldFlaw::TooManyStates(room)),
                Find::TOUCHED | Find::FOUND if needs > from.held.into() => {
                    return Some(WorldFlaw::Skipped(room));
                }
                Find::FOUND => {}
                _ => continue,
            }
            let node = SurveyNode {
                doorway: doorway.map_or(NONE, |it| it.0 as u32),
                room: next as u16,
                held: from.held + u16::from(way == PICKUP),
                parent: self.done as u32,
                inputs: find.inputs as u16,
                is_won: (way == WIN).into(),
                can_win: 0,
                edges: [NONE; WAYS],
            };
            let key = |it: &SurveyNode| (it.doorway, it.room, it.held, it.is_won);
            let index = self.nodes[..self.count]
                .iter()
                .position(|it| key(it) == key(&node))
                .unwrap_or(self.count);
            if index == self.count {
                let Some(place) = self.nodes.get_mut(index) else {
                    return Some(WorldFlaw::TooManyStates(room));
                };
                (*place, self.count) = (node, index + 1);
                self.states[index * words..][..words].copy_from_slice(state);
                self.legs[index * LEG..][..LEG].copy_from_slice(leg);
            }
            self.nodes[self.done].edges[way] = index as u32;
        }
        None
    }

    fn judge(&mut self, plan: &WorldPlan) -> Option<WorldFlaw> {
        let (nodes, mut has_grown) = (&mut self.nodes[..self.count], true);
        while core::mem::take(&mut has_grown) {
            for index in (0..nodes.len()).rev() {
                let leads = nodes[index]
                    .edges
                    .iter()
                    .any(|to| nodes.get(*to as usize).is_some_and(|it| it.can_win == 1));
                let can_win = u8::from(leads) | nodes[index].is_won;
                has_grown |= core::mem::replace(&mut nodes[index].can_win, can_win) != can_win;
            }
        }
        let is_visited = |room: usize| nodes.iter().any(|it| usize::from(it.room) == room);
        let most = nodes
            .iter()
            .map(|it| usize::from(it.held))
            .max()
            .unwrap_or(0);
        let has_pickup = |room: usize| plan.rooms[room].role == RoomRole::Pickup(most as u8);
        let is_blocked = |room: usize| {
            let mut others = plan
                .ways(room)
                .map(|(index, end)| plan.doorways[index].rooms[1 - end]);
            has_pickup(room)
                || others.any(|other| !is_visited(other) && plan.rooms[other].stage <= most)
        };
        let blocked = (0..plan.rooms.len()).find(|room| is_visited(*room) && is_blocked(*room));
        let unvisited = (0..plan.rooms.len()).find(|room| !is_visited(*room));
        // Whatever leads to a soft lock is one too, so the last that was found is nearest to the cause.
        let stuck = nodes
            .iter()
            .rfind(|it| it.can_win == 0)
            .map(|it| WorldFlaw::SoftLock(it.room.into()));
        (blocked.or(unvisited).map(WorldFlaw::Impassable)).or(stuck)
    }

    /// Makes `proof` the inputs of the win by fewest rooms. Says whether they fitted.
    pub fn prove(&self, proof: &mut Inputs<'_>) -> bool {
        let win = self.nodes[..self.count]
            .iter()
            .position(|it| it.is_won == 1);
        let mut way = core::iter::successors(win, |at| {
            Some(self.nodes[*at].parent as usize).filter(|it| *it < self.count)
        });
        proof.clear();
        way.all(|at| proof.prepend(&self.legs[at * LEG..][..self.nodes[at].inputs.into()]))
    }

    /// Plays some inputs, and says whether they end in a win. It numbers the rooms in the order in which
    /// they are entered, and spoils the nodes.
    pub fn follow(
        &mut self,
        (wishes, plan): (&Wishes<'_>, &WorldPlan),
        inputs: &[Input],
        orders: &mut [u8],
        budget: &mut Budget,
    ) -> bool {
        let course = Course {
            game: wishes.rules.game,
            level: self.level,
            size: self.size,
            mechanic: None,
        };
        let (mut runner, mut room, mut count) = (
            course.start(&mut self.states[..wishes.game().state_words]),
            0,
            0,
        );
        let ending = runner.play(inputs.iter().copied(), budget, |runner, _| {
            let at = super::fence::centre(runner.body(), wishes.game());
            if !plan.rooms[room].rect.contains(at) {
                room = plan.room_at(at).unwrap_or(room);
            }
            if orders[room] == 0 {
                count += 1;
                orders[room] = count;
            }
        });
        ending.status == Status::Won && ending.input + 1 == inputs.len()
    }
}
