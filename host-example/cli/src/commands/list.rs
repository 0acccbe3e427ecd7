//! `list`: what the registry holds. The text is laid out from the same document as the JSON.

use ludogen_core::evolve::Species;
use ludogen_core::ground::{About, Param, ParamKind, unknown_name};
use ludogen_core::job::{Recipe, Registry};
use ludogen_core::play::{Field, Game, ModifierInfo};
use serde_json::{Map, Value, json};

use super::CommandContext;
use crate::console::{self, inert};
use crate::failure::Result;
use crate::json::number;
use crate::report::{BOLD, DIM};

pub(super) fn run(host: &CommandContext, name: Option<&str>) -> Result<()> {
    let mut kinds = everything(&host.registry)?;
    if let Some(name) = name {
        let all = kinds.iter().flat_map(|(_, items)| items);
        let ids = all.filter_map(|item| item["id"].as_str());
        if !ids.clone().any(|id| id == name) {
            return Err(unknown_name("name", name, ids).into());
        }
        // A recipe and its game may share an id.
        for (_, items) in &mut kinds {
            items.retain(|item| item["id"] == name);
        }
    }
    if host.flags.json {
        return console::print_json(&Value::from_iter(kinds));
    }
    let mut text = String::new();
    for (kind, items) in kinds.iter().filter(|(_, items)| !items.is_empty()) {
        match name {
            Some(_) => text += &in_full(&items[0]),
            None => text += &table(kind, items, &["id", "help"]),
        }
    }
    if name.is_none() {
        text += "`ludogen list NAME` gives a recipe's parameters, or a game's fields.";
    }
    console::print(&format!("{}\n", text.trim_end()))
}

fn everything(registry: &Registry<'_>) -> Result<[(&'static str, Vec<Value>); 4]> {
    let library = registry.library();
    let recipes = registry.recipes().iter().map(|one| recipe(registry, *one));
    Ok([
        ("recipes", recipes.collect::<Result<_>>()?),
        (
            "species",
            registry.species().iter().map(|one| species(*one)).collect(),
        ),
        (
            "games",
            library.games.iter().map(|one| game(*one)).collect(),
        ),
        (
            "modifiers",
            library
                .modifiers
                .iter()
                .map(|one| modifier(one.info()))
                .collect(),
        ),
    ])
}

fn item(about: About, details: Value) -> Value {
    let mut item = Map::new();
    item.insert("id".into(), about.id.into());
    item.insert("revision".into(), about.revision.into());
    item.insert("help".into(), about.help.into());
    item.extend(details.as_object().cloned().unwrap_or_default());
    item.into()
}

fn recipe(registry: &Registry<'_>, recipe: &dyn Recipe) -> Result<Value> {
    let info = recipe.info();
    let params = registry.params(info.about.id, "")?;
    let parameters = params
        .all()
        .map(|row| parameter(row, params.text(row.name)));
    let presets = info.presets.iter().map(|preset| {
        let settings = preset.settings.lines().map(str::trim);
        let settings: Value = settings.filter(|line| !line.is_empty()).collect();
        json!({"name": preset.name, "help": preset.help, "settings": settings})
    });
    let details = json!({
        "species": info.species,
        "parameters": Value::from_iter(parameters),
        "presets": Value::from_iter(presets),
    });
    Ok(item(info.about, details))
}

fn species(species: &dyn Species) -> Value {
    let parameters = species
        .params()
        .iter()
        .map(|row| parameter(row, row.default));
    let details = json!({"joins": species.joins(), "parameters": Value::from_iter(parameters)});
    item(species.about(), details)
}

fn parameter(row: &Param, default: &str) -> Value {
    let values = match row.kind {
        ParamKind::Int(low, i64::MAX) => format!("{low} or more"),
        ParamKind::Int(low, high) => format!("{low} to {high}"),
        ParamKind::Real(low, high) => format!("{low:?} to {high:?}"),
        ParamKind::Choice(words) => words.join(", "),
        other => other.to_string(),
    };
    json!({"name": row.name, "default": default, "values": values, "help": row.help})
}

fn game(game: &dyn Game) -> Value {
    let info = game.info();
    let parameters = game.params().iter().map(|row| parameter(row, row.default));
    let buttons = info.buttons.iter();
    let buttons = buttons.map(|one| json!({"letter": char::from(one.letter), "name": one.name}));
    let tiles = info.tiles.iter().map(
        |tile| json!({"glyph": char::from(tile.glyph), "name": tile.name, "also": tile.aliases}),
    );
    let details = json!({
        "frame_rate": info.frame_rate,
        "buttons": Value::from_iter(buttons),
        "tiles": Value::from_iter(tiles),
        "fields": Value::from_iter(info.fields.iter().map(field)),
        "parameters": Value::from_iter(parameters),
    });
    item(info.about, details)
}

fn field(field: &Field) -> Value {
    json!({
        "name": field.name,
        "type": format!("{:?}", field.kind).to_lowercase(),
        "unit": field.unit,
        "usual": number(field.usual),
        "min": number(field.range.0),
        "max": number(field.range.1),
        "step": number(field.step),
        "meaning": field.noun,
    })
}

fn modifier(info: &ModifierInfo) -> Value {
    let operand = format!("{:?}", info.operand).to_lowercase();
    let details = json!({"operand": operand, "numbers": info.numbers, "flags": info.flags});
    item(info.about, details)
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// An item's values, then each of its tables.
fn in_full(item: &Value) -> String {
    let mut head = format!(
        "{BOLD}{}{BOLD:#}  {}\n",
        words(&item["id"]),
        words(&item["help"])
    );
    let mut tables = String::new();
    for (key, value) in item.as_object().into_iter().flatten() {
        match (value.as_array(), value[0].as_object()) {
            (Some(rows), Some(first)) => {
                let columns: Vec<_> = first.keys().map(String::as_str).collect();
                tables += &table(key, rows, &columns);
            }
            _ if key == "id" || key == "help" || words(value).is_empty() => {}
            _ => head += &format!("{DIM}{key}:{DIM:#} {}\n", words(value)),
        }
    }
    head + "\n" + &tables
}

/// Columns are as wide as their cells, up to this. A longer cell pushes its own row along.
const COLUMN: usize = 32;

fn table(title: &str, rows: &[Value], columns: &[&str]) -> String {
    let cells = |row: &Value| columns.iter().map(|key| words(&row[key])).collect();
    let mut lines: Vec<Vec<String>> = rows.iter().map(cells).collect();
    let has_header = columns.len() > 2;
    if has_header {
        lines.insert(0, columns.iter().map(|key| key.to_uppercase()).collect());
    }
    let width = |column: usize| {
        let widths = lines.iter().map(|line| line[column].chars().count());
        widths.filter(|width| *width <= COLUMN).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns.len()).map(width).collect();
    let mut text = format!("{BOLD}{title}{BOLD:#}\n");
    for line in &lines {
        let padded = line
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("  {cell:width$}"));
        text += padded.collect::<String>().trim_end();
        text += "\n";
    }
    text + "\n"
}
