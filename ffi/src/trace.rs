//! For a host that plays levels in its own engine: switching a mechanic in the engine's state, and
//! checking states recorded there against the registered step.

use core::ffi::{c_char, c_void};

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoStatus, LudoText};
use ludogen_core::ground::Result;
use ludogen_core::play::{Buttons, GameInfo, Input, Switch};
use ludogen_core::{fail, table};

use crate::call::{LudoError, call};
use crate::handle;
use crate::player::LudoPlayer;
use crate::registry::{LudoRegistry, sealed};

/// The words in the largest state that a game can register.
const MAX_WORDS: usize = 512;

fn check_size(size: u32, game: &GameInfo, name: &str) -> Result<usize> {
    let (size, words, id) = (size as usize, game.state_words, game.about.id);
    if size.div_ceil(8) != words || words > MAX_WORDS {
        fail!(
            BadValue,
            "`{name}` cannot be {size}; it is the `state_size` of `{id}`"
        );
    }
    Ok(size)
}

/// Whether a mechanic is on. Keep it beside your game's state, and zero it when a level starts.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoSwitch {
    /// `sizeof(LudoSwitch)`.
    pub size: u32,
    /// 1 if the mechanic is on.
    pub on: u32,
    /// The value that switching off will restore.
    pub saved: f64,
    /// 1 if the field could not hold its new value. A proof counts that as a loss.
    pub broken: u32,
}
table!(LudoSwitch);

/// Switches a mechanic, such as `gravity:negate`, on or off in a state of your own, just as a proof
/// does before the step of an input that toggles. A state that is then not `is_legal` has lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_mechanic_toggle(
    registry: *const LudoRegistry,
    game: *const c_char,
    mechanic: *const c_char,
    state: *mut c_void,
    state_size: u32,
    power: *mut LudoSwitch,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let library = sealed(registry)?.library();
        let game = library.game(raw::text(game, "game")?)?.info();
        let size = check_size(state_size, game, "state_size")?;
        let state = raw::slice_mut(state.cast::<u8>(), size as u64, "state")?;
        let (before, out) = (raw::read(power, "power")?, Out::table(power, "power")?);
        let Some(mechanic) = library.mechanic(raw::text(mechanic, "mechanic")?, game)? else {
            return Ok(());
        };
        // The host's state need not be aligned as ours are.
        let mut words = [0u64; MAX_WORDS];
        words
            .as_mut_ptr()
            .cast::<u8>()
            .copy_from(state.as_ptr(), size);
        let mut switch = Switch {
            on: before.on != 0,
            saved: before.saved,
        };
        let fitted = mechanic.toggle(&mut words, &mut switch);
        words
            .as_ptr()
            .cast::<u8>()
            .copy_to(state.as_mut_ptr(), size);
        out.put(LudoSwitch {
            on: switch.on.into(),
            saved: switch.saved,
            broken: (!fitted).into(),
            ..LudoSwitch::EMPTY
        })
    })
}

/// States recorded in an engine, in the form that the game registered.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoTrace {
    /// `sizeof(LudoTrace)`.
    pub size: u32,
    /// How many frames were played.
    pub frames: u32,
    /// The state at the start of the level, then the one after each frame: `frames + 1` in all.
    pub states: *const c_void,
    /// The buttons held in each frame, a bit each.
    pub buttons: *const u32,
    /// For each frame, 1 if the mechanic was toggled before it. May be null.
    pub toggles: *const u8,
    /// How far a float may be from the step's, as stored. 0 demands the same bits.
    pub tolerance: f64,
    /// The game's `state_size`.
    pub state_size: u32,
}
table!(LudoTrace);

/// The first frame in which a recording differs from the registered game.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoDivergence {
    /// `sizeof(LudoDivergence)`.
    pub size: u32,
    /// 1 if it does. If not, the rest is zero.
    pub found: u32,
    /// The index of the state, where 0 is the start.
    pub frame: u32,
    /// The place in the state of the field, or else of the byte, that differs.
    pub offset: u32,
    /// The field's name. Empty if none covers that byte, or if the game had ended before.
    /// It lasts as long as the registry.
    pub field: LudoText,
    /// The value in the trace.
    pub recorded: f64,
    /// The value that the registered game gives.
    pub registered: f64,
    /// All that in a sentence, with a zero after it.
    pub message: [c_char; 200],
}
table!(LudoDivergence);

/// Compares a recording of the player's level with the registered step, and does not change the
/// player. Each frame is stepped from the recorded state before it. Ignored fields are skipped, and
/// clocks are compared modulo their period.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_check_trace(
    player: *mut LudoPlayer,
    trace: *const LudoTrace,
    divergence: *mut LudoDivergence,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (trace, out) = (
            raw::read(trace, "trace")?,
            Out::table(divergence, "divergence")?,
        );
        let frames = u64::from(trace.frames);
        let buttons = raw::slice(trace.buttons, frames, "buttons")?;
        let toggles = raw::slice(
            trace.toggles,
            frames * u64::from(!trace.toggles.is_null()),
            "toggles",
        )?;
        if trace.tolerance < 0.0 || trace.tolerance.is_nan() {
            fail!(
                BadValue,
                "`tolerance` cannot be {}; it is 0 or more",
                trace.tolerance
            );
        }
        handle::with(player, |LudoPlayer(player)| {
            let size = check_size(trace.state_size, player.game(), "state_size")?;
            let states = raw::slice(
                trace.states.cast::<u8>(),
                (frames + 1) * size as u64,
                "states",
            )?;
            let count = player.game().buttons.len();
            if let Some(at) = buttons.iter().position(|held| held >> count != 0) {
                fail!(
                    BadValue,
                    "`buttons[{at}]` cannot be {}; the game has {count} buttons",
                    buttons[at]
                );
            }
            let inputs = buttons.iter().enumerate().map(|(at, held)| {
                Input::new(
                    *held as Buttons,
                    toggles.get(at).is_some_and(|t| *t != 0),
                    1,
                )
            });
            let Some(found) = player
                .watch(|player| player.check_trace(states.chunks(size), inputs, trace.tolerance))?
            else {
                return out.put(LudoDivergence::EMPTY);
            };
            let difference = found.difference;
            let [recorded, registered] = difference.map_or([0.0; 2], |d| d.values);
            out.put(LudoDivergence {
                found: 1,
                frame: found.frame,
                offset: difference.map_or(0, |d| d.offset as u32),
                field: difference
                    .and_then(|d| d.field)
                    .map_or("", |f| f.name)
                    .into(),
                recorded,
                registered,
                message: raw::terminated(found),
                ..LudoDivergence::EMPTY
            })
        })
    })
}
