//! The memory in which one level at a time is loaded, searched and replayed.

use super::lack::Lack;
use super::naive::NaivePlayers;
use super::ruleset::{GAME, PlayRules, REACTION_FRAMES, is_accepted};
use super::walls::{Seal, seal};
use crate::fail;
use crate::ground::{
    Arena, Budget, Design, Grid, Param, ParamKind, Params, PartsBuf, Result, TileSet,
};
use crate::play::{
    Course, Game, Input, Inputs, Measures, Query, Route, Search, SearchMemory, Smoothing,
    TrapSearches, Traps, Verdict, idling, measure,
};

#[rustfmt::skip]
pub(crate) const MERGE_PX: Param = Param::new("merge_px", ParamKind::Choice(&["1", "2", "4", "8", "16", "32"]), "4",
    "The search's resolution: states about this many pixels apart count as one. Lower finds more and is slower.");
#[rustfmt::skip]
pub(crate) const MAX_STATES: Param = Param::new("max_states", ParamKind::Int(64, Query::MAX_STATES as i64), "",
    "A search that passes this many states gives `unknown`. Unless set, it grows with the level's area.");
#[rustfmt::skip]
pub(crate) const METHOD: Param = Param::new("method", ParamKind::Choice(&["ludogen", "paper"]), "ludogen",
    "`paper` follows Mechanic Miner as published, and proves nothing.");
#[rustfmt::skip]
pub(crate) const WALLS: Param = Param::new("walls", ParamKind::Choice(&["unknown", "hold"]), "",
    "`hold` promises that the body never passes or breaks a solid tile, so a walled-in exit is `unsolvable`. Unless set, only our own games promise it.");
#[rustfmt::skip]
pub(crate) const SOLVER_REVISION: Param = Param::new("solver_revision", ParamKind::Choice(&["1", "2"]), "2",
    "1 searches as release 0.1 did, and is what its packs are checked by: no search by novelty, and none for traps.");

/// Whether solid tiles can be trusted to stop a player who has these rules.
pub(crate) fn walls_hold(rules: PlayRules<'_>, params: &Params<'_>) -> bool {
    rules.mechanic.is_none() && (rules.game.walls_hold() || params.ours("walls") == "hold")
}

/// The parameters of everything that plays a game.
pub(crate) const PLAY_PARAMS: &[Param] =
    &[GAME, REACTION_FRAMES, MERGE_PX, MAX_STATES, SOLVER_REVISION];

/// The coarse search that the parameters ask for, with `usual` states unless they give a limit.
pub(crate) fn coarse_query(params: &Params<'_>, usual: usize) -> Query {
    let limit = params
        .int("max_states")
        .unwrap_or(usual.min(12_000_000) as i64);
    Query {
        grain: params.count("merge_px").max(1).ilog2(),
        ..Query::fewest(limit as u32, params.count("reaction_frames").max(1))
    }
}

/// The most kinds of tile that a workbench can do without.
pub(crate) const MAX_TWINS: usize = 4;

/// The limits that a workbench is laid out for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub size: (usize, usize),
    pub states: u32,
    pub inputs: usize,
}

/// Holds whatever its memory held, so it can be carved again for each slice of a piece of work.
pub(crate) struct Workbench<'m> {
    level: &'m mut [u64],
    /// The level again without each of some kinds of tile, and room for the parts of one such.
    twins: &'m mut [u64],
    erased: [Option<Lack>; MAX_TWINS],
    edited: &'m mut [u8],
    /// The width and height of the loaded level.
    size: &'m mut [u32],
    capacity: (usize, usize),
    pub state: &'m mut [u64],
    /// Four more states.
    spare: &'m mut [u64],
    pub search: SearchMemory<'m>,
    pub inputs: Inputs<'m>,
    /// The tiles that the inputs last measured went through.
    pub visited: TileSet<'m>,
    /// The solid tiles, for a search for traps.
    pub walls: TileSet<'m>,
}

impl<'a> PlayRules<'a> {
    pub fn without_mechanic(self) -> Self {
        Self {
            mechanic: None,
            ..self
        }
    }

    fn on(self, level: &'a [u64], size: &[u32]) -> Course<'a> {
        Course {
            game: self.game,
            level,
            size: (size[0] as usize, size[1] as usize),
            mechanic: self.mechanic,
        }
    }
}

impl<'m> Workbench<'m> {
    pub fn layout(arena: &mut Arena<'m>, game: &dyn Game, capacity: Capacity) -> Self {
        let (width, height) = capacity.size;
        Self {
            level: arena.slice(game.level_words(width, height)),
            twins: &mut [],
            erased: [None; MAX_TWINS],
            edited: &mut [],
            size: arena.slice(2),
            capacity: capacity.size,
            state: arena.slice(game.info().state_words),
            spare: arena.slice(4 * game.info().state_words),
            search: SearchMemory::layout(arena, game.info(), width * height, capacity.states),
            inputs: Inputs::layout(arena, capacity.inputs),
            visited: TileSet::layout(arena, width * height),
            walls: TileSet::layout(arena, width * height),
        }
    }

    /// Has each level loaded without each of these kinds of tile too: see [`Workbench::without`].
    pub fn with_twins(
        mut self,
        arena: &mut Arena<'m>,
        game: &dyn Game,
        erased: [Option<Lack>; MAX_TWINS],
    ) -> Self {
        let ((width, height), count) = (self.capacity, erased.iter().flatten().count());
        self.twins = arena.slice(count * game.level_words(width, height));
        self.edited = arena.slice(count.min(1) * (width * height + PartsBuf::OVERHEAD));
        Self { erased, ..self }
    }

    /// Does some work on the level as it is for a player with a `lack`.
    pub fn without<T>(&mut self, lack: Option<Lack>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.swap_twin(lack);
        let outcome = work(self);
        self.swap_twin(lack);
        outcome
    }

    fn swap_twin(&mut self, lack: Option<Lack>) {
        if let Some(index) = self
            .erased
            .iter()
            .position(|it| it.is_some() && *it == lack)
        {
            let words = self.level.len();
            self.level
                .swap_with_slice(&mut self.twins[index * words..][..words]);
        }
    }

    pub fn load(
        &mut self,
        game: &dyn Game,
        design: &Design<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        self.load_alone(game, design, budget)?;
        let (grid, words) = (design.grid("rows")?, self.level.len());
        for (index, lack) in self.erased.into_iter().flatten().enumerate() {
            let (mut parts, erased) = (
                PartsBuf::new(self.edited),
                lack.erased((game.info(), grid), &|_| false),
            );
            parts.draw("rows", grid.width(), grid.height(), |tiles| {
                (tiles.iter_mut().enumerate()).for_each(|(index, tile)| *tile = erased(index));
            })?;
            budget.charge(grid.tiles().len() as u64);
            game.load(
                &design.with(parts.parts()),
                &mut self.twins[index * words..][..words],
            )?;
        }
        Ok(())
    }

    fn load_alone(
        &mut self,
        game: &dyn Game,
        design: &Design<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let grid = design.grid("rows")?;
        let (width, height) = (grid.width(), grid.height());
        if width > self.capacity.0 || height > self.capacity.1 {
            fail!(
                BadLevel,
                "a level of {width} x {height} tiles is larger than the job was made for"
            );
        }
        self.size.copy_from_slice(&[width as u32, height as u32]);
        budget.charge(16 + grid.tiles().len() as u64 / 2);
        game.load(design, self.level)
    }

    /// Gives the loaded level a weaker or stronger hero: see [`Game::set_strength`].
    pub fn set_strength(&mut self, game: &dyn Game, strength: f64) {
        let twins = self.twins.chunks_exact_mut(self.level.len().max(1));
        (twins.chain([&mut *self.level])).for_each(|level| game.set_strength(level, strength));
    }

    /// Loads a level that we made up, and says whether the game would have it.
    pub fn offer(
        &mut self,
        game: &dyn Game,
        design: &Design<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        is_accepted(self.load(game, design, budget))
    }

    /// Likewise, without its twins.
    pub fn offer_alone(
        &mut self,
        game: &dyn Game,
        design: &Design<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        is_accepted(self.load_alone(game, design, budget))
    }

    /// The loaded level, with the memory of a search and a state.
    pub fn searchable<'a>(
        &'a mut self,
        rules: PlayRules<'a>,
    ) -> (Course<'a>, (&'a mut SearchMemory<'m>, &'a mut [u64])) {
        (
            rules.on(self.level, self.size),
            (&mut self.search, self.state),
        )
    }

    /// Whether each tile of `visited` has a resting place on it or beside it. It
    /// takes those tiles out.
    pub fn has_rest_by_each_visited(
        &mut self,
        rules: PlayRules<'_>,
        traps: &Traps,
        searches: &TrapSearches,
    ) -> bool {
        let course = rules.on(self.level, self.size);
        for rest in traps.rests(searches, &course, &mut self.search) {
            for tile in rest.tile.saturating_sub(1)
                ..self.size.iter().product::<u32>().min(rest.tile as u32 + 2) as usize
            {
                self.visited.remove(tile);
            }
        }
        self.visited.count() == 0
    }

    /// The wall that keeps a grid's start from its exit, if any does. It spoils the last search.
    pub fn seal(&mut self, game: &dyn Game, grid: Grid<'_>, budget: &mut Budget) -> Option<Seal> {
        seal(grid, game.info(), self.search.per_tile(), budget)
    }

    /// Whether the inputs hop along flat ground, or walk there and back. In a game whose dead ends
    /// are the puzzle, so is that.
    pub fn idles(&mut self, rules: PlayRules<'_>, budget: &mut Budget) -> bool {
        let course = rules.on(self.level, self.size);
        rules.game.minds_traps()
            && idling(&course, self.inputs.get(), (0, 0), self.spare, budget).is_some()
    }

    /// Says whether any of these players wins the loaded level. The inputs are its proof.
    pub fn naive_players_win(
        &mut self,
        rules: PlayRules<'_>,
        (players, reaction_frames): (&mut NaivePlayers, u32),
        budget: &mut Budget,
    ) -> Option<bool> {
        let (course, state, proof) = self.course(rules);
        players.run(&course, (proof, reaction_frames), state, budget)
    }

    /// Mends what [`Workbench::idles`] finds, and says whether that is done.
    pub fn smooth(
        &mut self,
        (rules, reaction_frames): (PlayRules<'_>, u32),
        smoothing: &mut Smoothing,
        trial: &mut Inputs<'_>,
        budget: &mut Budget,
    ) -> bool {
        let course = (&rules.on(self.level, self.size), reaction_frames);
        !rules.game.minds_traps()
            || smoothing.run(course, (&mut self.inputs, trial), self.spare, budget)
    }

    /// The loaded level, with a state to play it in and the inputs.
    pub fn course<'a>(
        &'a mut self,
        rules: PlayRules<'a>,
    ) -> (Course<'a>, &'a mut [u64], &'a mut [Input]) {
        (
            rules.on(self.level, self.size),
            self.state,
            self.inputs.get_mut(),
        )
    }

    /// The loaded level, with four states and the inputs.
    #[cfg(feature = "check")]
    pub fn course_with_spares<'a>(
        &'a mut self,
        rules: PlayRules<'a>,
    ) -> (Course<'a>, &'a mut [u64], &'a [Input]) {
        (
            rules.on(self.level, self.size),
            self.spare,
            self.inputs.get(),
        )
    }

    /// How many tiles the loaded level has.
    pub fn tiles(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }

    /// The game's own opinion of the loaded level.
    pub fn rate(&self, game: &dyn Game, design: &Design<'_>) -> Result<Option<f64>> {
        game.rate(design, self.level)
    }

    pub fn search(
        &mut self,
        rules: PlayRules<'_>,
        search: &mut Search,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        search.run(&rules.on(self.level, self.size), &mut self.search, budget)
    }

    pub fn search_after(
        &mut self,
        rules: PlayRules<'_>,
        prefix: &[Input],
        search: &mut Search,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        search.run_after(
            &rules.on(self.level, self.size),
            prefix,
            &mut self.search,
            budget,
        )
    }

    /// Makes a route of a finished search the inputs, and says whether it fitted.
    pub fn trace(&mut self, rules: PlayRules<'_>, search: &Search, route: Route) -> bool {
        search.trace(route, rules.game.info(), &self.search, &mut self.inputs)
    }

    /// Plays the inputs and measures them.
    pub fn measure(
        &mut self,
        rules: PlayRules<'_>,
        reaction_frames: u32,
        budget: &mut Budget,
    ) -> Measures {
        let course = rules.on(self.level, self.size);
        let memory = (&mut *self.state, &mut self.visited);
        measure(
            &course,
            self.inputs.get(),
            2 * reaction_frames,
            memory,
            budget,
        )
    }
}
