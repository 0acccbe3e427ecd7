//! A level as there is to draw it: its scene at the start, and the path of its proof.

use std::fmt;

use ludogen_core::ground::{Grid, Parts};
use ludogen_core::job::Player;
use ludogen_core::play::{Camera, Form, Scene, Shape, View};

/// The side of a cell in a figure's lengths. A cell is a tile, if the level has tiles.
pub const CELL: f32 = 16.0;
/// The cells along the longer side of a level that has no tiles.
const CELLS_WITHOUT_TILES: f32 = 40.0;

/// What the tag of a move begins with.
const MOVE: &str = "move-";

pub type Point = [f32; 2];

pub fn distance(from: Point, to: Point) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

#[derive(Clone, PartialEq)]
pub struct Thing {
    pub tag: String,
    pub form: Form,
    /// In turns clockwise from up.
    pub facing: f32,
    /// How far it stands out of the plan.
    pub height: f32,
}

impl Thing {
    /// A flat rectangle that points up.
    pub fn tile(tag: &str, corner: Point) -> Self {
        let size = [CELL; 2];
        Self {
            tag: tag.into(),
            form: Form::Rect { corner, size },
            facing: 0.0,
            height: 0.0,
        }
    }

    /// One like it that points up and fills the cell at the origin.
    pub fn model(&self) -> Self {
        let mut model = Self::tile(&self.tag, [0.0; 2]);
        if !matches!(self.form, Form::Rect { .. }) && self.tag != "exit" {
            let (centre, radius) = (model.centre(), CELL / 2.0 - 1.0);
            model.form = Form::Circle { centre, radius };
        }
        model
    }

    /// Whether it is paint on the floor that marks out a region.
    pub fn is_zone(&self) -> bool {
        self.tag.starts_with("zone") && matches!(self.form, Form::Rect { .. })
    }

    /// The move that it shows the hero to be using.
    pub fn move_name(&self) -> Option<&str> {
        self.tag.strip_prefix(MOVE)
    }

    /// A slope's corners: its top, the one under that, and its toe.
    pub fn slope(&self) -> Option<[Point; 3]> {
        let ([left, top], [width, height]) = self.bounds();
        let [back, toe] = match self.facing {
            0.0..0.5 => [left, left + width],
            _ => [left + width, left],
        };
        (self.tag == "slope").then_some([[back, top], [back, top + height], [toe, top + height]])
    }

    /// Whether it is drawn once, with its neighbours, and not by itself.
    pub fn is_terrain(&self) -> bool {
        is_terrain(&self.tag, self.form)
    }

    /// The top left and the size of the box around it.
    pub fn bounds(&self) -> (Point, Point) {
        match self.form {
            Form::Rect { corner, size } => (corner, size),
            Form::Circle { centre, radius } => (centre.map(|c| c - radius), [2.0 * radius; 2]),
            Form::Segment { from, to } => (
                [0, 1].map(|axis| from[axis].min(to[axis])),
                [0, 1].map(|axis| (from[axis] - to[axis]).abs()),
            ),
            _ => Default::default(),
        }
    }

    pub fn centre(&self) -> Point {
        let (corner, size) = self.bounds();
        [0, 1].map(|axis| corner[axis] + size[axis] / 2.0)
    }
}

fn is_terrain(tag: &str, form: Form) -> bool {
    matches!(form, Form::Rect { .. }) && (tag == "solid" || tag.starts_with("zone"))
}

/// Where the middle of the player was, after a frame or a toggle.
#[derive(Clone, Copy)]
pub struct PathPoint {
    pub at: Point,
    pub is_on: bool,
    pub is_toggle: bool,
}

pub struct Figure {
    pub size: Point,
    pub view: View,
    pub has_tiles: bool,
    pub things: Vec<Thing>,
    pub path: Vec<PathPoint>,
    /// The moves that are used along it.
    pub moves: Vec<Thing>,
    /// The point to keep in sight.
    pub focus: Point,
    /// The game's line of text for the player.
    pub status: String,
    /// A hash of the terrain, which shows when a game has changed it.
    pub terrain: u32,
    /// Whether the scene's terrain is left out.
    is_bare: bool,
    /// The figure's lengths in one of the game's pixels.
    pub scale: f32,
    columns: Option<usize>,
}

impl Figure {
    fn empty(grid: Option<Grid<'_>>) -> Self {
        Self {
            size: [CELL; 2],
            view: View::Top,
            has_tiles: grid.is_some(),
            things: Vec::new(),
            path: Vec::new(),
            moves: Vec::new(),
            focus: [0.0; 2],
            status: String::new(),
            terrain: 0,
            is_bare: false,
            scale: 1.0,
            columns: grid.map(|grid| grid.width()),
        }
    }

    /// The scene of a stage that is being played, as it stands.
    pub fn now(player: &Player<'_>, stage: Parts<'_>) -> Self {
        let mut figure = Self::empty(stage.get("rows").and_then(|part| part.grid()));
        player.scene(&mut figure);
        figure
    }

    /// The same level's scene later on, without its terrain.
    pub fn actors(&self, player: &Player<'_>) -> Self {
        let mut figure = Self {
            columns: self.columns,
            has_tiles: self.has_tiles,
            is_bare: true,
            ..Self::empty(None)
        };
        player.scene(&mut figure);
        figure
    }

    pub fn player(&self) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.tag == "player")
    }

    /// Whether the player sees it through their own eyes. Pictures show its plan all the same.
    pub fn is_first_person(&self) -> bool {
        !matches!(self.view, View::Side | View::Top)
    }

    /// Reads the glyphs that `rows` have in every genre. Any other glyph is its own tag.
    pub fn of_grid(grid: Grid<'_>) -> Self {
        let mut figure = Self::empty(Some(grid));
        figure.size = [grid.width(), grid.height()].map(|tiles| tiles as f32 * CELL);
        for (index, glyph) in grid.tiles().iter().enumerate() {
            let tag: String = match glyph {
                b'.' => continue,
                b'#' => "solid".into(),
                b'^' => "hazard".into(),
                b'S' => "start".into(),
                b'X' => "exit".into(),
                other => char::from(*other).into(),
            };
            let corner = <[i32; 2]>::from(grid.place(index)).map(|tiles| tiles as f32 * CELL);
            figure.things.push(Thing::tile(&tag, corner));
        }
        figure
    }
}

impl Scene for Figure {
    fn camera(&mut self, camera: Camera) {
        let [width, height] = camera.size;
        let cell = match self.columns {
            Some(columns) => width / columns as f32,
            None => width.max(height) / CELLS_WITHOUT_TILES,
        };
        // A plugin's game may say anything.
        let longest = ludogen_core::ground::MAX_SIDE as f32 * CELL;
        let length = |pixels: f32| (pixels / cell * CELL).round().max(CELL).min(longest);
        (self.size, self.scale, self.view) = (camera.size.map(length), CELL / cell, camera.view);
        self.focus = camera.focus.map(|length| length * self.scale);
    }

    fn shape(&mut self, shape: Shape<'_>) {
        if let (Form::Rect { corner, size }, true) = (shape.form, is_terrain(shape.tag, shape.form))
        {
            for length in [corner, size].as_flattened() {
                self.terrain =
                    (self.terrain.rotate_left(13) ^ length.to_bits()).wrapping_mul(0x9e37_79b1);
            }
            if self.is_bare {
                return;
            }
        }
        let scaled = |point: Point| point.map(|length| length * self.scale);
        let form = match shape.form {
            Form::Rect { corner, size } => Form::Rect {
                corner: scaled(corner),
                size: scaled(size),
            },
            Form::Circle { centre, radius } => Form::Circle {
                centre: scaled(centre),
                radius: radius * self.scale,
            },
            Form::Segment { from, to } => Form::Segment {
                from: scaled(from),
                to: scaled(to),
            },
            _ => return,
        };
        self.things.push(Thing {
            tag: shape.tag.into(),
            form,
            facing: shape.facing,
            height: shape.height * self.scale,
        });
    }

    fn status(&mut self, line: fmt::Arguments<'_>) {
        self.status = line.to_string();
    }
}
