//! How each species scores a plan: by its own criterion from the thesis, and by the whole world.

use super::brief::{Brief, open_share};
use super::enemies;
use super::plan::MapPlan;
use super::screens::Bodies;
use super::tour::{OPEN_MARGIN, TourFindings, TourMemory};
use super::walk::PlanWalk;
use crate::evolve::{Context, Outcome, Score, Trial};
use crate::fail;
use crate::ground::{Arena, Result, Scratch};

#[derive(Clone, Copy)]
pub(super) enum Aspect {
    Level,
    Powerups,
    Layout,
}

pub(super) fn scratch_words(brief: &Brief<'_>) -> usize {
    Scratch::words_for::<PlanWalk>(Arena::words_of(|arena| {
        TourMemory::layout(arena, brief.size)
    }))
}

/// Carves memory for a world, which may have come from a pack and be of any size.
pub(super) fn carve<'m, T>(
    words: &'m mut [u64],
    layout: impl FnOnce(&mut Arena<'m>) -> T,
) -> Result<T> {
    let mut arena = Arena::new(words);
    let memory = layout(&mut arena);
    if !arena.is_real() {
        fail!(BadPart, "the world is larger than its parameters say");
    }
    Ok(memory)
}

pub(super) fn evaluate(aspect: Aspect, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
    let brief = Brief::read(&trial.context);
    let plan = MapPlan::read(&trial.context.design, &brief)?;
    let size = (plan.terrain.width(), plan.terrain.height());
    let (walk, words) = trial.scratch.resume(|| PlanWalk::new(&plan));
    let mut memory = carve(words, |arena| TourMemory::layout(arena, size))?;
    let Some(found) = walk.run(&plan, &brief, &mut memory, trial.budget) else {
        return Ok(Outcome::Pending);
    };
    trial.budget.charge(200 + 20 * plan.enemies().len() as u64);
    let own = match aspect {
        Aspect::Level => share(found.reached() - found.opened[0], found.ground),
        Aspect::Powerups => found.legs * powerup_penalty(&plan, found),
        Aspect::Layout => {
            let patrols = enemies::patrols(&plan, found, memory.seen);
            let ends = plan
                .ends()
                .map(|tile| !plan.is_exact || plan.terrain.tiles()[tile] != b'#');
            let valid = patrols.len() + ends.iter().filter(|is_valid| **is_valid).count();
            (share(valid as u32, plan.enemies().len() as u32 + 2)
                + enemies::spread(&patrols, &brief))
                / 2.0
        }
    };
    let fitness = match (plan.is_exact, found.flaw) {
        (true, None) => 0.5 + 0.5 * own,
        (true, Some(_)) => 0.4 * own + 0.1 * share(found.opened[0], found.ground),
        (false, None) => 0.5 + 0.35 * quality(&plan, &brief, found, &trial.context) + 0.15 * own,
        (false, Some(_)) => 0.45 * promise(&plan, &brief, found) + 0.04 * own,
    };
    Ok(Outcome::Scored(Score {
        flaw: found.flaw.map(|flaw| flaw as u8),
        ..Score::sound(fitness.clamp(0.0, 1.0))
    }))
}

fn share(part: u32, whole: u32) -> f64 {
    (f64::from(part) / f64::from(whole.max(1))).min(1.0)
}

/// The share of powerups that change a field which no earlier one has.
fn variety(plan: &MapPlan<'_>) -> f64 {
    let talents = plan
        .powerups
        .iter()
        .map(|wish| 1u32 << wish.gift.talent() as u32);
    share(
        talents.fold(0, |all, one| all | one).count_ones(),
        plan.powerups.len().min(3) as u32,
    )
}

/// Repeated powerups cost something, and so do those that lie on no route.
fn powerup_penalty(plan: &MapPlan<'_>, found: &TourFindings) -> f64 {
    let count = plan.powerups.len();
    let used = if plan.is_exact { found.on_route } else { count };
    (0.5 + 0.5 * variety(plan)) * share(used as u32 + 1, count as u32 + 1)
}

/// How near a flawed world is to a sound one.
fn promise(plan: &MapPlan<'_>, brief: &Brief<'_>, found: &TourFindings) -> f64 {
    let (stages, least) = (plan.powerups.len() + 1, brief.min_ground());
    let roomy = found.opened[..stages]
        .iter()
        .map(|tiles| share(*tiles, least));
    let placed = share(found.places.len().saturating_sub(1) as u32, stages as u32);
    let safe = 1.0 - libm::sqrt(share(found.traps, found.reached()));
    let shut =
        ((1.0 - open_share(&found.opened)) / (1.0 - brief.max_open() + OPEN_MARGIN)).min(1.0);
    0.2 * roomy.sum::<f64>() / stages as f64
        + placed * (0.25 + 0.3 * safe)
        + 0.1 * shut
        + 0.15 * share(found.reached(), found.ground)
}

/// The share of screens whose body no earlier one has, as far as there are bodies enough.
fn novelty(context: &Context<'_>) -> f64 {
    let (Some(screens), bodies) = (
        context.design.get("plan/screens"),
        Bodies::of(context).count(),
    ) else {
        return 1.0;
    };
    let used = screens.rows().filter_map(|mut row| row.next());
    let used = used.fold(0u32, |all, body| all | 1 << (body as usize % bodies));
    share(used.count_ones(), screens.rows().len().min(bodies) as u32)
}

/// How good a sound world is: all of it used and on the way, in stages of like size, with screens
/// that differ, long legs and returns.
fn quality(
    plan: &MapPlan<'_>,
    brief: &Brief<'_>,
    found: &TourFindings,
    context: &Context<'_>,
) -> f64 {
    let (count, (least, most), (across, down)) =
        (plan.powerups.len(), brief.powerups(), brief.screens());
    let smallest = found.opened[..=count].iter().copied().min().unwrap_or(0);
    let balance = share(3 * smallest * (count as u32 + 1), 2 * found.reached());
    let visited = found.screens.iter().map(|word| word.count_ones()).sum();
    0.25 * share(found.reached(), found.ground)
        + 0.17 * share(visited, (across * down) as u32)
        + 0.2 * novelty(context)
        + 0.13 * balance
        + 0.05 * found.legs
        + 0.06 * variety(plan)
        + 0.04 * share(found.backtracks, 1)
        + 0.1 * share(count.saturating_sub(least) as u32, (most - least) as u32)
}
