//! The theme plugin, through the registry, as any host has it.

mod assets;
mod commentary;
mod desk;
mod news;
mod openverse;
mod phrases;
mod recipes;
