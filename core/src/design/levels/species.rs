//! The level species.

use super::evaluation::{Evaluation, EvaluationMemory, EvaluationSlice};
use super::genome::{self, GenomeMut, GenomeRef};
use super::variation::LevelMutator;
use super::{Brief, Flaw, LEVEL_PARAMS, OwnTargets, drawing, paper};
use crate::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use crate::fail;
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
        let [x, y] = GenomeRef::head_of(genome).trouble;
        x.checked_sub(1).zip(y.checked_sub(1))
    }
}

impl Judge for LevelSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 2,
            help: "Levels built around a route, for any game, scored by their shortest solutions.",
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
        if !context.params.is_stored() {
            crate::design::ruleset::check_used(brief.requires, brief.info())?;
        }
        brief.check_traits()?;
        if brief.is_styled && brief.paper {
            fail!(
                BadValue,
                "the published method cannot design from examples; leave out `preset=paper`"
            );
        }
        super::grow::check_examples(&brief)?;
        if let Some(keep) = brief.keep {
            check_level(keep, brief.info(), Tiles::Partial)
                .map_err(|error| error.within("keep"))?;
        }
        Ok(Sizes {
            genome_bytes: genome::bytes_needed(&brief),
            parts_bytes: drawing::bytes_needed(&brief, 1) + Input::part_bytes(brief.max_inputs()),
            scratch_words: Scratch::words_for::<Evaluation>(EvaluationMemory::words(&brief)),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let mut brief = Brief::read(&trial.context)?;
        let genome = trial.genome.as_deref_mut().unwrap_or_default();
        // A level that is judged as it stands cannot help how its shortest solution looks.
        brief.lenient |= genome.is_empty();
        let (evaluation, words) = trial.scratch.resume(Evaluation::new);
        let mut slice = EvaluationSlice {
            brief: &brief,
            rough: &if genome.is_empty() {
                brief
            } else {
                brief.for_rough_searches()
            },
            design: &trial.context.design,
            workspace: EvaluationMemory::layout(&mut Arena::new(words), &brief, genome.len()),
            genome,
            stream: trial.stream,
            budget: trial.budget,
        };
        slice.run(evaluation)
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
        LevelMutator::new(&brief, &context.design, random)
            .generate(&mut GenomeMut::new(genome, &brief));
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
        LevelMutator::new(&brief, &context.design, random).cross(
            &GenomeRef::of(other, &brief),
            &mut GenomeMut::of(genome, &brief),
        );
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let brief = Brief::read(context)?;
        LevelMutator::new(&brief, &context.design, random)
            .mutate(&mut GenomeMut::of(genome, &brief));
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let brief = Brief::read(context)?;
        let genome = GenomeRef::of(genome, &brief);
        // An exit that evaluation will choose is not part of the design until it has.
        let with_exit = !brief.exit_floats() || !genome.proof().is_empty() || genome.head.seed == 0;
        drawing::draw(&brief, &genome, with_exit, out)?;
        if genome.head.ungrown != 0 {
            // Until it has tiles, only this tells it from another.
            let salts = CRC.checksum(&genome.head.salts) as u32;
            return out.record(
                "seed",
                "plan,moves",
                &[genome.head.seed, salts].map(f64::from),
            );
        }
        match genome.proof() {
            [] => Ok(()),
            proof => Input::write(proof, brief.info(), "inputs", out),
        }
    }

    /// Takes the given `rows` tile for tile, and their entities' tables. The published method
    /// covers them with as many shapes as it has.
    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let (brief, grid) = (Brief::read(context)?, context.design.grid("rows")?);
        check_level(grid, brief.info(), Tiles::Whole)?;
        if (grid.width(), grid.height()) != brief.size {
            let ((width, height), given) = (brief.size, (grid.width(), grid.height()));
            fail!(
                BadLevel,
                "the given level is {} x {} tiles, but levels are to be {width} x {height}; set `width` and `height`",
                given.0,
                given.1
            );
        }
        let mut genome = GenomeMut::new(genome, &brief);
        drawing::undraw(&brief, &context.design, grid, &mut genome);
        if brief.paper {
            paper::cover(&brief, &mut genome);
            paper::paint(&brief, &mut genome);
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
