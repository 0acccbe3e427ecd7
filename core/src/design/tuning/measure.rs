//! The two measures of interestingness.

use bytemuck::{Pod, Zeroable};

use crate::ground::Params;

/// What makes a tuning interesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// From 0 to 1: how soon the learner finds a win that forgives errors of timing, times the
    /// chance that luck finds none.
    Skill,
    /// As published: the standard deviations by which the learner's best cost beats the mean cost
    /// of random plans.
    Paper,
}

/// `skill` takes the chance that this many random plans all lose: 0.82 if one in a thousand wins,
/// and 0.02 if one in fifty does.
const LUCKY_TRIES: f64 = 200.0;
/// The height of the learning curve from the first win until the first forgiving one.
const FRAGILE_CREDIT: f64 = 0.25;
/// A tuning is delivered only if a smaller share of random plans win.
pub(super) const MAX_RANDOM_WINS: f64 = 0.01;

/// Why a tuning may not be delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    IdleWins,
    LuckWins,
    NoWin,
    Fragile,
    NoSpread,
    /// The game's own demand with this index.
    Unfit(u8),
}

impl Flaw {
    pub const WORDS: [&'static str; 5] = [
        "doing nothing wins",
        "random plans win too often",
        "no plan that was tried wins",
        "no win survives `timing_error`",
        "the costs of random plans have no spread, or are not finite",
    ];

    /// Its place in [`Flaw::WORDS`], after which come the game's demands.
    pub fn index(self) -> usize {
        match self {
            Self::IdleWins => 0,
            Self::LuckWins => 1,
            Self::NoWin => 2,
            Self::Fragile => 3,
            Self::NoSpread => 4,
            Self::Unfit(demand) => Self::WORDS.len() + usize::from(demand),
        }
    }
}

/// What one run found out about a tuning.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RunFindings {
    pub random_plans: u32,
    pub random_wins: u32,
    /// The mean of the random plans' costs, and the sum of their squared distances from it.
    pub mean: f64,
    pub squares: f64,
    /// Under `paper`, the least cost that the learner reached.
    pub best_cost: f64,
    /// The shares of the learner's rollouts that were left at its first win and first forgiving one.
    pub left_at_win: f64,
    pub left_at_forgiving: f64,
    /// Some of the flags below.
    pub flags: u16,
    /// Under [`RunFindings::UNFIT`], the demand that it misses.
    pub demand: u16,
    /// By how much; or else what the game multiplies its score by.
    pub appraisal: f32,
}

impl RunFindings {
    pub const IDLE_WINS: u16 = 1;
    /// The learner won, or under `paper`, its best plan did.
    pub const WON: u16 = 2;
    /// The plan that follows these findings wins, whatever the error of timing.
    pub const FORGIVING: u16 = 4;
    /// The plan that was brought to be checked is not forgiving.
    pub const REFUTED: u16 = 8;
    /// The game turned it down unplayed.
    pub const UNFIT: u16 = 16;

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    /// Adds a random plan, by Welford's method: equal costs leave `squares` at exactly 0.
    pub fn add_random(&mut self, cost: f64, won: bool) {
        self.random_plans += 1;
        self.random_wins += u32::from(won);
        let distance = cost - self.mean;
        self.mean += distance / f64::from(self.random_plans);
        self.squares += distance * (cost - self.mean);
    }
}

/// A judgement of a tuning over all of its runs.
#[derive(Clone, Copy)]
pub(super) struct TuningScore {
    pub score: f64,
    pub random_rate: f64,
    /// By how much it misses a demand of the game's.
    shortfall: f64,
    pub flaw: Option<Flaw>,
    /// The run with the best plan, and whether that plan wins.
    pub best_run: usize,
    pub won: bool,
}

impl TuningScore {
    /// What the outer search minimises. Among tunings that score nothing, one that is merely too
    /// easy shows the way, and the less it yields to luck the better.
    pub fn fitness(&self) -> f64 {
        match self.flaw {
            Some(Flaw::NoSpread) => f64::INFINITY,
            Some(Flaw::Unfit(_)) => 1.0 + self.shortfall,
            _ if self.score != 0.0 => -self.score,
            Some(Flaw::NoWin) => 2.0,
            _ => self.random_rate,
        }
    }
}

impl Measure {
    pub(super) fn of(params: &Params<'_>) -> Self {
        match params.text("measure") {
            "paper" => Self::Paper,
            _ => Self::Skill,
        }
    }

    /// `proved` says that a forgiving plan is known already.
    pub(super) fn judge<'a>(
        self,
        runs: impl ExactSizeIterator<Item = &'a RunFindings> + Clone,
        proved: bool,
    ) -> TuningScore {
        let mean =
            |of: fn(&RunFindings) -> f64| runs.clone().map(of).sum::<f64>() / runs.len() as f64;
        let any = |flag| runs.clone().any(|run| run.has(flag));
        let random_rate = mean(|run| run.random_wins.into()) / mean(|run| run.random_plans.into());
        let appraisal = mean(|run| run.appraisal.into());
        if let Some(run) = runs.clone().find(|run| run.has(RunFindings::UNFIT)) {
            return TuningScore {
                score: 0.0,
                random_rate: 0.0,
                shortfall: appraisal,
                flaw: Some(Flaw::Unfit(run.demand as u8)),
                best_run: 0,
                won: false,
            };
        }
        if self == Self::Paper {
            let score = mean(|run| {
                (run.mean - run.best_cost) / libm::sqrt(run.squares / f64::from(run.random_plans))
            });
            let cheapest = |a: &(_, &RunFindings), b: &(_, &RunFindings)| {
                a.1.best_cost.total_cmp(&b.1.best_cost)
            };
            let best = runs.enumerate().min_by(cheapest);
            return TuningScore {
                score: if score.is_finite() { score } else { 0.0 },
                random_rate,
                shortfall: 0.0,
                flaw: (!score.is_finite()).then_some(Flaw::NoSpread),
                best_run: best.map_or(0, |(index, _)| index),
                won: best.is_some_and(|(_, run)| run.has(RunFindings::WON)),
            };
        }
        let learning = mean(|run| {
            FRAGILE_CREDIT * run.left_at_win + (1.0 - FRAGILE_CREDIT) * run.left_at_forgiving
        });
        let forgiving = !any(RunFindings::REFUTED) && (proved || any(RunFindings::FORGIVING));
        let flaws = [
            (any(RunFindings::IDLE_WINS), Flaw::IdleWins),
            (random_rate >= MAX_RANDOM_WINS, Flaw::LuckWins),
            (!proved && !any(RunFindings::WON), Flaw::NoWin),
            (!forgiving, Flaw::Fragile),
        ];
        TuningScore {
            score: learning * libm::pow(1.0 - random_rate, LUCKY_TRIES) * appraisal,
            random_rate,
            shortfall: 0.0,
            flaw: flaws
                .into_iter()
                .find_map(|(holds, flaw)| holds.then_some(flaw)),
            best_run: runs
                .clone()
                .position(|run| run.has(RunFindings::FORGIVING))
                .unwrap_or(0),
            won: forgiving,
        }
    }
}
