//! Playing a game as it is registered, to see whether it keeps what its tables promise.
//!
//! It is a sample, not a proof: a few hundred frames of random play in one small room.

use core::fmt::{self, Display};

use super::adapter::ForeignGame;
use super::fields::DeclaredField;
use crate::abi::convert::RegistryArena;
use crate::ground::{Design, Error, PartsBuf, Random, Result, Stream};
use crate::play::{Buttons, Difference, Game, Role, Span, Status, Watcher};
use crate::{error, fail};

const WIDTH: usize = 12;
/// The room that is played, and one that is loaded beside it. A digit is a kind of entity.
const ROOMS: [&str; 2] = [
    concat!(
        "############",
        "#..........#",
        "#.7......6.#",
        "#...5...4..#",
        "#......3..X#",
        "#^..1S0.2.##",
        "############"
    ),
    concat!(
        "############",
        "#S.#######X#",
        "##.#######.#",
        "##.#######.#",
        "##.#######.#",
        "##.........#",
        "############"
    ),
];
/// A room in which holding a direction leads onto an exit.
const EXITS: &str = concat!(
    "############",
    "#XXXXXXXXXX#",
    "#XXXXXXXXXX#",
    "#XXXX...XXX#",
    "#XXXX...XXX#",
    "#XXXX.S.XXX#",
    "############"
);
const HEIGHT: usize = ROOMS[0].len() / WIDTH;
const FRAMES: u32 = 800;
/// The frames after which play starts afresh, and those between loads of the other room.
const LIFE: u32 = 200;
const LOAD_EVERY: u32 = 32;
/// The words after a state that show whether a function wrote past it.
const GUARD: usize = 8;
const UNTOUCHED: u8 = 0xa5;

pub(super) struct RegistrationTest {
    levels: [&'static mut [u64]; 2],
    /// The state before a frame, after it, and after playing it again in some other way.
    before: &'static mut [u64],
    after: &'static mut [u64],
    again: &'static mut [u64],
    /// `after` as searches see it.
    reduced: &'static mut [u64],
    key: &'static mut [u64],
    state_size: usize,
}

/// The buttons of a frame, and its outcome.
type Played = (Buttons, Status);

/// Where two plays of a frame differ; `None` if only in their outcomes.
#[derive(Clone, Copy)]
struct Mismatch(Option<Difference>);

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(found) => write!(f, "another value of {}", found.place()),
            None => f.write_str("another outcome"),
        }
    }
}

fn unsteady(what: Mismatch) -> Error {
    error!(
        PluginFailed,
        "`step` is not deterministic: the same state and buttons gave {what}; it must read no global, static, clock or random number"
    )
}

struct Unwatched;

impl Watcher for Unwatched {
    fn frame(&mut self, _: u32, _: Span) {}
}

/// Loads a room in the game's own tiles, and says whether the game took it.
fn load(game: &ForeignGame, room: &str, furnished: bool, level: &mut [u64]) -> bool {
    let info = game.info();
    let tile = |drawn: u8| match drawn {
        b'#' => info.glyph(Role::Solid),
        b'^' => info.glyph(Role::Hazard),
        b'S' => info.glyph(Role::Start),
        b'X' => info.glyph(Role::Exit),
        b'0'..=b'9' if furnished => {
            let mut kinds = info.tiles.iter().filter(|kind| kind.role == Role::Entity);
            kinds.nth(usize::from(drawn - b'0')).map(|kind| kind.glyph)
        }
        _ => None,
    };
    let Some(empty) = info.glyph(Role::Empty) else {
        return false;
    };
    let mut bytes = [0; WIDTH * HEIGHT + PartsBuf::OVERHEAD];
    let mut parts = PartsBuf::new(&mut bytes);
    let drawn = parts.draw("rows", WIDTH, HEIGHT, |tiles| {
        for (place, drawn) in tiles.iter_mut().zip(room.bytes()) {
            *place = tile(drawn).unwrap_or(empty);
        }
    });
    drawn
        .and_then(|()| game.load(&Design::from(parts.parts()), level))
        .is_ok()
}

impl RegistrationTest {
    pub fn layout(store: &mut RegistryArena, game: &ForeignGame, state_size: usize) -> Self {
        let words = game.info().state_words;
        Self {
            levels: [(); 2].map(|()| store.slice(game.level_words(WIDTH, HEIGHT))),
            before: store.slice(words + GUARD),
            after: store.slice(words + GUARD),
            again: store.slice(words + GUARD),
            reduced: store.slice(words + GUARD),
            key: store.slice(words),
            state_size,
        }
    }

    /// Gives the state in which the room starts, or nothing if the game will not load the room.
    pub fn run(
        &mut self,
        game: &ForeignGame,
        variables: &[DeclaredField],
    ) -> Result<Option<&[u64]>> {
        let mut ways = [true, false].into_iter();
        let Some(furnished) = ways.find(|way| load(game, ROOMS[0], *way, self.levels[0])) else {
            return Ok(None);
        };
        let mut random = Stream::new(0).random();
        let (mut buttons, mut status) = (0, Status::Lost);
        for frame in 0..FRAMES {
            if status != Status::Playing || frame % LIFE == 0 {
                self.start(game)?;
            }
            if random.percent(20) {
                buttons = any_hold(game, &mut random);
            }
            self.after.copy_from_slice(self.before);
            let held = game.hold(self.levels[0], self.after, buttons, 1, &mut Unwatched);
            status = held.status;
            let played = (buttons, status);
            self.check_bounds(self.after, "step")?;
            self.check_settings(game)?;

            // Whatever a step keeps outside its state, these will disturb.
            if frame % LOAD_EVERY == LOAD_EVERY - 1 {
                load(game, ROOMS[1], false, self.levels[1]);
            }
            for _ in 0..random.below(3) {
                self.again.copy_from_slice(self.before);
                game.step(self.levels[0], self.again, any_hold(game, &mut random));
            }
            self.check_repeat(game, played)?;
            if frame % LOAD_EVERY == LOAD_EVERY - 1 {
                load(game, ROOMS[0], furnished, self.levels[0]);
            }

            let known = ((1u32 << game.info().buttons.len()) - 1) as Buttons;
            let others = random.bits() as Buttons & known & !held.heeded;
            if let Some(what) = self.vary(game, played, others, |_| {})? {
                fail!(
                    PluginFailed,
                    "`step` says that a button is LUDO_UNHEEDED, but changing it gave {what}"
                );
            }
            for variable in variables.iter().filter(|v| v.ignored || v.period > 0) {
                self.check_reduction(game, variable, played)?;
            }
            self.before.copy_from_slice(self.after);
        }
        self.start(game)?;
        self.check_exit(game)?;
        Ok(Some(self.before))
    }

    /// Starts the room in `before`.
    fn start(&mut self, game: &ForeignGame) -> Result<()> {
        let words = game.info().state_words;
        for state in [&mut *self.before, &mut *self.again] {
            state[words..].fill(u64::from_ne_bytes([UNTOUCHED; 8]));
            game.start(self.levels[0], &mut state[..words]);
        }
        self.check_bounds(self.before, "start")?;
        self.after.copy_from_slice(self.before);
        match self.compare(game) {
            None => Ok(()),
            Some(found) => fail!(
                PluginFailed,
                "`start` is not deterministic: one level gave two values of {}",
                found.place()
            ),
        }
    }

    fn check_bounds(&self, state: &[u64], function: &str) -> Result<()> {
        let (bytes, size): (&[u8], _) = (bytemuck::cast_slice(state), self.state_size);
        let expected = |at: usize| {
            if at < size.next_multiple_of(8) {
                0
            } else {
                UNTOUCHED
            }
        };
        if (size..bytes.len()).any(|at| bytes[at] != expected(at)) {
            fail!(
                PluginFailed,
                "`{function}` writes past the `state_size` of {size} bytes"
            );
        }
        Ok(())
    }

    fn check_settings(&mut self, game: &ForeignGame) -> Result<()> {
        // Unpacking replaces all but the settings.
        self.again.copy_from_slice(self.before);
        game.pack(self.after, self.key);
        game.unpack(self.key, self.again);
        match self.compare(game) {
            None => Ok(()),
            Some(found) => fail!(
                PluginFailed,
                "the field {} is marked as a `setting`, but `step` changed it from {} to {}",
                found.place(),
                found.value(1),
                found.value(0)
            ),
        }
    }

    /// Walks onto an exit, if the game says that this wins.
    fn check_exit(&mut self, game: &ForeignGame) -> Result<()> {
        let info = game.info();
        let has_exit = info.touch_to_win && info.glyph(Role::Exit).is_some();
        if !has_exit || !load(game, EXITS, false, self.levels[1]) {
            return Ok(());
        }
        let mut arrived = false;
        for buttons in info.holds {
            game.start(self.levels[1], &mut self.again[..info.state_words]);
            for _ in 0..LIFE {
                match game.step(self.levels[1], self.again, *buttons) {
                    Status::Won => return Ok(()),
                    Status::Lost => break,
                    Status::Playing => {}
                }
                let body = game.body(self.levels[1], self.again);
                let [x, y] = [(body.x, body.width), (body.y, body.height)]
                    .map(|(edge, size)| edge.saturating_add(size / 2) / info.tile_units);
                let is_inside = (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y);
                arrived |= is_inside && EXITS.as_bytes()[y as usize * WIDTH + x as usize] == b'X';
            }
        }
        if arrived {
            fail!(
                PluginFailed,
                "it can never be won: `touch_to_win` is set, but with the player on the exit and no pickups left, `step` did not give LUDO_WON"
            );
        }
        Ok(())
    }

    /// Plays the frame again with an ignored field blanked, or with a clock turned back.
    fn check_reduction(
        &mut self,
        game: &ForeignGame,
        variable: &DeclaredField,
        played: Played,
    ) -> Result<()> {
        let (field, period) = (variable.field, f64::from(variable.period));
        let reduce = |state: &mut [u64]| {
            if variable.ignored {
                bytemuck::cast_slice_mut::<_, u8>(state)[variable.bytes()].fill(0);
            } else if field.get(state) >= period {
                field.set(state, (field.get(state) as u32 % variable.period).into());
            }
        };
        let (Some(what), name) = (self.vary(game, played, 0, reduce)?, field.name) else {
            return Ok(());
        };
        if variable.ignored {
            fail!(
                PluginFailed,
                "the field `{name}` is marked as `ignored`, but setting it to zero gave {what}"
            );
        }
        fail!(
            PluginFailed,
            "the field `{name}` has a `period` of {period}, but turning it back by that gave {what}"
        );
    }

    fn check_repeat(&mut self, game: &ForeignGame, played: Played) -> Result<()> {
        self.replay(game, played, |_| {})
            .map_or(Ok(()), |what| Err(unsteady(what)))
    }

    /// Plays the frame with other buttons or an altered state. A mismatch is blamed on that only if
    /// it comes again, and the frame as it was still repeats.
    fn vary(
        &mut self,
        game: &ForeignGame,
        played: Played,
        flipped: Buttons,
        alter: impl Fn(&mut [u64]),
    ) -> Result<Option<Mismatch>> {
        let varied = (played.0 ^ flipped, played.1);
        let Some(what) = self.replay(game, varied, &alter) else {
            return Ok(None);
        };
        for _ in 0..3 {
            self.check_repeat(game, played)?;
            self.replay(game, varied, &alter)
                .ok_or_else(|| unsteady(what))?;
        }
        Ok(Some(what))
    }

    /// Steps an altered copy of `before`, and says how the result differs from `after`, if it does.
    fn replay(
        &mut self,
        game: &ForeignGame,
        (buttons, status): Played,
        alter: impl Fn(&mut [u64]),
    ) -> Option<Mismatch> {
        self.again.copy_from_slice(self.before);
        alter(self.again);
        let ends_alike = game.step(self.levels[0], self.again, buttons) == status;
        let found = self.compare(game);
        (found.is_some() || !ends_alike).then_some(Mismatch(found))
    }

    /// How `after` and `again` differ, as searches see them.
    fn compare(&mut self, game: &ForeignGame) -> Option<Difference> {
        game.pack(self.again, self.key);
        game.unpack(self.key, self.again);
        self.reduced.copy_from_slice(self.after);
        game.pack(self.reduced, self.key);
        game.unpack(self.key, self.reduced);
        Difference::between(game, [self.reduced, self.again], 0.0)
    }
}

fn any_hold(game: &ForeignGame, random: &mut Random) -> Buttons {
    random.pick(game.info().holds).copied().unwrap_or(0)
}
