//! The layout species (thesis §6.4.3): where the start, the exit and the enemies should be.

use bytemuck::{cast_slice, cast_slice_mut};

use super::brief::Brief;
use super::fitness::{self, Aspect};
use super::flaw::FLAWS;
use super::plan::{self, StoredSpot};
use crate::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use crate::ground::{About, PartsBuf, Random, Result};

/// A genome is the start, the exit and then the enemies.
const ENDS: usize = 2;

pub(super) struct LayoutSpecies;

impl LayoutSpecies {
    pub const ID: &'static str = "metroidvania.layout";
}

impl Judge for LayoutSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "A Metroidvania's start, exit and enemies, which should be evenly spread.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        FLAWS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let brief = Brief::checked(context)?;
        let spots = ENDS + brief.enemies();
        Ok(Sizes {
            genome_bytes: spots * size_of::<StoredSpot>(),
            parts_bytes: PartsBuf::OVERHEAD + spots * 2 * size_of::<f64>(),
            scratch_words: fitness::scratch_words(&brief),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        fitness::evaluate(Aspect::Layout, trial)
    }
}

impl Species for LayoutSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let brief = Brief::read(context);
        cast_slice_mut(genome).fill_with(|| StoredSpot::random(&brief, random));
        Ok(())
    }

    fn cross(
        &self,
        _: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (spots, other): (&mut [StoredSpot], &[StoredSpot]) =
            (cast_slice_mut(genome), cast_slice(other));
        let point = ENDS + random.index(spots.len() - ENDS);
        spots[point..].copy_from_slice(&other[point..]);
        for end in (0..ENDS).filter(|_| random.percent(50)) {
            spots[end] = other[end];
        }
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (brief, spots): (_, &mut [StoredSpot]) = (Brief::read(context), cast_slice_mut(genome));
        let index = match random.percent(50) {
            true => random.index(ENDS),
            false => random.index(spots.len()),
        };
        spots[index] = match brief.is_paper || random.percent(60) {
            true => StoredSpot::random(&brief, random),
            false => spots[index].nudged(&brief, random),
        };
        Ok(())
    }

    fn express(&self, _: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let cells = cast_slice::<u8, u16>(genome)
            .iter()
            .map(|cell| f64::from(*cell));
        out.table("plan/layout", "x,y", cells)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let given = plan::layout(&context.design)?;
        for (spot, given) in cast_slice_mut(genome).iter_mut().zip(given) {
            *spot = given;
        }
        Ok(())
    }
}
