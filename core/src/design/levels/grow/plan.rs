//! The plan of a level seen from the side: its tiers, its pace and its manner.

use crate::design::levels::Brief;
use crate::design::levels::canvas::Area;
use crate::design::levels::traits::HeroMoves;
use crate::ground::Random;
use crate::play::Edge;

/// The route crosses the level once for each tier, and turns at the wall.
#[derive(Clone, Copy)]
pub(super) struct RoutePlan {
    pub tiers: i32,
    /// 1 if each tier is below the last, or -1.
    pub descent: i32,
    /// The way that the first tier goes.
    pub way: i32,
    /// About how many columns there are from one takeoff to the next.
    pub stride: i32,
    /// The rows that each move tends to gain.
    pub trend: i32,
    /// From 0 to 100: how narrow the ledges are, and how often a miss is deadly.
    pub tension: u32,
    /// The percentage of ledges that float.
    pub floats: u32,
    /// Whether the top tier is one hall, or open to the sky.
    pub is_lofty: bool,
    /// Whether the lowest tier's pits go out of the bottom.
    pub is_bottomless: bool,
    /// For the surface in each of [`DIRECTIONS`](crate::design::levels::canvas::DIRECTIONS).
    pub hazards: [Option<u8>; 4],
    /// What floating ledges are made of.
    pub masonry: u8,
}

impl RoutePlan {
    /// `is_tall` asks for all the height that there is, in one tier.
    pub fn draw(
        brief: &Brief<'_>,
        (hero, is_tall): (&HeroMoves, bool),
        random: &mut Random,
    ) -> Self {
        let (width, height) = (brief.size.0 as i32 - 2, brief.size.1 as i32 - 2);
        let (edges, targets) = (brief.edges(), brief.targets);
        let (least_band, span) = (4 * hero.height + 1, 4 * hero.height + 2);
        let tile_px = (brief.info().tile_units / brief.info().pixel_units).max(1) as u32;
        let actions = targets.actions.aim.max(targets.toggles.aim).clamp(2, 999) as i32;
        let moves = random.between(actions / 2 + 1, actions + 1);
        let crossings = (targets.path_px.aim / tile_px * 3 / 4).min(9999) as i32 / width + 1;
        let most = ((height + 1) / (least_band + 1)).max(1);
        let least = (height + 2 * least_band) / (3 * least_band);
        let tiers = ((moves * span + random.between(0, width)) / width).max(crossings);
        let mut tiers = tiers.max(least).min(most).max(1);
        if is_tall {
            tiers = (height / (4 * least_band)).max(1);
        }
        let start = brief.keep.and_then(|keep| keep.find(brief.palette.start));
        let towards = |at: i32, length: i32| if 2 * at < length { 1 } else { -1 };
        let required = hero
            .walks
            .iter()
            .position(|walk| walk & brief.requires != 0);
        let fixed_way =
            (start.map(|(x, _)| towards(x, width))).or(required.map(|side| 2 * side as i32 - 1));
        let mut way = fixed_way.unwrap_or(if random.percent(70) { 1 } else { -1 });
        let mut descent = start.map_or(if random.percent(55) { -1 } else { 1 }, |(_, y)| {
            towards(y, height)
        });
        match brief
            .end_side()
            .map(|side| (side / 2, 2 * (side as i32 % 2) - 1))
        {
            Some((0, sign)) => descent = sign,
            // Every second tier goes back the other way.
            Some((_, sign)) if fixed_way.is_some() || brief.onward().is_some() => {
                way = fixed_way.unwrap_or(sign);
                tiers = (tiers - i32::from((tiers % 2 == 1) != (way == sign))).max(1);
            }
            Some((_, sign)) => way = if tiers % 2 == 1 { sign } else { -sign },
            None => {}
        }
        let each = ((moves + 1) / tiers).max(1);
        let tension = brief
            .difficulty()
            .map_or(random.between(30, 70) as u32, |aim| {
                (aim * 110.0) as u32 + random.below(20)
            });
        let solids =
            (brief.info().tiles.iter()).filter(|it| brief.palette.solids.contains(it.glyph));
        Self {
            tiers,
            descent,
            way,
            stride: ((width - 3) / each).clamp(span * 2 / 3, 2 * span),
            trend: random.between(0, 2) * if is_tall || random.percent(70) { 1 } else { -1 },
            tension: tension.min(100),
            floats: *random.pick(&[0, 20, 40, 80]).unwrap_or(&0),
            is_lofty: !hero.inverts
                && (edges[0] == Edge::Open || random.percent(if tiers == 1 { 60 } else { 35 })),
            is_bottomless: edges[1] == Edge::Deadly
                && (brief.palette.hazard.is_none() || random.percent(60)),
            hazards: brief.hazards(random),
            masonry: solids
                .max_by_key(|_| random.bits())
                .map_or(brief.palette.solid, |it| it.glyph),
        }
    }

    /// The tiles that a tier may open.
    pub fn band(&self, inside: Area, tier: i32) -> Area {
        let index = if self.descent > 0 {
            tier
        } else {
            self.tiers - 1 - tier
        };
        let gap = 1 + i32::from(inside.height() / self.tiers > 8);
        let top = |index: i32| inside.top + (inside.height() + gap) * index / self.tiers;
        Area {
            top: top(index),
            bottom: top(index + 1) - 1 - gap,
            ..inside
        }
    }
}
