//! A breadth-first search by novelty that stores no states, for the smallest memories.
//!
//! A node is four bytes: its parent, and the input that led from there. Its state is found again by
//! replaying those inputs. The features seen in each cell are bits in one hashed table, as in
//! Holzmann's bitstate hashing, so a collision can hide a state. A win is always real.

use bytemuck::{Pod, Zeroable};

use super::profile::{Profile, place_of};
use crate::ground::{Arena, Budget, mix};
use crate::play::{Body, Buttons, Course, Game, GameInfo, Input, Inputs, Status, Switch};

/// The size of the table of features, in bits for each node.
const BITS_PER_NODE: usize = 24;
/// An input goes on for this long after it has ceased to be novel, in seconds over 60. So a later
/// takeoff is not lost in the cells of an earlier one.
const GRACE: u32 = 24;
/// Added to the index of a hold, if the mechanic is toggled first.
const TOGGLES: u8 = 32;

/// An input from an earlier node.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ReplayNode {
    parent: u16,
    input: u8,
    /// How long it is held, in units of [`ReplayQuery::leg_frames`]. Only the start has 0.
    legs: u8,
}

impl ReplayNode {
    pub fn is_start(self) -> bool {
        self.legs == 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ReplayQuery {
    /// The frames between choices.
    pub leg_frames: u32,
    /// Cells to the side of a tile.
    pub cells_per_tile: i32,
    pub banned: Buttons,
}

pub(crate) struct ReplayMemory<'m> {
    nodes: &'m mut [ReplayNode],
    seen: &'m mut [u32],
    /// The state of the node in hand, that of its parent, and one to play in.
    states: [&'m mut [u64]; 3],
    keys: &'m mut [u64],
    profile: Profile<'m>,
    /// The inputs that [`ReplaySearch::trace`] spelt out last.
    pub path: Inputs<'m>,
}

impl<'m> ReplayMemory<'m> {
    /// Room for up to 65,535 `nodes`, and for ways of up to so many `inputs`.
    pub fn layout(arena: &mut Arena<'m>, game: &GameInfo, nodes: usize, inputs: usize) -> Self {
        Self {
            nodes: arena.slice(nodes),
            seen: arena.slice(nodes * BITS_PER_NODE / 32),
            states: [(); 3].map(|()| arena.slice(game.state_words)),
            keys: arena.slice(2 * game.key_words),
            profile: Profile::layout(arena, game),
            path: Inputs::layout(arena, inputs),
        }
    }

    /// Adds a state's features to those of its cell, and says whether any is new there.
    fn is_novel(&mut self, square: u64, on: bool) -> bool {
        let (gains, features) = self.profile.describe(self.states[2], false);
        let cell = mix(square ^ mix(u64::from(gains.id) << 1 | u64::from(on)));
        let (bits, mut is_novel) = (32 * self.seen.len() as u64, false);
        for (index, mut word) in (0..).zip(features) {
            while word != 0 {
                let feature: u32 = 64 * index + word.trailing_zeros();
                let hash = (cell as u32).wrapping_add(feature.wrapping_mul((cell >> 32) as u32));
                let bit = ((u64::from(hash) * bits) >> 32) as usize;
                is_novel |= self.seen[bit / 32] >> (bit % 32) & 1 == 0;
                self.seen[bit / 32] |= 1 << (bit % 32);
                word &= word - 1;
            }
        }
        is_novel
    }
}

/// Blanks what the game ignores of a state, and winds its clocks back into their periods.
fn normalise(game: &dyn Game, state: &mut [u64], keys: &mut [u64]) {
    let key = &mut keys[..game.info().key_words];
    game.pack(state, key);
    game.unpack(key, state);
}

/// A frame that the search has played.
pub(crate) struct PlayedFrame {
    pub status: Status,
    pub body: Body,
    /// Whether it ends a leg in which the body kept its height.
    pub is_level: bool,
    /// The way to the end of its leg.
    pub node: ReplayNode,
}

#[derive(Clone, Copy)]
pub(crate) enum SearchEnd {
    /// The watcher asked for it, on the way to this node.
    Stopped(ReplayNode),
    Exhausted,
    /// The nodes, or the room for a way's inputs, ran out.
    Full,
}

#[derive(Clone, Copy)]
pub(crate) struct ReplaySearch {
    query: ReplayQuery,
    /// Where it starts, until it has.
    root: Option<ReplayNode>,
    count: usize,
    /// The next node to expand, and the inputs left to try from the one before it.
    next: usize,
    untried: u64,
    /// The node whose state the memory holds as the parent's.
    parent: Option<u16>,
    /// The switch in the node in hand, and in that parent.
    switches: [Switch; 2],
}

impl ReplaySearch {
    pub fn new(query: ReplayQuery) -> Self {
        Self {
            query,
            root: Some(ReplayNode::default()),
            count: 0,
            next: 0,
            untried: 0,
            parent: None,
            switches: Default::default(),
        }
    }

    /// A new search from a node that this one came by. It uses the memory that this one left free.
    pub fn from(&self, root: ReplayNode) -> Self {
        Self {
            root: Some(root),
            count: self.count,
            next: self.count,
            ..Self::new(self.query)
        }
    }

    /// Searches until `watch` says to stop, there is nothing left to try, or the budget is spent.
    pub fn run(
        &mut self,
        course: &Course<'_>,
        memory: &mut ReplayMemory<'_>,
        budget: &mut Budget,
        watch: &mut dyn FnMut(&PlayedFrame) -> bool,
    ) -> Option<SearchEnd> {
        while !budget.is_spent() {
            let outcome = match self.root.take() {
                Some(root) => self.begin(root, course, memory, budget),
                None if self.untried != 0 => self.play_input(course, memory, budget, watch),
                None if self.next == self.count => Some(SearchEnd::Exhausted),
                None => self.take_next(course, memory, budget),
            };
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }

    /// Spells out the way to a node in [`ReplayMemory::path`]. Says whether it fitted.
    pub fn trace(
        &self,
        mut node: ReplayNode,
        game: &GameInfo,
        memory: &mut ReplayMemory<'_>,
    ) -> bool {
        memory.path.clear();
        while !node.is_start() {
            if !memory.path.push(self.input(node, game)) {
                return false;
            }
            node = memory.nodes[usize::from(node.parent)];
        }
        memory.path.get_mut().reverse();
        true
    }

    fn input(&self, node: ReplayNode, game: &GameInfo) -> Input {
        let frames = u32::from(node.legs) * self.query.leg_frames;
        let hold = game.holds[usize::from(node.input % TOGGLES)];
        Input::new(hold, node.input >= TOGGLES, frames)
    }

    fn add(&mut self, node: ReplayNode, memory: &mut ReplayMemory<'_>) -> Option<SearchEnd> {
        let Some(room) = memory.nodes.get_mut(self.count) else {
            return Some(SearchEnd::Full);
        };
        (*room, self.count) = (node, self.count + 1);
        None
    }

    fn begin(
        &mut self,
        root: ReplayNode,
        course: &Course<'_>,
        memory: &mut ReplayMemory<'_>,
        budget: &mut Budget,
    ) -> Option<SearchEnd> {
        memory.seen.fill(0);
        budget.charge(1 + memory.seen.len() as u64 / 64);
        if root.is_start() {
            let (game, state) = (course.game, &mut *memory.states[2]);
            let keys = memory.keys.split_at_mut(game.info().key_words);
            game.start(course.level, state);
            game.pack(state, keys.0);
            let inputs = (self.query.banned, self.query.leg_frames);
            (memory.profile).probe((game, course.level), inputs, (state, keys), budget);
        }
        self.add(root, memory)
    }

    /// Finds the next node's state again. Siblings lie together, so their parent's is kept.
    fn take_next(
        &mut self,
        course: &Course<'_>,
        memory: &mut ReplayMemory<'_>,
        budget: &mut Budget,
    ) -> Option<SearchEnd> {
        let (node, info) = (memory.nodes[self.next], course.game.info());
        if self.parent.replace(node.parent) != Some(node.parent) {
            if !self.trace(memory.nodes[usize::from(node.parent)], info, memory) {
                return Some(SearchEnd::Full);
            }
            let mut runner = course.start(memory.states[1]);
            runner.play(memory.path.get().iter().copied(), budget, |_, _| {});
            self.switches[1] = runner.switch();
        }
        let [origin, parent, _] = &mut memory.states;
        origin.copy_from_slice(parent);
        let mut runner = course.resume(origin, self.switches[1], Status::Playing);
        let input = [self.input(node, info)];
        runner.play(input.iter().copied(), budget, |_, _| {});
        self.switches[0] = runner.switch();
        let holds = (info.holds.iter().rev()).fold(0, |bits: u64, hold| {
            bits << 1 | u64::from(hold & self.query.banned == 0)
        });
        self.untried = holds | course.mechanic.map_or(0, |_| holds << TOGGLES);
        self.next += 1;
        None
    }

    /// Holds the next input for as long as that leads to anything new.
    fn play_input(
        &mut self,
        course: &Course<'_>,
        memory: &mut ReplayMemory<'_>,
        budget: &mut Budget,
        watch: &mut dyn FnMut(&PlayedFrame) -> bool,
    ) -> Option<SearchEnd> {
        let (game, info, query) = (course.game, course.game.info(), self.query);
        let mut node = ReplayNode {
            parent: self.next as u16 - 1,
            input: self.untried.trailing_zeros() as u8,
            legs: 0,
        };
        self.untried &= self.untried - 1;
        let (input, [origin, _, state]) = (self.input(node, info), &mut memory.states);
        state.copy_from_slice(origin);
        let mut runner = course.resume(state, self.switches[0], Status::Playing);
        if input.toggles() {
            runner.toggle();
        }
        let (switch, mut status) = (runner.switch(), runner.status());
        if status != Status::Playing {
            budget.charge(1);
            return None;
        }
        let mut body = runner.body();
        normalise(game, state, memory.keys);
        memory.profile.follow(state);
        let side = (info.tile_units / query.cells_per_tile).max(1);
        let square_of = |body: Body| ((body.x / side) as u64) << 32 ^ (body.y / side) as u32 as u64;
        let mut idle = 0;
        while node.legs < u8::MAX {
            let (from, state) = (body, &mut *memory.states[2]);
            node.legs += 1;
            budget.charge(u64::from(query.leg_frames) + 3);
            for frame in 1..=query.leg_frames {
                status = game.step(course.level, state, input.hold);
                if status != Status::Lost {
                    body = game.body(course.level, state);
                }
                let is_level = frame == query.leg_frames && body.y == from.y;
                if watch(&PlayedFrame {
                    status,
                    body,
                    is_level,
                    node,
                }) {
                    return Some(SearchEnd::Stopped(node));
                } else if status != Status::Playing {
                    return None;
                }
            }
            normalise(game, state, memory.keys);
            let has_changed = (memory.profile).watch(game, state, place_of(body, info.tile_units));
            idle += query.leg_frames;
            if memory.is_novel(square_of(body), switch.on) {
                idle = 0;
                if let Some(full) = self.add(node, memory) {
                    return Some(full);
                }
            }
            if !has_changed || 60 * idle >= GRACE * info.frame_rate {
                break;
            }
        }
        None
    }
}
