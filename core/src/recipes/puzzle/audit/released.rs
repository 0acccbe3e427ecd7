//! The texts that release 0.1 wrote into packs. They are part of the stored format, and never
//! change: a pack may hold these or today's.

use core::fmt::Display;

use crate::design::levels::Brief;
use crate::ground::Shown;
use crate::play::Verdict;

/// The `name` and `description` of a level that has no mechanic.
pub(super) const PLAIN: [&str; 2] = ["No mechanic", "The game's own moves are all that you have."];

/// The notes of `solve`: on a hasty proof, on a level that only hasty inputs win, on `not_found`,
/// and on `unknown`.
pub(super) const NOTES: [&str; 4] = [
    "These inputs are quicker than `reaction_frames`; no slower ones were found.",
    "Inputs quicker than `reaction_frames` do win; set it to 1 to see them.",
    "The exact search passed `max_states`, so it may yet be solvable.",
    "The searches passed `max_states`; raise it to learn more.",
];

/// A level's `proved`.
pub(super) fn proved(brief: &Brief<'_>, without: Option<Verdict>) -> impl Display {
    Shown(move |f| {
        if brief.paper {
            return write!(
                f,
                "Unproved: the inputs win, but the published method checks nothing more."
            );
        }
        let frames = brief.coarse.reaction_frames;
        write!(
            f,
            "The inputs win, each but the last held for at least {frames} frames."
        )?;
        let finding = match without {
            Some(Verdict::Unsolvable) => "it is unsolvable: every reachable state was visited",
            _ => "the coarse search found no way to win; the exact one could not finish",
        };
        match brief.rules.mechanic {
            Some(_) => write!(f, " Without the mechanic {finding}."),
            None => {
                f.write_str(" Doing nothing, holding buttons down and 100 random players all fail.")
            }
        }?;
        let mut buttons = brief.info().buttons.iter();
        match buttons.nth(brief.requires.trailing_zeros() as usize) {
            Some(button) => write!(f, " Without the {} button {finding}.", button.name),
            None => Ok(()),
        }
    })
}

/// A pack's `title`, given its settings and the names of its worlds.
pub(super) fn title(mechanic: &str, requires: &str, names: &str, count: u32) -> impl Display {
    let plural = if count == 1 { "" } else { "s" };
    Shown(move |f| match (mechanic, requires) {
        ("none", "") => write!(f, "{count} plain level{plural}"),
        ("none" | "", button) if !button.is_empty() => {
            write!(f, "{count} level{plural} for the {button} button")
        }
        _ => write!(f, "{names}: {count} level{plural}"),
    })
}
