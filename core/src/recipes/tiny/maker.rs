//! Making the level: sketch, search, and size the next sketch's gate by what the searches found.

use core::fmt;

use super::Demands;
use super::certify::{Certificate, Checked, Flaw, GateSearch};
use super::hero::HeroReach;
use super::level::{SketchedLevel, course};
use super::sketch::{Crossing, Sketch};
use super::tiers::Obstacle;
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Arena, Budget, Parts, Reader, Result, Shown, Stream, TERSE, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};
use crate::play::{PlayedFrame, Polish, ReplayQuery, ReplaySearch, SearchEnd, Status};

#[allow(
    clippy::large_enum_variant,
    reason = "there is one, in the job's block"
)]
enum SketchPhase {
    Sketching,
    /// A coarse search first, since most gates are far too small or large.
    Denying(GateSearch),
    Solving(ReplaySearch),
    Polishing(Polish),
    Certifying(Certificate),
}

struct Generator<'m> {
    level: SketchedLevel<'m>,
    stream: Stream,
    phase: SketchPhase,
    hero: HeroReach,
    /// The gate of the sketch in hand, and where it is.
    gate: Obstacle,
    crossing: Option<Crossing>,
    /// How many sketches have had each [`Flaw`].
    faults: [u32; Flaw::WORDS.len()],
    /// For each [`Obstacle`], the tiles by which it is larger than what the hero can jump.
    excess: [i32; 3],
    attempts: u32,
}

pub(super) fn plant<'m>(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
    let demands = Demands::read(&setup.context)?;
    let maker = Generator {
        level: SketchedLevel::layout(arena, &demands, &setup.context),
        stream: setup.stream,
        phase: SketchPhase::Sketching,
        hero: HeroReach::default(),
        gate: Obstacle::Gap,
        crossing: None,
        faults: Default::default(),
        excess: [3, 2, 1],
        attempts: setup.context.params.count("attempts"),
    };
    let bytes = SketchedLevel::bytes(&demands, &setup.context);
    Ok(Plant::new(arena, maker, bytes))
}

impl Generator<'_> {
    fn failures(&self) -> u32 {
        self.faults.iter().sum()
    }

    fn sketch(&mut self, demands: &Demands<'_>, budget: &mut Budget) -> Result<Checked<()>> {
        let random = &mut self.stream.child(self.failures().into()).random();
        let level = &mut self.level;
        // It is measured for each sketch, so that a checkpoint need not hold it.
        Sketch::new(demands, level.tiles, random).bare_room();
        if level.load(demands, false, budget)? {
            self.hero =
                HeroReach::measure(demands, &course(demands, level.loaded), level.state, budget);
        }
        self.gate = Obstacle::draw(demands, random);
        let gate = (self.gate, self.excess[self.gate as usize]);
        match Sketch::new(demands, level.tiles, random).route(self.hero, gate) {
            Ok(crossing) => self.crossing = crossing,
            Err(fault) => return Ok(Err(fault)),
        }
        let is_loaded = level.load(demands, true, budget)?;
        Ok(is_loaded.then_some(()).ok_or(Flaw::Refused))
    }

    /// Works on the sketch in hand. Gives its metrics if it is certified.
    fn attempt(
        &mut self,
        demands: &Demands<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Checked<[u32; 4]>>> {
        let level = &mut self.level;
        let course = course(demands, level.loaded);
        let (outcome, next) = match &mut self.phase {
            SketchPhase::Sketching => {
                let query = ReplayQuery {
                    banned: demands.requires,
                    ..demands.with()
                };
                let outcome = self.sketch(demands, budget)?;
                (Some(outcome), SketchPhase::Denying(GateSearch::new(query)))
            }
            SketchPhase::Denying(denial) => (
                denial.run((demands, self.crossing), level, budget),
                SketchPhase::Solving(ReplaySearch::new(demands.with())),
            ),
            SketchPhase::Solving(search) => {
                let wins = &mut |moment: &PlayedFrame| moment.status == Status::Won;
                let outcome = match search.run(&course, &mut level.search, budget, wins) {
                    None => None,
                    Some(SearchEnd::Stopped(node))
                        if search.trace(node, demands.info(), &mut level.search) =>
                    {
                        Some(
                            level
                                .adopt_path(demands, budget)
                                .then_some(())
                                .ok_or(Flaw::Full),
                        )
                    }
                    Some(SearchEnd::Exhausted) => Some(Err(Flaw::Unwinnable)),
                    Some(_) => Some(Err(Flaw::Full)),
                };
                let polish = Polish::towards(demands.slack, demands.reaction_frames);
                (outcome, SketchPhase::Polishing(polish))
            }
            SketchPhase::Polishing(polish) => (
                (polish.run(&course, level.proof.get_mut(), level.state, budget)).map(|_| Ok(())),
                SketchPhase::Certifying(Certificate::new(self.crossing)),
            ),
            SketchPhase::Certifying(certificate) => {
                let outcome = certificate.run(demands, level, budget)?;
                return Ok(outcome.map(|outcome| outcome.map(|()| certificate.metrics)));
            }
        };
        if outcome == Some(Ok(())) {
            self.phase = next;
        }
        Ok(outcome.and_then(|outcome| outcome.err()).map(Err))
    }
}

impl Run for Generator<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let demands = Demands::read(&tick.context)?;
        if self.failures() >= self.attempts {
            let why = Shown(|f| self.explain(f));
            fail!(NothingFound, "no level in {} attempts{why}", self.attempts);
        }
        let fault = match self.attempt(&demands, &mut tick.crew.budget)? {
            None => return Ok(Flow::Pending),
            Some(Ok(metrics)) => {
                (self.level).write((&demands, &tick.context), metrics, tick.results)?;
                return Ok(Flow::Done);
            }
            Some(Err(fault)) => fault,
        };
        let excess = &mut self.excess[self.gate as usize];
        match fault {
            Flaw::Unneeded => *excess = (*excess + 1).clamp(-64, 64),
            Flaw::NoRoom | Flaw::Unwinnable => *excess = (*excess - 1).max(-self.hero.span / 2),
            _ => {}
        }
        self.faults[fault as usize] += 1;
        self.phase = SketchPhase::Sketching;
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "designing",
            done: self.failures(),
            total: self.attempts,
            attempt: self.failures() + 1,
            activity: match self.phase {
                SketchPhase::Certifying(_) => "checking",
                _ => "reviewing",
            },
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut faults = (self.faults.iter().zip(Flaw::WORDS)).filter(|_| !TERSE);
        match faults.by_ref().max_by_key(|(count, _)| **count) {
            Some((count @ 1.., words)) => write!(f, "; in {count}, the sketch {words}"),
            _ => Ok(()),
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        out.put(&(self.faults, self.excess));
    }

    fn restore(
        &mut self,
        _: &Context<'_>,
        _: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        if let Some(state) = state {
            let most = self.attempts;
            (self.faults, self.excess) =
                state.take_if(|(faults, excess): &([u32; _], [i32; _])| {
                    faults.iter().all(|count| *count <= most)
                        && excess.iter().all(|tiles| (-64..=64).contains(tiles))
                })?;
        }
        Ok(())
    }
}
