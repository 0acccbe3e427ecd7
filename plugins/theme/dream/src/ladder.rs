//! How much a level rewards thought: a ladder of players who look ever further ahead, and the turns
//! at which a move that looks safe is fatal.

use ludogen_sdk::bytemuck::{Pod, Zeroable};
use ludogen_sdk::{Game, Host, Random, Result, Status, Stream};

use super::game::{ABILITY, Dream, Level, MAX_PICKUPS, State, WAYS};

/// The turns for which each player makes sure that it can stay alive. Above them all is the search,
/// which wins.
const FORESIGHT: [u8; 4] = [0, 1, 3, 6];
const GAMES_EACH: usize = 2;
/// The four ways, a wait and the ability.
const MOVES: [u32; 6] = [1, 2, 4, 8, 0, ABILITY];
/// The turns with a trap in one game that earn half of the credit for them.
const USUAL_TRAPS: f64 = 8.0;

/// What the games so far have come to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[bytemuck(crate = "ludogen_sdk::bytemuck")]
#[repr(C)]
pub struct Ladder {
    games: u16,
    /// For each player, the pickups and exits that it has reached.
    reached: [u16; FORESIGHT.len()],
    /// How many there are in a game.
    goals: u16,
    /// The different tiles on which the best player had a move that is fatal only later.
    traps: u16,
}

/// A level, with the steps from each tile to each pickup and, last, to the exit.
struct Chart {
    level: Level,
    steps: [[u8; 256]; MAX_PICKUPS + 1],
    /// The turns that have been simulated.
    work: u32,
}

impl Chart {
    fn of(host: &Host<'_>) -> Result<Self> {
        let (mut level, mut steps) = (Level::zeroed(), [[u8::MAX; 256]; MAX_PICKUPS + 1]);
        Dream::load(host, &mut level)?;
        let exit = level.all(b'X').take(1).map(|tile| (MAX_PICKUPS, tile));
        for (goal, tile) in level.all(b'o').enumerate().chain(exit) {
            let (steps, mut queue, mut head, mut end) = (&mut steps[goal], [tile; 256], 0, 1);
            steps[usize::from(tile)] = 0;
            while head < end {
                let here = queue[head];
                for next in WAYS.into_iter().filter_map(|way| level.open(here, way)) {
                    if steps[usize::from(next)] == u8::MAX {
                        steps[usize::from(next)] = steps[usize::from(here)] + 1;
                        (queue[end], end) = (next, end + 1);
                    }
                }
                head += 1;
            }
        }
        Ok(Self {
            level,
            steps,
            work: 0,
        })
    }

    fn after(&mut self, mut state: State, buttons: u32) -> (State, Status) {
        self.work += 1;
        let status = Dream::step(&self.level, &mut state, buttons);
        (state, status)
    }

    /// Whether a player can stay alive for so many turns, counting the one that led here.
    fn lasts(&mut self, (state, status): (State, Status), turns: u8) -> bool {
        match status {
            _ if turns == 0 => true,
            Status::Playing if turns > 1 => MOVES.into_iter().any(|buttons| {
                let next = self.after(state, buttons);
                self.lasts(next, turns - 1)
            }),
            status => status != Status::Lost,
        }
    }

    /// How far a player would say that it has to go.
    fn distance(&self, state: &State) -> u32 {
        let goals = if state.left == 0 {
            1 << MAX_PICKUPS
        } else {
            state.left
        };
        let wanted = (0..=MAX_PICKUPS).filter(|goal| goals >> goal & 1 == 1);
        let nearest = wanted
            .map(|goal| self.steps[goal][usize::from(state.player)])
            .min();
        300 * state.left.count_ones() + u32::from(nearest.unwrap_or(0))
    }

    /// Plays a game. Each turn takes the most tempting move that looks safe: one that gets nearer
    /// by a tile that it has not worn out, or else the ability if an enemy is close. Gives the
    /// state at the end, whether it won, and the tiles on which it met a trap.
    fn play(&mut self, foresight: u8, turns: u32, random: &mut Random) -> (State, bool, u16) {
        let (mut state, mut visits, mut traps) = (State::zeroed(), [0_u32; 256], [false; 256]);
        Dream::start(&self.level, &mut state);
        let mut status = Status::Playing;
        for _ in 0..turns {
            let is_pressed = state.is_ready != 0 && self.level.has_enemy_within(&state, 3);
            let mut options = MOVES.map(|buttons| {
                let next = self.after(state, buttons);
                let wear = match buttons {
                    ABILITY if is_pressed => 0,
                    ABILITY => 1000,
                    _ => visits[usize::from(next.0.player)],
                };
                (8 * (self.distance(&next.0) + wear) + random.below(8), next)
            });
            options.sort_by_key(|option| option.0);
            if Some(&foresight) == FORESIGHT.last() && self.level.has_enemy_within(&state, 4) {
                let mut nexts = options.iter().map(|option| option.1);
                traps[usize::from(state.player)] |=
                    nexts.any(|next| next.1 != Status::Lost && !self.lasts(next, foresight));
            }
            let safe = options
                .iter()
                .find(|option| self.lasts(option.1, foresight));
            (state, status) = safe.unwrap_or(&options[0]).1;
            visits[usize::from(state.player)] += 1;
            if status != Status::Playing {
                break;
            }
        }
        (
            state,
            status == Status::Won,
            traps.into_iter().map(u16::from).sum(),
        )
    }
}

impl Ladder {
    /// Plays games of at most so many turns until the slice ends. Says whether all are done. Each
    /// has a stream that no seed changes, so that all levels meet the same luck.
    pub fn climb(&mut self, host: &Host<'_>, turns: u32) -> Result<bool> {
        let mut chart = Chart::of(host)?;
        let pickups = chart.level.all(b'o').count() as u16;
        self.goals = pickups + 1;
        // Charting is not charged, since how often it is done depends on the slices.
        while usize::from(self.games) < FORESIGHT.len() * GAMES_EACH {
            let rung = usize::from(self.games) % FORESIGHT.len();
            let random = &mut Stream::new(self.games.into()).random();
            let (end, is_won, traps) = chart.play(FORESIGHT[rung], turns, random);
            self.reached[rung] += pickups - end.left.count_ones() as u16 + u16::from(is_won);
            (self.traps, self.games) = (self.traps + traps, self.games + 1);
            if !host.charge(std::mem::take(&mut chart.work)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// From 0 to 1: how far each player beats the one below. Under the roots, even gaps count for
    /// more than one wide one, and a worse player who does better costs.
    pub fn depth(&self) -> f64 {
        let whole = f64::from(self.goals) * GAMES_EACH as f64;
        let shares = self.reached.map(|reached| f64::from(reached) / whole);
        let above = shares.into_iter().skip(1).chain([1.0]);
        let gaps = above.zip(shares).map(|(better, worse)| better - worse);
        let roots = gaps.map(|gap| (gap.abs() / FORESIGHT.len() as f64).sqrt().copysign(gap));
        roots.sum::<f64>().clamp(0.0, 1.0)
    }

    /// From 0 towards 1, as more turns hold a trap.
    pub fn stakes(&self) -> f64 {
        let traps = f64::from(self.traps) / GAMES_EACH as f64;
        traps / (traps + USUAL_TRAPS)
    }
}
