//! The tables that say what a game's levels are made of.

use core::ffi::c_char;

use super::LudoGame;
use super::info::character;
use crate::abi::convert::{self, RegistryArena, numbered};
use crate::abi::raw;
use crate::ground::Result;
use crate::play::{EntityKind, EntityParam, FREE, Placement, Role, Room, TileKind};
use crate::{fail, table};

/// A tile's role: open space.
pub const LUDO_EMPTY: u32 = 0;
/// A tile's role: a wall or floor.
pub const LUDO_SOLID: u32 = 1;
/// A tile's role: something to keep away from.
pub const LUDO_HAZARD: u32 = 2;
/// A tile's role: where the player starts. A level has exactly one.
pub const LUDO_START: u32 = 3;
/// A tile's role: where the level ends. A level has at least one.
pub const LUDO_EXIT: u32 = 4;
/// A tile's role: where something starts that is not terrain, such as a coin or a platform.
pub const LUDO_ENTITY: u32 = 5;

/// An entity's placement: only where a room or the user has drawn it.
pub const LUDO_AS_DRAWN: u32 = 0;
/// An entity's placement: generated with the terrain, on the ground; in a top-down game, on any
/// open tile.
pub const LUDO_ON_GROUND: u32 = 1;
/// An entity's placement: generated with the terrain, in the air.
pub const LUDO_IN_AIR: u32 = 2;
/// An entity's placement: a pickup, placed along the solution once the terrain is finished. A level
/// must be winnable with no pickups in it.
pub const LUDO_ON_ROUTE: u32 = 3;
/// An entity's placement: a pickup, placed off the solution, so that it takes a detour.
pub const LUDO_ON_DETOUR: u32 = 4;

/// A number that each entity of a kind has, and that evolves.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoEntityParam {
    /// `sizeof(LudoEntityParam)`.
    pub size: u32,
    /// Its column in the kind's table.
    pub name: *const c_char,
    /// Its least value, which is that of an entity with no row in the table.
    pub low: f64,
    /// Its greatest.
    pub high: f64,
    /// The step between its values. 0 means 1.
    pub step: f64,
}
table!(LudoEntityParam);

/// A kind of tile. Level design draws with the first kind that has each role.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoTileKind {
    /// `sizeof(LudoTileKind)`.
    pub size: u32,
    /// The printable ASCII character that draws it.
    pub glyph: u32,
    /// `LUDO_EMPTY` or another role.
    pub role: u32,
    /// Its name in messages.
    pub name: *const c_char,
    /// For an entity: `LUDO_AS_DRAWN` or another placement.
    pub placement: u32,
    /// The fewest in a level, unless the parameter `counts` says otherwise.
    pub fewest: u32,
    /// The most. If it is under `fewest`, there are exactly `fewest`.
    pub most: u32,
    /// The open tiles that it needs to its right.
    pub clearance: u32,
    /// Its parameters. With any, a level has the table `entities/NAME`, whose columns are `x`, `y`
    /// and one for each.
    pub params: *const *const LudoEntityParam,
    /// How many `params` there are, up to 4.
    pub param_count: u32,
}
table!(LudoTileKind, placement);

/// A prefab: a hand-drawn piece of a level.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoRoom {
    /// `sizeof(LudoRoom)`.
    pub size: u32,
    /// The tiles in a row.
    pub width: u32,
    /// Its name in messages.
    pub name: *const c_char,
    /// Its rows, with nothing between them. `?` lets what is under it show.
    pub tiles: *const c_char,
}
table!(LudoRoom);

/// A game's kinds of tile, how its entities are placed, and its rooms.
pub(super) struct Materials {
    pub tiles: &'static [TileKind],
    pub entities: &'static [EntityKind],
    pub rooms: &'static [Room],
}

impl Materials {
    pub unsafe fn read(store: &mut RegistryArena, game: &LudoGame) -> Result<Self> {
        let list = (game.tiles, game.tile_count);
        let mut known = [false; 128];
        let tiles = convert::tables(store, list, "tiles", |_, row| {
            let tile = tile(row)?;
            if core::mem::replace(&mut known[usize::from(tile.glyph)], true) {
                fail!(
                    Duplicate,
                    "two kinds of tile are {:?}",
                    char::from(tile.glyph)
                );
            }
            Ok(tile)
        })?;
        let placed = convert::tables(store, list, "tiles", |store, row| entity(store, row))?;
        let entities =
            super::info::gather(store, game.tile_count, placed.iter().flatten().copied());
        known[usize::from(FREE)] = true;
        let list = (game.rooms, game.room_count);
        Ok(Self {
            tiles,
            entities,
            rooms: convert::tables(store, list, "rooms", |_, row| room(row, &known))?,
        })
    }
}

unsafe fn tile(row: LudoTileKind) -> Result<TileKind> {
    use Role::{Empty, Entity, Exit, Hazard, Solid, Start};
    let fits = |glyph: &u8| glyph.is_ascii_graphic() && *glyph != FREE;
    Ok(TileKind {
        glyph: character(row.glyph, fits, "`glyph` is printable ASCII other than `?`")?,
        aliases: "",
        name: raw::text(row.name, "name")?,
        role: numbered(
            &[Empty, Solid, Hazard, Start, Exit, Entity],
            row.role,
            "role",
        )?,
    })
}

/// Refuses a name that cannot be part of the name of a part or column.
fn plain(name: &'static str) -> Result<&'static str> {
    let allowed = |b: u8| b.is_ascii_alphanumeric() || b == b'_';
    if !(1..=20).contains(&name.len()) || !name.bytes().all(allowed) {
        fail!(
            BadValue,
            "the name `{name:.48}` is not 1 to 20 ASCII letters, digits and `_`"
        );
    }
    Ok(name)
}

unsafe fn entity(store: &mut RegistryArena, row: LudoTileKind) -> Result<Option<EntityKind>> {
    use Placement::{Air, Detour, Ground, Route};
    let placements = [None, Some(Ground), Some(Air), Some(Route), Some(Detour)];
    let Some(placement) = numbered(&placements, row.placement, "placement")? else {
        return Ok(None);
    };
    let (name, most) = (plain(raw::text(row.name, "name")?)?, EntityKind::MAX_PARAMS);
    if row.role != LUDO_ENTITY {
        fail!(
            BadValue,
            "`{name}` has a `placement`, so its `role` must be LUDO_ENTITY"
        );
    } else if row.param_count as usize > most {
        fail!(
            TooLarge,
            "`{name}` has {} `params`; the limit is {most}",
            row.param_count
        );
    }
    let list = (row.params, row.param_count);
    Ok(Some(EntityKind {
        glyph: row.glyph as u8,
        count: (row.fewest, row.most.max(row.fewest)),
        placement,
        clearance: row.clearance,
        params: convert::tables(store, list, "params", |_, row| param(row))?,
    }))
}

unsafe fn param(row: LudoEntityParam) -> Result<EntityParam> {
    let name = plain(raw::text(row.name, "name")?)?;
    let step = if row.step == 0.0 { 1.0 } else { row.step };
    if matches!(name, "x" | "y") {
        fail!(
            Duplicate,
            "`{name}` is the entity's place; give the parameter another name"
        );
    } else if !(step > 0.0 && row.low <= row.high && (row.high - row.low + step).is_finite()) {
        fail!(
            BadValue,
            "`{name}` needs finite numbers, `low` no more than `high`, and no negative `step`"
        );
    }
    Ok(EntityParam {
        name,
        range: (row.low, row.high),
        step,
    })
}

unsafe fn room(row: LudoRoom, known: &[bool; 128]) -> Result<Room> {
    let (name, tiles) = (raw::text(row.name, "name")?, raw::text(row.tiles, "tiles")?);
    let width = row.width as usize;
    if let Some(stray) = tiles
        .chars()
        .find(|c| known.get(*c as usize) != Some(&true))
    {
        fail!(
            BadLevel,
            "the room `{name}` has {stray:?}, which is not one of the game's tiles"
        );
    } else if tiles.is_empty() || !tiles.len().is_multiple_of(width) {
        fail!(
            BadLevel,
            "the room `{name}` has {} tiles, which do not make rows of {width}",
            tiles.len()
        );
    }
    Ok(Room { name, width, tiles })
}
