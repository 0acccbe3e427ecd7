//! One level of a user's file, whichever kind of file that is.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ludogen_core::ground::{Error, Listed, Parts, PartsBuf};
use ludogen_core::play::{GameInfo, Tiles, read_level};

use crate::ends::Ends;
use crate::failure::{Failure, Result};
use crate::import::text::TextLegend;
use crate::import::{self, Disk, Drawing, LevelFilter, Mapping, Translation};
use crate::{console, files, parts};

/// The flags that say how level files are read, and the files that have been.
#[derive(Default, clap::Args)]
pub(crate) struct Editor {
    /// Says what a level file's layers, tiles, objects or characters are; `import --write` proposes one
    #[arg(long, value_name = "FILE.toml")]
    pub mapping: Option<PathBuf>,
    /// Which level of a project, or of the pack of --from, to read: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Read the levels of an LDtk world as one map
    #[arg(long)]
    pub world: bool,
    #[command(flatten)]
    pub ends: Ends,
    #[arg(skip)]
    pub disk: Disk,
    #[arg(skip)]
    read: OnceCell<Rc<Mapping>>,
}

impl Editor {
    /// The same flags, with no file read yet.
    pub fn afresh(&self) -> Self {
        Self {
            mapping: self.mapping.clone(),
            level: self.level.clone(),
            world: self.world,
            ends: self.ends,
            ..Self::default()
        }
    }

    /// The flags as they would be typed, each with a space before it.
    pub fn flags(&self) -> String {
        let values = [
            (
                "mapping",
                self.mapping.as_ref().map(|path| path.display().to_string()),
            ),
            ("level", self.level.clone()),
            ("start", self.ends.start.map(|tile| tile.to_string())),
            ("exit", self.ends.exit.map(|exit| exit.to_string())),
        ];
        let flag = |(name, value): (_, Option<String>)| {
            Some(format!(" --{name} {}", console::quoted(value?)))
        };
        let world = self.world.then(|| " --world".to_owned());
        values.into_iter().filter_map(flag).chain(world).collect()
    }

    /// It is empty if there is none.
    pub fn mapping(&self) -> Result<&Rc<Mapping>> {
        if let Some(mapping) = self.read.get() {
            return Ok(mapping);
        }
        let mapping = self.mapping.as_deref().map(Mapping::read).transpose()?;
        Ok(self.read.get_or_init(|| mapping.unwrap_or_default().into()))
    }

    pub fn choice(&self) -> Result<LevelFilter<'_>> {
        Ok(LevelFilter {
            level: self.level.as_deref(),
            is_world: self.world || (self.mapping()?.world && self.level.is_none()),
        })
    }
}

pub(crate) enum Content {
    Text(String),
    Drawn(Box<Drawing>),
}

/// One level of a file, before it is known whose tiles it has.
pub(crate) struct LevelFile {
    /// The file, and the level if the file may have several, for messages.
    pub place: String,
    /// The level's name, or else the file's without its folder and extension.
    name: String,
    pub content: Content,
    mapping: Rc<Mapping>,
    ends: Ends,
}

impl LevelFile {
    /// Every level of a file, a project or a folder, or the one that `--level` names.
    pub fn all(path: &Path, editor: &Editor) -> Result<Vec<Self>> {
        let mut levels = Vec::new();
        for file in import::level_paths(path)? {
            levels.extend(Self::in_file(&file, editor)?);
        }
        Ok(levels)
    }

    fn in_file(path: &Path, editor: &Editor) -> Result<Vec<Self>> {
        let (place, mapping) = (path.display().to_string(), editor.mapping()?);
        let level = |place: String, content: Content| Self {
            place,
            name: match &content {
                Content::Drawn(drawing) if !drawing.name.is_empty() => drawing.name.clone(),
                _ => path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            },
            content,
            mapping: mapping.clone(),
            ends: editor.ends,
        };
        let Some(drawings) = import::read(&editor.disk, path, editor.choice()?)? else {
            if editor.level.is_some() {
                console::note(format_args!(
                    "{place}: --level does not apply to a text level"
                ));
            }
            return Ok(vec![level(place, Content::Text(files::read_text(path)?))]);
        };
        let drawn = |drawing: Drawing| {
            let place = match drawing.name.as_str() {
                "" => place.clone(),
                name => format!("{place}, level {name}"),
            };
            level(place, Content::Drawn(Box::new(drawing)))
        };
        Ok(drawings.into_iter().map(drawn).collect())
    }

    pub fn one(path: &Path, editor: &Editor) -> Result<Self> {
        <[Self; 1]>::try_from(Self::all(path, editor)?)
            .map(|[one]| one)
            .map_err(|all| {
                let names = Listed(all.iter().filter_map(|file| Some(&file.drawing()?.name)));
                let message = match path.is_dir() {
                    true => format!("it has {} levels; give one of their files", all.len()),
                    false => format!(
                        "it has {} levels; read them as one with --world, or choose one with --level: {names}",
                        all.len()
                    ),
                };
                Failure::refused(message).within(path.display())
            })
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        match &self.content {
            Content::Text(_) => None,
            Content::Drawn(drawing) => Some(drawing),
        }
    }

    /// The game that it was exported from.
    pub fn game(&self) -> Option<&str> {
        self.drawing()?.property(import::GAME)
    }

    /// The settings of the described game that it was exported from.
    pub fn rules(&self) -> Result<String> {
        let rules = self.drawing().map(import::rules).transpose();
        Ok(rules
            .map_err(|failure| failure.within(&self.place))?
            .unwrap_or_default())
    }

    /// The mechanic that it was exported with.
    pub fn mechanic(&self) -> Option<&str> {
        self.drawing()?
            .property("mechanic")
            .filter(|text| *text != "none")
    }

    /// It in a game's tiles, with `--start` and `--exit` placed.
    pub fn translate(&self, game: &GameInfo, tiles: Tiles) -> Result<Translation> {
        let read = || {
            if game.tiles.is_empty() {
                let message = format!("`{}` has no tiles to read it as", game.about.id);
                return Err(Failure::refused(message));
            }
            let mut level = match &self.content {
                Content::Text(text) => {
                    TextLegend::of(&self.mapping, game, tiles)?.translate(text)?
                }
                Content::Drawn(drawing) => import::translate(drawing, &self.mapping, game, tiles)?,
            };
            level.text = self.ends.apply(level.text, game)?;
            Ok(level)
        };
        read().map_err(|failure| failure.within(&self.place))
    }

    /// The same, saying what was guessed or lost on the way.
    pub fn read(&self, game: &GameInfo, tiles: Tiles) -> Result<Translation> {
        let level = self.translate(game, tiles)?;
        for note in &level.notes {
            console::note(format_args!("{}: {note}", self.place));
        }
        Ok(level)
    }

    /// Its stored form, with `prefix` before each name, and its tiles as the grid `name`.
    pub fn parts(
        &self,
        game: &GameInfo,
        tiles: Tiles,
        (prefix, name): (&str, &str),
    ) -> Result<Vec<u8>> {
        self.stored(&self.read(game, tiles)?, (game, tiles), (prefix, name))
    }

    /// The same, once it has been read.
    pub fn stored(
        &self,
        Translation { text, parts, .. }: &Translation,
        (game, tiles): (&GameInfo, Tiles),
        (prefix, name): (&str, &str),
    ) -> Result<Vec<u8>> {
        let mut others = Parts::read(parts)?;
        if tiles != Tiles::Whole && !others.bytes().is_empty() {
            let names: Vec<_> = others.iter().map(|part| part.name).collect();
            let (place, names) = (&self.place, Listed(names.iter()));
            console::note(format_args!(
                "{place}: --keep keeps only tiles, and not {names}"
            ));
            others = Parts::default();
        }
        let room =
            text.len() + others.bytes().len() + (others.iter().count() + 1) * PartsBuf::OVERHEAD;
        let stored = parts::stored(room, |out| {
            read_level(text, game, tiles, format_args!("{prefix}{name}"), out)?;
            out.extend(prefix, others)
        });
        stored.map_err(|error| self.refusal(error))
    }

    /// Its tiles as an item of `like` or of `rooms`. It needs no start and no exit. A room has a name.
    pub fn as_example(&self, game: &GameInfo, (list, index): (&str, usize)) -> Result<Vec<u8>> {
        let (text, name) = (self.read(game, Tiles::Sketch)?.text, &self.name);
        let stored = parts::stored(text.len() + name.len() + 2 * PartsBuf::OVERHEAD, |out| {
            read_level(
                &text,
                game,
                Tiles::Sketch,
                format_args!("{list}/{index}/rows"),
                out,
            )?;
            match list {
                "rooms" => out.text(format_args!("{list}/{index}/name"), name),
                _ => Ok(()),
            }
        });
        stored.map_err(|error| {
            self.refusal(error)
                .and("If it is a level of another game, name that with --game.")
        })
    }

    /// An error in its tiles, with what the command offers to mend it.
    pub fn refusal(&self, error: Error) -> Failure {
        let flags = [
            ("no start", "--start X,Y"),
            ("no exit", "--exit X,Y or --exit right"),
        ];
        let flag = flags
            .iter()
            .find(|(lack, _)| error.message().contains(lack));
        let failure = match flag {
            Some((_, flag)) => Failure::refused(format_args!("{error}, or give {flag}")),
            None => error.clone().into(),
        };
        let failure = failure.within(&self.place);
        match self.content {
            Content::Text(_) if error.message().contains("is not a tile") => failure.and(
                "To read it in its own characters, `ludogen import FILE --write legend.toml` proposes a legend for --mapping.",
            ),
            Content::Text(_) => failure,
            Content::Drawn(..) => failure.and("`ludogen import` prints the level as it was read."),
        }
    }
}

/// Whether a path is a pack's, and not that of level files. A pack may have any name.
pub(crate) fn is_pack(path: &Path) -> bool {
    match path.is_dir() {
        true => path.join(files::PACK).exists() || import::level_paths(path).is_err(),
        false => {
            !import::is_level_name(path)
                || files::read_stored(path)
                    .is_ok_and(|it| ludogen_core::job::Pack::read(&it).is_ok())
        }
    }
}
