//! The level species.

use super::evaluation::{Evaluation, Sitting, Studio};
use super::genome::{self, GenomeMut, GenomeRef, Kind, Shape};
use super::variation::Breeder;
use super::{Brief, Flaw, LEVEL_PARAMS, OwnTargets, drawing};
use crate::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use crate::ground::{About, Arena, CRC, Param, Parts, PartsBuf, Random, Result, Scratch};
use crate::play::{Input, Tiles, check_level};

/// Expresses `rows`; `entities/NAME` for each kind with parameters; and `inputs`, once a genome
/// has a proof.
pub(crate) struct LevelSpecies;

impl LevelSpecies {
    pub const ID: &'static str = "puzzle.level";
    /// Only a level with a proof is at least this fit.
    pub const WINNABLE: f64 = 0.1;

    /// The column and row at which an evaluated genome's level went wrong, if that has a place.
    pub fn trouble(genome: &[u8]) -> Option<(u16, u16)> {
        let [x, y] = GenomeRef::of(genome).head.trouble;
        x.checked_sub(1).zip(y.checked_sub(1))
    }
}

impl Judge for LevelSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 2,
            help: "Levels built of shapes, for any game, scored by their shortest solutions.",
        }
    }

    fn params(&self) -> &[Param] {
        LEVEL_PARAMS
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let brief = Brief::read(context)?;
        for kind in brief.info().entities {
            brief.count(kind)?;
        }
        OwnTargets::validate(&brief)?;
        if let Some(keep) = brief.keep {
            check_level(keep, brief.info(), Tiles::Partial)
                .map_err(|error| error.within("keep"))?;
        }
        Ok(Sizes {
            genome_bytes: genome::bytes_needed(&brief),
            parts_bytes: drawing::bytes_needed(&brief, 1) + Input::part_bytes(brief.max_inputs()),
            scratch_words: Scratch::words_for::<Evaluation>(Studio::words(&brief)),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let mut brief = Brief::read(&trial.context)?;
        let genome = trial.genome.as_deref_mut().unwrap_or_default();
        // A level that is judged as it stands cannot help how its shortest solution looks.
        brief.lenient |= genome.is_empty();
        let (evaluation, words) = trial.scratch.resume(Evaluation::new);
        let mut sitting = Sitting {
            brief: &brief,
            rough: &if genome.is_empty() {
                brief
            } else {
                brief.for_rough_searches()
            },
            design: &trial.context.design,
            studio: Studio::layout(&mut Arena::new(words), &brief, genome.len()),
            genome,
            stream: trial.stream,
            budget: trial.budget,
        };
        sitting.run(evaluation)
    }
}

impl Species for LevelSpecies {
    fn breeding_work(&self) -> u64 {
        1000
    }

    fn generate(
        &self,
        context: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let brief = Brief::read(context)?;
        Breeder::new(&brief, &context.design, random).generate(&mut GenomeMut::new(genome, &brief));
        Ok(())
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let brief = Brief::read(context)?;
        Breeder::new(&brief, &context.design, random)
            .cross(&GenomeRef::of(other), &mut GenomeMut::of(genome));
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let brief = Brief::read(context)?;
        Breeder::new(&brief, &context.design, random).mutate(&mut GenomeMut::of(genome));
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let (brief, genome) = (Brief::read(context)?, GenomeRef::of(genome));
        // An exit that evaluation will choose is not part of the design until it has.
        let with_exit = !brief.exit_floats() || !genome.proof().is_empty();
        drawing::draw(&brief, &context.design, &genome, with_exit, out)?;
        match genome.proof() {
            [] => Ok(()),
            proof => Input::write(proof, brief.info(), "inputs", out),
        }
    }

    /// Covers the solids of the given `rows` with rectangles, as far as there are shapes to spend,
    /// and then its runs of hazards.
    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let (brief, grid) = (Brief::read(context)?, context.design.grid("rows")?);
        check_level(grid, brief.info(), Tiles::Whole)?;
        let mut genome = GenomeMut::new(genome, &brief);
        let spot = |tile: Option<u8>| {
            tile.and_then(|tile| grid.find(tile))
                .map_or([1, 1], |(x, y)| [x as i16, y as i16])
        };
        (genome.head.start, genome.head.exit) =
            (spot(Some(brief.palette.start)), spot(brief.palette.exit));
        genome.head.hollow = 1;
        let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
        for (kind, tile) in [
            (Kind::Block, Some(brief.palette.solid)),
            (Kind::HazardLine, brief.palette.hazard),
        ] {
            for (x, y) in (1..bottom).flat_map(|y| (1..right).map(move |x| (x, y))) {
                let covers = |shape: &Shape| {
                    let ((left, top), (width, height)) = (shape.corner(), shape.size());
                    (left..left + width).contains(&x) && (top..top + height).contains(&y)
                };
                if grid.get(x, y) == tile && !genome.view().shapes().iter().any(covers) {
                    let width = (x..right).take_while(|x| grid.get(*x, y) == tile).count() as i32;
                    let rows =
                        (y..bottom).take_while(|y| (x..x + width).all(|x| grid.get(x, *y) == tile));
                    genome.push(Shape::new(kind, (x, y), (width, rows.count() as i32)));
                }
            }
        }
        Ok(())
    }

    fn signature(&self, _: &Context<'_>, expression: Parts<'_>) -> u64 {
        let mut digest = CRC.digest();
        for part in expression.iter().filter(|part| part.name != "inputs") {
            digest.update(part.data);
        }
        digest.finalize()
    }
}
