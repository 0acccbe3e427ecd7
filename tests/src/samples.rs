//! A small job of every recipe, for the tests that try them all.

use std::sync::LazyLock;

use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Registry, Request};
use ludogen_core::play::Tiles;
use ludogen_ffi::plugins;

use crate::jobs::{block, written};
use crate::levels::level_part;

/// Won only with a mechanic.
pub const SHAFT: &str = "########\n#.....X#\n#......#\n#......#\n#......#\n#S..^..#\n########\n";

/// Everything that the command has.
pub static REGISTRY: LazyLock<Registry<'static>> = LazyLock::new(|| {
    // Linked in, its entry point would clash with that of any other plugin in a test.
    #[cfg(not(feature = "fuzz"))]
    let theme = plugins::open(&crate::native::shared_library("ludogen_theme"));
    #[cfg(feature = "fuzz")]
    let theme = ludogen_core::ground::Result::Ok(ludogen_theme::TABLE.plugin());
    let mut registry = catalog::registry();
    plugins::add(theme.expect("it opens"), &mut registry).expect("it registers");
    registry
});

/// A finished job.
pub struct Sample {
    /// Its recipe.
    pub recipe: &'static str,
    /// Its settings.
    pub settings: &'static str,
    /// Its given parts.
    pub given: Vec<u8>,
    /// Its result.
    pub pack: Vec<u8>,
    /// Its checkpoints after about one, two and three quarters of its work.
    pub checkpoints: Vec<Vec<u8>>,
}

/// The id of every recipe.
pub fn recipes() -> impl ExactSizeIterator<Item = &'static str> {
    REGISTRY
        .recipes()
        .iter()
        .map(|recipe| recipe.info().about.id)
}

/// The settings and given parts of a recipe's small job.
pub fn small(recipe: &str) -> (&'static str, Vec<u8>) {
    match recipe {
        "repair" => ("preset=small", level_part("rows", SHAFT, Tiles::Whole)),
        "check" | "solve" => (
            "preset=small\nmechanic=gravity_y:negate",
            level_part("rows", SHAFT, Tiles::Whole),
        ),
        _ => ("preset=small", Vec::new()),
    }
}

impl Sample {
    fn of(recipe: &'static str) -> Self {
        let (settings, given) = small(recipe);
        let request =
            Request::new(recipe, 1, settings).given(Parts::read(&given).expect("it reads"));
        let order = Order::Make(request);
        let mut block = block(&REGISTRY, &order, 1).expect("it has a size");
        let mut job = Job::new(&REGISTRY, &order, 1, &mut block).expect("it fits");
        let mut saved = vec![written(|out| job.write_checkpoint(out)).expect("it saves")];
        while !job.step(job.work() / 8 + 500, None).expect("it succeeds") {
            saved.push(written(|out| job.write_checkpoint(out)).expect("it saves"));
        }
        Self {
            recipe,
            settings,
            pack: written(|out| job.write_pack(out)).expect("it has a pack"),
            checkpoints: [12, 6, 3]
                .map(|back| saved[saved.len().saturating_sub(back)].clone())
                .into(),
            given,
        }
    }
}

/// One for each recipe.
pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| recipes().map(Sample::of).collect());
