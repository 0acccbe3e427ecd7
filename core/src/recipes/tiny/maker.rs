//! Making the level: sketch, search, and size the next sketch's gate by what the searches found.

use core::fmt;

use super::Demands;
use super::certify::{Certificate, Checked, Denial, Fault};
use super::level::{Level, course};
use super::sketch::{Crossing, Gate, Hero, Sketch};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Arena, Budget, Parts, Reader, Result, Shown, Stream, TERSE, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};
use crate::play::{Moment, Outcome, Polish, ReplayQuery, ReplaySearch, Status};

#[allow(
    clippy::large_enum_variant,
    reason = "there is one, in the job's block"
)]
enum Phase {
    Sketching,
    /// A coarse search first, since most gates are far too small or large.
    Denying(Denial),
    Solving(ReplaySearch),
    Polishing(Polish),
    Certifying(Certificate),
}

struct Maker<'m> {
    level: Level<'m>,
    stream: Stream,
    phase: Phase,
    hero: Hero,
    /// The gate of the sketch in hand, and where it is.
    gate: Gate,
    crossing: Option<Crossing>,
    /// How many sketches have had each [`Fault`].
    faults: [u32; Fault::WORDS.len()],
    /// For each [`Gate`], the tiles by which it is larger than what the hero can jump.
    excess: [i32; 3],
    attempts: u32,
}

pub(super) fn plant<'m>(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
    let demands = Demands::read(&setup.context)?;
    let maker = Maker {
        level: Level::layout(arena, &demands, &setup.context),
        stream: setup.stream,
        phase: Phase::Sketching,
        hero: Hero::default(),
        gate: Gate::Gap,
        crossing: None,
        faults: Default::default(),
        excess: [3, 2, 1],
        attempts: setup.context.params.count("attempts"),
    };
    let bytes = Level::bytes(&demands, &setup.context);
    Ok(Plant::new(arena, maker, bytes))
}

impl Maker<'_> {
    fn failures(&self) -> u32 {
        self.faults.iter().sum()
    }

    fn sketch(&mut self, demands: &Demands<'_>, budget: &mut Budget) -> Result<Checked<()>> {
        let random = &mut self.stream.child(self.failures().into()).random();
        let level = &mut self.level;
        // It is measured for each sketch, so that a checkpoint need not hold it.
        Sketch::new(demands, level.tiles, random).bare_room();
        if level.load(demands, false, budget)? {
            self.hero = Hero::measure(demands, &course(demands, level.loaded), level.state, budget);
        }
        self.gate = Gate::draw(demands, random);
        let gate = (self.gate, self.excess[self.gate as usize]);
        match Sketch::new(demands, level.tiles, random).route(self.hero, gate) {
            Ok(crossing) => self.crossing = crossing,
            Err(fault) => return Ok(Err(fault)),
        }
        let is_loaded = level.load(demands, true, budget)?;
        Ok(is_loaded.then_some(()).ok_or(Fault::Refused))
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
            Phase::Sketching => {
                let query = ReplayQuery {
                    banned: demands.requires,
                    ..demands.with()
                };
                let outcome = self.sketch(demands, budget)?;
                (Some(outcome), Phase::Denying(Denial::new(query)))
            }
            Phase::Denying(denial) => (
                denial.run((demands, self.crossing), level, budget),
                Phase::Solving(ReplaySearch::new(demands.with())),
            ),
            Phase::Solving(search) => {
                let wins = &mut |moment: &Moment| moment.status == Status::Won;
                let outcome = match search.run(&course, &mut level.search, budget, wins) {
                    None => None,
                    Some(Outcome::Stopped(node))
                        if search.trace(node, demands.info(), &mut level.search) =>
                    {
                        Some(
                            level
                                .adopt_path(demands, budget)
                                .then_some(())
                                .ok_or(Fault::Full),
                        )
                    }
                    Some(Outcome::Exhausted) => Some(Err(Fault::Unwinnable)),
                    Some(_) => Some(Err(Fault::Full)),
                };
                let polish = Polish::towards(demands.slack, demands.reaction_frames);
                (outcome, Phase::Polishing(polish))
            }
            Phase::Polishing(polish) => (
                (polish.run(&course, level.proof.get_mut(), level.state, budget)).map(|_| Ok(())),
                Phase::Certifying(Certificate::new(self.crossing)),
            ),
            Phase::Certifying(certificate) => {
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

impl Run for Maker<'_> {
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
            Fault::Unneeded => *excess = (*excess + 1).clamp(-64, 64),
            Fault::NoRoom | Fault::Unwinnable => *excess = (*excess - 1).max(-self.hero.span / 2),
            _ => {}
        }
        self.faults[fault as usize] += 1;
        self.phase = Phase::Sketching;
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "designing",
            done: self.failures(),
            total: self.attempts,
            attempt: self.failures() + 1,
            activity: match self.phase {
                Phase::Certifying(_) => "checking",
                _ => "reviewing",
            },
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut faults = (self.faults.iter().zip(Fault::WORDS)).filter(|_| !TERSE);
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
