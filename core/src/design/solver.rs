//! The verdict on one level, and a proof that looks like play.

use heapless::Vec;

use super::ruleset::PlayRules;
use super::searches::{Care, Fineness, Searches};
use super::walls::Seal;
use super::workbench::Workbench;
use crate::fail;
use crate::ground::{Budget, Grid, Result};
use crate::play::{
    Buttons, Inputs, MAX_SLACK, Method, Polish, Query, Role, Search, Smoothing, Verdict,
};

/// The search for the fewest actions gives way to the best-first one at this many states.
const FEWEST_STATES: u32 = 400_000;
/// The exact search of a game that is not discrete is spared if a coarse one kept this many.
const HOPELESS_STATES: u32 = 2000;

/// How many more searches a forgiving solver makes while its proof needs frame-perfect timing.
const RETRIES: u32 = 2;

/// What is asked of the loaded level.
#[derive(Clone, Copy)]
pub(crate) struct SolverQuestion<'a> {
    pub rules: PlayRules<'a>,
    pub grid: Grid<'a>,
    pub searches: Searches,
    /// Buttons that the player must do without.
    pub banned: Buttons,
    /// Whether a win may change its input sooner than a person can react.
    pub may_be_hasty: bool,
    pub walls_hold: bool,
}

/// If the verdict is `solvable`, the workbench's inputs are the proof. Otherwise they are empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolverAnswer {
    pub verdict: Verdict,
    /// Whether there is a win, but only by hasty inputs that were not allowed.
    pub is_only_hasty: bool,
    /// For `not_found`.
    pub fineness: Option<Fineness>,
    /// The wall that is in the way, if there is no win.
    pub seal: Option<Seal>,
}

impl SolverAnswer {
    /// One that has nothing to add to its verdict.
    pub fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            is_only_hasty: false,
            fineness: None,
            seal: None,
        }
    }
}

/// When a search is worth running.
#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Always,
    /// If the search before passed its limit.
    Overflowed,
    /// If the search before did not, and kept few states.
    Small,
    /// If a coarse search has been exhausted, or hasty inputs win.
    Doubted,
}

#[derive(Clone, Copy)]
enum SolverStep {
    New,
    Searching(u8),
    /// Measuring a proof's slack, and searching for one with more.
    Measuring(Polish),
    Retrying,
    Smoothing(Smoothing),
}

#[derive(Clone, Copy)]
pub(crate) struct Solver {
    stage: SolverStep,
    search: Search,
    answer: SolverAnswer,
    /// How many more searches there may be for a proof with more slack, and the most so far.
    retries: u32,
    best_slack: Option<u32>,
}

impl SolverQuestion<'_> {
    /// The searches, from the one whose proof is best to the one that is hardest to hide from.
    fn searches(&self) -> Vec<(When, Query), 7> {
        let searches = &self.searches;
        let (usual, most) = (
            searches.any(Care::Usual),
            searches.any(Care::Usual).max_states,
        );
        let fewest = |care| Query {
            max_states: most.min(FEWEST_STATES),
            ..searches.fewest(care)
        };
        let [quick, quickest] = searches.quick();
        let list: &[_] = match searches.is_novel() {
            true => &[
                (When::Always, fewest(Care::Usual)),
                (When::Overflowed, usual),
                (When::Small, Query::exact(most)),
                (When::Doubted, fewest(Care::Fine)),
                (When::Doubted, searches.any(Care::Fine)),
                (When::Doubted, quick),
                (When::Doubted, quickest),
            ],
            false => &[
                // So few states make it brief for a game that has no sweep of its own.
                (When::Always, Query::reach(64)),
                (When::Always, fewest(Care::Usual)),
                (When::Overflowed, usual),
                (When::Always, Query::exact(most)),
                (
                    When::Doubted,
                    Query {
                        grain: usual.grain.saturating_sub(2),
                        ..usual
                    },
                ),
            ],
        };
        let banned = self.banned;
        list.iter()
            .map(|&(when, query)| (when, Query { banned, ..query }))
            .collect()
    }
}

impl Solver {
    pub fn new() -> Self {
        Self {
            stage: SolverStep::New,
            search: Search::new(Query::exact(0)),
            answer: SolverAnswer::of(Verdict::Unknown),
            retries: 0,
            best_slack: None,
        }
    }

    /// One whose proof is to say how hard the level is. The fewest actions may be a trick that no
    /// player would use, so it then also tries inputs of other lengths.
    #[cfg(feature = "check")]
    pub fn forgiving() -> Self {
        Self {
            retries: RETRIES,
            ..Self::new()
        }
    }

    /// Takes the slack of the workbench's inputs, if they win. The best so far are kept in `trial`.
    fn weigh(
        &mut self,
        (question, slack): (&SolverQuestion<'_>, Option<u32>),
        (bench, trial): (&mut Workbench<'_>, &mut Inputs<'_>),
    ) -> SolverStep {
        if slack > self.best_slack {
            self.best_slack = slack;
            trial.set(bench.inputs.get());
        }
        let enough = (question.rules.game.info().frame_rate / 20).clamp(2, MAX_SLACK);
        if self.retries == 0 || self.best_slack >= Some(enough) {
            bench.inputs.set(trial.get());
            return SolverStep::Smoothing(Smoothing::without(question.banned));
        }
        self.retries -= 1;
        let query = question.searches.fewest(Care::Usual);
        self.search = Search::new(Query {
            reaction_frames: (query.reaction_frames + RETRIES - self.retries).min(120),
            max_states: query.max_states.min(FEWEST_STATES),
            banned: question.banned,
            ..query
        });
        SolverStep::Retrying
    }

    /// The search in hand, or the last one.
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// Works until there is an answer or the budget is spent. `trial` is for working in.
    pub fn run(
        &mut self,
        question: &SolverQuestion<'_>,
        (bench, trial): (&mut Workbench<'_>, &mut Inputs<'_>),
        budget: &mut Budget,
    ) -> Result<Option<SolverAnswer>> {
        let (rules, list) = (question.rules, question.searches());
        let reaction = question.searches.fewest(Care::Usual).reaction_frames;
        while !budget.is_spent() {
            let round = match &mut self.stage {
                SolverStep::New => {
                    bench.inputs.clear();
                    if !question.searches.is_plain() {
                        self.answer.seal = bench.seal(rules.game, question.grid, budget);
                    }
                    if self.answer.seal.is_some() && question.walls_hold {
                        return Ok(self.end(Verdict::Unsolvable));
                    }
                    (self.stage, self.search) = (SolverStep::Searching(0), Search::new(list[0].1));
                    continue;
                }
                SolverStep::Smoothing(smoothing) => {
                    let is_done = bench.smooth((rules, reaction), smoothing, trial, budget);
                    return Ok(is_done.then(|| self.end(Verdict::Solvable)).flatten());
                }
                SolverStep::Measuring(polish) => {
                    let (course, state, inputs) = bench.course(rules);
                    if let Some(slack) = polish.run(&course, inputs, state, budget) {
                        self.stage = self.weigh((question, Some(slack)), (bench, trial));
                    }
                    continue;
                }
                SolverStep::Retrying => {
                    if bench.search(rules, &mut self.search, budget).is_some() {
                        let route = self.search.winners().next();
                        self.stage =
                            match route.is_some_and(|it| bench.trace(rules, &self.search, it)) {
                                true => SolverStep::Measuring(Polish::measure()),
                                false => self.weigh((question, None), (bench, trial)),
                            };
                    }
                    continue;
                }
                SolverStep::Searching(round) => usize::from(*round),
            };
            let (Some(verdict), query) =
                (bench.search(rules, &mut self.search, budget), list[round].1)
            else {
                break;
            };
            let is_paced = query.reaction_frames >= reaction;
            match verdict {
                Verdict::Unsolvable => return Ok(self.end(verdict)),
                _ if query.method == Method::Reach => {}
                Verdict::Solvable if !is_paced && !question.may_be_hasty => {
                    self.answer.is_only_hasty = true
                }
                Verdict::Solvable => {
                    let route = self.search.winners().next();
                    if !route.is_some_and(|route| bench.trace(rules, &self.search, route)) {
                        fail!(
                            TooLarge,
                            "the level can be won, but the proof is longer than `max_inputs`"
                        );
                    } else if question.searches.is_plain() {
                        return Ok(self.end(verdict));
                    }
                    // A level that took a later search to win would take as long again.
                    let is_cheap = query.method == Method::Fewest && list[round].0 == When::Always;
                    self.stage = match self.retries > 0 && is_cheap && rules.game.minds_traps() {
                        true => SolverStep::Measuring(Polish::measure()),
                        false => SolverStep::Smoothing(Smoothing::without(question.banned)),
                    };
                    continue;
                }
                Verdict::NotFound if is_paced || !self.answer.is_only_hasty => {
                    // The last of a plain solver's searches does not change its verdict.
                    if round + 1 < list.len() || !question.searches.is_plain() {
                        self.answer.verdict = verdict;
                    }
                    self.answer.fineness = Some(Fineness::of(&query, rules.game.info()));
                    if self.is_walled_in(question, bench) {
                        return Ok(self.end(verdict));
                    }
                }
                _ => {}
            }
            let is_due = |when: When| match when {
                When::Always => true,
                When::Overflowed => verdict == Verdict::Unknown,
                When::Small => {
                    verdict == Verdict::NotFound && self.search.states() < HOPELESS_STATES
                }
                When::Doubted => {
                    self.answer.verdict == Verdict::NotFound || self.answer.is_only_hasty
                }
            };
            match (0..)
                .zip(&list)
                .skip(round + 1)
                .find(|(_, (when, _))| is_due(*when))
            {
                Some((round, (_, query))) => {
                    (self.stage, self.search) = (SolverStep::Searching(round), Search::new(*query))
                }
                None => return Ok(self.end(self.answer.verdict)),
            }
        }
        Ok(None)
    }

    /// Whether a wall is in the way, and an exhausted search by novelty never got into a wall.
    /// Finer searches would then only be slower.
    fn is_walled_in(&self, question: &SolverQuestion<'_>, bench: &Workbench<'_>) -> bool {
        let (info, mut tiles) = (
            question.rules.game.info(),
            question.grid.tiles().iter().enumerate(),
        );
        self.answer.seal.is_some()
            && question.searches.is_novel()
            && !tiles.any(|(tile, glyph)| {
                bench.search.reached(tile) && info.role(*glyph) == Some(Role::Solid)
            })
    }

    fn end(&self, verdict: Verdict) -> Option<SolverAnswer> {
        let is_open = matches!(verdict, Verdict::NotFound | Verdict::Unknown);
        Some(SolverAnswer {
            verdict,
            is_only_hasty: self.answer.is_only_hasty && is_open,
            fineness: self
                .answer
                .fineness
                .filter(|_| verdict == Verdict::NotFound),
            seal: self.answer.seal.filter(|_| verdict != Verdict::Solvable),
        })
    }
}
