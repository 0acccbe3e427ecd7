//! Checking a gallery: each level's own pack is verified, and must give the level.

use super::archive::{DIFFERENCE, Exhibit, PACK, are_alike};
use super::axes::{self, MOST_DETAIL};
use super::runner::{self, InnerJobs, JobOutcome, JobSizes};
use super::{curator, emitters, limits};
use crate::fail;
use crate::ground::{Arena, Parts, PartsBuf, Result, Shown};
use crate::job::{
    CLAIM_BYTES, Flow, Order, Pack, Plant, Progress, Run, Setup, Strength, Tick, reads,
};

/// The most claims that are passed on from a level's pack.
const MOST_CLAIMS: usize = 12;

pub(super) struct Audit<'m> {
    runner: InnerJobs<'m>,
    settings: &'m str,
    /// The level in hand, as its pack gives it.
    rewritten: PartsBuf<'m>,
    level: usize,
    levels: usize,
    /// `None` before its pack's check, and then 0 until that has passed.
    stage: Option<u32>,
    outcome: JobOutcome,
}

fn level(results: Parts<'_>, index: usize) -> Result<(Parts<'_>, &[u8])> {
    let level = results.groups("levels").nth(index).unwrap_or_default();
    match level.get(PACK) {
        Some(pack) => Ok((level, pack.data)),
        None => fail!(CheckFailed, "it has no pack"),
    }
}

impl<'m> Audit<'m> {
    pub fn plant(
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let (mut needs, levels) = (JobSizes::of(setup)?, results.groups("levels").count());
        for pack in results
            .groups("levels")
            .filter_map(|it| Pack::read(it.get(PACK)?.data).ok())
        {
            needs.make_room(setup.registry, &Order::Verify(pack))?;
        }
        let audit = Self {
            runner: InnerJobs::layout(arena, setup.registry, needs),
            settings: runner::keep_settings(arena, setup.context.params),
            rewritten: PartsBuf::layout(arena, needs.pack() + needs.results),
            level: 0,
            levels,
            stage: None,
            outcome: JobOutcome::new(0, 0),
        };
        Ok(Plant::new(
            arena,
            audit,
            (levels * MOST_CLAIMS + 2) * CLAIM_BYTES,
        ))
    }

    fn begin_level(&mut self, tick: &Tick<'_, '_, '_>) -> Result<()> {
        let (_, bytes) = level(tick.results.parts(), self.level)?;
        let pack =
            Pack::read(bytes).map_err(|_| crate::error!(CheckFailed, "its pack is damaged"))?;
        let is_kept = |line: &str| pack.settings().lines().any(|other| other == line);
        let is_as_asked = pack.recipe() == tick.context.params.text("recipe")
            && pack.is_complete()
            && emitters::inherited(self.settings).all(is_kept);
        if !is_as_asked {
            fail!(CheckFailed, "it is not what the gallery's settings ask for");
        }
        (self.stage, self.outcome) = (Some(0), JobOutcome::new(bytes.len(), 0));
        self.runner.errand.start(&Order::Verify(pack))
    }

    /// Passes on the claims of the level's pack, once it has been verified.
    fn verify(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let Some((job, ending)) = self.runner.errand.finish(&mut tick.crew.budget) else {
            return Ok(());
        };
        ending?;
        let about = Shown(|f| write!(f, "levels/{}", self.level));
        for claim in job.results().groups("verified").take(MOST_CLAIMS) {
            let [id, strength, says] =
                ["claim", "strength", "says"].map(|it| claim.text(it).unwrap_or_default());
            let strength = Strength::ALL.into_iter().find(|it| it.name() == strength);
            tick.claim(
                &about,
                id,
                strength.unwrap_or(Strength::Unproved),
                format_args!("{says:.200}"),
            )?;
        }
        self.stage = Some(1);
        Ok(())
    }

    /// Checks that the level is its pack's, in a cell of its own and unlike those before it.
    fn compare(&mut self, tick: &Tick<'_, '_, '_>) -> Result<()> {
        let (results, index) = (tick.results.parts(), self.level);
        let ((stored, pack), names) = (
            level(results, index)?,
            axes::read(results).unwrap_or_default(),
        );
        let exhibit = Exhibit::of(&tick.context, (pack, self.outcome.difficulty()), names)?;
        let stated = results.get("_").and_then(|it| it.cell(0, "detail"));
        let mut details =
            (1..=MOST_DETAIL).filter(|it| stated.is_none_or(|stated| stated == f64::from(*it)));
        let is_its_own = details.any(|detail| {
            self.rewritten.rewind(0);
            exhibit.is_some_and(|it| it.write((index, detail), &mut self.rewritten).is_ok())
                && self.rewritten.parts().bytes() == stored.bytes()
        });
        let mut earlier = results.groups("levels").take(index);
        if !is_its_own {
            fail!(
                CheckFailed,
                "its parts, its cell or its metrics are not those of its pack"
            );
        } else if earlier
            .any(|other| other.get("cell") == stored.get("cell") || are_alike(other, stored))
        {
            fail!(
                CheckFailed,
                "an earlier level has its cell, nearly all of its tiles, or half of its inputs"
            );
        }
        Ok(())
    }

    fn check_level(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let mut stage = match self.stage {
            None => return self.begin_level(tick),
            Some(0) => return self.verify(tick),
            Some(stage) => stage - 1,
        };
        let pack = (
            &mut self.outcome,
            level(tick.results.parts(), self.level)?.1,
        );
        let is_measured =
            (self.runner).measure((&tick.context, &mut stage), pack, &mut tick.crew.budget)?;
        self.stage = Some(stage + 1);
        if is_measured {
            self.compare(tick)?;
            tick.crew.budget.charge(tick.results.mark() as u64 / 16);
            (self.level, self.stage) = (self.level + 1, None);
        }
        Ok(())
    }

    fn check_whole(&self, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let (results, params) = (tick.results.parts(), tick.context.params);
        let (names, title) = (
            axes::read(results).unwrap_or_default(),
            results.get("title"),
        );
        let is_asked = |(name, param): (&str, &str)| {
            ["", name].contains(&params.text(param)) || self.levels == 0
        };
        let is_known = |name: &str| {
            ["axes", "plan", "levels", "_", "title", "verified"]
                .contains(&name.split('/').next().unwrap_or(name))
        };
        let is_twice = |name: &str| results.iter().filter(|it| it.name == name).count() > 1;
        let misplaced = (results.iter().map(|part| part.name))
            .find(|name| !is_known(name) || (!name.starts_with("levels/") && is_twice(name)));
        if let Some(name) = misplaced {
            fail!(CheckFailed, "the part `{name}` has no place in it");
        } else if results.get("_").map(|it| it.columns) != title.map(|_| "detail,tries") {
            fail!(CheckFailed, "it lacks its `detail` and `tries`");
        } else if self.levels > limits(params).0
            || !names
                .into_iter()
                .zip(["x_metric", "y_metric"])
                .all(is_asked)
        {
            fail!(CheckFailed, "it is not what its settings ask for");
        } else if title.is_some()
            && !reads(
                title,
                &curator::title(params.text("recipe"), self.levels, names),
            )
        {
            fail!(CheckFailed, "its `title` is not that of its levels");
        }
        tick.check_finished(title.is_some())?;
        let says = format_args!(
            "Each level has a cell of its own, and any two of one size differ in {DIFFERENCE}% of their tiles."
        );
        tick.claim(&"", "cells", Strength::Proved, says)
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.level == self.levels {
            return self.check_whole(tick).map(|()| Flow::Done);
        }
        let (number, checked) = (self.level + 1, self.check_level(tick));
        checked.map_err(|error| error.within(format_args!("level {number}")))?;
        Ok(Flow::Pending)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            done: self.level as u32,
            total: self.levels as u32,
            ..Progress::default()
        }
    }
}
