//! Surveying a world that is already drawn: a pack's, whose inputs and tables must be right too, or
//! one that the user has edited and gives as `rows` and `rooms`, for which those are found.

use super::report;
use crate::design::world::plan::WorldPlan;
use crate::design::world::survey::WorldSurvey;
use crate::design::world::wishes::{MAX_ROOMS, Wishes};
use crate::evolve::Slots;
use crate::ground::{Arena, Budget, Design, Parts, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Strength, Tick, is_proof};
use crate::play::{Inputs, Tiles, check_level};
use crate::{error, fail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Of {
    Pack,
    Given,
}

pub(super) struct Audit<'m> {
    of: Of,
    slots: Slots<'m>,
    survey: WorldSurvey<'m>,
    proof: Inputs<'m>,
    rewritten: PartsBuf<'m>,
    plan: &'m mut [WorldPlan],
    has_begun: bool,
}

impl<'m> Audit<'m> {
    pub fn plant(of: Of, wishes: &Wishes<'_>, slots: usize, arena: &mut Arena<'m>) -> Plant<'m> {
        let audit = Self {
            of,
            slots: Slots::layout(
                arena,
                slots.min(wishes.rooms),
                WorldSurvey::scratch_words(wishes),
                0,
            ),
            survey: WorldSurvey::layout(arena, wishes),
            proof: Inputs::layout(arena, WorldSurvey::most_inputs(wishes)),
            rewritten: PartsBuf::layout(arena, report::part_bytes(wishes)),
            plan: arena.each(1, |_, _| WorldPlan::default()),
            has_begun: false,
        };
        Plant::new(
            arena,
            audit,
            if of == Of::Pack {
                3 * CLAIM_BYTES
            } else {
                report::part_bytes(wishes)
            },
        )
    }

    fn begin(&mut self, wishes: &Wishes<'_>, parts: Parts<'_>, budget: &mut Budget) -> Result<()> {
        let design = Design::from(parts);
        check_level(design.grid("rows")?, wishes.game(), Tiles::Whole)?;
        self.plan[0].read(wishes, parts, design.grid("rows")?)?;
        self.survey.begin(wishes, &self.plan[0], &design, budget)
    }

    /// Writes the parts that follow from the tiles and the proof.
    fn rewrite(
        &mut self,
        wishes: &Wishes<'_>,
        parts: Parts<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (world, orders) = ((wishes, &self.plan[0]), &mut [0; MAX_ROOMS][..wishes.rooms]);
        if !self.survey.follow(world, self.proof.get(), orders, budget) {
            fail!(CheckFailed, "its inputs do not win");
        }
        report::write(
            world,
            Design::from(parts).grid("rows")?,
            (self.proof.get(), orders),
            &mut self.rewritten,
        )
    }

    fn begin_pack(&mut self, wishes: &Wishes<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        if tick.results.mark() == 0 {
            fail!(CheckFailed, "the pack holds no world");
        }
        tick.check_finished(true)?;
        let (parts, budget, game) = (tick.results.parts(), &mut tick.crew.budget, wishes.game());
        self.begin(wishes, parts, budget)?;
        let inputs = parts.get("inputs").filter(|it| is_proof(it, game));
        self.proof.read(
            &inputs.ok_or_else(|| error!(CheckFailed, "it has no table of inputs"))?,
            game,
        )?;
        self.rewrite(wishes, parts, budget)?;
        let mut written = self.rewritten.parts().iter();
        match parts
            .iter()
            .find(|part| written.next() != Some(*part))
            .or_else(|| written.next())
        {
            Some(part) => fail!(
                CheckFailed,
                "its `{}` is not what its tiles and inputs give",
                part.name
            ),
            None => self
                .survey
                .begin(wishes, &self.plan[0], &parts.into(), budget),
        }
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let context = tick.context;
        let (wishes, given) = (
            &Wishes::read(&context)?,
            context.design.layers().last().unwrap_or_default(),
        );
        match (core::mem::replace(&mut self.has_begun, true), self.of) {
            (false, Of::Pack) => return self.begin_pack(wishes, tick).map(|()| Flow::Pending),
            (false, Of::Given) => {
                return self
                    .begin(wishes, given, &mut tick.crew.budget)
                    .map(|()| Flow::Pending);
            }
            (true, _) => {}
        }
        match self
            .survey
            .run((wishes, &self.plan[0]), &mut self.slots, tick.crew)?
        {
            None => return Ok(Flow::Pending),
            Some(Some(fault)) => fail!(CheckFailed, "{fault}"),
            Some(None) => {}
        }
        if self.of == Of::Given {
            self.survey.prove(&mut self.proof);
            self.rewrite(wishes, given, &mut tick.crew.budget)?;
            return tick
                .results
                .extend("", self.rewritten.parts())
                .map(|()| Flow::Done);
        }
        tick.claim(&"", "wins", Strength::Proved, "The inputs win.")?;
        let says = "No search of a room gets past a gate, or to the exit, without the pickups before it. Those at an obstacle are the finest.";
        tick.claim(&"", "gates", Strength::Searched, says)?;
        let says = "From each doorway that is reached, with each number of pickups, a win is found. One state of arrival stands for each.";
        tick.claim(&"", "no_soft_lock", Strength::Searched, says)
            .map(|()| Flow::Done)
    }

    fn progress(&self) -> Progress {
        let (done, total) = self.survey.progress();
        Progress {
            phase: "playing the world",
            done,
            total: total.max(1),
            ..Progress::default()
        }
    }
}
