//! A species under watch: every operation is done twice, on a genome with guards round it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec::Vec;

use ludogen_core::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use ludogen_core::fail;
use ludogen_core::ground::{About, Param, PartsBuf, Random, Result};

/// The bytes on each side of a genome. A write further off than this may crash the process.
const GUARD: usize = 4096;

pub(super) struct Guarded<'a> {
    pub species: &'a dyn Species,
    /// How many evaluations have finished, and a sum of their scores' bits.
    pub evaluations: AtomicU64,
    pub scores: AtomicU64,
}

impl Guarded<'_> {
    /// Runs `work` on a copy of `genome` between guards of `fill`, and gives the copy.
    fn fenced<T>(
        &self,
        (name, fill): (&str, u8),
        genome: &[u8],
        work: impl FnOnce(&mut [u8]) -> Result<T>,
    ) -> Result<(T, Vec<u8>)> {
        let mut memory = std::vec![fill; genome.len() + 2 * GUARD + 8];
        let start = GUARD + memory.as_ptr().align_offset(8);
        let inside = start..start + genome.len();
        memory[inside.clone()].copy_from_slice(genome);
        let result = work(&mut memory[inside.clone()])?;
        // Read afresh, since the compiler may assume that nothing outside the slice has changed.
        let memory = std::hint::black_box(memory);
        if memory[..start]
            .iter()
            .chain(&memory[inside.end..])
            .any(|byte| *byte != fill)
        {
            let (id, size) = (self.about().id, genome.len());
            fail!(
                CheckFailed,
                "`{id}`: `{name}` wrote outside its genome of {size} bytes"
            );
        }
        Ok((result, memory[inside].to_vec()))
    }

    /// Runs `work` twice between different guards, and gives what it gave both times.
    fn twice<T: PartialEq>(
        &self,
        name: &str,
        genome: &[u8],
        mut work: impl FnMut(&mut [u8]) -> Result<T>,
    ) -> Result<Vec<u8>> {
        let first = self.fenced((name, 0xa5), genome, &mut work)?;
        if first != self.fenced((name, 0x5a), genome, work)? {
            fail!(
                CheckFailed,
                "`{}`: `{name}` is not deterministic; it keeps state, has randomness of its own, \
                 or reads outside its genome",
                self.about().id
            );
        }
        Ok(first.1)
    }

    fn breed(
        &self,
        name: &str,
        (random, genome): (&mut Random, &mut [u8]),
        work: impl Fn(&mut Random, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        let start = random.clone();
        let bred = self.twice(name, genome, |genome| {
            *random = start.clone();
            work(random, genome)
        })?;
        genome.copy_from_slice(&bred);
        Ok(())
    }
}

impl Judge for Guarded<'_> {
    fn about(&self) -> About {
        self.species.about()
    }

    fn params(&self) -> &[Param] {
        self.species.params()
    }

    fn flaws(&self) -> &[&'static str] {
        self.species.flaws()
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        self.species.sizes(context)
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let Some(genome) = trial.genome.as_deref_mut() else {
            return self.species.evaluate(trial);
        };
        let (outcome, repaired) = self.fenced(("evaluate", 0xa5), genome, |genome| {
            self.species.evaluate(&mut Trial {
                context: trial.context,
                genome: Some(genome),
                out: None,
                stream: trial.stream,
                scratch: trial.scratch,
                budget: trial.budget,
            })
        })?;
        genome.copy_from_slice(&repaired);
        if let Outcome::Scored(score) = outcome {
            self.scores.fetch_add(score.fitness.to_bits(), Relaxed);
        }
        self.evaluations
            .fetch_add((outcome != Outcome::Pending).into(), Relaxed);
        Ok(outcome)
    }
}

impl Species for Guarded<'_> {
    fn joins(&self) -> Option<&str> {
        self.species.joins()
    }

    fn furnishes(&self) -> bool {
        self.species.furnishes()
    }

    fn generate(
        &self,
        context: &Context<'_>,
        index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        self.breed("generate", (random, genome), |random, genome| {
            self.species.generate(context, index, random, genome)
        })
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        self.breed("cross", (random, genome), |random, genome| {
            self.species.cross(context, other, random, genome)
        })
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        self.breed("mutate", (random, genome), |random, genome| {
            self.species.mutate(context, random, genome)
        })
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let mark = out.mark();
        let parts = |genome: &mut [u8]| {
            out.rewind(mark);
            self.species.express(context, genome, out)?;
            Ok(out.between(mark, out.mark()).bytes().to_vec())
        };
        self.twice("express", genome, parts).map(drop)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        self.species.adopt(context, genome)
    }
}
