//! The tables through which a host has its own game tuned.

use core::ffi::{c_char, c_void};

use super::convert::{self, RegistryArena};
use super::{LUDO_LOST, LUDO_PLAYING, LUDO_WON, LudoParam, LudoStatus, params, raw};
use crate::design::tuning::{self, Control, Finish, Measure, Rollout, Traits, Tunable, Tuner};
use crate::evolve::cmaes::Dimension;
use crate::ground::{Code, Error, Param, PartsBuf, Result};
use crate::job::RecipeInfo;
use crate::play::Input;
use crate::{fail, table};

/// One number of a macro action, such as a button (0 or 1) or a stick (-1 to 1).
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoControl {
    /// `sizeof(LudoControl)`.
    pub size: u32,
    /// 1 if it holds only whole numbers.
    pub whole: u32,
    /// Its least value.
    pub low: f64,
    /// Its greatest.
    pub high: f64,
    /// Its value while the player does nothing.
    pub idle: f64,
    /// Its column in the table `plan`.
    pub name: *const c_char,
}
table!(LudoControl);

/// The result of playing one plan. It starts zeroed, apart from its size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoRollout {
    /// `sizeof(LudoRollout)`.
    pub size: u32,
    /// `LUDO_WON`, `LUDO_LOST`, or `LUDO_PLAYING` if time ran out, which ranks below a loss.
    pub outcome: u32,
    /// How far the plan was from perfect. It guides the learner among plans of one outcome, so it
    /// should fall as a plan gets nearer to winning. NaN ranks last.
    pub cost: f64,
    /// The frames that were simulated, which are charged to the job's budget.
    pub frames: u64,
}
table!(LudoRollout);

/// A game to tune. It becomes a recipe, whose result has the records `params` and `_` (`score`,
/// `won`, `random_success_rate`) and the table `plan`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoTunable {
    /// `sizeof(LudoTunable)`.
    pub size: u32,
    /// Raise it whenever a rollout changes.
    pub revision: u32,
    /// The recipe's stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Plays `plan` from the start, under `values`: a number for each of `params`. Each of the
    /// plan's `actions` is a number for each of `controls`, then the frames that it lasts; an error
    /// of timing can take those a little outside their range, but not below 0. The pointers last
    /// for the call. It must end, give the same result for the same numbers, and be safe on any
    /// worker thread. Any status but `LUDO_OK` ends the job.
    pub rollout: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            values: *const f64,
            plan: *const f64,
            actions: u32,
            result: *mut LudoRollout,
        ) -> LudoStatus,
    >,
    /// What can be tuned: whole or real numbers, each with a value to start from.
    pub params: *const *const LudoParam,
    /// The numbers of a macro action, apart from its frames.
    pub controls: *const *const LudoControl,
    /// How many `params` there are, from 1 to 32.
    pub param_count: u32,
    /// How many `controls` there are, up to 31.
    pub control_count: u32,
    /// The fewest frames that an action lasts.
    pub min_frames: u32,
    /// The most.
    pub max_frames: u32,
    /// The actions in a plan, from 1 to 32, unless the parameter `actions` is set.
    pub actions: u32,
    /// Passed to `rollout`.
    pub user: *mut c_void,
    /// Lines of `key=value` that replace the defaults of any parameters, or null.
    pub defaults: *const c_char,
}
table!(LudoTunable, user);

pub(super) struct ForeignTunable {
    table: LudoTunable,
    id: &'static str,
    knobs: &'static [Param],
    controls: &'static [Control<'static>],
}

fn control(name: &str, (low, high): (f64, f64), whole: bool, idle: f64) -> Control<'_> {
    let spread = ((high - low + f64::from(whole)) / 4.0).max(1e-100);
    let range = Dimension::new((low + high) / 2.0, spread).within(low, high);
    let range = if whole { range.whole() } else { range };
    Control { name, range, idle }
}

/// The recipe that tunes a host's game.
pub(super) unsafe fn tuner(
    store: &mut RegistryArena,
    table: LudoTunable,
) -> Result<Tuner<ForeignTunable>> {
    let about = convert::about(table.id, table.revision, table.help)?;
    convert::needed(table.rollout, "rollout")?;
    let (shortest, longest) = (table.min_frames, table.max_frames);
    if !(shortest.max(1)..=Input::MAX_FRAMES).contains(&longest) {
        fail!(
            BadValue,
            "`max_frames` cannot be {longest}; it is from `min_frames` and 1 up to {}",
            Input::MAX_FRAMES
        );
    }
    let knobs = params::params(store, (table.params, table.param_count))?;
    let list = (table.controls, table.control_count);
    let own = convert::tables(store, list, "controls", |_, row| {
        let name = raw::text(row.name, "name")?;
        if !(row.high - row.low).is_finite() {
            fail!(BadValue, "`{name:.48}` needs a finite `low` and `high`");
        }
        Ok(control(name, (row.low, row.high), row.whole != 0, row.idle))
    })?;
    let frames = control(
        "frames",
        (shortest.into(), longest.into()),
        true,
        longest.into(),
    );
    let controls = store.each(table.control_count as usize + 1, |_, at| {
        *own.get(at).unwrap_or(&frames)
    });
    let info = RecipeInfo {
        about,
        tables: store
            .place([knobs, tuning::PARAMS])
            .map_or(&[], |tables| &*tables),
        defaults: raw::text_or_empty(table.defaults, "defaults")?,
        presets: &[tuning::SMALL, tuning::PAPER],
        species: &[],
    };
    let game = ForeignTunable {
        table,
        id: about.id,
        knobs,
        controls,
    };
    if store.is_real() {
        game.traits(Measure::Skill).check(Measure::Skill)?;
    }
    Ok(Tuner::new(info, game))
}

impl Tunable for ForeignTunable {
    fn traits(&self, _measure: Measure) -> Traits<'_> {
        Traits {
            knobs: self.knobs,
            controls: self.controls,
            actions: self.table.actions as usize,
            level_words: self.knobs.len(),
            batch: 1,
            won: "won",
            present_bytes: PartsBuf::OVERHEAD,
            game: None,
        }
    }

    fn prepare(&self, _measure: Measure, values: &[f64], level: &mut [u64]) -> Result<()> {
        level.copy_from_slice(bytemuck::cast_slice(values));
        Ok(())
    }

    fn play(&self, level: &mut [u64], plans: &[f64], rollouts: &mut [Rollout]) -> Result<()> {
        let (id, play) = (self.id, convert::needed(self.table.rollout, "rollout")?);
        for (plan, rollout) in plans
            .chunks_exact(plans.len() / rollouts.len())
            .zip(rollouts)
        {
            let (actions, mut result) = (plan.len() / self.controls.len(), LudoRollout::EMPTY);
            // SAFETY: the table's owner vouched for the function, and the arrays are as it expects.
            let status = unsafe {
                play(
                    self.table.user,
                    level.as_ptr().cast(),
                    plan.as_ptr(),
                    actions as u32,
                    &raw mut result,
                )
            };
            if status != super::LUDO_OK {
                let code = Code::from_status(status).unwrap_or(Code::PluginFailed);
                return Err(Error::new(
                    code,
                    format_args!("the rollout of `{id}` failed with status {status}"),
                ));
            }
            let finish = match result.outcome {
                LUDO_WON => Finish::Won,
                LUDO_LOST => Finish::Lost,
                LUDO_PLAYING => Finish::Unfinished,
                other => fail!(
                    BadValue,
                    "the rollout of `{id}` gave the outcome {other}, not LUDO_WON, LUDO_LOST or LUDO_PLAYING"
                ),
            };
            *rollout = Rollout::new(
                finish,
                result.cost,
                result.frames.try_into().unwrap_or(u32::MAX),
            );
        }
        Ok(())
    }

    fn present(&self, _: Measure, _: &[f64], _: &[f64], out: &mut PartsBuf<'_>) -> Result<()> {
        out.text("title", format_args!("A tuning of {}", self.id))
    }
}
