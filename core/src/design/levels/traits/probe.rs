//! Finding out what the hero's buttons and the game's entities do, by playing them in a small room.

use super::{MAX_KINDS, Purpose};
use crate::design::levels::Brief;
use crate::design::levels::canvas::{Area, Spot};
use crate::design::levels::grow::Plot;
use crate::ground::{Budget, Result};
use crate::play::{Body, Buttons, EntityKind, Placement, Runner, Status};

/// The most tiles across and down that a trial's room has.
const ROOM: (usize, usize) = (9, 8);
/// The column that a trial's entity stands in. The hero comes from the left.
const COLUMN: i32 = 3;

/// How the hero moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct HeroMoves {
    /// In tiles, rounded up.
    pub width: i32,
    pub height: i32,
    /// How far each of the game's holds takes the hero from rest in a moment, in eighths of a tile.
    pub moves: [(i8, i8); 32],
    /// The simplest holds that go left and right.
    pub walks: [Buttons; 2],
    /// Whether the mechanic takes the hero to the ceiling, or sets the hero bouncing.
    pub inverts: bool,
    pub bounces: bool,
    /// Whether the hero can gain height on a wall.
    pub climbs_walls: bool,
}

/// The trials, one kind of entity at a time.
#[derive(Clone, Copy, Default)]
pub(crate) struct EntityProbe {
    pub hero: HeroMoves,
    /// By index in the game's entities.
    pub purposes: [Purpose; MAX_KINDS],
    next: usize,
}

/// What came of some frames of a trial.
#[derive(Clone, Copy)]
struct TrialFrames {
    from: Body,
    to: Body,
    /// The most that the body rose in one go.
    rise: i32,
    is_lost: bool,
}

/// Holds each of some buttons for so many frames.
fn play(mut runner: Runner<'_, '_>, inputs: &[(Buttons, u32)], budget: &mut Budget) -> TrialFrames {
    let from = runner.body();
    let (mut lowest, mut rise) = (from.y, 0);
    for (hold, frames) in inputs {
        budget.charge((*frames).into());
        for _ in 0..*frames {
            runner.step(*hold);
            lowest = lowest.max(runner.body().y);
            rise = rise.max(lowest.saturating_sub(runner.body().y));
        }
    }
    let (to, is_lost) = (runner.body(), runner.status() == Status::Lost);
    TrialFrames {
        from,
        to,
        rise,
        is_lost,
    }
}

impl Plot<'_, '_> {
    fn room(&self) -> Area {
        let (width, height) = self.brief.size;
        Area::sized(
            (0, 0),
            (width.min(ROOM.0) as i32, height.min(ROOM.1) as i32),
        )
    }

    /// Loads an open room with a start and some other tiles, and says whether the game would have it.
    fn load_room(&mut self, start: Spot, things: &[(Area, u8)]) -> Result<bool> {
        let (room, palette) = (self.room(), &self.brief.palette);
        let size = (room.width() as usize, room.height() as usize);
        self.load(size, &|_, tiles| {
            for (at, tile) in room.spots().zip(tiles) {
                let thing = things.iter().find(|(area, _)| area.contains(at));
                *tile = match thing {
                    _ if at == start => palette.start,
                    Some((_, glyph)) => *glyph,
                    None if room.grown(-1).contains(at) => palette.empty,
                    None => palette.solid,
                };
            }
        })
    }

    fn try_out(&mut self, inputs: &[(Buttons, u32)]) -> TrialFrames {
        let (course, state, _) = self.bench.course(self.brief.rules);
        play(course.start(state), inputs, self.budget)
    }

    /// Likewise, with the mechanic on.
    fn try_switched(&mut self, inputs: &[(Buttons, u32)]) -> TrialFrames {
        let (course, state, _) = self.bench.course(self.brief.rules);
        let mut runner = course.start(state);
        runner.toggle();
        play(runner, inputs, self.budget)
    }

    /// What each hold does in the loaded room, once the hero has settled.
    fn moves(&mut self) -> [(i8, i8); 32] {
        let (game, mut moves) = (self.brief.info(), [(0, 0); 32]);
        let (settling, moment) = (game.frame_rate / 8 + 1, game.frame_rate / 6 + 1);
        let rest = self.try_out(&[(0, settling)]).to;
        let eighths = |units: i64| (8 * units / i64::from(game.tile_units)).clamp(-99, 99) as i8;
        for (shift, hold) in moves.iter_mut().zip(game.holds) {
            let to = self.try_out(&[(0, settling), (*hold, moment)]).to;
            let [dx, dy] =
                [(to.x, rest.x), (to.y, rest.y)].map(|(a, b)| i64::from(a) - i64::from(b));
            // A slow start still shows which way a hold goes.
            *shift = (eighths(dx) + dx.signum() as i8, eighths(dy));
        }
        moves
    }
}

impl EntityProbe {
    /// Does one trial's worth, and says whether all are done.
    pub fn run(&mut self, plot: &mut Plot<'_, '_>) -> Result<bool> {
        let brief = plot.brief;
        let kinds = &brief.info().entities[..brief.info().entities.len().min(MAX_KINDS)];
        if self.hero.width == 0 {
            self.hero = Self::meet_hero(plot)?;
        } else if let Some(kind) = kinds.get(self.next) {
            if self.purposes[self.next] == Purpose::Other && brief.may_have(kind) {
                self.purposes[self.next] = match brief.stated_purpose(kind.glyph) {
                    Some(purpose) => purpose,
                    None => self.try_kind(kind, plot)?,
                };
            }
            self.next += 1;
        }
        Ok(self.next >= kinds.len())
    }

    fn meet_hero(plot: &mut Plot<'_, '_>) -> Result<HeroMoves> {
        let (room, game) = (plot.room(), plot.brief.info());
        let mut hero = HeroMoves {
            width: 1,
            height: 1,
            ..HeroMoves::default()
        };
        if room.width().min(room.height()) < 6 || !plot.load_room(Self::middle(plot), &[])? {
            return Ok(hero);
        }
        let body = plot.try_out(&[]).from;
        let tiles = |units: i32| (units.clamp(1, 4 * game.tile_units) - 1) / game.tile_units + 1;
        (hero.width, hero.height, hero.moves) =
            (tiles(body.width), tiles(body.height), plot.moves());
        hero.walks = [-1, 1].map(|way| {
            let holds = game.holds.iter().zip(hero.moves);
            let going = holds.filter(|(_, (dx, _))| dx.signum() == way);
            let simplest =
                going.min_by_key(|(hold, (dx, dy))| (*dy != 0, hold.count_ones(), dx.abs()));
            simplest.map_or(0, |(hold, _)| *hold)
        });
        let (second, tile) = (game.frame_rate, game.tile_units);
        if !plot.brief.is_side_view() || !plot.load_room((1, hero.height), &[])? {
            return Ok(hero);
        }
        // The hero falls along the left wall, and tries each hold once any grace for a jump is over.
        let fall = [(hero.walks[0], second / 6)];
        let rises = |plot: &mut Plot<'_, '_>, hold: &Buttons| {
            plot.try_out(&[fall[0], (*hold, second / 5)]).rise > tile / 4
        };
        let mut by_wall = 0u32;
        for (index, hold) in game.holds.iter().enumerate() {
            by_wall |= u32::from(rises(plot, hold)) << index;
        }
        if plot.brief.rules.mechanic.is_some() {
            let [soon, late] = [2, 3].map(|seconds| plot.try_switched(&[(0, seconds * second)]));
            hero.bounces = late.rise > tile / 2 && soon.to != late.to;
        }
        if by_wall != 0 && plot.load_room((room.right - 2, hero.height), &[])? {
            let mut holds = game.holds.iter().enumerate();
            hero.climbs_walls =
                holds.any(|(index, hold)| by_wall >> index & 1 == 1 && !rises(plot, hold));
        }
        if plot.brief.rules.mechanic.is_some() && plot.load_room(Self::middle(plot), &[])? {
            let outing = plot.try_switched(&[(0, 2 * second)]);
            hero.inverts =
                !outing.is_lost && outing.to.y == tile && outing.to.height == body.height;
        }
        Ok(hero)
    }

    fn middle(plot: &Plot<'_, '_>) -> Spot {
        let room = plot.room();
        match plot.brief.is_side_view() {
            true => (room.centre().0, room.bottom - 1),
            false => room.centre(),
        }
    }

    fn try_kind(&mut self, kind: &EntityKind, plot: &mut Plot<'_, '_>) -> Result<Purpose> {
        let (brief, hero, floor) = (plot.brief, self.hero, plot.room().bottom - 1);
        let (game, right) = (brief.info(), hero.walks[1]);
        let (second, tile) = (game.frame_rate, game.tile_units);
        let one = |at: Spot, glyph: u8| (Area::between(at, at), glyph);
        let doorway = |glyph: u8| {
            let column = |top: i32| Area::between((COLUMN, top), (COLUMN, floor));
            [
                (column(floor + 1 - hero.height), glyph),
                (column(1), brief.palette.solid),
            ]
        };
        if right == 0 || !plot.load_room((1, floor), &doorway(kind.glyph))? {
            return Ok(Purpose::Other);
        }
        let walk = plot.try_out(&[(right, second)]);
        let is_through = |outing: TrialFrames| outing.to.x >= COLUMN * tile;
        if walk.is_lost {
            return Ok(Purpose::Enemy);
        } else if !is_through(walk) && walk.rise < tile / 4 {
            for (index, key) in game.entities.iter().enumerate().take(MAX_KINDS) {
                let [door, wall] = doorway(kind.glyph);
                let things = [one((2, floor), key.glyph), door, wall];
                if key.glyph == kind.glyph
                    || !brief.may_have(key)
                    || !plot.load_room((1, floor), &things)?
                {
                    continue;
                }
                // It may take a button to unlock it.
                let still = game
                    .holds
                    .iter()
                    .zip(hero.moves)
                    .filter(|(_, shift)| *shift == (0, 0));
                let all = still.fold(0, |all, (hold, _)| all | hold);
                if is_through(plot.try_out(&[(right, second), (all, 2), (right, second / 2)])) {
                    self.purposes[index] = Purpose::Key;
                    return Ok(Purpose::Door);
                }
            }
            return Ok(Purpose::Block);
        }
        if brief.is_side_view() {
            let row = hero.height + 1;
            if row < floor
                && plot.load_room((COLUMN, row - 1), &[one((COLUMN, row), kind.glyph)])?
            {
                let drop = plot.try_out(&[(0, second / 2)]);
                let is_held = drop.to.y + drop.to.height <= (row + 1) * tile;
                if drop.is_lost {
                    return Ok(Purpose::Enemy);
                } else if walk.rise >= tile / 4 && drop.rise > 0 || drop.rise >= tile / 4 {
                    return Ok(Purpose::Spring);
                } else if is_held && !Self::climbs(kind, hero, plot)? {
                    let has_moved = drop.to.x != drop.from.x
                        || drop.to.y.abs_diff(drop.from.y) > tile as u32 / 2;
                    return Ok(match has_moved || kind.clearance > 0 {
                        true => Purpose::Carrier,
                        false => Purpose::Platform,
                    });
                }
            }
            if Self::climbs(kind, hero, plot)? {
                return Ok(Purpose::Ladder);
            }
        }
        // A game may withhold a move just when the level has the pickup for it.
        let withholds = plot.load_room(Self::middle(plot), &[one((0, 0), kind.glyph)])?
            && plot.moves() != hero.moves;
        let is_early = kind.placement == Placement::Ground && kind.count.0 > 0;
        Ok(match withholds || is_early {
            true => Purpose::Ability,
            false => Purpose::Other,
        })
    }

    /// Whether a hold that does nothing on plain ground lifts a hero who is in a column of the kind.
    fn climbs(kind: &EntityKind, hero: HeroMoves, plot: &mut Plot<'_, '_>) -> Result<bool> {
        let (game, floor) = (plot.brief.info(), plot.room().bottom - 1);
        let column = Area::between((1, 1), (1, floor));
        if !plot.load_room((2, floor), &[(column, kind.glyph)])? {
            return Ok(false);
        }
        let second = game.frame_rate;
        let still = game.holds.iter().zip(hero.moves);
        let mut still = still.filter(|(hold, shift)| **hold != 0 && *shift == (0, 0));
        Ok(still.any(|(hold, _)| {
            let outing = plot.try_out(&[(hero.walks[0], second / 2), (*hold, second / 2)]);
            outing.from.y - outing.to.y >= game.tile_units / 2
        }))
    }
}

impl Brief<'_> {
    /// Whether a level may have any of a kind.
    pub fn may_have(&self, kind: &EntityKind) -> bool {
        self.count(kind).is_ok_and(|count| count.1 > 0)
    }
}
