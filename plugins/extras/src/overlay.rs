//! A tool that draws each level's pickups into a copy of its rows.

use std::collections::HashMap;
use std::ffi::CStr;

use ludogen_sdk::{Grid, Host, Named, Result, Tool};

pub struct Overlay;

impl Named for Overlay {
    const ID: &CStr = c"example.overlay";
    const HELP: &CStr = c"Gives each level's rows with an `o` on each pickup, as `overlay`.";
}

impl Tool for Overlay {
    const AFTER: bool = true;

    fn run(host: &Host<'_>) -> Result<()> {
        let rows_of: HashMap<_, _> = (host.parts())
            .filter_map(|part| Some((part.name.strip_suffix("rows")?, part.grid()?)))
            .collect();
        for pickups in host.parts() {
            let Some(level) = pickups.name.strip_suffix("pickups") else {
                continue;
            };
            let Some(rows) = rows_of.get(level) else {
                continue;
            };
            let mut tiles = rows.tiles().to_vec();
            for index in crate::pickups::places(&pickups).filter_map(|(x, y)| rows.index(x, y)) {
                tiles[index] = b'o';
            }
            host.put_grid(
                format_args!("{level}overlay"),
                Grid::new(rows.width(), &tiles),
            );
        }
        Ok(())
    }
}
