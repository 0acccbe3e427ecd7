//! Random play of a game in a room of its own tiles.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ludogen_core::ground::{Design, PartsBuf, Stream};
use ludogen_core::play::{Buttons, Game, Role, Status, View};

const WIDTH: usize = 16;
/// A digit is a kind of entity.
const FROM_THE_SIDE: &str = concat!(
    "################",
    "#..............#",
    "#..............#",
    "#..............#",
    "#.............X#",
    "#.....4......###",
    "#..............#",
    "#.7............#",
    "###..........###",
    "#^.6.1S0.2.3.5.#",
    "################"
);
const FROM_ABOVE: &str = concat!(
    "################",
    "#.............X#",
    "#..............#",
    "#....2....3....#",
    "#..............#",
    "#..6..0.S.1..7.#",
    "#..............#",
    "#....5....4....#",
    "#..............#",
    "#^.............#",
    "################"
);
const HEIGHT: usize = FROM_ABOVE.len() / WIDTH;
/// The frames that are played, and the most of them in one life.
const FRAMES: usize = 120_000;
const LIFE: usize = 600;
/// A state is kept every so many frames, or less often if that would pass so many words.
const KEEP_EVERY: usize = 3;
const MOST_WORDS: usize = 1 << 21;
/// A slow game is played for no longer than this, and then timed for about as long.
const MOST_TIME: Duration = Duration::from_secs(2);
const TIMINGS: usize = 5;

pub(super) struct CostSample<'a> {
    game: &'a dyn Game,
    level: Vec<u64>,
    /// The buttons of each frame of each life.
    lives: Vec<Vec<Buttons>>,
    /// The state at the start. It and the others are as searches see them.
    pub start: Vec<u64>,
    /// Some states, each with the column and row of its player.
    pub states: Vec<((i32, i32), Vec<u64>)>,
}

/// The room with so many entities, if the game will load it.
fn load(game: &dyn Game, entities: usize) -> Option<Vec<u64>> {
    let info = game.info();
    let kinds = info.tiles.iter().filter(|kind| kind.role == Role::Entity);
    let placed: Vec<u8> = kinds.map(|it| it.glyph).cycle().take(entities).collect();
    let tile = |drawn: u8| match drawn {
        b'#' => info.glyph(Role::Solid),
        b'^' => info.glyph(Role::Hazard),
        b'S' => info.glyph(Role::Start),
        b'X' => info.glyph(Role::Exit),
        b'0'..=b'9' => placed.get(usize::from(drawn - b'0')).copied(),
        _ => None,
    };
    let room = match info.view {
        View::Side => FROM_THE_SIDE,
        _ => FROM_ABOVE,
    };
    let empty = info.glyph(Role::Empty)?;
    let mut bytes = [0; WIDTH * HEIGHT + PartsBuf::OVERHEAD];
    let mut parts = PartsBuf::new(&mut bytes);
    let draw = |tiles: &mut [u8]| {
        for (place, drawn) in tiles.iter_mut().zip(room.bytes()) {
            *place = tile(drawn).unwrap_or(empty);
        }
    };
    parts.draw("rows", WIDTH, HEIGHT, draw).ok()?;
    let mut level = vec![0; game.level_words(WIDTH, HEIGHT)];
    game.load(&Design::from(parts.parts()), &mut level).ok()?;
    Some(level)
}

impl<'a> CostSample<'a> {
    /// `None` if the game will not load the room, or cannot be played in it.
    pub fn play(game: &'a dyn Game) -> Option<Self> {
        let mut counts = [8, 4, 2, 1, 0].into_iter();
        counts.find_map(|entities| Self::play_in(game, load(game, entities)?))
    }

    fn play_in(game: &'a dyn Game, level: Vec<u64>) -> Option<Self> {
        let (info, began) = (game.info(), Instant::now());
        let reduced = |state: &[u64]| {
            let (mut key, mut state) = (vec![0; info.key_words], state.to_vec());
            game.pack(&state, &mut key);
            game.unpack(&key, &mut state);
            state
        };
        let mut start = vec![0; info.state_words];
        game.start(&level, &mut start);
        let keep_every = KEEP_EVERY.max(FRAMES * info.state_words / MOST_WORDS);
        let longest_hold = if info.discrete {
            2
        } else {
            info.frame_rate / 2
        };
        let mut random = Stream::new(0).random();
        let (mut lives, mut states, mut frames) = (Vec::new(), Vec::new(), 0);
        while frames < FRAMES && began.elapsed() < MOST_TIME {
            let (mut state, mut life) = (start.clone(), Vec::new());
            let (mut buttons, mut left) = (0, 0);
            while life.len() < LIFE {
                if left == 0 {
                    buttons = random.pick(info.holds).copied().unwrap_or(0);
                    left = 1 + random.below(longest_hold.max(1));
                }
                (left, frames) = (left - 1, frames + 1);
                life.push(buttons);
                if game.step(&level, &mut state, buttons) != Status::Playing {
                    break;
                } else if frames % keep_every == 0 {
                    let body = game.body(&level, &state);
                    let tile = |units: i32| units.div_euclid(info.tile_units);
                    states.push(((tile(body.x), tile(body.y)), reduced(&state)));
                }
            }
            lives.push(life);
        }
        (!states.is_empty()).then(|| Self {
            game,
            level,
            lives,
            start: reduced(&start),
            states,
        })
    }

    pub fn frames(&self) -> usize {
        self.lives.iter().map(Vec::len).sum()
    }

    /// Each life counts at its quickest of several plays, which leaves out other processes' turns.
    pub fn step_nanoseconds(&self) -> f64 {
        let (began, mut state) = (Instant::now(), self.start.clone());
        let mut quickest = vec![Duration::MAX; self.lives.len()];
        for _ in 0..TIMINGS {
            for (life, quickest) in self.lives.iter().zip(&mut quickest) {
                self.game.start(&self.level, &mut state);
                let clock = Instant::now();
                for buttons in life {
                    black_box(self.game.step(&self.level, &mut state, *buttons));
                }
                *quickest = clock.elapsed().min(*quickest);
            }
            if began.elapsed() > MOST_TIME {
                break;
            }
        }
        quickest.iter().sum::<Duration>().as_nanos() as f64 / self.frames() as f64
    }
}
