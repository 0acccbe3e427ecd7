//! The species of a dream's levels.

use std::ffi::CStr;

use ludogen_sdk::bytemuck::{self, Pod, Zeroable};
use ludogen_sdk::{
    Grid, Host, Judge, Method, Named, Outcome, Param, Question, Result, Score, Sizes, Species,
    Text, Trial, Verdict, fail,
};

use super::game::{ABILITY, MAX_ENEMIES, MAX_PICKUPS, Power};
use super::ladder::Ladder;

/// A genome has a byte for each tile inside the wall, and then the tile of each thing.
const INSIDE: (usize, usize) = (11, 7);
const TILES: usize = INSIDE.0 * INSIDE.1;
const THINGS: usize = 2 + MAX_ENEMIES + MAX_PICKUPS;
const WIDTH: usize = INSIDE.0 + 2;
const HEIGHT: usize = INSIDE.1 + 2;

const SHORT_OF_THINGS: u8 = 0;
const UNWON: u8 = 1;
const TOO_EASY: u8 = 2;
const TOO_SHORT: u8 = 3;

/// The species `dream.level`.
pub struct Levels;

/// An evaluation in progress.
#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
struct DreamEvaluation {
    /// The turns of the shortest win, once that has been found.
    turns: u8,
    /// Whether it has been found to have no flaw.
    is_sound: u8,
    ladder: Ladder,
}

/// The power that is set, or else the cast's.
fn power(host: &Host<'_>) -> Power {
    let cast = host
        .part(c"theme/cast/power")
        .and_then(|part| Power::named(part.text()?));
    Power::named(host.text(c"power"))
        .or(cast)
        .unwrap_or(Power::Strike)
}

/// Each thing's glyph, and its place in the genome's list.
fn things(host: &Host<'_>) -> impl Iterator<Item = (u8, usize)> + Clone + use<> {
    let [enemies, pickups] = [c"enemies", c"pickups"].map(|name| host.number(name) as usize);
    let enemies = (0..enemies).map(|index| (b'E', 2 + index));
    let pickups = (0..pickups).map(|index| (b'o', 2 + MAX_ENEMIES + index));
    [(b'S', 0), (b'X', 1)]
        .into_iter()
        .chain(enemies)
        .chain(pickups)
}

/// What a search of a level takes.
pub fn search_sizes(host: &Host<'_>) -> Sizes {
    Sizes {
        scratch: 8,
        search_states: host.number(c"max_states") as u32,
        width: WIDTH as u32,
        height: HEIGHT as u32,
        ..Sizes::default()
    }
}

impl Named for Levels {
    const ID: &CStr = c"dream.level";
    const HELP: &CStr =
        c"A dream's walls, enemies and pickups, such that only the ability wins it.";
    const REVISION: u32 = 2;
    #[rustfmt::skip]
    const PARAMS: &[&Param] = &[
        &Param::text(c"enemies", c"3", c"How many enemies there are.").int(1, MAX_ENEMIES as i32),
        &Param::text(c"pickups", c"3", c"How many things there are to collect.").int(1, MAX_PICKUPS as i32),
        &Param::text(c"power", c"cast", c"What the ability does.")
            .choice(&[Text::new(c"cast"), Text::new(c"strike"), Text::new(c"leap"), Text::new(c"lull")]),
        &Param::text(c"turns", c"40", c"The length of the shortest win to aim for. It is at least half of this.").int(4, 120),
        &Param::text(c"max_states", c"6000", c"The most states in a search of one level.").int(500, 1_000_000),
    ];
}

impl Judge for Levels {
    const FLAWS: &[Text] = &[
        Text::new(c"an enemy, a pickup or the exit is missing"),
        Text::new(c"no way to win was found within `max_states`"),
        Text::new(c"it is not proved that the ability is needed"),
        Text::new(c"it can be won in under half of `turns`"),
    ];

    fn sizes(host: &Host<'_>) -> Result<Sizes> {
        if host.part(c"keep").or(host.part(c"templates")).is_some() {
            fail!(
                BadPart,
                "a dream is evolved whole, and takes no `keep` or `templates`"
            );
        }
        Ok(Sizes {
            genome: (TILES + THINGS) as u32,
            parts: (2 * 208 + WIDTH * HEIGHT + 8) as u32,
            scratch: size_of::<DreamEvaluation>() as u32,
            ..search_sizes(host)
        })
    }

    fn evaluate(host: &Host<'_>, trial: Trial<'_>) -> Result<Outcome> {
        let tiles = host.grid(c"rows").map_or(&[][..], |rows| rows.tiles());
        let count = |glyph: &u8| tiles.iter().filter(|tile| *tile == glyph).count();
        if b"SXEo"
            .iter()
            .any(|glyph| count(glyph) != things(host).filter(|thing| thing.0 == *glyph).count())
        {
            return Ok(Outcome::Invalid(SHORT_OF_THINGS));
        }
        let search = |banned| {
            host.ask(Question {
                method: Method::Exact,
                banned,
                ..Question::default()
            })
        };
        let found: &mut DreamEvaluation =
            bytemuck::from_bytes_mut(&mut trial.scratch[..size_of::<DreamEvaluation>()]);
        if found.turns == 0 {
            match search(0) {
                None => return Ok(Outcome::Pending),
                Some(won) if won.verdict == Some(Verdict::Solvable) => {
                    found.turns = won.frames.clamp(1, 255) as u8
                }
                Some(_) => return Ok(Outcome::Scored(Score::flawed(0.0, UNWON))),
            }
        }
        let (turns, wanted) = (f64::from(found.turns), host.number(c"turns"));
        let length = turns.min(wanted) / turns.max(wanted);
        if found.is_sound == 0 {
            let Some(without) = search(ABILITY) else {
                return Ok(Outcome::Pending);
            };
            if without.verdict != Some(Verdict::Unsolvable) {
                // The more that the ability saves, the nearer it is to being needed.
                let saved = 1.0 - turns / f64::from(without.frames).max(turns);
                return Ok(Outcome::Scored(Score::flawed(
                    0.05 + 0.1 * length + 0.2 * saved,
                    TOO_EASY,
                )));
            } else if 2.0 * turns < wanted {
                return Ok(Outcome::Scored(Score::flawed(
                    0.3 + length / 5.0,
                    TOO_SHORT,
                )));
            }
            found.is_sound = 1;
        }
        if !found.ladder.climb(host, 2 * u32::from(found.turns))? {
            return Ok(Outcome::Pending);
        }
        let thought = 0.2 + 0.4 * found.ladder.depth() + 0.4 * found.ladder.stakes();
        Ok(Outcome::Scored(Score::sound(0.5 + length * thought / 2.0)))
    }
}

/// Draws a short straight wall, or clears one.
fn stroke(host: &Host<'_>, genome: &mut [u8], is_wall: bool) {
    let (x, y, is_across) = (
        host.below(INSIDE.0),
        host.below(INSIDE.1),
        host.below(2) == 0,
    );
    for along in 0..=host.below(3) {
        let (x, y) = if is_across {
            (x + along, y)
        } else {
            (x, y + along)
        };
        if x < INSIDE.0 && y < INSIDE.1 {
            genome[y * INSIDE.0 + x] = is_wall.into();
        }
    }
}

impl Species for Levels {
    fn generate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        (0..12).for_each(|_| stroke(host, genome, true));
        genome[TILES..].fill_with(|| host.below(TILES) as u8);
        Ok(())
    }

    fn mutate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        let mut things = things(host);
        match host.below(5) {
            choice @ 0..3 => stroke(host, genome, choice > 0),
            _ => {
                let (_, index) = things
                    .nth(host.below(things.clone().count()))
                    .unwrap_or_default();
                genome[TILES + index] = host.below(TILES) as u8;
            }
        }
        Ok(())
    }

    fn cross(host: &Host<'_>, genome: &mut [u8], other: &[u8]) -> Result<()> {
        let cut = host.below(genome.len());
        genome[..cut].copy_from_slice(&other[..cut]);
        Ok(())
    }

    fn express(host: &Host<'_>, genome: &[u8]) -> Result<()> {
        let place = |inner: usize| (inner % TILES / INSIDE.0 + 1) * WIDTH + inner % INSIDE.0 + 1;
        let mut tiles = [b'#'; WIDTH * HEIGHT];
        for inner in (0..TILES).filter(|inner| genome[*inner] == 0) {
            tiles[place(inner)] = b'.';
        }
        for (glyph, index) in things(host) {
            // A thing takes the place of a wall, and moves on from that of another thing.
            let mut places = (usize::from(genome[TILES + index])..).map(place);
            if let Some(free) = places.find(|at| b".#".contains(&tiles[*at])) {
                tiles[free] = glyph;
            }
        }
        host.put_grid("rows", Grid::new(WIDTH, &tiles));
        host.put_text("power", power(host).name());
        Ok(())
    }
}
