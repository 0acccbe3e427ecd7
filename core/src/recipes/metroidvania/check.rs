//! The check: finish the world, survey it exactly, and play it to the end.

use super::brief::{Brief, open_share};
use super::exact::{self, ExactSurvey};
use super::fitness::carve;
use super::flaw::{FLAWS, Flaw};
use super::gifts::Menu;
use super::plan::MapPlan;
use super::powerups::MECHANIC_BYTES;
use super::walk::PlanWalk;
use super::{claims, finish, tour};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Trial};
use crate::fail;
use crate::games::metroidvania::{self, INFO, MAX_ENEMIES, MAX_POWERUPS, Metroidvania, World};
use crate::ground::{About, Arena, Budget, Design, Error, Grid, PartsBuf, Result, Scratch};
use crate::job::Claims;
use crate::play::{
    Course, Game, Input, Inputs, Query, Search, SearchMemory, Status, Switch, Tiles, Verdict,
    check_level,
};

/// The states that the search for a proof may visit for each tile, unless `max_states` is set.
const STATES_PER_TILE: usize = 50;
/// What a unit of that search's work counts for. It plays frame by frame, and misses the cache.
const SEARCH_COST: u64 = 3;

/// The stages use the same words in turn, each for a memory of its own.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box one in")]
enum CheckStep {
    Begin,
    Walk(PlanWalk),
    Survey(ExactSurvey),
    /// Loading this piece.
    Load(usize),
    Search(Search),
    Replay(ProofCursor),
}

/// The input that comes next, and the frames before it.
#[derive(Default)]
struct ProofCursor {
    next: usize,
    frames: u32,
}

struct CheckProgress {
    stage: CheckStep,
    /// The ground that each stage of the world adds, and the stages that need backtracking.
    ground: [u32; MAX_POWERUPS + 1],
    backtracks: u32,
}

struct Playing<'m> {
    level: &'m mut [u64],
    state: &'m mut [u64],
    inputs: Inputs<'m>,
    search: SearchMemory<'m>,
}

struct Limits {
    size: (usize, usize),
    max_states: u32,
}

impl Limits {
    fn new(context: &Context<'_>, size: (usize, usize)) -> Self {
        let usual = (STATES_PER_TILE * size.0 * size.1).max(10_000) as u32;
        let max_states = context
            .params
            .int("max_states")
            .map_or(usual, |most| most as u32);
        Self { size, max_states }
    }

    fn tiles(&self) -> usize {
        self.size.0 * self.size.1
    }

    fn max_inputs(&self) -> usize {
        self.tiles() / 2 + 64
    }

    fn walking<'m>(&self, arena: &mut Arena<'m>) -> (tour::TourMemory<'m>, &'m mut [u32]) {
        (
            tour::TourMemory::layout(arena, self.size),
            arena.slice(self.tiles()),
        )
    }

    fn playing<'m>(&self, arena: &mut Arena<'m>) -> Playing<'m> {
        Playing {
            level: arena.slice(World::words(self.size.0, self.size.1)),
            state: arena.slice(INFO.state_words),
            inputs: Inputs::layout(arena, self.max_inputs()),
            search: SearchMemory::layout_for_merging(arena, &INFO, self.tiles(), self.max_states),
        }
    }

    fn course<'a>(&self, level: &'a [u64]) -> Course<'a> {
        Course {
            game: &Metroidvania,
            level,
            size: self.size,
            mechanic: None,
        }
    }
}

/// Whether the design is a finished world, and no species has a newer plan in front of that.
fn is_finished(design: &Design<'_>) -> bool {
    let names = ["rows", "plan/terrain", "plan/powerups", "plan/layout"];
    let mut layers = design.layers();
    layers.find_map(|parts| names.iter().find(|name| parts.get(name).is_some())) == Some(&"rows")
}

pub(super) struct Check;

impl Judge for Check {
    fn about(&self) -> About {
        About {
            id: "metroidvania.check",
            revision: 1,
            help: "Every powerup is needed, there is no soft lock, and the inputs win.",
        }
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) {
        Menu::read(context, Brief::read(context).is_paper).name_guests(name);
    }

    fn flaws(&self) -> &[&'static str] {
        FLAWS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let limits = Limits::new(context, Brief::checked(context)?.size);
        let words = [
            Arena::words_of(|arena| limits.walking(arena)),
            Arena::words_of(|arena| exact::ExactMemory::layout(arena, limits.size)),
            Arena::words_of(|arena| limits.playing(arena)),
        ];
        let powerups = MAX_POWERUPS * (4 * PartsBuf::OVERHEAD + MECHANIC_BYTES + 128);
        Ok(Sizes {
            genome_bytes: 0,
            parts_bytes: 2 * limits.tiles()
                + powerups
                + MAX_ENEMIES * 24
                + Input::part_bytes(limits.max_inputs())
                + 2048,
            scratch_words: Scratch::words_for::<CheckProgress>(
                words.into_iter().max().unwrap_or(0),
            ),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, brief) = (trial.context, Brief::read(&trial.context));
        let Some(out) = trial.out.as_deref_mut() else {
            fail!(
                BadValue,
                "the Metroidvania's check needs somewhere to write its proof"
            );
        };
        let is_stored = is_finished(&context.design);
        let grid = context
            .design
            .grid(if is_stored { "rows" } else { "plan/terrain" })?;
        let (now, words) = trial.scratch.resume(|| CheckProgress {
            stage: CheckStep::Begin,
            ground: [0; MAX_POWERUPS + 1],
            backtracks: 0,
        });
        let mut exam = CheckSlice {
            context,
            brief,
            limits: Limits::new(&context, (grid.width(), grid.height())),
            grid,
            is_stored,
            out,
            budget: trial.budget,
        };
        match exam.run(now, words) {
            Ok(()) => Ok(Outcome::Scored(Score::sound(1.0))),
            Err(Halt::Pending) => Ok(Outcome::Pending),
            Err(Halt::Flawed(flaw)) => Ok(Outcome::Invalid(flaw as u8)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

/// Why a stage has not been passed.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box one in")]
enum Halt {
    Pending,
    Flawed(Flaw),
    Failed(Error),
}

impl From<Flaw> for Halt {
    fn from(flaw: Flaw) -> Self {
        Self::Flawed(flaw)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type CheckedWorld = core::result::Result<(), Halt>;

/// One slice of the check.
struct CheckSlice<'a, 'm> {
    context: Context<'a>,
    brief: Brief<'a>,
    limits: Limits,
    /// The finished world if it is stored, or else the plan's terrain.
    grid: Grid<'a>,
    is_stored: bool,
    out: &'a mut PartsBuf<'m>,
    budget: &'a mut Budget,
}

impl<'a> CheckSlice<'a, '_> {
    fn run(&mut self, now: &mut CheckProgress, words: &mut [u64]) -> CheckedWorld {
        while !self.budget.is_spent() {
            now.stage = match &mut now.stage {
                CheckStep::Begin if self.is_stored => CheckStep::Survey(ExactSurvey::new()),
                CheckStep::Begin => CheckStep::Walk(PlanWalk::new(&self.plan()?)),
                CheckStep::Walk(walk) => {
                    self.finish(walk, words)?;
                    CheckStep::Survey(ExactSurvey::new())
                }
                _ if self.brief.is_paper => return Ok(self.conclude(now, None)?),
                CheckStep::Survey(survey) => {
                    self.survey(survey, words)?;
                    (now.ground, now.backtracks) = (survey.ground, survey.backtracks);
                    CheckStep::Load(0)
                }
                CheckStep::Load(piece) => self.load(*piece, words)?,
                CheckStep::Search(search) => {
                    self.search(search, words)?;
                    CheckStep::Replay(ProofCursor::default())
                }
                CheckStep::Replay(replay) => {
                    let mut memory = carve(words, |arena| self.limits.playing(arena))?;
                    self.replay(replay, &mut memory)?;
                    let proof = (memory.inputs.get(), replay.frames);
                    return Ok(self.conclude(now, Some(proof))?);
                }
            };
        }
        Err(Halt::Pending)
    }

    fn plan(&self) -> Result<MapPlan<'a>> {
        MapPlan::read(&self.context.design, &self.brief)
    }

    fn reaction(&self) -> u32 {
        self.context.params.count("reaction_frames")
    }

    fn finish(&mut self, walk: &mut PlanWalk, words: &mut [u64]) -> CheckedWorld {
        let (mut memory, stack) = carve(words, |arena| self.limits.walking(arena))?;
        let plan = self.plan()?;
        let found = walk.run(&plan, &self.brief, &mut memory, self.budget);
        let found = found.ok_or(Halt::Pending)?;
        if found.places.len() < plan.powerups.len() + 2 {
            return Err(found.flaw.unwrap_or(Flaw::OutOfReach).into());
        }
        finish::write(&plan, &self.brief, (found, memory.seen), stack, self.out)?;
        self.budget.charge(self.limits.tiles() as u64);
        Ok(())
    }

    fn survey(&mut self, survey: &mut ExactSurvey, words: &mut [u64]) -> CheckedWorld {
        let (size, (least, most)) = (self.limits.size, self.brief.powerups());
        let mut memory = carve(words, |arena| exact::ExactMemory::layout(arena, size))?;
        let design = self.context.design.with(self.out.parts());
        let (grid, powerups) = (design.grid("rows")?, metroidvania::powerups(&design)?);
        if !(least..=most).contains(&powerups.len()) {
            return Err(Flaw::Count.into());
        } else if !survey.has_begun() {
            check_level(grid, &INFO, Tiles::Whole)?;
        }
        let verdict = survey.run(&grid, &powerups, &mut memory, self.budget);
        verdict.ok_or(Halt::Pending)??;
        if let Some(flaw) = self.brief.pacing(&survey.ground[..=powerups.len()], 0.0) {
            return Err(flaw.into());
        }
        self.out
            .grid("regions", Grid::new(size.0, memory.regions))?;
        self.budget.charge(self.limits.tiles() as u64 / 16);
        Ok(())
    }

    /// Loads one piece of the world, and gives the stage that follows.
    fn load(&mut self, piece: usize, words: &mut [u64]) -> Result<CheckStep> {
        let mut memory = carve(words, |arena| self.limits.playing(arena))?;
        let design = self.context.design.with(self.out.parts());
        World::load(&design, piece, memory.level)?;
        self.budget.charge(1 + self.limits.tiles() as u64 / 2);
        Ok(match design.get("inputs").filter(|_| self.is_stored) {
            _ if piece + 1 < World::PIECES => CheckStep::Load(piece + 1),
            Some(table) => {
                memory.inputs.read(&table, &INFO)?;
                CheckStep::Replay(ProofCursor::default())
            }
            None => {
                let query = Query::best_first(self.limits.max_states, self.reaction());
                CheckStep::Search(Search::new(query))
            }
        })
    }

    fn search(&mut self, search: &mut Search, words: &mut [u64]) -> CheckedWorld {
        let mut memory = carve(words, |arena| self.limits.playing(arena))?;
        let course = self.limits.course(memory.level);
        let mut share = Budget::new(self.budget.left().div_ceil(SEARCH_COST));
        let verdict = search.run(&course, &mut memory.search, &mut share);
        self.budget.charge(SEARCH_COST * share.used());
        let is_solved = verdict.ok_or(Halt::Pending)? == Verdict::Solvable;
        let route = search.winners().next().filter(|_| is_solved);
        let route = route.ok_or(Flaw::NoProof)?;
        if !search.trace(route, &INFO, &memory.search, &mut memory.inputs) {
            return Err(Flaw::NoProof.into());
        }
        self.budget.charge(memory.inputs.get().len() as u64);
        Ok(())
    }

    fn replay(&mut self, replay: &mut ProofCursor, memory: &mut Playing<'_>) -> CheckedWorld {
        let (course, reaction) = (self.limits.course(memory.level), self.reaction());
        if replay.next == 0 {
            Metroidvania.start(course.level, memory.state);
        }
        while !self.budget.is_spent() {
            let input = memory.inputs.get().get(replay.next);
            let input = *input.ok_or(Flaw::ProofLoses)?;
            let mut runner = course.resume(memory.state, Switch::default(), Status::Playing);
            let ending = runner.play([input], self.budget, |_, _| {});
            (replay.next, replay.frames) = (replay.next + 1, replay.frames + ending.frames);
            match ending.status {
                Status::Playing if input.frames < reaction => return Err(Flaw::Hasty.into()),
                Status::Playing => {}
                Status::Lost => return Err(Flaw::ProofLoses.into()),
                Status::Won => return Ok(()),
            }
        }
        Err(Halt::Pending)
    }

    /// Writes the rest of the result. Only the `paper` method has no `proof`.
    fn conclude(&mut self, now: &CheckProgress, proof: Option<(&[Input], u32)>) -> Result<()> {
        let (design, out) = (&self.context.design, &mut *self.out);
        let mut titles = design
            .layers()
            .take_while(|parts| self.is_stored || parts.get("rows").is_none());
        if !titles.any(|parts| parts.get("title").is_some()) {
            out.text("title", finish::title(&self.grid))?;
        }
        out.text("rules", INFO.about.help)?;
        if let Some(mut claims) = Claims::of(&self.context, out) {
            claims::write(&self.context, &mut claims, proof.is_none())?;
        }
        let Some((inputs, frames)) = proof else {
            return out.text(
                "proved",
                "Unproved: the published method does not play its worlds.",
            );
        };
        Input::write(inputs, &INFO, "inputs", out)?;
        out.text(
            "proved",
            "Proved: the inputs win. Without any one powerup the exit cannot be reached, and each \
             opens new ground. The exit can be reached from wherever the player can come to stand.",
        )?;
        let stages = now.ground.iter().filter(|tiles| **tiles > 0).count() as u32;
        let counts = [
            stages - 1,
            now.ground.iter().sum(),
            now.backtracks,
            frames,
            inputs.len() as u32,
        ];
        let [powerups, ground, backtracks, frames, actions] = counts.map(f64::from);
        let open = libm::round(open_share(&now.ground) * 1e3) / 1e3;
        let values = [powerups, ground, open, backtracks, frames, actions];
        out.record(
            "metrics",
            "powerups,ground,open_share,backtracks,frames,actions",
            &values,
        )
    }
}
