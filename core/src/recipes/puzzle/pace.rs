//! The pace of an attempt at a level: how many evolve, and when to ease the curve or give up.

use crate::design::levels::{Brief, LevelSpecies};
use crate::evolve::{Coevolution, Context, Rules};
use crate::ground::Result;

/// The population unless it is set. A lone level comes sooner from a small one. Several take a
/// little more work with a larger one, but leave workers idle half as much.
const POPULATION: (u32, u32) = (10, 20);
/// Likewise for a lone level of a game that is searched by novelty. Several have the first.
const COSTLY_POPULATION: u32 = 6;
/// And if all its candidates are grown from routes, most of which pass.
const ROUTED_POPULATION: u32 = 2;
/// An attempt ends when its best level has not improved for this many generations. This and the
/// next two are for the small population: see [`AttemptSchedule::generations`].
const PATIENCE: u32 = 10;
/// Where the exit may go anywhere, nearly all terrain has a place for it. An attempt that has found
/// none in this many generations is ended.
const HOPE: u32 = 4;
/// The difficulty curve is eased after this many generations, and after each so many more.
const EASE_EVERY: u32 = 12;
/// Once the level passes, added species go on for this many generations to suit it.
pub(super) const SETTLING: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct AttemptSchedule {
    population: u32,
    /// How many times sooner than usual an attempt is eased or ended.
    haste: u32,
}

impl AttemptSchedule {
    /// The pace and the rules of breeding, for a job of so many levels.
    pub fn read(context: &Context<'_>, brief: &Brief<'_>, levels: u32) -> Result<(Self, Rules)> {
        let is_costly = brief.searches.is_novel() && brief.exit_floats();
        let usual = match levels {
            1 if is_costly && brief.route_share() == 100 => ROUTED_POPULATION,
            1 if is_costly => COSTLY_POPULATION,
            1 => POPULATION.0,
            _ if is_costly => POPULATION.0,
            _ => POPULATION.1,
        };
        let rules = Rules::read(context.params, usual)?;
        let pace = Self {
            population: rules.population as u32,
            haste: if is_costly { 3 } else { 1 },
        };
        Ok((pace, rules))
    }

    /// How many levels are reviewed at once.
    pub fn reviewers(self) -> u8 {
        (self.population / POPULATION.0).clamp(1, 4) as u8
    }

    /// A larger population gets fewer generations, to breed about as many candidates.
    fn generations(self, usual: u32) -> u32 {
        (usual * POPULATION.0 / (self.population * self.haste)).clamp(3, 2 * usual)
    }

    /// The generations from one easing of the curve to the next.
    pub fn ease_every(self) -> u32 {
        self.generations(EASE_EVERY)
    }

    /// Whether an attempt is not worth going on with. `context` has its brief.
    #[inline(never)]
    pub fn is_stuck(self, evolution: &Coevolution<'_>, context: &Context<'_>) -> Result<bool> {
        let is_hopeless = !has_proof(evolution)
            && evolution.generation() >= self.generations(HOPE)
            && Brief::read(context)?.exit_floats();
        Ok(is_hopeless || evolution.stalled_for(0) >= self.generations(PATIENCE))
    }
}

/// Whether the best level can be won.
pub(super) fn has_proof(evolution: &Coevolution<'_>) -> bool {
    (evolution.best(0)).is_some_and(|score| score.fitness >= LevelSpecies::WINNABLE)
}
