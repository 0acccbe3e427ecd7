//! Checking a game's description of itself.

use core::mem::MaybeUninit;

use super::LudoGame;
use super::tiles::Materials;
use crate::abi::convert::{self, RegistryArena};
use crate::abi::{raw, scene};
use crate::ground::Result;
use crate::play::{Button, Buttons, GameInfo};
use crate::{error, fail};

const MAX_STATE: u32 = 4096;
/// With these, the size of the largest level fits in 31 bits.
const MAX_LEVEL: u32 = 1 << 26;
const MAX_PER_TILE: u32 = 4096;
const MAX_UNITS: u32 = 1 << 20;

pub(super) fn character(code: u32, fits: fn(&u8) -> bool, rule: &str) -> Result<u8> {
    let byte = u8::try_from(code).ok().filter(fits);
    byte.ok_or_else(|| error!(BadValue, "{rule}, not character {code}"))
}

/// Puts up to `most` items in the store. It takes the same room while only measuring, when the
/// lists that the items come from are empty.
pub(super) fn gather<T>(
    store: &mut RegistryArena,
    most: u32,
    items: impl Iterator<Item = T>,
) -> &'static mut [T] {
    let places = store.each(most as usize, |_, _| MaybeUninit::<T>::uninit());
    let written = places
        .iter_mut()
        .zip(items)
        .map(|(place, item)| place.write(item))
        .count();
    // SAFETY: so many places have been written.
    unsafe { core::slice::from_raw_parts_mut(places.as_mut_ptr().cast(), written) }
}

unsafe fn holds(store: &mut RegistryArena, game: &LudoGame) -> Result<&'static [Buttons]> {
    let count = game.button_count;
    match game.hold_count {
        _ if count > 16 => fail!(TooLarge, "a game has at most 16 buttons"),
        0 if count <= 5 => Ok(store.each(1 << count, |_, hold| hold as Buttons)),
        1..=32 => convert::each(
            store,
            (game.holds, game.hold_count),
            "holds",
            |_, hold| match hold >> count {
                0 => Ok(hold as Buttons),
                _ => fail!(
                    BadValue,
                    "{hold} holds a button that the game does not have"
                ),
            },
        ),
        _ => fail!(
            TooLarge,
            "list from 1 to 32 `holds`, or have at most 5 buttons"
        ),
    }
}

unsafe fn buttons(store: &mut RegistryArena, game: &LudoGame) -> Result<&'static [Button]> {
    let (list, mut taken) = ((game.buttons, game.button_count), [false; 26]);
    convert::tables(store, list, "buttons", |_, row| {
        let letter = character(
            row.letter,
            u8::is_ascii_uppercase,
            "`letter` is from A to Z",
        )?;
        if core::mem::replace(&mut taken[usize::from(letter - b'A')], true) {
            fail!(Duplicate, "two buttons are {:?}", char::from(letter));
        }
        let name = raw::text(row.name, "name")?;
        Ok(Button { letter, name })
    })
}

/// Checks the game's defaults against the parameters of level design.
pub(super) unsafe fn defaults(game: &LudoGame) -> Result<&'static str> {
    let lines = raw::text_or_empty(game.defaults, "defaults")?;
    #[cfg(feature = "puzzle")]
    {
        let mut params = crate::ground::Params::new(lines, &[], "")?;
        params.add_table(crate::design::levels::LEVEL_PARAMS)?;
        params
            .validate()
            .map_err(|error| error.within("defaults"))?;
    }
    Ok(lines)
}

/// All but what follows from the fields.
pub(super) unsafe fn info(store: &mut RegistryArena, game: &LudoGame) -> Result<GameInfo> {
    if !(1..=MAX_STATE).contains(&game.state_size) {
        fail!(
            BadValue,
            "`state_size` cannot be {}; it is from 1 to {MAX_STATE}",
            game.state_size
        );
    }
    for (name, number, most) in [
        ("level_size", game.level_size, MAX_LEVEL),
        (
            "level_size_per_tile",
            game.level_size_per_tile,
            MAX_PER_TILE,
        ),
        ("tile_units", game.tile_units, MAX_UNITS),
        ("pixel_units", game.pixel_units, MAX_UNITS),
        ("frame_rate", game.frame_rate, MAX_UNITS),
    ] {
        if number > most {
            fail!(TooLarge, "`{name}` cannot be {number}; the limit is {most}");
        }
    }
    let or = |number: u32, usual| if number == 0 { usual } else { number };
    let state_words = game.state_size.div_ceil(8) as usize;
    let Materials {
        tiles,
        entities,
        rooms,
    } = Materials::read(store, game)?;
    Ok(GameInfo {
        about: convert::about(game.id, game.revision, game.help)?,
        holds: holds(store, game)?,
        buttons: buttons(store, game)?,
        fields: &[],
        tiles,
        entities,
        rooms,
        discrete: game.discrete != 0,
        wait_frames: 0,
        state_words,
        key_words: state_words,
        tile_units: or(game.tile_units, 16) as i32,
        pixel_units: or(game.pixel_units, 1) as i32,
        frame_rate: or(game.frame_rate, 30),
        view: scene::view(game.view)?,
        touch_to_win: game.touch_to_win != 0,
    })
}
