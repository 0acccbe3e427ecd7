//! Parts on the heap.

use ludogen_core::ground::{self, Design, Grid, Parts, PartsBuf};
use ludogen_core::play::{Game, GameInfo, Input, Tiles, read_level};

/// The stored form of the parts that `fill` adds, which take up to `room` bytes.
pub(crate) fn stored(
    room: usize,
    fill: impl FnOnce(&mut PartsBuf<'_>) -> ground::Result<()>,
) -> ground::Result<Vec<u8>> {
    let mut bytes = vec![0; room];
    let mut parts = PartsBuf::new(&mut bytes);
    fill(&mut parts)?;
    let length = parts.mark();
    bytes.truncate(length);
    Ok(bytes)
}

/// A grid that can be changed.
#[derive(PartialEq, Eq)]
pub(crate) struct Rows {
    pub width: usize,
    pub tiles: Vec<u8>,
}

impl Rows {
    /// A level's text, which needs no start and no exit.
    pub fn read(text: &str, game: &GameInfo) -> ground::Result<Self> {
        let stored = stored(text.len() + PartsBuf::OVERHEAD, |out| {
            read_level(text, game, Tiles::Sketch, "rows", out)
        })?;
        Ok(Self::of(Design::from(Parts::read(&stored)?).grid("rows")?))
    }

    pub fn of(grid: Grid<'_>) -> Self {
        Self {
            width: grid.width(),
            tiles: grid.tiles().to_vec(),
        }
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::new(self.width, &self.tiles)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&level_file(self.grid())).into_owned()
    }
}

/// A grid as a level file.
pub(crate) fn level_file(grid: Grid<'_>) -> Vec<u8> {
    grid.rows()
        .flat_map(|row| [row, b"\n"])
        .collect::<Vec<_>>()
        .concat()
}

/// The stored form of a stage: a level of a game, with a mechanic and some inputs.
pub(crate) fn stage(
    game: &dyn Game,
    mechanic: &str,
    level: Parts<'_>,
    inputs: &[Input],
) -> ground::Result<Vec<u8>> {
    let names = 3 * PartsBuf::OVERHEAD + game.rules().len() + mechanic.len();
    let room = names + level.bytes().len() + Input::part_bytes(inputs.len());
    stored(room, |out| {
        game.write_name(out)?;
        out.text("mechanic", mechanic)?;
        out.extend("", level)?;
        Input::write(inputs, game.info(), "inputs", out)
    })
}
