//! Finishing what evolution made: joining a section to those before it, and adding the pickups.
//!
//! The proof grows with the level. A new section is searched from where the proof so far leaves
//! the player, in the whole level and with the real clocks, so nothing is assumed of the joint.

use super::grading::Grading;
use super::{AssemblyInput, Brief, Checked, Flaw, LevelMemory, Section, Targets, drawing, pickups};
use crate::design::searches::Care;
use crate::ground::{Budget, Code, Random, Result};
use crate::play::{Placement, Query, Search, Verdict};

/// How many places are tried for a pickup off the route, before it is laid on it.
const DETOURS_TRIED: u32 = 3;
/// How many ways of laying pickups along the route are tried.
const LAYINGS_TRIED: u32 = 8;
/// How many of the inputs before a leg may be changed to suit it.
const REPOLISHED: usize = 3;
/// A leg is a section's worth of searching, however long the level.
const LEG_STATES: u32 = 120_000;

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
enum AssemblyStep {
    New,
    /// Searching on from the prefix, and then polishing each of the solutions in turn.
    Leg {
        search: Search,
        best_first: bool,
        winner: usize,
        polish: Option<Grading>,
    },
    /// Placing the next pickup that lies off the route.
    Detour,
    /// Laying the others, and seeing that the proof is still forgiving.
    Laying(Option<Grading>),
}

#[derive(Clone, Copy)]
pub(crate) struct Assembly {
    stage: AssemblyStep,
    /// The tile of the pickup whose detour is being searched for.
    detour: Option<usize>,
    /// How many places have been tried for it, or ways of laying; and how many in all.
    tries: u32,
    draws: u32,
}

impl Assembly {
    pub fn is_needed(whole: &Brief<'_>) -> bool {
        Section::first(whole).is_framed(whole) || pickups::kinds(whole).next().is_some()
    }

    /// The most bytes of an assembled level's parts, without its proof.
    pub fn level_bytes(whole: &Brief<'_>) -> usize {
        drawing::bytes_needed(whole, Section::count(whole) as usize)
    }

    pub fn new() -> Self {
        Self {
            stage: AssemblyStep::New,
            detour: None,
            tries: 0,
            draws: 0,
        }
    }

    /// When it succeeds, the `LevelMemory` holds the level, loaded, and its proof.
    pub fn run(
        &mut self,
        pieces: &AssemblyInput<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Checked<()>>> {
        match self.assemble(pieces, buffers, budget) {
            Err(error) if error.code() == Code::BadLevel => Ok(Some(Err(Flaw::Refused))),
            outcome => outcome,
        }
    }

    fn assemble(
        &mut self,
        pieces: &AssemblyInput<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Checked<()>>> {
        let brief = &mut { *pieces.whole };
        // The whole proof is smoothed at the end.
        brief.lenient = true;
        if !pieces.section.is_last() {
            brief.targets = Targets::NONE;
        }
        while !budget.is_spent() {
            let flaw = match &mut self.stage {
                AssemblyStep::New => {
                    self.begin(pieces, buffers, budget)?;
                    continue;
                }
                AssemblyStep::Detour if !pieces.section.is_last() => return Ok(Some(Ok(()))),
                AssemblyStep::Detour => {
                    self.try_detour(pieces, buffers, budget)?;
                    continue;
                }
                AssemblyStep::Laying(None) => {
                    buffers.compose(pieces, budget, |_, _| {})?;
                    let mut random = self.draw(pieces);
                    if !pickups::lay(pieces, buffers, &mut random, budget)? {
                        return Ok(Some(Err(Flaw::NoRoom)));
                    }
                    self.stage = AssemblyStep::Laying(Some(Grading::new(brief)));
                    continue;
                }
                AssemblyStep::Laying(Some(polish)) => {
                    match polish.run(brief, &mut buffers.bench, &mut buffers.trial, budget) {
                        None => break,
                        Some(grade) => grade.flaw,
                    }
                }
                AssemblyStep::Leg {
                    search,
                    best_first,
                    winner,
                    polish,
                } => match polish {
                    Some(running) => {
                        match running.run(brief, &mut buffers.bench, &mut buffers.trial, budget) {
                            None => break,
                            Some(grade)
                                if grade.flaw.is_some() && search.winners().count() > *winner =>
                            {
                                *polish = None;
                                continue;
                            }
                            Some(grade) => grade.flaw,
                        }
                    }
                    None => match buffers.bench.search_after(
                        brief.rules,
                        buffers.prefix.get(),
                        search,
                        budget,
                    ) {
                        None => break,
                        Some(Verdict::Unknown) if !*best_first => {
                            (*search, *best_first) =
                                (Search::new(brief.searches.any(Care::Usual)), true);
                            continue;
                        }
                        Some(_) => match search.winners().nth(*winner) {
                            Some(route)
                                if buffers.bench.trace(brief.rules, search, route)
                                    && buffers.bench.inputs.prepend(buffers.prefix.get()) =>
                            {
                                // The earlier sections' inputs have been polished already.
                                let settled = buffers.prefix.get().len().saturating_sub(REPOLISHED);
                                *polish = Some(Grading::sparing(brief, settled));
                                *winner += 1;
                                continue;
                            }
                            _ => Some(Flaw::Unwinnable),
                        },
                    },
                },
            };

            if flaw.is_none() {
                buffers.proof.set(buffers.trial.get());
            }
            match (self.stage, flaw, self.detour.take()) {
                (AssemblyStep::Laying(_), None, _) => return Ok(Some(Ok(()))),
                (AssemblyStep::Laying(_), Some(_), _) if self.tries + 1 < LAYINGS_TRIED => {
                    (self.stage, self.tries) = (AssemblyStep::Laying(None), self.tries + 1);
                }
                (_, None, _) => (self.stage, self.tries) = (AssemblyStep::Detour, 0),
                (_, Some(_), Some(tile)) => {
                    buffers.tiles[tile] = brief.palette.empty;
                    (self.stage, self.tries) = (AssemblyStep::Detour, self.tries + 1);
                }
                (_, Some(flaw), None) => return Ok(Some(Err(flaw))),
            }
        }
        Ok(None)
    }

    fn draw(&mut self, pieces: &AssemblyInput<'_>) -> Random {
        self.draws += 1;
        pieces.stream.child(self.draws.into()).random()
    }

    fn begin_leg(&mut self, whole: &Brief<'_>) {
        let search = Search::new(Query {
            max_states: whole.coarse.max_states.min(LEG_STATES),
            ..whole.searches.fewest(Care::Usual)
        });
        self.stage = AssemblyStep::Leg {
            search,
            best_first: false,
            winner: 0,
            polish: None,
        };
    }

    fn begin(
        &mut self,
        pieces: &AssemblyInput<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let whole = pieces.whole;
        pieces.section.stitch(
            whole,
            pieces.draft,
            pieces.piece.grid("rows")?,
            buffers.tiles,
        );
        buffers.compose(pieces, budget, |_, _| {})?;
        buffers.prefix.clear();
        let own = pieces
            .piece
            .get("inputs")
            .filter(|_| pieces.section.index == 0);
        match pieces.draft.get("inputs").or(own) {
            Some(table) if !pieces.section.is_framed(whole) => {
                buffers.proof.read(&table, whole.info())?;
                self.stage = AssemblyStep::Detour;
                return Ok(());
            }
            Some(table) => buffers.prefix.read(&table, whole.info())?,
            None => {}
        }
        // The last input only had to touch the exit, so the search chooses it again.
        buffers.prefix.pop();
        self.begin_leg(whole);
        Ok(())
    }

    /// Puts a pickup on ground in the last section, away from the route, and starts a search for
    /// the way there and on to the exit. With none left to place, goes on to laying the rest.
    fn try_detour(
        &mut self,
        pieces: &AssemblyInput<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let whole = pieces.whole;
        let wanted = pickups::kinds(whole).find(|kind| {
            kind.placement == Placement::Detour && pickups::lacking(pieces, kind, buffers.tiles) > 0
        });
        let Some(kind) = wanted.filter(|_| pieces.may_change_proof && self.tries < DETOURS_TRIED)
        else {
            (self.stage, self.tries) = (AssemblyStep::Laying(None), 0);
            return Ok(());
        };
        buffers.compose(pieces, budget, |_, _| {})?;
        let mut random = self.draw(pieces);
        self.detour = pickups::off_route(pieces, buffers, &mut random, budget);
        match self.detour {
            None => self.tries = DETOURS_TRIED,
            Some(tile) => {
                buffers.tiles[tile] = kind.glyph;
                buffers.compose(pieces, budget, |_, _| {})?;
                self.begin_leg(whole);
            }
        }
        Ok(())
    }
}
