//! A walk on a grid, seen from above, that uses every member of the C tables.

use std::ffi::CStr;
use std::mem::offset_of;

use ludogen_core::catalog;
use ludogen_core::job::Registry;
use ludogen_sdk::abi::{self, LudoButton, LudoField, LudoRoom, LudoTileKind, Plugin};
use ludogen_sdk::bytemuck::{Pod, Zeroable};
use ludogen_sdk::{
    Body, Entry, Form, Game, Host, Named, Result, Row, Scene, Shape, Status, Table, Tiled,
};

/// The argument says where it panics: in a function once the player is in column 3, or in `step`
/// under some mechanics.
pub struct Walker<const FAULT: u8>;

pub const SOUND: u8 = 0;
pub const STEP: u8 = 1;
pub const START: u8 = 2;
pub const BODY: u8 = 3;
pub const IS_LEGAL: u8 = 4;
pub const COARSE_KEY: u8 = 5;
pub const SCENE: u8 = 6;
pub const LONG_STRIDE: u8 = 7;
/// As a ghost, but only in a level that is wider than any that mining plays.
pub const WIDE_GHOST: u8 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
pub struct State {
    place: [i16; 2],
    /// Tiles in a step, times two.
    stride: u8,
    ghost: u8,
    clock: u8,
    pose: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
pub struct Cell {
    glyph: u8,
    weight: u8,
}

/// Its width, and its cells.
type Level = Tiled<i16, [Cell]>;
type Draw = fn(&Level, &State, &mut dyn Scene);

/// The one button that does nothing.
pub const WHISTLE: u32 = 16;

fn place(level: &Level, index: usize) -> [i16; 2] {
    [index as i16 % level.level, index as i16 / level.level]
}

fn find(level: &Level, glyph: u8) -> [i16; 2] {
    let index = level.cells.iter().position(|cell| cell.glyph == glyph);
    place(level, index.unwrap_or(0))
}

fn tile(level: &Level, [x, y]: [i16; 2]) -> Option<u8> {
    let index = i32::from(y) * i32::from(level.level) + i32::from(x);
    let cell = level.cells.get(usize::try_from(index).ok()?)?;
    (0..level.level).contains(&x).then_some(cell.glyph)
}

impl<const FAULT: u8> Walker<FAULT> {
    fn trip(fault: u8, state: &State) {
        assert!(FAULT != fault || state.place[0] != 3, "out of cheese");
    }

    fn draw(level: &Level, state: &State, scene: &mut dyn Scene) {
        Self::trip(SCENE, state);
        let rocks = level.cells.iter().enumerate();
        for (index, cell) in rocks.filter(|(_, cell)| cell.glyph == b'r') {
            let centre = place(level, index).map(|tiles| 16.0 * f32::from(tiles) + 8.0);
            scene.shape(Shape {
                height: cell.weight.into(),
                ..Shape::new(
                    "rock",
                    Form::Circle {
                        centre,
                        radius: 8.0,
                    },
                )
            });
        }
    }
}

impl<const FAULT: u8> Named for Walker<FAULT> {
    const ID: &'static CStr = c"test.walker";
    const HELP: &'static CStr = c"A walk on a grid.";
}

impl<const FAULT: u8> Game<[Cell]> for Walker<FAULT> {
    type Level = i16;
    type State = State;

    const BUTTONS: &'static [&'static Row<LudoButton>] = &[
        &Row::button('L', c"left"),
        &Row::button('R', c"right"),
        &Row::button('U', c"up"),
        &Row::button('D', c"down"),
        &Row::button('W', c"whistle"),
    ];
    const HOLDS: &'static [u32] = &[0, 1, 2, 4, 8, WHISTLE];
    const TILES: &'static [&'static Row<LudoTileKind>] = &[
        &Row::tile('.', abi::LUDO_EMPTY, c"floor"),
        &Row::tile('#', abi::LUDO_SOLID, c"wall"),
        &Row::tile('S', abi::LUDO_START, c"start"),
        &Row::tile('X', abi::LUDO_EXIT, c"exit"),
        &Row::tile('r', abi::LUDO_ENTITY, c"rock")
            .placement(abi::LUDO_ON_GROUND, [2, 3])
            .clearance(1)
            .params(&[&Row::entity_param(c"weight", [2.0, 8.0], 2.0)]),
    ];
    const FIELDS: &'static [&'static Row<LudoField>] = &[
        &Row::field(c"place", abi::LUDO_I16, 0, [0.0, 0.0, 400.0])
            .count(2)
            .fixed(),
        &Row::field(
            c"stride",
            abi::LUDO_U8,
            offset_of!(State, stride),
            [1.0, 1.0, 3.0],
        )
        .setting()
        .scale(2.0)
        .step(1.0)
        .noun(c"your stride")
        .unit(c"tiles")
        .phrases(&[
            &Row::phrase(abi::LUDO_RAISE, c"Leap", c"You leap"),
            &Row::phrase(abi::LUDO_LOWER, c"Creep", c"You creep"),
        ]),
        &Row::field(c"ghost", abi::LUDO_BOOL, offset_of!(State, ghost), [0.0; 3]).setting(),
        &Row::field(c"clock", abi::LUDO_U8, offset_of!(State, clock), [0.0; 3])
            .period(2)
            .merge(2.0),
        &Row::field(c"pose", abi::LUDO_U8, offset_of!(State, pose), [0.0; 3]).ignored(),
    ];
    const ROOMS: &'static [&'static Row<LudoRoom>] = &[&Row::room(c"pillar", 3, c"....#....")];
    const VIEW: u32 = abi::LUDO_TOP_VIEW;
    const TOUCH_TO_WIN: bool = true;
    const DISCRETE: bool = true;
    const DEFAULTS: &'static CStr = c"reaction_frames=1\nmin_slack=1";
    const THINGS: Option<Draw> = Some(Self::draw);
    const SCENE: Option<Draw> = if FAULT == SCENE {
        Some(Self::draw)
    } else {
        None
    };
    const IS_LEGAL: Option<fn(&Level, &State) -> bool> = Some(|level, state| {
        Self::trip(IS_LEGAL, state);
        state.ghost != 0 || tile(level, state.place) != Some(b'#')
    });
    const COARSE_KEY: Option<fn(&State, u32) -> u64> = Some(|state, _| {
        Self::trip(COARSE_KEY, state);
        (state.place[0] as u64) << 16 ^ state.place[1] as u64
    });
    const HINT: Option<fn(&Level, &State) -> u32> = Some(|level, state| {
        let exit = find(level, b'X');
        let gap = |axis: usize| u32::from(exit[axis].abs_diff(state.place[axis]));
        16 * (gap(0) + gap(1))
    });
    /// Five points for a step up or down.
    const SCORE: Option<fn(&Level, &State, &State, u32) -> u32> =
        Some(|_, before, after, _| 5 * u32::from(before.place[1].abs_diff(after.place[1])));
    /// It wants an even number of walls.
    const RATE: Option<fn(&Host<'_>, &Level) -> Result<Option<f64>>> = Some(|_, level| {
        let walls = level.cells.iter().filter(|cell| cell.glyph == b'#');
        Ok((walls.count() % 2 == 0).then_some(1.0))
    });

    fn load(host: &Host<'_>, level: &mut Level) -> Result<()> {
        let rows = host.grid(c"rows").unwrap();
        assert_eq!(level.cells.len(), rows.tiles().len());
        level.level = rows.width() as i16;
        for (cell, glyph) in level.cells.iter_mut().zip(rows.tiles()) {
            cell.glyph = *glyph;
        }
        for mut row in host.part(c"entities/rock").iter().flat_map(|it| it.rows()) {
            let [x, y, weight] = [(); 3].map(|()| row.next().unwrap() as usize);
            level.cells[y * rows.width() + x].weight = weight as u8;
        }
        Ok(())
    }

    fn start(level: &Level, state: &mut State) {
        (state.place, state.stride) = (find(level, b'S'), 2);
        assert!(FAULT != START, "out of cheese");
    }

    fn step(level: &Level, state: &mut State, buttons: u32) -> Status {
        Self::trip(STEP, state);
        assert!(FAULT != LONG_STRIDE || state.stride <= 2);
        assert!(FAULT != WIDE_GHOST || state.ghost == 0 || level.level < 20);
        (state.clock, state.pose) = ((state.clock + 1) % 2, buttons as u8);
        let ([x, y], stride) = (state.place, i16::from(state.stride / 2));
        let next = match (buttons & !WHISTLE).trailing_zeros() {
            0 => [x - stride, y],
            1 => [x + stride, y],
            2 => [x, y - stride],
            3 => [x, y + stride],
            _ => [x, y],
        };
        match tile(level, next) {
            Some(b'#') if state.ghost == 0 => {}
            Some(_) => state.place = next,
            None => return Status::Lost,
        }
        match tile(level, state.place) {
            Some(b'X') => Status::Won,
            _ => Status::Playing,
        }
    }

    fn step_with_unheeded(level: &Level, state: &mut State, buttons: u32) -> (Status, u32) {
        (Self::step(level, state, buttons), WHISTLE)
    }

    fn body(_: &Level, state: &State) -> Body {
        Self::trip(BODY, state);
        let [x, y] = state.place.map(|tiles| 16 * i32::from(tiles));
        Body {
            x,
            y,
            width: 16,
            height: 16,
        }
    }
}

pub fn plugin<const FAULT: u8>() -> Plugin {
    let table =
        Table::new(c"walker").games(const { &[Entry::tiled_game::<Walker<FAULT>, Cell>()] });
    Box::leak(Box::new(table)).plugin()
}

pub fn registry<const FAULT: u8>() -> Registry<'static> {
    let mut registry = catalog::registry();
    ludogen_ffi::plugins::add(plugin::<FAULT>(), &mut registry).unwrap();
    registry
}
