//! Why an arcade game is turned down.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    NoStart,
    Misplaced,
    Crowded,
    NoGoal,
    Clutter,
    Style,
    Unwon,
    FalseProof,
    Slight,
    IdleWins,
    LuckWins,
    Harmless,
    DeadRule,
}

impl Flaw {
    pub const WORDS: &'static [&'static str] = &[
        "the player has no tile to start on",
        "a dot starts in a wall, or on another",
        "a dot starts beside the player",
        "there is no fair way to score",
        "a colour makes no difference to the player",
        "the game has not the `style`, `scoring_effect` or `danger_motion` asked for",
        "a player with human reactions does not win",
        "the inputs do not win",
        "the game is over too soon",
        "doing nothing wins",
        "random play wins too often",
        "the player cannot die, or lose for want of points that were taken away",
        "a rule never fires",
    ];
}
