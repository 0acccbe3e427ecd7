//! Turning a plan into the parts of a world that can be played.

use core::fmt::Display;

use super::brief::Brief;
use super::enemies;
use super::plan::MapPlan;
use super::tour::TourFindings;
use crate::games::metroidvania::{Abilities, DOORS, Gift, Talent, is_solid};
use crate::ground::{Grid, PartsBuf, Result, Shown, Stream};

/// What a powerup is called, for each [`Talent`].
pub(super) const NAMES: [&str; 3] = ["High jump", "Low gravity", "Key"];

/// Writes `rows`, `powerups` and `enemies`. `stack` has a place for each tile.
pub(super) fn write(
    plan: &MapPlan<'_>,
    brief: &Brief<'_>,
    (found, seen): (&TourFindings, &[u8]),
    stack: &mut [u32],
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let (width, height) = (plan.terrain.width(), plan.terrain.height());
    let gifts = plan.powerups.iter().map(|wish| wish.gift);
    let keys = gifts.fold(Abilities::USUAL, Abilities::with).keys;
    let (start, exit) = (found.places[0], found.places[found.places.len() - 1]);
    out.draw("rows", width, height, |tiles| {
        // Air that is walled off from the start, and doors that never open, become rock.
        tiles.fill(b'#');
        reveal(&plan.terrain, start, keys, stack, tiles);
        for (index, tile) in tiles
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| brief.keeps(*index))
        {
            *tile = plan.terrain.tiles()[index];
        }
        (tiles[exit], tiles[start]) = (b'X', b'S');
    })?;
    let order = found
        .order
        .iter()
        .filter_map(|index| plan.powerups.get(usize::from(*index)));
    let mut has = Abilities::USUAL;
    for (index, (wish, tile)) in order.zip(&found.places[1..]).enumerate() {
        has = has.with(wish.gift);
        let values = [
            (tile % width) as f64,
            (tile / width) as f64,
            wish.gift.shown(),
        ];
        let name = NAMES[wish.gift.talent() as usize];
        out.record(format_args!("powerups/{index}/_"), "x,y,change", &values)?;
        out.text(format_args!("powerups/{index}/mechanic"), wish.mechanic)?;
        out.text(format_args!("powerups/{index}/name"), name)?;
        out.text(
            format_args!("powerups/{index}/description"),
            describe(wish.gift, has),
        )?;
    }
    let patrols = enemies::patrols(plan, found, seen);
    let cells = patrols
        .iter()
        .flat_map(|(tile, range)| [tile % width, tile / width, *range]);
    out.table("enemies", "x,y,range", cells.map(|cell| cell as f64))
}

/// Copies the tiles that air joins to the start, through the doors that `keys` open.
fn reveal(terrain: &Grid<'_>, start: usize, keys: u8, stack: &mut [u32], tiles: &mut [u8]) {
    let mut stacked = 1;
    (stack[0], tiles[start]) = (start as u32, b'S');
    while stacked > 0 {
        stacked -= 1;
        let (x, y) = terrain.place(stack[stacked] as usize);
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        for tile in beside.into_iter().filter_map(|(x, y)| terrain.index(x, y)) {
            if tiles[tile] == b'#' && !is_solid(terrain.tiles()[tile], keys) {
                (tiles[tile], stack[stacked]) = (terrain.tiles()[tile], tile as u32);
                stacked += 1;
            }
        }
    }
}

/// What a powerup does for a player who then `has` so much.
pub(super) fn describe(gift: Gift, has: Abilities) -> impl Display {
    let (change, tiles) = (gift.shown().abs(), has.rise());
    Shown(
        move |f| match (gift.talent(), usize::from(has.keys).checked_sub(1)) {
            (Talent::Jump, _) => write!(
                f,
                "Your jump speed rises by {change} px/s: you can climb {tiles} tiles."
            ),
            (Talent::Gravity, _) => write!(
                f,
                "Gravity falls by {change} px/s²: you can climb {tiles} tiles, and leap further."
            ),
            (Talent::Keys, Some(door)) => {
                write!(f, "The doors of kind {} open.", char::from(DOORS[door]))
            }
            (Talent::Keys, None) => f.write_str("It fits no door."),
        },
    )
}

/// A name that follows from the tiles.
pub(super) fn title(rows: &Grid<'_>) -> impl Display {
    const MOODS: &str = "Sunken Hollow Silent Buried Forgotten Winding Shattered Sleeping Drowned Gilded \
                         Ashen Frozen Restless Hidden Crooked Echoing";
    const PLACES: &str = "Vaults Caverns Citadel Warrens Foundry Catacombs Galleries Cisterns Archive \
                          Mines Keep Cloisters Depths Roots Halls Spire";
    let mut random = Stream::new(crate::ground::CRC.checksum(rows.tiles())).random();
    let [mood, place] = [MOODS, PLACES].map(|words| {
        let mut words = words.split(' ');
        words
            .nth(random.index(words.clone().count()))
            .unwrap_or_default()
    });
    Shown(move |f| write!(f, "The {mood} {place}"))
}
