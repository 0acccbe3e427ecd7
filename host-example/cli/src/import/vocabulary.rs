//! What level designers call things.

use ludogen_core::play::{GameInfo, Role};

/// What a word may stand for. Where a name has several words, the earliest here counts:
/// `background_walls` is decoration, and `enemy_spawn` an enemy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Concept {
    Decoration,
    OneWay,
    Moving,
    Ladder,
    Enemy,
    Hazard,
    Spring,
    Conveyor,
    Ice,
    Slope,
    Exit,
    Key,
    Coin,
    Treasure,
    Door,
    Start,
    /// What is usually only seen, but may be painted as a wall.
    Prop,
    Solid,
    /// What walls are made of.
    Material,
    /// Solid from the side, and open from above.
    Ground,
}

use Concept::*;

/// Each concept, its tile in a game file, and its words.
const WORDS: [(Concept, &str, &str); 20] = [
    (
        Decoration,
        "",
        "background bg backdrop back deco decor decoration decal detail scenery \
        parallax sky shadow shading overlay fringe camera light lighting sound music audio note \
        comment label text checkpoint savepoint passable nonsolid nocollision air empty",
    ),
    (
        OneWay,
        "one_way",
        "oneway jumpthrough jumpthru passthrough dropthrough semisolid plank",
    ),
    (Moving, "platform", "movingplatform mover elevator"),
    (Ladder, "ladder", "ladder climb climbable rope"),
    (
        Enemy,
        "patrol",
        "enemy enemies mob monster patrol walker slime goomba skeleton zombie bat",
    ),
    (
        Hazard,
        "hazard",
        "hazard spike lava acid deadly death kill killzone lethal damage danger \
        hurt saw trap thorn pit",
    ),
    (
        Spring,
        "spring",
        "spring bounce bouncer bouncy trampoline jumppad",
    ),
    (Conveyor, "conveyor_right", "conveyor"),
    (Ice, "ice", "ice slippery"),
    (Slope, "", "slope ramp"),
    (
        Exit,
        "exit",
        "exit goal finish flag flagpole levelend endpoint nextlevel",
    ),
    (Key, "key", "key"),
    (
        Coin,
        "coin",
        "coin gem diamond collectible collectable fruit cherry star",
    ),
    (Treasure, "", "chest treasure"),
    (Door, "door", "door gate"),
    (
        Start,
        "start",
        "start player hero spawn spawnpoint entrance",
    ),
    (
        Prop,
        "",
        "prop tree bush flower plant cloud torch lamp sign window fence foliage",
    ),
    (
        Solid,
        "solid",
        "solid wall collision collider collide collidable collideable obstacle \
        blocked blocking blocker impassable",
    ),
    (
        Material,
        "solid",
        "dirt stone rock brick block crate metal wood platform",
    ),
    (
        Ground,
        "solid",
        "ground floor terrain grass sand land earth",
    ),
];

/// The properties whose value says what a thing is.
const KIND_KEYS: &str =
    "type kind class role category tag tile tiletype collision collider material itemtype image";

/// `PlayerSpawn_2` is `player`, `spawn` and `2`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let is_joined = |a: &char, b: &char| {
        a.is_alphabetic() == b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let runs = letters
        .chunk_by(is_joined)
        .filter(|run| run[0].is_alphabetic());
    runs.map(|run| String::from_iter(run).to_lowercase())
        .collect()
}

impl Concept {
    pub fn of_name(name: &str) -> Option<Self> {
        let words = words(name);
        let pairs = words.windows(2).map(<[String]>::concat);
        let all: Vec<_> = pairs.chain(words.iter().cloned()).collect();
        let is_used = |known: &str| {
            (all.iter()).any(|word| matches!(word.strip_prefix(known), Some("" | "s")))
        };
        let found = WORDS.iter().find(|it| it.2.split_whitespace().any(is_used));
        (found.map(|it| it.0)).or((words == ["end"]).then_some(Exit))
    }

    /// What a property or a tag says of the thing that has it.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let Some((key, value)) = tag.split_once('=') else {
            return Self::of_name(tag);
        };
        let plain = super::simplified(key);
        let is_on = value == "yes" || value.parse::<f64>().is_ok_and(|number| number > 0.0);
        let is_off = ["false", "no", "0", "none"].contains(&value);
        match Self::of_name(key) {
            _ if is_off && ["walkable", "passable"].contains(&&*plain) => Some(Solid),
            _ if plain == "bodytype" && value == "static" => Some(Solid),
            Some(Solid) if is_off => Some(Decoration),
            Some(concept @ (Solid | Hazard | Ladder | OneWay)) if is_on => Some(concept),
            _ if KIND_KEYS.split(' ').any(|known| known == plain) => Self::of_name(value),
            _ => None,
        }
    }

    /// Its name in a game file, or nothing.
    pub fn name(self) -> &'static str {
        WORDS[self as usize].1
    }

    /// The game's tile for it.
    pub fn glyph(self, game: &GameInfo) -> Option<u8> {
        let pieces = game.tiles.iter().filter(|kind| kind.role == Role::Entity);
        match self {
            Solid | Material | Ground => game.glyph(Role::Solid),
            Hazard => game.glyph(Role::Hazard),
            Start => game.glyph(Role::Start),
            Exit => game.glyph(Role::Exit),
            Decoration | Prop | Slope => None,
            _ => (pieces.clone().find(|kind| kind.name == self.name()))
                .or_else(|| (pieces.clone()).find(|kind| Self::of_name(kind.name) == Some(self)))
                .map(|kind| kind.glyph),
        }
    }
}

/// Whether a game's tile is one thing, however large it is drawn, and not a cell of a larger one.
pub(crate) fn is_actor(glyph: u8, game: &GameInfo) -> bool {
    let kind = game.tiles.iter().find(|kind| kind.glyph == glyph);
    kind.is_some_and(|kind| match (kind.role, Concept::of_name(kind.name)) {
        (Role::Entity, Some(OneWay | Ladder | Conveyor | Ice | Slope | Door | Solid)) => false,
        (Role::Entity, _) => !["platform", "lift"].contains(&kind.name),
        (role, _) => role == Role::Start,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_concepts() {
        assert!((WORDS.iter().enumerate()).all(|(index, it)| it.0 as usize == index));
    }

    #[test]
    fn names_are_read_by_whole_words_in_any_style() {
        for (name, concept) in [
            ("PlayerSpawn", Some(Start)),
            ("enemy_spawn 2", Some(Enemy)),
            ("Background walls", Some(Decoration)),
            ("one-way Platforms", Some(OneWay)),
            ("SPIKES", Some(Hazard)),
            ("Monkey", None),
            ("Tile Layer 1", None),
        ] {
            assert!(Concept::of_name(name) == concept, "{name}");
        }
    }
}
