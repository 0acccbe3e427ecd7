//! The truth about a small level: every state, frame by frame, with every edge kept. It is a plain
//! breadth-first search on std collections, and shares nothing with the core's searches.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use ludogen_core::ground::{Design, Parts};
use ludogen_core::play::{Game, Status, Tiles, read_level};

use crate::jobs::parts;

/// What a frame comes to.
pub enum Next<S> {
    /// The game goes on.
    Playing(S),
    /// It is won, here.
    Won(S),
    /// It is lost.
    Lost,
}

/// A level and the rules that it is played by.
pub trait Rules {
    /// All that can change.
    type State: Clone + Eq + Hash;

    /// The state at the start.
    fn first(&self) -> Self::State;

    /// Gives what each input leads to, and whether that input is to do nothing.
    fn next(&self, state: &Self::State, each: &mut dyn FnMut(bool, Next<Self::State>));

    /// The body's left, top, width and height, and the side of a tile.
    fn body(&self, state: &Self::State) -> ([i32; 4], i32);
}

/// Every state that can be reached.
pub struct Graph<S> {
    states: Vec<S>,
    /// Where the wins end.
    wins: Vec<S>,
    /// For each state: whether doing nothing leaves it as it is, and what it can lead to.
    is_at_rest: Vec<bool>,
    can_win: Vec<bool>,
    can_die: Vec<bool>,
}

/// Marks every state that leads to one of `ends`.
fn leading_to(mut ends: Vec<u32>, sources: &[Vec<u32>]) -> Vec<bool> {
    let mut leads = vec![false; sources.len()];
    while let Some(at) = ends.pop() {
        if !std::mem::replace(&mut leads[at as usize], true) {
            ends.extend(&sources[at as usize]);
        }
    }
    leads
}

impl<S: Clone + Eq + Hash> Graph<S> {
    /// `None` if there are more than `limit` states.
    pub fn explore(rules: &impl Rules<State = S>, limit: usize) -> Option<Self> {
        let (mut states, mut index) = (vec![rules.first()], HashMap::from([(rules.first(), 0)]));
        let (mut sources, mut is_at_rest) = (vec![Vec::new()], Vec::new());
        let (mut wins, mut winners, mut losers) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(state) = states.get(is_at_rest.len()).cloned() {
            let (from, mut rests) = (is_at_rest.len() as u32, false);
            rules.next(&state, &mut |is_idle, next| match next {
                Next::Lost => losers.push(from),
                Next::Won(end) => {
                    wins.push(end);
                    winners.push(from);
                }
                Next::Playing(next) => {
                    rests |= is_idle && next == state;
                    let to = *index.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        sources.push(Vec::new());
                        states.len() - 1
                    });
                    if sources[to].last() != Some(&from) {
                        sources[to].push(from);
                    }
                }
            });
            is_at_rest.push(rests);
            if states.len() > limit {
                return None;
            }
        }
        Some(Self {
            states,
            wins,
            is_at_rest,
            can_win: leading_to(winners, &sources),
            can_die: leading_to(losers, &sources),
        })
    }

    fn is_trap(&self, index: usize) -> bool {
        !self.can_win[index] && !self.can_die[index]
    }

    /// The states from which no inputs win or lose.
    pub fn traps(&self) -> impl Iterator<Item = &S> {
        let traps = (0..self.states.len()).filter(|index| self.is_trap(*index));
        traps.map(|index| &self.states[index])
    }
}

/// Columns and rows.
pub type Spots = BTreeSet<(i32, i32)>;

/// What is so of a level.
#[derive(Debug, PartialEq)]
pub struct Truth {
    /// Whether any inputs win.
    pub is_won: bool,
    /// The tiles that the body can touch and live.
    pub reach: Spots,
    /// The tiles under the body's centre where it can rest, and neither win nor die.
    pub traps: Spots,
    /// Likewise where it can rest, and then die but not win.
    pub dooms: Spots,
}

impl Truth {
    /// `None` if the level has more than `limit` states.
    pub fn of(rules: &impl Rules, limit: usize) -> Option<Self> {
        let graph = Graph::explore(rules, limit)?;
        let spans = graph.states.iter().chain(&graph.wins).map(|state| {
            let ([x, y, width, height], tile) = rules.body(state);
            [x, y, x + width - 1, y + height - 1].map(|units| units / tile)
        });
        let mut reach = Spots::new();
        for [left, top, right, bottom] in BTreeSet::from_iter(spans) {
            reach.extend((left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))));
        }
        let rests = |can_die: bool| {
            let stuck = (0..graph.states.len()).filter(|index| {
                graph.is_at_rest[*index]
                    && !graph.can_win[*index]
                    && graph.can_die[*index] == can_die
            });
            let centre = |index: usize| {
                let ([x, y, width, height], tile) = rules.body(&graph.states[index]);
                ((x + width / 2) / tile, (y + height / 2) / tile)
            };
            stuck.map(centre).collect()
        };
        Some(Self {
            is_won: !graph.wins.is_empty(),
            reach,
            traps: rests(false),
            dooms: rests(true),
        })
    }

    /// Whether it can be won, and has no trap.
    pub fn is_sound(&self) -> bool {
        self.is_won && self.traps.is_empty()
    }
}

/// A level of any game whose state is two words or fewer, played by the game's own step.
pub struct Stepped<'a> {
    game: &'a dyn Game,
    level: Vec<u64>,
}

impl<'a> Stepped<'a> {
    /// Loads some rows.
    pub fn new(game: &'a dyn Game, rows: &str) -> Self {
        let stored = parts(|out| read_level(rows, game.info(), Tiles::Whole, "rows", out));
        let stored = stored.expect("the level reads");
        let design = Design::from(Parts::read(&stored).expect("it was just written"));
        let grid = design.grid("rows").expect("it is a grid");
        let mut level = vec![0; game.level_words(grid.width(), grid.height())];
        game.load(&design, &mut level).expect("the level loads");
        Self { game, level }
    }

    fn words(&self) -> usize {
        self.game.info().state_words
    }
}

impl Rules for Stepped<'_> {
    type State = [u64; 2];

    fn first(&self) -> Self::State {
        let mut state = [0; 2];
        self.game.start(&self.level, &mut state[..self.words()]);
        state
    }

    fn next(&self, state: &Self::State, each: &mut dyn FnMut(bool, Next<Self::State>)) {
        for &hold in self.game.info().holds {
            let mut next = *state;
            let next = match self.game.step(&self.level, &mut next[..self.words()], hold) {
                Status::Playing => Next::Playing(next),
                Status::Won => Next::Won(next),
                Status::Lost => Next::Lost,
            };
            each(hold == 0, next);
        }
    }

    fn body(&self, state: &Self::State) -> ([i32; 4], i32) {
        let body = self.game.body(&self.level, &state[..self.words()]);
        let tile = self.game.info().tile_units;
        ([body.x, body.y, body.width, body.height], tile)
    }
}

/// The places in a table of tiles.
pub fn spots(parts: Parts<'_>, name: &str) -> Spots {
    let table = parts.get(name).expect("it has the table");
    let cell = |row, column| table.cell(row, column).expect("it has the column") as i32;
    (0..table.rows().len())
        .map(|row| (cell(row, "x"), cell(row, "y")))
        .collect()
}

/// What `check` says, in the same form.
pub fn findings(parts: Parts<'_>) -> Truth {
    let reach = parts
        .get("reach")
        .and_then(|it| it.grid())
        .expect("it has a reach");
    let touched = (0..reach.tiles().len()).filter(|tile| reach.tiles()[*tile] != b'.');
    Truth {
        is_won: parts.text("verdict") == Some("solvable"),
        reach: touched.map(|tile| reach.place(tile)).collect(),
        traps: spots(parts, "traps"),
        dooms: Spots::new(),
    }
}
