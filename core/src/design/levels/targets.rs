//! What a level's shortest solution should ask of the player.

use super::own_targets::{NAMES, Own, UNITS};
use super::{Flaw, OwnTargets};
use crate::ground::{Design, PartsBuf, Result};
use crate::play::Effort;

/// A value to aim at, and the range that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    /// 0 if there is no target.
    pub aim: u32,
    pub least: u32,
    pub most: u32,
}

impl Target {
    pub const NONE: Self = Self::at_least(0);

    /// A target that the user set: it must be met to within a fifth.
    pub const fn near(aim: u32) -> Self {
        Self {
            aim,
            least: aim - aim / 5,
            most: aim + aim / 5,
        }
    }

    pub const fn at_least(aim: u32) -> Self {
        Self {
            aim,
            least: aim,
            most: u32::MAX,
        }
    }

    /// How far outside the range a solution is, as a share of the aim. Tedium cannot help to reach
    /// the range, but does count towards passing it.
    fn miss(&self, earned: u32, total: u32) -> f64 {
        let miss = self.least.saturating_sub(earned) + total.saturating_sub(self.most);
        f64::from(miss) / f64::from(self.aim.max(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Targets {
    pub path_px: Target,
    pub toggles: Target,
    pub actions: Target,
    /// These take more than a replay to measure, so only [`Targets::write`] and `read` heed them.
    pub own: OwnTargets,
}

/// The names of the measures, as columns.
const COLUMNS: &str = "path_px,toggles,actions";
/// Stands in a pack for no upper bound.
const UNBOUNDED: f64 = -1.0;

impl Targets {
    pub const NONE: Self = Self {
        path_px: Target::NONE,
        toggles: Target::NONE,
        actions: Target::NONE,
        own: OwnTargets::NONE,
    };

    fn each(&self, earned: Effort, total: Effort) -> [(Target, u32, u32, Flaw); 3] {
        [
            (self.actions, earned.actions, total.actions, Flaw::Actions),
            (self.toggles, earned.toggles, total.toggles, Flaw::Toggles),
            (self.path_px, earned.path_px, total.path_px, Flaw::Path),
        ]
    }

    /// The sum of the misses: 0 if every target is met.
    pub fn distance(&self, earned: Effort, total: Effort) -> f64 {
        self.each(earned, total)
            .iter()
            .map(|(target, earned, total, _)| target.miss(*earned, *total))
            .sum()
    }

    /// The target that is missed by most, if any is missed.
    pub fn missed(&self, earned: Effort, total: Effort) -> Option<Flaw> {
        let misses = self
            .each(earned, total)
            .map(|(target, earned, total, flaw)| (target.miss(earned, total), flaw));
        let worst = misses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        (worst.0 > 0.0).then_some(worst.1)
    }

    /// How far a solution falls short, with no blame for going past. Of equally short solutions
    /// the least fit by this is the one that counts: a player can always dawdle.
    pub fn shortfall(&self, earned: Effort) -> f64 {
        self.distance(earned, Effort::default())
    }

    /// The published fitness: the mean closeness to the three aims, from 0 to 1.
    pub fn closeness(&self, total: Effort) -> f64 {
        let each = self.each(total, total).map(|(target, measured, ..)| {
            (1.0 - f64::from(target.aim.abs_diff(measured)) / f64::from(target.aim.max(1))).max(0.0)
        });
        each.iter().sum::<f64>() / 3.0
    }

    /// Adds the records `targets`, `at_least` and `at_most`.
    pub fn write(&self, out: &mut PartsBuf<'_>) -> Result<()> {
        let aim: fn(Target) -> u32 = |it| it.aim;
        let cells = [
            ("targets", aim),
            ("at_least", |it| it.least),
            ("at_most", |it| it.most),
        ];
        for (name, cell) in cells {
            let mut row = MetricsRow::new(COLUMNS, &[]);
            let usual = [self.path_px, self.toggles, self.actions].map(|it| ("", it, 1.0));
            for (column, target, units) in usual.into_iter().chain(self.own.named()) {
                row.push(match cell(target) {
                    u32::MAX => (column, UNBOUNDED),
                    value => (column, f64::from(value) / units),
                });
            }
            out.record(name, &row.columns, &row.cells)?;
        }
        Ok(())
    }

    pub fn read(design: &Design<'_>) -> Option<Self> {
        let [aim, least, most] = [
            design.get("targets")?,
            design.get("at_least")?,
            design.get("at_most")?,
        ];
        let read = |column: &str, units: f64| {
            let count = |value: f64| match value {
                UNBOUNDED => u32::MAX,
                _ => libm::round(value * units) as u32,
            };
            Some(Target {
                aim: count(aim.cell(0, column)?),
                least: count(least.cell(0, column)?),
                most: count(most.cell(0, column)?),
            })
        };
        let has_more = OwnTargets::ARE_BUILT && aim.columns != COLUMNS;
        let own = |which: usize| has_more.then(|| read(NAMES[which], UNITS[which]))?;
        Some(Self {
            path_px: read("path_px", 1.0)?,
            toggles: read("toggles", 1.0)?,
            actions: read("actions", 1.0)?,
            own: Own::of([0, 1, 2].map(own)),
        })
    }
}

/// A record of measures, whose last columns are there only if they were asked for.
pub(crate) struct MetricsRow {
    pub columns: heapless::String<64>,
    pub cells: heapless::Vec<f64, 8>,
}

impl MetricsRow {
    pub fn new(columns: &str, cells: &[f64]) -> Self {
        Self {
            columns: columns.try_into().unwrap_or_default(),
            cells: cells.try_into().unwrap_or_default(),
        }
    }

    /// Adds a cell, and its column unless that is "".
    pub fn push(&mut self, (column, cell): (&str, f64)) {
        if !column.is_empty() {
            let _ = (self.columns.push(','), self.columns.push_str(column));
        }
        let _ = self.cells.push(cell);
    }
}
