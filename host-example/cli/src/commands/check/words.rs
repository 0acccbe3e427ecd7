//! A level's findings, in sentences.

use std::collections::BTreeSet;

use ludogen_core::ground::Listed;
use serde_json::Value;

use super::{ShownFindings, items, place, places};
use crate::{inputs, marks};

/// The most traps, and the most unused pieces, that get a sentence each.
const MOST_LISTED: usize = 8;

type ShownSpot = (i32, i32);

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The runs of tiles that touch and are alike: the first tile of each, and how many it has.
fn runs<K: PartialEq>(
    tiles: impl Iterator<Item = ShownSpot>,
    kind: impl Fn(ShownSpot) -> K,
) -> Vec<(ShownSpot, usize)> {
    let (mut left, mut runs) = (BTreeSet::from_iter(tiles), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut open, mut count) = (vec![first], 0);
        while let Some((x, y)) = open.pop() {
            let sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
            open.extend(sides.filter(|side| kind(*side) == kind(first) && left.remove(side)));
            count += 1;
        }
        runs.push((first, count));
    }
    runs
}

/// A sentence for each of the first few runs. `says` is given a run's first tile, and where it is.
fn listed(runs: &[(ShownSpot, usize)], says: impl Fn(ShownSpot, &str) -> String) -> Vec<String> {
    let sentence = |&((x, y), count): &(ShownSpot, usize)| match count {
        1 => says((x, y), &format!("column {x}, row {y}")),
        _ => says((x, y), &format!("column {x}, row {y} ({count} tiles)")),
    };
    let mut lines = Vec::from_iter(runs.iter().take(MOST_LISTED).map(sentence));
    let more = runs.len().saturating_sub(MOST_LISTED);
    lines.extend((more > 0).then(|| format!("There are {more} more, which --json lists.")));
    lines
}

fn verdict(entry: &Value) -> String {
    let searched = &entry["searched"];
    match text(&entry["verdict"]) {
        "solvable" => format!("It can be won: {}.", inputs::in_short(&entry["inputs"])),
        "unsolvable" => "It cannot be won.".into(),
        "not_found" => format!(
            "No win was found by a search in cells of {} px, with inputs held for {} frames. A finer one might find one.",
            searched["cell_px"], searched["hold_frames"]
        ),
        _ => "The searches passed `max_states` before they found a win; raise it to learn more."
            .into(),
    }
}

fn traps(findings: &ShownFindings<'_>) -> Vec<String> {
    let entry = findings.entry;
    let says = match text(&entry["trap_search"]) {
        "found" => {
            let is_wall = |spot| marks::is_wall(findings.game, findings.rows, spot);
            let says = |spot, at: &str| {
                let inside = if is_wall(spot) {
                    "inside the wall at "
                } else {
                    ""
                };
                format!("Soft lock: from {inside}{at}, the search found no way to win or die.")
            };
            return listed(&runs(places(&entry["traps"]), is_wall), says);
        }
        "not_found" => "No soft lock was found.",
        "unknown" => "The search for soft locks passed `max_states`, so there may be one.",
        _ => "Dead ends are part of this game, so soft locks were not looked for.",
    };
    vec![says.into()]
}

fn needs(entry: &Value) -> Vec<String> {
    let name = |lack: &Value| match (text(&lack["kind"]), text(&lack["name"])) {
        ("mechanic", _) => "the mechanic".to_owned(),
        (kind, name) => format!("the {kind} `{name}`"),
    };
    let strengths = [
        ("unsolvable", "Required (it cannot be won without each)"),
        (
            "not_found",
            "Probably required (no win was found without each)",
        ),
        ("unknown", "Perhaps required (the search ran out of states)"),
    ];
    let mut lines = Vec::new();
    for (verdict, says) in strengths {
        let lacks = items(&entry["without"]).iter();
        let names = Vec::from_iter(lacks.filter(|it| it["verdict"] == verdict).map(name));
        if !names.is_empty() {
            lines.push(format!("{says}: {}.", Listed(names.iter())));
        }
    }
    let unneeded = items(&entry["unneeded"]).iter().map(text);
    lines.extend(
        unneeded.map(|name| format!("It can be won without `{name}`, which `requires` names.")),
    );
    lines
}

fn unused(findings: &ShownFindings<'_>) -> Vec<String> {
    let glyph = |(x, y): ShownSpot| findings.rows.get(x, y);
    let says = |(x, y): ShownSpot, at: &str| {
        let mut kinds = findings.game.tiles.iter();
        let kind = kinds.find(|kind| Some(kind.glyph) == glyph((x, y)));
        let name = kind.map_or("tile", |kind| kind.name);
        let is_near = |(dx, dy)| {
            findings
                .reach
                .get(x + dx, y + dy)
                .is_some_and(|it| it != b'.')
        };
        match [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)]
            .into_iter()
            .any(is_near)
        {
            true => format!("Unused: no good route uses or avoids the `{name}` at {at}."),
            false => format!("Unused: the `{name}` at {at} is out of reach."),
        }
    };
    listed(&runs(places(&findings.entry["unused"]), glyph), says)
}

fn tightest(entry: &Value) -> Option<String> {
    let tightest = &entry["tightest"];
    let ((x, y), index) = (place(tightest)?, tightest["input"].as_u64()?);
    let hold = match text(&entry["inputs"][index as usize]["hold"]) {
        "" => "wait",
        hold => hold,
    };
    let frames = if tightest["slack"] == 1 {
        "frame"
    } else {
        "frames"
    };
    Some(format!(
        "The tightest input is number {} ({hold}), at column {x}, row {y}: its timing window is {} {frames}.",
        index + 1,
        tightest["slack"]
    ))
}

/// A line for each finding.
pub(super) fn sentences(findings: &ShownFindings<'_>) -> Vec<String> {
    let entry = findings.entry;
    let open = || marks::open_tiles(findings.game, (findings.rows, findings.reach));
    let (reached, open) = (open().filter(|tile| tile.1).count(), open().count());
    let mut lines = vec![verdict(entry)];
    lines.extend(entry["note"].as_str().map(String::from));
    lines.push(format!(
        "The player can touch {reached} of its {open} open tiles."
    ));
    lines.extend([traps(findings), needs(entry), unused(findings)].concat());
    lines.extend(tightest(entry));
    lines.extend(entry["difficulty"].as_f64().map(|share| {
        format!("Difficulty {:.2}: a simulated player fails {}% of tries. That is a model, not a playtest.", (100.0 * share).round() / 100.0, (100.0 * share).round())
    }));
    lines
}
