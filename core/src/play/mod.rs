//! Games, fields, modifiers, the solver, replay and scenes. Nothing here knows a genre.

mod course;
mod fault;
mod field;
mod game;
mod inputs;
mod level_text;
mod manner;
mod mechanic;
mod metrics;
mod modifier;
mod scene;
mod search;
mod slack;
mod tiles;
mod trace;

#[doc(hidden)]
pub use course::Course;
pub use course::{Ending, Library, Runner};
#[doc(hidden)]
pub use fault::FaultLog;
pub(crate) use fault::LIBRARY_SIZE;
pub use field::{Effect, Field, FieldKind, Phrase};
pub use game::{Body, Button, Buttons, Game, GameInfo, Status};
#[doc(hidden)]
pub use game::{Held, Span, Sweep, Watcher};
pub use inputs::{Input, Inputs};
pub use level_text::{FREE, Tiles, check_level, read_level};
pub(crate) use manner::{Smoothing, idling};
pub use mechanic::{Mechanic, Switch};
pub(crate) use metrics::{Effort, Measures, measure};
pub use modifier::{Arithmetic, Modifier, ModifierInfo, Operand};
pub use scene::{Camera, Form, Scene, Shape, View};
pub use search::Verdict;
#[doc(hidden)]
pub use search::{
    Fate, Method, Novelty, Query, Rest, Route, Search, SearchMemory, Searchable, Trap,
    TrapSearches, Traps,
};
#[cfg(feature = "tiny")]
pub(crate) use search::{
    PlayedFrame, ReplayMemory, ReplayNode, ReplayQuery, ReplaySearch, SearchEnd,
};
pub(crate) use search::{SQUARES, Wave, WaveContext, chord};
pub(crate) use slack::{MAX_SLACK, Polish};
#[doc(hidden)]
pub use tiles::Edge;
pub use tiles::{EntityKind, EntityParam, Placement, Role, Room, TileKind};
pub(crate) use trace::Tracer;
pub use trace::{Difference, Divergence};
