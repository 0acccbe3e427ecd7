//! One seed of a survey, and the metrics of what it made.

use std::collections::BTreeMap;

use ludogen_core::ground::Parts;
use ludogen_core::job::{self, Job, Order, Registry, Request};
use ludogen_core::play::GameInfo;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use crate::failure::{Failure, Result};
use crate::{json, runner, summary};

/// The work between looks at Ctrl-C.
const BUDGET: u64 = 1 << 20;

type Metrics = BTreeMap<String, Number>;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub(crate) struct SeedResult {
    pub seed: u64,
    /// Why it made nothing that passed, if it did not.
    pub failure: Option<String>,
    /// The metrics of each level that it made, if it passed.
    pub levels: Vec<Metrics>,
}

fn metrics(stage: Parts<'_>, game: Option<&GameInfo>) -> Metrics {
    let mut metrics = Metrics::new();
    job::metrics(stage, game, &mut |record, column, value| {
        let name = if record.is_empty() {
            column.into()
        } else {
            format!("{record}.{column}")
        };
        if let Value::Number(number) = json::number(value) {
            metrics.entry(name).or_insert(number);
        }
    });
    metrics
}

impl SeedResult {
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
            none if none.is_empty() => vec![metrics(job.results(), None)],
            levels => levels
                .iter()
                .map(|level| {
                    metrics(
                        level.parts,
                        level.game(registry.library()).map(|game| game.info()),
                    )
                })
                .collect(),
        };
        Ok(Some(Self {
            seed,
            failure,
            levels,
        }))
    }
}
