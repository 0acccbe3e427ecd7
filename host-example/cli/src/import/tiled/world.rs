//! Tiled's .world files, which lay maps out side by side.

use std::path::Path;

use serde::Deserialize;

use crate::failure::{Failure, InFile, Result};
use crate::import::drawing::MOST_TILES;
use crate::import::{Disk, Drawing, LevelFilter};

#[derive(Deserialize)]
struct TiledWorld {
    #[serde(default)]
    maps: Vec<WorldEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorldEntry {
    file_name: String,
    x: f64,
    y: f64,
}

/// All of it as one level, unless one map is chosen.
pub(in crate::import) fn read(
    disk: &Disk,
    path: &Path,
    choice: LevelFilter<'_>,
) -> Result<Vec<Drawing>> {
    let document = disk.read(path)?;
    let TiledWorld { maps } = (serde_json::from_str(&document.text))
        .map_err(|error| Failure::refused(format_args!("this is not a world of Tiled's: {error}")))
        .in_file(path)?;
    if maps.is_empty() {
        let message =
            "it lists no maps. `patterns` are not read: add each map to the world in Tiled";
        return Err(Failure::refused(message)).in_file(path);
    }
    let names: Vec<_> = maps.iter().map(|map| map.file_name.clone()).collect();
    let (mut levels, mut count) = (Vec::new(), 0);
    for index in choice.among(&names).in_file(path)? {
        let map = super::read(disk, &document.beside(&names[index]))?;
        let sizes = map
            .layers
            .iter()
            .map(|it| it.tiles.len() + 16 * it.objects.len());
        count += sizes.sum::<usize>();
        if count > MOST_TILES {
            return Err(super::too_many_tiles()).in_file(path);
        }
        levels.push((map, [maps[index].x, maps[index].y]));
    }
    Ok(vec![Drawing::world(String::new(), levels)])
}
