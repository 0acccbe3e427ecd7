//! The `lander` recipe: the lander, tuned.

mod present;

use crate::design::tuning::{self, Appraisal, Control, Measure, Rollout, Traits, Tunable, Tuner};
use crate::evolve::cmaes::Dimension;
use crate::games::lander::{self, Lander, Problem, Steering, World};
use crate::ground::{About, Param, ParamKind, Params, PartsBuf, Preset, Result};
use crate::job::{RecipeInfo, Registry};

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("demands", ParamKind::Choice(&["all", "none"]), "all",
        "Under `skill`, whether a lander must need steering and a second of thrust, with at most a quarter of its ground pad."),
];

const MOST_PAD: f32 = 0.25;
const LEAST_BRAKING_SECONDS: f32 = 1.0;
/// A tank with more than this many times the fuel that braking takes lowers the score.
const AMPLE_TANK: f32 = 3.0;
const DEMANDS: &[&str] = &[
    "over a quarter of the ground is pad, which `demands=none` allows",
    "under a second of thrust brakes the fall, which `demands=none` allows",
    "it might be landed without turning, which `demands=none` allows",
];
const DEMANDS_MET: &str = "It cannot be landed without turning, braking a free fall takes a second \
    of thrust or more, and at most a quarter of the ground is pad.";

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "lander",
        revision: 2,
        help: "A lunar lander, tuned so that skill lands it and luck does not.",
    },
    tables: &[lander::PARAMS, PARAMS, tuning::PARAMS],
    defaults: include_str!("stored.ini"),
    presets: &[
        Preset {
            name: "small",
            help: "A short search from a gentler start, for firmware.",
            settings: "population=4\ngenerations=3\nattempts=20\nruns=1\nrandom_plans=200\n\
                       evaluations=1000\nplan_population=16\nactions=5\ntiming_error=1\n\
                       pads=4\npad_width=8\nsafe_speed=30\ndemands=none",
        },
        tuning::PAPER,
    ],
    species: &[],
};

static RECIPE: Tuner<Lander> = Tuner::new(INFO, Lander);

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&Lander)?;
    registry.add_recipe(&RECIPE)
}

const fn control(name: &'static str, range: Dimension, idle: f64) -> Control<'static> {
    Control { name, range, idle }
}

/// The spreads below are those at this `sigma`.
const USUAL_SIGMA: f64 = 10.0;

const ANALOG: &[Control<'_>] = &[
    control("thrust", Dimension::new(0.0, USUAL_SIGMA), 0.0),
    control("turn", Dimension::new(0.0, USUAL_SIGMA), 0.0),
    control("frames", Dimension::new(0.0, USUAL_SIGMA), 0.0),
];

/// No press is shorter than four frames, which is about as fast as a person can tap.
const BUTTONS: &[Control<'_>] = &[
    control(
        "thrust",
        Dimension::new(0.5, 0.5).within(0.0, 1.0).whole(),
        0.0,
    ),
    control(
        "turn",
        Dimension::new(0.0, 0.6).within(-1.0, 1.0).whole(),
        0.0,
    ),
    control(
        "frames",
        Dimension::new(25.0, 15.0).within(4.0, 80.0).whole(),
        80.0,
    ),
];

impl Tunable for Lander {
    fn traits(&self, measure: Measure) -> Traits<'_> {
        let (controls, actions) = match measure {
            Measure::Skill => (BUTTONS, 8),
            Measure::Paper => (ANALOG, 4),
        };
        Traits {
            knobs: lander::PARAMS,
            controls,
            actions,
            level_words: World::WORDS,
            batch: 64,
            won: "landed",
            present_bytes: present::BYTES,
            game: Some(lander::INFO.about),
        }
    }

    fn spread(&self, measure: Measure, knob: usize) -> Option<f64> {
        Some(match (lander::PARAMS[knob].name, measure) {
            ("loss_factor", Measure::Skill) => 0.005,
            ("loss_factor", _) => 0.25,
            ("landscape_seed", _) => 50_000.0,
            ("fuel", _) => 4000.0,
            ("sigma", _) => 4.0,
            ("thrust_limit" | "gravity" | "safe_speed", _) => 6.0,
            ("pads" | "pad_width", _) => 1.5,
            _ => 0.5,
        })
    }

    fn learner_setting(&self, revision: u32, knob: usize) -> Option<f64> {
        match lander::PARAMS[knob].name {
            _ if revision < 2 => None,
            "sigma" => Some(USUAL_SIGMA),
            "proximity_weight" | "velocity_weight" | "angle_weight" => Some(1.0),
            "fuel_weight" => Some(0.0),
            _ => None,
        }
    }

    fn worded_in(&self) -> Option<u32> {
        Some(1)
    }

    fn demands(&self, params: &Params<'_>) -> (&'static [&'static str], &'static str) {
        match params.text("demands") {
            "all" => (DEMANDS, DEMANDS_MET),
            _ => (&[], ""),
        }
    }

    fn appraise(&self, level: &[u64]) -> Appraisal {
        let world = World::of(level);
        let (pad, braking) = (world.pad_share(), world.braking_seconds());
        if pad > MOST_PAD {
            Appraisal::Unfit(0, pad - MOST_PAD)
        } else if braking < LEAST_BRAKING_SECONDS {
            Appraisal::Unfit(1, 1.0 - braking / LEAST_BRAKING_SECONDS)
        } else if !world.needs_steering() {
            Appraisal::Unfit(2, 0.5)
        } else {
            let thrift = AMPLE_TANK * braking / world.tank_seconds().max(1e-9);
            Appraisal::Fit(libm::sqrtf(thrift.min(1.0)))
        }
    }

    fn has_history(&self, revision: u32) -> bool {
        revision >= 2
    }

    fn boldness(&self, values: &[f64]) -> f64 {
        Problem::of(values).sigma / USUAL_SIGMA
    }

    fn prepare(&self, measure: Measure, values: &[f64], level: &mut [u64]) -> Result<()> {
        let mut problem = *Problem::of(values);
        let steering = match measure {
            Measure::Skill => Steering::Buttons,
            Measure::Paper => Steering::Analog,
        };
        if measure == Measure::Skill {
            // Only the weights' ratios can change a ranking. Rounded, they are the same bits
            // however the weights were scaled.
            let sum = problem.weights.iter().sum::<f64>().max(1e-100);
            problem.weights = problem
                .weights
                .map(|weight| libm::round(weight / sum * 1e6));
        }
        World::build(&problem, steering, level);
        Ok(())
    }

    fn play(&self, level: &mut [u64], plans: &[f64], rollouts: &mut [Rollout]) -> Result<()> {
        World::of(level).fly_all(plans, rollouts);
        Ok(())
    }

    fn present(
        &self,
        measure: Measure,
        values: &[f64],
        plan: &[f64],
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        present::write(measure, Problem::of(values), plan, out)
    }
}
