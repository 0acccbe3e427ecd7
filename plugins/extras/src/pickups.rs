//! A species that puts bonus pickups off the proof's path, on tiles that the player can reach.
//!
//! It knows nothing of the level's genome. It reads the parts `rows` and `inputs`, and borrows the
//! host's solver.

use std::ffi::CStr;

use ludogen_sdk::bytemuck::{cast_slice, cast_slice_mut};
use ludogen_sdk::{
    Grid, Host, Judge, Method, Named, Outcome, Param, Part, Question, Result, Score, Sizes,
    Species, Text, Trial, fail,
};

pub struct Pickups;

const MOST: usize = 16;
/// A pickup this many tiles from the path, or from another pickup, is as good as one further off.
const FAR: i32 = 4;

const NO_PROOF: u8 = 0;
const MISPLACED: u8 = 1;

type PickupSpot = [u16; 2];

/// A genome is its places, then notes that children inherit: the hash of a level, and the
/// [`survey`] of that level. So a level is searched again only after it has changed.
fn split(genome: &mut [u8]) -> (&mut [PickupSpot], &mut [u8], &mut [u8]) {
    let (places, notes) = genome.split_at_mut(MOST * size_of::<PickupSpot>());
    let (hash, map) = notes.split_at_mut(size_of::<u64>());
    (cast_slice_mut(places), hash, map)
}

fn count(host: &Host<'_>) -> usize {
    host.number(c"pickups") as usize
}

/// The size of a puzzle's levels: that of `keep`, or as set, or else one screen.
fn level_size(host: &Host<'_>) -> [u32; 2] {
    let side = |name, usual| {
        Some(host.number(name) as u32)
            .filter(|side| *side > 0)
            .unwrap_or(usual)
    };
    match host.grid(c"keep") {
        Some(keep) => [keep.width() as u32, keep.height() as u32],
        None => [side(c"width", 20), side(c"height", 15)],
    }
}

/// The column and row of each pickup in a table of them.
pub fn places<'a>(table: &Part<'a>) -> impl Iterator<Item = (i32, i32)> + use<'a> {
    table
        .rows()
        .filter_map(|mut row| Some((row.next()? as i32, row.next()? as i32)))
}

/// FNV-1a, of all that a survey depends on.
fn level_hash(host: &Host<'_>) -> [u8; 8] {
    let parts = [c"rows", c"mechanic", c"inputs"].map(|name| host.part(name));
    let bytes = parts.iter().flatten().flat_map(|part| part.data);
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}

/// Does a slice of a survey. At its end, gives each tile's distance from the proof's path, up to
/// [`FAR`], or 0 if a pickup may not go there.
fn survey<'s>(host: &Host<'_>, rows: Grid<'_>, scratch: &'s mut [u8]) -> Option<&'s [u8]> {
    let (has_path, maps) = scratch.split_first_mut()?;
    let (path, map) = maps.split_at_mut(maps.len() / 2);
    let question = |method, touched| Question {
        method,
        touched: Some(touched),
        ..Question::default()
    };
    if *has_path == 0 {
        host.ask(question(Method::Replay, &mut *path))?;
        *has_path = 1;
    }
    host.ask(Question {
        reaction_frames: host.number(c"reaction_frames") as u32,
        ..question(Method::Coarse, &mut *map)
    })?;
    for (index, tile) in rows.tiles().iter().enumerate() {
        let (x, y) = rows.place(index);
        let near_path = |reach: &i32| {
            let mut square =
                (-reach..=*reach).flat_map(|dy| (-reach..=*reach).map(move |dx| (dx, dy)));
            square.any(|(dx, dy)| rows.index(x + dx, y + dy).is_some_and(|at| path[at] != 0))
        };
        let is_open = map[index] != 0 && *tile == b'.';
        map[index] = if is_open {
            (0..FAR).find(near_path).unwrap_or(FAR) as u8
        } else {
            0
        };
    }
    host.charge(2 * rows.tiles().len() as u32);
    Some(map)
}

/// A random tile that the survey allows, if there is one.
fn somewhere(host: &Host<'_>, rows: Grid<'_>, map: &[u8]) -> Option<PickupSpot> {
    let mut allowed = (0..rows.tiles().len().min(map.len())).filter(|index| map[*index] > 0);
    let (x, y) = rows.place(allowed.nth(host.below(allowed.clone().count()))?);
    Some([x as u16, y as u16])
}

/// How good a pickup is, given those before it; `None` if it may not be there.
fn worth(rows: Grid<'_>, map: &[u8], earlier: &[PickupSpot], [x, y]: PickupSpot) -> Option<f64> {
    let off_path = map[rows.index(x.into(), y.into())?];
    let gaps = earlier
        .iter()
        .map(|other| x.abs_diff(other[0]).max(y.abs_diff(other[1])));
    let gap = gaps.min().map_or(FAR, i32::from).min(FAR);
    (off_path > 0 && gap > 0).then(|| f64::from(i32::from(off_path) + gap) / f64::from(2 * FAR))
}

fn score(rows: Grid<'_>, map: &[u8], places: &[PickupSpot]) -> Outcome {
    let each = (0..places.len()).map(|index| worth(rows, map, &places[..index], places[index]));
    let mean = each.clone().flatten().sum::<f64>() / places.len() as f64;
    Outcome::Scored(match each.clone().all(|worth| worth.is_some()) {
        true => Score::sound(0.5 + mean / 2.0),
        false => Score::flawed(mean / 2.0, MISPLACED),
    })
}

impl Named for Pickups {
    const ID: &CStr = c"example.pickups";
    const HELP: &CStr = c"Bonus pickups that can be reached, but are off the proof's path.";
    const PARAMS: &[&Param] = &[
        &Param::text(c"pickups", c"3", c"The bonus pickups in each level.").int(1, MOST as i32),
        &Param::text(
            c"pickup_states",
            c"4000",
            c"The most states in a search for tiles within reach.",
        )
        .int(100, 1_000_000),
    ];
}

impl Judge for Pickups {
    const FLAWS: &[Text] = &[
        Text::new(c"the level has no proof to place pickups by"),
        Text::new(c"a pickup is missing, out of reach, on the proof's path or on another"),
    ];

    fn sizes(host: &Host<'_>) -> Result<Sizes> {
        let [width, height] = level_size(host);
        let tiles = width * height;
        Ok(Sizes {
            genome: (MOST * size_of::<PickupSpot>() + size_of::<u64>()) as u32 + tiles,
            parts: (208 + MOST * 2 * size_of::<f64>()) as u32,
            scratch: 1 + 2 * tiles,
            search_states: host.number(c"pickup_states") as u32,
            width,
            height,
            ..Sizes::default()
        })
    }

    fn evaluate(host: &Host<'_>, trial: Trial<'_>) -> Result<Outcome> {
        let (Some(rows), Some(_)) = (host.grid(c"rows"), host.part(c"inputs")) else {
            return Ok(Outcome::Scored(Score::flawed(0.0, NO_PROOF)));
        };
        let Some(genome) = trial.genome else {
            let mut stored = [[u16::MAX; 2]; MOST];
            let table = host
                .part(c"pickups")
                .filter(|table| table.rows().len() == count(host));
            for (place, (x, y)) in stored.iter_mut().zip(table.iter().flat_map(places)) {
                *place = [x, y].map(|n| n.try_into().unwrap_or(u16::MAX));
            }
            let map = survey(host, rows, trial.scratch);
            return Ok(map.map_or(Outcome::Pending, |map| {
                score(rows, map, &stored[..count(host)])
            }));
        };
        let ((places, noted, map), is_surveying) = (split(genome), trial.scratch[0] != 0);
        if is_surveying || *noted != level_hash(host) {
            let Some(fresh) = survey(host, rows, trial.scratch) else {
                return Ok(Outcome::Pending);
            };
            map.copy_from_slice(fresh);
            noted.copy_from_slice(&level_hash(host));
        }
        // When the level changes under a pickup, the pickup moves.
        let places = &mut places[..count(host)];
        for index in 0..places.len() {
            if worth(rows, map, &places[..index], places[index]).is_none() {
                places[index] = somewhere(host, rows, map).unwrap_or_default();
            }
        }
        host.charge(rows.tiles().len() as u32 / 4);
        Ok(score(rows, map, places))
    }
}

impl Species for Pickups {
    const JOINS: &CStr = c"puzzle";

    fn generate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        let size = level_size(host);
        for place in split(genome).0.iter_mut().take(count(host)) {
            *place = size.map(|side| host.below(side as usize) as u16);
        }
        Ok(())
    }

    fn mutate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        let (places, _, map) = split(genome);
        if let Some(place) = host
            .grid(c"rows")
            .and_then(|rows| somewhere(host, rows, map))
        {
            places[host.below(count(host))] = place;
        }
        Ok(())
    }

    fn cross(host: &Host<'_>, genome: &mut [u8], other: &[u8]) -> Result<()> {
        let cut = host.below(count(host)) * size_of::<PickupSpot>();
        genome[..cut].copy_from_slice(&other[..cut]);
        Ok(())
    }

    fn express(host: &Host<'_>, genome: &[u8]) -> Result<()> {
        let numbers: &[u16] = cast_slice(&genome[..MOST * size_of::<PickupSpot>()]);
        let cells: [f64; 2 * MOST] = std::array::from_fn(|index| numbers[index].into());
        host.put_table("pickups", c"x,y", &cells[..2 * count(host)]);
        Ok(())
    }

    fn adopt(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        let Some(table) = host.part(c"pickups") else {
            fail!(
                BadPart,
                "a table named `pickups` is needed, with the columns x and y"
            );
        };
        for (place, (x, y)) in split(genome).0.iter_mut().zip(places(&table)) {
            *place = [x as u16, y as u16];
        }
        Ok(())
    }
}
