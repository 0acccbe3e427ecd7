//! What verifying a pack has shown. A job that verifies adds each claim to its results, after the
//! pack's own parts, as the texts `verified/N/claim`, `strength`, `about` and `says`.

use core::fmt::{self, Display, Write};

use super::{Pack, Tick};
use crate::evolve::Context;
use crate::ground::{About, Code, ColumnKind, Error, Part, PartKind, PartsBuf, Result, TERSE};
use crate::play::{GameInfo, Library};
use crate::{error, fail};

/// The room that a claim takes in the results, with a sentence of up to 200 bytes.
pub(crate) const CLAIM_BYTES: usize = if TERSE { 160 } else { 360 };

/// What the name of each part of a claim begins with.
pub(super) const VERIFIED: &str = "verified/";

/// The part that the check of a shared recipe sees when a pack is verified, and at no other time.
pub(super) const VERIFYING: &str = "verifying";
/// What such a check puts before the name of a text, to give the words that it once had.
pub(super) const EARLIER: &str = "verified/earlier/";

/// How well a claim is established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// A replay, a count or a search of every state has shown it.
    Proved,
    /// A search or a sample that could have missed something found nothing against it.
    Searched,
    /// Nothing has shown it.
    Unproved,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Proved, Self::Searched, Self::Unproved];

    pub fn name(self) -> &'static str {
        ["proved", "searched", "unproved"][self as usize]
    }
}

/// What a job knows of the pack that it verifies, besides its parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verifying {
    /// False in a job that makes something.
    pub is_on: bool,
    is_complete: bool,
    is_reworded: bool,
    claims: u32,
}

impl Verifying {
    pub fn of(pack: &Pack<'_>, library: Library<'_>) -> Self {
        let is_revised = |today: About| {
            let makers = pack.makers().filter(|maker| maker.id == today.id);
            let last = makers.map(|maker| maker.revision.max(1)).max();
            last.is_some_and(|last| last < today.revision)
        };
        let games = library.games.iter().map(|game| game.info().about);
        let modifiers = library.modifiers.iter().map(|it| it.info().about);
        Self {
            is_on: true,
            is_complete: pack.is_complete(),
            is_reworded: games.chain(modifiers).any(is_revised),
            claims: 0,
        }
    }
}

impl Tick<'_, '_, '_> {
    /// Records a claim that an audit has checked. Its plant must ask for [`CLAIM_BYTES`] for each.
    ///
    /// `about` is the path of the parts that it is about, such as `levels/0`, or empty for the
    /// whole pack. `id` never changes, and `says` is a sentence in today's words.
    #[inline]
    pub(crate) fn claim(
        &mut self,
        about: &dyn Display,
        id: &str,
        strength: Strength,
        says: impl Display,
    ) -> Result<()> {
        self.record(about, id, strength, if TERSE { &"" } else { &says })
    }

    fn record(
        &mut self,
        about: &dyn Display,
        id: &str,
        strength: Strength,
        says: &dyn Display,
    ) -> Result<()> {
        let number = self.verifying.claims;
        self.verifying.claims += 1;
        let texts: [(&str, &dyn Display); 4] = [
            ("claim", &id),
            ("strength", &strength.name()),
            ("about", about),
            ("says", says),
        ];
        texts.iter().try_for_each(|(name, text)| {
            self.results
                .text(format_args!("{VERIFIED}{number}/{name}"), text)
        })
    }

    /// Whether the pack says that its job finished.
    pub(crate) fn is_complete(&self) -> bool {
        self.verifying.is_complete
    }

    /// Refuses a pack that is wrong about whether its job finished. `is_whole` says whether it
    /// holds what a job writes in its last step.
    pub(crate) fn check_finished(&self, is_whole: bool) -> Result<()> {
        // A job can run out of `max_work` in that very step.
        let may_have_given_up = self.context.params.is_set("max_work");
        match (self.is_complete(), is_whole) {
            (true, false) => fail!(
                CheckFailed,
                "it says that its job finished, but a part of the result is missing"
            ),
            (false, true) if !may_have_given_up => fail!(
                CheckFailed,
                "it says that its job did not finish, but holds the whole result"
            ),
            _ => Ok(()),
        }
    }

    /// Whether a game or modifier has been revised since the pack was made. Names, descriptions
    /// and rules are in their words, so a text that differs from today's may then be true.
    pub(crate) fn is_reworded(&self) -> bool {
        self.verifying.is_reworded
    }

    /// Records that a text differs from today's, and that a later revision may be why.
    pub(crate) fn claim_reworded(&mut self, about: &dyn Display) -> Result<()> {
        let says = "A text is in an earlier revision's words, so it was not checked.";
        self.claim(about, "wording", Strength::Unproved, says)
    }

    /// Records that a check which states no claims has passed.
    pub(super) fn claim_unstated(&mut self) -> Result<()> {
        let says = "Its recipe's check finds no fault, but does not say what it proves.";
        self.claim(&"", "check", Strength::Searched, says)
    }

    /// Records what holds of any pack, once its audit is done.
    pub(super) fn conclude_claims(&mut self) -> Result<()> {
        if self.verifying.claims == 0 && self.is_complete() {
            self.claim_unstated()
        } else if !self.is_complete() {
            let says = "Its job did not finish, so it holds only part of what was asked for.";
            self.claim(&"", "complete", Strength::Unproved, says)
        } else {
            Ok(())
        }
    }
}

/// What the check of a shared recipe adds to its parts when it verifies a pack.
#[allow(dead_code, reason = "only the genres of the shared recipe use it")]
pub(crate) struct Claims<'a, 'm>(&'a mut PartsBuf<'m>);

#[allow(dead_code, reason = "only the genres of the shared recipe use it")]
impl<'a, 'm> Claims<'a, 'm> {
    /// `None` unless a pack is being verified.
    pub fn of(context: &Context<'_>, out: &'a mut PartsBuf<'m>) -> Option<Self> {
        context
            .design
            .layers()
            .next()?
            .get(VERIFYING)
            .map(|_| Self(out))
    }

    /// Adds a claim that the check has borne out.
    #[inline]
    pub fn add(&mut self, id: &str, strength: Strength, says: &str) -> Result<()> {
        self.expect(
            &format_args!("{VERIFIED}{}/{id}", strength.name()),
            &if TERSE { "" } else { says },
        )
    }

    /// Lets the stored text `name` be in these words, which an earlier release gave it.
    pub fn earlier(&mut self, name: &str, text: &dyn Display) -> Result<()> {
        self.expect(&format_args!("{EARLIER}{name}"), text)
    }

    /// Adds a text that must be stored.
    pub fn expect(&mut self, name: &dyn Display, text: &dyn Display) -> Result<()> {
        self.0.text(name, text)
    }
}

/// A stored result that makes no sense is a false claim, and no fault of the one who verifies it.
pub(super) fn refutation(error: Error) -> Error {
    use Code::{BadLevel, BadPart, BadValue, TooLarge, TooSmall, UnknownName};
    match error.code() {
        BadLevel | BadPart | BadValue | TooLarge | TooSmall | UnknownName => {
            error!(CheckFailed, "{error}")
        }
        _ => error,
    }
}

/// Whether there is a part, and it is this text.
pub(crate) fn reads(part: Option<Part<'_>>, text: &dyn Display) -> bool {
    struct Rest<'a>(&'a str);
    impl Write for Rest<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
            Ok(())
        }
    }
    let stored = part.and_then(|part| part.text()).map(Rest);
    stored.is_some_and(|mut rest| write!(rest, "{text}").is_ok() && rest.0.is_empty())
}

/// Whether a part is a table of inputs whose letters are the game's, so that it reads as it plays.
/// A later revision of the game may have more buttons.
pub(crate) fn is_proof(part: &Part<'_>, game: &GameInfo) -> bool {
    let mut columns = part.columns().map(|column| column.kind);
    let Some(ColumnKind::Letters(letters)) = columns.next() else {
        return false;
    };
    let buttons = game.buttons.iter().map(|button| button.letter);
    let is_spelt = |hold: f64| hold < f64::from(1 << letters.len().min(16));
    part.kind == PartKind::Table
        && letters.bytes().eq(buttons.take(letters.len()))
        && columns.eq([ColumnKind::Bool, ColumnKind::Number])
        && part.rows().all(|mut row| row.next().is_some_and(is_spelt))
}
