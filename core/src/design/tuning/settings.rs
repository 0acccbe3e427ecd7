//! The parameters of a tuning job, read and checked.

use super::measure::Flaw;
use super::{Measure, Traits, Tunable};
use crate::evolve::cmaes::Dimension;
use crate::fail;
use crate::ground::{Param, ParamKind, Params, Preset, Result, unknown_name};

/// The most macro actions in a plan.
pub const MAX_ACTIONS: usize = 32;
/// The most knobs, and the most controls.
pub(super) const MAX_COLUMNS: usize = 32;
/// The longest name of either, in bytes.
pub(super) const MAX_NAME: usize = 31;

/// The parameters of every tuning recipe.
#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    Param::new("measure", ParamKind::Choice(&["skill", "paper"]), "skill",
        "What makes a tuning interesting. `paper` is the published measure, which can be cheated."),
    Param::new("vary", ParamKind::Text, "all",
        "The parameters to tune, with commas between: each NAME or NAME:LOW..HIGH. Or all, or none."),
    Param::new("population", ParamKind::Int(2, 256), "10",
        "The tunings in a generation."),
    Param::new("generations", ParamKind::Int(1, 1000), "10",
        "The generations of tunings in an attempt."),
    Param::new("attempts", ParamKind::Int(1, 1000), "3",
        "How many times to start again before giving up."),
    Param::new("runs", ParamKind::Int(1, 64), "3",
        "The runs of the simulated player over which a tuning's score is averaged."),
    Param::new("random_plans", ParamKind::Int(100, 1_000_000), "1000",
        "The random plans that each run is compared with."),
    Param::new("evaluations", ParamKind::Int(100, 100_000_000), "10000",
        "The rollouts that the simulated player gets in a run."),
    Param::new("plan_population", ParamKind::Int(4, 1024), "50",
        "The plans in a generation of the simulated player."),
    Param::new("actions", ParamKind::Int(1, MAX_ACTIONS as i64), "",
        "The macro actions in a plan. Unless set, the game's own number."),
    Param::new("timing_error", ParamKind::Int(0, 8), "2",
        "Under `skill`, the plan must still win if any one action ends so many frames early or late."),
];

/// The preset `small`, for a game that has none of its own.
pub const SMALL: Preset = Preset {
    name: "small",
    help: "A short search, for firmware.",
    settings: "population=4\ngenerations=3\nattempts=20\nruns=1\nrandom_plans=200\n\
               evaluations=1000\nplan_population=16",
};

/// The preset `paper`.
pub const PAPER: Preset = Preset {
    name: "paper",
    help: "The published method, with none of Ludogen's checks.",
    settings: "measure=paper",
};

/// A game, and how hard to look at each of its tunings.
#[derive(Clone, Copy)]
pub(super) struct TuningSettings<'m> {
    pub game: &'m dyn Tunable,
    pub traits: Traits<'m>,
    pub measure: Measure,
    pub runs: usize,
    pub random_plans: u32,
    pub evaluations: u32,
    pub plan_population: usize,
    pub actions: usize,
    pub timing_error: usize,
    /// The game's own reasons to turn a tuning down.
    pub demands: &'static [&'static str],
}

impl<'m> TuningSettings<'m> {
    pub fn read(game: &'m dyn Tunable, params: &Params<'_>) -> Result<Self> {
        let measure = Measure::of(params);
        let traits = game.traits(measure);
        traits.check(measure)?;
        let count = |name| params.count(name) as usize;
        let settings = Self {
            game,
            traits,
            measure,
            runs: count("runs"),
            random_plans: params.count("random_plans"),
            evaluations: params.count("evaluations"),
            plan_population: count("plan_population"),
            actions: params.int("actions").map_or(traits.actions, |n| n as usize),
            timing_error: count("timing_error"),
            demands: match measure {
                Measure::Skill => game.demands(params).0,
                Measure::Paper => &[],
            },
        };
        let names = traits.knobs.iter().map(|knob| knob.name);
        for (index, item) in params.list("vary").enumerate() {
            let name = name_in(item);
            if matches!(item, "all" | "none") {
                if item == "none" && params.list("vary").count() > 1 {
                    fail!(BadValue, "`vary` cannot be both `none` and something else");
                }
            } else if names.clone().all(|known| known != name) {
                return Err(unknown_name("parameter", name, names).within("`vary`"));
            } else if params
                .list("vary")
                .take(index)
                .any(|other| name_in(other) == name)
            {
                fail!(BadValue, "`vary` names `{name}` twice");
            }
        }
        (0..traits.knobs.len()).try_for_each(|knob| settings.knob(params, knob).map(drop))?;
        Ok(settings)
    }

    /// The words for each flaw, by [`Flaw::index`].
    pub fn flaws(&self) -> impl Iterator<Item = &'static str> + use<> {
        Flaw::WORDS.iter().chain(self.demands).copied()
    }

    /// The numbers in a plan.
    pub fn plan_len(&self) -> usize {
        self.actions * self.traits.controls.len()
    }

    /// The value that a knob must keep, because it is the learner's own.
    fn held(&self, params: &Params<'_>, index: usize) -> Option<f64> {
        let value = self.game.learner_setting(params.revision(), index);
        value.filter(|_| self.measure == Measure::Skill)
    }

    /// The knobs that are held, though the user asked for another value or for them to vary.
    pub fn overruled(&self, params: &Params<'_>) -> impl Iterator<Item = &'m str> + Clone {
        let knobs = self.traits.knobs.iter().enumerate();
        knobs.filter_map(move |(index, Param { name, .. })| {
            let is_changed = params.real(name) != Some(self.held(params, index)?);
            let varies = params.list("vary").any(|item| name_in(item) == *name);
            (is_changed || varies).then_some(*name)
        })
    }

    /// The values that a knob may be given: only one, unless it is to vary.
    pub fn knob(&self, params: &Params<'_>, index: usize) -> Result<Dimension> {
        let Param { name, kind, .. } = self.traits.knobs[index];
        let (whole, Some(start)) = (full_range(kind), params.real(name)) else {
            fail!(BadValue, "`{name}` needs a value to start from");
        };
        if let Some(value) = self.held(params, index) {
            return Ok(Dimension::new(value, 1.0).within(value, value));
        }
        let item = params.list("vary").find(|item| name_in(item) == name);
        let mut spread = self.game.spread(self.measure, index);
        let range = match item.map(|item| item.split_once(':')) {
            Some(Some((_, text))) => {
                spread = None;
                let number = |text: &str| text.trim().parse::<f64>().ok();
                let ends = text
                    .split_once("..")
                    .and_then(|(a, b)| number(a).zip(number(b)));
                match ends.filter(|(a, b)| whole.low <= *a && a <= b && *b <= whole.high) {
                    Some((low, high)) => whole.within(low, high),
                    None => fail!(
                        BadValue,
                        "`vary` cannot give `{name}` the range `{text:.48}`; write LOW..HIGH, each {kind}"
                    ),
                }
            }
            None if params.list("vary").all(|item| item != "all") => whole.within(start, start),
            _ => whole,
        };
        let mut dimension = range;
        // Adding zero turns -0 into 0, so that settings which are spelt the same store the same.
        (dimension.start, dimension.low, dimension.high) =
            (start + 0.0, range.low + 0.0, range.high + 0.0);
        dimension.spread = spread.unwrap_or((range.high - range.low) / 4.0).max(1e-100);
        dimension
            .validate()
            .map_err(|error| error.within(format_args!("`{name}`")))?;
        Ok(dimension)
    }

    /// The name of a number, among some values and then a plan, that is outside its range.
    pub fn stray(&self, params: &Params<'_>, entry: &[f64]) -> Result<Option<&'m str>> {
        let (values, plan) = entry.split_at(self.traits.knobs.len());
        for (index, value) in values.iter().enumerate() {
            if self.knob(params, index)?.nearest(*value) != *value {
                return Ok(Some(self.traits.knobs[index].name));
            }
        }
        let mut cells = self.traits.controls.iter().cycle().zip(plan);
        let stray = cells.find(|(control, cell)| control.range.nearest(**cell) != **cell);
        Ok(stray.map(|(control, _)| control.name))
    }
}

fn name_in(item: &str) -> &str {
    item.split_once(':').map_or(item, |(name, _)| name.trim())
}

fn full_range(kind: ParamKind) -> Dimension {
    let any = Dimension::new(0.0, 1.0);
    match kind {
        ParamKind::Int(low, high) => any.within(low as f64, high as f64).whole(),
        ParamKind::Real(low, high) => any.within(low, high),
        _ => any,
    }
}

/// Refuses names that could not be the columns of a part.
fn check_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    for (index, name) in names.clone().enumerate() {
        let allowed = |b: u8| b.is_ascii_alphanumeric() || b"_.-".contains(&b);
        if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(allowed) {
            fail!(
                BadValue,
                "the name `{name:.48}` is not 1 to {MAX_NAME} ASCII letters, digits and `_ . -`"
            );
        } else if names.clone().take(index).any(|other| other == name) {
            fail!(
                Duplicate,
                "the name `{name}` is taken already; choose another"
            );
        }
    }
    Ok(())
}

impl Traits<'_> {
    /// Refuses a description that the search could not work from.
    pub(crate) fn check(&self, measure: Measure) -> Result<()> {
        for (what, count, most) in [
            ("parameters", self.knobs.len(), MAX_COLUMNS),
            ("numbers in an action", self.controls.len(), MAX_COLUMNS),
            ("actions in a plan", self.actions, MAX_ACTIONS),
            ("plans in a batch", self.batch, 1024),
        ] {
            if !(1..=most).contains(&count) {
                fail!(
                    BadValue,
                    "a tunable game has from 1 to {most} {what}, not {count}"
                );
            }
        }
        let searching = PARAMS
            .iter()
            .map(|param| param.name)
            .chain(["preset", "max_work"]);
        check_names(searching.chain(self.knobs.iter().map(|knob| knob.name)))?;
        check_names(self.controls.iter().map(|control| control.name))?;
        for knob in self.knobs {
            let range = full_range(knob.kind);
            if !(range.high - range.low).is_finite() || knob.default.is_empty() {
                fail!(
                    BadValue,
                    "`{}` cannot be tuned unless it is a number with finite bounds and a default",
                    knob.name
                );
            }
        }
        for control in self.controls {
            let (name, range) = (control.name, control.range);
            range
                .validate()
                .map_err(|error| error.within(format_args!("control `{name}`")))?;
            if measure == Measure::Skill && !(range.high - range.low).is_finite() {
                fail!(BadValue, "control `{name}` needs finite bounds");
            } else if range.nearest(control.idle) != control.idle {
                fail!(
                    BadValue,
                    "control `{name}` cannot be {} when idle; that is not one of its values",
                    control.idle
                );
            }
        }
        Ok(())
    }
}
