//! A tuning as the parts of a result.

use core::fmt::Write;

use super::measure::TuningScore;
use super::settings::{MAX_COLUMNS, MAX_NAME};
use super::{Measure, TuningSettings};
use crate::ground::{Listed, Params, PartsBuf, Result};

const COLUMNS_BYTES: usize = (MAX_NAME + 1) * MAX_COLUMNS;

/// The most bytes that [`write`] adds.
pub(super) fn bytes(settings: &TuningSettings<'_>, params: &Params<'_>) -> usize {
    let note = settings.overruled(params).count() * (MAX_NAME + 128);
    let numbers = settings.traits.knobs.len() + settings.plan_len();
    settings.traits.present_bytes
        + 2 * COLUMNS_BYTES
        + 4 * PartsBuf::OVERHEAD
        + 256
        + 8 * numbers
        + note
}

fn columns<'a>(names: impl Iterator<Item = &'a str>) -> heapless::String<COLUMNS_BYTES> {
    let mut columns = heapless::String::new();
    for name in names {
        let comma = if columns.is_empty() { "" } else { "," };
        // `Traits::check` has seen to it that they fit.
        let _ = write!(columns, "{comma}{name}");
    }
    columns
}

/// Adds the result for a hearing's `entry`.
pub(super) fn write(
    settings: &TuningSettings<'_>,
    params: &Params<'_>,
    entry: &[f64],
    verdict: &TuningScore,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let traits = &settings.traits;
    let (values, plan) = entry.split_at(traits.knobs.len());
    settings.game.present(settings.measure, values, plan, out)?;
    out.record(
        "params",
        &columns(traits.knobs.iter().map(|knob| knob.name)),
        values,
    )?;

    let mut summary = heapless::String::<96>::new();
    let _ = write!(summary, "score,{:.32}:bool,random_success_rate", traits.won);
    out.record(
        "_",
        &summary,
        &[verdict.score, verdict.won.into(), verdict.random_rate],
    )?;
    let controls = traits.controls.iter().map(|control| control.name);
    out.table("plan", &columns(controls), plan.iter().copied())?;

    let overruled = settings.overruled(params);
    if overruled.clone().next().is_some() {
        out.text("note", format_args!(
            "Left at the usual value, since under `skill` the learner's own settings do not vary: {}.",
            Listed(overruled)
        ))?;
    }

    let (error, percent) = (settings.timing_error, 100.0 * verdict.random_rate);
    match settings.measure {
        Measure::Skill => out.text("proved", format_args!(
            "The plan wins, and still does when any one action ends up to {error} frame{} early or \
             late. Doing nothing loses, and {percent:.2}% of random plans win.",
            if error == 1 { "" } else { "s" }
        )),
        Measure::Paper => out.text("proved",
            "Unproved: this is the published measure, with none of Ludogen's checks. It can rate \
             highly a game that nobody can win.",
        ),
    }
}
