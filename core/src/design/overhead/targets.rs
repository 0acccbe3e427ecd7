//! The note on targets that the user set, and that evolution did not come near.

use crate::ground::{Params, PartsBuf, Result, Shown};

/// The revision, of the arcade and of the maze, from which a result has the note.
const NOTED_FROM: u32 = 2;
const SENTENCE_BYTES: usize = 72;

/// Whether a parameter is a wish of the user's own, and not a default or a preset's.
pub(crate) fn is_wished(params: &Params<'_>, name: &str) -> bool {
    params.revision() >= NOTED_FROM && params.is_set(name)
}

/// The most bytes that [`write_note`] adds for these parameters.
pub(crate) fn note_bytes(params: &Params<'_>, names: &[&str]) -> usize {
    SENTENCE_BYTES * names.iter().filter(|name| is_wished(params, name)).count()
}

/// Adds the text `note`, if a design misses any target by more than 1 and more than a tenth.
pub(crate) fn write_note(
    params: &Params<'_>,
    reached: &[(&str, u32)],
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let missed = reached.iter().filter(|(name, got)| {
        let asked = params.count(name);
        is_wished(params, name) && asked.abs_diff(*got) > (asked / 10).max(1)
    });
    if missed.clone().next().is_none() {
        return Ok(());
    }
    let sentences = Shown(|f| {
        missed
            .clone()
            .enumerate()
            .try_for_each(|(index, (name, got))| {
                let (gap, asked) = (if index > 0 { " " } else { "" }, params.count(name));
                write!(f, "{gap}`{name}` is {asked}, but this design has {got}.")
            })
    });
    out.text("note", sentences)
}
