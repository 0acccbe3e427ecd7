//! A level seen from the side, built move by move: fly some scripts from the last ledge, and put the
//! next one where the hero comes down. Smith's Launchpad and *Cloudberry Kingdom* work this way.

mod aiming;
mod landing;
mod turning;

use super::flight::{Brink, Envelope, Means, Script, fly};
use super::ground::{Deck, Ledge};
use super::plan::RoutePlan;
use super::{GrowthStatus, Plot};
use crate::design::lack::Lack;
use crate::design::levels::canvas::{Area, Spot, UNDECIDED};
use crate::design::levels::furnish::Stock;
use crate::design::levels::genome::GenomeSpot;
use crate::design::levels::traits::{HeroMoves, Purpose};
use crate::ground::Result;

/// How many scripts are flown for a move of a discrete game. A real controller gets twice as many.
const SCRIPTS: u32 = 24;
/// How often a move is tried before it is given up.
const TRIES: u32 = 4;

/// What the move in hand is to be.
#[derive(Clone, Copy, Default)]
struct Aim {
    /// The columns ahead and the rows up that it would best go.
    shift: (i32, i32),
    /// What it is to be impossible without.
    gate: Option<Lack>,
    means: Means,
    /// Where undecided tiles are open to the hero.
    region: Area,
    /// The kind of entity that lies at the brink, or that is to be landed on.
    spring: Option<usize>,
    plank: Option<usize>,
}

/// The best place to come down that has been seen.
#[derive(Clone, Copy)]
struct Landing {
    at: Spot,
    down: i32,
    /// The fewest columns ahead at which its ledge may begin.
    least: i32,
    script: u32,
    frame: u32,
    merit: i32,
}

#[derive(Clone, Copy)]
enum RouteStep {
    Aim,
    /// The next script to fly without what the move is to need.
    Lacking(u32),
    /// The next to fly with it.
    Fan(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct RouteBuilder {
    hero: HeroMoves,
    /// The entities that are left to place, and all of them.
    stock: Stock,
    full_stock: Stock,
    plan: RoutePlan,
    is_tall: bool,
    tier: i32,
    ledge: Ledge,
    /// The space that is being climbed to the next tier.
    shaft: Option<Area>,
    /// The moves made, the failed tries at this one, and the columns that the last one took.
    beat: u32,
    tries: u32,
    last_flight: i32,
    /// The next thing that the level must need, and has no gate for.
    ungated: Option<Lack>,
    /// The highest tile of the last flight, if nothing has been put on it.
    perch: Option<Spot>,
    /// The space over the last gate's takeoff, and the way to its walls. One who climbed them could
    /// jump the gate from up there.
    lookout: Option<(Area, i32)>,
    aim: Aim,
    step: RouteStep,
    /// Where the hero gets to without what the move is to need.
    easy: Envelope,
    best: Option<Landing>,
}

impl RouteBuilder {
    pub fn new(plot: &mut Plot<'_, '_>, hero: HeroMoves, stock: Stock) -> Self {
        let is_high = |lack| {
            [Purpose::Spring, Purpose::Ladder].contains(&stock.purpose_of_lack(plot.brief, lack))
        };
        let is_tall = plot.brief.lacks().any(is_high) && hero.height > 1;
        Self::begin(plot, hero, stock, is_tall)
    }

    /// Draws the plan, and the ledge that the hero starts on.
    fn begin(plot: &mut Plot<'_, '_>, hero: HeroMoves, stock: Stock, is_tall: bool) -> Self {
        let (brief, random) = (
            plot.brief,
            &mut plot.stream(None).child(is_tall.into()).random(),
        );
        let plan = RoutePlan::draw(brief, (&hero, is_tall), random);
        let mut canvas = plot.canvas();
        canvas.clear(UNDECIDED);
        let (inside, way) = (canvas.inside(), plan.way);
        let band = plan.band(inside, 0);
        let room = (band.height() - 2 * hero.height - 3).max(0);
        let above_bottom = match plan.trend {
            _ if is_tall => 1,
            1.. => 1 + random.between(0, room / 4),
            0 => 1 + random.between(0, room / 2),
            _ => 1 + random.between(room / 3, room * 2 / 3),
        };
        let wall = if way > 0 { inside.left } else { inside.right };
        let start = canvas.find(brief.palette.start);
        let (near, row) = start.unwrap_or((wall, band.bottom - above_bottom));
        // A start may be in a doorway.
        let near = near.max(inside.left).min(inside.right);
        let mut ledge = Ledge {
            brink: Brink {
                column: near - way,
                row,
                way,
                down: 1,
            },
            near,
            deck: Deck::Pillar,
            top: (row - hero.height - random.between(1, 2)).max(inside.top),
            bottom: row,
            hazard: None,
        };
        ledge.pave(&mut canvas, 2 + hero.width, hero.height);
        let head = &mut plot.genome.head;
        (head.start, head.inverts) = (
            GenomeSpot::at(start.unwrap_or((near + way, row))),
            hero.inverts.into(),
        );
        Self {
            hero,
            stock,
            full_stock: stock,
            plan,
            is_tall,
            tier: 0,
            ledge,
            shaft: None,
            beat: 0,
            tries: 0,
            last_flight: 0,
            ungated: Lack::next(brief, None),
            perch: None,
            lookout: None,
            aim: Aim::default(),
            step: RouteStep::Aim,
            easy: Envelope::EMPTY,
            best: None,
        }
    }

    /// Plans a move, or flies one script.
    pub(super) fn run(&mut self, plot: &mut Plot<'_, '_>) -> Result<GrowthStatus> {
        let scripts = SCRIPTS << u32::from(plot.brief.searches.is_novel());
        let is_going = match self.step {
            RouteStep::Aim => return self.take_aim(plot),
            RouteStep::Lacking(number) if number < scripts => {
                let (script, brink) = (self.script(plot, number, true), self.ledge.brink);
                let (easy, tile) = (&mut self.easy, plot.brief.info().tile_units);
                let memory = (&mut *plot.bench, &mut *plot.budget);
                fly(
                    (plot.brief, &self.hero),
                    (&brink, &script),
                    None,
                    memory,
                    &mut |moment| easy.add(&brink, moment.body, tile),
                );
                self.step = RouteStep::Lacking(number + 1);
                true
            }
            RouteStep::Lacking(_) => {
                self.step = RouteStep::Fan(0);
                self.load(plot, self.aim.region, None)?
            }
            RouteStep::Fan(number) if number < scripts => {
                self.seek_landing(plot, number);
                self.step = RouteStep::Fan(number + 1);
                true
            }
            RouteStep::Fan(_) => {
                self.step = RouteStep::Aim;
                self.tries = if self.land(plot)? { 0 } else { self.tries + 1 };
                true
            }
        };
        Ok(if is_going {
            GrowthStatus::Going
        } else {
            GrowthStatus::Failed
        })
    }

    /// Begins again with all the height in one tier, unless that has been tried.
    fn start_over(&mut self, plot: &mut Plot<'_, '_>) -> GrowthStatus {
        if self.is_tall {
            return GrowthStatus::Failed;
        }
        *self = Self::begin(plot, self.hero, self.full_stock, true);
        GrowthStatus::Going
    }

    fn script(&self, plot: &Plot<'_, '_>, number: u32, is_lacking: bool) -> Script {
        let stream = plot
            .stream(Some((self.beat, self.tries)))
            .child(number.into());
        let has_mechanic = plot.brief.rules.mechanic.is_some();
        let means = match self.aim.gate.filter(|_| is_lacking) {
            None => Means {
                is_sprung: self.aim.spring.is_some(),
                ..self.aim.means
            },
            Some(lack) => Means {
                banned: lack.banned(),
                wanted: 0,
                toggles: has_mechanic && lack != Lack::Mechanic,
                is_daring: true,
                is_sprung: false,
            },
        };
        Script::draw(
            plot.brief,
            (&self.hero, self.ledge.brink.way),
            means,
            &mut stream.random(),
        )
    }

    /// Loads the level so far, with the start near the brink and the undecided tiles of `region`
    /// open. What would get in a trial's way is left out, and so is a kind of tile that is lacked.
    fn load(&self, plot: &mut Plot<'_, '_>, region: Area, lack: Option<Lack>) -> Result<bool> {
        let (brief, brink, palette) = (plot.brief, self.ledge.brink, &plot.brief.palette);
        let run_up = (self.ledge.length() - 1).min(2);
        let start = (
            brink.column_at(-run_up),
            brink.row + (self.hero.height - 1) * i32::from(brink.down < 0),
        );
        let start = match self.aim.spring.filter(|_| lack.is_none()) {
            Some(_) => (brink.column, brink.row - 1),
            None => start,
        };
        let is_lacked = |glyph: u8| lack.is_some_and(|lack| lack.erases(brief.info(), glyph));
        let is_inert = |glyph: u8| {
            use Purpose::{Block, Ladder, Platform, Spring};
            palette.entities.contains(glyph)
                && (is_lacked(glyph)
                    || ![Platform, Block, Ladder, Spring]
                        .contains(&self.stock.purpose_of(brief, glyph)))
        };
        plot.load(brief.size, &|canvas, tiles| {
            for (at, tile) in canvas.whole().spots().zip(tiles.iter_mut()) {
                *tile = match canvas.get(at) {
                    _ if at == start => palette.start,
                    UNDECIDED if region.contains(at) => palette.empty,
                    UNDECIDED => palette.solid,
                    glyph if glyph == palette.start || is_inert(glyph) => palette.empty,
                    glyph => glyph,
                };
            }
            // A pickup that has been passed is taken again on the run-up. One that has not is
            // walled in, since a game may grant a move outright when its pickup is absent.
            let abilities = self.full_stock.all(brief, Purpose::Ability);
            for (nth, (index, kind)) in (0..).zip(abilities) {
                let is_held =
                    self.stock.left(index) < self.full_stock.left(index) && !is_lacked(kind.glyph);
                let on_the_way = [(start.0, start.1 - 1), (start.0 + brink.way, start.1)];
                let at = match is_held {
                    true => on_the_way[(nth as usize + usize::from(self.hero.height == 1)) % 2],
                    false => (nth.min(1) * (canvas.width - 1), 0),
                };
                if let Some(index) = canvas.index(at) {
                    tiles[index] = kind.glyph;
                }
            }
        })
    }
}
