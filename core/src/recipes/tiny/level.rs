//! The level in hand: its tiles, its proof, and the memory that plays it.

use super::Demands;
use crate::design::ruleset::is_accepted;
use crate::evolve::Context;
use crate::ground::{Arena, Budget, Grid, PartsBuf, Result, TileSet};
use crate::job::GAME_RULES;
use crate::play::{Course, Input, Inputs, Measures, ReplayMemory, ReplayNode, measure};

/// The group that holds the result's parts. `puzzle` has the same.
pub(super) const GROUP: &str = "levels/0/";

pub(super) struct SketchedLevel<'m> {
    pub tiles: &'m mut [u8],
    /// The part `rows`, and what the game made of it.
    parts: &'m mut [u8],
    pub loaded: &'m mut [u64],
    pub proof: Inputs<'m>,
    pub state: &'m mut [u64],
    pub search: ReplayMemory<'m>,
    /// Tiles from which a win or a death is known to be in reach: at first, those of the proof.
    pub safe: TileSet<'m>,
    /// For each tile, a way to stand on it, if one is known.
    pub rests: &'m mut [ReplayNode],
}

impl<'m> SketchedLevel<'m> {
    pub fn layout(arena: &mut Arena<'m>, demands: &Demands<'_>, context: &Context<'_>) -> Self {
        let (info, tiles, inputs) = (demands.info(), demands.tiles(), demands.max_inputs());
        let nodes = match context.params.count("max_states") {
            0 => (16 * tiles).min(u16::MAX.into()),
            nodes => nodes as usize,
        };
        let (width, height) = demands.size;
        Self {
            tiles: arena.slice(tiles),
            parts: arena.slice(tiles + PartsBuf::OVERHEAD),
            loaded: arena.slice(demands.rules.game.level_words(width, height)),
            proof: Inputs::layout(arena, inputs),
            state: arena.slice(info.state_words),
            search: ReplayMemory::layout(arena, info, nodes, 2 * inputs),
            safe: TileSet::layout(arena, tiles),
            rests: arena.slice(tiles),
        }
    }

    /// Loads the tiles, and gives whether the game accepts them. Only a level that `is_rated` can be
    /// vetoed.
    pub fn load(
        &mut self,
        demands: &Demands<'_>,
        is_rated: bool,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (game, mut parts) = (demands.rules.game, PartsBuf::new(self.parts));
        parts.grid("rows", Grid::new(demands.size.0, self.tiles))?;
        budget.charge(16 + demands.tiles() as u64);
        let design = parts.parts().into();
        Ok(is_accepted(game.load(&design, self.loaded))?
            && !(is_rated && game.rate(&design, self.loaded)?.is_none()))
    }

    /// Takes the way that the search traced as the proof, and says whether there was room.
    pub fn adopt_path(&mut self, demands: &Demands<'_>, budget: &mut Budget) -> bool {
        self.proof.clear();
        for input in self.search.path.get() {
            let last = self.proof.get_mut().last_mut();
            if let Some(last) = last.filter(|last| last.hold == input.hold && !input.toggles()) {
                last.frames += input.frames;
            } else if !self.proof.push(*input) {
                return false;
            }
        }
        let ending = self.measure(demands, budget).ending;
        if let Some(last) = self.proof.get_mut().last_mut() {
            last.frames = ending.frames;
        }
        true
    }

    /// Plays the proof, and marks its tiles as safe.
    pub fn measure(&mut self, demands: &Demands<'_>, budget: &mut Budget) -> Measures {
        let (course, memory) = (
            course(demands, self.loaded),
            (&mut *self.state, &mut self.safe),
        );
        measure(&course, self.proof.get(), 0, memory, budget)
    }

    /// The most bytes that [`SketchedLevel::write`] adds.
    pub fn bytes(demands: &Demands<'_>, context: &Context<'_>) -> usize {
        let texts = context.params.text("mechanic").len() + demands.rules.game.rules_bytes();
        demands.tiles() + Input::part_bytes(demands.max_inputs()) + texts + 640
    }

    /// Adds the certified level's parts.
    pub fn write(
        &self,
        (demands, context): (&Demands<'_>, &Context<'_>),
        metrics: [u32; 4],
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (game, mechanic) = (demands.rules.game, demands.rules.mechanic);
        let gated = |text| if demands.is_gated() { text } else { "" };
        let minded = |text| if game.minds_traps() { text } else { "" };
        for (name, text) in [
            ("game", game.info().about.id),
            (GAME_RULES, game.rules()),
            (
                "mechanic",
                mechanic.map_or("none", |_| context.params.text("mechanic")),
            ),
            ("without", gated("not_found")),
            ("trap_search", minded("not_found")),
        ] {
            if !text.is_empty() {
                out.text(format_args!("{GROUP}{name}"), text)?;
            }
        }
        let proved = format_args!(
            "The inputs win.{}{}{}",
            gated(" A search found no win without what the level needs, which is not a proof."),
            minded(" "),
            minded(demands.traps_claim())
        );
        out.text(format_args!("{GROUP}{}", "proved"), proved)?;
        let grid = Grid::new(demands.size.0, self.tiles);
        out.grid(format_args!("{GROUP}{}", "rows"), grid)?;
        let name = format_args!("{GROUP}{}", "inputs");
        Input::write(self.proof.get(), game.info(), name, out)?;
        let (name, columns) = (
            format_args!("{GROUP}{}", "metrics"),
            "path_px,toggles,actions,slack_frames",
        );
        out.record(name, columns, &metrics.map(f64::from))
    }
}

pub(super) fn course<'a>(demands: &Demands<'a>, level: &'a [u64]) -> Course<'a> {
    Course {
        game: demands.rules.game,
        level,
        size: demands.size,
        mechanic: demands.rules.mechanic,
    }
}
