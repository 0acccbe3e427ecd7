//! What verifying a pack has shown, as text and as JSON.

use ludogen_core::ground::Parts;
use serde_json::{Value, json};

use crate::console::inert;

/// Each strength, and its heading.
const STRENGTHS: [(&str, &str); 3] = [
    ("proved", "Proved"),
    ("searched", "Only searched for, so not proved"),
    ("unproved", "Unproved"),
];

/// One of the groups `verified/N` of a finished job.
pub(super) struct Claim {
    id: String,
    strength: String,
    /// The path of the parts that it is about, or empty for the whole pack.
    about: String,
    says: String,
}

impl Claim {
    pub fn all(results: Parts<'_>) -> Vec<Self> {
        let read = |parts: Parts<'_>| {
            let [id, strength, about, says] = ["claim", "strength", "about", "says"]
                .map(|name| parts.text(name).unwrap_or_default().to_owned());
            Self {
                id,
                strength,
                about,
                says,
            }
        };
        results.groups("verified").map(read).collect()
    }

    /// The number of its level, from 1.
    fn level(&self) -> Option<usize> {
        Some(self.about.strip_prefix("levels/")?.parse::<usize>().ok()? + 1)
    }
}

fn of<'a>(claims: &'a [Claim], strength: &'a str) -> impl Iterator<Item = &'a Claim> {
    claims
        .iter()
        .filter(move |claim| claim.strength == strength)
}

pub(super) fn headline(claims: &[Claim]) -> String {
    let counts = STRENGTHS.map(|(strength, _)| of(claims, strength).count());
    let plural = |count| if count == 1 { "claim is" } else { "claims are" };
    match counts {
        [_, 0, 0] => "Every claim holds".into(),
        [proved, searched, unproved] => format!(
            "No fault found; {proved} {} proved, {searched} only searched for and {unproved} unproved",
            plural(proved)
        ),
    }
}

/// Adds a list of claims under each strength.
pub(super) fn add_json(claims: &[Claim], document: &mut Value) {
    for (strength, _) in STRENGTHS {
        let each = |it: &Claim| json!({"claim": it.id, "about": it.about, "says": it.says});
        document[strength] = of(claims, strength).map(each).collect();
    }
}

/// What some claims are about, such as "Levels 1-3, 7: ".
fn subject(claims: &[&Claim]) -> String {
    let levels: Vec<_> = claims.iter().filter_map(|claim| claim.level()).collect();
    let runs = levels.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let named = |claim: &&Claim| match claim.about.as_str() {
        "with" => "With the mechanic or buttons".to_owned(),
        "without" => "Without a mechanic or required button".to_owned(),
        "catalogue" | "mechanics" => "Mined mechanics".to_owned(),
        other => other.to_owned(),
    };
    let subject = match levels.len() {
        0 => claims.first().map(named).unwrap_or_default(),
        1 => format!("Level {}", levels[0]),
        _ => format!("Levels {}", Vec::from_iter(runs).join(", ")),
    };
    if subject.is_empty() {
        subject
    } else {
        subject + ": "
    }
}

/// A heading for each strength, and under it a line for each sentence.
pub(super) fn text(claims: &[Claim]) -> String {
    let mut text = String::new();
    for (strength, heading) in STRENGTHS {
        let mut lines = Vec::<Vec<&Claim>>::new();
        for claim in of(claims, strength) {
            let is_alike = |line: &&mut Vec<&Claim>| {
                line[0].says == claim.says && line[0].level().and(claim.level()).is_some()
            };
            match lines.iter_mut().find(is_alike) {
                Some(line) => line.push(claim),
                None => lines.push(vec![claim]),
            }
        }
        if !lines.is_empty() {
            text += &format!("\n{heading}:\n");
        }
        for line in lines {
            text += &format!("  {}\n", inert(&(subject(&line) + &line[0].says)));
        }
    }
    text
}
