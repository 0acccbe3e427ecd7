//! Evaluating a genome. A new one is grown first. Screening surveys its terrain roughly, and chooses its exit. One that
//! passes is then reviewed: tested, tidied, searched finely and checked for traps.

mod exits;
mod near_misses;
mod review;
mod tidying;

use self::exits::Exits;
use self::tidying::Tidy;
use super::genome::{self, GenomeHeader, GenomeMut, GenomeRef, GenomeSpot, ROUTE_SAMPLES};
use super::grow::{Growth, Plot, StyleMemory};
use super::level_test::{Grade, LevelTest};
use super::looks::looks;
use super::margin::MarginCheck;
use super::paper::PaperFitness;
use super::trap_check::TrapCheck;
use super::{Brief, Flaw, Gauge, LevelSpecies, drawing};
use crate::design::lack::Lack;
use crate::design::searches::Care;
use crate::design::workbench::Workbench;
use crate::evolve::{Outcome, Score};
use crate::fail;
use crate::ground::{Arena, Budget, Code, Design, Grid, Parts, PartsBuf, Result, Stream, TileSet};
use crate::play::{Inputs, Search, Status, Verdict};

/// The memory of an evaluation.
pub(super) struct EvaluationMemory<'m> {
    bench: Workbench<'m>,
    style_memory: StyleMemory<'m>,
    proof: Inputs<'m>,
    /// For a [`Gauge`] to work in.
    trial: Inputs<'m>,
    /// The tiles that can be reached without what the level must need.
    free_ground: TileSet<'m>,
    near: TileSet<'m>,
    /// The level as last drawn, and its length in bytes.
    drawn: &'m mut [u8],
    drawn_len: &'m mut [u32],
    /// The genome before the change that tidying is trying.
    backup: &'m mut [u8],
}

impl<'m> EvaluationMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, brief: &Brief<'_>, genome_bytes: usize) -> Self {
        Self {
            bench: brief.workbench(arena),
            style_memory: StyleMemory::layout(arena, brief),
            proof: Inputs::layout(arena, brief.max_inputs()),
            trial: Inputs::layout(arena, brief.gauge_inputs()),
            free_ground: TileSet::layout(arena, brief.tiles()),
            near: TileSet::layout(arena, brief.tiles()),
            drawn: arena.slice(drawing::bytes_needed(brief, 1)),
            drawn_len: arena.slice(1),
            backup: arena.slice(genome_bytes),
        }
    }

    pub fn words(brief: &Brief<'_>) -> usize {
        Arena::words_of(|arena| Self::layout(arena, brief, genome::bytes_needed(brief)))
    }
}

/// One slice of an evaluation.
pub(super) struct EvaluationSlice<'a, 'm> {
    pub brief: &'a Brief<'a>,
    /// The same, for the searches that come before the fine ones.
    pub rough: &'a Brief<'a>,
    pub design: &'a Design<'a>,
    /// Empty when the design is to be judged as it is.
    pub genome: &'a mut [u8],
    pub stream: Stream,
    pub workspace: EvaluationMemory<'m>,
    pub budget: &'a mut Budget,
}

/// Where an evaluation stands.
pub(super) struct Evaluation {
    phase: ReviewDepth,
    stage: EvaluationStep,
}

impl Evaluation {
    pub fn new() -> Self {
        Self {
            phase: ReviewDepth::Screening,
            stage: EvaluationStep::New,
        }
    }
}

/// What a level that passes the stages in hand will have been through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReviewDepth {
    Screening,
    /// The usual searches.
    Confirming,
    /// The fine search for a shorter solution.
    Shortening,
    /// The fine searches, with the exit and the proof chosen afresh by them.
    Refining,
}

impl ReviewDepth {
    fn care(self) -> Care {
        match self {
            Self::Screening => Care::Rough,
            Self::Confirming => Care::Usual,
            Self::Shortening | Self::Refining => Care::Fine,
        }
    }
}

#[derive(Clone, Copy)]
#[allow(
    clippy::large_enum_variant,
    reason = "it lives in scratch, one to a slot"
)]
enum EvaluationStep {
    New,
    Grow(Growth),
    /// Searching the terrain, with no exit: without each thing that it must need, then with all.
    /// With the tiles that were touched an action ago.
    Survey(Option<Lack>, Search, u32),
    /// Trying the best places for the exit in turn, for one whose proof can be made forgiving.
    Exits(Exits),
    Testing(LevelTest),
    Tidy(Tidy),
    /// With the level's appeal.
    Gauge(Gauge, f64),
    /// Likewise.
    Margin(MarginCheck, Search, f64),
    /// With the level's appeal, and whether it has yet to be given its exit.
    Traps(TrapCheck, f64, bool),
    Paper(PaperFitness),
}

fn rows(drawn: &[u8], len: u32) -> Result<Grid<'_>> {
    Design::from(Parts::trusted(&drawn[..len as usize])).grid("rows")
}

impl<'m> EvaluationSlice<'_, 'm> {
    pub fn run(&mut self, evaluation: &mut Evaluation) -> Result<Outcome> {
        let asked = self.brief;
        while !self.budget.is_spent() {
            let is_rough = matches!(
                evaluation.phase,
                ReviewDepth::Screening | ReviewDepth::Confirming
            );
            self.brief = if is_rough { self.rough } else { asked };
            match self.advance(evaluation) {
                Ok(Outcome::Pending) => {}
                Err(error) if error.code() == Code::BadLevel && !self.genome.is_empty() => {
                    return Ok(Outcome::Invalid(Flaw::Refused as u8));
                }
                outcome => return outcome,
            }
        }
        Ok(Outcome::Pending)
    }

    /// The stages are kept out of line, so that their frames do not add up on a small stack.
    fn advance(&mut self, evaluation: &mut Evaluation) -> Result<Outcome> {
        let (EvaluationMemory { bench, proof, .. }, care) =
            (&mut self.workspace, evaluation.phase.care());
        evaluation.stage = match &mut evaluation.stage {
            EvaluationStep::New => return self.begin(evaluation),
            EvaluationStep::Grow(growth) => match growth.run(&mut self.plot())? {
                None => return Ok(Outcome::Pending),
                Some(Err(flaw)) => return Ok(Outcome::Invalid(flaw as u8)),
                Some(Ok(())) => EvaluationStep::New,
            },
            EvaluationStep::Survey(lack, search, touched) => {
                let rules = lack.map_or(self.brief.rules, |lack| lack.rules(self.brief));
                match bench.without(*lack, |bench| bench.search(rules, search, self.budget)) {
                    None => return Ok(Outcome::Pending),
                    // A fine search is worth having as far as it goes.
                    Some(_) if search.is_full() && care != Care::Fine => {
                        return Ok(Outcome::Invalid(Flaw::TooManyStates as u8));
                    }
                    Some(Verdict::NotFound)
                        if lack.map_or(Ok(false), |lack| self.try_near_miss(lack, search))? =>
                    {
                        return Ok(Outcome::Pending);
                    }
                    Some(_) if lack.is_some() => match self.note_free_ground(*lack)? {
                        Some(flaw) => {
                            self.workspace.proof.clear();
                            return self.conclude(Grade::failed(flaw), evaluation);
                        }
                        None => self.survey_after(*lack, care)?,
                    },
                    Some(_) if self.deepen(search, touched)? => return Ok(Outcome::Pending),
                    Some(_) => EvaluationStep::Exits(self.shortlist(*search)?),
                }
            }
            EvaluationStep::Testing(level_test) => {
                return match level_test.run(self.brief, bench, proof, self.budget) {
                    None => Ok(Outcome::Pending),
                    Some(grade) => self.conclude(grade, evaluation),
                };
            }
            EvaluationStep::Exits(exits) => match self.try_exits(exits)? {
                None => return Ok(Outcome::Pending),
                Some(Grade { flaw: None, .. }) if care != Care::Rough => {
                    EvaluationStep::Testing(LevelTest::confirming_briefly())
                }
                Some(grade) => return self.conclude(grade, evaluation),
            },
            EvaluationStep::Tidy(tidy) => match self.tidy(tidy)? {
                false => return Ok(Outcome::Pending),
                true => return self.search_finely(evaluation),
            },
            EvaluationStep::Gauge(gauge, appeal) => match self.gauge(gauge)? {
                Some(outcome) => return Ok(outcome),
                None => self.margin_check(*appeal),
            },
            EvaluationStep::Margin(check, search, appeal) => {
                let (outcome, appeal) = (self.check_margin(check, search), *appeal);
                return outcome.map_or_else(|| self.begin_traps(appeal, evaluation), Ok);
            }
            EvaluationStep::Traps(check, appeal, lacks_exit) => {
                return self.look_for_traps(check, *appeal, lacks_exit);
            }
            EvaluationStep::Paper(fitness) => {
                let Some(score) = fitness.run(self.brief, bench, proof, self.budget) else {
                    return Ok(Outcome::Pending);
                };
                self.keep_proof();
                return Ok(Outcome::Scored(score));
            }
        };
        Ok(Outcome::Pending)
    }

    fn head(&self) -> &GenomeHeader {
        GenomeRef::head_of(self.genome)
    }

    fn plot(&mut self) -> Plot<'_, 'm> {
        Plot {
            brief: self.brief,
            design: self.design,
            genome: GenomeMut::of(self.genome, self.brief),
            backup: self.workspace.backup,
            bench: &mut self.workspace.bench,
            style_memory: &mut self.workspace.style_memory,
            drawn: self.workspace.drawn,
            budget: self.budget,
        }
    }

    /// Draws the genome. Says whether everything found a place.
    fn draw(&mut self, with_exit: bool) -> Result<bool> {
        let mut parts = PartsBuf::new(self.workspace.drawn);
        let whole = match self.genome {
            [] => parts
                .grid("rows", self.design.grid("rows")?)
                .map(|()| true)?,
            _ => drawing::draw(
                self.brief,
                &GenomeRef::of(self.genome, self.brief),
                with_exit,
                &mut parts,
            )?,
        };
        self.workspace.drawn_len[0] = parts.mark() as u32;
        self.budget.charge(self.brief.tiles() as u64);
        Ok(whole)
    }

    /// Loads what was drawn. If the game refuses it, the error is a `BadLevel`.
    fn load(&mut self) -> Result<()> {
        let EvaluationMemory {
            bench,
            drawn,
            drawn_len,
            ..
        } = &mut self.workspace;
        let design = self
            .design
            .with(Parts::trusted(&drawn[..drawn_len[0] as usize]));
        if self.genome.is_empty() {
            return bench.load(self.brief.rules.game, &design, self.budget);
        } else if !bench.offer(self.brief.rules.game, &design, self.budget)? {
            fail!(BadLevel, "{}", Flaw::Refused.words());
        }
        Ok(())
    }

    /// The game's opinion of the loaded level, times ours of its looks; `None` for a veto.
    fn appeal(&mut self) -> Result<Option<f64>> {
        let EvaluationMemory {
            bench,
            drawn,
            drawn_len,
            near,
            ..
        } = &mut self.workspace;
        let design = self
            .design
            .with(Parts::trusted(&drawn[..drawn_len[0] as usize]));
        let looks = looks(self.brief, design.grid("rows")?, &bench.visited, near);
        self.budget.charge(self.brief.tiles() as u64);
        Ok(bench
            .rate(self.brief.rules.game, &design)?
            .map(|rating| (looks + rating.clamp(0.0, 1.0)) / 2.0))
    }

    /// Whether the exit goes where a survey of the terrain says.
    fn surveys(&self) -> bool {
        self.brief.exit_floats() && !self.genome.is_empty()
    }

    #[inline(never)]
    fn begin(&mut self, evaluation: &mut Evaluation) -> Result<Outcome> {
        let surveys = self.surveys();
        if !self.genome.is_empty() && self.head().ungrown != 0 {
            self.workspace.bench.inputs.clear();
            evaluation.stage = EvaluationStep::Grow(Growth::new());
            return Ok(Outcome::Pending);
        } else if !self.genome.is_empty()
            && core::mem::take(&mut GenomeMut::of(self.genome, self.brief).head.screened) != 0
        {
            return self.begin_review(evaluation);
        } else if self.is_won_as_before()? {
            return Ok(Outcome::Invalid(Flaw::Unchanged as u8));
        } else if !self.draw(!surveys)? {
            return Ok(Outcome::Invalid(Flaw::NoRoom as u8));
        }
        self.load()?;
        self.workspace.free_ground.clear();
        self.workspace.bench.visited.clear();
        evaluation.stage = match (self.brief.paper, surveys) {
            (true, _) => EvaluationStep::Paper(PaperFitness::new(self.brief)),
            (_, true) => self.survey_after(None, Care::Rough)?,
            _ if self.appeal()?.is_none() => return Ok(Outcome::Invalid(Flaw::Vetoed as u8)),
            _ => EvaluationStep::Testing(LevelTest::fresh(Care::Usual)),
        };
        Ok(Outcome::Pending)
    }

    /// The cheapest rejection: an obstacle that does not stop the parent's proof has done nothing.
    fn is_won_as_before(&mut self) -> Result<bool> {
        if self.genome.is_empty() || GenomeMut::of(self.genome, self.brief).head.inherited == 0 {
            return Ok(false);
        }
        let mut genome = GenomeMut::of(self.genome, self.brief);
        self.workspace.proof.set(genome.view().last_proof());
        genome.set_proof(&[]);
        if self.workspace.proof.get().is_empty() || !self.draw(true)? {
            return Ok(false);
        }
        self.load()?;
        Ok(self.follow_proof().0 == Status::Won)
    }

    /// Plays the proof, and gives how much of the level's width and height it ranges over.
    fn follow_proof(&mut self) -> (Status, f64) {
        let EvaluationMemory { bench, proof, .. } = &mut self.workspace;
        bench.inputs.set(proof.get());
        let measures = bench.measure(
            self.brief.rules,
            self.brief.coarse.reaction_frames,
            self.budget,
        );
        let share = |extent: u32, side: usize| f64::from(extent) / side.max(1) as f64;
        let (width, height) = self.brief.size;
        (
            measures.ending.status,
            (share(measures.extent.0, width) + share(measures.extent.1, height)) / 2.0,
        )
    }

    /// Leaves the proof and its route in the genome.
    fn keep_proof(&mut self) {
        if self.genome.is_empty() {
            return;
        }
        let mut genome = GenomeMut::of(self.genome, self.brief);
        genome.set_proof(self.workspace.proof.get());
        let (visited, width) = (&self.workspace.bench.visited, self.brief.size.0);
        let stride = (visited.count() as usize).div_ceil(ROUTE_SAMPLES).max(1);
        genome.head.samples = 0;
        for (place, tile) in genome
            .head
            .route
            .iter_mut()
            .zip(visited.iter().step_by(stride))
        {
            *place = GenomeSpot::at(((tile % width) as i32, (tile / width) as i32));
            genome.head.samples += 1;
        }
    }

    /// Notes the tile at which the level went wrong.
    fn note_trouble(&mut self, tile: usize) {
        if !self.genome.is_empty() {
            let place = [tile % self.brief.size.0, tile / self.brief.size.0];
            GenomeMut::of(self.genome, self.brief).head.trouble = place.map(|at| at as u16 + 1);
        }
    }

    /// Scores the level. One that passes goes on to its next phase.
    #[inline(never)]
    fn conclude(&mut self, grade: Grade, evaluation: &mut Evaluation) -> Result<Outcome> {
        let brief = self.brief;
        match (grade.flaw, evaluation.phase) {
            (Some(Flaw::Actions | Flaw::Path | Flaw::Toggles), ReviewDepth::Shortening) => {
                return self.judge_again(ReviewDepth::Refining, evaluation);
            }
            (Some(Flaw::TooManyStates), _) => {
                return Ok(Outcome::Invalid(Flaw::TooManyStates as u8));
            }
            _ => {}
        }
        if self.workspace.proof.get().is_empty() {
            // The Miner paper's gradient: the more of the level can be reached, the better.
            let search = &self.workspace.bench.search;
            let tiles = (0..brief.tiles()).filter(|tile| search.reached(*tile));
            let reached = tiles.clone().count();
            let grid = rows(self.workspace.drawn, self.workspace.drawn_len[0])?;
            let exit = brief.palette.exit.and_then(|exit| grid.find(exit));
            if let Some((x, y)) = exit.filter(|_| grade.flaw == Some(Flaw::Unwinnable)) {
                let gap = |(column, row): (i32, i32)| (column - x).abs() + (row - y).abs();
                if let Some(nearest) = tiles.min_by_key(|tile| gap(grid.place(*tile))) {
                    self.note_trouble(nearest);
                }
            }
            let flaw = grade.flaw.unwrap_or(Flaw::Unwinnable);
            return Ok(Outcome::Scored(Score::flawed(
                LevelSpecies::WINNABLE * reached as f64 / brief.tiles() as f64,
                flaw as u8,
            )));
        }
        let (_, range) = self.follow_proof();
        self.keep_proof();
        let Some(appeal) = self.appeal()? else {
            return Ok(Outcome::Invalid(Flaw::Vetoed as u8));
        };
        let grid = rows(self.workspace.drawn, self.workspace.drawn_len[0])?;
        let fitness = LevelSpecies::WINNABLE
            + 0.66 * grade.merit
            + 0.06 * appeal
            + 0.02 * range
            + 0.06 * brief.novelty(grid);
        match grade.flaw.or(brief.fault_in(grid)) {
            Some(flaw) => Ok(Outcome::Scored(Score::flawed(fitness, flaw as u8))),
            None if self.genome.is_empty() => Ok(Outcome::Scored(passed(appeal))),
            None => self.pass_on(appeal, evaluation),
        }
    }
}

/// Every level that passes is fitter than any that waits for its review, and that than any other.
fn passed(appeal: f64) -> Score {
    Score::sound(0.901 + 0.099 * appeal)
}

fn screened(appeal: f64) -> Score {
    Score::flawed(0.9 + 0.0009 * appeal, Flaw::Unreviewed as u8)
}
