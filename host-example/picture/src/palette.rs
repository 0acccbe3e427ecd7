//! Colours, as `0xRRGGBB`. What a player must tell apart looks the same in every world.

use super::moves::has_sign;

pub const PATH_OFF: u32 = 0xeaf6ff;
pub const PATH_ON: u32 = 0xffc247;
pub const INK: u32 = 0x0a0c14;
pub const WHITE: u32 = 0xffffff;
pub(super) const HAZARD: u32 = 0xff5468;
pub(super) const HAZARD_SHADE: u32 = 0xb92f4c;
pub(super) const EXIT: u32 = 0x62f5a6;
pub(super) const PLAYER: u32 = 0xfff4dc;

/// The colours of a world.
pub struct Colours {
    /// At the top and at the bottom.
    pub sky: [u32; 2],
    /// Deep inside a solid, near its edge, and where light falls on it.
    pub core: u32,
    pub rock: u32,
    pub lit: u32,
}

#[rustfmt::skip]
const WORLDS: [Colours; 6] = [
    Colours { sky: [0x0d1530, 0x1b2d57], core: 0x2c4377, rock: 0x4668a8, lit: 0xb4dcff },
    Colours { sky: [0x081c1f, 0x123a39], core: 0x24544c, rock: 0x3b7f69, lit: 0xb2e88a },
    Colours { sky: [0x1a0f2b, 0x371e4d], core: 0x4f3173, rock: 0x7850a3, lit: 0xf0b8f5 },
    Colours { sky: [0x1c1212, 0x3b2420], core: 0x5c3d30, rock: 0x8c6044, lit: 0xf3cf9c },
    Colours { sky: [0x0f141b, 0x242f3b], core: 0x3b4958, rock: 0x5f7285, lit: 0xdbe7ef },
    Colours { sky: [0x061a29, 0x0b3a52], core: 0x17597a, rock: 0x2787a6, lit: 0x9df0ee },
];

impl Colours {
    pub fn colour(&self, tag: &str) -> u32 {
        match tag {
            "solid" | "slope" => self.rock,
            other => of_tag(other),
        }
    }

    /// Worlds count from 1.
    pub fn of_world(world: u64) -> &'static Self {
        let count = WORLDS.len() as u64;
        &WORLDS[((world % count + count - 1) % count) as usize]
    }
}

/// The colour of a tag. One that has no look of its own may name a colour, as `red enemy` does.
pub fn of_tag(tag: &str) -> u32 {
    const TOKENS: [u32; 7] = [
        0xffd166, 0x6ec6ff, 0xc792ff, 0xff9f5a, 0x5fe0d0, 0xff8fc7, 0xc3e56a,
    ];
    #[rustfmt::skip]
    const NAMED: [(&str, u32); 14] = [
        ("hazard", HAZARD), ("exit", EXIT), ("start", PLAYER), ("player", PLAYER),
        ("flame", 0xff9f5a), ("red", 0xff6b6b), ("green", 0x7ddf64), ("blue", 0x5aa9ff),
        ("yellow", 0xffe066), ("orange", 0xff9f5a), ("purple", 0xc792ff), ("cyan", 0x5fe0d0),
        ("pink", 0xff8fc7), ("white", WHITE),
    ];
    let mut words = tag.split(|c: char| !c.is_ascii_alphabetic());
    if let Some((_, rgb)) = words.find_map(|word| NAMED.iter().find(|(name, _)| *name == word)) {
        return *rgb;
    }
    let numbered = |word| tag.strip_prefix(word)?.parse::<usize>().ok();
    if let Some(zone) = numbered("zone") {
        return TOKENS[[1, 2, 4, 3, 5, 6, 0][zone % TOKENS.len()]];
    }
    let kinds = [
        ("enemy", 0xff7a6b),
        ("pickup", 0xffd166),
        ("scenery", 0x9aa7b8),
        ("powerup-jump", 0xc3e56a),
        ("powerup-gravity", 0x8fdcff),
        ("ice", 0xc9f0ff),
        ("one_way", 0xc98f52),
        ("ladder", 0xd9a566),
        ("spring", 0xff8fc7),
        ("conveyor", 0xffd166),
        ("platform", 0x6ec6ff),
        ("refill", 0x5fe0d0),
        ("coin", 0xffd166),
    ];
    if let Some((_, rgb)) = kinds.iter().find(|(name, _)| *name == tag) {
        return *rgb;
    }
    if let Some(name) = tag.strip_prefix("powerup-").filter(|name| has_sign(name)) {
        return of_move(name);
    }
    // A key and its door are told from other pairs by what follows the word, and so match.
    let mut pairs = ["key", "door", "lock"].iter();
    let own = pairs.find_map(|word| tag.strip_prefix(word)).unwrap_or(tag);
    let sum: usize = own.bytes().map(usize::from).sum();
    TOKENS[sum % TOKENS.len()]
}

/// The colour of a hero's move, and of its pickup.
pub(super) fn of_move(name: &str) -> u32 {
    match name {
        "dash" => 0x5fe0d0,
        "sprint" => 0xff9f5a,
        "air_jump" => 0xc3e56a,
        "wall_jump" => 0xff8fc7,
        "wall_slide" => 0xc792ff,
        "glide" => 0x6ec6ff,
        _ => 0xffd166,
    }
}
