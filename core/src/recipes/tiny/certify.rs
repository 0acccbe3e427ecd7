//! The check that the level passes before it is delivered, and again when its pack is verified.

use super::Demands;
use super::level::{SketchedLevel, course};
use super::sketch::Crossing;
use crate::design::naive::NaivePlayers;
use crate::ground::{Budget, Result};
use crate::play::{
    Body, PlayedFrame, Polish, ReplayNode, ReplayQuery, ReplaySearch, Role, SearchEnd, Status,
};

/// Why a level is turned down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    NoRoom,
    Refused,
    Unwinnable,
    Tight,
    Short,
    Trivial,
    Unneeded,
    Blocked,
    Trap,
    Full,
}

impl Flaw {
    /// For each, what is wrong with the level.
    pub const WORDS: [&str; 10] = [
        "has no room for its obstacles (raise `width` or `height`)",
        "is refused by the game",
        "is not won by any inputs that were tried",
        "needs too exact a timing (lower `min_slack` or `reaction_frames`)",
        "is won with too few inputs (lower `min_actions`)",
        "is won by a player with no plan",
        "can be won, or very nearly, without what it must need",
        "has an obstacle before its gate that the search cannot pass",
        "has a place where the player can neither win nor die",
        "is too large to search (raise `max_states`)",
    ];
}

pub(super) type Checked<T> = core::result::Result<T, Flaw>;

/// A search without what the level must need. It must not win. Where the gate is known, it must
/// not come near the far side, and shows nothing unless it gets to the near one.
#[derive(Clone, Copy)]
pub(super) struct GateSearch {
    search: ReplaySearch,
    is_at_gate: bool,
}

impl GateSearch {
    pub fn new(query: ReplayQuery) -> Self {
        Self {
            search: ReplaySearch::new(query),
            is_at_gate: false,
        }
    }

    pub fn run(
        &mut self,
        (demands, crossing): (&Demands<'_>, Option<Crossing>),
        level: &mut SketchedLevel<'_>,
        budget: &mut Budget,
    ) -> Option<Checked<()>> {
        if !demands.is_gated() {
            return Some(Ok(()));
        }
        let course = course(demands, level.loaded).without_mechanic();
        let mut is_past = |moment: &PlayedFrame| {
            let ((body, tile), status) = ((moment.body, demands.info().tile_units), moment.status);
            let feet = (
                body.x.saturating_add(body.width / 2) / tile,
                body.y.saturating_add(body.height - 1) / tile,
            );
            self.is_at_gate |= crossing.is_none_or(|it| it.before.contains(feet));
            status == Status::Won || crossing.is_some_and(|it| it.beyond.contains(feet))
        };
        let outcome = (self.search).run(&course, &mut level.search, budget, &mut is_past)?;
        Some(match outcome {
            SearchEnd::Stopped(_) => Err(Flaw::Unneeded),
            SearchEnd::Exhausted if self.is_at_gate => Ok(()),
            SearchEnd::Exhausted => Err(Flaw::Blocked),
            SearchEnd::Full => Err(Flaw::Full),
        })
    }
}

#[derive(Clone, Copy)]
enum CertifyStep {
    Replay,
    Slack(Polish),
    Naive(NaivePlayers),
    Needs(GateSearch),
    /// Finding each tile that can be stood on.
    Survey(ReplaySearch),
    /// Looking for a way on from the tile with this index.
    Escape(ReplaySearch, usize, Option<ReplaySearch>),
}

pub(super) struct Certificate {
    test: CertifyStep,
    crossing: Option<Crossing>,
    /// The cells of the record `metrics`.
    pub metrics: [u32; 4],
}

impl Certificate {
    pub fn new(crossing: Option<Crossing>) -> Self {
        Self {
            test: CertifyStep::Replay,
            crossing,
            metrics: [0; 4],
        }
    }

    /// Checks the level's tiles and proof, until that is done or the budget is spent.
    pub fn run(
        &mut self,
        demands: &Demands<'_>,
        level: &mut SketchedLevel<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Checked<()>>> {
        let fault = |fault| Ok(Some(Err(fault)));
        while !budget.is_spent() {
            let course = course(demands, level.loaded);
            self.test = match &mut self.test {
                CertifyStep::Replay => {
                    if !level.load(demands, true, budget)? {
                        return fault(Flaw::Refused);
                    }
                    let measures = level.measure(demands, budget);
                    let (ending, total) = (measures.ending, measures.total);
                    if ending.status != Status::Won || ending.input + 1 != level.proof.get().len() {
                        return fault(Flaw::Unwinnable);
                    } else if level.proof.is_hasty(demands.reaction_frames) {
                        return fault(Flaw::Tight);
                    } else if total.actions < demands.actions {
                        return fault(Flaw::Short);
                    }
                    self.metrics = [total.path_px, total.toggles, total.actions, 0];
                    CertifyStep::Slack(Polish::measure())
                }
                CertifyStep::Slack(polish) => {
                    match polish.run(&course, level.proof.get_mut(), level.state, budget) {
                        None => break,
                        Some(slack) if slack < demands.slack => return fault(Flaw::Tight),
                        Some(slack) => self.metrics[3] = slack,
                    }
                    CertifyStep::Naive(NaivePlayers::default())
                }
                CertifyStep::Naive(players) => {
                    let proof = (level.proof.get(), demands.reaction_frames);
                    match players.run(&course, proof, level.state, budget) {
                        None => break,
                        Some(true) => return fault(Flaw::Trivial),
                        Some(false) => CertifyStep::Needs(GateSearch::new(demands.without())),
                    }
                }
                CertifyStep::Needs(denial) => {
                    match denial.run((demands, self.crossing), level, budget) {
                        Some(Ok(())) if demands.rules.game.minds_traps() => {}
                        ending => return Ok(ending),
                    }
                    level.rests.fill(ReplayNode::default());
                    CertifyStep::Survey(ReplaySearch::new(demands.with()))
                }
                CertifyStep::Survey(survey) => {
                    let (tiles, rests) = (&*level.tiles, &mut *level.rests);
                    let mut note = |moment: &PlayedFrame| {
                        if let Some(tile) = standing(demands, tiles, moment)
                            && rests[tile].is_start()
                        {
                            rests[tile] = moment.node;
                        }
                        false
                    };
                    match survey.run(&course, &mut level.search, budget, &mut note) {
                        None => break,
                        Some(SearchEnd::Full) => return fault(Flaw::Full),
                        Some(_) => CertifyStep::Escape(*survey, 0, None),
                    }
                }
                CertifyStep::Escape(_, tile, _) if *tile == demands.tiles() => {
                    return Ok(Some(Ok(())));
                }
                CertifyStep::Escape(survey, tile, search) => {
                    let (rest, safe) = (level.rests[*tile], &mut level.safe);
                    if !rest.is_start() && !safe.contains(*tile) {
                        let mut is_out = |moment: &PlayedFrame| {
                            let tile = standing(demands, level.tiles, moment);
                            moment.status != Status::Playing
                                || tile.is_some_and(|tile| safe.contains(tile))
                        };
                        let search = search.get_or_insert(survey.from(rest));
                        match search.run(&course, &mut level.search, budget, &mut is_out) {
                            None => break,
                            Some(SearchEnd::Stopped(_)) => safe.insert(*tile),
                            Some(SearchEnd::Exhausted) => return fault(Flaw::Trap),
                            Some(SearchEnd::Full) => return fault(Flaw::Full),
                        };
                    }
                    CertifyStep::Escape(*survey, *tile + 1, None)
                }
            };
        }
        Ok(None)
    }
}

/// The tile that the middle of the player is on, if the player is standing, and is not in a wall.
fn standing(demands: &Demands<'_>, tiles: &[u8], moment: &PlayedFrame) -> Option<usize> {
    let (course, body) = (course(demands, &[]), moment.body);
    let is_solid = |body| demands.info().role(tiles[course.tile_under(body)]) == Some(Role::Solid);
    let under = Body {
        y: body.y.saturating_add(body.height),
        height: 1,
        ..body
    };
    let is_standing = moment.is_level
        && moment.status == Status::Playing
        && !is_solid(body)
        && (!demands.is_side_view() || is_solid(under));
    is_standing.then(|| course.tile_under(body))
}
