//! The `check` recipe: the assessment of a level that the user gives.

mod audit;

use crate::design::assess::{self, Assessment, Subject};
use crate::design::workbench::PLAY_PARAMS;
use crate::evolve::Context;
use crate::ground::{
    About, Arena, Budget, Param, ParamKind, Parts, PartsBuf, Preset, Reader, Result, Stream,
};
use crate::job::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};
use crate::play::{Tiles, check_level};

pub(crate) struct CheckRecipe;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("requires", ParamKind::Text, "",
        "Buttons and kinds of tile that the level is meant to need. `unneeded` names those that a win does without."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "check",
        revision: 1,
        help: "Checks the level `rows`: whether it can be won, its soft locks, what it needs, what is unused, and its difficulty.",
    },
    tables: &[PARAMS, assess::PARAMS, PLAY_PARAMS],
    defaults: include_str!("stored.ini"),
    presets: &[Preset {
        name: "small",
        help: "Low limits, for firmware.",
        settings: "max_states=1440\nmax_inputs=128",
    }],
    species: &[],
};

/// A chapter's size is not known beforehand, so its progress is half at this much work.
const HALF_WORK: u64 = 4_000_000;

impl Recipe for CheckRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        Subject::uses(context, name)
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let (checking, chapter_bytes) = Checking::layout(setup, arena)?;
        Ok(Plant::new(arena, checking, chapter_bytes.iter().sum()))
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::plant(setup, results, arena)
    }
}

struct Checking<'m> {
    assessment: Assessment<'m>,
    stream: Stream,
    /// The work done on the chapter in hand.
    work: u64,
}

impl<'m> Checking<'m> {
    /// It comes with the most bytes that each chapter writes.
    fn layout(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<(Self, [usize; 5])> {
        let subject = Subject::read(&setup.context, setup.stream)?;
        let (question, inputs) = (subject.question, setup.context.params.count("max_inputs"));
        check_level(question.grid, question.rules.game.info(), Tiles::Whole)?;
        let checking = Self {
            assessment: Assessment::layout(arena, &subject, inputs as usize)?,
            stream: setup.stream,
            work: 0,
        };
        Ok((
            checking,
            Assessment::chapter_bytes(&subject, inputs as usize),
        ))
    }

    /// Works until the budget is spent, or says that it has added a chapter to `out`.
    fn write_chapter(
        &mut self,
        context: &Context<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (subject, before) = (Subject::read(context, self.stream)?, budget.used());
        while !budget.is_spent() {
            if self.assessment.run(&subject, out, budget)? {
                self.work = 0;
                return Ok(true);
            }
        }
        self.work += budget.used() - before;
        Ok(false)
    }
}

impl Run for Checking<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let is_written = self.write_chapter(&tick.context, tick.results, &mut tick.crew.budget)?;
        Ok(match self.assessment.chapter() {
            None => Flow::Done,
            Some(_) if is_written => Flow::Milestone,
            Some(_) => Flow::Pending,
        })
    }

    fn progress(&self) -> Progress {
        let (chapter, total) = (self.assessment.chapter(), 10_000);
        let left = chapter.map_or(0, |_| total * HALF_WORK / (HALF_WORK + self.work));
        Progress {
            phase: chapter.map_or("checking", |chapter| chapter.phase()),
            done: (total - left) as u32,
            total: total as u32,
            ..Progress::default()
        }
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        results: Parts<'_>,
        _: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        (self.assessment).restore(&Subject::read(context, self.stream)?, results)
    }
}
