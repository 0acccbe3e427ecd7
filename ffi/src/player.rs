//! Playing a result frame by frame.

use core::ffi::c_void;

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoCanvas, LudoPart, LudoParts, LudoStatus, input_at, standing};
use ludogen_core::ground::{Budget, Parts, Result, Shown};
use ludogen_core::job::{Player, stages};
use ludogen_core::play::{Buttons, Input};
use ludogen_core::{fail, table};

use crate::call::{LudoError, call, nth};
use crate::handle::{self, HandleTarget};
use crate::registry::{LudoRegistry, sealed};

/// Plays one level of a result. A `stage` is the index of a group under `levels/`, or 0 if the
/// result is a single level.
pub struct LudoPlayer(pub(crate) Player<'static>);

impl HandleTarget for LudoPlayer {
    const NAME: &'static str = "player";
    const TAG: [u8; 4] = *b"Lply";
}

unsafe fn stage_of<'a>(results: *const LudoParts, index: u32) -> Result<Parts<'a>> {
    nth(stages(LudoParts::get(results)?), index, "playable stage")
}

/// Gives the size of the block for playing the level with the index `stage`. Past the last:
/// `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_size(
    registry: *const LudoRegistry,
    results: *const LudoParts,
    stage: u32,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let bytes = Player::bytes_needed(sealed(registry)?.library(), stage_of(results, stage)?)?;
        Out::new(size, "size")?.put(handle::block_size::<LudoPlayer>(bytes) as u64)
    })
}

/// Starts a level from a job's or a pack's results, which need not outlive the call. The registry
/// must outlive the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_create(
    registry: *const LudoRegistry,
    results: *const LudoParts,
    stage: u32,
    block: *mut c_void,
    size: u64,
    player: *mut *mut LudoPlayer,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (library, stage) = (sealed(registry)?.library(), stage_of(results, stage)?);
        let bytes = Player::bytes_needed(library, stage)?;
        handle::create((block, size), bytes, player, |rest| {
            Player::new(library, stage, rest).map(LudoPlayer)
        })
    })
}

/// Ends a player. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_destroy(
    player: *mut LudoPlayer,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || handle::destroy(player))
}

/// Restarts the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_restart(
    player: *mut LudoPlayer,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        handle::with(player, |LudoPlayer(player)| {
            player.watch(|player| player.restart())
        })
    })
}

/// Toggles the mechanic unless `toggle` is 0, then plays one frame with `buttons` held, a bit
/// each. Gives `LUDO_PLAYING`, `LUDO_WON` or `LUDO_LOST`. A game that has ended stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_step(
    player: *mut LudoPlayer,
    buttons: u32,
    toggle: u32,
    outcome: *mut u32,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::new(outcome, "outcome")?;
        handle::with(player, |LudoPlayer(player)| {
            let count = player.game().buttons.len();
            if buttons >> count != 0 {
                fail!(
                    BadValue,
                    "`buttons` cannot be {buttons}; the game has {count} buttons"
                );
            }
            out.put(standing(
                player.watch(|player| player.step(buttons as Buttons, toggle != 0))?,
            ))
        })
    })
}

/// Restarts the level and plays a table with the columns `hold,toggle,frames`: a result's proof,
/// or a person's own inputs. They win if it gives `LUDO_WON`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_replay(
    player: *mut LudoPlayer,
    inputs: *const LudoPart,
    outcome: *mut u32,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (table, out) = (
            raw::read(inputs, "inputs")?.get()?,
            Out::new(outcome, "outcome")?,
        );
        handle::with(player, |LudoPlayer(player)| {
            let game = player.game();
            let rows = (0..).map_while(|row| input_at(&table, row, game).transpose());
            let mut frames = 0;
            for input in rows.clone() {
                frames += input?.frames;
                if frames > Input::MAX_FRAMES {
                    fail!(
                        TooLarge,
                        "the inputs last over {} frames",
                        Input::MAX_FRAMES
                    );
                }
            }
            player.watch(|player| {
                player.restart();
                player.drive(|runner| {
                    runner.play(rows.flatten(), &mut Budget::unlimited(), |_, _| {})
                });
            })?;
            out.put(standing(player.status()))
        })
    })
}

/// The state of a level that is being played.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoPlayerState {
    /// `sizeof(LudoPlayerState)`.
    pub size: u32,
    /// `LUDO_PLAYING`, `LUDO_WON` or `LUDO_LOST`.
    pub outcome: u32,
    /// 1 if the mechanic is on.
    pub switched_on: u32,
    /// The frames in a second.
    pub frame_rate: u32,
    /// The player's left, top, width and height, in pixels.
    pub body: [f32; 4],
    /// The letter of each button from the lowest bit, such as `LRJ`, with a zero after them.
    pub buttons: [core::ffi::c_char; 24],
}
table!(LudoPlayerState);

/// Gives the player's hitbox, and whether the level is won or lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_state(
    player: *const LudoPlayer,
    state: *mut LudoPlayerState,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::table(state, "state")?;
        handle::with(player, |LudoPlayer(player)| {
            let (game, body) = (player.game(), player.watch(|player| player.body())?);
            let letters = game.buttons.iter().map(|button| char::from(button.letter));
            let letters = Shown(|f| letters.clone().try_for_each(|c| write!(f, "{c}")));
            out.put(LudoPlayerState {
                outcome: standing(player.status()),
                switched_on: player.is_switched_on().into(),
                frame_rate: game.frame_rate,
                body: [body.x, body.y, body.width, body.height]
                    .map(|units| units as f32 / game.pixel_units as f32),
                buttons: raw::terminated(letters),
                ..LudoPlayerState::EMPTY
            })
        })
    })
}

/// Draws the current frame on a canvas, whose functions are called on this thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_player_scene(
    player: *const LudoPlayer,
    canvas: *const LudoCanvas,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let canvas = raw::read(canvas, "canvas")?;
        handle::with(player, |LudoPlayer(player)| {
            player.watch(|player| canvas.paint(|scene| player.scene(scene)))
        })
    })
}
