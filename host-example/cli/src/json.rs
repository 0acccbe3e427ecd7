//! The JSON form of a pack, which follows from its parts' names and kinds alone.

use ludogen_core::ground::{ColumnKind, Part, PartKind, Parts};
use ludogen_core::job::Pack;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

type JsonObject = Map<String, Value>;

pub(crate) fn hash(pack: &Pack<'_>) -> String {
    format!("{:016x}", pack.hash())
}

/// A pack's recipe, seed and hash, and its parts.
pub(crate) fn of_pack(pack: &Pack<'_>) -> Value {
    let head = [
        ("recipe", json!(pack.recipe())),
        ("seed", json!(pack.seed())),
        ("hash", json!(hash(pack))),
        ("complete", json!(pack.is_complete())),
    ];
    let head = head.map(|(key, value)| (key.to_owned(), value));
    tree(JsonObject::from_iter(head), pack.parts())
}

/// Some parts as an object.
pub(crate) fn object(parts: Parts<'_>) -> Value {
    tree(JsonObject::new(), parts)
}

fn tree(mut root: JsonObject, parts: Parts<'_>) -> Value {
    // Under `plan/`, species keep the parts that only they read.
    let is_plan = |name: &str| {
        name.starts_with("plan/") || (name.starts_with("levels/") && name.contains("/plan/"))
    };
    for part in parts.iter().filter(|part| !is_plan(part.name)) {
        let path: Vec<_> = part.name.split('/').collect();
        match (path.split_last(), content(&part)) {
            (Some((&"_", parent)), Value::Object(values)) => {
                for (key, value) in values {
                    place(&mut root, &[parent, &[&key]].concat(), value);
                }
            }
            (_, value) => place(&mut root, &path, value),
        }
    }
    root.values_mut().for_each(make_lists);
    root.into()
}

/// Of two values for one place the first wins, as in `Parts::get`. A path that runs through a
/// value becomes one key beside that value.
fn place(object: &mut JsonObject, path: &[&str], value: Value) {
    if let [first, rest @ ..] = path
        && !rest.is_empty()
        && let Value::Object(inner) = object.entry(*first).or_insert(json!({}))
    {
        return place(inner, rest, value);
    }
    object.entry(path.join("/")).or_insert(value);
}

/// Turns each object whose keys count up from 0 into an array.
fn make_lists(value: &mut Value) {
    let Value::Object(object) = value else { return };
    object.values_mut().for_each(make_lists);
    let keys = (0..object.len()).map(|index| index.to_string());
    if keys.clone().all(|key| object.contains_key(&key)) {
        *value = keys.map(|key| object[&key].take()).collect();
    }
}

/// One part's value.
pub(crate) fn content(part: &Part<'_>) -> Value {
    let mut rows = part.rows().map(|row| {
        let cells = part.columns().zip(row);
        let cells = cells.map(|(column, value)| (column.name, cell(column.kind, value)));
        cells.collect::<Value>()
    });
    match (part.kind, part.grid(), part.text()) {
        (_, Some(grid), _) => grid.rows().map(String::from_utf8_lossy).collect(),
        (_, _, Some(text)) => text.into(),
        (PartKind::Table, ..) => rows.collect(),
        (PartKind::Record, ..) => rows.next().into(),
        _ => {
            let hex = part.data.iter().map(|byte| format!("{byte:02x}"));
            hex.collect::<String>().into()
        }
    }
}

fn cell(kind: ColumnKind<'_>, value: f64) -> Value {
    match kind {
        ColumnKind::Bool => (value != 0.0).into(),
        ColumnKind::Letters(letters) => {
            let bits = letters.chars().zip(0..u64::BITS);
            let held = bits.filter(|(_, bit)| value as u64 >> bit & 1 == 1);
            held.map(|(letter, _)| letter).collect::<String>().into()
        }
        _ => number(value),
    }
}

/// A whole number is written without a point.
pub(crate) fn number(value: f64) -> Value {
    let exact = (1u64 << f64::MANTISSA_DIGITS) as f64;
    if value.fract() == 0.0 && value.abs() <= exact {
        (value as i64).into()
    } else {
        value.into()
    }
}

pub(crate) fn serialize_number<S: Serializer>(value: &f64, out: S) -> Result<S::Ok, S::Error> {
    number(*value).serialize(out)
}

#[cfg(test)]
mod tests {
    use ludogen_core::ground::{self, Grid, PartsBuf};

    use super::*;

    fn of(fill: impl FnOnce(&mut PartsBuf<'_>) -> ground::Result<()>) -> Value {
        object(Parts::read(&crate::parts::stored(4096, fill).unwrap()).unwrap())
    }

    #[test]
    fn each_kind_of_part_has_its_form() {
        let document = of(|out| {
            out.text("levels/1/name", "b")?;
            out.grid("levels/0/rows", Grid::new(2, b"S.#X"))?;
            out.record("levels/0/_", "world,won:bool", &[2.0, 1.0])?;
            out.record("metrics", "rate", &[0.25])?;
            out.table("inputs", "hold:[LRJ],frames", [6.0, 12.0].into_iter())?;
            out.table("none", "a", [].into_iter())?;
            out.blob("raw", &[0, 255])
        });
        let expected = json!({
            "levels": [{"rows": ["S.", "#X"], "world": 2, "won": true}, {"name": "b"}],
            "metrics": {"rate": 0.25},
            "inputs": [{"hold": "RJ", "frames": 12}],
            "none": [],
            "raw": "00ff",
        });
        assert_eq!(document, expected);
    }

    #[test]
    fn colliding_paths_and_far_indices_still_give_a_document() {
        let document = of(|out| {
            for name in ["a", "a/b/c", "far/4000000000", "mixed/0", "mixed/x"] {
                out.text(name, name)?;
            }
            out.text("a", "second")
        });
        let expected = json!({
            "a": "a",
            "a/b/c": "a/b/c",
            "far": {"4000000000": "far/4000000000"},
            "mixed": {"0": "mixed/0", "x": "mixed/x"},
        });
        assert_eq!(document, expected);
    }
}
