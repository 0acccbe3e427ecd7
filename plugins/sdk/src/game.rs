//! Games.

use core::ffi::{CStr, c_void};

use bytemuck::Pod;
use ludogen_core::abi::{
    self, LudoBody, LudoButton, LudoCall, LudoCanvas, LudoField, LudoGame, LudoHost, LudoRoom,
    LudoTileKind,
};
use ludogen_core::ground::Result;
use ludogen_core::play::{Body, Scene, Status};

use crate::Row;
use crate::fault::{self, guarded};
use crate::host::{Host, serve};
use crate::level::{self, PerTile};
use crate::table::{Entry, Named, list};

/// A game: a read-only level, a small plain state, and a deterministic step of one frame. See
/// [`LudoGame`] for each constant.
///
/// Each function is given the loaded level, which is a `Self::Level`. To keep a `C` for each tile
/// as well, implement `Game<[C]>`. The level is then a [`Tiled<Self::Level, [C]>`](crate::Tiled),
/// and the game is listed with [`Entry::tiled_game`].
#[allow(missing_docs, clippy::type_complexity)]
pub trait Game<T: PerTile + ?Sized = ()>: Named {
    /// A loaded level. It starts zeroed.
    type Level: Pod;
    /// A state. It starts zeroed.
    type State: Pod;

    const BUTTONS: &'static [&'static Row<LudoButton>];
    const TILES: &'static [&'static Row<LudoTileKind>];
    const FIELDS: &'static [&'static Row<LudoField>] = &[];
    const ROOMS: &'static [&'static Row<LudoRoom>] = &[];
    const HOLDS: &'static [u32] = &[];
    const VIEW: u32 = abi::LUDO_SIDE_VIEW;
    const TILE_UNITS: u32 = 16;
    const PIXEL_UNITS: u32 = 1;
    const FRAME_RATE: u32 = 30;
    const TOUCH_TO_WIN: bool = false;
    const DISCRETE: bool = false;
    const DEFAULTS: &'static CStr = c"";
    /// Describes a state for drawing. With none, the tiles and the player's box are drawn.
    const SCENE: Option<fn(&T::Loaded<Self::Level>, &Self::State, &mut dyn Scene)> = None;
    /// In place of `SCENE`: draws only the entities, over the terrain and under the player's box.
    const THINGS: Option<fn(&T::Loaded<Self::Level>, &Self::State, &mut dyn Scene)> = None;
    /// Whether the rules can go on from a state that a mechanic has changed.
    const IS_LEGAL: Option<fn(&T::Loaded<Self::Level>, &Self::State) -> bool> = None;
    /// A number shared by states within about `1 << grain` pixels of each other. With none, the
    /// fields say which states are merged.
    const COARSE_KEY: Option<fn(&Self::State, u32) -> u64> = None;
    /// About how many pixels are left to go, and a few hundred more for each thing left to collect.
    const HINT: Option<fn(&T::Loaded<Self::Level>, &Self::State) -> u32> = None;
    /// Your opinion of a loaded level, from 0 to 1, or `None` if it must not be delivered.
    const RATE: Option<fn(&Host<'_>, &T::Loaded<Self::Level>) -> Result<Option<f64>>> = None;
    /// The points for one frame, from the states before and after it and the buttons held. A
    /// solution's score is their sum, and the parameter `score` aims at it.
    const SCORE: Option<fn(&T::Loaded<Self::Level>, &Self::State, &Self::State, u32) -> u32> = None;

    /// Loads a level from the design, whose tiles are the grid `rows`.
    fn load(host: &Host<'_>, level: &mut T::Loaded<Self::Level>) -> Result<()>;

    /// Writes the state in which the level starts.
    fn start(level: &T::Loaded<Self::Level>, state: &mut Self::State);

    /// Plays one frame with `buttons` held, a bit each.
    fn step(level: &T::Loaded<Self::Level>, state: &mut Self::State, buttons: u32) -> Status;

    /// Does what [`Game::step`] does, and also gives the buttons that could have made no difference
    /// in that frame, whichever others were held. Searches then try fewer inputs.
    #[inline(always)]
    fn step_with_unheeded(
        level: &T::Loaded<Self::Level>,
        state: &mut Self::State,
        buttons: u32,
    ) -> (Status, u32) {
        (Self::step(level, state, buttons), 0)
    }

    /// Where the player is.
    fn body(level: &T::Loaded<Self::Level>, state: &Self::State) -> Body;
}

/// The C functions of a game.
struct Callbacks<G, T: ?Sized>(G, T);

impl<G: Game<T>, T: PerTile + ?Sized> Callbacks<G, T> {
    #[inline(always)]
    unsafe fn level<'a>(level: *const c_void) -> &'a T::Loaded<G::Level> {
        &*T::at(level)
    }

    unsafe extern "C" fn load(
        host: *const LudoHost,
        call: *mut LudoCall,
        level: *mut c_void,
        _: u32,
    ) {
        serve(host, call, |host| G::load(host, &mut *T::at(level)));
    }

    unsafe extern "C" fn start(_: *mut c_void, level: *const c_void, state: *mut c_void) {
        guarded("`start`", || {
            G::start(Self::level(level), &mut *state.cast())
        });
    }

    unsafe extern "C" fn step(
        _: *mut c_void,
        level: *const c_void,
        state: *mut c_void,
        buttons: u32,
    ) -> u32 {
        let play = || G::step_with_unheeded(Self::level(level), &mut *state.cast(), buttons);
        let (status, unheeded) = guarded("`step`", play).unwrap_or((Status::Lost, 0));
        abi::standing(status) | unheeded << 16
    }

    unsafe extern "C" fn body(
        _: *mut c_void,
        level: *const c_void,
        state: *const c_void,
        out: *mut LudoBody,
    ) {
        if let Some(body) = guarded("`body`", || G::body(Self::level(level), &*state.cast())) {
            ((*out).x, (*out).y) = (body.x, body.y);
            ((*out).width, (*out).height) = (body.width, body.height);
        }
    }

    unsafe extern "C" fn is_legal(
        _: *mut c_void,
        level: *const c_void,
        state: *const c_void,
    ) -> u32 {
        let ask = || G::IS_LEGAL.is_none_or(|ask| ask(Self::level(level), &*state.cast()));
        guarded("`IS_LEGAL`", ask).unwrap_or(false).into()
    }

    unsafe extern "C" fn coarse_key(_: *mut c_void, state: *const c_void, grain: u32) -> u64 {
        let ask = || G::COARSE_KEY.map_or(0, |ask| ask(&*state.cast(), grain));
        guarded("`COARSE_KEY`", ask).unwrap_or(0)
    }

    unsafe extern "C" fn hint(_: *mut c_void, level: *const c_void, state: *const c_void) -> u32 {
        let ask = || G::HINT.map_or(0, |ask| ask(Self::level(level), &*state.cast()));
        guarded("`HINT`", ask).unwrap_or(0)
    }

    unsafe extern "C" fn score(
        _: *mut c_void,
        level: *const c_void,
        before: *const c_void,
        after: *const c_void,
        buttons: u32,
    ) -> u32 {
        let (level, before, after) = (Self::level(level), &*before.cast(), &*after.cast());
        let ask = || G::SCORE.map_or(0, |ask| ask(level, before, after, buttons));
        guarded("`SCORE`", ask).unwrap_or(0)
    }

    unsafe extern "C" fn rate(
        host: *const LudoHost,
        call: *mut LudoCall,
        level: *const c_void,
    ) -> f64 {
        let mut rating = None;
        serve(host, call, |host| {
            rating = G::RATE.map_or(Ok(Some(1.0)), |rate| rate(host, Self::level(level)))?;
            Ok(())
        });
        rating.unwrap_or(abi::LUDO_VETO)
    }

    unsafe extern "C" fn draw<const THINGS: bool>(
        _: *mut c_void,
        level: *const c_void,
        state: *const c_void,
        canvas: *const LudoCanvas,
    ) {
        let (who, describe) = match THINGS {
            true => ("`THINGS`", G::THINGS),
            false => ("`SCENE`", G::SCENE),
        };
        if let Some(describe) = describe {
            // Not `raw::read`, which would refuse the longer canvas of a later host.
            guarded(who, || {
                (*canvas).paint(|scene| describe(Self::level(level), &*state.cast(), scene))
            });
        }
    }

    const TABLE: &'static LudoGame = {
        /// A callback that the table has only if the game has this constant.
        macro_rules! given {
            ($constant:ident, $callback:expr) => {
                if G::$constant.is_some() {
                    Some($callback)
                } else {
                    None
                }
            };
        }
        assert!(align_of::<G::State>() <= 8);
        let (level_size, level_size_per_tile) = level::sizes::<G::Level, T>();
        &LudoGame {
            id: G::ID.as_ptr(),
            help: G::HELP.as_ptr(),
            revision: G::REVISION,
            state_size: level::saturated(size_of::<G::State>()),
            level_size,
            level_size_per_tile,
            counts_tiles: T::CELL.is_some() as u32,
            tile_units: G::TILE_UNITS,
            pixel_units: G::PIXEL_UNITS,
            frame_rate: G::FRAME_RATE,
            view: G::VIEW,
            touch_to_win: G::TOUCH_TO_WIN as u32,
            discrete: G::DISCRETE as u32,
            defaults: G::DEFAULTS.as_ptr(),
            load: Some(Self::load),
            start: Some(Self::start),
            step: Some(Self::step),
            body: Some(Self::body),
            is_legal: given!(IS_LEGAL, Self::is_legal),
            coarse_key: given!(COARSE_KEY, Self::coarse_key),
            scene: given!(SCENE, Self::draw::<false>),
            things: given!(THINGS, Self::draw::<true>),
            hint: given!(HINT, Self::hint),
            rate: given!(RATE, Self::rate),
            score: given!(SCORE, Self::score),
            fault: fault::TAKE,
            buttons: list(G::BUTTONS).0,
            button_count: G::BUTTONS.len() as u32,
            tiles: list(G::TILES).0,
            tile_count: G::TILES.len() as u32,
            fields: list(G::FIELDS).0,
            field_count: G::FIELDS.len() as u32,
            rooms: list(G::ROOMS).0,
            room_count: G::ROOMS.len() as u32,
            holds: G::HOLDS.as_ptr(),
            hold_count: G::HOLDS.len() as u32,
            ..LudoGame::EMPTY
        }
    };
}

impl Entry<LudoGame> {
    /// A game.
    pub const fn game<G: Game>() -> Self {
        Self(Callbacks::<G, ()>::TABLE)
    }

    /// A game that keeps a `C` for each tile of a level.
    pub const fn tiled_game<G: Game<[C]>, C: Pod>() -> Self {
        Self(Callbacks::<G, [C]>::TABLE)
    }
}
