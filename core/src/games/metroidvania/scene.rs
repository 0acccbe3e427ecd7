//! The Metroidvania, described for drawing.

use super::world::TileInfo;
use super::{ENEMY, MAX_KEYS, State, Talent, World};
use crate::games::platformer::{Level, TILE, camera, rect, terrain};
use crate::ground::Shown;
use crate::play::Scene;

/// The air that is first open after so many powerups.
const ZONES: [&str; 5] = ["zone0", "zone1", "zone2", "zone3", "zone4"];
const DOORS: [&str; MAX_KEYS] = ["door1", "door2", "door3"];
const KEYS: [&str; MAX_KEYS] = ["key1", "key2", "key3"];

/// Draws each run of tiles in a row to which `tag` gives the same tag.
fn runs(world: &World<'_>, scene: &mut dyn Scene, tag: impl Fn(&TileInfo) -> Option<&'static str>) {
    for (y, row) in (0..).zip(world.cells().chunks(world.size().0)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| tag(a) == tag(b)) {
            let width = run.len() as i32 * TILE;
            if let Some(tag) = tag(&run[0]) {
                scene.shape(rect(tag, (x, y * TILE), (width, TILE)));
            }
            x += width;
        }
    }
}

pub(super) fn describe(world: &World<'_>, state: &State, scene: &mut dyn Scene) {
    // With every key, only the walls are solid.
    let (walls, hero) = (Level::of(world.terrain(MAX_KEYS as u8)), &state.hero);
    scene.camera(camera(&walls, hero));
    runs(world, scene, |cell| {
        ZONES
            .get(usize::from(cell.region.wrapping_sub(b'0')))
            .copied()
    });
    terrain(&walls, scene);
    for (index, cell) in (0..).zip(world.cells()) {
        if let Some(lock) = cell.lock().filter(|lock| *lock > state.keys.into()) {
            let width = world.size().0 as i32;
            let corner = (index % width * TILE, index / width * TILE);
            scene.shape(rect(DOORS[lock - 1], corner, (TILE, TILE)));
        }
    }
    let mut keys = 0;
    for (index, powerup) in world.powerups().iter().enumerate() {
        let tag = match powerup.gift.talent() {
            Talent::Jump => "powerup-jump",
            Talent::Gravity => "powerup-gravity",
            Talent::Keys => {
                keys += usize::from(powerup.gift.change.unsigned_abs());
                KEYS[keys.clamp(1, MAX_KEYS) - 1]
            }
        };
        if state.taken >> index & 1 == 0 {
            let corner = (i32::from(powerup.x) * TILE, i32::from(powerup.y) * TILE);
            scene.shape(rect(tag, corner, (TILE, TILE)));
        }
    }
    for (index, enemy) in world.enemies().iter().enumerate() {
        if state.spent >> index & 1 == 0 {
            let top = (i32::from(enemy.y) + 1) * TILE - ENEMY;
            scene.shape(rect(
                "enemy",
                (enemy.left(state.clock, index), top),
                (ENEMY, ENEMY),
            ));
        }
    }
    let size = (hero.width.into(), hero.height.into());
    scene.shape(rect("player", (hero.x, hero.y), size));

    let (taken, all) = (state.taken.count_ones(), world.powerups().len());
    let latest = world.powerups().get((taken as usize).wrapping_sub(1));
    let news = Shown(|f| match latest.map(|powerup| powerup.gift.talent()) {
        Some(Talent::Jump) => f.write_str(". Your jump has changed"),
        Some(Talent::Gravity) => f.write_str(". Gravity has changed"),
        Some(Talent::Keys) => f.write_str(". Doors have opened"),
        None => Ok(()),
    });
    scene.status(format_args!("Powerups: {taken} of {all}{news}"));
}
