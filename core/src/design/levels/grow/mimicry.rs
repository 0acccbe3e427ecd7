//! A level in the style of the user's examples. The hero's reach is measured, the open tiles are
//! quilted to suit it, and a level that is not like enough is dropped before any search.

use super::flight::{Brink, Envelope, Means, Script, fly};
use super::{GrowthStatus, Plot};
use crate::design::lack::Lack;
use crate::design::levels::canvas::UNDECIDED;
use crate::design::levels::furnish::{Stock, furnish};
use crate::design::levels::genome::GenomeSpot;
use crate::design::levels::traits::{HeroMoves, Purpose};
use crate::design::levels::{Brief, Flaw};
use crate::design::style::{Examples, JumpReach, Style, Terms, TileConstraint, footing};
use crate::ground::{Arena, Design, Result, Stream};
use crate::play::{Edge, Role};

/// How many scripts are flown to measure a reach.
const FLIGHTS: u32 = 32;

/// The memory for a style, if there is one.
pub(crate) struct StyleMemory<'m>(Option<Style<'m>>);

impl<'m> StyleMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, brief: &Brief<'_>) -> Self {
        Self(
            brief
                .examples()
                .map(|examples| Style::layout(arena, &examples, brief.size)),
        )
    }
}

#[derive(Clone, Copy)]
enum StyleStep {
    New,
    /// The flights so far: first with everything, and then without what the level must need.
    Flying(u32),
    Learning,
    Filling,
    Measuring,
}

#[derive(Clone, Copy)]
pub(crate) struct Mimicry {
    hero: HeroMoves,
    stock: Stock,
    step: StyleStep,
    reach: Envelope,
}

impl Mimicry {
    pub fn new(hero: HeroMoves, stock: Stock) -> Self {
        Self {
            hero,
            stock,
            step: StyleStep::New,
            reach: Envelope::EMPTY,
        }
    }

    #[inline(never)]
    pub(super) fn run(&mut self, plot: &mut Plot<'_, '_>) -> Result<GrowthStatus> {
        let (brief, stream) = (plot.brief, plot.stream(None));
        let (Some(examples), Some(style)) = (brief.examples(), &mut plot.style_memory.0) else {
            return Ok(GrowthStatus::Failed);
        };
        self.step = match self.step {
            StyleStep::New => {
                style.begin(brief.info(), plot.budget);
                self.set_terms(brief, style.terms());
                match brief.is_side_view() && self.load_ledge(plot)? {
                    true => StyleStep::Flying(0),
                    false => StyleStep::Learning,
                }
            }
            StyleStep::Flying(number) => self.fly(plot, number),
            StyleStep::Learning if style.learn(&examples, stream, plot.budget) => {
                let tiles = &*plot.genome.tiles;
                let cell = |index: usize| match brief.keep.filter(|_| brief.is_kept(index)) {
                    Some(keep) => TileConstraint::Drawn(keep.tiles()[index]),
                    None if tiles[index] == UNDECIDED => TileConstraint::Free,
                    None => TileConstraint::Kept(tiles[index]),
                };
                style.take(&cell, plot.budget);
                StyleStep::Filling
            }
            StyleStep::Filling if style.fill(stream, plot.budget) => StyleStep::Measuring,
            StyleStep::Measuring if style.measure(plot.budget) => {
                return Ok(match style.is_alike() {
                    true => self.finish(plot),
                    false => GrowthStatus::Flawed(Flaw::Unlike),
                });
            }
            step => step,
        };
        Ok(GrowthStatus::Going)
    }

    fn set_terms(&self, brief: &Brief<'_>, terms: &mut Terms) {
        let (game, stock) = (brief.info(), &self.stock);
        for (gait, is_lacking) in terms.gaits.iter_mut().zip([false, true]) {
            *gait = JumpReach {
                footings: [footing::OPEN; 128],
                height: self.hero.height,
                rise: 1,
                span: 1,
            };
            for kind in game.tiles {
                let is_erased =
                    is_lacking && brief.lacks().any(|lack| lack.erases(game, kind.glyph));
                let is_pickup = game
                    .entities
                    .iter()
                    .any(|it| it.glyph == kind.glyph && it.placement.is_pickup());
                gait.footings[usize::from(kind.glyph & 0x7f)] =
                    match (kind.role, stock.purpose_of(brief, kind.glyph)) {
                        _ if is_erased => footing::OPEN,
                        (Role::Solid, _) | (_, Purpose::Block) => footing::SOLID,
                        (Role::Hazard, _) => footing::DEADLY,
                        (_, Purpose::Door) if is_lacking => footing::SOLID,
                        (_, Purpose::Platform | Purpose::Carrier) => footing::PLATFORM,
                        (_, Purpose::Ladder) => footing::LADDER,
                        (_, Purpose::Spring) => footing::SPRING,
                        (_, Purpose::Enemy) => footing::ENEMY,
                        (_, Purpose::Key | Purpose::Ability) => footing::PICKUP,
                        _ if is_pickup => footing::PICKUP,
                        _ => footing::OPEN,
                    };
            }
        }
        terms.counts.fill([0, u16::MAX]);
        for kind in game.entities {
            let (least, most) = brief.share(kind);
            terms.counts[usize::from(kind.glyph & 0x7f)] = [least as u16, most as u16];
        }
        if let [Some(door), Some(key)] = [Purpose::Door, Purpose::Key].map(|it| {
            game.entities
                .iter()
                .find(|kind| stock.purpose_of(brief, kind.glyph) == it)
        }) {
            terms.partners[usize::from(door.glyph & 0x7f)] = key.glyph;
        }
        terms.is_gated = brief.lacks().next().is_some().into();
        terms.minds_traps = brief.forbids_traps().into();
        terms.has_deadly_bottom = (brief.edges()[1] == Edge::Deadly).into();
        terms.leaves = brief.exit_side().is_some().into();
        terms.end_side = brief.end_side().map_or(0, |side| side as u16 + 1);
        terms.end_depth = 2 - u16::from(terms.leaves);
    }

    /// The end of a short ledge, low down in an empty room.
    fn brink(brief: &Brief<'_>) -> Brink {
        Brink {
            column: 3,
            row: brief.size.1 as i32 - 3,
            way: 1,
            down: 1,
        }
    }

    fn load_ledge(&self, plot: &mut Plot<'_, '_>) -> Result<bool> {
        let (brink, palette) = (Self::brink(plot.brief), &plot.brief.palette);
        plot.load(plot.brief.size, &|canvas, tiles| {
            for ((x, y), tile) in canvas.whole().spots().zip(tiles) {
                *tile = match canvas.inside().contains((x, y)) {
                    true if (x, y) == (1, brink.row) => palette.start,
                    true if x > brink.column || y <= brink.row => palette.empty,
                    _ => palette.solid,
                };
            }
        })
    }

    fn fly(&mut self, plot: &mut Plot<'_, '_>, number: u32) -> StyleStep {
        let (brief, brink, is_lacking) = (plot.brief, Self::brink(plot.brief), number >= FLIGHTS);
        let means = Means {
            banned: if is_lacking { brief.requires } else { 0 },
            wanted: if is_lacking { 0 } else { brief.requires },
            toggles: brief.rules.mechanic.is_some() && !is_lacking,
            is_daring: is_lacking,
            is_sprung: false,
        };
        // Every candidate is quilted for the same hero.
        let random = &mut Stream::new(number.into()).random();
        let script = Script::draw(brief, (&self.hero, brink.way), means, random);
        let (reach, tile) = (&mut self.reach, brief.info().tile_units);
        let memory = (&mut *plot.bench, &mut *plot.budget);
        fly(
            (brief, &self.hero),
            (&brink, &script),
            None,
            memory,
            &mut |moment| reach.add(&brink, moment.body, tile),
        );
        if let Some(style) = plot
            .style_memory
            .0
            .as_mut()
            .filter(|_| (number + 1).is_multiple_of(FLIGHTS))
        {
            let gait = &mut style.terms().gaits[usize::from(is_lacking)];
            (gait.rise, gait.span) = (
                reach.height().max(1),
                reach.at_or_above(&brink, brink.row).max(1),
            );
            *reach = Envelope::EMPTY;
            if is_lacking || Lack::next(brief, None).is_none() {
                return StyleStep::Learning;
            }
        }
        StyleStep::Flying(number + 1)
    }

    fn finish(&self, plot: &mut Plot<'_, '_>) -> GrowthStatus {
        let (brief, random) = (plot.brief, &mut plot.random(None));
        let Some(style) = &plot.style_memory.0 else {
            return GrowthStatus::Failed;
        };
        for (index, tile) in plot.genome.tiles.iter_mut().enumerate() {
            *tile = style.tile(index);
        }
        let [start, goal] = style.ends().map(|[x, y]| (x, y));
        let mut canvas = plot.canvas();
        let mut lacking = Stock::lacking(brief, &canvas).knowing(&self.stock);
        furnish(&mut canvas, brief, (&mut lacking, [start, goal]), random);
        let head = &mut plot.genome.head;
        (head.start, head.goal, head.exit) = (
            GenomeSpot::at(start),
            GenomeSpot::at(goal),
            GenomeSpot::at(goal),
        );
        (head.moves, head.inverts) = (
            ((brief.size.0 + brief.size.1) / 8) as u16 + 1,
            self.hero.inverts.into(),
        );
        // A climb goes back and forth, as a walk through rooms does.
        head.detours = if brief.is_side_view() && brief.size.0 > brief.size.1 {
            0
        } else {
            (4 * head.moves).min(255) as u8
        };
        GrowthStatus::Done
    }
}

impl<'a> Brief<'a> {
    fn examples(&self) -> Option<Examples<'a>> {
        self.is_styled.then_some(Examples::of(self.design))
    }
}

/// The size of a level like the examples of a design.
pub(crate) fn usual_size(design: Design<'_>) -> (usize, usize) {
    Examples::of(design).usual_size()
}

/// Refuses examples that cannot be learnt from.
pub(crate) fn check_examples(brief: &Brief<'_>) -> Result<()> {
    brief
        .examples()
        .map_or(Ok(()), |examples| examples.check(brief.info()))
}
