//! The solver, replay and playouts that an evaluation can borrow.

use core::ffi::c_char;

use super::host::{Call, not_lent};
use super::raw::{self, Out};
use super::{input_at, standing};
use crate::ground::{Arena, Budget, Design, Part, Random, Result, TileSet};
use crate::play::{
    Body, Course, Game, Input, Inputs, Query, Search, SearchMemory, Status, Switch, Verdict,
};
use crate::{error, fail, table};

/// The slice is spent, and the work goes on in the next.
pub const LUDO_PENDING: u32 = 3;
/// A verdict: some inputs win.
pub const LUDO_SOLVABLE: u32 = 4;
/// A verdict: every reachable state was visited, frame by frame, and none wins.
pub const LUDO_UNSOLVABLE: u32 = 5;
/// A verdict: the coarse search was exhausted.
pub const LUDO_NOT_FOUND: u32 = 6;
/// A verdict: a limit was reached first. It says nothing about the level.
pub const LUDO_UNKNOWN: u32 = 7;

/// A method: search for the fewest actions, at a person's pace. It gives a verdict.
pub const LUDO_SEARCH_COARSE: u32 = 0;
/// A method: search frame by frame. It gives a verdict.
pub const LUDO_SEARCH_EXACT: u32 = 1;
/// A method: play the design's table `inputs`. It gives `LUDO_PLAYING`, `LUDO_WON` or `LUDO_LOST`.
pub const LUDO_REPLAY: u32 = 2;
/// A method: play at random. It gives the same three.
pub const LUDO_PLAYOUT: u32 = 3;
/// A method: search for any way to win, by the game's hint of distance. It gives a verdict.
pub const LUDO_SEARCH_BEST_FIRST: u32 = 4;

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
    /// Unless it is 0, the player does without the mechanic.
    pub without_mechanic: u32,
    /// The buttons that a search or playout does without.
    pub banned: u32,
    /// The frames between the choices of a coarse search or a playout, up to 120. 0 means 6.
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
}
table!(LudoQuery);

/// A replay or playout in progress.
#[derive(Clone, Copy)]
struct Play {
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
enum Task {
    Search(Search),
    Play(Play),
}

/// The question in progress. It lives in the evaluation's scratch, as does its memory.
pub(super) struct Lent {
    max_states: u32,
    /// With its method.
    task: Option<(u32, Task)>,
}

struct Memory<'m> {
    level: &'m mut [u64],
    state: &'m mut [u64],
    proof: Inputs<'m>,
    touched: TileSet<'m>,
    search: SearchMemory<'m>,
}

impl<'m> Memory<'m> {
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

impl Lent {
    pub fn new(max_states: u32) -> Self {
        let task = None;
        Self { max_states, task }
    }

    /// The memory for questions about levels of up to this size.
    pub fn words(game: &dyn Game, size: (usize, usize), max_states: u32) -> usize {
        Arena::words_of(|arena| Memory::layout(arena, game, size, max_states))
    }

    fn begin(
        &self,
        query: &LudoQuery,
        course: &Course<'_>,
        memory: (&mut [u64], &mut TileSet<'_>),
    ) -> Result<Task> {
        let mut search = match query.method {
            LUDO_SEARCH_COARSE => Query::fewest(self.max_states, query.reaction_frames),
            LUDO_SEARCH_BEST_FIRST => Query::best_first(self.max_states, query.reaction_frames),
            LUDO_SEARCH_EXACT => Query::exact(self.max_states),
            LUDO_REPLAY | LUDO_PLAYOUT => {
                let runner = course.start(memory.0);
                memory.1.clear();
                touch(course, runner.body(), memory.1);
                return Ok(Task::Play(Play {
                    switch: runner.switch(),
                    status: runner.status(),
                    input: Input::default(),
                    actions: 0,
                    frames: 0,
                }));
            }
            other => fail!(BadValue, "there is no `method` numbered {other}"),
        };
        search.banned = query.banned as u16;
        Ok(Task::Search(Search::new(search)))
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
enum Source<'a> {
    Table(Part<'a>),
    Chance(&'a mut Random, &'a LudoQuery),
}

impl Source<'_> {
    fn next(&mut self, course: &Course<'_>, play: &Play) -> Result<Option<Input>> {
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

impl Play {
    /// Plays until the inputs or the game end, or else the budget does.
    fn run(
        &mut self,
        course: &Course<'_>,
        mut source: Source<'_>,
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

/// Does a slice of a question, and gives its answer if there is one yet.
pub(super) unsafe fn ask(call: &mut Call<'_, '_>, place: *mut LudoQuery) -> Result<Option<u32>> {
    let (Some((lent, words)), Some(budget), Some(random)) =
        (&mut call.solver, &mut call.budget, &mut call.random)
    else {
        return Err(not_lent("the solver (set `search_states` in `sizes`)"));
    };
    let mut query = raw::read(place, "query")?;
    let or = |number: u32, usual| if number == 0 { usual } else { number };
    query.reaction_frames = or(query.reaction_frames, 6);
    if query.reaction_frames > 120 {
        fail!(
            TooLarge,
            "`reaction_frames` cannot be {}; the limit is 120",
            query.reaction_frames
        );
    }
    query.max_frames = or(query.max_frames, 3000).min(Input::MAX_FRAMES);
    let name = raw::text_or_empty(query.inputs, "inputs")?;

    let written = call.out.as_ref().map(|out| out.parts()).unwrap_or_default();
    let design: Design<'_> = call.context.design.with(written);
    let mut course = Course::unloaded(call.context.library, &design)?;
    course.mechanic = course.mechanic.filter(|_| query.without_mechanic == 0);
    let ((width, height), mut arena) = (course.size, Arena::new(words));
    let mut memory = Memory::layout(&mut arena, course.game, course.size, lent.max_states);
    if !arena.is_real() {
        fail!(
            TooSmall,
            "its `sizes` left no room for a level of {width} x {height} tiles"
        );
    } else if !query.touched.is_null() && (query.touched_size as usize) < width * height {
        fail!(TooSmall, "`touched` needs {} bytes", width * height);
    }
    if lent.task.is_none() {
        course.game.load(&design, memory.level)?;
        budget.charge(32 + (width * height) as u64 / 4);
    }
    let course = Course {
        level: memory.level,
        ..course
    };
    let task = match lent.task.take() {
        None => lent.begin(&query, &course, (memory.state, &mut memory.touched))?,
        Some((method, task)) if method == query.method => task,
        Some(_) => fail!(OutOfOrder, "it asked a new question while one was pending"),
    };
    let (_, task) = lent.task.insert((query.method, task));

    let answer = match task {
        Task::Search(search) => search
            .run(&course, &mut memory.search, budget)
            .map(verdict_number),
        Task::Play(play) => {
            let source = if query.method == LUDO_PLAYOUT {
                Source::Chance(random, &query)
            } else {
                let name = if name.is_empty() { "inputs" } else { name };
                let missing = || error!(BadPart, "there is no part `{name}` to replay");
                Source::Table(design.get(name).ok_or_else(missing)?)
            };
            play.run(&course, source, (memory.state, &mut memory.touched), budget)?
        }
    };
    let Some(mut answer) = answer else {
        return Ok(None);
    };

    let tiles = if query.touched.is_null() {
        0
    } else {
        width * height
    };
    for (tile, place) in raw::slice_mut(query.touched, tiles as u64, "touched")?
        .iter_mut()
        .enumerate()
    {
        *place = u8::from(match task {
            Task::Search(_) => memory.search.reached(tile),
            Task::Play(_) => memory.touched.contains(tile),
        });
    }
    memory.proof.clear();
    (query.actions, query.frames, query.states) = match task {
        Task::Play(play) => (play.actions, play.frames, 0),
        Task::Search(search) => {
            let (game, proof) = (course.game.info(), &mut memory.proof);
            match search.winners().next() {
                Some(way) if !search.trace(way, game, &memory.search, proof) => {
                    answer = LUDO_UNKNOWN
                }
                Some(_) if !name.is_empty() => {
                    let out = call
                        .out
                        .as_deref_mut()
                        .ok_or_else(|| not_lent("room for parts"))?;
                    Input::write(proof.get(), game, name, out)?;
                }
                _ => {}
            }
            let frames = proof.get().iter().map(|input| input.frames).sum();
            (proof.get().len() as u32, frames, search.states())
        }
    };
    lent.task = None;
    Out::table(place, "query")?.put(query)?;
    Ok(Some(answer))
}
