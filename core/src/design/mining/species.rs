//! The mechanic species.

use bytemuck::{Pod, Zeroable};

use super::course::{ChallengeSearch, Challenges};
use super::rank::{MechanicResult, NEAR_MISS, niche};
use super::space::{Gene, Space};
use crate::design::ruleset::{GAME, PlayRules, REACTION_FRAMES};
use crate::design::workbench::{MAX_STATES, MERGE_PX, METHOD, SOLVER_REVISION};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::ground::{About, Arena, Param, ParamKind, PartsBuf, Random, Result, Scratch};
use crate::play::Library;

#[rustfmt::skip]
pub(crate) const MINING_PARAMS: &[Param] = &[
    GAME,
    Param::new("fields", ParamKind::Text, "",
        "The fields that mining may change, with commas between. Unless set, all."),
    Param::new("modifiers", ParamKind::Text, "",
        "The modifiers that mining may use, with commas between. Unless set, all."),
    Param::new("mining_population", ParamKind::Int(2, 2000), "",
        "The mechanics in a generation of mining. Unless set, four for each field."),
    Param::new("mining_generations", ParamKind::Int(1, 1000), "5",
        "The generations of mining."),
    Param::new("max_mechanics", ParamKind::Int(1, super::miner::MAX_ENTRIES as i64), "32",
        "How many of the best mined mechanics are kept."),
    REACTION_FRAMES,
    MERGE_PX,
    MAX_STATES,
    SOLVER_REVISION,
    METHOD,
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Genome {
    pub gene: Gene,
    /// Left by its evaluation.
    pub record: MechanicResult,
}

impl Genome {
    pub fn of(bytes: &[u8]) -> Self {
        bytemuck::pod_read_unaligned(bytes)
    }

    fn write(gene: Gene, record: MechanicResult, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(bytemuck::bytes_of(&Self { gene, record }));
        Ok(())
    }
}

/// Expresses the text `mechanic`. The record `screened`, if there is one, has in `challenges` a
/// bit for each challenge that the game cannot win unaided.
pub(crate) struct MechanicSpecies;

const MISFIT: u8 = 0;
const OPENS_NOTHING: u8 = 1;
const FIRST_STAYS_SHUT: u8 = 2;
pub(super) const FAULTS: u8 = 3;

/// An evaluation in progress.
struct Trying {
    attempt: ChallengeSearch,
    /// The challenges that are left, the one in hand among them.
    left: u32,
    record: MechanicResult,
    reach: f64,
}

impl Judge for MechanicSpecies {
    fn about(&self) -> About {
        About {
            id: "puzzle.mechanic",
            revision: 2,
            help: "A field, a modifier and an operand, scored by the challenges that they open.",
        }
    }

    fn params(&self) -> &[Param] {
        MINING_PARAMS
    }

    fn flaws(&self) -> &[&'static str] {
        &[
            "the modifier does not fit the field",
            "it opens no challenge",
            "it does not open the first level",
            "the game's or the modifier's code fails under it",
        ]
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let challenges = Challenges::read(context)?;
        challenges.validate()?;
        Space::read(context)?.validate()?;
        Ok(Sizes {
            genome_bytes: size_of::<Genome>(),
            parts_bytes: 2 * PartsBuf::OVERHEAD,
            scratch_words: Scratch::words_for::<Trying>(Arena::words_of(|arena| {
                challenges.layout(arena)
            })),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let context = trial.context;
        let score = |library: Library<'_>| Self::score(&Context { library, ..context }, trial);
        match context.library.watch(score) {
            (outcome, Ok(())) => outcome,
            // Scored, so that it is among the members for the miner to name.
            (_, Err(_)) => Ok(Outcome::Scored(Score::flawed(0.0, FAULTS))),
        }
    }
}

impl MechanicSpecies {
    fn score(context: &Context<'_>, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let challenges = Challenges::read(context)?;
        let text = context.design.text("mechanic").unwrap_or_default();
        let Some(mechanic) = context.library.mechanic(text, challenges.game.info())? else {
            return Ok(Outcome::Invalid(MISFIT));
        };
        let rules = PlayRules {
            game: challenges.game,
            mechanic: Some(mechanic),
        };
        let (trying, words) = trial.scratch.resume(|| {
            let screened = context
                .design
                .get("screened")
                .and_then(|record| record.cell(0, "challenges"));
            let left = challenges.drawable() & screened.map_or(u32::MAX, |set| set as u32);
            Trying {
                attempt: ChallengeSearch::new(left.trailing_zeros() as usize),
                left,
                record: MechanicResult::default(),
                reach: 0.0,
            }
        });
        let mut memory = challenges.layout(&mut Arena::new(words));
        let record = &mut trying.record;
        while trying.left != 0 {
            memory.1.rewind(0);
            let Some(won) = trying
                .attempt
                .run(&challenges, rules, &mut memory, trial.budget)?
            else {
                return Ok(Outcome::Pending);
            };
            let (bit, proof) = (
                1 << trying.attempt.challenge,
                if won { memory.0.inputs.get() } else { &[] },
            );
            record.tried |= bit;
            record.opens |= if won { bit } else { 0 };
            record.retoggles |= if proof.iter().filter(|input| input.toggles()).count() > 1 {
                bit
            } else {
                0
            };
            record.actions += proof.len() as u32;
            if won
                && trying
                    .attempt
                    .clips(&challenges, rules, &mut memory, trial.budget)?
            {
                record.clips |= bit;
            }
            trying.reach += ChallengeSearch::reach(&memory.0);
            // A mechanic is of no use to someone whose first level it leaves shut.
            trying.left &= if challenges.given > 0 && record.opens == 0 {
                0
            } else {
                !bit
            };
            trying.attempt = ChallengeSearch::new(trying.left.trailing_zeros() as usize);
        }

        let reach = trying.reach / f64::from(record.tried.count_ones().max(1));
        let flaw = if challenges.given > 0 {
            FIRST_STAYS_SHUT
        } else {
            OPENS_NOTHING
        };
        let mut score = match (record.opens, challenges.paper) {
            (0, true) => Score::flawed(reach, flaw),
            (_, true) => Score::sound(1.0),
            (0, false) => Score::flawed(NEAR_MISS * reach, flaw),
            (_, false) => Score::sound(record.fitness(&mechanic)),
        };
        if let Some(bytes) = trial.genome.as_deref_mut() {
            let gene = Genome::of(bytes).gene;
            score.niche = if challenges.paper {
                0
            } else {
                niche(gene.field, &mechanic)
            };
            Genome::write(gene, *record, bytes)?;
        }
        Ok(Outcome::Scored(score))
    }
}

impl Species for MechanicSpecies {
    fn breeding_work(&self) -> u64 {
        1000
    }

    fn generate(
        &self,
        context: &Context<'_>,
        index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        Genome::write(
            Space::read(context)?.generate(index, random),
            MechanicResult::default(),
            genome,
        )
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let gene =
            Space::read(context)?.cross(Genome::of(genome).gene, Genome::of(other).gene, random);
        Genome::write(gene, MechanicResult::default(), genome)
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let gene = Space::read(context)?.mutate(Genome::of(genome).gene, random);
        Genome::write(gene, MechanicResult::default(), genome)
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        match Space::read(context)?.mechanic(&Genome::of(genome).gene) {
            Some(mechanic) => out.text("mechanic", mechanic),
            None => out.text("mechanic", "none"),
        }
    }
}
