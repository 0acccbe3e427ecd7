//! The layout species: where the player, the exit and the things start (thesis §9.4.3).

use super::brief::{Brief, ENDS, PLACED};
use super::visit::{self, EvaluatedPart, Flaw, Visit};
use crate::design::overhead::{
    LevelFrame, MOST_OF_A_KIND, Placements, StoredSpot, graded, is_floor, share,
};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::ground::{About, Grid, PartsBuf, Random, Result};

pub(super) struct LayoutSpecies;

impl LayoutSpecies {
    pub const ID: &'static str = "maze.layout";
}

/// The fewest and the most things of a kind: as published, or in proportion to the maze.
fn counts(site: &LevelFrame<'_>) -> (i32, i32) {
    let most = MOST_OF_A_KIND as i32;
    match site.is_paper {
        true => (2, most),
        false => {
            let most = (site.area() as i32 / 120).clamp(3, most);
            ((most / 2).max(2), most)
        }
    }
}

/// 1 on the floor, and less the further it is to some.
fn footing(level: Grid<'_>, (x, y): (usize, usize)) -> f64 {
    let has_floor = |far: &i32| {
        let ring = (-far..=*far).flat_map(|dx| [(dx, far - dx.abs()), (dx, dx.abs() - far)]);
        let mut tiles = ring.filter_map(|(dx, dy)| level.get(x as i32 + dx, y as i32 + dy));
        tiles.any(is_floor)
    };
    let far = (0..20).find(has_floor);
    far.map_or(0.0, |far| 1.0 / f64::from(1 + far))
}

/// The mean of `playerSolid`, `exitSolid`, `allEntitiesSolid` and the distance to the exit.
fn published(site: &LevelFrame<'_>, level: Grid<'_>, spots: &Placements, visit: &Visit) -> f64 {
    let solid = |lists: core::ops::Range<usize>| {
        let spots = spots.all().filter(|(kind, _)| lists.contains(kind));
        let sum: f64 = spots
            .clone()
            .map(|(_, spot)| footing(level, spot.place(site)))
            .sum();
        match spots.count() {
            0 => 1.0,
            count => sum / count as f64,
        }
    };
    let (player, exit, things) = (solid(0..1), solid(1..ENDS), solid(ENDS..PLACED.len()));
    let route = visit.route.filter(|_| player + exit == 2.0).unwrap_or(0);
    let distance = share(route, 2 * (site.width + site.height) as u32);
    (player + exit + things + distance) / 4.0
}

/// How near the things are to being evenly spread over so much floor.
fn spread(site: &LevelFrame<'_>, spots: &Placements, floor: u32) -> f64 {
    let mut places = heapless::Vec::<_, { ENDS + 4 * MOST_OF_A_KIND }>::new();
    places.extend(spots.all().map(|(_, spot)| spot.place(site)));
    let ideal = (floor / places.len().max(1) as u32).isqrt();
    let nearest = |(at, (x, y)): (usize, &(usize, usize))| {
        let others = places.iter().enumerate().filter(|(other, _)| *other != at);
        let gaps = others.map(|(_, (x2, y2))| (x.abs_diff(*x2) + y.abs_diff(*y2)) as u32);
        gaps.fold(ideal, u32::min)
    };
    let sum = places.iter().enumerate().map(nearest).sum();
    share(sum, ideal * places.len() as u32)
}

impl Judge for LayoutSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "Where a maze's player, exit and things start.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome_bytes: size_of::<Placements>(),
            parts_bytes: Placements::BYTES,
            scratch_words: visit::scratch_words(&Brief::checked(context)?.site),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, site) = (&trial.context, Brief::read(&trial.context).site);
        let Some((visit, _)) =
            visit::pay(context, trial.scratch, trial.budget, EvaluatedPart::Layout)?
        else {
            return Ok(Outcome::Pending);
        };
        let (level, spots) = (site.level(&context.design)?, &visit.spots);
        let published = published(&site, level, spots, visit);
        if site.is_paper {
            return Ok(Outcome::Scored(Score::sound(published)));
        }
        let merit =
            0.45 * published + 0.2 * spread(&site, spots, visit.floor) + 0.35 * visit.merit();
        // Being too near the exit, or in a wall, is the layout's own fault; the rest is shared.
        let merit = if visit.layout_flaw.is_some() {
            merit / 2.0
        } else {
            merit
        };
        Ok(graded(merit, visit.flaw().map(|flaw| flaw as u8)))
    }
}

impl Species for LayoutSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let brief = Brief::read(context);
        let glyphs = &PLACED[..ENDS + brief.kinds(context)];
        *bytemuck::from_bytes_mut(genome) =
            Placements::scatter(context, &brief.site, glyphs, counts(&brief.site), random);
        Ok(())
    }

    fn cross(
        &self,
        _context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (child, other): (&mut Placements, &Placements) = (
            bytemuck::from_bytes_mut(genome),
            bytemuck::from_bytes(other),
        );
        for (list, other) in child.0.iter_mut().zip(&other.0) {
            // For the start and the exit, this comes to choosing a parent.
            let (first, second) = (*list, other.get());
            let cut = random.index(first.get().len().min(second.len()) + 1);
            list.set(first.get()[..cut].iter().chain(&second[cut..]).copied());
        }
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (site, spots) = (
            Brief::read(context).site,
            bytemuck::from_bytes_mut::<Placements>(genome),
        );
        let level = site.level(&context.design).ok();
        // Among so many things, the two ends would seldom move.
        let among = match !site.is_paper && random.percent(35) {
            true => ENDS,
            false => spots.all().count(),
        };
        let mut all = spots.0.iter_mut().flat_map(|list| list.get_mut());
        let Some(spot) = all.nth(random.index(among)) else {
            return Ok(());
        };
        let (before, kept_axis) = (*spot, random.below(4));
        for _ in 0..16 {
            *spot = StoredSpot::any(&site, level, random);
            match kept_axis {
                0 => spot.x = before.x,
                1 => spot.y = before.y,
                _ => {}
            }
            if site.is_paper || level.is_none_or(|level| is_floor(level.tiles()[spot.index(&site)]))
            {
                break;
            }
        }
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        bytemuck::from_bytes::<Placements>(genome).write(&Brief::read(context).site, PLACED, out)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let site = Brief::read(context).site;
        *bytemuck::from_bytes_mut(genome) = Placements::read(&context.design, &site, PLACED)?;
        Ok(())
    }
}
