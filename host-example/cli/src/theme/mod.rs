//! The theme plugin, which is linked in: asking it for a brief and a commentary, and showing,
//! playing and exporting the media that a pack names.

mod brief;
mod dress;
mod framing;
mod media;
mod speaker;
mod stagehand;

pub(crate) use brief::{Briefed, ThemeOptions};
pub(crate) use dress::{Dress, dress};
pub(crate) use framing::{Framing, document};
pub(crate) use media::Media;
pub(crate) use stagehand::Stagehand;

use ludogen_core::ground::Result;
use ludogen_core::job::Registry;

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    ludogen_ffi::plugins::add(ludogen_theme::TABLE.plugin(), registry)
}
