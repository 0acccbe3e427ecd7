//! A recipe run on many seeds: what came of each, in a form that merges.

mod plot;
mod range;
mod report;
mod trial;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use range::Range;
pub(crate) use trial::SeedResult;

use crate::failure::{Failure, InFile, Result};
use crate::files;

/// The first and the last.
#[derive(Clone, Copy)]
pub(crate) struct Seeds(pub u64, pub u64);

impl Seeds {
    const MOST: u64 = 100_000;
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u64>()) {
            [Ok(first), Ok(last)] if first > last => Err("the first seed is after the last".into()),
            [Ok(first), Ok(last)] if last - first >= Self::MOST => Err(format!(
                "one run takes up to {} seeds; split them, and join the results with --merge",
                Self::MOST
            )),
            [Ok(first), Ok(last)] => Ok(Self(first, last)),
            _ => Err("write two whole numbers, such as 1..100".into()),
        }
    }
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Survey {
    pub recipe: String,
    /// In one spelling, as a pack has them.
    pub settings: Vec<String>,
    /// The job's, as hex. Surveys that agree in it would agree on any seed.
    pub fingerprint: String,
    /// In order of seed.
    pub runs: Vec<SeedResult>,
}

impl Survey {
    fn name(&self) -> String {
        [std::slice::from_ref(&self.recipe), &self.settings[..]]
            .concat()
            .join(" ")
    }

    /// Joins the surveys in some files, each of which holds one or several.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let (mut whole, mut runs) = (None::<(Self, &Path)>, BTreeMap::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let refuse = |message: String| Err(Failure::refused(message)).in_file(path);
            let text = files::read_large_text(path)?;
            let parts = serde_json::Deserializer::from_str(&text).into_iter::<Self>();
            let parts = match parts.collect::<serde_json::Result<Vec<_>>>() {
                Ok(parts) if parts.is_empty() => {
                    return refuse("it is empty; did its run fail?".into());
                }
                Ok(parts) => parts,
                Err(error) => {
                    return refuse(format!("this is not what `survey --json` prints: {error}"));
                }
            };
            for mut part in parts {
                let trials = std::mem::take(&mut part.runs);
                match &whole {
                    Some((first, other)) if first.fingerprint != part.fingerprint => {
                        let (ours, theirs, other) = (part.name(), first.name(), other.display());
                        return refuse(match ours == theirs {
                            true => format!(
                                "it was made by another release, plugin or drawn file than {other}"
                            ),
                            false => format!("it surveys `{ours}`, but {other} surveys `{theirs}`"),
                        });
                    }
                    Some(_) => {}
                    None => whole = Some((part, path)),
                }
                for trial in trials {
                    let seed = trial.seed;
                    if runs
                        .insert(seed, trial.clone())
                        .is_some_and(|before| before != trial)
                    {
                        return refuse(format!(
                            "seed {seed} came out otherwise in an earlier survey"
                        ));
                    }
                }
            }
        }
        let whole = whole.filter(|_| !runs.is_empty());
        let (whole, _) = whole.ok_or_else(|| Failure::refused("the surveys have no seeds"))?;
        Ok(Self {
            runs: runs.into_values().collect(),
            ..whole
        })
    }
}
