//! The level species (thesis §6.4.2): a body and a border for each screen.

use bytemuck::{cast_slice, cast_slice_mut};

use super::brief::Brief;
use super::fitness::{self, Aspect};
use super::flaw::FLAWS;
use super::limits;
use super::screens::{self, Bodies, DOWN, LEFT, RIGHT, SHAPES, Screen, ScreenExit, UP};
use crate::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use crate::fail;
use crate::games::metroidvania::MAX_KEYS;
use crate::ground::{About, Parts, PartsBuf, Random, Result};
use crate::play::FREE;

/// The percentage of screens that a child takes from its dominant parent.
const DOMINANCE: u32 = 75;

pub(super) struct LevelSpecies;

impl LevelSpecies {
    pub const ID: &'static str = "metroidvania.level";
}

fn random_way(random: &mut Random) -> ScreenExit {
    // Later doors are rarer, since each needs the keys of those before it.
    let lock = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, MAX_KEYS as u8];
    ScreenExit {
        shape: random.below(SHAPES) as u8,
        lock: lock[random.index(lock.len())],
    }
}

fn random_screen(bodies: usize, random: &mut Random) -> Screen {
    Screen {
        body: random.index(bodies) as u8,
        mirror: random.below(2) as u8,
        border: random.below(16) as u8,
        right: random_way(random),
        down: random_way(random),
    }
}

/// Opens or shuts both sides of the edge to the right of a screen, or of the one below it.
fn set_edge(screens: &mut [Screen], across: usize, (index, is_down): (usize, bool), is_open: bool) {
    let sides = match is_down {
        true => [(index, DOWN), (index + across, UP)],
        false => [(index, RIGHT), (index + 1, LEFT)],
    };
    for (index, side) in sides {
        if let Some(screen) = screens.get_mut(index) {
            screen.border = screen.border & !side | if is_open { side } else { 0 };
        }
    }
}

impl Judge for LevelSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "A Metroidvania's screens, which should open up little by little.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        FLAWS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let brief = Brief::checked(context)?;
        limits::check(&brief, context)?;
        let genome_bytes = brief.screens().0 * brief.screens().1 * size_of::<Screen>();
        Ok(Sizes {
            genome_bytes,
            parts_bytes: 2 * PartsBuf::OVERHEAD + brief.tiles() + genome_bytes * size_of::<f64>(),
            scratch_words: fitness::scratch_words(&brief),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        fitness::evaluate(Aspect::Level, trial)
    }
}

impl Species for LevelSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (brief, bodies) = (Brief::read(context), Bodies::of(context).count());
        let screens: &mut [Screen] = cast_slice_mut(genome);
        screens.fill_with(|| random_screen(bodies, random));
        if !brief.is_paper {
            // Few random borders join up. So each screen is joined to an earlier one.
            let across = brief.screens().0;
            for index in 1..screens.len() {
                let is_down = index >= across && (index % across == 0 || random.percent(30));
                set_edge(
                    screens,
                    across,
                    (index - if is_down { across } else { 1 }, is_down),
                    true,
                );
            }
        }
        Ok(())
    }

    fn cross(
        &self,
        _: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let screens: &mut [Screen] = cast_slice_mut(genome);
        for (screen, other) in screens.iter_mut().zip(cast_slice::<u8, Screen>(other)) {
            if !random.percent(DOMINANCE) {
                *screen = *other;
            }
        }
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (brief, bodies) = (Brief::read(context), Bodies::of(context).count());
        let screens: &mut [Screen] = cast_slice_mut(genome);
        loop {
            let (index, new) = (random.index(screens.len()), random_screen(bodies, random));
            let screen = &mut screens[index];
            match random.below(if brief.is_paper { 1 } else { 8 }) {
                0 => *screen = new,
                1..=3 => (screen.body, screen.mirror) = (new.body, new.mirror),
                kind => {
                    let is_down = kind % 2 == 1;
                    *[&mut screen.right, &mut screen.down][usize::from(is_down)] = new.right;
                    set_edge(
                        screens,
                        brief.screens().0,
                        (index, is_down),
                        random.percent(70),
                    );
                }
            }
            if brief.is_paper || random.percent(65) {
                return Ok(());
            }
        }
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let brief = Brief::read(context);
        let (width, height) = brief.size;
        out.draw("plan/terrain", width, height, |tiles| {
            screens::draw(
                cast_slice(genome),
                brief.screens().0,
                Bodies::of(context),
                width,
                tiles,
            );
            for (tile, kept) in tiles
                .iter_mut()
                .zip(brief.keep.map_or(&[][..], |keep| keep.tiles()))
            {
                *tile = if *kept == FREE { *tile } else { *kept };
            }
        })?;
        out.table(
            "plan/screens",
            Screen::COLUMNS,
            genome.iter().map(|gene| f64::from(*gene)),
        )
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let count = genome.len() / size_of::<Screen>();
        let table = context.design.get("plan/screens");
        let Some(table) = table.filter(|table| table.rows().len() == count) else {
            fail!(
                BadPart,
                "`{}` starts from a table `plan/screens` of {count} rows",
                Self::ID
            );
        };
        for (gene, cell) in genome.iter_mut().zip(table.rows().flatten()) {
            *gene = cell as u8;
        }
        Ok(())
    }

    fn signature(&self, _: &Context<'_>, expression: Parts<'_>) -> u64 {
        // Genes that a kept tile or a shut border hides make no other world.
        let terrain = expression
            .get("plan/terrain")
            .map_or(&[][..], |part| part.data);
        let (words, rest) = terrain.as_chunks();
        let words = words.iter().map(|tiles| u64::from_be_bytes(*tiles));
        let last = rest.iter().map(|tile| u64::from(*tile));
        let last = last.reduce(|word, tile| word << 8 | tile);
        words.chain(last).fold(0, |hash, word| {
            (hash ^ word)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29)
        })
    }
}
