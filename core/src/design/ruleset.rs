//! The game and mechanic that a recipe plays, and the parameters that all such recipes have.

use core::fmt::Display;

use crate::fail;
use crate::ground::{Code, Param, ParamKind, Result, Shown, unknown_name};
use crate::play::{Button, Buttons, Game, GameInfo, Mechanic};

#[rustfmt::skip]
pub(crate) const GAME: Param = Param::new("game", ParamKind::Text, "platformer",
    "The game whose rules are played.");
#[rustfmt::skip]
pub(crate) const REACTION_FRAMES: Param = Param::new("reaction_frames", ParamKind::Int(1, 120), "6",
    "A proof holds each input but the last for at least this many frames.");

/// The claim that a proof wins, and keeps to [`REACTION_FRAMES`].
pub(crate) fn wins_claim(reaction_frames: u32) -> impl Display {
    Shown(move |f| {
        write!(
            f,
            "The inputs win, each but the last held for at least {reaction_frames} frames."
        )
    })
}

/// A game, and the mechanic that the player has in it.
#[derive(Clone, Copy)]
pub(crate) struct PlayRules<'a> {
    pub game: &'a dyn Game,
    pub mechanic: Option<Mechanic<'a>>,
}

/// The bits of the buttons with these names or letters.
pub(crate) fn buttons<'a>(
    names: impl Iterator<Item = &'a str>,
    game: &GameInfo,
) -> Result<Buttons> {
    let mut bits = 0;
    for name in names.filter(|name| !name.is_empty()) {
        let is_it = |button: &Button| {
            button.name.eq_ignore_ascii_case(name)
                || [button.letter].eq_ignore_ascii_case(name.as_bytes())
        };
        let known = game.buttons.iter().map(|button| button.name);
        let index = game.buttons.iter().position(is_it);
        bits |= 1 << index.ok_or_else(|| unknown_name("button", name, known).within("requires"))?;
    }
    Ok(bits)
}

/// Refuses to require a button that none of the game's moves uses.
pub(crate) fn check_used(required: Buttons, game: &GameInfo) -> Result<()> {
    let unused = (game.holds.iter()).fold(required, |left, hold| left & !hold);
    match game.buttons.get(unused.trailing_zeros() as usize) {
        Some(Button { name, .. }) => fail!(
            BadValue,
            "`requires` names `{name}`, but no move of this game uses that button; a game file switches a move on with its section"
        ),
        None => Ok(()),
    }
}

/// Whether a game loaded a level that we made up. Only a failure of its own code is an error.
pub(crate) fn is_accepted(loaded: Result<()>) -> Result<bool> {
    match loaded {
        Err(error) if error.code() != Code::PluginFailed => Ok(false),
        loaded => loaded.map(|()| true),
    }
}
