//! The two metrics, and the bins that they are cut into.
//!
//! Bins do not depend on what has been found, so galleries from different machines have the same.

use core::fmt::Write;

use heapless::{String, Vec};

use crate::evolve::Context;
use crate::ground::{Parts, PartsBuf, Result, unknown_name};
use crate::job::metrics;
use crate::play::GameInfo;

/// The metric that any stage can be measured for, if its recipe does not.
pub(super) const DIFFICULTY: &str = "difficulty";
/// The parameters that name the metrics, and the texts that a gallery keeps them in.
const NAMES: [(&str, &str); 2] = [("x_metric", "axes/x"), ("y_metric", "axes/y")];
/// Those that suit best, if a recipe has them.
const FAVOURITES: [&str; 2] = ["actions", "path_px"];
/// At the first detail: the bins below 1, and in each doubling above it.
const BINS: (f64, f64) = (20.0, 5.0);
pub(super) const MOST_DETAIL: u32 = 8;

type Name = String<128>;
pub(super) type GridCell = [i32; 2];

/// The bin of a value. Each is cut into `detail` parts.
pub(super) fn bin(value: f64, detail: u32) -> i32 {
    let size = libm::fabs(value);
    let place = if size < 1.0 {
        BINS.0 * size
    } else {
        BINS.0 + BINS.1 * libm::log2(size)
    };
    libm::floor(libm::copysign(place, value) * f64::from(detail) + 1e-9) as i32
}

/// The middle of a bin that is not below 0.
pub(super) fn middle(bin: i32, detail: u32) -> f64 {
    let place = (f64::from(bin.max(0)) + 0.5) / f64::from(detail);
    if place < BINS.0 {
        place / BINS.0
    } else {
        libm::exp2((place - BINS.0) / BINS.1)
    }
}

pub(super) fn game<'a>(context: &Context<'a>, stage: Parts<'_>) -> Option<&'a GameInfo> {
    Some(context.library.game(stage.text("game")?).ok()?.info())
}

fn name(record: &str, column: &str) -> Name {
    let (mut name, dot) = (Name::new(), if record.is_empty() { "" } else { "." });
    let _ = write!(name, "{record}{dot}{column}");
    name
}

/// A stage's value of a metric.
pub(super) fn value(context: &Context<'_>, stage: Parts<'_>, metric: &str) -> Option<f64> {
    let mut found = None;
    metrics(stage, game(context, stage), &mut |record, column, value| {
        found = found.or((name(record, column) == metric).then_some(value));
    });
    found
}

/// Whether the user has asked for a metric by name.
pub(super) fn is_asked(context: &Context<'_>, metric: &str) -> bool {
    NAMES
        .iter()
        .any(|(param, _)| context.params.text(param) == metric)
}

/// Those that have been chosen.
pub(super) fn read(results: Parts<'_>) -> Option<[&str; 2]> {
    Some([results.text(NAMES[0].1)?, results.text(NAMES[1].1)?])
}

/// Adds the names of the metrics: those that were asked for, or else two of those that a stage has.
pub(super) fn choose(
    context: &Context<'_>,
    stage: Parts<'_>,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let mut known = Vec::<Name, 32>::new();
    for wants_own in [true, false] {
        metrics(stage, game(context, stage), &mut |record, column, _| {
            let (name, is_own) = (
                name(record, column),
                record.is_empty() && column != "attempts",
            );
            if is_own == wants_own && !known.contains(&name) {
                let _ = known.push(name);
            }
        });
    }
    let has_rows = stage.get("rows").is_some();
    let known = (known.iter().map(Name::as_str)).chain(has_rows.then_some(DIFFICULTY));
    let mut names = NAMES.map(|(param, _)| context.params.text(param));
    for (axis, (param, part)) in NAMES.into_iter().enumerate() {
        // A proof's length says much the same as most first metrics do, so the walls come before it.
        let usual = FAVOURITES
            .into_iter()
            .chain(known.clone().take(1))
            .chain(["solid_share"])
            .chain(known.clone());
        let mut free =
            usual.filter(|it| known.clone().any(|other| other == *it) && *it != names[1 - axis]);
        let name = free.find(|it| names[axis].is_empty() || *it == names[axis]);
        let others = known.clone().filter(|it| *it != names[1 - axis]);
        names[axis] =
            name.ok_or_else(|| unknown_name("metric", names[axis], others).within(param))?;
        out.text(part, names[axis])?;
    }
    Ok(())
}
