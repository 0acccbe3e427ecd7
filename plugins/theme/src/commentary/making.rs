//! Claims about how a game was made and played, for any recipe.

use super::{RunParts, counted, spoken};

/// The table has 0 for a species that has yet to evolve, or that the user's parts stand for.
fn evolution(record: &RunParts<'_>) -> Option<String> {
    let rows = record.get("fitness")?.rows();
    let rows: Vec<Vec<f64>> = rows.map(Iterator::collect).collect();
    let mut evolved: Vec<_> = (0..rows.first()?.len()).collect();
    evolved.retain(|species| rows.iter().any(|row| row[*species] > 0.0));
    let is_whole = |row: &Vec<f64>| evolved.len() == 1 || evolved.iter().all(|at| row[*at] > 0.0);
    let from = rows
        .iter()
        .position(is_whole)
        .filter(|_| !evolved.is_empty())?;
    let mean = |row: &[f64]| evolved.iter().map(|at| row[*at]).sum::<f64>() / evolved.len() as f64;
    let (first, last) = (mean(&rows[from]), mean(rows.last()?));
    let generations = counted(rows.len(), "generation");
    Some(match from {
        0 => format!(
            "I evolved it for {generations}, over which the best fitness went from {first:.2} to {last:.2}."
        ),
        _ => format!(
            "I evolved it for {generations}; from generation {}, the first with a score for every species, the best fitness went from {first:.2} to {last:.2}.",
            from + 1
        ),
    })
}

fn mining(record: &RunParts<'_>) -> Option<String> {
    let names = record.texts("mechanics", "/name");
    Some(format!(
        "I mined {}, and ranked {} first.",
        counted(names.len(), "mechanic"),
        names.first()?
    ))
}

fn levels(record: &RunParts<'_>) -> Option<String> {
    let (mut names, mechanics) = (
        record.texts("levels", "/name"),
        record.texts("levels", "/mechanic"),
    );
    if names.is_empty() {
        names.clone_from(&mechanics);
    }
    let count = counted(Some(names.len()).filter(|count| *count > 0)?, "level");
    names.dedup();
    Some(match mechanics.iter().all(|mechanic| *mechanic == "none") {
        true => format!("I built {count} for the game's own moves."),
        false => format!("I built {count} around {}.", spoken(&names)?),
    })
}

fn powerups(record: &RunParts<'_>) -> Option<String> {
    Some(format!(
        "The powerups that I hid are {}.",
        spoken(&record.texts("powerups", "/name"))?
    ))
}

fn rooms(record: &RunParts<'_>) -> Option<String> {
    let rooms = record.texts("rooms", "/role").len();
    let doorways = record.get("doorways")?.rows().count();
    Some(format!(
        "I joined {} by {}.",
        counted(rooms, "room"),
        counted(doorways, "doorway")
    ))
}

fn tuning(record: &RunParts<'_>) -> Option<String> {
    let (score, rate) = (
        record.number("_", "score")?,
        record.number("_", "random_success_rate")?,
    );
    let count = counted(record.get("params")?.columns().count(), "setting");
    Some(format!(
        "With its {count} it scores {score:.2}, and {:.1}% of random plans win.",
        100.0 * rate
    ))
}

fn playouts(record: &RunParts<'_>) -> Option<String> {
    let rate = record.number("playouts", "random_win_rate")?;
    Some(format!(
        "When I played it at random, I won {:.0}% of the time.",
        100.0 * rate
    ))
}

fn taste(record: &RunParts<'_>) -> Option<String> {
    Some(format!(
        "I evolved a taste of my own: “{}”",
        record.text("taste/sentence")?
    ))
}

fn choice(record: &RunParts<'_>) -> Option<String> {
    Some(match record.get("taste/designs")?.rows().len() {
        1 => "Only one design passed the check, so that taste had no choice to make.".into(),
        count => format!("By that taste I chose this design from {count} that passed the check."),
    })
}

fn proof(record: &RunParts<'_>) -> Option<String> {
    let levels = (0..).map_while(|index| record.get(&format!("levels/{index}/inputs")));
    let proofs = levels.chain(record.get("inputs"));
    let frames = proofs
        .flat_map(|proof| (0..proof.rows().len()).filter_map(move |row| proof.cell(row, "frames")));
    let (inputs, frames) = frames.fold((0, 0.0), |(count, sum), frames| (count + 1, sum + frames));
    let kept = counted(Some(inputs).filter(|count| *count > 0)?, "input");
    Some(match record.get("plan") {
        // They go on past the win, for a player who is late.
        Some(_) => format!("I played it through, and kept my whole plan as {kept}."),
        None => format!(
            "I played it through, and kept the {kept} that I used, which last {frames} frames."
        ),
    })
}

pub(super) fn claims(record: &RunParts<'_>) -> Vec<Option<String>> {
    let writers = [
        mining, levels, powerups, rooms, evolution, tuning, playouts, taste, choice, proof,
    ];
    writers.map(|write| write(record)).to_vec()
}
