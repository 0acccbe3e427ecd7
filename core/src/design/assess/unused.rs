//! Pickups that are out of reach, and pieces that no near-best route touches, avoids or is turned by.
//!
//! A piece is a run of like hazards or entities. Each starts idle, and then has four chances:
//!
//! 1. The proof touches or skirts it.
//! 2. The proof fails without it, as it does without a lift that it boards far from the lift's tile.
//! 3. With the idle pieces gone there is a near-best route through it, which it therefore turns.
//! 4. The simplest way to it goes on to a near-best win.

use heapless::Vec;

use super::Subject;
use super::routes::{Length, mark_use};
use super::workspace::{HELD, IDLE, REACHED, SKIRTED, STRANDED, TOUCHED, VISITED, Workspace};
use crate::design::lack::{beside, erased, furnishing, is_pickup};
use crate::design::searches::Care;
use crate::ground::{Budget, PartsBuf, Result};
use crate::play::{Method, Query, Role, Route, Search};

/// The most searches for a route that idle pieces turn.
const SHORTCUTS: u8 = 4;
/// The most pieces that a route is sought through. Any more get the benefit of the doubt.
const DETOURS: usize = 16;
/// Each search for a route gives up at this many states.
const ROUTE_STATES: u32 = 400_000;

#[derive(Clone, Copy)]
enum UnusedStep {
    New,
    /// The proof is tried without each piece that begins at this tile or later.
    Erasing(usize),
    /// The search with the idle pieces gone, and how many came before it.
    Shortcut(u8),
    Surveying,
    /// The search on from the last of the detours.
    Detour,
    Done,
}

/// The way to a piece, among the workspace's trial inputs.
#[derive(Clone, Copy)]
struct Detour {
    tile: usize,
    inputs: (usize, usize),
}

pub(super) struct Unused {
    step: UnusedStep,
    is_won: bool,
    best: Length,
    search: Search,
    detours: Vec<Detour, DETOURS>,
}

/// Gives up the idle pieces that the marks show a use for. Says whether there were any.
fn settle(subject: &Subject<'_>, space: &mut Workspace<'_>, budget: &mut Budget) -> bool {
    let (game, grid) = (subject.question.rules.game.info(), subject.question.grid);
    let mut has_news = false;
    budget.charge(grid.tiles().len() as u64 / 2);
    for (tile, &glyph) in grid.tiles().iter().enumerate() {
        if space.marks[tile] & IDLE == 0 {
            continue;
        }
        let is_hazard = game.role(glyph) == Some(Role::Hazard);
        let mark = if is_hazard { SKIRTED } else { TOUCHED };
        // An entity needs its clearance because that is where it moves.
        let kind = game.entities.iter().find(|kind| kind.glyph == glyph);
        let to_the_edge = grid.width() - tile % grid.width();
        let range = to_the_edge.min(1 + kind.map_or(0, |kind| kind.clearance as usize));
        if space.marks[tile..][..range].iter().any(|it| it & mark != 0) {
            let count = space.gather(grid, tile, HELD);
            release(space, count, IDLE | HELD);
            has_news = true;
        }
    }
    has_news
}

/// Takes marks off the piece that is listed.
fn release(space: &mut Workspace<'_>, count: usize, marks: u8) {
    for tile in &space.list[..count] {
        space.marks[*tile as usize] &= !marks;
    }
}

/// Loads the level without the tiles that have this mark, and says whether the game would have that.
fn erase(
    subject: &Subject<'_>,
    space: &mut Workspace<'_>,
    mark: u8,
    budget: &mut Budget,
) -> Result<bool> {
    let game = subject.question.rules.game.info();
    let edit = |_, glyph, marks: u8| match marks & mark {
        0 => glyph,
        _ => erased(game, glyph),
    };
    space.load_edited(subject, &edit, budget)
}

/// The first tile from this one on of an idle piece that has not had its turn.
fn next_piece(space: &Workspace<'_>, from: usize) -> Option<usize> {
    (from..space.marks.len()).find(|tile| space.marks[*tile] & (IDLE | VISITED) == IDLE)
}

impl Unused {
    pub fn new(is_won: bool) -> Self {
        Self {
            step: UnusedStep::New,
            is_won,
            best: Length::default(),
            search: Search::new(Query::exact(0)),
            detours: Vec::new(),
        }
    }

    /// Does a slice. Says whether it has ended, and written its findings.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (rules, grid) = (subject.question.rules, subject.question.grid);
        let prefix = match (self.step, self.detours.last()) {
            (UnusedStep::Detour, Some(detour)) => {
                &space.trial.get()[detour.inputs.0..detour.inputs.1]
            }
            _ => &[],
        };
        let searches = matches!(
            self.step,
            UnusedStep::Shortcut(_) | UnusedStep::Surveying | UnusedStep::Detour
        );
        if searches
            && (space
                .bench
                .search_after(rules, prefix, &mut self.search, budget))
            .is_none()
        {
            return Ok(false);
        }
        self.step = match self.step {
            UnusedStep::New => self.begin(subject, space, budget)?,
            UnusedStep::Erasing(from) => self.erase_piece(subject, space, from, budget)?,
            UnusedStep::Shortcut(round) => match self.follow_shortcut(subject, space, budget) {
                true if round + 1 < SHORTCUTS => {
                    self.seek_shortcut(subject, space, round + 1, budget)?
                }
                _ => self.survey(subject, space, budget)?,
            },
            UnusedStep::Surveying => {
                self.choose_detours(subject, space, budget);
                self.next_detour(subject, space)
            }
            UnusedStep::Detour => {
                self.follow_detour(subject, space, budget);
                self.next_detour(subject, space)
            }
            UnusedStep::Done => {
                space.write_list(grid, ("unused", IDLE | STRANDED), out)?;
                return Ok(true);
            }
        };
        Ok(false)
    }

    fn begin(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) -> Result<UnusedStep> {
        let (game, grid) = (subject.question.rules.game.info(), subject.question.grid);
        budget.charge(grid.tiles().len() as u64);
        for (marks, glyph) in space.marks.iter_mut().zip(grid.tiles()) {
            *marks &= REACHED;
            *marks |= match furnishing(game, *glyph).map(|kind| is_pickup(game, kind.name)) {
                Some(true) if *marks == 0 => STRANDED,
                Some(false) if self.is_won => IDLE,
                _ => 0,
            };
        }
        let (course, state, _) = space.bench.course(subject.question.rules);
        self.best = Length::of(&course, (space.proof.get(), state), budget).unwrap_or_default();
        mark_use(
            &course,
            (space.proof.get(), state),
            (grid, space.marks),
            budget,
        );
        settle(subject, space, budget);
        if next_piece(space, 0).is_none() {
            Ok(UnusedStep::Done)
        } else if erase(subject, space, IDLE, budget)? && space.proof_wins(subject, budget) {
            self.seek_shortcut(subject, space, 0, budget)
        } else {
            Ok(UnusedStep::Erasing(0))
        }
    }

    fn erase_piece(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        from: usize,
        budget: &mut Budget,
    ) -> Result<UnusedStep> {
        let Some(tile) = next_piece(space, from) else {
            space.unmark(VISITED);
            return self.seek_shortcut(subject, space, 0, budget);
        };
        let count = space.gather(subject.question.grid, tile, VISITED | HELD);
        let is_spare = erase(subject, space, HELD, budget)? && space.proof_wins(subject, budget);
        release(space, count, if is_spare { HELD } else { HELD | IDLE });
        Ok(UnusedStep::Erasing(tile + 1))
    }

    /// A search for the fewest actions, up to so many.
    fn query(subject: &Subject<'_>, max_actions: u32) -> Query {
        let usual = subject.question.searches.fewest(Care::Usual);
        Query {
            max_actions,
            max_states: usual.max_states.min(ROUTE_STATES),
            ..usual
        }
    }

    fn seek_shortcut(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        round: u8,
        budget: &mut Budget,
    ) -> Result<UnusedStep> {
        if next_piece(space, 0).is_none() || !erase(subject, space, IDLE, budget)? {
            return self.survey(subject, space, budget);
        }
        self.search = Search::new(Self::query(subject, self.best.actions));
        Ok(UnusedStep::Shortcut(round))
    }

    /// Makes the finished search's shortest win the workbench's inputs, if it has one.
    fn trace_win(&self, subject: &Subject<'_>, space: &mut Workspace<'_>) -> bool {
        let route = self.search.winners().min_by_key(Route::path_px);
        route.is_some_and(|route| (space.bench).trace(subject.question.rules, &self.search, route))
    }

    /// Marks the use that the workbench's inputs make of the loaded level, if they are a near-best
    /// win. Says whether any piece has ceased to be idle.
    fn follow(
        &self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) -> bool {
        let (course, state, inputs) = space.bench.course(subject.question.rules);
        if !Length::of(&course, (inputs, state), budget).is_some_and(|it| it.is_near(&self.best)) {
            return false;
        }
        mark_use(
            &course,
            (inputs, state),
            (subject.question.grid, space.marks),
            budget,
        );
        settle(subject, space, budget)
    }

    fn follow_shortcut(
        &self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) -> bool {
        self.trace_win(subject, space) && self.follow(subject, space, budget)
    }

    fn survey(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) -> Result<UnusedStep> {
        if next_piece(space, 0).is_none() {
            return Ok(UnusedStep::Done);
        }
        space.load(subject, budget)?;
        self.search = Search::new(Query {
            method: Method::Survey,
            exhausts: true,
            ..Self::query(subject, self.best.near_actions())
        });
        Ok(UnusedStep::Surveying)
    }

    /// Keeps the simplest way to each idle piece that is not too far off the best route.
    fn choose_detours(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) {
        let (rules, grid) = (subject.question.rules, subject.question.grid);
        let (game, mut from) = (rules.game.info(), 0);
        let is_exit = |tile: &usize| game.role(grid.tiles()[*tile]) == Some(Role::Exit);
        let mut exits = (0..grid.tiles().len()).filter(is_exit);
        let only_exit = exits
            .next()
            .filter(|_| game.touch_to_win && exits.next().is_none());
        let left_px = |tile: usize| {
            let ((x, y), (to_x, to_y)) = (grid.place(tile), grid.place(only_exit.unwrap_or(tile)));
            let tiles = x.abs_diff(to_x).max(y.abs_diff(to_y)).saturating_sub(2);
            tiles.saturating_mul((game.tile_units / game.pixel_units) as u32)
        };
        budget.charge(grid.tiles().len() as u64);
        space.trial.clear();
        while let Some(first) = next_piece(space, from) {
            let count = space.gather(grid, first, VISITED);
            from = first + 1;
            // The body can be on top of a platform, or beside a hazard, and never be in it.
            let sides = match game.role(grid.tiles()[first]) {
                Some(Role::Hazard) => 4,
                _ => 1,
            };
            let tiles = space.list[..count].iter().map(|tile| *tile as usize);
            let way = (tiles.flat_map(|tile| beside(grid, tile).take(sides).chain([tile])))
                .filter_map(|tile| Some((tile, space.bench.search.arrival(tile)?)))
                .map(|(tile, (actions, way))| {
                    (actions, way.path_px().saturating_add(left_px(tile)), way)
                })
                .filter(|(_, path_px, _)| *path_px <= self.best.path_px * 3 / 2)
                .min_by_key(|(actions, path_px, _)| (*actions, *path_px));
            let Some((.., way)) = way else {
                continue;
            };
            let start = space.trial.get().len();
            let is_kept = !self.detours.is_full()
                && space.bench.trace(rules, &self.search, way)
                && (space.bench.inputs.get().iter()).all(|input| space.trial.push(*input));
            let inputs = (start, space.trial.get().len());
            if !is_kept
                || self
                    .detours
                    .push(Detour {
                        tile: first,
                        inputs,
                    })
                    .is_err()
            {
                release(space, count, IDLE);
            }
        }
    }

    /// Starts the search on from the last detour whose piece is still idle.
    fn next_detour(&mut self, subject: &Subject<'_>, space: &Workspace<'_>) -> UnusedStep {
        while let Some(&Detour { tile, inputs }) = self.detours.last() {
            // The first action on from there may be the last one held longer.
            let left = (self.best.near_actions() + 1).saturating_sub((inputs.1 - inputs.0) as u32);
            if space.marks[tile] & IDLE != 0 && left > 0 {
                self.search = Search::new(Self::query(subject, left));
                return UnusedStep::Detour;
            }
            self.detours.pop();
        }
        UnusedStep::Done
    }

    fn follow_detour(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        budget: &mut Budget,
    ) {
        if let Some(Detour { inputs, .. }) = self.detours.pop()
            && self.trace_win(subject, space)
            && (space.bench.inputs).prepend(&space.trial.get()[inputs.0..inputs.1])
        {
            self.follow(subject, space, budget);
        }
    }
}
