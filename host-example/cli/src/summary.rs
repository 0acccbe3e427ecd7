//! What there is to say about a pack, for the terminal and the page alike.

use std::path::PathBuf;
use std::sync::Arc;

use ludogen_core::ground::{Grid, Listed, Parts};
use ludogen_core::job::Pack;
use ludogen_core::play::{Game, Library};
use serde_json::Value;

use crate::console::{inert, quoted};
use crate::theme::{self, Dress, Framing, Media};
use crate::{asked, game_file, json};

/// The grids that flags of the same name give, and the files in which the page's command finds them.
pub(crate) const DRAWN: [(&str, &str); 2] = [
    ("keep", "kept-tiles.txt"),
    ("templates", "kept-templates.txt"),
];
/// The recipe of a pack that holds level files as they were drawn. It proves nothing.
pub(crate) const UNPACKED: &str = "drawn";

pub(crate) const GALLERY: &str = "gallery";

/// The recipe that made a pack's levels.
pub(crate) fn made_by<'a>(pack: &Pack<'a>) -> &'a str {
    if pack.recipe() == GALLERY {
        asked::setting(pack, "recipe").unwrap_or("puzzle")
    } else {
        pack.recipe()
    }
}

/// The keys that have a place of their own, and so are not among the facts.
const PLACED: &[&str] = &[
    "title",
    "game",
    game_file::RULES,
    "rows",
    "inputs",
    "name",
    "description",
    "mechanic",
    "proved",
    "levels",
    "rules",
    "taste",
];

/// What a level was designed and checked against, which its `targets` sum up for a reader.
const WORKINGS: &[&str] = &[
    "at_least", "at_most", "brief", "before", "axes", "cell", "measures",
];

/// Some parts, read as a whole result, a level, or an entry of a catalogue.
pub(crate) struct SummaryEntry(pub Value);

impl SummaryEntry {
    /// A text, or nothing.
    pub fn text(&self, key: &str) -> String {
        inert(self.0[key].as_str().unwrap_or_default())
    }

    /// The mechanic, or nothing for a plain level.
    pub fn mechanic(&self) -> String {
        let mechanic = Some(self.text("mechanic"));
        mechanic.filter(|text| text != "none").unwrap_or_default()
    }

    fn others(&self) -> impl Iterator<Item = (&String, &Value)> {
        let all = self.0.as_object().into_iter().flatten();
        all.filter(|(key, _)| PLACED.iter().chain(WORKINGS).all(|other| other != key))
    }

    /// Every other value and record, by name. Tables and grids are left to the JSON.
    pub fn facts(&self) -> Vec<(String, String)> {
        let facts = self
            .others()
            .map(|(key, value)| (label(key), in_words(value)));
        facts.filter(|(_, words)| !words.is_empty()).collect()
    }

    /// What a player must know, a sentence each: its `rules`, and each item of any list that has
    /// a `name` or a `description`.
    pub fn rules(&self) -> Vec<String> {
        let text = self.text("rules").replace(". ", ".\n");
        let mut rules: Vec<_> = text.lines().map(String::from).collect();
        let lists = self
            .others()
            .map(|(_, list)| list)
            .chain([&self.0["rules"]]);
        for item in lists.filter_map(Value::as_array).flatten() {
            let words = ["name", "description"].map(|key| item[key].as_str());
            let words: Vec<_> = words.into_iter().flatten().collect();
            rules.push(inert(&words.join(": ")));
        }
        let sentences = self.0["rules"].as_array().into_iter().flatten();
        rules.extend(sentences.filter_map(Value::as_str).map(inert));
        rules.retain(|rule| !rule.is_empty());
        rules
    }

    /// Every list of named things, such as a catalogue of mechanics.
    pub fn lists(&self) -> Vec<(String, Vec<Self>)> {
        let named = self
            .others()
            .filter(|(_, list)| list[0]["name"].is_string());
        let entries = |list: &Value| {
            list.as_array()
                .into_iter()
                .flatten()
                .cloned()
                .map(Self)
                .collect()
        };
        named
            .map(|(key, list)| (key.clone(), entries(list)))
            .collect()
    }
}

/// To four significant digits, unless it is whole.
pub(crate) fn rounded(number: f64) -> String {
    let short = format!("{number:.3e}")
        .parse()
        .ok()
        .filter(|_| number.fract() != 0.0);
    short.unwrap_or(number).to_string()
}

/// What a person would call a key of the JSON.
fn label(key: &str) -> String {
    match key {
        "actions" => "inputs".into(),
        "toggles" => "uses of the mechanic".into(),
        "path_px" => "route in pixels".into(),
        "slack_frames" => "tightest timing window in frames".into(),
        "exit_steps" => "steps to the exit".into(),
        "targets" => "aimed for".into(),
        "demands" => "held to".into(),
        "min_slack" => "least timing window in frames".into(),
        "detail" => "fineness of the gallery's bins".into(),
        "without" => "without what it needs".into(),
        "trap_search" => "soft locks".into(),
        _ => key.replace('_', " "),
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => inert(text),
        Value::Number(number) if number.is_f64() => rounded(number.as_f64().unwrap_or_default()),
        Value::Object(record) => {
            let words = record.iter().map(|(key, value)| (key, in_words(value)));
            let words = words.filter(|(_, words)| !words.is_empty());
            let words: Vec<_> = words
                .map(|(key, words)| format!("{} {words}", label(key)))
                .collect();
            Listed(words.iter()).to_string()
        }
        Value::Array(_) | Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A piece of a result that can be drawn.
pub(crate) struct ShownLevel<'a> {
    /// Its place in the pack, from 1.
    pub number: usize,
    pub parts: Parts<'a>,
    pub entry: SummaryEntry,
    pub dress: Option<Arc<Dress>>,
}

impl<'a> ShownLevel<'a> {
    pub fn of(parts: Parts<'a>, number: usize) -> Self {
        Self {
            number,
            parts,
            entry: SummaryEntry(json::object(parts)),
            dress: None,
        }
    }

    /// The number of its world, which picks its colours.
    pub fn world(&self) -> u64 {
        self.entry.0["world"].as_u64().unwrap_or(1)
    }

    /// What a player calls its mechanic, if it has one.
    pub fn mechanic_name(&self) -> Option<String> {
        let mechanic = Some(self.entry.mechanic()).filter(|mechanic| !mechanic.is_empty())?;
        let name = Some(self.entry.text("name")).filter(|name| !name.is_empty());
        Some(name.unwrap_or(mechanic))
    }

    /// The name of a file that holds it.
    pub fn file_name(&self, extension: &str) -> String {
        format!("level-{:02}.{extension}", self.number)
    }

    /// Its game, if that is loaded.
    pub fn game<'l>(&self, library: Library<'l>) -> Option<&'l dyn Game> {
        let rules = self.parts.text(game_file::RULES).unwrap_or_default();
        game_file::described(library, self.parts.text("game")?, rules).ok()
    }

    /// What a repair has made of each tile that it changed.
    pub fn changes(&self, library: Library<'_>) -> Vec<String> {
        let sentence = |change: &Value| {
            let (x, y) = (change["x"].as_i64()?, change["y"].as_i64()?);
            let glyph = self.parts.get("rows")?.grid()?.get(x as i32, y as i32)?;
            let kind =
                (self.game(library)?.info().tiles.iter()).find(|kind| kind.glyph == glyph)?;
            Some(format!("Column {x}, row {y} becomes `{}`.", kind.name))
        };
        match self.entry.0["changes"].as_array() {
            Some(changes) if changes.is_empty() => vec!["Nothing had to change.".into()],
            changes => changes.into_iter().flatten().filter_map(sentence).collect(),
        }
    }

    /// What its game says of itself, unless its rules say that already.
    pub fn goal(&self, library: Library<'_>) -> &'static str {
        let help = self.game(library).map(|game| game.info().about.help);
        help.filter(|help| !self.entry.text("rules").contains(help))
            .unwrap_or_default()
    }
}

/// The stages of a result, and its pieces that have `rows` but no game.
pub(crate) fn levels(results: Parts<'_>) -> Vec<ShownLevel<'_>> {
    let mut pieces: Vec<_> = results.groups("levels").collect();
    if pieces.is_empty() {
        pieces.push(results);
    }
    pieces.retain(|parts| parts.get("game").or(parts.get("rows")).is_some());
    (pieces
        .into_iter()
        .zip(1..)
        .map(|(parts, number)| ShownLevel::of(parts, number)))
    .collect()
}

pub(crate) struct Summary<'a> {
    pub pack: Pack<'a>,
    /// What the result says outside its levels. Empty if it is one level as a whole.
    pub whole: SummaryEntry,
    pub title: String,
    pub levels: Vec<ShownLevel<'a>>,
    pub framing: Framing,
    pub media: Media,
    /// The stage that a repair began from.
    unrepaired: Option<Vec<u8>>,
}

impl<'a> Summary<'a> {
    pub fn new(pack: Pack<'a>) -> Self {
        let levels = levels(pack.parts());
        let mut whole = SummaryEntry(json::object(pack.parts()));
        let framing = Framing::of(&pack);
        let title = Some(framing.title().map_or(whole.text("title"), inert));
        let title = title.filter(|title| !title.is_empty());
        if levels.first().is_some_and(|level| level.entry.0 == whole.0) {
            whole.0 = Value::Null;
        }
        Self {
            pack,
            whole,
            title: title.unwrap_or_else(|| inert(pack.recipe())),
            levels,
            framing,
            media: Media::default(),
            unrepaired: crate::marks::before_repair(&pack).ok().flatten(),
        }
    }

    /// The level that a repair began from.
    pub fn before(&self) -> Option<ShownLevel<'_>> {
        Some(ShownLevel::of(
            Parts::read(self.unrepaired.as_ref()?).ok()?,
            1,
        ))
    }

    /// The same, with its levels in the looks and sounds of its theme, if it has one.
    pub fn dressed(mut self, media: Media) -> Self {
        let theme = &self.framing.theme;
        for level in self.levels.iter_mut().filter(|_| !theme.is_null()) {
            level.dress = Some(theme::dress(theme, &media, (level.parts, &level.entry.0)).into());
        }
        Self { media, ..self }
    }

    /// The recipe, seed and hash, and whether the job gave up.
    pub fn byline(&self) -> String {
        if self.pack.recipe() == UNPACKED {
            return "As drawn. `ludogen check` says whether they can be won.".into();
        }
        let (recipe, seed) = (inert(self.pack.recipe()), self.pack.seed());
        let state = if self.pack.is_complete() {
            ""
        } else {
            ", unfinished"
        };
        format!(
            "recipe {recipe}, seed {seed}, hash {}{state}",
            json::hash(&self.pack)
        )
    }

    /// The levels that the user gave, each with the name of a file for it.
    pub fn given_levels(&self) -> Vec<(String, Grid<'a>)> {
        let given = self.pack.given();
        let kept = DRAWN.map(|(flag, file)| Some((file.to_owned(), given.get(flag)?)));
        let mined = given.groups("levels").filter_map(|level| level.get("rows"));
        let mined = mined.filter(|_| self.pack.recipe() == "mine");
        let mined = mined.chain(given.get("rows").filter(|_| self.pack.recipe() == "repair"));
        let mined = mined
            .zip(1..)
            .map(|(part, number)| (format!("given-{number:02}.txt"), part));
        let examples = given.groups("like").filter_map(|level| level.get("rows"));
        let examples =
            (examples.zip(1..)).map(|(part, number)| (format!("like-{number:02}.txt"), part));
        let rooms = given.groups("rooms").zip(1..).filter_map(|(room, number)| {
            let name = room
                .text("name")?
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            Some((
                format!("rooms-{number:02}-{name:.48}.txt"),
                room.get("rows")?,
            ))
        });
        let all = kept
            .into_iter()
            .flatten()
            .chain(examples)
            .chain(rooms)
            .chain(mined);
        all.filter_map(|(name, part)| Some((name, part.grid()?)))
            .collect()
    }

    /// The command that makes the pack again, beside the files of [`Summary::given_levels`].
    pub fn command(&self, plugins: &[PathBuf]) -> String {
        let mut command = match self.pack.recipe() {
            UNPACKED => return String::new(),
            GALLERY if self.pack.given().groups("merged").next().is_some() => return String::new(),
            GALLERY => format!("ludogen gallery {}", quoted(made_by(&self.pack))),
            recipe @ ("mine" | "repair") => format!("ludogen {recipe}"),
            recipe => format!("ludogen generate {}", quoted(recipe)),
        };
        command += &format!(" --seed {}", self.pack.seed());
        for line in (self.pack.settings().lines())
            .filter(|it| self.pack.recipe() != GALLERY || !it.starts_with("recipe="))
        {
            command += &format!(" --set {}", quoted(line));
        }
        for (name, _) in self.given_levels() {
            let flag = DRAWN.iter().find(|(_, file)| *file == name);
            let flag = flag.map(|it| it.0).or(["like", "rooms"]
                .into_iter()
                .find(|flag| name.starts_with(flag)));
            command.extend(flag.map(|flag| format!(" --{flag}")));
            command += &format!(" {name}");
        }
        let is_varied = self.pack.given().groups("from").next().is_some();
        command.extend(is_varied.then_some(" --from ORIGINAL"));
        command.extend(self.framing.title().map(|_| " --brief pack.ludo"));
        inert(&(command + &plugin_flags(plugins)))
    }
}

/// A level, and the pack that it is in.
#[derive(Clone, Copy)]
pub(crate) struct PackLevel<'a> {
    pub summary: &'a Summary<'a>,
    pub level: &'a ShownLevel<'a>,
}

/// The flags that load these plugins, each with a space before it.
pub(crate) fn plugin_flags(plugins: &[PathBuf]) -> String {
    let flag = |path: &PathBuf| format!(" --plugin {}", quoted(path.display()));
    plugins.iter().map(flag).collect()
}
