//! How many worlds and levels there are, and which mechanic each world gets.

use core::fmt::{Display, Write};

use crate::design::levels::Brief;
use crate::evolve::{Context, Original};
use crate::ground::{Listed, Parts, PartsBuf, Result, Shown, Stream};

const LEVELS_PER_WORLD: u32 = 10;
/// A mined mechanic may move this many places up or down the catalogue, so that seeds differ.
const SHUFFLE: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct WorldOutline {
    pub mines: bool,
    pub worlds: u32,
    pub levels: u32,
}

/// Where a level stands in its world.
#[derive(Clone, Copy)]
pub(super) struct LevelPosition {
    pub world: u32,
    pub level: u32,
    pub levels: u32,
    /// Its index among all the job's levels, and how many those are.
    pub overall: (u32, u32),
}

impl WorldOutline {
    pub fn read(context: &Context<'_>) -> Self {
        let params = context.params;
        let is_varied = Original::read(context).is_some();
        let mines = !is_varied
            && params.text("mechanic").is_empty()
            && params.text("requires").is_empty()
            && params.ours("endless") != "yes"
            && !Brief::has_examples(context.design);
        let worlds = if mines { params.count("worlds") } else { 1 };
        let usual = if context.design.get("keep").is_some() || is_varied {
            1
        } else {
            LEVELS_PER_WORLD * worlds
        };
        let levels = params.int("levels").map_or(usual, |levels| levels as u32);
        Self {
            mines,
            worlds: worlds.min(levels),
            levels,
        }
    }

    /// Earlier worlds take the levels that are left over.
    pub fn place(&self, index: u32) -> LevelPosition {
        let start = |world: u32| (world * self.levels).div_ceil(self.worlds);
        let world = (0..self.worlds)
            .rfind(|world| start(*world) <= index)
            .unwrap_or(0);
        LevelPosition {
            world,
            level: index - start(world),
            levels: start(world + 1) - start(world),
            overall: (index, self.levels),
        }
    }

    /// The levels of `results` that come before the one at `index`, in its world.
    pub fn world_before<'a>(&self, results: Parts<'a>, index: u32) -> Parts<'a> {
        results.groups_between(
            "levels",
            (index - self.place(index).level) as usize,
            index as usize,
        )
    }

    /// The names of the worlds' mechanics, as far as there is room for them in a title.
    pub fn world_names(&self, results: Parts<'_>) -> heapless::String<256> {
        let levels = (0..).zip(results.groups("levels"));
        let firsts = levels.filter(|(index, _)| self.place(*index).level == 0);
        let mut names = heapless::String::new();
        let _ = write!(
            names,
            "{}",
            Listed(firsts.filter_map(|(_, level)| level.text("name")))
        );
        names
    }

    pub fn title(&self, context: &Context<'_>, names: &str) -> impl Display {
        let (count, plural) = (self.levels, if self.levels == 1 { "" } else { "s" });
        let asked = ["mechanic", "requires"].map(|name| context.params.text(name));
        Shown(move |f| match asked {
            ["none" | "", ""] if !self.mines => write!(f, "{count} plain level{plural}"),
            ["none" | "", needs] if !self.mines => write!(f, "{count} level{plural} for {needs}"),
            _ => write!(f, "{names}: {count} level{plural}"),
        })
    }

    pub fn write_title(&self, context: &Context<'_>, out: &mut PartsBuf<'_>) -> Result<()> {
        let names = self.world_names(out.parts());
        out.text("title", self.title(context, &names))
    }
}

/// The first mechanic of the shuffled catalogue, from number `from` on, whose field no finished
/// level has; and its number. Win buttons come last.
pub(super) fn next_mechanic(results: Parts<'_>, from: u32, stream: Stream) -> Option<(u32, &str)> {
    let mut order = heapless::Vec::<(u32, u32, &str), 32>::new();
    let mut random = stream.random();
    for (rank, entry) in (0..).zip(results.groups("catalogue")) {
        let is_win_button = entry
            .get("_")
            .and_then(|record| record.cell(0, "win_button"))
            == Some(1.0);
        let key = rank + random.below(SHUFFLE) + if is_win_button { 100 } else { 0 };
        let _ = order.push((key, rank, entry.text("mechanic").unwrap_or_default()));
    }
    order.sort_unstable();
    let used = results
        .groups("levels")
        .filter_map(|level| level.text("mechanic"));
    let is_fresh = |mechanic: &str| {
        used.clone()
            .all(|other| other.split(':').next() != mechanic.split(':').next())
    };
    let numbered = (0..).zip(order.iter().map(|(.., mechanic)| *mechanic));
    numbered
        .skip(from as usize)
        .find(|(_, mechanic)| is_fresh(mechanic))
}
