//! Checking one level of a puzzle pack, part by part.

use core::fmt::Display;

use super::super::curve;
use super::super::finish::{
    Certification, DETAILS, PLAIN, is_guide, metrics, proved, write_details,
};
use super::super::outline::WorldOutline;
use super::released;
use crate::design::lack::Lack;
use crate::design::levels::{Brief, Certify, Findings, Flaw, LevelMemory, Target, TrapFinding};
use crate::design::naive::NaivePlayers;
use crate::design::ruleset::wins_claim;
use crate::evolve::Context;
use crate::ground::{Arena, Budget, Error, Part, PartKind, Parts, PartsBuf, Result, Scratch};
use crate::job::driver::Taste;
use crate::job::{GAME_RULES, Strength, Tick, is_proof, reads};
use crate::play::{Tiles, Verdict, check_level};
use crate::{error, fail};

/// The parts that the recipe writes for a level. Each is checked here, but for `fitness`, which is
/// the history of a run.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "_", "rows", "game", GAME_RULES, "mechanic", "targets", "at_least", "at_most", "demands", "name",
    "description", "inputs", "metrics", "without", "proved", "fitness",
];

/// The most claims that [`CheckedLevel::claim`] records.
pub(super) const MAX_CLAIMS: usize = 8;

/// A stored level.
pub(super) struct StoredLevel<'a> {
    pub results: Parts<'a>,
    pub index: u32,
    pub parts: Parts<'a>,
    /// Whether other species may have added parts to it.
    pub has_guests: bool,
    pub is_reworded: bool,
}

/// What checking a level has shown.
pub(super) struct CheckedLevel {
    findings: Findings,
    /// Whether its mechanic's name and description are in today's words.
    is_described: bool,
}

fn refuted(flaw: Flaw) -> Error {
    error!(CheckFailed, "{}", flaw.words())
}

impl<'a> StoredLevel<'a> {
    /// Does a slice of the check. `whole` has the level in front of its world's earlier ones, and
    /// those in front of the job's `context`.
    pub fn check(
        &self,
        context: &Context<'_>,
        whole: &Context<'_>,
        scratch: &mut Scratch<'_>,
        budget: &mut Budget,
    ) -> Result<Option<CheckedLevel>> {
        let (asked, brief, design) = (Brief::read(context)?, Brief::read(whole)?, &whole.design);
        let (certify, words) = scratch.resume(|| None::<Certification>);
        let mut buffers = LevelMemory::layout(&mut Arena::new(words), &asked);
        let certify =
            match certify {
                Some(certify) => certify,
                None => {
                    self.check_names(context)?;
                    self.check_place(context)?;
                    self.check_brief(context, &asked, &brief)?;
                    check_level(design.grid("rows")?, brief.info(), Tiles::Whole)?;
                    buffers.clear();
                    buffers.bench.load(brief.rules.game, design, budget)?;
                    let inputs = self
                        .parts
                        .get("inputs")
                        .filter(|it| is_proof(it, brief.info()));
                    let inputs =
                        inputs.ok_or_else(|| error!(CheckFailed, "it has no table of inputs"))?;
                    buffers.bench.inputs.read(&inputs, brief.info())?;
                    let begun = Certify::begin(&brief, design, &mut buffers.bench, budget)?;
                    certify.insert(begun.map(Certification::Certifying).map_err(
                        |flaw| match flaw {
                            Flaw::Unwinnable => error!(CheckFailed, "its inputs do not win"),
                            flaw => refuted(flaw),
                        },
                    )?)
                }
            };
        let Some(findings) = certify.run(&brief, design, &mut buffers, budget)? else {
            return Ok(None);
        };
        self.check_findings(context, &brief, findings.map_err(refuted)?)
            .map(Some)
    }

    /// The recipe's own part of this name, where the user gave one too and it holds both.
    fn own(&self, context: &Context<'_>, name: &str) -> Option<Part<'a>> {
        let given = context.design.get(name);
        let mut named = self.parts.iter().filter(|part| part.name == name);
        named
            .find(|part| Some(*part) != given)
            .or(self.parts.get(name))
    }

    /// Refuses a part that nothing wrote, and the lack of one that the user gave.
    fn check_names(&self, context: &Context<'_>) -> Result<()> {
        let is_written = |name: &str| {
            self.has_guests
                || PARTS.contains(&name)
                || DETAILS.contains(&name)
                || name.starts_with("entities/")
                || (Taste::writes(name) && Taste::is_asked(context.params))
        };
        for part in self.parts.iter() {
            let is_own = is_written(part.name) && self.own(context, part.name) == Some(part);
            if !is_own && context.design.get(part.name) != Some(part) {
                fail!(CheckFailed, "the part `{}` has no place in it", part.name);
            }
        }
        let mut given = context.design.iter().map(|part| part.name);
        match given.find(|name| !is_guide(name) && self.parts.get(name).is_none()) {
            Some(name) => fail!(CheckFailed, "it lacks the given part `{name}`"),
            None => Ok(()),
        }
    }

    /// Checks its world and number, and that it has its world's mechanic.
    fn check_place(&self, context: &Context<'_>) -> Result<()> {
        let outline = WorldOutline::read(context);
        let place = outline.place(self.index);
        let is_numbered = self.parts.get("_").is_some_and(|record| {
            let numbers = ["world", "level"].map(|column| record.cell(0, column));
            record.kind == PartKind::Record
                && numbers == [place.world, place.level].map(|it| Some(f64::from(it + 1)))
        });
        let mechanic = self.parts.text("mechanic");
        let has_it = |group: Parts<'_>| group.text("mechanic") == mechanic;
        let mut earlier = outline
            .world_before(self.results, self.index)
            .groups("levels");
        if !is_numbered {
            let (world, level) = (place.world + 1, place.level + 1);
            fail!(
                CheckFailed,
                "it is not numbered as level {level} of world {world}"
            );
        } else if outline.mines && !self.results.groups("catalogue").any(has_it) {
            fail!(CheckFailed, "its mechanic is not in the catalogue");
        } else if outline.mines && !earlier.all(has_it) {
            fail!(CheckFailed, "its mechanic is not that of its world");
        }
        Ok(())
    }

    /// Checks what the level says that it was to be against what the settings ask for.
    fn check_brief(
        &self,
        context: &Context<'_>,
        asked: &Brief<'_>,
        brief: &Brief<'_>,
    ) -> Result<()> {
        let mut bytes = [0; 480];
        let mut records = PartsBuf::new(&mut bytes);
        brief.targets.write(&mut records)?;
        records.record("demands", "min_slack", &[brief.slack.into()])?;
        let place = WorldOutline::read(context).place(self.index);
        let (wanted, targets) = (curve::asked(context.params, place), brief.targets);
        // What the user left open, the difficulty curve sets: a least, and perhaps a most.
        let follows = |wanted: Target, stored: Target, most: u32| match wanted {
            Target::NONE if brief.paper => {
                let near = Target::near(stored.aim.min(1 << 31));
                [near, Target { most, ..near }, wanted].contains(&stored)
            }
            Target::NONE => stored.least == stored.aim && [most, u32::MAX].contains(&stored.most),
            _ => stored == wanted,
        };
        let most_actions = targets
            .actions
            .aim
            .max(targets.toggles.aim)
            .saturating_add(1);
        let grid = self.parts.get("rows").and_then(|part| part.grid());
        let mechanic = self.parts.get("mechanic");
        let is_side = |name, side: usize| {
            context
                .params
                .int(name)
                .is_none_or(|it| it as usize == side)
        };
        let is_as_asked = brief.rules.game.is_named_by(self.parts)
            && is_side("width", asked.size.0)
            && is_side("height", asked.size.1)
            && grid.is_some_and(|grid| (grid.width(), grid.height()) == asked.size)
            && match (WorldOutline::read(context).mines, asked.rules.mechanic) {
                (true, _) => brief.rules.mechanic.is_some(),
                (false, Some(asked)) => reads(mechanic, &asked),
                (false, None) => reads(mechanic, &"none"),
            }
            && records
                .parts()
                .iter()
                .all(|record| self.parts.get(record.name) == Some(record))
            && follows(wanted.path_px, targets.path_px, u32::MAX)
            && follows(wanted.toggles, targets.toggles, u32::MAX)
            && follows(wanted.actions, targets.actions, most_actions)
            && targets.own.are_within(&wanted.own)
            && brief.slack >= asked.slack;
        if !is_as_asked {
            fail!(CheckFailed, "it is not what the pack's settings ask for");
        }
        Ok(())
    }

    /// Checks what the level says was found against what has just been found.
    fn check_findings(
        &self,
        context: &Context<'_>,
        brief: &Brief<'_>,
        findings: Findings,
    ) -> Result<CheckedLevel> {
        let own = |name| self.own(context, name);
        let metrics = metrics(&findings);
        let is_measured = own("metrics").is_some_and(|record| {
            (record.kind, record.columns) == (PartKind::Record, &metrics.columns)
                && record.rows().flatten().eq(metrics.cells.iter().copied())
        });
        let is_denied = match findings.without {
            Some(verdict) => reads(own("without"), &verdict.name()),
            None => own("without") == context.design.get("without"),
        };
        let is_called = |name: &dyn Display, description: &dyn Display| {
            reads(own("name"), name) && reads(own("description"), description)
        };
        let is_described = match brief.rules.mechanic {
            Some(mechanic) => is_called(&mechanic.name(), &mechanic.description()),
            None => [PLAIN, released::PLAIN]
                .iter()
                .any(|[name, text]| is_called(name, text)),
        };
        let is_proved = reads(own("proved"), &proved(brief, &findings))
            || (brief.searches.is_plain()
                && reads(own("proved"), &released::proved(brief, findings.without)));
        let mut bytes = [0; 320];
        let mut details = PartsBuf::new(&mut bytes);
        write_details(&"", brief, &findings, &mut details)?;
        let is_detailed = DETAILS
            .into_iter()
            .all(|name| match details.parts().get(name) {
                Some(part) => self.parts.iter().any(|stored| stored == part),
                None => self.has_guests || own(name) == context.design.get(name),
            });
        if !is_detailed {
            fail!(
                CheckFailed,
                "what it says of its searches is not what they show"
            );
        } else if !is_measured {
            fail!(
                CheckFailed,
                "its `metrics` are not those of its inputs, which are {:?}",
                metrics.cells
            );
        } else if !is_denied {
            fail!(
                CheckFailed,
                "its verdict `without` is not the one that the search gives"
            );
        } else if !is_described && !self.is_reworded {
            fail!(
                CheckFailed,
                "its `name` or `description` is not that of its mechanic"
            );
        } else if !is_proved {
            fail!(CheckFailed, "its `proved` is not what checking it shows");
        }
        Ok(CheckedLevel {
            findings,
            is_described,
        })
    }
}

impl CheckedLevel {
    pub fn claim(&self, about: &dyn Display, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let brief = Brief::read(&tick.context)?;
        let says = wins_claim(brief.coarse.reaction_frames);
        tick.claim(about, "wins", Strength::Proved, says)?;
        if !self.is_described {
            tick.claim_reworded(about)?;
        }
        if brief.paper {
            let says = "The published method does not check that the level needs its mechanic, or meets its targets.";
            return tick.claim(about, "needs", Strength::Unproved, says);
        }
        let says = "The inputs have the stored metrics, and meet the level's targets.";
        tick.claim(about, "metrics", Strength::Proved, says)?;
        if let Some(moves) = self.findings.gauged.moves {
            let says =
                format_args!("No win is shorter than {moves} moves: every shorter way was tried.");
            tick.claim(about, "moves", Strength::Proved, says)?;
        }
        if self.findings.gauged.difficulty.is_some() {
            let says = "The simulated player, who is only a model of a person, fails as often as `difficulty` says.";
            tick.claim(about, "difficulty", Strength::Searched, says)?;
        }
        let has_mechanic =
            brief.rules.mechanic.is_some() || WorldOutline::read(&tick.context).mines;
        let lack = match (
            has_mechanic,
            brief.lacks().any(|lack| lack != Lack::Mechanic),
        ) {
            (true, false) => "the mechanic",
            (true, true) => "the mechanic, or without any one thing that `requires` names,",
            (false, _) => "any one thing that `requires` names",
        };
        match self.findings.without {
            Some(Verdict::Unsolvable) => {
                let says = format_args!(
                    "Without {lack} it cannot be won: every reachable state was visited."
                );
                tick.claim(about, "needs", Strength::Proved, says)?;
            }
            Some(_) => {
                let (cell, frames) = (self.findings.fineness)
                    .map_or((0, 0), |it| ((it.cell_px as u32).max(1), it.hold_frames));
                let says = format_args!(
                    "Without {lack} no win is found, in cells of {cell} px and with inputs held for {frames} frames. The exact search cannot finish."
                );
                tick.claim(about, "needs", Strength::Searched, says)?;
            }
            None => {}
        }
        let traps = self.findings.traps.map(|finding| match finding {
            TrapFinding::NotFound => (
                Strength::Searched,
                "A search finds no place from which the player can neither win nor die.",
            ),
            TrapFinding::Unknown => (
                Strength::Unproved,
                "The search for traps passes `max_states` before it ends.",
            ),
            TrapFinding::Wedged(_) => (
                Strength::Searched,
                "The only traps that a search finds are where the mechanic wedges the player in a wall.",
            ),
            _ => (
                Strength::Searched,
                "The only traps that a search finds are in tiles that were kept.",
            ),
        });
        if let Some((strength, says)) = traps {
            tick.claim(about, "no_traps", strength, says)?;
        }
        if has_mechanic {
            return Ok(());
        }
        tick.claim(
            about,
            "not_trivial",
            Strength::Searched,
            NaivePlayers::claim(),
        )
    }
}
