//! What a player would notice of a finished game. No recipe scores by any of this: it is found by
//! players and searches that are written here, and that see the game through its public seam.

mod arcade;
mod dream;

use ludogen_core::ground::{Design, Parts, Result, Stream};
use ludogen_core::job::Registry;
use ludogen_core::play::{Buttons, Course, Game, Status};

/// Names and values, of which more is better.
pub type Measures = Vec<(&'static str, f64)>;

/// How often a lander's proof is flown by an unsteady hand, and by how many frames that errs.
const FLIGHTS: u64 = 200;
const TREMOR: i32 = 4;

/// A game with its level loaded.
struct Loaded<'a> {
    game: &'a dyn Game,
    level: Vec<u64>,
    parts: Parts<'a>,
}

impl Loaded<'_> {
    fn start(&self) -> Vec<u64> {
        let mut state = vec![0; self.game.info().state_words];
        self.game.start(&self.level, &mut state);
        state
    }

    /// Holds buttons for so many frames, or until the game ends.
    fn hold(&self, state: &mut [u64], buttons: Buttons, frames: u32) -> Status {
        let mut statuses = (0..frames).map(|_| self.game.step(&self.level, state, buttons));
        statuses
            .find(|status| *status != Status::Playing)
            .unwrap_or(Status::Playing)
    }

    /// The buttons and frames of each input of the proof.
    fn proof(&self) -> Vec<(Buttons, u32)> {
        let rows = self
            .parts
            .get("inputs")
            .into_iter()
            .flat_map(|part| part.rows());
        let input = |row: Vec<f64>| (row[0] as Buttons, row[2] as u32);
        rows.map(Iterator::collect).map(input).collect()
    }

    fn playing_time(&self) -> Measures {
        let frames: u32 = self.proof().iter().map(|input| input.1).sum();
        let seconds = f64::from(frames) / f64::from(self.game.info().frame_rate);
        vec![("seconds that the proof takes to play", seconds)]
    }

    /// Every change of buttons comes early or late, all in one flight.
    fn forgiveness(&self) -> Measures {
        let proof = self.proof();
        let lands = |flight: &u64| {
            let (mut random, mut state, mut error) =
                (Stream::new(*flight).random(), self.start(), 0);
            let mut statuses = proof.iter().map(|(buttons, frames)| {
                let before = std::mem::replace(&mut error, random.between(-TREMOR, TREMOR));
                self.hold(
                    &mut state,
                    *buttons,
                    frames.saturating_add_signed(error - before),
                )
            });
            statuses.find(|status| *status != Status::Playing) == Some(Status::Won)
        };
        let share = (0..FLIGHTS).filter(lands).count() as f64 / FLIGHTS as f64;
        vec![("share of unsteady flights that land", share)]
    }
}

pub fn measure(registry: &Registry<'_>, parts: Parts<'_>) -> Result<Measures> {
    let design = Design::from(parts);
    let Course { game, size, .. } = Course::unloaded(registry.library(), &design)?;
    let mut level = vec![0; game.level_words(size.0, size.1)];
    game.load(&design, &mut level)?;
    let loaded = Loaded { game, level, parts };
    Ok(match game.info().about.id {
        "arcade" => arcade::measure(&loaded, design.grid("rows")?),
        "dream" => dream::measure(&loaded),
        "lander" => loaded.forgiveness(),
        _ => loaded.playing_time(),
    })
}
