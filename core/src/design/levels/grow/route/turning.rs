//! The end of a tier: the way to the next one, or the exit.

use super::super::flight::Brink;
use super::super::ground::{Deck, Ledge, line_walls};
use super::super::{GrowthStatus, Plot};
use super::{Aim, RouteBuilder};
use crate::design::levels::canvas::{Area, Canvas};
use crate::design::levels::furnish::furnish;
use crate::design::levels::genome::GenomeSpot;
use crate::ground::Random;
use crate::play::Edge;

impl RouteBuilder {
    pub(super) fn end_tier(
        &mut self,
        plot: &mut Plot<'_, '_>,
        random: &mut Random,
    ) -> GrowthStatus {
        let (height, is_top) = (self.hero.height, self.tier + 1 == self.plan.tiers);
        let is_last = is_top && plot.brief.end_side() != Some(0);
        let mut canvas = plot.canvas();
        let (room, descent) = (self.room(&canvas), self.plan.descent);
        let falls = !is_top && (descent > 0 || self.hero.inverts);
        let hole = 1 + height;
        let is_in_the_way = falls && self.ledge.brink.down == descent;
        self.ledge.deck = Deck::Pillar;
        self.ledge.pave(
            &mut canvas,
            room - if is_in_the_way { hole } else { 0 },
            height,
        );
        (self.tries, self.beat) = (0, self.beat + 1);
        if is_last {
            return match self.ungated {
                Some(_) if self.beat <= 2 => self.start_over(plot),
                _ => self.finish(plot, random),
            };
        }
        let (brink, next) = (self.ledge.brink, self.next_band(&canvas));
        let wall = brink.column_at(self.room(&canvas));
        if falls {
            let hole = if is_in_the_way {
                self.room(&canvas).max(1)
            } else {
                hole
            };
            let room = (next.height() - 2 * height - 2).max(0);
            let row = if descent > 0 { next.bottom } else { next.top }
                - descent * (1 + random.between(0, room / 2));
            let mouth = if descent > 0 {
                self.ledge.top
            } else {
                self.ledge.bottom
            };
            let mouth = if is_in_the_way { mouth } else { brink.row };
            let well = Area::between((wall, mouth), (wall - brink.way * (hole - 1), row));
            well.spots().for_each(|at| canvas.sweep(at));
            let head = row - descent * (height + 1);
            self.ledge = Ledge {
                brink: Brink {
                    column: wall + brink.way,
                    row,
                    way: -brink.way,
                    down: descent,
                },
                near: wall,
                deck: Deck::Pillar,
                top: row.min(head).max(next.top),
                bottom: row.max(head).min(next.bottom),
                hazard: None,
            };
            self.ledge.pave(&mut canvas, hole + 1, height);
            (self.tier, self.last_flight) = (self.tier + 1, hole);
        } else {
            let width = 3 + 2 * height + random.between(0, 1 + height);
            let shaft = Area::between(
                (wall, next.top),
                (wall - brink.way * (width - 1), brink.row),
            );
            self.shaft = Some(shaft.within(canvas.inside()));
            // The climb begins from the wall, back the way that the hero came.
            let back = (self.ledge.length() - 1).min(1);
            self.ledge.near = brink.column;
            self.ledge.brink = Brink {
                column: brink.column_at(-back),
                way: -brink.way,
                ..brink
            };
        }
        GrowthStatus::Going
    }

    /// The next tier's band; or above the last, the rows from which the top can be left.
    fn next_band(&self, canvas: &Canvas<'_>) -> Area {
        match self.tier + 1 < self.plan.tiers {
            true => self.plan.band(canvas.inside(), self.tier + 1),
            false => Area {
                bottom: 4,
                ..canvas.inside()
            },
        }
    }

    pub(super) fn aim_up(&mut self, canvas: &Canvas<'_>, random: &mut Random) {
        let (brink, shaft) = (self.ledge.brink, self.shaft.unwrap_or_default());
        let next = self.next_band(canvas);
        let across = brink.ahead(if brink.way > 0 {
            shaft.right
        } else {
            shaft.left
        });
        let rise = (brink.row - next.bottom + 1).min(random.between(2, 3) * self.hero.height);
        self.aim = Aim {
            shift: (
                across - 1 - random.between(0, 1),
                rise.max(1 + self.hero.height),
            ),
            region: shaft,
            ..Aim::default()
        };
    }

    /// Joins the new ledge to the shaft's wall and turns round on it, or sets out along the next tier.
    pub(super) fn after_climb(&mut self, canvas: &mut Canvas<'_>) {
        let (brink, shaft) = (self.ledge.brink, self.shaft.unwrap_or_default());
        let is_up = brink.row < self.next_band(canvas).bottom;
        let to_wall = brink.ahead(if brink.way > 0 {
            shaft.right
        } else {
            shaft.left
        });
        if to_wall <= 2 || is_up {
            self.ledge.pave(canvas, to_wall, self.hero.height);
        }
        let climbed = Area {
            top: self.ledge.top,
            ..shaft
        };
        canvas.decide(climbed, canvas.palette.empty);
        let onward = if self.tier % 2 == 0 {
            -self.plan.way
        } else {
            self.plan.way
        };
        if is_up {
            (self.shaft, self.tier) = (None, self.tier + 1);
        }
        if is_up && brink.way == onward {
            self.ledge.deck = Deck::Pillar;
        } else {
            let far = self.ledge.brink.column;
            self.ledge.brink = Brink {
                column: self.ledge.near,
                way: -brink.way,
                ..brink
            };
            self.ledge.near = far;
        }
    }

    /// Places the goal, opens the sky and the edges, fills the rest and furnishes it.
    pub(super) fn finish(&mut self, plot: &mut Plot<'_, '_>, random: &mut Random) -> GrowthStatus {
        let (brief, brink) = (plot.brief, self.ledge.brink);
        let (palette, edges) = (&brief.palette, brief.edges());
        let back = i32::from(brief.onward().is_none() && self.ledge.length() > 2);
        let (start, goal) = (
            plot.genome.head.start.spot(),
            (brink.column_at(-back), brink.row),
        );
        let mut canvas = plot.canvas();
        let inside = canvas.inside();
        let sky = self.plan.band(
            inside,
            if self.plan.descent > 0 {
                0
            } else {
                self.plan.tiers - 1
            },
        );
        for x in (inside.left..=inside.right).filter(|_| self.plan.is_lofty) {
            if let Some(y) = (sky.top..=sky.bottom)
                .find(|y| !canvas.is_undecided((x, *y)))
                .filter(|y| canvas.is_empty((x, *y)))
            {
                canvas.decide(Area::between((x, sky.top), (x, y)), palette.empty);
            }
        }
        canvas.decide(inside, palette.solid);
        canvas.smooth(inside);
        if let Some((area, way)) = self.lookout {
            line_walls(
                &mut canvas,
                area,
                way,
                self.plan.hazards[2 + usize::from(way > 0)],
            );
        }
        for x in inside.left..=inside.right {
            for (edge, y, past) in [(edges[0], inside.top, -1), (edges[1], inside.bottom, 1)] {
                let opens = match past {
                    -1 => edge == Edge::Open,
                    _ => self.plan.is_bottomless && !canvas.is_swept((x, y)),
                };
                if opens && canvas.is_empty((x, y)) {
                    canvas.set_anywhere((x, y + past), palette.empty);
                }
            }
        }
        if let Some(side) = brief.exit_side() {
            canvas.open_to_side(goal, side, self.hero.height + 1);
        }
        furnish(&mut canvas, brief, (&mut self.stock, [start, goal]), random);
        canvas.unmark();
        let head = &mut plot.genome.head;
        (head.goal, head.exit, head.moves) =
            (GenomeSpot::at(goal), GenomeSpot::at(goal), self.beat as u16);
        GrowthStatus::Done
    }
}
