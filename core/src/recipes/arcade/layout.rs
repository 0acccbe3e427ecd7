//! The layout species: where the player and the dots start (thesis §5.3.2).

use super::brief::{self, PLACED};
use super::flaw::Flaw;
use super::session::{self, EvaluatedPart};
use crate::design::overhead::{
    LevelFrame, MOST_OF_A_KIND, Placements, StoredSpot, closeness, graded, share,
};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::ground::{About, PartsBuf, Random, Result};

/// The mean distance at which a layout is as sparse as need be, over the width plus the height.
const SPARSE: f64 = 0.24;

pub(super) struct LayoutSpecies;

impl LayoutSpecies {
    pub const ID: &'static str = "arcade.layout";
}

/// The fewest and the most dots of a colour in a new layout.
fn counts(context: &Context<'_>, site: &LevelFrame<'_>) -> (i32, i32) {
    let (most, dots) = (MOST_OF_A_KIND as i32, context.params.count("dots") as i32);
    match site.is_paper {
        true => (0, most),
        false => ((dots / 5).max(1), (2 * dots / 3).clamp(1, most)),
    }
}

/// The mean distance over the pairs of dots.
fn sparseness(places: &[(usize, usize)]) -> f64 {
    let (mut sum, mut pairs) = (0.0, 0);
    for (at, (x, y)) in places.iter().enumerate() {
        for (x2, y2) in &places[..at] {
            sum += libm::sqrt((x.abs_diff(*x2).pow(2) + y.abs_diff(*y2).pow(2)) as f64);
            pairs += 1;
        }
    }
    sum / f64::from(pairs.max(1))
}

impl Judge for LayoutSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 2,
            help: "Where an arcade game's player and dots start.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome_bytes: size_of::<Placements>(),
            parts_bytes: Placements::BYTES,
            scratch_words: session::scratch_words(context)?,
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, site) = (&trial.context, brief::site(&trial.context));
        let Some((session, _)) =
            session::hold(context, trial.scratch, trial.budget, EvaluatedPart::Layout)?
        else {
            return Ok(Outcome::Pending);
        };
        let dots = session.spots.all().filter(|(kind, _)| *kind > 0);
        let places: heapless::Vec<_, { 3 * MOST_OF_A_KIND }> =
            dots.map(|(_, spot)| spot.place(&site)).collect();
        let sparse = sparseness(&places) / (SPARSE * (site.width + site.height) as f64);
        let volume = closeness(session.dots.into(), context.params.count("dots").into());
        let legal = 1.0 - share(session.misplaced, 1 + places.len() as u32);
        let published = legal * (0.5 * sparse.min(1.0) + 0.5 * volume);
        if site.is_paper {
            return Ok(Outcome::Scored(Score::sound(published)));
        }
        let merit = 0.3 * published + 0.7 * session.merit();
        // Dots in the wrong place are the layout's own fault; the rest is shared.
        let merit = if session.layout_flaw.is_some() {
            merit / 2.0
        } else {
            merit
        };
        Ok(graded(merit, session.flaw().map(|flaw| flaw as u8)))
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
        let site = brief::site(context);
        *bytemuck::from_bytes_mut(genome) =
            Placements::scatter(context, &site, PLACED, counts(context, &site), random);
        Ok(())
    }

    /// AND, OR, or, twice as often, each colour from either parent.
    fn cross(
        &self,
        _context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (Placements(child), Placements(other)) = (
            bytemuck::from_bytes_mut(genome),
            bytemuck::from_bytes(other),
        );
        let method = random.below(4);
        for (kind, (list, other)) in child.iter_mut().zip(other).enumerate() {
            let mine = *list;
            match method {
                0 if kind > 0 => list.set(
                    mine.get()
                        .iter()
                        .copied()
                        .filter(|at| other.get().contains(at)),
                ),
                1 if kind > 0 => {
                    let more = other.get().iter().filter(|at| !mine.get().contains(at));
                    let mut all: heapless::Vec<StoredSpot, { 2 * MOST_OF_A_KIND }> =
                        mine.get().iter().chain(more).copied().collect();
                    while all.len() > MOST_OF_A_KIND {
                        all.swap_remove(random.index(all.len()));
                    }
                    list.set(all);
                }
                _ if random.percent(50) => *list = *other,
                _ => {}
            }
        }
        Ok(())
    }

    /// The thesis has none. Ours moves the player, or moves, adds or drops a dot.
    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (site, spots) = (
            brief::site(context),
            bytemuck::from_bytes_mut::<Placements>(genome),
        );
        if site.is_paper {
            return Ok(());
        }
        let spot = spots.any_free(&site, site.level(&context.design).ok(), random);
        let kind = random.index(PLACED.len());
        let (list, change) = (
            &mut spots.0[kind],
            if kind == 0 { 0 } else { random.below(3) },
        );
        if change < 2 {
            list.remove(random.index(list.get().len()));
        }
        if change != 1 {
            list.push(spot);
        }
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        bytemuck::from_bytes::<Placements>(genome).write(&brief::site(context), PLACED, out)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        *bytemuck::from_bytes_mut(genome) =
            Placements::read(&context.design, &brief::site(context), PLACED)?;
        Ok(())
    }
}
