//! What a mechanic did on the challenges, and where that puts it in the catalogue.

use bytemuck::{Pod, Zeroable};

use crate::play::{Effect, Mechanic, Operand};

/// What came of trying a mechanic.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MechanicResult {
    /// The challenges that it opens, a bit each.
    pub opens: u32,
    /// Those that it opens only if it is toggled more than once.
    pub retoggles: u32,
    /// The actions of the shortest solutions, added up.
    pub actions: u32,
    /// The challenges on which it was tried.
    pub tried: u32,
    /// Those on which its proof goes inside a wall.
    pub clips: u32,
    unused: u32,
}

impl MechanicResult {
    /// Mechanics that agree in this are one kind of behaviour.
    pub fn behaviour(&self) -> (u32, u32) {
        (self.opens, self.retoggles)
    }

    fn share(&self) -> f64 {
        f64::from(self.opens.count_ones()) / f64::from(self.tried.count_ones().max(1))
    }

    fn mean_actions(&self) -> f64 {
        f64::from(self.actions) / f64::from(self.opens.count_ones().max(1))
    }

    /// Whether it beats nearly everything, and takes no skill to.
    pub fn is_win_button(&self) -> bool {
        self.tried.count_ones() > 2 && self.share() >= 0.7 && self.mean_actions() < 2.5
    }

    /// The fitness of a mechanic that opens something: above [`NEAR_MISS`], and least for a win
    /// button. It likes one that opens some things and not others, takes some skill, and is
    /// simple to explain.
    pub fn fitness(&self, mechanic: &Mechanic<'_>) -> f64 {
        let plainness = match mechanic.modifier().info().operand {
            Operand::None => 1.0,
            Operand::Amount => 0.8,
            Operand::Value => 0.6,
            _ => 0.5,
        };
        let range = (self.share() / 0.3)
            .min(1.0)
            .min((1.3 - self.share()) / 0.6);
        let skill = ((self.mean_actions() - 1.0) / 2.0).clamp(0.0, 1.0);
        let words = f64::from(u8::from(mechanic.phrase().is_some()))
            + f64::from(u8::from(mechanic.field().setting));
        let merit = 0.3 * range
            + 0.15 * skill
            + 0.2 * plainness
            + 0.15 * words
            + 0.05 * (1.0 - mechanic.boldness());
        // Exploits are worth knowing of, but nothing in their description tells a player how to win.
        let merit = if self.clips == 0 { merit } else { 0.8 * merit };
        if self.is_win_button() {
            NEAR_MISS + 0.1 * merit
        } else {
            (0.5 + 0.5 * merit).min(1.0)
        }
    }
}

/// No mechanic that opens nothing is fitter than this.
pub(super) const NEAR_MISS: f64 = 0.3;

/// One for each way of changing each field. A push one way is a push the other way on the next
/// press, so those two share one.
pub(super) fn niche(field: u32, mechanic: &Mechanic<'_>) -> u32 {
    let way = match mechanic.effect() {
        Some(Effect::Raise) => 1,
        Some(Effect::Lower) => {
            if mechanic.field().setting {
                2
            } else {
                1
            }
        }
        Some(Effect::Reverse) => 3,
        Some(_) => 4,
        None => 5,
    };
    8 * field + way
}
