//! From `--config`, `--game` and `--set` to the core's lines of `key=value`.

use std::collections::BTreeMap;
use std::path::Path;

use ludogen_core::ground::{Code, Error};
use ludogen_core::job::Registry;
use toml::{Spanned, Value};

use crate::args::Parameters;
use crate::failure::{Failure, InFile, Result};
use crate::files;
use crate::game_file::{self, GAME, spelt};
use crate::level_file::{Editor, LevelFile};

const GAME_FILES: &str = "To change how the hero moves, describe the game in a file, and give \
    --game FILE.toml: such as `height = 4.3` under [jump]. `ludogen list custom` names the keys, \
    and docs/game-files.md explains them.";

struct UserSetting {
    line: String,
    /// Where the user wrote it, for messages.
    origin: String,
}

/// What the user set, weakest first.
#[derive(Default)]
pub(crate) struct Settings {
    list: Vec<UserSetting>,
    /// The config file's `seed`.
    pub seed: Option<u64>,
}

impl Settings {
    /// Unless the user chooses a game, the mapping's holds, or else the one that `level` was exported from.
    pub fn read(
        registry: &Registry<'_>,
        parameters: &Parameters,
        (level, editor): (Option<&LevelFile>, &Editor),
    ) -> Result<Self> {
        let mut settings = Self::default();
        if let Some(game) = level.and_then(LevelFile::game) {
            settings.push(format!("game={game}"), "the level's `game`")?;
        }
        let exported = settings.list.len();
        if let Some(path) = &parameters.config {
            settings.read_config(path)?;
        }
        if let Some(game) = &parameters.game {
            settings.choose_game(registry, game)?;
        }
        for line in &parameters.set {
            if key(line) == "seed" {
                return Err(
                    Failure::refused("the seed is not a parameter; give it with --seed")
                        .within("--set"),
                );
            }
            settings.push(line.clone(), "--set")?;
        }
        let is_chosen = (settings.list[exported..].iter()).any(|it| key(&it.line) == "game");
        let mapping = editor.mapping()?;
        if let Some(game) = mapping.game.as_deref().filter(|_| !is_chosen) {
            let mut named = Self::default();
            (named.choose_game(registry, &mapping.game_file().unwrap_or(game.into())))
                .map_err(|failure| failure.within(mapping.path.display()))?;
            settings.list.splice(..exported, named.list);
        } else if let Some(level) = level.filter(|_| !is_chosen) {
            let setting = |line: &str| UserSetting {
                line: line.into(),
                origin: format!("{}: its game", level.place),
            };
            (settings.list).splice(exported..exported, level.rules()?.lines().map(setting));
        }
        if let Some(line) = editor
            .ends
            .setting()
            .filter(|_| settings.game() == Some(GAME))
        {
            settings.push(line, "--exit")?;
        }
        Ok(settings)
    }

    /// A name that no game has is a file's, if it looks like one or there is one.
    fn choose_game(&mut self, registry: &Registry<'_>, game: &Path) -> Result<()> {
        let (library, id) = (registry.library(), game.to_string_lossy());
        let is_toml = (game.extension()).is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        if library.game(&id).is_ok() || !(is_toml || game.exists()) {
            library.game(&id).map_err(|error| {
                let failure = Failure::from(error).within("--game");
                failure.and("It may also name a game file, such as hero.toml.")
            })?;
            return self.push(format!("game={id}"), "--game");
        }
        self.push(format!("game={GAME}"), &id)?;
        for entry in game_file::read(game, game_file::keys(library)?)? {
            let origin = format!("{id}: line {}", entry.line);
            self.push(format!("{}={}", entry.key, entry.value), &origin)?;
        }
        Ok(())
    }

    /// Puts lines beneath the user's own. A game that the user chose takes their place.
    pub fn inherit(&mut self, mut lines: Vec<String>, origin: &str) {
        let inherited = lines.iter().rfind(|line| key(line) == "game");
        if inherited
            .zip(self.last("game"))
            .is_some_and(|(line, own)| *line != own.line)
        {
            lines.clear();
        }
        let setting = |line| UserSetting {
            line,
            origin: origin.into(),
        };
        self.list.splice(..0, lines.into_iter().map(setting));
    }

    /// Adds `--mechanic`, if it is given.
    pub fn with_mechanic(mut self, mechanic: Option<&str>) -> Result<Self> {
        if let Some(mechanic) = mechanic {
            self.push(format!("mechanic={mechanic}"), "--mechanic")?;
        }
        Ok(self)
    }

    /// The setting of a key that counts.
    fn last(&self, name: &str) -> Option<&UserSetting> {
        self.list.iter().rfind(|setting| key(&setting.line) == name)
    }

    fn game(&self) -> Option<&str> {
        Some(self.last("game")?.line.split_once('=')?.1.trim())
    }

    pub fn push(&mut self, line: String, origin: &str) -> Result<()> {
        if line.trim().contains('\n') {
            return Err(Failure::refused("a value must be on one line").within(origin));
        }
        let origin = origin.to_owned();
        self.list.push(UserSetting { line, origin });
        Ok(())
    }

    fn read_config(&mut self, path: &Path) -> Result<()> {
        let text = files::read_text(path)?;
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text)
            .map_err(|error| Failure::refused(error.to_string().trim_end()))
            .in_file(path)?;
        let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        for (key, value) in &table {
            let line = 1 + breaks.partition_point(|at| *at < key.span().start);
            let origin = format!("{}: line {line}", path.display());
            if key.as_ref() == "seed" {
                let seed = spelt(value).and_then(|seed| seed.parse().ok());
                let refusal = || Failure::refused("`seed` is a whole number from 0 up");
                self.seed = Some(seed.ok_or_else(|| refusal().within(&origin))?);
            } else {
                self.push_value(key.as_ref(), value, &origin)?;
            }
        }
        Ok(())
    }

    /// To TOML a key with dots, as a plugin's may be, is a table within a table.
    fn push_value(&mut self, key: &str, value: &Value, origin: &str) -> Result<()> {
        match (value, spelt(value)) {
            (Value::Table(table), _) => table.iter().try_for_each(|(inner, value)| {
                self.push_value(&format!("{key}.{inner}"), value, origin)
            }),
            (_, Some(value)) => self.push(format!("{key}={value}"), origin),
            (_, None) => {
                let message = format!("`{key}` must be a number, a string or a list of them");
                Err(Failure::refused(message).within(origin))
            }
        }
    }

    /// The lines, once the recipe has accepted them.
    pub fn checked(&self, registry: &Registry<'_>, recipe: &str) -> Result<String> {
        registry.recipe(recipe)?;
        let lines = |wanted: &dyn Fn(&str) -> bool| {
            let lines = self.list.iter().map(|setting| setting.line.as_str());
            lines
                .filter(|line| wanted(line))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let all = lines(&|_| true);
        let params = registry.params(recipe, &all);
        let error = match params.map(|params| params.text("game") == GAME) {
            Ok(false) => return Ok(all),
            Ok(true) => match game_file::described(registry.library(), GAME, &all) {
                Ok(_) => return Ok(all),
                Err(error) => return Err(self.blame_rules(error)),
            },
            Err(error) => error,
        };
        // The line at fault gives the same error alone, or with the game and species that own its key.
        let owners = lines(&|line| ["game", "species"].contains(&key(line)));
        let gives_it = |lines: &str| registry.params(recipe, lines).err().as_ref() == Some(&error);
        let alone = self.list.iter().find(|setting| gives_it(&setting.line));
        let culprit = alone.or_else(|| {
            let mut list = self.list.iter();
            list.find(|setting| gives_it(&format!("{owners}\n{}", setting.line)))
        });
        let Some(culprit) = culprit else {
            return Err(error.into());
        };
        let name = key(&culprit.line);
        if error.code() != Code::UnknownName || !self.is_about_moving(registry, recipe, name)? {
            return Err(Failure::from(error).within(&culprit.origin));
        }
        let refusal = match name {
            "game" => Failure::refused(format_args!(
                "`{recipe}` plays its own game; choose another recipe, such as `puzzle`"
            )),
            _ => Failure::refused(format_args!(
                "unknown parameter `{name}`: the rules of a built-in game are fixed"
            ))
            .and(GAME_FILES),
        };
        Err(refusal.within(&culprit.origin))
    }

    /// Whether a key that the recipe lacks would choose the game, or change a built-in one's rules.
    fn is_about_moving(&self, registry: &Registry<'_>, recipe: &str, name: &str) -> Result<bool> {
        let (library, params) = (registry.library(), registry.params(recipe, "")?);
        let has = |name: &str| params.all().any(|param| param.name == name);
        if has(name) || !has("game") {
            return Ok(name == "game" && !has(name));
        }
        let mut fields = library.game("platformer")?.info().fields.iter();
        let mut keys = game_file::keys(library)?.iter();
        Ok(self.game().unwrap_or(params.text("game")) == "platformer"
            && (fields.any(|field| field.name == name) || keys.any(|key| key.name == name)))
    }

    /// An error in a described game's rules quotes the keys at fault, the likeliest first.
    fn blame_rules(&self, error: Error) -> Failure {
        let quoted = error.message().split('`').skip(1).step_by(2);
        let culprit = quoted.chain(["game"]).find_map(|name| self.last(name));
        match culprit {
            Some(setting) => Failure::from(error).within(&setting.origin),
            None => error.into(),
        }
    }
}

fn key(line: &str) -> &str {
    line.split_once('=').map_or(line, |(key, _)| key).trim()
}
