//! `--start`, `--exit` and `--free`: placing what a level file lacks.

use std::fmt::{self, Display};
use std::str::FromStr;

use ludogen_core::ground::Grid;
use ludogen_core::play::{GameInfo, Role};

use crate::failure::{Failure, Result};
use crate::game_file;
use crate::parts::Rows;

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy)]
pub(crate) struct TileAt(i32, i32);

impl FromStr for TileAt {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
        let pair = text.split_once(',');
        let tile = pair.and_then(|(x, y)| Some(Self(number(x)?, number(y)?)));
        tile.ok_or("write a column and a row, such as 2,12; they count from 0 at the top left")
    }
}

/// A rectangle of tiles, by two opposite corners.
#[derive(Clone, Copy)]
pub(crate) struct TileCorners(TileAt, TileAt);

impl FromStr for TileCorners {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let corners = text.split_once("..");
        let area = corners.and_then(|(from, to)| Some(Self(from.parse().ok()?, to.parse().ok()?)));
        area.ok_or("write two corners, such as 2,3..12,9; they count from 0 at the top left")
    }
}

impl TileCorners {
    /// The indices of its tiles.
    pub fn tiles(self, grid: Grid<'_>) -> Result<Vec<usize>> {
        let Self(from, to) = self;
        from.index(grid).and(to.index(grid))?;
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        let row = |y| span(from.0, to.0).filter_map(move |x| grid.index(x, y));
        Ok(span(from.1, to.1).flat_map(row).collect())
    }
}

impl Display for TileAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl TileAt {
    fn index(self, grid: Grid<'_>) -> Result<usize> {
        let (Self(x, y), right, bottom) = (self, grid.width() - 1, grid.height() - 1);
        grid.index(x, y).ok_or_else(|| {
            Failure::refused(format_args!(
                "{x},{y} is outside the level, whose tiles run from 0,0 to {right},{bottom}"
            ))
        })
    }
}

const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

#[derive(Clone, Copy)]
pub(crate) enum Exit {
    At(TileAt),
    Side(&'static str),
}

impl FromStr for Exit {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let side = SIDES.iter().find(|side| side.eq_ignore_ascii_case(text));
        match side {
            Some(side) => Ok(Self::Side(side)),
            None => (text.parse().map(Self::At))
                .map_err(|form| format!("{form}. Or name a side: {}", SIDES.join(", "))),
        }
    }
}

impl Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(tile) => tile.fmt(f),
            Self::Side(side) => f.write_str(side),
        }
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Ends {
    /// Start on this tile, counting from 0 at the top left
    #[arg(long, value_name = "X,Y")]
    pub start: Option<TileAt>,
    /// Put the exit on this tile, or along a side: right, left, top or bottom
    #[arg(long, value_name = "X,Y|SIDE")]
    pub exit: Option<Exit>,
}

struct RowsDraft<'a> {
    game: &'a GameInfo,
    rows: Rows,
}

impl RowsDraft<'_> {
    fn is_open(&self, index: usize) -> bool {
        self.game.role(self.rows.tiles[index]) == Some(Role::Empty)
    }

    /// Takes away what the level has for this role, and gives the character that draws it.
    fn clear(&mut self, role: Role) -> Result<u8> {
        let Some((glyph, empty)) = self.game.glyph(role).zip(self.game.glyph(Role::Empty)) else {
            let id = self.game.about.id;
            return Err(Failure::refused(format_args!("`{id}` has no such tile")));
        };
        for tile in &mut self.rows.tiles {
            if self.game.role(*tile) == Some(role) {
                *tile = empty;
            }
        }
        Ok(glyph)
    }

    fn put(&mut self, role: Role, TileAt(x, y): TileAt) -> Result<()> {
        let glyph = self.clear(role)?;
        let index = TileAt(x, y).index(self.rows.grid())?;
        let mut kinds = self.game.tiles.iter();
        match kinds.find(|kind| kind.glyph == self.rows.tiles[index]) {
            Some(kind) if kind.role != Role::Empty => Err(Failure::refused(format_args!(
                "the tile at {x},{y} is `{}`; choose an empty one, counting from 0,0 at the top left",
                kind.name
            ))),
            _ => {
                self.rows.tiles[index] = glyph;
                Ok(())
            }
        }
    }

    /// Makes exits of the empty tiles that are furthest toward a side.
    fn line(&mut self, side: &str) -> Result<()> {
        let glyph = self.clear(Role::Exit)?;
        let (width, height) = (self.rows.width, self.rows.grid().height());
        let depth = |index: usize| match side {
            "left" => index % width,
            "right" => width - 1 - index % width,
            "top" => index / width,
            _ => height - 1 - index / width,
        };
        let open: Vec<_> = (0..self.rows.tiles.len())
            .filter(|at| self.is_open(*at))
            .collect();
        let least = open.iter().map(|index| depth(*index)).min();
        // A described game's edge is an exit already, unless a wall closes it off.
        if self.game.about.id != game_file::GAME || least != Some(0) {
            for index in open.into_iter().filter(|at| Some(depth(*at)) == least) {
                self.rows.tiles[index] = glyph;
            }
        }
        Ok(())
    }
}

impl Ends {
    pub fn is_empty(&self) -> bool {
        self.start.is_none() && self.exit.is_none()
    }

    /// The setting that makes a described game's edge an exit.
    pub fn setting(&self) -> Option<String> {
        match self.exit? {
            Exit::Side(side) => Some(format!("edges.{side}=exit")),
            Exit::At(_) => None,
        }
    }

    /// A level's text, with these in place of its own start and exit.
    pub fn apply(&self, text: String, game: &GameInfo) -> Result<String> {
        if self.is_empty() {
            return Ok(text);
        }
        let rows = Rows::read(&text, game)?;
        let mut draft = RowsDraft { game, rows };
        if let Some(tile) = self.start {
            (draft.put(Role::Start, tile)).map_err(|failure| failure.within("--start"))?;
        }
        match self.exit {
            Some(Exit::At(tile)) => draft.put(Role::Exit, tile),
            Some(Exit::Side(side)) => draft.line(side),
            None => Ok(()),
        }
        .map_err(|failure| failure.within("--exit"))?;
        Ok(draft.rows.text())
    }
}
