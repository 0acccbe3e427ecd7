//! The platformer and its solver, written to be obviously right: tile loops and std collections.
//! It shares no code with the core, and is the oracle of the tests and the baseline of the
//! benchmarks.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::oracle::{Graph, Next, Rules};

const TILE: i32 = 288;
const WIDTH: i32 = 216;
const HEIGHT: i32 = 252;
const SPIKE: i32 = 252;
const SPEED_LIMIT: i32 = 300;

/// The bits of held buttons.
pub const LEFT: u16 = 1;
/// Likewise.
pub const RIGHT: u16 = 2;
/// Likewise.
pub const JUMP: u16 = 4;
const HOLDS: [u16; 6] = [RIGHT, LEFT, 0, RIGHT | JUMP, LEFT | JUMP, JUMP];

/// Buttons, whether to toggle first, and frames.
pub type Input = (u16, bool, u32);

/// The mechanics that the oracle knows, with operands in the game's own units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    /// `gravity_y:negate`
    Invert,
    /// `jump_speed:add:100`
    HighJump,
    /// `elasticity:add:1.2`
    Bounce,
    /// `run_speed:multiply:6`, which passes more than a tile in a frame.
    Sprint,
    /// `x:add:70`
    Teleport,
}

impl Mechanic {
    /// The three of *A Puzzling Present*.
    pub const REFERENCE: [Self; 3] = [Self::Invert, Self::HighJump, Self::Bounce];

    /// Its name in Ludogen.
    pub fn text(self) -> &'static str {
        match self {
            Self::Invert => "gravity_y:negate",
            Self::HighJump => "jump_speed:add:100",
            Self::Bounce => "elasticity:add:1.2",
            Self::Sprint => "run_speed:multiply:6",
            Self::Teleport => "x:add:70",
        }
    }
}

/// Everything that can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    vy: i32,
    /// Whether the last frame ended on the floor.
    pub on_floor: bool,
    /// Whether the mechanic is on.
    pub switched: bool,
}

/// What a frame comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The game goes on.
    Playing(State),
    /// The player reached the exit here.
    Won(State),
    /// The player is dead.
    Lost,
}

/// A level and a mechanic.
pub struct Plain {
    rows: Vec<Vec<u8>>,
    mechanic: Option<Mechanic>,
}

impl Plain {
    /// From rows of `. # ^ S X`.
    pub fn new(text: &str, mechanic: Option<Mechanic>) -> Self {
        let rows = text.lines().map(|row| row.bytes().collect()).collect();
        Self { rows, mechanic }
    }

    fn tile(&self, column: i32, row: i32) -> u8 {
        let row = usize::try_from(row).ok().and_then(|row| self.rows.get(row));
        let tile = row
            .zip(usize::try_from(column).ok())
            .and_then(|(row, column)| row.get(column));
        tile.copied().unwrap_or(b'#')
    }

    /// Whether a player here overlaps a square of this side at the top left of such a tile.
    fn overlaps(&self, x: i32, y: i32, tile: u8, side: i32) -> bool {
        for row in y.div_euclid(TILE)..=(y + HEIGHT - 1).div_euclid(TILE) {
            for column in x.div_euclid(TILE)..=(x + WIDTH - 1).div_euclid(TILE) {
                if self.tile(column, row) == tile
                    && x < column * TILE + side
                    && y < row * TILE + side
                {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a player here is inside a wall.
    pub fn is_in_wall(&self, state: State) -> bool {
        self.overlaps(state.x, state.y, b'#', TILE)
    }

    /// Moves an edge until its box would enter a line of tiles that `blocks`.
    fn slide(from: i32, size: i32, by: i32, blocks: impl Fn(i32) -> bool) -> i32 {
        if by > 0 {
            for line in
                (from + size - 1).div_euclid(TILE) + 1..=(from + by + size - 1).div_euclid(TILE)
            {
                if blocks(line) {
                    return line * TILE - size;
                }
            }
        } else {
            for line in ((from + by).div_euclid(TILE)..from.div_euclid(TILE)).rev() {
                if blocks(line) {
                    return (line + 1) * TILE;
                }
            }
        }
        from + by
    }

    /// The state at the start.
    pub fn start(&self) -> State {
        let row = self
            .rows
            .iter()
            .position(|row| row.contains(&b'S'))
            .expect("a start");
        let column = self.rows[row]
            .iter()
            .position(|tile| *tile == b'S')
            .expect("a start");
        State {
            x: column as i32 * TILE,
            y: row as i32 * TILE,
            vy: 0,
            on_floor: false,
            switched: false,
        }
    }

    /// Toggles the mechanic if asked, and plays one frame.
    pub fn step(&self, mut s: State, hold: u16, toggle: bool) -> Step {
        s.switched ^= toggle;
        if toggle && self.mechanic == Some(Mechanic::Teleport) {
            s.x += if s.switched { 70 * 18 } else { -70 * 18 };
            if s.x < 0 || s.x + WIDTH > self.rows[0].len() as i32 * TILE {
                return Step::Lost;
            }
        }
        let on = |mechanic| s.switched && self.mechanic == Some(mechanic);
        let gravity = if on(Mechanic::Invert) { -10 } else { 10 };
        let jump = if on(Mechanic::HighJump) { 180 } else { 120 };
        let elasticity = if on(Mechanic::Bounce) { 120 } else { 0 };
        let run = if on(Mechanic::Sprint) { 360 } else { 60 };
        let clamp = |speed: i32| speed.clamp(-SPEED_LIMIT, SPEED_LIMIT);
        let can_be_in_wall = self.mechanic == Some(Mechanic::Teleport);

        let was_in_wall = can_be_in_wall && self.is_in_wall(s);
        if hold & JUMP != 0 && (s.on_floor || was_in_wall) {
            s.vy = -jump;
        }
        let dx = run * (i32::from(hold & RIGHT != 0) - i32::from(hold & LEFT != 0));
        let rows = s.y / TILE..=(s.y + HEIGHT - 1) / TILE;
        s.x = Self::slide(s.x, WIDTH, dx, |column| {
            rows.clone().any(|row| self.tile(column, row) == b'#')
        });

        let dy = clamp(s.vy + gravity / 2);
        s.vy = clamp(s.vy + gravity);
        let columns = s.x / TILE..=(s.x + WIDTH - 1) / TILE;
        let y = if was_in_wall && self.is_in_wall(s) {
            // Inside a wall the player can rise, and does not sink.
            (s.y + dy.min(0)).max(0)
        } else {
            Self::slide(s.y, HEIGHT, dy, |row| {
                columns.clone().any(|column| self.tile(column, row) == b'#')
            })
        };
        let stopped = y != s.y + dy;
        if stopped {
            s.vy = clamp(-s.vy * elasticity / 100);
        }
        (s.y, s.on_floor) = (y, stopped && dy > 0);

        if self.overlaps(s.x, s.y, b'^', SPIKE) {
            Step::Lost
        } else if self.overlaps(s.x, s.y, b'X', TILE) {
            Step::Won(s)
        } else {
            Step::Playing(s)
        }
    }

    /// The start, and the state after each frame until the inputs or the game end; and whether
    /// they win.
    pub fn replay(&self, inputs: &[Input]) -> (Vec<State>, bool) {
        let mut states = vec![self.start()];
        for (hold, toggle, frames) in inputs {
            for frame in 0..*frames {
                match self.step(states[states.len() - 1], *hold, *toggle && frame == 0) {
                    Step::Playing(state) => states.push(state),
                    Step::Won(state) => return ([states, vec![state]].concat(), true),
                    Step::Lost => return (states, false),
                }
            }
        }
        (states, false)
    }

    fn moves(&self, banned: u16) -> impl Iterator<Item = (u16, bool)> + use<> {
        let toggles = [false, true]
            .into_iter()
            .take(1 + usize::from(self.mechanic.is_some()));
        toggles.flat_map(move |toggle| {
            HOLDS
                .into_iter()
                .filter(move |hold| hold & banned == 0)
                .map(move |hold| (hold, toggle))
        })
    }

    /// Searches frame by frame. Gives the number of states if none wins.
    pub fn exhaust(&self, banned: u16) -> Option<usize> {
        let mut seen = HashSet::from([self.start()]);
        let mut queue = VecDeque::from([self.start()]);
        while let Some(state) = queue.pop_front() {
            for (hold, toggle) in self.moves(banned) {
                match self.step(state, hold, toggle) {
                    Step::Won(_) => return None,
                    Step::Playing(next) if seen.insert(next) => queue.push_back(next),
                    _ => {}
                }
            }
        }
        Some(seen.len())
    }

    /// Every state that can be reached, frame by frame, and from which no inputs win or lose.
    /// `None` if more than `limit` states can be reached.
    pub fn traps(&self, limit: usize) -> Option<Vec<State>> {
        let graph = Graph::explore(self, limit)?;
        Some(graph.traps().copied().collect())
    }

    /// The fewest actions that win, each held for a multiple of `reaction` frames. States merge
    /// within `1 << grain` pixels, as Ludogen's do, or with no grain only if they are equal.
    pub fn fewest_actions(&self, reaction: u32, grain: Option<u32>) -> Option<u32> {
        Some(self.fewest_inputs(reaction, grain)?.len() as u32)
    }

    /// The first such solution.
    pub fn fewest_inputs(&self, reaction: u32, grain: Option<u32>) -> Option<Vec<Input>> {
        let key = |s: State| match grain {
            Some(grain) => State {
                x: (s.x / 18) >> grain,
                y: (s.y / 18) >> grain,
                vy: ((s.vy + 2047) / 5) >> (grain + 1),
                ..s
            },
            None => s,
        };
        // The actions that each state takes, and the holds that have been carried on through it.
        let mut actions = HashMap::from([(key(self.start()), 0)]);
        let mut carried = HashSet::new();
        // Each way is an input, and the index of the way before it.
        let mut ways: Vec<(Input, Option<usize>)> = Vec::new();
        let mut layer = vec![(self.start(), None)];
        for count in 1.. {
            let (mut next_layer, mut won) = (Vec::new(), None);
            for (from, (hold, toggle)) in layer
                .iter()
                .flat_map(|from| self.moves(0).map(move |input| (from, input)))
            {
                let (mut state, before) = *from;
                for frame in 0.. {
                    match self.step(state, hold, toggle && frame == 0) {
                        Step::Playing(next) => state = next,
                        Step::Lost => break,
                        Step::Won(_) => {
                            won.get_or_insert(((hold, toggle, frame + 1), before));
                            break;
                        }
                    }
                    if (frame + 1) % reaction == 0 {
                        let takes = *actions.entry(key(state)).or_insert_with(|| {
                            next_layer.push((state, Some(ways.len())));
                            ways.push(((hold, toggle, frame + 1), before));
                            count
                        });
                        if takes < count || !carried.insert((key(state), hold)) {
                            break;
                        }
                    }
                }
            }
            if won.is_some() || next_layer.is_empty() {
                let back = std::iter::successors(Some(won?), |(_, before)| Some(ways[(*before)?]));
                let mut inputs: Vec<_> = back.map(|(input, _)| input).collect();
                inputs.reverse();
                return Some(inputs);
            }
            layer = next_layer;
        }
        None
    }

    /// The distance that inputs travel, in pixels.
    pub fn path_px(&self, inputs: &[Input]) -> f64 {
        let length = |pair: &[State]| {
            f64::from(pair[1].x - pair[0].x).hypot(f64::from(pair[1].y - pair[0].y))
        };
        self.replay(inputs).0.windows(2).map(length).sum::<f64>() / 18.0
    }

    /// The least, over all inputs but the last, of how many durations in a row still win.
    pub fn slack(&self, inputs: &[Input]) -> u32 {
        let last = inputs.len() - 1;
        let wins = |index: usize, change: i32| {
            let mut changed = inputs.to_vec();
            changed[last].2 += 30;
            changed[index].2 = changed[index].2.saturating_add_signed(change);
            changed[index].2 > 0 && self.replay(&changed).1
        };
        let run = |index, sign: i32| (1..5).take_while(|n| wins(index, sign * n)).count() as u32;
        (0..last)
            .map(|index| 1 + run(index, 1) + run(index, -1))
            .fold(5, u32::min)
    }
}

impl Rules for Plain {
    type State = State;

    fn first(&self) -> State {
        self.start()
    }

    fn next(&self, state: &State, each: &mut dyn FnMut(bool, Next<State>)) {
        for (hold, toggle) in self.moves(0) {
            let next = match self.step(*state, hold, toggle) {
                Step::Playing(next) => Next::Playing(next),
                Step::Won(next) => Next::Won(next),
                Step::Lost => Next::Lost,
            };
            each(hold == 0 && !toggle, next);
        }
    }

    fn body(&self, state: &State) -> ([i32; 4], i32) {
        ([state.x, state.y, WIDTH, HEIGHT], TILE)
    }
}
