//! A game's limits, motions and collision rules, and the parts that hold them.

use bytemuck::{Pod, Zeroable};

use crate::fail;
use crate::ground::{Design, PartsBuf, Result};

/// The colours of dot. A party to a collision is one of them, the player or a wall.
pub(crate) const KINDS: usize = 3;
pub(crate) const GLYPHS: [u8; KINDS] = *b"rgb";
pub(crate) const COLOURS: [&str; KINDS] = ["red", "green", "blue"];
pub(crate) const PLAYER: u8 = 3;
pub(crate) const WALL: u8 = 4;

/// The effects on a party.
pub(crate) const NOTHING: u8 = 0;
pub(crate) const KILL: u8 = 1;
pub(crate) const TELEPORT: u8 = 2;
/// These two act on a dot alone: it comes back where it was, in the next colour or in its own.
pub(crate) const CHANGE: u8 = 3;
pub(crate) const HIDE: u8 = 4;

/// The colour that [`CHANGE`] gives a dot.
pub(crate) const fn next_colour(kind: u8) -> u8 {
    (kind + 1) % KINDS as u8
}

pub(crate) const MOST_RULES: usize = 4;

const LIMITS: &str = "score_limit,time_limit,red,green,blue";
const COLLISIONS: &str = "first:[rgbS#],second:[rgbS#],first_effect:[KT],second_effect:[KT],score";
/// The columns when a dot changes or hides. Other tables keep those that release 0.1 stored.
const MORE_COLLISIONS: &str =
    "first:[rgbS#],second:[rgbS#],first_effect:[KTCH],second_effect:[KTCH],score";

/// How a colour moves. Its number is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Motion {
    Static,
    Clockwise,
    Anticlockwise,
    RandomShort,
    RandomLong,
}

impl Motion {
    pub const ALL: [Self; 5] = [
        Self::Static,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::RandomShort,
        Self::RandomLong,
    ];
}

/// When two parties collide, each has its effect and the score changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Collision {
    pub parties: [u8; 2],
    pub effects: [u8; 2],
    pub score: i8,
}

impl Collision {
    /// The same rule with the player first, and otherwise in the order of the parties' numbers.
    pub fn in_order(mut self) -> Self {
        let [first, second] = self.parties;
        if second == PLAYER || (first != PLAYER && first > second) {
            self.parties.reverse();
            self.effects.reverse();
        }
        self
    }
}

/// All that the rules between the player and one party come to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    pub score: i32,
    pub kills: bool,
    pub teleports: bool,
    /// What becomes of the other party.
    pub fate: u8,
}

impl Contact {
    pub fn is_prize(self) -> bool {
        self.score > 0 && !self.kills
    }

    pub fn hurts(self) -> bool {
        self.score < 0 || self.kills
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ruleset {
    /// The score that wins.
    pub goal: u8,
    pub seconds: u8,
    pub motions: [u8; KINDS],
    pub count: u8,
    pub list: [Collision; MOST_RULES],
}

impl Ruleset {
    /// The room that its two parts take.
    pub const BYTES: usize = 2 * PartsBuf::OVERHEAD + 5 * (1 + MOST_RULES) * size_of::<f64>();

    pub fn motion(&self, kind: usize) -> Motion {
        Motion::ALL[usize::from(self.motions[kind]) % Motion::ALL.len()]
    }

    pub fn rules(&self) -> &[Collision] {
        &self.list[..usize::from(self.count).min(MOST_RULES)]
    }

    /// Adds a rule, if there is room.
    pub fn push(&mut self, rule: Collision) {
        if let Some(place) = self.list.get_mut(usize::from(self.count)) {
            (*place, self.count) = (rule, self.count + 1);
        }
    }

    pub fn mentions(&self, party: u8) -> bool {
        self.rules()
            .iter()
            .any(|rule| rule.parties.contains(&party))
    }

    /// Whether any rule takes a dot away for a while.
    pub fn has_returns(&self) -> bool {
        let mut effects = self.rules().iter().flat_map(|rule| rule.effects);
        effects.any(|effect| effect >= CHANGE)
    }

    pub fn contact(&self, party: u8) -> Contact {
        let rules = self.rules().iter().map(|rule| rule.in_order());
        let rules = rules.filter(|rule| rule.parties == [PLAYER, party]);
        rules.fold(Contact::default(), |sum, rule| Contact {
            score: sum.score + i32::from(rule.score),
            kills: sum.kills || rule.effects[0] == KILL,
            teleports: sum.teleports || rule.effects[0] == TELEPORT,
            fate: match rule.effects[1] {
                effect if effect == NOTHING || party == WALL => sum.fate,
                effect => effect,
            },
        })
    }

    /// Writes the record and the table with these names. Any bytes give parts that can be read.
    pub fn write(&self, [limits, collisions]: [&str; 2], out: &mut PartsBuf<'_>) -> Result<()> {
        let [red, green, blue] = [0, 1, 2].map(|kind| self.motion(kind) as u8);
        let values = [self.goal.max(1), self.seconds.max(1), red, green, blue];
        out.record(limits, LIMITS, &values.map(f64::from))?;
        let cells = self.rules().iter().flat_map(|rule| {
            let [first, second] = rule.parties.map(|party| f64::from(1 << party.min(WALL)));
            let [one, other] = rule
                .effects
                .map(|effect| f64::from((1 << effect.min(HIDE)) / 2));
            [first, second, one, other, rule.score.signum().into()]
        });
        let columns = if self.has_returns() {
            MORE_COLLISIONS
        } else {
            COLLISIONS
        };
        out.table(collisions, columns, cells)
    }

    pub fn read(design: &Design<'_>, [limits, collisions]: [&str; 2]) -> Result<Self> {
        let with_columns = |name: &str, columns: &str| {
            let names = columns
                .split(',')
                .filter_map(|column| column.split(':').next());
            match design.get(name) {
                Some(part) if part.columns().map(|column| column.name).eq(names) => Ok(part),
                _ => fail!(BadPart, "the arcade game needs `{name}`, with {columns}"),
            }
        };
        let record = with_columns(limits, LIMITS)?.rows().next().and_then(whole);
        let Some(
            [
                goal @ 1..=255,
                seconds @ 1..=255,
                red @ 0..5,
                green @ 0..5,
                blue @ 0..5,
            ],
        ) = record
        else {
            fail!(
                BadPart,
                "in `{limits}`, the limits are from 1 to 255 and the motions from 0 to 4"
            );
        };
        let mut ruleset = Self {
            goal: goal as u8,
            seconds: seconds as u8,
            motions: [red, green, blue].map(|motion| motion as u8),
            ..Self::zeroed()
        };
        for (row, cells) in with_columns(collisions, COLLISIONS)?.rows().enumerate() {
            match whole(cells).and_then(collision) {
                Some(rule) if row < MOST_RULES => ruleset.push(rule),
                _ => fail!(
                    BadPart,
                    "`{collisions}`, row {}: a value is out of range, or there are over \
                     {MOST_RULES} rules",
                    row + 1
                ),
            }
        }
        Ok(ruleset)
    }
}

/// A row of five whole numbers.
fn whole(cells: impl Iterator<Item = f64>) -> Option<[i16; 5]> {
    let mut row = [0; 5];
    for (place, cell) in row.iter_mut().zip(cells) {
        *place = Some(cell as i16).filter(|number| f64::from(*number) == cell)?;
    }
    Some(row)
}

fn collision(row: [i16; 5]) -> Option<Collision> {
    let [first, second, one, other, score @ -1..2] = row else {
        return None;
    };
    let party = |bit| (0..=WALL).find(|party| bit == 1 << party);
    let effect = |bit| (0..=HIDE).find(|effect| bit == (1 << effect) / 2);
    Some(Collision {
        parties: [party(first)?, party(second)?],
        effects: [effect(one)?, effect(other)?],
        score: score as i8,
    })
}
