//! A second opinion on a world. It shares nothing with the core's searches, and knows no doorways:
//! it plays the whole grid at random, going on from each place that it has come to, and sees what
//! has been taken or opened in the game's own scene.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use ludogen_core::ground::{Design, Grid, Parts};
use ludogen_core::play::{Body, Camera, Form, Game, Role, Scene, Shape, Status, View};

use crate::levels::inputs_of;

type Spot = (i32, i32);
/// A tile, and a bit for each pickup or door that is gone.
type Place = (Spot, u64);

/// The plays from each place, and the more from each at which no win is known yet.
const PLAYS: usize = 4;
const MORE_PLAYS: usize = 60;
/// It gives up on those after so many rounds that find no new place.
const ROUNDS: usize = 8;

/// What it found.
#[derive(Debug, Default)]
pub struct Opinion {
    /// Whether it, or the world's own inputs, won.
    pub is_won: bool,
    /// The rooms that it entered, or won in, with too few pickups.
    pub skipped: BTreeSet<usize>,
    /// The tiles on which it stood, and from which it found no win.
    pub stuck: BTreeSet<Spot>,
    /// The rooms that it never stood in.
    pub unvisited: BTreeSet<usize>,
}

impl Opinion {
    /// Whether it found nothing wrong.
    pub fn is_good(&self) -> bool {
        self.is_won && self.skipped.is_empty() && self.stuck.is_empty()
    }
}

/// The tags of the shapes whose centres are on some tiles.
struct Shown<'a>(&'a [Spot], f32, BTreeSet<(usize, String)>);

impl Scene for Shown<'_> {
    fn camera(&mut self, _: Camera) {}

    fn status(&mut self, _: fmt::Arguments<'_>) {}

    fn shape(&mut self, shape: Shape<'_>) {
        let [x, y] = match shape.form {
            Form::Rect { corner, size } => [0, 1].map(|axis| corner[axis] + size[axis] / 2.0),
            Form::Circle { centre, .. } => centre,
            _ => return,
        };
        let at = ((x / self.1) as i32, (y / self.1) as i32);
        let index = self.0.iter().position(|it| *it == at);
        self.2
            .extend(index.map(|index| (index, shape.tag.to_owned())));
    }
}

#[derive(Clone)]
struct Walker {
    state: Vec<u64>,
    gone: u64,
    /// The last place on which it stood.
    from: usize,
}

struct Rambler<'a> {
    game: &'a dyn Game,
    grid: Grid<'a>,
    level: Vec<u64>,
    /// Each room's left, top, width, height and stage.
    rooms: Vec<[i32; 5]>,
    /// The pickups, then the doors, and how the start shows them.
    things: Vec<Spot>,
    pickups: usize,
    at_first: BTreeSet<(usize, String)>,
    /// Whether the scene never loses a pickup, so that one is taken to be held once it is touched.
    is_shown_always: bool,
    /// The places to stand on. The first is a win.
    places: HashMap<Place, usize>,
    sources: Vec<BTreeSet<usize>>,
    /// A walker for each place and each way of moving through it.
    cells: HashMap<(Place, Spot), usize>,
    walkers: Vec<Walker>,
    dice: u64,
    opinion: Opinion,
}

impl Rambler<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.dice = self
            .dice
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.dice >> 33) as usize % sides
    }

    fn shown(&self, state: &[u64]) -> BTreeSet<(usize, String)> {
        let info = self.game.info();
        let mut shown = Shown(
            &self.things,
            (info.tile_units / info.pixel_units) as f32,
            BTreeSet::new(),
        );
        self.game.scene(&self.level, state, &mut shown);
        shown.2
    }

    fn tile(&self, body: Body) -> Spot {
        let tile = self.game.info().tile_units;
        (
            (body.x + body.width / 2) / tile,
            (body.y + body.height / 2) / tile,
        )
    }

    fn stands(&self, body: Body) -> bool {
        let (info, (x, _)) = (self.game.info(), self.tile(body));
        let under = self.grid.get(
            x,
            (body.y + body.height + info.pixel_units) / info.tile_units,
        );
        info.view != View::Side || under.is_some_and(|it| info.role(it) == Some(Role::Solid))
    }

    /// Notes where a walker has come to. `moved` is its last frame's way.
    fn arrive(&mut self, walker: &mut Walker, body: Body, moved: Spot) {
        let place = (self.tile(body), walker.gone);
        let ((x, y), held) = (
            place.0,
            (walker.gone & ((1 << self.pickups) - 1)).count_ones() as i32,
        );
        let is_in = |[left, top, width, height, _]: &[i32; 5]| {
            x > *left && y > *top && x < left + width - 1 && y < top + height - 1
        };
        let room = self.rooms.iter().position(is_in);
        self.opinion
            .skipped
            .extend(room.filter(|it| self.rooms[*it][4] > held));
        if self.stands(body) && (moved.1 == 0 || self.game.info().view != View::Side) {
            room.inspect(|it| _ = self.opinion.unvisited.remove(it));
            let index = *self.places.entry(place).or_insert(self.sources.len());
            self.sources.resize(self.places.len() + 1, BTreeSet::new());
            self.sources[index].insert(std::mem::replace(&mut walker.from, index));
        }
        let moved = if self.game.info().view == View::Side {
            moved
        } else {
            (0, 0)
        };
        let index = *self
            .cells
            .entry((place, moved))
            .or_insert(self.walkers.len());
        if index == self.walkers.len() {
            self.walkers.push(walker.clone());
        } else if self.roll(4) == 0 {
            self.walkers[index].clone_from(walker);
        }
    }

    /// Holds some buttons, and says whether the game goes on.
    fn hold(&mut self, walker: &mut Walker, buttons: u16, frames: usize) -> bool {
        let (mut body, mut moved, mut is_near) =
            (self.game.body(&self.level, &walker.state), (0, 0), false);
        let (mut status, side) = (Status::Playing, self.game.info().tile_units);
        let touches = |body: Body, (x, y): Spot| {
            (body.x / side..=(body.x + body.width - 1) / side).contains(&x)
                && (body.y / side..=(body.y + body.height - 1) / side).contains(&y)
        };
        for _ in 0..frames {
            status = self.game.step(&self.level, &mut walker.state, buttons);
            let before = std::mem::replace(&mut body, self.game.body(&self.level, &walker.state));
            let (x, y) = self.tile(body);
            moved = ((body.x - before.x).signum(), (body.y - before.y).signum());
            let mut left = self
                .things
                .iter()
                .enumerate()
                .filter(|it| walker.gone >> it.0 & 1 == 0);
            is_near |= left.any(|(_, it)| (it.0 - x).abs() <= 1 && (it.1 - y).abs() <= 2);
            let under = self.things[..self.pickups]
                .iter()
                .position(|it| self.is_shown_always && touches(body, *it));
            walker.gone |= under.map_or(0, |index| 1 << index);
            if status != Status::Playing {
                break;
            }
        }
        if is_near {
            let now = self.shown(&walker.state);
            walker.gone = self
                .at_first
                .difference(&now)
                .fold(walker.gone, |bits, it| bits | 1 << it.0);
        }
        if status != Status::Lost {
            self.arrive(walker, body, moved);
        }
        if status == Status::Won {
            self.sources[0].insert(walker.from);
        }
        status == Status::Playing
    }

    fn play(&mut self, index: usize) {
        let (mut walker, holds) = (self.walkers[index].clone(), self.game.info().holds);
        for _ in 0..3 {
            let (buttons, frames) = (holds[self.roll(holds.len())], 1 + self.roll(14));
            if !self.hold(&mut walker, buttons, frames) {
                return;
            }
        }
    }

    fn can_win(&self) -> Vec<bool> {
        let (mut can, mut open) = (vec![false; self.sources.len()], vec![0]);
        while let Some(at) = open.pop() {
            if !std::mem::replace(&mut can[at], true) {
                open.extend(&self.sources[at]);
            }
        }
        can
    }
}

/// Its opinion of a result of `world`, with `rows` in place of the result's own tiles.
pub fn opinion(game: &dyn Game, world: Parts<'_>, rows: &str) -> Opinion {
    let (info, tiles) = (game.info(), rows.replace('\n', ""));
    let grid = Grid::new(tiles.len() / rows.lines().count(), tiles.as_bytes());
    let stored = crate::jobs::parts(|out| out.grid("rows", grid)).expect("it fits");
    let mut level = vec![0; game.level_words(grid.width(), grid.height())];
    let design = Design::from(Parts::read(&stored).expect("it was just written"));
    game.load(&design, &mut level).expect("the world loads");
    let spots = |part: &'static str| {
        let names = BTreeSet::from_iter(world.groups("gates").filter_map(|it| it.text(part)));
        let kinds = Vec::from_iter(info.tiles.iter().filter(|it| names.contains(it.name)));
        let is_one = |at: &usize| kinds.iter().any(|it| it.glyph == grid.tiles()[*at]);
        Vec::from_iter((0..tiles.len()).filter(is_one).map(|at| grid.place(at)))
    };
    let room = |it: Parts<'_>| {
        ["x", "y", "width", "height", "stage"].map(|name| {
            it.get("_")
                .and_then(|it| it.cell(0, name))
                .expect("a room has it") as i32
        })
    };
    let rooms = Vec::from_iter(world.groups("rooms").map(room));
    let mut first = Walker {
        state: vec![0; info.state_words],
        gone: 0,
        from: 1,
    };
    game.start(&level, &mut first.state);
    let mut rambler = Rambler {
        game,
        grid,
        level,
        opinion: Opinion {
            unvisited: (0..rooms.len()).collect(),
            ..Opinion::default()
        },
        rooms,
        things: [spots("pickup"), spots("opens")].concat(),
        pickups: spots("pickup").len(),
        at_first: BTreeSet::new(),
        is_shown_always: false,
        places: HashMap::from([(((-1, -1), 0), 1)]),
        sources: vec![BTreeSet::new(); 2],
        cells: HashMap::new(),
        walkers: vec![first.clone()],
        dice: 1,
    };
    rambler.at_first = rambler.shown(&first.state);
    let mut last = first.state.clone();
    for (hold, _, frames) in inputs_of(world) {
        (0..frames).for_each(|_| _ = game.step(&rambler.level, &mut last, hold));
    }
    rambler.is_shown_always = rambler.shown(&last).is_superset(&rambler.at_first);
    let frames = inputs_of(world).into_iter();
    let frames = Vec::from_iter(
        frames.flat_map(|(hold, _, frames)| std::iter::repeat_n(hold, frames as usize)),
    );
    // Where the world's own inputs stand, and at which frames.
    let mut hints = HashMap::<Spot, Vec<usize>>::new();
    for (frame, buttons) in frames.iter().enumerate() {
        let body = game.body(&rambler.level, &first.state);
        if rambler.stands(body) {
            hints.entry(rambler.tile(body)).or_default().push(frame);
        }
        if !rambler.hold(&mut first, *buttons, 1) {
            break;
        }
    }
    let (mut played, mut round, mut last_new) = (0, 0, 0);
    while round < last_new + ROUNDS {
        let known = rambler.places.len();
        while played < rambler.walkers.len() {
            (0..PLAYS).for_each(|_| rambler.play(played));
            played += 1;
        }
        let can_win = rambler.can_win();
        let doubted = Vec::from_iter((0..played).filter(|it| {
            !can_win[rambler.walkers[*it].from]
                || (round < 2 && !rambler.opinion.unvisited.is_empty())
        }));
        let plays = MORE_PLAYS.min(1 + 100_000 / doubted.len().max(1));
        (0..plays).for_each(|_| doubted.iter().for_each(|it| rambler.play(*it)));
        // Random play seldom chains three moves, so it also imitates those inputs.
        for index in doubted
            .iter()
            .filter(|it| !can_win[rambler.walkers[**it].from])
            .copied()
            .collect::<Vec<_>>()
        {
            let here = rambler.tile(game.body(&rambler.level, &rambler.walkers[index].state));
            for frame in hints.get(&here).into_iter().flatten().take(16) {
                let (mut walker, ahead) = (
                    rambler.walkers[index].clone(),
                    frames[*frame..].iter().take(200),
                );
                ahead
                    .take_while(|buttons| rambler.hold(&mut walker, **buttons, 1))
                    .count();
            }
        }
        round += 1;
        last_new = if rambler.places.len() > known {
            round
        } else {
            last_new
        };
    }
    let can_win = rambler.can_win();
    let is_played = |at: usize| rambler.walkers[..played].iter().any(|it| it.from == at);
    let stuck = rambler
        .places
        .iter()
        .filter(|(_, at)| !can_win[**at] && is_played(**at));
    Opinion {
        is_won: can_win[1],
        stuck: stuck.map(|(place, _)| place.0).collect(),
        ..rambler.opinion
    }
}
