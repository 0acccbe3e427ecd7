//! The six behaviours that a kind of thing can have, as a table and in words.

use core::fmt::{self, Display};

use bytemuck::{Pod, Zeroable};

use crate::fail;
use crate::ground::{Part, PartsBuf, Result};

/// The kinds of thing.
pub(crate) const KINDS: usize = 4;
pub(crate) const GLYPHS: [u8; KINDS] = *b"poby";
pub(crate) const COLOURS: [&str; KINDS] = ["purple", "orange", "blue", "yellow"];
/// The target that is not a kind.
pub(crate) const PLAYER: u8 = KINDS as u8;

const COLUMNS: &str = "kind:[poby],behaviour,target:[pobyS],range,clockwise:bool";
const MAX_RANGE: u8 = 40;

/// What a behaviour does. Its number is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Act {
    Avoid,
    Chase,
    Collectible,
    FollowEdges,
    Kill,
    Roam,
}

impl Act {
    pub const ALL: [Self; 6] = [
        Self::Avoid,
        Self::Chase,
        Self::Collectible,
        Self::FollowEdges,
        Self::Kill,
        Self::Roam,
    ];

    /// Its bit for a kind, in a set of behaviours.
    pub fn bit(self, kind: usize) -> u32 {
        1 << (kind * Self::ALL.len() + self as usize)
    }

    pub fn has_target(self) -> bool {
        self.has_range() || self == Self::Kill
    }

    pub fn has_range(self) -> bool {
        matches!(self, Self::Avoid | Self::Chase)
    }

    pub fn moves(self) -> bool {
        !matches!(self, Self::Collectible | Self::Kill)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Behaviour {
    /// Whether the kind has it.
    pub is_on: u8,
    /// A kind, or [`PLAYER`].
    pub target: u8,
    /// In tiles, as the crow flies.
    pub range: u8,
    pub clockwise: u8,
}

/// For each kind, a place for each act.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Behaviours(pub [[Behaviour; Act::ALL.len()]; KINDS]);

impl Behaviours {
    /// The room that their table takes.
    pub const BYTES: usize = PartsBuf::OVERHEAD + KINDS * Act::ALL.len() * 5 * size_of::<f64>();

    #[inline]
    pub fn get(&self, kind: usize, act: Act) -> Option<Behaviour> {
        Some(self.0[kind][act as usize]).filter(|behaviour| behaviour.is_on != 0)
    }

    pub fn of(&self, kind: usize) -> impl Iterator<Item = (Act, Behaviour)> + Clone {
        let acts = Act::ALL.into_iter();
        acts.filter_map(move |act| Some((act, self.get(kind, act)?)))
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, Act, Behaviour)> + Clone {
        (0..KINDS).flat_map(|kind| self.of(kind).map(move |(act, how)| (kind, act, how)))
    }

    /// The set of them all.
    pub fn bits(&self) -> u32 {
        self.all().map(|(kind, act, _)| act.bit(kind)).sum()
    }

    pub fn is_deadly(&self, kind: usize) -> bool {
        let kill = self.get(kind, Act::Kill);
        kill.is_some_and(|kill| kill.target == PLAYER)
    }

    pub fn is_prize(&self, kind: usize) -> bool {
        self.get(kind, Act::Collectible).is_some() && !self.is_deadly(kind)
    }

    pub fn moves(&self, kind: usize) -> bool {
        self.of(kind).any(|(act, _)| act.moves())
    }

    /// Writes them as a table, with 0 for whatever a behaviour does not use.
    pub fn write(&self, name: &str, out: &mut PartsBuf<'_>) -> Result<()> {
        let cells = self.all().flat_map(|(kind, act, how)| {
            let row = [
                1 << kind,
                act as u8,
                u8::from(act.has_target()) << how.target.min(PLAYER),
                u8::from(act.has_range()) * how.range.min(MAX_RANGE),
                u8::from(act == Act::FollowEdges && how.clockwise != 0),
            ];
            row.map(f64::from)
        });
        out.table(name, COLUMNS, cells)
    }

    pub fn read(table: Part<'_>) -> Result<Self> {
        let (mut behaviours, name) = (Self::zeroed(), table.name);
        let names = ["kind", "behaviour", "target", "range", "clockwise"];
        if !table.columns().map(|column| column.name).eq(names) {
            fail!(BadPart, "`{name}` must be a table of {COLUMNS}");
        }
        for (row, cells) in table.rows().enumerate() {
            if behaviours.add(cells).is_none() {
                fail!(
                    BadPart,
                    "`{name}`, row {}: a value is out of range, or its kind has that behaviour \
                     already",
                    row + 1
                );
            }
        }
        Ok(behaviours)
    }

    fn add(&mut self, mut cells: impl Iterator<Item = f64>) -> Option<()> {
        let mut byte = || {
            let cell = cells.next()?;
            Some(cell as u8).filter(|byte| f64::from(*byte) == cell)
        };
        let (kind, act, target, range, clockwise) = (byte()?, byte()?, byte()?, byte()?, byte()?);
        let kind = (0..KINDS).find(|index| kind == 1 << index)?;
        let act = *Act::ALL.get(usize::from(act))?;
        let target = (0..=PLAYER).find(|index| target == 1 << index || !act.has_target())?;
        if range > MAX_RANGE || self.get(kind, act).is_some() {
            return None;
        }
        self.0[kind][act as usize] = Behaviour {
            is_on: 1,
            target,
            range,
            clockwise,
        };
        Some(())
    }
}

/// Someone that a kind acts on.
struct TargetName(usize, u8);

impl Display for TargetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match COLOURS.get(usize::from(self.1)) {
            None => f.write_str("you"),
            Some(_) if usize::from(self.1) == self.0 => f.write_str("each other"),
            Some(colour) => write!(f, "{colour} things"),
        }
    }
}

/// The rules, for a player.
impl Display for Behaviours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Find the exit.")?;
        for (kind, colour) in COLOURS.iter().enumerate() {
            if self.of(kind).next().is_none() {
                continue;
            }
            let (initial, rest) = (char::from(GLYPHS[kind].to_ascii_uppercase()), &colour[1..]);
            write!(f, " {initial}{rest} things")?;
            use Act::{Avoid, Chase, Collectible, FollowEdges, Kill, Roam};
            let told = [Roam, FollowEdges, Chase, Avoid, Kill, Collectible];
            let told = told.map(|act| Some((act, self.get(kind, act)?)));
            let is_still = !self.moves(kind);
            let count = self.of(kind).count() + usize::from(is_still);
            if is_still {
                f.write_str(" keep still")?;
            }
            for (at, (act, how)) in (usize::from(is_still)..).zip(told.into_iter().flatten()) {
                f.write_str(match at {
                    0 => " ",
                    1 if count == 2 => " and ",
                    _ if at + 1 == count => ", and ",
                    _ => ", ",
                })?;
                let (target, range) = (TargetName(kind, how.target), how.range);
                match act {
                    Roam => f.write_str("wander"),
                    FollowEdges if how.clockwise != 0 => f.write_str("turn right at walls"),
                    FollowEdges => f.write_str("turn left at walls"),
                    Chase => write!(f, "chase {target} within {range} tiles"),
                    Avoid => write!(f, "run from {target} within {range} tiles"),
                    Kill if how.target == PLAYER => f.write_str("kill you if they touch you"),
                    Kill => write!(f, "destroy {target}"),
                    Collectible => f.write_str("score a point when you collect them"),
                }?;
            }
            f.write_str(".")?;
        }
        Ok(())
    }
}
