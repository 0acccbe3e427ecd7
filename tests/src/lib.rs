//! What the tests and benchmarks share.

pub mod arcade;
pub mod custom;
pub mod hostile;
pub mod jobs;
pub mod lander;
pub mod levels;
pub mod minimise;
pub mod native;
pub mod oracle;
pub mod plain;
pub mod promises;
pub mod rambler;
pub mod recordings;
pub mod samples;
pub mod scribbles;
pub mod sokoban;
pub mod studio;
pub mod style;
pub mod zelda;
