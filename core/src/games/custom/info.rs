//! What a described game tells searches and level design about itself.

use super::description::Description;
use super::fields::{DEFAULT_FIELDS, fields};
use super::keys::{Key, Move};
use super::legend::{Kind, OUR_TILES};
use super::rules::Controller;
use super::state::{DASH, DOWN, JUMP, KEY_WORDS, LEFT, RIGHT, RUN, STATE_WORDS, UP};
use super::{Custom, PIXEL};
use crate::ground::{About, Arena, Result, Writer};
use crate::play::{Button, Buttons, Edge, EntityKind, GameInfo, Placement, Role, TileKind, View};

const fn button(letter: u8, name: &'static str) -> Button {
    Button { letter, name }
}

/// The game with every default. It is only listed: a job or a player builds its own.
pub(super) const DEFAULT_INFO: GameInfo = GameInfo {
    about: About {
        id: "custom",
        revision: 1,
        help: "Keep away from what is deadly, and reach the exit.",
    },
    buttons: &[
        button(b'L', "left"),
        button(b'R', "right"),
        button(b'U', "up"),
        button(b'D', "down"),
        button(b'J', "jump"),
        button(b'X', "dash"),
        button(b'S', "run"),
    ],
    holds: &[
        RIGHT as _,
        LEFT as _,
        0,
        (RIGHT | JUMP) as _,
        (LEFT | JUMP) as _,
        JUMP as _,
        UP as _,
        DOWN as _,
    ],
    fields: &DEFAULT_FIELDS,
    tiles: OUR_TILES.split_at(Kind::Free as usize).0,
    entities: &[],
    rooms: &[],
    state_words: STATE_WORDS,
    key_words: KEY_WORDS,
    tile_units: 16 * PIXEL,
    pixel_units: PIXEL,
    frame_rate: 60,
    view: View::Side,
    touch_to_win: true,
    discrete: false,
    wait_frames: 240,
};

/// The combinations of buttons that the moves need. Any other acts as one of them does, or only
/// spends a press on nothing.
fn holds(game: &Description) -> heapless::Vec<Buttons, 32> {
    const WAYS: [u8; 8] = [
        RIGHT,
        LEFT,
        UP,
        DOWN,
        RIGHT | UP,
        LEFT | UP,
        RIGHT | DOWN,
        LEFT | DOWN,
    ];
    let (side, sprints) = (game.has_gravity(), game.has(Move::Sprint));
    let jumps = game.uses_jump();
    let climbs = game.has(Move::Climb) && game.legend.has(Kind::Ladder);
    let (drops, jump_is_late) = (game.has(Move::Drop), game.is(Key::JumpDelay));
    let moving = &WAYS[..if side { 2 } else { 8 }];
    let aimed = &WAYS[..if game.value(Key::DashDirections) == 1.0 {
        8
    } else {
        2
    }];
    // The directions, what is held with them, and whether the game needs that.
    let groups: [(&[u8], u8, bool); 10] = [
        (moving, 0, true),
        (&[0], 0, true),
        (&[RIGHT, LEFT, 0], JUMP, jumps),
        (moving, RUN, sprints),
        (moving, RUN | JUMP, sprints && jumps),
        (&[UP], 0, climbs),
        (&[DOWN], 0, climbs || drops),
        (&[UP], JUMP, climbs && jump_is_late),
        (
            &[DOWN],
            JUMP,
            (drops && game.is(Key::DropButtons)) || ((climbs || drops) && jump_is_late),
        ),
        (aimed, DASH, game.has(Move::Dash)),
    ];
    let needed = groups.into_iter().filter(|group| group.2);
    (needed.flat_map(|(ways, with, _)| ways.iter().map(move |way| Buttons::from(way | with))))
        .collect()
}

/// How level design places a kind. It places by itself only what a game's own tiles name, and the
/// pickups of locked moves; `counts` asks for the rest.
fn entity(game: &Description, rules: &Controller, glyph: u8, kind: Kind) -> Option<EntityKind> {
    let (placement, most, clearance) = match kind {
        Kind::OneWay => (Placement::Air, 3, 0),
        Kind::Spring => (Placement::Ground, 1, 0),
        Kind::Patrol => (Placement::Ground, 1, 2),
        Kind::Coin => (Placement::Route, 5, 0),
        Kind::Ladder if game.has(Move::Climb) => (Placement::Ground, 6, 0),
        Kind::Ice | Kind::ConveyorLeft | Kind::ConveyorRight => (Placement::Ground, 3, 0),
        Kind::Key | Kind::Door => (Placement::Ground, 1, 0),
        Kind::Platform => (Placement::Air, 0, 3),
        Kind::Lift | Kind::PatrolVertical | Kind::DashRefill => (Placement::Air, 0, 0),
        _ if kind.unlocks()?.bit() & rules.locked != 0 => (Placement::Ground, 1, 0),
        _ => return None,
    };
    let count = match kind.unlocks() {
        Some(_) => (1, 1),
        None => (0, if game.legend.is_own { most } else { 0 }),
    };
    Some(EntityKind {
        glyph,
        count,
        placement,
        clearance,
        params: &[],
    })
}

/// Copies a list into the arena. When measuring, gives none.
fn list<'m, T>(arena: &mut Arena<'m>, items: impl Iterator<Item = T> + Clone) -> &'m [T]
where
    T: Copy,
{
    let (count, mut items) = (items.clone().count(), items);
    match items.clone().next() {
        Some(first) => arena.each(count, |_, _| items.next().unwrap_or(first)),
        None => &[],
    }
}

/// Says that a piece of a game's own block lasts as long as the program.
///
/// [`GameInfo`] has no lifetime. Ludogen reaches these lists only through the game, which borrows
/// the same block, and [`GameInfo`] tells its other readers to do likewise.
#[allow(unsafe_code)]
fn with_the_game<T: ?Sized>(piece: &T) -> &'static T {
    // SAFETY: see above. The piece is never written again while the block is borrowed.
    unsafe { &*core::ptr::from_ref(piece) }
}

/// Builds a game in the arena. When measuring, gives none.
pub(super) fn build<'m>(
    game: Description,
    arena: &mut Arena<'m>,
) -> Result<Option<&'m Custom<'m>>> {
    let rules = Controller::of(&game)?;
    let margin = game.get(Key::Margin);
    for strength in [1.0 - margin, 1.0 + margin]
        .into_iter()
        .filter(|_| margin > 0.0)
    {
        (Controller::of(&game.with_strength(strength)).map(drop))
            .map_err(|error| error.within("`margin` is too large for these numbers"))?;
    }
    let exits_by_edge = game.edges().contains(&Edge::Exit);
    let entries = game.legend.entries();
    let tiles = entries.iter().map(|&(glyph, kind)| {
        let ours = OUR_TILES[kind as usize];
        let is_optional = exits_by_edge && ours.role == Role::Exit;
        TileKind {
            glyph,
            name: if is_optional {
                TileKind::OPTIONAL_EXIT
            } else {
                ours.name
            },
            ..ours
        }
    });
    let firsts = entries.chunk_by(|a, b| a.1 == b.1).map(|kind| kind[0]);
    let entities = firsts.filter_map(|(glyph, kind)| entity(&game, &rules, glyph, kind));
    let movers = [
        Kind::Platform,
        Kind::Lift,
        Kind::Patrol,
        Kind::PatrolVertical,
    ];
    let has_movers = movers.into_iter().any(|kind| game.legend.has(kind));
    let info = GameInfo {
        holds: with_the_game(list(arena, holds(&game).iter().copied())),
        fields: with_the_game(list(arena, fields(&game, &rules))),
        tiles: with_the_game(list(arena, tiles)),
        entities: with_the_game(list(arena, entities)),
        tile_units: rules.tile_px * PIXEL,
        frame_rate: game.get(Key::FrameRate) as u32,
        view: if game.has_gravity() {
            View::Side
        } else {
            View::Top
        },
        touch_to_win: !exits_by_edge,
        wait_frames: if has_movers { rules.cycle as u32 } else { 0 },
        ..DEFAULT_INFO
    };
    let text = arena.slice(Writer::text(&mut [], &game));
    Writer::text(text, &game);
    let text = core::str::from_utf8(text).unwrap_or_default();
    let described = arena.place((game, rules)).map(|pair| &*pair);
    Ok(arena
        .place(Custom {
            info,
            text,
            described,
        })
        .map(|game| &*game))
}
