//! Which searches suit a game, for each thing that is asked of a level.

use heapless::Vec;

use super::workbench::coarse_query;
use crate::ground::Params;
use crate::play::{Buttons, GameInfo, Method, Novelty, Query, TrapSearches};

/// The exact search of a game that is not discrete ends soon, if it is to end at all.
const HOPEFUL_STATES: u32 = 50_000;
/// A leg this long leaves its coarse state, in every game that is not unusually slow.
const USUAL_FRAMES: u32 = 6;
/// The grain at the usual `merge_px`.
const USUAL_GRAIN: u32 = 2;

/// How much work an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Care {
    /// For each candidate.
    Rough,
    /// For a candidate that may pass.
    Usual,
    /// For one that is about to.
    Fine,
    /// For a claim.
    Utmost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchStyle {
    /// States merge by the game's coarse key, with nothing finer to follow. The published method
    /// searches so, and so does `solver_revision=1`, which release 0.1's packs are checked by.
    Plain,
    /// Likewise, for a discrete game.
    Discrete,
    /// Only novel states are kept.
    Novel,
}

/// The searches of one game, under a job's parameters.
#[derive(Clone, Copy)]
pub(crate) struct Searches {
    /// What the parameters ask for.
    asked: Query,
    kind: SearchStyle,
    discrete: bool,
    frame_rate: u32,
}

/// How fine a search that found no win was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fineness {
    /// Positions this close were not always told apart.
    pub cell_px: f64,
    /// The frames for which it held each input.
    pub hold_frames: u32,
}

impl Fineness {
    pub const COLUMNS: &'static str = "cell_px,hold_frames";

    pub fn of(query: &Query, game: &GameInfo) -> Self {
        let tile_px = f64::from(game.tile_units) / f64::from(game.pixel_units);
        Self {
            cell_px: match query.novelty {
                Some(novelty) => 2.0 * tile_px / f64::from(1u32 << novelty.halvings),
                None => f64::from(1u32 << query.grain),
            },
            hold_frames: query.reaction_frames,
        }
    }

    pub fn cells(&self) -> [f64; 2] {
        [self.cell_px, self.hold_frames.into()]
    }
}

impl Searches {
    /// Those that the parameters ask for, with `usual` states unless they give a limit.
    pub fn read(params: &Params<'_>, game: &GameInfo, usual: usize) -> Self {
        let asked = coarse_query(params, usual);
        match Self::are_plain(params) {
            true => Self::plain(asked, game),
            false => Self::new(asked, game),
        }
    }

    pub fn are_plain(params: &Params<'_>) -> bool {
        params.text("method") == "paper" || params.text("solver_revision") == "1"
    }

    pub fn new(asked: Query, game: &GameInfo) -> Self {
        Self {
            asked: Query {
                creeps: asked.reaction_frames < USUAL_FRAMES,
                ..asked
            },
            kind: if game.discrete {
                SearchStyle::Discrete
            } else {
                SearchStyle::Novel
            },
            discrete: game.discrete,
            frame_rate: game.frame_rate,
        }
    }

    fn plain(asked: Query, game: &GameInfo) -> Self {
        Self {
            asked,
            kind: SearchStyle::Plain,
            ..Self::new(asked, game)
        }
    }

    /// The reaction time, the limit of states and the grain that were asked for.
    pub fn asked(&self) -> Query {
        self.asked
    }

    /// The same, for a player who is no quicker than usual.
    pub fn unhurried(mut self) -> Self {
        if !self.is_plain() {
            self.asked.reaction_frames = self.asked.reaction_frames.max(USUAL_FRAMES);
            self.asked.creeps = false;
        }
        self
    }

    pub fn is_plain(&self) -> bool {
        self.kind == SearchStyle::Plain
    }

    /// Whether they go by novelty. Such a game costs about a hundred times as much to search.
    pub fn is_novel(&self) -> bool {
        self.kind == SearchStyle::Novel
    }

    /// A search by novelty with cells of two tiles halved so often, at the usual `merge_px`.
    fn novel(&self, halvings: u32, sizes: bool, leg: u32, grace: u32) -> Query {
        Query {
            novelty: Some(Novelty {
                halvings: (halvings + USUAL_GRAIN).saturating_sub(self.asked.grain) as u8,
                sizes,
                grace: grace.min(120) as u16,
            }),
            reaction_frames: leg,
            ..self.asked
        }
    }

    /// A leg of so many to the second, or of the reaction time if that is less.
    fn leg(&self, per_second: u32) -> u32 {
        (self.frame_rate / per_second).clamp(1, self.asked.reaction_frames)
    }

    /// For the fewest actions, at a person's pace.
    pub fn fewest(&self, care: Care) -> Query {
        let (grain, reaction) = (self.asked.grain, self.asked.reaction_frames);
        // Legs too brief to show what an input does need grace to make up for it.
        let grace = if reaction < USUAL_FRAMES {
            USUAL_FRAMES
        } else {
            0
        };
        let grain = match (self.kind, care) {
            (SearchStyle::Novel, Care::Rough) => return self.novel(0, false, reaction, grace),
            (SearchStyle::Novel, Care::Usual) => return self.novel(1, true, reaction, grace),
            (SearchStyle::Novel, Care::Fine) => return self.novel(2, true, reaction, grace),
            (SearchStyle::Novel, Care::Utmost) => return self.novel(3, true, reaction, grace),
            // Half the detail is a quarter of the work.
            (_, Care::Rough) => grain + u32::from(grain < 4),
            (SearchStyle::Plain, _) | (_, Care::Usual) => grain,
            _ => grain.saturating_sub(2),
        };
        Query {
            grain,
            ..self.asked
        }
    }

    /// For any win at a person's pace.
    pub fn any(&self, care: Care) -> Query {
        Query {
            method: Method::BestFirst,
            ..self.fewest(care)
        }
    }

    /// Fine searches by novelty whose inputs are quicker than a person's.
    pub fn quick(&self) -> [Query; 2] {
        [(20, 8), (30, 5)].map(|(legs, graces)| Query {
            method: Method::BestFirst,
            ..self.novel(2, true, self.leg(legs), self.frame_rate / graces)
        })
    }

    /// For any win at all, however quick its inputs, to be run in turn until one finds it or shows
    /// that there is none. Searches that differ miss different wins, so a claim takes several.
    pub fn refutations(&self, care: Care, has_mechanic: bool, banned: Buttons) -> Vec<Query, 4> {
        let most = self.asked.max_states;
        let exact = |states: u32| Query::reach(states);
        let usual = self.any(Care::Usual);
        let finer = Query {
            grain: self.asked.grain.saturating_sub(1),
            reaction_frames: self.asked.reaction_frames.div_ceil(2),
            ..usual
        };
        let [quick, quickest] = self.quick();
        let queries: &[Query] = match (self.kind, care) {
            (SearchStyle::Plain, _) if self.discrete => &[exact(most)],
            (SearchStyle::Plain, Care::Utmost) => &[exact(most.min(HOPEFUL_STATES)), usual],
            (SearchStyle::Plain, _) => &[usual],
            // A mechanic can multiply a discrete game's states past all bounds.
            (SearchStyle::Discrete, _) if !has_mechanic => &[exact(most)],
            (SearchStyle::Discrete, Care::Utmost) => &[exact(most), usual, finer],
            (SearchStyle::Discrete, Care::Fine) => &[finer],
            (SearchStyle::Discrete, _) => &[self.fewest(care)],
            (SearchStyle::Novel, Care::Rough) => &[Query {
                method: Method::BestFirst,
                ..self.novel(1, false, self.asked.reaction_frames.max(USUAL_FRAMES), 0)
            }],
            (SearchStyle::Novel, Care::Usual) => &[usual],
            (SearchStyle::Novel, Care::Fine) => &[quick],
            (SearchStyle::Novel, Care::Utmost) => &[
                usual,
                exact(most.min(HOPEFUL_STATES)),
                quickest,
                self.fewest(Care::Utmost),
            ],
        };
        let without = |query: &Query| Query { banned, ..*query };
        queries.iter().map(without).collect()
    }

    /// For traps. Where the exact search can be afforded, it maps the level and has the last word.
    pub fn traps(&self, has_mechanic: bool) -> TrapSearches {
        let (most, reaction) = (self.asked.max_states, self.asked.reaction_frames);
        let exact = Query::exact(most);
        let maps = match self.discrete {
            true => [
                match has_mechanic {
                    false => exact,
                    true => Query {
                        reaction_frames: reaction.div_ceil(3),
                        creeps: true,
                        ..self.fewest(Care::Usual)
                    },
                },
                self.fewest(Care::Rough),
                Query {
                    grain: 4,
                    ..self.asked
                },
            ],
            false => [Care::Usual, Care::Rough, Care::Rough].map(|care| self.any(care)),
        };
        TrapSearches {
            maps: maps.map(|map| Query {
                exhausts: true,
                ..map
            }),
            escapes: [
                self.novel(1, true, reaction, 0),
                self.novel(3, true, self.leg(30), self.frame_rate / 5),
                Query::exact(most.min(HOPEFUL_STATES)),
            ],
        }
    }
}
