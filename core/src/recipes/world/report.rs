//! A world's parts.

use crate::design::world::plan::{Passage, WorldPlan};
use crate::design::world::survey::WorldSurvey;
use crate::design::world::wishes::Wishes;
use crate::ground::{Grid, Listed, PartsBuf, Result, Shown};
use crate::play::Input;

pub(super) fn part_bytes(wishes: &Wishes<'_>) -> usize {
    let tiles = (wishes.size.0 * wishes.size.1) as usize;
    let rest = 10 * PartsBuf::OVERHEAD + wishes.rules.game.rules_bytes() + 1024;
    tiles
        + WorldPlan::part_bytes(wishes)
        + Input::part_bytes(WorldSurvey::most_inputs(wishes))
        + rest
}

/// `orders` says when the proof first enters each room.
pub(super) fn write(
    (wishes, plan): (&Wishes<'_>, &WorldPlan),
    grid: Grid<'_>,
    (proof, orders): (&[Input], &[u8]),
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let pickups = Listed(plan.pickups.iter().map(|it| wishes.gates[it.0].pickup.name));
    let with = Shown(|f| {
        if plan.pickups.is_empty() {
            Ok(())
        } else {
            write!(f, ": {pickups}")
        }
    });
    out.text(
        "title",
        format_args!("A world of {} rooms{with}", plan.rooms.len()),
    )?;
    wishes.rules.game.write_name(out)?;
    out.grid("rows", grid)?;
    Input::write(proof, wishes.game(), "inputs", out)?;
    plan.write(wishes, orders, out)?;
    let shortcuts = plan
        .doorways
        .iter()
        .filter(|it| it.passage == Passage::OneWay)
        .count();
    let loops = (plan.doorways.len() + 1).saturating_sub(plan.rooms.len() + shortcuts);
    let visited = orders.iter().filter(|order| **order > 0).count();
    let cells = [proof.len(), visited, loops, shortcuts].map(|it| it as f64);
    out.record("metrics", "actions,rooms_on_route,loops,shortcuts", &cells)?;
    out.text(
        "proved",
        "The inputs win. Searches of each room, from each doorway and with each number of pickups, found no way past a gate without its pickup, and no soft lock.",
    )
}
