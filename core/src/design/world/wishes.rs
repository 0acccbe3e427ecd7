//! What a world is to have, read from the parameters and the given parts.

use heapless::Vec;

use super::own_rooms::OwnRooms;
use crate::design::ruleset::{PlayRules, buttons};
use crate::design::searches::Searches;
use crate::design::style::Examples;
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Design, Listed, Params, Result, unknown_name};
use crate::play::{GameInfo, Placement, Role, TileKind};

pub(crate) const MAX_ROOMS: usize = 120;
pub(crate) const MAX_GATES: usize = 12;
/// The kinds of room that a user can name, and of entity that they can have scattered.
const MAX_NAMED: usize = 8;
/// The states that a search of one room may keep.
const USUAL_STATES: usize = 500_000;

/// A pickup, and what it opens.
#[derive(Clone, Copy)]
pub(crate) struct Gate<'a> {
    pub pickup: &'a TileKind,
    /// As the user named it.
    pub opens: &'a str,
    /// That, if it is a kind of tile.
    pub tile: Option<u8>,
}

/// The tiles that rooms are drawn with.
#[derive(Clone, Copy)]
pub(crate) struct Paints {
    pub empty: u8,
    pub solid: u8,
    pub start: u8,
    pub exit: u8,
    pub hazard: Option<u8>,
    /// A floor that is passed from below.
    pub plank: Option<u8>,
    pub ladder: Option<u8>,
    pub reward: Option<u8>,
}

#[derive(Clone)]
pub(crate) struct Wishes<'a> {
    pub rules: PlayRules<'a>,
    pub searches: Searches,
    pub paints: Paints,
    pub rooms: usize,
    /// One for each pickup in the world, as they were listed.
    pub gates: Vec<Gate<'a>, MAX_GATES>,
    /// The names of rooms that the user asked for, and how many of each.
    pub roles: Vec<(&'a str, usize), MAX_NAMED>,
    /// The other entities that `counts` asks for, likewise.
    pub scattered: Vec<(u8, usize), MAX_NAMED>,
    /// `None` leaves it to chance.
    pub loops: Option<usize>,
    pub shortcuts: usize,
    /// The most tiles across and down.
    pub size: (i32, i32),
    pub own: OwnRooms<'a>,
    pub examples: Examples<'a>,
    pub params: &'a Params<'a>,
}

fn kind<'a>(game: &'a GameInfo, name: &str) -> Option<&'a TileKind> {
    let mut kinds = game.tiles.iter().filter(|kind| kind.role == Role::Entity);
    kinds.find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
}

fn entity<'a>(game: &'a GameInfo, name: &str, param: &str) -> Result<&'a TileKind> {
    let known = game.tiles.iter().filter(|kind| kind.role == Role::Entity);
    kind(game, name)
        .ok_or_else(|| unknown_name("entity", name.trim(), known.map(|it| it.name)).within(param))
}

/// The items of a list of `NAME:N`, where `NAME` alone means 1.
fn counted<'a>(params: &Params<'a>, param: &str) -> Result<Vec<(&'a str, usize), MAX_NAMED>> {
    let mut all = Vec::new();
    for item in params.list(param) {
        let (name, count) = item.split_once(':').unwrap_or((item, "1"));
        let count = count.trim().parse().ok().filter(|count| *count <= 200);
        let Some(count) = count.filter(|_| (1..=32).contains(&name.trim().len())) else {
            fail!(
                BadValue,
                "{param}: write `{item:.48}` as NAME:N, with a name of up to 32 bytes and N up to 200"
            );
        };
        if all.push((name.trim(), count)).is_err() {
            fail!(TooLarge, "{param}: name at most {MAX_NAMED} kinds");
        }
    }
    Ok(all)
}

fn gate<'a>(item: &'a str, game: &'a GameInfo) -> Result<Gate<'a>> {
    let Some((pickup, opens)) = item.split_once(':').map(|(a, b)| (a, b.trim())) else {
        fail!(
            BadValue,
            "gates: write `{item:.48}` as PICKUP:WHAT_IT_OPENS, such as key:door or orb:dash"
        );
    };
    let pickup = entity(game, pickup, "gates")?;
    // A game file's moves are not all buttons, but each has a pickup named after it.
    let is_move = !opens.is_empty()
        && (buttons([opens].into_iter(), game).is_ok()
            || pickup.name.strip_suffix("_pickup") == Some(opens));
    let tile = match is_move {
        true => None,
        false => Some(kind(game, opens).ok_or_else(|| {
            let tiles = game
                .tiles
                .iter()
                .filter(|it| it.role == Role::Entity)
                .map(|it| it.name);
            unknown_name(
                "button or tile",
                opens,
                game.buttons.iter().map(|it| it.name).chain(tiles),
            )
            .within("gates")
        })?),
    };
    Ok(Gate {
        pickup,
        opens,
        tile: tile.map(|kind| kind.glyph),
    })
}

fn paints(game: &GameInfo, reward: &str) -> Result<Paints> {
    let needed = [Role::Empty, Role::Solid, Role::Start, Role::Exit].map(|role| game.glyph(role));
    let ([Some(empty), Some(solid), Some(start), Some(exit)], true) = (needed, game.touch_to_win)
    else {
        fail!(
            BadValue,
            "worlds for `{}` cannot be designed: it needs an empty, a solid, a start and an exit tile, and `touch_to_win`",
            game.about.id
        );
    };
    let named = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| kind(game, name))
            .map(|it| it.glyph)
    };
    let coin = game
        .entities
        .iter()
        .find(|kind| kind.placement == Placement::Route);
    Ok(Paints {
        empty,
        solid,
        start,
        exit,
        hazard: game.glyph(Role::Hazard),
        plank: named(&["one_way", "plank"]),
        ladder: named(&["ladder"]),
        reward: match reward {
            "" => coin.map(|kind| kind.glyph),
            "none" => None,
            name => Some(entity(game, name, "reward")?.glyph),
        },
    })
}

impl<'a> Wishes<'a> {
    pub fn read(context: &Context<'a>) -> Result<Self> {
        let (params, design) = (context.params, context.design);
        let game = context.library.game(params.text("game"))?;
        let (info, rooms) = (game.info(), params.count("rooms") as usize);
        let side = |name| {
            params
                .int(name)
                .map_or((160 + 6 * rooms as i32).min(400), |it| it as i32)
        };
        let mut wishes = Self {
            rules: PlayRules {
                game,
                mechanic: None,
            },
            searches: Searches::read(params, info, USUAL_STATES),
            paints: paints(info, params.text("reward"))?,
            rooms,
            gates: Vec::new(),
            roles: counted(params, "roles")?,
            scattered: Vec::new(),
            loops: params.int("loops").map(|it| it as usize),
            shortcuts: params.count("shortcuts") as usize,
            size: (side("width"), side("height")),
            own: OwnRooms::of(design, info, params.text("generated") != "yes"),
            examples: Examples::of(design),
            params,
        };
        wishes.read_gates(&counted(params, "counts")?)?;
        Ok(wishes)
    }

    fn read_gates(&mut self, counts: &[(&str, usize)]) -> Result<()> {
        let (game, text) = (self.game(), self.params.text("gates"));
        let has_keys = kind(game, "key").and(kind(game, "door")).is_some();
        let text = if text.is_empty() && has_keys {
            "key:door"
        } else {
            text
        };
        for item in text
            .split(',')
            .map(str::trim)
            .filter(|it| !["", "none"].contains(it))
        {
            let gate = gate(item, game)?;
            let count = |glyph| {
                counts
                    .iter()
                    .rfind(|it| kind(game, it.0).map(|it| it.glyph) == glyph)
                    .map(|it| it.1)
            };
            let (pickups, locks) = (
                count(Some(gate.pickup.glyph)),
                gate.tile.and_then(|it| count(Some(it))),
            );
            let (name, opens, count) =
                (gate.pickup.name, gate.opens, pickups.or(locks).unwrap_or(1));
            if gate.tile == Some(gate.pickup.glyph) || locks.is_some_and(|locks| locks > count) {
                fail!(
                    BadValue,
                    "gates: a `{name}` would lie behind its own `{opens}`, as each `{opens}` needs a `{name}` before it"
                );
            } else if locks.is_some_and(|locks| locks < count)
                || (gate.tile.is_none() && count != 1)
            {
                fail!(
                    BadValue,
                    "counts: each `{name}` opens a gate of its own, so there cannot be {count}"
                );
            } else if self
                .gates
                .iter()
                .any(|it| it.pickup.glyph == gate.pickup.glyph)
            {
                fail!(
                    BadValue,
                    "gates: `{name}` is named twice; `counts={name}:2` asks for two"
                );
            } else if (0..count).any(|_| self.gates.push(gate).is_err()) {
                fail!(TooLarge, "gates: a world has at most {MAX_GATES} pickups");
            }
        }
        let is_lock = |gate: &&Gate<'_>| {
            self.gates
                .iter()
                .any(|it| it.tile == Some(gate.pickup.glyph))
        };
        if let Some(gate) = self.gates.iter().find(is_lock) {
            fail!(
                BadValue,
                "gates: `{}` cannot be both a pickup and what one opens",
                gate.pickup.name
            );
        }
        for (name, count) in counts {
            let glyph = entity(game, name, "counts")?.glyph;
            if !self.is_of_a_gate(glyph) {
                let _ = self.scattered.push((glyph, *count));
            }
        }
        self.paints.reward = self
            .paints
            .reward
            .filter(|glyph| !self.is_of_a_gate(*glyph));
        Ok(())
    }

    pub fn game(&self) -> &'a GameInfo {
        self.rules.game.info()
    }

    pub fn is_of_a_gate(&self, glyph: u8) -> bool {
        (self.gates.iter()).any(|gate| gate.pickup.glyph == glyph || gate.tile == Some(glyph))
    }

    /// Whether a gate is a locked door, and not an obstacle that an ability gets over.
    pub fn is_door(&self, gate: &Gate<'_>) -> bool {
        gate.tile.is_some() && gate.tile != self.paints.ladder && gate.tile != self.paints.plank
    }

    pub fn role(&self, name: &str) -> usize {
        self.roles
            .iter()
            .filter(|it| it.0 == name)
            .map(|it| it.1)
            .sum()
    }

    /// The fewest rooms that hold what is asked for, whatever the order of the gates.
    pub fn least_rooms(&self) -> usize {
        let gated: usize = self
            .gates
            .iter()
            .map(|it| if self.is_door(it) { 2 } else { 3 })
            .sum();
        let is_given = self.params.text("order") == "given";
        let ends_in_a_door = match is_given {
            true => self.gates.last().is_some_and(|it| self.is_door(it)),
            false => !self.gates.is_empty() && self.gates.iter().all(|it| self.is_door(it)),
        };
        let named: usize = self
            .roles
            .iter()
            .filter(|it| it.0 != "boss")
            .map(|it| it.1)
            .sum();
        1 + gated + usize::from(!ends_in_a_door) + named
    }

    /// Refuses what no world could have.
    pub fn validate(&self, design: &Design<'_>) -> Result<()> {
        let (game, least) = (self.game(), self.least_rooms());
        let is_known = |name: &str| {
            ["rooms", "like", "theme", "credits"].contains(&name.split('/').next().unwrap_or(name))
        };
        if let Some(part) = design.iter().find(|part| !is_known(part.name)) {
            fail!(
                BadPart,
                "a world takes `rooms` and `like`, and has no use for `{}`",
                part.name
            );
        } else if self.rooms < least {
            let named = Listed(self.roles.iter().map(|it| it.0));
            fail!(
                BadValue,
                "`rooms` is {}, but these `gates` and `roles` ({named}) take at least {least}: a start, an end, two for each key and three for each ability",
                self.rooms
            );
        } else if self.role("boss") > 1 {
            fail!(
                BadValue,
                "roles: the `boss` room is the last, so there is one"
            );
        } else if self.shortcuts > 0
            && (game.view != crate::play::View::Side || self.gates.is_empty())
        {
            fail!(
                BadValue,
                "`shortcuts` are drops that lead back past a gate, so they need `gates` and a game seen from the side"
            );
        } else if self.loops.unwrap_or(0) + self.shortcuts > self.rooms / 2 {
            fail!(
                BadValue,
                "`loops` and `shortcuts` cannot be more than half of `rooms`"
            );
        } else if self.examples.grids().next().is_some() {
            self.examples.check(game)?;
        }
        self.own.validate(self)
    }
}
