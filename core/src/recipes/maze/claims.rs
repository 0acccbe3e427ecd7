//! What verifying a maze shows, and the texts that release 0.1 stored, which never change.

use crate::design::overhead::LevelFrame;
use crate::ground::Result;
use crate::job::{Claims, Strength};

/// `route` is the steps to the exit.
pub(super) fn write(claims: &mut Claims<'_, '_>, site: &LevelFrame<'_>, route: u32) -> Result<()> {
    let LevelFrame { width, height, .. } = site;
    claims.earlier(
        "description",
        &format_args!("A first-person maze of {width} x {height} tiles."),
    )?;
    if site.is_paper {
        claims.earlier("proved", &"Unproved: the published method checks nothing.")?;
        let says = "The published method does not check that the exit can be reached.";
        return claims.add("wins", Strength::Unproved, says);
    }
    claims.earlier("proved", &format_args!(
        "Proved: the floor is all one, the exit is {route} steps away, the inputs reach it alive, \
         and every behaviour fires."
    ))?;
    claims.add("wins", Strength::Proved, "The inputs reach the exit alive.")?;
    let says = "The floor is all one, and the shortest walk to the exit has the stored length.";
    claims.add("metrics", Strength::Proved, says)?;
    claims.add("rules", Strength::Proved, "Every behaviour fires.")
}
