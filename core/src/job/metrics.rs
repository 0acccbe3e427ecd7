//! The numbers by which results are compared.

use crate::ground::{ColumnKind, PartKind, Parts};
use crate::play::{GameInfo, Role};

/// The records and columns that say where a level is or what was asked of it, not what it is like.
#[rustfmt::skip]
const NOT_METRICS: [&str; 10] = [
    "demands", "world", "level", "targets", "at_least", "at_most", "brief", "plan", "cell", "measures",
];

/// Tells `each` the metrics of a stage: its records' numbers, then `frames` and `solid_share` if it
/// has a proof and tiles. A name comes as a record's, which is empty for `metrics` and `_`, and a
/// column's. Of two with one name, the first counts.
pub fn metrics<'a>(
    stage: Parts<'a>,
    game: Option<&GameInfo>,
    each: &mut dyn FnMut(&'a str, &'a str, f64),
) {
    for part in stage.iter().filter(|part| part.kind == PartKind::Record) {
        let record = match part.name.strip_suffix("/_").unwrap_or(part.name) {
            "_" | "metrics" => "",
            name if name.contains('/') || NOT_METRICS.contains(&name) => continue,
            name => name,
        };
        for (column, value) in part.columns().zip(part.rows().flatten()) {
            let is_placing =
                record.is_empty() && part.name == "_" && NOT_METRICS.contains(&column.name);
            if column.kind == ColumnKind::Number && !is_placing {
                each(record, column.name, value);
            }
        }
    }
    if let Some(inputs) = stage.get("inputs") {
        let frames = (0..inputs.rows().len()).filter_map(|row| inputs.cell(row, "frames"));
        each("", "frames", frames.sum());
    }
    if let Some(grid) = stage.get("rows").and_then(|part| part.grid()) {
        let is_solid = |glyph: &&u8| {
            game.map_or(**glyph == b'#', |game| {
                game.role(**glyph) == Some(Role::Solid)
            })
        };
        let solid = grid.tiles().iter().filter(is_solid).count();
        each("", "solid_share", solid as f64 / grid.tiles().len() as f64);
    }
}
