//! An arcade game, as played from its scenes by a careful player and a careless one.

use std::collections::VecDeque;
use std::fmt;

use ludogen_core::ground::{Grid, Stream};
use ludogen_core::play::{Camera, Form, Scene, Shape, Status};
use ludogen_tests::arcade::scoring_rules;

use super::{Loaded, Measures};

const GAMES: u64 = 20;
/// The frames of a step, and the pixels of a tile.
const STEP: u32 = 6;
const TILE: f32 = 16.0;
/// The percentage of steps at which either player presses any key.
const SLIPS: u32 = 2;
/// Standing still, and then the game's buttons.
const MOVES: [(u16, (i32, i32)); 5] = [
    (0, (0, 0)),
    (1, (0, -1)),
    (2, (1, 0)),
    (4, (0, 1)),
    (8, (-1, 0)),
];

/// What is on the screen.
#[derive(Default)]
struct Screen {
    prize_colours: Vec<&'static str>,
    prizes: Vec<(i32, i32)>,
    player: (i32, i32),
}

impl Scene for Screen {
    fn camera(&mut self, _camera: Camera) {
        self.prizes.clear();
    }

    fn shape(&mut self, shape: Shape<'_>) {
        // A dot that is away is a speck.
        if let Form::Circle {
            centre,
            radius: 3.0..,
        } = shape.form
        {
            let tile = centre.map(|at| (at / TILE) as i32).into();
            if shape.tag == "player" {
                self.player = tile;
            } else if self.prize_colours.contains(&shape.tag) {
                self.prizes.push(tile);
            }
        }
    }

    fn status(&mut self, _line: fmt::Arguments<'_>) {}
}

impl Screen {
    /// The steps from each tile to a prize.
    fn distances(&self, grid: Grid<'_>) -> Vec<u32> {
        let mut steps = vec![u32::MAX / 2; grid.tiles().len()];
        let mut queue: VecDeque<_> = self.prizes.iter().map(|tile| (*tile, 0)).collect();
        while let Some(((x, y), far)) = queue.pop_front() {
            if let Some(at) = grid
                .index(x, y)
                .filter(|at| grid.tiles()[*at] != b'#' && far < steps[*at])
            {
                steps[at] = far;
                queue.extend(
                    MOVES[1..]
                        .iter()
                        .map(|(_, (dx, dy))| ((x + dx, y + dy), far + 1)),
                );
            }
        }
        steps
    }
}

/// Whether a step, and a pause after it, ends in death or costs a point.
fn hurts(arcade: &Loaded<'_>, state: &[u64], buttons: u16) -> bool {
    // The score is the low half of the coarse key.
    let score = |state: &[u64]| arcade.game.coarse_key(state, 0) as i32;
    let mut next = state.to_vec();
    let status = match arcade.hold(&mut next, buttons, STEP) {
        Status::Playing => arcade.hold(&mut next, 0, STEP),
        ended => ended,
    };
    status == Status::Lost || score(&next) < score(state)
}

/// Whether it wins, its steps, and those at which it gave up the nearest way because that hurt.
fn play(arcade: &Loaded<'_>, grid: Grid<'_>, is_careful: bool, game: u64) -> (bool, u32, u32) {
    let (mut state, mut random) = (arcade.start(), Stream::new(game).random());
    let mut screen = Screen {
        prize_colours: scoring_rules(arcade.parts)
            .iter()
            .map(|rule| rule.0)
            .collect(),
        ..Screen::default()
    };
    let (mut visits, mut dodges) = (vec![0; grid.tiles().len()], 0);
    for step in 1.. {
        arcade.game.scene(&arcade.level, &state, &mut screen);
        let (steps, (x, y)) = (screen.distances(grid), screen.player);
        let open = MOVES.into_iter().filter_map(|(buttons, (dx, dy))| {
            let at = grid
                .index(x + dx, y + dy)
                .filter(|at| grid.tiles()[*at] != b'#')?;
            Some((steps[at] + visits[at] / 2, random.bits(), buttons, at))
        });
        let mut options: Vec<_> = open.collect();
        options.sort_unstable();
        let safe = options
            .iter()
            .position(|option| !is_careful || !hurts(arcade, &state, option.2));
        dodges += u32::from(safe != Some(0));
        let (.., planned, at) = options[safe.unwrap_or(0)];
        visits[at] += 1;
        if steps[at] == 0 {
            visits.fill(0);
        }
        let buttons = if random.percent(SLIPS) {
            MOVES[random.index(MOVES.len())].0
        } else {
            planned
        };
        match arcade.hold(&mut state, buttons, STEP) {
            Status::Playing => {}
            status => return (status == Status::Won, step, dodges),
        }
    }
    unreachable!("the time runs out")
}

pub(super) fn measure(arcade: &Loaded<'_>, grid: Grid<'_>) -> Measures {
    let games = |is_careful| {
        (0..GAMES)
            .map(|game| play(arcade, grid, is_careful, game))
            .collect()
    };
    let [careless, careful]: [Vec<_>; 2] = [false, true].map(games);
    let rate = |games: &[(bool, u32, u32)]| {
        games.iter().filter(|game| game.0).count() as f64 / GAMES as f64
    };
    let (steps, dodges) = careful
        .iter()
        .fold((0, 0), |sum, game| (sum.0 + game.1, sum.1 + game.2));
    vec![
        (
            "dodges in 100 steps",
            100.0 * f64::from(dodges) / f64::from(steps),
        ),
        (
            "careful win rate less careless",
            rate(&careful) - rate(&careless),
        ),
    ]
}
