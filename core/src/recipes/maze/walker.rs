//! The simulated player: it follows the shortest way, steps aside for points, and keeps clear of
//! what kills. It sees only the tiles around it.

use crate::design::overhead::{FAR, Mover, WAYS, Walk, is_floor};
use crate::games::maze::{
    BACK, FORWARD, GLYPHS, KINDS, LEFT, QUARTER_TURN, RIGHT, State, TILE_FRAMES, World,
};
use crate::play::Buttons;

/// How many steps ahead it looks.
const SIGHT: i32 = 7;
const SIDE: i32 = 2 * SIGHT + 1;
const TILES: usize = (SIDE * SIDE) as usize;
const MIDDLE: usize = TILES / 2;

/// The moves without progress after which it passes nearer to danger, leaves points be, and gives up.
const BOLD: u32 = 6;
const HURRIED: u32 = 20;
const HOPELESS: u32 = 60;
/// How often it looks again for the things that it is to run into, and for how many moves in all.
const RETHINK: u32 = 16;
const RECKLESS_MOVES: u32 = 400;

const DANGER: u8 = 1;
const WANTED: u8 = 2;
const SEEN: u8 = 4;

/// Buttons to hold for some frames.
pub(super) type HeldButtons = (Buttons, u32);

#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// The kind that it is to run into, to show that it kills. With none, it makes for the exit.
    quarry: Option<usize>,
    moves: u32,
    /// The nearest that it has been to its goal since it last scored, and the moves since then.
    nearest: u32,
    stalled: u32,
    score: u8,
    /// The moves that it made with something deadly within two tiles.
    pub close_calls: u32,
}

/// Marks on the tiles around the player.
struct Sight {
    centre: (i32, i32),
    marks: [u8; TILES],
}

impl Sight {
    fn mark(&mut self, (x, y): (i32, i32), mark: u8) {
        let (x, y) = (x - self.centre.0 + SIGHT, y - self.centre.1 + SIGHT);
        if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
            self.marks[(y * SIDE + x) as usize] |= mark;
        }
    }

    fn tile(&self, at: usize) -> (i32, i32) {
        let (x, y) = self.centre;
        (x + at as i32 % SIDE - SIGHT, y + at as i32 / SIDE - SIGHT)
    }
}

impl Walker {
    pub fn new(quarry: Option<usize>) -> Self {
        Self {
            quarry,
            moves: 0,
            nearest: FAR,
            stalled: 0,
            score: 0,
            close_calls: 0,
        }
    }

    /// Whether its next move starts with a pass over the whole level.
    pub fn must_plan(&self) -> bool {
        self.moves == 0 || (self.quarry.is_some() && self.moves.is_multiple_of(RETHINK))
    }

    /// Marks each tile with its distance from the goal, around any danger that never moves.
    fn plan(&self, world: &World<'_>, state: &State, walk: &mut Walk<'_>) {
        let World { grid, behaviours } = *world;
        let shunned: [u8; KINDS] = core::array::from_fn(|kind| {
            let is_fixture = behaviours.is_deadly(kind) && !behaviours.moves(kind);
            if is_fixture { GLYPHS[kind] } else { b'X' }
        });
        let open =
            |tile| tile == b'.' || (is_floor(tile) && tile != b'X' && !shunned.contains(&tile));
        match self.quarry {
            None => walk.distances(
                grid,
                grid.tiles().iter().position(|tile| *tile == b'X'),
                open,
            ),
            Some(kind) => {
                let tiles = state.things(kind).map(Mover::tile);
                walk.distances(grid, tiles.filter_map(|(x, y)| grid.index(x, y)), open)
            }
        };
    }

    /// What it sees, and whether danger is close.
    fn look(&self, world: &World<'_>, state: &State) -> (Sight, bool) {
        let (centre, behaviours) = (state.tile(), world.behaviours);
        let (mut sight, mut is_close) = (
            Sight {
                centre,
                marks: [0; TILES],
            },
            false,
        );
        for kind in 0..KINDS {
            let is_wanted = match self.quarry {
                Some(quarry) => kind == quarry,
                None => behaviours.is_prize(kind) && self.stalled < HURRIED,
            };
            let is_wide = behaviours.moves(kind) && self.stalled < BOLD;
            for thing in state.things(kind) {
                let (x, y) = thing.next_tile();
                if is_wanted {
                    sight.mark((x, y), WANTED);
                } else if behaviours.is_deadly(kind) {
                    is_close |= (x - centre.0).abs() + (y - centre.1).abs() <= 2;
                    sight.mark(thing.tile(), DANGER);
                    sight.mark((x, y), DANGER);
                    for (dx, dy) in WAYS.into_iter().filter(|_| is_wide) {
                        sight.mark((x + dx, y + dy), DANGER);
                    }
                }
            }
        }
        (sight, is_close)
    }

    /// The first step of the safe way to something wanted, or else to the tile nearest the goal.
    fn choose(
        &self,
        world: &World<'_>,
        sight: &mut Sight,
        facing: u8,
        field: &[u32],
    ) -> Option<u8> {
        // Each entry is a tile, the first step towards it, and the steps in all.
        let mut queue = [(MIDDLE as u8, 0, 0); TILES];
        let (mut head, mut end, mut best) = (0, 1, (FAR, None));
        sight.marks[MIDDLE] |= SEEN;
        while head < end {
            let (at, first, steps) = queue[head];
            let (at, step) = (usize::from(at), (head > 0).then_some(first));
            head += 1;
            let (x, y) = sight.tile(at);
            let index = world.grid.index(x, y)?;
            if sight.marks[at] & WANTED != 0 {
                return step;
            } else if sight.marks[at] & DANGER == 0 && field[index] < best.0 {
                best = (field[index], step);
            }
            if steps == SIGHT as u8 || world.grid.tiles()[index] == b'X' {
                continue;
            }
            // Straight on comes first, because turning takes time.
            for way in [0, 1, 3, 2].map(|turn| (facing + turn) % 4) {
                let (dx, dy) = WAYS[usize::from(way)];
                let next = (at as i32 + dy * SIDE + dx) as usize;
                if sight.marks[next] & (SEEN | DANGER) == 0 && world.is_open((x + dx, y + dy)) {
                    sight.marks[next] |= SEEN;
                    queue[end] = (next as u8, step.unwrap_or(way), steps + 1);
                    end += 1;
                }
            }
        }
        best.1
    }

    /// A turn and then a step or a wait, from the middle of one tile to the middle of the next.
    /// `None` when it gives up.
    pub fn next_move(
        &mut self,
        world: &World<'_>,
        state: &State,
        walk: &mut Walk<'_>,
    ) -> Option<[HeldButtons; 2]> {
        if self.must_plan() {
            self.plan(world, state, walk);
            self.nearest = FAR;
        }
        let (x, y) = state.tile();
        let left = walk.marks[world.grid.index(x, y)?];
        (self.moves, self.stalled) = (self.moves + 1, self.stalled + 1);
        if left < self.nearest || state.score != self.score {
            (self.nearest, self.stalled, self.score) = (left, 0, state.score);
        }
        let is_late = self.quarry.is_some() && self.moves > RECKLESS_MOVES;
        if left == FAR || self.stalled > HOPELESS || is_late {
            return None;
        }
        let ((mut sight, is_close), facing) =
            (self.look(world, state), state.heading / QUARTER_TURN);
        self.close_calls += u32::from(is_close);
        let quarter = u32::from(QUARTER_TURN);
        let Some(way) = self.choose(world, &mut sight, facing, walk.marks) else {
            return Some([(0, 0), (0, TILE_FRAMES)]);
        };
        Some(match (way + 4 - facing) % 4 {
            0 => [(0, 0), (FORWARD, TILE_FRAMES)],
            1 => [(RIGHT, quarter), (FORWARD, TILE_FRAMES)],
            3 => [(LEFT, quarter), (FORWARD, TILE_FRAMES)],
            _ if is_close => [(0, 0), (BACK, TILE_FRAMES)],
            _ => [(RIGHT, 2 * quarter), (FORWARD, TILE_FRAMES)],
        })
    }
}
