//! Testing a plugin by running it.

use std::format;
use std::string::String;
use std::sync::atomic::Ordering::Relaxed;
use std::vec::Vec;

use ludogen_core::abi::{LUDO_ABI_VERSION, Plugin};
use ludogen_core::evolve::{Judge, Rules, Species};
use ludogen_core::fail;
use ludogen_core::ground::{About, Code, Result};
use ludogen_core::job::{
    CoevolutionRecipe, Job, Order, Pack, Recipe, RecipeInfo, Registry, Request,
};
use ludogen_core::play::{Field, Modifier};

use super::guarded::Guarded;

/// A trial run gives up after this much work, which takes a second or two.
const MAX_WORK: u64 = 30_000_000;

/// Tests a plugin for its version and tables, determinism, genome bounds and fitness range.
///
/// `base` holds what the plugin builds on, but not the plugin. `say` gets a line for each thing
/// that passed or could not be tested; the first failure is the error. A faulty plugin can crash
/// or hang, so call this in a child process.
pub fn check(plugin: Plugin, base: &Registry<'_>, say: &mut dyn FnMut(&str)) -> Result<()> {
    let (mut own, mut all) = (Registry::new(), base.clone());
    super::add(plugin, &mut own)?;
    super::add(plugin, &mut all)?;
    say(&format!(
        "ok: ABI version {LUDO_ABI_VERSION}, and every table is well formed"
    ));

    let games = all.library().games.iter();
    let fields: Vec<_> = games.flat_map(|game| game.info().fields).collect();
    for modifier in own.library().modifiers {
        check_modifier(*modifier, &fields)?;
        say(&format!(
            "ok: modifier `{}` is deterministic",
            modifier.info().about.id
        ));
    }

    let guard = |species: &&'static dyn Species| Guarded {
        species: *species,
        evaluations: 0.into(),
        scores: 0.into(),
    };
    let guards: Vec<_> = own.species().iter().map(guard).collect();
    let watched = watching(&all, &guards)?;
    let joined = own.species().iter().filter_map(|species| species.joins());
    let mut recipes: Vec<_> = own
        .recipes()
        .iter()
        .map(|recipe| recipe.info().about.id)
        .collect();
    recipes.extend(joined);
    recipes.sort_unstable();
    recipes.dedup();
    for id in recipes {
        say(&check_recipe(&watched, watched.recipe(id)?, &guards)?);
    }

    for guard in &guards {
        let id = guard.about().id;
        if guard.evaluations.load(Relaxed) == 0 {
            if guard.furnishes() {
                say(&format!(
                    "not tested: species `{id}` was given no design to furnish"
                ));
                continue;
            }
            let (alone, mut registry) = (alone(guard.species), watched.clone());
            registry.add_recipe(&alone)?;
            match check_recipe(&registry, &alone, &guards) {
                Err(error) if matches!(error.code(), Code::BadPart | Code::UnknownName) => {
                    say(&format!(
                        "not tested: species `{id}` cannot evolve alone: {error}"
                    ));
                    continue;
                }
                result => drop(result?),
            }
        }
        let count = guard.evaluations.load(Relaxed);
        say(&format!(
            "ok: species `{id}` is deterministic, kept inside its genome, and gave {count} scores from 0 to 1"
        ));
    }
    for game in own.library().games {
        say(&format!(
            "note: game `{}` is tested only by registration and the recipes above",
            game.info().about.id
        ));
    }
    for tool in own.tools() {
        say(&format!(
            "not tested: tool `{}`, which may do I/O",
            tool.about().id
        ));
    }
    Ok(())
}

fn check_modifier(modifier: &dyn Modifier, fields: &[&Field]) -> Result<()> {
    let (id, mut gave_a_number) = (modifier.info().about.id, fields.is_empty());
    for field in fields {
        let samples =
            [field.range.0, field.usual, field.step, field.range.1].map(|n| field.stored(n));
        for (value, operand) in samples.iter().flat_map(|a| samples.map(|b| (*a, b))) {
            let results = || {
                let inverse = modifier.invert(field, value, operand);
                (
                    modifier.apply(field, value, operand).to_bits(),
                    inverse.map(f64::to_bits),
                )
            };
            let first = results();
            gave_a_number |= f64::from_bits(first.0).is_finite();
            if first != results() {
                fail!(
                    CheckFailed,
                    "`{id}` is not deterministic: it gave two results for {value} and {operand}"
                );
            }
        }
    }
    if !gave_a_number {
        fail!(CheckFailed, "`{id}` never gave a finite number");
    }
    Ok(())
}

/// A copy of `all` in which each guard stands in for its species.
fn watching<'a>(all: &'a Registry<'a>, guards: &'a [Guarded<'a>]) -> Result<Registry<'a>> {
    let (mut copy, library) = (Registry::new(), all.library());
    all.recipes()
        .iter()
        .try_for_each(|recipe| copy.add_recipe(*recipe))?;
    library
        .games
        .iter()
        .try_for_each(|game| copy.add_game(*game))?;
    library
        .modifiers
        .iter()
        .try_for_each(|modifier| copy.add_modifier(*modifier))?;
    for species in all.species() {
        let guard = guards.iter().find(|guard| guard.about() == species.about());
        copy.add_species(guard.map_or(*species, |guard| guard))?;
    }
    Ok(copy)
}

/// A recipe for a species that no recipe evolves.
fn alone(species: &'static dyn Species) -> CoevolutionRecipe {
    CoevolutionRecipe {
        info: RecipeInfo {
            about: About {
                id: "alone",
                ..species.about()
            },
            tables: &[Rules::PARAMS, CoevolutionRecipe::PARAMS],
            defaults: "attempts=1\ngenerations=10",
            presets: &[],
            species: std::vec![species.about().id].leak(),
        },
        game: "",
        phases: &[],
        judge: None,
        check: species,
    }
}

/// The pack that a job made, unless it gave up or had none to make, and the work that it did.
fn run(registry: &Registry<'_>, order: &Order<'_>, budget: u64) -> Result<(Result<Vec<u8>>, u64)> {
    let mut block = std::vec![budget; Job::bytes_needed(registry, order, 1)? / 8];
    let mut job = Job::new(registry, order, 1, &mut block)?;
    loop {
        match job.step(budget, None) {
            Ok(false) => {}
            Ok(true) => break,
            Err(error) if error.code() == Code::NothingFound => {
                return Ok((Err(error), job.work()));
            }
            Err(error) => return Err(error),
        }
    }
    let pack = job.write_pack(&mut []).map(|size| std::vec![0; size]);
    let pack = pack.and_then(|mut pack| job.write_pack(&mut pack).map(|_| pack));
    Ok((pack, job.work()))
}

fn check_recipe(
    registry: &Registry<'_>,
    recipe: &dyn Recipe,
    guards: &[Guarded<'_>],
) -> Result<String> {
    let RecipeInfo {
        about: About { id, .. },
        defaults,
        presets,
        ..
    } = *recipe.info();
    for settings in presets
        .iter()
        .map(|preset| preset.settings)
        .chain(defaults.split("[stored").next())
    {
        (registry.params(id, settings))
            .map_err(|error| error.within(format_args!("the defaults or presets of `{id}`")))?;
    }
    // One level with no mining is the quickest way to a species that joins a recipe of levels.
    let is_built_in = !id.contains('.');
    let quick = ["levels=1", "mechanic=none", "population=8"].into_iter();
    let quick = quick.filter(|line| is_built_in && registry.params(id, line).is_ok());
    let settings = quick.fold(format!("max_work={MAX_WORK}"), |all, line| {
        all + "\n" + line
    });
    let order = Order::Make(Request::new(id, 1, &settings));
    let scored = |budget| -> Result<_> {
        let outcome = run(registry, &order, budget)?;
        Ok((
            outcome,
            guards
                .iter()
                .map(|guard| guard.scores.swap(0, Relaxed))
                .collect::<Vec<_>>(),
        ))
    };
    let first = scored(u64::MAX)?;
    if first != scored(u64::MAX)? {
        fail!(
            CheckFailed,
            "`{id}` is not deterministic: two runs of one seed scored or ended differently"
        );
    }
    let pack = match &first.0.0 {
        Ok(pack) => pack,
        Err(why) => {
            return Ok(format!(
                "note: recipe `{id}` ran alike twice, but made nothing to verify: {why}"
            ));
        }
    };
    if first != scored(97)? {
        fail!(
            CheckFailed,
            "`{id}` depends on where its slices fall; after LUDO_PENDING, go on from the scratch \
             and charge nothing twice"
        );
    }
    run(registry, &Order::Verify(Pack::read(pack)?), u64::MAX)
        .map_err(|error| error.within(format_args!("a pack of `{id}` does not verify")))
        .map(|_| format!("ok: recipe `{id}` gives one pack in any slices, and it verifies"))
}
