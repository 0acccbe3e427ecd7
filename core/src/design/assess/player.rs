//! The simulated player, who finds a proof's tightest input and how often a person would fail it.
//!
//! The player takes the proof one stretch at a time. They first learn it: each change of input is
//! moved to the middle of the frames in which it works, and the number of those is its slack. Then
//! they play it many times, with an error in the time of each change.

use super::stretch::{ProofTime, Rehearsal, Stretch};
use crate::design::ruleset::PlayRules;
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Random, Stream};
use crate::play::Switch;

/// The standard deviation of a person's error in the length of an input.
const ERROR_SECONDS: f64 = 0.04;
/// A change is tried up to this share of a second early, and as much late.
const SCANS_A_SECOND: u32 = 5;
/// The changes of one stretch that can be learned. Any more keep the proof's times.
const AIMS: usize = 64;

/// How long the player spends on each stretch.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// How often its changes are learned in turn. The last round measures their slack.
    rounds: u8,
    /// How often it is then played.
    tries: u8,
}

impl Patience {
    /// For a finding.
    pub const FULL: Self = Self {
        rounds: 3,
        tries: 200,
    };
    /// For each candidate of a design.
    pub const BRIEF: Self = Self {
        rounds: 2,
        tries: 60,
    };
}

/// The input with the least slack.
#[derive(Clone, Copy)]
pub(crate) struct Tightest {
    pub slack: u32,
    pub input: usize,
    pub tile: usize,
}

/// How far the player has come with one stretch.
#[derive(Clone, Copy)]
struct Practice {
    stretch: Stretch,
    /// How many frames later than the proof's each change is aimed.
    aims: [i16; AIMS],
    /// The changes that have been learned, counted through every round.
    learned: usize,
    /// The frames by which the change in hand can be early, and late once that is known.
    early: i32,
    late: Option<i32>,
    tries: u32,
    failures: u32,
}

impl Practice {
    fn of(stretch: Stretch) -> Self {
        Self {
            stretch,
            aims: [0; AIMS],
            learned: 0,
            early: 0,
            late: None,
            tries: 0,
            failures: 0,
        }
    }

    fn aim(&self, change: usize) -> i32 {
        self.aims.get(change).map_or(0, |aim| (*aim).into())
    }

    /// Tries the change in hand at one more time. Gives its slack once that is known.
    fn learn(
        &mut self,
        change: usize,
        rehearsal: &mut Rehearsal<'_>,
        budget: &mut Budget,
    ) -> Option<u32> {
        let most = rehearsal
            .course
            .game
            .info()
            .frame_rate
            .div_ceil(SCANS_A_SECOND) as i32;
        let shift = self.late.map_or(-self.early - 1, |late| late + 1);
        let mut lateness = |other| self.aim(other) + if other == change { shift } else { 0 };
        let passes = shift.abs() <= most && rehearsal.passes(&self.stretch, &mut lateness, budget);
        match (passes, self.late) {
            (true, None) => self.early += 1,
            (false, None) => self.late = Some(0),
            (true, Some(_)) => self.late = Some(shift),
            (false, Some(late)) => {
                let early = core::mem::take(&mut self.early);
                self.aims[change] += ((late - early) / 2) as i16;
                (self.learned, self.late) = (self.learned + 1, None);
                return Some((early + 1 + late) as u32);
            }
        }
        None
    }
}

/// An error in frames. The sum of four even draws is near enough to a normal one.
fn error(random: &mut Random, frame_rate: u32) -> i32 {
    let sum: f64 = (0..4).map(|_| random.unit() - 0.5).sum();
    libm::round(sum * libm::sqrt(3.0) * ERROR_SECONDS * f64::from(frame_rate)) as i32
}

/// A workbench whose inputs win its level by these rules.
type SolvedLevel<'a, 'm> = (PlayRules<'a>, &'a mut Workbench<'m>);

fn rehearsal<'a>((rules, bench): SolvedLevel<'a, '_>) -> Rehearsal<'a> {
    let (course, spares, proof) = bench.course_with_spares(rules);
    let words = rules.game.info().state_words;
    let (origin, rest) = spares[..3 * words].split_at_mut(words);
    let (state, probe) = rest.split_at_mut(words);
    Rehearsal {
        course,
        proof,
        origin,
        state,
        probe,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SimulatedPlayer {
    patience: Patience,
    /// `None` once the last stretch is done.
    practice: Option<Practice>,
    stretches: u64,
    /// The chance of passing every stretch so far.
    success: f64,
    tightest: Option<Tightest>,
}

impl SimulatedPlayer {
    pub fn new(patience: Patience, level: SolvedLevel<'_, '_>, budget: &mut Budget) -> Self {
        let mut rehearsal = rehearsal(level);
        rehearsal.course.start(rehearsal.origin);
        let first = (!rehearsal.proof.is_empty())
            .then(|| rehearsal.stretch(ProofTime::default(), Switch::default(), budget));
        Self {
            patience,
            practice: first.map(Practice::of),
            stretches: 0,
            success: 1.0,
            tightest: None,
        }
    }

    /// From 0 to 1, in thousandths: the chance of failing some stretch.
    pub fn difficulty(&self) -> f64 {
        libm::round(1000.0 * (1.0 - self.success)) / 1000.0
    }

    pub fn tightest(&self) -> Option<Tightest> {
        self.tightest
    }

    /// Plays with errors from a stream. Gives nothing if the budget is spent first.
    pub fn run(
        &mut self,
        errors: Stream,
        level: SolvedLevel<'_, '_>,
        budget: &mut Budget,
    ) -> Option<()> {
        let mut rehearsal = rehearsal(level);
        let course = rehearsal.course;
        let (rounds, tries) = (
            usize::from(self.patience.rounds),
            self.patience.tries.into(),
        );
        while let Some(practice) = &mut self.practice {
            if budget.is_spent() {
                return None;
            }
            budget.charge(1);
            let (stretch, aimed) = (practice.stretch, practice.stretch.changes().min(AIMS));
            if practice.learned < rounds * aimed {
                let (round, change) = (practice.learned / aimed, practice.learned % aimed);
                if let Some(slack) = practice.learn(change, &mut rehearsal, budget)
                    && round + 1 == rounds
                    && self.tightest.is_none_or(|tightest| slack < tightest.slack)
                {
                    rehearsal.play((&stretch, change + 1), &mut |it| practice.aim(it), budget);
                    self.tightest = Some(Tightest {
                        slack,
                        input: stretch.input_after(change),
                        tile: course.tile_under(course.game.body(course.level, rehearsal.state)),
                    });
                }
            } else if aimed > 0 && practice.tries < tries {
                let stream = errors.child(self.stretches);
                let mut random = stream.child(practice.tries.into()).random();
                let frame_rate = course.game.info().frame_rate;
                let mut lateness = |change| practice.aim(change) + error(&mut random, frame_rate);
                let passes = rehearsal.passes(&stretch, &mut lateness, budget);
                practice.failures += u32::from(!passes);
                practice.tries += 1;
            } else {
                self.success *= 1.0 - f64::from(practice.failures) / f64::from(tries);
                self.stretches += 1;
                self.practice = rehearsal.after(&stretch, budget).map(Practice::of);
            }
        }
        Some(())
    }
}
