//! The tool that says what a run decided, and why. It says only what the run's parts record.

mod making;
mod theming;

use std::collections::HashMap;
use std::ffi::CStr;

use ludogen_sdk::{Host, Named, Part, Result, Tool};

/// A run's results and given parts, by name.
struct RunParts<'a>(HashMap<&'a str, Part<'a>>);

impl<'a> RunParts<'a> {
    fn get(&self, name: &str) -> Option<Part<'a>> {
        self.0.get(name).copied()
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        self.get(name)?.text()
    }

    fn number(&self, record: &str, column: &str) -> Option<f64> {
        self.get(record)?.cell(0, column)
    }

    /// The texts `list/0{field}`, `list/1{field}` and so on.
    fn texts(&self, list: &str, field: &str) -> Vec<&'a str> {
        (0..)
            .map_while(|index| self.text(&format!("{list}/{index}{field}")))
            .collect()
    }
}

/// Some items as they are said: `a, b and c`. There must be one.
fn spoken(items: &[&str]) -> Option<String> {
    Some(match items.split_last()? {
        (only, []) => (*only).to_owned(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub struct Commentator;

impl Named for Commentator {
    const ID: &CStr = c"theme.commentary";
    const HELP: &CStr =
        c"Reads a pack's results and given parts, and writes `commentary`: a claim on each line.";
    const REVISION: u32 = 2;
}

impl Tool for Commentator {
    const AFTER: bool = true;

    fn run(host: &Host<'_>) -> Result<()> {
        let mut record = RunParts(HashMap::new());
        for part in host.parts() {
            record.0.entry(part.name).or_insert(part);
        }
        let claims: Vec<_> = theming::claims(&record)
            .into_iter()
            .chain(making::claims(&record))
            .flatten()
            .collect();
        host.put_text("commentary", &claims.join("\n"));
        Ok(())
    }
}
