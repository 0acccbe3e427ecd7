//! Parameters: one table gives the flags, the config keys, the validation and the reference.

use core::fmt::{self, Display};

use super::{Result, unknown_name};
use crate::fail;

/// A parameter's type and range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParamKind {
    /// A whole number from the first to the second.
    Int(i64, i64),
    /// A finite number from the first to the second.
    Real(f64, f64),
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One line of text, which its reader checks.
    Text,
}

impl Display for ParamKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(low, high) => write!(f, "a whole number from {low} to {high}"),
            Self::Real(low, high) => write!(f, "a number from {low} to {high}"),
            Self::Choice(words) => write!(f, "one of {}", super::Listed(words.iter())),
            Self::Text => f.write_str("text"),
        }
    }
}

/// One row of a parameter table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Param {
    /// The key that sets it.
    pub name: &'static str,
    /// Its type and range.
    pub kind: ParamKind,
    /// Its value unless set, as a user would type it. Empty means that it has none.
    pub default: &'static str,
    /// One sentence for a listing.
    pub help: &'static str,
}

impl Param {
    /// A row of any kind.
    pub const fn new(
        name: &'static str,
        kind: ParamKind,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            kind,
            default,
            help: if super::TERSE { "" } else { help },
        }
    }

    /// Refuses `text` unless it is a value of this parameter.
    #[cfg(feature = "custom")]
    pub(crate) fn check(&self, text: &str) -> Result<()> {
        self.value(text).map(drop)
    }

    /// Reads `text` as a value of this parameter.
    fn value<'a>(&self, text: &'a str) -> Result<Value<'a>> {
        let value = match self.kind {
            ParamKind::Int(low, high) => {
                let number = text.parse().ok();
                number.filter(|n| (low..=high).contains(n)).map(Value::Int)
            }
            ParamKind::Real(low, high) => {
                let number = text.parse().ok();
                number.filter(|n| (low..=high).contains(n)).map(Value::Real)
            }
            ParamKind::Choice(words) => words.contains(&text).then_some(Value::Text(text)),
            ParamKind::Text => (text.len() <= MAX_TEXT).then_some(Value::Text(text)),
        };
        match value {
            Some(value) => Ok(value),
            None if self.kind == ParamKind::Text => {
                fail!(TooLarge, "`{}` is over {MAX_TEXT} bytes long", self.name)
            }
            None => fail!(
                BadValue,
                "`{}` cannot be `{text:.48}`; it is {}",
                self.name,
                self.kind
            ),
        }
    }
}

/// The longest text value, in bytes.
const MAX_TEXT: usize = 1024;

#[derive(PartialEq)]
enum Value<'a> {
    Int(i64),
    Real(f64),
    Text(&'a str),
}

/// A named set of defaults.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// The value of `preset` that picks it.
    pub name: &'static str,
    /// One sentence for a listing.
    pub help: &'static str,
    /// Lines of `key=value`.
    pub settings: &'static str,
}

/// Parameters of ours that came after release 0.1, with names that a plugin may have had first.
/// Where one has, the name is the plugin's. None has a default, so no layer but a plugin's sets it.
const LATECOMERS: &[&str] = &[
    "traps",
    "walls",
    "difficulty",
    "moves",
    "score",
    "score_by",
    "endless",
    "traits",
    "edges",
    "distance",
];

/// The most tables that one job's parameters may come from.
const MAX_TABLES: usize = 24;

/// The values of a job's parameters: what the user set, over a preset, over the recipe's
/// defaults, over the tables' own. Each layer is lines of `key=value`, and a later line wins.
#[derive(Clone, Debug, Default)]
pub struct Params<'a> {
    tables: heapless::Vec<&'a [Param], MAX_TABLES>,
    /// From the strongest: the user's, the preset's, the game's, the recipe's, and for stored
    /// settings those that stand for the shared tables' own.
    layers: [&'a str; 5],
    /// The revision whose demands hold.
    revision: u32,
    /// The earliest revision that had a hand in what is stored.
    first_revision: u32,
}

/// The lines of `text` before its first `[section]`.
fn head(text: &str) -> &str {
    match text.find("\n[") {
        _ if text.starts_with('[') => "",
        Some(end) => &text[..end],
        None => text,
    }
}

/// The lines under `[stored PRESET]`, or with no preset under `[stored]`.
fn stored_section<'a>(text: &'a str, preset: &str) -> Option<&'a str> {
    text.match_indices("[stored").find_map(|(at, opening)| {
        let (name, lines) = text[at + opening.len()..].split_once(']')?;
        (name.trim() == preset).then(|| head(lines))
    })
}

fn pairs(settings: &str) -> impl DoubleEndedIterator<Item = (&str, Option<&str>)> {
    let lines = settings.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| match line.split_once('=') {
        Some((key, value)) => (key.trim(), Some(value.trim())),
        None => (line.trim(), None),
    })
}

fn setting<'a>(layers: &[&'a str], name: &str) -> Option<&'a str> {
    let layers = layers.iter().filter(|layer| layer.contains(name));
    let mut lines = layers.flat_map(|layer| pairs(layer).rev());
    lines.find(|(key, _)| *key == name)?.1
}

impl<'a> Params<'a> {
    /// The user's `settings` over the `preset` that they name and a recipe's `defaults`.
    pub fn new(settings: &'a str, presets: &[Preset], defaults: &'a str) -> Result<Self> {
        let defaults = head(defaults);
        let preset = match setting(&[settings, defaults], "preset") {
            None | Some("") => "",
            Some(name) => match presets.iter().find(|preset| preset.name == name) {
                Some(preset) => preset.settings,
                None => return Err(unknown_name("preset", name, presets.iter().map(|p| p.name))),
            },
        };
        Ok(Self {
            tables: heapless::Vec::new(),
            layers: [settings, preset, "", defaults, ""],
            ..Self::default()
        })
    }

    /// Settings by themselves, with no preset or default under them.
    pub(crate) fn bare(settings: &'a str) -> Self {
        let mut params = Self::default();
        params.layers[0] = settings;
        params
    }

    /// Reads what the settings leave out as every release does in a pack: by the `[stored]`
    /// sections of a recipe's `defaults`, and then by those of the tables that it shares.
    /// `preset` is the one in force, if the settings are not stored yet.
    pub(crate) fn read_as_stored(
        &mut self,
        (defaults, shared): (&'a str, &'a str),
        presets: &[Preset],
        preset: Option<&str>,
    ) {
        self.layers[3] = stored_section(defaults, "").unwrap_or(self.layers[3]);
        self.layers[4] = stored_section(shared, "").unwrap_or("\n");
        let named = setting(&[self.layers[0], self.layers[3]], "preset");
        self.layers[1] = match preset.or(named).unwrap_or_default() {
            "" => "",
            name => stored_section(defaults, name)
                .or_else(|| Some(presets.iter().find(|it| it.name == name)?.settings))
                .unwrap_or_default(),
        };
    }

    /// Says which revisions of the recipe the job is to do with.
    pub(crate) fn set_revisions(&mut self, first: u32, last: u32) {
        (self.first_revision, self.revision) = (first, last);
    }

    /// The revision of the recipe that made the pack, when one is verified. Otherwise today's.
    #[doc(hidden)]
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The revision that began the job. It is earlier than [`Params::revision`] if a later one
    /// resumed it, and kept its finished results.
    #[doc(hidden)]
    pub fn first_revision(&self) -> u32 {
        self.first_revision
    }

    /// Whether the settings are a pack's or a checkpoint's, which no new refusal may turn away.
    #[doc(hidden)]
    pub fn is_stored(&self) -> bool {
        !self.layers[4].is_empty()
    }

    /// Whether the settings themselves name a parameter.
    pub(crate) fn is_set(&self, name: &str) -> bool {
        setting(&self.layers[..1], name).is_some()
    }

    /// Puts a game's defaults between the preset's and the recipe's.
    pub(crate) fn suit_game(&mut self, defaults: &'a str) {
        self.layers[2] = defaults;
    }

    /// Adds a table. Where two have a name in common, they share the first one's row.
    pub(crate) fn add_table(&mut self, table: &'a [Param]) -> Result<()> {
        if self.tables.push(table).is_err() {
            fail!(TooLarge, "a job has at most {MAX_TABLES} parameter tables");
        }
        Ok(())
    }

    /// Every parameter, once.
    pub fn all(&self) -> impl Iterator<Item = &'a Param> + Clone {
        let rows = self.tables.iter().copied().flatten();
        let earlier = rows.clone();
        rows.enumerate()
            .filter(move |(i, row)| earlier.clone().take(*i).all(|other| other.name != row.name))
            .map(|(_, row)| self.claimant(row.name).unwrap_or(row))
    }

    fn find(&self, name: &str) -> Option<&'a Param> {
        let mut rows = self.tables.iter().copied().flatten();
        self.claimant(name)
            .or_else(|| rows.find(|row| row.name == name))
    }

    /// The plugin's row, if it has taken a name of [`LATECOMERS`] from us.
    fn claimant(&self, name: &str) -> Option<&'a Param> {
        if !LATECOMERS.contains(&name) {
            return None;
        }
        let rows = self.tables.iter().copied().flatten();
        let mut named = rows.filter(|row| row.name == name);
        let first = named.next()?;
        let other = named.find(|row| row.help != first.help || row.default != first.default)?;
        // The table of a plugin's recipe comes before that of our species.
        Some(if first.default.is_empty() {
            other
        } else {
            first
        })
    }

    /// The value of one of [`LATECOMERS`], which is empty if a plugin has taken its name.
    pub(crate) fn ours(&self, name: &str) -> &'a str {
        self.claimant(name).map_or_else(|| self.text(name), |_| "")
    }

    /// Refuses a setting that is not in the tables, and any value that is outside its range.
    pub(crate) fn validate(&self) -> Result<()> {
        // Stored settings may have to say that a parameter had no value.
        let is_unset = |value: Option<&str>| self.is_stored() && value == Some("");
        for (key, value) in pairs(self.layers[0]).filter(|(_, value)| !is_unset(*value)) {
            let Some(value) = value else {
                fail!(BadValue, "`{key:.48}` has no value; write KEY=VALUE");
            };
            match self.find(key) {
                Some(param) => param.value(value)?,
                None => return Err(unknown_name("parameter", key, self.all().map(|p| p.name))),
            };
        }
        // The other layers may also name the parameters of species that are left out.
        for (key, _) in self.layers[1..].iter().flat_map(|layer| pairs(layer)) {
            let value = self.text(key);
            if let Some(param) = self.find(key).filter(|_| !value.is_empty()) {
                (param.value(value)).map_err(|error| error.within("a default or preset"))?;
            }
        }
        Ok(())
    }

    fn text_under(&self, layers: &[&'a str], name: &str) -> &'a str {
        setting(layers, name)
            .filter(|value| !value.is_empty() || self.claimant(name).is_none())
            .or_else(|| Some(self.find(name)?.default))
            .unwrap_or_default()
    }

    /// A value as text. Empty if it has none.
    pub fn text(&self, name: &str) -> &'a str {
        self.text_under(&self.layers, name)
    }

    /// The items of a value that is a list with commas.
    pub fn list(&self, name: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let items = self.text(name).split(',').map(str::trim);
        items.filter(|item| !item.is_empty())
    }

    /// A whole number, if it has one.
    pub fn int(&self, name: &str) -> Option<i64> {
        self.text(name).parse().ok()
    }

    /// A whole number whose range fits 32 bits without a sign. 0 if it has none.
    pub fn count(&self, name: &str) -> u32 {
        self.text(name).parse().unwrap_or(0)
    }

    /// A number, if it has one.
    pub fn real(&self, name: &str) -> Option<f64> {
        self.text(name).parse().ok()
    }
}

impl Params<'_> {
    /// Writes the settings in one spelling: in table order, and only the values that differ from
    /// the default here or in `stored`. So two requests that mean the same are stored, and hash,
    /// the same, and what is stored means the same under either set of defaults.
    pub(crate) fn spell(&self, stored: &Params<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for param in self.all() {
            let (name, text) = (param.name, self.text(param.name));
            let value = param.value(text).ok();
            let is_default = |params: &Params<'_>| {
                let default = params.text_under(&params.layers[1..], name);
                default == text || (value.is_some() && param.value(default).ok() == value)
            };
            match &value {
                _ if is_default(self) && is_default(stored) => {}
                Some(Value::Int(number)) => writeln!(f, "{name}={number}")?,
                Some(Value::Real(number)) if !super::TINY_ALONE => writeln!(f, "{name}={number}")?,
                _ => writeln!(f, "{name}={text}")?,
            }
        }
        Ok(())
    }
}

/// The settings in table order, without those that change nothing.
impl Display for Params<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: &[Param] = &[
        Param::new("preset", ParamKind::Text, "", ""),
        Param::new("width", ParamKind::Int(1, 9), "5", ""),
        Param::new("rate", ParamKind::Real(0.0, 1.0), "0.5", ""),
    ];
    const PRESETS: &[Preset] = &[Preset {
        name: "small",
        help: "",
        settings: "width=2",
    }];

    fn params(settings: &str) -> Result<Params<'_>> {
        let mut params = Params::new(settings, PRESETS, "width=4")?;
        params.add_table(TABLE)?;
        params.validate()?;
        Ok(params)
    }

    #[test]
    fn the_user_beats_the_preset_which_beats_the_recipe() {
        let width = |settings| params(settings).unwrap().count("width");
        assert_eq!(width(""), 4);
        assert_eq!(width("preset=small"), 2);
        assert_eq!(width("width=1\nwidth = 7\npreset=small"), 7);
    }

    #[test]
    fn a_default_outside_its_range_is_refused_unless_the_user_replaces_it() {
        let validate = |settings| {
            let mut params = Params::new(settings, &[], "width=10\nabsent=1")?;
            params.add_table(TABLE)?;
            params.validate()
        };
        let refusal = validate("").unwrap_err().to_string();
        assert!(refusal.starts_with("a default or preset: `width` cannot be `10`"));
        assert_eq!(validate("width=9"), Ok(()));
    }

    #[test]
    fn settings_that_mean_the_same_are_spelt_the_same() {
        let spelt = |settings| params(settings).unwrap().to_string();
        assert_eq!(spelt("rate=.50\nwidth=4"), "");
        assert_eq!(spelt("rate=1.0\r\nwidth=+07"), "width=7\nrate=1\n");
        assert_eq!(spelt("width=4\npreset=small"), "preset=small\nwidth=4\n");
    }

    #[test]
    fn a_refusal_names_the_key_the_value_and_the_range() {
        let refusal = |settings| params(settings).unwrap_err().to_string();
        assert_eq!(
            refusal("width=10"),
            "`width` cannot be `10`; it is a whole number from 1 to 9"
        );
        assert!(refusal("rate=NaN").contains("`rate` cannot be"));
        assert!(refusal("widht=3").contains("did you mean `width`"));
        assert!(refusal("width").contains("KEY=VALUE"));
        assert!(refusal("preset=smal").contains("did you mean `small`"));
    }
}
