//! The challenges of one mining job, and trying one of them.

use core::fmt::Display;

use super::challenges::CHALLENGES;
use crate::design::ruleset::PlayRules;
use crate::design::searches::{Care, Searches};
use crate::design::workbench::{Capacity, Workbench};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Arena, Budget, Design, Grid, PartsBuf, Result, Shown};
use crate::play::{Game, Method, Query, Role, Search, Tiles, Verdict, check_level};

/// The most levels that a user can add, so that every challenge has a bit in a `u32`.
const MAX_GIVEN: usize = 32 - CHALLENGES.len();
/// No built-in challenge is larger.
const LARGEST: (usize, usize) = (18, 13);
/// The built-in challenges are small, and a mechanic that needs more states there is a poor one.
const BUILT_IN_STATES: u32 = 2500;
/// On the user's levels, the search for the fewest actions gives way to the best-first one here.
const FEWEST_STATES: u32 = 20_000;

/// The user's levels, given as `levels/N/rows` or `challenges/N/rows`, then the built-in ones.
#[derive(Clone, Copy)]
pub(super) struct Challenges<'a> {
    pub game: &'a dyn Game,
    design: Design<'a>,
    /// How many are the user's.
    pub given: usize,
    /// The published method has one challenge: the user's first, or the wall.
    pub paper: bool,
    searches: Searches,
    size: (usize, usize),
}

fn given_grids<'a>(design: &Design<'a>) -> impl Iterator<Item = Grid<'a>> + Clone + use<'a> {
    let listed = |name: &str| name.starts_with("levels/") || name.starts_with("challenges/");
    design
        .iter()
        .filter(move |part| listed(part.name) && part.name.ends_with("/rows"))
        .filter_map(|part| part.grid())
}

impl<'a> Challenges<'a> {
    pub fn read(context: &Context<'a>) -> Result<Self> {
        let grids = given_grids(&context.design);
        let size = grids.clone().fold(LARGEST, |(w, h), grid| {
            (w.max(grid.width()), h.max(grid.height()))
        });
        let game = context.library.game(context.params.text("game"))?;
        Ok(Self {
            game,
            design: context.design,
            given: grids.count(),
            paper: context.params.text("method") == "paper",
            searches: Searches::read(
                context.params,
                game.info(),
                200 * (size.0 * size.1).max(300),
            ),
            size,
        })
    }

    pub fn validate(&self) -> Result<()> {
        if self.given > MAX_GIVEN {
            fail!(
                TooLarge,
                "mining takes at most {MAX_GIVEN} levels, not {}",
                self.given
            );
        }
        for (index, grid) in given_grids(&self.design).enumerate() {
            check_level(grid, self.game.info(), Tiles::Whole)
                .map_err(|error| error.within(format_args!("level {}", index + 1)))?;
        }
        Ok(())
    }

    /// The challenges that can be drawn in the game's tiles, a bit each.
    pub fn drawable(&self) -> u32 {
        let built_in = CHALLENGES
            .iter()
            .map(|room| room.tiles.bytes().all(|tile| self.glyph(tile).is_some()));
        let all = (0..self.given)
            .map(|_| true)
            .chain(built_in)
            .take(if self.paper { 1 } else { 32 });
        all.enumerate().fold(0, |set, (index, drawable)| {
            set | u32::from(drawable) << index
        })
    }

    fn glyph(&self, tile: u8) -> Option<u8> {
        self.game.info().glyph(match tile {
            b'#' => Role::Solid,
            b'^' => Role::Hazard,
            b'S' => Role::Start,
            b'X' => Role::Exit,
            _ => Role::Empty,
        })
    }

    pub fn name(&self, index: usize) -> impl Display + use<> {
        let built_in = index
            .checked_sub(self.given)
            .and_then(|index| CHALLENGES.get(index));
        Shown(move |f| match built_in {
            Some(room) => f.write_str(room.name),
            None => write!(f, "level {}", index + 1),
        })
    }

    /// Adds a challenge as a grid.
    pub fn draw(&self, index: usize, name: impl Display, out: &mut PartsBuf<'_>) -> Result<()> {
        if let Some(grid) = given_grids(&self.design).nth(index) {
            return out.grid(name, grid);
        }
        let room = CHALLENGES[(index - self.given) % CHALLENGES.len()];
        out.draw(name, room.width, room.tiles.len() / room.width, |tiles| {
            for (place, tile) in tiles.iter_mut().zip(room.tiles.bytes()) {
                *place = self.glyph(tile).unwrap_or(tile);
            }
        })
    }

    /// The most bytes that [`Challenges::draw`] adds.
    pub fn grid_bytes(&self) -> usize {
        PartsBuf::OVERHEAD + self.size.0 * self.size.1
    }

    pub fn max_inputs(&self) -> usize {
        (self.size.0 * self.size.1 / 4).min(8192)
    }

    pub fn layout<'m>(&self, arena: &mut Arena<'m>) -> (Workbench<'m>, PartsBuf<'m>) {
        let capacity = Capacity {
            size: self.size,
            states: self.searches.asked().max_states,
            inputs: self.max_inputs(),
        };
        (
            Workbench::layout(arena, self.game, capacity),
            PartsBuf::layout(arena, self.grid_bytes()),
        )
    }
}

/// A search of one challenge. If it wins, the workbench's inputs are the proof.
#[derive(Clone, Copy)]
pub(super) struct ChallengeSearch {
    pub challenge: usize,
    search: Option<Search>,
    /// Whether it has gone on to the second of its searches.
    second: bool,
}

impl ChallengeSearch {
    pub fn new(challenge: usize) -> Self {
        Self {
            challenge,
            search: None,
            second: false,
        }
    }

    /// Says whether the challenge can be won. With no mechanic, quick inputs count too.
    pub fn run(
        &mut self,
        challenges: &Challenges<'_>,
        rules: PlayRules<'_>,
        (bench, drawn): &mut (Workbench<'_>, PartsBuf<'_>),
        budget: &mut Budget,
    ) -> Result<Option<bool>> {
        let (searches, is_given) = (challenges.searches, self.challenge < challenges.given);
        let coarse = searches.fewest(Care::Usual);
        // Legs of the usual length go first, so that a quicker player finds no less.
        let first = searches.unhurried().fewest(Care::Usual);
        loop {
            let search = match &mut self.search {
                Some(search) => search,
                None => {
                    challenges.draw(self.challenge, "rows", drawn)?;
                    bench.load(rules.game, &drawn.parts().into(), budget)?;
                    let (limit, grain) = match is_given || challenges.paper {
                        true => (FEWEST_STATES, coarse.grain),
                        false => (BUILT_IN_STATES, coarse.grain.max(3)),
                    };
                    self.search.insert(Search::new(Query {
                        max_states: coarse.max_states.min(limit),
                        grain,
                        ..first
                    }))
                }
            };
            let Some(verdict) = bench.search(rules, search, budget) else {
                return Ok(None);
            };
            let next = match verdict {
                Verdict::Solvable => {
                    let route = search.winners().next();
                    let traced = route.is_some_and(|route| bench.trace(rules, search, route));
                    return Ok(Some(traced || rules.mechanic.is_none()));
                }
                _ if self.second || challenges.paper => return Ok(Some(false)),
                _ if rules.mechanic.is_none() && rules.game.info().discrete => {
                    Query::reach(coarse.max_states)
                }
                // Else any mechanic would seem to open a challenge that the first search just missed.
                _ if rules.mechanic.is_none() && searches.is_novel() => searches.quick()[0],
                _ if rules.mechanic.is_none() => Query {
                    method: Method::BestFirst,
                    grain: coarse.grain.saturating_sub(1),
                    reaction_frames: coarse.reaction_frames.div_ceil(2),
                    ..coarse
                },
                Verdict::Unknown if is_given => Query {
                    method: Method::BestFirst,
                    ..coarse
                },
                _ if coarse.reaction_frames < first.reaction_frames => Query {
                    max_states: coarse.max_states.min(if is_given {
                        FEWEST_STATES
                    } else {
                        BUILT_IN_STATES
                    }),
                    ..searches.fewest(if is_given { Care::Usual } else { Care::Rough })
                },
                _ => return Ok(Some(false)),
            };
            (self.second, *search) = (true, Search::new(next));
        }
    }

    /// Whether the proof that it found takes the player inside a wall.
    pub fn clips(
        &self,
        challenges: &Challenges<'_>,
        rules: PlayRules<'_>,
        (bench, drawn): &mut (Workbench<'_>, PartsBuf<'_>),
        budget: &mut Budget,
    ) -> Result<bool> {
        drawn.rewind(0);
        challenges.draw(self.challenge, "rows", drawn)?;
        let tiles = Design::from(drawn.parts()).grid("rows")?.tiles();
        bench.measure(rules, 0, budget);
        let is_solid = |tile: usize| rules.game.info().role(tiles[tile]) == Some(Role::Solid);
        Ok(bench.visited.iter().any(is_solid))
    }

    /// The share of the challenge's tiles that the finished search reached.
    pub fn reach(bench: &Workbench<'_>) -> f64 {
        let reached = (0..bench.tiles()).filter(|tile| bench.search.reached(*tile));
        reached.count() as f64 / bench.tiles() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_challenge_fits_the_room_that_is_kept_for_one() {
        for room in CHALLENGES {
            let grid = Grid::new(room.width, room.tiles.as_bytes());
            assert!(
                grid.width() <= LARGEST.0 && grid.height() <= LARGEST.1,
                "{}",
                room.name
            );
        }
    }
}
