//! Requests that no world could meet.

use super::brief::Brief;
use super::screens::{Bodies, SCREEN};
use crate::evolve::Context;
use crate::fail;
use crate::games::metroidvania::{DOORS, MAX_KEYS};
use crate::ground::Result;
use crate::play::FREE;

/// Refuses a new request that cannot be met, and says why.
pub(super) fn check(brief: &Brief<'_>, context: &Context<'_>) -> Result<()> {
    if context.params.is_stored() {
        return Ok(());
    }
    check_size(brief, context)?;
    if brief.is_paper {
        return Ok(());
    }
    check_doors(brief, context)?;
    check_ground(brief, context)
}

fn check_size(brief: &Brief<'_>, context: &Context<'_>) -> Result<()> {
    let (screens, params) = (brief.screens(), context.params);
    for (name, drawn, tiles) in [
        ("screens_across", screens.0, SCREEN.0),
        ("screens_down", screens.1, SCREEN.1),
    ] {
        let asked = params.count(name);
        if params.is_set(name) && asked as usize != drawn {
            fail!(
                BadValue,
                "`{name}` is {asked}, but the kept level takes {drawn}, of {tiles} tiles each; leave it unset"
            );
        }
    }
    Ok(())
}

/// Where every powerup is a key, each needs a door of its own kind.
fn check_doors(brief: &Brief<'_>, context: &Context<'_>) -> Result<()> {
    let (keys, mut fields) = (brief.powerups().0, context.params.list("fields"));
    if fields.next() != Some("keys") || fields.any(|field| field != "keys") {
        return Ok(());
    } else if keys > MAX_KEYS {
        fail!(
            BadValue,
            "`min_powerups` is {keys}, but `fields` allows only keys, and there are three doors, A, B and C; lower it, or add jump_speed or gravity_y to `fields`"
        );
    }
    let is_free = brief.keep.is_none_or(|keep| keep.tiles().contains(&FREE));
    let given = ["keep", "plan/terrain"].map(|name| context.design.grid(name).ok());
    let is_drawn = |door: &&u8| {
        given
            .iter()
            .flatten()
            .any(|grid| grid.tiles().contains(door))
            || (is_free && Bodies::of(context).has(**door))
    };
    // Evolution can put one door in each way between two screens.
    let (across, down) = brief.screens();
    let ways = usize::from(is_free) * (2 * across * down - across - down);
    let mut missing = DOORS[..keys].iter().filter(|door| !is_drawn(door));
    match missing.nth(ways).map(|door| char::from(*door)) {
        None => Ok(()),
        Some(door) if is_free => fail!(
            BadValue,
            "`fields` allows only keys, and `min_powerups` is {keys}, but {across} x {down} screens leave no way between two of them for door {door}; add screens, or add jump_speed or gravity_y to `fields`"
        ),
        Some(door) => fail!(
            BadValue,
            "`fields` allows only keys, and `min_powerups` is {keys}, but the kept level has no door {door}; draw one, or add jump_speed or gravity_y to `fields`"
        ),
    }
}

fn check_ground(brief: &Brief<'_>, context: &Context<'_>) -> Result<()> {
    let (least, powerups) = (brief.min_ground() as usize, brief.powerups().0);
    let max_open = context.params.count("max_open").max(1) as usize;
    let needed = (least * (powerups + 1)).max((least * 100).div_ceil(max_open));
    // Each tile of ground has a floor under it.
    let (width, height) = brief.size;
    let most = width * height.div_ceil(2);
    if needed > most {
        fail!(
            BadValue,
            "`min_ground`={least}, `min_powerups`={powerups} and `max_open`={max_open} take {needed} tiles of ground, and a world of {width} x {height} tiles holds at most {most}; ask for less, or add screens"
        );
    }
    Ok(())
}
