//! Whole worlds for any game: rooms and doorways, with gates that keys and abilities open.
//!
//! The hero is measured, and an obstacle is found for each gate ([`gates`]). A [`mission`] says which
//! rooms there are and what leads to what, and a [`layout`] gives them places. Each room is drawn
//! ([`draw`]) and played on its own ([`trial`]), until it passes. Last, a [`survey`] plays the
//! assembled grid room by room, from the states in which a player really arrives.

pub(crate) mod draw;
mod fence;
pub(crate) mod gates;
pub(crate) mod layout;
mod mission;
mod own_rooms;
pub(crate) mod plan;
mod sheet;
pub(crate) mod survey;
mod tables;
pub(crate) mod trial;
pub(crate) mod wishes;

pub(crate) use sheet::RoomCanvas;
