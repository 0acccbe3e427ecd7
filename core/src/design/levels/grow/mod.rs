//! Generators that start from the route. They play the game's own step, so they run in slices, as
//! the first stage of a new genome's evaluation. What they make is likely to pass, and proves nothing.

mod dungeon;
mod flight;
mod ground;
#[cfg_attr(not(feature = "like"), path = "no_mimicry.rs")]
mod mimicry;
mod plan;
mod route;

use self::mimicry::Mimicry;
pub(super) use self::mimicry::{StyleMemory, check_examples, usual_size};
use self::route::RouteBuilder;
use super::canvas::Canvas;
use super::furnish::Stock;
use super::genome::GenomeMut;
use super::traits::EntityProbe;
use super::variation::LevelMutator;
use super::{Brief, Checked, Flaw};
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Design, PartsBuf, Random, Result, Stream};
use crate::play::Edge;

/// What a generator works on and with.
pub(super) struct Plot<'a, 'm> {
    pub brief: &'a Brief<'a>,
    pub design: &'a Design<'a>,
    pub genome: GenomeMut<'a>,
    /// Room for a copy of the tiles.
    pub backup: &'a mut [u8],
    pub bench: &'a mut Workbench<'m>,
    pub style_memory: &'a mut StyleMemory<'m>,
    /// Room for the parts of a trial level.
    pub drawn: &'a mut [u8],
    pub budget: &'a mut Budget,
}

impl Plot<'_, '_> {
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::over(self.brief, self.genome.tiles)
    }

    /// The draws for the level's plan, or for one try at one of its moves.
    fn stream(&self, beat: Option<(u32, u32)>) -> Stream {
        let head = &self.genome.head;
        let plan = Stream::new(head.seed.into());
        beat.map_or(plan, |(beat, tries)| {
            let salt = head.salts[(beat as usize).min(head.salts.len() - 1)];
            [beat, tries, salt.into()]
                .into_iter()
                .fold(plan, |it, step| it.child(step.into()))
        })
    }

    fn random(&self, beat: Option<(u32, u32)>) -> Random {
        self.stream(beat).random()
    }

    /// Loads a trial level that `fill` draws, given the canvas. Says whether the game would have it.
    pub fn load(
        &mut self,
        (width, height): (usize, usize),
        fill: &dyn Fn(&Canvas<'_>, &mut [u8]),
    ) -> Result<bool> {
        let (brief, mut parts) = (self.brief, PartsBuf::new(self.drawn));
        let canvas = Canvas::over(brief, self.genome.tiles);
        parts.draw("rows", width, height, |tiles| {
            fill(&canvas, tiles);
            // A game may refuse a level with no exit, so there is one where nobody can get to it.
            if let Some(exit) = brief.palette.exit.filter(|_| !brief.info().touch_to_win) {
                tiles[width * height - 1] = exit;
            }
        })?;
        self.budget.charge((width * height) as u64 / 2);
        let design = self.design.with(parts.parts());
        self.bench
            .offer_alone(brief.rules.game, &design, self.budget)
    }
}

/// A genome's tiles being grown.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
pub(super) enum Growth {
    Probing(EntityProbe),
    Routing(RouteBuilder),
    Mimicking(Mimicry),
}

/// How a generator stands.
enum GrowthStatus {
    Going,
    Done,
    /// It has nothing that suits the brief.
    Failed,
    /// What it made is not worth a search.
    Flawed(Flaw),
}

impl Growth {
    pub fn new() -> Self {
        Self::Probing(EntityProbe::default())
    }

    /// Whether a generator here can draw the level. The others start from blocks.
    pub fn suits(brief: &Brief<'_>) -> bool {
        let (palette, least) = (&brief.palette, brief.size.0.min(brief.size.1));
        let has_goal =
            palette.exit.is_some_and(|exit| !brief.keeps(exit)) || brief.exit_side().is_some();
        let kept = (0..brief.tiles())
            .filter(|tile| brief.is_kept(*tile))
            .count();
        has_goal
            && !brief.paper
            && least >= 8
            && (brief.section.of > 1 || brief.is_endless() || kept <= brief.tiles() / 20)
    }

    /// Whether blocks will do as well, unless the hero walks on ceilings. Where a search is cheap
    /// and there are only walls and hazards to place, evolution is done before a route is grown.
    pub fn is_optional(brief: &Brief<'_>) -> bool {
        let (game, is_closed) = (brief.info(), brief.edges() == [Edge::Solid; 4]);
        game.discrete
            && brief.is_side_view()
            && is_closed
            && !game.entities.iter().any(|it| brief.may_have(it))
    }

    /// Goes on to the generator that suits the brief and the hero.
    fn choose(&mut self, probe: &EntityProbe, plot: &mut Plot<'_, '_>) -> GrowthStatus {
        let (brief, hero) = (plot.brief, probe.hero);
        let stock = Stock::new(brief, probe.purposes, &mut plot.random(None));
        *self = if brief.is_styled {
            Self::Mimicking(Mimicry::new(hero, stock))
        } else if hero.walks.contains(&0) || Self::is_optional(brief) && !hero.inverts {
            return GrowthStatus::Failed;
        } else if brief.is_side_view() {
            Self::Routing(RouteBuilder::new(plot, hero, stock))
        } else {
            return dungeon::dig(plot, &hero, stock);
        };
        GrowthStatus::Going
    }

    /// Does a little of the work. Gives nothing until the tiles are there.
    #[inline(never)]
    pub fn run(&mut self, plot: &mut Plot<'_, '_>) -> Result<Option<Checked<()>>> {
        let progress = match self {
            Self::Probing(probe) => match probe.run(plot)? {
                false => GrowthStatus::Going,
                true => {
                    let probe = *probe;
                    self.choose(&probe, plot)
                }
            },
            Self::Routing(route) => route.run(plot)?,
            Self::Mimicking(mimicry) => mimicry.run(plot)?,
        };
        match progress {
            GrowthStatus::Going => return Ok(None),
            GrowthStatus::Flawed(flaw) => return Ok(Some(Err(flaw))),
            GrowthStatus::Done => {}
            GrowthStatus::Failed => {
                let random = &mut plot.random(None);
                LevelMutator::new(plot.brief, plot.design, random).blocks(&mut plot.genome);
            }
        }
        plot.budget.charge(2 * plot.brief.tiles() as u64);
        plot.genome.head.ungrown = 0;
        Ok(Some(Ok(())))
    }
}
