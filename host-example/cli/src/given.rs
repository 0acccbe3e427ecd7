//! Level files, as the parts that a job is given.

use std::path::Path;
use std::rc::Rc;

use ludogen_core::ground::{Error, Listed, Parts, PartsBuf};
use ludogen_core::job::Registry;
use ludogen_core::play::{Game, GameInfo, Tiles, read_level};

use crate::args::{Drawn, Editor};
use crate::ends::Ends;
use crate::failure::{Failure, Result};
use crate::import::{self, Drawing, Mapping};
use crate::{console, files, game_file, parts};

/// The game whose levels a recipe works on.
pub(crate) fn game<'r>(
    registry: &'r Registry<'r>,
    recipe: &str,
    settings: &str,
) -> Result<&'r dyn Game> {
    let id = match registry.params(recipe, settings)?.text("game") {
        "" if registry.library().game(recipe).is_ok() => recipe,
        "" => "platformer",
        id => id,
    };
    Ok(game_file::described(registry.library(), id, settings)?)
}

/// The stored form of the files that `--keep`, `--like` and `--templates` name.
pub(crate) fn drawn(
    registry: &Registry<'_>,
    (recipe, settings): (&str, &str),
    Drawn {
        keep,
        like,
        templates,
        editor,
    }: &Drawn,
) -> Result<Vec<u8>> {
    // The shared recipe's species place whatever a kept level leaves out.
    let is_shared = registry.recipe(recipe)?.shared().is_some();
    if templates.is_some() && !is_shared {
        let message = format!("`{recipe}` is not built from templates; leave out --templates");
        return Err(Failure::refused(message));
    }
    let tiles = if is_shared {
        Tiles::Sketch
    } else {
        Tiles::Partial
    };
    let mut stored = Vec::new();
    for (path, name) in [(keep, "keep"), (templates, "templates")] {
        if let Some(path) = path {
            let game = game(registry, recipe, settings)?.info();
            stored.extend(LevelFile::one(path, editor)?.parts(game, tiles, ("", name))?);
        }
    }
    if !like.is_empty() && recipe != "puzzle" {
        let message =
            format!("only `puzzle` designs from examples, and not `{recipe}`; leave out --like");
        return Err(Failure::refused(message));
    }
    let mut examples = Vec::new();
    for path in like {
        examples.extend(LevelFile::all(path, editor)?);
    }
    for (index, example) in examples.iter().enumerate() {
        stored.extend(example.as_example(game(registry, recipe, settings)?.info(), index)?);
    }
    if stored.is_empty() && (editor.mapping.is_some() || editor.level.is_some()) {
        let message =
            "--mapping and --level say how to read the file of --keep or --like, and there is none";
        return Err(Failure::refused(message));
    }
    // A described game's edge can be an exit in levels that are yet to be made.
    let is_edge = editor.ends.start.is_none()
        && (editor.ends.setting()).is_some_and(|line| settings.contains(&line));
    if stored.is_empty() && !editor.ends.is_empty() && !is_edge {
        let message = "--start and --exit place tiles in the file of --keep, and there is none";
        return Err(Failure::refused(message));
    }
    Ok(stored)
}

enum Content {
    Text(String),
    Drawn(Box<Drawing>, Rc<Mapping>),
}

/// One level of a file, before it is known whose tiles it has.
pub(crate) struct LevelFile {
    /// The file, and the level if the file may have several, for messages.
    pub place: String,
    content: Content,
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
        let (place, ends) = (path.display().to_string(), editor.ends);
        let Some(drawings) = import::read(path, editor.level.as_deref())? else {
            if editor.mapping.is_some() || editor.level.is_some() {
                console::note(format_args!(
                    "{place}: --mapping and --level do not apply to a text level"
                ));
            }
            let content = Content::Text(files::read_text(path)?);
            return Ok(vec![Self {
                place,
                content,
                ends,
            }]);
        };
        let mapping = editor.mapping.as_deref().map(Mapping::read).transpose()?;
        let mapping = Rc::new(mapping.unwrap_or_default());
        let level = |drawing: Drawing| Self {
            place: match drawing.name.as_str() {
                "" => place.clone(),
                name => format!("{place}, level {name}"),
            },
            content: Content::Drawn(Box::new(drawing), mapping.clone()),
            ends,
        };
        Ok(drawings.into_iter().map(level).collect())
    }

    pub fn one(path: &Path, editor: &Editor) -> Result<Self> {
        <[Self; 1]>::try_from(Self::all(path, editor)?)
            .map(|[one]| one)
            .map_err(|all| {
                let names = Listed(all.iter().filter_map(|file| Some(&file.drawing()?.name)));
                let message = format!(
                    "it has {} levels; choose one with --level: {names}",
                    all.len()
                );
                Failure::refused(message).within(path.display())
            })
    }

    fn drawing(&self) -> Option<&Drawing> {
        match &self.content {
            Content::Text(_) => None,
            Content::Drawn(drawing, _) => Some(drawing),
        }
    }

    pub fn is_text(&self) -> bool {
        self.drawing().is_none()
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

    /// Its rows as text, and its other parts. What an editor's level lost on the way is said.
    pub fn rows(&self, game: &GameInfo, tiles: Tiles) -> Result<(String, Vec<u8>)> {
        if game.tiles.is_empty() {
            let message = format!("`{}` has no tiles to read it as", game.about.id);
            return Err(Failure::refused(message).within(&self.place));
        }
        let placed =
            |text| (self.ends.apply(text, game)).map_err(|failure| failure.within(&self.place));
        let (drawing, mapping) = match &self.content {
            Content::Text(text) => return Ok((placed(text.clone())?, Vec::new())),
            Content::Drawn(drawing, mapping) => (drawing, mapping),
        };
        let level = import::translate(drawing, mapping, game, tiles);
        let level = level.map_err(|failure| failure.within(&self.place))?;
        for note in &level.notes {
            console::note(format_args!("{}: {note}", self.place));
        }
        Ok((placed(level.text)?, level.parts))
    }

    /// Its stored form, with `prefix` before each name, and its tiles as the grid `name`.
    pub fn parts(
        &self,
        game: &GameInfo,
        tiles: Tiles,
        (prefix, name): (&str, &str),
    ) -> Result<Vec<u8>> {
        let (text, others) = self.rows(game, tiles)?;
        let mut others = Parts::read(&others)?;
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
            read_level(&text, game, tiles, format_args!("{prefix}{name}"), out)?;
            out.extend(prefix, others)
        });
        stored.map_err(|error| self.refusal(error))
    }

    /// Its tiles as one of the examples to design from. It needs no start and no exit.
    fn as_example(&self, game: &GameInfo, index: usize) -> Result<Vec<u8>> {
        let (text, _) = self.rows(game, Tiles::Sketch)?;
        let stored = parts::stored(text.len() + PartsBuf::OVERHEAD, |out| {
            read_level(
                &text,
                game,
                Tiles::Sketch,
                format_args!("like/{index}/rows"),
                out,
            )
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
            None => error.into(),
        };
        let failure = failure.within(&self.place);
        match self.content {
            Content::Text(_) => failure,
            Content::Drawn(..) => failure.and("`ludogen import` prints the level as it was read."),
        }
    }
}
