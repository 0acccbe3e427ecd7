//! What each tile and object of a drawing is to a game: by the mapping, or else by a guess.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use ludogen_core::play::{GameInfo, Role, Tiles};

use super::drawing::{Holds, Label, Layer, Look};
use super::guess::{Areas, Guess, Guesser, TileOrObject, Trust};
use super::mapping::{self, NameTable, TileMeaning};
use super::remarks::MOST_NAMES;
use super::{Drawing, GAME, Mapping, Remarks};
use crate::failure::{Failure, Result};

/// A layer that is read.
pub(super) struct Read<'d> {
    pub layer: &'d Layer,
    /// Its place in the drawing.
    pub index: usize,
    /// What the mapping says that all of it is.
    whole: Option<TileMeaning>,
    /// Each different thing in it, in the order first met, with how many there are and their area.
    pub things: Vec<(TileOrObject<'d>, usize, f64)>,
    pub meanings: HashMap<TileOrObject<'d>, TileMeaning>,
}

impl<'d> TileOrObject<'d> {
    pub fn tile(look: &'d Look) -> Self {
        Self {
            label: &look.label,
            has_collider: !look.colliders.is_empty(),
        }
    }

    pub fn object(object: &'d super::drawing::DrawnObject) -> Self {
        Self {
            label: &object.label,
            has_collider: !object.colliders.is_empty(),
        }
    }
}

fn things(layer: &Layer) -> Vec<(TileOrObject<'_>, usize, f64)> {
    let runs = layer.tiles.chunk_by(|a, b| Rc::ptr_eq(&a.look, &b.look));
    let tiles = runs.map(|run| {
        (
            TileOrObject::tile(&run[0].look),
            run.len(),
            run[0].look.picture.size,
        )
    });
    let objects = layer.objects.iter().filter(|object| !object.is_caption);
    let objects = objects.map(|it| (TileOrObject::object(it), 1, it.outline.bounds().size));
    let (mut all, mut places) = (Vec::new(), HashMap::<*const Label, usize>::new());
    let mut equals = HashMap::new();
    for (thing, count, [width, height]) in tiles.chain(objects) {
        let place = *places.entry(thing.label).or_insert_with(|| {
            *equals.entry(thing).or_insert_with(|| {
                all.push((thing, 0, 0.0));
                all.len() - 1
            })
        });
        all[place].1 += count;
        all[place].2 += count as f64 * width * height;
    }
    all
}

/// A guess, with the layer and the thing that it is about, and how many of that there are.
pub(super) type Guessed<'d> = (&'d Layer, TileOrObject<'d>, usize, Guess);

pub(crate) struct Interpreter<'a> {
    pub mapping: &'a Mapping,
    pub game: &'a GameInfo,
    pub tiles: Tiles,
    guesser: Guesser<'a>,
    pub(super) remarks: Remarks,
    used: BTreeSet<*const String>,
}

impl<'a> Interpreter<'a> {
    pub fn new(drawing: &Drawing, mapping: &'a Mapping, game: &'a GameInfo, tiles: Tiles) -> Self {
        Self {
            mapping,
            game,
            tiles,
            guesser: Guesser {
                game,
                is_ours: drawing.property(GAME).is_some(),
            },
            remarks: Remarks::default(),
            used: BTreeSet::new(),
        }
    }

    /// The name of a game's tile, as a mapping would give it.
    pub fn name(&self, glyph: u8) -> String {
        mapping::name(TileMeaning::Glyph(glyph), self.game)
    }

    fn mapped(&mut self, table: &'a NameTable, label: &Label) -> Result<Option<TileMeaning>> {
        let Some((key, value)) = mapping::entry(table, label) else {
            return Ok(None);
        };
        self.used.insert(key);
        (self.mapping.value(key, value, self.game, self.tiles)).map(Some)
    }

    /// What the mapping says of one thing: in its layer, or else anywhere.
    fn own(&mut self, label: &Label, layer: &Layer) -> Result<Option<TileMeaning>> {
        let mapping = self.mapping;
        let anywhere = match layer.holds {
            Holds::Objects => &mapping.entities,
            _ => &mapping.tiles,
        };
        let inner = (layer.label.names.iter()).filter_map(|name| mapping.layer.get(name));
        for table in inner.chain([anywhere]) {
            if let Some(meaning) = self.mapped(table, label)? {
                return Ok(Some(meaning));
            }
        }
        Ok(None)
    }

    /// What the mapping says of all else in a layer.
    fn others(&mut self, layer: &Layer) -> Result<Option<TileMeaning>> {
        let mut own = (layer.label.names.iter()).filter_map(|name| self.mapping.layer.get(name));
        match own.find(|table| table.contains_key(mapping::OTHERS)) {
            Some(table) => self.mapped(table, &Label::new([mapping::OTHERS], None)),
            None => self.mapped(&self.mapping.layers, &layer.label),
        }
    }

    fn is_skipped(&mut self, layer: &Layer) -> Result<bool> {
        let has_own = (layer.label.names.iter()).any(|name| self.mapping.layer.contains_key(name));
        match (self.others(layer)?, layer.decoration) {
            _ if has_own => return Ok(false),
            (Some(TileMeaning::Ignored), _) => self.remarks.once("layers ignored", &layer.name),
            (None, Some(what)) => self.remarks.once(what, &layer.name),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The game's tile that a look would be in this layer, if that follows from the look itself.
    pub fn glyph_of(&mut self, look: &Look, layer: &Layer) -> Result<Option<u8>> {
        if self.is_skipped(layer)? {
            return Ok(None);
        }
        let whole = self.others(layer)?;
        let is_number = layer.holds == Holds::Numbers;
        let guess = self.guesser.by_words(TileOrObject::tile(look), layer);
        let guess =
            guess.filter(|it| it.trust > Trust::Doubtful && (is_number || it.key.is_some()));
        let meaning = match (self.own(&look.label, layer)?, whole) {
            (None, Some(whole)) => is_number.then_some(whole),
            (own, _) => own.or(guess.map(|guess| guess.meaning)),
        };
        Ok(meaning.and_then(TileMeaning::glyph))
    }

    /// The layers to read, with what all in them means, and the guesses among that. `is_taken`
    /// says which things are read in another way.
    pub(super) fn layers<'d>(
        &mut self,
        drawing: &'d Drawing,
        is_taken: impl Fn(&Label) -> bool,
    ) -> Result<(Vec<Read<'d>>, Vec<Guessed<'d>>)> {
        let mut layers = Vec::new();
        for (index, layer) in drawing.layers.iter().enumerate() {
            if !self.is_skipped(layer)? {
                layers.push(Read {
                    layer,
                    index,
                    whole: self.others(layer)?,
                    things: things(layer),
                    meanings: HashMap::new(),
                });
            }
        }

        let solid = |meaning: TileMeaning, game: &GameInfo| {
            meaning.glyph().and_then(|glyph| game.role(glyph)) == Some(Role::Solid)
        };
        let (mut guesses, mut solid_area) = (Vec::new(), 0.0);
        let mut areas = HashMap::<&str, Areas>::new();
        for read in &mut layers {
            let (layer, own_areas) = (read.layer, areas.entry(&read.layer.name).or_default());
            read.things
                .retain(|it| layer.holds != Holds::Objects || !is_taken(it.0.label));
            for (thing, count, area) in &read.things {
                if let Some(missing) = &thing.label.missing {
                    let message = format!("layer `{}`: it needs {missing}", layer.name);
                    return Err(Failure::refused(message));
                }
                own_areas.layer += area;
                let mut meaning = self.own(thing.label, layer)?.or(read.whole);
                if meaning.is_none()
                    && let Some(guess) = self.guesser.by_words(*thing, layer)
                {
                    let is_marked = thing.has_collider || guess.why.starts_with("by `");
                    own_areas.has_marks |= is_marked && solid(guess.meaning, self.game);
                    meaning = Some(guess.meaning);
                    guesses.push((layer, *thing, *count, guess));
                }
                if let Some(meaning) = meaning {
                    solid_area += if solid(meaning, self.game) {
                        *area
                    } else {
                        0.0
                    };
                    read.meanings.insert(*thing, meaning);
                }
            }
        }
        let rooms = drawing
            .rooms
            .iter()
            .map(|room| room.bounds.map(|it| it.size[0] * it.size[1]));
        let level = rooms.sum::<Option<f64>>().unwrap_or(f64::INFINITY);
        for read in &mut layers {
            let areas = Areas {
                level,
                solid: solid_area,
                ..areas[read.layer.name.as_str()]
            };
            for (thing, count, _) in &read.things {
                read.meanings.entry(*thing).or_insert_with(|| {
                    let guess = self.guesser.by_area(*thing, read.layer, areas);
                    guesses.push((read.layer, *thing, *count, guess.clone()));
                    guess.meaning
                });
            }
        }
        Ok((layers, guesses))
    }

    /// Notes the likely guesses, and refuses the doubtful ones with the lines that would settle them.
    pub(super) fn settle(&mut self, guesses: &[Guessed<'_>]) -> Result<()> {
        let mut unknown = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (layer, _, _, guess) in guesses {
            let name = mapping::name(guess.meaning, self.game);
            let what = (guess.key.clone()).unwrap_or_else(|| format!("layer `{}`", layer.name));
            match (guess.trust, guess.lacks) {
                (Trust::Named, _) => {}
                (Trust::Likely, Some(_)) => {
                    (self.remarks).once("not in this game", &format!("{what}, read as {name}"));
                }
                (Trust::Likely, None) => self.remarks.once(
                    "guessed, as no mapping says otherwise",
                    &format!("{what} = {name}"),
                ),
                (Trust::Doubtful, _) => {
                    let (section, key) = match (&guess.key, layer.holds) {
                        (None, _) => ("layers", &layer.name),
                        (Some(key), Holds::Objects) => ("entities", key),
                        (Some(key), _) => ("tiles", key),
                    };
                    let remark = format!("perhaps \"{name}\": {}", guess.why);
                    unknown.entry(section).or_default().insert(key, remark);
                }
            }
        }
        let mut lines = Vec::new();
        for (section, keys) in &unknown {
            let line = |(key, remark)| format!("{} = \"?\"  # {remark}", serde_json::json!(key));
            lines.push(format!("[{section}]"));
            lines.extend(keys.iter().take(MOST_NAMES).map(line));
            let more = keys.len().saturating_sub(MOST_NAMES);
            lines.extend((more > 0).then(|| format!("# and {more} more")));
        }
        if lines.is_empty() {
            return Ok(());
        }
        Err(Failure::refused(format_args!(
            "`{}` has nothing by these names. Put them in a file for --mapping, with one of {} for each `?`:\n{}\n`ludogen import FILE --write mapping.toml` writes a whole mapping, with those guesses filled in.",
            self.game.about.id,
            mapping::choices(self.game, self.tiles),
            lines.join("\n")
        )))
    }

    /// All that there is to say, once everything has been read.
    pub(super) fn notes(mut self) -> Vec<String> {
        let mapping = self.mapping;
        let tables = [&mapping.layers, &mapping.tiles, &mapping.entities].into_iter();
        for key in tables
            .chain(mapping.layer.values())
            .flat_map(NameTable::keys)
        {
            if !self.used.contains(&std::ptr::from_ref(key)) {
                self.remarks
                    .once("in the mapping, but not in this level", key);
            }
        }
        self.remarks.notes()
    }
}
