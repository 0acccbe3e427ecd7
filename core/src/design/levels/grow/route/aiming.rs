//! Choosing the next move, and what stands on the ledge before it.

use super::super::flight::{Envelope, Means};
use super::super::ground::{Deck, Ledge};
use super::super::{GrowthStatus, Plot};
use super::{Aim, RouteBuilder, RouteStep, TRIES};
use crate::design::lack::Lack;
use crate::design::levels::Brief;
use crate::design::levels::canvas::{Area, Canvas};
use crate::design::levels::traits::Purpose;
use crate::ground::{Random, Result};

/// The fewest columns that a move and its ledge take.
pub(super) const LEAST_ROOM: i32 = 4;

impl RouteBuilder {
    /// The columns between the brink and the wall ahead.
    pub(super) fn room(&self, canvas: &Canvas<'_>) -> i32 {
        let brink = self.ledge.brink;
        brink.ahead(if brink.way > 0 { canvas.width - 2 } else { 1 })
    }

    /// Whether this is one of the last chances to place something.
    fn is_late(&self, canvas: &Canvas<'_>) -> bool {
        (self.plan.tiers - 1 - self.tier) * canvas.width + self.room(canvas) < 3 * self.plan.stride
    }

    /// Lengthens the ledge and aims the next move from it; or turns, or ends the level.
    pub(super) fn take_aim(&mut self, plot: &mut Plot<'_, '_>) -> Result<GrowthStatus> {
        let (brief, random) = (plot.brief, &mut plot.random(Some((self.beat, self.tries))));
        plot.budget.charge(64);
        let mut canvas = plot.canvas();
        if self.tries >= TRIES && (self.ungated.is_some() || self.shaft.is_some()) {
            return Ok(self.start_over(plot));
        } else if self.tier == self.plan.tiers {
            return Ok(self.finish(plot, random));
        } else if self.shaft.is_some() {
            self.aim_up(&canvas, random);
        } else {
            if self.tries == 0 {
                self.lengthen(brief, &mut canvas, random);
            } else if self.tries >= TRIES / 2 && self.ungated.is_none() {
                self.ledge.pave(&mut canvas, 1, self.hero.height);
            }
            if self.room(&canvas) < LEAST_ROOM || self.tries >= 3 * TRIES {
                return Ok(self.end_tier(plot, random));
            } else if self.tries == 0 && self.build_ladder(brief, &mut canvas, random) {
                return Ok(GrowthStatus::Going);
            }
            self.aim_across(brief, &mut canvas, random);
        }
        (self.easy, self.best) = (Envelope::EMPTY, None);
        // Nobody gets onto a ceiling, or off one, without the mechanic.
        let is_plain = self.hero.inverts && self.aim.gate == Some(Lack::Mechanic);
        let lack = self.aim.gate.filter(|_| !is_plain);
        self.step = lack.map_or(RouteStep::Fan(0), |_| RouteStep::Lacking(0));
        Ok(match self.load(plot, self.aim.region, lack)? {
            true => GrowthStatus::Going,
            false => GrowthStatus::Failed,
        })
    }

    /// Takes it that the level now needs what it had no gate for.
    pub(super) fn pass_gate(&mut self, brief: &Brief<'_>) {
        self.ungated = self.ungated.and_then(|lack| Lack::next(brief, Some(lack)));
    }

    fn awaits(&self, brief: &Brief<'_>, purposes: &[Purpose]) -> bool {
        (self.ungated)
            .is_some_and(|lack| purposes.contains(&self.stock.purpose_of_lack(brief, lack)))
    }

    /// Gives the ledge its length, with room for an enemy or a door if one is due.
    fn lengthen(&mut self, brief: &Brief<'_>, canvas: &mut Canvas<'_>, random: &mut Random) {
        // The way that the route goes is all that a level needs to need a direction.
        while (self.ungated)
            .is_some_and(|lack| self.hero.walks.iter().any(|walk| walk & lack.banned() != 0))
        {
            self.pass_gate(brief);
        }
        let (height, spare) = (self.hero.height, self.room(canvas) - LEAST_ROOM);
        let is_plank =
            matches!(self.ledge.deck, Deck::Floating(tile) if !brief.palette.solids.contains(tile));
        if is_plank {
            return;
        }
        let length = match self.beat {
            0 => self.plan.stride / 2 + 1 + self.hero.height,
            _ => (self.plan.stride - self.last_flight) * (130 - self.plan.tension as i32) / 100,
        };
        let mut more =
            (length + random.between(-1, 1) - self.ledge.length()).clamp(0, self.plan.stride / 2);
        let is_floor = self.ledge.brink.down > 0;
        let is_due = self.beat > 0 && is_floor && (self.is_late(canvas) || random.percent(50));
        if let Some((index, kind)) = self
            .stock
            .all(brief, Purpose::Enemy)
            .next()
            .filter(|_| is_due)
        {
            let patrol = kind.clearance as i32 + 1;
            let needed = patrol + 3 - self.ledge.length();
            if needed <= spare + LEAST_ROOM {
                self.ledge.top = self
                    .ledge
                    .top
                    .min(self.ledge.brink.row - 2 * height - 1)
                    .max(self.band(canvas).top);
                self.ledge.pave(canvas, needed, height);
                let Ledge { near, brink, .. } = self.ledge;
                (0..self.ledge.length())
                    .for_each(|back| self.ledge.clear_over(canvas, brink.column_at(-back)));
                canvas.set((near.min(brink.column) + 1, brink.row), kind.glyph);
                self.stock.take(index, 1);
                more = 0;
            }
        }
        self.ledge.pave(canvas, more.min(spare), height);
        if self.beat > 0 || self.ungated.is_some() {
            let abilities = self.stock.all(brief, Purpose::Ability);
            for (back, (index, kind)) in (0..self.ledge.length() - 1).zip(abilities) {
                let at = (self.ledge.brink.column_at(-back), self.ledge.brink.row);
                if canvas.is_vacant(at) {
                    canvas.set(at, kind.glyph);
                    self.stock.take(index, 1);
                }
            }
        }
        let is_due = is_due || self.awaits(brief, &[Purpose::Key, Purpose::Door]);
        if is_due
            && is_floor
            && self.beat > 0
            && self.ledge.deck == Deck::Pillar
            && self.room(canvas) >= 4
        {
            self.build_door(brief, canvas);
        }
    }

    /// A wall across the tier with a door in its foot, and the key where the last flight peaked.
    fn build_door(&mut self, brief: &Brief<'_>, canvas: &mut Canvas<'_>) {
        let [door, key] = [Purpose::Door, Purpose::Key].map(|it| self.stock.all(brief, it).next());
        let (Some(door), Some(key), Some(perch)) =
            (door, key, self.perch.filter(|at| canvas.is_vacant(*at)))
        else {
            return;
        };
        let (brink, height) = (self.ledge.brink, self.hero.height);
        let x = brink.column_at(1);
        let wall = Area::between((x, self.band(canvas).top), (x, brink.row - height));
        canvas.fill(wall, brief.palette.solid);
        self.ledge.pave(canvas, 3, height);
        for (at, (index, kind)) in [((x, brink.row), door), (perch, key)] {
            canvas.set(at, kind.glyph);
            self.stock.take(index, 1);
        }
        self.perch = None;
        while self.awaits(brief, &[Purpose::Key, Purpose::Door]) {
            self.pass_gate(brief);
        }
    }

    /// A ladder up a wall to the next ledge, if one is due and there is room.
    fn build_ladder(
        &mut self,
        brief: &Brief<'_>,
        canvas: &mut Canvas<'_>,
        random: &mut Random,
    ) -> bool {
        let (brink, height, is_gate) = (
            self.ledge.brink,
            self.hero.height,
            self.awaits(brief, &[Purpose::Ladder]),
        );
        let Some((index, kind)) = self.stock.all(brief, Purpose::Ladder).next() else {
            return false;
        };
        let ceiling = self.band(canvas).top;
        let rise = (self.stock.left(index) as i32).min(brink.row - ceiling - height);
        let is_due =
            is_gate || (self.ungated.is_none() && (self.is_late(canvas) || random.percent(50)));
        let foot = (brink.column, brink.row);
        if !is_due
            || rise < 2 + height
            || brink.down < 0
            || self.ledge.deck != Deck::Pillar
            || !canvas.is_vacant(foot)
        {
            return false;
        }
        self.ledge.top = (brink.row - rise - height - 1).max(ceiling);
        (0..self.ledge.length().min(3))
            .for_each(|back| self.ledge.clear_over(canvas, brink.column_at(-back)));
        canvas.fill(Area::between(foot, (foot.0, foot.1 + 1 - rise)), kind.glyph);
        (0..=rise).for_each(|up| canvas.sweep((foot.0, foot.1 - up)));
        self.stock.take(index, rise as usize);
        (self.ledge.near, self.ledge.brink.row) = (brink.column_at(1), brink.row - rise);
        self.ledge.pave(canvas, 2, height);
        (self.beat, self.last_flight) = (self.beat + 1, 1);
        if is_gate {
            self.pass_gate(brief);
        }
        true
    }

    pub(super) fn band(&self, canvas: &Canvas<'_>) -> Area {
        self.plan.band(canvas.inside(), self.tier)
    }

    /// What a move may use, and should, if it is to need a thing.
    pub(super) fn means(
        &self,
        brief: &Brief<'_>,
        gate: Option<Lack>,
        random: &mut Random,
    ) -> Means {
        let has_mechanic = brief.rules.mechanic.is_some();
        Means {
            wanted: gate.map_or(
                if random.percent(if self.ungated.is_some() { 0 } else { 60 }) {
                    brief.requires
                } else {
                    0
                },
                Lack::banned,
            ),
            toggles: has_mechanic && (gate == Some(Lack::Mechanic) || self.ledge.brink.down < 0),
            ..Means::default()
        }
    }

    fn aim_across(&mut self, brief: &Brief<'_>, canvas: &mut Canvas<'_>, random: &mut Random) {
        let (brink, mut band, stride) = (self.ledge.brink, self.band(canvas), self.plan.stride);
        band.top = band.top.min(brink.row - self.hero.height + 1);
        band.bottom = band.bottom.max(brink.row);
        let is_by_wall = canvas.width - self.room(canvas) < 5 * self.hero.height && self.tries < 2;
        let flies = [Purpose::Spring, Purpose::Ability];
        let gate = match self.ungated {
            // A jump off the wall behind the start goes further than one from the ground.
            Some(Lack::Button(_))
                if self.hero.climbs_walls && is_by_wall && !self.is_late(canvas) =>
            {
                None
            }
            Some(lack @ (Lack::Mechanic | Lack::Button(_))) => Some(lack),
            Some(lack) if self.awaits(brief, &flies) => Some(lack),
            // Most moves of a level are made with its mechanic.
            _ => (brief.rules.mechanic.is_some() && self.tries < 2 && random.percent(85))
                .then_some(Lack::Mechanic),
        };
        let is_late = self.is_late(canvas);
        let at = (brink.column, brink.row);
        let is_bare =
            (0..self.ledge.length()).all(|back| canvas.is_empty((brink.column_at(-back), at.1)));
        let is_on_ground = brink.down > 0
            && canvas.is_solid((at.0, at.1 + 1))
            && self.ledge.length() > 2
            && (is_bare || self.beat == 0);
        let is_awaited = |purpose| self.awaits(brief, &[purpose]);
        let pick = |purpose: Purpose, is_possible: bool, random: &mut Random| {
            let is_due = is_possible && self.tries < 2 && (is_late || random.percent(55));
            let kind = self.stock.all(brief, purpose).next().map(|it| it.0);
            kind.filter(|_| is_due || is_awaited(purpose))
        };
        let spring = pick(
            Purpose::Spring,
            self.ungated.is_none() && gate.is_none(),
            random,
        )
        .filter(|_| is_on_ground && canvas.is_vacant(at));
        let plank = pick(Purpose::Platform, !self.hero.inverts, random);
        // The route keeps to the middle rows of its tier, but for the plan's trend.
        let (above, below) = (
            brink.row - band.top - 2 * self.hero.height,
            band.bottom - 1 - brink.row,
        );
        let swing = 1 + self.hero.height;
        let rise = (self.plan.trend * self.hero.height + random.between(-swing, swing))
            .min(above.max(-1))
            .max(-below);
        let is_far = is_awaited(Purpose::Platform) || is_awaited(Purpose::Carrier);
        self.aim = Aim {
            shift: match spring {
                _ if is_far => (2 * stride, rise.max(0)),
                Some(_) => (stride / 2, above.max(rise)),
                None => (
                    random
                        .between(stride / 2 + 1, stride)
                        .min(self.room(canvas) - 1),
                    rise,
                ),
            },
            gate,
            means: self.means(brief, gate, random),
            region: band,
            spring,
            plank,
        };
        if let Some(index) = spring {
            canvas.set(at, brief.info().entities[index].glyph);
            self.stock.take(index, 1);
        }
    }
}
