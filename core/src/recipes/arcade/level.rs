//! The level species: which tiles are walls (thesis §5.3.1).

use super::brief;
use super::metrics::{LevelMeasurer, specks};
use super::shapes::{SYMMETRIES, WallGrid, images};
use crate::design::overhead::{FAR, LevelFrame, Templates, closeness, graded, is_floor, share};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::fail;
use crate::ground::{About, Arena, Grid, PartsBuf, Random, Result, Scratch};
use crate::play::FREE;

/// The percentage of tiles that the thesis starts as walls.
const PUBLISHED_DENSITY: u32 = 40;
/// The percentage that shapes are added up to.
const DENSITY: usize = 18;
/// The least floor that a game can be played on.
const LEAST_FLOOR: u32 = 24;

pub(super) struct LevelSpecies;

impl LevelSpecies {
    pub const ID: &'static str = "arcade.level";
}

/// The top left of each template's place inside the outer wall.
fn corners(
    site: &LevelFrame<'_>,
    side: usize,
) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
    let (columns, rows) = (1..site.width - 1, 1..site.height - 1);
    rows.step_by(side)
        .flat_map(move |y| columns.clone().step_by(side).map(move |x| (x, y)))
}

/// Draws any template at a corner. A wall's glyph is odd and the floor's even, as a genome has them.
fn stamp(
    pieces: &Templates<'_>,
    corner: (usize, usize),
    sheet: &mut WallGrid<'_>,
    random: &mut Random,
) {
    pieces.stamp(pieces.any(random), corner, sheet.walls, sheet.width);
}

/// Ends the job if the player would have too little floor, however the free tiles are chosen.
fn require_room(keep: Grid<'_>, gauge: &mut LevelMeasurer<'_>) -> Result<()> {
    let (room, whose) = match keep.tiles().iter().position(|tile| *tile == b'S') {
        Some(start) => {
            let reached = gauge.walk.distances(keep, [start], is_floor);
            (reached.len() as u32, "the floor around its start")
        }
        None => (
            gauge.walk.islands(keep, is_floor).largest,
            "its largest floor",
        ),
    };
    if room < LEAST_FLOOR {
        fail!(
            NothingFound,
            "the kept level has no room for a game: {whose} is {room} tiles, and it takes \
             {LEAST_FLOOR}"
        );
    }
    Ok(())
}

impl Judge for LevelSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "An arcade game's walls.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        &["the walls cut some of the floor off, or leave too little"]
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let area = brief::checked(context)?.area();
        Ok(Sizes {
            genome_bytes: 1 + area,
            parts_bytes: PartsBuf::OVERHEAD + area,
            scratch_words: Scratch::words_for::<()>(Arena::words_of(|a| {
                LevelMeasurer::layout(a, area)
            })),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, site) = (&trial.context, brief::site(&trial.context));
        let level = site.level(&context.design)?;
        let mut gauge =
            LevelMeasurer::layout(&mut Arena::new(trial.scratch.resume(|| ()).1), site.area());
        trial.budget.charge(6 * site.pass());
        if let Some(keep) = site.keep {
            require_room(keep, &mut gauge)?;
        }
        let fitness = |count: u32, name| {
            let target = context.params.count(name) as usize * site.area();
            closeness(count.into(), ((target + 200) / 400) as f64)
        };
        let published = 0.5 * fitness(gauge.fragmentation(level), "islands")
            + 0.5 * fitness(gauge.domination(level), "doorways");
        if site.is_paper {
            return Ok(Outcome::Scored(Score::sound(published)));
        }

        // The user may draw closed rooms; evolution may not.
        let islands = gauge.walk.islands(level, is_floor);
        let is_stray = |(at, mark): &(usize, &u32)| {
            let is_free = site.keep.is_none_or(|keep| keep.tiles()[*at] == FREE);
            is_free && **mark != FAR && **mark != islands.mainland
        };
        let strays = gauge.walk.marks.iter().enumerate().filter(is_stray).count() as u32;
        let inside = (site.width - 2) * (site.height - 2);
        let walls = 1.0 - share(islands.tiles, inside as u32);
        let tidiness = 1.0 - share(specks(level), inside as u32 / 16);
        let merit = 0.45 * published + 0.35 * tidiness + 0.2 * closeness(walls, 0.25);
        Ok(match strays > 0 || islands.largest < LEAST_FLOOR {
            true => graded((merit + 3.0 / f64::from(1 + strays)) / 4.0, Some(0)),
            false => graded(merit, None),
        })
    }
}

impl Species for LevelSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (site, pieces) = (brief::site(context), brief::pieces(context));
        if pieces.is_none() && !site.is_paper {
            genome[0] = 1 + random.below(SYMMETRIES.into()) as u8;
        }
        let mut sheet = WallGrid::of(&site, genome);
        if let Some(pieces) = pieces {
            corners(&site, pieces.side()).for_each(|at| stamp(&pieces, at, &mut sheet, random));
        } else if site.is_paper {
            sheet
                .walls
                .fill_with(|| random.percent(PUBLISHED_DENSITY).into());
        } else {
            // The density is looked at a dozen times at most, whatever the size.
            for _ in 0..12 {
                for _ in 0..=site.area() / 500 {
                    sheet.add(random);
                }
                if sheet.density() >= DENSITY {
                    break;
                }
            }
        }
        Ok(())
    }

    /// AND, OR or scattered inheritance. Templates are scattered whole.
    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (walls, others) = (&mut genome[1..], &other[1..]);
        if let Some(pieces) = brief::pieces(context) {
            let (site, side) = (brief::site(context), pieces.side());
            for (x, y) in corners(&site, side).filter(|_| random.percent(50)) {
                for row in (y..site.height.min(y + side)).map(|y| y * site.width) {
                    let span = row + x..row + site.width.min(x + side);
                    walls[span.clone()].copy_from_slice(&others[span]);
                }
            }
            return Ok(());
        }
        let method = random.below(3);
        for (wall, other) in walls.iter_mut().zip(others) {
            match method {
                0 => *wall &= other,
                1 => *wall |= other,
                _ if random.percent(50) => *wall = *other,
                _ => {}
            }
        }
        Ok(())
    }

    /// The thesis has none. Ours moves, adds or wears away a shape, or changes a template.
    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let site = brief::site(context);
        let mut sheet = WallGrid::of(&site, genome);
        match brief::pieces(context) {
            _ if site.is_paper => {}
            Some(pieces) => {
                let mut corners = corners(&site, pieces.side());
                if let Some(corner) = corners.nth(random.index(corners.clone().count())) {
                    stamp(&pieces, corner, &mut sheet, random);
                }
            }
            None if random.percent(50) && sheet.add(random) => {}
            None => {
                sheet.erase(random);
                sheet.add(random);
            }
        }
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let site = brief::site(context);
        site.write_level(out, |tiles| {
            for (y, row) in tiles.chunks_exact_mut(site.width).enumerate() {
                for (x, tile) in row.iter_mut().enumerate() {
                    let alike = images(genome[0], (site.width, site.height), x, y);
                    let first = alike.into_iter().fold(usize::MAX, usize::min);
                    *tile = if genome[1 + first] & 1 == 1 {
                        b'#'
                    } else {
                        b'.'
                    };
                }
            }
        })
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let level = brief::site(context).level(&context.design)?;
        for (wall, tile) in genome[1..].iter_mut().zip(level.tiles()) {
            *wall = (!is_floor(*tile)).into();
        }
        Ok(())
    }
}
