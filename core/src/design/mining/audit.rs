//! Checking a stored catalogue: each of its mechanics is tried on the challenges again.

use core::fmt::Display;

use super::MechanicSpecies;
use super::course::{ChallengeSearch, Challenges};
use super::rank::MechanicResult;
use super::space::Space;
use super::species::Genome;
use crate::design::ruleset::PlayRules;
use crate::evolve::{Context, Judge, Outcome, Trial};
use crate::ground::{Arena, Budget, Listed, Parts, PartsBuf, Result, Scratch, Shown, Stream};
use crate::job::{CLAIM_BYTES, Flow, Progress, Strength, Tick, is_proof, reads};
use crate::play::{Mechanic, Status};
use crate::{error, fail};

/// The parts of an entry. The last three are those of its proof.
const PARTS: [&str; 8] = [
    "mechanic",
    "name",
    "description",
    "opens",
    "_",
    "level",
    "inputs",
    "rows",
];

/// A check in progress.
#[derive(Clone, Copy)]
pub(crate) struct CatalogueAudit {
    list: &'static str,
    with_proofs: bool,
    /// The challenges that have yet to be tried with no mechanic, once it has begun.
    unscreened: Option<u32>,
    /// Those that were not won so.
    screened: u32,
    done: usize,
    entries: usize,
    /// Whether every name and description so far is in today's words.
    is_described: bool,
}

impl CatalogueAudit {
    /// For the groups of `list` in `results`.
    pub fn new(list: &'static str, with_proofs: bool, results: Parts<'_>) -> Self {
        Self {
            list,
            with_proofs,
            unscreened: None,
            screened: 0,
            done: 0,
            entries: results.groups(list).count(),
            is_described: true,
        }
    }

    pub fn scratch_words(context: &Context<'_>) -> Result<usize> {
        let words = MechanicSpecies.sizes(context)?.scratch_words;
        Ok(Scratch::words_for::<ChallengeSearch>(words))
    }

    /// The room that its claims need.
    pub fn claim_bytes(&self) -> usize {
        if self.entries == 0 {
            0
        } else {
            4 * CLAIM_BYTES
        }
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    pub fn has_begun(&self) -> bool {
        self.unscreened.is_some()
    }

    pub fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            done: self.done as u32,
            total: self.entries as u32,
            ..Progress::default()
        }
    }

    pub fn step(&mut self, scratch: &mut Scratch<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.entries == 0 {
            return Ok(Flow::Done);
        }
        let (context, is_reworded) = (tick.context, tick.is_reworded());
        let challenges = Challenges::read(&context)?;
        let most = if challenges.paper {
            1
        } else {
            context.params.count("max_mechanics")
        };
        if self.entries > most as usize {
            fail!(
                CheckFailed,
                "its catalogue has more mechanics than its settings ask for"
            );
        }
        let (unscreened, budget) = (
            *self.unscreened.get_or_insert(challenges.drawable()),
            &mut tick.crew.budget,
        );
        if unscreened != 0 {
            self.screen(&challenges, unscreened, scratch, budget)?;
        } else if self.done < self.entries {
            let (number, results) = (self.done + 1, tick.results.parts());
            self.check(&context, results, is_reworded, scratch, budget)
                .map_err(|error| error.within(format_args!("mechanic {number}")))?;
        } else {
            return self.claim(challenges.paper, tick).map(|()| Flow::Done);
        }
        Ok(Flow::Pending)
    }

    /// Does a slice of trying the first of `left` with no mechanic.
    fn screen(
        &mut self,
        challenges: &Challenges<'_>,
        left: u32,
        scratch: &mut Scratch<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (index, game) = (left.trailing_zeros() as usize, challenges.game);
        let (attempt, words) = scratch.resume(|| ChallengeSearch::new(index));
        let (plain, mut memory) = (
            PlayRules {
                game,
                mechanic: None,
            },
            challenges.layout(&mut Arena::new(words)),
        );
        if let Some(won) = attempt.run(challenges, plain, &mut memory, budget)? {
            if won && index < challenges.given {
                fail!(
                    CheckFailed,
                    "{} can be won with no mechanic",
                    challenges.name(index)
                );
            }
            self.screened |= u32::from(!won) << index;
            self.unscreened = Some(left & (left - 1));
            scratch.reset();
        }
        Ok(())
    }

    /// Does a slice of checking the entry in hand.
    fn check(
        &mut self,
        context: &Context<'_>,
        results: Parts<'_>,
        is_reworded: bool,
        scratch: &mut Scratch<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let challenges = Challenges::read(context)?;
        let entry = results.groups(self.list).nth(self.done).unwrap_or_default();
        let text = entry.text("mechanic").unwrap_or_default();
        let mechanic = context.library.mechanic(text, challenges.game.info())?;
        let mechanic = mechanic.ok_or_else(|| error!(CheckFailed, "it names no mechanic"))?;
        let Some(record) = self.try_out(context, text, scratch, budget)? else {
            return Ok(());
        };
        let opens = (0..32).filter(|index| record.opens >> index & 1 == 1);
        let Some(first) = opens.clone().next() else {
            fail!(CheckFailed, "`{mechanic}` opens nothing");
        };
        let mut bytes = [0; 64];
        let mut ranked = PartsBuf::new(&mut bytes);
        let fitness = libm::round(record.fitness(&mechanic) * 1e3) / 1e3;
        let values = [fitness, u8::from(record.is_win_button()).into()];
        ranked.record("_", "fitness,win_button:bool", &values)?;
        let is_described = reads(entry.get("name"), &mechanic.name())
            && reads(entry.get("description"), &mechanic.description());
        let mut earlier = results.groups(self.list).take(self.done);
        let is_in_order = earlier.all(|other| {
            let theirs = other.get("_").and_then(|record| record.cell(0, "fitness"));
            other.text("mechanic") != Some(text) && theirs >= Some(fitness)
        });
        let names = &PARTS[..match (self.with_proofs, challenges.given) {
            (false, _) => 5,
            (true, 0) => 8,
            (true, _) => 7,
        }];
        let opened = Listed(opens.map(|index| challenges.name(index)));
        if entry.iter().count() != names.len() || names.iter().any(|it| entry.get(it).is_none()) {
            fail!(CheckFailed, "its parts are not {}", Listed(names.iter()));
        } else if !reads(entry.get("mechanic"), &mechanic) || !is_minable(context, &mechanic)? {
            fail!(
                CheckFailed,
                "`{text:.64}` is not one that the settings let it mine"
            );
        } else if !reads(entry.get("opens"), &opened) {
            fail!(
                CheckFailed,
                "its `opens` is not what `{mechanic}` opens, which is {opened}"
            );
        } else if !is_described && !is_reworded {
            fail!(
                CheckFailed,
                "its `name` or `description` is not that of `{mechanic}`"
            );
        } else if entry.get("_") != ranked.parts().get("_") {
            fail!(
                CheckFailed,
                "its `fitness` and `win_button` are not {values:?}"
            );
        } else if !is_in_order {
            fail!(CheckFailed, "it is listed twice, or after a less fit one");
        } else if self.with_proofs {
            replay(&challenges, (entry, mechanic, first), scratch, budget)?;
        }
        scratch.reset();
        self.is_described &= is_described;
        self.done += 1;
        Ok(())
    }

    /// Does a slice of trying a mechanic, just as mining does.
    fn try_out(
        &self,
        context: &Context<'_>,
        mechanic: &str,
        scratch: &mut Scratch<'_>,
        budget: &mut Budget,
    ) -> Result<Option<MechanicResult>> {
        let mut bytes = [0; 48 + 2 * PartsBuf::OVERHEAD];
        let mut brief = PartsBuf::new(&mut bytes);
        brief.record("screened", "challenges", &[self.screened.into()])?;
        brief.text("mechanic", mechanic)?;
        let mut genome = [0; size_of::<Genome>()];
        let outcome = (&MechanicSpecies as &dyn Judge).work_on(&mut Trial {
            context: context.with(brief.parts()),
            genome: Some(&mut genome),
            out: None,
            stream: Stream::new(0),
            scratch,
            budget,
        })?;
        Ok((outcome != Outcome::Pending).then(|| Genome::of(&genome).record))
    }

    fn claim(&self, is_paper: bool, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let about: &dyn Display = &self.list;
        if self.with_proofs {
            let says = "Each mechanic's inputs win the level that it names.";
            tick.claim(about, "wins", Strength::Proved, says)?;
        }
        let says = "With each mechanic, a search wins every level that it is said to open.";
        tick.claim(about, "opens", Strength::Proved, says)?;
        let says = Shown(|f| {
            f.write_str("With no mechanic, a search finds no way to win those levels.")?;
            f.write_str(if is_paper {
                " The published method searches only coarsely."
            } else {
                ""
            })
        });
        tick.claim(about, "needs", Strength::Searched, says)?;
        if self.is_described {
            Ok(())
        } else {
            tick.claim_reworded(about)
        }
    }
}

/// Whether the settings allow a mechanic's field and modifier.
fn is_minable(context: &Context<'_>, mechanic: &Mechanic<'_>) -> Result<bool> {
    let (space, library) = (Space::read(context)?, context.library);
    let fields = library.game(context.params.text("game"))?.info().fields;
    let is_field = |index: &u8| fields[usize::from(*index)].name == mechanic.field().name;
    let is_modifier = |index: &u8| {
        library.modifiers[usize::from(*index)].info().about.id
            == mechanic.modifier().info().about.id
    };
    Ok(space.fields().iter().any(is_field) && space.modifiers().iter().any(is_modifier))
}

/// Checks that an entry shows the first challenge that it opens, and that its inputs win there.
fn replay(
    challenges: &Challenges<'_>,
    (entry, mechanic, first): (Parts<'_>, Mechanic<'_>, usize),
    scratch: &mut Scratch<'_>,
    budget: &mut Budget,
) -> Result<()> {
    let (game, words) = (challenges.game, scratch.resume(|| ()).1);
    let (mut bench, mut drawn) = challenges.layout(&mut Arena::new(words));
    challenges.draw(first, "rows", &mut drawn)?;
    let is_shown = challenges.given > 0 || entry.get("rows") == drawn.parts().get("rows");
    if !is_shown || !reads(entry.get("level"), &challenges.name(first)) {
        fail!(
            CheckFailed,
            "its level is not the first that `{mechanic}` opens"
        );
    }
    let Some(inputs) = entry.get("inputs").filter(|it| is_proof(it, game.info())) else {
        fail!(CheckFailed, "`{mechanic}` has no table of inputs");
    };
    bench.load(game, &drawn.parts().into(), budget)?;
    bench.inputs.read(&inputs, game.info())?;
    let rules = PlayRules {
        game,
        mechanic: Some(mechanic),
    };
    if bench.measure(rules, 1, budget).ending.status != Status::Won {
        fail!(CheckFailed, "the inputs for `{mechanic}` do not win");
    }
    Ok(())
}
