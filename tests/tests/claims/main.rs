//! What `verify` refuses, what it says is proved, and what it does not depend on.

mod edits;
mod forgery;
mod later;
mod strengths;
mod throw;

use std::fs;
use std::sync::LazyLock;

use ludogen_core::ground::Result;
use ludogen_core::job::{Job, Order, Pack, Registry};
use ludogen_tests::jobs::block;
use ludogen_tests::native::{root, shared_library, with_plugins};

/// Every recipe that is built in or in a plugin of ours, and a host's tuning.
static REGISTRY: LazyLock<Registry<'static>> = LazyLock::new(|| {
    let plugins = ["ludogen_theme", "ludogen_dungeon", "ludogen_dasher"];
    let mut registry = with_plugins(&plugins.map(shared_library));
    registry.add_recipe(&throw::RECIPE).unwrap();
    registry
});

/// A file that release 0.1 wrote.
fn released(name: &str) -> Vec<u8> {
    fs::read(root().join("tests/frozen/0.1").join(name)).unwrap()
}

/// Verifies a pack, and gives each claim as `STRENGTH ABOUT/ID`.
fn claims(registry: &Registry<'_>, pack: &[u8]) -> Result<Vec<String>> {
    let order = Order::Verify(Pack::read(pack)?);
    let mut block = block(registry, &order, 1)?;
    let mut job = Job::new(registry, &order, 1, &mut block)?;
    while !job.step(u64::MAX, None)? {}
    let claims = job.results().groups("verified").map(|claim| {
        let [strength, about, id, says] =
            ["strength", "about", "claim", "says"].map(|name| claim.text(name).unwrap());
        assert!(says.ends_with('.'), "{says}");
        format!("{strength} {about}/{id}")
    });
    Ok(claims.collect())
}
