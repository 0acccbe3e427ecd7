//! The one list of what is built in. Each genre is a Cargo feature.

use crate::ground::Result;
use crate::job::Registry;
use crate::play::Arithmetic;

fn register(registry: &mut Registry<'_>) -> Result<()> {
    for modifier in Arithmetic::ALL {
        registry.add_modifier(modifier)?;
    }
    #[cfg(feature = "puzzle")]
    crate::recipes::puzzle::register(registry)?;
    #[cfg(feature = "check")]
    registry.add_recipe(&crate::recipes::check::CheckRecipe)?;
    #[cfg(feature = "repair")]
    registry.add_recipe(&crate::recipes::repair::RepairRecipe)?;
    #[cfg(feature = "gallery")]
    registry.add_recipe(&crate::recipes::gallery::GalleryRecipe)?;
    #[cfg(feature = "custom")]
    crate::recipes::fit::register(registry)?;
    #[cfg(feature = "world")]
    registry.add_recipe(&crate::recipes::world::WorldRecipe)?;
    #[cfg(feature = "tiny")]
    registry.add_recipe(&crate::recipes::tiny::Tiny)?;
    #[cfg(feature = "lander")]
    crate::recipes::lander::register(registry)?;
    #[cfg(feature = "metroidvania")]
    crate::recipes::metroidvania::register(registry)?;
    #[cfg(feature = "maze")]
    crate::recipes::maze::register(registry)?;
    #[cfg(feature = "arcade")]
    crate::recipes::arcade::register(registry)?;
    Ok(())
}

/// A registry of everything that is built in.
pub fn registry<'r>() -> Registry<'r> {
    let mut registry = Registry::new();
    let result = register(&mut registry);
    debug_assert_eq!(result, Ok(()));
    registry
}
