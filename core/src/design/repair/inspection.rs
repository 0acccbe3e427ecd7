//! Finding what is wrong with a draft, by the searches that `check` uses.

use heapless::Vec;

use super::RepairRequest;
use super::draft::{Draft, TOUCHED, TRAPPED, WAS_TRAPPED};
use crate::design::assess::{Patience, SimulatedPlayer};
use crate::design::gait::Gait;
use crate::design::lack::Lack;
use crate::design::refutation::Refutation;
use crate::design::ruleset::PlayRules;
use crate::design::searches::Care;
use crate::design::solver::{Solver, SolverQuestion};
use crate::design::workbench::{Capacity, Workbench};
use crate::ground::{Arena, Budget, PartsBuf, Result};
use crate::play::{
    Fate, Input, Inputs, Method, Query, Search, Status, TrapSearches, Traps, Verdict,
};

/// A difficulty this near to its target meets it.
pub(super) const TOLERANCE: f64 = 0.1;

/// The first thing that was found wrong. The draft's marks and route say more.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    /// The game will not load it, or a search could not tell.
    Unjudged,
    NoWin,
    /// The route wins without this, which is required.
    Unneeded(Lack),
    /// The route's difficulty is this far above its target. The tile is its tightest input's.
    Difficulty(f64, Option<usize>),
    /// The route is a win.
    Trap,
}

/// What is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scope {
    /// Whether a win and each need are searched for as `check` does, and not quickly.
    pub is_thorough: bool,
    /// `requires` and `difficulty`.
    pub wishes: bool,
    pub traps: bool,
}

/// The memory in which drafts are played.
pub(super) struct Playtest<'m> {
    bench: Workbench<'m>,
    /// The last win, and the last that did without something required. Most edits spoil neither,
    /// so they are replayed before anything is searched for.
    pub proof: Inputs<'m>,
    pub cheat: Inputs<'m>,
    /// For working in.
    pub trial: Inputs<'m>,
    /// The part `rows` of the level that is loaded.
    rows: &'m mut [u8],
}

impl<'m> Playtest<'m> {
    pub fn layout(arena: &mut Arena<'m>, case: &RepairRequest<'_>) -> Self {
        let SolverQuestion {
            rules,
            grid,
            searches,
            ..
        } = case.subject.question;
        let capacity = Capacity {
            size: (grid.width(), grid.height()),
            states: searches.asked().max_states,
            inputs: case.max_inputs,
        };
        Self {
            bench: Workbench::layout(arena, rules.game, capacity),
            proof: Inputs::layout(arena, capacity.inputs),
            cheat: Inputs::layout(arena, capacity.inputs),
            trial: Inputs::layout(arena, capacity.inputs),
            rows: arena.slice(grid.tiles().len() + PartsBuf::OVERHEAD),
        }
    }

    pub fn clear(&mut self) {
        for inputs in [
            &mut self.bench.inputs,
            &mut self.proof,
            &mut self.cheat,
            &mut self.trial,
        ] {
            inputs.clear();
        }
    }

    /// Loads the level with the tiles that `draw` writes, and says whether the game would have it.
    fn load(
        &mut self,
        case: &RepairRequest<'_>,
        draw: &dyn Fn(&mut [u8]),
        budget: &mut Budget,
    ) -> Result<bool> {
        let (question, mut rows) = (&case.subject.question, PartsBuf::new(self.rows));
        rows.draw("rows", question.grid.width(), question.grid.height(), draw)?;
        let design = case.subject.design.with(rows.parts());
        self.bench.offer(question.rules.game, &design, budget)
    }

    fn load_draft(
        &mut self,
        case: &RepairRequest<'_>,
        draft: &Draft<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        self.load(
            case,
            &|tiles| tiles.copy_from_slice(draft.grid().tiles()),
            budget,
        )
    }

    /// Measures the hero. It fails if the game will not load the level as it was given.
    pub fn gait(&mut self, case: &RepairRequest<'_>, budget: &mut Budget) -> Result<Gait> {
        let SolverQuestion { rules, grid, .. } = case.subject.question;
        self.bench.load(rules.game, &case.subject.design, budget)?;
        let (course, state, _) = self.bench.course(rules);
        let (game, body) = (rules.game.info(), course.start(state).body());
        let mut gait = Gait::of(game, body);
        let room = |tiles: &mut [u8]| Gait::draw_room(game, grid.width(), tiles);
        if gait.falls && self.load(case, &room, budget)? {
            let (course, state, _) = self.bench.course(rules);
            gait.measure(&course, state, budget);
        }
        Ok(gait)
    }

    /// Makes the finished search's win the workbench's inputs, and says whether it could.
    fn trace(&mut self, rules: PlayRules<'_>, search: &Search) -> bool {
        let route = search.winners().next();
        route.is_some_and(|route| self.bench.trace(rules, search, route))
    }

    fn mark_touched(&self, draft: &mut Draft<'_>, budget: &mut Budget) {
        budget.charge(draft.all().len() as u64 / 2);
        draft.mark(TOUCHED, |_, tile| self.bench.search.reached(tile));
    }
}

/// Whether some inputs win the loaded level. If they do, they become the route of any draft given.
fn wins(
    (rules, bench): (PlayRules<'_>, &mut Workbench<'_>),
    inputs: &[Input],
    draft: Option<&mut Draft<'_>>,
    budget: &mut Budget,
) -> bool {
    let (course, state, _) = bench.course(rules);
    let is_won = course.replay(state, inputs.iter().copied(), budget).status == Status::Won;
    if let Some(draft) = draft.filter(|_| is_won) {
        draft.clear_route();
        let mut runner = course.start(state);
        runner.play(inputs.iter().copied(), budget, |runner, _| {
            let mut feet = runner.body();
            (feet.y, feet.height) = (feet.y.saturating_add(feet.height - 1), 0);
            draft.extend_route(course.tile_under(feet));
        });
    }
    is_won
}

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum InspectionStep {
    New,
    Seeking(Search),
    Solving(Solver),
    /// The item of `requires` with this index is next.
    Needing(usize),
    Refuting(usize, Refutation, Search),
    Playing(SimulatedPlayer),
    Mapping(Traps),
    /// Each place that was a trap must now lead to a win.
    Insisting(Traps),
    Done(Option<Flaw>),
}

/// What an inspection has learned, besides its flaw.
#[derive(Clone, Copy)]
pub(super) struct InspectionFindings {
    pub verdict: Verdict,
    pub difficulty: Option<f64>,
    /// Whether no search for traps passed its limit.
    pub is_mapped: bool,
    /// Whether every state without each thing that is required was visited.
    pub needs_are_proved: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Inspection {
    scope: Scope,
    /// Whether it goes on past a flaw, and finds every trap.
    is_survey: bool,
    step: InspectionStep,
    pub findings: InspectionFindings,
}

/// What one slice of an inspection works with.
struct InspectionSlice<'a, 'c, 'm> {
    case: &'a RepairRequest<'c>,
    draft: &'a mut Draft<'m>,
    test: &'a mut Playtest<'m>,
    budget: &'a mut Budget,
}

impl<'c> InspectionSlice<'_, 'c, '_> {
    fn question(&self) -> SolverQuestion<'c> {
        self.case.subject.question
    }

    /// The quickest search that finds most wins.
    fn quick(&self) -> Query {
        let searches = self.question().searches;
        match searches.is_novel() {
            true => searches.any(Care::Usual),
            false => searches.fewest(Care::Rough),
        }
    }

    fn trap_searches(&self) -> TrapSearches {
        (self.question().searches).traps(self.question().rules.mechanic.is_some())
    }

    /// The searches for a win without something. Quick ones must give its route.
    fn refutations(&self, lack: Lack, is_thorough: bool) -> Vec<Query, 5> {
        let care = if is_thorough {
            Care::Utmost
        } else {
            Care::Fine
        };
        let queries = lack.searches(&self.question(), care).1;
        let first = Query {
            banned: queries[0].banned,
            ..self.quick()
        };
        let routed = |query: Query| match query.method {
            Method::Reach if !is_thorough => Query {
                method: Method::Exact,
                ..query
            },
            _ => query,
        };
        let first = (!is_thorough).then_some(first);
        first.into_iter().chain(queries).map(routed).collect()
    }

    /// Makes the proof the route, and gives a flaw.
    fn along_the_proof(&mut self, flaw: Flaw) -> InspectionStep {
        let level = (self.question().rules, &mut self.test.bench);
        wins(level, self.test.proof.get(), Some(self.draft), self.budget);
        InspectionStep::Done(Some(flaw))
    }

    /// Marks the rests that are in traps, if their tiles have all of `among`. Says whether any are.
    fn mark_traps(&mut self, traps: &Traps, among: u8) -> bool {
        let (searches, mut has_any) = (self.trap_searches(), false);
        let (course, (memory, _)) = self.test.bench.searchable(self.case.subject.question.rules);
        self.draft.mark(TRAPPED, |_, _| false);
        for rest in traps.rests(&searches, &course, memory) {
            let marks = &mut self.draft.marks[rest.tile];
            self.budget.charge(1);
            if matches!(rest.fate, Fate::Trapped(_)) && *marks & among == among {
                (*marks, has_any) = (*marks | TRAPPED | WAS_TRAPPED, true);
            }
        }
        self.test.mark_touched(self.draft, self.budget);
        has_any
    }

    /// Works until the next trap is found, or says that none is left.
    fn next_trap(&mut self, traps: &mut Traps) -> Option<bool> {
        let (searches, rules) = (self.trap_searches(), self.question().rules);
        let (course, memory) = self.test.bench.searchable(rules);
        match rules.game.minds_traps() {
            true => Some(
                traps
                    .next(&searches, &course, memory, self.budget)?
                    .is_some(),
            ),
            false => traps
                .map(&searches, &course, memory, self.budget)
                .then_some(false),
        }
    }

    /// Has the places judged again if a death may be all that frees one that was a trap.
    fn insist(&mut self, mut traps: Traps) -> InspectionStep {
        let (searches, rules) = (self.trap_searches(), self.question().rules);
        let (course, (memory, _)) = self.test.bench.searchable(rules);
        let (mut can_die, mut was_trapped) = (false, false);
        for rest in traps.rests(&searches, &course, memory) {
            can_die |= rest.fate == Fate::Dies;
            was_trapped |= self.draft.marks[rest.tile] & WAS_TRAPPED != 0;
        }
        if !(can_die && was_trapped) {
            return InspectionStep::Done(None);
        }
        traps.insist_on_wins(&searches, &course, memory);
        InspectionStep::Insisting(traps)
    }
}

impl Inspection {
    pub fn new(scope: Scope) -> Self {
        Self {
            scope,
            is_survey: false,
            step: InspectionStep::New,
            findings: InspectionFindings {
                verdict: Verdict::Solvable,
                difficulty: None,
                is_mapped: true,
                needs_are_proved: true,
            },
        }
    }

    /// One of a level as it was given: its verdict, its reach and all of its traps.
    pub fn survey() -> Self {
        Self {
            is_survey: true,
            ..Self::new(Scope {
                is_thorough: true,
                wishes: false,
                traps: true,
            })
        }
    }

    /// Works until the budget is spent, or gives the first flaw or that there is none.
    pub fn run<'m>(
        &mut self,
        case: &RepairRequest<'_>,
        (draft, test): (&mut Draft<'m>, &mut Playtest<'m>),
        budget: &mut Budget,
    ) -> Result<Option<Option<Flaw>>> {
        let site = &mut InspectionSlice {
            case,
            draft,
            test,
            budget,
        };
        loop {
            if let InspectionStep::Done(flaw) = self.step {
                return Ok(Some(flaw));
            } else if site.budget.is_spent() {
                return Ok(None);
            } else if let Some(next) = self.advance(site)? {
                self.step = next;
            }
        }
    }

    /// Works on the step in hand, and gives the next once that is done.
    fn advance(
        &mut self,
        site: &mut InspectionSlice<'_, '_, '_>,
    ) -> Result<Option<InspectionStep>> {
        let (question, case, scope) = (site.question(), site.case, self.scope);
        let (rules, aim) = (question.rules, case.difficulty.filter(|_| scope.wishes));
        let Playtest {
            bench,
            proof,
            trial,
            ..
        } = site.test;
        Ok(Some(match &mut self.step {
            InspectionStep::New => self.begin(site)?,
            InspectionStep::Seeking(search) => match bench.search(rules, search, site.budget) {
                None => return Ok(None),
                Some(Verdict::Solvable) if aim.is_some() => {
                    InspectionStep::Solving(Solver::forgiving())
                }
                Some(Verdict::Solvable) if site.test.trace(rules, search) => {
                    site.test.proof.set(site.test.bench.inputs.get());
                    InspectionStep::Needing(0)
                }
                Some(Verdict::Solvable) => InspectionStep::Done(Some(Flaw::Unjudged)),
                Some(_) => {
                    site.test.mark_touched(site.draft, site.budget);
                    InspectionStep::Done(Some(Flaw::NoWin))
                }
            },
            InspectionStep::Solving(solver) => {
                let grid = site.draft.grid();
                let question = SolverQuestion { grid, ..question };
                let Some(answer) = solver.run(&question, (bench, trial), site.budget)? else {
                    return Ok(None);
                };
                proof.set(bench.inputs.get());
                self.findings.verdict = answer.verdict;
                match answer.verdict == Verdict::Solvable || self.is_survey {
                    true => InspectionStep::Needing(0),
                    false => InspectionStep::Done(Some(Flaw::Unjudged)),
                }
            }
            &mut InspectionStep::Needing(index) => self.need(index, site)?,
            InspectionStep::Refuting(index, refutation, search) => {
                let lack = case.required().nth(*index).unwrap_or(Lack::Mechanic);
                let queries = site.refutations(lack, scope.is_thorough);
                let level = (lack.searches(&question, Care::Fine).0, &queries[..]);
                match refutation.run(level, search, &mut site.test.bench, site.budget) {
                    None => return Ok(None),
                    Some(Verdict::Solvable) if site.test.trace(level.0, search) => {
                        site.test.cheat.set(site.test.bench.inputs.get());
                        let (bench, cheat) = (&mut site.test.bench, site.test.cheat.get());
                        wins((level.0, bench), cheat, Some(site.draft), site.budget);
                        InspectionStep::Done(Some(Flaw::Unneeded(lack)))
                    }
                    Some(Verdict::Solvable | Verdict::Unknown) => {
                        InspectionStep::Done(Some(Flaw::Unjudged))
                    }
                    Some(verdict) => {
                        self.findings.needs_are_proved &= verdict == Verdict::Unsolvable;
                        InspectionStep::Needing(*index + 1)
                    }
                }
            }
            InspectionStep::Playing(player) => {
                if (player.run(case.subject.stream, (rules, bench), site.budget)).is_none() {
                    return Ok(None);
                }
                let (difficulty, tightest) = (player.difficulty(), player.tightest());
                self.findings.difficulty = Some(difficulty);
                match difficulty - aim.unwrap_or(difficulty) {
                    miss if libm::fabs(miss) <= TOLERANCE => self.map(site),
                    miss => {
                        site.along_the_proof(Flaw::Difficulty(miss, tightest.map(|it| it.tile)))
                    }
                }
            }
            InspectionStep::Mapping(traps) => match site.next_trap(traps) {
                Some(has_trap) if !(has_trap && self.is_survey) => {
                    self.findings.is_mapped = traps.is_whole();
                    match site.mark_traps(traps, 0) {
                        true => site.along_the_proof(Flaw::Trap),
                        false => site.insist(*traps),
                    }
                }
                _ => return Ok(None),
            },
            InspectionStep::Insisting(traps) => match site.next_trap(traps) {
                Some(true) if site.mark_traps(traps, WAS_TRAPPED) => {
                    site.along_the_proof(Flaw::Trap)
                }
                Some(false) => InspectionStep::Done(None),
                _ => return Ok(None),
            },
            InspectionStep::Done(_) => return Ok(None),
        }))
    }

    fn begin(&self, site: &mut InspectionSlice<'_, '_, '_>) -> Result<InspectionStep> {
        if !site.test.load_draft(site.case, site.draft, site.budget)? {
            return Ok(InspectionStep::Done(Some(Flaw::Unjudged)));
        } else if self.scope.is_thorough {
            let solver = site
                .case
                .difficulty
                .map_or(Solver::new(), |_| Solver::forgiving());
            return Ok(InspectionStep::Solving(solver));
        }
        let level = (site.question().rules, &mut site.test.bench);
        Ok(
            match wins(level, site.test.proof.get(), None, site.budget) {
                // The difficulty is that of the proof that `check` would find.
                true if self.scope.wishes && site.case.difficulty.is_some() => {
                    InspectionStep::Solving(Solver::forgiving())
                }
                true => InspectionStep::Needing(0),
                false => InspectionStep::Seeking(Search::new(site.quick())),
            },
        )
    }

    /// Starts the search without an item of `requires`, or whatever follows the last.
    fn need(&self, index: usize, site: &mut InspectionSlice<'_, '_, '_>) -> Result<InspectionStep> {
        let (case, question, wishes) = (site.case, site.question(), self.scope.wishes);
        let (game, draft, test) = (question.rules.game, &mut *site.draft, &mut *site.test);
        let Some(lack) = case.required().nth(index).filter(|_| wishes) else {
            if index > 0 {
                test.load_draft(case, draft, site.budget)?;
            }
            test.bench.inputs.set(test.proof.get());
            let level = (question.rules, &mut test.bench);
            return Ok(match case.difficulty.filter(|_| wishes) {
                Some(_) => InspectionStep::Playing(SimulatedPlayer::new(
                    Patience::FULL,
                    level,
                    site.budget,
                )),
                None => self.map(site),
            });
        };
        let is_loaded = {
            let edit = lack.erased((game.info(), draft.grid()), &|_| false);
            let draw = |tiles: &mut [u8]| {
                (0..)
                    .zip(tiles)
                    .for_each(|(index, tile)| *tile = edit(index))
            };
            test.load(case, &draw, site.budget)?
        };
        if !is_loaded {
            return Ok(InspectionStep::Done(Some(Flaw::Unjudged)));
        }
        let (rules, queries) = lack.searches(&question, Care::Fine);
        let does_without =
            |inputs: &&[Input]| inputs.iter().all(|it| it.hold & queries[0].banned == 0);
        for inputs in [test.proof.get(), test.cheat.get()]
            .into_iter()
            .filter(does_without)
        {
            if wins((rules, &mut test.bench), inputs, Some(draft), site.budget) {
                return Ok(InspectionStep::Done(Some(Flaw::Unneeded(lack))));
            }
        }
        test.bench.set_strength(game, 1.0 + game.margin());
        let (queries, mut search) = (
            site.refutations(lack, self.scope.is_thorough),
            Search::new(site.quick()),
        );
        Ok(InspectionStep::Refuting(
            index,
            Refutation::new(&queries, &mut search),
            search,
        ))
    }

    fn map(&self, site: &InspectionSlice<'_, '_, '_>) -> InspectionStep {
        match self.is_survey || (self.scope.traps && site.question().rules.game.minds_traps()) {
            true => InspectionStep::Mapping(Traps::new(&site.trap_searches())),
            false => InspectionStep::Done(None),
        }
    }
}
