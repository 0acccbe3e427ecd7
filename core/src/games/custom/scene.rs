//! A described game, for drawing.

use super::TILE;
use super::contact::{extent, points};
use super::controls::direction;
use super::keys::Move;
use super::legend::Kind;
use super::level::{FLOOR, Level, SOLID, TileWord, UnitRect};
use super::state::{JUMP, RIGHT, State};
use crate::ground::Shown;
use crate::play::{Camera, Form, Scene, Shape, View};

/// The thickness of a platform, and of the strip that marks an edge.
const THIN: i32 = TILE / 4;

/// The tag of each [`Move`]'s pickup.
const PICKUPS: [&str; Move::ALL.len()] = [
    "powerup-sprint",
    "powerup-jump",
    "powerup-air_jump",
    "powerup-wall_slide",
    "powerup-wall_jump",
    "powerup-dash",
    "powerup-glide",
    "powerup-climb",
    "powerup-drop",
];

/// In turns clockwise from up the screen.
fn turns(way: (i32, i32)) -> f32 {
    match way {
        (1, -1) => 0.125,
        (1, 0) => 0.25,
        (1, 1) => 0.375,
        (0, 1) => 0.5,
        (-1, 1) => 0.625,
        (-1, 0) => 0.75,
        (-1, -1) => 0.875,
        _ => 0.0,
    }
}

struct Artist<'a> {
    level: Level<'a>,
    state: &'a State,
}

impl Artist<'_> {
    fn pixels(&self, x: i32, y: i32) -> [f32; 2] {
        [x, y].map(|units| {
            (f64::from(units) * f64::from(self.level.rules.tile_px) / f64::from(TILE)) as f32
        })
    }

    fn shape(&self, tag: &'static str, area: UnitRect, facing: f32) -> Shape<'static> {
        let corner = self.pixels(area.left, area.top);
        let size = self.pixels(area.right - area.left, area.bottom - area.top);
        Shape {
            facing,
            ..Shape::new(tag, Form::Rect { corner, size })
        }
    }

    /// Things point away from what they stand on.
    fn away_from_ground(&self, column: i32, row: i32) -> f32 {
        let mut ways = [(0, -1), (0, 1), (1, 0), (-1, 0)].into_iter();
        let way = ways.find(|(x, y)| self.level.cell(column - x, row - y).is(SOLID));
        way.map_or(0.0, turns)
    }

    fn is_gone(&self, cell: TileWord) -> bool {
        let hero = &self.state.hero;
        match cell.kind() {
            Kind::Coin => self.state.has_coin(cell.number()),
            Kind::Key | Kind::Door => hero.taken & cell.bit() != 0,
            kind => kind
                .unlocks()
                .is_some_and(|each| hero.unlocked & each.bit() != 0),
        }
    }

    /// What stays on its tile.
    fn fixture(&self, column: i32, row: i32) -> Option<Shape<'static>> {
        let cell = Some(self.level.cell(column, row)).filter(|cell| !self.is_gone(*cell))?;
        let (kind, mut area) = (cell.kind(), extent(cell.kind(), column, row));
        let (tag, facing) = match kind {
            Kind::Solid => ("solid", 0.0),
            Kind::Start => ("start", 0.0),
            Kind::Exit => ("exit", self.away_from_ground(column, row)),
            Kind::Hazard => ("hazard", self.away_from_ground(column, row)),
            Kind::Ice => ("ice", 0.0),
            Kind::OneWay => {
                area.bottom = area.top + THIN;
                ("one_way", 0.0)
            }
            Kind::Ladder => ("ladder", 0.0),
            Kind::SlopeUp => ("slope", 0.875),
            Kind::SlopeDown => ("slope", 0.125),
            Kind::Spring => ("spring", 0.0),
            Kind::ConveyorLeft => ("conveyor", turns((-1, 0))),
            Kind::ConveyorRight => ("conveyor", turns((1, 0))),
            Kind::DashRefill => ("refill", 0.0),
            Kind::Coin => ("coin", 0.0),
            Kind::Key => ("key", 0.0),
            Kind::Door => ("door", 0.0),
            Kind::Scenery => ("scenery", 0.0),
            _ => match kind.unlocks() {
                Some(each) => (PICKUPS[each as usize], 0.0),
                None => ("hazard", turns(points(kind)?)),
            },
        };
        Some(Shape {
            height: if cell.is(SOLID) {
                self.level.rules.tile_px as f32
            } else {
                0.0
            },
            ..self.shape(tag, area, facing)
        })
    }

    /// What starts on a tile and moves.
    fn mover(&self, column: i32, row: i32) -> Option<Shape<'static>> {
        let tag = match self.level.cell(column, row).kind() {
            Kind::Platform | Kind::Lift => "platform",
            Kind::Patrol | Kind::PatrolVertical => "enemy",
            _ => return None,
        };
        let mut area = self.level.mover(column, row, self.state.hero.clock);
        if tag == "platform" {
            area.bottom = area.top + THIN;
        }
        Some(self.shape(tag, area, 0.0))
    }

    /// The move that the hero is making, as far as the state shows it, and the way that it points.
    fn present_move(&self) -> Option<(&'static str, (i32, i32))> {
        let (mut hero, settings, rules) = (self.state.hero, &self.state.settings, self.level.rules);
        let frame = self.level.frame(&mut hero, settings)?;
        let (hero, body) = (&*frame.hero, frame.body());
        let (way, falls) = (hero.vx.signum(), hero.ground == 0 && hero.vy > 0);
        let air_jump = rules.air_jump.speed(settings.air_jump_height.into());
        let wall = [-1, 1].into_iter().find(|side| frame.has_wall(*side, 1));
        let slides = falls
            && frame.can(Move::WallSlide)
            && hero.vy == rules.speed(settings.wall_slide_speed);
        let feet = UnitRect {
            top: body.bottom - 1,
            ..body
        };
        Some(match wall {
            _ if hero.dash_time != 0 => ("move-dash", direction(hero.aim ^ RIGHT)),
            _ if hero.climbing != 0 => ("move-climb", (0, 0)),
            _ if hero.wall_lock != 0 => ("move-wall_jump", (-way, 0)),
            _ if hero.air_jumps != 0 && hero.vy == -air_jump => ("move-air_jump", (0, 0)),
            Some(side) if slides => ("move-wall_slide", (side, 0)),
            _ if falls && frame.can(Move::Glide) && hero.last & JUMP != 0 => {
                ("move-glide", (way, 0))
            }
            _ if falls && frame.can(Move::Drop) && self.level.flags_in(&feet) & FLOOR != 0 => {
                ("move-drop", (0, 1))
            }
            _ if frame.can(Move::Sprint) && hero.vx.abs() > rules.speed(settings.run_speed) => {
                ("move-sprint", (way, 0))
            }
            _ => return None,
        })
    }

    /// A strip along each side of an open tile beyond which the hero dies or wins.
    fn edges(&self, column: i32, row: i32, scene: &mut dyn Scene) {
        let (head, square) = (self.level.head, UnitRect::of_tile(column, row));
        let sides = [
            (
                row == 0,
                (0, 1),
                UnitRect {
                    bottom: square.top + THIN,
                    ..square
                },
            ),
            (
                row + 1 == head.rows,
                (0, -1),
                UnitRect {
                    top: square.bottom - THIN,
                    ..square
                },
            ),
            (
                column == 0,
                (1, 0),
                UnitRect {
                    right: square.left + THIN,
                    ..square
                },
            ),
            (
                column + 1 == head.columns,
                (-1, 0),
                UnitRect {
                    left: square.right - THIN,
                    ..square
                },
            ),
        ];
        for (is_edge, inward, strip) in sides {
            let tag = match self.level.cell(column - inward.0, row - inward.1).kind() {
                _ if !is_edge || self.level.cell(column, row).is(SOLID) => continue,
                Kind::Hazard => "hazard",
                Kind::Exit => "exit",
                _ => continue,
            };
            scene.shape(self.shape(tag, strip, turns(inward)));
        }
    }
}

pub(super) fn describe(level: Level<'_>, state: &State, scene: &mut dyn Scene) {
    let (artist, head, body) = (Artist { level, state }, level.head, level.body(state));
    scene.camera(Camera {
        view: if level.rules.has_gravity != 0 {
            View::Side
        } else {
            View::Top
        },
        size: artist.pixels(head.columns * TILE, head.rows * TILE),
        focus: artist.pixels(body.left, body.top),
    });
    let tiles = (0..head.rows).flat_map(|row| (0..head.columns).map(move |column| (column, row)));
    for (column, row) in tiles.clone() {
        artist
            .fixture(column, row)
            .into_iter()
            .for_each(|shape| scene.shape(shape));
        artist.edges(column, row, scene);
    }
    (tiles.filter_map(|(column, row)| artist.mover(column, row)))
        .for_each(|shape| scene.shape(shape));
    if let Some((tag, way)) = artist.present_move() {
        scene.shape(artist.shape(tag, body, turns(way)));
    }
    scene.shape(artist.shape("player", body, 0.0));
    let line = Shown(|f| {
        f.write_str("Reach the exit")?;
        if head.keys != 0 {
            write!(f, ". Keys: {}", level.keys_held(&state.hero))?;
        }
        match head.coins {
            0 => Ok(()),
            _ => write!(
                f,
                ". Coins: {}",
                state
                    .coins
                    .iter()
                    .map(|bits| bits.count_ones())
                    .sum::<u32>()
            ),
        }
    });
    scene.status(format_args!("{line}"));
}
