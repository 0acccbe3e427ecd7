//! One game by one simulated player.

use super::ladder;
use super::pilot::{Cockpit, MOST_LAG, Pilot, Skill};
use crate::design::overhead::Cursor;
use crate::games::arcade::{Book, KINDS, PLAYER, Ruleset, State, World};
use crate::ground::{Grid, Stream};

/// The most points that calibration asks for.
pub(super) const MOST_GOAL: i32 = 60;
/// The longest game on a rung of the ladder.
const RUNG_SECONDS: u8 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Playout {
    Empty,
    Static,
    Random(u32),
    PreCollision,
    Long,
    Slow,
    Human(u32),
    Quick,
    /// The first human playout, with no score that ends it.
    Calibration,
    /// A game of the ladder, in which a death is counted and play goes on.
    Rung(u32),
    /// The stored inputs.
    Proof,
}

/// The thesis's eight. The one that most rulesets fail comes first.
pub(super) const EIGHT: [Playout; 8] = [
    Playout::Human(0),
    Playout::Static,
    Playout::Random(0),
    Playout::Long,
    Playout::PreCollision,
    Playout::Empty,
    Playout::Slow,
    Playout::Quick,
];

/// Those that look for flaws before the ladder is climbed, likewise.
pub(super) const SCREENING: [Playout; 4] = [
    Playout::Human(0),
    Playout::Static,
    Playout::Random(0),
    Playout::Random(1),
];

/// A playout in progress.
pub(super) struct PlayoutState {
    pub playout: Playout,
    pub book: Book,
    pub state: State,
    pub pilot: Pilot,
    pub cursor: Cursor,
    /// The best score so far, and the frame on which it was reached.
    pub peak: (i32, u32),
    pub deaths: u32,
}

impl PlayoutState {
    /// Each playout has a stream of its own that no seed changes, so that all designs meet the
    /// same luck.
    pub fn new(
        playout: Playout,
        (grid, ruleset): (Grid<'_>, Ruleset),
        lag: u32,
        cockpit: &mut Cockpit<'_>,
    ) -> Self {
        let (skill, stream) = match playout {
            Playout::Empty | Playout::Static | Playout::Proof => (Skill::Still, 0),
            Playout::Random(turn) => (Skill::Random, 100 + turn),
            Playout::PreCollision => (Skill::Random, 98),
            Playout::Long => (Skill::Random, 99),
            Playout::Slow => (Skill::Guided((2 * lag).clamp(2, MOST_LAG)), 50),
            Playout::Quick => (Skill::Guided(lag / 3), 51),
            Playout::Human(turn) => (Skill::Guided(lag), turn),
            Playout::Calibration => (Skill::Guided(lag), 0),
            Playout::Rung(game) => (
                ladder::skill(game as usize % ladder::RUNGS, lag),
                300 + game,
            ),
        };
        let mut book = Book::new(ruleset);
        match playout {
            Playout::Long => book.ruleset.seconds = book.ruleset.seconds.saturating_mul(2),
            Playout::Calibration => book.ruleset.goal = MOST_GOAL as u8,
            Playout::Rung(_) => book.ruleset.seconds = ruleset.seconds.min(RUNG_SECONDS),
            _ => {}
        }
        let world = World { grid, book: &book };
        let mut state = world.start();
        state.player.is_alive = (playout != Playout::Empty).into();
        for kind in (0..KINDS as u8).filter(|_| playout == Playout::PreCollision) {
            if state.count(kind.into()) > 0 && ruleset.contact(kind).is_prize() {
                world.collide(&mut state, [(PLAYER, 0), (kind, 0)]);
            }
        }
        Self {
            playout,
            book,
            pilot: Pilot::new(skill, Stream::new(stream.into()).random(), &state, cockpit),
            state,
            cursor: Cursor::default(),
            peak: (0, 0),
            deaths: 0,
        }
    }
}
