//! What Ludogen needs to know of a game in order to play it.

use super::{
    Edge, EntityKind, FaultLog, Field, Role, Room, Scene, Searchable, TileKind, Verdict, View,
    Wave, WaveContext,
};
use crate::ground::{About, Arena, Budget, Design, Param, Params, Result};

/// Held buttons: bit `i` is [`GameInfo::buttons`]`[i]`.
pub type Buttons = u16;

/// A button that a player can hold.
#[derive(Clone, Copy, Debug)]
pub struct Button {
    /// The capital letter that stands for it in a list of inputs.
    pub letter: u8,
    /// Its name, as `requires` takes it.
    pub name: &'static str,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on.
    Playing,
    /// The player has won.
    Won,
    /// The player has lost, or the state is one that the rules cannot go on from.
    Lost,
}

/// A game's description of itself.
///
/// The lists of a game whose rules are parameters lie in the block of its job or player. Read them
/// through the game, and keep none past it.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// Its id and revision.
    pub about: About,
    /// Up to 16 buttons.
    pub buttons: &'static [Button],
    /// The up to 32 combinations of buttons that searches try. Every other combination must act
    /// as one of these does, or `unsolvable` would be wrong.
    pub holds: &'static [Buttons],
    /// What a mechanic may change.
    pub fields: &'static [Field],
    /// The kinds of tile.
    pub tiles: &'static [TileKind],
    /// How to place the kinds of tile whose role is [`Role::Entity`].
    pub entities: &'static [EntityKind],
    /// Pieces that level design may build with, besides its own shapes.
    pub rooms: &'static [Room],
    /// The size of a state.
    pub state_words: usize,
    /// The size of a lossless key.
    pub key_words: usize,
    /// The side of a tile, in the units of [`Body`].
    pub tile_units: i32,
    /// The units of [`Body`] in a pixel.
    pub pixel_units: i32,
    /// Frames in a second.
    pub frame_rate: u32,
    /// How the player sees it. From the side, things need ground under them.
    pub view: View,
    /// Whether, pickups aside, touching the exit is all that winning takes, and a level loads without one. One
    /// search then tells level design what an exit on each tile would be like.
    pub touch_to_win: bool,
    /// Whether a level has so few states that evolution can afford the exact search. If not, it
    /// uses the coarse one, and the exact one is only tried on what is delivered.
    pub discrete: bool,
    /// The longest wait that can change anything, in frames: the period of the game's clocks. A
    /// coarse search waits this long for its key to change.
    pub wait_frames: u32,
}

impl GameInfo {
    /// The first kind of tile with this role.
    pub fn glyph(&self, role: Role) -> Option<u8> {
        let kind = self.tiles.iter().find(|kind| kind.role == role)?;
        Some(kind.glyph)
    }

    /// The role of a tile, if the game has it.
    pub fn role(&self, glyph: u8) -> Option<Role> {
        Some(self.tiles.iter().find(|kind| kind.glyph == glyph)?.role)
    }
}

/// The player's box, in the game's own whole units, with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: i32,
    /// The height.
    pub height: i32,
}

/// The tiles that a body overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The first column.
    pub column: u32,
    /// The first row.
    pub row: u32,
    /// How many columns follow the first.
    pub more_columns: u32,
    /// How many rows follow the first.
    pub more_rows: u32,
}

impl Body {
    /// The tiles that it overlaps, leaving out what is left of or above the map.
    #[doc(hidden)]
    #[inline]
    pub fn span(&self, tile_units: i32) -> Span {
        let tile = |units: i32| units.max(0) as u32 / tile_units as u32;
        let last = |first: i32, size: i32| tile(first.saturating_add(size.max(1) - 1));
        let (column, row) = (tile(self.x), tile(self.y));
        Span {
            column,
            row,
            more_columns: last(self.x, self.width) - column,
            more_rows: last(self.y, self.height) - row,
        }
    }
}

/// Follows the player through [`Game::hold`].
pub trait Watcher {
    /// The frame with this number, from 1, was not lost, and left the player on these tiles.
    fn frame(&mut self, frame: u32, span: Span);
}

/// What came of holding some buttons.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    /// How the game stands.
    pub status: Status,
    /// The frames that ran: fewer than asked if the game ended.
    pub frames: u32,
    /// The buttons that could have made a difference. Naming too many only costs time.
    pub heeded: Buttons,
    /// Settings that made no difference: bit `i` is [`GameInfo::fields`]`[i]`. Naming too few only
    /// costs time.
    pub ignored: u32,
}

/// What [`Game::sweep`] works with.
#[non_exhaustive]
pub struct Sweep<'a> {
    /// Memory that lasts until the sweep is done. It starts with anything in it.
    pub memory: &'a mut [u64],
    /// A count for the game to keep its place by. It starts at 0.
    pub pieces: &'a mut u32,
    /// To be told the index of each tile that the player can touch and live, if none wins.
    pub reach: &'a mut dyn FnMut(usize),
}

/// A game: a read-only level, a small plain state, and a deterministic step of one frame.
///
/// `level` is what [`Game::load`] wrote, and `state` has [`GameInfo::state_words`] words.
pub trait Game: Searchable + Sync {
    /// Its description.
    fn info(&self) -> &GameInfo;

    /// The size of a loaded level of up to so many tiles.
    fn level_words(&self, width: usize, height: usize) -> usize;

    /// Loads a level from its parts. Its tiles are the grid `rows`.
    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()>;

    /// Gives a loaded level a hero who runs, jumps and dashes `strength` times as far as the game's
    /// own. `strength` is 1, or no further from 1 than [`Game::margin`].
    #[doc(hidden)]
    fn set_strength(&self, _level: &mut [u64], _strength: f64) {}

    /// The share by which the real hero may be weaker or stronger than this one.
    #[doc(hidden)]
    fn margin(&self) -> f64 {
        0.0
    }

    /// The parameters that give it its rules, if any do.
    fn params(&self) -> &'static [Param] {
        &[]
    }

    /// Builds the game that those parameters describe. It is a layout function: see [`Arena`].
    #[doc(hidden)]
    fn describe<'m>(&self, _: &Params<'_>, _: &mut Arena<'m>) -> Result<Option<&'m dyn Game>> {
        Ok(None)
    }

    /// The settings that it was built from.
    #[doc(hidden)]
    fn rules(&self) -> &str {
        ""
    }

    /// Writes the state in which the level starts.
    fn start(&self, level: &[u64], state: &mut [u64]);

    /// Plays one frame. No value of any field may make it panic or hang.
    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status;

    /// Where the player is.
    fn body(&self, level: &[u64], state: &[u64]) -> Body;

    /// Whether the rules can go on from a state that a mechanic has changed.
    fn is_legal(&self, _level: &[u64], _state: &[u64]) -> bool {
        true
    }

    /// Writes a legal state's lossless key: all that the step can change and that matters.
    fn pack(&self, state: &[u64], key: &mut [u64]);

    /// Undoes [`Game::pack`], onto a state whose [`Field::setting`]s are right already.
    fn unpack(&self, key: &[u64], state: &mut [u64]);

    /// A number shared by states that are within about `1 << grain` pixels of each other.
    fn coarse_key(&self, state: &[u64], grain: u32) -> u64;

    /// About how many pixels are left to go, for the best-first search. A game with things to
    /// collect adds a few hundred for each one that is left.
    fn hint(&self, _level: &[u64], _state: &[u64]) -> u32 {
        0
    }

    /// A bit for each of [`GameInfo::holds`] that might win if it were held from this state on.
    /// Naming too many only costs time.
    #[doc(hidden)]
    fn hopeful_holds(&self, _level: &[u64], _state: &[u64]) -> u32 {
        u32::MAX
    }

    /// Does a slice of a quicker exact search of the game's own, from the start with every button
    /// and no mechanic. [`Verdict::Unknown`] leaves the work to the solver.
    #[doc(hidden)]
    fn sweep(
        &self,
        _level: &[u64],
        _sweep: &mut Sweep<'_>,
        _budget: &mut Budget,
    ) -> Option<Verdict> {
        Some(Verdict::Unknown)
    }

    /// The game's own opinion of a loaded level, from 0 to 1, or `None` to veto it.
    fn rate(&self, _design: &Design<'_>, _level: &[u64]) -> Result<Option<f64>> {
        Ok(Some(1.0))
    }

    /// Whether it has a [`Game::score`].
    fn has_score(&self) -> bool {
        false
    }

    /// The points for one frame, in which holding `buttons` turned one state into the next. A
    /// solution's score is their sum, and the parameter `score` aims at it.
    fn score(&self, _level: &[u64], _before: &[u64], _after: &[u64], _buttons: Buttons) -> u32 {
        0
    }

    /// If its code can fail, lends `play` a copy that reports to `log`, and says that it did.
    #[doc(hidden)]
    fn reporting_to(&self, _log: &FaultLog, _play: &mut dyn FnMut(&dyn Game)) -> bool {
        false
    }

    /// Whether a state from which the player can neither win nor die is a fault in a level. In a
    /// discrete game, such dead ends are usually the puzzle.
    #[doc(hidden)]
    fn minds_traps(&self) -> bool {
        !self.info().discrete
    }

    /// Whether, with no mechanic, the body never passes or breaks a solid tile.
    #[doc(hidden)]
    fn walls_hold(&self) -> bool {
        false
    }

    /// What lies past the top, the bottom, the left and the right of a level.
    #[doc(hidden)]
    fn edges(&self) -> [Edge; 4] {
        [Edge::Solid; 4]
    }

    /// The parameters that suit it, as lines of `key=value`. Presets and users override them.
    fn defaults(&self) -> &'static str {
        ""
    }

    /// The variable that holds this byte of a state, even one that no mechanic may change.
    fn field_at(&self, offset: usize) -> Option<Field> {
        let holds = |f: &&Field| (f.offset..f.offset + f.kind.bytes()).contains(&offset);
        self.info().fields.iter().find(holds).copied()
    }

    /// Describes a state for drawing.
    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene);

    /// Holds `buttons` from a legal state for `frames` frames, or until the game ends, and says
    /// how many ran. A game may replace this with something faster that has the same effect.
    fn advance(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
    ) -> (Status, u32) {
        let ending = (1..=frames).find_map(|frame| match self.step(level, state, buttons) {
            Status::Playing => None,
            status => Some((status, frame)),
        });
        ending.unwrap_or((Status::Playing, frames))
    }

    /// Likewise, for a search that follows the player.
    #[doc(hidden)]
    #[inline]
    fn hold(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
        watcher: &mut impl Watcher,
    ) -> Held
    where
        Self: Sized,
    {
        let mut held = Held {
            status: Status::Playing,
            frames: 0,
            heeded: Buttons::MAX,
            ignored: 0,
        };
        while held.frames < frames && held.status == Status::Playing {
            held.status = self.step(level, state, buttons);
            held.frames += 1;
            if held.status != Status::Lost {
                let span = self.body(level, state).span(self.info().tile_units);
                watcher.frame(held.frames, span);
            }
        }
        held
    }

    /// Simulates one held input in each SIMD lane.
    #[doc(hidden)]
    #[inline]
    fn hold_wave(&self, wave: &mut Wave, wave_context: &mut WaveContext<'_, '_>)
    where
        Self: Sized,
    {
        (0..wave.count).for_each(|lane| wave.play(lane, self, wave_context));
    }
}
