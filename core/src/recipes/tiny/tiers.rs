//! The plan of a sketch: its tiers, and the size of its gate.

use super::Demands;
use super::hero::HeroReach;
use crate::ground::Random;

/// The obstacle that cannot be passed without what the level must need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// A stretch of hazards.
    Gap,
    Cliff,
    /// A wall from floor to ceiling, for a mechanic that moves the player.
    Wall,
}

impl Obstacle {
    pub fn draw(demands: &Demands<'_>, random: &mut Random) -> Self {
        let may_teleport = (demands.rules.mechanic).is_some_and(|it| !it.field().setting);
        match random.below(3) {
            0 if may_teleport => Self::Wall,
            1 if demands.is_side_view() => Self::Cliff,
            _ if demands.hazard.is_some() => Self::Gap,
            _ if demands.is_side_view() => Self::Cliff,
            _ => Self::Wall,
        }
    }
}

pub(super) struct Tiers {
    pub count: i32,
    /// Whether each is above the last.
    pub climbs: bool,
    /// The columns at the end of a tier that lead to the next.
    pub shaft: i32,
    /// What the other obstacles ask of the hero. It is less than all, to leave room for more tiers.
    pub hero: HeroReach,
    pub gate: Obstacle,
    pub gate_tier: i32,
    pub gate_gap: i32,
    pub gate_rise: i32,
    /// The rows that all tiers share, with their floors, and those that the gate's has besides.
    shared: i32,
    taller: i32,
    is_side_view: bool,
}

impl Tiers {
    /// The gate is `excess` tiles more than the hero can jump.
    pub fn plan(
        demands: &Demands<'_>,
        hero: HeroReach,
        (gate, excess): (Obstacle, i32),
        random: &mut Random,
    ) -> Self {
        let (rows, is_side_view) = (demands.size.1 as i32 - 2, demands.is_side_view());
        let (gate_gap, gate_rise) = match gate {
            _ if !demands.is_gated() => (0, 0),
            Obstacle::Gap => ((hero.span + excess).max(2), 0),
            Obstacle::Cliff => (0, hero.rise + excess.max(1)),
            Obstacle::Wall => (1, 0),
        };
        let gate_band = hero.height + gate_rise + 2;
        let rise_in_two_tiers = match rows - 1 - gate_band.max(rows / 2) - hero.height - 2 {
            ..=0 => hero.rise,
            rise => rise,
        };
        let hero = HeroReach {
            rise: hero.rise.min(hero.height + 1).min(rise_in_two_tiers),
            span: hero.span.min(2 * hero.height + 4),
            ..hero
        };
        let least_band = match is_side_view {
            true => hero.height + hero.rise + 2,
            false => 3 * hero.height + 1,
        };
        let taller = (gate_band - least_band).clamp(0, rows / 2);
        let shared = rows + 1 - taller;
        let most = (shared / (least_band + 1)).max(1);
        let count = random.between(most.min(2), most);
        let gate_tier = random.between(0, count - 1);
        let climbs = random.percent(50) && (!is_side_view || 2 * hero.rise > hero.height + 1);
        Self {
            count,
            climbs,
            shaft: (hero.width + 1) << u32::from(climbs && is_side_view),
            hero,
            gate,
            gate_tier,
            gate_gap,
            gate_rise,
            shared,
            taller,
            is_side_view,
        }
    }

    /// The open rows that a jump needs.
    pub fn headroom(&self) -> i32 {
        self.hero.height + self.hero.rise
    }

    /// The first and last rows of a tier.
    pub fn rows(&self, tier: i32) -> (i32, i32) {
        let place = |tier| {
            if self.climbs {
                self.count - 1 - tier
            } else {
                tier
            }
        };
        let edge = |at: i32| {
            self.shared * at / self.count + self.taller * i32::from(at > place(self.gate_tier))
        };
        (edge(place(tier)) + 1, edge(place(tier) + 1) - 1)
    }

    /// The highest and lowest of those that the feet may be in. Under them is a row for hazards.
    pub fn floors(&self, (top, bottom): (i32, i32), is_before_gate: bool) -> (i32, i32) {
        if !self.is_side_view {
            return (bottom, bottom);
        }
        let climb = self.hero.height + self.gate_rise * i32::from(is_before_gate);
        (
            (top - 1 + self.headroom().max(climb)).min(bottom - 1),
            bottom - 1,
        )
    }
}
