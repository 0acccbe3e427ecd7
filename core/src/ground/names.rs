//! Ids, and the help that a mistyped one gets.

use core::fmt::{self, Display};

use super::Error;
use crate::error;

/// Who a recipe, species, game or modifier is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About {
    /// Its stable name. A plugin's starts with a vendor prefix, as in `example.dungeon`.
    pub id: &'static str,
    /// Raised whenever its output for a seed changes.
    pub revision: u32,
    /// One sentence for a listing.
    pub help: &'static str,
}

/// Shows its items with commas between them.
pub struct Listed<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Display for Listed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .clone()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    }
}

/// Shows whatever its closure writes.
pub struct Shown<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result>(pub F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for Shown<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0)(f)
    }
}

/// Names are compared, and quoted, up to this many characters.
const LONGEST: usize = 48;

/// The error for a `name` that is none of the `known` ones. It suggests the nearest.
pub fn unknown_name<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    if super::TERSE {
        return error!(UnknownName, "");
    }
    let nearest = known.clone().min_by_key(|other| remoteness(name, other));
    match nearest.filter(|other| remoteness(name, other) <= name.len().max(3)) {
        Some(nearest) => error!(
            UnknownName,
            "unknown {what} `{name:.LONGEST$}`; did you mean `{nearest}`?"
        ),
        None => error!(
            UnknownName,
            "unknown {what} `{name:.LONGEST$}`; choose from: {}",
            Listed(known)
        ),
    }
}

/// Twice the edit distance, ignoring case. A name that begins the other is nearer than two edits.
fn remoteness(typed: &str, known: &str) -> usize {
    let known = &known.as_bytes()[..known.len().min(LONGEST)];
    let mut row: [usize; LONGEST + 1] = core::array::from_fn(|i| i);
    for a in typed.bytes().take(LONGEST) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, b) in known.iter().enumerate() {
            let replaced = diagonal + usize::from(!a.eq_ignore_ascii_case(b));
            diagonal = row[i + 1];
            row[i + 1] = replaced.min(diagonal + 1).min(row[i] + 1);
        }
    }
    let begins = typed.len() > 2 && known.starts_with(typed.as_bytes());
    (2 * row[known.len()]).min(if begins { 3 } else { usize::MAX })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn help(name: &str) -> String {
        let known = ["width", "height", "reaction_frames"];
        unknown_name("key", name, known.into_iter()).to_string()
    }

    #[test]
    fn a_slip_or_a_beginning_gets_the_nearest_name() {
        assert!(help("hieght").ends_with("did you mean `height`?"));
        assert!(help("WIDTH").ends_with("did you mean `width`?"));
        assert!(help("reaction").ends_with("did you mean `reaction_frames`?"));
    }

    #[test]
    fn a_name_like_no_other_gets_the_list() {
        assert!(help("zzz").ends_with("width, height, reaction_frames"));
        assert!(help("mouth").ends_with("width, height, reaction_frames"));
    }
}
