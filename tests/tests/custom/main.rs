//! The game that parameters describe.

mod fitting;
mod jobs;
mod moves;
mod refusals;
mod seam;
mod tiles;
