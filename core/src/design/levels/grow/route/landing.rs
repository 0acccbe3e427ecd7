//! Choosing where a move comes down, and building the ground there.

use super::super::Plot;
use super::super::flight::{Brink, Envelope, ScriptFrame, fly};
use super::super::ground::{Deck, Ledge, line, line_walls, open_pit};
use super::aiming::LEAST_ROOM;
use super::{Landing, RouteBuilder};
use crate::design::lack::Lack;
use crate::design::levels::Brief;
use crate::design::levels::canvas::{Area, Canvas, Spot};
use crate::design::levels::traits::Purpose;
use crate::ground::{Random, Result};

/// The most tiles in a run of platforms.
const LONGEST_PLANK: usize = 5;

impl RouteBuilder {
    /// Flies a script, and notes the best place that it passes.
    pub(super) fn seek_landing(&mut self, plot: &mut Plot<'_, '_>, number: u32) {
        let (brief, script) = (plot.brief, self.script(plot, number, false));
        let (brink, tile) = (self.ledge.brink, brief.info().tile_units);
        let canvas = Canvas::over(brief, plot.genome.tiles);
        let (mut best, mut flown, mut peak) = (self.best, Envelope::EMPTY, i32::MAX);
        let memory = (&mut *plot.bench, &mut *plot.budget);
        fly(
            (brief, &self.hero),
            (&brink, &script),
            None,
            memory,
            &mut |moment: &ScriptFrame| {
                // A ledge that the feet only just clear would take a perfect jump.
                let is_cleared =
                    |(at, down): &(Spot, i32)| match self.hero.inverts && moment.is_switched {
                        true => *down < 0,
                        false => *down > 0 && peak <= (at.1 + 1) * tile - tile / 4,
                    };
                if let Some((at, down)) = moment.landing(tile).filter(is_cleared)
                    && let Some((least, merit)) = self.weigh(brief, &canvas, (at, down), &flown)
                    && best.is_none_or(|best| merit - script.legs() > best.merit)
                {
                    let (frame, merit) = (moment.frame, merit - script.legs());
                    best = Some(Landing {
                        at,
                        down,
                        least,
                        script: number,
                        frame,
                        merit,
                    });
                }
                flown.add(&brink, moment.body, tile);
                peak = peak.min(moment.body.y + moment.body.height);
            },
        );
        self.best = best;
    }

    /// The fewest columns ahead at which a ledge under a place could begin, and how well it suits
    /// the aim, if it will do at all.
    fn weigh(
        &self,
        brief: &Brief<'_>,
        canvas: &Canvas<'_>,
        ((x, y), down): (Spot, i32),
        flown: &Envelope,
    ) -> Option<(i32, i32)> {
        let (brink, aim) = (&self.ledge.brink, &self.aim);
        let (ahead, rise, flips) = (brink.ahead(x), brink.row - y, down != brink.down);
        let mut least = match self.shaft {
            Some(_) if rise < 1 + self.hero.height || flips => return None,
            _ if flips => 1,
            None if rise * down < 2 && self.plan.hazards[0].is_some()
                || self.plan.is_bottomless =>
            {
                3
            }
            None if rise == 0 => return None,
            _ => 1,
        };
        if down > 0 {
            least = least.max(flown.at_or_below(brink, y + 1) + 1);
        }
        if let Some(gate) = aim.gate {
            // No search of a real controller is perfect, so its gates get room to spare.
            let spare = if brief.searches.is_novel() { 2 } else { 0 };
            least = least.max(self.easy.at_or_above(brink, y + spare) + 1 + spare);
            if self.hero.inverts && gate == Lack::Mechanic && !flips {
                return None;
            }
        }
        let has_room = (0..=self.hero.width).all(|more| {
            let (x, deck) = (x + more * brink.way, y + down);
            let is_open = |up: i32| {
                let at = (x, y - up * down);
                aim.region.contains(at) && (canvas.is_undecided(at) || canvas.is_vacant(at))
            };
            let can_build = canvas.is_undecided((x, deck)) || canvas.is_vacant((x, deck));
            can_build
                && !canvas.is_swept((x, deck))
                && (0..(self.hero.height + 2).min(if self.shaft.is_some() {
                    y.max(3)
                } else {
                    i32::MAX
                }))
                    .all(is_open)
        });
        // The last ledge of a tier is where the route turns, or where the exit stands.
        let is_stranded = down < 0 && self.room(canvas) - ahead < LEAST_ROOM + 1;
        let miss =
            2 * (ahead - aim.shift.0).abs() + 3 * (rise - aim.shift.1).abs() * i32::from(!flips);
        let span = if flips {
            2 * (rise.abs() - 3 * self.hero.height).abs()
        } else {
            0
        };
        (has_room && ahead >= least).then_some((least, -miss - span - 6 * i32::from(is_stranded)))
    }

    /// Builds the best landing, and plays the move again to see that it still works. If it does
    /// not, leaves everything as it was.
    pub(super) fn land(&mut self, plot: &mut Plot<'_, '_>) -> Result<bool> {
        let (brief, before, tile) = (plot.brief, *self, plot.brief.info().tile_units);
        let (brink, count) = (self.ledge.brink, brief.tiles());
        let Some(landing) = self.best else {
            self.take_back_spring(plot);
            return Ok(false);
        };
        plot.backup[..count].copy_from_slice(plot.genome.tiles);
        let (script, random) = (
            self.script(plot, landing.script, false),
            &mut plot.random(Some((self.beat, 99))),
        );
        let mut canvas = Canvas::over(brief, plot.genome.tiles);
        let (mut swept, mut perch) = (
            Area::between((brink.column, brink.row), landing.at),
            landing.at,
        );
        let (flight, memory) = ((&brink, &script), (&mut *plot.bench, &mut *plot.budget));
        fly(
            (brief, &self.hero),
            flight,
            Some(landing.frame - 1),
            memory,
            &mut |moment| {
                let body = moment.body;
                let far = (body.x + body.width - 1, body.y + body.height - 1);
                let area =
                    Area::between((body.x / tile, body.y / tile), (far.0 / tile, far.1 / tile));
                if moment.frame < landing.frame {
                    let area = area.within(canvas.inside());
                    area.spots().for_each(|at| canvas.sweep(at));
                    swept = swept.joined(area);
                    perch = if area.bottom < perch.1 {
                        (area.centre().0, area.bottom)
                    } else {
                        perch
                    };
                }
            },
        );
        self.build(brief, &mut canvas, (landing, swept), random);

        let mut rest = None;
        if before.load(plot, Area::default(), None)? {
            let memory = (&mut *plot.bench, &mut *plot.budget);
            rest = fly(
                (brief, &self.hero),
                flight,
                Some(landing.frame),
                memory,
                &mut |_| {},
            );
        }
        let feet =
            rest.map(|body| (body.y + (body.height - 1) * i32::from(landing.down > 0)) / tile);
        let is_across = rest.is_some_and(|body| brink.ahead((body.x + body.width / 2) / tile) > 0);
        if feet != Some(landing.at.1) || !is_across || self.ledge.brink.ahead(landing.at.0) > 0 {
            plot.genome.tiles.copy_from_slice(&plot.backup[..count]);
            *self = before;
            self.take_back_spring(plot);
            return Ok(false);
        }
        let is_aid = |lack| {
            [Purpose::Platform, Purpose::Carrier].contains(&self.stock.purpose_of_lack(brief, lack))
        };
        let is_landed_on = before.aim.plank.is_none() && self.beat > 0;
        if self
            .ungated
            .is_some_and(|lack| Some(lack) == self.aim.gate || is_aid(lack) && is_landed_on)
        {
            self.pass_gate(brief);
        }
        (self.beat, self.last_flight, self.perch) =
            (self.beat + 1, brink.ahead(self.ledge.near) - 1, Some(perch));
        if self.shaft.is_some() {
            self.after_climb(&mut plot.canvas());
        }
        Ok(true)
    }

    fn take_back_spring(&mut self, plot: &mut Plot<'_, '_>) {
        if let Some(index) = self.aim.spring.take() {
            let empty = plot.brief.palette.empty;
            plot.canvas()
                .set((self.ledge.brink.column, self.ledge.brink.row), empty);
            self.stock.put_back(index, 1);
        }
    }

    /// Opens the space around a flight, with a pit under it, and makes the ledge at its end the one
    /// in hand.
    fn build(
        &mut self,
        brief: &Brief<'_>,
        canvas: &mut Canvas<'_>,
        (landing, swept): (Landing, Area),
        random: &mut Random,
    ) {
        let (from, plan, region) = (self.ledge, self.plan, self.aim.region);
        let (brink, height, (x, row)) = (from.brink, self.hero.height, landing.at);
        let lip = (100 - plan.tension + random.below(40)) as i32 * (1 + height) / 110
            + i32::from(self.shaft.is_some());
        let near = brink.column_at((brink.ahead(x) - lip).max(landing.least));
        let gap = brink.ahead(near) - 1;

        let is_last = self.room(canvas) - brink.ahead(x) < LEAST_ROOM + 3;
        let is_bottomless = plan.is_bottomless && region.bottom == canvas.inside().bottom;
        let can_kill = self.shaft.is_none() && (plan.hazards[0].is_some() || is_bottomless);
        let plank = self
            .aim
            .plank
            .filter(|_| can_kill && gap > 0 && landing.down > 0 && !is_last);
        let deck = match plank {
            Some(index) => Deck::Floating(brief.info().entities[index].glyph),
            None if self.shaft.is_some() => Deck::Floating(plan.masonry),
            None if can_kill
                && gap > 1
                && landing.down > 0
                && !is_last
                && row + 3 <= region.bottom
                && random.percent(plan.floats) =>
            {
                Deck::Floating(plan.masonry)
            }
            None => Deck::Pillar,
        };
        let is_step = brink.row - row > 1 && from.deck == Deck::Pillar && deck == Deck::Pillar;
        let is_deadly = can_kill
            && !(is_step
                && gap < 3
                && (gap < 2 || !random.percent(plan.tension))
                && landing.down == brink.down);
        let depth = match deck {
            _ if !is_deadly => 0,
            Deck::Pillar => random.between(1, 2),
            Deck::Floating(_) => random.between(3, 4),
        };
        let mut bottom = swept.bottom.max(brink.row.max(row) + depth);
        bottom += i32::from(is_deadly && bottom == swept.bottom);
        if is_deadly && (is_bottomless || region.bottom - bottom < 2) {
            bottom = region.bottom;
        } else if matches!(from.deck, Deck::Floating(_)) && is_deadly {
            bottom = bottom.max(from.bottom);
        }
        let mut top = swept.top.min(row - height + 1) - random.between(1, 2);
        if (0..=2).contains(&(top - from.top)) && !self.hero.inverts {
            top = from.top;
        } else if top - region.top < 2 && !self.hero.inverts {
            top = region.top;
        }
        let (top, bottom) = (top.max(region.top), bottom.min(region.bottom));
        let hazard = plan.hazards[0].filter(|_| is_deadly && !is_bottomless);
        self.ledge = Ledge {
            brink: Brink {
                column: near - brink.way,
                row,
                down: landing.down,
                ..brink
            },
            near,
            deck,
            top,
            bottom,
            hazard,
        };
        let mut length = (x - near).abs() + 1 + self.hero.width;
        if let Some(index) = plank {
            let left = self.stock.left(index);
            length = (if left <= LONGEST_PLANK {
                left
            } else {
                LONGEST_PLANK - 2
            }) as i32;
            self.ledge.near = brink.column_at(brink.ahead(near).max(brink.ahead(x) - length / 2));
            self.ledge.brink.column = self.ledge.near - brink.way;
        }
        self.ledge.pave(canvas, length, height);
        if let Some(index) = plank {
            self.stock.take(index, self.ledge.length() as usize);
        }

        // The space over the old ledge rises with the flight: all of it, if that is not far.
        let raised = Ledge {
            top,
            bottom,
            ..from
        };
        let is_climbable = self.aim.gate.is_some() && self.hero.climbs_walls;
        let back = match from.top - top {
            ..=2 => from.length(),
            _ if is_climbable => from.length(),
            _ => (2 + height).max(
                1 - brink.ahead(if brink.way > 0 {
                    swept.left
                } else {
                    swept.right
                }),
            ),
        };
        for x in (0..back.min(from.length())).map(|back| brink.column_at(-back)) {
            raised.clear_over(canvas, x);
        }
        for x in (1..brink.ahead(self.ledge.near)).map(|ahead| brink.column_at(ahead)) {
            open_pit(canvas, x, (top, bottom), hazard);
            if self.hero.inverts && self.shaft.is_none() {
                line(canvas, (x, top), (0, -1), plan.hazards[1]);
            }
        }
        if self.hero.inverts && self.shaft.is_none() {
            self.line_opposite(canvas, &from);
        }
        if is_climbable {
            let chamber = Area::between((brink.column_at(-back), top), (self.ledge.near, bottom));
            let side = |way: i32| plan.hazards[2 + usize::from(way > 0)];
            let face = Area {
                top: row + 1,
                ..chamber
            };
            let is_in_reach =
                self.easy.at_or_above(&brink, bottom) + 2 >= brink.ahead(self.ledge.near);
            if is_in_reach && deck == Deck::Pillar && face.height() > 2 {
                line_walls(canvas, face, brink.way, side(brink.way));
            }
            let (band, behind) = (
                self.band(canvas),
                if brink.way > 0 { 0 } else { canvas.width - 1 },
            );
            // A band that is higher than the hero got without the gate's means cannot be passed.
            let foot = brink.row - 2 * height;
            let top = band.top.max(foot - self.easy.height() - 1);
            let lookout = Area::between((behind, top), (brink.column, foot));
            self.lookout = Some((lookout, -brink.way));
        }
    }

    /// Puts hazards across from a ledge, so that a hero who can walk on ceilings has to use it.
    pub(super) fn line_opposite(&self, canvas: &mut Canvas<'_>, ledge: &Ledge) {
        let Brink { row, down, .. } = ledge.brink;
        for x in (0..ledge.length()).map(|back| ledge.brink.column_at(-back)) {
            line(
                canvas,
                (x, row),
                (0, -down),
                self.plan.hazards[usize::from(down > 0)],
            );
        }
    }
}
