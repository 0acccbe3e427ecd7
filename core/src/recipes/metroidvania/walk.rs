//! Walking through a plan by the guide, in the way that the plan asks for.

use super::brief::Brief;
use super::plan::MapPlan;
use super::routes::Routes;
use super::tour::{Tour, TourFindings, TourMemory};
use crate::ground::Budget;

#[expect(clippy::large_enum_variant, reason = "there is no heap to box one in")]
pub(super) enum PlanWalk {
    Tour(Tour),
    Routes(Routes),
}

impl PlanWalk {
    pub fn new(plan: &MapPlan<'_>) -> Self {
        match plan.is_exact {
            true => Self::Routes(Routes::new()),
            false => Self::Tour(Tour::new()),
        }
    }

    /// Works until the budget is spent or there are findings.
    pub fn run(
        &mut self,
        plan: &MapPlan<'_>,
        brief: &Brief<'_>,
        memory: &mut TourMemory<'_>,
        budget: &mut Budget,
    ) -> Option<&TourFindings> {
        match self {
            Self::Tour(tour) => tour.run(plan, brief, memory, budget).then_some(&tour.found),
            Self::Routes(routes) => routes
                .run(plan, brief, memory, budget)
                .then_some(&routes.found),
        }
    }
}
