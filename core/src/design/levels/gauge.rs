//! Measuring a level for the user's own targets: quickly from its proof, and then as it is claimed.

use super::level_test::Grade;
use super::own_targets::{Gauged, OwnTargets, THOUSANDTHS};
use super::scoring::Scoring;
use super::{Brief, Checked, Flaw};
use crate::design::assess::{Patience, SimulatedPlayer};
use crate::design::solver::{Solver, SolverQuestion};
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Grid, Stream};
use crate::play::{Inputs, Query, Search, Verdict};

/// The simulated player errs as in a `check` with its usual seed.
const ERRORS: Stream = Stream::new(0);

fn thousandths(player: &SimulatedPlayer) -> u32 {
    libm::round(player.difficulty() * f64::from(THOUSANDTHS)) as u32
}

fn score(brief: &Brief<'_>, bench: &mut Workbench<'_>, budget: &mut Budget) -> Option<u32> {
    let scoring = Scoring::read(brief).ok()?;
    let (course, states, proof) = bench.course_with_spares(brief.rules);
    Some(scoring.total(&course, proof, states, budget))
}

/// What the workbench's inputs say of the targets, with no search.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    gauged: Gauged,
    player: Option<SimulatedPlayer>,
}

impl Estimate {
    pub fn new(brief: &Brief<'_>, bench: &mut Workbench<'_>, budget: &mut Budget) -> Self {
        let aimed = brief.targets.own.aimed();
        let frames = bench.inputs.get().iter().map(|input| input.frames).sum();
        Self {
            gauged: Gauged {
                difficulty: None,
                moves: Some(frames),
                score: aimed.score.and_then(|_| score(brief, bench, budget)),
            },
            player: (brief.difficulty())
                .map(|_| SimulatedPlayer::new(Patience::BRIEF, (brief.rules, bench), budget)),
        }
    }

    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<Grade> {
        let (targets, mut ease) = (brief.targets.own, 0.0);
        if let Some(player) = &mut self.player {
            player.run(ERRORS, (brief.rules, bench), budget)?;
            self.gauged.difficulty = Some(thousandths(player));
            // Of the many levels at which nobody fails, the one with least slack is nearest to hard.
            if (targets.difficulty).is_some_and(|it| thousandths(player) < it.least) {
                let frames = player.tightest().map_or(u32::MAX, |it| it.slack);
                ease = (f64::from(frames) / f64::from(brief.info().frame_rate)).min(0.4) / 2.0;
            }
        }
        Some(Grade::of_own(targets.distance(&self.gauged) + ease))
    }
}

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
enum GaugeStep {
    New,
    /// The exact search for the shortest win.
    Counting(Search),
    /// Finding the proof that `check` would.
    Solving(Solver),
    Playing(SimulatedPlayer),
}

/// The measures that a level is delivered with.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    /// Those that are left to take.
    wanted: OwnTargets,
    gauged: Gauged,
    step: GaugeStep,
}

impl Gauge {
    /// `None` if nothing is `wanted`.
    pub fn new(wanted: OwnTargets) -> Option<Self> {
        (wanted != OwnTargets::NONE).then_some(Self {
            wanted,
            gauged: Gauged::NONE,
            step: GaugeStep::New,
        })
    }

    /// Measures the loaded level, which is `grid` and which `proof` wins. It stops at a target that
    /// is missed. At the end the workbench's inputs are the proof. `trial` is for working in.
    pub fn run(
        &mut self,
        (brief, grid): (&Brief<'_>, Grid<'_>),
        bench: &mut Workbench<'_>,
        (proof, trial): (&Inputs<'_>, &mut Inputs<'_>),
        budget: &mut Budget,
    ) -> Option<Checked<Gauged>> {
        let rules = brief.rules;
        loop {
            self.step = match &mut self.step {
                GaugeStep::New => {
                    bench.inputs.set(proof.get());
                    if brief.targets.own.distance(&self.gauged) > 0.0 {
                        return Some(Ok(self.gauged));
                    } else if self.wanted.score.take().is_some() {
                        self.gauged.score = score(brief, bench, budget);
                        GaugeStep::New
                    } else if self.wanted.moves.take().is_some() {
                        GaugeStep::Counting(Search::new(Query::exact(brief.coarse.max_states)))
                    } else if self.wanted.difficulty.take().is_some() {
                        GaugeStep::Solving(Solver::forgiving())
                    } else {
                        return Some(Ok(self.gauged));
                    }
                }
                GaugeStep::Counting(search) => {
                    bench.search(rules, search, budget)?;
                    let Some(route) = search.winners().next() else {
                        return Some(Err(Flaw::TooManyStates));
                    };
                    self.gauged.moves = Some(search.frames(route, &bench.search));
                    GaugeStep::New
                }
                GaugeStep::Solving(solver) => {
                    let question = SolverQuestion {
                        rules,
                        grid,
                        searches: brief.searches,
                        banned: 0,
                        may_be_hasty: true,
                        walls_hold: false,
                    };
                    let answer = solver.run(&question, (bench, trial), budget).transpose()?;
                    // The limits of a level's job are lower than those of `check`.
                    if !answer.is_ok_and(|answer| answer.verdict == Verdict::Solvable) {
                        bench.inputs.set(proof.get());
                    }
                    GaugeStep::Playing(SimulatedPlayer::new(Patience::FULL, (rules, bench), budget))
                }
                GaugeStep::Playing(player) => {
                    player.run(ERRORS, (rules, bench), budget)?;
                    self.gauged.difficulty = Some(thousandths(player));
                    GaugeStep::New
                }
            };
        }
    }
}
