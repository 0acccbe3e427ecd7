//! The reasons for which a level is turned down.

macro_rules! flaws {
    ($($name:ident: $words:literal, $advice:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Flaw { $($name,)* }

        impl Flaw {
            /// Indexed by a flaw's number.
            pub const WORDS: &'static [&'static str] = &[$($words,)*];
            /// Likewise, what a user can change if it is in the way.
            pub const ADVICE: &'static [&'static str] = &[$($advice,)*];
        }
    };
}

flaws! {
    NoRoom: "there is no room for the start, the exit or an entity",
        "lower `counts`, or raise `width` and `height`",
    Vetoed: "the game vetoed the level", "see what its `rate` refuses",
    Unchanged: "it is won in just the way that its parent was", "lower the targets",
    TooManyStates: "a search passed `max_states`", "raise it, or `merge_px`",
    Unwinnable: "no way to win was found", "keep fewer tiles, or lower `reaction_frames`",
    MechanicNeedless: "it can be won without the mechanic",
        "keep fewer tiles, or try another mechanic",
    Needless: "it can be won without something that `requires` names",
        "keep fewer tiles, raise a required tile's `counts`, or require something else",
    NothingOpened: "the mechanic, or what `requires` names, does not let the player reach any new tiles",
        "try another, or a larger level",
    Path: "its shortest solution misses the target `path_px`", "change or unset that target",
    Toggles: "its shortest solution misses the target `toggles`", "change or unset that target",
    Actions: "its shortest solution misses the target `actions`", "change or unset that target",
    Slack: "its proof has less slack than `min_slack`", "lower it",
    Hasty: "its proof holds an input for less than `reaction_frames`", "lower it",
    Trivial: "doing nothing, holding buttons down or random play wins it",
        "raise `actions`, or keep fewer tiles",
    Alike: "it is too like an earlier level of its world, or not within `distance` of the original",
        "ask for fewer `levels` or larger ones, or widen `distance`",
    Unkept: "it changes a tile that was to be kept, or does not join its neighbours at a place of rest",
        "keep fewer tiles, or lower `counts`",
    Refused: "the game's `load` refused the level", "lower `counts`, or change the level's size",
    MechanicSuffices: "the mechanic alone gets everywhere that the required button does",
        "drop `requires`, or choose a weaker mechanic",
    Idles: "its shortest solution hops along flat ground or wanders", "raise `attempts`",
    Trap: "it has a trap", "set `traps=allow`, or keep fewer tiles",
    Unreviewed: "it has yet to be searched finely", "raise `max_work`",
    Marginal: "a hero weaker by `margin` cannot win it, or a stronger one can without what it must need",
        "lower `margin`",
    OwnTarget: "it misses the target `difficulty`, `moves` or `score`",
        "change that target, or raise `width`, `height` or `attempts`",
    Unlike: "it is unlike the examples, or too much a copy of one", "give more examples, or a size nearer to theirs",
}

const _: () = assert!(Flaw::WORDS.len() <= crate::evolve::MAX_FLAWS);

/// Something that passed a check, or why it did not.
pub(crate) type Checked<T> = Result<T, Flaw>;

impl Flaw {
    pub fn words(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}
