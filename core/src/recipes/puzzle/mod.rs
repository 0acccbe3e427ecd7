//! Puzzle levels, and the two jobs that they are made of: solving and mining.

mod audit;
mod curve;
mod finish;
mod mine;
mod obstacle;
mod outline;
mod pace;
mod recipe;
mod solve;
mod worlds;

use crate::design::levels::LevelSpecies;
use crate::design::mining::MechanicSpecies;
use crate::ground::Result;
use crate::job::Registry;

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&crate::games::Platformer)?;
    registry.add_species(&LevelSpecies)?;
    registry.add_species(&MechanicSpecies)?;
    registry.add_recipe(&recipe::Puzzle)?;
    registry.add_recipe(&mine::MineRecipe)?;
    registry.add_recipe(&solve::SolveRecipe)
}
