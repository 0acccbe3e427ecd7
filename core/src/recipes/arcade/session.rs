//! Putting a design together and playing it: the ladder, the thesis's eight playouts, or the check's.

use super::brief::{self, PLACED};
use super::flaw::Flaw;
use super::ladder::{Ladder, RUNGS};
use super::pilot::{Cockpit, MOST_LAG};
use super::playout::{EIGHT, MOST_GOAL, Playout, PlayoutState, SCREENING};
use super::ruleset::{self, LEAST_SECONDS};
use super::screen::screen;
use super::sort::RulesetStyle;
use crate::design::overhead::{LevelFrame, Placements, record, share, stored};
use crate::evolve::Context;
use crate::games::arcade::{BEAT, FRAME_RATE, GLYPHS, INFO, KINDS, Motion, Ruleset, World};
use crate::ground::{Arena, Budget, Grid, Result, Scratch};
use crate::play::{Inputs, Status, Tiles, check_level};

/// How often the check plays as a person would, and how many of those games must be won.
pub(super) const HUMAN_TRIES: u32 = 10;
const HUMAN_WINS: u32 = 3;
/// How often it plays at random, and how many of those games may be won.
pub(super) const RANDOM_TRIES: u32 = 100;
const RANDOM_WINS: u32 = 10;

/// The least that is a game at all: its points, and the seconds that they take to win.
const LEAST_GOAL: u8 = 5;
const LEAST_PLAY: u32 = 8;
/// The revision from which designs climb the ladder. A pack from before had the eight playouts.
const LADDER_FROM: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EvaluatedPart {
    Layout,
    Ruleset,
    /// The same, after fitting the limits to what a person can score.
    Calibrate,
    Check,
}

/// The memory of a session.
pub(super) struct SessionMemory<'m> {
    /// The level with the player and the dots on it.
    pub tiles: &'m mut [u8],
    cockpit: Cockpit<'m>,
    /// The inputs of the proof, or of the human playout that may become it.
    pub tape: Inputs<'m>,
}

/// The most inputs in a proof.
pub(super) fn tape_length(context: &Context<'_>) -> usize {
    6 * context.params.count("max_seconds") as usize
}

impl<'m> SessionMemory<'m> {
    fn layout(arena: &mut Arena<'m>, context: &Context<'_>, site: &LevelFrame<'_>) -> Self {
        Self {
            tiles: arena.slice(site.area()),
            cockpit: Cockpit::layout(arena, site.area()),
            tape: Inputs::layout(arena, tape_length(context)),
        }
    }
}

pub(super) fn scratch_words(context: &Context<'_>) -> Result<usize> {
    let site = brief::checked(context)?;
    let words = Arena::words_of(|arena| SessionMemory::layout(arena, context, &site));
    Ok(Scratch::words_for::<Option<Session>>(words))
}

/// What has been learnt of a design.
pub(super) struct Session {
    pub spots: Placements,
    pub ruleset: Ruleset,
    pub dots: u32,
    pub misplaced: u32,
    /// What was wrong before any play.
    pub layout_flaw: Option<Flaw>,
    ruleset_flaw: Option<Flaw>,

    /// The frames of the first win with human reactions, whose inputs are on the tape.
    pub proof: Option<u32>,
    pub human_wins: u32,
    pub random_wins: u32,
    pub idle_wins: bool,
    can_lose: bool,
    fired: u8,
    /// The thesis's P1 to P6, of which the last is the mean of three; or none if it was not played.
    scores: Option<[f64; 6]>,
    /// What is played in their place, unless the thesis is followed.
    ladder: Option<Ladder>,

    purpose: EvaluatedPart,
    is_paper: bool,
    is_replay: bool,
    /// The human lag, in beats.
    lag: u32,
    played: u32,
    run: Option<PlayoutState>,
    is_over: bool,
}

impl Session {
    fn begin(
        context: &Context<'_>,
        buffers: &mut SessionMemory<'_>,
        purpose: EvaluatedPart,
    ) -> Result<Self> {
        let (site, design) = (brief::site(context), &context.design);
        let (ruleset, is_check) = (ruleset::read(design)?, purpose == EvaluatedPart::Check);
        let mut spots = Placements::read(design, &site, PLACED)?;
        // Dots that no rule names would only be clutter.
        for kind in (0..KINDS).filter(|kind| !site.is_paper && !ruleset.mentions(*kind as u8)) {
            spots.0[1 + kind].set([]);
        }
        let misplaced = spots.compose(&site, site.level(design)?, PLACED, buffers.tiles);
        let grid = Grid::new(site.width, buffers.tiles);
        let mut dots = spots.all().filter(|(kind, _)| *kind > 0);
        let is_crowded = dots.any(|(_, spot)| spots.crowds(&site, spot));
        let layout_flaw = match grid.find(b'S') {
            None => Some(Flaw::NoStart),
            Some(_) if is_check => check_level(grid, &INFO, Tiles::Whole).map(|()| None)?,
            Some(_) if site.is_paper => None,
            Some(_) if misplaced > 0 => Some(Flaw::Misplaced),
            Some(_) => is_crowded.then_some(Flaw::Crowded),
        };
        let screened = screen(&ruleset, site.is_paper).or_else(|| {
            let is_wanted = site.is_paper || RulesetStyle::asked(context).fits(&ruleset);
            (!is_wanted).then_some(Flaw::Style)
        });
        let ruleset_flaw = screened.filter(|_| !is_check);
        let inputs = stored(design, "inputs").filter(|_| is_check);
        if let Some(table) = &inputs {
            buffers.tape.read(table, &INFO)?;
        }
        let has_ladder = !site.is_paper && context.params.revision() >= LADDER_FROM;
        let is_unplayed = site.is_paper && purpose == EvaluatedPart::Layout;
        Ok(Self {
            spots,
            ruleset,
            dots: grid
                .tiles()
                .iter()
                .filter(|tile| GLYPHS.contains(tile))
                .count() as u32,
            misplaced,
            layout_flaw,
            ruleset_flaw,
            proof: None,
            human_wins: 0,
            random_wins: 0,
            idle_wins: false,
            can_lose: false,
            fired: 0,
            scores: None,
            ladder: has_ladder.then(Ladder::default),
            purpose,
            is_paper: site.is_paper,
            is_replay: inputs.is_some(),
            lag: context
                .params
                .count("reaction_frames")
                .div_ceil(BEAT)
                .min(MOST_LAG),
            played: 0,
            run: None,
            is_over: is_unplayed || layout_flaw.or(ruleset_flaw).is_some(),
        })
    }

    /// The next playout, unless they are all done or no more could change the verdict.
    fn next_playout(&self) -> Option<Playout> {
        let has_opener = self.is_replay || self.purpose == EvaluatedPart::Calibrate;
        let Some(turn) = self.played.checked_sub(has_opener.into()) else {
            return Some(if self.is_replay {
                Playout::Proof
            } else {
                Playout::Calibration
            });
        };
        let is_judged = !self.is_paper;
        if self.purpose != EvaluatedPart::Check {
            let is_lost = is_judged && turn > 0 && self.proof.is_none();
            let playout = match (&self.ladder, turn.checked_sub(SCREENING.len() as u32)) {
                (None, _) => EIGHT.get(turn as usize).copied(),
                (_, None) => Some(SCREENING[turn as usize]),
                (_, Some(game)) => (game < RUNGS as u32).then_some(Playout::Rung(game)),
            };
            return playout.filter(|_| !is_lost);
        }
        match turn.checked_sub(HUMAN_TRIES) {
            None => Some(Playout::Human(turn)),
            Some(_) if is_judged && self.human_wins < HUMAN_WINS => None,
            Some(0) => Some(Playout::Static),
            Some(turn) => (turn <= RANDOM_TRIES).then_some(Playout::Random(turn - 1)),
        }
    }

    fn is_recorded(&self, playout: Playout) -> bool {
        matches!(playout, Playout::Human(_)) && self.proof.is_none() && !self.is_replay
    }

    /// Starts a playout, or plays some of one.
    fn advance(
        &mut self,
        site: &LevelFrame<'_>,
        buffers: &mut SessionMemory<'_>,
        budget: &mut Budget,
    ) {
        let grid = Grid::new(site.width, buffers.tiles);
        let Some(playout) = self.run.as_ref().map(|run| run.playout) else {
            budget.charge(site.pass());
            let playout = self.next_playout();
            if playout.is_some_and(|playout| self.is_recorded(playout)) {
                buffers.tape.clear();
            }
            self.run = playout.map(|playout| {
                PlayoutState::new(
                    playout,
                    (grid, self.ruleset),
                    self.lag,
                    &mut buffers.cockpit,
                )
            });
            self.is_over = self.run.is_none();
            return;
        };
        let is_recorded = self.is_recorded(playout);
        let is_weighed = is_recorded && self.purpose != EvaluatedPart::Check;
        let Some(run) = &mut self.run else { return };
        let (world, mut status) = (
            World {
                grid,
                book: &run.book,
            },
            Status::Playing,
        );
        while status == Status::Playing && !budget.is_spent() {
            let player = &run.state.player;
            if let Some(ladder) = self
                .ladder
                .as_mut()
                .filter(|_| is_weighed && player.is_moving == 0)
            {
                ladder.add_step(&world, &run.state, budget);
            }
            let (press, work) = match playout {
                Playout::Proof => (run.cursor.next(buffers.tape.get(), 1), 0),
                _ => {
                    let (hold, work) = run.pilot.act(&world, &run.state, &mut buffers.cockpit);
                    (Some((hold, BEAT)), work)
                }
            };
            budget.charge(work + u64::from(BEAT));
            status = match press {
                Some((_, 0)) => continue,
                Some((hold, frames)) if !is_recorded || record(&mut buffers.tape, hold, frames) => {
                    world.play(&mut run.state, hold, frames)
                }
                // The inputs have run out, or there is no room for more.
                _ => Status::Lost,
            };
            if matches!(playout, Playout::Rung(_)) && run.state.is_killed != 0 {
                let state = &mut run.state;
                (state.is_killed, state.player.is_alive, state.player.timer) = (0, 1, 0);
                (status, run.deaths) = (world.status(state), run.deaths + 1);
            }
            if run.state.score > run.peak.0 && run.state.is_killed == 0 {
                run.peak = (run.state.score, run.state.frame);
            }
        }
        if status != Status::Playing {
            self.conclude(status == Status::Won);
        }
    }

    fn conclude(&mut self, is_won: bool) {
        let Some(PlayoutState {
            playout,
            state,
            peak,
            deaths,
            ..
        }) = &self.run
        else {
            return;
        };
        let (rung, weight) = match playout {
            Playout::Empty => (0, 1.0),
            Playout::Static => (1, 1.0),
            Playout::Random(_) => (2, 1.0),
            Playout::PreCollision => (3, 1.0),
            Playout::Long => (4, 1.0),
            Playout::Slow | Playout::Human(_) | Playout::Quick => (5, 1.0 / 3.0),
            Playout::Calibration | Playout::Rung(_) | Playout::Proof => (5, 0.0),
        };
        self.scores.get_or_insert_default()[rung] += weight * f64::from(state.score);
        match playout {
            Playout::Static => self.idle_wins = is_won,
            Playout::Random(_) | Playout::Long => self.random_wins += u32::from(is_won),
            Playout::Human(_) => self.human_wins += u32::from(is_won),
            Playout::Rung(game) => {
                if let Some(ladder) = &mut self.ladder {
                    ladder.add_game(*game as usize % RUNGS, state, *deaths);
                }
                self.can_lose |= *deaths > 0;
            }
            Playout::Calibration => calibrate(&mut self.ruleset, *peak),
            _ => {}
        }
        if is_won && (*playout == Playout::Proof || self.is_recorded(*playout)) {
            self.proof = Some(state.frame);
        }
        // Only what could happen in a real game counts.
        if !matches!(
            playout,
            Playout::Empty | Playout::PreCollision | Playout::Long | Playout::Calibration
        ) {
            self.fired |= state.fired;
            self.can_lose |= !is_won && state.is_killed | state.has_lost_points != 0;
        }
        (self.run, self.played) = (None, self.played + 1);
    }

    /// The thesis's fitness: the mean progression from each playout to the next, from 0 to 1.
    pub fn progression(&self) -> f64 {
        let step = |pair: &[f64]| {
            let scale = pair[0].abs().max(pair[1].abs()).max(1.0);
            ((pair[1] - pair[0]) / scale).clamp(-1.0, 1.0)
        };
        let mean = |scores: [f64; 6]| scores.windows(2).map(step).sum::<f64>() / 5.0;
        self.scores.map_or(0.0, |scores| (1.0 + mean(scores)) / 2.0)
    }

    /// Our fitness: better players do better, and the choice of way matters. A game loses some of
    /// that if it is short, if nothing in it moves, or if it has under three rules.
    pub fn merit(&self) -> f64 {
        let (Some(frames), Some(ladder)) = (self.proof, &self.ladder) else {
            return self.proof.map_or(0.0, |_| self.progression());
        };
        let ruleset = &self.ruleset;
        let moves = |kind| ruleset.mentions(kind as u8) && ruleset.motion(kind) != Motion::Static;
        let body = 0.45
            + 0.4 * share(frames, FRAME_RATE * u32::from(LEAST_SECONDS))
            + 0.1 * f64::from(u8::from((0..KINDS).any(moves)))
            + 0.05 * share(self.fired.count_ones(), 3);
        body * (0.55 * ladder.depth() + 0.45 * ladder.stakes())
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let is_check = self.purpose == EvaluatedPart::Check;
        let (least_wins, most_luck) = if is_check {
            (HUMAN_WINS, RANDOM_WINS)
        } else {
            (1, 0)
        };
        let is_slight = |frames| frames < LEAST_PLAY * FRAME_RATE || self.ruleset.goal < LEAST_GOAL;
        let faults = [
            (self.is_replay && self.proof.is_none(), Flaw::FalseProof),
            (
                self.proof.is_none() || self.human_wins < least_wins,
                Flaw::Unwon,
            ),
            (!is_check && self.proof.is_some_and(is_slight), Flaw::Slight),
            (self.idle_wins, Flaw::IdleWins),
            (self.random_wins > most_luck, Flaw::LuckWins),
            (!self.can_lose, Flaw::Harmless),
            (
                (self.fired.count_ones() as usize) < self.ruleset.rules().len(),
                Flaw::DeadRule,
            ),
        ];
        let played = faults
            .into_iter()
            .find(|fault| fault.0)
            .map(|fault| fault.1);
        self.layout_flaw.or(self.ruleset_flaw).or(played)
    }
}

/// Brings the limits near to what a person scored, and the frame by which they had, in round numbers.
fn calibrate(ruleset: &mut Ruleset, (peak, frame): (i32, u32)) {
    let peak = peak.clamp(1, MOST_GOAL) as u8;
    let goal = ruleset.goal.clamp(peak.div_ceil(2), peak);
    ruleset.goal = if goal > 20 { goal / 5 * 5 } else { goal };
    let ample = (2 * frame / FRAME_RATE).clamp(LEAST_SECONDS.into(), 255) as u8;
    ruleset.seconds = (ruleset.seconds.min(ample) / 5 * 5).max(LEAST_SECONDS);
}

/// Does a slice of a session, and gives it when it is over.
pub(super) fn hold<'s>(
    context: &Context<'_>,
    scratch: &'s mut Scratch<'_>,
    budget: &mut Budget,
    purpose: EvaluatedPart,
) -> Result<Option<(&'s Session, SessionMemory<'s>)>> {
    let site = brief::site(context);
    let (session, words) = scratch.resume(|| None);
    let mut buffers = SessionMemory::layout(&mut Arena::new(words), context, &site);
    let session = match session {
        Some(session) => session,
        None => {
            budget.charge(site.pass());
            session.insert(Session::begin(context, &mut buffers, purpose)?)
        }
    };
    while !session.is_over && !budget.is_spent() {
        session.advance(&site, &mut buffers, budget);
    }
    Ok(session.is_over.then_some((session, buffers)))
}
