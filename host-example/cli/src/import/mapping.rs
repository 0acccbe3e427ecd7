//! The user's word on what their layers, tiles and entities are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ludogen_core::ground::Listed;
use ludogen_core::play::{FREE, GameInfo, Role, TileKind, Tiles};
use serde::Deserialize;

use super::drawing::Label;
use crate::failure::{Failure, InFile, Result};
use crate::files;

/// Names that need no mapping, besides those of the game's own tiles.
const USUAL_NAMES: [(Role, &[&str]); 5] = [
    (Role::Empty, &["empty"]),
    (Role::Solid, &["solid", "wall", "walls"]),
    (Role::Hazard, &["hazard", "spike", "spikes"]),
    (Role::Start, &["start", "player"]),
    (Role::Exit, &["exit", "goal"]),
];

/// In a layer's own section, the key of whatever has no other.
pub(super) const OTHERS: &str = "*";

/// From the user's names to those of our tiles.
pub(super) type NameTable = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mapping {
    #[serde(skip)]
    pub path: PathBuf,
    /// The game whose tiles its values are, unless the command names one.
    pub game: Option<String>,
    /// Whether a project's levels are read as one, unless the command chooses among them.
    pub world: bool,
    /// What a cell of a world is when no level covers it.
    pub(super) between: Option<String>,
    /// What a cell is when no layer has anything in it.
    pub(super) blank: Option<String>,
    pub(super) layers: NameTable,
    pub(super) tiles: NameTable,
    pub(super) entities: NameTable,
    /// What things are in one layer.
    pub(super) layer: BTreeMap<String, NameTable>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TileMeaning {
    Ignored,
    Glyph(u8),
}

impl TileMeaning {
    pub fn glyph(self) -> Option<u8> {
        match self {
            Self::Glyph(glyph) => Some(glyph),
            Self::Ignored => None,
        }
    }
}

/// A name as it is compared with ours: editors change the case and the spaces of names.
pub(crate) fn simplified(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The name of each of a game's tiles. Where several are of one kind, the second is `solid_2`.
pub(crate) fn tile_names(game: &GameInfo) -> Vec<String> {
    let name = |(index, kind): (usize, &TileKind)| {
        let earlier = game.tiles[..index].iter();
        match earlier.filter(|other| other.name == kind.name).count() {
            0 => kind.name.to_owned(),
            count => format!("{}_{}", kind.name, count + 1),
        }
    };
    game.tiles.iter().enumerate().map(name).collect()
}

/// The value of a mapping that has this meaning.
pub(super) fn name(meaning: TileMeaning, game: &GameInfo) -> String {
    let index = (game.tiles.iter()).position(|kind| Some(kind.glyph) == meaning.glyph());
    match (
        meaning,
        index.map(|index| tile_names(game).swap_remove(index)),
    ) {
        (TileMeaning::Ignored, _) => "ignore".into(),
        (_, Some(name)) => name.replace("optional exit", "exit"),
        (_, None) => "free".into(),
    }
}

/// What a name means to a game.
pub(super) fn meaning(name: &str, game: &GameInfo) -> Option<TileMeaning> {
    let name = simplified(name);
    let own = tile_names(game)
        .iter()
        .position(|own| simplified(own) == name);
    let usual = USUAL_NAMES
        .iter()
        .find(|(_, names)| names.contains(&name.as_str()));
    let glyph = own
        .map(|index| game.tiles[index].glyph)
        .or_else(|| game.glyph(usual?.0));
    glyph
        .or(Some(game.free()).filter(|free| name == "free" && *free != 0))
        .map(TileMeaning::Glyph)
}

/// What a mapping may say that something is.
pub(super) fn choices(game: &GameInfo, tiles: Tiles) -> String {
    let names = tile_names(game);
    let free = (tiles != Tiles::Whole && game.role(FREE).is_none()).then_some("free");
    Listed(
        names
            .iter()
            .map(String::as_str)
            .chain(free)
            .chain(["ignore"]),
    )
    .to_string()
}

/// The set, and the first and last numbers, of `SET:NUMBER` or `SET:FIRST-LAST`.
fn range(key: &str) -> Option<(&str, u32, u32)> {
    let (set, numbers) = key.rsplit_once(':')?;
    let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
    Some((set, first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// The entry for a label: by `NAME TAG`, by name, by the narrowest range of numbers, then by tag.
pub(super) fn entry<'t>(table: &'t NameTable, label: &Label) -> Option<(&'t String, &'t String)> {
    // A one-way platform is often marked as colliding too.
    let tagged = |prefix: &str| {
        let found =
            (label.tags.iter()).filter_map(|tag| table.get_key_value(&format!("{prefix}{tag}")));
        found.min_by_key(|(_, value)| {
            ["solid", "empty", "ignore"]
                .iter()
                .position(|it| it == value)
        })
    };
    let numbered = || {
        let (own, number) = label.number.as_ref()?;
        let width = |key: &str| {
            let (set, first, last) = range(key)?;
            (set == own && (first..=last).contains(number)).then(|| last - first)
        };
        let fits = (table.iter()).filter_map(|entry| Some((width(entry.0)?, entry)));
        Some(fits.min()?.1)
    };
    (label
        .names
        .iter()
        .find_map(|name| tagged(&format!("{name} "))))
    .or_else(|| {
        label
            .names
            .iter()
            .find_map(|name| table.get_key_value(name))
    })
    .or_else(numbered)
    .or_else(|| tagged(""))
}

impl Mapping {
    pub fn read(path: &Path) -> Result<Self> {
        let mapping: Self = toml::from_str(&files::read_text(path)?)
            .map_err(|error| Failure::refused(error.to_string().trim_end()))
            .in_file(path)?;
        Ok(Self {
            path: path.to_owned(),
            ..mapping
        })
    }

    /// The file that `game` names, if there is one.
    pub fn game_file(&self) -> Option<PathBuf> {
        Some(self.path.with_file_name("").join(self.game.as_ref()?)).filter(|path| path.is_file())
    }

    /// The set and the first number of each key that is a range of tiles.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, u32)> {
        let keys = self
            .layer
            .values()
            .chain([&self.tiles])
            .flat_map(NameTable::keys);
        keys.filter_map(|key| range(key).map(|(set, first, _)| (set, first)))
    }

    /// What one of its values means.
    pub(super) fn value(
        &self,
        key: &str,
        value: &str,
        game: &GameInfo,
        tiles: Tiles,
    ) -> Result<TileMeaning> {
        match meaning(value, game) {
            _ if simplified(value) == "ignore" => Ok(TileMeaning::Ignored),
            Some(meaning)
                if meaning != TileMeaning::Glyph(game.free()) || tiles != Tiles::Whole =>
            {
                Ok(meaning)
            }
            _ => Err(Failure::refused(format_args!(
                "`{key}` cannot be \"{value}\" here; use one of {}",
                choices(game, tiles)
            )))
            .in_file(&self.path),
        }
    }
}
