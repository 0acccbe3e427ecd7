//! What a game costs to search: the time of a step, and which of its fields multiply its states.

use std::collections::HashSet;
use std::fmt::{self, Display};

use ludogen_core::play::Game;
use serde::{Deserialize, Serialize};

use super::sample::CostSample;

/// The grain of the usual `merge_px`.
const GRAIN: u32 = 2;
/// Bytes that no field covers are counted in aligned groups of so many.
const GROUP: usize = 4;
/// A field that multiplies the states by less is not worth a change.
const NOTABLE: f64 = 2.0;
/// From this many nanoseconds, a step costs far more than the search's own work on it.
const SLOW_STEP: f64 = 1000.0;
/// How many of the multipliers the text lists.
const LISTED: usize = 6;

#[derive(Serialize, Deserialize)]
pub(super) struct GameCost {
    game: String,
    /// `None` if it could not be played.
    step_ns: Option<f64>,
    /// How many were played.
    frames: usize,
    /// The different states seen on a tile, on average.
    states_per_tile: Option<f64>,
    /// The greatest first.
    multipliers: Vec<Multiplier>,
    advice: String,
}

/// A field, or some bytes that no field covers.
#[derive(Serialize, Deserialize)]
struct Multiplier {
    field: Option<String>,
    offset: usize,
    bytes: usize,
    /// The different values that it was seen to have on a tile, on average and after merging.
    factor: f64,
}

impl Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.field, self.offset, self.bytes) {
            (Some(name), ..) => write!(f, "`{name}`"),
            (None, first, 1) => write!(f, "byte {first}"),
            (None, first, bytes) => write!(f, "bytes {first} to {}", first + bytes - 1),
        }
    }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// Cuts a state into its fields, with an array as one, and groups of the other bytes.
fn pieces(game: &dyn Game) -> Vec<Multiplier> {
    let mut pieces: Vec<Multiplier> = Vec::new();
    for offset in 0..8 * game.info().state_words {
        let field = game.field_at(offset).map(|field| field.name);
        let may_join = field.is_some() || offset % GROUP != 0;
        match pieces.last_mut() {
            Some(last) if may_join && last.field.as_deref() == field => last.bytes += 1,
            _ => pieces.push(Multiplier {
                field: field.map(String::from),
                offset,
                bytes: 1,
                factor: 1.0,
            }),
        }
    }
    pieces
}

/// The different states on a tile, on average, if only these bytes were to leave their start.
fn per_tile(game: &dyn Game, sample: &CostSample<'_>, (offset, bytes): (usize, usize)) -> f64 {
    let (range, mut state) = (offset..offset + bytes, sample.start.clone());
    let (mut tiles, mut seen) = (HashSet::new(), HashSet::new());
    for (tile, whole) in &sample.states {
        let value = &bytemuck::cast_slice::<_, u8>(whole)[range.clone()];
        // A discrete game is searched exactly, so nothing of it merges.
        let key = if game.info().discrete {
            (value, 0)
        } else {
            bytemuck::cast_slice_mut(&mut state)[range.clone()].copy_from_slice(value);
            (&[][..], game.coarse_key(&state, GRAIN))
        };
        tiles.insert(tile);
        seen.insert((tile, key));
    }
    tenths(seen.len() as f64 / tiles.len() as f64)
}

fn advice(multipliers: &[Multiplier], step_ns: f64, is_discrete: bool) -> String {
    let notable = || multipliers.iter().filter(|it| it.factor >= NOTABLE);
    let states = match (notable().next(), notable().find(|it| it.field.is_none())) {
        (None, _) => "No field multiplies its states much, so its table needs no change.".into(),
        (Some(most), _) if is_discrete => format!(
            "A discrete game is searched exactly, so every value of {most} costs states. If that \
             is the puzzle, ask for smaller levels or fewer pieces; if it has no bearing on play, \
             make it a field that is `ignored`."
        ),
        (_, Some(bare)) => format!(
            "No field covers {bare}, so searches guess at what is there. Describe it with fields: \
             `ignored` for what only animates, and a `period` for a clock. None needs a `merge`."
        ),
        (Some(most), None) => format!(
            "If {most} only animates, mark it `ignored`; if it is a clock with no `period`, give \
             it one. Otherwise leave it: the search by novelty keeps few of its values, and needs \
             no `merge`."
        ),
    };
    match step_ns >= SLOW_STEP {
        true => format!(
            "The step is slow, and a level takes millions of them: build with optimisation, and \
             move what it can work out beforehand into `load`. {states}"
        ),
        false => states,
    }
}

impl GameCost {
    pub fn measure(game: &dyn Game) -> Self {
        let info = game.info();
        let Some(sample) = CostSample::play(game) else {
            return Self {
                game: info.about.id.into(),
                step_ns: None,
                frames: 0,
                states_per_tile: None,
                multipliers: Vec::new(),
                advice: "It cannot be played in a plain room of its own tiles.".into(),
            };
        };
        let mut multipliers = pieces(game);
        for piece in &mut multipliers {
            piece.factor = per_tile(game, &sample, (piece.offset, piece.bytes));
        }
        multipliers.retain(|piece| piece.factor > 1.0);
        multipliers.sort_by(|one, other| other.factor.total_cmp(&one.factor));
        let step_ns = tenths(sample.step_nanoseconds());
        Self {
            game: info.about.id.into(),
            step_ns: Some(step_ns),
            frames: sample.frames(),
            states_per_tile: Some(per_tile(game, &sample, (0, 8 * info.state_words))),
            advice: advice(&multipliers, step_ns, info.discrete),
            multipliers,
        }
    }
}

impl Display for GameCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, frames, advice) = (&self.game, self.frames, &self.advice);
        let Some((step_ns, states)) = self.step_ns.zip(self.states_per_tile) else {
            return write!(f, "not measured: game `{game}`. {advice}");
        };
        writeln!(f, "cost: game `{game}` takes {step_ns:.0} ns for a step")?;
        writeln!(
            f,
            "  {frames} frames of random play had {states:.0} states on each tile. Alone, these multiply them:"
        )?;
        for piece in self.multipliers.iter().take(LISTED) {
            let bare = piece.field.as_ref().map_or(", in no field", |_| "");
            writeln!(f, "  {:>7.1} times  {piece}{bare}", piece.factor)?;
        }
        if self.multipliers.is_empty() {
            writeln!(f, "    none")?;
        }
        write!(f, "  {advice}")
    }
}
