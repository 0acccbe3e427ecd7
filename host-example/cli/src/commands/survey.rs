//! `survey`.

use std::sync::Mutex;

use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Progress, Request};
use rayon::prelude::*;

use super::CommandContext;
use crate::args;
use crate::failure::{Failure, InFile, Result};
use crate::progress::Meter;
use crate::survey::{Range, SeedResult, Seeds, Survey};
use crate::{console, files, given, runner};

const RESULTS: &str = "survey.json";
const PLOT: &str = "range.svg";

/// Runs the seeds, one on each worker, until they are done or Ctrl-C comes.
fn gather(
    host: &CommandContext,
    args: &args::SurveyArgs,
    recipe: &str,
    Seeds(first, last): Seeds,
) -> Result<Survey> {
    let registry = &host.registry;
    let given::FlagRequest {
        given: drawn,
        lines,
        ..
    } = given::asked(registry, (recipe, None), (&args.parameters, &args.drawn))?;
    let drawn = Parts::read(&drawn)?;
    let request = |seed| Request::new(recipe, seed, &lines).given(drawn);
    let order = Order::Make(request(first));
    let mut block = runner::block(Job::bytes_needed(registry, &order, 1)?)?;
    let fingerprint = Job::new(registry, &order, 1, &mut block)?.fingerprint();
    drop(block);
    claim(args)?;
    runner::catch_interrupts()?;

    let mut progress = Progress::default();
    (progress.phase, progress.total) = ("seeds", (last - first + 1) as u32);
    let meter = Mutex::new((Meter::new(), progress));
    let advance = |seeds: u32, work: u64| {
        if let Ok((meter, progress)) = meter.lock().as_deref_mut() {
            (progress.done, progress.work) = (progress.done + seeds, progress.work + work);
            meter.show(*progress);
        }
    };
    let seeds = (first..=last).take_while(|_| !runner::is_interrupted());
    let trials = seeds.par_bridge().map(|seed| {
        let trial = SeedResult::run(registry, request(seed), seed, |work| advance(0, work));
        advance(1, 0);
        trial.map_err(|failure| failure.within(format_args!("seed {seed}")))
    });
    let mut runs: Vec<_> = trials
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    runs.sort_by_key(|trial| trial.seed);
    let settings = registry.params(recipe, &lines)?.to_string();
    Ok(Survey {
        recipe: recipe.into(),
        settings: settings.lines().map(String::from).collect(),
        fingerprint: format!("{fingerprint:016x}"),
        runs,
    })
}

/// Makes sure, before any work is done, that the results will have somewhere to go.
fn claim(args: &args::SurveyArgs) -> Result<()> {
    let Some(dir) = &args.out else {
        return Ok(());
    };
    files::make_dir(dir)?;
    match [RESULTS, PLOT]
        .iter()
        .find(|name| !args.force && dir.join(name).exists())
    {
        Some(name) => Err(files::taken(dir, name)),
        None => files::draft(&dir.join(RESULTS), &[]).map(drop).in_file(dir),
    }
}

fn write(args: &args::SurveyArgs, survey: &Survey, range: Option<&Range>) -> Result<()> {
    let Some(dir) = &args.out else {
        return Ok(());
    };
    files::replace(
        &dir.join(RESULTS),
        format!("{:#}\n", survey.document()).as_bytes(),
    )?;
    let plot = dir.join(PLOT);
    match range {
        Some(range) => files::replace(&plot, range.svg(&survey.heading()).as_bytes()),
        // It would be the plot of the survey that was replaced.
        None if plot.exists() => std::fs::remove_file(&plot).in_file(&plot),
        None => Ok(()),
    }
}

pub(super) fn run(host: &CommandContext, args: &args::SurveyArgs) -> Result<()> {
    let survey = match args.recipe.as_deref().zip(args.seeds) {
        Some((recipe, seeds)) => gather(host, args, recipe, seeds)?,
        None => Survey::merge(&args.merge).and_then(|survey| claim(args).map(|()| survey))?,
    };
    if survey.runs.is_empty() {
        return Err(Failure::interrupted("stopped before any seed was done"));
    }
    // A misspelt metric must not cost the run.
    let range = Range::of(&survey, [args.x.as_deref(), args.y.as_deref()]);
    let plotted = range.as_ref().ok().and_then(Option::as_ref);
    let written = write(args, &survey, plotted);
    match host.flags.json {
        true => console::print_json(&survey.document())?,
        false => console::print(&survey.text(plotted))?,
    }
    written.and(range)?;
    if runner::is_interrupted() {
        return Err(Failure::interrupted(
            "stopped. Survey the other seeds, and join the two with --merge",
        ));
    }
    Ok(())
}
