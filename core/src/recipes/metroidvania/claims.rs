//! What verifying a world shows, and the texts that release 0.1 stored, which never change.

use super::brief::Brief;
use super::finish::{NAMES, describe};
use crate::evolve::Context;
use crate::fail;
use crate::games::metroidvania::{self, Abilities, Gift, Talent};
use crate::ground::{Parts, Result};
use crate::job::{Claims, Strength, reads};
use crate::play::Mechanic;

/// Whether a mechanic makes this gift. One whose modifier is in a plugin that is absent may.
fn gives(context: &Context<'_>, mechanic: &str, gift: Gift) -> bool {
    let mut words = mechanic.splitn(3, ':').skip(1).map(str::trim);
    let Ok(modifier) = context.library.modifier(words.next().unwrap_or_default()) else {
        return mechanic
            .split(':')
            .nth(1)
            .is_some_and(|id| id.contains('.'));
    };
    let (talent, operand): (Talent, _) = (gift.talent(), words.next().map(str::parse).transpose());
    let mechanic = operand
        .ok()
        .and_then(|it| Mechanic::new(talent.field(), modifier, it).ok());
    mechanic.is_some_and(|mechanic| Gift::of(talent, &mechanic) == gift)
}

/// Checks what playing the world does not: its size, and what it says of its powerups. What the
/// user gave is the user's to describe.
fn check_design(context: &Context<'_>, claims: &mut Claims<'_, '_>) -> Result<()> {
    let (design, mut layers) = (&context.design, context.design.layers());
    let given = layers.clone().last().unwrap_or_default();
    let asked = Brief::read(&Context {
        design: given.into(),
        ..*context
    })
    .size;
    let grid = design.grid("rows")?;
    // A plugin's terrain may be of any size.
    if (grid.width(), grid.height()) != asked && design.get("plan/screens").is_some() {
        fail!(
            CheckFailed,
            "the world is not of the size that the pack's settings ask for"
        );
    }
    let stored = layers
        .find(|parts| parts.get("rows").is_some())
        .unwrap_or_default();
    let (mut has, mut theirs) = (Abilities::USUAL, given.groups("powerups"));
    let powerups = metroidvania::powerups(design)?;
    for (number, (parts, powerup)) in (1..).zip(stored.groups("powerups").zip(&powerups)) {
        let gift = powerup.gift;
        has = has.with(gift);
        if theirs
            .next()
            .is_some_and(|it: Parts<'_>| it.iter().eq(parts.iter()))
        {
            continue;
        }
        let change = parts.get("_").and_then(|record| record.cell(0, "change"));
        if change != Some(gift.shown())
            || !gives(context, parts.text("mechanic").unwrap_or_default(), gift)
        {
            fail!(
                CheckFailed,
                "powerup {number}: its `change` is not that of its `mechanic`"
            );
        }
        // The audit compares these with the stored ones, as it does the check's other texts.
        let (name, description) = (NAMES[gift.talent() as usize], describe(gift, has));
        if !reads(parts.get("name"), &name) || !reads(parts.get("description"), &description) {
            claims.expect(&format_args!("powerups/{}/name", number - 1), &name)?;
            return claims.expect(
                &format_args!("powerups/{}/description", number - 1),
                &description,
            );
        }
    }
    Ok(())
}

pub(super) fn write(
    context: &Context<'_>,
    claims: &mut Claims<'_, '_>,
    is_paper: bool,
) -> Result<()> {
    check_design(context, claims)?;
    if is_paper {
        claims.earlier(
            "proved",
            &"Unproved: the published method does not play its worlds.",
        )?;
        let says = "The published method does not check that the world can be won.";
        return claims.add("wins", Strength::Unproved, says);
    }
    claims.earlier(
        "proved",
        &"Proved: the inputs win. Without any one powerup the exit cannot be reached, and each \
         opens new ground. The exit can be reached from wherever the player can come to stand.",
    )?;
    claims.add(
        "wins",
        Strength::Proved,
        "The inputs win, among the enemies.",
    )?;
    let says = "Without any one powerup the exit cannot be reached, and each opens new ground: every reachable state was visited.";
    claims.add("needs", Strength::Proved, says)?;
    let says = "Enemies aside, the exit can be reached from wherever the player can come to stand.";
    claims.add("no_traps", Strength::Proved, says)
}
