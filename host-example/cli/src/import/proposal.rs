//! A mapping that is made of guesses, as a file for the user to edit.

use std::collections::{BTreeMap, HashMap};

use ludogen_core::play::{GameInfo, Role, Tiles};
use serde_json::json;

use super::drawing::{Holds, Layer};
use super::guess::{Guess, TileOrObject, Trust};
use super::kept::Kept;
use super::mapping::{self, TileMeaning};
use super::outline::ObjectOutline;
use super::vocabulary::Concept;
use super::{Drawing, Interpreter, Mapping};
use crate::failure::Result;

/// What characters usually are, if a text has one of them and if it has several.
const CHARACTERS: [(&str, Concept, Concept); 9] = [
    (" .-_0,", Concept::Decoration, Concept::Decoration),
    ("SsPp@M{", Concept::Start, Concept::Solid),
    ("Ee", Concept::Exit, Concept::Enemy),
    ("XxGgFf}>", Concept::Exit, Concept::Solid),
    ("^*~!vV", Concept::Hazard, Concept::Hazard),
    ("oO$cC", Concept::Coin, Concept::Coin),
    ("H|", Concept::Ladder, Concept::Ladder),
    ("Kk", Concept::Key, Concept::Key),
    ("Dd", Concept::Door, Concept::Door),
];

struct Line {
    meaning: TileMeaning,
    is_doubtful: bool,
    why: String,
    count: usize,
}

pub(crate) struct ProposedMapping<'a> {
    game: &'a GameInfo,
    /// By the heading of their section, and their key.
    lines: BTreeMap<String, BTreeMap<String, Line>>,
    /// Whether the levels have anything that a game file has and this game lacks.
    pub lacks_tiles: bool,
    /// How many levels have a start.
    pub starts: usize,
}

fn quoted(text: &str) -> String {
    json!(text).to_string().replace('\u{7f}', "\\u007F")
}

/// `SET:NUMBER` as its two halves.
fn numbered(key: &str) -> Option<(&str, u32)> {
    let (set, number) = key.rsplit_once(':')?;
    Some((set, number.parse().ok()?))
}

impl<'a> ProposedMapping<'a> {
    pub fn new(game: &'a GameInfo) -> Self {
        Self {
            game,
            lines: BTreeMap::new(),
            lacks_tiles: false,
            starts: 0,
        }
    }

    fn add(&mut self, (section, key): (String, &str), guess: &Guess, count: usize) {
        let line = Line {
            meaning: guess.meaning,
            is_doubtful: guess.trust == Trust::Doubtful || guess.lacks.is_some(),
            why: guess.why.clone(),
            count: 0,
        };
        self.lacks_tiles |= guess.lacks.is_some();
        let lines = self.lines.entry(section).or_default();
        let line = lines.entry(key.into()).or_insert(line);
        line.count += count;
        line.is_doubtful |= line.meaning != guess.meaning;
    }

    fn is(&self, meaning: TileMeaning, role: Role) -> bool {
        meaning.glyph().and_then(|glyph| self.game.role(glyph)) == Some(role)
    }

    pub fn add_drawing(&mut self, drawing: &Drawing) -> Result<()> {
        let (none, kept) = (Mapping::default(), Kept::of(drawing)?);
        let mut words = Interpreter::new(drawing, &none, self.game, Tiles::Sketch);
        let (_, guesses) = words.layers(drawing, |label| kept.table(label).is_some())?;
        self.starts += usize::from(guesses.iter().any(|it| self.is(it.3.meaning, Role::Start)));
        let mut namesakes = HashMap::<_, usize>::new();
        for layer in &drawing.layers {
            *namesakes.entry((layer.room, &layer.name)).or_default() += 1;
            let shapes = layer.tiles.iter().flat_map(|tile| &tile.look.colliders);
            self.lacks_tiles |= shapes
                .into_iter()
                .any(|it| matches!(it, ObjectOutline::Polygon(_)))
                && mapping::meaning("slope_up", self.game).is_none();
        }
        let name = |layer: &Layer| match namesakes[&(layer.room, &layer.name)] {
            1 => layer.name.clone(),
            _ => layer.label.names.first().cloned().unwrap_or_default(),
        };
        for (layer, TileOrObject { label, .. }, count, mut guess) in guesses {
            if layer.is_hidden {
                guess.why += "; the layer is hidden";
            }
            // What has a name gets a line to change, even if its layer's would do.
            let is_apart = layer.holds == Holds::Numbers || !label.names.is_empty();
            let is_ignored = guess.meaning == TileMeaning::Ignored;
            match (guess.key.clone()).or(label.key().filter(|_| is_apart && !is_ignored)) {
                Some(key) => self.add(
                    (format!("layer.{}", quoted(&name(layer))), &key),
                    &guess,
                    count,
                ),
                None => self.add(("layers".into(), &name(layer)), &guess, count),
            }
        }
        Ok(())
    }

    pub fn add_text(&mut self, text: &str) {
        let mut counts = BTreeMap::<char, usize>::new();
        let is_inner =
            |row: &str| row.trim().contains(' ') || row.trim().is_empty() && row.len() > 1;
        let has_spaces = text.lines().any(is_inner);
        for typed in text
            .chars()
            .filter(|it| !it.is_whitespace() || (*it == ' ' && has_spaces))
        {
            *counts.entry(typed).or_default() += 1;
        }
        let own = |typed: char| {
            let mut kinds = self.game.tiles.iter();
            kinds.find(|kind| char::from(kind.glyph) == typed || kind.aliases.contains(typed))
        };
        let is_own = counts
            .keys()
            .all(|typed| *typed == ' ' || own(*typed).is_some());
        for (typed, count) in counts {
            let usual = CHARACTERS.iter().find(|it| it.0.contains(typed));
            let concept = usual.map_or(Concept::Solid, |it| if count == 1 { it.1 } else { it.2 });
            let kind = self
                .game
                .tiles
                .iter()
                .find(|kind| char::from(kind.glyph) == typed);
            let known = kind.filter(|_| is_own).map(|kind| kind.glyph);
            let glyph = known.or(concept.glyph(self.game));
            let guess = Guess {
                meaning: glyph
                    .or(self.game.glyph(Role::Empty))
                    .map_or(TileMeaning::Ignored, TileMeaning::Glyph),
                trust: if known.is_some() {
                    Trust::Named
                } else {
                    Trust::Doubtful
                },
                key: None,
                why: known.map_or("as it often is", |_| "the game's own").into(),
                lacks: Some(concept.name()).filter(|name| glyph.is_none() && !name.is_empty()),
            };
            self.add(("tiles".into(), &typed.to_string()), &guess, count);
        }
    }

    /// With no exit anywhere, takes a treasure for it, or else a door. Says whether there is one.
    fn find_exit(&mut self) -> bool {
        let Some(exit) = self.game.glyph(Role::Exit).map(TileMeaning::Glyph) else {
            return true;
        };
        let mut all = self.lines.values().flat_map(BTreeMap::values);
        if all.any(|line| self.is(line.meaning, Role::Exit)) {
            return true;
        }
        let all = self.lines.values_mut().flatten();
        let fits = all.filter_map(|(key, line)| Some((Concept::of_name(key)?, line)));
        let fits = fits.filter(|it| [Concept::Treasure, Concept::Door].contains(&it.0));
        let Some((_, line)) = fits.min_by_key(|it| it.0) else {
            return false;
        };
        (line.meaning, line.is_doubtful) = (exit, true);
        line.why = "nothing is called an exit".into();
        true
    }

    /// The file, which begins with the lines of `head`, and how many of its lines are in doubt.
    pub fn file(mut self, head: &[String]) -> (String, usize) {
        let mut text = format!(
            "# What each layer, tile and object is, for --mapping. Look first at the lines marked CHECK.\n\
             # A value is one of: {}\n",
            mapping::choices(self.game, Tiles::Whole)
        );
        text.extend(head.iter().map(|line| format!("{line}\n")));
        if !self.find_exit() {
            text += "# Nothing looks like an exit. Mark one below, or give --exit X,Y or --exit right.\n";
        }
        let mut all = self.lines.values().flat_map(BTreeMap::values);
        if !all.any(|line| self.is(line.meaning, Role::Start)) {
            text += "# Nothing looks like a start. Mark one below, or give --start X,Y.\n";
        }
        // A layer's lines stand together.
        for (name, line) in self.lines.remove("layers").unwrap_or_default() {
            match self.lines.get_mut(&format!("layer.{}", quoted(&name))) {
                Some(own) => own.insert(mapping::OTHERS.into(), line),
                None => self
                    .lines
                    .entry("layers".into())
                    .or_default()
                    .insert(name, line),
            };
        }
        let mut doubts = 0;
        for (section, lines) in &self.lines {
            text += &format!("\n[{section}]\n");
            let mut lines: Vec<_> = lines.iter().collect();
            lines.sort_by_key(|(key, _)| (*key == mapping::OTHERS, numbered(key)));
            let is_run = |a: &(&String, &Line), b: &(&String, &Line)| {
                let next =
                    numbered(a.0).and_then(|(set, number)| Some((set, number.checked_add(1)?)));
                next.is_some()
                    && next == numbered(b.0)
                    && a.1.meaning == b.1.meaning
                    && !a.1.is_doubtful
                    && a.1.why == b.1.why
            };
            for run in lines.chunk_by(is_run) {
                let ((key, line), last) = (run[0], run[1..].last().and_then(|it| numbered(it.0)));
                let key = last.map_or(key.clone(), |(_, number)| format!("{key}-{number}"));
                let entry = format!(
                    "{} = {}",
                    quoted(&key),
                    quoted(&mapping::name(line.meaning, self.game))
                );
                let count: usize = run.iter().map(|it| it.1.count).sum();
                let (mark, why) = (
                    if line.is_doubtful { "CHECK: " } else { "" },
                    line.why.replace(char::is_control, " "),
                );
                text += &format!("{entry:36} # {mark}{why} ({count})\n");
                doubts += usize::from(line.is_doubtful);
            }
        }
        (text, doubts)
    }
}
