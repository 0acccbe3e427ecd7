//! The solver, replay and playouts that an evaluation can borrow.

#[cfg(feature = "puzzle")]
mod designer;

use core::ffi::c_char;

use super::host::{Call, not_lent};
use super::raw::{self, Out};
use super::{input_at, standing};
use crate::ground::{Arena, Budget, Design, Error, Part, PartsBuf, Random, Result, TileSet};
use crate::play::{
    Body, Course, Game, GameInfo, Input, Inputs, Query, Search, SearchMemory, Status, Switch,
    Verdict,
};
use crate::{error, fail, table};

/// The step's budget has run out, and the work goes on in the next step.
pub const LUDO_PENDING: u32 = 3;
/// A verdict: some inputs win.
pub const LUDO_SOLVABLE: u32 = 4;
/// A verdict: every reachable state was visited, frame by frame, and none wins.
pub const LUDO_UNSOLVABLE: u32 = 5;
/// A verdict: an approximate search found no win. One may still exist.
pub const LUDO_NOT_FOUND: u32 = 6;
/// A verdict: a limit was reached first. It says nothing about the level.
pub const LUDO_UNKNOWN: u32 = 7;
/// An answer: the level has a trap, or soft lock.
pub const LUDO_TRAPPED: u32 = 10;

/// A method: search for the fewest inputs, each held for `reaction_frames`. It gives a verdict.
pub const LUDO_SEARCH_COARSE: u32 = 0;
/// A method: search frame by frame. It gives a verdict.
pub const LUDO_SEARCH_EXACT: u32 = 1;
/// A method: play the design's table `inputs`. It gives `LUDO_PLAYING`, `LUDO_WON` or `LUDO_LOST`.
pub const LUDO_REPLAY: u32 = 2;
/// A method: play at random. It gives the same three.
pub const LUDO_PLAYOUT: u32 = 3;
/// A method: search for any way to win, by the game's hint of distance. It gives a verdict.
pub const LUDO_SEARCH_BEST_FIRST: u32 = 4;
/// A method: search for the fewest actions as level design does, which is by novelty unless the game
/// is discrete. It gives a verdict. This method and the later ones need a build with `puzzle`.
pub const LUDO_SEARCH_FEWEST: u32 = 5;
/// A method: run finer and finer searches for any win, however quick its inputs, as level design
/// does before it says that a button or mechanic is needed. It gives a verdict.
pub const LUDO_SEARCH_THOROUGH: u32 = 6;
/// A method: search on after a win, so that `touched` has every tile that was found within reach.
/// It gives a verdict, which is `LUDO_UNKNOWN` if `touched` is cut short.
pub const LUDO_SEARCH_REACH: u32 = 7;
/// A method: search for traps: soft locks, from which the player can neither win nor die. `touched`
/// gets the tiles where the player rests in one. It gives `LUDO_TRAPPED`, `LUDO_NOT_FOUND` or
/// `LUDO_UNKNOWN`. A discrete game's dead ends are not traps.
pub const LUDO_SEARCH_TRAPS: u32 = 8;

/// The most inputs in a proof that a plugin asks for.
const MAX_ACTIONS: usize = 512;

/// A question about a level.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoQuery {
    /// `sizeof(LudoQuery)`.
    pub size: u32,
    /// `LUDO_SEARCH_COARSE` or another method.
    pub method: u32,
    /// Unless it is 0, the mechanic is disabled.
    pub without_mechanic: u32,
    /// The buttons that a search or playout may not press.
    pub banned: u32,
    /// The frames between the choices of a coarse search or a playout, up to 120. 0 means 6, or from
    /// `LUDO_SEARCH_FEWEST` on, the job's parameter of this name or else the game's default.
    pub reaction_frames: u32,
    /// The frames after which a playout stops, if a million do not come first. 0 means 3000.
    pub max_frames: u32,
    /// The table that a replay reads; null means `inputs`. For a search in a check, the name to
    /// write a proof under, which takes 24 bytes an action; null means that none is written.
    pub inputs: *const c_char,
    /// Null, or a byte for each tile. The answer sets it to 1 if the player touched that tile, and
    /// otherwise 0. A search stops soon after it wins, so other tiles may be within reach too.
    pub touched: *mut u8,
    /// How many bytes `touched` has room for.
    pub touched_size: u32,
    /// In the answer: the inputs that were played, or that are in the proof.
    pub actions: u32,
    /// In the answer: how many frames they last.
    pub frames: u32,
    /// In the answer: the states that a search visited.
    pub states: u32,
    /// From `LUDO_SEARCH_FEWEST` on: 1, 2, 4, 8, 16 or 32. Halving it halves the search's cells.
    /// 0 means the job's parameter of this name, or else the game's default.
    pub merge_px: u32,
    /// In the answer of those methods: how fine a `LUDO_NOT_FOUND` or a reach was. Positions this
    /// many pixels apart were not always told apart. Otherwise, and for an exact search, 0.
    pub cell_px: f32,
    /// With it: the frames for which each input was held.
    pub hold_frames: u32,
    /// In the answer: how many traps were found.
    pub traps: u32,
}
table!(LudoQuery, merge_px);

/// A replay or playout in progress.
#[derive(Clone, Copy)]
struct QueryPlayout {
    switch: Switch,
    status: Status,
    /// What is left of the present input.
    input: Input,
    actions: u32,
    frames: u32,
}

#[allow(
    clippy::large_enum_variant,
    reason = "it lives in scratch, one to a slot"
)]
enum SolverTask {
    Search(Search),
    Play(QueryPlayout),
    #[cfg(feature = "puzzle")]
    Inquiry(designer::Inquiry),
}

/// The question in progress. It lives in the evaluation's scratch, as does its memory.
pub(super) struct LentSolver {
    max_states: u32,
    /// With its method.
    task: Option<(u32, SolverTask)>,
}

struct SolverMemory<'m> {
    level: &'m mut [u64],
    state: &'m mut [u64],
    proof: Inputs<'m>,
    touched: TileSet<'m>,
    search: SearchMemory<'m>,
}

impl<'m> SolverMemory<'m> {
    fn layout(arena: &mut Arena<'m>, game: &dyn Game, size: (usize, usize), states: u32) -> Self {
        Self {
            level: arena.slice(game.level_words(size.0, size.1)),
            state: arena.slice(game.info().state_words),
            proof: Inputs::layout(arena, MAX_ACTIONS),
            touched: TileSet::layout(arena, size.0 * size.1),
            search: SearchMemory::layout(arena, game.info(), size.0 * size.1, states),
        }
    }
}

impl LentSolver {
    pub fn new(max_states: u32) -> Self {
        let task = None;
        Self { max_states, task }
    }

    /// The memory for questions about levels of up to this size.
    pub fn words(game: &dyn Game, size: (usize, usize), max_states: u32) -> usize {
        let words = Arena::words_of(|arena| SolverMemory::layout(arena, game, size, max_states));
        // One question is asked at a time, so the two layouts share their memory.
        #[cfg(feature = "puzzle")]
        let words = words.max(Arena::words_of(|arena| {
            designer::workbench(arena, game, size, max_states)
        }));
        words
    }

    fn begin(
        &self,
        query: &LudoQuery,
        course: &Course<'_>,
        memory: (&mut [u64], &mut TileSet<'_>),
    ) -> Result<SolverTask> {
        let mut search = match query.method {
            LUDO_SEARCH_COARSE => Query::fewest(self.max_states, query.reaction_frames),
            LUDO_SEARCH_BEST_FIRST => Query::best_first(self.max_states, query.reaction_frames),
            LUDO_SEARCH_EXACT => Query::exact(self.max_states),
            LUDO_REPLAY | LUDO_PLAYOUT => {
                let runner = course.start(memory.0);
                memory.1.clear();
                touch(course, runner.body(), memory.1);
                return Ok(SolverTask::Play(QueryPlayout {
                    switch: runner.switch(),
                    status: runner.status(),
                    input: Input::default(),
                    actions: 0,
                    frames: 0,
                }));
            }
            #[cfg(not(feature = "puzzle"))]
            LUDO_SEARCH_FEWEST..=LUDO_SEARCH_TRAPS => {
                fail!(BadValue, "that `method` needs the feature `puzzle`")
            }
            other => fail!(BadValue, "there is no `method` numbered {other}"),
        };
        search.banned = query.banned as u16;
        Ok(SolverTask::Search(Search::new(search)))
    }
}

fn touch(course: &Course<'_>, body: Body, touched: &mut TileSet<'_>) {
    let (span, (width, height)) = (body.span(course.game.info().tile_units), course.size);
    for y in (span.row as usize..height).take(span.more_rows as usize + 1) {
        for x in (span.column as usize..width).take(span.more_columns as usize + 1) {
            touched.insert(y * width + x);
        }
    }
}

/// Where a play's inputs come from.
enum InputSource<'a> {
    Table(Part<'a>),
    Chance(&'a mut Random, &'a LudoQuery),
}

impl InputSource<'_> {
    fn next(&mut self, course: &Course<'_>, play: &QueryPlayout) -> Result<Option<Input>> {
        let game = course.game.info();
        Ok(match self {
            Self::Table(_) if play.frames > Input::MAX_FRAMES => {
                fail!(
                    TooLarge,
                    "the inputs last over {} frames",
                    Input::MAX_FRAMES
                )
            }
            Self::Table(table) => input_at(table, play.actions as usize, game)?,
            Self::Chance(random, query) => {
                let hold = random
                    .pick(game.holds)
                    .map_or(0, |hold| hold & !(query.banned as u16));
                let frames = query.reaction_frames * (1 + random.below(4));
                let frames = frames.min(query.max_frames.saturating_sub(play.frames));
                (frames > 0).then(|| Input::new(hold, random.percent(10), frames))
            }
        })
    }
}

impl QueryPlayout {
    /// Plays until the inputs or the game end, or else the budget does.
    fn run(
        &mut self,
        course: &Course<'_>,
        mut source: InputSource<'_>,
        (state, touched): (&mut [u64], &mut TileSet<'_>),
        budget: &mut Budget,
    ) -> Result<Option<u32>> {
        let mut runner = course.resume(state, self.switch, self.status);
        while runner.status() == Status::Playing {
            if budget.is_spent() {
                self.switch = runner.switch();
                return Ok(None);
            } else if self.input.frames > 0 {
                if runner.step(self.input.hold) != Status::Lost {
                    touch(course, runner.body(), touched);
                }
                (self.input.frames, self.frames) = (self.input.frames - 1, self.frames + 1);
                budget.charge(1);
            } else if let Some(input) = source.next(course, self)? {
                if input.toggles() {
                    runner.toggle();
                }
                (self.input, self.actions) = (input, self.actions + 1);
                budget.charge(4);
            } else {
                break;
            }
        }
        Ok(Some(standing(runner.status())))
    }
}

fn verdict_number(verdict: Verdict) -> u32 {
    match verdict {
        Verdict::Solvable => LUDO_SOLVABLE,
        Verdict::Unsolvable => LUDO_UNSOLVABLE,
        Verdict::NotFound => LUDO_NOT_FOUND,
        Verdict::Unknown => LUDO_UNKNOWN,
    }
}

/// Where an answer goes.
struct Reply<'a, 'm> {
    query: LudoQuery,
    /// A byte for each tile, or none.
    touched: &'a mut [u8],
    /// The table of inputs that the query names, or empty.
    name: &'a str,
    out: Option<&'a mut PartsBuf<'m>>,
}

impl Reply<'_, '_> {
    fn tell_tiles(&mut self, is_touched: impl Fn(usize) -> bool) {
        for (tile, place) in self.touched.iter_mut().enumerate() {
            *place = is_touched(tile).into();
        }
    }

    /// Tells what a finished search found, and says whether its proof, if it has one, fitted.
    fn tell_search(
        &mut self,
        search: &Search,
        game: &GameInfo,
        (memory, proof): (&SearchMemory<'_>, &mut Inputs<'_>),
    ) -> Result<bool> {
        self.tell_tiles(|tile| memory.reached(tile));
        proof.clear();
        let fits = (search.winners().next()).map(|way| search.trace(way, game, memory, proof));
        if fits == Some(true) && !self.name.is_empty() {
            let out = self.out.as_deref_mut();
            let out = out.ok_or_else(|| not_lent("room for parts"))?;
            Input::write(proof.get(), game, self.name, out)?;
        }
        self.query.actions = proof.get().len() as u32;
        self.query.frames = proof.get().iter().map(|input| input.frames).sum();
        self.query.states = search.states();
        Ok(fits != Some(false))
    }
}

fn check_room(arena: &Arena<'_>, (width, height): (usize, usize)) -> Result<()> {
    if !arena.is_real() {
        fail!(
            TooSmall,
            "its `sizes` left no room for a level of {width} x {height} tiles"
        );
    }
    Ok(())
}

/// The design's parts, with those that the evaluation has written.
fn design_of<'a>(design: &'a Design<'a>, out: &'a Option<&mut PartsBuf<'_>>) -> Design<'a> {
    design.with(out.as_ref().map(|out| out.parts()).unwrap_or_default())
}

impl LentSolver {
    /// Does a slice of a plain search, a replay or a playout.
    fn run(
        &mut self,
        (course, design): (Course<'_>, &Design<'_>),
        mut arena: Arena<'_>,
        reply: &mut Reply<'_, '_>,
        (random, budget): (&mut Random, &mut Budget),
    ) -> Result<Option<u32>> {
        let or = |number: u32, usual| if number == 0 { usual } else { number };
        reply.query.reaction_frames = or(reply.query.reaction_frames, 6);
        reply.query.max_frames = or(reply.query.max_frames, 3000).min(Input::MAX_FRAMES);
        let (query, design) = (reply.query, design_of(design, &reply.out));
        let mut memory =
            SolverMemory::layout(&mut arena, course.game, course.size, self.max_states);
        check_room(&arena, course.size)?;
        if self.task.is_none() {
            course.game.load(&design, memory.level)?;
            budget.charge(32 + (course.size.0 * course.size.1) as u64 / 4);
        }
        let course = Course {
            level: memory.level,
            ..course
        };
        if self.task.is_none() {
            let task = self.begin(&query, &course, (memory.state, &mut memory.touched))?;
            self.task = Some((query.method, task));
        }
        match &mut self.task {
            Some((_, SolverTask::Search(search))) => {
                let Some(verdict) = search.run(&course, &mut memory.search, budget) else {
                    return Ok(None);
                };
                let found = (&memory.search, &mut memory.proof);
                let fits = reply.tell_search(search, course.game.info(), found)?;
                let answer = verdict_number(verdict);
                Ok(Some(if fits { answer } else { LUDO_UNKNOWN }))
            }
            Some((_, SolverTask::Play(play))) => {
                let source = if query.method == LUDO_PLAYOUT {
                    InputSource::Chance(random, &query)
                } else {
                    let name = Some(reply.name).filter(|name| !name.is_empty());
                    let name = name.unwrap_or("inputs");
                    let missing = || error!(BadPart, "there is no part `{name}` to replay");
                    InputSource::Table(design.get(name).ok_or_else(missing)?)
                };
                let playing = (memory.state, &mut memory.touched);
                let answer = play.run(&course, source, playing, budget)?;
                if answer.is_some() {
                    reply.tell_tiles(|tile| memory.touched.contains(tile));
                    (reply.query.actions, reply.query.frames) = (play.actions, play.frames);
                }
                Ok(answer)
            }
            _ => Err(out_of_order()),
        }
    }

    /// Does a slice of one of level design's searches.
    #[cfg(feature = "puzzle")]
    fn inquire(
        &mut self,
        (course, context): (Course<'_>, &crate::evolve::Context<'_>),
        mut arena: Arena<'_>,
        reply: &mut Reply<'_, '_>,
        budget: &mut Budget,
    ) -> Result<Option<u32>> {
        let (game, mechanic) = (course.game, course.mechanic);
        let rules = crate::design::ruleset::PlayRules { game, mechanic };
        let question =
            designer::ForeignQuestion::new(&reply.query, rules, context.params, self.max_states)?;
        let mut bench = designer::workbench(&mut arena, game, course.size, self.max_states);
        check_room(&arena, course.size)?;
        if self.task.is_none() {
            bench.load(game, &design_of(&context.design, &reply.out), budget)?;
            let task = SolverTask::Inquiry(designer::Inquiry::new(&question));
            self.task = Some((reply.query.method, task));
        }
        match &mut self.task {
            Some((_, SolverTask::Inquiry(inquiry))) => {
                inquiry.run(&question, &mut bench, reply, budget)
            }
            _ => Err(out_of_order()),
        }
    }
}

fn out_of_order() -> Error {
    error!(OutOfOrder, "it asked a new question while one was pending")
}

/// Does a slice of a question, and gives its answer if there is one yet.
pub(super) unsafe fn ask(call: &mut Call<'_, '_>, place: *mut LudoQuery) -> Result<Option<u32>> {
    let (Some((lent, words)), Some(budget), Some(random)) =
        (&mut call.solver, &mut call.budget, &mut call.random)
    else {
        return Err(not_lent("the solver (set `search_states` in `sizes`)"));
    };
    let query = raw::read(place, "query")?;
    if query.reaction_frames > 120 {
        fail!(
            TooLarge,
            "`reaction_frames` cannot be {}; the limit is 120",
            query.reaction_frames
        );
    } else if (lent.task.as_ref()).is_some_and(|(method, _)| *method != query.method) {
        return Err(out_of_order());
    }
    let context = call.context;
    let mut course = Course::unloaded(context.library, &design_of(&context.design, &call.out))?;
    course.mechanic = course.mechanic.filter(|_| query.without_mechanic == 0);
    let tiles = usize::from(!query.touched.is_null()) * course.size.0 * course.size.1;
    if (query.touched_size as usize) < tiles {
        fail!(TooSmall, "`touched` needs {tiles} bytes");
    }
    let mut reply = Reply {
        query: LudoQuery {
            actions: 0,
            frames: 0,
            states: 0,
            cell_px: 0.0,
            hold_frames: 0,
            traps: 0,
            ..query
        },
        touched: raw::slice_mut(query.touched, tiles as u64, "touched")?,
        name: raw::text_or_empty(query.inputs, "inputs")?,
        out: call.out.as_deref_mut(),
    };
    let arena = Arena::new(words);
    let answer = match query.method {
        #[cfg(feature = "puzzle")]
        LUDO_SEARCH_FEWEST..=LUDO_SEARCH_TRAPS => {
            lent.inquire((course, &context), arena, &mut reply, budget)?
        }
        _ => lent.run(
            (course, &context.design),
            arena,
            &mut reply,
            (random, budget),
        )?,
    };
    if answer.is_some() {
        lent.task = None;
        Out::table(place, "query")?.put(reply.query)?;
    }
    Ok(answer)
}
