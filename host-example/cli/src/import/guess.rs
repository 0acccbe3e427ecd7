//! What a tile or an object most likely is, when no mapping says.

use ludogen_core::play::{GameInfo, Role, View};

use super::drawing::{Holds, Label, Layer};
use super::mapping::{self, TileMeaning};
use super::simplified;
use super::vocabulary::Concept::{self, *};

/// A tile or an object, as far as its meaning goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileOrObject<'a> {
    pub label: &'a Label,
    pub has_collider: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It is only proposed.
    Doubtful,
    /// It is used, with a note.
    Likely,
    /// The thing has the name of one of the game's tiles.
    Named,
}

#[derive(Clone)]
pub(super) struct Guess {
    pub meaning: TileMeaning,
    pub trust: Trust,
    /// The key of a mapping that would say the same. `None` if its layer's would.
    pub key: Option<String>,
    pub why: String,
    /// The tile of a game file that it looks like, if this game has none such.
    pub lacks: Option<&'static str>,
}

/// How much of a level is known to be solid, beside how much a layer covers. All are in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Areas {
    pub level: f64,
    pub solid: f64,
    pub layer: f64,
    /// Whether some of the layer's tiles are marked as solid, by a collider or a property.
    pub has_marks: bool,
}

pub(super) struct Guesser<'a> {
    pub game: &'a GameInfo,
    /// Whether Ludogen exported the file, so that each name is that of a tile.
    pub is_ours: bool,
}

/// A concept, the key that holds it, and the reason.
type Clue = (Concept, String, String);

fn by_name(label: &Label) -> Option<Clue> {
    // A class is a better key than a name, which may be that of one object.
    let clues = (label.names.iter().rev()).filter_map(|it| Some((Concept::of_name(it)?, it)));
    let (concept, name) = clues.min_by_key(|(concept, _)| *concept)?;
    Some((concept, name.clone(), "by its name".into()))
}

fn by_tag(label: &Label) -> Option<Clue> {
    let clues = (label.tags.iter()).filter_map(|tag| Some((Concept::of_tag(tag)?, tag)));
    // A ladder that does not collide is still a ladder, and a picture's name is only a hint.
    let rank = |(concept, tag): &(Concept, &String)| {
        (tag.starts_with("image="), *concept == Decoration, *concept)
    };
    let (concept, tag) = clues.min_by_key(rank)?;
    let key = (label.names.last()).map_or(tag.clone(), |name| format!("{name} {tag}"));
    Some((concept, key, format!("by `{tag}`")))
}

impl Guesser<'_> {
    fn named(&self, name: &str) -> Option<TileMeaning> {
        // In a game file it is a moving one.
        let is_ambiguous = !self.is_ours
            && simplified(name) == "platform"
            && self.game.about.id == crate::game_file::GAME;
        mapping::meaning(name, self.game).filter(|_| !is_ambiguous)
    }

    fn solid(&self) -> TileMeaning {
        Solid
            .glyph(self.game)
            .map_or(TileMeaning::Ignored, TileMeaning::Glyph)
    }

    fn resolve(&self, concept: Concept, key: Option<String>, why: String) -> Guess {
        let hazard = Hazard
            .glyph(self.game)
            .map_or(TileMeaning::Ignored, TileMeaning::Glyph);
        let own = concept.glyph(self.game);
        let (meaning, trust) = match (concept, own) {
            (Ground, _) if self.game.view != View::Side => (TileMeaning::Ignored, Trust::Likely),
            (Conveyor, Some(glyph)) => (TileMeaning::Glyph(glyph), Trust::Doubtful),
            (_, Some(glyph)) => (TileMeaning::Glyph(glyph), Trust::Likely),
            (Decoration | Prop | Coin, _) => (TileMeaning::Ignored, Trust::Likely),
            (Ice | Conveyor, _) => (self.solid(), Trust::Likely),
            (OneWay | Moving | Slope, _) => (self.solid(), Trust::Doubtful),
            (Enemy, _) => (hazard, Trust::Doubtful),
            _ => (TileMeaning::Ignored, Trust::Doubtful),
        };
        let lacks = Some(concept.name()).filter(|name| own.is_none() && !name.is_empty());
        let why = match (lacks, concept) {
            (Some(name), _) => format!("`{}` has no `{name}`", self.game.about.id),
            (_, Slope) => "a slope, with no collision shape to say which way it runs".into(),
            (_, Conveyor) => "which way does it carry?".into(),
            (_, Treasure) => "it may be the level's goal".into(),
            _ => why,
        };
        Guess {
            meaning,
            trust,
            key,
            why,
            lacks,
        }
    }

    /// By what the thing itself and its layer are called, and by its properties and colliders.
    pub fn by_words(&self, thing: TileOrObject<'_>, layer: &Layer) -> Option<Guess> {
        let exact = |name: &String, key: Option<String>| {
            Some(Guess {
                meaning: self.named(name)?,
                trust: Trust::Named,
                why: format!("by {} name", key.as_ref().map_or("the layer's", |_| "its")),
                key,
                lacks: None,
            })
        };
        let own = (thing.label.names.iter()).find_map(|name| exact(name, Some(name.clone())));
        let whole = exact(&layer.name, None);
        let (name, tag) = (by_name(thing.label), by_tag(thing.label));
        let is_hint = |clue: &Clue| clue.1.contains("image=");
        let is_door =
            |guess: &Guess| Door.glyph(self.game).map(TileMeaning::Glyph) == Some(guess.meaning);
        let unlocked = (thing.label.tags.iter()).find(|tag| simplified(tag) == "lockedfalse");
        if let (Some((Door, name, _)), Some(tag)) = (&name, unlocked)
            && own.as_ref().is_none_or(is_door)
            && !self.is_ours
        {
            let why = "a door that is not locked".into();
            return Some(self.resolve(Decoration, Some(format!("{name} {tag}")), why));
        }
        let is_refined = |own: &Guess| {
            own.meaning == self.solid()
                && tag.as_ref().is_some_and(|it| it.0 < Exit && !is_hint(it))
        };
        if let Some(own) = own.filter(|own| !is_refined(own)) {
            return Some(own);
        }

        let of_layer = match layer.has_parallax {
            true => Some(Decoration),
            false => (by_tag(&layer.label).map(|clue| clue.0))
                .or_else(|| layer.label.names.iter().find_map(|it| Concept::of_name(it))),
        };
        // A layer of spikes or of ladders says more than that a tile in it has a body.
        let is_particular = (whole.as_ref()).map_or(
            of_layer.is_some_and(|it| (OneWay..=Start).contains(&it)),
            |whole| whole.meaning != self.solid(),
        );
        let is_solid = whole.is_some() || of_layer == Some(Solid);
        let counts = |clue: &Clue| match clue.0 {
            _ if is_hint(clue) && (whole.is_some() || of_layer == Some(Decoration)) => false,
            Treasure | Door => !is_particular,
            Solid => !is_particular,
            Prop => !is_particular && !is_solid && !thing.has_collider,
            Material | Ground => !is_particular && !is_solid && of_layer != Some(Decoration),
            _ if is_hint(clue) => !thing.has_collider || (OneWay..=Slope).contains(&clue.0),
            _ => true,
        };
        let (name, tag) = (name.filter(counts), tag.filter(counts));
        let clue = match (name, tag) {
            (Some(name), Some(tag)) if name.0 >= Prop && tag.0 < name.0 && !is_hint(&tag) => {
                Some(tag)
            }
            (name, tag) => name.or(tag),
        };
        let shaped = (thing.has_collider && !is_particular && whole.is_none()).then(|| {
            (
                Solid,
                thing.label.key().unwrap_or_default(),
                "by its collision shape".into(),
            )
        });
        let clue = match clue {
            Some((Slope | Ground, key, why)) if thing.has_collider => Some((Solid, key, why)),
            clue => clue.or(shaped),
        };
        if let Some((concept, key, why)) = clue {
            let mut guess = self.resolve(concept, Some(key), why);
            // The layer's name alone would have been enough to read the file.
            if whole.is_some() {
                guess.trust = Trust::Likely;
            }
            return Some(guess);
        }
        whole.or_else(|| {
            let concept = of_layer.filter(|it| *it < Material)?;
            let why = match layer.has_parallax {
                true => "the layer scrolls at its own speed",
                false => "by the layer's name or properties",
            };
            let mut guess = self.resolve(concept, None, why.into());
            // Each value of an IntGrid is there to mean something else.
            let is_first = thing.label.number.as_ref().is_some_and(|it| it.1 == 1);
            if layer.holds == Holds::Numbers && concept == Solid && !is_first {
                (guess.trust, guess.key) = (Trust::Doubtful, thing.label.key());
            }
            Some(guess)
        })
    }

    /// For what has no telling name: by how its layer lies among the walls that are known.
    pub fn by_area(&self, thing: TileOrObject<'_>, layer: &Layer, areas: Areas) -> Guess {
        let word = layer.label.names.iter().find_map(|it| Concept::of_name(it));
        let is_ground = word == Some(Material) || (word.is_some() && self.game.view == View::Side);
        let is_apart = layer.holds == Holds::Numbers || !thing.label.names.is_empty();
        let (is_solid, trust, why) = match layer.holds {
            Holds::Numbers => (
                areas.solid == 0.0,
                Trust::Doubtful,
                "nothing says what it is",
            ),
            Holds::Objects if is_apart || word.is_none() => (
                !is_apart && areas.solid == 0.0 && areas.layer > 0.0,
                Trust::Doubtful,
                "nothing says what it is",
            ),
            _ if areas.has_marks => (
                false,
                Trust::Likely,
                "other tiles of the layer collide, and these do not",
            ),
            _ if is_apart => (is_ground, Trust::Doubtful, "nothing says what it is"),
            _ if areas.solid >= areas.layer / 2.0 && areas.solid > 0.0 => {
                let trust = if is_ground && areas.solid < areas.layer * 0.9 {
                    Trust::Doubtful
                } else {
                    Trust::Likely
                };
                (
                    false,
                    trust,
                    "the walls are elsewhere, so this looks like art",
                )
            }
            _ if areas.layer >= 0.9 * areas.level => {
                let trust = if areas.solid > 0.0 {
                    Trust::Likely
                } else {
                    Trust::Doubtful
                };
                (
                    false,
                    trust,
                    "it fills the level; list any tiles of it that are solid",
                )
            }
            _ if word.is_some() => (is_ground, Trust::Likely, "by the layer's name"),
            _ => (
                areas.solid == 0.0,
                Trust::Doubtful,
                "nothing says what it is",
            ),
        };
        let is_solid = is_solid && self.game.glyph(Role::Solid).is_some();
        Guess {
            meaning: if is_solid {
                self.solid()
            } else {
                TileMeaning::Ignored
            },
            trust,
            key: thing.label.key().filter(|_| is_apart),
            why: why.into(),
            lacks: None,
        }
    }
}
