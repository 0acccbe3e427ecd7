//! Platformer levels for tests and benchmarks: random ones, searching them, and auditing a pack's.

use ludogen_core::catalog;
use ludogen_core::games::Platformer;
use ludogen_core::ground::{Arena, Budget, Design, Parts, PartsBuf, Stream};
use ludogen_core::play::{
    Course, Game, Inputs, Query, Route, Search, SearchMemory, Tiles, Verdict, read_level,
};

use crate::jobs::parts;
use crate::plain::{Input, Mechanic, Plain};

/// A level of lines and boxes inside a border, as the thesis scatters them.
pub fn random_level(seed: u64, (width, height): (i32, i32)) -> String {
    let mut random = Stream::new(seed).random();
    let mut rows = vec![vec![b'#'; width as usize]; height as usize];
    let mut fill = |(x, y): (i32, i32), (across, down): (i32, i32), tile: u8| {
        for row in y..(y + down).min(height - 1) {
            rows[row as usize][x as usize..(x + across).min(width - 1) as usize].fill(tile);
        }
    };
    fill((1, 1), (width, height), b'.');
    for _ in 0..random.between(2, width * height / 15) {
        let corner = (random.between(1, width - 2), random.between(1, height - 2));
        let length = random.between(1, 6);
        let size = [(length, 1), (1, length), (length / 2 + 1, length / 2 + 1)][random.index(3)];
        fill(
            corner,
            size,
            if size.0 != size.1 && random.percent(40) {
                b'^'
            } else {
                b'#'
            },
        );
    }
    let start = (
        random.between(1, width / 2 - 1),
        random.between(1, height - 2),
    );
    fill(start, (1, 1), b'S');
    fill(
        (
            random.between(width / 2, width - 2),
            random.between(1, height - 2),
        ),
        (1, 1),
        b'X',
    );
    rows.iter()
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .collect()
}

/// A text level as the stored part `name`.
pub fn level_part(name: &str, text: &str, tiles: Tiles) -> Vec<u8> {
    parts(|out| read_level(text, Platformer.info(), tiles, name, out)).expect("the level reads")
}

/// What the core's solver found.
#[derive(Debug, PartialEq)]
pub struct Solution {
    /// Its verdict.
    pub verdict: Verdict,
    /// The states that it visited.
    pub states: u32,
    /// The tiles that it touched.
    pub reached: Vec<usize>,
    /// The actions and the route with which it first touched each.
    pub arrivals: Vec<(u32, Route)>,
    /// Each of its ways to win.
    pub proofs: Vec<Vec<Input>>,
}

/// Memory for the core's solver, to be used for one search after another.
pub struct Solver {
    /// The platformer, or a game with the same levels and states.
    pub game: &'static dyn Game,
    block: Vec<u64>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            game: &Platformer,
            block: Vec::new(),
        }
    }
}

impl Solver {
    /// Searches a level in slices of `budget`.
    pub fn search(&mut self, text: &str, mechanic: &str, query: Query, budget: u64) -> Solution {
        let (registry, info) = (catalog::registry(), self.game.info());
        let mut bytes = vec![0; text.len() + 64];
        let mut stored = PartsBuf::new(&mut bytes);
        read_level(text, info, Tiles::Whole, "rows", &mut stored).expect("the level reads");
        let design = Design::from(stored.parts());
        let grid = design.grid("rows").expect("it is a grid");
        let mut level = vec![0; Platformer.level_words(grid.width(), grid.height())];
        Platformer.load(&design, &mut level).expect("it loads");
        let course = Course {
            game: self.game,
            level: &level,
            size: (grid.width(), grid.height()),
            mechanic: registry
                .library()
                .mechanic(mechanic, info)
                .expect("the mechanic reads"),
        };
        fn layout<'m>(
            arena: &mut Arena<'m>,
            tiles: usize,
            states: u32,
        ) -> (SearchMemory<'m>, Inputs<'m>) {
            (
                SearchMemory::layout(arena, Platformer.info(), tiles, states),
                Inputs::layout(arena, 1024),
            )
        }
        let words = Arena::words_of(|arena| layout(arena, grid.tiles().len(), query.max_states));
        if self.block.len() < words {
            self.block = vec![0; words];
        }
        let (mut memory, mut inputs) = layout(
            &mut Arena::new(&mut self.block),
            grid.tiles().len(),
            query.max_states,
        );
        let mut search = Search::new(query);
        let verdict = loop {
            if let Some(verdict) = search.run(&course, &mut memory, &mut Budget::new(budget)) {
                break verdict;
            }
        };
        let proof = |route| {
            assert!(search.trace(route, info, &memory, &mut inputs));
            inputs
                .get()
                .iter()
                .map(|input| (input.hold, input.toggles(), input.frames))
                .collect()
        };
        Solution {
            verdict,
            states: search.states(),
            reached: (0..grid.tiles().len())
                .filter(|tile| memory.reached(*tile))
                .collect(),
            arrivals: (0..grid.tiles().len())
                .filter_map(|tile| memory.arrival(tile))
                .collect(),
            proofs: search.winners().map(proof).collect(),
        }
    }
}

/// The grid `rows` as text.
pub fn rows_of(level: Parts<'_>) -> String {
    let grid = Design::from(level).grid("rows").expect("it has rows");
    grid.rows()
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .collect()
}

/// The table `inputs`.
pub fn inputs_of(level: Parts<'_>) -> Vec<Input> {
    let rows = level
        .get("inputs")
        .expect("it has inputs")
        .rows()
        .map(Vec::from_iter);
    rows.map(|row| (row[0] as u16, row[1] == 1.0, row[2] as u32))
        .collect()
}

/// A value of the record `metrics`.
pub fn metric(level: Parts<'_>, name: &str) -> f64 {
    level
        .get("metrics")
        .and_then(|record| record.cell(0, name))
        .expect("it has that metric")
}

/// Panics unless the plain solver agrees with all that a delivered level claims.
pub fn audit(level: Parts<'_>, mechanic: Option<Mechanic>) {
    let (rows, inputs) = (rows_of(level), inputs_of(level));
    let game = Plain::new(&rows, mechanic);
    assert!(game.replay(&inputs).1, "{inputs:?} does not win\n{rows}");
    assert!(
        inputs.iter().rev().skip(1).all(|input| input.2 >= 6),
        "{inputs:?} is hasty"
    );
    if mechanic.is_some() {
        assert!(
            Plain::new(&rows, None).exhaust(0).is_some(),
            "the mechanic is needless in\n{rows}"
        );
    }
    assert!((metric(level, "path_px") - game.path_px(&inputs)).abs() <= 0.51);
    assert_eq!(metric(level, "actions"), inputs.len() as f64);
    assert_eq!(
        metric(level, "toggles"),
        inputs.iter().filter(|input| input.1).count() as f64
    );
    assert_eq!(
        metric(level, "slack_frames"),
        f64::from(game.slack(&inputs))
    );
    assert!(game.slack(&inputs) >= 2);
}

/// The least share of tiles in which any two of these levels differ.
pub fn least_difference(levels: &[Parts<'_>]) -> f64 {
    let grid = |index: usize| {
        Design::from(levels[index])
            .grid("rows")
            .expect("it has rows")
    };
    let pairs = (0..levels.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs
        .map(|(a, b)| grid(a).difference(&grid(b)) as f64 / grid(a).tiles().len() as f64)
        .fold(1.0, f64::min)
}
