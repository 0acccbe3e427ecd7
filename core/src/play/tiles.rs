//! What a game's levels are made of.

/// What a kind of tile is to a level designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Open space.
    Empty,
    /// A wall or floor.
    Solid,
    /// Something to keep away from.
    Hazard,
    /// Where the player starts. A level has exactly one.
    Start,
    /// Where the level ends. A level has at least one, if its game has this role.
    Exit,
    /// Where something starts that is not terrain. Level design places it if it has an
    /// [`EntityKind`]; otherwise it comes only from rooms and from what the user drew.
    Entity,
    /// No tile: what a partly drawn level leaves to evolution, in a game that has another use for
    /// [`FREE`](super::FREE).
    Free,
}

/// What lies past one side of a level.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Solid,
    Open,
    Deadly,
    Exit,
}

/// A kind of tile.
#[derive(Clone, Copy, Debug)]
pub struct TileKind {
    /// The character that draws it.
    pub glyph: u8,
    /// Other characters that mean it in a text level.
    pub aliases: &'static str,
    /// Its name in messages.
    pub name: &'static str,
    /// What it is to a level designer.
    pub role: Role,
}

impl TileKind {
    /// The name of an exit that a level can do without, as one that is won by leaving it can.
    pub(crate) const OPTIONAL_EXIT: &str = "optional exit";
}

/// Where an entity goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Evolved with the terrain, on the ground; seen from above, on any open tile.
    Ground,
    /// Evolved with the terrain, in the open, with [`EntityKind::clearance`] to its right.
    Air,
    /// A pickup, laid along the way through the finished terrain.
    Route,
    /// A pickup, put where the player must leave that way to fetch it, if that can be proved.
    Detour,
}

impl Placement {
    /// Whether it is added to finished terrain. A level must be winnable with no pickups in it.
    pub(crate) fn is_pickup(self) -> bool {
        matches!(self, Self::Route | Self::Detour)
    }
}

/// A number that each entity of a kind has, and that evolves.
#[derive(Clone, Copy, Debug)]
pub struct EntityParam {
    /// Its column in the kind's table.
    pub name: &'static str,
    /// Its least and greatest values. An entity that has no row in the table has the least.
    pub range: (f64, f64),
    /// The step between its values.
    pub step: f64,
}

/// How level design places a kind of entity.
///
/// Entities stand in a level's `rows`. A kind with parameters also has a table
/// `entities/NAME`, named after its tile, with the columns `x`, `y` and one for each parameter.
#[derive(Clone, Copy, Debug)]
pub struct EntityKind {
    /// Its tile.
    pub glyph: u8,
    /// The fewest and the most in a level, unless the parameter `counts` says otherwise.
    pub count: (u32, u32),
    /// Where it goes.
    pub placement: Placement,
    /// The open tiles that it needs to its right.
    pub clearance: u32,
    /// Up to [`EntityKind::MAX_PARAMS`] parameters.
    pub params: &'static [EntityParam],
}

impl EntityKind {
    /// The most parameters that a kind can have.
    pub const MAX_PARAMS: usize = 4;
}

/// A drawn piece of a level. [`FREE`](super::FREE) tiles let what is under it show.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Its name.
    pub name: &'static str,
    /// Tiles in a row.
    pub width: usize,
    /// Its rows, one after another.
    pub tiles: &'static str,
}
