//! The tables that describe a host's or plugin's game.

mod adapter;
mod fields;
mod info;
mod keys;
mod tiles;
mod trial;

use core::ffi::{c_char, c_void};

pub(super) use self::adapter::ForeignGame;
pub use self::fields::*;
pub use self::tiles::*;
use super::{LudoCall, LudoCanvas, LudoFault, LudoHost};
use crate::table;

/// A button that a player can hold.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoButton {
    /// `sizeof(LudoButton)`.
    pub size: u32,
    /// The capital letter that stands for it in a list of inputs.
    pub letter: u32,
    /// Its name, as `requires` takes it.
    pub name: *const c_char,
}
table!(LudoButton);

/// The player's hitbox, in the game's own integer units, with y down.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoBody {
    /// `sizeof(LudoBody)` in the host's release.
    pub size: u32,
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: i32,
    /// The height.
    pub height: i32,
}
table!(LudoBody);

/// A game: a read-only level, a small plain state, and a deterministic step of one frame.
///
/// The level and the state are aligned to 8 bytes, start zeroed, and hold no pointers. States are
/// copied and compared as bytes. Every function but `load` and `rate` gets `user` first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoGame {
    /// `sizeof(LudoGame)`.
    pub size: u32,
    /// Raise it whenever its rules change.
    pub revision: u32,
    /// Its stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Yours.
    pub user: *mut c_void,
    /// The size of a state, from 1 to 4096 bytes.
    pub state_size: u32,
    /// The size of a loaded level, in bytes, up to 64 MiB.
    pub level_size: u32,
    /// The bytes that a loaded level takes for each tile, on top of that, up to 4096.
    pub level_size_per_tile: u32,
    /// The side of a tile, in the units of `LudoBody`. 0 means 16.
    pub tile_units: u32,
    /// The units of `LudoBody` in a pixel. 0 means 1.
    pub pixel_units: u32,
    /// Frames in a second. 0 means 30.
    pub frame_rate: u32,
    /// `LUDO_SIDE_VIEW` or another view.
    pub view: u32,
    /// 1 if, pickups aside, touching the exit is all that winning takes, and a level loads
    /// without one. Level design is then much faster.
    pub touch_to_win: u32,
    /// Loads a level of `size` bytes from the design, whose tiles are the grid `rows`.
    pub load: Option<
        unsafe extern "C" fn(
            host: *const LudoHost,
            call: *mut LudoCall,
            level: *mut c_void,
            size: u32,
        ),
    >,
    /// Writes the state in which the level starts.
    pub start:
        Option<unsafe extern "C" fn(user: *mut c_void, level: *const c_void, state: *mut c_void)>,
    /// Plays one frame with `buttons` held, a bit each, and gives `LUDO_PLAYING`, `LUDO_WON` or
    /// `LUDO_LOST`, to which it may add `LUDO_UNHEEDED`. No value of any field may make it crash
    /// or hang.
    pub step: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            level: *const c_void,
            state: *mut c_void,
            buttons: u32,
        ) -> u32,
    >,
    /// Gives the player's hitbox.
    pub body: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            level: *const c_void,
            state: *const c_void,
            body: *mut LudoBody,
        ),
    >,
    /// Its buttons, from the lowest bit.
    pub buttons: *const *const LudoButton,
    /// Its kinds of tile.
    pub tiles: *const *const LudoTileKind,
    /// How many `buttons` there are, up to 16.
    pub button_count: u32,
    /// How many `tiles` there are.
    pub tile_count: u32,
    /// The combinations of buttons that searches try. Every other must act as one of these does.
    /// With none, all are tried, and there may be at most 5 buttons.
    pub holds: *const u32,
    /// The variables in its state. Bytes that no field covers are compared exactly.
    pub fields: *const *const LudoField,
    /// How many `holds` there are, up to 32.
    pub hold_count: u32,
    /// How many `fields` there are.
    pub field_count: u32,
    /// Gives 0 if the rules cannot go on from a state that a mechanic has changed. May be null.
    pub is_legal: Option<
        unsafe extern "C" fn(user: *mut c_void, level: *const c_void, state: *const c_void) -> u32,
    >,
    /// Gives a number shared by states within about `1 << grain` pixels of each other. If it is
    /// null, the fields say which states are merged.
    pub coarse_key:
        Option<unsafe extern "C" fn(user: *mut c_void, state: *const c_void, grain: u32) -> u64>,
    /// Describes a state for drawing. If it is null, the tiles and the player's box are drawn.
    pub scene: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            level: *const c_void,
            state: *const c_void,
            canvas: *const LudoCanvas,
        ),
    >,
    /// In place of `scene`: draws only the entities, over the terrain and under the player's box.
    pub things: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            level: *const c_void,
            state: *const c_void,
            canvas: *const LudoCanvas,
        ),
    >,
    /// Gives about how many pixels are left to go, and a few hundred more for each thing that is
    /// left to collect. It steers the search of a long level or one with pickups. May be null.
    pub hint: Option<
        unsafe extern "C" fn(user: *mut c_void, level: *const c_void, state: *const c_void) -> u32,
    >,
    /// Rates a loaded level, from 0 to 1, or `LUDO_VETO`. May be null.
    pub rate: Option<
        unsafe extern "C" fn(
            host: *const LudoHost,
            call: *mut LudoCall,
            level: *const c_void,
        ) -> f64,
    >,
    /// Prefabs that level design may use, besides its own shapes.
    pub rooms: *const *const LudoRoom,
    /// How many `rooms` there are.
    pub room_count: u32,
    /// 1 if a level has so few states that all can be visited, as in most turn-based games.
    pub discrete: u32,
    /// The parameters of level design that suit it, as lines of `key=value`. May be null.
    pub defaults: *const c_char,
    /// Says whether the last callback failed. May be null.
    pub fault: LudoFault,
    /// 1 if a level starts with a `uint32_t` that holds its number of tiles. Ludogen writes that
    /// before `load`, and passes no level in which it is wrong.
    pub counts_tiles: u32,
    /// Gives the points for one frame, in which holding `buttons` turned the state `before` into
    /// `after`. A solution's score is their sum, and the parameter `score` aims at it. May be null.
    pub score: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            level: *const c_void,
            before: *const c_void,
            after: *const c_void,
            buttons: u32,
        ) -> u32,
    >,
}
table!(LudoGame, holds);

/// What `rate` gives for a level that must not be delivered. Any negative number does as well.
pub const LUDO_VETO: f64 = -1.0;
