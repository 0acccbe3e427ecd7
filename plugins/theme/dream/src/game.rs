//! The rules. A frame is a turn.

use std::ffi::CStr;

use ludogen_sdk::abi::{self, LudoButton, LudoTileKind};
use ludogen_sdk::bytemuck::{Pod, Zeroable};
use ludogen_sdk::{
    Body, Camera, Form, Game, Host, Named, Result, Row, Scene, Shape, Status, View, fail,
};

/// The longest side of a level, in tiles.
const MAX_SIDE: usize = 15;
pub const MAX_ENEMIES: usize = 6;
pub const MAX_PICKUPS: usize = 6;
/// The button of the ability.
pub const ABILITY: u32 = 1 << 4;
/// An enemy chases a player who is within this many steps, walls or no walls.
const SCENT: i32 = 5;
/// How far a strike reaches, in tiles.
const REACH: i32 = 3;
/// For how many turns a lull lasts.
const LULL: u8 = 4;
/// In place of a tile, for an enemy that is gone. It is past the last tile of any level.
const GONE: u8 = u8::MAX;
const TILE: i32 = 16;
/// In the order of the buttons.
pub const WAYS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// What the player's ability does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// It removes enemies.
    Strike,
    /// It moves the player.
    Leap,
    /// It stops enemies.
    Lull,
}

impl Power {
    const ALL: [Self; 3] = [Self::Strike, Self::Leap, Self::Lull];

    /// Its value of the parameter `power`.
    pub fn name(self) -> &'static str {
        ["strike", "leap", "lull"][self as usize]
    }

    /// The power with that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|power| power.name() == name)
    }

    /// What it does, to follow "which" in the rules.
    pub fn effect(self) -> &'static str {
        match self {
            Self::Strike => "removes every enemy in a clear straight line within three tiles",
            Self::Leap => "takes you two tiles the way you last pressed, over anything between",
            Self::Lull => "stops every enemy for four turns",
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
pub struct Level {
    tiles: [u8; 256],
    width: u8,
    height: u8,
    power: u8,
    pickup_count: u8,
    pickups: [u8; MAX_PICKUPS],
    /// The column and row of each tile, which saves the searches a division.
    places: [[u8; 2]; 256],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
pub struct State {
    pub player: u8,
    /// In order, so that states which differ only by who is where are the same.
    enemies: [u8; MAX_ENEMIES],
    /// A bit for each pickup that is left.
    pub left: u8,
    pub is_ready: u8,
    /// The turns for which the enemies still rest; or for a leap, the index of its way.
    memo: u8,
}

impl Level {
    fn power(&self) -> Power {
        Power::ALL[usize::from(self.power) % 3]
    }

    fn place(&self, tile: u8) -> (i32, i32) {
        let [x, y] = self.places[usize::from(tile)];
        (x.into(), y.into())
    }

    /// The tile at an offset from another, unless it is a wall or outside.
    pub fn open(&self, from: u8, (dx, dy): (i32, i32)) -> Option<u8> {
        let (x, y) = self.place(from);
        let (x, y, width) = (x + dx, y + dy, i32::from(self.width));
        let is_inside = (0..width).contains(&x) && (0..self.height.into()).contains(&y);
        let tile = (y * width + x) as u8;
        (is_inside && self.tiles[usize::from(tile)] != b'#').then_some(tile)
    }

    pub fn all(&self, glyph: u8) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |tile| self.tiles[usize::from(*tile)] == glyph)
    }

    /// Whether an enemy is within so many steps of the player, walls or no walls.
    pub fn has_enemy_within(&self, state: &State, steps: i32) -> bool {
        let (x, y) = self.place(state.player);
        let enemies = state.enemies.into_iter().filter(|tile| *tile != GONE);
        let mut places = enemies.map(|tile| self.place(tile));
        places.any(|enemy| (enemy.0 - x).abs() + (enemy.1 - y).abs() <= steps)
    }

    fn use_power(&self, state: &mut State) {
        match self.power() {
            Power::Strike => {
                let player = state.player;
                for (dx, dy) in WAYS {
                    for tile in (1..=REACH).map_while(|far| self.open(player, (far * dx, far * dy)))
                    {
                        state
                            .enemies
                            .iter_mut()
                            .filter(|enemy| **enemy == tile)
                            .for_each(|enemy| *enemy = GONE);
                    }
                }
            }
            Power::Leap => {
                let (dx, dy) = WAYS[usize::from(state.memo % 4)];
                let Some(tile) = self.open(state.player, (2 * dx, 2 * dy)) else {
                    return;
                };
                state.player = tile;
            }
            Power::Lull => state.memo = LULL,
        }
        state.is_ready = 0;
    }

    /// Each enemy in turn steps nearer: along the longer way if it can, and else the shorter.
    fn chase(&self, state: &mut State) {
        let (x, y) = self.place(state.player);
        for index in 0..MAX_ENEMIES {
            let enemy = state.enemies[index];
            let (dx, dy) = (x - self.place(enemy).0, y - self.place(enemy).1);
            if enemy == GONE || dx.abs() + dy.abs() > SCENT {
                continue;
            }
            let mut steps = [(dx.signum(), 0), (0, dy.signum())];
            if dy.abs() > dx.abs() {
                steps.reverse();
            }
            let mut open = steps.into_iter().filter_map(|step| self.open(enemy, step));
            state.enemies[index] = open
                .find(|tile| !state.enemies.contains(tile))
                .unwrap_or(enemy);
        }
    }

    fn status(&self, state: &State) -> Status {
        match self.tiles[usize::from(state.player)] {
            _ if state.enemies.contains(&state.player) => Status::Lost,
            b'X' if state.left == 0 => Status::Won,
            _ => Status::Playing,
        }
    }
}

/// The game `dream`.
pub struct Dream;

impl Named for Dream {
    const ID: &CStr = c"dream";
    const HELP: &CStr =
        c"Collect everything and reach the exit, a turn at a time, without being caught.";
}

impl Game for Dream {
    type Level = Level;
    type State = State;

    const BUTTONS: &[&Row<LudoButton>] = &[
        &Row::button('L', c"left"),
        &Row::button('R', c"right"),
        &Row::button('U', c"up"),
        &Row::button('D', c"down"),
        &Row::button('A', c"ability"),
    ];
    const TILES: &[&Row<LudoTileKind>] = &[
        &Row::tile('.', abi::LUDO_EMPTY, c"floor"),
        &Row::tile('#', abi::LUDO_SOLID, c"wall"),
        &Row::tile('S', abi::LUDO_START, c"start"),
        &Row::tile('X', abi::LUDO_EXIT, c"exit"),
        &Row::tile('E', abi::LUDO_ENTITY, c"enemy"),
        &Row::tile('o', abi::LUDO_ENTITY, c"pickup"),
    ];
    const HOLDS: &[u32] = &[0, 1, 2, 4, 8, ABILITY];
    const VIEW: u32 = abi::LUDO_TOP_VIEW;
    const FRAME_RATE: u32 = 4;
    const DISCRETE: bool = true;
    // A frame is a turn, which waits for the player.
    const DEFAULTS: &core::ffi::CStr = c"reaction_frames=1";
    const SCENE: Option<fn(&Level, &State, &mut dyn Scene)> = Some(describe);

    fn load(host: &Host<'_>, level: &mut Level) -> Result<()> {
        let Some(rows) = host
            .grid(c"rows")
            .filter(|rows| rows.width().max(rows.height()) <= MAX_SIDE)
        else {
            fail!(
                BadLevel,
                "a dream is a grid `rows` of at most {MAX_SIDE} x {MAX_SIDE} tiles"
            );
        };
        let power = host.part(c"power").and_then(|part| part.text());
        let Some(power) = power.map_or(Some(Power::Strike), Power::named) else {
            fail!(BadPart, "`power` is strike, leap or lull");
        };
        *level = Level::zeroed();
        level.tiles[..rows.tiles().len()].copy_from_slice(rows.tiles());
        (level.width, level.height, level.power) =
            (rows.width() as u8, rows.height() as u8, power as u8);
        let width = level.width.max(1);
        for (place, tile) in level.places.iter_mut().zip(0..=u8::MAX) {
            *place = [tile % width, tile / width];
        }
        let [starts, enemies, pickups] = [b'S', b'E', b'o'].map(|glyph| level.all(glyph).count());
        if starts != 1 || enemies > MAX_ENEMIES || pickups > MAX_PICKUPS {
            fail!(
                BadLevel,
                "a dream has one start, and at most {MAX_ENEMIES} enemies and {MAX_PICKUPS} pickups"
            );
        }
        let drawn = *level;
        level.pickup_count = pickups as u8;
        for (place, tile) in level.pickups.iter_mut().zip(drawn.all(b'o')) {
            *place = tile;
        }
        Ok(())
    }

    fn start(level: &Level, state: &mut State) {
        let mut enemies = level.all(b'E');
        *state = State {
            player: level.all(b'S').next().unwrap_or(0),
            enemies: std::array::from_fn(|_| enemies.next().unwrap_or(GONE)),
            left: (1 << level.pickup_count) - 1,
            is_ready: 1,
            memo: (level.power() == Power::Leap).into(),
        };
    }

    fn step(level: &Level, state: &mut State, buttons: u32) -> Status {
        let way = buttons.trailing_zeros() as usize;
        if buttons & ABILITY != 0 {
            if state.is_ready != 0 {
                level.use_power(state);
            }
        } else if let Some(offset) = WAYS.get(way) {
            state.player = level.open(state.player, *offset).unwrap_or(state.player);
            if level.power() == Power::Leap {
                state.memo = way as u8;
            }
        }
        let here = level.pickups[..level.pickup_count.into()]
            .iter()
            .position(|tile| *tile == state.player);
        if let Some(index) = here.filter(|index| state.left >> index & 1 == 1) {
            (state.left, state.is_ready) = (state.left & !(1 << index), 1);
        }
        if level.power() == Power::Lull && state.memo > 0 {
            state.memo -= 1;
        } else if level.status(state) == Status::Playing {
            level.chase(state);
        }
        state.enemies.sort_unstable();
        level.status(state)
    }

    fn body(level: &Level, state: &State) -> Body {
        let (x, y) = level.place(state.player);
        Body {
            x: x * TILE + 1,
            y: y * TILE + 1,
            width: TILE - 2,
            height: TILE - 2,
        }
    }
}

fn describe(level: &Level, state: &State, scene: &mut dyn Scene) {
    let side = TILE as f32;
    let corner = |tile| <[i32; 2]>::from(level.place(tile)).map(|at| at as f32 * side);
    let centre = |tile| corner(tile).map(|at| at + side / 2.0);
    scene.camera(Camera {
        view: View::Top,
        size: [level.width, level.height].map(|tiles| f32::from(tiles) * side),
        focus: centre(state.player),
    });
    for (glyph, tag) in [(b'#', "solid"), (b'X', "exit")] {
        for tile in level.all(glyph) {
            let form = Form::Rect {
                corner: corner(tile),
                size: [side; 2],
            };
            scene.shape(Shape {
                height: side,
                ..Shape::new(tag, form)
            });
        }
    }
    let left = (0..level.pickup_count).filter(|index| state.left >> index & 1 == 1);
    let pickups = left.map(|index| (level.pickups[usize::from(index)], "pickup", 5.5));
    let enemies = state
        .enemies
        .into_iter()
        .filter(|tile| *tile != GONE)
        .map(|tile| (tile, "enemy", 7.0));
    for (tile, tag, radius) in pickups
        .chain([(state.player, "player", 7.0)])
        .chain(enemies)
    {
        let form = Form::Circle {
            centre: centre(tile),
            radius,
        };
        scene.shape(Shape {
            height: 2.0 * radius,
            ..Shape::new(tag, form)
        });
    }
    let ability = match (state.is_ready, level.power()) {
        (0, _) => "spent",
        (_, Power::Leap) => [
            "ready, leftwards",
            "ready, rightwards",
            "ready, upwards",
            "ready, downwards",
        ][usize::from(state.memo % 4)],
        _ => "ready",
    };
    match level.status(state) {
        Status::Playing => scene.status(format_args!(
            "{} to collect. Ability {ability}",
            state.left.count_ones()
        )),
        Status::Won => scene.status(format_args!("You wake up")),
        Status::Lost => scene.status(format_args!("Caught")),
    }
}
