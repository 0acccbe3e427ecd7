//! One level in the window: attempts at it, replays of it, and questions over it.

use std::time::Instant;

use ludogen_core::job::Player;
use ludogen_core::play::{Buttons, GameInfo, Input, Status};
use minifb::Key;

use super::keys::{Bindings, TOGGLE};
use super::sheet::{BRIGHT, Bars, FAINT, TextPanel};
use super::view::LevelView;
use super::window::{KeyPress, Window};
use crate::console::inert;
use crate::failure::Result;
use crate::figure::Figure;
use crate::replay::{Deed, Replay};
use crate::summary::ShownLevel;

/// The keys that end whatever is going on.
pub(super) const LEAVING: [Key; 5] = [Key::Escape, Key::R, Key::H, Key::N, Key::B];
const KEYS: &str =
    "R restart   H show me   N next   B back   I rules   Tab map   P pause   Esc quit";
/// After a stall, a game goes on from where it was rather than catching up by more than this.
const LONGEST_TICK: f64 = 0.1;

/// Whether it waits for the player's every move.
fn has_turns(game: &GameInfo) -> bool {
    game.discrete && game.frame_rate <= 10
}

#[derive(Clone, Copy, PartialEq)]
enum ClockMode {
    /// It starts with the first button.
    Ready,
    Running,
    Turns,
    Paused,
}

/// Counts out a game's frames in real time.
struct Clock {
    last: Instant,
    /// The part of a frame that is left over.
    owed: f64,
}

impl Clock {
    fn new() -> Self {
        Self {
            last: Instant::now(),
            owed: 0.0,
        }
    }

    /// The frames that have come due since the last call.
    fn frames(&mut self, game: &GameInfo) -> u32 {
        let now = Instant::now();
        self.owed += (now - self.last).as_secs_f64().min(LONGEST_TICK) * f64::from(game.frame_rate);
        let frames = self.owed as u32;
        (self.last, self.owed) = (now, self.owed.fract());
        frames
    }
}

/// What a player did, from the start of a level.
#[derive(Default)]
pub(super) struct PlayerAttempt {
    pub inputs: Vec<Input>,
    /// Whether any of it was played a frame at a time.
    pub is_stepped: bool,
}

impl PlayerAttempt {
    fn act(&mut self, deed: Deed, player: &mut Player<'_>) {
        if player.status() != Status::Playing {
            return;
        }
        deed.apply(player);
        match (deed, self.inputs.last_mut()) {
            (Deed::Toggle, _) => self.inputs.push(Input::new(0, true, 0)),
            (Deed::Frame(held), Some(last)) if last.frames == 0 || last.hold == held => {
                (last.hold, last.frames) = (held, last.frames + 1);
            }
            (Deed::Frame(held), _) => self.inputs.push(Input::new(held, false, 1)),
        }
    }
}

pub(super) struct Round<'a, 'p> {
    pub window: &'a mut Window,
    pub player: &'a mut Player<'p>,
    pub level: &'a ShownLevel<'a>,
    pub view: LevelView,
    pub bindings: Bindings,
    pub goal: &'static str,
    /// For the top bar.
    pub heading: String,
}

impl Round<'_, '_> {
    /// Sets the window's picture. Gives the sheet's first line, as [`TextPanel::draw`] does.
    fn draw(&mut self, keys: &str, sheet: Option<(&TextPanel, usize)>) -> usize {
        let now = self.view.painter.figure.actors(self.player);
        if now.terrain != self.view.painter.figure.terrain {
            self.view
                .reshape(Figure::now(self.player, self.level.parts));
        }
        let mut canvas = self.window.canvas();
        self.view.draw(&now, &mut canvas);
        let corner = match (self.level.mechanic_name(), self.player.is_switched_on()) {
            (None, _) => (String::new(), FAINT),
            (Some(name), true) => (format!("X  {name}: on "), BRIGHT),
            (Some(name), false) => (format!("X  {name}: off"), FAINT),
        };
        let (heading, corner, status) =
            (&*self.heading, (&*corner.0, corner.1), &*inert(&now.status));
        Bars {
            heading,
            corner,
            status,
            keys,
        }
        .draw(&mut canvas);
        let first = sheet.map_or(0, |(sheet, first)| sheet.draw(&mut canvas, first));
        self.window.set(&canvas);
        first
    }

    /// Shows a sheet until one of `answers` is pressed, or Escape.
    pub fn ask(&mut self, sheet: &TextPanel, answers: &[Key]) -> Result<Key> {
        let keys = if answers.contains(&Key::R) {
            KEYS
        } else {
            "Esc quit"
        };
        let (mut first, mut is_stale) = (0, true);
        loop {
            while let Some(KeyPress { key, is_repeat }) = self.window.press() {
                match key {
                    _ if !is_repeat && (key == Key::Escape || answers.contains(&key)) => {
                        return Ok(key);
                    }
                    Key::Down => first += 1,
                    Key::Up => first = first.max(1) - 1,
                    Key::Tab if !is_repeat => self.view.is_map ^= true,
                    _ => continue,
                }
                is_stale = true;
            }
            if is_stale {
                first = self.draw(keys, Some((sheet, first)));
            }
            is_stale = self.window.tick()?;
        }
    }

    /// Shows a sheet until Enter is pressed, or a key that leaves.
    pub fn tell(&mut self, sheet: &TextPanel) -> Result<Key> {
        self.ask(sheet, &[&LEAVING[..], &[Key::Enter, Key::I]].concat())
    }

    /// Plays some inputs from the start, to their end or until a key that leaves, which it gives.
    pub fn watch(&mut self, mut replay: Replay, what: &str) -> Result<Option<Key>> {
        self.player.restart();
        let (game, mut clock) = (self.player.game(), Clock::new());
        let (mut held, mut is_paused, mut is_stale) = (0, false, true);
        loop {
            let mut frames = clock.frames(game) * u32::from(!is_paused);
            while let Some(KeyPress { key, is_repeat }) = self.window.press() {
                match key {
                    Key::Period => (is_paused, frames) = (true, frames + 1),
                    _ if is_repeat => continue,
                    _ if key == Key::Enter || LEAVING.contains(&key) => return Ok(Some(key)),
                    Key::P => is_paused ^= true,
                    Key::Tab => self.view.is_map ^= true,
                    _ => continue,
                }
                is_stale = true;
            }
            for _ in 0..frames {
                match replay.next_frame(self.player) {
                    Some(buttons) => held = buttons,
                    None => return Ok(None),
                }
            }
            if is_stale || frames > 0 {
                let names = crate::inputs::names(held, game)
                    .collect::<Vec<_>>()
                    .join(" + ");
                self.draw(
                    &format!("{what}   P pause   . step   Enter stop   {names}"),
                    None,
                );
            }
            is_stale = self.window.tick()?;
        }
    }

    /// Lets the player try from the start, until the game ends or a key leaves it, which it gives.
    pub fn attempt(
        &mut self,
        attempt: &mut PlayerAttempt,
        rules: &TextPanel,
    ) -> Result<Option<Key>> {
        self.player.restart();
        let (game, mut clock) = (self.player.game(), Clock::new());
        let going = if has_turns(game) {
            ClockMode::Turns
        } else {
            ClockMode::Running
        };
        let ready = if has_turns(game) {
            ClockMode::Turns
        } else {
            ClockMode::Ready
        };
        let (mut pace, mut is_stale) = (ready, true);
        // A press that is over before the next frame still counts in that frame.
        let mut tapped: Buttons = 0;
        loop {
            while let Some(KeyPress { key, is_repeat }) = self.window.press() {
                let button = self.bindings.buttons([key]);
                tapped |= if is_repeat && pace != ClockMode::Turns {
                    0
                } else {
                    button
                };
                match key {
                    _ if pace == ClockMode::Turns && (button != 0 || key == Key::Period) => {
                        // One turn is one key, though the one before may still be down.
                        attempt.act(Deed::Frame(std::mem::take(&mut tapped)), self.player);
                    }
                    Key::Period => {
                        (pace, attempt.is_stepped) = (ClockMode::Paused, true);
                        self.frame(attempt, &mut tapped);
                    }
                    _ if pace == ClockMode::Ready && button != 0 => pace = going,
                    _ if is_repeat => continue,
                    _ if LEAVING.contains(&key) => return Ok(Some(key)),
                    _ if TOGGLE.contains(&key) && self.level.mechanic_name().is_some() => {
                        attempt.act(Deed::Toggle, self.player);
                        pace = if pace == ClockMode::Ready {
                            going
                        } else {
                            pace
                        };
                    }
                    Key::P if pace != ClockMode::Paused => pace = ClockMode::Paused,
                    Key::P | Key::Enter => pace = going,
                    Key::Tab => self.view.is_map ^= true,
                    Key::I => match self.tell(rules)? {
                        key if LEAVING.contains(&key) => return Ok(Some(key)),
                        _ => pace = ready,
                    },
                    _ => continue,
                }
                is_stale = true;
                // The keys that follow are for whatever comes next.
                if self.player.status() != Status::Playing {
                    return Ok(None);
                }
            }
            let frames = clock.frames(game) * u32::from(pace == ClockMode::Running);
            (0..frames).for_each(|_| self.frame(attempt, &mut tapped));
            if self.player.status() != Status::Playing {
                return Ok(None);
            }
            if is_stale || frames > 0 {
                let keys = match pace {
                    ClockMode::Paused => {
                        "Paused.   P go on   . one frame, with the keys that you hold"
                    }
                    ClockMode::Ready => &format!("Move to start.   {KEYS}"),
                    ClockMode::Turns => &format!(". wait   {KEYS}"),
                    ClockMode::Running => KEYS,
                };
                self.draw(keys, None);
            }
            is_stale = self.window.tick()?;
        }
    }

    fn frame(&mut self, attempt: &mut PlayerAttempt, tapped: &mut Buttons) {
        let held = self.bindings.buttons(self.window.held()) | std::mem::take(tapped);
        attempt.act(Deed::Frame(held), self.player);
    }
}
