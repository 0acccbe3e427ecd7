//! What verifying an arcade game shows, and the texts that release 0.1 stored, which never change.

use crate::ground::Result;
use crate::job::{Claims, Strength};

/// `wins` are those of the simulated and the random players, unless the published method made it.
pub(super) fn write(
    claims: &mut Claims<'_, '_>,
    style: &str,
    wins: Option<(u32, u32)>,
) -> Result<()> {
    claims.earlier(
        "description",
        &format_args!("A {style} game for the arcade."),
    )?;
    let Some((humans, randoms)) = wins else {
        claims.earlier("proved", &"Unproved: the published method checks nothing.")?;
        let says = "The published method does not check that the game can be won, or takes skill.";
        return claims.add("wins", Strength::Unproved, says);
    };
    claims.earlier(
        "proved",
        &format_args!(
            "Proved: the inputs win. A simulated player with human reactions wins {humans} of 10 \
         games, random play {randoms} of 100, and doing nothing none. The player can lose, and \
         every rule fires."
        ),
    )?;
    claims.add("wins", Strength::Proved, "The inputs win.")?;
    let says = "Doing nothing does not win, the player can lose, and every rule fires.";
    claims.add("rules", Strength::Proved, says)?;
    let says = "In a sample of games, a simulated player with human reactions often wins, and random play seldom.";
    claims.add("skill", Strength::Searched, says)
}
