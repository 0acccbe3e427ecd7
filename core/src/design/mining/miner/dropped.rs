//! The note on mined mechanics under which a game's or modifier's own code failed.

use core::fmt::{Display, Write};

use heapless::String;

use crate::ground::{PartsBuf, Result};

/// The part in which a miner keeps their names.
pub(super) const LIST: &str = "dropped";
pub(super) const REASON: &str = "dropped, because the game's or the modifier's code failed";
const MORE: &str = ", and more";
const MOST_BYTES: usize = 240;

/// Adds to the list, which is all that `kept` holds.
pub(super) fn add(name: impl Display, kept: &mut PartsBuf<'_>) -> Result<()> {
    let mut names = String::<MOST_BYTES>::new();
    let mut new = String::<MOST_BYTES>::new();
    let _ = names.push_str(kept.parts().text(LIST).unwrap_or_default());
    let _ = write!(new, "{name}");
    if names.contains(new.as_str()) || names.ends_with(MORE) {
        return Ok(());
    } else if names.is_empty() {
        names = new;
    } else if names.len() + 2 + new.len() + MORE.len() <= MOST_BYTES {
        let _ = write!(names, ", {new}");
    } else {
        let _ = names.push_str(MORE);
    }
    kept.rewind(0);
    kept.text(LIST, names)
}

/// Adds the text `dropped/N/note` to a job's results.
pub(super) fn write_note(names: impl Display, results: &mut PartsBuf<'_>) -> Result<()> {
    let index = results.parts().groups("dropped").count();
    results.text(
        format_args!("dropped/{index}/note"),
        format_args!("{REASON}: {names}"),
    )
}
