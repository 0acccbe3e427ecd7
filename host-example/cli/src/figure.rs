//! What there is to draw of a level, found by playing its proof.

use ludogen_core::ground::Parts;
use ludogen_core::job::Player;
use ludogen_core::play::Library;
pub(crate) use ludogen_picture::figure::{CELL, Figure, PathPoint, Point, Thing, distance};

use crate::failure::Result;
use crate::game_file::RULES;
use crate::picture::Painter;
use crate::replay::{self, Deed, Replay};
use crate::summary::ShownLevel;

/// The shapes that are looked through for a proof's moves. Past that, frames are skipped.
const MOST_SHAPES: usize = 20_000_000;

/// A level's painter, if there is anything to draw it from.
pub(crate) fn painter(library: Library<'_>, level: &ShownLevel<'_>) -> Option<Painter> {
    let plain = Painter::new(of(library, level.parts)?, level.world());
    let dress = level.dress.clone();
    let palette = dress.as_ref().and_then(|dress| dress.palette);
    Some(Painter {
        palette: palette.unwrap_or(plain.palette),
        dress,
        marks: crate::marks::of(level.parts, level.game(library).map(|game| game.info())),
        ..plain
    })
}

/// The figure of a stage. If its game cannot be played, that of its `rows`, if it has any.
pub(crate) fn of(library: Library<'_>, stage: Parts<'_>) -> Option<Figure> {
    let grid = stage.get("rows").and_then(|part| part.grid());
    let played = played(library, stage).ok();
    played.or_else(|| grid.map(Figure::of_grid))
}

fn played(library: Library<'_>, stage: Parts<'_>) -> Result<Figure> {
    replay::with_player(library, stage, |player| {
        let mut figure = Figure::now(player, stage);
        let proof = Replay::of_proof(stage, player.game())?;
        follow(&mut figure, player, proof.clone());
        if stage.get(RULES).is_some() {
            player.restart();
            note_moves(&mut figure, player, proof);
        }
        Ok(figure)
    })
}

fn follow(figure: &mut Figure, player: &mut Player<'_>, mut proof: Replay) {
    let scale = figure.scale / player.game().pixel_units as f32;
    let mut record = |player: &Player<'_>, is_toggle| {
        let body = player.body();
        let axes = [(body.x, body.width), (body.y, body.height)];
        figure.path.push(PathPoint {
            at: axes.map(|(edge, size)| (edge as f32 + size as f32 / 2.0) * scale),
            is_on: player.is_switched_on(),
            is_toggle,
        });
    };
    if !proof.is_empty() {
        record(player, false);
    }
    while let Some(deed) = proof.next_deed(player) {
        record(player, deed == Deed::Toggle);
    }
}

/// Keeps each move where it begins, and again every few tiles while it lasts.
fn note_moves(figure: &mut Figure, player: &mut Player<'_>, mut proof: Replay) {
    let stride = (figure.things.len() * figure.path.len())
        .div_ceil(MOST_SHAPES)
        .max(1);
    let mut lasting = Vec::<Thing>::new();
    while (0..stride).all(|_| proof.next_frame(player).is_some()) {
        let mut now = figure.actors(player).things;
        now.retain(|thing| thing.move_name().is_some());
        for used in &mut now {
            let is_near = |kept: &&Thing| {
                kept.tag == used.tag && distance(kept.centre(), used.centre()) < 6.0 * CELL
            };
            match lasting.iter().find(is_near) {
                Some(kept) => *used = kept.clone(),
                None => figure.moves.push(used.clone()),
            }
        }
        lasting = now;
    }
}
