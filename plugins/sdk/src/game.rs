//! Games and modifiers.

use core::ffi::{CStr, c_void};

use bytemuck::Pod;
use ludogen_core::abi::{
    self, LudoBody, LudoButton, LudoCall, LudoCanvas, LudoChange, LudoField, LudoGame, LudoHost,
    LudoModifier, LudoTileKind,
};
use ludogen_core::ground::Result;
use ludogen_core::play::{Body, Scene, Status};

use crate::host::{Host, caught, serve};
use crate::species::bytes;
use crate::table::{Entry, Named, list};

/// An operation on a field, in the units that the field is stored in.
pub trait Modifier: Named {
    /// What it does, to follow a field's noun and precede the operand: "is raised by".
    const PHRASE: &'static CStr;
    /// [`abi::LUDO_NO_OPERAND`] or another operand.
    const OPERAND: u32 = abi::LUDO_NO_OPERAND;
    /// Whether it changes `bool` fields rather than numbers.
    const FOR_BOOLS: bool = false;
    /// Switches it off. With none, the value from before is restored.
    const INVERT: Option<fn(&LudoChange) -> f64> = None;

    /// The field's new value. One that the field cannot hold, such as NaN, ends that line of play.
    fn apply(change: &LudoChange) -> f64;
}

unsafe extern "C" fn apply<M: Modifier>(_: *mut c_void, change: *const LudoChange) -> f64 {
    caught(|| Ok(M::apply(&*change))).unwrap_or(f64::NAN)
}

unsafe extern "C" fn invert<M: Modifier>(_: *mut c_void, change: *const LudoChange) -> f64 {
    let inverse = caught(|| Ok(M::INVERT.map(|invert| invert(&*change))));
    inverse.ok().flatten().unwrap_or(f64::NAN)
}

impl Entry<LudoModifier> {
    /// A modifier.
    pub const fn modifier<M: Modifier>() -> Self {
        Self(
            const {
                &LudoModifier {
                    id: M::ID.as_ptr(),
                    help: M::HELP.as_ptr(),
                    revision: M::REVISION,
                    phrase: M::PHRASE.as_ptr(),
                    operand: M::OPERAND,
                    for_bools: M::FOR_BOOLS as u32,
                    apply: Some(apply::<M>),
                    invert: if M::INVERT.is_some() {
                        Some(invert::<M>)
                    } else {
                        None
                    },
                    ..LudoModifier::EMPTY
                }
            },
        )
    }
}

/// An item of one of a game's or recipe's lists.
#[repr(transparent)]
pub struct Row<T>(pub(crate) T);

impl Row<LudoButton> {
    /// A button, with the capital letter that stands for it.
    pub const fn button(letter: char, name: &'static CStr) -> Self {
        Self(LudoButton {
            letter: letter as u32,
            name: name.as_ptr(),
            ..LudoButton::EMPTY
        })
    }
}

impl Row<LudoTileKind> {
    /// A kind of tile, with [`abi::LUDO_EMPTY`] or another role.
    pub const fn tile(glyph: char, role: u32, name: &'static CStr) -> Self {
        Self(LudoTileKind {
            glyph: glyph as u32,
            role,
            name: name.as_ptr(),
            ..LudoTileKind::EMPTY
        })
    }
}

impl Row<LudoField> {
    /// A field of type [`abi::LUDO_I32`] or the like, with its least, usual and greatest values.
    pub const fn field(
        name: &'static CStr,
        kind: u32,
        offset: usize,
        [low, usual, high]: [f64; 3],
    ) -> Self {
        let (name, offset) = (name.as_ptr(), offset as u32);
        Self(LudoField {
            name,
            kind,
            offset,
            low,
            usual,
            high,
            ..LudoField::EMPTY
        })
    }

    /// The same field, as one that the step never changes.
    pub const fn setting(mut self) -> Self {
        self.0.setting = 1;
        self
    }
}

/// A game: a read-only level, a small plain state, and a deterministic step of one frame. See
/// [`LudoGame`] for each constant.
#[allow(missing_docs)]
pub trait Game: Named {
    /// A loaded level. It starts zeroed.
    type Level: Pod;
    /// A state. It starts zeroed.
    type State: Pod;

    const BUTTONS: &'static [&'static Row<LudoButton>];
    const TILES: &'static [&'static Row<LudoTileKind>];
    const FIELDS: &'static [&'static Row<LudoField>] = &[];
    const HOLDS: &'static [u32] = &[];
    const VIEW: u32 = abi::LUDO_SIDE_VIEW;
    const TILE_UNITS: u32 = 16;
    const PIXEL_UNITS: u32 = 1;
    const FRAME_RATE: u32 = 30;
    const TOUCH_TO_WIN: bool = false;
    const DISCRETE: bool = false;
    const DEFAULTS: &'static CStr = c"";
    /// Describes a state for drawing. With none, the tiles and the player's box are drawn.
    #[allow(clippy::type_complexity)]
    const SCENE: Option<fn(&Self::Level, &Self::State, &mut dyn Scene)> = None;

    /// Loads a level from the design, whose tiles are the grid `rows`.
    fn load(host: &Host<'_>, level: &mut Self::Level) -> Result<()>;

    /// Writes the state in which the level starts.
    fn start(level: &Self::Level, state: &mut Self::State);

    /// Plays one frame with `buttons` held, a bit each.
    fn step(level: &Self::Level, state: &mut Self::State, buttons: u32) -> Status;

    /// Where the player is.
    fn body(level: &Self::Level, state: &Self::State) -> Body;
}

unsafe extern "C" fn load<G: Game>(
    host: *const LudoHost,
    call: *mut LudoCall,
    level: *mut c_void,
    size: u32,
) {
    serve(host, call, |host| {
        G::load(host, bytemuck::from_bytes_mut(bytes(level, size)?))
    });
}

unsafe extern "C" fn start<G: Game>(_: *mut c_void, level: *const c_void, state: *mut c_void) {
    let _ = caught(|| {
        G::start(&*level.cast(), &mut *state.cast());
        Ok(())
    });
}

unsafe extern "C" fn step<G: Game>(
    _: *mut c_void,
    level: *const c_void,
    state: *mut c_void,
    buttons: u32,
) -> u32 {
    let status = caught(|| Ok(G::step(&*level.cast(), &mut *state.cast(), buttons)));
    abi::standing(status.unwrap_or(Status::Lost))
}

unsafe extern "C" fn body<G: Game>(
    _: *mut c_void,
    level: *const c_void,
    state: *const c_void,
    out: *mut LudoBody,
) {
    if let Ok(Body {
        x,
        y,
        width,
        height,
    }) = caught(|| Ok(G::body(&*level.cast(), &*state.cast())))
    {
        ((*out).x, (*out).y, (*out).width, (*out).height) = (x, y, width, height);
    }
}

unsafe extern "C" fn scene<G: Game>(
    _: *mut c_void,
    level: *const c_void,
    state: *const c_void,
    canvas: *const LudoCanvas,
) {
    let _ = caught(|| {
        if let Some(describe) = G::SCENE {
            // Not `raw::read`, which would refuse the longer canvas of a later host.
            (*canvas).paint(|canvas| describe(&*level.cast(), &*state.cast(), canvas));
        }
        Ok(())
    });
}

impl Entry<LudoGame> {
    /// A game.
    pub const fn game<G: Game>() -> Self {
        const { assert!(align_of::<G::Level>() <= 8 && align_of::<G::State>() <= 8) };
        Self(
            const {
                &LudoGame {
                    id: G::ID.as_ptr(),
                    help: G::HELP.as_ptr(),
                    revision: G::REVISION,
                    state_size: size_of::<G::State>() as u32,
                    level_size: size_of::<G::Level>() as u32,
                    tile_units: G::TILE_UNITS,
                    pixel_units: G::PIXEL_UNITS,
                    frame_rate: G::FRAME_RATE,
                    view: G::VIEW,
                    touch_to_win: G::TOUCH_TO_WIN as u32,
                    discrete: G::DISCRETE as u32,
                    defaults: G::DEFAULTS.as_ptr(),
                    load: Some(load::<G>),
                    start: Some(start::<G>),
                    step: Some(step::<G>),
                    body: Some(body::<G>),
                    scene: if G::SCENE.is_some() {
                        Some(scene::<G>)
                    } else {
                        None
                    },
                    buttons: list(G::BUTTONS).0,
                    button_count: G::BUTTONS.len() as u32,
                    tiles: list(G::TILES).0,
                    tile_count: G::TILES.len() as u32,
                    fields: list(G::FIELDS).0,
                    field_count: G::FIELDS.len() as u32,
                    holds: G::HOLDS.as_ptr(),
                    hold_count: G::HOLDS.len() as u32,
                    ..LudoGame::EMPTY
                }
            },
        )
    }
}
