//! Stands for `gauge.rs` in a build without the feature `check`, which refuses the targets that it
//! would measure.

use super::own_targets::{Gauged, OwnTargets};
use super::{Brief, Checked};
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Grid};
use crate::play::Inputs;

#[derive(Clone, Copy)]
pub(crate) enum Gauge {}

impl Gauge {
    pub fn new(_: OwnTargets) -> Option<Self> {
        None
    }

    pub fn run(
        &mut self,
        _: (&Brief<'_>, Grid<'_>),
        _: &mut Workbench<'_>,
        _: (&Inputs<'_>, &mut Inputs<'_>),
        _: &mut Budget,
    ) -> Option<Checked<Gauged>> {
        match *self {}
    }
}
