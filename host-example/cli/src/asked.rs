//! What a pack was asked for, where its results do not repeat it.

use ludogen_core::job::Pack;
use serde_json::Value;

use crate::json;

/// The value that the user last gave to a parameter.
pub(crate) fn setting<'a>(pack: &Pack<'a>, name: &str) -> Option<&'a str> {
    let mut settings = pack
        .settings()
        .lines()
        .filter_map(|line| line.split_once('='));
    Some(settings.rfind(|(key, _)| key.trim() == name)?.1.trim())
}

/// The game of a recipe that takes one.
pub(crate) fn game<'a>(pack: &Pack<'a>) -> &'a str {
    setting(pack, "game").unwrap_or("platformer")
}

/// Adds the game, mechanic and maps to the JSON of `solve`, `check` or `mine`, so that its proofs
/// can be replayed from the JSON alone.
pub(crate) fn add_to(document: &mut Value, pack: &Pack<'_>) {
    if !["solve", "check", "mine"].contains(&pack.recipe()) {
        return;
    }
    document["game"] = game(pack).into();
    if pack.recipe() != "mine" {
        let mechanic = setting(pack, "mechanic").filter(|text| !text.is_empty());
        document["mechanic"] = mechanic.unwrap_or("none").into();
        document["rows"] = json::object(pack.given())["rows"].take();
    } else if let Some(mechanics) = document.get_mut("mechanics").and_then(Value::as_array_mut) {
        let maps = pack
            .given()
            .iter()
            .filter(|part| part.name.ends_with("/rows"));
        for (number, map) in (1..).zip(maps) {
            let name = format!("level {number}");
            for mechanic in mechanics.iter_mut().filter(|it| it["level"] == name) {
                mechanic["rows"] = json::content(&map);
            }
        }
    }
}
