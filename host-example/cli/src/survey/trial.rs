//! One seed of a survey, and the metrics of what it made.

use std::collections::BTreeMap;

use ludogen_core::job::{Job, Order, Registry, Request};
use ludogen_core::play::Role;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use crate::failure::{Failure, Result};
use crate::summary::{self, Entry, Level};
use crate::{json, runner};

/// The work between looks at Ctrl-C.
const BUDGET: u64 = 1 << 20;
/// The numbers of a level that say where it is or what was asked of it, not what it is like.
const NOT_METRICS: [&str; 7] = [
    "demands", "world", "level", "targets", "at_least", "at_most", "brief",
];

type Metrics = BTreeMap<String, Number>;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub(crate) struct Trial {
    pub seed: u64,
    /// Why it made nothing that passed, if it did not.
    pub failure: Option<String>,
    /// The metrics of each level that it made, if it passed.
    pub levels: Vec<Metrics>,
}

fn numbers(entry: &Entry) -> Metrics {
    let all = entry.0.as_object().into_iter().flatten();
    let mut numbers = Metrics::new();
    let mut add = |name, value: &Value| {
        numbers.extend(value.as_number().map(|number| (name, number.clone())))
    };
    for (key, value) in all.filter(|(key, _)| !NOT_METRICS.contains(&key.as_str())) {
        add(key.clone(), value);
        for (inner, value) in value.as_object().into_iter().flatten() {
            match key.as_str() {
                "metrics" => add(inner.clone(), value),
                _ => add(format!("{key}.{inner}"), value),
            }
        }
    }
    numbers
}

/// A level's own numbers, then those that any level has.
fn metrics(level: &Level<'_>, registry: &Registry<'_>) -> Metrics {
    let mut metrics = numbers(&level.entry);
    let mut add = |name: &str, value| {
        if let Value::Number(number) = json::number(value) {
            metrics.entry(name.into()).or_insert(number);
        }
    };
    if let Some(inputs) = level.entry.0["inputs"].as_array() {
        let frames = inputs.iter().filter_map(|input| input["frames"].as_f64());
        add("frames", frames.sum());
    }
    if let Some(grid) = level.parts.get("rows").and_then(|part| part.grid()) {
        let game = level.game(registry.library()).map(|game| game.info());
        let is_solid =
            |glyph: u8| game.map_or(glyph == b'#', |game| game.role(glyph) == Some(Role::Solid));
        let solid = grid
            .tiles()
            .iter()
            .filter(|glyph| is_solid(**glyph))
            .count();
        add("solid_share", solid as f64 / grid.tiles().len() as f64);
    }
    metrics
}

impl Trial {
    /// Runs a request on this thread. Nothing, if Ctrl-C stops it.
    /// `worked` is told the work of each slice.
    pub fn run(
        registry: &Registry<'_>,
        request: Request<'_>,
        seed: u64,
        worked: impl Fn(u64),
    ) -> Result<Option<Self>> {
        let order = Order::Make(request);
        let mut block = runner::block(Job::bytes_needed(registry, &order, 1)?)?;
        let mut job = Job::new(registry, &order, 1, &mut block)?;
        let failure = loop {
            let (before, ending) = (job.work(), job.step(BUDGET, None));
            worked(job.work() - before);
            match ending.map_err(Failure::from) {
                Ok(true) => break None,
                Ok(false) if runner::is_interrupted() => return Ok(None),
                Ok(false) => {}
                Err(failure) if failure.is_unmet() => break Some(failure.to_string()),
                Err(failure) => return Err(failure),
            }
        };
        let levels = match summary::levels(job.results()) {
            _ if failure.is_some() => Vec::new(),
            none if none.is_empty() => vec![numbers(&Entry(json::object(job.results())))],
            levels => levels
                .iter()
                .map(|level| metrics(level, registry))
                .collect(),
        };
        Ok(Some(Self {
            seed,
            failure,
            levels,
        }))
    }
}
