//! A host's own tuning: hold a button to throw a ball into a gap.

use ludogen_core::design::tuning::{
    Control, Finish, Measure, PARAMS, Rollout, SMALL, Traits, Tunable, Tuner,
};
use ludogen_core::evolve::cmaes::Dimension;
use ludogen_core::ground::{About, Param, ParamKind, PartsBuf, Result};
use ludogen_core::job::RecipeInfo;

/// Its word for the gap.
pub struct Throw(pub &'static str);

const KNOBS: &[Param] = &[Param::new(
    "gap",
    ParamKind::Int(3, 12),
    "5",
    "Half of the gap.",
)];
const HOLD: &[Control<'_>] = &[Control {
    name: "frames",
    range: Dimension::new(2000.0, 1000.0).within(1.0, 4000.0).whole(),
    idle: 1.0,
}];

pub const fn info(revision: u32) -> RecipeInfo {
    RecipeInfo {
        about: About {
            id: "test.throw",
            revision,
            help: "",
        },
        tables: &[KNOBS, PARAMS],
        defaults: "actions=1",
        presets: &[SMALL],
        species: &[],
    }
}

pub static RECIPE: Tuner<Throw> = Tuner::new(info(1), Throw("gap"));

impl Tunable for Throw {
    fn traits(&self, _: Measure) -> Traits<'_> {
        Traits {
            knobs: KNOBS,
            controls: HOLD,
            actions: 1,
            level_words: 1,
            batch: 8,
            won: "scored",
            present_bytes: 2 * PartsBuf::OVERHEAD,
            game: None,
        }
    }

    fn prepare(&self, _: Measure, values: &[f64], level: &mut [u64]) -> Result<()> {
        level[0] = values[0].to_bits();
        Ok(())
    }

    fn play(&self, level: &mut [u64], plans: &[f64], rollouts: &mut [Rollout]) -> Result<()> {
        for (frames, rollout) in plans.iter().zip(rollouts) {
            let miss = (frames - 3100.0).abs();
            let is_in = miss <= f64::from_bits(level[0]);
            let finish = if is_in { Finish::Won } else { Finish::Lost };
            *rollout = Rollout::new(finish, miss / 4000.0, *frames as u32);
        }
        Ok(())
    }

    fn present(
        &self,
        _: Measure,
        values: &[f64],
        plan: &[f64],
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (width, frames) = (2.0 * values[0], plan[0]);
        out.text(
            "title",
            format_args!("A {} of {width}, hit after {frames} frames", self.0),
        )
    }
}
