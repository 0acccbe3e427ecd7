//! Searching a game in which only a clock changes.

use ludogen_core::games::Platformer;
use ludogen_core::ground::{Design, Result};
use ludogen_core::play::{Body, Buttons, Game, GameInfo, Query, Scene, Status};
use ludogen_tests::levels::Solver;

/// Its one button loses before this frame, and wins from then on.
const OPENS: u64 = 200;

struct Door(GameInfo);

impl Game for Door {
    fn info(&self) -> &GameInfo {
        &self.0
    }

    fn level_words(&self, _: usize, _: usize) -> usize {
        0
    }

    fn load(&self, _: &Design<'_>, _: &mut [u64]) -> Result<()> {
        Ok(())
    }

    fn start(&self, _: &[u64], state: &mut [u64]) {
        state[0] = 0;
    }

    fn step(&self, _: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        state[0] = (state[0] + 1) % u64::from(self.0.wait_frames);
        match buttons {
            0 => Status::Playing,
            _ if state[0] > OPENS => Status::Won,
            _ => Status::Lost,
        }
    }

    fn body(&self, _: &[u64], _: &[u64]) -> Body {
        let (x, y, width, height) = (0, 0, 1, 1);
        Body {
            x,
            y,
            width,
            height,
        }
    }

    fn pack(&self, state: &[u64], key: &mut [u64]) {
        key[0] = state[0];
    }

    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        state[0] = key[0];
    }

    fn coarse_key(&self, state: &[u64], _: u32) -> u64 {
        state[0] / 10
    }

    fn scene(&self, _: &[u64], _: &[u64], _: &mut dyn Scene) {}
}

#[test]
fn a_wait_of_more_legs_than_a_ray_has_is_found() {
    let mut solver = Solver::default();
    solver.game = Box::leak(Box::new(Door(GameInfo {
        holds: &[0, 1],
        wait_frames: 300,
        ..*Platformer.info()
    })));
    let found = solver.search("SX", "", Query::fewest(1000, 1), 50);
    assert_eq!(found.proofs[0], [(0, false, OPENS as u32), (1, false, 1)]);
}
