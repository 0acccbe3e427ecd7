//! What the solver can be asked, and what it answers.

use crate::play::Buttons;

/// What a search found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Some inputs win.
    Solvable,
    /// Every reachable state was visited, frame by frame, and none wins.
    Unsolvable,
    /// The coarse search was exhausted.
    NotFound,
    /// A limit was reached first. This says nothing about the level.
    Unknown,
}

impl Verdict {
    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::NotFound => "not_found",
            Self::Unknown => "unknown",
        }
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Frame by frame, merging only equal states.
    Exact,
    /// Likewise, but by `Game::sweep` where that serves, and then with no route and no states.
    Reach,
    /// For the fewest actions, each held for a multiple of the reaction time, merging states with
    /// the same coarse key. It goes on to find the other solutions that are as short.
    Fewest,
    /// Likewise, and keeps the simplest way to each tile, for `SearchMemory::arrival`.
    Survey,
    /// Over the same inputs and merged states, for any solution, by [`Game::hint`](crate::play::Game::hint). It suits
    /// levels too large to search whole.
    BestFirst,
}

/// How much a search by novelty keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Novelty {
    /// The side of a cell is two tiles halved so many times.
    pub halvings: u8,
    /// Whether large and small values of a variable are told apart, or only its sign.
    pub sizes: bool,
    /// The frames for which an input is held on after it has ceased to be novel.
    pub grace: u16,
}

/// A question for the solver.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// How to search.
    pub method: Method,
    /// The most states to visit. The memory must have been laid out for at least as many.
    pub max_states: u32,
    /// A search for the fewest actions stops after the states that take this many.
    pub max_actions: u32,
    /// The frames between a coarse search's choices, from 1 to 120.
    pub reaction_frames: u32,
    /// A coarse search merges states within `1 << grain` pixels.
    pub grain: u32,
    /// Buttons that the player must do without.
    pub banned: Buttons,
    /// If it is given, a coarse search keeps only novel states. It then has no use for
    /// [`Query::grain`] or the game's coarse key.
    pub novelty: Option<Novelty>,
    /// Whether to go on after a win, and so reach all that can be reached.
    pub exhausts: bool,
    /// Whether an input goes on when a leg is too brief to change the coarse key. It costs time.
    pub creeps: bool,
}

impl Query {
    /// The most that [`Query::max_states`] can be.
    pub const MAX_STATES: u32 = 60_000_000;

    /// An exact search.
    pub const fn exact(max_states: u32) -> Self {
        Self {
            method: Method::Exact,
            ..Self::fewest(max_states, 1)
        }
    }

    /// An exact search for the verdict alone.
    pub const fn reach(max_states: u32) -> Self {
        Self {
            method: Method::Reach,
            ..Self::exact(max_states)
        }
    }

    /// A best-first search, merging states within 4 pixels.
    pub const fn best_first(max_states: u32, reaction_frames: u32) -> Self {
        Self {
            method: Method::BestFirst,
            ..Self::fewest(max_states, reaction_frames)
        }
    }

    /// A coarse search for the fewest actions, merging states within 4 pixels.
    pub const fn fewest(max_states: u32, reaction_frames: u32) -> Self {
        Self {
            method: Method::Fewest,
            max_states,
            max_actions: u32::MAX,
            reaction_frames,
            grain: 2,
            banned: 0,
            novelty: None,
            exhausts: false,
            creeps: false,
        }
    }
}
